"""A series of figures, each with the members and the period that it belongs to."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from analyst.answers.figure_check.prose.marks import Mark
from analyst.answers.figure_check.prose.vocabulary import stems
from analyst.semantic.model import Metric
from analyst.semantic.periods import Period

_FILLER = stems("total sum count num number n of the in on by at before after value amount pct percent rate change")
_SAME = {"avg": "average mean", "mean": "average", "qty": "quantity units", "rev": "revenue"}


@dataclass(frozen=True)
class Point:
    value: float
    members: Mapping[str, str]  # the key of its member, by column
    period: Period | None = None
    name: str = ""


@dataclass(frozen=True)
class Scope:
    """What a whole result is about."""

    members: frozenset[str] = frozenset()
    periods: frozenset[Period] = frozenset()
    is_partial: bool = False  # only some rows of a longer list, so their sum is no total
    sources: tuple[tuple[str, str], ...] = ()  # the data's own column behind each column of free SQL

    def names(self, member: str) -> bool:
        """A condition may hold only a part of a name, as in LIKE 'Water Bottle%'."""
        return any(f" {key} " in f" {member} " or f" {member} " in f" {key} " for key in self.members)


@dataclass(eq=False)
class Series:
    label: str
    words: frozenset[str]  # see `measure_words`
    unit: str | None  # None where nothing says what it is
    scope: Scope
    table: int = 0  # the same for the series of one table
    is_change: bool = False
    is_additive: bool = False
    is_governed: bool = False
    synonyms: tuple[str, ...] = ()
    good: str = "up"  # the way that is better
    points: list[Point] = field(default_factory=list)
    totals: list[Point] = field(default_factory=list)

    @cached_property
    def columns_of(self) -> dict[str, str]:
        """The column that each member is in."""
        return {key: column for point in self.points for column, key in point.members.items()}

    @cached_property
    def periods(self) -> list[Period]:
        return sorted({point.period for point in self.points if point.period})

    @cached_property
    def columns(self) -> list[str]:
        return list(dict.fromkeys(self.columns_of.values()))

    @cached_property
    def counts(self) -> set[int]:
        """How many rows, periods and members of each column it has."""
        members = (len({point.members.get(column) for point in self.points}) for column in self.columns)
        return {len(self.points), len(self.periods), *members} - {0, 1}

    @property
    def is_percent(self) -> bool:
        return self.unit in ("percent", "points")

    def in_column(self, column: str) -> Callable[[Mark], bool]:
        return lambda mark: self.columns_of.get(mark.member) == column

    def is_about(self, member: str) -> bool:
        return member in self.columns_of or self.scope.names(member)

    def may_be_a_fraction(self, amount: float) -> bool:
        """Free SQL may give 0.25 for 25%."""
        return self.unit in (None, "percent") and not self.is_governed and abs(amount) <= 1


def measure_words(name: str, metric: Metric | None = None) -> frozenset[str]:
    """The stems by which prose may name a column."""
    text = " ".join([name, metric.label, *metric.synonyms] if metric else [name])
    return stems(" ".join([text, *(_SAME.get(word, "") for word in stems(text))])) - _FILLER
