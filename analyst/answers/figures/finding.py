"""The finding for a Query's figures: its words, tables, charts and caveats."""

from dataclasses import replace

from analyst.analysis.figures import Figures
from analyst.answers.answer import MAX_BULLETS, Call, Finding, Kpi
from analyst.answers.caveats import caveats
from analyst.answers.columns import column_of, table_of
from analyst.answers.figures.change_words import change_notes, change_sentences
from analyst.answers.figures.chart_choice import fitting_charts
from analyst.answers.figures.level_words import level_sentences, main_column
from analyst.answers.figures.narration import Narrator
from analyst.answers.figures.next_questions import next_questions
from analyst.answers.figures.premises import opening
from analyst.answers.formatting import capitalised
from analyst.answers.reading import describe, dimension_label
from analyst.answers.tables import Column, Table
from analyst.datasets.dataset import Dataset
from analyst.semantic.averages import is_by_weekday
from analyst.semantic.compiler import metric_of
from analyst.semantic.model import PERIOD
from analyst.semantic.periods import Period

MAX_LEADERS = 25


def figures_finding(figures: Figures, dataset: Dataset) -> Finding:
    say, query = Narrator(figures, dataset), figures.query
    sentences = change_sentences(say) if query.compare else level_sentences(say)
    if first := opening(say):
        sentences = [first, *(sentences if query.keys else sentences[1:])]
    headline, *bullets = map(capitalised, sentences)
    main = _metrics_compared(say) if query.compare and not query.keys else _main_table(say)
    leaders = _leaders(say)
    return Finding(
        headline=headline,
        bullets=tuple(bullets[:MAX_BULLETS]),
        reading=describe(query, dataset),
        notes=(*caveats(query, dataset), *change_notes(say), *_notes(say)),
        tables=(*_winner_apart(main, say), *_side_tables(say)),
        charts=() if figures.is_empty else fitting_charts(say, main),
        kpis=_kpis(say),
        suggestions=next_questions(say, leaders),
        call=Call(
            "compare_periods" if query.compare else "query_metric", query.but(assumes=None, about=None).to_json()
        ),
        leaders=leaders,
    )


def _main_table(say: Narrator) -> Table:
    query, total = say.query, say.figures.total
    table = table_of(say.figures.result, query, say.model)
    if not (query.total and total):
        return table
    shares = {f"{name}_share": 100.0 for name in query.metrics if query.share}
    first = "Total, with the rows not shown" if query.is_selection else "Total"
    cells = {**shares, **total, **dict.fromkeys(query.keys, ""), query.keys[0]: first}
    return replace(table, total=tuple(cells.get(name) for name in table.names))


def _winner_apart(table: Table, say: Narrator) -> list[Table]:
    if say.query.limit != 1 or say.query.within or len(table.rows) < 2:
        return [table]
    return [replace(table, rows=table.rows[:1]), Table(table.columns, table.rows[1:], "Next in the ranking")]


def _metrics_compared(say: Narrator) -> Table:
    query, record = say.query, say.records[0]
    earlier, later = (period if isinstance(period, Period) else None for period in (query.compare, query.period))
    columns = (
        Column("metric", "Metric"),
        Column("before", capitalised(earlier.label if earlier else "Before"), None, period=earlier),
        Column("after", capitalised(later.label if later else "After"), None, period=later),
        Column("change", "Change", None, is_change=True),
        Column("change_pct", "Change %", "percent", is_change=True),
    )
    rows = [
        (capitalised(say.label(name)), *(record.get(name + end) for end in ("_before", "", "_change", "_change_pct")))
        for name in query.metrics
    ]
    return Table(columns, rows, row_units=tuple(say.model.metrics[name].unit for name in query.metrics))


