"""The names of single periods: "Q3", "3 March 2025", "FY24", "the last 6 months". Ranges are in `period_text`."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

from analyst.semantic.calendar import Calendar
from analyst.semantic.periods import DAY, MONTHS_IN, Grain, Period, add_months
from analyst.semantic.words import whole_number

YEARS = range(1900, 2200)
MAX_YEARS_COUNTED = 100
_MONTHS = "january february march april may june july august september october november december"
MONTHS = {word: n for n, name in enumerate(_MONTHS.split(), start=1) for word in (name, name[:3])} | {"sept": 9}
ORDINALS = {"first": 1, "second": 2, "third": 3, "fourth": 4, "1st": 1, "2nd": 2, "3rd": 3, "4th": 4}
UNITS: dict[str, Grain] = {
    "day": "day",
    "week": "week",
    "wk": "week",
    "month": "month",
    "mth": "month",
    "mo": "month",
    "quarter": "quarter",
    "qtr": "quarter",
    "year": "year",
    "yr": "year",
    "fy": "fiscal_year",
}
TO_DATE: dict[str, Grain] = {"ytd": "year", "qtd": "quarter", "mtd": "month", "wtd": "week", "fytd": "fiscal_year"}
LAST = ("last", "past", "previous", "prior", "latest", "recent", "trailing", "preceding")
NEXT = ("next", "coming", "upcoming")
_DAYS_IN = {"day": 1, "week": 7}


@dataclass(frozen=True)
class Named:
    """A period, and how it was named."""

    period: Period
    end: int  # the position of the first word after it
    has_year: bool = True  # False for "Q3" and "March", which stand for the latest one in the data
    ends: tuple[Period, Period] | None = None  # of a range such as "2023 to 2024"
    unit: Grain | None = None  # what a relative period counts in
    is_open: bool = False  # as "since March" is

    def in_year(self, year: int) -> "Named":
        months = 12 * (year - self.period.start.year)
        ends = self.ends and (self.ends[0].shift_months(months), self.ends[1].shift_months(months))
        return replace(self, period=self.period.shift_months(months), ends=ends)


class PeriodNames:
    """Each rule takes a position, and gives the period named there or None."""

    def __init__(self, words: Sequence[str], calendar: Calendar | None) -> None:
        self.words = words
        self._calendar = calendar

    @property
    def calendar(self) -> Calendar:
        if self._calendar is None:
            raise ValueError("a relative period needs a data set; write one such as 2024-Q1")
        return self._calendar

    def word(self, at: int) -> str:
        return self.words[at].removesuffix("'s") if 0 <= at < len(self.words) else ""

    def read(self, at: int) -> Named | None:
        at = self._skip(at, "the")
        if self.word(at) in ("start", "beginning", "end") and self.word(at + 1) == "of":
            return self._edge(at)
        rules = (self._code, self._year_first, self._date, self._part, self._slice, self._week, self._relative)
        found = (named for rule in rules if (named := rule(at)))
        return max(found, key=lambda named: named.end, default=None)

    def _skip(self, at: int, *words: str) -> int:
        for word in words:
            at += self.word(at) == word
        return at

    def _edge(self, at: int) -> Named | None:
        at_end, after = self.word(at) == "end", self._skip(at + 2, "the")
        if self.word(after) in ("start", "beginning", "end"):
            return None
        unit, end = self._unit(after)
        whole = self.read(after) or (unit and Named(self.calendar.containing(self.calendar.anchor, unit), end))
        return replace(whole, is_open=at_end) if whole else None

    def _code(self, at: int) -> Named | None:
        word = self.word(at)
        if found := re.fullmatch(r"([0-9]{4})[-/]([qh])([1-4])", word):
            return Named(_part_of(_year(int(found[1])), 3 if found[2] == "q" else 6, int(found[3])), at + 1)
        if found := re.fullmatch(r"([0-9]{4})[-/]([0-9]{1,2})(?:[-/]([0-9]{1,2}))?", word):
            day = _year(int(found[1])).start.replace(month=int(found[2]), day=int(found[3] or 1))
            return Named(Period.containing(day, "day" if found[3] else "month"), at + 1)
        if found := re.fullmatch(r"([0-9]{1,2})/([0-9]{1,2})/([0-9]{4})", word):
            month, day_number = sorted((int(found[1]), int(found[2])))
            if month != day_number <= 12:
                raise ValueError(f"{word} can be read day first or month first; write the month's name")
            day = _year(int(found[3])).start.replace(month=month, day=day_number)
            return Named(Period(day, day), at + 1)
        return None

    def _year(self, at: int) -> Named | None:
        """2024, '24, FY24, calendar 2024, last year."""
        if found := re.fullmatch(r"(fy|cy|')([0-9]{2}|[0-9]{4})", self.word(at)):
            return Named(self._numbered_year(int(found[2]), found[1] == "fy"), at + 1)
        fiscal = self.word(at) in ("fy", "fiscal", "financial")
        after = self._skip(at + (fiscal or self.word(at) in ("calendar", "cy", "full")), "-", "year")
        number = self.word(after).removeprefix("'") if fiscal else self.word(after)
        if re.fullmatch(r"(19|20|21)[0-9]{2}", number) or (fiscal and re.fullmatch(r"[0-9]{2}", number)):
            return Named(self._numbered_year(int(number), fiscal), after + 1) if self.word(at) != "-" else None
        found_year = self._counted(at) if self.word(at) in (*LAST, *NEXT, "this", "current") else None
        if found_year and found_year.unit in ("year", "fiscal_year") and found_year.period.days <= 366:
            return found_year
        return None

    def _numbered_year(self, number: int, fiscal: bool) -> Period:
        """A fiscal year is named after the year in which it ends."""
        year = _year(number + 2000 if number < 100 else number)
        return self.calendar.containing(year.start, "fiscal_year") if fiscal else year

    def _year_after(self, at: int) -> Named | None:
        return self._year(self._skip(at, ",", "-", "/", "of", "in", "the"))

    def _year_first(self, at: int) -> Named | None:
        """2024, 2024 Q1, 2025 YTD."""
        year = self._year(at)
        if year is None:
            return None
        if part := self._part_name(year.end):
            return Named(self._place(year.period, *part[:3]), part[3])
        if self.word(year.end) == "ytd":
            return Named(self._same_days_of(year.period), year.end + 1)
        return year

    def _part_name(self, at: int) -> tuple[int, int, bool, int] | None:
        """A month, quarter or half: its length in months, its number, whether it is a month, and where it ends."""
        word, following = self.word(at), self.word(at + 1)
        if word in MONTHS and not (word == "may" and following in ("i", "we", "be", "have", "not")):
            return 1, MONTHS[word], True, at + 1
        if found := re.fullmatch(r"q([1-4])|([1-4])q|h([12])|([12])h", word):
            return (3 if "q" in word else 6), int(found[found.lastindex or 0]), False, at + 1
        if word in ("quarter", "qtr", "q") and following in ("1", "2", "3", "4"):
            return 3, int(following), False, at + 2
        noun = self._skip(at + 1, "-")
        length = {"quarter": 3, "qtr": 3, "half": 6}.get(self.word(noun))
        if length and ORDINALS.get(word, 13) * length <= 12:
            return length, ORDINALS[word], False, noun + 1
        return None

    def _part(self, at: int) -> Named | None:
        """March, Q3 2024, the second half of last year, Q1'24."""
        if found := re.fullmatch(r"([qh])([1-4])(fy)?([0-9]{2}|[0-9]{4})", self.word(at)):
            year = self._numbered_year(int(found[4]), bool(found[3]))
            return Named(_part_of(year, 3 if found[1] == "q" else 6, int(found[2])), at + 1)
        lead = self.word(at)
        part = self._part_name(at + 2 if (lead, self.word(at + 1)) == ("month", "of") else at + (lead in _WHICH))
        if part is None:
            return None
        length, number, is_month, end = part
        if named := self._year_after(end):
            return Named(self._place(named.period, length, number, is_month), named.end)
        if not is_month and re.fullmatch(r"[0-9]{2}", self.word(end)):
            return Named(_part_of(self._numbered_year(int(self.word(end)), False), length, number), end + 1)
        this_year = _part_of(_year(self.calendar.anchor.year), length, number)
        latest = self._latest(Named(this_year, self._skip(end, "of", "the", "year") if length == 6 else end, False))
        if lead in ("this", "next"):
            year_number = this_year.start.year if lead == "this" else latest.period.start.year + 1
            return replace(latest.in_year(year_number), has_year=True)
        return replace(latest, has_year=lead == "last")

    def _place(self, year: Period, length: int, number: int, is_month: bool) -> Period:
        """Quarters count from the start of a fiscal year, and months keep their names."""
        return _part_of(year, length, (number - year.start.month) % 12 + 1 if is_month else number)

    def _latest(self, named: Named) -> Named:
        is_ahead = named.period.start > self.calendar.anchor
        return named.in_year(named.period.start.year - 1) if is_ahead else named

    def _date(self, at: int) -> Named | None:
        """3 March 2025, March 3rd, 1 to 15 March."""
        first, end = _day_number(self.word(at)), at + 1
        month_first = self.word(at) in MONTHS
        if month_first:
            first, end = _day_number(self.word(at + 1)), at + 2
        last = first
        if self.word(end) in ("-", "to") and (until := _day_number(self.word(end + 1))):
            stays_in_month = (self.word(end + 2) in MONTHS) != month_first
            last, end = (until, end + 2) if stays_in_month else (last, end)
        end = end if month_first else self._skip(end, "of", "-") + 1
        month = MONTHS.get(self.word(at if month_first else end - 1))
        if not (first and last and month):
            return None
        year = self._year_after(end)
        start = self._place(year.period if year else _year(self.calendar.anchor.year), 1, month, True).start
        days = Period(start.replace(day=first), start.replace(day=last))
        return Named(days, year.end) if year else self._latest(Named(days, end, has_year=False))

    def _slice(self, at: int) -> Named | None:
        """The first 3 months of 2024, the last quarter of 2023."""
        if self.word(at) not in ("first", "last", "final"):
            return None
        count = whole_number(self.word(at + 1))
        unit, end = self._unit(at + 1 + (count is not None))
        whole = self.read(end + 1) if unit and self.word(end) == "of" and self.word(end + 1) not in _SLICES else None
        if not (unit and whole):
            return None
        count, period = _bounded(1 if count is None else count, unit), whole.period
        if self.word(at) == "first":
            part = Period(period.start, Period(period.start, period.start).shift(count, unit).start - DAY)
        else:
            part = Period(Period(period.end + DAY, period.end + DAY).shift(-count, unit).start, period.end)
        return replace(whole, period=part.overlap(period) or part, unit=unit, ends=None)

    def _week(self, at: int) -> Named | None:
        """The week of 3 March, week 12 of 2024."""
        if self.word(at) != "week":
            return None
        if self.word(at + 1) in ("of", "commencing", "starting", "beginning", "ending"):
            day = self._code(at + 2) or self._date(at + 2)
            is_day = day and day.period.days == 1
            return Named(Period.containing(day.period.start, "week"), day.end) if day and is_day else None
        if not (number := whole_number(self.word(at + 1))) or number > 53:
            return None
        year = self._year_after(at + 2)
        latest = None if year else self.calendar.anchor.isocalendar()
        year_number = latest.year - (number > latest.week) if latest else year.period.end.year if year else 0
        monday = date.fromisocalendar(year_number, number, 1)
        return Named(Period.containing(monday, "week"), year.end if year else at + 2)

    def _unit(self, at: int) -> tuple[Grain | None, int]:
        fiscal = self.word(at) in ("fiscal", "financial")
        at = self._skip(at + fiscal, "full", "complete", "completed", "whole", "calendar")
        unit = UNITS.get(self.word(at).removesuffix("s"))
        if fiscal and unit:
            unit = "fiscal_year" if unit == "year" else "fiscal_quarter" if unit == "quarter" else unit
        return unit, at + 1

    def _relative(self, at: int) -> Named | None:
        word = self.word(at)
        if word in ("today", "yesterday", "tomorrow"):
            day = self.calendar.anchor + {"today": 0, "yesterday": -1, "tomorrow": 1}[word] * DAY
            return Named(Period(day, day), at + 1, unit="day")
        if word in ("ttm", "ltm", "l12m"):
            return Named(self.calendar.last("month", 12), at + 1, unit="month")
        return self._to_date(at) or self._rest(at) or self._ago(at) or self._ahead(at) or self._counted(at)

    def _to_date(self, at: int) -> Named | None:
        """YTD, this month to date, YTD 2024."""
        at += self.word(at) in ("this", "current")
        unit, end = self._unit(at)
        if self.word(at) in TO_DATE:
            unit, end = TO_DATE[self.word(at)], at + 1
        elif unit and self.word(to := self._skip(end, "-")) == "to" and self.word(self._skip(to + 1, "-")) == "date":
            end = self._skip(to + 1, "-") + 1
        else:
            return None
        if unit in ("year", "fiscal_year") and (year := self._year(self._skip(end, "for", "in"))):
            return Named(self._same_days_of(year.period), year.end)
        return Named(self.calendar.this(unit), end, unit=unit) if unit else None

    def _same_days_of(self, year: Period) -> Period:
        anchor = self.calendar.anchor
        end = add_months(anchor, 12 * (year.start.year - anchor.year))
        return Period(year.start, end if end >= year.start else add_months(end, 12))

    def _rest(self, at: int) -> Named | None:
        """The rest of the year."""
        if self.word(at) not in ("rest", "remainder") or self.word(at + 1) != "of":
            return None
        at = self._skip(at + 2, "the", "this")
        unit, end = self._unit(at)
        whole = self._year(at) or (unit and Named(self.calendar.containing(self.calendar.anchor, unit), end))
        if not whole:
            return None
        return Named(Period(max(whole.period.start, self.calendar.anchor + DAY), whole.period.end), whole.end)

    def _ago(self, at: int) -> Named | None:
        count = whole_number(self.word(at))
        unit, end = self._unit(at + 1)
        if count is None or unit is None or self.word(end) != "ago":
            return None
        now = self.calendar.containing(self.calendar.anchor, unit)
        return Named(now.shift(-_bounded(count, unit), unit), end + 1, unit=unit)

    def _ahead(self, at: int) -> Named | None:
        """Three months ahead: every month up to then."""
        count = whole_number(self.word(at))
        unit, end = self._unit(at + 1)
        if count is None or unit is None or self.word(end) not in ("ahead", "forward") or self.word(end + 1) == "of":
            return None
        return self._coming(_bounded(count, unit), unit, end + 1)

    def _coming(self, count: int, unit: Grain, end: int) -> Named:
        now = self.calendar.containing(self.calendar.anchor, unit)
        return Named(Period(now.end + DAY, now.shift(count, unit).end), end, unit=unit)

    def _counted(self, at: int) -> Named | None:
        """This month, the last 6 months, next quarter."""
        at += self.word(at) == "most" and self.word(at + 1) == "recent"
        lead, count = self.word(at), whole_number(self.word(at + 1))
        unit, end = self._unit(at + 1 + (count is not None))
        if unit is None or lead not in (*LAST, *NEXT, "this", "current"):
            return None
        if lead in ("this", "current"):
            return Named(self.calendar.this(unit), end, unit=unit) if count is None else None
        if count is None and self.word(end - 1).endswith("s") and self.word(end) in ("", "?", ".", ","):
            return None  # "recent months" does not say how many
        if count is None and unit == "year" and lead in ("past", "trailing"):
            count, unit = 12, "month"
        count = _bounded(1 if count is None else count, unit)
        if lead in LAST:
            return Named(self.calendar.last(unit, count), end, unit=unit)
        return self._coming(count, unit, end)


_WHICH = ("last", "this", "next")
_SLICES = ("first", "final")


def _year(number: int) -> Period:
    if number not in YEARS:
        raise ValueError(f"the year must be from {YEARS[0]} to {YEARS[-1]}")
    return Period(date(number, 1, 1), date(number, 12, 31))


def _part_of(year: Period, length: int, number: int) -> Period:
    if length * number > 12:
        raise ValueError("a year has two halves")
    start = add_months(year.start, length * (number - 1))
    return Period(start, add_months(start, length) - DAY)


def _day_number(word: str) -> int | None:
    found = re.fullmatch(r"([0-9]{1,2})(?:st|nd|rd|th)?", word)
    return int(found[1]) if found and 1 <= int(found[1]) <= 31 else None


def _bounded(count: int, unit: Grain) -> int:
    days = count * (_DAYS_IN.get(unit) or 30 * MONTHS_IN[unit])
    if not 0 < days <= MAX_YEARS_COUNTED * 366:
        raise ValueError(f"a period must be from one day to {MAX_YEARS_COUNTED} years long")
    return count
