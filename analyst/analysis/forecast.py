"""Forecast a metric: what is known of a period, plus a projection of the rest from complete history."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date

from analyst.analysis.contrast import Figures, read_periods, scale_of, value_of
from analyst.analysis.coverage import is_complete
from analyst.analysis.projection import MIN_HISTORY, Projection, Range, Rhythm
from analyst.datasets.dataset import Dataset
from analyst.datasets.reader import Reader
from analyst.engines.base import Row
from analyst.errors import Refused
from analyst.semantic.periods import DAY, GRAINS, Grain, Period
from analyst.semantic.query import Query

RHYTHMS: dict[Grain, Rhythm] = {"day": Rhythm(7, 0.1), "week": Rhythm(52, 0.25), "month": Rhythm(12, 1)}
MAX_HISTORY: dict[Grain, int] = {"day": 182, "week": 160, "month": 72}
MAX_WEEKS = 13  # a longer stretch is projected by month


@dataclass(frozen=True)
class Estimate:
    period: Period
    value: float | None
    low: float | None = None  # None for a period that is all history
    high: float | None = None
    actual: float | None = None  # of the part that is history
    tests: int = 0


def step_of(period: Period, grain: Grain | None, resolution: Grain) -> Grain:
    """The unit in which a period is projected."""
    step: Grain = "month"
    if grain in RHYTHMS and grain:
        step = grain
    elif not period.months and period.start.weekday() == 0 and period.days in range(7, 7 * MAX_WEEKS + 1, 7):
        step = "week"
    elif not period.months and period.days < 28:
        step = "day"
    return max(step, resolution, key=GRAINS.index)


def complete_steps(query: Query, step: Grain, dataset: Dataset) -> list[Period]:
    """The latest whole months, weeks or days that came before any feed stopped."""
    calendar = dataset.calendar(dataset.model.metrics[query.metrics[0]].fact)
    steps = calendar.buckets(calendar.span, step)
    while steps and not is_complete(steps[-1], query, dataset):
        steps.pop()
    return [bucket for bucket in steps[-MAX_HISTORY[step] :] if calendar.is_finished(bucket)]


def read_history(reader: Reader, query: Query, steps: Sequence[Period]) -> dict[Row, dict[Period, Figures]]:
    """By the members of the query's splits, each from its first activity on. `query` holds sums, and has a grain."""
    if not steps:
        return {}
    result = reader.query(
        query.bare(splits=query.splits, grain=query.grain, period=Period(steps[0].start, steps[-1].end))
    )
    found: defaultdict[Row, dict[date, Figures]] = defaultdict(dict)
    for start, *cells in result.rows:
        member, values = tuple(cells[: len(query.splits)]), cells[len(query.splits) :]
        found[member][start] = {name: value or 0 for name, value in zip(query.metrics, values, strict=True)}
    nothing = dict.fromkeys(query.metrics, 0.0)
    return {
        member: {step: figures.get(step.start, nothing) for step in steps if step.start >= next(iter(figures))}
        for member, figures in found.items()
    }


