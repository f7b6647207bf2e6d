"""The points of a series that a claim is about."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from analyst.answers.figure_check.claims import Binding, Claim
from analyst.answers.figure_check.evidence import Evidence
from analyst.answers.figure_check.marks import Mark
from analyst.answers.figure_check.series import Point, Scope, Series, measure_words
from analyst.semantic.calendar import Calendar
from analyst.semantic.periods import Period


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
    def value(self) -> float | None:
        """Its one figure, the table's own total, or else a sum where that means something."""
        if len(self.points) == 1:
            return self.points[0].value
        totals = [point for point in self.series.totals if self.periods in ((), (point.period,))]
        if len(totals) == 1 and not self.members:
            return totals[0].value
        return sum(point.value for point in self.points) if self.points and self.series.is_additive else None

    @property
    def is_whole(self) -> bool:
        """Whether its value is all that its members and period name, and not the sum of some top rows."""
        return len(self.points) == 1 or bool(self.members or self.series.totals) or not self.series.scope.is_partial

    @property
    def name(self) -> str:
        names = list(dict.fromkeys(point.name for point in self.points if point.name))
        whose = f" for {' + '.join(names)}" if 0 < len(names) <= 3 else f" over {len(self.points):,} rows" * bool(names)
        periods = self.periods or sorted(self.series.scope.periods)
        when = f", {Period(periods[0].start, max(p.end for p in periods)).label}" if periods else ""
        return f"{self.series.label}{whose}{when}"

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
    columns = dict.fromkeys(series.columns_of.values())
    bindings = {column: claim.bound(lambda m, c=column: series.columns_of.get(m.member) == c) for column in columns}  # type: ignore[misc]
    firmness = 0 if claim.near("total", "mean", "rest") else 1
    choices = [bindings, {column: b for column, b in bindings.items() if b.distance <= firmness}]
    is_a_whole = claim.near("total") or any(mark.figure for mark in claim.preceding[1:3])  # "40 of 90 orders"
    if claim.mark.figure and any(mark.word == "of" for mark in claim.preceding[:1]) and is_a_whole:
        choices.append({})
    if claim.says("combined") and all(binding.distance == 2 for binding in bindings.values()):
        said = [mark for sentence in claim.earlier for mark in sentence]
        choices.append({c: Binding(tuple(m for m in said if series.columns_of.get(m.member) == c)) for c in columns})
    if nearest := {column: binding for column, binding in bindings.items() if binding.distance == 0}:
        choices.append(nearest)
    for periods in _periods(claim, series, evidence.scanner.calendar):
        for chosen in (choice for at, choice in enumerate(choices) if choice not in choices[:at]):
            members = {column: frozenset(mark.member for mark in b.marks) for column, b in chosen.items() if b.marks}
            yield Selection(series, members, periods)


def named_periods(mark: Mark, periods: Iterable[Period], calendar: Calendar) -> tuple[Period, ...]:
    """Those of `periods` that the words name exactly."""
    return tuple(period for period in periods if any(_means(said, period, calendar) for said in mark.periods))


def fits_scope(mark: Mark, scope: Scope, calendar: Calendar) -> bool:
    periods = scope.periods or {calendar.span}
    whole = Period(min(periods).start, max(period.end for period in periods))
    if mark.ends and all(named_periods(end, periods, calendar) for end in mark.ends):
        return True
    if mark.ends and any(whole.start in first and whole.end in last for first, last in _spans(mark)):
        return True
    return bool(named_periods(mark, {*periods, whole}, calendar))


def is_its_measure(claim: Claim, series: Series, evidence: Evidence) -> bool:
    """False where the nearest words that name a measure fit another one better."""
    figure = claim.mark.figure
    is_relative = not figure or (figure.form in ("percent", "times") and series.unit not in ("percent", "points"))
    is_named = any(metric.words <= series.words for metric in evidence.metrics if metric.words)
    for nearness, words in enumerate(claim.word_groups()):
        rivals = [*evidence.series, *(m for m in evidence.metrics if is_named and (m.unit != "count" or not nearness))]
        rivals = [one for one in rivals if is_relative or _is_alike(one.unit, series.unit, figure and figure.form)]
        rivals = [one for one in rivals if not (claim.says("range") and one.is_governed and one.table == series.table)]
        own = words & series.words
        if any(words & rival.words > own and _is_spelt_out(rival, words) for rival in rivals):
            return False
        if own:
            return True
    return True


def _is_spelt_out(rival: Series, words: frozenset[str]) -> bool:
    """One word of "purchase spend" or "new products" does not name it, unless that tells two free columns apart."""
    is_free_column = rival.points and not rival.is_governed
    names = (measure_words(name) for name in (rival.label, *rival.synonyms))
    return bool(is_free_column) or any(name and name <= words for name in names)


