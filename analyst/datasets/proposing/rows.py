"""The kinds of row that a column of labels tells apart: refunds, which reverse a sale, and cancelled orders."""

from dataclasses import replace
from typing import NamedTuple

from analyst.datasets.files.headers import fits, rank, says, vocabulary
from analyst.datasets.files.wording import all_cited, cited
from analyst.datasets.proposing.amounts import Amount
from analyst.datasets.proposing.survey import Column, Survey

MAX_KINDS = 300  # the members of a column that could tell kinds of row apart
MAX_STATUSES = 30


class Mark(NamedTuple):
    condition: str  # SQL that is true of the marked rows, and never blank
    words: str  # to follow "whose"
    column: Column


def kinds_of_row(survey: Survey, column: Column) -> dict[str, str]:
    """For each kind of entry that a column names, SQL that is true of those rows."""
    if column.distinct > MAX_KINDS or column.kind != "VARCHAR":
        return {}
    return {kind: test for kind, pattern in vocabulary()["entries"].items() if (test := survey.among(column, pattern))}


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


def marked_cancelled(survey: Survey) -> list[Mark]:
    """By a status, a yes-or-no column or a date."""
    marks, words = [], vocabulary()["cancelled"]
    for column in survey.dates:
        if rank(column.name, words["dates"]) is not None:
            marks.append(Mark(f"{column.sql} IS NOT NULL", f"{cited(column.name)} has a date", column))
    for column in filter(survey.is_own, survey.labels):  # a branch that has closed cancels none of its sales
        is_flag = rank(column.name, words["flags"]) is not None
        pattern = f"{vocabulary()['affirmative']}|{words['members']}" if is_flag else words["members"]
        if is_flag or _is_own_status(column):
            marks += _mark(survey, column, pattern)
    return marks


def marked_draft(survey: Survey) -> list[Mark]:
    statuses = filter(_is_own_status, survey.ranked(survey.labels, "labels", "status"))
    return [
        mark
        for column in filter(survey.is_own, statuses)
        for mark in _mark(survey, column, vocabulary()["cancelled"]["drafts"])
    ]


def _is_own_status(column: Column) -> bool:
    """A cancelled subscription or refund does not undo the sale that it stands beside."""
    return column.kind == "VARCHAR" and column.distinct <= MAX_STATUSES and not says(column.name, "not_of_sale")


def _mark(survey: Survey, column: Column, pattern: str) -> list[Mark]:
    members = " or ".join(cited(member) for member in survey.members(column) if fits(member, pattern))
    condition = survey.among(column, pattern)
    return [Mark(condition, f"{cited(column.name)} is {members}", column)] if condition else []


def any_of(marks: list[Mark]) -> str:
    return " OR ".join(mark.condition for mark in marks)
