"""Read a table of targets (a period, members and amounts) or of competitors' prices (product, competitor, price)."""

import re
from collections.abc import Iterable, Mapping, Sequence
from datetime import date, datetime
from itertools import pairwise
from math import gcd
from pathlib import Path
from typing import Any, NamedTuple

import duckdb

from analyst.datasets.files.assembling.calendars import supply_dates, supply_year
from analyst.datasets.files.choices import Choices, sole
from analyst.datasets.files.currency_signs import currency_of
from analyst.datasets.files.headers import has_role, is_code, plain
from analyst.datasets.files.parsing.dates import month_number
from analyst.datasets.files.parsing.tables import read_tables
from analyst.datasets.files.sql import Connection, column_types, is_date, is_number, quoted, value
from analyst.datasets.files.wording import all_cited, cited, counted
from analyst.datasets.side.headers import YEAR, plan_in, plans_among, recurrence_in, says_actual
from analyst.datasets.side.tables import TARGET, Entry, Kind, SideTable
from analyst.errors import BadData
from analyst.semantic.period_text import parse_period
from analyst.semantic.periods import DAY, MONTHS_IN, Grain, Period, add_months, months_between

MAX_ENTRIES = 20_000
CALENDAR_GRAINS: tuple[Grain, ...] = ("day", "week", "month", "quarter", "year")
SHAPES = (
    "Targets need a period, an amount and any columns that they are split by; a price list needs product, competitor"
    " and price."
)
HEADERS = {
    "competitor": r"competitor(?!.*price)|rival(?!.*price)|seller|retailer|company|shop",
    "price": r"price",
    "period": r"period|month|quarter|week|year|date",
    "remark": r"note|comment",
}

Row = Mapping[str, Any]


class _Roles(NamedTuple):
    kind: Kind
    amounts: list[str]
    members: list[str]
    competitor: str = ""
    calendar: Sequence[str] = ()  # the column of periods, and then any that it was made from


def read_side_table(path: Path, choices: Choices | None = None) -> SideTable:
    with duckdb.connect(config={"temp_directory": ""}) as connection:
        tables = read_tables(connection, [path], choices or Choices(), keeps_periods=True)
        found = next((table for table in tables if plan_in(table.sheet)), tables[0])
        notes = [*found.notes, *(f"The sheet {cited(other.title)} was not read." for other in tables if other != found)]
        if not _has_named_periods(connection, found.table):
            supply_year(connection, found.table, found.title)
            notes += supply_dates(connection, found.table)
        table = side_table_of(connection, f"FROM {found.table}", path.name, f"{found.sheet} {path.stem}")
    return table.model_copy(update={"notes": (*notes, *table.notes), "currency": table.currency or found.currency})


def _has_named_periods(connection: Connection, table: str) -> bool:
    """Such as 2025-Q1 under "Quarter", which needs no "Year" beside it."""
    texts = (name for name, kind in column_types(connection, table).items() if kind == "VARCHAR")
    with_year = "SELECT bool_or(regexp_matches({}, '\\d{{4}}')) FROM {}"
    return any(value(connection, with_year.format(quoted(name), table)) for name in _named("period", texts))


