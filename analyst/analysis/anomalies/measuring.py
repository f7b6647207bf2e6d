"""Run one check on one view: every slice's figure, what was expected, and what the difference is worth."""

from dataclasses import replace

import numpy as np

from analyst.analysis.anomalies import baselines
from analyst.analysis.anomalies.checks import LINES, Check
from analyst.analysis.anomalies.item_rates import at_peers_rate, at_usual_rate
from analyst.analysis.anomalies.panels import Panel
from analyst.analysis.anomalies.robust import Grid, Index, filled, median, median_at, ratio
from analyst.analysis.anomalies.survey import Deviations, Survey
from analyst.analysis.sums import scale_of

# The least difference that matters, as a share of a usual period's total.
MATERIAL_MONEY = {"month": 0.003, "week": 0.01}
MATERIAL_COUNT = 0.02
MATERIAL_FAILURES = 0.25  # of what a percentage counts, or of what it leaves out
# However steady a rate has been, it is allowed to stray by this much.
LEAST_SPREAD = {"price": 0.012, "discount": 0.012, "cost": 0.012, "quantity": 0.06}
LEAST_RELATIVE_SPREAD = 0.05
FEW_ROWS = 8


def measure(survey: Survey, panel: Panel, check: Check) -> list[Deviations]:
    """Against the peers first, if the view has any; for a rate, also against the slice's own history."""
    if not all(name in panel.measures for name in check.measures):
        return []
    along = survey.plan.peers_along(panel.view)
    groups = baselines.peer_groups(panel.members, panel.view.index(along) if along else None)
    peers = groups if any(len(rows) > 1 for rows in groups) else None
    measured = _rates(survey, panel, check, peers) if check.bottom else [_levels(survey, panel, check, peers)]
    return [found.calibrated() for found in measured]


def own_series(survey: Survey, metric: str) -> Deviations:
    """The whole scope's series of one metric, against the periods around."""
    panel, check = survey.whole, Check("level", metric, metric)
    if (per := _per(survey, panel, metric)) is None:
        return _levels(survey, panel, check, None)
    as_rate = Check("rate", metric, *survey.plan.parts(metric))
    top, bottom, lines = (panel[name] for name in (*as_rate.measures, LINES))
    usable = survey.unbroken(panel) & survey.timeline.is_complete & (per > 0)
    found = baselines.level(ratio(top, per), lines, usable, survey.timeline, None, linear=True)
    thinness = np.sqrt(np.maximum(ratio(median(lines)[:, None], lines), 1))  # a ratio of few rows strays further
    scale = np.maximum(found.scale * thinness, _least_spread(survey, as_rate, top, bottom, lines) * bottom / per)
    expected, reach, is_money = found.expected * per, survey.threshold * scale * per, survey.plan.is_money(metric)
    return Deviations(
        panel=panel,
        check=check,
        z=filled(ratio(found.residual, scale), 0),
        scale=scale,
        actual=top,
        expected=expected,
        low=expected - reach,
        high=expected + reach,
        per=per,
        worth=filled(top - expected, 0),
        is_money=is_money,
        material=_material(survey, as_rate, is_money),
        base=panel[survey.plan.size],
    )


def _levels(survey: Survey, panel: Panel, check: Check, groups: list[Index] | None) -> Deviations:
    found, z = _level_scores(survey, panel, check, groups)
    worth, is_money = _level_worth(survey, panel, check, found.expected)
    return Deviations(
        panel=panel,
        check=check,
        against_peers=bool(groups),
        z=filled(z, 0),
        scale=np.where(np.isnan(z), np.nan, found.scale),
        actual=panel[check.top],
        expected=found.expected,
        low=found.at(-survey.threshold),
        high=found.at(survey.threshold),
        worth=worth,
        is_money=is_money,
        material=_material(survey, check, is_money),
        base=np.abs(panel[survey.plan.size]) + (np.maximum(-worth, 0) if is_money else 0),
    )


