"""Colours, axes and layers that every kind of chart shares."""

import json
from typing import Any

from analyst.answers.charts.points import Plot
from analyst.semantic.formatting import currency_symbol

Spec = dict[str, Any]

# Mid-tones, which stand out on the light and the dark background alike.
BLUE, ORANGE, TEAL, GREY, RED = "#2f7ac6", "#d9772b", "#1f9e89", "#8593a6", "#d1495b"
PALETTE = (BLUE, ORANGE, TEAL, "#9467d6", RED, "#a88a1e", "#c761a8", GREY)
PICKED = "picked"  # the selection that a click fills with a table's row number
TOOLTIP = {"field": "tip"}
MAX_TIME_LABELS = 12
LEGEND_LETTER = 6.5  # pixels
PAPER_INK = "#17212e"
PAGE_INK = "currentColor"  # whatever the page around the chart uses
# A legend starts where the plot does. On a phone that leaves too little room, so it ends there and runs over the names.
_WHEN_NARROW = {"anchor": {"signal": "width < 260 ? 'end' : 'start'"}}


def config(ink: str) -> Spec:
    labels = {"labelColor": ink, "labelFontSize": 13}
    lines = {"gridColor": GREY, "gridOpacity": 0.22, "domainColor": GREY}
    return {
        "view": {"stroke": None},
        "axis": {**labels, **lines, "title": None, "ticks": False, "labelPadding": 8},
        "legend": {**labels, "title": None, "orient": "top", "symbolType": "square", "layout": {"top": _WHEN_NARROW}},
        "text": {"color": ink, "fontSize": 13},
        "title": {"color": ink, "subtitleColor": ink, "anchor": "start", "fontSize": 16, "offset": 14},
    }


def names_axis(plot: Plot, along_time: bool = False) -> Spec:
    """The encoding of `x`, in the plot's order."""
    keys = list(plot.x_keys().values())
    axis: Spec = {"labelExpr": "slice(split(datum.value, '\\n'), 1)", "labelLimit": 175, "labelAngle": 0}
    if along_time:
        step = next((n for n in (1, 2, 3, 6) if len(keys) <= n * MAX_TIME_LABELS), len(keys) // MAX_TIME_LABELS + 1)
        axis |= {"values": keys[::-step][::-1], "labelOverlap": "parity", "labelSeparation": 10, "domain": True}
    else:
        axis |= {"domain": False, "labelLineHeight": 13, "labelOffset": {"expr": _LIFT_SECOND_LINE}}
    return {"field": "x", "type": "ordinal", "scale": {"domain": keys}, "axis": axis | {"grid": False, "title": None}}


_LIFT_SECOND_LINE = "length(split(datum.value, '\\n')) > 2 ? -6 : 0"


def values_axis(plot: Plot) -> Spec:
    unit = plot.points[0].unit
    prefix = json.dumps(currency_symbol(plot.formatter.currency) if unit == "money" else "")
    suffix = json.dumps({"percent": "%", "points": " pts"}.get(unit, ""))
    size = "abs(datum.value)"
    digits = f"({size} < 1000 ? format({size}, '.4~f') : replace(replace(format({size}, '~s'), 'G', 'B'), 'k', 'K'))"
    label = f"(datum.value < 0 ? '-' : '') + {prefix} + {digits} + {suffix}"
    return {"labelExpr": label, "tickCount": 5, "domain": False, "title": None}


def colours_for(names: list[str], earlier: str | None) -> list[str]:
    """In a comparison the earlier period is grey, so that the later one leads."""
    return [GREY if name == earlier else BLUE for name in names] if earlier else list(PALETTE)


def series_colours(plot: Plot, names: list[str], legend: bool = True) -> Spec:
    widest = max(LEGEND_LETTER * (len(name) + 5) for name in names)
    shown = {"columns": {"expr": f"clamp(floor(width / {widest}), 1, {len(names)})"}, "labelLimit": 260}
    return {
        "field": "series",
        "type": "nominal",
        "scale": {"domain": names, "range": colours_for(names, plot.earlier_series)},
        "legend": shown if legend and len(names) > 1 else None,
    }


def only(test: str) -> Spec:
    return {"transform": [{"filter": test}]}


def faded_if_partial() -> Spec:
    return {"condition": {"test": "datum.partial", "value": 0.45}, "value": 1}


def panel(form: str, plot: Plot, records: list[Spec], layers: list[Spec], height: int, target: int = 0) -> Spec:
    """`form` names what is drawn, for a slide to draw its like. `target` is the layer that takes clicks."""
    if any(record.get("partial") for record in records):
        plot = plot.noting("* Incomplete periods are drawn faint or dotted.")
    unit = plot.points[0].unit if plot.points else None
    return {
        "data": {"values": records},
        "layer": layers,
        "height": height,
        "usermeta": {
            "notes": list(plot.notes),
            "target": target,
            "form": form,
            "unit": unit,
            "earlier": plot.earlier_series,
        },
    }
