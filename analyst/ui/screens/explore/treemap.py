"""Explore's treemap, drawn by Plotly."""

from collections.abc import Callable
from html import escape
from typing import Any

import streamlit as st

from analyst.analysis.changes import percent_change
from analyst.answers.drill.views import Crumb
from analyst.semantic.formatting import Formatter
from analyst.semantic.model import SemanticModel
from analyst.tools.treemap import Box, Treemap
from analyst.ui.parts.text import aside, plain
from analyst.ui.parts.widgets import clickable

# White text reaches 4.5:1 on each, and the two ends differ for readers who confuse red with green.
WORSE, LEVEL, BETTER = (184, 68, 31), (108, 114, 124), (20, 90, 175)
FULL_COLOUR = 50  # a change, in percent


def draw_treemap(
    treemap: Treemap, model: SemanticModel, key: str, on_pick: Callable[[tuple[Crumb, ...]], object]
) -> None:
    with clickable(key):
        st.markdown(f"**{plain(treemap.reading)}**")
        event = st.plotly_chart(
            _figure(treemap, model),
            height=520,
            key=key,
            on_select="rerun",
            selection_mode="points",
            config={"displayModeBar": False},
            alt=f"Treemap: {treemap.reading}",
        )
        aside(_key_words(treemap, model))
    by_id = {str(place): box for place, box in enumerate(treemap.boxes)}
    for point in event.selection.points:
        if box := by_id.get(point.get("id", "")):
            on_pick(box.crumbs)


def _figure(treemap: Treemap, model: SemanticModel) -> dict[str, Any]:
    boxes, metric, formatter = treemap.boxes, model.metrics[treemap.metric], Formatter(model.currency)
    ids = {box.crumbs: str(place) for place, box in enumerate(boxes)}
    parents = {box.parent for box in boxes}
    changes = [_change(box) for box in boxes]
    names = [[crumb.label(model) for crumb in box.crumbs if crumb.level not in model.key_dimensions] for box in boxes]
    said = [f", {formatter.signed(change, 'percent')}" if change is not None else "" for change in changes]
    short, exact = ([tell(box.value, metric.unit) for box in boxes] for tell in (formatter.short, formatter.exact))
    trace = {
        "type": "treemap",
        "ids": list(ids.values()),
        "parents": [ids.get(box.parent, "") for box in boxes],
        "values": [0 if box.crumbs in parents else box.value for box in boxes],
        # Plotly reads tags in its text, and shows only the first line in the heading of a box that holds others.
        "labels": [
            escape(name[-1], quote=False) + (": " if box.crumbs in parents else "<br>") + figure + change
            for box, name, figure, change in zip(boxes, names, short, said, strict=True)
        ],
        "hovertext": [
            escape(f"{' › '.join(name)}: {figure}{change}", quote=False)
            for name, figure, change in zip(names, exact, said, strict=True)
        ],
        "hoverinfo": "text",
        "textinfo": "label",
        "textfont": {"color": "white", "size": 14},
        "pathbar": {"visible": False},
        "root": {"color": "rgba(0, 0, 0, 0)"},
        "tiling": {"pad": 2},
        "marker": {
            "colors": [_colour(-(change or 0) if metric.good == "down" else change or 0) for change in changes],
            "line": {"color": "white", "width": 1},
            "pad": {"t": 26, "l": 3, "r": 3, "b": 3},
        },
    }
    return {"data": [trace], "layout": {"margin": dict.fromkeys("tlrb", 0)}}


def _colour(gain: float) -> str:
    """By the square root, so that a change of a few percent still shows."""
    from plotly.colors import find_intermediate_color, label_rgb

    strength = min(abs(gain) / FULL_COLOUR, 1) ** 0.5
    return str(label_rgb(tuple(map(round, find_intermediate_color(LEVEL, BETTER if gain > 0 else WORSE, strength)))))


def _change(box: Box) -> float | None:
    return percent_change(box.before, box.value) if box.before and box.before > 0 else None


def _key_words(treemap: Treemap, model: SemanticModel) -> str:
    metric = model.metrics[treemap.metric]
    rise, fall = ("Orange", "blue") if metric.good == "down" else ("Blue", "orange")
    said = [f"A box's size is its {metric.label}."]
    if any(box.before is not None for box in treemap.boxes):
        said.append(f"{rise} is a rise, {fall} a fall, and grey little change or nothing to compare with.")
    else:
        said.append("Choose a comparison to colour it by its change.")
    if treemap.left_out:
        said.append(f"Figures below zero ({treemap.left_out:,}) have no box, and count in the figure of the one above.")
    return " ".join([*said, "Click a box to go deeper."])
