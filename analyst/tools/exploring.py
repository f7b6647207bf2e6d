"""Answer a drilled view: a breakdown, a pivot, or the rows at the bottom."""

import time
from collections.abc import Sequence
from dataclasses import replace

from analyst.answers.answer import Answer, Finding, Usage
from analyst.answers.drill.clicks import crumbs_of
from analyst.answers.drill.views import ROWS, Crumb, View
from analyst.answers.labels import period_label
from analyst.answers.reading import describe
from analyst.answers.tables import Table
from analyst.datasets.binding import bind
from analyst.datasets.dataset import Dataset
from analyst.errors import AnalystError, Refused
from analyst.language.phrases import dimension_label
from analyst.semantic.query import Query
from analyst.tools.rows import ROWS_SHOWN, rows_behind
from analyst.tools.toolbox import Toolbox, Turn

MAX_PIVOT_COLUMNS = 40
PIVOT_COLUMN = "column "  # starts the name of each; the rest is its row in the first step's table
TOTAL = "Total"


def explore(view: View, dataset: Dataset, max_rows: int = ROWS_SHOWN) -> Answer:
    """`max_rows` is for the rows at the bottom."""
    started, turn = time.perf_counter(), Turn()
    try:
        if view.by == ROWS:
            finding = rows_behind(_split(view, dataset), dataset, turn, max_rows)
        elif view.across:
            finding = _pivot(view, view.across, dataset, turn)
        else:
            finding = figures_by(view, [view.by], dataset, turn)
    except AnalystError as error:
        finding = Finding.of_error(error)
    usage = Usage("none", seconds=time.perf_counter() - started)
    return Answer.of(finding, steps=tuple(turn.steps), usage=usage, currency=dataset.model.currency)


def crumbs_at(view: View, answer: Answer, row: int, column: int, dataset: Dataset) -> tuple[Crumb, ...]:
    """What a click on a cell of an explored view's table narrows it to: its row and, in a pivot, its column."""
    table = answer.tables[0]
    is_total = row == len(table.rows)
    down = () if is_total else crumbs_of(table, row, view.grain, dataset)
    name, heads = table.names[column], answer.steps[0].finding
    if not (view.across and heads and name.startswith(PIVOT_COLUMN)):
        return down
    across = crumbs_of(heads.tables[0], int(name.removeprefix(PIVOT_COLUMN)), view.grain, dataset)
    return (*down, *across) if table.rows_with_total[row][column] is not None else ()


def _split(view: View, dataset: Dataset, *levels: str) -> Query:
    return view.split(*levels, calendar=dataset.calendar(dataset.model.metrics[view.metric].fact))


def figures_by(view: View, levels: Sequence[str], dataset: Dataset, turn: Turn) -> Finding:
    finding = Toolbox(dataset).call("query_metric", _split(view, dataset, *levels).but(total=True).to_json(), turn)
    if error := turn.steps[-1].error:
        raise error
    return finding


def _pivot(view: View, across: str, dataset: Dataset, turn: Turn) -> Finding:
    """Each margin is a query of its own, because ratios and distinct counts do not add up."""
    view = replace(view, compare=None)
    by_column, by_row = (figures_by(view, [level], dataset, turn) for level in (across, view.by))
    columns, rows = by_column.tables[0], by_row.tables[0]
    if len(columns.rows) > MAX_PIVOT_COLUMNS:
        plural = dimension_label(across, dataset.model, plural=True)
        raise Refused(
            f"A pivot can have {MAX_PIVOT_COLUMNS} columns, and there are {len(columns.rows):,} {plural}.",
            f"Put the {plural} down the side, or narrow the period or the filters.",
        )
    both = figures_by(view, [view.by, across], dataset, turn)
    if both.tables[0].is_cut:
        raise Refused("That pivot has too many cells.", "Narrow the period or the filters.")
    reading = describe(bind(_split(view, dataset, view.by, across), dataset), dataset)
    notes = tuple(dict.fromkeys((*both.notes, *by_row.notes)))
    table = _crossed(both.tables[0], rows, columns, view.metric)
    return replace(by_row, reading=reading, notes=notes, tables=(table,), charts=both.charts, call=both.call)


def _crossed(cells: Table, rows: Table, columns: Table, metric: str) -> Table:
    """The tables of `rows` and `columns` hold their keys, then the metric."""
    value, row_keys, column_keys = cells.column(metric), rows.names[:-1], columns.names[:-1]
    found = dict(
        zip(zip(*map(cells.values, (*row_keys, *column_keys)), strict=True), cells.values(metric), strict=True)
    )
    label = period_label if columns.columns[0].unit == "period" else str
    heads = [replace(value, name=f"{PIVOT_COLUMN}{n}", label=label(row[0])) for n, row in enumerate(columns.rows)]
    body = [(*row[:-1], *(found.get((*row[:-1], *head[:-1])) for head in columns.rows), row[-1]) for row in rows.rows]
    total = rows.total and (*rows.total[:-1], *columns.values(metric), rows.total[-1])
    return Table((*rows.columns[:-1], *heads, replace(value, label=TOTAL)), body, total=total)
