"""SQL fragments for a model's metrics, dimensions, filters and periods. Members go in as literals of the tree."""

from collections.abc import Callable, Iterable, Sequence
from datetime import date

from sqlglot import exp

from analyst.semantic.formulas import column, formula, identifier
from analyst.semantic.model import SemanticModel
from analyst.semantic.periods import DAY, MONTHS_IN, Grain, Period
from analyst.semantic.query import BLANK, CYCLES, HOUR, MONTH_OF_YEAR, WEEKDAY, Filter

SPECK = 1e-6
_COMPARISONS = {">=": exp.GTE, "<=": exp.LTE, ">": exp.GT, "<": exp.LT, "=": exp.EQ, "!=": exp.NEQ}


def table(model: SemanticModel, fact: str) -> exp.Table | exp.Subquery:
    """A fact's rows."""
    whole, kept = whole_table(model, fact), model.facts[fact].where
    return exp.select("*").from_(whole).where(formula(kept)).subquery(whole.this.copy()) if kept else whole


def whole_table(model: SemanticModel, fact: str) -> exp.Table:
    return named_table(model.facts[fact].table)


def named_table(qualified_name: str) -> exp.Table:
    *schema, name = qualified_name.rsplit(".", 2)
    qualifiers = dict(zip(("db", "catalog"), map(identifier, reversed(schema)), strict=False))
    return exp.Table(this=identifier(name), **qualifiers)


def named(expression: exp.Expr, name: str) -> exp.Expr:
    already = isinstance(expression, exp.Column) and expression.name == name
    return expression if already else exp.Alias(this=expression, alias=identifier(name))


def all_of(conditions: Iterable[exp.Expr | None]) -> exp.Expr | None:
    present = [condition for condition in conditions if condition is not None]
    return exp.and_(*present, copy=False) if present else None


def divide(top: exp.Expr, bottom: exp.Expr, scale: int = 1, is_exact: bool = True) -> exp.Expr:
    """Blank, not an error, where `bottom` is zero or, unless `is_exact`, only a speck away from it."""
    top = operand(top) if scale == 1 else exp.Mul(this=exp.Literal.number(scale), expression=operand(top))
    if is_exact:
        return exp.Div(this=top, expression=exp.Nullif(this=bottom, expression=exp.Literal.number(0)))
    is_something = exp.GT(this=exp.Abs(this=bottom.copy()), expression=exp.convert(SPECK))
    return exp.Div(this=top, expression=exp.Case(ifs=[exp.If(this=is_something, true=bottom)]))


def without_speck(value: exp.Expr) -> exp.Expr:
    """For ordering, so that equal sums tie in whatever order their floats were added."""
    return exp.Round(this=exp.Div(this=operand(value), expression=exp.convert(SPECK), typed=True))


def arithmetic(left: exp.Expr, operator: str, right: exp.Expr, is_exact: bool = True) -> exp.Expr:
    """The operators are those of `tree.Arithmetic`. What has no real answer is blank."""
    if operator in "/%~":
        return divide(left, exp.Abs(this=right) if operator == "~" else right, 1 if operator == "/" else 100, is_exact)
    if operator == "^":
        is_real = compared(operand(left.copy()), ">=", exp.convert(0), is_exact=False)
        return exp.Case(ifs=[exp.If(this=is_real, true=exp.Pow(this=exp.Abs(this=left), expression=right))])
    return {"+": exp.Add, "-": exp.Sub, "*": exp.Mul}[operator](this=operand(left), expression=operand(right))


def compared(left: exp.Expr, operator: str, right: exp.Expr, is_exact: bool) -> exp.Expr:
    """Unless `is_exact`, it allows for the speck that adding floats leaves: a sale and its refund are no loss."""
    if is_exact:
        return _COMPARISONS[operator](this=left, expression=right)
    if operator in ("=", "!="):
        apart = exp.Abs(this=arithmetic(left, "-", right))
        return (exp.LTE if operator == "=" else exp.GT)(this=apart, expression=exp.convert(SPECK))
    edge = arithmetic(right, "+" if operator in (">", "<=") else "-", exp.convert(SPECK))
    return _COMPARISONS[operator](this=left, expression=edge)


