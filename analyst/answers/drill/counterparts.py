"""Which days of an earlier period stand against a part of a later one."""

from datetime import date

from analyst.semantic.periods import DAY, Grain, Period, add_months, months_between
from analyst.semantic.query import Relative

WEEKS_A_YEAR = 52
LONGEST_OVERHANG = 3  # days, as January has over February


def counterpart(part: Period, later: Period, earlier: Period) -> Period | None:
    """The counterparts of a period's parts never overlap, and together they are the earlier period.

    >>> march, february = (Period.containing(date(2024, month, 1), "month") for month in (3, 2))
    >>> counterpart(Period(date(2024, 3, 25), date(2024, 3, 31)), march, february).code
    '2024-02-25..2024-02-29'
    >>> print(counterpart(Period(date(2024, 3, 30), date(2024, 3, 30)), march, february))
    None
    """
    start, end = _first_moved_to(part.start, later, earlier), _first_moved_to(part.end + DAY, later, earlier) - DAY
    if part.end == later.end and (earlier.end - end).days <= LONGEST_OVERHANG:
        end = earlier.end
    return Period(start, end).overlap(earlier) if start <= end else None


def shifted(part: Period, grain: Grain, shift: Relative) -> Period | None:
    """What a bar of a series, or a part of one, stands against. Weeks go back whole, to keep their weekdays."""
    if grain == "week" or (grain == "day" and shift == "previous"):
        return part.shift(-1 if shift == "previous" else -WEEKS_A_YEAR, grain)
    months = Period(part.start.replace(day=1), Period.containing(part.end, "month").end)
    return counterpart(part, months, months.shift(-1, grain if shift == "previous" else "year"))


def _first_moved_to(day: date, later: Period, earlier: Period) -> date:
    """The first earlier day that falls on `day` or after it, when the earlier period is laid over the later."""
    if later.start.day != earlier.start.day:
        return day - (later.start - earlier.start)
    same = add_months(day, months_between(later.start, earlier.start))
    return same if same.day == day.day else same + DAY
