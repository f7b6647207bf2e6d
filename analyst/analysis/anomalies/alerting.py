"""One table's alerts: its stops, trends, events and swings, with each told once."""

import math
from dataclasses import replace

from analyst.analysis.anomalies import trends
from analyst.analysis.anomalies.alerts import Alert, Where
from analyst.analysis.anomalies.events import Event, find_events
from analyst.analysis.anomalies.places import may_overlap
from analyst.analysis.anomalies.survey import Deviations, Survey
from analyst.analysis.anomalies.wholes import Swing, find_swings
from analyst.datasets.reader import Reader
from analyst.semantic.query import BLANK

MAX_COINCIDING = 2


def find_alerts(survey: Survey, series: list[Deviations], reader: Reader) -> list[Alert]:
    """`series` are the whole scope's, one for each metric."""
    stops = [alert for stop in survey.stops if (alert := trends.stop_alert(survey, stop, reader))]
    if stops and survey.query.metrics:
        stops[0] = trends.with_worst_period(survey, stops[0], series[0])
    growth = list(trends.growth_alerts(survey)) if survey.plan.size in survey.plan.metrics else []
    others = [alert for alert in _outliers(survey, series) if not any(_is_part(alert, trend) for trend in growth)]
    told = (alert for alert in (*stops, *growth, *others) if all(math.isfinite(f.gap) for f in alert.figures))
    return [_tidied(survey, alert) for alert in told]


def _outliers(survey: Survey, series: list[Deviations]) -> list[Alert]:
    """The slices' events, and the swings of the whole that no event accounts for."""
    is_named = bool(survey.query.metrics)
    events = {event: _event_alert(survey, event) for event in find_events(survey)}
    # Someone who names a metric wants its outliers, where a routine scan would pass over the milder ones.
    threshold = survey.threshold * (0.75 if is_named else 1.25)
    swings: list[Swing] = []
    for swing in (swing for found in series for swing in find_swings(survey, found, threshold)):
        if event := _behind(survey, swing, list(events)):
            if not events[event].overall:
                events[event] = replace(events[event], overall=survey.figure(swing.run.found, 0, swing.run.periods))
        elif is_named or not any(swing.run.meets(other.run) for other in swings):
            swings.append(swing)
    return [*events.values(), *(swing.alert(survey) for swing in swings)]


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
