"""Why a metric differs between two periods, or between two members."""

from collections.abc import Iterable

from pydantic import Field

from analyst.analysis.figures import Figures, whole_periods
from analyst.analysis.why.bridges import LOST, NEW
from analyst.analysis.why.explanation import Explanation, explain
from analyst.analysis.why.framing import Frame, frame_members, frame_periods, frame_ranking
from analyst.answers.answer import MAX_BULLETS, Call, Finding, Suggestion
from analyst.answers.caveats import caveats, stop_note
from analyst.answers.figures.finding import whole_table
from analyst.answers.figures.notes import WHOLE_NOTE
from analyst.answers.why.tables import WhyTables
from analyst.answers.why.words import WhyWriter
from analyst.datasets.binding import bind, bind_filters, member_name
from analyst.datasets.dataset import Dataset
from analyst.datasets.reader import Reader
from analyst.errors import BadCall, NotInData
from analyst.language.phrases import dimension_label
from analyst.semantic.formatting import Formatter, capitalised, listing
from analyst.semantic.model import SemanticModel
from analyst.semantic.periods import Period
from analyst.semantic.query import Filter, Filters, Query
from analyst.tools.querying import lowered
from analyst.tools.scoping import with_language
from analyst.tools.toolbox import Tool, Workspace

OTHER_YEARS = 4


class Why(Query):
    between: Filters = Field((), description='Two members in place of two periods: {"channel": ["A", "B"]}.')
    any_year: bool = Field(False, description="The period had no year: take the year with the largest such move.")


@with_language(compares=True)
def explain_change(asked: Why, workspace: Workspace) -> Finding:
    dataset, model = workspace.dataset, workspace.dataset.model
    query, frame = _framed(_bound(asked, dataset), workspace.reader)
    found = explain(query, frame, workspace.reader)
    writer, figures = WhyWriter(found, dataset), WhyTables(found, model)
    headline, *rest = writer.sentences()
    resolved = _resolved(found)
    whole = _whole_periods(found, workspace.reader)
    leader = next(iter(found.drivers.slices or found.drivers.breakdown), None)
    return Finding(
        headline=headline,
        bullets=tuple(rest[:MAX_BULLETS]),
        reading=writer.reading(),
        notes=(*rest[MAX_BULLETS:], *_notes(found, resolved, dataset), *([WHOLE_NOTE] if whole else [])),
        tables=(*figures.tables(), *([whole_table(whole, dataset)] if whole else [])),
        charts=figures.charts(),
        suggestions=tuple(_suggestions(found, resolved, model)),
        call=Call("explain_change", resolved.to_json()),
        leaders={name: (member,) for name, member in leader.members.items()} if leader else {},
    )


def _bound(asked: Why, dataset: Dataset) -> Why:
    between = bind_filters(asked.between, dataset)
    if between and (len(between) > 1 or between[0].exclude or len(between[0].members) != 2):
        raise BadCall("between must name two members of one dimension.", 'Write it as {"channel": ["A", "B"]}.')
    metrics = asked.metrics
    if asked.assumes in ("loss", "profit") and metrics in ((), ("revenue",)) and "margin" in dataset.model.metrics:
        metrics = ("margin",)
    query = asked.but(metrics=metrics, between=between)
    # The metric's table must have the compared dimension too.
    metrics = bind(query.but(filters=(*query.filters, *between)), dataset).metrics
    query = bind(query.but(metrics=metrics), dataset)
    named = (*query.splits, *(item.dimension for item in between))
    if unknown := [name for name in named if name not in dataset.model.dimensions]:
        raise BadCall(f"A change cannot be explained by {unknown[0]}.", "Use compare_periods with that split.")
    return query


def _framed(query: Why, reader: Reader) -> tuple[Why, Frame]:
    dataset = reader.dataset
    if query.between:
        dimension, members = query.between[0].dimension, query.between[0].members
        subject = member_name(query.about, dimension, dataset) if query.about else members[0]
        if subject not in members:
            raise BadCall("about must be one of the two members in between.")
        other = members[1] if subject == members[0] else members[0]
        frame = frame_members(query, dataset, dimension, subject, other)
    elif query.assumes in ("highest", "lowest") and (query.about or query.splits):
        dimension, about = _ranked_dimension(query, dataset)
        frame = frame_ranking(query, reader, dimension, about)
    else:
        return query, frame_periods(query, reader, query.any_year)
    others = tuple(name for name in query.splits if name not in (dimension, reader.model.dimensions[dimension].key))
    return query.but(splits=others), frame


