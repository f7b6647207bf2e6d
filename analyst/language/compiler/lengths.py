"""How many days, weeks or months each row's period has. The calendar knows, so the data is not asked."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from sqlglot import exp

from analyst.errors import BadCall
from analyst.language.compiler.scopes import Scope, key_column
from analyst.language.compiler.timeframes import Timeframe
from analyst.language.compiler.work import Source
from analyst.language.tree import And, Condition, Dates, Dimension, In, Members, Node, Not, Or, Time
from analyst.semantic import expressions as sql
from analyst.semantic.calendar import FINISHED_COVERAGE, Calendar
from analyst.semantic.formulas import column
from analyst.semantic.periods import MONTHS_IN, Grain, Period
from analyst.semantic.query import MONTH_OF_YEAR, WEEKDAY, cycle_member

SHORTEST_MONTH = 28
DAYS_IN_YEAR = 365


def length(unit: Grain, scope: Scope, source: Source) -> exp.Expr:
    """A number, or a CASE on the row's keys where the rows differ."""
    # A month is no shorter for counting only its Tuesdays.
    names = {MONTH_OF_YEAR, *([WEEKDAY] if unit == "day" else [])} - source.model.dimensions.keys()
    cycles = [key.name for key in scope.keys if isinstance(key, Dimension) and key.name in names]
    tests = [part for part in scope.conditions if is_about_days(part, names)]
    if any(isinstance(node, In) for test in tests for node in test.walk()):
        raise BadCall("Periods that a query picks have no length.", "Write mean(revenue by day), or name the period.")
    calendar, lengths = source.calendar(scope.fact), {}
    for starts, period in _periods(unit, scope, calendar).items():
        days = _counted_days(period, unit, scope, calendar)
        if not (cycles or tests):
            lengths[starts] = _measured([days], unit)
            continue
        groups = defaultdict(list)
        for day in days.buckets("day"):
            if all(_passes(day.start, test) for test in tests):
                groups[tuple(cycle_member(name, day.start) for name in cycles)].append(day)
        lengths |= {(*starts, *members): _measured(found, unit) for members, found in groups.items()}
    keys = [*(key_column(Time(grain)) for grain in scope.grains), *cycles]
    usual = Counter(lengths.values()).most_common(1)[0][0] if lengths else 0
    cases = [exp.If(this=_is_row(keys, row), true=_number(size)) for row, size in lengths.items() if size != usual]
    return exp.Case(ifs=cases, default=_number(usual)) if cases else _number(usual)


def _periods(unit: Grain, scope: Scope, calendar: Calendar) -> dict[tuple[date | str, ...], Period]:
    """What each row reads, by the first days of its time keys."""
    when, grain = scope.when, scope.grain
    if grain is None:
        return {(): when.period or calendar.span}
    # Counted first, so that an earlier period is as long as the one that it is set against.
    shown = _counted_days(when.shown(calendar), unit, replace(scope, when=Timeframe(when.period)), calendar)
    found: dict[tuple[date | str, ...], Period] = {}
    for part in calendar.buckets(shown, "day" if len(scope.grains) > 1 else grain):
        days = part.overlap(shown) or part
        starts = tuple(calendar.containing(days.start, one).start for one in scope.grains)
        found[starts] = Period(found[starts].start, days.end) if starts in found else days
    return {starts: when.days_behind(days, grain, calendar) for starts, days in found.items()}


def _counted_days(period: Period, unit: Grain, scope: Scope, calendar: Calendar) -> Period:
    """Those that the data covers. Its first and last months count whole in a monthly average."""
    if unit != "day" and scope.grain is None and scope.when.period and calendar.is_finished(period):
        return period
    span, asked = calendar.span, scope.when.period
    days = period.overlap(span) or period
    if unit != "month":
        return days
    start = days.start.replace(day=1) if days.start == span.start else days.start
    end = calendar.containing(days.end, "month").end if days.end == span.end else days.end
    whole = Period(start, end)
    return (whole.overlap(asked) or whole) if asked and scope.when.is_plain else whole


def _measured(stretches: Sequence[Period], unit: Grain) -> float:
    """
    >>> from analyst.semantic.period_text import parse_period
    >>> _measured([parse_period("2023-02")], "week"), _measured([parse_period("2023-07..2024-12")], "year")
    (4.0, 1.5)
    """
    days = sum(stretch.days for stretch in stretches)
    if unit not in MONTHS_IN:
        return days / (7 if unit == "week" else 1)
    if MONTHS_IN[unit] == 12 and days < SHORTEST_MONTH - 1:
        return days / DAYS_IN_YEAR
    held: Counter[Period] = Counter()
    for stretch in stretches:
        held.update({month: (month.overlap(stretch) or month).days for month in stretch.buckets("month")})
    shares = (count / month.days for month, count in held.items())
    return sum(1 if share >= FINISHED_COVERAGE else share for share in shares) / MONTHS_IN[unit]


def is_about_days(condition: Node, cycles: set[str]) -> bool:
    """Whether a date is all that it tests. `cycles` are those of weekday and so on that it may name."""
    if isinstance(condition, (And, Or, Not)):
        return all(is_about_days(part, cycles) for part in condition.children())
    if isinstance(condition, In):
        return isinstance(condition.key, Time) or condition.key.name in cycles
    return isinstance(condition, Dates) or (isinstance(condition, Members) and condition.dimension in cycles)


def _passes(day: date, condition: Condition) -> bool:
    match condition:
        case Members(name, members):
            return cycle_member(name, day) in members
        case Not(part):
            return not _passes(day, part)
        case And(parts) | Or(parts):
            return (all if isinstance(condition, And) else any)(_passes(day, part) for part in parts)
    return isinstance(condition, Dates) and day in condition.period


def _is_row(keys: Sequence[str], row: Sequence[date | str]) -> exp.Expr:
    cells = (sql.day(cell) if isinstance(cell, date) else exp.Literal.string(cell) for cell in row)
    return exp.and_(*(exp.EQ(this=column(key), expression=cell) for key, cell in zip(keys, cells, strict=True)))


def _number(value: float) -> exp.Expr:
    return exp.Literal.number(f"{value:.15g}")
