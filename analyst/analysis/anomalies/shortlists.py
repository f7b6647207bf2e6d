"""Of a dimension with too many members to check, a scan takes the largest."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from sqlglot import exp

from analyst.analysis.anomalies.checks import LINES, Plan, member_limit
from analyst.datasets.dataset import Dataset, per_dataset
from analyst.semantic import expressions as sql
from analyst.semantic.compiler import group_by_first, select_from
from analyst.semantic.query import Filter, Query


@dataclass(frozen=True)
class Shortlist:
    plan: Plan
    dimension: str
    members: tuple[str, ...] = ()  # empty where every member is checked
    is_numbered: bool = False  # they come back as their places in the list, which DuckDB finds five times faster

    @staticmethod
    def of(dimension: str, plan: Plan, query: Query, dataset: Dataset) -> "Shortlist":
        """The largest members, and any that the query names."""
        limit = member_limit(dimension, query)
        if len(dataset.members(dimension)) <= limit:
            return Shortlist(plan, dimension)
        largest = _largest(dataset, plan.fact, dimension, plan.size, limit)
        asked = [name for item in query.filters if item.dimension == dimension for name in item.members]
        is_numbered = dataset.engine.dialect == "duckdb" and any(isinstance(name, str) for name in largest)
        return Shortlist(plan, dimension, tuple(dict.fromkeys((*map(str, largest), *asked))), is_numbered)

    def key(self) -> exp.Expr:
        """What to group by: blank for the members that are left out."""
        model, fact = self.plan.model, self.plan.fact
        member = sql.member(model, fact, self.dimension)
        if self.is_numbered:
            names = exp.Array(expressions=[exp.Literal.string(name) for name in self.members])
            return exp.Anonymous(this="list_position", expressions=[names, exp.cast(member, "text", copy=False)])
        if self.members:
            return exp.Case().when(sql.passes(model, fact, Filter(self.dimension, self.members)), member, copy=False)
        return member

    def names(self, keys: Iterable[Any]) -> list[str | None]:
        if self.is_numbered:
            return [self.members[place - 1] if place else None for place in keys]
        return [None if key is None else str(key) for key in keys]


@per_dataset
def _largest(dataset: Dataset, fact: str, dimension: str, size: str, limit: int) -> tuple[object, ...]:
    member = sql.member(dataset.model, fact, dimension)
    weight = exp.Count(this=exp.Star()) if size == LINES else exp.Abs(this=sql.measure(dataset.model, size))
    select = select_from(dataset.model, fact, [member, weight], Query()).where(sql.is_present(member.copy()))
    ranked = group_by_first(select, 1).order_by("2 DESC NULLS LAST", "1").limit(limit)
    return tuple(name for name, _ in dataset.profile(ranked).rows)
