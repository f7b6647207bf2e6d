"""Lines, with or without a range behind them. Each line is named at its end, so none is known by colour alone."""

from analyst.answers.charts import style
from analyst.answers.charts.points import Plot, is_number, wrapped
from analyst.answers.charts.style import Spec

HEIGHT = 340
MAX_LINES = 7
MAX_DOTTED_POINTS = 60
LINE_OF_TEXT = 16 / (HEIGHT - 50)  # as a share of the plot's height


def lines(plot: Plot) -> Spec:
    plot = plot.largest_series(MAX_LINES).in_time_order().last_xs()
    plot = plot.noting(_key(plot)) if plot.chart.band else plot
    records = _with_ranges(plot, plot.records())
    low, high = _extent(plot, records)
    _name_line_ends(plot, records, low, high)
    for record in records:  # the solid line breaks at an incomplete period, where the dotted one under it shows
        record["solid"] = None if record["partial"] else record["value"]
    y = {"field": "value", "type": "quantitative", "axis": style.values_axis(plot)}
    y["scale"] = {"domain": [low, high], "nice": False}
    x = style.names_axis(plot, along_time=True)
    x["scale"] |= {"type": "point", "padding": 0.3}
    position = {"x": x, "y": y, "color": style.series_colours(plot, _series(plot), legend=False)}
    layers = [*_range_layer(plot, x, y), *_line_layers(plot, position), *_label_layers(x, y, position["color"])]
    # Far larger than the dots that are drawn, so that a pointer or a finger can hit them.
    targets = {"mark": {"type": "circle", "size": 420, "opacity": 0}, "encoding": position | {"tooltip": style.TOOLTIP}}
    return style.panel("lines", plot, records, [*layers, targets], HEIGHT, target=len(layers))


def _series(plot: Plot) -> list[str]:
    if plot.chart.series:
        return plot.series_by_size()
    return [label for name in plot.chart.y if (label := plot.chart.table.column(name).label) in plot.series]


def _key(plot: Plot) -> str:
    actual, *guides = (plot.chart.table.column(name).label for name in plot.chart.y)
    parts = [f"Solid line: {actual}.", *(f"Dashed: {guide}." for guide in guides), "Shaded: the likely range."]
    return " ".join([*parts, "Diamond: unusual."] if plot.chart.flagged else parts)


def _with_ranges(plot: Plot, records: list[Spec]) -> list[Spec]:
    if not plot.chart.band:
        return records
    lows, highs = (plot.chart.table.values(name) for name in plot.chart.band)
    seen: set[int] = set()
    for record, point in zip(records, plot.points, strict=True):
        low, high = lows[point.row], highs[point.row]
        has_range = is_number(low) and is_number(high)
        is_first = has_range and point.row not in seen
        record |= {"low": float(low) if is_first else None, "high": float(high) if is_first else None}
        if has_range:
            record["tip"] += " (range {} to {})".format(*(plot.formatter.short(end, point.unit) for end in (low, high)))
        seen.add(point.row)
    return records


def _extent(plot: Plot, records: list[Spec]) -> tuple[float, float]:
    """Amounts are drawn from zero. Rates are not, since their movement would vanish."""
    values = [record[name] for record in records for name in ("value", "low", "high") if record.get(name) is not None]
    from_zero = plot.points[0].unit in ("money", "count")
    low, high = (min(0, *values), max(0, *values)) if from_zero else (min(values), max(values))
    margin = (high - low) * 0.08 or abs(high) * 0.1 or 1
    return (0 if low >= 0 and (from_zero or low < margin) else low - margin), high + margin


def _name_line_ends(plot: Plot, records: list[Spec], low: float, high: float) -> None:
    """Names go in the right margin, level with their lines' ends, and are pushed apart where they would overlap."""
    ends = sorted({record["series"]: record for record in records}.values(), key=lambda record: record["value"])
    actual, has_guides = plot.chart.table.column(plot.chart.y[0]).label, bool(plot.chart.band) and not plot.chart.series
    for record in records:
        record |= {"name": "", "name_at": 0.0, "is_guide": has_guides and record["series"] != actual}
        record["flagged"] &= not record["is_guide"]
        record["partial"] &= not record["is_guide"]
    floor, line_height = low, (high - low) * LINE_OF_TEXT
    for record in ends:
        name = wrapped(record["series"], 16, 3) if len(ends) > 1 else [record["label"]]
        is_short_of_margin = record["x"] != records[-1]["x"] and bool(plot.chart.band)
        if not is_short_of_margin:
            record["name"] = "\n".join(name)
            record["name_at"] = max(record["value"], floor + (len(name) - 1) * line_height)
            floor = record["name_at"] + line_height
    ceiling = high
    for record in (record for record in reversed(ends) if record["name"]):
        record["name_at"] = min(record["name_at"], ceiling)
        ceiling = record["name_at"] - (record["name"].count("\n") + 1) * line_height


def _range_layer(plot: Plot, x: Spec, y: Spec) -> list[Spec]:
    if not plot.chart.band:
        return []
    encoding = {"x": x, "y": y | {"field": "low"}, "y2": {"field": "high"}}
    ranged = {row for row, low in enumerate(plot.chart.table.values(plot.chart.band[0])) if is_number(low)}
    shape = {"type": "area"} if len(ranged) > 1 else {"type": "rule", "strokeWidth": 14}
    mark = shape | {"color": style.GREY, "opacity": 0.25, "aria": False}
    return [{**style.only("isValid(datum.low)"), "mark": mark, "encoding": encoding}]


def _line_layers(plot: Plot, position: Spec) -> list[Spec]:
    line = {"type": "line", "aria": False, "strokeJoin": "round"}
    solid = position | {"y": position["y"] | {"field": "solid"}}
    dots = "true" if len(plot.xs) <= MAX_DOTTED_POINTS and len(plot.series) <= 3 else "datum.name != ''"
    point = {"type": "point", "opacity": 1, "aria": False}
    return [
        {"mark": line | {"strokeWidth": 1.5, "strokeDash": [4, 4]}, "encoding": position},
        {
            **style.only("!datum.is_guide"),
            "mark": line | {"strokeWidth": 2.5, "invalid": "break-paths-show-domains"},
            "encoding": solid,
        },
        {
            **style.only(f"!datum.partial && (datum.is_guide ? datum.name != '' : {dots})"),
            "mark": point | {"filled": True, "size": 42},
            "encoding": position,
        },
        {
            **style.only(f"datum.partial && {dots}"),
            "mark": point | {"size": 55, "strokeWidth": 1.5},
            "encoding": position,
        },
        {
            **style.only("datum.flagged"),
            "mark": point | {"shape": "diamond", "filled": True, "size": 220},
            "encoding": position | {"color": {"value": style.RED}},
        },
    ]


def _label_layers(x: Spec, y: Spec, colour: Spec) -> list[Spec]:
    margin = {"x": {"value": "width"}, "y": y | {"field": "name_at"}}
    named = {"filter": "datum.name != ''"}
    return [
        {
            "transform": [named, {"calculate": "split(datum.name, '\\n')", "as": "name_lines"}],
            "mark": {"type": "text", "align": "left", "dx": 12, "lineHeight": 14, "aria": False},
            "encoding": margin | {"text": {"field": "name_lines"}},
        },
        {
            "transform": [named, {"filter": "datum.name != datum.label"}],
            "mark": {"type": "square", "size": 45, "opacity": 1, "xOffset": 5, "aria": False},
            "encoding": margin | {"color": colour},
        },
    ]
