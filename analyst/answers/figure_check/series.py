"""A table as series of figures, each figure with the members and the period that it belongs to."""

import re
from calendar import month_name
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from functools import cached_property
from typing import Any

from analyst.answers.figure_check.dates import MONTHS
from analyst.answers.figure_check.marks import member_key
from analyst.answers.figure_check.vocabulary import stems
from analyst.answers.tables import Column, Table
from analyst.semantic.model import Metric, SemanticModel
from analyst.semantic.period_text import parse_period
from analyst.semantic.periods import Grain, Period

_YEAR_IN_NAME = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")
_YEAR_COLUMN = re.compile("year|^yr?$", re.IGNORECASE)
_PART_COLUMN = re.compile(r"(?:\w+_)?(?:month|quarter|qtr|mo|q|m)(?:_num|_number|_no)?", re.IGNORECASE)
_CHANGE = stems("change growth diff difference delta yoy mom variance increase effect")
_NOT_ADDITIVE = stems("avg average mean median rate ratio pct percent percentage share min max per rank price")
_PERCENTS = stems("pct percent percentage")
_COUNTS = stems("count num number n")
_FILLER = stems("total sum count num number n of the in on by at before after value amount pct percent rate change")
_SAME = {"avg": "average mean", "mean": "average", "qty": "quantity units", "rev": "revenue"}


@dataclass(frozen=True)
class Point:
    value: float
    members: Mapping[str, str]  # the key of its member, by column
    period: Period | None = None
    name: str = ""


@dataclass(frozen=True)
class Scope:
    """What a whole result is about."""

    members: frozenset[str] = frozenset()
    periods: frozenset[Period] = frozenset()
    is_partial: bool = False  # only some rows of a longer list, so their sum is no total
    sources: tuple[tuple[str, str], ...] = ()  # the data's own column behind each column of free SQL


@dataclass(eq=False)
class Series:
    label: str
    words: frozenset[str]
    unit: str | None  # None where nothing says what it is
    scope: Scope
    table: int = 0
    is_change: bool = False
    is_additive: bool = False
    is_governed: bool = False
    synonyms: tuple[str, ...] = ()
    good: str = "up"
    points: list[Point] = field(default_factory=list)
    totals: list[Point] = field(default_factory=list)

    @cached_property
    def columns_of(self) -> dict[str, str]:
        """The column that each member is in."""
        return {key: column for point in self.points for column, key in point.members.items()}

    @cached_property
    def periods(self) -> list[Period]:
        return sorted({point.period for point in self.points if point.period})


def measure_words(name: str, metric: Metric | None = None) -> frozenset[str]:
    text = " ".join([name, metric.label, *metric.synonyms] if metric else [name])
    return stems(" ".join([text, *(_SAME.get(word, "") for word in stems(text))])) - _FILLER


def series_of(table: Table, scope: Scope, model: SemanticModel) -> list[Series]:
    """Columns that hold one measure for different periods become one series."""
    identity, table = id(table), _with_named_parts(table, scope)
    periods, spent = _row_periods(table)
    naming = [c for c in table.columns if c.name not in spent and _names_rows(c, table)]
    found: dict[tuple[Any, ...], Series] = {}
    for number, row in enumerate(table.rows_with_total):
        cells, is_total = dict(zip(table.names, row, strict=True)), number == len(table.rows)
        names = {c.name: str(cells[c.name]) for c in naming if cells[c.name] is not None and not is_total}
        measure = names.pop(naming[0].name, "") if table.row_units and naming else ""
        members = {column: member_key(name) for column, name in names.items()}
        for column in table.columns:
            if column in naming or column.name in spent or not _is_number(cells[column.name]):
                continue
            unit = table.unit(column, min(number, len(table.rows) - 1))
            kind = (column.metric or "") if column.period else _YEAR_IN_NAME.sub("", column.name)
            key = (measure, kind, column.is_change, unit)
            if key not in found:
                found[key] = _empty_series(column, measure, unit, scope, model, identity)
            period = _column_period(column) or (None if is_total else periods[number])
            point = Point(float(cells[column.name]), members, period, ", ".join(names.values()))
            (found[key].totals if is_total else found[key].points).append(point)
    return list(found.values())


