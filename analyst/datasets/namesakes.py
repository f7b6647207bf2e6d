"""Two cities or two customers may have one name. Their figures are never added up under it: the answer asks which."""

from collections.abc import Mapping, Sequence
from typing import Any

from sqlglot import exp

from analyst.datasets.dataset import Dataset, per_dataset
from analyst.errors import Ambiguous
from analyst.semantic import expressions as sql
from analyst.semantic.query import Filter, Query, as_member

MOST_OFFERED = 8


class Namesakes(Ambiguous):
    """`readings` holds, under the words for each answer, the arguments that it changes in the call."""

    def __init__(self, message: str, readings: Mapping[str, Mapping[str, Any]]) -> None:
        super().__init__(message, "Which do you mean?")
        self.readings = readings


def full_name(name: str, key: str, key_label: str) -> str:
    """
    >>> full_name("Portland", "Portland, Maine", "city and state"), full_name("Kim Lee", "42", "customer id")
    ('Portland, Maine', 'Kim Lee, customer id 42')
    """
    return key if key.startswith(name) else f"{name}, {key_label} {key}"


@per_dataset
def repeated_names(dataset: Dataset, dimension: str) -> frozenset[str]:
    model, key, found = dataset.model, dataset.model.key_of(dimension) or dimension, set()
    for fact in {*model.dimensions[dimension].facts} & {*model.dimensions[key].facts}:
        name, keys = sql.member(model, fact, dimension), sql.count_distinct(sql.member(model, fact, key))
        select = exp.select(name).from_(sql.table(model, fact)).group_by(name).having(keys > 1)
        found |= {str(member) for (member,) in dataset.profile(select).rows if member is not None}
    return frozenset(found)


def require_told_apart(query: Query, dataset: Dataset) -> None:
    """For a bound query. A split by a dimension shows its namesakes apart, so they need no question."""
    for argument, filters in (("filters", query.filters), ("share_of", query.share_of)):
        for item in filters:
            if item.dimension not in query.splits:
                _require_one(item, argument, query, dataset)


def _require_one(item: Filter, argument: str, query: Query, dataset: Dataset) -> None:
    model, filters = dataset.model, (*query.filters, *query.share_of)
    key = model.key_of(item.dimension)
    if not key or item.exclude or any(other.dimension == key for other in filters):
        return
    if repeated_names(dataset, item.dimension).isdisjoint(item.members):
        return
    keys = _keys_by_name(item.dimension, key, filters if argument == "share_of" else query.filters, dataset)
    name = next((name for name in item.members if len(keys.get(name, ())) > 1), None)
    if name is None:
        return

    def reading(*chosen: str) -> dict[str, Any]:
        """Those namesakes, beside the filter's other members."""
        others = [one for member in item.members if member != name for one in keys.get(member, ())]
        kept = (other for other in getattr(query, argument) if other != item)
        changed = query.but(**{argument: (*kept, Filter(key, (*chosen, *others)))})
        return {argument: changed.to_json()[argument]}

    label, plural = model.dimensions[key].label, model.dimensions[item.dimension].label_plural
    told = {full_name(name, one, label): one for one in keys[name][:MOST_OFFERED]}
    readings = {text: reading(one) for text, one in told.items()} | {"All of them together": reading(*keys[name])}
    raise Namesakes(f"There are {len(keys[name])} {plural} called {name}: {'; '.join(told)}.", readings)


def _keys_by_name(dimension: str, key: str, filters: Sequence[Filter], dataset: Dataset) -> dict[str, list[str]]:
    """Among the rows that the filters keep, so that "Portland in Oregon" names one city."""
    model, found = dataset.model, set()
    for fact in {*model.dimensions[dimension].facts} & {*model.dimensions[key].facts}:
        usable = [item for item in filters if item.dimension in model.dimensions_of(fact)]
        pairs = exp.select(*(sql.member(model, fact, name) for name in (dimension, key))).distinct()
        select = pairs.from_(sql.table(model, fact)).where(sql.passes_all(model, fact, usable))
        found |= {(as_member(name), as_member(one)) for name, one in dataset.profile(select).rows}
    keys: dict[str, list[str]] = {}
    for name, one in sorted(found):
        keys.setdefault(name, []).append(one)
    return keys
