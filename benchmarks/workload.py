"""Seeded questions, periods and drill paths about AdventureWorks. None repeats within a list."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, timedelta
from typing import TypeVar

T = TypeVar("T")

# The words of a question, and the same thing in SQL.
METRICS = {
    "revenue": "sum(revenue)",
    "units": "sum(units)",
    "margin": "sum(margin)",
    "margin %": "100 * sum(margin) / sum(revenue)",
    "orders": "count(DISTINCT order_id)",
    "customers": "count(DISTINCT customer_id)",
    "average order value": "sum(revenue) / count(DISTINCT order_id)",
}
SPLITS = {
    "territory": "territory",
    "category": "category",
    "subcategory": "subcategory",
    "product": "product",
    "channel": "channel",
    "month": "date_trunc('month', date)",
}
MEMBERS = {
    "territory": ("Northwest", "Southwest", "Canada", "France", "Germany", "Australia"),
    "category": ("Bikes", "Clothing", "Accessories"),
    "channel": ("Online", "Reseller"),
}
PERIODS = {
    "2023": ("2023-01-01", "2024-01-01"),
    "2024": ("2024-01-01", "2025-01-01"),
    "Q3 2024": ("2024-07-01", "2024-10-01"),
    "Q1 2025": ("2025-01-01", "2025-04-01"),
}
WHY_PERIODS = ("2024", "Q2 2024", "Q3 2024", "Q4 2024", "Q1 2025", "October 2024", "February 2025", "April 2025")
SCANNED = ("", "2024", "2023", "Q1 2025", "Q3 2024", "2025", "Q4 2024", "Q2 2024")  # all the data comes first
LAST_WEEK = date(2025, 6, 23)


@dataclass(frozen=True)
class Question:
    metric: str
    split: str
    member: tuple[str, str] | None
    period: str

    @property
    def text(self) -> str:
        only = self.member[1] if self.member else ""
        parts = {"by": self.split, "for": only, "in": self.period}
        return " ".join(["Show", self.metric, *(f"{word} {part}" for word, part in parts.items() if part)])

    @property
    def query(self) -> str:
        clauses = {"by": self.split, "where": self.member and "{} = '{}'".format(*self.member), "during": self.period}
        return " ".join([f'"{self.metric}"', *(f"{word} {part}" for word, part in clauses.items() if part)])

    @property
    def sql(self) -> str:
        tests = ["{} = '{}'".format(*self.member)] if self.member else []
        tests += ["date >= '{}' AND date < '{}'".format(*PERIODS[self.period])] if self.period else []
        where = f" WHERE {' AND '.join(tests)}" if tests else ""
        if not self.split:
            return f"SELECT {METRICS[self.metric]} FROM sales{where}"
        return f"SELECT {SPLITS[self.split]}, {METRICS[self.metric]} FROM sales{where} GROUP BY 1 ORDER BY 2 DESC"


def questions(count: int, seed: int) -> list[Question]:
    """Half have a filter, two in three a period, and six in seven a split."""

    def draw(chance: random.Random) -> Question:
        split = chance.choice(["", *SPLITS])
        dimension = chance.choice([name for name in MEMBERS if name != split])
        member = chance.choice([None, (dimension, chance.choice(MEMBERS[dimension]))])
        return Question(chance.choice(list(METRICS)), split, member, chance.choice(["", "", *PERIODS]))

    return _distinct(draw, count, seed)


def why_questions(count: int, seed: int) -> list[str]:
    def draw(chance: random.Random) -> str:
        metric = chance.choice(["revenue", "margin", "margin %", "units", "orders"])
        only = chance.choice(["", f" for {chance.choice(MEMBERS[chance.choice(list(MEMBERS))])}"])
        return f"Why did {metric} change{only} in {chance.choice(WHY_PERIODS)}?"

    return _distinct(draw, count, seed)


def scan_question(period: str) -> str:
    return f"Anything unusual in {period}?" if period else "Anything unusual in all the data?"


def weeks(count: int, seed: int) -> list[str]:
    return _distinct(lambda chance: str(LAST_WEEK - timedelta(weeks=chance.randrange(100))), count, seed)


def drill_starts(count: int, seed: int) -> list[dict[str, list[str]]]:
    """Explore's addresses. Four clicks lead from each to its order lines."""

    def draw(chance: random.Random) -> tuple[str, str]:
        return chance.choice(["revenue", "margin", "units", "orders"]), chance.choice(["", "2023", "2024", "2025-Q1"])

    starts = _distinct(draw, count, seed)
    return [{"metric": [metric], "period": [period] * bool(period)} for metric, period in starts]


def _distinct(draw: Callable[[random.Random], T], count: int, seed: int) -> list[T]:
    chance, found = random.Random(seed), dict[T, None]()
    while len(found) < count:
        found[draw(chance)] = None
    return list(found)
