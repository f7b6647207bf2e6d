"""Attainment against targets, in words."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date

from analyst.analysis.targets import Attainment, attainments, together
from analyst.answers.answer import Call, Finding, Kpi
from analyst.answers.caveats import caveats
from analyst.answers.formatting import CellUnit, Formatter, capitalised, listing
from analyst.answers.reading import period_text, scope, when
from analyst.answers.tables import Chart, Column, Table
from analyst.datasets.dataset import Dataset
from analyst.datasets.reader import Reader
from analyst.datasets.side.attaching import match_note
from analyst.datasets.side.tables import Matched
from analyst.errors import NotInData
from analyst.semantic.periods import Period, day_label
from analyst.semantic.query import Query

NAMED = 4


def targets_finding(query: Query, reader: Reader, as_of: date = date.max) -> Finding:
    """`query` is bound, but with no metric unless one was named."""
    dataset, model = reader.dataset, reader.model
    targets = dataset.side_tables.get("targets")
    if targets is None:
        raise NotInData("budgets or targets", "Attach a table of targets with period, member and amount.")
    found = attainments(query, targets, reader, as_of)
    whole, metric, say = together(found), model.metrics[targets.metric], Formatter(model.currency)
    by_period = bool(query.grain) or targets.dimension is None
    rows = _rows(found, query, by_period, dataset)
    table = _table(rows, whole, targets, by_period, dataset)
    reading = f"{capitalised(metric.label)} against target{scope(query.filters, model)}, {period_text(whole.period)}"
    return Finding(
        headline=_headline(query, whole, targets, as_of, dataset),
        bullets=tuple(_sides(rows, metric.unit, say)) if len(rows) > 1 else (),
        reading=reading,
        notes=(*_notes(query, whole.period, targets, dataset), *targets.table.notes),
        tables=(table,),
        charts=(Chart("bar", table, table.names[0], ("target", "actual"), reading),) if len(rows) > 1 else (),
        kpis=(
            Kpi("Actual", whole.actual, metric.unit),
            Kpi("Target", whole.target, metric.unit),
            Kpi("Attainment", whole.percent, "percent"),
            Kpi("Gap", whole.gap, metric.unit),
        ),
        call=Call("compare_targets", query.to_json()),
    )


def _headline(query: Query, whole: Attainment, targets: Matched, as_of: date, dataset: Dataset) -> str:
    model, say = dataset.model, Formatter(dataset.model.currency)
    metric = model.metrics[targets.metric]
    counted_to = min(as_of, dataset.span(metric.fact).end)
    is_cut_short = whole.period.end > counted_to and not dataset.calendar(metric.fact).is_finished(whole.period)
    is_open = is_cut_short or whole.period.end > as_of
    verb = f"had by {day_label(counted_to)} reached" if is_open else "came to"
    # Members with no target are left out, so the figure must not pass for the whole business's.
    which = scope(query.filters, model)
    if targets.dimension and all(item.exclude for item in query.filters):
        which = f" of the {model.dimensions[targets.dimension].label_plural} with a target{which}"
    subject = f"{capitalised(metric.label)}{which}{when(whole.period)}"
    figures = f"{say.short(whole.actual, metric.unit)} against a target of {say.short(whole.target, metric.unit)}"
    gap = f"{say.short(abs(whole.gap), metric.unit)} {'over' if whole.gap >= 0 else 'to go' if is_open else 'short'}"
    return f"{subject} {verb} {figures}: {say.short(whole.percent, 'percent')} of it, {gap}."


def _rows(found: list[Attainment], query: Query, by_period: bool, dataset: Dataset) -> list[Attainment]:
    """By time, with the period's code in place of a member, or by member from the lowest attainment."""
    groups: defaultdict[str, list[Attainment]] = defaultdict(list)
    for one in sorted(found, key=lambda one: one.period):
        bucket = dataset.calendar().containing(one.period.start, query.grain) if query.grain else one.period
        code = (bucket if one.period.end <= bucket.end else one.period).code
        named = f"{one.member}, {code}" if query.splits else code
        groups[named if by_period else one.member].append(one)
    rows = [together(group, name) for name, group in groups.items()]
    return rows if by_period else sorted(rows, key=lambda row: row.percent or 0)


def _table(rows: list[Attainment], whole: Attainment, targets: Matched, by_period: bool, dataset: Dataset) -> Table:
    unit, name = dataset.model.metrics[targets.metric].unit, targets.dimension
    first = Column("period", "Period")
    if name and not by_period:
        first = Column(name, capitalised(dataset.model.dimensions[name].label), dimension=name)
    columns = (
        first,
        Column("actual", "Actual", unit, targets.metric),
        Column("target", "Target", unit),
        Column("gap", "Gap", unit, is_change=True),
        Column("attainment", "Attainment", "percent"),
    )
    cells = [(row.member or "Total", row.actual, row.target, row.gap, row.percent) for row in (*rows, whole)]
    return Table(columns, list(cells[:-1]), total=cells[-1] if len(rows) > 1 else None)


def _sides(rows: list[Attainment], unit: CellUnit, say: Formatter) -> Iterable[str]:
    ranked = sorted(rows, key=lambda row: row.percent or 0)
    below, over = [row for row in ranked if row.gap < 0], [row for row in reversed(ranked) if row.gap >= 0]
    for side, found in (("Below target", below), ("On or over", over)):
        named = [f"{row.member} ({say.short(row.percent, 'percent')}, {say.signed(row.gap, unit)})" for row in found]
        more = [f"{len(named) - NAMED:,} more"] if len(named) > NAMED else []
        yield f"{side}: {listing([*named[:NAMED], *more]) or 'none'}."


def _notes(query: Query, period: Period, targets: Matched, dataset: Dataset) -> Iterable[str]:
    span = dataset.span(dataset.model.metrics[targets.metric].fact)
    if query.period and period != query.period:
        yield f"The targets that touch {query.period.label} cover {period.label}, so that is what is compared."
    if period.end > span.end:
        elapsed = f"{Period(period.start, span.end).days:,} of the period's {period.days:,} days"
        yield f"The data ends on {day_label(span.end)}, after {elapsed}. The target is for all of them."
    yield from caveats(query.bare(metrics=(targets.metric,), period=period.overlap(span)), dataset)
    if period.start < span.start:
        yield f"The data starts on {day_label(span.start)}, after the first target's period does."
    if targets.dimension:
        yield f"Only {dataset.model.dimensions[targets.dimension].label_plural} with a target are counted."
    yield match_note(targets, dataset.model)
