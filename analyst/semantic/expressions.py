"""SQL fragments for a model's metrics, dimensions, filters and periods. Members go in as literals of the tree."""

from collections.abc import Iterable
from datetime import date

from sqlglot import exp

from analyst.semantic.formulas import column, formula, identifier
from analyst.semantic.model import SemanticModel
from analyst.semantic.periods import DAY, Grain, Period
from analyst.semantic.query import BLANK, WEEKDAY, WEEKDAYS, Filter


def table(model: SemanticModel, fact: str) -> exp.Table | exp.Subquery:
    """A fact's rows."""
    whole, kept = whole_table(model, fact), model.facts[fact].where
    return exp.select("*").from_(whole).where(formula(kept)).subquery(whole.this.copy()) if kept else whole


def whole_table(model: SemanticModel, fact: str) -> exp.Table:
    *schema, name = model.facts[fact].table.rsplit(".", 2)
    qualifiers = dict(zip(("db", "catalog"), map(identifier, reversed(schema)), strict=False))
    return exp.Table(this=identifier(name), **qualifiers)


def named(expression: exp.Expr, name: str) -> exp.Expr:
    already = isinstance(expression, exp.Column) and expression.name == name
    return expression if already else exp.Alias(this=expression, alias=identifier(name))


def all_of(conditions: Iterable[exp.Expr | None]) -> exp.Expr | None:
    present = [condition for condition in conditions if condition is not None]
    return exp.and_(*present, copy=False) if present else None


def divide(top: exp.Expr, bottom: exp.Expr, scale: int = 1) -> exp.Expr:
    """Blank, not an error, where `bottom` is zero."""
    top = _operand(top) if scale == 1 else exp.Mul(this=exp.Literal.number(scale), expression=_operand(top))
    return exp.Div(this=top, expression=exp.Nullif(this=bottom, expression=exp.Literal.number(0)))


def or_zero(expression: exp.Expr) -> exp.Expr:
    return exp.Coalesce(this=expression, expressions=[exp.Literal.number(0)])


def count_distinct(values: exp.Expr, where: exp.Expr | None = None) -> exp.Expr:
    return only(exp.Count(this=exp.Distinct(expressions=[values])), where)


def count_pairs(one: exp.Expr, other: exp.Expr, where: exp.Expr | None) -> exp.Expr:
    """Distinct pairs, leaving out those in which either is blank."""
    are_present = all_of([where, *(is_present(_operand(side.copy())) for side in (one, other))])
    return count_distinct(exp.Tuple(expressions=[one, other]), are_present)


def measure(model: SemanticModel, name: str, where: exp.Expr | None = None) -> exp.Expr:
    """A metric's aggregate, over the rows that pass `where`."""
    metric = model.metrics[name]
    if metric.ratio:
        top, bottom = (measure(model, part, where) for part in metric.ratio)
        return divide(top, bottom, 100 if metric.unit == "percent" else 1)
    if metric.distinct:
        return count_distinct(formula(metric.distinct), where)
    return only(exp.Sum(this=formula(metric.sum or "")), where)


def member(model: SemanticModel, fact: str, dimension: str) -> exp.Expr:
    if dimension == WEEKDAY and WEEKDAY not in model.dimensions:
        return _weekday(column(model.facts[fact].date))
    return _operand(formula(model.column_of(fact, dimension)))


def is_present(values: exp.Expr) -> exp.Expr:
    return exp.Not(this=exp.Is(this=values, expression=exp.Null()))


def passes(model: SemanticModel, fact: str, item: Filter) -> exp.Expr:
    values = member(model, fact, item.dimension)
    names = [exp.Literal.string(name) for name in item.members if name != BLANK]
    is_blank = exp.Is(this=values.copy(), expression=exp.Null())
    if not names:
        return exp.Not(this=is_blank) if item.exclude else is_blank
    if len(names) == 1:
        test: exp.Expr = (exp.NEQ if item.exclude else exp.EQ)(this=values, expression=names[0])
    else:
        listed = exp.In(this=values, expressions=names)
        test = exp.Not(this=listed) if item.exclude else listed
    # SQL's <> drops blanks, but a row with no member is not an excluded member.
    keeps_blank = item.exclude != (BLANK in item.members)
    return exp.Paren(this=exp.Or(this=test, expression=is_blank)) if keeps_blank else test


def passes_all(model: SemanticModel, fact: str, filters: Iterable[Filter]) -> exp.Expr | None:
    return all_of(passes(model, fact, item) for item in filters)


def day(value: date) -> exp.Expr:
    return _as_date(exp.Literal.string(value.isoformat()))


def during(model: SemanticModel, fact: str, period: Period) -> exp.Expr:
    """Ends before the next day, so that a last day's times of day are inside."""
    dates = model.facts[fact].date
    return exp.And(
        this=exp.GTE(this=column(dates), expression=day(period.start)),
        expression=exp.LT(this=column(dates), expression=day(period.end + DAY)),
    )


def bucket(model: SemanticModel, fact: str, grain: Grain) -> exp.Expr:
    """The first day of each row's week, month and so on."""
    dates: exp.Expr = column(model.facts[fact].date)
    if grain == "day":
        return _as_date(dates)
    unit = grain.removeprefix("fiscal_")
    offset = model.fiscal_year_start - 1 if unit != grain else 0
    months = exp.Interval(this=exp.Literal.string(offset), unit=exp.var("MONTH"))
    if offset:
        dates = exp.Sub(this=dates, expression=months.copy())
    start: exp.Expr = exp.TimestampTrunc(this=dates, unit=exp.var(unit.upper()))
    return _as_date(exp.Add(this=start, expression=months) if offset else start)


def _weekday(dates: exp.Expr) -> exp.Expr:
    # Engines number Sunday 0 or 7, and agree on the other days.
    names = [
        exp.If(this=exp.Literal.number(number), true=exp.Literal.string(name))
        for number, name in enumerate(WEEKDAYS[:6], start=1)
    ]
    return exp.Case(this=exp.Extract(this=exp.var("DOW"), expression=dates), ifs=names, default=exp.convert("Sunday"))


def _as_date(value: exp.Expr) -> exp.Expr:
    return exp.Cast(this=value, to=exp.DataType(this=exp.DataType.Type.DATE))


def only(aggregate: exp.Expr, where: exp.Expr | None) -> exp.Expr:
    """An aggregate of the rows that pass `where`."""
    return aggregate if where is None else exp.Filter(this=aggregate, expression=exp.Where(this=where.copy()))


def _operand(expression: exp.Expr) -> exp.Expr:
    return exp.Paren(this=expression) if isinstance(expression, (exp.Binary, exp.Predicate)) else expression
