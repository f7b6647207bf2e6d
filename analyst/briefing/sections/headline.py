"""The one sentence at the top. It gives figures and their directions, and never an adjective for them."""

from statistics import median

from analyst.analysis.anomalies.alerts import Alert
from analyst.answers.anomalies.words import amount, during, where_text
from analyst.answers.answer import Finding
from analyst.answers.reading import members_text
from analyst.briefing.figures.edition import Edition
from analyst.briefing.figures.kpis import Against, Comparison, KpiRow, Kpis
from analyst.briefing.figures.outline import driver_splits
from analyst.briefing.sections.basis import kpi_figures
from analyst.briefing.sections.passage import Passage, Words
from analyst.briefing.sections.watch import alert_figures, telling_figure
from analyst.semantic.formatting import listing

SECOND_LINES = ("margin_pct", "margin")  # the first that the KPIs have is watched beside the top line
USUAL_SWINGS = 4  # times the median swing: about 2.7 standard deviations
LEAST_NEWS = {"percent": 10, "points": 2}
ALWAYS_NEWS = 3  # times the least
LEAST_HISTORY = 5
MATERIAL = 0.05  # of the top line


def second_line(kpis: Kpis, edition: Edition) -> str | None:
    names = {row.name for row in kpis.rows if row.value is not None} - {edition.metric}
    return next((name for name in SECOND_LINES if name in names), None)


def leading_metric(kpis: Kpis, edition: Edition) -> str:
    """The top line, unless that kept to its usual range and the margin did not."""
    second = second_line(kpis, edition)
    return second if second and _is_news(kpis[second]) and not _is_news(kpis[edition.metric]) else edition.metric


def write_headline(kpis: Kpis, alerts: tuple[Alert, ...], edition: Edition) -> Finding:
    """Missing data matters most, then a KPI outside its usual range or a material alert, and else the top line."""
    say = Words(edition)
    if not edition.is_covered:
        span = say.dates(edition.dataset.calendar().span)
        return say.line(f"The data does not include {edition.whole.label}: its {say.rows} run from {span}.")
    if edition.period not in kpis.active:
        return say.line(_empty(say))
    top, lead = kpis[edition.metric], kpis[leading_metric(kpis, edition)]
    figures = kpi_figures(edition, *([top] if lead is top else [lead, top]))
    if edition.stops:
        return say.line(_stopped(top, say), figures)
    alert = next((alert for alert in alerts if _is_material(alert, top, edition)), None)
    if lead is not top and (alert is None or lead.tone("average") == "bad"):
        return say.line(f"{standing(lead, say, say.scope)}, while {say.level(top.name, top.value)}.", figures)
    if alert and not _is_news(top):
        return say.line(f"{_alert_clause(alert, say)}.", *alert_figures(alert, edition))
    return say.line(f"{standing(top, say, say.scope)}{_setting(say)}.", figures)


def standing(row: KpiRow, say: Words, scope: str = "") -> str:
    """Such as "revenue was $5,000, up 5.0% on the week before but 82.6% below its four-week average"."""
    level = say.level(row.name, row.value, scope)
    kinds = _telling(row, say.edition)
    if not kinds:
        return level
    is_mixed = len(kinds) > 1 and row.against[kinds[0]].direction * row.against[kinds[1]].direction < 0
    clauses = (_relation(row.against[kind], kind, say) for kind in kinds)
    return f"{level}, {listing(clauses, 'but' if is_mixed else 'and')}"


def _telling(row: KpiRow, edition: Edition) -> list[Against]:
    """The period before, and a longer view: the one that contradicts it, if either does."""
    longer: list[Against] = ["average", "year_earlier"] if edition.grain == "week" else ["year_earlier", "average"]
    longer = [kind for kind in longer if kind in row.against]
    if (before := row.against.get("before")) is None:
        return longer[:1]
    longer.sort(key=lambda kind: row.against[kind].direction * before.direction >= 0)
    return ["before", *longer[:1]]