def _side_tables(say: Narrator) -> list[Table]:
    """Figures that the words use and the main table does not hold."""
    query, figures, tables = say.query, say.figures, []
    if (figures.total and not query.total) or (query.thresholds and not query.limit):
        counted = {} if query.limit else {"count": figures.count}
        columns = [Column("count", capitalised(say.noun(2)), "count") for _ in counted]
        totals = {name: value for name, value in figures.total.items() if name in figures.result.columns}
        columns += [column_of(name, query, say.model) for name in totals]
        tables.append(Table(tuple(columns), [(*counted.values(), *totals.values())], "Overall"))
    if other := figures.other_reading:
        title = f"Losses that are gains as {say.model.metrics[other.columns[-1]].label}"
        tables.append(table_of(other, query.but(compare=None), say.model, title))
    return tables


def _notes(say: Narrator) -> list[str]:
    query, figures, notes = say.query, say.figures, []
    if figures.result.truncated:
        notes.append(f"The table is shortened: it shows the first {len(say.records):,} of {figures.count:,} rows.")
    if figures.is_tied:
        notes.append(f"Another {say.noun(1)} ties for the last place shown; the tie is broken by name.")
    if counted := _counted_in_several_rows(say):
        notes.append(f"The rows do not add up to the total, which counts {counted} in several rows only once.")
    if query.per:
        notes.append(_how_averaged(say, query.per))
    if other := figures.other_reading:
        metric = say.model.metrics[other.columns[-1]]
        records = other.records()[:3]
        values = say.named(records, other.columns[-1]) if query.keys else say.short(records[0], other.columns[-1])
        where = f"for {values}" if query.keys else f"at {values}"
        notes.append(f"{capitalised(metric.label)} is positive {where}. {metric.description}".strip())
    return notes


def _how_averaged(say: Narrator, per: str) -> str:
    query, model = say.query, say.model
    unit, units = dimension_label(per, model), dimension_label(per, model, plural=True)
    which = f"{units} in the period" if query.per_grain else f"{units} with activity. Rows with no {unit} are left out"
    which = "those days of the week in the period" if is_by_weekday(query, model) else which
    is_counted = any(model.metrics[name].distinct for name in query.metrics)
    total = f"the sum of each {unit}'s own figure" if is_counted else "the total"
    return f"The average is {total} divided by the number of {which}."


def _counted_in_several_rows(say: Narrator) -> str | None:
    """The first distinct count whose rows do not add up to its total."""
    query, total = say.query, say.figures.total
    if not total or query.per or query.is_selection:
        return None
    distinct = (name for name in query.metrics if say.model.metrics[name].distinct)
    return next((say.label(name) for name in distinct if sum(r[name] or 0 for r in say.records) != total[name]), None)


def _kpis(say: Narrator) -> tuple[Kpi, ...]:
    if say.query.keys or say.figures.is_empty:
        return ()
    record, metrics = say.records[0], say.model.metrics
    if say.query.share_of:
        return tuple(
            Kpi(capitalised(say.label(f"{n}_share")), record[f"{n}_share"], "percent") for n in say.query.metrics
        )
    return tuple(
        Kpi(
            capitalised(say.label(name)),
            record[name],
            metrics[name].unit,
            record.get(f"{name}_before"),
            metrics[name].good,
        )
        for name in say.query.metrics
    )


def _leaders(say: Narrator) -> dict[str, tuple[str, ...]]:
    """The members in the order that the words rank them; for a ranking of periods, their codes."""
    query, column = say.query, main_column(say)
    if not query.keys or metric_of(column, say.model) not in say.model.metrics:
        return {}
    rows = (say.records if query.order else say.ranked(column))[: min(MAX_LEADERS, query.limit or MAX_LEADERS)]
    leaders = {
        name: tuple(dict.fromkeys(str(row[name]) for row in rows if row[name] is not None)) for name in query.splits
    }
    if query.grain and query.is_selection:
        calendar = say.dataset.calendar()
        leaders[PERIOD] = tuple(dict.fromkeys(calendar.containing(row[PERIOD], query.grain).code for row in rows))
    return leaders