def _is_alike(rival: str | None, own: str | None, form: object) -> bool:
    """Whether the figure could be the rival's. Where a column's unit is not known, the figure's form stands for it."""
    own = (own or {"money": "money", "percent": "percent"}.get(str(form), "count")).replace("points", "percent")
    return own != "percent" if rival is None else rival.replace("points", "percent") == own


def _names_a_stranger(claim: Claim, series: Series) -> bool:
    binding = claim.bound(lambda mark: mark.member)
    strangers = [m for m in binding.marks if m.member not in series.columns_of and not in_scope(m, series.scope)]
    return bool(strangers) and binding.distance <= (0 if claim.near("total") else 1)


def in_scope(mark: Mark, scope: Scope) -> bool:
    """A condition may hold only a part of a name, as in LIKE 'Water Bottle%'."""
    return any(f" {key} " in f" {mark.member} " or f" {mark.member} " in f" {key} " for key in scope.members)


def _periods(claim: Claim, series: Series, calendar: Calendar) -> Iterator[tuple[Period, ...]]:
    binding = claim.bound(lambda mark: mark.periods)
    if not series.periods:
        fits = all(fits_scope(mark, series.scope, calendar) for mark in binding.marks)
        if binding.distance == 2 or (fits and not _is_back_to_front(claim, binding, series, calendar)):
            yield ()
        return
    named = _row_periods(binding, series, calendar)
    is_own = binding.distance == 0 and any(mark.start > claim.mark.start for mark in binding.marks)
    if claim.mark.figure and claim.is_baseline and not is_own and not claim.move:
        latest = named[-1] if named else series.periods[-1]
        yield from ((period,) for period in {*periods_before(latest, series), (named[:-1] or series.periods)[0]})
    if (
        len(named) > 1
        and claim.mark.figure
        and claim.is_an_end
        and not any(m.word.startswith(("rang", "vari")) for m in claim.sentence)
    ):
        yield from [named[-1:]] * (not claim.is_baseline)
        return
    if named:
        yield named
    if len(named) == len(series.periods):
        yield ()
    if not binding.marks or binding.distance == 2 or (claim.near("total", "mean") and binding.distance):
        yield ()
    is_vague = not binding.marks or binding.distance == 2 or len(named) > 1
    ends_a_move = any(mark.word == "to" for mark in claim.preceding[:1]) or len(series.periods) == 2
    if is_vague and ends_a_move and not claim.is_baseline:
        yield ((named if len(named) > 1 else series.periods)[-1],)


def _is_back_to_front(claim: Claim, binding: Binding, series: Series, calendar: Calendar) -> bool:
    """A change belongs to the later of its two periods, and is measured from the earlier."""
    if not series.is_change or len(series.scope.periods) != 2:
        return False
    earlier, later = sorted(series.scope.periods)
    subjects = [mark for mark in binding.marks if not claim.is_object(mark) and not mark.ends]
    objects = [mark for mark in claim.sentence if mark.periods and claim.is_object(mark)]
    wrong = [*((mark, earlier) for mark in subjects if not claim.is_taken(mark)), *((mark, later) for mark in objects)]
    return any(len(mark.periods) == 1 and named_periods(mark, [period], calendar) for mark, period in wrong)


def _row_periods(binding: Binding, series: Series, calendar: Calendar) -> tuple[Period, ...]:
    found: list[Period] = []
    for mark in binding.marks:
        inside = [p for p in series.periods if any(said.overlap(p) == p for said in mark.periods)]
        found += named_periods(mark, series.periods, calendar) or inside
    return tuple(sorted(set(found)))


def periods_before(period: Period, series: Series) -> list[Period]:
    """The period before it, and the one a year before, where the series has them."""
    earlier = [other for other in series.periods if other < period]
    return list(dict.fromkeys([*earlier[-1:], *(other for other in earlier if other == period.year_earlier())]))


def _means(said: Period, period: Period, calendar: Calendar) -> bool:
    if said == period or (said.start == period.start and said.days == 1 and period.days <= 7):
        return True
    if period.days == 1:  # a lone row dated by its first day
        return said.start == period.start and said.grain in ("month", "quarter", "year") and period.start.day == 1
    covered = said.overlap(calendar.span)
    is_same_days = period.grain is None and said.grain is not None and said.start == period.start and period.end in said
    return is_same_days or (covered is not None and covered == period.overlap(calendar.span))


def _spans(mark: Mark) -> Iterator[tuple[Period, Period]]:
    first, last = mark.ends
    return ((one, other) for one in first.periods for other in last.periods)
