"""Decide what each column of a grid holds, and how to read it."""

import re
from dataclasses import dataclass, field
from typing import Literal

import pyarrow as pa

from analyst.datasets.files.choices import Choices, sole
from analyst.datasets.files.currency_signs import written_currency
from analyst.datasets.files.grids.grid import PERCENT, SUM
from analyst.datasets.files.headers import is_code, says, vocabulary
from analyst.datasets.files.parsing import dates, numbers
from analyst.datasets.files.parsing.layout import Layout
from analyst.datasets.files.sql import Connection, literal, row, value, values
from analyst.datasets.files.wording import cited
from analyst.semantic.period_text import parse_period

SAMPLE_ROWS = 2000
MAX_DISTINCT_DAYS = 100_000
Kind = Literal["text", "number", "date"]


@dataclass
class Plan:
    """How to read a grid: SQL for each column's value, and the look-ups that the SQL needs."""

    kinds: dict[str, Kind]
    readings: dict[str, str] = field(default_factory=dict)
    joins: list[str] = field(default_factory=list)
    currencies: dict[str, frozenset[str]] = field(default_factory=dict)  # all that a column of numbers shows
    percentages: list[str] = field(default_factory=list)  # the columns that show a percent sign
    shown: Choices = field(default_factory=Choices)  # the spellings that the file itself proves

    def cells_of(self, kind: Kind) -> list[str]:
        return [cell for cell in self.kinds if self.kinds[cell] == kind]


def plan_columns(connection: Connection, layout: Layout, choices: Choices, keeps_periods: bool) -> Plan:
    """With `keeps_periods`, a column of names such as 2025-Q1 stays text, since its first day would lose its length."""
    table = layout.grid.table
    plan = Plan({cell: _kind(connection, table, cell, name) for cell, name in layout.names.items()})
    for cell in plan.cells_of("date"):
        if keeps_periods and any(map(_names_period, values(connection, f"SELECT DISTINCT {cell} FROM {table}"))):
            plan.kinds[cell] = "text"
    _plan_numbers(connection, layout, choices, plan)
    _plan_dates(connection, layout, choices, plan)
    return plan


def cell_currency(layout: Layout, cell: str) -> str:
    """SQL for the currency that a cell's text or its number format shows."""
    mark = layout.grid.marks.get(cell)
    return f"coalesce({written_currency(cell)}, {_marked_currency(mark)})" if mark else written_currency(cell)


def _marked_currency(mark: str) -> str:
    return f"CASE WHEN {mark} NOT IN ('{PERCENT}', '{SUM}') THEN {mark} END"


def _names_period(text: str | None) -> bool:
    try:
        return parse_period(text or "").days > 1
    except ValueError:
        return False


def _kind(connection: Connection, table: str, cell: str, name: str) -> Kind:
    if is_code(name) and not says(name, "date"):
        return "text"
    sample = _sample(connection, table, cell)
    texts, total = [text for text, _, _ in sample], sum(count for _, _, count in sample)
    if not sample or (says(name, "week") and all(re.fullmatch(r"\d{4}\W?\d\d?", text) for text in texts)):
        return "text"  # 2024-05 is the fifth week here, and not May
    is_named = says(name, "date") and not says(name, "amount")
    maybe_days = [(text, count) for text, is_number, count in sample if is_named or not is_number]
    days = sum(count for text, count in maybe_days if dates.could_be_day(text, is_named))
    if days >= total * (0.5 if is_named else 0.9):
        return "date"
    is_measure = says(name, "amount", "count") or dates.could_be_day(name)
    if not is_measure and _are_grades(texts):
        return "text"
    figures = sum(count for _, is_number, count in sample if is_number)
    return "number" if figures >= total * (0.5 if is_measure else 0.95) else "text"


def _sample(connection: Connection, table: str, cell: str) -> list[tuple[str, bool, int]]:
    """The first cells that hold a value: each text without its time, whether it reads as a number, and how often."""
    return connection.execute(
        f"SELECT {dates.day_part('cell')}, {numbers.looks_like_number('cell')}, count(*)"
        f" FROM (SELECT {cell} AS cell FROM {table} WHERE {cell} IS NOT NULL LIMIT {SAMPLE_ROWS})"
        f" WHERE NOT regexp_full_match(cell, {literal('(?i)' + vocabulary()['no_value'])})"
        f" AND NOT regexp_matches(cell, {literal(vocabulary()['total_within'])}) GROUP BY ALL"
    ).fetchall()


