"""Give a date to each row of a table that spreads its dates over several columns, or writes each date once."""

import re
from collections import defaultdict
from datetime import date

from analyst.datasets.files.headers import has_role, rank, says, vocabulary
from analyst.datasets.files.parsing.dates import ORDERS, YEARS, could_be_day, month_number, read_day
from analyst.datasets.files.sql import (
    Connection,
    all_blank,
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
from analyst.datasets.proposing.survey import Column, Survey
from analyst.semantic.periods import DAY

DATE, VALUE = "Date", "Value"
YEAR = r"(?:19|20)\d\d"
Periods = dict[str, tuple[str, str]]  # by header: SQL for its date, and what it measures


def supply_dates(connection: Connection, table: str) -> list[str]:
    """Add a date column where there is none, and say how it was made."""
    types = column_types(connection, table)
    if any(map(is_date, types.values())) or DATE.lower() in map(str.lower, types):
        return []
    survey = Survey(connection, table)
    if periods := _periods_across(survey):
        return _from_headers(survey, periods)
    return _from_parts(survey)


def supply_year(connection: Connection, table: str, title: str) -> None:
    """Jan to Dec, or Q1 to Q4, of a sheet called "Budget 2025" are of 2025. A fiscal year's could be of either year."""
    types, years = column_types(connection, table), re.findall(r"(?<!\d)\d{2,}", title)
    is_dated = any(
        is_date(kind) or re.search(r"\d\d", name) or rank(name, vocabulary()["numbers"]["year"]) is not None
        for name, kind in types.items()
    )
    if is_dated or len(years) != 1 or not re.fullmatch(YEAR, years[0]) or re.search("(?i)fy|fiscal", title):
        return
    down = (name for name in types if has_role(name, "month") or has_role(name, "quarter"))
    listed = [cell for name in down for cell in values(connection, f"SELECT {quoted(name)}::text FROM {table} LIMIT 1")]
    named = [month for text in (*types, *listed) if text and (month := month_number(text))]
    if named[:1] in ([], [1]) and not any(re.search(YEAR, text or "") for text in listed):
        connection.execute(f'ALTER TABLE {table} ADD "Year" bigint DEFAULT {years[0]}')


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


def _periods_across(survey: Survey) -> Periods:
    """The columns of figures that are headed by a date, perhaps beside the name of a measure: Jan 2024 Budget."""
    texts = {column.name for column in survey.columns if not is_number(column.kind)}
    named = {name: split for name in survey.types if name not in texts and (split := _date_and_measure(name))}
    named = {name: split for name, split in named.items() if not says(name, "quarter")} or named  # months make them up
    if days := _calendar({text for text, _ in named.values()}):
        return {name: (f"DATE '{days[text]}'", measure) for name, (text, measure) in named.items()}
    figures = [name for name in survey.types if name not in texts]
    if year := survey.number("year", survey.columns):
        months = {name: month for name in figures if (month := month_number(name))}
        months = months or {name: int(name[1]) * 3 - 2 for name in figures if re.fullmatch("[Qq][1-4]", name)}
        found = {name: (f"try_cast({year.sql} || '-{month}-1' AS date)", VALUE) for name, month in months.items()}
    else:
        years = {name: match[1] for name in figures if (match := re.fullmatch(f"(?:FY ?)?({YEAR})", name))}
        found = {name: (f"DATE '{year}-01-01'", VALUE) for name, year in years.items()}
    return found if len(found) > 1 else {}


def _date_and_measure(header: str) -> tuple[str, str] | None:
    words = re.sub(r"^(\w+) 1 ?- ?\d\d?,? (?=\d{4})", r"\1 ", header).split()  # a month so far: Dec 1-15, 2024
    cuts = [(words[:n], words[n:]) for n in range(len(words), 0, -1)]
    cuts += [(words[n:], words[:n]) for n in range(1, len(words))]
    found = ((" ".join(day), " ".join(rest).strip("-:|() ")) for day, rest in cuts)
    return next(((day, rest or VALUE) for day, rest in found if could_be_day(day)), None)


def _calendar(texts: set[str]) -> dict[str, date]:
    """Their days, if they are months or weeks, or start with their year. "Jan-24" is a month, and "1/2/24" may be."""
    readings = [{text: day for text in texts if (day := read_day(text, order))} for order in ORDERS]
    for days in (days for days in readings if len(days) == len(texts) > 1):
        are_months = len({day.day for day in days.values()}) == 1 or all((day + DAY).day == 1 for day in days.values())
        are_weeks = len(days) > 2 and len({day.weekday() for day in days.values()}) == 1
        if are_months or are_weeks or all(text[:4].isdigit() for text in texts):
            return days
    return {}


def _from_headers(survey: Survey, periods: Periods) -> list[str]:
    """The columns of months to come are empty, and so have no type of their own."""
    by_day: dict[str, dict[str, str]] = defaultdict(dict)
    for name, (day, measure) in periods.items():
        by_day[day][measure] = name
    measures = list(dict.fromkeys(measure for _, measure in periods.values()))
    others = {name: kind for name, kind in survey.types.items() if name not in periods}
    totals = [name for name, kind in others.items() if _is_total(name, kind, measures)]
    shared = "".join(f"{quoted(name)}, " for name in others if name not in totals)
    rows = " UNION ALL BY NAME ".join(
        f"SELECT {shared}{day} AS {quoted(DATE)},"
        f" {', '.join(f'{quoted(name)}::double AS {quoted(measure)}' for measure, name in names.items())}"
        f" FROM {survey.table} WHERE NOT {all_blank(map(quoted, names.values()))}"
        for day, names in by_day.items()
    )
    survey.connection.execute(f"CREATE OR REPLACE TEMP TABLE {survey.table} AS {rows}")
    left_out = f" Left out {all_cited(totals)}, which would count twice." if totals else ""
    made = all_cited([DATE, *measures])
    return [f"Turned {counted(len(periods), 'column')} headed by dates into rows of {made}.{left_out}"]


def _is_total(name: str, kind: str, measures: list[str]) -> bool:
    return is_number(kind) and (says(name, "period_total", "quarter") or name in measures)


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
