"""SQL for the rates at which each item went elsewhere, and usually goes. With them, a change of mix is no surprise."""

from sqlglot import exp

from analyst.analysis.anomalies.checks import LINES, Check
from analyst.semantic import expressions as sql
from analyst.semantic.compiler import group_by_first
from analyst.semantic.formulas import column
from analyst.semantic.model import PERIOD


def at_peers_rate(check: Check) -> str:
    """Names the measure of what `top` would be, had each item gone at the peers' rate in that period."""
    return f"_{check.metric}_{check.lever}_at_peers_rate"


def at_usual_rate(check: Check) -> str:
    """The same, at each item's rate over all periods."""
    return f"_{check.metric}_{check.lever}_at_usual_rate"


def with_item_rates(select: exp.Select, checks: list[Check], item: list[str], peer: list[str]) -> exp.Select:
    """Join each row of the CTE `cells` to its item's rates. `item` and `peer` name its key columns."""
    keys = {name: column(name) if name == PERIOD else _joinable(name) for name in (PERIOD, *item, *peer)}
    names = dict.fromkeys((LINES, *(name for check in checks for name in (check.top, check.bottom) if name)))
    sums = (sql.named(exp.Sum(this=column(name)), name) for name in names)
    items = exp.select(*(sql.named(value, _key(name)) for name, value in keys.items()), *sums).from_("cells")
    rates = exp.select(*(column(_key(name)) for name in keys)).from_("items")
    for check in checks:
        usual = sql.divide(_total(check.top, item), _total(check.bottom or "", item))
        peers = exp.Coalesce(this=_peers_rate(check, item, peer), expressions=[usual.copy()])
        rates.select(sql.named(peers, at_peers_rate(check)), copy=False)
        rates.select(sql.named(usual, at_usual_rate(check)), copy=False)
    same_item = sql.all_of(value.copy().eq(column(_key(name))) for name, value in keys.items())
    select.with_("items", group_by_first(items, len(keys)), copy=False).with_("rates", rates, copy=False)
    return select.join("rates", on=same_item, copy=False)


def _peers_rate(check: Check, item: list[str], peer: list[str]) -> exp.Expr:
    """A peer's own rows are left out, or a large one would hide its fault in the rate that it is judged by."""
    among = [PERIOD, *item]
    if not peer:
        return sql.divide(_total(check.top, among), _total(check.bottom or "", among))
    top, bottom = (_total(name or "", among) - column(name or "") for name in (check.top, check.bottom))
    return exp.Case().when(_total(LINES, among) > column(LINES), sql.divide(top, bottom), copy=False)


def _total(measure: str, among: list[str]) -> exp.Expr:
    return exp.Window(this=exp.Sum(this=column(measure)), partition_by=[column(_key(name)) for name in among])


def _joinable(name: str) -> exp.Expr:
    return exp.Coalesce(this=exp.cast(column(name), "text"), expressions=[exp.Literal.string("")])


def _key(name: str) -> str:
    return f"_key_{name.removeprefix('_')}"
