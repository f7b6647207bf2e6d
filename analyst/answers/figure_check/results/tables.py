"""Turn a table into series. A governed table says what its columns are; for a free one, their names must."""

import re
from dataclasses import replace
from datetime import date
from math import isfinite
from typing import Any

from analyst.answers.figure_check.prose.marks import member_key
from analyst.answers.figure_check.prose.vocabulary import stems
from analyst.answers.figure_check.results.row_periods import row_periods, with_named_parts
from analyst.answers.figure_check.results.series import Point, Scope, Series, measure_words
from analyst.answers.tables import Column, Table
from analyst.semantic.model import Metric, SemanticModel
from analyst.semantic.period_text import parse_period
from analyst.semantic.periods import Period

_YEAR_IN_NAME = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")
_KEY_NAME = re.compile(r"(?:^|_)(?:id|key|code)$|[a-z]I[Dd]$")
_CHANGE = stems("change growth diff difference delta yoy mom variance increase effect")
_NOT_ADDITIVE = stems("avg average mean median rate ratio pct percent percentage share min max per rank price")
_PERCENTS = stems("pct percent percentage")
_COUNTS = stems("count num number n")


def series_of(table: Table, scope: Scope, model: SemanticModel) -> list[Series]:
    """Columns that hold one measure for different periods become one series."""
    identity, table = id(table), with_named_parts(table, scope)
    periods, period_columns = row_periods(table)
    columns = [column for column in table.columns if column.name not in period_columns]
    naming = [column.name for column in columns if _names_rows(column, table)]
    found: dict[tuple[Any, ...], Series] = {}
    for number, row in enumerate(table.rows_with_total):
        cells, is_total = dict(zip(table.names, row, strict=True)), number == len(table.rows)
        names = {column: str(cells[column]) for column in naming if cells[column] is not None and not is_total}
        measure = names.pop(naming[0], "") if table.row_units and naming else ""  # where each row is a metric
        members = {column: member_key(name) for column, name in names.items()}
        for column in (column for column in columns if column.name not in naming and _is_number(cells[column.name])):
            unit = table.unit(column, min(number, len(table.rows) - 1))
            kind = (column.metric or "") if column.period else _YEAR_IN_NAME.sub("", column.name)
            if (key := (measure, kind, column.is_change, unit)) not in found:
                found[key] = replace(_empty_series(column, measure, unit, scope, model), table=identity)
            period = _column_period(column) or (None if is_total else periods[number])
            point = Point(float(cells[column.name]), members, period, ", ".join(names.values()))
            (found[key].totals if is_total else found[key].points).append(point)
    return list(found.values())


def _empty_series(column: Column, measure: str, unit: str, scope: Scope, model: SemanticModel) -> Series:
    name, is_governed = measure or _YEAR_IN_NAME.sub("", column.name), bool(measure or column.metric)
    metric = model.metrics.get(column.metric or "") or _metric_called(name, model)
    said = stems(f"{name} {dict(scope.sources).get(column.name, '')}") | measure_words(name)
    metrics = [metric] if metric else [one for key, one in model.metrics.items() if stems(key) <= said]
    if unit in ("count", "number") and stems(name) & _PERCENTS:
        unit = "percent"
    is_a_count = unit == "count" and bool(stems(name) & _COUNTS or {one.unit for one in metrics} == {"count"})
    is_summed = unit not in ("percent", "points") and not stems(name) & _NOT_ADDITIVE
    return Series(
        label=measure or (metric.label if metric and column.period else column.label),
        words=measure_words(name).union(*(measure_words("", one) for one in metrics)),
        unit=unit if is_governed or is_a_count or unit in ("money", "percent", "points") else None,
        scope=scope,
        is_change=column.is_change or bool(stems(column.name) & _CHANGE),
        is_additive=is_summed and not (metric and (metric.ratio or (metric.distinct and column.metric))),
        is_governed=is_governed,
        synonyms=metric.synonyms if metric else (),
        good=metric.good if metric else "up",
    )


def _metric_called(name: str, model: SemanticModel) -> Metric | None:
    name = name.strip("_").casefold()
    return next((metric for key, metric in model.metrics.items() if name in (key, metric.label.casefold())), None)


def _is_number(cell: Any) -> bool:
    return isinstance(cell, int | float) and not isinstance(cell, bool) and isfinite(cell)


def _names_rows(column: Column, table: Table) -> bool:
    has_names = any(isinstance(cell, str | bool | date) for cell in table.values(column.name))
    return has_names or bool(_KEY_NAME.search(column.name))


def _column_period(column: Column) -> Period | None:
    if column.is_change:
        return None
    years = _YEAR_IN_NAME.findall(column.name)
    return column.period or (parse_period(years[0]) if len(years) == 1 else None)
