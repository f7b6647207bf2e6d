"""PowerPoint's own charts, from the points that the screen's chart draws, so that the two always agree."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from pptx.chart.data import CategoryChartData
from pptx.chart.xlsx import CategoryWorkbookWriter
from pptx.dml.color import RGBColor
from pptx.enum.chart import XL_CHART_TYPE as Kind
from pptx.enum.chart import XL_LABEL_POSITION, XL_LEGEND_POSITION, XL_MARKER_STYLE, XL_TICK_LABEL_POSITION, XL_TICK_MARK
from pptx.enum.dml import MSO_LINE
from pptx.oxml.ns import qn
from pptx.oxml.xmlchemy import OxmlElement
from pptx.util import Pt

from analyst.answers.charts import style
from analyst.answers.charts.distributions import PARETO_MARK
from analyst.answers.charts.style import Spec
from analyst.answers.charts.vega import panels_of
from analyst.answers.exports import new_workbook
from analyst.answers.tables import Chart
from analyst.briefing.formats import COLOURS
from analyst.briefing.layout.text import one_line
from analyst.packs.pages import Box
from analyst.semantic.formatting import currency_symbol

FONT, FONT_SIZE = "Arial", 10
MAX_LABELLED = 24
Series = Mapping[str, Sequence[float | None]]


def colour(name: str) -> Any:
    return RGBColor.from_string(COLOURS.get(name, name).removeprefix("#"))


def lengths(box: Box) -> tuple[Pt, ...]:
    return Pt(box.left), Pt(box.top), Pt(box.width), Pt(box.height)


def child(parent: Any, tag: str, **attributes: str) -> Any:
    """For what python-pptx has no word for."""
    parent.append(element := OxmlElement(tag))
    element.attrib.update(attributes)
    return element


def add_chart(slide: Any, chart: Chart, currency: str | None, box: Box) -> None:
    panels = [panel for panel in panels_of(chart, currency) if panel["usermeta"]["form"] in _FORMS]
    for number, panel in enumerate(panels):
        height = box.height / len(panels)
        place = replace(box, top=box.top + number * height, height=min(height, panel["height"] * 1.6))
        title = panel["title"]["text"] if "title" in panel else ""
        _FORMS[panel["usermeta"]["form"]](
            _Canvas(slide, place, panel["data"]["values"], panel["usermeta"], currency, title)
        )


class _TextStaysText(CategoryWorkbookWriter):
    """python-pptx would write a name that starts with "=" into the chart's workbook as a formula."""

    @contextmanager
    def _open_worksheet(self, file: Any) -> Iterator[tuple[Any, Any]]:
        with new_workbook(file) as book:
            sheet = book.add_worksheet()
            sheet.add_write_handler(str, lambda sheet, *cell: sheet.write_string(*cell))
            yield book, sheet


@dataclass(frozen=True)
class _Canvas:
    slide: Any
    box: Box
    records: list[Spec]
    about: Spec
    currency: str | None
    title: str

    @cached_property
    def xs(self) -> list[str]:
        return sorted({record["x"] for record in self.records}, key=lambda key: int(key.partition("\n")[0]))

    def series(self, field: str = "value") -> dict[str, list[float | None]]:
        found: dict[str, dict[str, float]] = {}
        for record in self.records:
            found.setdefault(record["series"], {})[record["x"]] = record[field]
        return {name: list(map(values.get, self.xs)) for name, values in found.items()}

    def places(self, flag: str, series: str) -> list[int]:
        own = (record for record in self.records if record[flag] and one_line(record["series"]) == series)
        return [self.xs.index(record["x"]) for record in own]

    def colours(self, names: Sequence[str]) -> list[str]:
        return style.colours_for(list(names), self.about["earlier"])

    def pattern(self, millions_from: float = 1e7) -> str:
        """Figures are shortened by their format, and stay whole in the chart's data."""
        unit, largest = self.about["unit"], max(abs(record["value"]) for record in self.records)
        if unit in ("percent", "points"):
            return '0.0"%"' if unit == "percent" else '0.0" pts"'
        symbol = f'"{currency_symbol(self.currency)}"' if unit == "money" and self.currency else ""
        if unit == "money" and largest >= millions_from:
            return f'{symbol}#,##0.0#,,"M"'
        return f"{symbol}#,##0" + (".00" if largest < 100 and unit != "count" else "")

    def draw(self, kind: Kind, series: Series, categories: Sequence[str] = ()) -> Any:
        data = CategoryChartData("#,##0.00")
        data.__dict__["_workbook_writer"] = _TextStaysText(data)
        data.categories = [one_line(name) or " " for name in categories or (x.partition("\n")[2] for x in self.xs)]
        for name, values in series.items():
            data.add_series(one_line(name), values)
        chart = self.slide.shapes.add_chart(kind, *lengths(self.box), data).chart
        chart.font.size, chart.font.name, chart.font.color.rgb = Pt(FONT_SIZE), FONT, colour("ink")
        chart.has_title, chart.has_legend = bool(self.title), len(series) > 1
        if self.title:
            chart.chart_title.text_frame.text = one_line(self.title)
            chart.chart_title.text_frame.paragraphs[0].runs[0].font.size = Pt(FONT_SIZE + 1)
        if chart.has_legend:
            chart.legend.position, chart.legend.include_in_layout = XL_LEGEND_POSITION.TOP, False
        return chart

    def style_axes(self, chart: Any, is_across: bool) -> None:
        """Bars that run across carry their figures, and need no scale."""
        names, values = chart.category_axis, chart.value_axis
        names.reverse_order, names.major_tick_mark = is_across, XL_TICK_MARK.NONE
        names.tick_label_position = XL_TICK_LABEL_POSITION.LOW
        names.format.line.color.rgb = colour("rule")
        values.visible = values.has_major_gridlines = not is_across
        if not is_across:
            skip = math.ceil(len(chart.plots[0].categories) / style.MAX_TIME_LABELS)
            names._element.find(qn("c:lblOffset")).addnext(child(names._element, "c:tickLblSkip", val=str(skip)))
            values.major_gridlines.format.line.color.rgb = colour("rule")
            values.format.line.fill.background()
            values.major_tick_mark, values.tick_labels.number_format = XL_TICK_MARK.NONE, self.pattern(1e6)

    def label(self, series: Any) -> None:
        labels = series.data_labels
        labels.show_value, labels.number_format = True, self.pattern()
        labels.font.size = Pt(FONT_SIZE - (len(self.records) > 14))


