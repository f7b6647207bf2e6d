"""What the rules read and return. A rule takes a position, and gives the period named there or None."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from analyst.semantic.calendar import Calendar
from analyst.semantic.periods import Grain, Period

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
QUALIFIERS = ("full", "complete", "completed", "whole", "calendar")  # before a unit, these change nothing
MAX_NESTING = 5
_FISCAL: dict[Grain, Grain] = {"year": "fiscal_year", "quarter": "fiscal_quarter"}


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


class Words:
    def __init__(self, words: Sequence[str], calendar: Calendar | None, depth: int = 0) -> None:
        self._words = words
        self._calendar = calendar
        self._depth = depth

    def nested(self) -> "Words":
        """For reading a period inside another's name, as 2024 is in "the last quarter of 2024"."""
        if self._depth == MAX_NESTING:
            raise ValueError(f"a period may be a part of at most {MAX_NESTING} others")
        return Words(self._words, self._calendar, self._depth + 1)

    def __getitem__(self, at: int) -> str:
        """Past either end there is an empty word."""
        return self._words[at].removesuffix("'s") if 0 <= at < len(self._words) else ""

    @property
    def calendar(self) -> Calendar:
        if self._calendar is None:
            raise ValueError("a relative period needs a data set; write one such as 2024-Q1")
        return self._calendar

    def current(self, unit: Grain) -> Period:
        """The whole year, month and so on that relative words count from."""
        return self.calendar.containing(self.calendar.anchor, unit)

    def skip(self, at: int, *optional: str) -> int:
        """The position after those words, each of which may be missing."""
        for word in optional:
            at += self[at] == word
        return at

    def unit(self, at: int) -> tuple[Grain | None, int]:
        """The unit of time named there, and the position after it."""
        is_fiscal = self[at] in ("fiscal", "financial")
        at = self.skip(at + is_fiscal, *QUALIFIERS)
        unit = UNITS.get(self[at].removesuffix("s"))
        return _FISCAL.get(unit, unit) if unit and is_fiscal else unit, at + 1
