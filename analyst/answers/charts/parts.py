"""Parts of a whole: a ring for one whole, and a bar each for several."""

from collections import defaultdict
from dataclasses import replace

from analyst.answers.charts import style
from analyst.answers.charts.bars import MAX_NAMES, ROW_HEIGHT, bars
from analyst.answers.charts.points import NO_ROW, Plot, Point, wrapped
from analyst.answers.charts.style import Spec

MAX_PARTS = len(style.PALETTE)  # the last colour, grey, then falls to "the others"
LABELLED_SHARE = 0.05
RING_CENTRE = 155  # above its key, at any width


def parts(plot: Plot) -> Spec:
    if any(point.value < 0 for point in plot.points) or not any(point.value for point in plot.points):
        return bars(plot.noting("Drawn as bars, because parts of a whole must be above zero."))
    if plot.chart.series:
        return _stacks(_with_others(plot.first_xs(MAX_NAMES)))
    plot = plot.with_repeats_apart()
    as_series = [replace(point, x="", series=plot.x_label(point.x)) for point in plot.points]
    return _ring(_with_others(replace(plot, points=as_series)))


def _with_others(plot: Plot) -> Plot:
    """Largest part first. Those that there is no colour for are added together, so that the whole stays whole."""
    ranked = plot.series_by_size()
    kept = ranked if len(ranked) <= MAX_PARTS else ranked[: MAX_PARTS - 1]
    points = [point for name in kept for point in plot.points if point.series == name]
    rest: dict[str, float] = defaultdict(float)
    for point in plot.points:
        if point.series not in kept:
            rest[point.x] += point.value
    name = f"{len(ranked) - len(kept):,} others"
    points += [Point(NO_ROW, x, name, value, plot.points[0].unit) for x, value in rest.items()]
    order = {x: place for place, x in enumerate(plot.xs)}
    return replace(plot, points=sorted(points, key=lambda point: order[point.x]))


def _shares(plot: Plot) -> list[Spec]:
    """Each record with where it starts and ends in its whole, from 0 to 1."""
    records = plot.records()
    wholes: dict[str, float] = defaultdict(float)
    reached: dict[str, float] = defaultdict(float)
    for record in records:
        wholes[record["x"]] += record["value"]
    for record in records:
        share, start = record["value"] / (wholes[record["x"]] or 1), reached[record["x"]]
        reached[record["x"]] += share
        record |= {"start": start, "middle": start + share / 2, "end": start + share, "share": share}
        record["percent"] = plot.formatter.short(100 * share, "percent")
        record["tip"] = f"{record['tip'].removeprefix(' · ')} ({record['percent']})"
    return records


def _ring(plot: Plot) -> Spec:
    records = _shares(plot)
    for record in records:
        record["series"] = f"{record['percent']}  {wrapped(record['series'], 32, 1)[0]} ({record['label']})"
    colour = style.series_colours(plot, [record["series"] for record in records])
    colour["legend"] = {"orient": "bottom", "direction": "vertical", "labelLimit": 320}
    angle = {"field": "start", "type": "quantitative", "scale": {"domain": [0, 1]}, "stack": None}
    layers: list[Spec] = [
        {
            "mark": {"type": "arc", "x": RING_CENTRE, "innerRadius": 60, "outerRadius": 104, "padAngle": 0.012},
            "encoding": {"theta": angle, "theta2": {"field": "end"}, "color": colour, "tooltip": style.TOOLTIP},
        },
        {
            **style.only(f"datum.share >= {LABELLED_SHARE}"),
            "mark": {"type": "text", "x": RING_CENTRE, "radius": 128, "aria": False},
            "encoding": {"theta": angle | {"field": "middle"}, "text": {"field": "percent"}},
        },
    ]
    return style.panel("ring", plot, records, layers, 320 + 18 * len(records))


def _stacks(plot: Plot) -> Spec:
    records = _shares(plot)
    names = style.names_axis(plot)
    names["scale"]["paddingInner"] = 0.22
    share = {"field": "start", "type": "quantitative", "scale": {"domain": [0, 1]}, "axis": None}
    order = sorted(
        plot.series_by_size(), key=lambda name: any(p.series == name and p.row == NO_ROW for p in plot.points)
    )
    bar = {"x2": {"field": "end"}, "color": style.series_colours(plot, order), "tooltip": style.TOOLTIP}
    label = {"type": "text", "color": "white", "fontWeight": 600, "aria": False}
    layers: list[Spec] = [
        {"mark": {"type": "bar", "x2Offset": -1}, "encoding": {"y": names, "x": share, **bar}},
        {
            "mark": label | {"opacity": {"expr": "datum.share * width < 42 ? 0 : 1"}},
            "encoding": {"y": names, "x": share | {"field": "middle"}, "text": {"field": "percent"}},
        },
    ]
    plot = plot.noting("Parts run left to right in the order of the key.")
    return style.panel("stacks", plot, records, layers, len(plot.xs) * (ROW_HEIGHT + 2) + 80)
