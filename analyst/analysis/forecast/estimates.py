"""Forecast a metric: what is known of a period, plus a projection of the rest from complete history."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from analyst.analysis.forecast.backtest import MIN_HISTORY, Projection, Range
from analyst.analysis.forecast.extrapolation import RHYTHMS
from analyst.analysis.sums import Sums, is_balance, read_periods, scale_of, sums_of, value_of
from analyst.datasets.reader import Reader
from analyst.errors import Refused
from analyst.semantic.periods import DAY, Grain, Period
from analyst.semantic.query import Query


@dataclass(frozen=True)
class Estimate:
    period: Period
    value: float | None
    low: float | None = None  # None for a period that is all history
    high: float | None = None
    actual: float | None = None  # of the part that is history
    tests: int = 0


class Forecast:
    """One series. Raises Refused where its history cannot support a forecast to the end of `query.period`."""

    def __init__(self, query: Query, step: Grain, history: Mapping[Period, Sums], reader: Reader) -> None:
        self.query, self.step, self.history, self.reader = query, step, history, reader
        self.metric = reader.model.metrics[query.metrics[0]]
        self.sums = sums_of(query.metrics[0], reader.model)
        self.is_balance = is_balance(query.metrics[0], reader.model)
        self._require_history()
        self.past = Period(min(history).start, max(history).end)
        self.recorded = Period(min(reader.dataset.span(self.metric.fact).start, self.past.start), self.past.end)
        self.future = self._steps_ahead()
        self.projection = Projection(*self._series(), len(self.future), RHYTHMS[step])

    def value(self, figures: Sums) -> float | None:
        return value_of(self.query.metrics[0], figures, self.reader.model)

    def estimates(self, periods: Sequence[Period]) -> list[Estimate]:
        """One for each period, from one query for what is known of them."""
        wanted = {
            part for period in periods for part in (period.overlap(self.recorded), *self._rehearsal(period)) if part
        }
        known: dict[Period, Sums] = {period: self.history[period] for period in wanted if period in self.history}
        if missing := wanted - known.keys():
            known |= read_periods(self.reader, self.query.bare(metrics=self.sums), missing)
        return [self._estimate(period, known) for period in periods]

    def _require_history(self) -> None:
        active = sum(any(figures.values()) for figures in self.history.values())
        if active < MIN_HISTORY:
            steps = f"{active} complete {self.step}{'' if active == 1 else 's'}"
            raise Refused(
                f"There is too little history for a forecast: {steps} with any {self.metric.label}.",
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

    def _steps(self, period: Period) -> dict[int, float]:
        """How much of each step ahead lies in a period."""
        overlaps = ((step, step.overlap(period)) for step in self.future)
        return {place: shared.days / step.days for place, (step, shared) in enumerate(overlaps) if shared}

    def _rehearsal(self, period: Period) -> tuple[Period | None, Period | None]:
        """For distinct counts: the latest history of a period's length, and its part that stands for what is known."""
        ahead = len(self._steps(period))
        if not ahead or self.is_balance or all(self.reader.model.metrics[name].is_additive for name in self.sums):
            return None, None
        steps = list(self.history)[-len(period.buckets(self.step)) :]
        whole = Period(steps[0].start, steps[-1].end)
        return whole, Period(whole.start, steps[-ahead - 1].end) if len(steps) > ahead else None

    def _newly_counted(self, name: str, period: Period, known: Mapping[Period, Sums]) -> float:
        """A customer of two months counts once. This is the fraction of each step's count that lately was new."""
        whole, head = self._rehearsal(period)
        if whole is None or self.reader.model.metrics[name].is_additive:
            return 1
        summed = sum(figures[name] for figures in list(self.history.values())[-len(self._steps(period)) :])
        return (known[whole][name] - (known[head][name] if head else 0)) / summed if summed else 1

    def _estimate(self, period: Period, known: Mapping[Period, Sums]) -> Estimate:
        part, steps = period.overlap(self.recorded), self._steps(period)
        so_far = known[part] if part else dict.fromkeys(self.sums, 0)
        actual = self.value(so_far) if part else None
        if not steps:
            return Estimate(period, actual, actual=actual)
        if self.is_balance:  # it is its last step's figure, to which nothing before it adds
            steps, so_far, actual = {max(steps): 1}, dict.fromkeys(self.sums, 0), None
        projected = self.projection.over(steps)
        new = {name: self._newly_counted(name, period, known) for name in self.sums}
        if self.metric.ratio:
            values = self._ratios(projected, self.projection.base_over(steps), so_far, new)
        else:
            [name] = self.sums
            values = [so_far[name] + new[name] * v for v in (projected.estimate, projected.low, projected.high)]
        value, low, high = (round(value) if self.metric.unit == "count" else value for value in values)
        return Estimate(period, value, low, high, actual, projected.tests)

    def _ratios(self, projected: Range, base: float, so_far: Sums, new: Sums) -> list[float]:
        """The known numerator and denominator, each plus its projection."""
        top, bottom = self.sums
        scale = scale_of(self.query.metrics[0], self.reader.model)
        is_share = scale == 100 and max(self.projection.values) <= 100
        ratios = [
            min(ratio, 100) if is_share else ratio for ratio in (projected.estimate, projected.low, projected.high)
        ]
        if not (whole := so_far[bottom] + base * new[bottom]):
            return ratios
        return [(scale * so_far[top] + ratio * base * new[top]) / whole for ratio in ratios]
