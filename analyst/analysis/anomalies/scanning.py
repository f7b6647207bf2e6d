"""A scan from end to end: read each table, find its events, and rank them."""

import threading
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from analyst.analysis.anomalies import trends
from analyst.analysis.anomalies.alerts import Alert, Checked, Scan, Sensitivity, Where
from analyst.analysis.anomalies.checks import LINES, default_metrics, member_limit, plan_for
from analyst.analysis.anomalies.deviations import Deviations, Survey, own_series
from analyst.analysis.anomalies.events import Event, find_events
from analyst.analysis.anomalies.panels import PanelReader
from analyst.analysis.anomalies.places import may_overlap
from analyst.analysis.anomalies.timeline import Timeline
from analyst.analysis.anomalies.wholes import Swing, find_swings
from analyst.datasets.binding import require_covered
from analyst.datasets.dataset import Dataset
from analyst.datasets.reader import Reader
from analyst.engines.base import Engine
from analyst.errors import NotInData
from analyst.semantic.periods import Grain, Period
from analyst.semantic.query import BLANK, Query

THRESHOLDS: dict[Sensitivity, float] = {"low": 6.0, "normal": 4.0, "high": 3.0}  # standard deviations
MIN_PERIODS = 5
MAX_YEARS = 10
MAX_COINCIDING = 2

_turns: WeakKeyDictionary[Engine, threading.Lock] = WeakKeyDictionary()


class _Examined(NamedTuple):
    survey: Survey
    series: list[Deviations]  # of each metric, for the whole scope
    alerts: list[Alert]


def scan(query: Query, reader: Reader, sensitivity: Sensitivity = "normal") -> Scan:
    """`query` must be bound. With no metrics in it, the data set's usual ones are checked.

    Scans of one database take turns. Side by side they would end no sooner, and each holds about 100 MB.
    """
    with _turns.setdefault(reader.dataset.engine, threading.Lock()):
        return _scan(query, reader, sensitivity)


def _scan(query: Query, reader: Reader, sensitivity: Sensitivity) -> Scan:
    dataset = reader.dataset
    by_fact = _metrics_by_fact(query, dataset)
    first = next(iter(by_fact))
    period = _period(query, first, dataset)
    grain = grain_for(query, period, first, dataset)

    def examine(fact: str, own: Reader) -> _Examined | None:
        with np.errstate(all="ignore"):  # NaN stands for "no value" throughout
            if (survey := _survey(fact, by_fact[fact], query, period, grain, own, sensitivity)) is None:
                return None
            series = [own_series(survey, name) for name in survey.plan.metrics]
            return _Examined(survey, series, list(_alerts(survey, series, own)))

    examined = dict(zip(by_fact, reader.alongside([partial(examine, fact) for fact in by_fact]), strict=True))
    if (main := examined[first]) is None:
        raise NotInData(
            "enough history to tell what is unusual", f"That takes rows in at least {MIN_PERIODS} {grain}s."
        )
    done = [table for table in examined.values() if table]
    series = {found.check.metric: (table.survey, found) for table in done for found in table.series}
    alerts = [alert for table in done for alert in table.alerts]
    with np.errstate(all="ignore"):
        too_short = [name for fact in by_fact if not examined[fact] for name in by_fact[fact]]
        shown = [series[name] for name in query.metrics or main.survey.plan.metrics[:1] if name in series]
        timeline = main.survey.timeline
        return Scan(
            query=query,
            period=period,
            grain=grain,
            alerts=tuple(sorted(alerts, key=lambda alert: _rank(alert, query))),
            series=tuple(survey.series(found, 0) for survey, found in shown),
            checked=_checked([table.survey for table in done], too_short),
            partial=tuple(timeline.periods[at] for at in np.flatnonzero(timeline.is_asked & ~timeline.is_complete)),
            batches=tuple(timeline.periods[at] for at in np.flatnonzero(timeline.is_asked & timeline.has_batch)),
            launches=trends.launches(main.survey),
        )


def _metrics_by_fact(query: Query, dataset: Dataset) -> dict[str, tuple[str, ...]]:
    """A usual metric is left out where its table lacks a dimension, or the period, that was asked about."""
    model = dataset.model
    asked = [
        model.dimensions[n] for n in (*query.splits, *(f.dimension for f in query.filters)) if n in model.dimensions
    ]
    able = [fact for fact in model.facts if all(fact in dimension.facts for dimension in asked)]
    able = [fact for fact in able if not query.period or query.period.overlap(dataset.span(fact))] or able
    usual = [name for name in default_metrics(model) if model.metrics[name].fact in able]
    names = query.metrics or usual or [model.default_metric(next(iter(able), None))]
    facts = dict.fromkeys(model.metrics[name].fact for name in names)
    return {fact: tuple(name for name in names if model.metrics[name].fact == fact) for fact in facts}


def _period(query: Query, fact: str, dataset: Dataset) -> Period:
    span = dataset.span(fact)
    if query.period:
        require_covered(query.period, fact, dataset)
    period = query.period or span
    end = min(period.end, span.end)
    earliest = Period.containing(end, "year").shift(1 - MAX_YEARS).start
    return Period(max(period.start, earliest), period.end) if span.start < earliest else period


def grain_for(query: Query, period: Period, fact: str, dataset: Dataset) -> Grain:
    if dataset.model.facts[fact].resolution == "month":
        return "month"
    if query.grain:
        return "week" if query.grain in ("day", "week") else "month"
    is_short = len(dataset.calendar(fact).buckets(dataset.span(fact), "month")) < 2 * MIN_PERIODS
    return "week" if is_short or (period.days < 28 and period.start.day != 1) or period.grain == "week" else "month"


