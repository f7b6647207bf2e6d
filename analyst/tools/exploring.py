"""Answer a drilled view: a breakdown, a pivot, or the rows at the bottom."""

import time
from dataclasses import replace

from sqlglot import exp

from analyst.analysis.figures import figures
from analyst.answers.answer import Answer, Call, Finding, Step, Usage
from analyst.answers.caveats import caveats
from analyst.answers.drill.views import ROWS, View
from analyst.answers.formatting import CellUnit, Formatter, capitalised
from analyst.answers.labels import period_label
from analyst.answers.reading import describe, dimension_label, scope, when
from analyst.answers.tables import Column, Table
from analyst.datasets.binding import bind
from analyst.datasets.dataset import Dataset
from analyst.datasets.reader import Reader
from analyst.engines.base import Result
from analyst.errors import AnalystError, Refused
from analyst.semantic.compiler import compile_rows, select_from
from analyst.semantic.expressions import named
from analyst.semantic.model import SemanticModel
from analyst.semantic.query import Query
from analyst.tools.toolbox import Toolbox, Turn

MAX_DETAIL_ROWS = 5000
MAX_PIVOT_COLUMNS = 40
TOTAL = "Total"


def explore(view: View, dataset: Dataset) -> Answer:
    started, turn = time.perf_counter(), Turn()
    try:
        if view.by == ROWS:
            finding = _rows(view, dataset, turn)
        elif view.across:
            finding = _pivot(view, view.across, dataset, turn)
        else:
            finding = _figures(view.split(view.by), dataset, turn)
    except AnalystError as error:
        finding = Finding.of_error(error)
    usage = Usage("none", seconds=time.perf_counter() - started)
    return Answer.of(finding, steps=tuple(turn.steps), usage=usage, currency=dataset.model.currency)


def _figures(query: Query, dataset: Dataset, turn: Turn) -> Finding:
    finding = Toolbox(dataset).call("query_metric", query.but(total=True).to_json(), turn)
    if error := turn.steps[-1].error:
        raise error
    return finding


def _pivot(view: View, across: str, dataset: Dataset, turn: Turn) -> Finding:
    """Each margin is a query of its own, because ratios and distinct counts do not add up."""
    view = replace(view, compare=None)
    by_column, by_row = (_figures(view.split(level), dataset, turn) for level in (across, view.by))
    columns, rows = by_column.tables[0], by_row.tables[0]
    if len(columns.rows) > MAX_PIVOT_COLUMNS:
        plural = dimension_label(across, dataset.model, plural=True)
        raise Refused(
            f"A pivot can have {MAX_PIVOT_COLUMNS} columns, and there are {len(columns.rows):,} {plural}.",
            f"Put the {plural} down the side, or narrow the period or the filters.",
        )
    both = _figures(view.split(view.by, across), dataset, turn)
    if both.tables[0].is_cut:
        raise Refused("That pivot has too many cells.", "Narrow the period or the filters.")
    reading = describe(bind(view.split(view.by, across), dataset), dataset)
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
    heads = [replace(value, name=f"column {n}", label=label(row[0])) for n, row in enumerate(columns.rows)]
    body = [(*row[:-1], *(found.get((*row[:-1], *head[:-1])) for head in columns.rows), row[-1]) for row in rows.rows]
    total = rows.total and (*rows.total[:-1], *columns.values(metric), rows.total[-1])
    return Table((*rows.columns[:-1], *heads, replace(value, label=TOTAL)), body, total=total)


def _rows(view: View, dataset: Dataset, turn: Turn) -> Finding:
    started, reader, model = time.perf_counter(), Reader(dataset), dataset.model
    query = bind(view.query().but(compare=None), dataset)
    fact, metric = model.metrics[view.metric].fact, model.metrics[view.metric]
    [(value,)] = figures(query, reader).result.rows
    [(count,)] = reader.select(select_from(model, fact, [named(exp.Count(this=exp.Star()), "count")], query)).rows
    result = reader.select(compile_rows(query, model, MAX_DETAIL_ROWS))
    rows, is_cut = model.facts[fact].label, count > len(result.rows)
    figure = Formatter(model.currency).exact(value, metric.unit)
    notes = caveats(query, dataset)
    if is_cut:
        kept = f"the latest {len(result.rows):,} of {count:,}"
        notes.insert(0, f"The table and its exports hold {kept}. Narrow the view for the rest.")
    finding = Finding(
        headline=f"{capitalised(rows)}{scope(query.filters, model)}{when(query.period)}: {count:,}, "
        f"with {metric.label} of {figure}.",
        reading=f"{describe(query, dataset)}; its {rows}, latest first",
        notes=tuple(notes),
        tables=(Table(_detail_columns(result, fact, model), result.rows, is_cut=is_cut),),
    )
    call, seconds = Call("rows", query.to_json()), time.perf_counter() - started
    summary = f"Listed the {rows}: {finding.reading}"
    turn.steps.append(Step(call=call, summary=summary, tier="governed", queries=tuple(reader.log), seconds=seconds))
    return finding


def _detail_columns(result: Result, fact: str, model: SemanticModel) -> tuple[Column, ...]:
    """A column that a metric adds up has that metric's unit. Other whole numbers are ids, and stay as written."""
    summed = {(metric.sum or "").strip('"'): metric.unit for metric in model.metrics.values() if metric.fact == fact}
    columns = []
    for place, name in enumerate(result.columns):
        unit: CellUnit = "number" if any(isinstance(row[place], float) for row in result.rows) else "text"
        columns.append(Column(name, capitalised(name.replace("_", " ")), summed.get(name, unit)))
    return tuple(columns)