def _are_grades(texts: list[str]) -> bool:
    """Such as 18K gold, or size 3M."""
    return all(re.fullmatch(r"\d+ ?(?i:k|m|mm)?", text) for text in texts) and any(text[-1].isalpha() for text in texts)


def _plan_numbers(connection: Connection, layout: Layout, choices: Choices, plan: Plan) -> None:
    spellings = {cell: numbers.spelling_of(connection, layout.grid.table, cell) for cell in plan.cells_of("number")}
    proved = {mark for spelling in spellings.values() for mark in spelling.marks}
    plan.shown = Choices(decimal=sole(proved)).over(plan.shown)
    fallback = sole(proved) or choices.decimal or (None if proved else layout.grid.decimal)
    for cell, spelling in spellings.items():
        if spelling.is_code and not says(layout.names[cell], "amount", "count"):
            plan.kinds[cell] = "text"
            continue
        mark = numbers.decimal_mark(spelling, fallback, _where(layout, cell))
        plan.readings[cell] = numbers.as_number(cell, mark, spelling.negative)
        currencies, is_percent = _formats(connection, layout, cell)
        plan.currencies[cell] = spelling.currencies | currencies
        if spelling.is_percent or is_percent:
            plan.percentages.append(cell)


def _formats(connection: Connection, layout: Layout, cell: str) -> tuple[set[str], bool]:
    """The currencies that a column's number formats show, and whether most show a percentage."""
    if not (mark := layout.grid.marks.get(cell)):
        return set(), False
    codes, is_percent = row(
        connection,
        f"SELECT list(DISTINCT {_marked_currency(mark)}), 2 * count(*) FILTER ({mark} = '{PERCENT}') > count(*)"
        f" FROM {layout.grid.table} WHERE {cell} IS NOT NULL",
    )
    return set(codes) - {None}, is_percent


def _plan_dates(connection: Connection, layout: Layout, choices: Choices, plan: Plan) -> None:
    table = layout.grid.table
    texts = {cell: _day_texts(connection, table, cell) for cell in plan.cells_of("date")}
    for cell in _codes_like_dates(layout, texts):
        plan.kinds[cell] = "text"
        del texts[cell]
    proved = sole(order for found in texts.values() for order in dates.proved_orders(found))
    plan.shown = Choices(dates=proved).over(plan.shown)
    for cell, found in texts.items():
        days = dates.read_days(found, proved or choices.dates, _where(layout, cell))
        lookup = pa.table({"written": pa.array(days, pa.string()), "day": pa.array(days.values(), pa.date32())})
        connection.register(f"days_{cell}", lookup)
        plan.joins.append(f"LEFT JOIN days_{cell} ON days_{cell}.written = {dates.day_part(cell)}")
        has_times = value(connection, f"SELECT true FROM {table} WHERE contains({cell}, ':') LIMIT 1")
        plan.readings[cell] = f"days_{cell}.day" + (f" + {dates.time_part(cell)}" if has_times else "")


def _day_texts(connection: Connection, table: str, cell: str) -> list[str]:
    written = f"SELECT DISTINCT {cell} FROM {table} WHERE {cell} IS NOT NULL"
    return values(connection, f"SELECT DISTINCT {dates.day_part(cell)} FROM ({written})")


def _codes_like_dates(layout: Layout, texts: dict[str, list[str]]) -> set[str]:
    """10-11-12 is a date only under a header that says so, or where the file has no other."""
    unnamed = [cell for cell in texts if not says(layout.names[cell], "date")]
    doubtful = [cell for cell in unnamed if not any(re.search(r"\d{4}", text) for text in texts[cell])]
    endless = [cell for cell in texts if len(texts[cell]) > MAX_DISTINCT_DAYS]
    return {*endless, *(doubtful if len(doubtful) < len(texts) else doubtful[1:])}


def _where(layout: Layout, cell: str) -> str:
    return f"the column {cited(layout.names[cell])} of {layout.grid.source}"
