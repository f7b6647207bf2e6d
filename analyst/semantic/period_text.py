"""Read a period from words. One grammar serves a tool's arguments and the built-in planner's questions."""

from collections.abc import Sequence
from dataclasses import replace

from analyst.semantic.calendar import Calendar
from analyst.semantic.period_names import YEARS, Named, PeriodNames
from analyst.semantic.periods import DAY, Period
from analyst.semantic.words import split_words

MONTHS_IN = {"year": 12, "quarter": 3}
UNTIL = ("to", "through", "thru", "until", "till", "til", "..", "-")


def parse_period(text: str, calendar: Calendar | None = None) -> Period:
    """A `Period.code`, or with a calendar a relative phrase too. Raises ValueError for anything else.

    >>> parse_period("March 2024 to May 2024").code
    '2024-03-01..2024-05-31'
    """
    words = [word for word in split_words(text) if word not in ("in", "during", ",")]
    found = read_period(words, 0, calendar)
    if found is None or found.end < len(words):
        raise ValueError(
            f"{text[:80]!r} is not a period; write 2024, 2024-Q1, 2024-03, 2024-03-15, a range with '..', "
            "or words such as 'last 6 months'"
        )
    return found.period


def read_period(words: Sequence[str], start: int, calendar: Calendar | None) -> Named | None:
    """The longest period that begins at `words[start]`. Raises ValueError for an impossible one."""
    found = _longest(PeriodNames(words, calendar), start)
    if found and not (found.period.start.year in YEARS and found.period.end.year in YEARS):
        raise ValueError(f"a period must lie within the years {YEARS[0]} to {YEARS[-1]}")
    return found


def _longest(names: PeriodNames, start: int) -> Named | None:
    opener = names.word(start)
    if opener in ("since", "after", "before", "until", "through", "till") and (edge := names.read(start + 1)):
        is_during = opener == "through" and edge.period.grain == "year" and not edge.is_open
        return edge if is_during else _open_range(opener, edge, names.calendar)
    if opener in MONTHS_IN and names.word(start + 1) in ("ending", "ended") and (edge := names.read(start + 2)):
        after = Period(edge.period.end + DAY, edge.period.end + DAY)
        return Named(Period(after.shift_months(-MONTHS_IN[opener]).start, edge.period.end), edge.end)
    first = names.read(start + (opener in ("between", "from")))
    if first is None:
        return None
    joiner = names.word(first.end)
    if (joiner in UNTIL or (joiner, opener) == ("and", "between")) and (last := names.read(first.end + 1)):
        return _range(first, last)
    if joiner in ("onwards", "onward"):
        return _open_range("since", replace(first, end=first.end + 1), names.calendar)
    if joiner in UNTIL and names.word(first.end + 1) in ("now", "date", "present"):
        return _open_range("since", replace(first, end=first.end + 2), names.calendar, to_date=opener != "from")
    return None if opener in ("between", "from") else first


def _range(first: Named, last: Named) -> Named:
    """An end with no year takes it from the other end."""
    if not first.has_year:
        first = first.in_year(last.period.start.year)
        first = first.in_year(last.period.start.year - 1) if first.period.start > last.period.end else first
    elif not last.has_year:
        last = last.in_year(first.period.start.year)
        last = last.in_year(first.period.start.year + 1) if last.period.end < first.period.start else last
    whole = Period(first.period.start, last.period.end)
    return Named(whole, last.end, first.has_year or last.has_year, ends=(first.period, last.period))


def _open_range(opener: str, edge: Named, calendar: Calendar, to_date: bool = False) -> Named:
    """A range that the data's first or last day closes. Where there is nothing to close, the edge stands alone."""
    named, span = edge.period, calendar.span
    if opener in ("since", "after"):
        start = named.start if opener == "since" else named.end + DAY
        end = min(named.end, span.end) if to_date and named.days > 1 else span.end
        return Named(Period(start, end if start <= end else max(start, named.end)), edge.end, is_open=True)
    end = named.start - DAY if opener == "before" else named.end
    return Named(Period(span.start if span.start <= end else end.replace(month=1, day=1), end), edge.end, is_open=True)
