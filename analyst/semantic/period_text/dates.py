"""Periods with a name in the calendar: "FY24", "Q3", "3 March 2025", "week 12", "2024-03"."""

import re
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from analyst.semantic.period_text.cursor import Named, Words
from analyst.semantic.period_text.relative import LAST, NEXT, THIS, counted
from analyst.semantic.periods import DAY, Period, add_months
from analyst.semantic.words import whole_number

YEARS = range(1900, 2200)
_MONTHS = "january february march april may june july august september october november december"
MONTHS = {word: n for n, name in enumerate(_MONTHS.split(), start=1) for word in (name, name[:3])} | {"sept": 9}
ORDINALS = {"first": 1, "second": 2, "third": 3, "fourth": 4, "1st": 1, "2nd": 2, "3rd": 3, "4th": 4}
HALVES = {"front": 1, "back": 2, "latter": 2}
_LENGTHS = {"q": 3, "quarter": 3, "qtr": 3, "h": 6, "half": 6}


class _Part(NamedTuple):
    """A month, quarter or half of any year."""

    months: int
    number: int

    def of(self, year: Period) -> Period:
        """Quarters count from the start of a fiscal year, and months keep their names."""
        place = (self.number - year.start.month) % 12 if self.months == 1 else self.number - 1
        if self.months * place >= 12:
            raise ValueError("a year has two halves")
        start = add_months(year.start, self.months * place)
        return Period(start, add_months(start, self.months) - DAY)


def code(words: Words, at: int) -> Named | None:
    """2024-Q1, 2024-03, 2024-03-15, 25/12/2024, 03/2024."""
    word = words[at]
    if re.fullmatch(r"0?[1-9]|1[0-2]", word) and words[at + 1] == "/" and re.fullmatch(r"[0-9]{4}", words[at + 2]):
        return Named(_Part(1, int(word)).of(_calendar_year(int(words[at + 2]))), at + 3)
    if found := re.fullmatch(r"([0-9]{4})[-/]([qh])([1-4])", word):
        return Named(_Part(_LENGTHS[found[2]], int(found[3])).of(_calendar_year(int(found[1]))), at + 1)
    if found := re.fullmatch(r"([0-9]{4})[-/]([0-9]{1,2})(?:[-/]([0-9]{1,2}))?", word):
        day = _calendar_year(int(found[1])).start.replace(month=int(found[2]), day=int(found[3] or 1))
        return Named(Period.containing(day, "day" if found[3] else "month"), at + 1)
    if found := re.fullmatch(r"([0-9]{1,2})/([0-9]{1,2})/([0-9]{4})", word):
        month, day_number = sorted((int(found[1]), int(found[2])))
        if month != day_number <= 12:
            raise ValueError(f"{word} can be read day first or month first; write the month's name")
        day = _calendar_year(int(found[3])).start.replace(month=month, day=day_number)
        return Named(Period(day, day), at + 1)
    return None


def year(words: Words, at: int) -> Named | None:
    """2024, '24, FY24, calendar 2024, last year."""
    if found := re.fullmatch(r"(fy|cy|')([0-9]{2}|[0-9]{4})", words[at]):
        return Named(_numbered_year(found[2], words, is_fiscal=found[1] == "fy"), at + 1)
    is_fiscal = words[at] in ("fy", "fiscal", "financial")
    after = words.skip(at + (is_fiscal or words[at] in ("calendar", "cy", "full")), "-", "year")
    number = words[after].removeprefix("'") if is_fiscal else words[after]
    if re.fullmatch(r"(19|20|21)[0-9]{2}", number) or (is_fiscal and re.fullmatch(r"[0-9]{2}", number)):
        return Named(_numbered_year(number, words, is_fiscal), after + 1) if words[at] != "-" else None
    named = counted(words, at) if words[at] in (*LAST, *NEXT, *THIS) else None
    return named if named and named.unit in ("year", "fiscal_year") and named.period.days <= 366 else None


def with_part(whole: Named, words: Words) -> Named:
    """A year, or the part of it that is named next: 2024 Q1."""
    if found := _part_name(words, whole.end):
        part, end = found
        return Named(part.of(whole.period), end)
    return whole


def part_of_year(words: Words, at: int) -> Named | None:
    """March, Q3 2024, the second half of last year, Q1'24."""
    lead = words[at]
    if joined := re.fullmatch(r"([qh])([1-4])(fy)?([0-9]{2}|[0-9]{4})", lead):
        whole = _numbered_year(joined[4], words, is_fiscal=bool(joined[3]))
        return Named(_Part(_LENGTHS[joined[1]], int(joined[2])).of(whole), at + 1)
    start = at + 2 if (lead, words[at + 1]) == ("month", "of") else at + (lead in ("last", "this", "next"))
    if not (found := _part_name(words, start)):
        return None
    part, end = found
    if named := _year_after(words, end):
        return Named(part.of(named.period), named.end)
    if part.months > 1 and re.fullmatch(r"[0-9]{2}", words[end]):
        return Named(part.of(_numbered_year(words[end], words)), end + 1)
    return _undated(part, lead, words, words.skip(end, "of", "the", "year") if part.months == 6 else end)