def _relation(comparison: Comparison, kind: Against, say: Words) -> str:
    name, is_up = say.against(kind), comparison.direction > 0
    if not comparison.direction:
        return f"level with {name}"
    if kind == "average":
        return f"{say.size(comparison)} {'above' if is_up else 'below'} {name}"
    return f"{'up' if is_up else 'down'} {say.size(comparison)} on {name}"


def _stopped(top: KpiRow, say: Words) -> str:
    """The fall is given, since a reader will see it anyway, but after its cause."""
    average = top.against.get("average")
    fall = f", {_relation(average, 'average', say)}," if average and average.direction < 0 else ""
    figure = f"{top.metric.label} of {say.figure(top.value, top.name)}{say.scope}"
    return f"{say.stopped(say.edition.stops)} have stopped in the data, so {figure}{fall} is incomplete."


def _setting(say: Words) -> str:
    edition = say.edition
    if edition.is_first:
        return f" in the data's first {'days' if edition.is_part else edition.grain}, with nothing earlier to compare"
    return "" if edition.before or edition.year_earlier else f", with no like {edition.grain} before it to compare"


def _empty(say: Words) -> str:
    edition = say.edition
    nothing = f"The data has no {say.rows}{say.scope} for {say.dates(edition.period)}"
    if edition.stops:
        return f"{nothing}: {say.stopped(edition.stops)} have stopped in the data."
    if edition.is_between_batches:
        return f"{nothing}, as is usual between its monthly batches."
    return f"{nothing}: either there were none, or they have not been loaded."


def _is_news(row: KpiRow) -> bool:
    """Whether it stands far from its recent average: by a lot, or by the measure of its own usual swing."""
    if (comparison := row.against.get("average")) is None:
        return False
    size = abs(comparison.change) / LEAST_NEWS.get(comparison.unit, abs(comparison.base) / 10 or 1)
    history = [value for _, value in row.trend[:-1] if value is not None]
    if size < 1 or len(history) < LEAST_HISTORY:
        return size >= ALWAYS_NEWS
    swing = median(abs(value - median(history)) for value in history)
    return size >= ALWAYS_NEWS or abs(comparison.difference) > USUAL_SWINGS * swing


def _is_material(alert: Alert, top: KpiRow, edition: Edition) -> bool:
    """Slow growth is not this period's news. The rest must move the whole, be worth enough, or with no price last."""
    if alert.kind not in ("outlier", "shift") or (alert.metric == top.name and not _is_narrower(alert, edition)):
        return False
    # A promotion that ends, or a colour, is for the watch list.
    if not alert.where.keys() <= {*driver_splits(edition.dataset), *(item.dimension for item in edition.filters)}:
        return False
    if alert.overall and alert.where:
        return True
    if alert.worth is None or top.metric.unit != "money":
        is_broad = alert.where.keys() <= {*edition.model.overview, *(item.dimension for item in edition.filters)}
        return is_broad and bool(alert.where) and alert.period.days > edition.whole.days
    return alert.worth >= MATERIAL * abs(top.value or 0)


def _is_narrower(alert: Alert, edition: Edition) -> bool:
    """Whether it is about a narrower slice than the briefing is."""
    return not alert.where.keys() <= {item.dimension for item in edition.filters}


def _alert_clause(alert: Alert, say: Words) -> str:
    model, figure = say.model, telling_figure(alert, say.model)
    actual, expected = (amount(value, figure.metric, model) for value in (figure.actual, figure.expected))
    subject = say.label(figure.metric) + (f" for {where_text(alert.where, model)}" if alert.where else say.scope)
    then = "" if figure.period == say.edition.period else f" {during(figure.period)}"
    return f"{subject}{then} {say.was(figure.metric)} {actual}, against an expected {expected}"


def like_for_like(kpis: Kpis, edition: Edition) -> Passage:
    """The top line without the stopped feeds. `kpis` were read without them."""
    say, without = Words(edition), listing(members_text(stop.filter, edition.model) for stop in edition.stops)
    text = f"Like for like, leaving out {without}, {standing(kpis[edition.metric], say)}."
    return Passage((say.line(text, kpi_figures(edition, kpis[edition.metric])),))
