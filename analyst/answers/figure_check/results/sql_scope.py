"""What a free SQL query is about: the members, periods and limits in its conditions."""

from collections.abc import Iterator
from contextlib import suppress

import sqlglot
from sqlglot import exp

from analyst.answers.figure_check.prose.marks import member_key
from analyst.answers.figure_check.results.series import Scope
from analyst.semantic.calendar import Calendar
from analyst.semantic.period_text import parse_period
from analyst.semantic.periods import DAY, Period


def read_conditions(sql: str, dialect: str, calendar: Calendar) -> tuple[Scope, set[float]]:
    """Its scope, and the numbers that its conditions test against."""
    try:
        tree = sqlglot.parse_one(sql, read=dialect)
    except sqlglot.errors.SqlglotError:
        return Scope(), set()
    literals = [literal for literal in tree.find_all(exp.Literal) if literal.find_ancestor(exp.Predicate, exp.Limit)]
    names = (literal.name for literal in literals if literal.is_string and not literal.name[:4].isdigit())
    periods = frozenset(_periods(literals, calendar))
    is_partial = any(tree.args.get(part) for part in ("limit", "qualify"))
    numbers = {float(literal.name) for literal in literals if literal.is_number}
    return Scope(frozenset(filter(None, map(member_key, names))), periods, is_partial, _sources(tree)), numbers


def _sources(tree: exp.Expr) -> tuple[tuple[str, str], ...]:
    sums = (
        (alias, alias.this.this) for alias in tree.find_all(exp.Alias) if isinstance(alias.this, (exp.Sum, exp.Avg))
    )
    return tuple((alias.alias, column.name) for alias, column in sums if isinstance(column, exp.Column))


def _periods(literals: list[exp.Literal], calendar: Calendar) -> Iterator[Period]:
    starts, ends = [], []
    for literal in literals:
        if not (period := _period(literal)):
            continue
        test = literal.find_ancestor(exp.Predicate)
        is_high = isinstance(test, exp.Between) and literal in test.args["high"].walk()
        if isinstance(test, (exp.LT, exp.LTE)) or is_high:
            ends.append(period.start - DAY if isinstance(test, exp.LT) else period.end)
        elif isinstance(test, (exp.GT, exp.GTE, exp.Between)):
            starts.append(period.end + DAY if isinstance(test, exp.GT) else period.start)
        else:
            yield from _narrowed(period, literal, literals)
    if ends and not starts:
        starts = [calendar.span.start]
    for start in starts:
        if start <= (end := min((end for end in ends if end >= start), default=calendar.span.end)):
            yield Period(start, end)


def _period(literal: exp.Literal) -> Period | None:
    with suppress(ValueError):
        if literal.name[:2] in ("19", "20") and literal.name[:4].isdigit():
            return parse_period(literal.name[:10].rstrip("%-"))
    return None


def _narrowed(period: Period, literal: exp.Literal, literals: list[exp.Literal]) -> list[Period]:
    """A year beside `month(date) = 3` is that month; a day beside `date_trunc('month', ...)` is too."""
    for grain, form in (("month", "{}-{:02}"), ("quarter", "{}-Q{}")):
        if period.days == 1 and grain in _tested(literal):
            return [Period.containing(period.start, "month" if grain == "month" else "quarter")]
        parts = [int(part.name) for part in literals if part.is_int and grain in _tested(part) and len(part.name) < 3]
        with suppress(ValueError):
            if period.grain == "year" and parts:
                found = sorted(parse_period(form.format(period.code, part)) for part in parts)
                return [*found, Period(found[0].start, found[-1].end)]
    return [Period.containing(period.start, "year") if "year" in _tested(literal) else period]


def _tested(literal: exp.Literal) -> str:
    test = literal.find_ancestor(exp.Predicate)
    return test.this.sql().lower() if test else ""
