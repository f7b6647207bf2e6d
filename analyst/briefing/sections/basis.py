"""What stands under the KPIs: how they were made like for like, and what that leaves out."""

from analyst.answers.anomalies.words import during
from analyst.answers.reading import members_text
from analyst.answers.tables import Column, Table
from analyst.briefing.figures.edition import Edition
from analyst.briefing.figures.kpis import Against, KpiRow, Kpis, comparison_periods
from analyst.briefing.sections.passage import Passage, Words
from analyst.datasets.reader import Reader
from analyst.engines.base import Row
from analyst.semantic.formatting import capitalised, change_unit, listing
from analyst.semantic.periods import Period


def kpi_figures(edition: Edition, *kpis: KpiRow) -> Table:
    """One row a metric: its figure and its changes, unrounded."""
    compared = comparison_periods(edition)
    columns = [
        Column("metric", "Metric"),
        Column("value", capitalised(edition.period.label), None, period=edition.period),
    ]
    for kind in compared:
        name = Words(edition).against(kind)
        columns += [
            Column(f"{kind}_change", f"Change on {name}", None, is_change=True),
            Column(f"{kind}_change_pct", f"Change on {name}, %", "percent", is_change=True),
        ]
    rows = [(row.metric.label, row.value, *(c for kind in compared for c in _cells(row, kind))) for row in kpis]
    against = f", against {listing(map(Words(edition).against, compared))}" if compared else ""
    title = capitalised(listing(row.metric.label for row in kpis)) + against
    return Table(tuple(columns), rows, title, row_units=tuple(row.metric.unit for row in kpis))


def _cells(row: KpiRow, kind: Against) -> Row:
    if (found := row.against.get(kind)) is None:
        return None, None
    return found.difference, None if found.unit == change_unit(row.metric.unit) else found.change


def batch_basis(edition: Edition, reader: Reader) -> Passage:
    """Says which periods were passed over, and gives the figure of the one just before, so that nothing is hidden."""
    batch, say, grain = edition.batch, Words(edition), edition.grain
    others = list(filter(edition.differs_in_batch, edition.passed_over))
    if batch is None or edition.stops or edition.is_between_batches or not (edition.holds_batch or others):
        return Passage()
    owner = f"{members_text(batch.owner, edition.model)} {say.orders}" if batch.owner else say.orders
    name = f"the {'month-end' if batch.is_month_end else 'monthly'} batch of {owner}"
    if edition.holds_batch:
        compared = f", so it is compared only with other batch {grain}s" if edition.earlier else ""
        lines = [say.line(f"The {grain} holds {name}{compared}.")]
    else:
        lines = [say.line(f"{grain}s that hold {name} are left out of the comparisons, to keep them like for like.")]
    if others and others[0].start in edition.whole.shift(-1) and not batch.is_everything:
        table = _one_figure(edition.metric, others[0], edition, reader)
        figure = say.level(edition.metric, table.rows[0][0])
        kind = "with no batch" if edition.holds_batch else "with the batch"
        lines.append(say.line(f"{during(others[0])}, {kind}, {figure}.", table))
    return Passage(tuple(lines))


def gap_basis(edition: Edition) -> Passage:
    say, gaps = Words(edition), [period for period in edition.passed_over if not edition.differs_in_batch(period)]
    if not gaps:
        return Passage()
    gap = f"The data has no {say.rows} for {say.dates(gaps[0])}."
    return Passage((say.line(f"{gap} Such {edition.grain}s are left out of the comparisons."),))


def part_basis(edition: Edition) -> Passage:
    if not edition.is_part:
        return Passage()
    say, grain = Words(edition), edition.grain
    compared = f", so it is compared with the same days of earlier {grain}s" if edition.earlier else ""
    return Passage((say.line(f"The data covers the {grain} only in part, {say.dates(edition.period)}{compared}."),))


def other_readings(kpis: Kpis, edition: Edition, reader: Reader) -> Passage:
    """A loss is shown beside the model's other reading of it, where that is a gain."""
    say, lines = Words(edition), []
    for name in (row.metric.if_negative for row in kpis.rows if row.metric.if_negative and (row.value or 0) < 0):
        table = _one_figure(name, edition.period, edition, reader)
        if (value := table.rows[0][0]) > 0:
            lines.append(say.line(f"{say.level(name, value)}, so the loss depends on how it is measured.", table))
    return Passage(tuple(lines))


def _one_figure(name: str, period: Period, edition: Edition, reader: Reader) -> Table:
    metric = edition.model.metrics[name]
    [(value,)] = reader.query(edition.query(name).but(period=period)).rows
    title = f"{capitalised(metric.label)}, {period.label}"
    return Table((Column(name, title, metric.unit, name, period=period),), [(value or 0,)], title)
