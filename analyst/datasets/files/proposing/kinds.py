"""The kinds of row that a column of labels tells apart, and the sign that they give to an amount."""

import re
from dataclasses import replace

from analyst.datasets.files.headers import vocabulary
from analyst.datasets.files.proposing.amounts import Amount
from analyst.datasets.files.proposing.survey import Column, Survey
from analyst.datasets.files.sql import literal, values
from analyst.datasets.files.wording import all_cited, cited

MAX_MEMBERS = 300  # of a column that could tell kinds of row apart


def kinds_of_row(survey: Survey, column: Column) -> dict[str, str]:
    """For each kind of entry that a column names, SQL that is true of those rows."""
    if column.distinct > MAX_MEMBERS:
        return {}
    select = f"SELECT DISTINCT {column.sql}::text FROM {survey.table} WHERE {column.sql} IS NOT NULL ORDER BY 1"
    members, kinds = values(survey.connection, select), {}
    for kind, pattern in vocabulary()["entries"].items():
        if named := [literal(member) for member in members if re.fullmatch(pattern, member, re.IGNORECASE)]:
            kinds[kind] = f"{column.sql} IN ({', '.join(named)})"
    return kinds


def less_refunds(survey: Survey, amount: Amount) -> Amount:
    """A till or a ledger may write a refund with no minus sign, and mark it only by its type."""
    column = survey.label("entry")
    is_a = kinds_of_row(survey, column) if column else {}
    # With no sales beside it, a "Return" may be a ticket.
    if not (column and "refund" in is_a and is_a.keys() & {"sale", "income", "payment", "purchase"}):
        return amount
    is_unsigned = f"{is_a['refund']} AND ({amount.formula}) > 0"
    members, is_signed = survey.row(
        f"list(DISTINCT {column.sql}) FILTER ({is_unsigned}), bool_or({is_a['refund']} AND ({amount.formula}) < 0)"
    )
    if is_signed or not members:
        return amount
    remark = f"Rows whose {cited(column.name)} is {all_cited(sorted(members))} are subtracted. {amount.remark}"
    formula = f"({amount.formula}) * CASE WHEN {is_a['refund']} THEN -1 ELSE 1 END"
    return replace(amount, formula=formula, remark=remark.strip())
