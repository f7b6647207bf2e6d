"""Leave out the dated rows that are no sales, such as budgets, roll-ups, payments and quotes. In doubt, ask."""

from collections.abc import Iterator
from typing import NamedTuple

from analyst.datasets.files.choices import Question
from analyst.datasets.files.headers import has_role
from analyst.datasets.files.sql import value
from analyst.datasets.files.wording import all_cited, cited, counted
from analyst.datasets.kinds import Kind
from analyst.datasets.proposing.pricing import Pricing
from analyst.datasets.proposing.revenue import find_revenue
from analyst.datasets.proposing.rows import kinds_of_row
from analyst.datasets.proposing.survey import Column, Survey


class Rule(NamedTuple):
    condition: str  # SQL that is true of the rows to leave out
    why: str
    is_sure: bool = True


def keep_sales(survey: Survey, kind: Kind | None) -> list[str]:
    """The notes say what went, and why. Of rows that are no sales at all, only plans and roll-ups go."""
    choice = survey.choices.rows
    if choice == "all" or not survey.numbers:
        return []
    telling = {
        column: is_a for column in filter(survey.is_own, survey.labels) if (is_a := kinds_of_row(survey, column))
    }
    if not (telling or _is_statement(survey)):
        return []
    revenue = find_revenue(Pricing(survey)) if not kind or kind.sells else None
    notes, amount = [], f"({revenue.formula})" if revenue else next(iter(survey.summable), survey.numbers[0]).sql
    for column, is_a in telling.items():
        rules = [*_other_figures(survey, column, is_a, amount)]
        if revenue:
            rules += _not_sold(survey, column, is_a)
        if revenue and column == survey.label("entry") and not (kind and kind.sorts_rows):
            rules += _other_entries(survey, column, is_a, amount)
        for rule in rules:
            if members := survey.value(f"list(DISTINCT {column.sql}) FILTER ({rule.condition})"):
                which = f"whose {cited(column.name)} is {all_cited(sorted(members))}"
                notes += _apply(survey, rule, which, amount, choice)
    if revenue and not kind and _is_statement(survey) and survey.value(f"bool_or({amount} > 0)"):
        paid_out = Rule(f"{amount} < 0", "they are money spent", is_sure=False)
        notes += _apply(survey, paid_out, "with a negative amount", amount, choice)
    return notes


def _is_statement(survey: Survey) -> bool:
    """A bank's has a balance, and nothing of what was sold."""
    return bool(survey.number("balance")) and not (survey.order or survey.number("units") or survey.label("product"))


def _apply(survey: Survey, rule: Rule, which: str, amount: str, choice: str | None) -> list[str]:
    count, worth = survey.row(f"count(*) FILTER ({rule.condition}), sum({amount}) FILTER ({rule.condition})")
    if not (rule.is_sure or worth):
        return []
    rows = f"{counted(count, 'row')} {which}"
    if not (rule.is_sure or choice):
        raise Question(
            f"The total would include {worth:,.2f} from {rows}, which may not belong in it.",
            "rows",
            {"sales": "Leave them out", "all": "Count every row"},
        )
    survey.delete(rule.condition)
    return [f"Left out {rows}: {rule.why}."]


def _other_figures(survey: Survey, column: Column, is_a: dict[str, str], amount: str) -> Iterator[Rule]:
    if {"actual", "plan"} <= is_a.keys():
        # Beside other members, "Budget" may be a range of products.
        are_all = survey.value(f"bool_and({is_a['actual']} OR {is_a['plan']})")
        yield Rule(f"NOT {is_a['actual']} AND {column.sql} IS NOT NULL", "they are not actual figures", are_all)
    if "whole" in is_a and _is_sum_of_rest(survey, is_a["whole"], amount):
        yield Rule(is_a["whole"], "they are the sum of the others")


def _not_sold(survey: Survey, column: Column, is_a: dict[str, str]) -> Iterator[Rule]:
    is_among_others = "spending" in is_a and not survey.value(f"bool_and({is_a['expense']})")
    if "expense" in is_a and (is_among_others or is_a.keys() & {"sale", "income"}):
        yield Rule(is_a["expense"], "they are money spent", is_sure=False)
    if "won" in is_a and has_role(column.name, "status"):
        yield Rule(f"NOT {is_a['won']}", "only a deal that is won is a sale", is_sure=False)
    if "failed" in is_a and has_role(column.name, "outcome"):
        yield Rule(is_a["failed"], "no money was taken")


def _is_sum_of_rest(survey: Survey, is_whole: str, amount: str) -> bool:
    """On each day that has such rows. The days of an earlier import have lost theirs already."""
    whole, day = f"sum({amount}) FILTER ({is_whole})", survey.date.sql if survey.date else "()"
    by_day = f"SELECT {whole} AS whole, sum({amount}) - {whole} AS rest FROM {survey.table} GROUP BY {day}"
    return bool(value(survey.connection, f"SELECT bool_and(abs(whole - rest) <= 0.005 * abs(whole)) FROM ({by_day})"))


def _other_entries(survey: Survey, column: Column, is_a: dict[str, str], amount: str) -> Iterator[Rule]:
    """For a column that gives each row's type."""
    is_sure = "method" not in is_a  # beside "Cash" or "Card", a type may only say how the customer paid
    if {"sale", "quote"} <= is_a.keys():
        yield Rule(is_a["quote"], "an offer is not yet a sale")
    if "transfer" in is_a and survey.value(f"bool_or({amount} > 0)"):
        # A bank transfer may also be how customers pay, and are paid back.
        outgoing = f"SELECT {column.sql} FROM {survey.table} GROUP BY 1 HAVING max({amount}) <= 0 AND min({amount}) < 0"
        is_outgoing = f"{is_a['transfer']} AND {column.sql} IN ({outgoing})"
        yield Rule(is_outgoing, "money moved out of the account is no refund", is_sure)
    if "payment" in is_a and is_a.keys() & {"sale", "line"}:
        yield Rule(is_a["payment"], "the sales that they pay for have rows of their own", is_sure)
    if {"sale", "line"} <= is_a.keys() and survey.order:
        gap = f"sum({amount}) FILTER ({is_a['sale']}) - sum({amount}) FILTER ({is_a['line']})"
        itemised = f"SELECT {survey.order.sql} FROM {survey.table} GROUP BY 1 HAVING abs({gap}) < 0.05"
        yield Rule(
            f"{is_a['sale']} AND {survey.order.sql} IN ({itemised})", "each is the sum of its order's other rows"
        )
