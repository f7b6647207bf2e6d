"""Draw a report: each tile's call, moved to the report's period and filters, and then answered as any other."""

import logging
import time
from dataclasses import dataclass, replace
from json import dumps
from pathlib import Path

from pydantic import Field, ValidationError

from analyst.analysis.coverage import stops_affecting
from analyst.answers.answer import MAX_BULLETS, Answer, Call, Finding, Usage
from analyst.answers.caveats import stop_note
from analyst.answers.drill.views import View
from analyst.answers.links import CHART_ARGUMENTS, CHART_TOOL
from analyst.answers.reading import scope
from analyst.datasets.binding import bind_filters, dimensions_holding
from analyst.datasets.dataset import Dataset
from analyst.datasets.reader import Reader
from analyst.errors import UNEXPECTED, AnalystError, BadCall, Refused, describe_invalid, no_such
from analyst.reports.moving import moved_call, period_of, read_period
from analyst.reports.pinning import WHOLE_REPORTS
from analyst.reports.report import MAX_TITLE_LENGTH, Report, Tile
from analyst.reports.shelf import Shelf, read_file, report_name
from analyst.reports.templates import from_template, profile, template_names, templates
from analyst.semantic.formatting import capitalised
from analyst.semantic.periods import Period
from analyst.semantic.query import Arguments, Filter, Filters, Query
from analyst.tools.exploring import explore
from analyst.tools.rows import rows_behind
from analyst.tools.toolbox import Toolbox, Turn, find_tool

ROWS_TOOL, ROWS_IN_A_TILE = "rows", 20
NOT_SUMMED_UP = "It holds free SQL or code, and is shown only in the report itself."
NOT_MOVED = "Free SQL and code do not follow the report's period or filters."
_NOT_FOR_TILES = (*WHOLE_REPORTS, "get_schema", CHART_TOOL)


@dataclass(frozen=True)
class DrawnTile:
    tile: Tile
    answer: Answer  # where the tile does not fit, it says why
    call: Call | None = None  # as it was moved

    @property
    def has_figures(self) -> bool:
        return self.answer.status in ("answered", "estimate")

    @property
    def problem(self) -> str:
        return "" if self.has_figures else " ".join([self.answer.headline, *self.answer.bullets])

    @property
    def asked(self) -> str:
        """The governed call that ran, as a model or a link would write it."""
        if (call := self.call) is None:
            return ""
        return call.arguments["text"] if self.tile.query else f"{call.tool} {dumps(call.arguments, ensure_ascii=False)}"

    @property
    def title(self) -> str:
        return self.tile.title or self.answer.reading or self.tile.query or self.tile.tool


@dataclass(frozen=True)
class Drawn:
    report: Report
    dataset: Dataset
    period: Period
    scope: str  # the report's filters in words, such as " for Europe"
    tiles: tuple[DrawnTile, ...]
    notice: str = ""  # why the data set is not the one that was expected

    @property
    def subtitle(self) -> str:
        is_named = self.scope == f" for {self.report.title}"
        return capitalised(self.period.label) + ("" if is_named else self.scope)

    @property
    def heading(self) -> str:
        return f"{self.report.title}: {self.subtitle}"

    @property
    def findings(self) -> list[str]:
        """A sentence for each tile: its first that no earlier tile has, since many open with the same total."""
        said: list[str] = []
        for answer in (tile.answer for tile in self.tiles):
            fresh = (line for line in (answer.headline, *answer.bullets) if line not in said)
            said.append(answer.headline if answer.warning else next(fresh, answer.headline))
        return said

    @property
    def caveats(self) -> tuple[str, ...]:
        """What the reader of any tile must know about the report's period."""
        query = Query.model_construct(period=self.period, filters=bind_filters(self.report.filters, self.dataset))
        return tuple(
            filter(
                None, [self.notice, stop_note(stops_affecting(query, self.dataset), self.dataset), *self.dataset.notes]
            )
        )


class ReportRequest(Arguments):
    name: str = Field("monthly-review", max_length=MAX_TITLE_LENGTH, description="A saved report's, or a template's.")
    period: str | None = Field(None, description="Such as 2025-03, or latest. By default the report's own.")
    filters: Filters = Field((), description='{"country": ["France"]}, in place of the report\'s own.')


class ProfileRequest(Arguments):
    member: str = Field(description="Its name.")
    dimension: str | None = Field(None, description="Where several have a member of that name.")
    period: str | None = Field(None, description="By default the last twelve complete months.")


def report_for(call: Call, dataset: Dataset, shelf: Shelf) -> Report:
    """The one that a call of the `report` or `profile` tool names."""
    try:
        asked = (ProfileRequest if call.tool == "profile" else ReportRequest).model_validate(call.arguments)
    except ValidationError as error:
        raise BadCall(f"{call.tool} cannot use that: {describe_invalid(error)}.") from None
    if isinstance(asked, ReportRequest):
        return named_report(asked.name, asked.period, asked.filters, dataset, shelf)
    period = read_period(asked.period, dataset) if asked.period else None
    return profile(asked.dimension or dimensions_holding(asked.member, dataset)[0], asked.member, dataset, period)


def named_report(
    name: str | Path, when: str | None, only: tuple[Filter, ...], dataset: Dataset, shelf: Shelf
) -> Report:
    """A saved report comes before a template. It keeps its own period, or filters, where none is given."""
    period, filters = read_period(when, dataset) if when else None, bind_filters(only, dataset)
    if isinstance(name, Path):
        report = Report.from_yaml(read_file(name))
    elif report_name(name) in shelf.names():
        report = shelf.get(name)
    elif template := template_names().get(report_name(name).replace("-", " ")):
        return from_template(template, dataset, period, filters)
    else:
        raise no_such("report", name[:MAX_TITLE_LENGTH], [*shelf.names(), *templates(dataset)])
    return report.but(period=period or report.period, filters=filters or report.filters)


