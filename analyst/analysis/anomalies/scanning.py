"""A scan from end to end: read each table, find its events, and rank them."""

import threading
from collections.abc import Collection
from dataclasses import replace
from functools import partial
from itertools import compress
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from analyst.analysis.anomalies import trends
from analyst.analysis.anomalies.alerting import find_alerts
from analyst.analysis.anomalies.alerts import Alert, Checked, Figure, Scan, Sensitivity
from analyst.analysis.anomalies.checks import LINES, Plan, default_metrics, member_limit, plan_for
from analyst.analysis.anomalies.measuring import own_series
from analyst.analysis.anomalies.reading import PanelReader
from analyst.analysis.anomalies.survey import Deviations, Survey
from analyst.analysis.anomalies.timeline import Timeline
from analyst.analysis.balances import at_period_ends
from analyst.datasets.binding import require_covered
from analyst.datasets.dataset import Dataset
from analyst.datasets.reader import Reader
from analyst.engines.base import Engine
from analyst.errors import NotInData
from analyst.semantic.model import SemanticModel
from analyst.semantic.periods import Grain, Period
from analyst.semantic.query import Query

THRESHOLDS: dict[Sensitivity, float] = {"low": 6.0, "normal": 4.0, "high": 3.0}  # standard deviations
MIN_PERIODS = 5
MAX_YEARS = 10

_turns: WeakKeyDictionary[Engine, threading.Lock] = WeakKeyDictionary()


class _Examined(NamedTuple):
    survey: Survey
    series: list[Deviations]  # of each metric, for the whole scope
    alerts: list[Alert]


def scan(query: Query, reader: Reader, sensitivity: Sensitivity = "normal", skipped: Collection[str] = ()) -> Scan:
    """`query` must be bound. With no metrics in it, the data set's usual ones are checked.

    The `skipped` dimensions are not searched.
    """
    dataset = reader.dataset
    by_fact = _metrics_by_fact(query, dataset)
    first = next(iter(by_fact))
    period = _period(query, first, dataset)
    grain = grain_for(query, period, first, dataset)
    names, log = [name for metrics in by_fact.values() for name in metrics], reader.log
    reader = Reader(at_period_ends(dataset, names, grain))
    reader.log, by_fact = log, _by_fact(names, reader.model)
    plans = [plan_for(fact, metrics, query, reader.dataset, skipped) for fact, metrics in by_fact.items()]
    jobs = [partial(_examine, plan, query, period, grain, THRESHOLDS[sensitivity]) for plan in plans]
    # Scans of one database take turns. Side by side they would end no sooner, and each holds about 100 MB.
    with _turns.setdefault(dataset.engine, threading.Lock()):
        examined = reader.alongside(jobs)
    if examined[0] is None:
        raise NotInData(
            "enough history to tell what is unusual", f"That takes rows in at least {MIN_PERIODS} {grain}s."
        )
    too_short = [name for plan, table in zip(plans, examined, strict=True) if not table for name in plan.metrics]
    found = _summed_up(query, period, [table for table in examined if table], too_short)
    return replace(found, alerts=tuple(_with_mean_balances(alert, grain, dataset.model) for alert in found.alerts))


def _with_mean_balances(alert: Alert, grain: Grain, model: SemanticModel) -> Alert:
    def periods(figure: Figure) -> int:
        return len(figure.period.buckets(grain)) if model.metrics[figure.metric].is_balance else 1

    def mean(figure: Figure) -> Figure:
        return replace(figure, actual=figure.actual / periods(figure), expected=figure.expected / periods(figure))

    figures, worth = tuple(map(mean, alert.figures)), alert.worth and alert.worth / periods(alert.figures[0])
    return replace(alert, figures=figures, worth=worth, overall=alert.overall and mean(alert.overall))


@np.errstate(all="ignore")  # NaN stands for "no value" throughout
def _examine(
    plan: Plan, query: Query, period: Period, grain: Grain, threshold: float, reader: Reader
) -> _Examined | None:
    """None where the table has too little to go by."""
    dataset = reader.dataset
    is_too_coarse = grain == "week" and dataset.model.facts[plan.fact].resolution == "month"
    if is_too_coarse or not period.overlap(dataset.span(plan.fact)):
        return None
    timeline = Timeline.around(period, grain, plan.fact, dataset)
    panels = PanelReader(reader, plan, query, timeline).read()
    if () not in panels or np.count_nonzero(panels[()][LINES]) < MIN_PERIODS:
        return None
    survey = Survey(dataset, query, plan, timeline, panels, threshold)
    series = [own_series(survey, name) for name in plan.metrics]
    return _Examined(survey, series, find_alerts(survey, series, reader))


@np.errstate(all="ignore")
def _summed_up(query: Query, period: Period, tables: list[_Examined], too_short: list[str]) -> Scan:
    main, timeline = tables[0].survey, tables[0].survey.timeline
    series = {found.check.metric: (table.survey, found) for table in tables for found in table.series}
    shown = [series[name] for name in query.metrics or main.plan.metrics[:1] if name in series]
    alerts = [alert for table in tables for alert in table.alerts]
    return Scan(
        query=query,
        period=period,
        grain=timeline.grain,
        alerts=tuple(sorted(alerts, key=lambda alert: _rank(alert, query))),
        series=tuple(survey.series(found, 0) for survey, found in shown),
        checked=_checked([table.survey for table in tables], too_short),
        partial=tuple(compress(timeline.periods, timeline.is_asked & ~timeline.is_complete)),
        batches=tuple(compress(timeline.periods, timeline.is_asked & timeline.has_batch)),
        launches=trends.launches(main),
    )


def _metrics_by_fact(query: Query, dataset: Dataset) -> dict[str, tuple[str, ...]]:
    """A usual metric is left out where its table lacks a dimension, or the period, that was asked about."""
    model = dataset.model
    asked = [model.dimensions[name] for name in query.dimensions]
    able = [fact for fact in model.actual_facts if all(fact in dimension.facts for dimension in asked)]
    able = [fact for fact in able if not query.period or query.period.overlap(dataset.span(fact))] or able
    usual = [name for name in default_metrics(model) if model.metrics[name].fact in able]
    return _by_fact(query.metrics or usual or [model.default_metric(next(iter(able), None))], model)


def _by_fact(names: Collection[str], model: SemanticModel) -> dict[str, tuple[str, ...]]:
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
