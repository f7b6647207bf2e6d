"""The whole scope's own series: its outliers and steps, each traced to the slice that drove it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from analyst.analysis.anomalies.alerts import Alert, Kind
from analyst.analysis.anomalies.checks import LINES
from analyst.analysis.anomalies.panels import Panel
from analyst.analysis.anomalies.places import handicap
from analyst.analysis.anomalies.robust import Grid, Index, filled, median_at, ratio, spread
from analyst.analysis.anomalies.runs import Run, find_runs
from analyst.analysis.anomalies.survey import Deviations, Survey

SETTLED = 4  # periods on each side of a step
LEAST_STEP = 0.4  # of the higher level
DRIVES = 0.5  # of the whole's gap


@dataclass(frozen=True, eq=False)
class Swing:
    """A run of the whole, and the slices that each account for most of it, the best fit first."""

    kind: Kind
    run: Run
    drivers: list[Run]

    def alert(self, survey: Survey) -> Alert:
        run, overall = self.run, survey.figure(self.run.found, 0, self.run.periods)
        lead = self.drivers[0] if self.drivers and _tells(self.drivers[0]) else run
        others = (other for other in self.drivers if other is not lead and other.fit >= self.drivers[0].fit / 3)
        return Alert(
            kind=self.kind,
            where=lead.where,
            figures=(survey.figure(lead.found, lead.row, lead.periods),),
            worth=abs(run.worth) if run.found.is_money else None,
            series=survey.series(run.found, 0),
            coincides=tuple(pair for other in others for pair in other.where.items()),
            overall=overall,
        )


def _tells(driver: Run) -> bool:
    """A slice can move a ratio by its weight alone, and then its own figure shows nothing."""
    own_gap = (driver.found.actual - driver.found.expected)[driver.row, driver.periods].sum()
    return bool(own_gap / driver.worth >= DRIVES)


def find_swings(survey: Survey, series: Deviations, threshold: float) -> Iterator[Swing]:
    timeline = survey.timeline
    outliers = list(find_runs(survey, series, threshold, join_all=False))
    for run in outliers:
        yield _traced(survey, "outlier", run, timeline.around_each)
    for run in _steps(survey, series, threshold):
        if not any(run.meets(other) for other in outliers):
            yield _traced(survey, "shift", run, timeline.before[:, :SETTLED])


def _steps(survey: Survey, series: Deviations, threshold: float) -> Iterator[Run]:
    """The periods in which the series moved to a new level, and stayed."""
    timeline, per = survey.timeline, 1.0 if series.per is None else series.per
    has_begun = np.maximum.accumulate(series.panel[LINES] > 0, axis=1)
    usable = timeline.is_complete & survey.unbroken(series.panel) & has_begun
    values = np.where(usable, series.actual / np.where(per == 0, np.nan, per), np.nan)
    before = median_at(values, timeline.before[:, :SETTLED], SETTLED - 1)
    after = median_at(values, timeline.after[:, :SETTLED], SETTLED - 1)
    change = values - median_at(values, timeline.before[:, :1])
    step = after - before
    season = filled(median_at(step, timeline.seasons[-1]), 0)
    size, sign = np.abs(step), np.sign(step)
    is_large = size >= LEAST_STEP * np.maximum(np.abs(before), np.abs(after))
    is_plain = size >= 0.8 * threshold * spread(change)[:, None]
    is_sudden = np.minimum(change * sign, (values - before) * sign) >= size / 2
    holds = (median_at(values, timeline.after[:, :1]) - before) / step >= 0.5
    is_seasonal = season * sign >= size / 2
    is_step = is_large & is_plain & is_sudden & holds & ~is_seasonal & timeline.is_asked
    gap = filled(series.actual - before * per, 0)
    found = replace(series, expected=before * per, worth=gap, is_money=survey.plan.is_money(series.check.metric))
    for at in map(int, np.flatnonzero(is_step[0])):
        if not is_step[0, max(at - SETTLED, 0) : at].any():
            yield Run(found, 0, slice(at, at + 1))


def _traced(survey: Survey, kind: Kind, run: Run, usual_periods: Index) -> Swing:
    fits = {}
    for view, panel in survey.panels.items():
        if view and len(view) < 3 and (driver := _driver(survey, panel, run, usual_periods)):
            fits[driver] = driver.fit / (handicap(survey, view) * 1.25 ** len(view))
    drivers = sorted(fits, key=lambda driver: -fits[driver])
    is_new = drivers and not drivers[0].found.panel[LINES][drivers[0].row, : max(run.periods.start - 1, 0)].any()
    return Swing("launch" if kind == "shift" and is_new else kind, run, drivers)


def _driver(survey: Survey, panel: Panel, run: Run, usual_periods: Index) -> Run | None:
    """The slice of a view that holds most of the whole's gap, and more than its size would give it."""
    plan, metric, periods = survey.plan, run.found.check.metric, run.periods
    parts = plan.parts(metric)
    is_outside = any(item.dimension == plan.peers_along(panel.view) for item in survey.query.filters)
    if is_outside or not all(name in panel.measures for name in parts):
        return None
    actual, per = panel[parts[0]], None
    usable = survey.timeline.is_complete & survey.unbroken(survey.whole)

    def usually(values: Grid) -> Grid:
        found = np.zeros_like(values)
        found[:, periods] = filled(median_at(np.where(usable, values, np.nan), usual_periods[periods]), 0)
        return found

    expected, size = usually(actual), usually(np.abs(panel[plan.size]))
    gap = actual - expected
    if run.found.per is not None:  # a slice moves a ratio by its own rate, and by its weight in the mix
        per = panel[parts[1]] * ratio(run.found.per, survey.whole[parts[1]])
        lift = actual - ratio(run.found.expected, run.found.per) * per
        gap = filled(lift - usually(lift), 0)
        expected = per * filled(ratio(expected, usually(per)), ratio(run.found.expected, run.found.per))
    whole_gap = float((run.found.actual - run.found.expected)[0, periods].sum())
    shares = gap[:, periods].sum(axis=1) / whole_gap
    weights = size[:, periods].sum(axis=1) / (usually(np.abs(survey.whole[plan.size]))[0, periods].sum() or np.inf)
    row = int(np.argmax(shares - weights))
    if shares[row] < DRIVES or shares[row] < weights[row] + 0.15:
        return None
    base = np.maximum(size, np.abs(panel[plan.size]))
    # An offset elsewhere can make a slice's gap larger than the whole's. It explains no more for that.
    worth = gap / max(shares[row], 1)
    found = replace(run.found, panel=panel, actual=actual, expected=expected, per=per, worth=worth, base=base)
    return Run(found, row, periods)
