"""SQL for the rates at which each item went elsewhere, and usually goes. With them, a change of mix is no surprise."""

from collections.abc import Callable

from sqlglot import exp

from analyst.analysis.anomalies.checks import LINES, Check, Plan
from analyst.semantic import expressions as sql
from analyst.semantic.compiler import group_by_first, select_from
from analyst.semantic.formulas import column
from analyst.semantic.model import PERIOD
from analyst.semantic.periods import Period
from analyst.semantic.query import Query


def at_peers_rate(check: Check) -> str:
    """Names the measure of what `top` would be, had each item gone at the peers' rate in that period."""
    return f"_{check.metric}_{check.lever}_at_peers_rate"


def at_usual_rate(check: Check) -> str:
    """The same, at each item's rate over all periods."""
    return f"_{check.metric}_{check.lever}_at_usual_rate"


class ItemRates:
    """Adds to a query of the CTE `cells`, which must have the columns of `keys`, the period and the checks' sums."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.checks = [check for check in plan.checks if check.bottom and all(map(plan.is_sum, check.measures))]
        self.measures = list(dict.fromkeys([LINES, *(name for check in self.checks for name in check.measures)]))
        along = plan.peers_along(plan.combined)
        self.item = {f"_{name}": name for name in plan.item}
        self.peer = {"_peer": along} if along else {}
        self.dimensions = [*self.item.values(), *self.peer.values()]

    def keys(self) -> dict[str, exp.Expr]:
        return self._members(self.item | self.peer) if self.checks else {}

    def totals(self) -> dict[str, exp.Expr]:
        """What each check's `top` would add up to at each rate. An item with no such rate counts as it was."""
        totals: dict[str, exp.Expr] = {}
        for check in self.checks:
            top, bottom = check.measures
            for name in (at_peers_rate(check), at_usual_rate(check)):
                totals[name] = exp.Sum(this=exp.Coalesce(this=column(bottom) * column(name), expressions=[column(top)]))
        return totals

    def join_to(self, select: exp.Select, history: Period | None) -> None:
        """The usual rates are those of `history`, where `cells` holds only a part of it."""
        if not self.checks:
            return
        keys = [PERIOD, *self.item, *self.peer]
        items = self._added_up({_key(name): _joinable(name) for name in keys}).from_("cells", copy=False)
        select.with_("items", items, copy=False)
        select.with_("usual", self._usual(history), copy=False)
        select.with_("rates", self._rates(keys), copy=False)
        same_cell = sql.all_of(_joinable(name).eq(column(_key(name))) for name in keys)
        select.join("rates", on=same_cell, copy=False)

    def _usual(self, history: Period | None) -> exp.Select:
        plan = self.plan
        keys = [sql.named(_joinable(name) if history else column(_key(name)), _usual_key(name)) for name in self.item]
        rates = [
            sql.named(_quotient(check, lambda name: exp.Sum(this=column(name))), at_usual_rate(check))
            for check in self.checks
        ]
        select = group_by_first(exp.Select(expressions=[*keys, *rates]), len(keys))
        if history is None:
            return select.from_("items", copy=False)
        columns = self._members(self.item) | {name: plan.total(name) for name in self.measures}
        named = [sql.named(value, name) for name, value in columns.items()]
        totals = group_by_first(select_from(plan.model, plan.fact, named, Query(period=history)), len(keys))
        return select.from_(totals.subquery("history", copy=False), copy=False)

    def _rates(self, keys: list[str]) -> exp.Select:
        columns: list[exp.Expr] = [column(_key(name)) for name in keys]
        for check in self.checks:
            peers = exp.Coalesce(this=self._peers_rate(check), expressions=[column(at_usual_rate(check))])
            columns += [sql.named(peers, at_peers_rate(check)), column(at_usual_rate(check))]
        same_item = sql.all_of(column(_key(name)).eq(column(_usual_key(name))) for name in self.item)
        rates = exp.Select(expressions=columns).from_("items", copy=False)
        return rates.join("usual", on=same_item or exp.true(), copy=False)

    def _peers_rate(self, check: Check) -> exp.Expr:
        """A peer's own rows are left out, or a large one would hide its fault in the rate that it is judged by."""
        if not self.peer:
            return _quotient(check, self._everywhere)
        elsewhere = _quotient(check, lambda name: self._everywhere(name) - column(name))
        return exp.Case().when(self._everywhere(LINES) > column(LINES), elsewhere, copy=False)

    def _everywhere(self, measure: str) -> exp.Expr:
        """The item's total in the period."""
        partition = [column(_key(name)) for name in (PERIOD, *self.item)]
        return exp.Window(this=exp.Sum(this=column(measure)), partition_by=partition)

    def _added_up(self, keys: dict[str, exp.Expr]) -> exp.Select:
        columns = keys | {name: exp.Sum(this=column(name)) for name in self.measures}
        named = [sql.named(value, name) for name, value in columns.items()]
        return group_by_first(exp.Select(expressions=named), len(keys))

    def _members(self, dimensions: dict[str, str]) -> dict[str, exp.Expr]:
        return {alias: sql.member(self.plan.model, self.plan.fact, name) for alias, name in dimensions.items()}


def _quotient(check: Check, total: Callable[[str], exp.Expr]) -> exp.Expr:
    top, bottom = check.measures
    return sql.divide(total(top), total(bottom))


def _joinable(name: str) -> exp.Expr:
    """A join would drop the rows with a blank member."""
    if name == PERIOD:
        return column(name)
    return exp.Coalesce(this=exp.cast(column(name), "text"), expressions=[exp.Literal.string("")])


def _key(name: str) -> str:
    return f"_key_{name.removeprefix('_')}"


def _usual_key(name: str) -> str:
    return f"_usual_{name.removeprefix('_')}"
