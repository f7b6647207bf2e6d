"""Turn a Chart's table into the points to draw: labelled for people, in order, and trimmed to what can be read."""

import math
import re
import textwrap
from collections import Counter
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from typing import Any

from analyst.answers.labels import period_label
from analyst.answers.tables import Chart
from analyst.semantic.formatting import CellUnit, Formatter
from analyst.semantic.query import as_member

NO_ROW = -1  # of a point that stands for several rows
MAX_POINTS = 5000


@dataclass(frozen=True)
class Point:
    row: int  # in the chart's table
    x: str
    series: str
    value: float
    unit: CellUnit
    is_change: bool = False


@dataclass(frozen=True)
class Plot:
    chart: Chart
    formatter: Formatter
    points: list[Point]
    notes: tuple[str, ...] = ()

    @classmethod
    def of(cls, chart: Chart, currency: str | None) -> "Plot":
        table = chart.table
        xs = [_name(cell) for cell in table.values(chart.x)]
        groups = [_name(cell) for cell in table.values(chart.series)] if chart.series else None
        if groups and table.column(chart.series or "").unit == "period":
            groups = [period_label(code) for code in groups]
        points = []
        for column in map(table.column, chart.y):
            for row, value in enumerate(table.values(column.name)):
                if is_number(value):
                    names = [groups[row]] if groups else []
                    series = ", ".join(names if names and len(chart.y) == 1 else [*names, column.label])
                    points.append(Point(row, xs[row], series, float(value), table.unit(column, row), column.is_change))
        return cls(chart, Formatter(currency), points)

    @cached_property
    def xs(self) -> list[str]:
        return list(dict.fromkeys(point.x for point in self.points))

    @cached_property
    def series(self) -> list[str]:
        return list(dict.fromkeys(point.series for point in self.points))

    @property
    def is_over_time(self) -> bool:
        return self.chart.table.column(self.chart.x).unit == "period" or all(map(_DATED.match, self.xs))

    @property
    def earlier_series(self) -> str | None:
        """In a comparison of two periods, the name of the earlier one's series."""
        columns = [self.chart.table.column(name) for name in self.chart.y]
        if self.chart.series or len(columns) != 2:
            return None
        return next((one.label for one in columns if one.is_earlier), None)

    def noting(self, note: str, points: list[Point] | None = None) -> "Plot":
        return replace(self, points=self.points if points is None else points, notes=(*self.notes, note))

    def in_time_order(self) -> "Plot":
        return replace(self, points=sorted(self.points, key=lambda point: point.x)) if self.is_over_time else self

    def with_repeats_apart(self) -> "Plot":
        """Two rows with one name, such as two customers, get a mark each."""
        seen: Counter[tuple[str, str]] = Counter()
        points = []
        for point in self.points:
            seen[point.x, point.series] += 1
            count = seen[point.x, point.series]
            points.append(replace(point, x=f"{point.x} ({count})") if count > 1 else point)
        return replace(self, points=points)

    def first_xs(self, count: int) -> "Plot":
        return self._only_xs(self.xs[:count], f"the first {count}")

    def end_xs(self, count: int) -> "Plot":
        """For a ranking that runs from gains to losses, whose last places matter as much as its first."""
        first, last = count - count // 3, count // 3
        return self._only_xs([*self.xs[:first], *self.xs[-last:]], f"the first {first} and the last {last}")

    def last_xs(self) -> "Plot":
        count = MAX_POINTS // len(self.series)
        return self._only_xs(self.xs[-count:], f"the last {count:,} points")

    def _only_xs(self, xs: list[str], which: str) -> "Plot":
        kept, count = set(xs), len(self.xs)
        if len(kept) == count:
            return self
        note = f"Showing {which} of {count:,}. The table has the rest."
        return self.noting(note, [point for point in self.points if point.x in kept])

    def series_by_size(self) -> list[str]:
        sizes: dict[str, float] = {}
        for point in self.points:
            sizes[point.series] = sizes.get(point.series, 0) + abs(point.value)
        return sorted(sizes, key=lambda name: -sizes[name])

    def largest_series(self, count: int) -> "Plot":
        if len(ranked := self.series_by_size()) <= count:
            return self
        kept = set(ranked[:count])
        note = f"Showing the {count} largest of {len(ranked):,} series. The table has the rest."
        return self.noting(note, [point for point in self.points if point.series in kept])

    def x_label(self, x: str) -> str:
        label = period_label(x) if self.chart.table.column(self.chart.x).unit == "period" else x
        return f"{label}*" if x in self.chart.incomplete else label

    def x_keys(self) -> dict[str, str]:
        """Each x's place on its axis: a number that keeps it distinct, then the lines of its label.

        Periods are drawn as such labels and never as dates, so no time zone can move them.
        """
        return {x: "\n".join([str(place), *wrapped(self.x_label(x))]) for place, x in enumerate(self.xs)}

    def label(self, point: Point) -> str:
        return (self.formatter.signed if point.is_change else self.formatter.short)(point.value, point.unit)

    def records(self) -> list[dict[str, Any]]:
        keys, labels = self.x_keys(), {x: self.x_label(x) for x in self.xs}
        earlier = self.earlier_series
        return [
            {
                "row": point.row,
                "x": keys[point.x],
                "series": point.series,
                "value": point.value,
                "label": self.label(point),
                "tip": f"{labels[point.x]} · {point.series}: {self.formatter.exact(point.value, point.unit)}",
                "partial": point.x in self.chart.incomplete and point.series != earlier,
                "flagged": point.x in self.chart.flagged,
            }
            for point in self.points
        ]


_DATED = re.compile(r"\d{4}-(\d\d|Q\d)")


def is_number(cell: Any) -> bool:
    return isinstance(cell, int | float) and math.isfinite(cell)


def wrapped(text: str, width: int = 24, lines: int = 2) -> list[str]:
    """
    >>> wrapped("Mountain-100 Clearance Sale")
    ['Mountain-100 Clearance', 'Sale']
    """
    found = textwrap.wrap(text, width) if len(text) > width or "\n" in text else [text]
    return found if len(found) <= lines else [*found[: lines - 1], found[lines - 1][: width - 1] + "…"]


def _name(cell: Any) -> str:
    if isinstance(cell, date):
        return cell.isoformat().removesuffix("T00:00:00")
    return as_member(cell)
