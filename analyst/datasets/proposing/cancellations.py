"""Cancelled and voided orders are no sales. They stay in the table, and the model counts them apart."""

from typing import NamedTuple

from analyst.datasets.files.choices import Decision
from analyst.datasets.files.headers import vocabulary
from analyst.datasets.files.wording import counted
from analyst.datasets.proposing.amounts import Amount
from analyst.datasets.proposing.drafts import FACT, Drafts
from analyst.datasets.proposing.rows import Mark, any_of, marked_cancelled, marked_draft
from analyst.datasets.proposing.survey import Survey

CANCELLED = "cancelled"  # the name of their fact
OPTIONS = {"out": "Left out of the figures", "keep": "Counted as sales"}


class Unsold(NamedTuple):
    marks: list[Mark]
    rows: int
    worth: float


def find_unsold(survey: Survey, revenue: Amount) -> Unsold | None:
    """Not those written with a minus sign, which reverse a sale that has a row of its own."""
    marks = [*marked_cancelled(survey), *marked_draft(survey)]
    if not marks:
        return None
    is_marked = any_of(marks)
    rows, others, worth = survey.row(
        f"count(*) FILTER ({is_marked}), count(*) FILTER (NOT ({is_marked})),"
        f" coalesce(sum({revenue.formula}) FILTER ({is_marked}), 0)"
    )
    return Unsold(marks, rows, worth) if rows and others and worth >= 0 else None


def count_apart(survey: Survey, revenue: Amount, facts: Drafts, metrics: Drafts, is_sample: bool) -> None:
    if not (unsold := find_unsold(survey, revenue)):
        return
    choice = survey.choices.cancelled or "out"
    survey.decisions.append(Decision(setting="cancelled", label="Cancelled orders", options=OPTIONS, chosen=choice))
    which = f"whose {', or whose '.join(mark.words for mark in unsold.marks)}"
    size = "rows" if is_sample else f"{counted(unsold.rows, 'row')} ({unsold.worth:,.2f} in all)"
    if choice == "keep":
        survey.remarks.append(f"The figures include {size} {which}. To leave them out, see the Data screen.")
        return
    survey.remarks.append(f"Left out {size} {which}: those are no sales. The Data screen can put them back.")
    if cancelled := marked_cancelled(survey):
        facts[CANCELLED] = facts[FACT] | {"label": "cancelled orders", "where": any_of(cancelled)}
        metrics |= _metrics(survey, revenue)
    facts[FACT]["where"] = f"NOT ({any_of(unsold.marks)})"


def _metrics(survey: Survey, revenue: Amount) -> Drafts:
    shared, synonyms = {"fact": CANCELLED, "good": "down"}, vocabulary()["synonyms"]
    count = {"distinct": survey.order.sql} if survey.order else {"sum": "1", "caveat": "Each row counts as one."}
    value = {"label": "cancelled value", "sum": revenue.formula, "unit": "money"}
    found = {"cancelled_orders": {"label": "cancelled orders", "unit": "count", **count}, "cancelled_value": value}
    return {name: metric | shared | {"synonyms": synonyms[name]} for name, metric in found.items()}