def fails(test: exp.Expr) -> exp.Expr:
    """A blank passes no test, so it fails it, where SQL's NOT would leave it out of both."""
    return exp.Not(this=exp.Coalesce(this=test, expressions=[exp.false()]))


def first_of(tests: Sequence[exp.Expr], labels: Sequence[str]) -> exp.Expr:
    """The label of the first test that passes. One label more is for the rest."""
    names = [exp.Literal.string(label) for label in labels]
    cases = [exp.If(this=test, true=name) for test, name in zip(tests, names, strict=False)]
    return exp.Case(ifs=cases, default=names[-1] if len(names) > len(tests) else None)


def contains(values: exp.Expr, text: str) -> exp.Expr:
    lowered = exp.Lower(this=exp.cast(values, "text"))
    place = exp.StrPosition(this=lowered, substr=exp.Lower(this=exp.Literal.string(text)))
    return exp.GT(this=place, expression=exp.convert(0))


def mean(values: exp.Expr) -> exp.Expr:
    return exp.Avg(this=exp.cast(values, "double"))  # Trino would round a mean of decimals


def no_number() -> exp.Expr:
    """Of the narrowest type, so that the figures beside it keep theirs."""
    return exp.cast(exp.Null(), "int")


def group_by_first(select: exp.Select, count: int) -> exp.Select:
    if count:
        select.set("group", exp.Group(expressions=[exp.Literal.number(n + 1) for n in range(count)]))
    return select


def or_zero(expression: exp.Expr) -> exp.Expr:
    return exp.Coalesce(this=expression, expressions=[exp.Literal.number(0)])


def count_distinct(values: exp.Expr, where: exp.Expr | None = None) -> exp.Expr:
    return only(exp.Count(this=exp.Distinct(expressions=[values])), where)


def count_pairs(one: exp.Expr, other: exp.Expr, where: exp.Expr | None) -> exp.Expr:
    """Distinct pairs, leaving out those in which either is blank."""
    are_present = all_of([where, *(is_present(operand(side.copy())) for side in (one, other))])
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
    if dimension in model.dimensions:
        return operand(formula(model.column_of(fact, dimension)))
    return _place_in_cycle(dimension, column(model.facts[fact].date))


def identity(model: SemanticModel, dimension: str, member_of: Callable[[str], exp.Expr]) -> exp.Expr:
    """One value that tells a dimension's members apart, even two of one name. Blank for the blank member."""
    if (key := model.key_of(dimension)) is None:
        return member_of(dimension)
    if any(metric.distinct == model.dimensions[key].column for metric in model.metrics.values()):
        return member_of(key)  # what members are counted by needs no name beside it
    own = exp.Coalesce(this=exp.cast(member_of(key), "text"), expressions=[exp.Literal.string("")])
    name = exp.DPipe(this=exp.cast(member_of(dimension), "text"), expression=exp.Literal.string(" | "))
    return exp.Paren(this=exp.DPipe(this=name, expression=own))


def is_present(values: exp.Expr) -> exp.Expr:
    return exp.Not(this=exp.Is(this=values, expression=exp.Null()))


def passes(model: SemanticModel, fact: str, item: Filter) -> exp.Expr:
    return is_among(member(model, fact, item.dimension), item.members, item.exclude)


def is_among(values: exp.Expr, members: Sequence[str], exclude: bool = False) -> exp.Expr:
    names = [exp.Literal.string(name) for name in members if name != BLANK]
    is_blank = exp.Is(this=values.copy(), expression=exp.Null())
    if not names:
        return exp.Not(this=is_blank) if exclude else is_blank
    if len(names) == 1:
        test: exp.Expr = (exp.NEQ if exclude else exp.EQ)(this=values, expression=names[0])
    else:
        listed = exp.In(this=values, expressions=names)
        test = exp.Not(this=listed) if exclude else listed
    # SQL's <> drops blanks, but a row with no member is not an excluded member.
    keeps_blank = exclude != (BLANK in members)
    return exp.Paren(this=exp.Or(this=test, expression=is_blank)) if keeps_blank else test


