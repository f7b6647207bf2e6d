"""Read a file of targets (period, member, amount) or of competitors' prices (product, competitor, price)."""

import re
from collections.abc import Iterable, Mapping, Sequence
from datetime import date, datetime
from pathlib import Path
from typing import Any

import duckdb

from analyst.datasets.files.choices import Choices, sole
from analyst.datasets.files.currency_signs import currency_of
from analyst.datasets.files.headers import has_role
from analyst.datasets.files.parsing.tables import read_tables
from analyst.datasets.files.sql import column_types, is_date, is_number
from analyst.datasets.files.wording import all_cited, cited, counted
from analyst.datasets.side.tables import Entry, Kind, SideTable
from analyst.errors import BadData
from analyst.semantic.period_text import parse_period
from analyst.semantic.periods import Grain, Period

MAX_ENTRIES = 20_000
CALENDAR_GRAINS: tuple[Grain, ...] = ("day", "week", "month", "quarter", "year")
SHAPES = "Targets need the columns period, member and amount; a price list needs product, competitor and price."
HEADERS = {
    "competitor": r"competitor(?!.*price)|rival(?!.*price)|seller|retailer|company|shop",
    "price": r"price",
    "period": r"period|month|quarter|week|year|date",
    "amount": r"target|budget|amount|goal|plan|quota|value",
}


def read_side_table(path: Path, choices: Choices | None = None) -> SideTable:
    with duckdb.connect(config={"temp_directory": ""}) as connection:
        found, *others = read_tables(connection, [path], choices or Choices(), keeps_periods=True)
        if found.rows > MAX_ENTRIES:
            raise BadData(f"{path.name} has {found.rows:,} rows, and a side table may have {MAX_ENTRIES:,}.")
        types = column_types(connection, found.table)
        rows = [dict(zip(types, row, strict=True)) for row in connection.table(found.table).fetchall()]
    in_currency = next((name for name in types if has_role(name, "currency")), None)
    currencies = {_code(row[in_currency]) for row in rows if in_currency and row[in_currency]}
    if len(currencies) > 1:
        raise BadData(f"{path.name} has amounts in {all_cited(sorted(currencies))}.", "Convert them to one currency.")
    kind, columns = _columns({name: kind for name, kind in types.items() if name != in_currency}, path)
    needed = [name for role, name in columns.items() if role != "member" or kind == "competitors"]
    whole = [row for row in rows if all(row[name] is not None for name in needed)]
    if not whole:
        raise BadData(f"{path.name} has no row with all of {all_cited(needed)}.")
    notes = [*found.notes, *(f"Only the first sheet was read, not {cited(other.title)}." for other in others)]
    if len(whole) < len(rows):
        notes.append(f"Left out {counted(len(rows) - len(whole), 'row')} with no value in one of {all_cited(needed)}.")
    return SideTable(
        kind=kind,
        file=path.name,
        member_header=columns.get("member", ""),
        amount_header=columns["amount"],
        currency=sole(currencies) or found.currency,
        entries=tuple(_entries(whole, columns)),
        notes=tuple(notes),
    )


def _code(cell: object) -> str:
    return currency_of(str(cell)) or str(cell).upper()


def _columns(types: Mapping[str, str], path: Path) -> tuple[Kind, dict[str, str]]:
    """Which kind of table it is, and the column for each role. A column with no role could change the meaning."""
    numbers = [name for name, kind in types.items() if is_number(kind)]
    competitor, price = _named("competitor", types), _named("price", numbers)
    kind: Kind = "competitors" if competitor and price else "targets"
    if kind == "competitors":
        columns = {"competitor": competitor, "amount": price}
    else:
        period = _named("period", [name for name in types if not _named("amount", [name]) or name not in numbers])
        period = period or next((name for name, kind in types.items() if is_date(kind)), "")
        amounts = [name for name in numbers if name != period]
        columns = {"period": period, "amount": amounts[0] if len(amounts) == 1 else _named("amount", amounts)}
    rest = [name for name in types if name not in columns.values() and not re.search(r"note|comment", name, re.I)]
    if not all(columns.values()) or len(rest) > 1 or (kind == "competitors" and not rest):
        raise BadData(f"{path.name} has the columns {all_cited(list(types))}.", SHAPES)
    return kind, columns | ({"member": rest[0]} if rest else {})


def _named(role: str, headers: Iterable[str]) -> str:
    return next((name for name in headers if re.search(HEADERS[role], name, re.IGNORECASE)), "")


def _entries(rows: Sequence[Mapping[str, Any]], columns: Mapping[str, str]) -> Iterable[Entry]:
    periods = _periods({row[columns["period"]] for row in rows}, columns["period"]) if "period" in columns else {}
    for row in rows:
        cells = {role: row[name] for role, name in columns.items()}
        yield Entry(
            member=str(cells.get("member") or ""),
            amount=cells["amount"],
            period=periods.get(cells.get("period")),
            competitor=str(cells.get("competitor", "")),
        )


def _periods(cells: set[Any], header: str) -> dict[Any, Period]:
    if not all(isinstance(cell, date) for cell in cells):
        try:
            return {cell: parse_period(str(cell)) for cell in cells}
        except ValueError as error:
            raise BadData(f"A period in {cited(header)} cannot be read: {error}.") from None
    days = {cell: cell.date() if isinstance(cell, datetime) else cell for cell in cells}
    grain = _grain(set(days.values()), header)
    return {cell: Period.containing(day, grain) for cell, day in days.items()}


def _grain(days: set[date], header: str) -> Grain:
    """A date stands for the unit that its header names, or else for the longest whose first or last day each one is."""
    named = [grain for grain in CALENDAR_GRAINS if grain in header.lower()]
    possible = CALENDAR_GRAINS if len(days) > 1 else CALENDAR_GRAINS[:3]  # 1 January alone is no year
    return next(grain for grain in (*named, *reversed(possible)) if _are_edges(days, grain))


def _are_edges(days: set[date], grain: Grain) -> bool:
    units = [Period.containing(day, grain) for day in days]
    return days in ({unit.start for unit in units}, {unit.end for unit in units})
