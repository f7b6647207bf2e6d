"""Which periods are like which: the neighbours that each one is judged by."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from analyst.analysis.anomalies.robust import Index, Mask
from analyst.analysis.batches import batch_days
from analyst.datasets.dataset import Dataset
from analyst.semantic.periods import Grain, Period

YEARS_AROUND = 3
NEIGHBOURS = {"month": 6, "week": 10}  # on each side


@dataclass(frozen=True, eq=False)
class Timeline:
    grain: Grain
    periods: list[Period]
    is_complete: Mask
    has_batch: Mask
    is_asked: Mask

    @classmethod
    def around(cls, asked: Period, grain: Grain, fact: str, dataset: Dataset) -> "Timeline":
        calendar = dataset.calendar(fact)
        reach = Period(asked.shift(-YEARS_AROUND, "year").start, asked.shift(YEARS_AROUND, "year").end)
        periods = calendar.buckets(reach.overlap(calendar.span) or calendar.span, grain)
        batches = {Period.containing(day, grain) for day in batch_days(dataset, fact)} if grain == "week" else set()
        return cls(
            grain,
            periods,
            np.array([calendar.is_finished(period) for period in periods]),
            np.array([period in batches for period in periods]),
            np.array([period.overlap(asked) is not None for period in periods]),
        )

    @property
    def year(self) -> int:
        return 12 if self.grain == "month" else 52

    @cached_property
    def kinds(self) -> list[Index]:
        """A week with a monthly batch is only ever compared with others like it."""
        return [found for kind in (~self.has_batch, self.has_batch) if len(found := np.flatnonzero(kind))]

    @cached_property
    def before(self) -> Index:
        """For each period, the earlier ones of its kind, nearest first."""
        return self._at([-step for step in range(1, NEIGHBOURS[self.grain] + 1)])

    @cached_property
    def after(self) -> Index:
        return self._at(list(range(1, NEIGHBOURS[self.grain] + 1)))

    @cached_property
    def around_each(self) -> Index:
        return np.hstack([self.before, self.after])

    @cached_property
    def seasons(self) -> list[Index]:
        """For each period, those at the same point of other quarters, and of other years."""
        quarterly, yearly = self._at([-6, -3, 3, 6]), self._at([-36, -24, -12, 12, 24, 36])
        if self.grain == "month":
            return [quarterly, yearly]
        weeks = np.arange(len(self.periods))[:, None] + self.year * np.array([-3, -2, -1, 1, 2, 3])
        weeks = np.where((weeks >= 0) & (weeks < len(self.periods)), weeks, -1)
        batch = self.has_batch[:, None]
        return [np.where(batch, quarterly, -1), np.where(batch, yearly, np.where(self.has_batch[weeks], -1, weeks))]

    @cached_property
    def seasons_by_kind(self) -> list[list[Index]]:
        """The rows of `seasons` for each of `kinds`, without the places that none of them fills."""
        return [[_packed(season[kind]) for season in self.seasons if season[kind].max() >= 0] for kind in self.kinds]

    def span(self, run: slice) -> Period:
        return Period(self.periods[run.start].start, self.periods[run.stop - 1].end)

    def _at(self, steps: list[int]) -> Index:
        found = np.full((len(self.periods), len(steps)), -1, dtype=np.intp)
        for kind in self.kinds:
            places = np.arange(len(kind))[:, None] + np.array(steps)
            found[kind] = np.where((places >= 0) & (places < len(kind)), kind[places % len(kind)], -1)
        return found


def _packed(periods: Index) -> Index:
    return np.sort(periods)[:, -np.count_nonzero(periods >= 0, axis=1).max() :]
