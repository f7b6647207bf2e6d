"""What a reader must know before trusting a figure."""

from collections.abc import Iterable, Sequence

from analyst.analysis.coverage import Stop, partial_buckets, stops_affecting
from analyst.answers.reading import scope
from analyst.datasets.dataset import Dataset
from analyst.language.phrases import dimension_label
from analyst.semantic.compiler import facts_of
from analyst.semantic.formatting import capitalised, listing
from analyst.semantic.model import SemanticModel
from analyst.semantic.periods import Period, day_label
from analyst.semantic.query import Query

UNEQUAL_LENGTH = 1.15  # more than February against March


def caveats(query: Query, dataset: Dataset) -> list[str]:
    """For a bound query whose periods are resolved."""
    model = dataset.model
    # A stopped feed hardly moves a total over all the data, but it does bend any figure tied to time.
    stops = stops_affecting(query, dataset) if query.period or query.grain else ()
    notes = [
        stop_note(stops, dataset),
        *_comparison_notes(query, dataset),
        _partial_buckets_note(query, dataset),
        *_missing_days_notes(query, dataset),
        _weekly_rows_note(query, model),
        *(note for name in query.metrics for note in _metric_caveats(name, model)),
    ]
    return [note for note in dict.fromkeys(notes) if note]


def stop_note(stops: Sequence[Stop], dataset: Dataset) -> str:
    """Empty with no stops."""
    if not stops:
        return ""
    model = dataset.model
    rows = model.facts[model.main_fact].label
    ends = listing(f"{scope([stop.filter], model).strip()} on {day_label(stop.last_day)}" for stop in stops)
    return (
        f"{capitalised(rows)} stop in this extract {ends}. Later figures are incomplete, and need not be a real fall."
    )


def _metric_caveats(name: str, model: SemanticModel) -> list[str]:
    """A ratio with no caveat of its own has those of its parts."""
    metric = model.metrics[name]
    return [metric.caveat] if metric.caveat else [model.metrics[part].caveat for part in metric.ratio or ()]


def _comparison_notes(query: Query, dataset: Dataset) -> Iterable[str]:
    later, earlier = query.period, query.compare
    if not later or not isinstance(earlier, Period):
        return
    span = dataset.span(facts_of(query, dataset.model)[0])
    was_cut = (later.end in (span.end, dataset.calendar().span.end) and dataset.calendar().whole(later) != later) or (
        earlier.start == span.start and not earlier.months
    )
    if max(later.days, earlier.days) > UNEQUAL_LENGTH * min(later.days, earlier.days):
        yield f"The periods differ in length: {later.days:,} days against {earlier.days:,}."
    elif was_cut:
        days = f"{later.label} against {earlier.label}"
        yield f"The data covers one period only in part, so the same days are compared: {days}."


def _partial_buckets_note(query: Query, dataset: Dataset) -> str:
    partial = partial_buckets(query, dataset)
    if not partial:
        return ""
    unit = dimension_label(query.grain or "", dataset.model, plural=True)
    named = listing(bucket.label for bucket in partial) if len(partial) <= 3 else f"{len(partial)} {unit}"
    verb = "is" if len(partial) == 1 else "are"
    return f"{capitalised(named)} {verb} covered only in part, and cannot be compared with whole {unit}."


def _weekly_rows_note(query: Query, model: SemanticModel) -> str:
    periods = _periods_of(query)
    cuts_weeks = query.grain in ("month", "quarter") or any(period.days % 7 and period.days < 360 for period in periods)
    if not cuts_weeks or all(model.facts[fact].resolution != "week" for fact in facts_of(query, model)):
        return ""
    return "The rows are weekly, and each counts whole on its date, so like periods may hold unlike numbers of weeks."


def _missing_days_notes(query: Query, dataset: Dataset) -> Iterable[str]:
    periods = _periods_of(query)
    for fact in facts_of(query, dataset.model):
        calendar, rows = dataset.calendar(fact), dataset.model.facts[fact].label
        for missing in (gap for period in periods for gap in calendar.missing_days(period)):
            is_late = missing.start > calendar.span.end
            edge = f"end on {day_label(calendar.span.end)}" if is_late else f"start on {day_label(calendar.span.start)}"
            yield f"The data's {rows} {edge}, so {missing.label} is missing."


def _periods_of(query: Query) -> list[Period]:
    return [period for period in (query.period, query.compare) if isinstance(period, Period)]
