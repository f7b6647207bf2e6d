"""Turn a bound query into the nodes that the compiler knows: no short forms, and every set with its own period."""

from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any

from analyst.errors import Refused
from analyst.language.functions import FORMS, TALLIES, call
from analyst.language.measures import timed_dimensions
from analyst.language.tree import (
    ALL_TIME,
    Aggregate,
    Bands,
    Condition,
    Dimension,
    Function,
    In,
    Key,
    Name,
    Node,
    Query,
    Scoped,
    all_of,
    rebuilt,
    with_every_period,
)
from analyst.language.wording import Wording
from analyst.semantic.model import SemanticModel
from analyst.semantic.periods import Period

MAX_NODES = 5000  # a short form may repeat its argument, so nested ones multiply
_COUNTS_EMPTY_PERIODS = ("mean", "percentile", "min")


@dataclass(frozen=True)
class Expansion:
    """A place in a query: the conditions and the period that stand around it."""

    model: SemanticModel
    where: Condition | None = None
    period: Period | None = None
    _nodes: "count[int]" = field(default_factory=count)

    def words(self, condition: Condition) -> str:
        return Wording(self.model).subject(condition)

    def expanded(self, node: Any) -> Any:
        if next(self._nodes) > MAX_NODES:
            raise Refused("That query has too many parts.", "Ask for fewer figures, or nest them less.")
        match node:
            case Name(name):
                return self.expanded(call(name)) if name in TALLIES and name not in self.model.metrics else node
            case Function(name, arguments):
                return self.expanded(FORMS[name].expand(self, *arguments))
            case Query() | Scoped():
                return self._holder(node)
            case In(key, query):
                alone = replace(self, where=None)
                return In(key, alone.expanded(replace(query, period=query.period or self.period or ALL_TIME)))
            case Bands(name, query, edges, labels):
                is_timeless = query.period and not (self.where and timed_dimensions(self.where, self.model))
                whole = replace(query, where=self.where, period=ALL_TIME if is_timeless else self.period or ALL_TIME)
                return Bands(name, replace(self, where=None).expanded(whole), edges, labels)
            case Aggregate():
                return self._aggregate(node)
        return rebuilt(node, self.expanded) if isinstance(node, Node) else node

    def _holder(self, node: Query | Scoped) -> Query | Scoped:
        inside = replace(self, where=all_of(self.where, node.where), period=node.period or self.period)
        found = rebuilt(node, inside.expanded)
        return replace(found, by=with_ids(found.by, self.model), against=()) if isinstance(found, Query) else found

    def _aggregate(self, node: Aggregate) -> Aggregate | Scoped:
        query = with_every_period(node.query) if node.kind in _COUNTS_EMPTY_PERIODS else node.query
        query = self.expanded(query)
        inner = replace(node, query=replace(query, where=None, period=None))
        return Scoped(inner, query.where, query.period) if query.where or query.period else inner


def with_ids(keys: tuple[Key, ...], model: SemanticModel) -> tuple[Key, ...]:
    """A dimension whose names repeat is always split by its id too."""
    found: dict[Any, Key] = {}
    for key in keys:
        found.setdefault(key.name if isinstance(key, Dimension) else key, key)
        if isinstance(key, Dimension) and (own_id := model.key_of(key.name)):
            found.setdefault(own_id, replace(key, name=own_id))
    return tuple(found.values())
