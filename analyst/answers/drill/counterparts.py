"""Which days of an earlier period stand against a part of a later one."""

from datetime import date

from analyst.semantic.periods import DAY, Period, add_months, months_between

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


def _first_moved_to(day: date, later: Period, earlier: Period) -> date:
    """The first earlier day that falls on `day` or after it, when the earlier period is laid over the later."""
    if later.start.day != earlier.start.day:
        return day - (later.start - earlier.start)
    same = add_months(day, months_between(later.start, earlier.start))
    return same if same.day == day.day else same + DAY
