"""Estimate a metric for a period that is in the future, or reaches into it."""

from collections.abc import Iterable
from dataclasses import replace

from analyst.analysis.coverage import is_complete, stops_affecting
from analyst.answers.answer import ESTIMATE_LABEL, MAX_BULLETS, Call, Finding, Suggestion
from analyst.answers.forecasts import forecast_finding
from analyst.answers.reading import describe
from analyst.datasets.binding import bind, require_covered
from analyst.datasets.dataset import Dataset
from analyst.errors import BadCall, Refused
from analyst.language.phrases import dimension_label
from analyst.semantic.formatting import capitalised
from analyst.semantic.periods import Period
from analyst.semantic.query import Query
from analyst.tools.catalog.query_metric import query_metric
from analyst.tools.scoping import with_language
from analyst.tools.toolbox import Tool, Workspace

MAX_METRICS = 5
MAX_ROWS = 400


@with_language()
def forecast(asked: Query, workspace: Workspace) -> Finding:
    dataset = workspace.dataset
    query, period = _bound(asked, dataset)
    if _is_history(query, period, dataset):
        known = query_metric(query, workspace)
        note = f"{capitalised(period.label)} is in the data, so these are actual figures."
        return replace(known, notes=(note, *known.notes))
    first, *others = (forecast_finding(query.but(metrics=(name,)), period, workspace.reader) for name in query.metrics)
    also = [capitalised(other.headline.removeprefix(f"{ESTIMATE_LABEL}: ")) for other in others]
    bullets = (*first.bullets[:1], *also, *first.bullets[1:])
    return replace(
        first,
        bullets=bullets[:MAX_BULLETS],
        reading=f"Forecast: {describe(query, dataset)}",
        notes=tuple(
            dict.fromkeys((*bullets[MAX_BULLETS:], *(note for found in (first, *others) for note in found.notes)))
        ),
        tables=tuple(table for found in (first, *others) for table in found.tables),
        charts=tuple(chart for found in (first, *others) for chart in found.charts),
        suggestions=tuple(_suggestions(query, dataset)),
        call=Call("forecast", query.to_json()),
    )


def _bound(asked: Query, dataset: Dataset) -> tuple[Query, Period]:
    calendar = dataset.calendar()
    # "This year" stops at the last day of data, but a forecast of it runs to its end.
    period = calendar.whole(asked.period) if asked.period else calendar.containing(calendar.anchor, "quarter").shift(1)
    query = bind(asked.but(period=period), dataset)
    if query.grain and period.days > MAX_ROWS * Period.containing(period.start, query.grain).days:
        raise Refused(f"A forecast has at most {MAX_ROWS} rows.", "Choose a shorter period or a coarser grain.")
    if len(query.metrics) > MAX_METRICS:
        raise BadCall(f"At most {MAX_METRICS} metrics can be forecast at once.")
    if query.splits and (query.splits[1:] or query.splits[0] not in dataset.model.dimensions):
        raise Refused(
            "A forecast can be split by one broad dimension only.", "Filter on a member to forecast it alone."
        )
    return query, period


def _is_history(query: Query, period: Period, dataset: Dataset) -> bool:
    """Whether nothing is left to estimate. A period before the data is not in it."""
    facts = {dataset.model.metrics[name].fact for name in query.metrics}
    for fact in facts:
        if period.end <= dataset.span(fact).end:
            require_covered(period, fact, dataset)
    ends = all(period.end <= dataset.span(fact).end for fact in facts)
    return (ends or is_complete(period, query, dataset)) and not stops_affecting(query, dataset)


def _suggestions(query: Query, dataset: Dataset) -> Iterable[Suggestion]:
    model, first = dataset.model, query.but(metrics=query.metrics[:1])
    metric, used = model.metrics[query.metrics[0]], query.dimensions
    unused = [name for name in model.overview if name in model.dimensions_of(metric.fact) and name not in used]
    for name in unused[:2]:
        split = first.but(splits=(name,))
        yield Suggestion(f"Forecast it by {dimension_label(name, model)}", Call("forecast", split.to_json()))
    actual = first.bare(period=None, grain="month")
    yield Suggestion(f"Show actual {metric.label} by month", Call("query_metric", actual.to_json()))


TOOL = Tool(
    description="An estimate, with a range, for a period that reaches into the future (default: next quarter).",
    arguments=Query,
    run=forecast,
    doing="Projected the trend",
    takes=("metrics", "filters", "where", "period", "grain", "splits"),
)
