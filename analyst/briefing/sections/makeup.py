"""What stands in for the driver analysis where it has nothing to work on: the period's make-up, or its trend."""

from analyst.analysis.figures import run
from analyst.answers.anomalies.words import during
from analyst.answers.answer import Call, Suggestion
from analyst.answers.columns import table_of
from analyst.answers.tables import Chart, Column, Table
from analyst.briefing.figures.edition import Edition
from analyst.briefing.figures.kpis import Kpis
from analyst.briefing.sections.passage import Passage, Words
from analyst.datasets.reader import Reader
from analyst.language.flat import nested
from analyst.language.phrases import dimension_label, member_text
from analyst.language.shapes import Shape
from analyst.language.wording import Wording
from analyst.semantic.formatting import capitalised, listing

DIMENSIONS = 3
NAMED = 2
BARS = 6


def largest_parts(edition: Edition, reader: Reader) -> tuple[Passage, Chart | None]:
    model, say, metric = edition.model, Words(edition), edition.metric
    sliced_by = {item.dimension for item in edition.filters}
    available = [name for name in model.dimensions_of(model.main_fact) if not model.dimensions[name].key]
    names = [name for name in model.overview or available if name in available and name not in sliced_by]
    queries = [edition.query().but(splits=(name,), order=f"-{metric}", limit=BARS) for name in names[:DIMENSIONS]]
    lines, follow_ups = [], []
    for query in queries:
        label = dimension_label(query.splits[0], model)
        shape = Shape(nested(query, model), model)
        table = table_of(run(shape, reader), Wording(model), title=f"{capitalised(say.label(metric))} by {label}")
        if len(table.rows) > 1:
            lines.append(say.line(_highest(table, label, say), table))
            text = f"{table.title}: does the split match what the team saw?"
            follow_ups.append(Suggestion(text, Call("query_metric", query.but(limit=None).to_json())))
    if not lines:
        return Passage(), None
    [first] = lines[0].tables
    return Passage(tuple(lines), tuple(follow_ups[:1])), Chart("bar", first, first.names[0], (metric,), first.title)


def _highest(table: Table, label: str, say: Words) -> str:
    metric = say.edition.metric
    parts = (f"{member_text(member, label)} ({say.figure(value, metric)})" for member, value in table.rows[:NAMED])
    return f"By {label}, {say.label(metric)} {say.was(metric)} highest in {listing(parts)}."


def last_activity(kpis: Kpis, edition: Edition) -> Passage:
    """For a period with no rows."""
    say, row = Words(edition), kpis[edition.metric]
    for period, value in reversed(row.trend):
        if period in kpis.active:
            column = Column(row.name, capitalised(row.metric.label), row.metric.unit, row.name, period=period)
            table = Table((column,), [(value,)], f"The last {edition.grain} with {say.rows}")
            text = f"There are no {say.rows} to explain. {capitalised(say.level(row.name, value))} {during(period)}."
            return Passage((say.line(text, table),))
    return Passage()


def trend_chart(kpis: Kpis, edition: Edition) -> Chart | None:
    say, row = Words(edition), kpis[edition.metric]
    if len(row.trend) < 2 or not kpis.active:
        return None
    title = f"{capitalised(row.metric.label)} by {say.kind if edition.batch else edition.grain}"
    columns = (Column("when", capitalised(edition.grain)), Column(row.name, title, row.metric.unit, row.name))
    rows = [(say.briefly(period), value) for period, value in row.trend[-BARS:]]
    return Chart("bar", Table(columns, rows, title), "when", (row.name,), title)
