"""Amounts in different currencies cannot be added up, so a data set holds one currency."""

from analyst.datasets.files.choices import CONVERTED, Question
from analyst.datasets.files.currency_signs import CURRENCY
from analyst.datasets.files.sql import Connection, add_constant, literal
from analyst.datasets.files.wording import all_cited, cited, counted
from analyst.datasets.proposing.currencies import has_converted_revenue, row_currency, rows_by_currency
from analyst.datasets.proposing.survey import Survey

MOST_OFFERED = 12


def mark_currencies(connection: Connection, tables: dict[str, str | None]) -> None:
    """Before tables in different currencies are put together, say on each row which it is in."""
    if len(set(tables.values()) - {None}) > 1:
        for table, code in tables.items():
            add_constant(connection, table, CURRENCY, code)


def keep_one_currency(survey: Survey, choice: str | None) -> list[str]:
    """Leave out the rows in other currencies than the chosen one, unless the table has converted them itself."""
    counts = rows_by_currency(survey)
    if len(counts) < 2 or choice == CONVERTED or has_converted_revenue(survey):
        return []
    code = (choice or "").upper()
    if code not in counts:
        raise _which_currency(counts)
    survey.delete(f"{row_currency(survey)} IS DISTINCT FROM {literal(code)}")
    unknown = " or no stated currency" if sum(counts.values()) < survey.rows else ""
    left_out = counted(survey.rows - counts.pop(code), "row")
    return [f"These figures are for sales in {cited(code)} alone. Left out {left_out} in {all_cited(counts)}{unknown}."]


def _which_currency(counts: dict[str, int]) -> Question:
    offered = list(counts.items())[:MOST_OFFERED]
    return Question(
        f"The amounts are in {all_cited(counts)}, which cannot be added up. Choose one currency, or add a column of"
        ' converted amounts with a header such as "Amount USD".',
        "currency",
        {code: f"Only {code}: {counted(rows, 'row')}" for code, rows in offered}
        | {CONVERTED: "All rows: the amounts are already converted"},
    )
