"""A scan in words. Every figure in them stands in `tables.alert_tables`."""

from collections.abc import Iterator
from dataclasses import replace

from analyst.analysis.anomalies.alerts import MARGIN_LEVERS, Alert, Figure, Scan, Where
from analyst.analysis.batches import batch_days
from analyst.answers.answer import Call, Suggestion
from analyst.answers.reading import scope
from analyst.datasets.dataset import Dataset
from analyst.language.phrases import dimension_label, member_text, period_text, when
from analyst.semantic.formatting import Formatter, capitalised, listing
from analyst.semantic.model import SemanticModel
from analyst.semantic.periods import Period, day_label
from analyst.semantic.query import Query

EVERYTHING = "the whole"
LAUNCHES_NAMED = 4
# What a lever's figure means when it is below the expected, and when above.
_CAUSES = {
    "price": ("lower prices", "higher prices"),
    "discount": ("less discount", "more discount"),
    "cost": ("lower unit costs", "higher unit costs"),
    "freight": ("a lower freight rate", "a higher freight rate"),
    "quantity": ("smaller quantities", "larger quantities"),
    "orders": ("fewer orders", "more orders"),
}


def where_text(where: Where, model: SemanticModel) -> str:
    """Such as "Northwest / Bikes". A member of a lesser dimension is told apart by that dimension's name."""
    names = (
        member_text(member, dimension_label(name, model)) if name in model.overview else _named(name, member, model)
        for name, member in where.items()
    )
    return " / ".join(names) or EVERYTHING


def during(period: Period) -> str:
    """Such as "in May 2024", or "from April to June 2026": a run is never named as a quarter."""
    if period.months and period.months > 1:
        return f"from {f'{period.start:%B %Y}'.removesuffix(f' {period.end.year}')} to {period.end:%B %Y}"
    return when(period).strip()


def driver_text(alert: Alert, model: SemanticModel) -> str:
    """A few words on what happened, such as "more discount and a higher freight rate"."""
    rose = alert.figures[0].gap > 0
    causes = {
        "stopped": "its rows stop in the extract",
        "growth": f"steady {'growth' if rose else 'decline'}",
        "launch": "a launch",
        "shift": f"a lasting step {'up' if rose else 'down'}",
    }
    cause = causes.get(alert.kind) or listing(dict.fromkeys(_cause(figure, model) for figure in alert.figures))
    return cause + _coinciding(alert, model)


def alert_sentence(alert: Alert, dataset: Dataset) -> str:
    model, overall = dataset.model, alert.overall
    if overall and (alert.kind != "outlier" or alert.figures[0].lever == "level"):
        return _from_the_whole(alert, overall, model)
    place = where_text(alert.where, model) + _coinciding(alert, model)
    opening = place if place.startswith(tuple(alert.where.values())) else capitalised(place)  # "iPhone" stays so
    sentence = f"{opening} {during(alert.period)}: {_detail(alert, model)}{_size(alert, model)}"
    if overall and alert.where:
        then = "" if alert.period == overall.period else f" {during(overall.period)}"
        sentence += f"; overall, {_against(overall, model, then=then)}"
    return f"{sentence}."


def headline(scan: Scan, dataset: Dataset) -> str:
    model, query = dataset.model, scan.query
    subject = f" in {_labels(query.metrics, model)}" if query.metrics else ""
    asked = f"{subject}{scope(query.filters, model)}{when(scan.period) if query.period else ''}"
    if not scan.alerts:
        return f"Nothing unusual{asked}."
    first, count = scan.alerts[0], len(scan.alerts)
    if query.metrics and (overall := first.overall):
        figure = amount(overall.actual, overall.metric, model)
        named = f"{capitalised(model.metrics[overall.metric].label)}{scope(query.filters, model)}"
        others = {1: "", 2: ", and there is 1 other alert"}.get(count, f", and there are {count - 1:,} other alerts")
        return f"{named} stands out {during(overall.period)}, at {figure}{others}."
    lead = where_text(first.where, model) if first.where else f"overall {model.metrics[first.metric].label}"
    if first.period != scan.period:
        lead += f" {during(first.period)}"
    return f"One alert{asked}: {lead}." if count == 1 else f"{count:,} alerts{asked}, led by {lead}."


