"""A Query's result as a table for people: labels, units, period codes and the blank member."""

from typing import Any

from analyst.answers.formatting import capitalised
from analyst.answers.reading import key_label, value_label, value_unit
from analyst.answers.tables import Column, Table
from analyst.engines.base import Result
from analyst.semantic.compiler import metric_of
from analyst.semantic.model import PERIOD, SemanticModel
from analyst.semantic.periods import Period, bucket_code
from analyst.semantic.query import Query, as_member


def table_of(result: Result, query: Query, model: SemanticModel, title: str = "") -> Table:
    columns = tuple(column_of(name, query, model) for name in result.columns)
    keys = len(query.keys)
    rows = [(*_key_cells(row[:keys], query), *row[keys:]) for row in result.rows] if keys else result.rows
    return Table(columns, rows, title, is_cut=result.truncated)


def column_of(name: str, query: Query, model: SemanticModel) -> Column:
    if name in query.keys:
        label = capitalised(key_label(name, query, model))
        return Column(name, label, "period") if name == PERIOD else Column(name, label, dimension=name)
    if name.startswith("average_") and metric_of(name, model) not in model.metrics:
        tested = name.removeprefix("average_")
        label = value_label(tested, query, model)
        mean = "Mean of" if label.startswith("average") else "Average"
        return Column(name, f"{mean} {label}", value_unit(tested, model))
    metric = metric_of(name, model)
    suffix, label, period = name.removeprefix(metric), value_label(name, query, model), None
    if isinstance(query.compare, Period) and suffix in ("", "_before"):
        period = query.compare if suffix else query.period
        label = f"{value_label(metric, query, model)}, {period.label if period else ''}"
    return Column(
        name,
        capitalised(label),
        value_unit(name, model),
        metric,
        period=None if query.grain else period,
        is_change=suffix.startswith("_change"),
    )


def _key_cells(cells: tuple[Any, ...], query: Query) -> list[str]:
    texts = [as_member(cell) for cell in cells]
    if query.grain:
        texts[0] = bucket_code(cells[0], query.grain)
    return texts
