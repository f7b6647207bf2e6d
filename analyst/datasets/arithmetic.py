"""Reject the averages and running totals whose figure would mislead on this data."""

from sqlglot import exp

from analyst.datasets.dataset import Dataset, per_dataset
from analyst.errors import BadCall
from analyst.semantic import expressions as sql
from analyst.semantic.compiler import facts_of, group_by_first
from analyst.semantic.formulas import formula
from analyst.semantic.periods import Grain, Period
from analyst.semantic.query import WEEKDAY, Query

ENOUGH_UNITS = 8  # over fewer, a dimension may keep to one member in each by chance
DENSE_SHARE = 0.65  # a shop that shuts at weekends has rows on more of its days


def check_arithmetic(query: Query, dataset: Dataset) -> None:
    for name in query.metrics if query.running_total else ():
        if not _adds_up_over_time(dataset, name):
            raise BadCall(f"There is no running total of {dataset.model.metrics[name].label}: it does not add up.")
    if any(item.value == "average" for item in query.thresholds) and _has_one_row(query, dataset):
        raise BadCall("One row is its own average. Ask which of them all are above or below it.")
    if query.moving_average and query.grain == "day" and WEEKDAY in query.dimensions:
        raise BadCall("A moving average over days cannot leave out some days of the week.")
    if query.per_grain:
        _check_unit(query, query.per_grain, dataset)


@per_dataset
def _adds_up_over_time(dataset: Dataset, name: str) -> bool:
    """A distinct count does if each thing has one day, as an order has and a customer has not."""
    model, metric = dataset.model, dataset.model.metrics[name]
    if not metric.distinct:
        return metric.is_additive
    days, things = sql.bucket(model, metric.fact, "day"), formula(metric.distinct)
    counts = exp.select(sql.count_pairs(days, things, None), sql.measure(model, name, sql.is_present(days.copy())))
    [(by_day, in_all)] = dataset.profile(counts.from_(sql.table(model, metric.fact))).rows
    return bool(by_day == in_all)


def _has_one_row(query: Query, dataset: Dataset) -> bool:
    """In each group that is averaged."""
    pinned = {item.dimension for item in query.filters if len(item.members) == 1 and not item.exclude}
    fixed = {*pinned, *query.within, *map(dataset.model.key_of, pinned)}
    if query.grain and query.period and len(query.period.buckets(query.grain, dataset.model.fiscal_year_start)) == 1:
        fixed.add(query.keys[0])
    return fixed.issuperset(query.keys)


def _check_unit(query: Query, unit: Grain, dataset: Dataset) -> None:
    model, day = dataset.model, dataset.calendar().anchor
    words = unit.replace("_", " ")
    if query.grain and Period.containing(day, query.grain).days < Period.containing(day, unit).days:
        raise BadCall(f"An average per {words} cannot be shown by {query.grain.replace('_', ' ')}, which is shorter.")
    for fact in facts_of(query, model):
        for name in (name for name in query.dimensions if name in model.dimensions):
            if _divides_time(dataset, fact, name, unit):
                raise BadCall(
                    f"Each {words} has one {model.dimensions[name].label}, so an average over all the {words}s would"
                    " be too low. Ask for the total, or for a period."
                )


@per_dataset
def _divides_time(dataset: Dataset, fact: str, dimension: str, unit: Grain) -> bool:
    """As a season or a holiday flag does, and a region does not."""
    model = dataset.model
    ends = [end(this=sql.member(model, fact, dimension)) for end in (exp.Min, exp.Max)]
    select = exp.select(sql.bucket(model, fact, unit), *ends).from_(sql.table(model, fact))
    rows = dataset.profile(group_by_first(select, 1)).rows
    members = {first for _, first, _ in rows} - {None}
    # With a sale only now and then, each day has one of everything.
    is_dense = len(rows) >= max(ENOUGH_UNITS, DENSE_SHARE * len(dataset.calendar().buckets(dataset.span(fact), unit)))
    return is_dense and len(members) > 1 and all(first == last for _, first, last in rows)