def passes_all(model: SemanticModel, fact: str, filters: Iterable[Filter]) -> exp.Expr | None:
    return all_of(passes(model, fact, item) for item in filters)


def day(value: date) -> exp.Expr:
    return _as_date(exp.Literal.string(value.isoformat()))


def during(model: SemanticModel, fact: str, period: Period) -> exp.Expr:
    return is_during(column(model.facts[fact].date), period)


def is_during(dates: exp.Expr, period: Period) -> exp.Expr:
    """Ends before the next day, so that a last day's times of day are inside."""
    if period.end == date.max:
        return is_present(dates)
    return exp.And(
        this=exp.GTE(this=dates.copy(), expression=day(period.start)),
        expression=exp.LT(this=dates, expression=day(period.end + DAY)),
    )


def bucket(model: SemanticModel, fact: str, grain: Grain) -> exp.Expr:
    return start_of(column(model.facts[fact].date), grain, model.fiscal_year_start)


def start_of(dates: exp.Expr, grain: Grain, fiscal_start: int = 1) -> exp.Expr:
    """The first day of each date's week, month and so on."""
    if grain == "day":
        return _as_date(dates)
    unit = grain.removeprefix("fiscal_")
    offset = fiscal_start - 1 if unit != grain else 0
    start = exp.TimestampTrunc(this=later(dates, -offset, "month"), unit=exp.var(unit.upper()))
    return _as_date(later(start, offset, "month"))


def interval(count: int, grain: Grain) -> exp.Expr:
    size = count * (MONTHS_IN.get(grain) or (7 if grain == "week" else 1))
    return exp.Interval(this=exp.Literal.string(size), unit=exp.var("MONTH" if grain in MONTHS_IN else "DAY"))


def later(dates: exp.Expr, count: int, grain: Grain) -> exp.Expr:
    """A day that a shorter month lacks becomes its last."""
    return (exp.Add if count > 0 else exp.Sub)(this=dates, expression=interval(abs(count), grain)) if count else dates


def at_most(dates: exp.Expr, last: date) -> exp.Expr:
    return exp.Least(this=_as_date(dates), expressions=[day(last)], ignore_nulls=False)


def at_least(dates: exp.Expr, first: date) -> exp.Expr:
    return exp.Greatest(this=_as_date(dates), expressions=[day(first)], ignore_nulls=False)


def days_between(earlier: exp.Expr, later: exp.Expr) -> exp.Expr:
    return exp.DateDiff(this=later, expression=earlier, unit=exp.var("DAY"))


def _place_in_cycle(cycle: str, dates: exp.Expr) -> exp.Expr:
    # Engines number Sunday 0 or 7, and agree on the other days, so the last member is whatever is left.
    unit, first = {WEEKDAY: ("DOW", 1), MONTH_OF_YEAR: ("MONTH", 1), HOUR: ("HOUR", 0)}[cycle]
    *others, last = map(exp.Literal.string, CYCLES[cycle])
    names = [exp.If(this=exp.Literal.number(number), true=name) for number, name in enumerate(others, start=first)]
    return exp.Case(this=exp.Extract(this=exp.var(unit), expression=dates), ifs=names, default=last)


def _as_date(value: exp.Expr) -> exp.Expr:
    return exp.Cast(this=value, to=exp.DataType(this=exp.DataType.Type.DATE))


def only(aggregate: exp.Expr, where: exp.Expr | None) -> exp.Expr:
    """An aggregate of the rows that pass `where`."""
    return aggregate if where is None else exp.Filter(this=aggregate, expression=exp.Where(this=where.copy()))


def operand(expression: exp.Expr) -> exp.Expr:
    return exp.Paren(this=expression) if isinstance(expression, (exp.Binary, exp.Predicate)) else expression
