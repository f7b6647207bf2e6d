"""A query's figures as a table for people: labels, units, period codes and the blank member."""

from collections.abc import Iterable
from datetime import date
from typing import Any

from analyst.analysis.figures import Figures
from analyst.answers.tables import Column, Table
from analyst.engines.base import Record, Row
from analyst.language.functions import call
from analyst.language.measures import DATE
from analyst.language.shapes import COMPARED_COLUMNS, Shape
from analyst.language.tree import Dimension, Function, Key, Measure, Name, Time, plain
from analyst.language.wording import Wording
from analyst.semantic.formatting import capitalised
from analyst.semantic.periods import Grain, Period, bucket_code
from analyst.semantic.query import as_member

_SAME_METRIC = ("earlier", "change", "growth", "share", "per", "running", "moving")  # as far as a click is concerned


def table_of(figures: Figures, wording: Wording, records: Iterable[Record] | None = None, title: str = "") -> Table:
    """Of all its rows, or of some."""
    shape, result = figures.shape, figures.result
    if shape.compared_rows:
        return _compared(shape, result.rows, title)
    columns = tuple(column_of(name, shape, wording) for name in (*shape.keys, *shape.columns))
    shown = figures.records[: len(result.rows) - figures.has_total_row] if records is None else records
    total = None
    if figures.has_total_row and records is None:
        label, *cells = result.rows[-1]
        total = (label, *[""] * (len(shape.keys) - 1), *cells[len(shape.keys) - 1 :])
    return Table(columns, _rows(shown, shape, columns), title, total, is_cut=result.truncated)


def column_of(name: str, shape: Shape, wording: Wording) -> Column:
    if key := shape.keys.get(name):
        label = capitalised(wording.label(key) if isinstance(key, Function) else wording.key(plain(key)))
        dimension = key.name if isinstance(key, Dimension) else None
        return Column(name, label, "period" if grain_of(key) else "text", dimension=dimension)
    measure = shape.columns[name]
    function = measure.name if isinstance(measure, Function) else ""
    label, period = wording.label(measure), _period_of(measure, shape)
    if period:
        label = f"{wording.label(next(measure.children()) if function == 'earlier' else measure)}, {period.label}"
    return Column(
        name,
        capitalised(label),
        shape.unit(measure),
        metric_behind(measure, shape),
        period=None if shape.grain else period,
        is_change=function in ("change", "growth", "cagr"),
        is_earlier=function == "earlier",
    )


def grain_of(key: Key) -> Grain | None:
    """For a key whose members are periods."""
    if isinstance(key, Function) and key.name == "cohort":
        return Time(key.arguments[1]).grain
    return key.grain if isinstance(key, Time) else None


def metric_behind(measure: Measure, shape: Shape) -> str | None:
    """The metric that it shows or compares, under the query's own conditions."""
    while isinstance(measure, Function) and measure.name in _SAME_METRIC:
        measure = measure.arguments[0]
    return measure.name if isinstance(measure, Name) and measure.name in shape.model.metrics else None


def _period_of(measure: Measure, shape: Shape) -> Period | None:
    """For either side of a comparison of named periods."""
    for subject in shape.subjects:
        if isinstance(subject.shift, Period) and measure in (
            subject.measure,
            call("earlier", subject.measure, subject.shift),
        ):
            return shape.query.period if measure == subject.measure else subject.shift
    return None


def _rows(records: Iterable[Record], shape: Shape, columns: tuple[Column, ...]) -> list[Row]:
    grains = {name: grain_of(key) for name, key in shape.keys.items()}
    dates = {column.name for column in columns if column.unit == DATE}

    def cell(name: str, value: Any) -> Any:
        if name in grains:
            return bucket_code(value, grain) if (grain := grains[name]) else as_member(value)
        return value.isoformat() if name in dates and isinstance(value, date) else value

    return [tuple(cell(name, value) for name, value in record.items()) for record in records]


def _compared(shape: Shape, rows: list[Row], title: str) -> Table:
    shifts, later = {subject.shift for subject in shape.subjects}, shape.query.period
    earlier = next((shift for shift in shifts if isinstance(shift, Period) and len(shifts) == 1), None)
    metric, before, after, change, growth = COMPARED_COLUMNS
    columns = (
        Column(metric, "Metric"),
        Column(before, capitalised(earlier.label if earlier else "Before"), None, period=earlier),
        Column(after, capitalised(later.label if later else "After"), None, period=later),
        Column(change, "Change", None, is_change=True),
        Column(growth, "Change %", "percent", is_change=True),
    )
    return Table(columns, rows, title, row_units=tuple(shape.unit(subject.measure) for subject in shape.subjects))
