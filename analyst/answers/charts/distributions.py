"""How a figure is spread: a histogram of bands, a heat map of cohorts, and a Pareto curve."""

from analyst.answers.charts import style
from analyst.answers.charts.points import Plot, wrapped
from analyst.answers.charts.style import Spec

MAX_COHORTS, MAX_AGES = 24, 13
CELL_HEIGHT = 26
CELL_WIDTH_FOR_LABEL = 44
BAR_WIDTH_FOR_LABEL = 56
MAX_CURVE_POINTS = 400
PARETO_MARK = 80


def histogram(plot: Plot) -> Spec:
    records, x = plot.records(), style.names_axis(plot)
    for place, (record, point) in enumerate(zip(records, plot.points, strict=True)):
        record["x"] = "\n".join([str(place), *wrapped(point.x.replace(" to under ", " to < "), 10, 3)])
    x["scale"] = {"domain": [record["x"] for record in records], "paddingInner": 0.04}
    x["axis"] |= {"labelOffset": 0, "labelOverlap": "greedy", "labelSeparation": 6, "domain": True}
    position = {"x": x, "y": {"field": "value", "type": "quantitative", "axis": style.values_axis(plot)}}
    label = {"type": "text", "dy": -9, "aria": False, "opacity": _if_room(len(records) * BAR_WIDTH_FOR_LABEL)}
    layers: list[Spec] = [
        {"mark": {"type": "bar", "color": style.BLUE}, "encoding": position | {"tooltip": style.TOOLTIP}},
        {"mark": label, "encoding": position | {"text": {"field": "label"}}},
    ]
    return style.panel("histogram", plot, records, layers, 320)


def heatmap(plot: Plot) -> Spec:
    """The first column is each cohort whole, and would wash the others out, so the colours are scaled without it."""
    ages = sorted(plot.series, key=int)
    if len(ages) > MAX_AGES or len(plot.xs) > MAX_COHORTS:
        ages, cohorts = ages[:MAX_AGES], set(sorted(plot.xs)[-MAX_COHORTS:])
        shown = [point for point in plot.points if point.series in ages and point.x in cohorts]
        plot = plot.noting(
            f"Showing the latest {len(cohorts)} cohorts, to age {ages[-1]}. The table has the rest.", shown
        )
    plot = plot.in_time_order()
    records = plot.records()
    top = max((abs(point.value) for point in plot.points if point.series != "0"), default=0) or 1
    for record in records:
        record["strength"] = 0.08 + 0.62 * min(abs(record["value"]) / top, 1)
    across = {"orient": "top", "labelAngle": 0, "domain": False, "title": plot.chart.table.column("age").label}
    position = {"y": style.names_axis(plot), "x": {"field": "series", "type": "ordinal", "sort": ages, "axis": across}}
    cell = {"opacity": {"field": "strength", "type": "quantitative", "scale": None}, "tooltip": style.TOOLTIP}
    label = {"type": "text", "fontSize": 12, "aria": False, "opacity": _if_room(len(ages) * CELL_WIDTH_FOR_LABEL)}
    layers: list[Spec] = [
        {"mark": {"type": "rect", "color": style.BLUE, "stroke": "transparent"}, "encoding": position | cell},
        {"mark": label, "encoding": position | {"text": {"field": "label"}}},
    ]
    return style.panel("heatmap", plot, records, layers, len(plot.xs) * CELL_HEIGHT + 56)


def pareto(plot: Plot) -> Spec:
    count = len(plot.points)
    places = sorted({*range(0, count, count // MAX_CURVE_POINTS + 1), count - 1})
    records = [
        {"row": point.row, "count": place + 1, "value": point.value}
        | {"tip": f"The largest {place + 1:,}, down to {plot.x_label(point.x)}: {plot.label(point)}"}
        for place, point in ((place, plot.points[place]) for place in places)
    ]
    title = f"{plot.chart.table.column(plot.chart.x).label}: how many, from the largest"
    x = {"field": "count", "type": "quantitative", "axis": {"title": title, "tickMinStep": 1, "tickCount": 6}}
    position = {
        "x": x | {"scale": {"nice": False}},
        "y": {"field": "value", "type": "quantitative", "axis": style.values_axis(plot)},
    }
    mark = {"type": "rule", "color": style.GREY, "strokeDash": [4, 4], "aria": False}
    layers: list[Spec] = [
        {"mark": {"type": "line", "color": style.BLUE, "strokeWidth": 2.5}, "encoding": position},
        {**style.only("datum.count == 1"), "mark": mark, "encoding": {"y": {"datum": PARETO_MARK}}},
        {"mark": {"type": "circle", "size": 300, "opacity": 0}, "encoding": position | {"tooltip": style.TOOLTIP}},
    ]
    return style.panel("pareto", plot.noting(f"The dashed line is at {PARETO_MARK}%."), records, layers, 320, target=2)


def _if_room(width: int) -> Spec:
    """On a phone the labels would run into each other."""
    return {"expr": f"width < {width} ? 0 : 1"}
