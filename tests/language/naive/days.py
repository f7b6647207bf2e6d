"""Stretches of days, worked out by trying each day."""

from collections import Counter
from datetime import date, timedelta
from functools import cache
from typing import NamedTuple

from tests.language.awkward import FISCAL_START

MONTHS = {"month": 1, "quarter": 3, "fiscal_quarter": 3, "year": 12, "fiscal_year": 12}
GRAINS = ("day", "week", *MONTHS)  # finest first
FINISHED = 0.95
DAY = timedelta(1)


class Days(NamedTuple):
    first: date
    last: date

    def __str__(self):
        return f"{self.first}..{self.last}"

    def each(self):
        return [self.first + step * DAY for step in range((self.last - self.first).days + 1)]

    def holds(self, day):
        return self.first <= day <= self.last

    def cut_to(self, other):
        return Days(max(self.first, other.first), min(self.last, other.last))

    @property
    def size(self):
        return max(0, (self.last - self.first).days + 1)

    @property
    def is_whole_months(self):
        return self.first.day == 1 == (self.last + DAY).day


ALL = Days(date(2020, 1, 1), date(2027, 12, 31))


def days(first, last):
    return Days(date.fromisoformat(first), date.fromisoformat(last))


def month_number(day):
    return day.year * 12 + day.month - 1


def month_start(number):
    return date(number // 12, number % 12 + 1, 1)


def plus_months(day, count):
    """The 31st becomes the last day of a shorter month."""
    number = month_number(day) + count
    return min(month_start(number) + (day.day - 1) * DAY, month_start(number + 1) - DAY)


@cache
def bucket(day, grain):
    if grain not in MONTHS:
        first = day - day.weekday() * DAY if grain == "week" else day
        return Days(first, first + (6 if grain == "week" else 0) * DAY)
    number = month_number(day)
    number -= (number - (FISCAL_START - 1 if "fiscal" in grain else 0)) % MONTHS[grain]
    return Days(month_start(number), month_start(number + MONTHS[grain]) - DAY)


@cache
def buckets(stretch, grain):
    return sorted({bucket(day, grain) for day in stretch.each()})


def label(stretch, grain):
    first, last = stretch
    return {
        "month": f"{first:%Y-%m}",
        "quarter": f"{first.year}-Q{last.month // 3}",
        "year": str(first.year),
        "fiscal_quarter": f"{first:%Y-%m}..{last:%Y-%m}",
        "fiscal_year": f"FY{last.year}",
    }.get(grain, str(first))


class Step(NamedTuple):
    """How far a comparison looks back."""

    months: int = 0
    days: int = 0

    def forward(self, day):
        return plus_months(day, self.months) + self.days * DAY

    def back(self, stretch):
        """The days that land in `stretch` when they are moved forward. There may be none: `first` is then the later."""
        first, last = (plus_months(day, -self.months) - self.days * DAY for day in stretch)
        while self.forward(first) < stretch.first:
            first += DAY
        while self.forward(last + DAY) <= stretch.last:
            last += DAY
        return Days(first, last)


def step_of(grain, count=1):
    return Step(months=count * MONTHS[grain]) if grain in MONTHS else Step(days=count * (7 if grain == "week" else 1))


def length(counted, unit):
    """Of some days, in days, weeks, months and so on. A month that is nearly whole counts as one."""
    if unit not in MONTHS:
        return len(counted) / (7 if unit == "week" else 1)
    if unit == "year" and len(counted) < 27:
        return len(counted) / 365
    shares = [count / month.size for month, count in Counter(bucket(day, "month") for day in counted).items()]
    return sum(1 if share >= FINISHED else share for share in shares) / MONTHS[unit]