def _fill(shape: Any, tone: str | None) -> None:
    if tone is None:
        shape.format.fill.background()
        return
    shape.format.fill.solid()
    shape.format.fill.fore_color.rgb = colour(tone)


def _bars(canvas: _Canvas) -> None:
    is_across, series = canvas.about["form"] == "across", canvas.series()
    chart = canvas.draw(Kind.BAR_CLUSTERED if is_across else Kind.COLUMN_CLUSTERED, series)
    canvas.style_axes(chart, is_across)
    chart.plots[0].gap_width, chart.plots[0].vary_by_categories = (
        5 if canvas.about["form"] == "histogram" else 45,
        False,
    )
    is_all_negative = all(record["value"] < 0 for record in canvas.records)
    for drawn, tone in zip(chart.series, canvas.colours(list(series)), strict=False):
        drawn.invert_if_negative = False
        _fill(drawn, style.ORANGE if is_all_negative and len(series) == 1 else tone)
        if is_across or len(canvas.records) <= MAX_LABELLED / 2:
            canvas.label(drawn)
        for place in canvas.places("partial", drawn.name):
            _fill_point(drawn.points[place], tone).fore_color.brightness = 0.55
    if is_across:  # with room for the labels at each end
        low, high = (pick(0, *(record["value"] for record in canvas.records)) for pick in (min, max))
        room = (high - low) * 0.25 or 1
        chart.value_axis.minimum_scale = low - room if low < 0 else 0
        chart.value_axis.maximum_scale = high + room if high > 0 or not low else 0


def _lines(canvas: _Canvas) -> None:
    series = canvas.series()
    guides = {record["series"] for record in canvas.records if record["is_guide"]}
    ends = {one["x"]: (one["low"], one["high"] - one["low"]) for one in canvas.records if one.get("low") is not None}
    lows, widths = zip(*(ends.get(x, (None, None)) for x in canvas.xs), strict=True)
    chart = canvas.draw(Kind.LINE_MARKERS, {**series, **({"Low end": lows, "Likely range": widths} if ends else {})})
    canvas.style_axes(chart, is_across=False)
    for drawn, name, tone in zip(chart.series, series, canvas.colours(list(series)), strict=False):
        line, is_guide = drawn.format.line, name in guides
        drawn.smooth, line.color.rgb, line.width = False, colour(tone), Pt(1.5 if is_guide else 2.25)
        line.dash_style = MSO_LINE.DASH if is_guide else MSO_LINE.SOLID
        is_dotted = len(canvas.xs) <= MAX_LABELLED
        _mark(drawn.marker, XL_MARKER_STYLE.CIRCLE if is_dotted else XL_MARKER_STYLE.NONE, 3 if is_guide else 5, tone)
        for place in canvas.places("partial", drawn.name):
            stretch = drawn.points[place].format.line
            stretch.color.rgb, stretch.dash_style = colour(tone), MSO_LINE.SQUARE_DOT
        for place in canvas.places("flagged", drawn.name):
            _mark(drawn.points[place].marker, XL_MARKER_STYLE.DIAMOND, 12, style.RED)
    if ends:
        _shade_range(chart, len(series))


