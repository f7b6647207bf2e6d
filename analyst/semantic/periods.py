"""Spans of days, and the arithmetic on them. Weeks run Monday to Sunday."""

from calendar import monthrange
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, timedelta
from functools import lru_cache
from typing import Literal, get_args

Grain = Literal["day", "week", "month", "quarter", "year", "fiscal_quarter", "fiscal_year"]
GRAINS: tuple[Grain, ...] = get_args(Grain)
MONTHS_IN: dict[Grain, int] = {"month": 1, "quarter": 3, "year": 12, "fiscal_quarter": 3, "fiscal_year": 12}
DAY = timedelta(days=1)


def add_months(day: date, months: int) -> date:
    """The same day in another month, or that month's last if it is shorter.

    >>> add_months(date(2024, 3, 31), -1)
    datetime.date(2024, 2, 29)
    """
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    return date(year, month + 1, min(day.day, monthrange(year, month + 1)[1]))


def months_between(earlier: date, later: date) -> int:
    return (later.year - earlier.year) * 12 + later.month - earlier.month


def shortest_first(grains: Iterable[Grain]) -> tuple[Grain, ...]:
    return tuple(sorted(grains, key=lambda grain: (MONTHS_IN.get(grain, 0), GRAINS.index(grain))))


def day_label(day: date) -> str:
    return f"{day.day} {day:%B %Y}"


@dataclass(frozen=True, order=True)
class Period:
    """The days from `start` to `end`, both included."""

    start: date
    end: date

    def __post_init__(self) -> None:
        if self.end < self.start:
            raise ValueError(f"the period ends on {self.end}, before it starts on {self.start}")

    @classmethod
    @lru_cache(maxsize=4096)  # every label and code asks
    def containing(cls, day: date, grain: Grain, fiscal_start: int = 1) -> "Period":
        """
        >>> Period.containing(date(2025, 1, 1), "week").code
        '2024-12-30..2025-01-05'
        """
        if grain == "day":
            return cls(day, day)
        if grain == "week":
            monday = day - day.weekday() * DAY
            return cls(monday, monday + 6 * DAY)
        first_month = fiscal_start if grain.startswith("fiscal") else 1
        start = add_months(day.replace(day=1), -((day.month - first_month) % MONTHS_IN[grain]))
        return cls(start, add_months(start, MONTHS_IN[grain]) - DAY)

    @property
    def days(self) -> int:
        return (self.end - self.start).days + 1

    @property
    def months(self) -> int | None:
        """How many months it spans, if it is made of whole ones."""
        whole = self.start.day == 1 and (self.end + DAY).day == 1
        return months_between(self.start, self.end) + 1 if whole else None

    @property
    def grain(self) -> Grain | None:
        """The calendar unit that it is exactly one of, if any."""
        return next((grain for grain in GRAINS[:5] if Period.containing(self.start, grain) == self), None)

    def __contains__(self, day: date) -> bool:
        return self.start <= day <= self.end

    def overlap(self, other: "Period") -> "Period | None":
        start, end = max(self.start, other.start), min(self.end, other.end)
        return Period(start, end) if start <= end else None

    def shift_days(self, days: int) -> "Period":
        return Period(self.start + days * DAY, self.end + days * DAY)

    def shift_months(self, months: int) -> "Period":
        """A period that ends with a month still does afterwards."""
        ends_month = (self.end + DAY).day == 1 and self.start != self.end
        end = add_months(self.end + DAY, months) - DAY if ends_month else add_months(self.end, months)
        return Period(add_months(self.start, months), end)

    def shift(self, count: int, grain: Grain | None = None) -> "Period":
        """Move by `count` of a grain or, with none, by `count` of its own length.

        >>> Period(date(2024, 4, 1), date(2024, 6, 30)).shift(-1).code
        '2024-Q1'
        """
        if months := MONTHS_IN.get(grain) if grain else self.months:
            return self.shift_months(count * months)
        return self.shift_days(count * {"day": 1, "week": 7, None: self.days}[grain])

    def year_earlier(self) -> "Period":
        """Whole weeks go back 52 weeks, so that they still start on a Monday."""
        whole_weeks = self.start.weekday() == 0 and self.days % 7 == 0 and self.start.timetuple().tm_yday != 1
        return self.shift_days(-364) if whole_weeks and not self.months else self.shift_months(-12)

    def buckets(self, grain: Grain, fiscal_start: int = 1) -> list["Period"]:
        """Every whole day, week, month and so on that it touches."""
        found = [Period.containing(self.start, grain, fiscal_start)]
        while found[-1].end < self.end:
            found.append(Period.containing(found[-1].end + DAY, grain, fiscal_start))
        return found

    @property
    def code(self) -> str:
        """The form for links and tool calls, which `parse_period` reads back."""
        grain = self.grain
        return bucket_code(self.start, grain) if grain and grain != "week" else f"{self.start}..{self.end}"

    @property
    def label(self) -> str:
        """The form for people.

        >>> Period(date(2025, 1, 1), date(2025, 6, 29)).label
        '1 January to 29 June 2025'
        """
        start, end = self.start, self.end
        match self.grain:
            case "day":
                return day_label(start)
            case "week":
                return f"the week of {day_label(start)}"
            case "month":
                return f"{start:%B %Y}"
            case "quarter":
                return f"Q{(start.month + 2) // 3} {start.year}"
            case "year":
                return str(start.year)
        if self.months == 6 and start.month in (1, 7):
            return f"H{1 if start.month == 1 else 2} {start.year}"
        if self.months and (start.month, end.month) == (1, 12):
            return f"{start.year} to {end.year}"
        first, last = (f"{start:%B %Y}", f"{end:%B %Y}") if self.months else (day_label(start), day_label(end))
        return f"{first.removesuffix(f' {end.year}')} to {last}"


def bucket_code(start: date, grain: Grain) -> str:
    """How tables label the bucket that begins on `start`. A fiscal year is named after the year in which it ends."""
    if grain in ("day", "week"):
        return start.isoformat()
    if grain == "fiscal_year":
        return f"FY{(add_months(start, 12) - DAY).year}"
    if grain == "fiscal_quarter":
        return f"{start:%Y-%m}..{add_months(start, 2):%Y-%m}"
    return {"month": f"{start:%Y-%m}", "quarter": f"{start.year}-Q{(start.month + 2) // 3}"}.get(grain, str(start.year))