def range_sentence(scan: Scan, dataset: Dataset) -> str:
    """For a named metric with no swing of its own: how far it did go. Empty where it has one."""
    series, model = scan.series[0], dataset.model
    values = {p.period: p.actual for p in series.points if p.period.overlap(scan.period) and p.actual is not None}
    has_swing = any(alert.overall and alert.overall.metric == series.metric for alert in scan.alerts)
    if has_swing or not scan.query.metrics or not values:
        return ""
    low, high = (pick(values, key=lambda period: values[period]) for pick in (min, max))
    lowest, highest = (f"{amount(values[period], series.metric, model)} {during(period)}" for period in (low, high))
    extent = f"it was {lowest}" if low == high else f"its lowest was {lowest}, and its highest {highest}"
    return f"No {scan.grain} stands out in {model.metrics[series.metric].label} as a whole: {extent}."


def scan_reading(scan: Scan, dataset: Dataset) -> str:
    model, query = dataset.model, scan.query
    subject = _labels(query.metrics, model) or "the key metrics"
    by = listing(dimension_label(name, model) for name in (scan.grain, *query.splits))
    return f"Anything unusual in {subject} by {by}{scope(query.filters, model)}, {period_text(scan.period)}"


def checked_note(scan: Scan, dataset: Dataset) -> str:
    model, checked = dataset.model, scan.checked
    text = f"Checked {_labels(checked.metrics, model)} by {scan.grain}, in total"
    if checked.dimensions:
        text += f" and by {listing(dimension_label(name, model) for name in checked.dimensions)}"
    if len(checked.combined) > 1:
        text += f", with {listing(dimension_label(name, model) for name in checked.combined)} also in combination"
    capped = listing(dimension_label(name, model, plural=True) for name in checked.capped)
    return f"{text}." + (f" Only the largest {capped} were checked one by one." if capped else "")


def scan_notes(scan: Scan, dataset: Dataset) -> Iterator[str]:
    """What was checked, and what was seen and passed over."""
    model = dataset.model
    yield checked_note(scan, dataset)
    if any(model.metrics[name].is_balance for name in scan.checked.metrics):
        yield f"A balance is taken at the end of each {scan.grain}. For an alert of several, it is their mean."
    if scan.checked.too_short:
        yield f"There is too little history to check {_labels(scan.checked.too_short, model)}."
    if scan.partial:
        periods = listing(period.label for period in scan.partial)
        yield f"The data covers {periods} only in part, so the totals there were not compared with whole {scan.grain}s."
    if scan.batches:
        yield "Some rows are booked in one batch a month. A week with a batch was compared only with others like it."
    if scan.launches:
        first = (f"{where_text(one.where, model)} {during(one.period)}" for one in scan.launches[-LAUNCHES_NAMED:])
        yield f"A launch is not counted as a fault. New in the data: {listing(first)}."


def explanation(alert: Alert, scan: Scan, dataset: Dataset) -> Suggestion:
    """The call that breaks an alert down: its slice or, where the swing was found there, the whole scope."""
    model, own = dataset.model, alert.figures[0]
    figure = (own.lever == "level" and alert.overall) or own
    where = alert.where if figure is own and alert.kind != "stopped" else {}
    query = breakdown(replace(alert, where=where), figure, scan, dataset)
    if figure.lever in MARGIN_LEVERS and "margin" in model.metrics:
        query = query.but(metrics=("margin",))  # its bridge has a bar for each of them
    subject = where_text(where, model) if where else f"overall {model.metrics[query.metrics[0]].label}"
    return Suggestion(f"Explain {subject} {during(figure.period)}", Call("explain_change", query.to_json()))


def breakdown(alert: Alert, figure: Figure, scan: Scan, dataset: Dataset) -> Query:
    """One figure in the alert's slice, and the period to set it against."""
    earlier = figure.period.year_earlier() if alert.kind == "growth" else _like_period(figure, dataset)
    query = scan.query.bare(metrics=(figure.metric,), period=figure.period).but(compare=earlier)
    for name, member in alert.where.items():
        query = query.narrowed(name, member)
    return query


def amount(value: float, metric: str, model: SemanticModel) -> str:
    unit = model.metrics[metric].unit
    return Formatter(model.currency).short(round(value) if unit == "count" else value, unit)


