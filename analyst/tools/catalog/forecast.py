"""Estimate a metric for a period that is in the future, or reaches into it."""

from collections.abc import Iterable
from dataclasses import replace

from analyst.analysis.coverage import is_complete, stops_affecting
from analyst.analysis.forecast.estimates import Estimate, Forecast
from analyst.analysis.forecast.history import complete_steps, read_history, step_of
from analyst.answers.answer import ESTIMATE_LABEL, Call, Finding, Suggestion
from analyst.answers.forecasts import ForecastWriter
from analyst.answers.formatting import capitalised, listing
from analyst.answers.reading import describe, dimension_label
from analyst.datasets.binding import bind, require_covered
from analyst.datasets.dataset import Dataset
from analyst.datasets.reader import Reader
from analyst.errors import BadCall, Refused
from analyst.semantic.periods import Grain, Period
from analyst.semantic.query import BLANK, Query
from analyst.tools.catalog.query_metric import query_metric
from analyst.tools.toolbox import Tool, Workspace

MAX_METRICS = 5
MAX_MEMBERS = 12
MAX_ROWS = 400
BULLETS = 4


def forecast(asked: Query, workspace: Workspace) -> Finding:
    dataset = workspace.dataset
    query, period = _bound(asked, dataset)
    if _is_history(query, period, dataset):
        known = query_metric(query, workspace)
        return replace(
            known, notes=(f"{capitalised(period.label)} is in the data, so these are actual figures.", *known.notes)
        )
    first, *others = (_finding(query.but(metrics=(name,)), period, workspace.reader) for name in query.metrics)
    also = [capitalised(other.headline.removeprefix(f"{ESTIMATE_LABEL}: ")) for other in others]
    bullets = (*first.bullets[:1], *also, *first.bullets[1:])
    return replace(
        first,
        bullets=bullets[:BULLETS],
        reading=f"Forecast: {describe(query, dataset)}",
        notes=tuple(dict.fromkeys((*bullets[BULLETS:], *(note for found in (first, *others) for note in found.notes)))),
        tables=tuple(table for found in (first, *others) for table in found.tables),
        charts=tuple(chart for found in (first, *others) for chart in found.charts),
        suggestions=tuple(_suggestions(query, dataset)),
        call=Call("forecast", query.to_json()),
    )


def _bound(asked: Query, dataset: Dataset) -> tuple[Query, Period]:
    calendar = dataset.calendar()
    # "This year" stops at the last day of data, but a forecast of it runs to its end.
    period = calendar.whole(asked.period) if asked.period else calendar.containing(calendar.anchor, "quarter").shift(1)
    query = bind(asked.bare(splits=asked.splits, grain=asked.grain, period=period), dataset)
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


def _finding(query: Query, period: Period, reader: Reader) -> Finding:
    dataset, model = reader.dataset, reader.model
    metric = model.metrics[query.metrics[0]]
    step = step_of(period, query.grain, model.facts[metric.fact].resolution)
    sums = query.bare(metrics=metric.ratio or query.metrics, grain=step)
    history = read_history(reader, sums, complete_steps(query, step, dataset)).get((), {})
    whole = Forecast(query.bare(), step, history, reader)
    writer, grain = ForecastWriter(whole, model), query.grain or step
    before = period.year_earlier()
    total, earlier, *rows = whole.estimates([period, before, *_parts(period, grain, dataset)])
    is_known = before.overlap(whole.past) == before
    members, left_out = _members(query, period, step, reader) if query.splits else ([], "")
    totals = [(member, estimates[0]) for member, estimates in members]
    bullets = (
        writer.assumes(stops_affecting(query, dataset)),
        writer.members(totals, query.splits[0]) if members else "",
        writer.so_far(total),
        writer.against(total, earlier if is_known else None),
    )
    by_member = [(member, row) for member, estimates in members for row in estimates]
    chart = writer.trend()
    return Finding(
        status="estimate",
        headline=f"{ESTIMATE_LABEL}: {writer.projected(total)}.",
        bullets=tuple(filter(None, bullets)),
        notes=tuple(filter(None, (*writer.notes(total, dataset.span(metric.fact)), left_out))),
        tables=(
            *([writer.member_table(by_member, query.splits[0], query.grain)] if members else []),
            writer.table(rows, grain, total),
            chart.table,
            *([writer.earlier_table(earlier)] if is_known else []),
        ),
        charts=(chart,),
    )


def _parts(period: Period, grain: Grain, dataset: Dataset) -> list[Period]:
    return [bucket.overlap(period) or bucket for bucket in dataset.calendar().buckets(period, grain)]


def _members(query: Query, period: Period, step: Grain, reader: Reader) -> tuple[list[tuple[str, list[Estimate]]], str]:
    """Each large member's estimate for the period and then its parts, highest first; and a note on the rest."""
    dataset, [dimension] = reader.dataset, query.splits
    sums = reader.model.metrics[query.metrics[0]].ratio or query.metrics
    steps = complete_steps(query, step, dataset)
    recent = Period(steps[-min(len(steps), 12)].start, steps[-1].end)
    ranking = query.bare(metrics=sums[-1:], splits=query.splits, period=recent)
    names = [BLANK if row[0] is None else str(row[0]) for row in reader.query(ranking, MAX_MEMBERS + 1).rows]
    largest = query.narrowed(dimension, *names[:MAX_MEMBERS]).but(metrics=sums, grain=step)
    periods = [period, *(_parts(period, query.grain, dataset) if query.grain else ())]
    found, short = [], []
    for (member,), history in read_history(reader, largest, steps if names else ()).items():
        name = BLANK if member is None else str(member)
        try:
            found.append(
                (name, Forecast(query.narrowed(dimension, name).bare(), step, history, reader).estimates(periods))
            )
        except Refused:
            short.append(name)
    plural = dimension_label(dimension, reader.model, plural=True)
    note = f"The {plural} are projected one by one, so they need not agree with the total."
    note += f" Only the {MAX_MEMBERS} largest are shown." * (len(names) > MAX_MEMBERS)
    note += f" There is too little history for {listing(sorted(short))}." * bool(short)
    return sorted(found, key=lambda item: (-(item[1][0].value or 0), item[0])), note


def _suggestions(query: Query, dataset: Dataset) -> Iterable[Suggestion]:
    model, first = dataset.model, query.but(metrics=query.metrics[:1])
    metric, used = model.metrics[query.metrics[0]], {*query.splits, *(item.dimension for item in query.filters)}
    for name in [name for name in model.overview if name in model.dimensions_of(metric.fact) and name not in used][:2]:
        yield Suggestion(
            f"Forecast it by {dimension_label(name, model)}", Call("forecast", first.but(splits=(name,)).to_json())
        )
    yield Suggestion(
        f"Show actual {metric.label} by month", Call("query_metric", first.bare(period=None, grain="month").to_json())
    )


TOOL = Tool(
    description="An estimate, with a range, for a period that reaches into the future (default: next quarter).",
    arguments=Query,
    run=forecast,
    doing="Projected the trend",
)
