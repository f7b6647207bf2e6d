"""What a scan of one table works with, and what each check of it gives."""

from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from analyst.analysis.anomalies.alerts import Figure, Point, Series
from analyst.analysis.anomalies.checks import LINES, Check, Plan, View
from analyst.analysis.anomalies.panels import Panel
from analyst.analysis.anomalies.robust import Grid, Mask, excess_spread, filled, median, ratio
from analyst.analysis.anomalies.timeline import Timeline
from analyst.analysis.coverage import Stop, stops_affecting
from analyst.datasets.dataset import Dataset
from analyst.semantic.query import Filter, Query


@dataclass(frozen=True, eq=False, kw_only=True)
class Deviations:
    """Grids of slices by periods. The metric's value is `actual / per`, or `actual` where it is not a ratio."""

    panel: Panel
    check: Check
    against_peers: bool = False
    z: Grid  # 0 where nothing can be said
    scale: Grid  # of the residual behind `z`
    actual: Grid
    expected: Grid
    low: Grid
    high: Grid
    per: Grid | None = None
    worth: Grid  # signed like `actual - expected`
    is_money: bool  # whether `worth` is
    material: float  # the least `worth` that matters
    base: Grid  # the size of the slice that the worth arose in

    def calibrated(self) -> "Deviations":
        """Where many slices are far out, being far out is usual: the band widens to match."""
        factor = excess_spread(self.z)
        low, high = (self.expected + (edge - self.expected) * factor for edge in (self.low, self.high))
        low = np.where(self.low >= 0, np.maximum(low, 0), low)
        return replace(self, z=self.z / factor, scale=self.scale * factor, low=low, high=high)


@dataclass(frozen=True, eq=False)
class Survey:
    """One fact table's panels, and all that is needed to judge them."""

    dataset: Dataset
    query: Query
    plan: Plan
    timeline: Timeline
    panels: dict[View, Panel]
    threshold: float  # standard deviations
    _unbroken: dict[View, Mask] = field(default_factory=dict)

    @property
    def whole(self) -> Panel:
        return self.panels[()]

    @cached_property
    def stops(self) -> tuple[Stop, ...]:
        return stops_affecting(Query(metrics=self.plan.metrics, filters=self.query.filters), self.dataset)

    def missing(self, stop: Stop) -> Mask:
        """The periods that lack rows because of a stop."""
        days_since = np.array([(period.end - stop.last_day).days for period in self.timeline.periods])
        return days_since >= max(0.85 * stop.usual_gap, self.timeline.periods[-1].days / 10, 2)

    def unbroken(self, panel: Panel) -> Mask:
        """The cells that no stopped feed touches."""
        if panel.view not in self._unbroken:
            found = self._unbroken[panel.view] = np.ones(panel[LINES].shape, dtype=bool)
            missing = {stop: self.missing(stop) for stop in self.stops}
            for row in range(len(panel.members) if missing else 0):
                in_slice = Query(filters=tuple(Filter(name, (member,)) for name, member in panel.where(row).items()))
                for stop in missing.keys() & stops_affecting(in_slice, self.dataset):
                    found[row] &= ~missing[stop]
        return self._unbroken[panel.view]

    def usual(self, measure: str) -> float:
        """A usual period's total."""
        values = np.where(self.whole[LINES] > 0, np.abs(self.whole[measure]), np.nan)
        return float(np.nanmean(values) if self.timeline.has_batch.any() else median(values)[0])

    def figure(self, found: Deviations, row: int, run: slice) -> Figure:
        per = 1.0 if found.per is None else float(found.per[row, run].sum())
        actual = found.actual[row, run]
        expected = filled(found.expected[row, run], actual)
        period = self.timeline.span(run)
        return Figure(
            found.check.metric, period, float(actual.sum() / per), float(expected.sum() / per), found.check.lever
        )

    def series(self, found: Deviations, row: int) -> Series:
        lines = np.array([found.actual[row], found.expected[row], found.low[row], found.high[row]])
        values = lines if found.per is None else ratio(lines, found.per[row])
        return self.series_of(found.check.metric, found.panel, row, values)

    def series_of(self, metric: str, panel: Panel, row: int, lines: Grid) -> Series:
        """`lines` are the actual, the expected, and the low and high edges of the band."""
        complete = (self.timeline.is_complete & self.unbroken(panel)[row]).tolist()
        actual, expected, low, high = np.where(np.isfinite(lines), lines, np.array(None)).tolist()
        points = map(Point, self.timeline.periods, actual, expected, low, high, complete)
        return Series(metric, panel.where(row), tuple(points))
