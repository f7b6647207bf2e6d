"""Ranges: "March to May", "since 2023", "the year ending March 2025"."""

from dataclasses import replace

from analyst.semantic.calendar import Calendar
from analyst.semantic.period_text.cursor import UNITS, Named, Words
from analyst.semantic.period_text.stretches import ending_with, one_period
from analyst.semantic.periods import DAY, Period

UNTIL = ("to", "through", "thru", "until", "till", "til", "..", "-")


def period_or_range(words: Words, start: int) -> Named | None:
    opener = words[start]
    if opener in ("since", "after", "before", "until", "through", "till") and (edge := one_period(words, start + 1)):
        is_during = opener == "through" and edge.period.grain == "year" and not edge.is_open
        return edge if is_during else _open_range(opener, edge, words.calendar)
    is_ending = opener in ("year", "quarter") and words[start + 1] in ("ending", "ended")
    if is_ending and (edge := one_period(words, start + 2)):
        return Named(ending_with(edge.period, 1, UNITS[opener]), edge.end)
    first = one_period(words, start + (opener in ("between", "from")))
    if first is None:
        return None
    joiner = words[first.end]
    if (joiner in UNTIL or (joiner, opener) == ("and", "between")) and (last := one_period(words, first.end + 1)):
        return _range(first, last)
    if joiner in ("onwards", "onward"):
        return _open_range("since", replace(first, end=first.end + 1), words.calendar)
    if joiner in UNTIL and words[first.end + 1] in ("now", "date", "present"):
        return _open_range("since", replace(first, end=first.end + 2), words.calendar, to_date=opener != "from")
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
