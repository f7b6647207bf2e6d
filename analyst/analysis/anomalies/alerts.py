"""What a scan returns, as plain values."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from typing import Literal

from analyst.semantic.periods import Grain, Period
from analyst.semantic.query import Query

Sensitivity = Literal["low", "normal", "high"]
Kind = Literal["outlier", "shift", "launch", "growth", "stopped"]
# What moved. "rate" is any other ratio, and "level" a total that none of the others accounts for.
Lever = Literal["price", "discount", "cost", "freight", "quantity", "orders", "rate", "level"]
MARGIN_LEVERS: tuple[Lever, ...] = ("price", "discount", "cost", "freight")  # their worth falls wholly on margin
Where = Mapping[str, str]  # a slice: one member for each of some dimensions


@dataclass(frozen=True)
class Figure:
    """One metric of one slice over one period, against what was expected."""

    metric: str
    period: Period
    actual: float
    expected: float
    lever: Lever = "level"

    @property
    def gap(self) -> float:
        return self.actual - self.expected


@dataclass(frozen=True)
class Point:
    period: Period
    actual: float | None
    expected: float | None
    low: float | None
    high: float | None
    is_complete: bool


@dataclass(frozen=True)
class Series:
    metric: str
    where: Where  # within the scope
    points: tuple[Point, ...]


@dataclass(frozen=True, kw_only=True)
class Alert:
    kind: Kind = "outlier"
    where: Where
    figures: tuple[Figure, ...]  # the slice's own, the largest first
    worth: float | None  # its size in money, where it has one
    series: Series  # the history in which it stands out
    against_peers: bool = False  # expected from similar slices in the same period, and not from its own history
    coincides: tuple[tuple[str, str], ...] = ()  # (dimension, member): other names for much the same rows
    overall: Figure | None = None  # the whole scope's figure, where the event made that unusual too
    last_day: date | None = None  # of a feed that stopped

    @property
    def period(self) -> Period:
        return self.figures[0].period

    @property
    def metric(self) -> str:
        return self.figures[0].metric

    @property
    def actual(self) -> float:
        return self.figures[0].actual

    @property
    def expected(self) -> float:
        return self.figures[0].expected


@dataclass(frozen=True)
class Launch:
    where: Where
    period: Period  # of its first rows


@dataclass(frozen=True)
class Checked:
    metrics: tuple[str, ...]
    dimensions: tuple[str, ...]
    combined: tuple[str, ...]  # the dimensions that were also checked in pairs
    capped: Mapping[str, int]  # dimensions of which only this many of the largest members were checked
    too_short: tuple[str, ...] = ()  # metrics left out for want of history


@dataclass(frozen=True, kw_only=True)
class Scan:
    query: Query  # as it was resolved; its metrics are empty if none was named
    period: Period
    grain: Grain
    alerts: tuple[Alert, ...]
    series: tuple[Series, ...]  # the whole scope's: each named metric, or else the main one
    checked: Checked
    partial: tuple[Period, ...] = ()  # scanned periods that the data covers only in part
    batches: tuple[Period, ...] = ()  # scanned weeks that hold a monthly batch
    launches: tuple[Launch, ...] = ()
