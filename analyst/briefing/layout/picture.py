"""The chart as bars across the page, which need no image to draw."""

from dataclasses import dataclass, replace

from analyst.answers.charts.vega import chart_spec
from analyst.answers.tables import Chart
from analyst.briefing.figures.edition import Edition
from analyst.briefing.figures.kpis import tone_of
from analyst.briefing.layout.text import one_line, shortened
from analyst.briefing.sections.passage import Words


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


def picture_of(chart: Chart, title: str, edition: Edition) -> Picture:
    bars, note = _waterfall(chart, edition) if chart.kind == "waterfall" else (_plain_bars(chart, edition), "")
    low = min(bar.start for bar in bars)
    width = max(bar.end for bar in bars) - low or 1
    fitted = [replace(bar, start=(bar.start - low) / width, end=(bar.end - low) / width) for bar in bars]
    return Picture(title, fitted, note)


def _waterfall(chart: Chart, edition: Edition) -> tuple[list[Bar], str]:
    """From the screen's own chart, so that the two agree. With its note, if its axis is cut."""
    table, spec = chart.table, chart_spec(chart, edition.model.currency)
    metric = edition.model.metrics[table.column(chart.y[0]).metric or edition.metric]
    tones = ["neutral", *(tone_of(step, metric) for step in table.values(chart.y[0])[1:-1]), "current"]
    bars = [
        _bar(label, drawn["label"], drawn["start"], drawn["level"], tone)
        for label, drawn, tone in zip(table.values(chart.x), spec["data"]["values"], tones, strict=True)
    ]
    return bars, " ".join(spec["title"]["subtitle"])


def _plain_bars(chart: Chart, edition: Edition) -> list[Bar]:
    """In a trend, only the last bar is of the period itself."""
    table, formatter = chart.table, Words(edition).format
    unit = table.column(chart.y[0]).unit or "number"
    tone = "current" if table.column(chart.x).dimension else "neutral"
    *others, last = (
        _bar(label, formatter.short(value or 0, unit), 0, value or 0, tone)
        for label, value in zip(table.values(chart.x), table.values(chart.y[0]), strict=True)
    )
    return [*others, replace(last, tone="current")]


def _bar(label: str, text: str, one_end: float, other_end: float, tone: str) -> Bar:
    return Bar(one_line(shortened(label)), text, min(one_end, other_end), max(one_end, other_end), tone)