def _survey(
    fact: str, metrics: tuple[str, ...], query: Query, period: Period, grain: Grain, reader: Reader, level: Sensitivity
) -> Survey | None:
    """None where the table has too little to go by."""
    dataset = reader.dataset
    if not period.overlap(dataset.span(fact)) or (grain, dataset.model.facts[fact].resolution) == ("week", "month"):
        return None
    plan, timeline = plan_for(fact, metrics, query, dataset), Timeline.around(period, grain, fact, dataset)
    panels = PanelReader(reader, plan, query, grain, timeline.periods).read()
    if () not in panels or np.count_nonzero(panels[()][LINES]) < MIN_PERIODS:
        return None
    return Survey(dataset, query, plan, timeline, panels, THRESHOLDS[level])


def _alerts(survey: Survey, series: list[Deviations], reader: Reader) -> Iterator[Alert]:
    is_named = bool(survey.query.metrics)
    growth = list(trends.growth_alerts(survey)) if survey.plan.size in survey.plan.metrics else []
    events = {event: _event_alert(survey, event) for event in find_events(survey)}
    # Someone who names a metric wants its outliers, where a routine scan would pass over the milder ones.
    threshold = survey.threshold * (0.75 if is_named else 1.25)
    swings: dict[Swing, Alert] = {}
    for swing in (swing for found in series for swing in find_swings(survey, found, threshold)):
        if event := _behind(survey, swing, list(events)):
            if not events[event].overall:
                events[event] = replace(events[event], overall=survey.figure(swing.run.found, 0, swing.run.periods))
        elif is_named or not any(swing.run.meets(other.run) for other in swings):
            swings[swing] = swing.alert(survey)
    stops = [alert for stop in survey.stops if (alert := trends.stop_alert(survey, stop, reader))]
    if stops and is_named:
        stops[0] = trends.with_worst_period(survey, stops[0], series[0])
    others = [alert for alert in (*events.values(), *swings.values()) if not any(_is_part(alert, g) for g in growth)]
    for alert in (*stops, *growth, *others):
        yield _tidied(survey, alert)


def _event_alert(survey: Survey, event: Event) -> Alert:
    lead = event.lead
    return Alert(
        where=lead.where,
        figures=tuple(survey.figure(run.found, run.row, run.periods) for run in event.runs),
        worth=event.worth,
        series=survey.series(lead.found, lead.row),
        against_peers=lead.found.against_peers,
        coincides=tuple(pair for run in event.namesakes for pair in run.where.items()),
    )


def _behind(survey: Survey, swing: Swing, events: list[Event]) -> Event | None:
    """The event that accounts for a swing of the whole."""
    run, model = swing.run, survey.plan.model
    where: Where = swing.drivers[0].where if swing.drivers else {}
    for event in sorted(events, key=lambda event: -(event.worth or 0)):
        causes = [own for own in event.runs if own.found.check.moves(run.found.check.metric, model) and own.meets(run)]
        worth = sum(abs(own.worth_in(own.shared_with(run))) for own in causes)
        is_enough = worth >= 0.4 * abs(run.worth) or run.found.is_money != event.lead.found.is_money
        if causes and is_enough and may_overlap(survey, event.lead.where, where):
            return event
    return None


def _is_part(alert: Alert, growth: Alert) -> bool:
    is_volume = alert.figures[0].lever in ("level", "orders") and alert.figures[0].gap * growth.figures[0].gap > 0
    named = {*alert.where.items(), *alert.coincides}
    return is_volume and growth.where.items() <= named and bool(alert.period.overlap(growth.period))


def _tidied(survey: Survey, alert: Alert) -> Alert:
    """Names every member of the slice, those of the scope too, and only the other names that add something."""
    model, filters = survey.plan.model, survey.query.filters
    scope = {
        f.dimension: f.members[0] for f in filters if len(f.members) == 1 and not f.exclude and BLANK not in f.members
    }
    where = {**scope, **alert.where}
    coincides: dict[str, str] = {}
    for name, member in alert.coincides:
        is_implied = any(name == other or name in model.ancestors(other) for other in where)
        is_repeat = any(
            other in (name, *model.ancestors(name)) or name in model.ancestors(other) for other in coincides
        )
        if not (is_implied or is_repeat or member in where.values()):
            coincides[name] = member
    return replace(alert, where=where, coincides=tuple(coincides.items())[:MAX_COINCIDING])


def _rank(alert: Alert, query: Query) -> tuple[bool, bool, float]:
    """By money; then what has no price, by how far it is from the expected. A named metric's own swings lead."""
    figure = alert.overall or alert.figures[0]
    distance = abs(figure.gap) / (max(abs(figure.actual), abs(figure.expected)) or 1)
    return not (query.metrics and alert.overall), alert.worth is None, -(alert.worth or distance)


def _checked(surveys: list[Survey], too_short: list[str]) -> Checked:
    dataset, query = surveys[0].dataset, surveys[0].query
    dimensions = tuple(dict.fromkeys(name for s in surveys for name in (*s.plan.combined, *s.plan.single)))
    limits = {name: member_limit(name, query) for name in dimensions}
    return Checked(
        metrics=tuple(name for survey in surveys for name in survey.plan.metrics),
        dimensions=dimensions,
        combined=surveys[0].plan.combined,
        capped={name: limit for name, limit in limits.items() if len(dataset.members(name)) > limit},
        too_short=tuple(too_short),
    )
