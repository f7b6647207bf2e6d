"""What a briefing covers, and which earlier periods it can fairly be set beside."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from sqlglot import exp

from analyst.analysis.batches import SHORTEST_MONTH
from analyst.analysis.coverage import Stop, stops_affecting
from analyst.briefing.figures.batch import Batch
from analyst.datasets.dataset import Dataset, per_dataset
from analyst.semantic import expressions as sql
from analyst.semantic.model import SemanticModel
from analyst.semantic.periods import Grain, Period
from analyst.semantic.query import Filter, Query

AVERAGED = 4
TREND_LENGTH = 12
LOOKBACK = 60  # periods; enough weeks to hold a year of monthly batches


@dataclass(frozen=True)
class Edition:
    dataset: Dataset
    whole: Period  # one calendar week, month or quarter
    filters: tuple[Filter, ...] = ()
    batch: Batch | None = None  # the monthly batch, where it bends this slice's figures

    @property
    def model(self) -> SemanticModel:
        return self.dataset.model

    @property
    def grain(self) -> Grain:
        return self.whole.grain or "week"

    @property
    def metric(self) -> str:
        """The top line."""
        main = self.model.main_fact
        return next((n for n in self.model.kpis if self.model.metrics[n].fact == main), self.model.default_metric())

    @property
    def is_covered(self) -> bool:
        return self.whole.overlap(self.dataset.calendar().span) is not None

    @cached_property
    def period(self) -> Period:
        """The days reported on: all of them, unless the data holds only a part."""
        calendar = self.dataset.calendar()
        return self.whole if calendar.is_finished(self.whole) else self.whole.overlap(calendar.span) or self.whole

    @property
    def is_part(self) -> bool:
        return self.period != self.whole

    @property
    def is_gap(self) -> bool:
        """Whether no slice has rows in it. They may only be late, so its zeros are not compared with anything."""
        return not self._has_rows(self.period)

    @property
    def is_first(self) -> bool:
        return self.dataset.calendar().span.start in self.whole

    @cached_property
    def earlier(self) -> tuple[Period, ...]:
        """The latest periods of its own kind, nearest first."""
        twins = (self._twin(self.whole.shift(-count)) for count in range(1, LOOKBACK + 1))
        return tuple(twin for twin in twins if twin)[: TREND_LENGTH - 1]

    @property
    def before(self) -> Period | None:
        return self.earlier[0] if self.earlier else None

    @property
    def is_next_to_before(self) -> bool:
        return self.before is None or self.before.start in self.whole.shift(-1)

    @cached_property
    def year_earlier(self) -> Period | None:
        """A batch drifts across weeks from year to year, so a neighbouring week may be the like one."""
        if self.grain != "week":
            return None if self.grain == "year" else self._twin(self.whole.shift(-1, "year"))
        return next(filter(None, (self._twin(self.whole.shift(-weeks)) for weeks in self._weeks_to_last_year)), None)

    @property
    def holds_batch(self) -> bool:
        return self._batches_in(self.period) > 0

    @property
    def is_between_batches(self) -> bool:
        """Whether it is usual for it to have no rows."""
        return self.batch is not None and self.batch.is_everything and not self.holds_batch

    @cached_property
    def passed_over(self) -> list[Period]:
        """The recent periods that were left out of the comparisons for being of another kind, nearest first."""
        reach = self.earlier[:AVERAGED][-1].start if self.earlier else self.whole.shift(-1).start
        days = (self._same_days(self.whole.shift(-count)) for count in range(1, LOOKBACK + 1))
        return [period for period in days if period and period.start >= reach and period not in self.earlier]

    def differs_in_batch(self, period: Period) -> bool:
        return self._batches_in(period) != self._batches_in(self.period)

    @cached_property
    def stops(self) -> tuple[Stop, ...]:
        """The stopped feeds whose rows are missing from it. A monthly feed is not missed until it is next due."""
        found = stops_affecting(self.query(), self.dataset) if self.is_covered else ()
        return tuple(
            stop
            for stop in found
            if stop.usual_gap < SHORTEST_MONTH or (self.period.end - stop.last_day).days >= SHORTEST_MONTH
        )

    @property
    def continuing(self) -> tuple[Filter, ...]:
        """Its filters, less the stopped feeds: what is left can still be compared."""
        without = [Filter(stop.dimension, (stop.member,), exclude=True) for stop in self.stops]
        return Query.model_validate({"filters": [*self.filters, *without]}).filters

    def is_like(self, period: Period) -> bool:
        """Whether an earlier period lacks the same feeds."""
        return all(period.start > stop.last_day for stop in self.stops)

    def query(self, metric: str | None = None) -> Query:
        return Query(metrics=(metric or self.metric,), filters=self.filters, period=self.period)

    @property
    def _weeks_to_last_year(self) -> tuple[int, ...]:
        return (52, 53, 51) if self.batch else (52,)

    def _twin(self, whole: Period) -> Period | None:
        period = self._same_days(whole)
        if period is None or self.differs_in_batch(period):
            return None
        # Trading after a shutdown, or after a gap in the data, is no boom.
        return period if self._has_rows(period) or self.is_gap else None

    def _has_rows(self, period: Period) -> bool:
        """In any slice: a quiet period of one slice is a real zero."""
        days = _days_with_rows(self.dataset)
        return bisect_left(days, period.start) < bisect_right(days, period.end)

    def _same_days(self, whole: Period) -> Period | None:
        """The days of another period that match those reported on, if the data has them."""
        calendar = self.dataset.calendar()
        if not self.is_part:
            return whole if self.is_covered and calendar.is_finished(whole) else None
        own, other = calendar.like_for_like(self.whole, whole)
        return other if own == self.period else None

    def _batches_in(self, period: Period) -> int:
        days = self.batch.days if self.batch else ()
        return len({day.replace(day=1) for day in days if day in period})


@per_dataset
def _days_with_rows(dataset: Dataset) -> list[date]:
    model = dataset.model
    days = exp.select(sql.bucket(model, model.main_fact, "day")).distinct().from_(sql.table(model, model.main_fact))
    return sorted(day for (day,) in dataset.profile(days).rows if day)