def summary(drawn: Drawn, call: Call, reader: Reader) -> Finding:
    """A whole report as one answer: its leading findings, and each governed tile's main table."""
    shown = [tile for tile in drawn.tiles if tile.has_figures and not tile.tile.is_free]
    left_out = [f"{tile.title}: {tile.problem or NOT_SUMMED_UP}" for tile in drawn.tiles if tile not in shown]
    if not shown:
        raise BadCall(f"{drawn.report.title} has no tile to show.", " ".join(left_out[:1]))
    answers, first = [tile.answer for tile in shown], shown[0].answer
    said = list(zip(shown, replace(drawn, tiles=tuple(shown)).findings, strict=True))
    reader.log.extend(ran for answer in answers for step in answer.steps for ran in step.queries)
    return Finding(
        status=first.status,
        headline=first.headline,
        bullets=tuple(
            f"{one.tile.title}: {text}" if one.tile.title else text for one, text in said[1 : MAX_BULLETS + 1]
        ),
        reading=drawn.heading,
        notes=tuple(dict.fromkeys((*first.notes, *drawn.caveats, *left_out))),
        tables=tuple(
            replace(table, title=f"{answer.warning} {answer.reading}".strip())
            for answer in answers
            for table in answer.tables[:1]
        ),
        kpis=first.kpis,
        call=call,
        basis=first.call,
    )


def draw(report: Report, dataset: Dataset, shelf: Shelf | None = None) -> Drawn:
    """Raises AnalystError only for filters that the data lacks. A tile that fails says why, and the rest still draw."""
    words = scope(bind_filters(report.filters, dataset), dataset.model)
    tiles = tuple(draw_tile(tile, report, dataset, shelf) for tile in report.tiles)
    return Drawn(report, dataset, period_of(report, dataset), words, tiles)


def draw_tile(tile: Tile, report: Report, dataset: Dataset, shelf: Shelf | None = None) -> DrawnTile:
    started, turn, call = time.perf_counter(), Turn(), None
    try:
        call = None if tile.is_free else moved_call(tile, report, dataset)
        finding = _finding(tile, call, Toolbox(dataset, shelf), turn)
    except AnalystError as error:
        finding = Finding.of_error(error)
    except Exception:
        logging.getLogger(__name__).exception("Could not draw a tile")
        finding = Finding.of_error(UNEXPECTED)
    usage = Usage("none", seconds=time.perf_counter() - started)
    return DrawnTile(
        tile, Answer.of(finding, steps=tuple(turn.steps), usage=usage, currency=dataset.model.currency), call
    )


def _finding(tile: Tile, call: Call | None, toolbox: Toolbox, turn: Turn) -> Finding:
    dataset = toolbox.dataset
    if call is None:
        finding = _free(tile, toolbox, turn)
    elif tile.tool == ROWS_TOOL:
        return _rows(call, dataset, turn)
    elif tile.tool in _NOT_FOR_TILES or find_tool(tile.call.tool).tier != "governed":
        raise BadCall(f"A tile cannot hold {tile.tool}.")
    else:
        finding = toolbox.call(call.tool, call.arguments, turn)
    if tile.across and finding.call and finding.call.tool == "query_metric":
        return _pivoted(finding, tile.across, dataset, turn)
    if tile.chart and finding.tables:  # the figures may no longer suit the chart, and then keep their usual one
        arguments = {name: value for name, value in tile.chart.items() if name in CHART_ARGUMENTS}
        return replace(finding, charts=toolbox.call(CHART_TOOL, arguments, Turn()).charts or finding.charts)
    return finding


def _free(tile: Tile, toolbox: Toolbox, turn: Turn) -> Finding:
    if not tile.allowed:
        raise Refused("This tile holds SQL or code from a file, which has not been run.", "Read it, then allow it.")
    for name, call in tile.inputs.items():
        own = Toolbox(toolbox.dataset)
        own.origins = toolbox.origins
        if call.tool in _NOT_FOR_TILES or not own.call(call.tool, call.arguments, turn).tables:
            raise BadCall(f"The result {name}, which the tile's code reads, can no longer be worked out.")
        toolbox.origins = {**toolbox.origins, name: turn.steps[-1]}
    finding = toolbox.call(tile.tool, tile.arguments, turn)
    return replace(finding, notes=(NOT_MOVED, *finding.notes))


def _rows(call: Call, dataset: Dataset, turn: Turn) -> Finding:
    try:
        query = Query.model_validate(call.arguments, context={"calendar": dataset.calendar()})
    except ValueError:
        raise BadCall("The tile does not say which rows to list.") from None
    return rows_behind(query.bare(), dataset, turn, ROWS_IN_A_TILE)


def _pivoted(finding: Finding, across: str, dataset: Dataset, turn: Turn) -> Finding:
    assert finding.call
    query = Query.model_validate(finding.call.arguments)
    keys = [name for name in (query.grain, *query.splits) if name and name not in dataset.model.key_dimensions]
    if across not in keys or len(keys) != 2:
        return finding
    [by] = (name for name in keys if name != across)
    answer = explore(View(query.metrics[0], by, query.period, filters=query.filters, across=across), dataset)
    turn.steps[:] = answer.steps
    return answer
