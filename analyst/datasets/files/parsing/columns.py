"""Decide what each column of a grid holds, and how to read it."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Literal

from analyst.datasets.files.choices import Choices, sole
from analyst.datasets.files.currency_signs import written_currency
from analyst.datasets.files.grids.grid import PERCENT, SUM
from analyst.datasets.files.headers import is_code, says, vocabulary
from analyst.datasets.files.parsing import dates, durations, numbers
from analyst.datasets.files.parsing.census import Census
from analyst.datasets.files.parsing.layout import Layout
from analyst.datasets.files.sql import Connection, literal, looked_up, row, value, values
from analyst.datasets.files.wording import cited, counted
from analyst.semantic.period_text import parse_period

MAX_DISTINCT_DAYS = 100_000
Kind = Literal["text", "number", "date"]
Sample = list[tuple[str, bool, float]]  # a text without its time, whether it reads as a number, and how often it stands


@dataclass
class Plan:
    """How to read a grid: SQL for each column's value."""

    census: Census
    kinds: dict[str, Kind]
    readings: dict[str, str] = field(default_factory=dict)
    irregular: list[str] = field(default_factory=list)  # the columns in which some cell may not be readable
    currencies: dict[str, frozenset[str]] = field(default_factory=dict)  # all that a column of numbers shows
    percentages: list[str] = field(default_factory=list)  # the columns that show a percent sign
    shown: Choices = field(default_factory=Choices)  # the spellings that the file itself proves
    headers: dict[str, str] = field(default_factory=dict)  # those that change, to name a unit
    notes: list[str] = field(default_factory=list)

    def cells_of(self, kind: Kind) -> list[str]:
        return [cell for cell in self.kinds if self.kinds[cell] == kind]


def plan_columns(census: Census, layout: Layout, choices: Choices, keeps_periods: bool) -> Plan:
    """With `keeps_periods`, a column of names such as 2025-Q1 stays text, since its first day would lose its length."""
    samples = _samples(census)
    plan = Plan(census, {cell: _kind(name, samples[cell]) for cell, name in layout.names.items()})
    for cell in plan.cells_of("date"):
        if keeps_periods and any(_names_period(text) for text, _, _ in samples[cell]):
            plan.kinds[cell] = "text"
    _plan_numbers(layout, choices, plan)
    _plan_dates(layout, choices, plan)
    _plan_durations(layout, plan)
    return plan


def cell_currency(layout: Layout, cell: str) -> str:
    """SQL for the currency that a cell's text or its number format shows."""
    mark = layout.grid.marks.get(cell)
    return f"coalesce({written_currency(cell)}, {_marked_currency(mark)})" if mark else written_currency(cell)


def _marked_currency(mark: str) -> str:
    return f"CASE WHEN {mark} NOT IN ('{PERCENT}', '{SUM}') THEN {mark} END"


def _names_period(text: str) -> bool:
    try:
        return parse_period(text).days > 1
    except ValueError:
        return False


def _samples(census: Census) -> dict[str, Sample]:
    samples = defaultdict(list)
    for name, *found in census.connection.execute(
        f"SELECT name, {dates.day_part('text')}, {numbers.looks_like_number('text')}, sum(cells) FROM {census.sample()}"
        f" WHERE NOT regexp_full_match(text, {literal('(?i)' + vocabulary()['no_value'])})"
        f" AND NOT regexp_matches(text, {literal(vocabulary()['total_within'])}) GROUP BY ALL ORDER BY 4 DESC"
    ).fetchall():
        samples[name].append(tuple(found))
    return samples


def _kind(name: str, sample: Sample) -> Kind:
    if is_code(name) and not says(name, "date"):
        return "text"
    texts, total = [text for text, _, _ in sample], sum(count for _, _, count in sample)
    if not sample or (says(name, "week") and all(re.fullmatch(r"\d{4}\W?\d\d?", text) for text in texts)):
        return "text"  # 2024-05 is the fifth week here, and not May
    if _are_days(sample, total, is_named=says(name, "date") and not says(name, "amount")):
        return "date"
    is_measure = says(name, "amount", "count") or dates.could_be_day(name) or dates.month_number(name)
    if not is_measure and _are_grades(texts):
        return "text"
    figures = sum(count for _, is_number, count in sample if is_number)
    return "number" if figures >= total * (0.5 if is_measure else 0.95) else "text"


