"""Vega-Lite specifications, as plain dictionaries. A table's text goes in as data, never as a field or expression."""

from dataclasses import replace

from analyst.answers.charts import style
from analyst.answers.charts.bars import bars, waterfall
from analyst.answers.charts.distributions import heatmap, histogram, pareto
from analyst.answers.charts.lines import lines
from analyst.answers.charts.parts import parts
from analyst.answers.charts.points import Plot, wrapped
from analyst.answers.charts.style import Spec
from analyst.answers.tables import Chart

TITLE_LINE = 66  # characters; Vega wraps nothing itself
_DRAWERS = {"bar": bars, "line": lines, "band": lines, "parts": parts, "waterfall": waterfall}
_DRAWERS |= {"histogram": histogram, "heatmap": heatmap, "pareto": pareto}


def chart_spec(chart: Chart, currency: str | None) -> Spec:
    """A chart that stands alone, with its title, and under that whatever was trimmed or is incomplete."""
    panels = panels_of(chart, currency)
    notes = list(dict.fromkeys(note for panel in panels for note in panel.pop("usermeta")["notes"]))
    body = panels[0] if len(panels) == 1 else {"vconcat": panels, "resolve": {"scale": {"color": "independent"}}}
    title = {"text": wrapped(chart.title, TITLE_LINE, 4), "subtitle": notes}
    return {**body, "title": title, "background": "#ffffff", "padding": 16, "config": style.config(style.PAPER_INK)}


def page_specs(chart: Chart, currency: str | None, clickable: bool) -> list[tuple[Spec, list[str]]]:
    """Each panel of a chart with its notes, for a page that supplies the colours and can wrap the words."""
    found = []
    for panel in panels_of(chart, currency):
        about = panel.pop("usermeta")
        if clickable:
            layer = panel["layer"][about["target"]]
            layer["params"] = [{"name": style.PICKED, "select": {"type": "point", "fields": ["row"], "toggle": False}}]
            layer["mark"]["cursor"] = "pointer"
        found.append(({**panel, "background": "transparent", "config": style.config(style.PAGE_INK)}, about["notes"]))
    return found


def panels_of(chart: Chart, currency: str | None) -> list[Spec]:
    """One panel for each unit, because dollars and percentages cannot share an axis."""
    by_unit: dict[str | None, list[str]] = {}
    for name in chart.y[:1] if chart.kind in ("parts", "waterfall") else chart.y:
        by_unit.setdefault(None if chart.kind == "band" else chart.table.column(name).unit, []).append(name)
    panels = []
    for names in by_unit.values():
        plot = Plot.of(replace(chart, y=tuple(names)), currency)
        panel = _DRAWERS[chart.kind](plot) if plot.points else _empty(plot)
        if len(by_unit) > 1:
            title = ", ".join(chart.table.column(name).label for name in names)
            panel["title"] = {"text": title, "fontSize": 13, "offset": 6}
        panels.append(panel)
    return panels


def _empty(plot: Plot) -> Spec:
    layer = {"mark": {"type": "text"}, "encoding": {"text": {"value": "There are no figures to draw."}}}
    return style.panel("empty", plot, [{"row": -1}], [layer], 60)
