"""Draw a report: each tile's call, moved to the report's period and filters, and then answered as any other."""

import logging
import time
from dataclasses import dataclass, replace

from analyst.answers.answer import Answer, Call, Finding, Usage
from analyst.answers.drill.views import View
from analyst.answers.links import CHART_ARGUMENTS, CHART_TOOL
from analyst.answers.reading import scope
from analyst.datasets.binding import bind_filters
from analyst.datasets.dataset import Dataset
from analyst.errors import UNEXPECTED, AnalystError, BadCall, Refused
from analyst.reports.moving import moved_call, period_of
from analyst.reports.report import Report, Tile
from analyst.semantic.formatting import capitalised
from analyst.semantic.periods import Period
from analyst.semantic.query import Query
from analyst.tools.exploring import explore
from analyst.tools.rows import rows_behind
from analyst.tools.toolbox import Toolbox, Turn, find_tool

ROWS_TOOL, ROWS_IN_A_TILE = "rows", 20
NOT_MOVED = "Free SQL and code do not follow the report's period or filters."
_NOT_FOR_TILES = ("report", "get_schema", CHART_TOOL)


@dataclass(frozen=True)
class DrawnTile:
    tile: Tile
    answer: Answer  # where the tile does not fit, it says why

    @property
    def has_figures(self) -> bool:
        return self.answer.status in ("answered", "estimate")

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

    @property
    def subtitle(self) -> str:
        return f"{capitalised(self.period.label)}{self.scope}"


def draw(report: Report, dataset: Dataset) -> Drawn:
    """Raises AnalystError only for filters that the data lacks. A tile that fails says why, and the rest still draw."""
    words = scope(bind_filters(report.filters, dataset), dataset.model)
    tiles = tuple(draw_tile(tile, report, dataset) for tile in report.tiles)
    return Drawn(report, dataset, period_of(report, dataset), words, tiles)


def draw_tile(tile: Tile, report: Report, dataset: Dataset) -> DrawnTile:
    started, turn = time.perf_counter(), Turn()
    try:
        finding = _finding(tile, report, dataset, turn)
    except AnalystError as error:
        finding = Finding.of_error(error)
    except Exception:
        logging.getLogger(__name__).exception("Could not draw a tile")
        finding = Finding.of_error(UNEXPECTED)
    usage = Usage("none", seconds=time.perf_counter() - started)
    return DrawnTile(tile, Answer.of(finding, steps=tuple(turn.steps), usage=usage, currency=dataset.model.currency))


def _finding(tile: Tile, report: Report, dataset: Dataset, turn: Turn) -> Finding:
    toolbox = Toolbox(dataset)
    if tile.is_free:
        finding = _free(tile, toolbox, turn)
    elif tile.tool == ROWS_TOOL:
        return _rows(moved_call(tile, report, dataset), dataset, turn)
    elif tile.tool in _NOT_FOR_TILES or find_tool(tile.call.tool).tier != "governed":
        raise BadCall(f"A tile cannot hold {tile.tool}.")
    else:
        call = moved_call(tile, report, dataset)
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
