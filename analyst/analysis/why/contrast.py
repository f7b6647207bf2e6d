"""The two things that a "why" question sets side by side, and the queries that measure both in one pass."""

import threading
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from sqlglot import exp

from analyst.datasets.dataset import Dataset, per_dataset
from analyst.datasets.reader import Reader
from analyst.engines.base import Row
from analyst.semantic import expressions as sql
from analyst.semantic.compiler import group_by_first, select_from
from analyst.semantic.formulas import column, formula
from analyst.semantic.model import SemanticModel
from analyst.semantic.periods import Period
from analyst.semantic.query import BLANK, Filter, Query

Figures = Mapping[str, float]  # sums and distinct counts, by metric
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
    before: Figures
    after: Figures


def value_of(metric: str, figures: Figures, model: SemanticModel) -> float | None:
    """A metric from its sums. A ratio over nothing has no value."""
    if not (ratio := model.metrics[metric].ratio):
        return figures[metric]
    return scale_of(metric, model) * figures[ratio[0]] / figures[ratio[1]] if figures[ratio[1]] else None


def scale_of(metric: str, model: SemanticModel) -> int:
    return 100 if model.metrics[metric].ratio and model.metrics[metric].unit == "percent" else 1


def read_cells(reader: Reader, contrast: Contrast, metrics: Sequence[str], dimensions: Sequence[str]) -> list[Cell]:
    """One cell for each combination of the dimensions' members."""
    rows = reader.select(_select(reader.model, contrast, metrics, dimensions, grouped=True)).rows
    count = len(dimensions)
    return [_cell(dict(zip(dimensions, row, strict=False)), row[count:], metrics) for row in rows]


def read_splits(
    reader: Reader,
    contrast: Contrast,
    metrics: Sequence[str],
    splits: Sequence[tuple[str, ...]],
    largest: tuple[int, Cell] | None = None,
) -> dict[tuple[str, ...], list[Cell]]:
    """The cells of many splits, from one pass over the rows.

    `largest` is a count and a cell of weights: only that many cells come back, those with the largest weighted sums.
    """
    model = reader.model
    dimensions = list(dict.fromkeys(name for split in splits for name in split))
    if not dimensions:
        return {(): read_cells(reader, contrast, metrics, ())}
    # Sums of broad dimensions roll up from a small cube. Distinct counts cannot, and a fine cube saves nothing.
    cubed = largest is None and all(model.metrics[name].is_additive for name in metrics)
    totals = [sql.named(_total(model, name, side), f"total_{name}_{side}") for name in metrics for side in _SIDES]
    left_out = sql.named(exp.Grouping(expressions=[column(name) for name in dimensions]), "left_out")
    sets = exp.GroupingSets(expressions=[exp.Tuple(expressions=[column(n) for n in split]) for split in splits])
    select = exp.Select(expressions=[left_out, *map(column, dimensions), *totals]).from_("cells", copy=False)
    select.with_("cells", as_=_select(model, contrast, metrics, dimensions, grouped=cubed), copy=False)
    select.set("group", exp.Group(expressions=[sets]))
    if largest:
        size = exp.Ordered(this=exp.Abs(this=_weighted(model, largest[1])), desc=True, nulls_first=False)
        select.order_by(size, *map(column, dimensions), copy=False).limit(largest[0], copy=False)

    by_mask = {sum(1 << bit for bit, n in enumerate(reversed(dimensions)) if n not in s): s for s in splits}
    places = {name: 1 + place for place, name in enumerate(dimensions)}
    found: dict[tuple[str, ...], list[Cell]] = {split: [] for split in splits}
    with _turn(reader.dataset):
        rows = reader.select(select).rows
    for row in rows:
        split = by_mask[row[0]]
        found[split].append(_cell({name: row[places[name]] for name in split}, row[1 + len(dimensions) :], metrics))
    return found


