"""From a click on a chart or a table to the view that it asks for."""

from collections.abc import Callable
from dataclasses import replace

from analyst.answers.answer import Call, Finding
from analyst.answers.drill.views import Crumb, View
from analyst.answers.tables import Table
from analyst.datasets.dataset import Dataset
from analyst.language import tree
from analyst.language.flat import flattened
from analyst.language.parser import parse
from analyst.semantic.model import SemanticModel
from analyst.semantic.period_text import parse_period
from analyst.semantic.periods import GRAINS
from analyst.semantic.query import BLANK, Query

DRILLED_TOOLS = ("query_metric", "compare_periods", "explain_change")
VIEWED_ARGUMENTS = {"metrics", "filters", "period", "compare", "grain"}
# These choose or arrange rows, and leave each row's figure as it is. With any other, a view would show another figure.
ARRANGING_ARGUMENTS = {"splits", "thresholds", "order", "limit", "within", "share", "total", "assumes", "about"}
_COMPARING_FUNCTIONS = ("share", "pareto", "rank", "earlier", "change", "growth")  # the same, for measures


def crumbs_of(table: Table, row: int, grain: str | None, dataset: Dataset) -> tuple[Crumb, ...]:
    """What a click on a row narrows the figures to. Empty for a row that names no member, such as "All others"."""
    crumbs, calendar = [], dataset.calendar()
    for column, cell in zip(table.columns, table.rows[row], strict=True):
        if column.dimension:
            if cell != BLANK and cell not in dataset.members(column.dimension):
                return ()
            crumbs.append(Crumb(column.dimension, cell))
        elif column.unit == "period" and grain in GRAINS:
            crumbs.append(Crumb(grain, calendar.containing(parse_period(cell, calendar).start, grain).code))
    return tuple(crumbs)


def member_at(table: Table, row: int, place: int, dataset: Dataset) -> Crumb | None:
    """The member that a cell names. Where the row tells namesakes apart, it goes by its key."""
    model, name = dataset.model, table.columns[place].dimension
    if name not in model.dimensions or (model.dimensions[name].hidden and name not in model.key_dimensions):
        return None
    cells = {column.dimension: cell for column, cell in zip(table.columns, table.rows[row], strict=True)}
    level = key if (key := model.key_of(name)) and key in cells else name
    return Crumb(level, str(cells[level])) if str(cells[level]) in dataset.members(level) else None


def clicks_on(
    finding: Finding, table: Table, dataset: Dataset, metric: str | None = None
) -> Callable[[int], View | None] | None:
    """Where each row leads, for one of a finding's tables or the table of one of its charts. None if none does."""
    if not (query := finding.call and _viewed(finding.call, dataset)):
        return None
    keyed, rows = _keyed(finding, table)
    view = _view_of(query.but(metrics=(metric,)) if metric else query, keyed, dataset.model)

    def view_after(row: int) -> View | None:
        crumbs = crumbs_of(keyed, rows[row], query.grain, dataset) if row in rows else ()
        opened = view.into(crumbs, dataset.model) if view and crumbs else None
        return opened if opened and (opened.filters, opened.path) == (query.filters, crumbs) else None

    return view_after if view else None


def _viewed(call: Call, dataset: Dataset) -> Query | None:
    """Its figures as flat arguments. None unless a view can show exactly the same ones."""
    if call.tool == "query":
        return _viewed_text(parse(call.arguments["text"], dataset.calendar()), dataset.model)
    if call.tool not in DRILLED_TOOLS or call.arguments.keys() - VIEWED_ARGUMENTS - ARRANGING_ARGUMENTS:
        return None
    arguments = {name: call.arguments[name] for name in call.arguments.keys() & VIEWED_ARGUMENTS}
    query = Query.model_validate(arguments, context={"calendar": dataset.calendar()})
    return query if dataset.model.metrics.keys() >= set(query.metrics) else None


def _viewed_text(query: tree.Query, model: SemanticModel) -> Query | None:
    """Stages only choose rows, and shares and changes stand beside a plain figure, so a view needs neither."""
    columns = (
        column.arguments[0] if isinstance(column, tree.Function) and column.name in _COMPARING_FUNCTIONS else column
        for column in query.columns
    )
    bare = replace(query, columns=tuple(dict.fromkeys(columns)), by=tuple(map(tree.plain, query.by)), then=())
    flat = flattened(bare, model) if query.period or not query.against else None
    is_one_each = flat and len({item.dimension for item in flat.filters}) == len(flat.filters)
    return flat if is_one_each else None


def _keyed(finding: Finding, table: Table) -> tuple[Table, dict[int, int]]:
    """A waterfall by members names them only in words, so its steps are looked up in the finding's main table."""
    if any(chart.kind == "waterfall" and chart.table is table for chart in finding.charts) and finding.tables:
        main = finding.tables[0]
        places = {row[0]: place for place, row in enumerate(main.rows)}
        rows = {step: places[row[0]] for step, row in enumerate(table.rows[1:-1], 1) if row[0] in places}
        if 2 * len(rows) >= len(table.rows) - 2:
            return main, rows
    return table, {row: row for row in range(len(table.rows))}


def _view_of(query: Query, table: Table, model: SemanticModel) -> View | None:
    shown = [query.grain if column.unit == "period" else column.dimension for column in table.columns]
    levels = [level for level in shown if level and level not in model.key_dimensions]
    if not levels or not query.metrics:
        return None
    return View(query.metrics[0], levels[-1], query.period, query.compare, query.filters)
