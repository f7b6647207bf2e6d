"""Leave out the dated rows that are no sales: budgets, roll-ups, transfers, payments, and an order's own summary."""

import re
from collections.abc import Iterator

from analyst.datasets.files.headers import vocabulary
from analyst.datasets.files.proposing.pricing import Pricing
from analyst.datasets.files.proposing.revenue import find_revenue
from analyst.datasets.files.proposing.survey import Column, Survey
from analyst.datasets.files.sql import literal, value, values
from analyst.datasets.files.wording import all_cited, cited, counted

MAX_MEMBERS = 300  # of a column that could tell kinds of row apart
Rule = tuple[str, str]  # SQL that is true of the rows to leave out, and the reason


def keep_sales(survey: Survey) -> list[str]:
    """The notes say what went, and why."""
    few = [column for column in survey.labels if column.distinct <= MAX_MEMBERS and column.name not in survey.joined]
    telling = {column: kinds for column in few if (kinds := _kinds(survey, column))}
    if not telling or not (revenue := find_revenue(Pricing(survey))):
        return []
    notes, amount = [], f"({revenue.formula})"
    for column, is_a in telling.items():
        entries = _other_entries(survey, column, is_a, amount) if column == survey.label("entry") else ()
        for condition, why in (*_other_figures(survey, is_a, amount), *entries):
            if found := survey.value(f"list(DISTINCT {column.sql}) FILTER ({condition})"):
                rows = counted(survey.delete(condition), "row")
                notes.append(f"Left out {rows} whose {cited(column.name)} is {all_cited(sorted(found))}: {why}.")
    return notes


def _kinds(survey: Survey, column: Column) -> dict[str, str]:
    """For each kind of entry that a column names, SQL that is true of those rows."""
    select = f"SELECT DISTINCT {column.sql}::text FROM {survey.table} WHERE {column.sql} IS NOT NULL"
    members, kinds = values(survey.connection, select), {}
    for kind, pattern in vocabulary()["entries"].items():
        if named := [literal(member) for member in members if re.fullmatch(pattern, member, re.IGNORECASE)]:
            kinds[kind] = f"{column.sql} IN ({', '.join(named)})"
    return kinds


def _other_figures(survey: Survey, is_a: dict[str, str], amount: str) -> Iterator[Rule]:
    if {"actual", "plan"} <= is_a.keys():
        yield is_a["plan"], "they are not actual sales"
    if "whole" in is_a and _is_sum_of_rest(survey, is_a["whole"], amount):
        yield is_a["whole"], "they are the sum of the others"


def _is_sum_of_rest(survey: Survey, is_whole: str, amount: str) -> bool:
    """On each day that has such rows. The days of an earlier import have lost theirs already."""
    whole, day = f"sum({amount}) FILTER ({is_whole})", survey.date.sql if survey.date else "()"
    by_day = f"SELECT {whole} AS whole, sum({amount}) - {whole} AS rest FROM {survey.table} GROUP BY {day}"
    return bool(value(survey.connection, f"SELECT bool_and(abs(whole - rest) <= 0.005 * abs(whole)) FROM ({by_day})"))


def _other_entries(survey: Survey, column: Column, is_a: dict[str, str], amount: str) -> Iterator[Rule]:
    """For a column that gives each row's type."""
    if "transfer" in is_a and survey.value(f"bool_or({amount} > 0)"):
        # A bank transfer may also be how customers pay, and are paid back.
        outgoing = f"SELECT {column.sql} FROM {survey.table} GROUP BY 1 HAVING max({amount}) <= 0 AND min({amount}) < 0"
        yield f"{is_a['transfer']} AND {column.sql} IN ({outgoing})", "money moved out of the account is no refund"
    if "payment" in is_a and is_a.keys() & {"sale", "line"}:
        yield is_a["payment"], "the sales that they pay for have rows of their own"
    if {"sale", "line"} <= is_a.keys() and survey.order:
        gap = f"sum({amount}) FILTER ({is_a['sale']}) - sum({amount}) FILTER ({is_a['line']})"
        itemised = f"SELECT {survey.order.sql} FROM {survey.table} GROUP BY 1 HAVING abs({gap}) < 0.05"
        yield f"{is_a['sale']} AND {survey.order.sql} IN ({itemised})", "each is the sum of its order's other rows"
