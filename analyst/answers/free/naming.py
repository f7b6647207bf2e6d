"""A traced SQL expression in words, so that a column is called what it is and not what its alias says."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from sqlglot import exp

from analyst.answers.free.lineage import COUNTED, PER, unwrapped
from analyst.semantic.formatting import listing
from analyst.semantic.model import SemanticModel

UNTRACED = "…"

_SIGNS: dict[type, str] = {
    **{exp.Add: "+", exp.Sub: "-", exp.Mul: "×", exp.Div: "/", exp.IntDiv: "/", exp.Mod: "modulo", exp.DPipe: "and"},
    **{exp.EQ: "is", exp.NEQ: "is not", exp.GT: ">", exp.GTE: ">=", exp.LT: "<", exp.LTE: "<=", exp.Is: "is"},
    **{exp.And: "and", exp.Or: "or", exp.Like: "is like", exp.ILike: "is like"},
}
_AGGREGATES: dict[type, str] = {
    **{exp.Sum: "total", exp.Avg: "average", exp.Median: "median", exp.Min: "lowest", exp.Max: "highest"},
    **{exp.Stddev: "standard deviation of", exp.StddevSamp: "standard deviation of", exp.Mode: "commonest"},
    **{exp.Lag: "previous", exp.Lead: "next", exp.Corr: "correlation of", exp.AnyValue: "one", exp.First: "one"},
}
_RANKS = (exp.RowNumber, exp.Rank, exp.DenseRank)
_PARTS_OF_A_DATE = (exp.Year, exp.Quarter, exp.Month, exp.Week, exp.Day, exp.Hour, exp.DayOfWeek, exp.DayOfWeekIso)


def spaced(name: str) -> str:
    """
    >>> spaced("UnitPrice"), spaced("order_id"), spaced("SalesOrderID")
    ('unit price', 'order id', 'sales order id')
    """
    return " ".join(re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", name).lower().split())


@dataclass(frozen=True)
class Namer:
    model: SemanticModel
    may_quote: Callable[[str], bool]  # whether a text in the query is known not to be its writer's own words
    keys: tuple[exp.Expr, ...] = ()  # those of the aggregates around it, which go without saying

    def __call__(self, value: exp.Expr, is_inside: bool = False) -> str:
        """`is_inside` another aggregate, where a figure is one for each of its groups."""
        value = unwrapped(value)
        if isinstance(value, exp.Column):
            return spaced(value.name)
        if isinstance(value, exp.Literal):
            return value.name.removesuffix(".0") if value.is_number or self.may_quote(value.name) else UNTRACED
        if isinstance(value, (exp.Null, exp.Boolean)):
            return "blank" if isinstance(value, exp.Null) else value.sql().lower()
        if isinstance(value, exp.Filter):
            return f"{self(value.this, is_inside)} where {self(value.expression.this, True)}"
        if isinstance(value, exp.Window):
            return self._window(value)
        if isinstance(value, exp.AggFunc):
            keys = [key for key in value.meta.get(PER, ()) if key not in self.keys] if is_inside else []
            inner = replace(self, keys=(*self.keys, *value.meta.get(PER, ())))
            return inner._aggregate(value) + (f" per {listing(map(self, keys))}" if keys else "")
        if type(value) in _SIGNS:
            sides = (self._operand(side, value, is_inside) for side in (value.this, value.expression))
            return f" {'not ' * bool(value.args.get('negate'))}{_SIGNS[type(value)]} ".join(sides).replace(
                "not is", "is not"
            )
        return self._test(value, is_inside) or self._time(value) or self._function(value, is_inside)

    def _operand(self, side: exp.Expr, whole: exp.Expr, is_inside: bool) -> str:
        inner, words = unwrapped(side), self(side, is_inside)
        is_chain = type(inner) is type(whole) and (side is whole.this or isinstance(whole, exp.Connector))
        is_product = isinstance(inner, exp.Mul) and isinstance(whole, exp.Div) and side is whole.this
        is_looser = isinstance(inner, exp.Connector) or not isinstance(whole, (exp.Connector, exp.Predicate))
        is_compound = (type(inner) in _SIGNS and is_looser and not (is_chain or is_product)) or " where " in words
        return f"({words})" if is_compound else words

    def _aggregate(self, value: exp.AggFunc) -> str:
        inner = unwrapped(value.this) if isinstance(value.this, exp.Expr) else exp.Star()
        distinct = "different " if isinstance(inner, exp.Distinct) else ""
        inner = unwrapped(inner.expressions[0]) if distinct and len(inner.expressions) == 1 else inner
        where = ""
        if chosen := _one_branch(inner, may_be_zero=isinstance(value, exp.Sum)):
            inner, where = unwrapped(chosen[1]), f" where {self(chosen[0], True)}"
        if isinstance(value, exp.CountIf):
            return f"number of {self._rows(value)} where {self(inner, True)}"
        is_constant = isinstance(inner, exp.Star) or (inner.is_number and inner.name == "1")
        if isinstance(value, (exp.Count, exp.Sum)) and is_constant and not distinct:
            return f"number of {self._rows(value)}{where}"
        words = self._operand(inner, value, True)
        if isinstance(value, exp.Count):
            return f"number of {self._plural([inner]) if distinct else f'{words} values'}{where}"
        if (
            isinstance(value, (exp.PercentileCont, exp.PercentileDisc, exp.Quantile))
            and len(parts := list(value.iter_expressions())) == 2
        ):
            return f"{self(parts[1])} quantile of {words}{where}"
        others = [self(other, True) for other in value.iter_expressions() if other is not value.this]
        kind = (
            _AGGREGATES.get(type(value))
            or f"{spaced(value.name if isinstance(value, exp.AnonymousAggFunc) else value.sql_name())} of"
        )
        return f"{kind} {distinct}{listing([words, *others])}{where}"

    def _rows(self, value: exp.Expr) -> str:
        counted = value.meta.get(COUNTED, "")
        if isinstance(counted, list):
            return self._plural([key for key in counted if key not in self.keys] or counted)
        # Several facts over one table each count only some of its rows.
        labels = [fact.label for fact in self.model.facts.values() if fact.table == counted]
        return labels[0] if len(labels) == 1 else f"{spaced(counted)} rows".strip()

    def _plural(self, keys: list[exp.Expr]) -> str:
        """Different values of them, in the semantic model's word where a metric counts just those."""
        if len(keys) != 1:
            return f"{listing(map(self, keys))} combinations"
        key, model = unwrapped(keys[0]), self.model
        counted = (key.table, key.name) if isinstance(key, exp.Column) else None
        labels = (m.label for m in model.metrics.values() if (model.facts[m.fact].table, m.distinct) == counted)
        return next(labels, f"different {self(key, True)} values")

    def _window(self, value: exp.Window) -> str:
        within = f" within {listing(map(self, keys))}" if (keys := value.args.get("partition_by")) else ""
        order = value.args.get("order")
        by = f" by {listing(self(key.this) for key in order.expressions)}" if order else ""
        if isinstance(value.this, _RANKS):
            return f"rank{by}{within}"
        if isinstance(value.this, (exp.Lag, exp.Lead)):
            return f"{self(value.this).partition(' per ')[0]}{by}{within}"
        span = "moving" if value.args.get("spec") else "running" if order else "overall"
        return f"{span} {self(value.this)}{within}"

    def _test(self, value: exp.Expr, is_inside: bool) -> str:
        if isinstance(value, exp.Not):
            inner = unwrapped(value.this)
            is_simple = isinstance(inner, (exp.Is, exp.In, exp.Like, exp.Between))
            return (
                self(inner, is_inside).replace(" is ", " is not ", 1)
                if is_simple
                else f"not ({self(inner, is_inside)})"
            )
        if isinstance(value, exp.In):
            return f"{self(value.this, is_inside)} is {listing(map(self, value.expressions), 'or') or UNTRACED}"
        if isinstance(value, exp.Between):
            return f"{self(value.this, is_inside)} is {self(value.args['low'])} to {self(value.args['high'])}"
        return f"-{self._operand(value.this, value, is_inside)}" if isinstance(value, exp.Neg) else ""

    def _time(self, value: exp.Expr) -> str:
        if isinstance(value, exp.Interval):
            return f"{self(value.this)} {_unit_of(value)}"
        if isinstance(value, exp.DateDiff):
            return f"{_unit_of(value)}s from {self(value.expression)} to {self(value.this)}"
        if isinstance(value, exp.Extract):
            unit, day = _unit(value.name), value.expression
        elif isinstance(value, (exp.DateTrunc, exp.TimestampTrunc)):
            unit, day = _unit_of(value), value.this
        elif isinstance(value, _PARTS_OF_A_DATE):
            unit, day = spaced(value.sql_name()), value.this
        elif isinstance(value, exp.TimeToStr):
            unit, day = "period", value.this
        else:
            return self(value.this) if isinstance(value, (exp.TsOrDsToDate, exp.DateStrToDate)) else ""
        own = [spaced(fact.date) for fact in self.model.facts.values()]
        return unit if (words := self._operand(day, value, True)) in own[:1] else f"{unit} of {words}"

    def _function(self, value: exp.Expr, is_inside: bool) -> str:
        if not isinstance(value, exp.Func) or isinstance(value, (exp.Case, exp.If)):
            return UNTRACED
        name = spaced(value.name if isinstance(value, exp.Anonymous) else value.sql_name())
        parts = listing(self._operand(part, value, is_inside) for part in value.iter_expressions())
        return f"{name} of {parts}" if parts else name


