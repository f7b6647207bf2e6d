"""The two things that a "why" question sets side by side, and the queries that measure both in one pass."""

import operator
import threading
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import reduce

from sqlglot import exp

from analyst.analysis.rollups import Rollup, Split
from analyst.analysis.sums import Sums, counts_in
from analyst.datasets.dataset import Dataset, per_dataset
from analyst.datasets.reader import Reader
from analyst.engines.base import Row
from analyst.semantic import expressions as sql
from analyst.semantic.compiler import group_by_first
from analyst.semantic.formulas import column, formula
from analyst.semantic.model import SemanticModel
from analyst.semantic.periods import Period
from analyst.semantic.query import Filter, as_member

LARGEST_CELLS = 200
_SIDES = ("before", "after")


@dataclass(frozen=True)
class Side:
    label: str
    period: Period
    filters: tuple[Filter, ...] = ()


@dataclass(frozen=True)
class Contrast:
    """With no `before`, the metric is set against nothing: that explains a level, such as a loss."""

    metric: str
    filters: tuple[Filter, ...]
    before: Side | None
    after: Side

    @staticmethod
    def of_periods(metric: str, filters: tuple[Filter, ...], before: Period, after: Period) -> "Contrast":
        return Contrast(metric, filters, Side(before.label, before), Side(after.label, after))

    @property
    def between(self) -> str | None:
        """The dimension whose members are compared, if members are."""
        return self.after.filters[0].dimension if self.after.filters else None

    def within(self, members: Mapping[str, str]) -> "Contrast":
        return replace(self, filters=(*self.filters, *(Filter(name, (member,)) for name, member in members.items())))


@dataclass(frozen=True)
class Cell:
    """Both sides' figures for one combination of members."""

    members: Mapping[str, str]
    before: Sums
    after: Sums


def read_cells(reader: Reader, contrast: Contrast, metrics: Sequence[str], dimensions: Sequence[str]) -> list[Cell]:
    """One cell for each combination of the dimensions' members."""
    rows = reader.select(_select(reader.dataset, contrast, metrics, dimensions, grouped=True)).rows
    count = len(dimensions)
    return [_cell(dict(zip(dimensions, row, strict=False)), row[count:], metrics) for row in rows]


def read_splits(
    reader: Reader,
    contrast: Contrast,
    metrics: Sequence[str],
    splits: Sequence[Split],
    largest_by: Cell | None = None,
) -> dict[Split, list[Cell]]:
    """The cells of many splits, from one pass over the rows.

    `largest_by` is a cell of weights: only the cells with the largest weighted sums come back.
    """
    model = reader.model
    rollup = Rollup(splits, reader.dataset, model.metrics[contrast.metric].fact)
    if not rollup.keys:
        return {(): read_cells(reader, contrast, metrics, ())}
    # Sums of broad dimensions roll up from a small cube. Distinct counts cannot, and a fine cube saves nothing.
    is_cubed = largest_by is None and all(model.metrics[name].sum for name in metrics)
    totals = [sql.named(_total(model, name, side), f"total_{name}_{side}") for name in metrics for side in _SIDES]
    select = rollup.select("cells", totals)
    select.with_("cells", as_=_select(reader.dataset, contrast, metrics, rollup.keys, grouped=is_cubed), copy=False)
    if largest_by:
        size = exp.Ordered(this=exp.Abs(this=_weighted(model, largest_by)), desc=True, nulls_first=False)
        select.order_by(size, *map(column, rollup.keys), copy=False).limit(LARGEST_CELLS, copy=False)
    with _turn(reader.dataset):
        rows = reader.select(select).rows
    found = _cells_by_split(rows, rollup, metrics)
    if found.get(()) == []:
        found[()] = [_cell({}, [None] * len(totals), metrics)]
    return found


def _cells_by_split(rows: list[Row], rollup: Rollup, metrics: Sequence[str]) -> dict[Split, list[Cell]]:
    splits = {rollup.number(split): split for split in rollup.splits}
    places = {name: place for place, name in enumerate(rollup.keys, start=1)}
    found: dict[Split, list[Cell]] = {split: [] for split in rollup.splits}
    for row in rows:
        split = splits[row[0]]
        found[split].append(_cell({name: row[places[name]] for name in split}, row[1 + len(places) :], metrics))
    return found


@per_dataset
def _turn(dataset: Dataset) -> threading.Lock:
    """A search of a large table takes hundreds of megabytes, so visitors' searches go one at a time."""
    return threading.Lock()


def _cell(members: Mapping[str, object], figures: Sequence[float | None], metrics: Sequence[str]) -> Cell:
    return Cell(
        {name: as_member(member) for name, member in members.items()},
        {name: figure or 0 for name, figure in zip(metrics, figures[::2], strict=True)},
        {name: figure or 0 for name, figure in zip(metrics, figures[1::2], strict=True)},
    )


def _select(
    dataset: Dataset, contrast: Contrast, metrics: Sequence[str], dimensions: Sequence[str], grouped: bool
) -> exp.Select:
    """The dimensions, then each metric on each side: as totals if `grouped`, else row by row."""
    model, tests = dataset.model, list[exp.Expr]()
    fact = model.metrics[contrast.metric].fact
    columns = [sql.named(sql.member(model, fact, name), name) for name in dimensions]
    for name in metrics:
        for suffix, side in zip(_SIDES, (contrast.before, contrast.after), strict=True):
            holds = _holds(dataset, name, side) if side else exp.false()
            tests += [holds] if side and holds not in tests else []
            value = sql.measure(model, name, holds) if grouped else _row_value(model, name, holds)
            columns.append(sql.named(value, f"{name}_{suffix}"))
    select = exp.Select(expressions=columns).from_(sql.table(model, fact), copy=False)
    select.where(sql.all_of([exp.or_(*tests), sql.passes_all(model, fact, contrast.filters)]), copy=False)
    return group_by_first(select, len(dimensions) if grouped else 0)


def _holds(dataset: Dataset, name: str, side: Side) -> exp.Expr:
    members = (sql.passes(dataset.model, dataset.model.metrics[name].fact, item) for item in side.filters)
    return exp.and_(counts_in(name, side.period, dataset), *members, copy=False)


def _row_value(model: SemanticModel, name: str, holds: exp.Expr) -> exp.Expr:
    metric = model.metrics[name]
    return exp.Case(ifs=[exp.If(this=holds.copy(), true=formula(metric.sum or metric.distinct or ""))])


def _total(model: SemanticModel, name: str, side: str) -> exp.Expr:
    values = column(f"{name}_{side}")
    return exp.Sum(this=values) if model.metrics[name].sum else sql.count_distinct(values)


def _weighted(model: SemanticModel, weights: Cell) -> exp.Expr:
    terms: list[exp.Expr] = [
        exp.Mul(this=exp.Literal.number(f"{weight:.6g}"), expression=sql.or_zero(_total(model, name, side)))
        for side, figures in zip(_SIDES, (weights.before, weights.after), strict=True)
        for name, weight in figures.items()
    ]
    return reduce(operator.add, terms)