def _with_named_parts(table: Table, scope: Scope) -> Table:
    """A month or quarter with no year beside it is in the query's one year. Failing that, it is a name."""
    years = [period.start.year for period in scope.periods if period.start.year == period.end.year]
    year = years[0] if len(set(years)) == 1 and len(years) == len(scope.periods) else None
    for at, name in enumerate(table.names if not any(_YEAR_COLUMN.search(name) for name in table.names) else ()):
        is_quarter, cells = "q" in name.lower(), table.values(name)
        numbers = [MONTHS.get(str(cell)) or (cell if _PART_COLUMN.fullmatch(name) else None) for cell in cells]
        if cells and all(type(number) is int and 1 <= number <= (4 if is_quarter else 12) for number in numbers):
            words = [f"Q{number}" if is_quarter else month_name[number] for number in numbers]  # type: ignore[index]
            codes = [parse_period(f"{word} {year}").code for word in words] if year else words
            rows = [(*row[:at], code, *row[at + 1 :]) for row, code in zip(table.rows, codes, strict=True)]
            return replace(table, rows=rows)
    return table


def _empty_series(column: Column, measure: str, unit: str, scope: Scope, model: SemanticModel, table: int) -> Series:
    name = measure or _YEAR_IN_NAME.sub("", column.name)
    named = (m for key, m in model.metrics.items() if name.strip("_").casefold() in (key, m.label.casefold()))
    metric = model.metrics.get(column.metric or "") or next(named, None)
    said = stems(f"{name} {dict(scope.sources).get(column.name, '')}") | measure_words(name)
    parts = [m for key, m in model.metrics.items() if not metric and stems(key) <= said]
    words = measure_words(name, metric).union(*(measure_words("", part) for part in parts))
    unit = "percent" if stems(name) & _PERCENTS and unit in ("count", "number") else unit
    is_summed = unit not in ("percent", "points") and not stems(name) & _NOT_ADDITIVE
    is_a_count = unit == "count" and bool(stems(name) & _COUNTS or {m.unit for m in (metric, *parts) if m} == {"count"})
    return Series(
        label=measure or (metric.label if metric and column.period else column.label),
        words=words,
        unit=unit if column.metric or measure or unit in ("money", "percent", "points") or is_a_count else None,
        scope=scope,
        table=table,
        is_change=column.is_change or bool(stems(column.name) & _CHANGE),
        is_additive=is_summed and not (metric and (metric.ratio or (metric.distinct and column.metric))),
        is_governed=bool(measure or column.metric),
        synonyms=metric.synonyms if metric else (),
        good=metric.good if metric else "up",
    )


def _is_number(cell: Any) -> bool:
    return isinstance(cell, (int, float)) and not isinstance(cell, bool) and abs(cell) < float("inf")


def _names_rows(column: Column, table: Table) -> bool:
    is_key = re.search(r"(?:^|_)(?:id|key|code)$|[a-z]I[Dd]$", column.name)
    return bool(is_key) or any(isinstance(cell, (str, bool, date)) for cell in table.values(column.name))


def _column_period(column: Column) -> Period | None:
    years = _YEAR_IN_NAME.findall(column.name)
    if column.is_change:
        return None
    return column.period or (parse_period(years[0]) if len(years) == 1 else None)


def _row_periods(table: Table) -> tuple[Sequence[Period | None], set[str]]:
    """Each row's period, and the columns that give it."""
    whole = {name: table.values(name) for name in table.names if all(type(v) is int for v in table.values(name))}
    year = next((n for n in whole if _YEAR_COLUMN.search(n) and min(whole[n], default=0) > 1900), None)
    part = next((n for n in whole if _PART_COLUMN.fullmatch(n)), None)
    columns = {name: table.values(name) for name in table.names}
    options = [({name}, cells) for name, cells in columns.items() if all(isinstance(c, (str, date)) for c in cells)]
    if year and part:
        form = "{}-Q{}" if "q" in part.lower() else "{}-{:02}"
        options.append(({year, part}, list(map(form.format, whole[year], whole[part]))))
    if year:
        options.append(({year}, list(map(str, whole[year]))))
    for names, cells in options:
        with suppress(ValueError):
            return _as_periods(cells), names
    return [None] * len(table.rows), set()


def _as_periods(cells: list[Any]) -> list[Period]:
    texts = [str(cell.date() if isinstance(cell, datetime) else cell).removesuffix(" 00:00:00") for cell in cells]
    if not all(re.match(r"(?:19|20)\d\d(?:$|-)", text) for text in texts):
        raise ValueError("not periods")
    periods = [parse_period(text) for text in texts]
    grains: tuple[Grain, ...] = ("year", "quarter", "month")
    for grain in grains if len(periods) > 1 and all(period.days == 1 for period in periods) else ():
        buckets = [Period.containing(period.start, grain) for period in periods]
        if all(bucket.start == period.start for bucket, period in zip(buckets, periods, strict=True)):
            return buckets
    return periods