def branches(value: exp.Expr) -> list[tuple[exp.Expr | None, exp.Expr]]:
    """The conditions and results of a CASE or an IF, with None for ELSE. Anything else has none."""
    if isinstance(value, exp.If):
        return [(value.this, value.args["true"]), (None, value.args.get("false") or exp.Null())]
    if not isinstance(value, exp.Case):
        return []
    found: list[tuple[exp.Expr | None, exp.Expr]] = [
        (exp.EQ(this=value.this.copy(), expression=arm.this.copy()) if value.this else arm.this, arm.args["true"])
        for arm in value.args["ifs"]
    ]
    return [*found, (None, value.args.get("default") or exp.Null())]


def _one_branch(value: exp.Expr, may_be_zero: bool) -> tuple[exp.Expr, exp.Expr] | None:
    """A CASE that only leaves rows out of an aggregate."""
    match branches(value):
        case [(exp.Expr() as condition, result), (_, other)]:
            is_nothing = isinstance(other, exp.Null) or (may_be_zero and other.is_number and float(other.name) == 0)
            return (condition, result) if is_nothing else None
    return None


def _unit_of(value: exp.Expr) -> str:
    return _unit(value.text("unit") or "day")


def _unit(text: str) -> str:
    found = re.fullmatch(r"(iso)?(year|quarter|month|week|day|dow|doy|hour|minute|second|epoch)s?", text.lower())
    return found[2] if found else UNTRACED
