"""The period of each row of a table. Free SQL may give it as a date, a code, or a year beside a month's number."""

import re
from calendar import month_name
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date, datetime
from typing import Any

from analyst.answers.figure_check.prose.dates import MONTHS
from analyst.answers.figure_check.results.series import Scope
from analyst.answers.tables import Table
from analyst.semantic.period_text import parse_period
from analyst.semantic.periods import Grain, Period

_YEAR_COLUMN = re.compile("year|^yr?$", re.IGNORECASE)
_PART_COLUMN = re.compile(r"(?:\w+_)?(?:month|quarter|qtr|mo|q|m)(?:_num|_number|_no)?", re.IGNORECASE)


def row_periods(table: Table) -> tuple[Sequence[Period | None], set[str]]:
    """Each row's period, and the columns that give it."""
    for names, cells in _candidates(table):
        with suppress(ValueError):
            return _as_periods(cells), names
    return [None] * len(table.rows), set()


def with_named_parts(table: Table, scope: Scope) -> Table:
    """A month or quarter with no year beside it is in the query's one year. Failing that, it is a name."""
    if any(map(_YEAR_COLUMN.search, table.names)):
        return table
    years = {day.year for period in scope.periods for day in (period.start, period.end)}
    for at, name in enumerate(table.names):
        if parts := _part_names(name, table.values(name)):
            codes = [parse_period(f"{part} {min(years)}").code for part in parts] if len(years) == 1 else parts
            rows = [(*row[:at], code, *row[at + 1 :]) for row, code in zip(table.rows, codes, strict=True)]
            return replace(table, rows=rows)
    return table


def _part_names(column: str, cells: list[Any]) -> list[str]:
    """Such as "Q1" or "March", if every cell is a quarter or a month."""
    names = {number: f"Q{number}" for number in range(1, 5)} if _is_quarters(column) else dict(enumerate(month_name))
    numbers = cells if _PART_COLUMN.fullmatch(column) else [0] * len(cells)
    parts = [names.get(MONTHS.get(str(cell), number), "") for cell, number in zip(cells, numbers, strict=True)]
    return parts if all(parts) else []


def _is_quarters(column: str) -> bool:
    return "q" in column.lower()


def _candidates(table: Table) -> Iterator[tuple[set[str], list[Any]]]:
    columns = {name: table.values(name) for name in table.names}
    for name, cells in columns.items():
        if all(isinstance(cell, str | date) for cell in cells):
            yield {name}, cells
    whole = {name: cells for name, cells in columns.items() if all(type(cell) is int for cell in cells)}
    year = next((name for name in whole if _YEAR_COLUMN.search(name) and min(whole[name], default=0) > 1900), None)
    if year and (part := next(filter(_PART_COLUMN.fullmatch, whole), None)):
        form = "{}-Q{}" if _is_quarters(part) else "{}-{:02}"
        yield {year, part}, list(map(form.format, whole[year], whole[part]))
    if year:
        yield {year}, whole[year]


def _as_periods(cells: list[Any]) -> list[Period]:
    """Days that are all the first of a month, quarter or year stand for those. Raises ValueError for other text."""
    texts = [str(cell.date() if isinstance(cell, datetime) else cell).removesuffix(" 00:00:00") for cell in cells]
    if not all(re.match(r"(?:19|20)\d\d(?:$|-)", text) for text in texts):
        raise ValueError("not periods")
    periods = [parse_period(text) for text in texts]
    if len(periods) > 1 and all(period.days == 1 for period in periods):
        grains: tuple[Grain, ...] = ("year", "quarter", "month")
        for grain in grains:
            buckets = [Period.containing(period.start, grain) for period in periods]
            if all(bucket.start == period.start for bucket, period in zip(buckets, periods, strict=True)):
                return buckets
    return periods
