"""The KPI table's cells."""

from dataclasses import dataclass

from analyst.answers.anomalies.words import amount
from analyst.briefing.figures.edition import AVERAGED, Edition
from analyst.briefing.figures.kpis import Against, KpiRow, Kpis, Tone, comparison_periods
from analyst.briefing.layout.text import one_line, shortened
from analyst.briefing.sections.passage import Words
from analyst.semantic.formatting import capitalised

NOT_LIKE = "†"
NOTHING = "–"
LEAST_RANGE = 0.25  # of a sparkline's largest figure, so that noise is not drawn as a swing
LEAST_RANGE_POINTS = 4


@dataclass(frozen=True)
class Cell:
    text: str
    under: str = ""
    tone: Tone = "neutral"

    @property
    def verdict(self) -> str:
        """Its tone in words, to follow its text."""
        return {"good": " (better)", "bad": " (worse)"}.get(self.tone, "")


@dataclass(frozen=True)
class Row:
    label: Cell
    value: str
    spark: list[float | None]  # from 0 to 1
    changes: list[Cell]


@dataclass(frozen=True)
class KpiTable:
    heads: list[Cell]  # the period, the trend, then each comparison
    rows: list[Row]
    footnote: str


def kpi_table(kpis: Kpis, edition: Edition) -> KpiTable:
    say, periods = Words(edition), comparison_periods(edition)
    kind = say.kind if edition.batch else edition.grain
    heads = [
        Cell(f"This {edition.grain}", say.briefly(edition.period)),
        Cell("Trend", f"{len(edition.earlier) + 1} {kind}s") if edition.earlier else Cell(""),
        *(Cell(_head(kind, say), say.briefly(*reversed(compared))) for kind, compared in periods.items()),
    ]
    rows = [
        Row(
            _label(row, edition),
            say.figure(row.value, row.name),
            _spark(row),
            [_change(row, kind, say) for kind in periods],
        )
        for row in kpis.rows
    ]
    footnote = f"{NOT_LIKE} Not like for like: the earlier figure includes {say.orders} that have since stopped."
    is_marked = any(NOT_LIKE in cell.text for row in rows for cell in row.changes)
    return KpiTable(heads, rows, one_line(footnote) if is_marked else "")


def _head(kind: Against, say: Words) -> str:
    edition = say.edition
    if kind == "before":
        return f"vs {edition.grain} before" if edition.is_next_to_before else f"vs last {say.kind}"
    if kind == "average":
        return f"vs {len(edition.earlier[:AVERAGED])}-{edition.grain} average"
    return "vs a year earlier"


def _label(row: KpiRow, edition: Edition) -> Cell:
    is_main = row.metric.fact == edition.model.main_fact
    source = "" if is_main else row.metric.fact.replace("_", " ")
    return Cell(one_line(shortened(capitalised(row.metric.label))), one_line(shortened(source)))


def _change(row: KpiRow, kind: Against, say: Words) -> Cell:
    if (comparison := row.against.get(kind)) is None:
        return Cell(NOTHING)
    change = say.format.signed(comparison.change, comparison.unit).replace(" points", " pts")
    mark = "" if comparison.is_like_for_like else NOT_LIKE
    return Cell(change + mark, amount(comparison.base, row.name, say.model), row.tone(kind))


def _spark(row: KpiRow) -> list[float | None]:
    known = [value for _, value in row.trend if value is not None]
    if len(known) < 2:
        return []
    low, high = min(known), max(known)
    least = LEAST_RANGE_POINTS if row.metric.unit == "percent" else LEAST_RANGE * max(abs(low), abs(high))
    height = max(high - low, least) or 1
    return [None if value is None else 0.5 + (value - (low + high) / 2) / height for _, value in row.trend]
