"""Reject the averages whose figure would mislead on this data."""

from sqlglot import exp

from analyst.datasets.dataset import Dataset, per_dataset
from analyst.errors import BadCall
from analyst.language.flat import filters_of
from analyst.language.measures import metrics_in
from analyst.language.tree import Dimension, Function, Keep, Measure, Query, Time, measures_of, tested
from analyst.semantic import expressions as sql
from analyst.semantic.periods import Grain, Period
from analyst.semantic.query import WEEKDAY

ENOUGH_UNITS = 8  # over fewer, a dimension may keep to one member in each by chance
DENSE_SHARE = 0.65  # a shop that shuts at weekends has rows on more of its days


def check_arithmetic(query: Query, dataset: Dataset) -> None:
    """For a bound query."""
    grains = [key.grain for key in query.by if isinstance(key, Time)]
    splits = [key.name for key in query.by if isinstance(key, Dimension)]
    dimensions = [*splits, *(item.dimension for item in filters_of(query.where))]
    for node in (node for measure in measures_of(query) for node in measure.walk()):
        match node:
            case Function("moving") if "day" in grains and WEEKDAY in dimensions:
                raise BadCall("A moving average over days cannot leave out some days of the week.")
            case Function("per", (measure, Time(unit))):
                _check_unit(measure, unit, grains, dimensions, dataset)
    for measure in (measure for stage in query.then if isinstance(stage, Keep) for measure in tested(stage)):
        match measure:
            case Function("average", (_, within)) if _has_one_row(query, within, dataset):
                raise BadCall("One row is its own average. Ask which of them all are above or below it.")


def _has_one_row(query: Query, within: tuple[str, ...], dataset: Dataset) -> bool:
    """In each group that is averaged."""
    pinned = {item.dimension for item in filters_of(query.where) if len(item.members) == 1 and not item.exclude}
    fixed = {*pinned, *within, *map(dataset.model.key_of, (*pinned, *within))}

    def is_fixed(key: object) -> bool:
        if isinstance(key, Time):
            return key.grain in fixed or bool(
                query.period and not dataset.calendar().buckets(query.period, key.grain)[1:]
            )
        return isinstance(key, Dimension) and key.name in fixed

    return all(map(is_fixed, query.by))


def _check_unit(measure: Measure, unit: Grain, grains: list[Grain], dimensions: list[str], dataset: Dataset) -> None:
    model, day = dataset.model, dataset.calendar().anchor
    words = unit.replace("_", " ")
    for grain in grains:
        if Period.containing(day, grain).days < Period.containing(day, unit).days:
            raise BadCall(f"An average per {words} cannot be shown by {grain.replace('_', ' ')}, which is shorter.")
    for fact in {model.metrics[name].fact for name in metrics_in(measure, model)}:
        for name in (name for name in dimensions if name in model.dimensions_of(fact)):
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
    rows = dataset.profile(sql.group_by_first(select, 1)).rows
    members = {first for _, first, _ in rows} - {None}
    # With a sale only now and then, each day has one of everything.
    is_dense = len(rows) >= max(ENOUGH_UNITS, DENSE_SHARE * len(dataset.calendar().buckets(dataset.span(fact), unit)))
    return is_dense and len(members) > 1 and all(first == last for _, first, last in rows)