def days(words: Words, at: int) -> Named | None:
    """3 March 2025, March 3rd, 1 to 15 March."""
    is_month_first = words[at] in MONTHS
    first = last = _day_number(words[at + is_month_first])
    if not first:
        return None
    end = at + is_month_first + 1
    until = _day_number(words[end + 1]) if words[end] in ("-", "to") else None
    if until and (words[end + 2] in MONTHS) != is_month_first:  # in "March 1 to 15 April", the 15 is April's
        last, end = until, end + 2
    end = end if is_month_first else words.skip(end, "of", "-") + 1
    month = MONTHS.get(words[at if is_month_first else end - 1])
    if not (last and month):
        return None
    named = _year_after(words, end)
    start = _Part(1, month).of(named.period if named else words.current("year")).start
    period = Period(start.replace(day=first), start.replace(day=last))
    return Named(period, named.end) if named else _latest(Named(period, end, has_year=False), words)


def week(words: Words, at: int) -> Named | None:
    """The week of 3 March, week 12 of 2024."""
    if words[at] not in ("week", "wk"):
        return None
    if words[at + 1] in ("of", "commencing", "starting", "beginning", "ending"):
        day = code(words, at + 2) or days(words, at + 2)
        return Named(Period.containing(day.period.start, "week"), day.end) if day and day.period.days == 1 else None
    if not (number := whole_number(words[at + 1])) or number > 53:
        return None
    if named := _year_after(words, at + 2):
        year_number, end = named.period.end.year, named.end
    else:
        now = words.calendar.anchor.isocalendar()
        year_number, end = now.year - (number > now.week), at + 2
    return Named(Period.containing(date.fromisocalendar(year_number, number, 1), "week"), end)


def _part_name(words: Words, at: int) -> tuple[_Part, int] | None:
    """The part, and the position after its name."""
    word, following = words[at], words[at + 1]
    if word in MONTHS and not (word == "may" and following in ("i", "we", "be", "have", "not")):
        return _Part(1, MONTHS[word]), at + 1
    if re.fullmatch(r"q[1-4]|[1-4]q|h[12]|[12]h", word):
        return _Part(3 if "q" in word else 6, int(word.strip("qh"))), at + 1
    if word in ("quarter", "qtr", "q") and following in ("1", "2", "3", "4"):
        return _Part(3, int(following)), at + 2
    noun = words.skip(at + 1, "-")
    if word in HALVES and words[noun] == "half":
        return _Part(6, HALVES[word]), noun + 1
    if word in ORDINALS and words[noun] in ("quarter", "qtr", "half") and ORDINALS[word] * _LENGTHS[words[noun]] <= 12:
        return _Part(_LENGTHS[words[noun]], ORDINALS[word]), noun + 1
    return None


def _undated(part: _Part, lead: str, words: Words, end: int) -> Named:
    """March alone may take its year from the question. This, last and next March have their own."""
    this_year = Named(part.of(words.current("year")), end)
    latest = _latest(this_year, words)
    if lead == "next":
        return latest.in_year(latest.period.start.year + 1)
    return this_year if lead == "this" else replace(latest, has_year=lead == "last")


def _latest(named: Named, words: Words) -> Named:
    is_ahead = named.period.start > words.calendar.anchor
    return named.in_year(named.period.start.year - 1) if is_ahead else named


def _year_after(words: Words, at: int) -> Named | None:
    return year(words, words.skip(at, ",", "-", "/", "of", "in", "the"))


def _numbered_year(digits: str, words: Words, is_fiscal: bool = False) -> Period:
    """A fiscal year is named after the year in which it ends."""
    number = int(digits)
    whole = _calendar_year(number + 2000 if number < 100 else number)
    return words.calendar.containing(whole.start, "fiscal_year") if is_fiscal else whole


def _calendar_year(number: int) -> Period:
    if number not in YEARS:
        raise ValueError(f"the year must be from {YEARS[0]} to {YEARS[-1]}")
    return Period(date(number, 1, 1), date(number, 12, 31))


def _day_number(word: str) -> int | None:
    found = re.fullmatch(r"([0-9]{1,2})(?:st|nd|rd|th)?", word)
    return int(found[1]) if found and 1 <= int(found[1]) <= 31 else None
