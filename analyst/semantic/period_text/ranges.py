"""Ranges: "March to May", "since 2023", "the year ending March 2025"."""

from dataclasses import replace

from analyst.semantic.calendar import Calendar
from analyst.semantic.period_text.cursor import Named, Words
from analyst.semantic.period_text.relative import bounded
from analyst.semantic.period_text.stretches import ending_with, one_period
from analyst.semantic.periods import DAY, Period
from analyst.semantic.words import whole_number

UNTIL = ("to", "through", "thru", "until", "till", "til", "..", "-")


def period_or_range(words: Words, start: int) -> Named | None:
    opener = words[start]
    if opener in ("since", "after", "before", "until", "through", "till") and (edge := one_period(words, start + 1)):
        is_during = opener == "through" and edge.period.grain == "year" and not edge.is_open
        return edge if is_during else _open_range(opener, edge, words.calendar)
    if opener == "up" and words[start + 1] in ("to", "until", "till") and (edge := one_period(words, start + 2)):
        return _open_range("until", edge, words.calendar)
    if ending := _ending(words, start):
        return ending
    first = one_period(words, start + (opener in ("between", "from")))
    if first is None:
        return None
    at = words.skip(first.end, "up")
    joiner = words[at]
    if (joiner in UNTIL or (joiner, opener) == ("and", "between")) and (last := one_period(words, at + 1)):
        return _range(first, last)
    if joiner in ("onwards", "onward"):
        return _open_range("since", replace(first, end=at + 1), words.calendar)
    if joiner in UNTIL and words[at + 1] in ("now", "date", "present"):
        return _open_range("since", replace(first, end=at + 2), words.calendar, to_date=opener != "from")
    if opener == "from" and words[words.skip(start + 1, "the")] in ("start", "beginning"):
        return _open_range("since", first, words.calendar)
    return None if opener in ("between", "from") else first


def _ending(words: Words, at: int) -> Named | None:
    """The year ending March 2025, the six months to June."""
    count = whole_number(words[at])
    if count is None and words[at] not in ("year", "quarter"):
        return None
    unit, end = words.unit(at + (count is not None))
    is_ending = words[end] in ("ending", "ended") or (words[end] == "to" and count is not None)
    edge = one_period(words, words.skip(end + 1, "in", "on")) if is_ending else None
    if not (unit and edge):
        return None
    period = ending_with(edge.period, bounded(1 if count is None else count, unit), unit)
    return Named(period, edge.end)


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