@per_dataset
def _turn(dataset: Dataset) -> threading.Lock:
    """DuckDB takes about 5 MB for each split, however few its rows, so visitors' searches go one at a time."""
    return threading.Lock()


def read_periods(reader: Reader, query: Query, periods: Collection[Period]) -> dict[Row, dict[Period, Figures]]:
    """A query's sums in each of some periods, which may overlap, by the members of its splits."""
    model, ordered = reader.model, sorted(periods)
    fact = model.metrics[query.metrics[0]].fact
    columns = [sql.named(sql.member(model, fact, name), name) for name in query.splits]
    for place, period in enumerate(ordered, start=1):
        during = sql.during(model, fact, period)
        columns += [sql.named(sql.measure(model, name, during), f"{name}_{place}") for name in query.metrics]
    reach = Period(ordered[0].start, max(period.end for period in ordered))
    select = group_by_first(select_from(model, fact, columns, query.bare(period=reach)), len(query.splits))
    found: dict[Row, dict[Period, Figures]] = {}
    for row in reader.select(select).rows:
        figures = iter(row[len(query.splits) :])
        found[row[: len(query.splits)]] = {p: {name: next(figures) or 0 for name in query.metrics} for p in ordered}
    return found


def _cell(members: Mapping[str, object], figures: Sequence[float | None], metrics: Sequence[str]) -> Cell:
    return Cell(
        {name: BLANK if member is None else str(member) for name, member in members.items()},
        {name: figure or 0 for name, figure in zip(metrics, figures[::2], strict=True)},
        {name: figure or 0 for name, figure in zip(metrics, figures[1::2], strict=True)},
    )


def _select(
    model: SemanticModel, contrast: Contrast, metrics: Sequence[str], dimensions: Sequence[str], grouped: bool
) -> exp.Select:
    """The dimensions, then each metric on each side: as totals if `grouped`, else row by row."""
    fact = model.metrics[contrast.metric].fact
    sides = [_holds(model, fact, side) for side in (contrast.before, contrast.after)]
    columns = [sql.named(sql.member(model, fact, name), name) for name in dimensions]
    for name in metrics:
        for suffix, holds in zip(_SIDES, sides, strict=True):
            value = sql.measure(model, name, holds) if grouped else _row_value(model, name, holds)
            columns.append(sql.named(value, f"{name}_{suffix}"))
    either = exp.or_(*sides, copy=False) if contrast.before else sides[1]
    select = exp.Select(expressions=columns).from_(sql.table(model, fact), copy=False)
    select.where(sql.all_of([either, sql.passes_all(model, fact, contrast.filters)]), copy=False)
    return group_by_first(select, len(dimensions) if grouped else 0)


def _holds(model: SemanticModel, fact: str, side: Side | None) -> exp.Expr:
    if side is None:
        return exp.false()
    members = (sql.passes(model, fact, item) for item in side.filters)
    return exp.and_(sql.during(model, fact, side.period), *members, copy=False)


def _row_value(model: SemanticModel, name: str, holds: exp.Expr) -> exp.Expr:
    metric = model.metrics[name]
    return exp.Case(ifs=[exp.If(this=holds.copy(), true=formula(metric.sum or metric.distinct or ""))])


def _total(model: SemanticModel, name: str, side: str) -> exp.Expr:
    values = column(f"{name}_{side}")
    return exp.Sum(this=values) if model.metrics[name].is_additive else sql.count_distinct(values)


def _weighted(model: SemanticModel, weights: Cell) -> exp.Expr:
    terms: list[exp.Expr] = [
        exp.Mul(this=exp.Literal.number(f"{weight:.6g}"), expression=sql.or_zero(_total(model, name, side)))
        for side, figures in zip(_SIDES, (weights.before, weights.after), strict=True)
        for name, weight in figures.items()
    ]
    total = terms[0]
    for term in terms[1:]:
        total = exp.Add(this=total, expression=term)
    return total
