"""Run one check on one view: every slice's figure, what was expected, and what the difference is worth."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from math import isfinite

import numpy as np

from analyst.analysis.anomalies import baselines
from analyst.analysis.anomalies.alerts import Figure, Point, Series
from analyst.analysis.anomalies.checks import LINES, Check, Plan, View
from analyst.analysis.anomalies.item_rates import at_peers_rate, at_usual_rate
from analyst.analysis.anomalies.panels import Panel
from analyst.analysis.anomalies.robust import Grid, Index, Mask, excess_spread, filled, median, median_at, ratio
from analyst.analysis.anomalies.timeline import Timeline
from analyst.analysis.coverage import Stop, stops_affecting
from analyst.datasets.dataset import Dataset
from analyst.semantic.query import Filter, Query

# The least difference that matters, as a share of a usual period's total.
MATERIAL_MONEY = {"month": 0.003, "week": 0.01}
MATERIAL_COUNT = 0.02
MATERIAL_FAILURES = 0.25  # of what a percentage counts, or of what it leaves out
# However steady a rate has been, it is allowed to stray by this much.
LEAST_SPREAD = {"price": 0.012, "discount": 0.012, "cost": 0.012, "quantity": 0.06}
LEAST_RELATIVE_SPREAD = 0.05
FEW_ROWS = 8


@dataclass(frozen=True, eq=False)
class Deviations:
    """Grids of slices by periods. The metric's value is `actual / per`, or `actual` where it is not a ratio."""

    panel: Panel
    check: Check
    against_peers: bool
    z: Grid  # 0 where nothing can be said
    scale: Grid  # of the residual behind `z`
    actual: Grid
    expected: Grid
    low: Grid
    high: Grid
    per: Grid | None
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
                filters = tuple(Filter(name, (member,)) for name, member in panel.where(row).items())
                for stop in missing.keys() & stops_affecting(
                    self.query.but(filters=filters, period=None), self.dataset
                ):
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
        grids = np.array([found.actual[row], found.expected[row], found.low[row], found.high[row]])
        values = grids if found.per is None else ratio(grids, found.per[row])
        complete = self.timeline.is_complete & self.unbroken(found.panel)[row]
        cells = ([value if isfinite(value) else None for value in period] for period in values.T.tolist())
        points = (
            Point(period, actual, expected, low, high, bool(is_complete))
            for period, (actual, expected, low, high), is_complete in zip(
                self.timeline.periods, cells, complete, strict=True
            )
        )
        return Series(found.check.metric, found.panel.where(row), tuple(points))


def measure(survey: Survey, panel: Panel, check: Check) -> list[Deviations]:
    """Against the peers first, if the view has any; for a rate, also against the slice's own history."""
    if not all(name in panel.measures for name in (check.top, check.bottom) if name):
        return []
    along = survey.plan.peers_along(panel.view)
    groups = baselines.peer_groups(panel.members, panel.view.index(along) if along else None)
    has_peers = any(len(rows) > 1 for rows in groups)
    peers = groups if has_peers else None
    measured = _rates(survey, panel, check, peers) if check.bottom else [_levels(survey, panel, check, peers)]
    return [found.calibrated() for found in measured]


def own_series(survey: Survey, metric: str) -> Deviations:
    """The whole scope's series of one metric, against the periods around."""
    panel, check, definition = survey.whole, Check("level", metric, metric), survey.plan.model.metrics[metric]
    if not definition.ratio:
        return _levels(survey, panel, check, None)
    top, per = panel[definition.ratio[0]], _per(survey, panel, metric)
    assert per is not None
    usable = survey.unbroken(panel) & survey.timeline.is_complete & (per > 0)
    found = baselines.level(ratio(top, per), panel[LINES], usable, survey.timeline, None, linear=True)
    # A ratio of few rows strays further.
    thinness = np.sqrt(np.maximum(ratio(median(panel[LINES])[:, None], panel[LINES]), 1))
    as_rate, bottom = Check("rate", metric, *definition.ratio), panel[definition.ratio[1]]
    scale = np.maximum(found.scale * thinness, _least_spread(survey, as_rate, top, bottom, panel[LINES]) * bottom / per)
    expected, reach = found.expected * per, survey.threshold * scale * per
    z = filled(ratio(found.residual, scale), 0)
    is_money = survey.plan.model.metrics[definition.ratio[0]].unit == "money"
    material = _material(survey, as_rate, is_money)
    grids = top, expected, expected - reach, expected + reach, per, filled(top - expected, 0)
    return Deviations(panel, check, False, z, scale, *grids, is_money, material, panel[survey.plan.size])