def _like_period(figure: Figure, dataset: Dataset) -> Period:
    """The period before, skipping weeks that differ in their batches. At the start of the data, the one after."""
    period, fact = figure.period, dataset.model.metrics[figure.metric].fact
    batches, calendar = batch_days(dataset, fact), dataset.calendar(fact)

    def is_like(other: Period) -> bool:
        has_batch = [any(day in one for day in batches) for one in (period, other)]
        return calendar.is_finished(other) and (bool(period.months) or has_batch[0] == has_batch[1])

    nearby = (period.shift(steps) for steps in (*range(-1, -6, -1), *range(1, 6)))
    return next(filter(is_like, nearby), period.shift(-1))


def _from_the_whole(alert: Alert, overall: Figure, model: SemanticModel) -> str:
    """For an alert that was found in the scope's own series, and traced to a slice from there."""
    verb = "stepped to" if alert.kind in ("shift", "launch") else None
    whole = capitalised(_against(overall, model, verb, f" {during(overall.period)}"))
    is_placed = alert.figures != (overall,)
    place = where_text(alert.where, model) + _coinciding(alert, model) if is_placed else _namesakes(alert, model)
    if alert.kind == "stopped":
        return f"{whole}, because the data is incomplete: for {place}, {_detail(alert, model)} {during(alert.period)}."
    if alert.kind == "launch":
        return f"{whole}, with the launch of {place}."
    if is_placed:
        return f"{whole}, driven by {place}, where {_detail(alert, model)}."
    return f"{whole}, driven by {place}." if place else f"{whole}, and no one slice accounts for that."


def _size(alert: Alert, model: SemanticModel) -> str:
    if not alert.worth or alert.kind == "stopped":
        return ""
    worth = Formatter(model.currency).short(alert.worth, "money")
    is_loss = all(_takes_margin(figure, model) for figure in alert.figures)
    return f", which took {worth} off margin" if is_loss else f", worth {worth}"


def _takes_margin(figure: Figure, model: SemanticModel) -> bool:
    parts = model.metrics["margin"].parts if "margin" in model.metrics else {}
    if not parts:
        return False
    is_cost = figure.lever == "discount" or parts.get(figure.lever) == -1
    return figure.gap < 0 if figure.lever == "price" else figure.gap > 0 and is_cost


def _detail(alert: Alert, model: SemanticModel) -> str:
    first = alert.figures[0]
    if alert.last_day:
        rows, usual = model.facts[model.main_fact].label, amount(first.expected, first.metric, model)
        ended = f"{rows} stop in this extract on {day_label(alert.last_day)}"
        return f"{ended}, and at the earlier pace {model.metrics[first.metric].label} would have been {usual}"
    if alert.kind == "growth":
        pace = "at the others' pace since a year earlier"
        return f"{driver_text(alert, model)} took {_against(first, model, 'to')} {pace}"
    return listing(_clause(figure, model) for figure in alert.figures)


def _clause(figure: Figure, model: SemanticModel) -> str:
    if figure.lever in ("price", "cost", "freight", "quantity") and not model.metrics[figure.metric].ratio:
        return f"{_cause(figure, model)} took {_against(figure, model, 'to')}"
    return _against(figure, model)


def _against(figure: Figure, model: SemanticModel, verb: str | None = None, then: str = "") -> str:
    metric = model.metrics[figure.metric]
    actual, expected = (amount(value, figure.metric, model) for value in (figure.actual, figure.expected))
    verb = verb or ("was" if metric.ratio else "came to")
    return f"{metric.label} {verb} {actual}{then} against an expected {expected}"


def _cause(figure: Figure, model: SemanticModel) -> str:
    label = model.metrics[figure.metric].label
    return _CAUSES.get(figure.lever, (f"lower {label}", f"higher {label}"))[figure.gap > 0]


def _coinciding(alert: Alert, model: SemanticModel) -> str:
    return f" (mostly {_namesakes(alert, model)})" if alert.coincides else ""


def _namesakes(alert: Alert, model: SemanticModel) -> str:
    return listing(_named(name, member, model) for name, member in alert.coincides)


def _named(dimension: str, member: str, model: SemanticModel) -> str:
    label = dimension_label(dimension, model)
    return member if label.casefold() in member.casefold() else f"{label} {member}"


def _labels(metrics: tuple[str, ...], model: SemanticModel) -> str:
    return listing(model.metrics[name].label for name in metrics)
