"""Leave out the rows of an account's history that are no sales: transfers, payments, and an order's own summary."""

from collections.abc import Iterator

from analyst.datasets.files.headers import vocabulary
from analyst.datasets.files.proposing.pricing import Pricing
from analyst.datasets.files.proposing.revenue import find_revenue
from analyst.datasets.files.proposing.survey import Column, Survey
from analyst.datasets.files.sql import literal
from analyst.datasets.files.wording import all_cited, cited, counted


def keep_sales(survey: Survey) -> list[str]:
    """Only where a column gives each row's type. The notes say what went."""
    column = survey.label("entry")
    if not column or not (revenue := find_revenue(Pricing(survey))):
        return []
    notes = []
    for condition, why in _other_entries(survey, column, f"({revenue.formula})"):
        if found := survey.value(f"list(DISTINCT {column.sql}) FILTER ({condition})"):
            rows = counted(survey.delete(condition), "row")
            notes.append(f"Left out {rows} whose {cited(column.name)} is {all_cited(sorted(found))}: {why}.")
    return notes


def _other_entries(survey: Survey, column: Column, amount: str) -> Iterator[tuple[str, str]]:
    is_a = {
        kind: f"regexp_full_match({column.sql}::text, {literal(pattern)}, 'i')"
        for kind, pattern in vocabulary()["entries"].items()
    }
    has_sales, has_lines = survey.row(f"bool_or({is_a['sale']}), bool_or({is_a['line']})")
    if survey.value(f"bool_or({amount} > 0)"):
        yield f"{is_a['transfer']} AND {amount} < 0", "money moved out of the account is no refund"
    if has_sales or has_lines:
        yield is_a["payment"], "the sales that they pay for have rows of their own"
    if has_sales and has_lines and survey.order:
        gap = f"sum({amount}) FILTER ({is_a['sale']}) - sum({amount}) FILTER ({is_a['line']})"
        itemised = f"SELECT {survey.order.sql} FROM {survey.table} GROUP BY 1 HAVING abs({gap}) < 0.05"
        yield f"{is_a['sale']} AND {survey.order.sql} IN ({itemised})", "each is the sum of its order's other rows"
