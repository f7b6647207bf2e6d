"""The points of a series that a claim is about."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product

from analyst.answers.figure_check.prose.binding import Binding, Distance, bindings
from analyst.answers.figure_check.prose.claims import Claim
from analyst.answers.figure_check.results.evidence import Evidence
from analyst.answers.figure_check.results.series import Point, Series
from analyst.answers.figure_check.rules.measures import is_its_measure
from analyst.answers.figure_check.rules.periods import period_readings
from analyst.semantic.periods import Period

NAMED_AT_MOST = 3


@dataclass(frozen=True)
class Selection:
    series: Series
    members: Mapping[str, frozenset[str]]  # by column; a column that is left out is not narrowed
    periods: tuple[Period, ...] = ()  # none is all

    @cached_property
    def points(self) -> list[Point]:
        return [
            point
            for point in self.series.points
            if all(point.members.get(column) in keys for column, keys in self.members.items())
            and (not self.periods or point.period in self.periods)
        ]

    @property
    def amounts(self) -> list[float]:
        return [point.value for point in self.points]

    @property
    def value(self) -> float | None:
        """Its one figure, the table's own total, or else a sum where that means something."""
        if len(self.points) == 1:
            return self.points[0].value
        totals = [point for point in self.series.totals if self.periods in ((), (point.period,))]
        if len(totals) == 1 and not self.members:
            return totals[0].value
        return sum(self.amounts) if self.points and self.series.is_additive else None

    @property
    def is_whole(self) -> bool:
        """Whether its value is all that its members and period name, and not the sum of some top rows."""
        return len(self.points) == 1 or bool(self.members or self.series.totals) or not self.series.scope.is_partial

    @property
    def name(self) -> str:
        """Such as "revenue for North, 2025"."""
        name, rows = self.series.label, list(dict.fromkeys(point.name for point in self.points if point.name))
        if rows:
            name += f" for {' + '.join(rows)}" if len(rows) <= NAMED_AT_MOST else f" over {len(self.points):,} rows"
        if periods := self.periods or sorted(self.series.scope.periods):
            name += f", {Period(periods[0].start, max(period.end for period in periods)).label}"
        return name

    def during(self, *periods: Period) -> "Selection":
        return replace(self, periods=periods)

    def of(self, column: str, *keys: str) -> "Selection":
        """With no keys, every member of the column."""
        others = {name: members for name, members in self.members.items() if name != column}
        return replace(self, members=others | ({column: frozenset(keys)} if keys else {}))


def selections(claim: Claim, series: Series, evidence: Evidence) -> Iterator[Selection]:
    """Each fair reading of the claim in this series. There is none if it names another member, period or measure."""
    if _names_a_stranger(claim, series) or not is_its_measure(claim, series, evidence):
        return
    readings = _member_readings(claim, series)
    for periods in dict.fromkeys(period_readings(claim, series, evidence.scanner.calendar)):
        yield from (Selection(series, members, periods) for members in readings)


def _member_readings(claim: Claim, series: Series) -> list[dict[str, frozenset[str]]]:
    bound = {column: bindings(claim, series.in_column(column)) for column in series.columns}
    nearest = min((found[0].distance for found in bound.values()), default=Distance.ELSEWHERE)
    choices = []
    for column, found in bound.items():
        groups = [frozenset(mark.member for mark in binding.marks) for binding in found]
        if claim.says("combined") and found[0].distance > Distance.CLAUSE:
            groups += _named_so_far(claim, series, column)
        if claim.mark.figure and claim.near("rest"):
            everyone = frozenset(key for key, its_column in series.columns_of.items() if its_column == column)
            groups += (everyone - named for named in _named_so_far(claim, series, column) if named != everyone)
        if found[0].distance > nearest or _may_be_about_all(claim, found[0]):
            groups.append(frozenset())
        choices.append(dict.fromkeys(groups))
    return [{column: keys for column, keys in zip(bound, one, strict=True) if keys} for one in product(*choices)]


def _named_so_far(claim: Claim, series: Series, column: str) -> Iterator[frozenset[str]]:
    """Whom "together" joins, or "the rest" leaves out: the members of this sentence, of the last two, or of all."""
    for sentences in ([], claim.earlier[-1:], claim.earlier):
        marks = (mark for sentence in (*sentences, claim.sentence) for mark in sentence)
        if keys := frozenset(mark.member for mark in filter(series.in_column(column), marks)):
            yield keys


def _may_be_about_all(claim: Claim, binding: Binding) -> bool:
    follows_its_part = claim.comes_after("of") and any(mark.figure for mark in claim.preceding[1:3])  # "40 of 90"
    opens_the_sentence = len(claim.preceding) <= 2  # "Out of 90 orders"
    if follows_its_part or (claim.comes_after("of") and (opens_the_sentence or claim.near("total"))):
        return True
    if binding.distance == Distance.ELSEWHERE:
        return not any(mark.word in ("its", "their") for mark in claim.before)
    return binding.distance == Distance.SENTENCE and claim.near("total", "mean", "range", "distance")


def _names_a_stranger(claim: Claim, series: Series) -> bool:
    """A member that is neither in the series nor in the conditions that made it."""
    reach = Distance.CLAUSE if claim.near("total") else Distance.SENTENCE
    return all(
        binding.distance <= reach and not all(series.is_about(mark.member) for mark in binding.marks)
        for binding in bindings(claim, lambda mark: mark.member)
    )
