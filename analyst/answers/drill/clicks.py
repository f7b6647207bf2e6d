"""From a click on a chart or a table to the view that it asks for."""

from collections.abc import Callable

from analyst.answers.answer import Finding
from analyst.answers.drill.views import Crumb, View
from analyst.answers.tables import Table
from analyst.datasets.dataset import Dataset
from analyst.semantic.model import SemanticModel
from analyst.semantic.period_text import parse_period
from analyst.semantic.periods import GRAINS
from analyst.semantic.query import BLANK, Query

DRILLED_TOOLS = ("query_metric", "compare_periods", "explain_change")
VIEWED_ARGUMENTS = {"metrics", "filters", "period", "compare", "grain"}
# These choose or arrange rows, and leave each row's figure as it is. With any other, a view would show another figure.
ARRANGING_ARGUMENTS = {"splits", "thresholds", "order", "limit", "within", "share", "total", "assumes", "about"}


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


def clicks_on(
    finding: Finding, table: Table, dataset: Dataset, metric: str | None = None
) -> Callable[[int], View | None] | None:
    """Where each row leads, for one of a finding's tables or the table of one of its charts. None if none does."""
    call = finding.call
    if call is None or call.tool not in DRILLED_TOOLS or call.arguments.keys() - VIEWED_ARGUMENTS - ARRANGING_ARGUMENTS:
        return None
    arguments = {name: call.arguments[name] for name in call.arguments.keys() & VIEWED_ARGUMENTS}
    query = Query.model_validate(arguments, context={"calendar": dataset.calendar()})
    keyed, rows = _keyed(finding, table)
    view = _view_of(query.but(metrics=(metric,)) if metric else query, keyed, dataset.model)

    def view_after(row: int) -> View | None:
        crumbs = crumbs_of(keyed, rows[row], query.grain, dataset) if row in rows else ()
        opened = view.into(crumbs, dataset.model) if view and crumbs else None
        return opened if opened and (opened.filters, opened.path) == (query.filters, crumbs) else None

    return view_after if view else None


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
