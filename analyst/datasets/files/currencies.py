"""Amounts in different currencies cannot be added up, so a data set holds one currency."""

import re
from functools import cache

from analyst.datasets.files.choices import Question
from analyst.datasets.files.headers import says, vocabulary
from analyst.datasets.files.proposing.survey import Column, Survey
from analyst.datasets.files.sql import Connection, literal, quoted
from analyst.datasets.files.wording import all_cited, cited, counted

CURRENCY = "Currency"  # the column that is added where only signs tell the rows' currencies apart
CONVERTED = "converted"  # the answer that the amounts are in one currency, whatever the rows name
MOST_OFFERED = 12


@cache
def currency_pattern() -> str:
    marks = sorted([*vocabulary()["currency_signs"], *vocabulary()["currency_codes"].split()], key=len, reverse=True)
    return "|".join(map(re.escape, marks))


def written_currency(cell: str) -> str:
    """SQL for the currency that an amount is written in, or NULL. In "$5 CAD", the code decides."""
    code, sign = (
        f"nullif(regexp_extract({cell}, {literal(pattern)}), '')"
        for pattern in ("|".join(vocabulary()["currency_codes"].split()), currency_pattern())
    )
    return _as_code(f"coalesce({code}, {sign})")


def _as_code(mark: str) -> str:
    signs = vocabulary()["currency_signs"]
    cases = " ".join(f"WHEN {literal(sign)} THEN {literal(code)}" for sign, code in signs.items())
    return f"CASE {mark} {cases} ELSE upper({mark}) END"


def header_currencies(header: str) -> set[str]:
    """
    >>> header_currencies("Price ($)"), header_currencies("total_eur"), header_currencies("Net")
    ({'USD'}, {'EUR'}, set())
    """
    codes, signs = vocabulary()["currency_codes"].split(), vocabulary()["currency_signs"]
    marks = re.findall(r"[A-Z]*[$€£¥₹]|(?<![A-Z])[A-Z]{3}(?![A-Za-z])|(?<![A-Za-z])[A-Za-z]{3}(?![A-Za-z])", header)
    return {signs.get(mark, mark.upper()) for mark in marks if mark in signs or mark.upper() in codes}


def named_currencies(header: str) -> set[str]:
    """Beside a currency column, a bare $ may be anyone's dollar."""
    return header_currencies(re.sub(r"(?<![A-Z])\$", "", header))


def mark_currencies(connection: Connection, tables: dict[str, str | None]) -> None:
    """Before tables in different currencies are put together, say on each row which it is in."""
    if len(set(tables.values()) - {None}) > 1:
        for table, code in tables.items():
            default = literal(code) if code else "NULL"
            connection.execute(f"ALTER TABLE {table} ADD IF NOT EXISTS {quoted(CURRENCY)} text DEFAULT {default}")


def rows_by_currency(survey: Survey) -> dict[str, int]:
    """The commonest first."""
    column = _currency_column(survey)
    if not column:
        return {}
    counts = survey.connection.execute(
        f"SELECT {_row_currency(column)} AS code, count(*) FROM {survey.table}"
        f" WHERE NOT regexp_full_match(code, {literal('(?i)' + vocabulary()['no_value'])})"
        " GROUP BY 1 ORDER BY 2 DESC, 1"
    )
    return dict(counts.fetchall())


def _currency_column(survey: Survey) -> Column | None:
    own = [column for column in survey.labels if column.name not in survey.joined]
    return next(iter(survey.ranked(own, vocabulary()["labels"]["currency"])), None)


def _row_currency(column: Column) -> str:
    return _as_code(f"{column.sql}::text")


def unconverted(survey: Survey) -> list[Column]:
    """The amounts that are in each row's own currency, where the rows have several."""
    if len(rows_by_currency(survey)) < 2:
        return []
    amounts = [column for column in survey.numbers if _is_money(column.name)]
    return [column for column in amounts if not (says(column.name, "converted") or named_currencies(column.name))]


def _is_money(header: str) -> bool:
    is_named = says(header, "amount") or says(header, "takings")
    return is_named and not (says(header, "percent") or says(header, "count"))


def keep_one_currency(survey: Survey, choice: str | None) -> list[str]:
    """Leave out the rows in other currencies than the chosen one, unless the table has converted them itself."""
    column, counts = _currency_column(survey), rows_by_currency(survey)
    if not column or len(counts) < 2 or choice == CONVERTED or _has_converted_revenue(survey):
        return []
    code = (choice or "").upper()
    if code not in counts:
        raise _which_currency(counts)
    survey.connection.execute(
        f"DELETE FROM {survey.table} WHERE {_row_currency(column)} IS DISTINCT FROM {literal(code)}"
    )
    unknown = " or no stated currency" * (sum(counts.values()) < survey.rows)
    left_out = counted(survey.rows - counts.pop(code), "row")
    return [f"These figures are for sales in {cited(code)} alone. Left out {left_out} in {all_cited(counts)}{unknown}."]


def _has_converted_revenue(survey: Survey) -> bool:
    amounts = [c for c in survey.numbers if _is_money(c.name) and not says(c.name, "not_takings")]
    totals = [column for column in amounts if says(column.name, "takings")]
    return bool({*(totals or amounts)} - {*unconverted(survey)})


def _which_currency(counts: dict[str, int]) -> Question:
    offered = list(counts.items())[:MOST_OFFERED]
    return Question(
        f"The amounts are in {all_cited(counts)}, which cannot be added up. Choose one currency, or add a column of"
        ' converted amounts with a header such as "Amount USD".',
        "currency",
        {code: f"Only {code}: {counted(rows, 'row')}" for code, rows in offered}
        | {CONVERTED: "All rows: the amounts are already converted"},
    )
