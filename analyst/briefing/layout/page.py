"""The briefing laid out as a page: plain strings and proportions, which every format draws in its own way."""

import re
from dataclasses import dataclass
from typing import TYPE_CHECKING

from analyst.answers.anomalies.words import amount
from analyst.answers.charts.vega import chart_spec
from analyst.answers.formatting import capitalised
from analyst.answers.reading import scope
from analyst.answers.tables import Chart
from analyst.briefing.figures.edition import AVERAGED, Edition
from analyst.briefing.figures.kpis import Against, KpiRow, Kpis, Tone, comparison_periods
from analyst.briefing.sections.passage import Words

if TYPE_CHECKING:
    from analyst.briefing.content import Briefing

NOT_LIKE = "†"
NOTHING = "–"
LONGEST_NAME = 80
LEAST_RANGE = 0.25  # of a sparkline's largest figure, so that noise is not drawn as a swing
LEAST_RANGE_POINTS = 4
_UNPRINTABLE = re.compile(r"[\s\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]+")


@dataclass(frozen=True)
class Cell:
    text: str
    under: str = ""
    tone: Tone = "neutral"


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


@dataclass(frozen=True)
class Bar:
    label: str
    text: str
    start: float  # from 0 to 1
    end: float
    tone: str  # good, bad, neutral or current


@dataclass(frozen=True)
class Picture:
    title: str
    bars: list[Bar]
    note: str


@dataclass(frozen=True)
class Link:
    text: str
    url: str


@dataclass(frozen=True)
class Page:
    title: str
    subject: str
    dates: str
    flags: list[str]
    headline: str
    kpis: KpiTable
    asides: list[str]
    changes: list[str]
    picture: Picture | None
    watch: list[str]
    follow_ups: list[Link]
    caveats: list[str]
    credit: str


def lay_out(briefing: "Briefing") -> Page:
    edition = briefing.edition

    def tidy(text: str) -> str:
        for name in briefing.long_names:
            text = text.replace(name[1:], shortened(name)[1:])  # a sentence may have put its first letter in capitals
        return one_line(text)

    author = f"{briefing.usage.model} reworded the commentary, and its figures were checked. " * briefing.by_model
    return Page(
        title=title_of(edition),
        subject=tidy(shortened(edition.model.title) + re.sub("^ for", ",", scope(edition.filters, edition.model))),
        dates=Words(edition).dates(edition.whole),
        flags=flags_of(edition),
        headline=tidy(briefing.headline),
        kpis=kpi_table(briefing.kpis, edition),
        asides=list(map(tidy, briefing.asides)),
        changes=list(map(tidy, briefing.changes)),
        picture=_picture(briefing.chart, tidy(briefing.chart.title), edition) if briefing.chart else None,
        watch=list(map(tidy, briefing.watch)),
        follow_ups=[Link(tidy(item.text), briefing.link(item)) for item in briefing.follow_ups],
        caveats=list(map(tidy, briefing.caveats)),
        credit=one_line(author + edition.model.credit),
    )


def one_line(text: str) -> str:
    return _UNPRINTABLE.sub(" ", text).strip()


def shortened(name: str, length: int = LONGEST_NAME) -> str:
    """Names that share a long start usually differ at the end, so both ends stay.

    >>> shortened("Northern Distribution Centre 12", 20)
    'Northern Dist…tre 12'
    """
    tail = length // 3
    return name if len(name) <= length else f"{name[: length - tail - 1]}…{name[-tail:]}"


def title_of(edition: Edition) -> str:
    return f"{edition.grain.capitalize()}ly briefing"


def flags_of(edition: Edition) -> list[str]:
    """What a reader must see before any figure."""
    flags = {
        "Incomplete data": edition.stops,
        f"Part {edition.grain}": edition.is_part,
        f"Batch {edition.grain}": edition.holds_batch and not edition.is_part,
    }
    return [flag for flag, applies in flags.items() if applies]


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
    return KpiTable(heads, rows, one_line(footnote) * is_marked)


def _head(kind: Against, say: Words) -> str:
    edition = say.edition
    if kind == "before":
        return f"vs {edition.grain} before" if edition.is_next_to_before else f"vs last {say.kind}"
    return (
        "vs a year earlier"
        if kind == "year_earlier"
        else f"vs {len(edition.earlier[:AVERAGED])}-{edition.grain} average"
    )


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


def _picture(chart: Chart, title: str, edition: Edition) -> Picture:
    """Bars across the page. A waterfall's come from the screen's own chart, so that the two agree."""
    table, say = chart.table, Words(edition)
    column, values, note = table.column(chart.y[0]), [value or 0 for value in table.values(chart.y[0])], ""
    labels = table.values(chart.x)
    if chart.kind == "waterfall":
        spec = chart_spec(chart, edition.model.currency)
        drawn = [(item["start"], item["level"], item["label"]) for item in spec["data"]["values"]]
        good = edition.model.metrics[column.metric or edition.metric].good
        steps = [
            "neutral" if good == "neither" else "good" if (v > 0) == (good == "up") else "bad" for v in values[1:-1]
        ]
        tones, note = ["neutral", *steps, "current"], " ".join(spec["title"]["subtitle"])
    else:
        drawn = [(0, value, say.format.short(value, column.unit or "number")) for value in values]
        is_trend = table.column(chart.x).dimension is None
        tones = ["neutral" if is_trend else "current"] * (len(values) - 1) + ["current"]
    ends = [end for start, level, _ in drawn for end in (start, level)]
    low, width = min(ends), (max(ends) - min(ends)) or 1
    bars = [
        Bar(
            one_line(shortened(label)),
            text,
            (min(start, level) - low) / width,
            (max(start, level) - low) / width,
            tone,
        )
        for label, (start, level, text), tone in zip(labels, drawn, tones, strict=True)
    ]
    return Picture(title, bars, note)