def side_table_of(
    connection: Connection, select: str, source: str, title: str, span: Period | None = None
) -> SideTable:
    """From the rows of `select`. Its `title` may say what its plan is called, and for which year.

    A plan that only says how often it comes round is taken to hold for the years that `span` touches.
    """
    found = connection.sql(select)
    if (count := len(found)) > MAX_ENTRIES:
        raise BadData(f"{source} has {count:,} rows, and a side table may have {MAX_ENTRIES:,}.")
    types = dict(zip(found.columns, map(str, found.types), strict=True))
    rows: list[Row] = [dict(zip(types, row, strict=True)) for row in found.fetchall()]
    in_currency = next((name for name in types if has_role(name, "currency")), None)
    currencies = {_code(row[in_currency]) for row in rows if in_currency and row[in_currency]}
    if len(currencies) > 1:
        raise BadData(f"{source} has amounts in {all_cited(sorted(currencies))}.", "Convert them to one currency.")
    roles = _roles({name: kind for name, kind in types.items() if name != in_currency}, source)
    notes: list[str] = []
    grain = sole(map(recurrence_in, roles.amounts)) or (None if roles.calendar else recurrence_in(title))
    if roles.kind == "targets":
        rows, roles = _by_scenario(rows, roles)
    if roles.kind == "targets" and not roles.calendar:
        names_year = re.search(YEAR, plain(" ".join([title, *roles.amounts])))
        if span and grain and not names_year:
            rows = [{**row, "Period": year} for year in range(span.start.year, span.end.year + 1) for row in rows]
            roles = roles._replace(calendar=["Period"])
            notes.append(f"{source} names no period, so its figures are taken to hold for every {grain}.")
        else:
            rows, roles = _dated_by_headers(rows, roles, title, source)
    needed = [*roles.calendar[:1], *([roles.competitor, *roles.members] if roles.competitor else [])]
    filled = [row for row in rows if any(row.get(name) is not None for name in roles.amounts)]
    whole = [row for row in filled if all(row[name] is not None for name in needed)]
    lacking = all_cited([*needed, *roles.amounts])
    if not whole:
        raise BadData(f"{source} has no row with all of {lacking}.")
    left_out = f"Left out {counted(len(rows) - len(whole), 'row')} with no value in one of {lacking}."
    plan = sole(map(plan_in, roles.amounts)) or plan_in(title)
    return SideTable(
        kind=roles.kind,
        plan=plan if plan and roles.kind == "targets" else TARGET,
        file=source,
        member_headers=tuple(roles.members),
        amount_headers=tuple(roles.amounts),
        currency=sole(currencies),
        entries=tuple(part for entry in _entries(whole, roles) for part in _recurring(entry, grain)),
        notes=(*notes, *([left_out] if len(whole) < len(rows) else ())),
    )


def _code(cell: object) -> str:
    return currency_of(str(cell)) or str(cell).upper()


def _roles(types: Mapping[str, str], source: str) -> _Roles:
    """Which kind of table it is, and what each column is for."""
    names = [name for name in types if not _named("remark", [name])]
    numbers = [name for name in names if is_number(types[name])]
    competitor, price = _named("competitor", names)[:1], _named("price", numbers)[:1]
    if competitor and price:
        roles = _Roles("competitors", price, [name for name in names if name not in competitor + price], *competitor)
        fits = len(roles.members) == 1
    else:
        planned = [name for name in numbers if plan_in(name) and not says_actual(name)]
        named = _named("period", (name for name in names if name not in planned))
        dates = [name for name in names if is_date(types[name])]
        texts = [name for name in named if name not in numbers]
        calendar = list(dict.fromkeys([*(name for name in named if name in dates), *dates, *texts, *named]))
        figures = [name for name in numbers if name not in calendar and (name in planned or not is_code(name))]
        members = [name for name in names if name not in calendar + figures]
        roles = _Roles("targets", planned or figures, members, calendar=calendar)
        fits = bool(roles.amounts)
    if not fits:
        raise BadData(f"{source} has the columns {all_cited(list(types))}.", SHAPES)
    return roles


def _named(role: str, headers: Iterable[str]) -> list[str]:
    return [name for name in headers if re.search(HEADERS[role], name, re.IGNORECASE)]


def _by_scenario(rows: list[Row], roles: _Roles) -> tuple[list[Row], _Roles]:
    """Where a column says Budget on some rows and Forecast on others, each plan gets amounts of its own."""
    for column in roles.members:
        if plans := plans_among({str(row[column]) for row in rows}):
            kept: list[Row] = [
                {**row, **{f"{row[column]} {name}": row[name] for name in roles.amounts}}
                for row in rows
                if row[column] in plans
            ]
            amounts = [f"{plan} {name}" for plan in plans for name in roles.amounts]
            return kept, roles._replace(amounts=amounts, members=[name for name in roles.members if name != column])
    return rows, roles