class Forecast:
    """One series. Raises Refused where its history cannot support a forecast to the end of `query.period`."""

    def __init__(self, query: Query, step: Grain, history: Mapping[Period, Figures], reader: Reader) -> None:
        self.query, self.step, self.history, self.reader = query, step, history, reader
        self.metric = reader.model.metrics[query.metrics[0]]
        self.sums = self.metric.ratio or query.metrics
        self._require_history()
        self.past = Period(min(history).start, max(history).end)
        self.future = self._steps_ahead()
        self.projection = Projection(*self._series(), len(self.future), RHYTHMS[step])

    def value(self, figures: Figures) -> float | None:
        return value_of(self.query.metrics[0], figures, self.reader.model)

    def estimates(self, periods: Sequence[Period]) -> list[Estimate]:
        """One for each period, from one query for what is known of them."""
        wanted = {part for period in periods for part in (period.overlap(self.past), self._like(period)) if part}
        known: dict[Period, Figures] = {period: self.history[period] for period in wanted if period in self.history}
        if missing := wanted - known.keys():
            known |= read_periods(self.reader, self.query.bare(metrics=self.sums), missing)[()]
        return [self._estimate(period, known) for period in periods]

    def _require_history(self) -> None:
        active = sum(any(figures.values()) for figures in self.history.values())
        if active < MIN_HISTORY:
            raise Refused(
                f"There is too little history for a forecast: {active} complete {self.step}{'s' * (active != 1)} with any {self.metric.label}.",
                f"It takes at least {MIN_HISTORY} to project from and to test the projection on.",
            )

    def _steps_ahead(self) -> list[Period]:
        end = max((self.query.period or self.past).end, self.past.end + DAY)
        limit = max(self.history).shift(len(self.history), self.step)
        if end > limit.end:
            raise Refused(
                f"That is too far ahead to estimate from {len(self.history)} complete {self.step}s of history.",
                f"A forecast can reach as far ahead as its history reaches back, which is to {limit.label}.",
            )
        return Period(self.past.end + DAY, end).buckets(self.step)

    def _series(self) -> tuple[list[float], list[float] | None]:
        values: list[float] = []
        for figures in self.history.values():
            value = self.value(figures)  # a ratio over nothing keeps its last value
            values.append(value if value is not None else values[-1] if values else 0)
        return values, [figures[self.sums[1]] for figures in self.history.values()] if self.metric.ratio else None

    def _like(self, period: Period) -> Period | None:
        """The latest history of a period's length, where a distinct count must be measured over it."""
        if all(self.reader.model.metrics[name].is_additive for name in self.sums) or period.end <= self.past.end:
            return None
        steps = list(self.history)[-len(period.buckets(self.step)) :]
        return Period(steps[0].start, steps[-1].end)

    def _once_only(self, name: str, period: Period, known: Mapping[Period, Figures]) -> float:
        """A customer of two months counts once. This is the count over the sum of its steps, as it lately was."""
        if not (like := self._like(period)):
            return 1
        total = self._summed(name, like)
        return known[like][name] / total if total and not self.reader.model.metrics[name].is_additive else 1

    def _summed(self, name: str, period: Period) -> float:
        return sum(figures[name] * _covered(step, period) for step, figures in self.history.items())

    def _estimate(self, period: Period, known: Mapping[Period, Figures]) -> Estimate:
        part = period.overlap(self.past)
        actual = self.value(known[part]) if part else None
        steps = {place: share for place, step in enumerate(self.future) if (share := _covered(step, period))}
        if not steps:
            return Estimate(period, actual, actual=actual)
        projected = self.projection.over(steps)
        so_far = {
            name: known[part][name]
            if part and self.reader.model.metrics[name].is_additive
            else self._summed(name, period)
            for name in self.sums
        }
        once = {name: self._once_only(name, period, known) for name in self.sums}
        if self.metric.ratio:
            values = self._ratios(projected, self.projection.base_over(steps), so_far, once)
        else:
            name = self.sums[0]
            values = [(so_far[name] + v) * once[name] for v in (projected.estimate, projected.low, projected.high)]
            values = [max(value, actual or 0) for value in values] if self.metric.distinct else values
        value, low, high = (round(value) if self.metric.unit == "count" else value for value in values)
        return Estimate(period, value, low, high, actual, projected.tests)

    def _ratios(self, projected: Range, base: float, so_far: Figures, once: Figures) -> list[float]:
        """The known numerator and denominator, each plus its projection."""
        top, bottom = self.sums
        scale = scale_of(self.query.metrics[0], self.reader.model)
        is_share = scale == 100 and max(self.projection.values) <= 100
        ratios = [
            min(ratio, 100) if is_share else ratio for ratio in (projected.estimate, projected.low, projected.high)
        ]
        if not (whole := so_far[bottom] + base):
            return ratios
        return [(scale * so_far[top] + ratio * base) / whole * once[top] / (once[bottom] or 1) for ratio in ratios]


def _covered(step: Period, period: Period) -> float:
    shared = step.overlap(period)
    return shared.days / step.days if shared else 0