def _are_days(sample: Sample, total: float, is_named: bool) -> bool:
    """Half of the cells will do under a header that says so."""
    others = accumulate(
        count
        for text, is_number, count in sample
        if (is_number and not is_named) or not dates.could_be_day(text, is_named)
    )
    return all(so_far <= total * (0.5 if is_named else 0.1) for so_far in others)


def _are_grades(texts: list[str]) -> bool:
    """Such as 18K gold, or size 3M."""
    return all(re.fullmatch(r"\d+ ?(?i:k|m|mm)?", text) for text in texts) and any(text[-1].isalpha() for text in texts)


def _plan_numbers(layout: Layout, choices: Choices, plan: Plan) -> None:
    spellings = numbers.spellings_of(plan.census, plan.cells_of("number"))
    proved = {mark for spelling in spellings.values() for mark in spelling.marks}
    plan.shown = Choices(decimal=sole(proved)).over(plan.shown)
    fallback = sole(proved) or choices.decimal or (None if proved else layout.grid.decimal)
    for cell, spelling in spellings.items():
        if spelling.is_code and not says(layout.names[cell], "amount", "count"):
            plan.kinds[cell] = "text"
            continue
        mark = numbers.decimal_mark(spelling, fallback, _where(layout, cell))
        if spelling.is_bare and (mark == "point" or not spelling.doubtful):
            plan.readings[cell] = f"try_cast({cell} AS double)"
        else:
            plan.readings[cell] = numbers.as_number(cell, mark, spelling.negative)
            plan.irregular.append(cell)
        currencies, is_percent = _formats(plan.census.connection, layout, cell)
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


def _plan_dates(layout: Layout, choices: Choices, plan: Plan) -> None:
    census, day_part = plan.census, dates.day_part("text")
    distinct = {cell: f"SELECT DISTINCT {day_part} FROM {census.of([cell])}" for cell in plan.cells_of("date")}
    texts = {cell: values(census.connection, f"{one} LIMIT {MAX_DISTINCT_DAYS + 1}") for cell, one in distinct.items()}
    for cell in _codes_like_dates(layout, texts):
        plan.kinds[cell] = "text"
        del texts[cell]
    proved = sole(order for found in texts.values() for order in dates.proved_orders(found))
    plan.shown = Choices(dates=proved).over(plan.shown)
    for cell, found in texts.items():
        days = dates.read_days(found, proved or choices.dates, _where(layout, cell))
        if mended := dates.unswapped(days, choices.swapped, _where(layout, cell)):
            plan.notes.append(
                f"In {cited(layout.names[cell])}, swapped back the day and the month of {counted(len(mended), 'date')}"
                " up to the 12th, which a spreadsheet had turned round."
            )
        has_more, has_times = (
            value(census.connection, f"SELECT true FROM {census.of([cell])} WHERE {test} LIMIT 1")
            for test in (f"text <> {day_part}", f"{dates.seconds_part('text')} > 0")
        )
        day = looked_up(census.connection, dates.day_part(cell) if has_more else cell, days | mended, "date")
        plan.readings[cell] = f"{day} + to_seconds({dates.seconds_part(cell)})" if has_times else day
        plan.irregular.append(cell)


def _plan_durations(layout: Layout, plan: Plan) -> None:
    census = plan.census
    for cell in (cell for cell in plan.cells_of("text") if durations.may_be_named(layout.names[cell])):
        select = f"SELECT text FROM {census.of([cell])} LIMIT {MAX_DISTINCT_DAYS + 1}"
        texts = values(census.connection, select)
        if len(texts) <= MAX_DISTINCT_DAYS and (found := durations.read_column(layout.names[cell], texts)):
            plan.headers[cell], lengths = found
            plan.kinds[cell], plan.readings[cell] = "number", looked_up(census.connection, cell, lengths, "double")
            plan.irregular.append(cell)


def _codes_like_dates(layout: Layout, texts: dict[str, list[str]]) -> set[str]:
    """10-11-12 is a date only under a header that says so, or where the file has no other."""
    unnamed = [cell for cell in texts if not says(layout.names[cell], "date")]
    doubtful = [cell for cell in unnamed if not any(re.search(r"\d{4}", text) for text in texts[cell])]
    endless = [cell for cell in texts if len(texts[cell]) > MAX_DISTINCT_DAYS]
    return {*endless, *(doubtful if len(doubtful) < len(texts) else doubtful[1:])}


def _where(layout: Layout, cell: str) -> str:
    return f"the column {cited(layout.names[cell])} of {layout.grid.source}"