def _ranked_dimension(query: Why, dataset: Dataset) -> tuple[str, str | None]:
    """The dimension that `about` is a member of, and its exact name."""
    if query.about is None:
        return query.splits[0], None
    available = dataset.model.dimensions_of(dataset.model.metrics[query.metrics[0]].fact)
    likely = (*(item.dimension for item in query.filters), *dataset.model.overview, *available)
    for dimension in query.splits or [name for name in likely if name in available]:
        try:
            return dimension, member_name(query.about, dimension, dataset)
        except BadCall:
            continue  # it is a member of another dimension
    searched = listing(dimension_label(name, dataset.model, plural=True) for name in query.splits or available)
    raise NotInData(f"{query.about} among its {searched}")


def _whole_periods(found: Explanation, reader: Reader) -> Figures | None:
    query, contrast = found.query, found.contrast
    is_chosen = found.frame.choice not in ("named", "growth")
    if contrast.before is None or contrast.between or (is_chosen and isinstance(query.compare, Period)):
        return None
    period = contrast.after.period if is_chosen else query.period
    asked = query.bare(metrics=(contrast.metric,), period=period, compare=query.compare or "previous")
    return whole_periods(lowered(asked, reader.dataset), reader)


def _resolved(found: Explanation) -> Why:
    contrast, query = found.contrast, found.query
    before, after = contrast.before, contrast.after
    resolved = Why.model_construct(metrics=(contrast.metric,), filters=contrast.filters, splits=query.splits)
    if before is None:
        return resolved.but(period=query.period, assumes=query.assumes)
    if contrast.between:
        return resolved.but(period=query.period, between=(Filter(contrast.between, (after.label, before.label)),))
    return resolved.but(period=after.period, compare=before.period)


def _notes(found: Explanation, resolved: Why, dataset: Dataset) -> Iterable[str]:
    model, drivers, contrast = dataset.model, found.drivers, found.contrast
    metric, said = model.metrics[contrast.metric], stop_note(found.stops, dataset)
    rows = resolved.but(splits=(), filters=(*resolved.filters, *resolved.between))
    yield from (note for note in caveats(rows, dataset) if note != said)
    if found.frame.choice == "growth":
        yield "No period was named, so the latest finished period is compared with its like before."
    if left := [model.metrics[name].label for name in found.query.metrics[1:]]:
        yield f"One metric is explained at a time: ask again for {listing(left)}."
    if found.other_reading is not None and metric.if_negative:
        other = model.metrics[metric.if_negative]
        value = Formatter(model.currency).short(found.other_reading, other.unit)
        yield f"{capitalised(other.label)} for {contrast.after.label} is positive: {value}."
    if drivers.change and any(item.share is None for item in (*drivers.breakdown, *drivers.views)):
        yield f"{capitalised(metric.label)} can count in several slices, so slices need not add up to the total."
    if found.bridge and not contrast.between and {NEW, LOST} & found.bridge.steps.keys():
        yield "New and lost products are those with rows in only one of the two periods."
    if drivers.searched:
        yield f"Searched by {listing(dimension_label(name, model) for name in drivers.searched)}."


def _suggestions(found: Explanation, resolved: Why, model: SemanticModel) -> Iterable[Suggestion]:
    for move in found.frame.others[-OTHER_YEARS:]:
        other = resolved.but(period=move.later, compare=move.earlier)
        yield Suggestion(f"Explain {move.later.label} instead", Call("explain_change", other.to_json()))
    for top in found.drivers.slices[:1] if len(found.drivers.searched) > 1 else ():
        inside = resolved.but(splits=())
        for dimension, member in top.members.items():
            inside = inside.narrowed(dimension, member)
        name = " / ".join(top.shown(model).values())
        yield Suggestion(f"Look inside {name}", Call("explain_change", inside.to_json()))
    trend = resolved.bare(period=None, grain="month", filters=(*resolved.filters, *resolved.between))
    trend = trend.but(splits=tuple(item.dimension for item in resolved.between))
    label = model.metrics[found.contrast.metric].label
    yield Suggestion(f"Show {label} by month", Call("query_metric", trend.to_json()))


TOOL = Tool(
    description=(
        "Why one metric changed between a period and an earlier one (default: the one before), or differs between "
        "two members: the slices behind it, and a bridge of volume, price and mix. splits narrows the search."
    ),
    arguments=Why,
    run=explain_change,
    doing="Searched for what drove the change",
    takes=("metrics", "filters", "where", "period", "compare", "splits", "assumes", "about", "between", "any_year"),
)
