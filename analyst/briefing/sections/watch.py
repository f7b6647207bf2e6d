"""The watch list: the anomaly runs that touch the period, or what was checked."""

from collections.abc import Sequence
from dataclasses import replace

from analyst.analysis.anomalies.alerts import MARGIN_LEVERS, Alert, Figure, Scan
from analyst.analysis.anomalies.scanning import scan
from analyst.analysis.changes import is_level
from analyst.answers.anomalies.explained import without_explained
from analyst.answers.anomalies.words import EVERYTHING, alert_sentence, breakdown, during, where_text
from analyst.answers.answer import Call, Suggestion
from analyst.answers.tables import Column, Table
from analyst.briefing.figures.edition import Edition
from analyst.briefing.figures.outline import skipped_dimensions
from analyst.briefing.sections.closing import trend
from analyst.briefing.sections.passage import Passage, Words, opening
from analyst.datasets.explained import Explained
from analyst.datasets.reader import Reader
from analyst.errors import NotInData
from analyst.language.phrases import dimension_label
from analyst.semantic.formatting import capitalised, change_unit, listing
from analyst.semantic.model import SemanticModel
from analyst.semantic.periods import day_label

SHOWN = 3
# What has just gone wrong comes before slow growth, and before the stopped feeds that the headline already names.
_LATER = {"growth": 1, "launch": 1, "stopped": 2}


def watch_list(
    edition: Edition, is_empty: bool, reader: Reader, explained: Sequence[Explained]
) -> tuple[Passage, tuple[Alert, ...]]:
    say, grain = Words(edition), "week" if edition.grain == "week" else "month"
    query = edition.query().but(metrics=(), period=edition.whole, grain=grain)
    try:
        found = scan(query, reader, skipped=skipped_dimensions(edition.dataset))
    except NotInData as lack:
        return Passage((say.line(f"Not checked. {lack.message}"),)), ()
    found, left_out = without_explained(found, explained)
    notes = (left_out,) if left_out else ()
    # Where a whole period has no rows, each slice's shortfall is no news of its own.
    main = edition.model.metrics_of(edition.model.main_fact) if is_empty else ()
    news = [alert for alert in found.alerts if alert.metric not in main or alert.kind == "stopped"]
    alerts = tuple(sorted(news, key=lambda alert: _LATER.get(alert.kind, 0)))[:SHOWN]
    if not alerts:
        return Passage((say.line(_nothing(found, edition, is_empty)),), notes=notes), ()
    follow_ups = [_follow_up(alert, found, edition, reader) for alert in alerts if alert.kind != "stopped"]
    if len(news) > SHOWN:
        text = "More alerts than fit on this page: does any of the others need action?"
        follow_ups.insert(1, Suggestion(text, Call("detect_anomalies", query.to_json())))
    lines = tuple(say.line(_sentence(alert, edition), *alert_figures(alert, edition)) for alert in alerts)
    return Passage(lines, tuple(follow_ups), notes), alerts


def alert_figures(alert: Alert, edition: Edition) -> list[Table]:
    """A table for each of its figures, whose title says where and when."""
    model, tables = edition.model, []
    names = ", ".join([where_text(alert.where, model), *(member for _, member in alert.coincides)])
    for figure in alert.figures:
        name, metric = figure.metric, model.metrics[figure.metric]
        columns = (
            Column(name, capitalised(metric.label), metric.unit, name),
            Column("expected", "Expected", metric.unit, name),
            Column("difference", "Difference", change_unit(metric.unit), name, is_change=True),
            Column("worth_in_margin" if figure.lever in MARGIN_LEVERS else "worth", "Worth", "money"),
        )
        title = f"{capitalised(names)} {during(figure.period)}"
        title += f", with its last rows on {day_label(alert.last_day)}" if alert.last_day else ""
        tables.append(Table(columns, [(figure.actual, figure.expected, figure.gap, alert.worth)], title))
    return tables


def telling_figure(alert: Alert, model: SemanticModel) -> Figure:
    """Its first figure; or where it has no price, a percentage, which needs no unit explained."""
    rates = (figure for figure in alert.figures if model.metrics[figure.metric].unit == "percent")
    return next(rates, alert.figures[0]) if alert.worth is None else alert.figures[0]


def _sentence(alert: Alert, edition: Edition) -> str:
    """Where and when come first in each, so that the list can be skimmed. The KPIs show what it did to the whole."""
    text = alert_sentence(replace(alert, overall=None), edition.dataset)
    return text if alert.where else text.replace(capitalised(EVERYTHING), "Overall", 1)


def _nothing(found: Scan, edition: Edition, is_empty: bool) -> str:
    model, checked = edition.model, found.checked
    splits = [dimension_label(name, model) for name in checked.dimensions]
    metrics = listing(model.metrics[name].label for name in checked.metrics)
    lacks_rows = (is_empty or edition.stops) and not edition.is_between_batches
    beyond = " beyond the missing rows" if lacks_rows else ""
    by = f", in total and by {listing(splits)}" if splits else ""
    part = f" Totals were not judged for a part {found.grain}." if found.partial else ""
    return f"Nothing unusual{beyond}. Checked {metrics}{by}.{part}"


def _follow_up(alert: Alert, found: Scan, edition: Edition, reader: Reader) -> Suggestion:
    model, say, figure = edition.model, Words(edition), telling_figure(alert, edition.model)
    metric, is_up = model.metrics[figure.metric], figure.gap > 0
    place = opening(where_text(alert.where, model) if alert.where else metric.label)
    if alert.kind in ("growth", "launch"):
        text = f"{place}: does the plan allow for its {'growth' if is_up else 'decline'}?"
    else:
        then = "will it last" if metric.good in ("neither", "up" if is_up else "down") else "who is putting it right"
        subject = f"{say.was(figure.metric)} {metric.label}" if alert.where else "was it"
        text = f"{place}: why {subject} {'higher' if is_up else 'lower'} than expected, and {then}?"
    query = breakdown(alert, figure, found, edition.dataset)
    # A figure can be higher than expected and still have fallen. Then no change explains it, and its history is shown.
    now, before = (reader.query(query.bare(period=period)).rows[0][0] for period in (query.period, query.compare))
    if now is None or before is None or is_level(before, now) or (now > before) != is_up:
        return Suggestion(text, trend(edition, metrics=query.metrics, filters=query.filters, grain=found.grain))
    return Suggestion(text, Call("explain_change", query.to_json()))
