"""The finding for a query's figures: its words, tables, charts and notes."""

from dataclasses import replace

from analyst.analysis.figures import Figures
from analyst.answers.answer import MAX_BULLETS, Finding, Kpi
from analyst.answers.columns import column_of, metric_behind, table_of
from analyst.answers.figures.change_words import change_sentences
from analyst.answers.figures.chart_choice import fitting_charts
from analyst.answers.figures.level_words import level_sentences
from analyst.answers.figures.narration import Narrator, Premise
from analyst.answers.figures.next_questions import next_questions
from analyst.answers.figures.notes import notes, own_numbers
from analyst.answers.figures.premises import opening
from analyst.answers.reading import reading_of, wording_of
from analyst.answers.tables import Column, Table
from analyst.datasets.dataset import Dataset
from analyst.language.measures import DATE
from analyst.language.tree import Dimension
from analyst.semantic.formatting import capitalised
from analyst.semantic.model import PERIOD

MAX_LEADERS = 25
SCENARIO_LABEL = "Scenario"


def figures_finding(figures: Figures, dataset: Dataset, premise: Premise) -> Finding:
    say = Narrator(figures, dataset, premise)
    subject = say.subject_of(say.lead)
    sentences = change_sentences(say, subject) if subject else level_sentences(say)
    if first := opening(say):
        sentences = [first, *(sentences if say.keys else sentences[1:])]
    headline, *bullets = map(capitalised, sentences)
    main, leaders = table_of(figures, say.wording), _leaders(say)
    field = main if len(say.records) <= len(main.rows) else table_of(figures, say.wording, say.records)
    return Finding(
        headline=f"{SCENARIO_LABEL}: {headline}" if own_numbers(say.query) else headline,
        bullets=tuple(bullets[:MAX_BULLETS]),
        reading=reading_of(figures.shape, dataset),
        notes=notes(say),
        tables=(main, *_side_tables(say, field, len(main.rows))),
        charts=() if figures.is_empty else fitting_charts(say, field),
        kpis=_kpis(say),
        suggestions=next_questions(say, leaders),
        leaders=leaders,
    )


def whole_table(whole: Figures, dataset: Dataset) -> Table:
    return table_of(whole, wording_of(whole.shape, dataset), title="Both periods whole")


def _side_tables(say: Narrator, field: Table, shown: int) -> list[Table]:
    """Figures that the words use and the main table does not hold."""
    figures, tables = say.figures, []
    if say.keys and field.rows[shown:]:
        tables.append(Table(field.columns, field.rows[shown:], "Next in the ranking"))
    if whole := figures.whole_periods:
        tables.append(whole_table(whole, say.dataset))
    is_counted = (
        not say.limit or (say.ranking and say.ranking.counts != "rows") or say.query.then[-1] is not say.ranking
    )
    if (figures.total and not figures.has_total_row) or (is_counted and say.query.then and (say.tests or say.limit)):
        counts = [(Column("count", capitalised(say.noun(2)), "count"), figures.count)] if is_counted else []
        totals = [(column_of(name, say.shape, say.wording), value) for name, value in figures.total.items()]
        columns, row = zip(*counts, *totals, strict=True)
        tables.append(Table(columns, [row], "Overall"))
    if other := figures.other_reading:
        title = f"Losses that are gains as {say.model.metrics[other.shape.lead].label}"
        tables.append(table_of(other, wording_of(other.shape, say.dataset), other.records, title))
    return tables


def _kpis(say: Narrator) -> tuple[Kpi, ...]:
    if say.keys or say.figures.is_empty:
        return ()
    record, kpis = say.records[0], dict[str, Kpi]()
    for subject in say.shape.subjects:
        name, metric = say.shape.names[subject.measure], metric_behind(subject.measure, say.shape)
        before = record[say.sides(subject)[0]] if subject.shift else None
        good = say.model.metrics[metric].good if metric else "neither"
        kpi = Kpi(capitalised(say.label(name)), record[name], say.unit(name), before, good)
        is_supposed = own_numbers(subject.measure)
        kpis.setdefault(name, replace(kpi, label=f"{SCENARIO_LABEL}: {say.label(name)}") if is_supposed else kpi)
    return tuple(kpi for kpi in kpis.values() if kpi.unit != DATE)


def _leaders(say: Narrator) -> dict[str, tuple[str, ...]]:
    """The members in the order that the words rank them; for a ranking of periods, their codes."""
    if not say.keys:
        return {}
    limit = int(say.limit) if say.limit and say.ranking and say.ranking.counts == "rows" else MAX_LEADERS
    rows = (say.records if say.ranking else say.ranked(say.lead))[: min(MAX_LEADERS, limit)]
    names = [name for name, key in say.shape.keys.items() if isinstance(key, Dimension)]
    leaders = {name: tuple(dict.fromkeys(str(row[name]) for row in rows if row[name] is not None)) for name in names}
    if say.grain and say.is_selection:
        calendar = say.dataset.calendar()
        leaders[PERIOD] = tuple(dict.fromkeys(calendar.containing(row[PERIOD], say.grain).code for row in rows))
    return leaders
