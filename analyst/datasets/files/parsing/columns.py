"""Decide what each column of a grid holds, and how to read it."""

import re
from dataclasses import dataclass, field
from typing import Literal, TypeVar

import pyarrow as pa

from analyst.datasets.files.choices import Choices
from analyst.datasets.files.headers import is_code, says, vocabulary
from analyst.datasets.files.parsing import dates, numbers
from analyst.datasets.files.parsing.layout import Layout
from analyst.datasets.files.sql import Connection, literal, value, values
from analyst.datasets.files.wording import cited
from analyst.semantic.period_text import parse_period

SAMPLE_ROWS = 2000
MAX_DISTINCT_DAYS = 100_000
Kind = Literal["text", "number", "date"]
T = TypeVar("T")


@dataclass
class Plan:
    """How to read a grid: SQL for each column's value, and the look-ups that the SQL needs."""

    kinds: dict[str, Kind]
    readings: dict[str, str] = field(default_factory=dict)
    joins: list[str] = field(default_factory=list)
    currencies: dict[str, frozenset[str]] = field(default_factory=dict)
    shown: Choices = field(default_factory=Choices)  # the spellings that the file itself proves


def plan_columns(connection: Connection, layout: Layout, choices: Choices, keeps_periods: bool = False) -> Plan:
    """With `keeps_periods`, a column of names such as 2025-Q1 stays text, since its first day would lose its length."""
    table = layout.grid.table
    kinds = {cell: _kind(connection, table, cell, name) for cell, name in layout.names.items()}
    for cell in kinds if keeps_periods else ():
        if kinds[cell] == "date" and any(
            map(_names_period, values(connection, f"SELECT DISTINCT {cell} FROM {table}"))
        ):
            kinds[cell] = "text"
    plan = Plan(kinds)
    _plan_numbers(connection, layout, choices, plan)
    _plan_dates(connection, layout, choices, plan)
    return plan


def _names_period(text: str | None) -> bool:
    try:
        return parse_period(text or "").days > 1
    except ValueError:
        return False


def _kind(connection: Connection, table: str, cell: str, name: str) -> Kind:
    if is_code(name) and not says(name, "date"):
        return "text"
    placeholder = literal(f"(?i){vocabulary()['no_value']}")
    sample = connection.execute(
        f"SELECT {dates.day_part('cell')}, {numbers.looks_like_number('cell')}, count(*)"
        f" FROM (SELECT {cell} AS cell FROM {table} WHERE {cell} IS NOT NULL LIMIT {SAMPLE_ROWS})"
        f" WHERE NOT regexp_full_match(cell, {placeholder})"
        f" AND NOT regexp_matches(cell, {literal(vocabulary()['total_within'])}) GROUP BY ALL"
    ).fetchall()
    total = sum(count for _, _, count in sample)
    is_named = says(name, "date") and not says(name, "amount")
    days = sum(
        count for text, is_number, count in sample if (is_named or not is_number) and dates.could_be_day(text, is_named)
    )
    if says(name, "week") and all(re.fullmatch(r"\d{4}\W?\d\d?", text) for text, _, _ in sample):
        return "text"  # 2024-05 is the fifth week here, and not May
    if total and days >= total * (0.5 if is_named else 0.9):
        return "date"
    is_measure = says(name, "amount") or says(name, "count") or dates.could_be_day(name, False)
    if (
        not is_measure
        and all(re.fullmatch(r"\d+ ?(?i:k|m|mm)?", text) for text, _, _ in sample)
        and any(text[-1].isalpha() for text, _, _ in sample)
    ):
        return "text"  # 18K gold, or size 3M
    needed = 0.5 if is_measure else 0.95
    return "number" if total and sum(count for _, is_number, count in sample if is_number) >= total * needed else "text"


def _plan_numbers(connection: Connection, layout: Layout, choices: Choices, plan: Plan) -> None:
    cells = [cell for cell, kind in plan.kinds.items() if kind == "number"]
    spellings = {cell: numbers.spelling_of(connection, layout.grid.table, cell) for cell in cells}
    marks = {mark for spelling in spellings.values() for mark in spelling.marks}
    plan.shown = plan.shown.model_copy(update={"decimal": _only(marks)})
    fallback = _only(marks) or choices.decimal or (None if marks else layout.grid.decimal)
    for cell, spelling in spellings.items():
        name = layout.names[cell]
        if spelling.is_code and not (says(name, "amount") or says(name, "count")):
            plan.kinds[cell] = "text"
            continue
        mark = numbers.decimal_mark(spelling, fallback, _where(layout, cell))
        plan.readings[cell] = numbers.as_number(cell, mark, spelling.negative)
        plan.currencies[cell] = spelling.currencies


def _plan_dates(connection: Connection, layout: Layout, choices: Choices, plan: Plan) -> None:
    table = layout.grid.table
    texts = {
        cell: values(
            connection,
            f"SELECT DISTINCT {dates.day_part(cell)} FROM (SELECT DISTINCT {cell} FROM {table}"
            f" WHERE {cell} IS NOT NULL)",
        )
        for cell, kind in plan.kinds.items()
        if kind == "date"
    }
    for cell in _codes_like_dates(layout, texts):
        plan.kinds[cell] = "text"
        del texts[cell]
    proved = _only({order for found in texts.values() for order in dates.proved_orders(found)})
    plan.shown = plan.shown.model_copy(update={"dates": proved})
    for cell, found in texts.items():
        days = dates.read_days(found, proved or choices.dates, _where(layout, cell))
        lookup = pa.table({"written": pa.array(days, pa.string()), "day": pa.array(days.values(), pa.date32())})
        connection.register(f"days_{cell}", lookup)
        plan.joins.append(f"LEFT JOIN days_{cell} ON days_{cell}.written = {dates.day_part(cell)}")
        has_times = value(connection, f"SELECT true FROM {table} WHERE contains({cell}, ':') LIMIT 1")
        plan.readings[cell] = f"days_{cell}.day" + (f" + {dates.time_part(cell)}" if has_times else "")


def _codes_like_dates(layout: Layout, texts: dict[str, list[str]]) -> list[str]:
    """10-11-12 is a date only under a header that says so, or where the file has no other."""
    doubtful = [
        cell
        for cell, found in texts.items()
        if not says(layout.names[cell], "date") and not any(re.search(r"\d{4}", text) for text in found)
    ]
    endless = [cell for cell, found in texts.items() if len(found) > MAX_DISTINCT_DAYS]
    return list({*endless, *(doubtful if len(doubtful) < len(texts) else doubtful[1:])})


def _only(found: set[T]) -> T | None:
    return next(iter(found)) if len(found) == 1 else None


def _where(layout: Layout, cell: str) -> str:
    return f"the column {cited(layout.names[cell])} of {layout.grid.source}"
