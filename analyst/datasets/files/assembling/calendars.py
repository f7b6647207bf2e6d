"""Give a date to each row of a table that spreads its dates over several columns, or writes each date once."""

from datetime import date

from analyst.datasets.files.headers import says
from analyst.datasets.files.parsing.dates import YEARS, could_be_day, month_number, read_day
from analyst.datasets.files.proposing.survey import Column, Survey
from analyst.datasets.files.sql import (
    Connection,
    column_types,
    fill_down,
    is_date,
    is_number,
    literal,
    quoted,
    row,
    value,
    values,
)
from analyst.datasets.files.wording import all_cited, counted

DATE = "Date"


def supply_dates(connection: Connection, table: str) -> list[str]:
    """Add a date column where there is none, and say how it was made."""
    types = column_types(connection, table)
    if any(map(is_date, types.values())) or DATE.lower() in map(str.lower, types):
        return []
    days = {name: day for name in types if is_number(types[name]) and could_be_day(name) and (day := read_day(name))}
    days = {name: day for name, day in days.items() if not says(name, "quarter")} or days  # months make up quarters
    # "Jan-24" and "Feb-24" are months, and so are any headers that start with their year.
    is_calendar = len({day.day for day in days.values()}) == 1 or all(name[:4].isdigit() for name in days)
    if len(days) > 1 and is_calendar:
        return _from_headers(connection, table, days, types)
    return _from_parts(Survey(connection, table))


def repeat_dates(connection: Connection, table: str) -> list[str]:
    """A book kept by hand gives the date on each day's first row alone."""
    dates = [quoted(name) for name, kind in column_types(connection, table).items() if is_date(kind)]
    if len(dates) != 1:
        return []
    day = dates[0]
    rows, dated = row(connection, f"SELECT count(*), count({day}) FROM {table}")
    if dated < 2 or rows - dated < max(2, rows / 4):
        return []
    steps = f"SELECT {day} > lag({day}) OVER (ORDER BY rowid) AS rises FROM {table} WHERE {day} IS NOT NULL"
    starts_dated = value(connection, f"SELECT {day} IS NOT NULL FROM {table} ORDER BY rowid LIMIT 1")
    if not (starts_dated and value(connection, f"SELECT bool_and(rises) FROM ({steps})")):
        return []
    fill_down(connection, table, day)
    return [f"Gave {counted(rows - dated, 'row')} with no date the date above, as each date is written once."]


def _from_headers(connection: Connection, table: str, months: dict[str, date], types: dict[str, str]) -> list[str]:
    kept = [name for name in types if name not in months and not _is_total(name, types[name])]
    shared = "".join(f"{quoted(name)}, " for name in kept)
    rows = " UNION ALL ".join(
        f"SELECT {shared}DATE '{day}' AS {quoted(DATE)}, {quoted(name)} AS \"Value\" FROM {table}"
        f" WHERE {quoted(name)} IS NOT NULL"
        for name, day in months.items()
    )
    connection.execute(f"CREATE OR REPLACE TEMP TABLE {table} AS {rows}")
    totals = [name for name in types if name not in (*months, *kept)]
    left_out = f" Left out {all_cited(totals)}, which would count twice." if totals else ""
    return [f'Turned {counted(len(months), "column")} headed by dates into rows of "Date" and "Value".{left_out}']


def _is_total(name: str, kind: str) -> bool:
    return is_number(kind) and says(name, "period_total", "quarter")


def _from_parts(survey: Survey) -> list[str]:
    if not (year := survey.number("year", survey.columns)):
        return []
    month, day, quarter = (survey.label(role, survey.columns) for role in ("month", "day", "quarter"))
    first_month = "1"
    if month:
        first_month = _month(survey, month)
    elif quarter:
        first_month = f"try_cast(right({quarter.sql}::text, 1) AS int) * 3 - 2"
    day = day if month and day and day.is_whole else None
    made = f"try_cast(concat_ws('-', {year.sql}, {first_month}, {day.sql if day else 1}) AS date)"
    if not survey.value(f"bool_and(year({made}) BETWEEN {YEARS[0]} AND {YEARS[-1]})"):
        return []
    survey.connection.execute(
        f"CREATE OR REPLACE TEMP TABLE {survey.table} AS SELECT {made} AS {quoted(DATE)}, * FROM {survey.table}"
    )
    return [f"Dates are made from {all_cited(column.name for column in (year, month or quarter, day) if column)}."]


def _month(survey: Survey, column: Column) -> str:
    names = values(
        survey.connection,
        f"SELECT DISTINCT {column.sql}::text FROM {survey.table} WHERE {column.sql} IS NOT NULL LIMIT 100",
    )
    cases = " ".join(
        f"WHEN {literal(name)} THEN {month_number(name) or (int(name) if name.isdecimal() else 'NULL')}"
        for name in names
    )
    return f"CASE {column.sql}::text {cases} END"