def _levels(survey: Survey, panel: Panel, check: Check, groups: list[Index] | None) -> Deviations:
    plan, timeline, values = survey.plan, survey.timeline, panel[check.top]
    # When one feed stops, only the leading dimensions are fine enough to set the others apart from it.
    is_apart = groups and {*panel.view} <= {*plan.combined}
    usable = timeline.is_complete & survey.unbroken(panel if is_apart else survey.whole)
    linear = groups is None and bool(plan.model.metrics[check.metric].parts or (values < 0).mean() > 0.05)
    found = own = baselines.level(values, panel[LINES], usable, timeline, None, linear)
    z = ratio(own.residual, own.scale)
    if groups:
        found = baselines.level(values, panel[LINES], usable, timeline, groups, linear)
        # A slice that held still while its peers moved is not where anything happened.
        held_still = ratio(np.sign(found.residual) * (values - own.around), abs(values - found.expected)) < 0.25
        z = np.where(held_still, 0, ratio(found.residual, found.scale))
    if not plan.is_sum(check.top):  # a count is never steadier than chance, and among peers seldom much wilder
        chance = ratio(np.ones_like(values), np.sqrt(np.maximum(found.expected, 0)))
        scale = np.maximum(np.sqrt(found.scale * chance) if groups else found.scale, chance)
        z, found = z * found.scale / scale, replace(found, scale=scale)
    elif panel.view:  # the sum of a few large and small orders can be almost anything
        usual_lines = median_at(panel[LINES], timeline.around_each)
        varies = (panel[LINES] != usual_lines).mean(axis=1, keepdims=True) > 0.25
        z = np.where(varies & (usual_lines < FEW_ROWS), np.nan, z)
    worth, is_money = filled(values - found.expected, 0), plan.model.metrics[check.metric].unit == "money"
    if plan.is_in_money and check.top in ("orders", "units"):
        each = ratio(panel[plan.size], values)
        around = median_at(each, timeline.around_each)
        worth, is_money = filled(worth * np.abs(np.where(worth < 0, around, np.fmin(each, around))), 0), True
    base = np.abs(panel[plan.size]) + (np.maximum(-worth, 0) if is_money else 0)
    grids = values, found.expected, found.at(-survey.threshold), found.at(survey.threshold), None, worth
    return Deviations(
        panel,
        check,
        bool(groups),
        filled(z, 0),
        np.where(np.isnan(z), np.nan, found.scale),
        *grids,
        is_money,
        _material(survey, check, is_money),
        base,
    )


def _rates(survey: Survey, panel: Panel, check: Check, groups: list[Index] | None) -> list[Deviations]:
    top, bottom, lines = panel[check.top], panel[check.bottom or ""], panel[LINES]
    is_matched = at_usual_rate(check) in panel.measures
    usual = panel[at_usual_rate(check)] if is_matched else np.zeros_like(top)
    peers = panel[at_peers_rate(check)] if is_matched else usual
    is_index = check.lever in ("price", "cost")  # in proportion to the item's own price
    least = LEAST_SPREAD.get(check.lever) or _least_spread(survey, check, top, bottom, lines)
    unit = usual if is_index else bottom
    own_rates = ratio(top - usual, unit)
    own = baselines.own_rate(own_rates, lines, least, survey.timeline, 0 if is_matched else np.nan)
    found = [_rate_deviations(survey, panel, check, False, own, unit)]
    if groups:
        unit = peers if is_index else bottom
        rates = ratio(top - peers, unit) if is_matched else baselines.less_peers(own.residual, groups)
        among = baselines.peer_rate(rates, lines, least, survey.timeline, groups, own_rates)
        found.insert(0, _rate_deviations(survey, panel, check, True, among, unit))
    return found


def _rate_deviations(
    survey: Survey, panel: Panel, check: Check, against_peers: bool, found: baselines.Baseline, unit: Grid
) -> Deviations:
    plan, reach = survey.plan, survey.threshold * found.scale
    actual, size = panel[plan.parts(check.metric)[0]], np.abs(panel[plan.size])
    steps = (-found.residual, -found.residual - reach, reach - found.residual)
    expected, low, high = (actual * np.exp(by) if check.lever == "quantity" else actual + by * unit for by in steps)
    if (actual >= 0).all():
        expected, low, high = (np.maximum(grid, 0) for grid in (expected, low, high))
    worth, is_money = actual - expected, plan.model.metrics[plan.parts(check.metric)[0]].unit == "money"
    if plan.is_in_money and not is_money and "units" in (check.metric, check.bottom):
        worth, is_money = worth * ratio(size, panel["units"]), True
    z = filled(ratio(found.residual, found.scale), 0)
    grids = actual, expected, low, high, _per(survey, panel, check.metric), filled(worth, 0)
    base = size + np.maximum(-filled(worth, 0), 0) if is_money else np.abs(unit)
    return Deviations(
        panel,
        check,
        against_peers,
        z,
        found.scale + 0 * found.residual,
        *grids,
        is_money,
        _material(survey, check, is_money),
        base,
    )


def _per(survey: Survey, panel: Panel, metric: str) -> Grid | None:
    definition = survey.plan.model.metrics[metric]
    return panel[definition.ratio[1]] / (100 if definition.unit == "percent" else 1) if definition.ratio else None


def _least_spread(survey: Survey, check: Check, top: Grid, bottom: Grid, lines: Grid) -> Grid:
    metrics = survey.plan.model.metrics
    rate = np.abs(ratio(top.sum(axis=1), bottom.sum(axis=1)))[:, None]
    if metrics[check.metric].unit != "percent" or metrics[check.top].unit == "money":
        return np.maximum(LEAST_RELATIVE_SPREAD * rate, 1e-3) * np.ones_like(top)
    # A percentage is never steadier than chance. Where whole periods pass with no failure, they come a row at a time.
    is_clean = (bottom > 0) & ((top == 0) | (top == bottom))
    is_lumpy = is_clean.sum(axis=1) >= 0.1 * (bottom > 0).sum(axis=1)
    trials = np.where(is_lumpy[:, None], np.minimum(lines, bottom), bottom)
    between = (rate + ratio(top, bottom)) / 2
    rarer = np.maximum(np.minimum(between, np.abs(1 - between)), ratio(np.ones_like(top), trials))
    return np.maximum(LEAST_RELATIVE_SPREAD * rarer, np.sqrt(ratio(rarer, trials)))


def _material(survey: Survey, check: Check, is_money: bool) -> float:
    if is_money and survey.plan.is_in_money:
        return MATERIAL_MONEY[survey.timeline.grain] * survey.usual(survey.plan.size)
    counted = survey.usual(survey.plan.parts(check.metric)[0])
    if check.bottom and survey.plan.model.metrics[check.metric].unit == "percent":
        return MATERIAL_FAILURES * min(counted, abs(survey.usual(check.bottom) - counted))
    return MATERIAL_COUNT * counted
