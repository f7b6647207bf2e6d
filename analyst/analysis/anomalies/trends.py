"""Changes that no single period shows: a feed that stops, a member that keeps growing, and a launch."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from analyst.analysis.anomalies.alerts import Alert, Figure, Launch, Point, Series
from analyst.analysis.anomalies.checks import LINES
from analyst.analysis.anomalies.measuring import MATERIAL_MONEY
from analyst.analysis.anomalies.panels import Panel
from analyst.analysis.anomalies.robust import Grid, ratio
from analyst.analysis.anomalies.survey import Deviations, Survey
from analyst.analysis.coverage import Stop
from analyst.datasets.reader import Reader

LEAST_CLIMB = 0.25  # over half a year, beyond the season and the other members
STEADINESS = 1.25  # times the threshold: the slope of the climb, in its standard errors
LAUNCH_SHARE = 0.01


def stop_alert(survey: Survey, stop: Stop, reader: Reader) -> Alert | None:
    """What the feed would have brought, at its average over the half year before."""
    plan, timeline, missing = survey.plan, survey.timeline, survey.missing(stop)
    asked = np.flatnonzero(missing & timeline.is_asked)
    if not len(asked):
        return None
    run = slice(int(np.argmax(missing)), int(asked[-1]) + 1)
    history = survey.query.bare(
        metrics=(plan.size,), grain=timeline.grain, period=timeline.span(slice(0, len(missing)))
    )
    by_start = {row[0]: row[1] for row in reader.query(history.narrowed(stop.dimension, stop.member)).rows}
    values = [float(by_start.get(period.start) or 0) for period in timeline.periods]
    before = [value for value, period in zip(values, timeline.periods, strict=True) if period.start <= stop.last_day]
    if not any(before := before[-timeline.year // 2 :]):
        return None
    usual = sum(before) / len(before)
    figure = Figure(plan.size, timeline.span(run), sum(values[run]), usual * (run.stop - run.start))
    points = (
        Point(period, value, usual if is_missing else None, None, None, not is_missing)
        for period, value, is_missing in zip(timeline.periods, values, missing, strict=True)
    )
    return Alert(
        kind="stopped",
        where={stop.dimension: stop.member},
        figures=(figure,),
        worth=abs(figure.gap) if plan.is_in_money else None,
        series=Series(plan.size, {stop.dimension: stop.member}, tuple(points)),
        last_day=stop.last_day,
    )


def growth_alerts(survey: Survey) -> Iterator[Alert]:
    """Members that have steadily left their own path of a year before, up to the last period asked about."""
    plan, timeline = survey.plan, survey.timeline
    usable = np.flatnonzero(timeline.is_asked & timeline.is_complete & survey.unbroken(survey.whole)[0])
    start = int(usable[-1]) - timeline.year // 2 if len(usable) else -1
    if start < timeline.year or timeline.has_batch.any():
        return
    run = slice(start, int(usable[-1]) + 1)
    for name in plan.combined:
        panel = survey.panels.get((name,))
        if panel is None or len(panel.members) < 3 or any(item.dimension == name for item in survey.query.filters):
            continue
        expected = _at_the_others_pace(panel[plan.size], timeline.year)
        climbs = np.log(np.maximum(ratio(panel[plan.size], expected), 1e-9))[:, run]
        steady = [row for row, climb in enumerate(climbs) if _is_steady(climb, survey.threshold)]
        steady = [row for row in steady if not _grew_by_launch(survey, panel, row, run)]
        # One member's climb is a fall in all the others' shares, so only the steepest is the event.
        if steady:
            row = max(steady, key=lambda row: abs(climbs[row, -1]))
            if alert := _growth_alert(survey, panel, row, slice(run.start + 1, run.stop), expected):
                yield alert


def launches(survey: Survey) -> tuple[Launch, ...]:
    """The sizeable slices whose first rows fall in the periods asked about."""
    timeline, size = survey.timeline, survey.plan.size
    filtered = {item.dimension for item in survey.query.filters}
    found: list[Launch] = []
    for view, panel in survey.panels.items():
        if not 0 < len(view) < 3 or not {*view} <= {*survey.plan.combined} - filtered:
            continue
        for row, first in enumerate(np.argmax(panel[LINES] > 0, axis=1)):
            is_sizeable = panel[size][row, first:].sum() >= LAUNCH_SHARE * survey.whole[size][0, first:].sum()
            if first >= timeline.year // 6 and timeline.is_asked[first] and is_sizeable:
                found.append(Launch(panel.where(row), timeline.periods[first]))
    return tuple(one for one in found if not any(other.where.items() < one.where.items() for other in found))


def _at_the_others_pace(values: Grid, year: int) -> Grid:
    earlier = np.hstack([np.full((len(values), year), np.nan), values[:, :-year]])
    return np.asarray(earlier * ratio(values.sum(axis=0) - values, earlier.sum(axis=0) - earlier))


def _grew_by_launch(survey: Survey, panel: Panel, row: int, run: slice) -> bool:
    """Whether much of a slice comes from cells that were not there a year earlier."""
    cells = survey.panels.get(survey.plan.finest, panel)
    rows = cells.rows_within(panel.view).get(panel.members[row], []) if {*panel.view} <= {*cells.view} else []
    is_new = ~cells[LINES][rows, : run.stop - survey.timeline.year].any(axis=1)
    sizes = cells[survey.plan.size][rows, run].sum(axis=1)
    return bool(sizes[is_new].sum() > LEAST_CLIMB * sizes.sum())


def _is_steady(climb: Grid, threshold: float) -> bool:
    if np.isnan(climb).any():
        return False
    steps = np.linspace(-0.5, 0.5, len(climb))
    slope = float(steps @ climb / (steps @ steps))
    error = np.sqrt(((climb - climb.mean() - slope * steps) ** 2).sum() / (len(climb) - 2) / (steps @ steps))
    is_away = climb[-1] * np.sign(slope) >= LEAST_CLIMB  # and not just back to where it was
    is_gradual = np.abs(np.diff(climb)).max() <= 0.6 * abs(slope)
    return bool(is_away and is_gradual and abs(slope) >= max(LEAST_CLIMB, STEADINESS * threshold * error))


def _growth_alert(survey: Survey, panel: Panel, row: int, run: slice, expected: Grid) -> Alert | None:
    plan, timeline, actual = survey.plan, survey.timeline, panel[survey.plan.size][row]
    figure = Figure(plan.size, timeline.span(run), float(actual[run].sum()), float(expected[row, run].sum()))
    least = MATERIAL_MONEY[timeline.grain] * survey.whole[plan.size][0, run].sum()
    if abs(figure.gap) < max(least, LEAST_CLIMB * figure.expected):
        return None
    band = expected[row] * np.exp([[0.0], [-LEAST_CLIMB], [LEAST_CLIMB]])
    return Alert(
        kind="growth",
        where=panel.where(row),
        figures=(figure,),
        worth=abs(figure.gap) if plan.is_in_money else None,
        series=survey.series_of(plan.size, panel, row, np.vstack([actual, band])),
        against_peers=True,
    )


def with_worst_period(survey: Survey, alert: Alert, series: Deviations) -> Alert:
    """A stop, with the scope's own figure in the period that it left furthest from the expected."""
    timeline = survey.timeline
    touched = timeline.is_asked & np.array([period.start in alert.period for period in timeline.periods])
    gaps = np.abs(series.actual - series.expected if series.per is None else ratio(series.worth, series.per))[0]
    gaps = np.where(touched, np.nan_to_num(gaps), 0)
    at = int(np.argmax(gaps))
    return replace(alert, overall=survey.figure(series, 0, slice(at, at + 1))) if gaps[at] else alert