def _level_scores(
    survey: Survey, panel: Panel, check: Check, groups: list[Index] | None
) -> tuple[baselines.Level, Grid]:
    """What each total should have been, and how many standard deviations it is from that."""
    plan, timeline, values, lines = survey.plan, survey.timeline, panel[check.top], panel[LINES]
    # When one feed stops, only the leading dimensions are fine enough to set the others apart from it.
    is_apart = groups and plan.is_combined(panel.view)
    usable = timeline.is_complete & survey.unbroken(panel if is_apart else survey.whole)
    linear = groups is None and bool(plan.model.metrics[check.metric].parts or (values < 0).mean() > 0.05)
    found = own = baselines.level(values, lines, usable, timeline, None, linear)
    z = ratio(own.residual, own.scale)
    if groups:
        found = baselines.level(values, lines, usable, timeline, groups, linear)
        own_move = ratio(np.sign(found.residual) * (values - own.around), abs(values - found.expected))
        z = np.where(own_move < baselines.HELD_STILL, 0, ratio(found.residual, found.scale))
    if not plan.is_sum(check.top):  # a count is never steadier than chance, and among peers seldom much wilder
        chance = ratio(np.ones_like(values), np.sqrt(np.maximum(found.expected, 0)))
        scale = np.maximum(np.sqrt(found.scale * chance) if groups else found.scale, chance)
        return replace(found, scale=scale), z * found.scale / scale
    if panel.view:  # the sum of a few large and small orders can be almost anything
        usual_lines = median_at(lines, timeline.around_each)
        varies = (lines != usual_lines).mean(axis=1, keepdims=True) > 0.25
        z = np.where(varies & (usual_lines < FEW_ROWS), np.nan, z)
    return found, z


def _level_worth(survey: Survey, panel: Panel, check: Check, expected: Grid) -> tuple[Grid, bool]:
    """The gap, and whether that is in money. Orders and units are valued at what one usually brings."""
    plan, values = survey.plan, panel[check.top]
    gap = filled(values - expected, 0)
    if not (plan.is_in_money and check.top in ("orders", "units")):
        return gap, plan.is_money(check.metric)
    each = ratio(panel[plan.size], values)
    around = median_at(each, survey.timeline.around_each)
    return filled(gap * np.abs(np.where(gap < 0, around, np.fmin(each, around))), 0), True


def _rates(survey: Survey, panel: Panel, check: Check, groups: list[Index] | None) -> list[Deviations]:
    top, bottom, lines = (panel[name] for name in (*check.measures, LINES))
    has_item_rates = at_usual_rate(check) in panel.measures
    usual = panel[at_usual_rate(check)] if has_item_rates else np.zeros_like(top)
    peers = panel[at_peers_rate(check)] if has_item_rates else usual
    is_index = check.lever in ("price", "cost")  # in proportion to the item's own price
    least = LEAST_SPREAD.get(check.lever) or _least_spread(survey, check, top, bottom, lines)
    unit = usual if is_index else bottom
    own_rates = ratio(top - usual, unit)
    own = baselines.own_rate(own_rates, lines, least, survey.timeline, 0 if has_item_rates else np.nan)
    against_history = _rate_deviations(survey, panel, check, own, unit)
    if not groups:
        return [against_history]
    unit = peers if is_index else bottom
    rates = ratio(top - peers, unit) if has_item_rates else baselines.less_peers(own.residual, groups)
    among = baselines.peer_rate(rates, lines, least, survey.timeline, groups, own_rates)
    return [replace(_rate_deviations(survey, panel, check, among, unit), against_peers=True), against_history]


def _rate_deviations(survey: Survey, panel: Panel, check: Check, found: baselines.Baseline, unit: Grid) -> Deviations:
    plan, reach = survey.plan, survey.threshold * found.scale
    actual, size = panel[plan.parts(check.metric)[0]], np.abs(panel[plan.size])
    steps = (-found.residual, -found.residual - reach, reach - found.residual)
    expected, low, high = (actual * np.exp(by) if check.lever == "quantity" else actual + by * unit for by in steps)
    if (actual >= 0).all():
        expected, low, high = (np.maximum(grid, 0) for grid in (expected, low, high))
    worth, is_money = filled(actual - expected, 0), plan.is_money(check.metric)
    if plan.is_in_money and not is_money and "units" in (check.metric, check.bottom):
        worth, is_money = filled(worth * ratio(size, panel["units"]), 0), True
    return Deviations(
        panel=panel,
        check=check,
        z=filled(ratio(found.residual, found.scale), 0),
        scale=np.where(np.isfinite(found.residual), found.scale, np.nan),
        actual=actual,
        expected=expected,
        low=low,
        high=high,
        per=_per(survey, panel, check.metric),
        worth=worth,
        is_money=is_money,
        material=_material(survey, check, is_money),
        base=size + np.maximum(-worth, 0) if is_money else np.abs(unit),
    )


def _per(survey: Survey, panel: Panel, metric: str) -> Grid | None:
    """What a ratio's numerator is divided by."""
    model = survey.plan.model
    return panel[parts[1]] / scale_of(metric, model) if (parts := model.metrics[metric].ratio) else None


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
