"""Bars, columns and waterfalls."""

from collections import Counter
from itertools import accumulate

from analyst.answers.charts import style
from analyst.answers.charts.lines import lines
from analyst.answers.charts.points import Plot, wrapped
from analyst.answers.charts.style import Spec
from analyst.semantic.formatting import change_unit

MAX_NAMES = 15
MAX_BARS = 40
MAX_SERIES = 6
MAX_LABELLED_COLUMNS = 12
MAX_COLUMNS = 60
ROW_HEIGHT = 32


def bars(plot: Plot) -> Spec:
    """Time runs left to right. Names, and periods that are ranked, run down the side where they can be read."""
    if not plot.is_over_time or plot.xs != sorted(plot.xs):
        plot = plot.with_repeats_apart().largest_series(MAX_SERIES)
        count = min(MAX_NAMES, MAX_BARS // _widest_group(plot))
        has_far_end = len(plot.series) == 1 and plot.points[0].value * plot.points[-1].value < 0
        return _across(plot.end_xs(count) if has_far_end else plot.first_xs(count))
    return _upright(plot) if len(plot.points) <= MAX_COLUMNS and len(plot.series) <= 2 else lines(plot)


def _widest_group(plot: Plot) -> int:
    return max(Counter(point.x for point in plot.points).values())


def _across(plot: Plot) -> Spec:
    records, names, group = plot.records(), plot.series, _widest_group(plot)
    places: dict[str, int] = {}
    for record in records:
        record["place"] = places[record["x"]] = places.get(record["x"], -1) + 1
        record["end"] = max(record["value"], 0)
        if len(names) > 1 and not plot.earlier_series:  # named on the bar, so that colour is not the only key
            record["label"] += f" · {wrapped(record['series'], 20, 1)[0]}"
        if record["flagged"]:
            record["label"] += "  ◀"
    position = {
        "y": style.names_axis(plot),
        **({"yOffset": {"field": "place", "scale": {"domain": list(range(group))}}} if group > 1 else {}),
    }
    position["y"]["scale"]["paddingInner"] = 0.28
    length = {"field": "value", "type": "quantitative", "axis": None, "stack": None, "scale": {"nice": False}}
    colour = style.series_colours(plot, names, legend=bool(plot.earlier_series))
    if len(names) == 1:
        colour = {"condition": {"test": "datum.value < 0", "value": style.ORANGE}, "value": style.BLUE}
    bar = {"x": length, "color": colour, "opacity": style.faded_if_partial(), "tooltip": style.TOOLTIP}
    label = {"x": length | {"field": "end"}, "text": {"field": "label"}}
    layers: list[Spec] = [
        {"mark": {"type": "bar", "cornerRadiusEnd": 2}, "encoding": position | bar},
        {"mark": {"type": "text", "align": "left", "dx": 6, "aria": False}, "encoding": position | label},
    ]
    return style.panel(
        "across",
        plot,
        records,
        layers,
        len(plot.xs) * max(ROW_HEIGHT, 20 * group + 6) + (56 if plot.earlier_series else 12),
    )


def _upright(plot: Plot) -> Spec:
    records, names = plot.records(), plot.series
    position = {"x": style.names_axis(plot, along_time=True)}
    position["x"]["scale"]["paddingInner"] = 0.3
    if len(names) > 1:
        position["xOffset"] = {"field": "series", "scale": {"domain": names}}
    height = {"field": "value", "type": "quantitative", "axis": style.values_axis(plot), "stack": None}
    bar = {"y": height, "color": style.series_colours(plot, names), "opacity": style.faded_if_partial()}
    layers: list[Spec] = [
        {"mark": {"type": "bar", "cornerRadiusEnd": 2}, "encoding": position | bar | {"tooltip": style.TOOLTIP}}
    ]
    if len(records) <= MAX_LABELLED_COLUMNS:
        needed = len(records) * (7 * max(len(record["label"]) for record in records) + 4)
        mark = {"type": "text", "dy": {"expr": "datum.value < 0 ? 10 : -9"}, "aria": False}
        mark["opacity"] = {"expr": f"width < {needed} ? 0 : 1"}  # on a phone they would run into each other
        layers.append({"mark": mark, "encoding": position | {"y": height, "text": {"field": "label"}}})
    return style.panel("upright", plot, records, layers, 320)


def waterfall(plot: Plot) -> Spec:
    plot = plot.with_repeats_apart()
    records, last = plot.records(), len(plot.points) - 1
    levels = [*accumulate(point.value for point in plot.points[:last]), plot.points[last].value]
    base = baseline(levels)
    if base:
        plot = plot.noting("The totals' bars do not start at zero, so that the steps can be seen.")
    for place, (record, point) in enumerate(zip(records, plot.points, strict=True)):
        is_total = place in (0, last)
        start = base if is_total else levels[place - 1]
        record |= {"start": start, "level": levels[place], "end": max(start, levels[place])}
        record["next"] = records[min(place + 1, last)]["x"]
        record["colour"] = style.GREY if is_total else style.BLUE if point.value >= 0 else style.ORANGE
        unit = point.unit if is_total else change_unit(point.unit)
        record["label"] = (plot.formatter.short if is_total else plot.formatter.signed)(point.value, unit)
        record["tip"] = f"{plot.x_label(point.x)}: {plot.formatter.exact(point.value, unit)}"
    names = style.names_axis(plot)
    names["scale"]["paddingInner"] = 0.28
    level = {"field": "level", "type": "quantitative", "axis": None, "scale": {"zero": False, "nice": False}}
    bar = {"x2": {"field": "start"}, "color": {"field": "colour", "scale": None}, "tooltip": style.TOOLTIP}
    layers: list[Spec] = [
        {
            "mark": {"type": "rule", "color": style.GREY, "aria": False},
            "encoding": {"y": names, "y2": {"field": "next"}, "x": level},
        },
        {"mark": {"type": "bar"}, "encoding": {"y": names, "x": level, **bar}},
        {
            "mark": {"type": "text", "align": "left", "dx": 6, "aria": False},
            "encoding": {"y": names, "x": level | {"field": "end"}, "text": {"field": "label"}},
        },
    ]
    if min(levels) < 0 < max(levels):
        zero = {"type": "rule", "color": style.GREY, "opacity": 0.35, "aria": False}
        layers[0] = {
            "layer": [layers[0], {**style.only("datum.row == 0"), "mark": zero, "encoding": {"x": {"datum": 0}}}]
        }
    return style.panel("waterfall", plot, records, layers, len(records) * (ROW_HEIGHT + 2) + 12, target=1)


def baseline(levels: list[float]) -> float:
    """Zero, unless the steps would be slivers beside the totals."""
    low, high = min(levels), max(levels)
    spread = high - low
    if low > 4 * spread > 0:
        return low - spread
    return high + spread if -high > 4 * spread > 0 else 0.0