def _dated_by_headers(rows: Sequence[Row], roles: _Roles, title: str, source: str) -> tuple[list[Row], _Roles]:
    """With no column of periods, a header such as "Quota 2025", or else the title, must name the year."""
    by_year: dict[str, dict[str, str]] = {}
    if any(map(month_number, roles.amounts)):
        raise BadData(f"{source} does not say which year each month is in.", 'Head them as in "Apr 2025".')
    for name in roles.amounts:
        if not (year := re.search(YEAR, plain(name)) or re.search(YEAR, plain(title))):
            raise BadData(f"{source} does not say which period {cited(name)} is for.", SHAPES)
        by_year.setdefault(year[0], {})[" ".join(name.replace(year[0], " ").split()) or TARGET] = name
    dated: list[Row] = [
        {**row, "Period": year, **{short: row[name] for short, name in headers.items()}}
        for year, headers in by_year.items()
        for row in rows
    ]
    amounts = list(dict.fromkeys(short for headers in by_year.values() for short in headers))
    return dated, roles._replace(amounts=amounts, calendar=["Period"])


def _entries(rows: Sequence[Row], roles: _Roles) -> Iterable[Entry]:
    periods = _periods({row[roles.calendar[0]] for row in rows}, roles.calendar) if roles.calendar else {}
    for row in rows:
        yield Entry(
            members=tuple("" if row[name] is None else str(row[name]) for name in roles.members),
            amounts=tuple(row.get(name) for name in roles.amounts),
            period=periods[row[roles.calendar[0]]] if periods else None,
            competitor=str(row.get(roles.competitor, "")),
        )


def _recurring(entry: Entry, grain: Grain | None) -> list[Entry]:
    """A monthly target for 2025 is for each of its months."""
    if not (grain and entry.period and (months := entry.period.months or 0) > (step := MONTHS_IN[grain])):
        return [entry]
    starts = [add_months(entry.period.start, count) for count in range(0, months + 1, step)]
    return [entry.model_copy(update={"period": Period(start, after - DAY)}) for start, after in pairwise(starts)]


def _periods(cells: set[Any], headers: Sequence[str]) -> dict[Any, Period]:
    if not all(isinstance(cell, date) for cell in cells):
        try:
            return {cell: parse_period(str(cell)) for cell in cells}
        except ValueError as error:
            raise BadData(f"A period in {cited(headers[0])} cannot be read: {error}.") from None
    days = {cell: cell.date() if isinstance(cell, datetime) else cell for cell in cells}
    periods = periods_of(set(days.values()), " ".join(headers))
    return {cell: periods[day] for cell, day in days.items()}


def periods_of(days: set[date], headers: str) -> dict[date, Period]:
    """A date stands for the finest unit that its headers name, or else for the longest that each one starts or ends."""
    named = [grain for grain in CALENDAR_GRAINS if grain in headers.lower()]
    possible = CALENDAR_GRAINS if len(days) > 1 else CALENDAR_GRAINS[:3]  # 1 January alone is no year
    grain = next(grain for grain in (*named, *reversed(possible)) if _are_edges(days, grain))
    periods = {day: Period.containing(day, grain) for day in days}
    months = gcd(*(months_between(one, other) for one, other in pairwise(sorted(days))))
    if grain == "month" and "month" not in named and months in (3, 12):  # a fiscal calendar's quarters or years
        starts = {day: day if day.day == 1 else add_months(day + DAY, -months) for day in days}
        return {day: Period(start, add_months(start, months) - DAY) for day, start in starts.items()}
    if grain == "day" and "week" in named:  # weeks that start on another day than Monday
        return {day: Period(day, day + 6 * DAY) for day in days}
    return periods


def _are_edges(days: set[date], grain: Grain) -> bool:
    units = [Period.containing(day, grain) for day in days]
    return days in ({unit.start for unit in units}, {unit.end for unit in units})
