"""The rows of the data behind a figure, at the bottom of a drill."""

import time

from sqlglot import exp

from analyst.analysis.comparisons import with_periods
from analyst.analysis.sums import counts_in
from analyst.answers.answer import Call, Finding, Step
from analyst.answers.caveats import caveats
from analyst.answers.reading import describe, scope
from analyst.answers.tables import Column, Table
from analyst.datasets.binding import bind
from analyst.datasets.dataset import Dataset
from analyst.datasets.reader import Reader
from analyst.engines.base import Result
from analyst.language.measures import is_balance
from analyst.language.phrases import when
from analyst.semantic import expressions as sql
from analyst.semantic.compiler import select_from
from analyst.semantic.formatting import CellUnit, Formatter, capitalised
from analyst.semantic.formulas import column, formula
from analyst.semantic.model import SemanticModel
from analyst.semantic.query import Query
from analyst.tools.toolbox import Turn

ROWS_SHOWN = 5000
ROWS_EXPORTED = 200_000
Tests = dict[str, exp.Expr | None]  # by metric, what a row must pass to count in it


def rows_behind(query: Query, dataset: Dataset, turn: Turn, max_rows: int) -> Finding:
    """Each row starts with what it adds to the figure, and the figure itself is the table's total."""
    started, reader, model = time.perf_counter(), Reader(dataset), dataset.model
    query = bind(query, dataset)
    query = (with_periods(query, dataset) if query.compare else query).but(compare=None)
    metric = model.metrics[query.metrics[0]]
    names = tuple(dict.fromkeys((*query.metrics, *(metric.ratio or ()))))
    totals = reader.query(query.but(metrics=names)).records()[0]
    tests = {name: _picked_by(name, query, dataset) for name in metric.ratio or query.metrics}
    counting = _select([sql.named(exp.Count(this=exp.Star()), "count")], query, tests, model)
    [(count,)] = reader.select(counting).rows
    result = reader.select(_listing(query, names, tests, model).limit(max_rows), max_rows)
    table = _table(result, {name: totals[name] for name in names}, model, is_cut=count > len(result.rows))
    rows, figure = model.facts[metric.fact].label, Formatter(model.currency).exact(totals[names[0]], metric.unit)
    time_of = when(query.period)
    if is_balance(names[0], model):
        time_of = f" at the end of {query.period.label if query.period else 'the data'}"
    amount = "" if metric.label == rows else f", with {metric.label} of {figure}"
    finding = Finding(
        headline=f"{capitalised(rows)}{scope(query.filters, model)}{time_of}: {count:,}{amount}.",
        reading=f"{describe(query, dataset)}; its {rows}, latest first",
        notes=(*_notes(table, count, names, model), *caveats(query, dataset)),
        tables=(table,),
    )
    call, seconds = Call("rows", query.to_json()), time.perf_counter() - started
    summary = f"Listed the {rows}: {finding.reading}"
    turn.steps.append(Step(call=call, summary=summary, tier="governed", queries=tuple(reader.log), seconds=seconds))
    return finding


def _picked_by(name: str, query: Query, dataset: Dataset) -> exp.Expr | None:
    """A conditional sum is made of the rows that it picks."""
    metric = dataset.model.metrics[name]
    period = query.period or (dataset.span(metric.fact) if metric.is_balance else None)
    when, values = counts_in(name, period, dataset) if period else None, formula(metric.sum or metric.distinct or "")
    return sql.all_of([when, sql.is_present(values) if isinstance(values, exp.Case) else None])


def _select(columns: list[exp.Expr], query: Query, tests: Tests, model: SemanticModel) -> exp.Select:
    select = select_from(model, model.metrics[query.metrics[0]].fact, columns, query.but(period=None))
    present = [test for test in tests.values() if test is not None]
    return select.where(exp.or_(*dict.fromkeys(present))) if len(present) == len(tests) else select


def _listing(query: Query, names: tuple[str, ...], tests: Tests, model: SemanticModel) -> exp.Select:
    """Each row's part in the metrics of `names`, then its own columns."""
    fact = model.facts[model.metrics[names[0]].fact]
    detail: list[exp.Expr] = [column(name) for name in fact.detail]
    parts = [sql.named(_in_one_row(name, tests, model), f"row_{name}") for name in names]
    latest = exp.Ordered(this=column(fact.date), desc=True)
    select = _select([*parts, *(detail or [exp.Star()])], query, tests, model)
    return select.order_by(latest, *(name.copy() for name in detail), copy=False)


def _in_one_row(name: str, tests: Tests, model: SemanticModel) -> exp.Expr:
    metric = model.metrics[name]
    if metric.ratio:
        if any(model.metrics[part].distinct for part in metric.ratio):
            return exp.cast(exp.Null(), "double")  # one line of an order has no order value
        top, bottom = (exp.paren(_in_one_row(part, tests, model)) for part in metric.ratio)
        return sql.divide(top, bottom, 100 if metric.unit == "percent" else 1)
    value = formula(metric.sum or metric.distinct or "")
    if metric.distinct:
        value = exp.case().when(sql.is_present(exp.paren(value)), exp.Literal.number(1))
    test = tests[name]
    return exp.case().when(test, value) if test is not None and len(set(tests.values())) > 1 else value


def _table(result: Result, totals: dict[str, float], model: SemanticModel, is_cut: bool) -> Table:
    """The figures come straight after the row's first column and its date, where even a phone shows them."""
    metrics = [model.metrics[name] for name in totals]
    fact = metrics[0].fact
    columns = [
        Column(name, capitalised(metric.label), metric.unit, name) for name, metric in zip(totals, metrics, strict=True)
    ]
    columns += [_own_column(result, place, fact, model) for place in range(len(totals), len(result.columns))]
    repeated = {(metric.sum or "").strip('"') for metric in metrics} - {model.facts[fact].date}
    own = [place for place in range(len(totals), len(columns)) if result.columns[place] not in repeated]
    dates = [place for place in own if result.columns[place] == model.facts[fact].date]
    names = [place for place in own if place not in dates and columns[place].unit == "text"]
    order = list(dict.fromkeys((*names[:1], *dates, *range(len(totals)), *own)))
    label = "Total, with the rows not shown" if is_cut else "Total"
    total = {order[0]: label} | dict(enumerate(totals.values()))
    return Table(
        tuple(columns[place] for place in order),
        [tuple(row[place] for place in order) for row in result.rows],
        total=tuple(map(total.get, order)),
        is_cut=is_cut,
    )


def _own_column(result: Result, place: int, fact: str, model: SemanticModel) -> Column:
    """A column that a metric adds up has that metric's unit. Other whole numbers are ids, and stay as written."""
    summed = {(metric.sum or "").strip('"'): metric.unit for metric in model.metrics.values() if metric.fact == fact}
    name = result.columns[place]
    unit: CellUnit = "number" if any(isinstance(row[place], float) for row in result.rows) else "text"
    return Column(name, capitalised(name.replace("_", " ")), summed.get(name, unit))


def _notes(table: Table, count: int, names: tuple[str, ...], model: SemanticModel) -> list[str]:
    notes = []
    if table.is_cut:
        in_csv = "them all" if count <= ROWS_EXPORTED else f"the latest {ROWS_EXPORTED:,}: narrow the view for the rest"
        kept = f"the latest {len(table.rows):,} of {count:,}"
        notes.append(f"The table and the Excel file hold {kept}. The CSV holds {in_csv}.")
    if counted := [model.metrics[name].label for name in names if model.metrics[name].distinct]:
        notes.append(f"The total counts {counted[0]} that are in several rows only once.")
    return notes