def _shade_range(chart: Any, count: int) -> None:
    """The two series after the first `count` become stacked columns behind the lines, of which the lower is clear."""
    low, width = list(chart.series)[count:]
    _fill(low, None)
    _fill(width, "rule")
    lines = chart.plots[0]._element
    lines.addprevious(columns := OxmlElement("c:barChart"))
    child(columns, "c:barDir", val="col")
    child(columns, "c:grouping", val="stacked")
    for element in (low._element, width._element):
        for part in element.xpath("c:marker | c:smooth"):
            element.remove(part)
        columns.append(element)
    child(columns, "c:gapWidth", val="0")
    child(columns, "c:overlap", val="100")
    columns.extend(map(deepcopy, lines.findall(qn("c:axId"))))
    chart.has_legend = False  # the page's key names the lines


def _mark(marker: Any, shape: XL_MARKER_STYLE, size: int, tone: str) -> None:
    marker.style, marker.size = shape, size
    _fill(marker, tone)
    marker.format.line.fill.background()


def _waterfall(canvas: _Canvas) -> None:
    """Stacked bars on a clear base. A step that crosses zero has a part on each side of it."""
    records, last = canvas.records, len(canvas.records) - 1
    ends = [sorted((0 if n in (0, last) else one["start"], one["level"])) for n, one in enumerate(records)]
    low, high = (pick(end for one in records for end in (one["start"], one["level"])) for pick in (min, max))
    room = (high - low) * 0.2 or 1
    series = {
        "Base": [max(start, 0) + min(end, 0) for start, end in ends],
        "Above zero": [max(end, 0) - max(start, 0) for start, end in ends],
        "Below zero": [min(start, 0) - min(end, 0) for start, end in ends],
        "Room for the label": [room] * len(records),
    }
    chart = canvas.draw(Kind.BAR_STACKED, series)
    canvas.style_axes(chart, is_across=True)
    chart.has_legend, chart.plots[0].gap_width = False, 40
    chart.value_axis.minimum_scale, chart.value_axis.maximum_scale = low, max(high, 0) + room
    base, above, below, labels = chart.series
    for drawn in chart.series:
        drawn.invert_if_negative = False
    _fill(base, None)
    _fill(labels, None)
    for number, record in enumerate(records):
        for point in (above.points[number], below.points[number]):
            _fill_point(point, record["colour"])
        label = labels.points[number].data_label
        label.text_frame.text, label.position = record["label"], XL_LABEL_POSITION.INSIDE_BASE
        label.text_frame.paragraphs[0].runs[0].font.size = Pt(FONT_SIZE + 1)


def _fill_point(point: Any, tone: str) -> Any:
    """A bar with a colour of its own is white below zero, unless it says otherwise."""
    _fill(point, tone)
    element = point.format._element
    element.insert(1, child(element, "c:invertIfNegative", val="0"))
    return point.format.fill


def _ring(canvas: _Canvas) -> None:
    names = [record["series"] for record in canvas.records]
    chart = canvas.draw(Kind.DOUGHNUT, {"Share": [record["value"] for record in canvas.records]}, names)
    chart.has_legend = True
    chart.legend.position, chart.legend.include_in_layout = XL_LEGEND_POSITION.RIGHT, False
    for number, tone in enumerate(style.PALETTE[: len(names)]):
        _fill(chart.series[0].points[number], tone)


def _stacks(canvas: _Canvas) -> None:
    chart = canvas.draw(Kind.BAR_STACKED_100, canvas.series())
    canvas.style_axes(chart, is_across=True)
    chart.plots[0].gap_width, chart.value_axis.visible = 30, True
    chart.value_axis.tick_labels.number_format = "0%"
    for drawn, tone in zip(chart.series, style.PALETTE, strict=False):
        _fill(drawn, tone)


def _curve(canvas: _Canvas) -> None:
    shares, counts = ([record[name] for record in canvas.records] for name in ("value", "count"))
    series = {"Cumulative share": shares, f"{PARETO_MARK}%": [PARETO_MARK] * len(shares)}
    chart = canvas.draw(Kind.LINE, series, list(map(str, counts)))
    canvas.style_axes(chart, is_across=False)
    chart.has_legend, chart.value_axis.maximum_scale = False, math.ceil(max(shares) - 0.01)
    for drawn, tone in zip(chart.series, (style.BLUE, style.GREY), strict=True):
        drawn.smooth, drawn.format.line.color.rgb, drawn.format.line.width = False, colour(tone), Pt(2)
    chart.series[1].format.line.dash_style = MSO_LINE.DASH


_FORMS: dict[str, Callable[[_Canvas], None]] = {
    **dict.fromkeys(("across", "upright", "histogram"), _bars),
    **{"lines": _lines, "waterfall": _waterfall, "ring": _ring, "stacks": _stacks, "pareto": _curve},
}
