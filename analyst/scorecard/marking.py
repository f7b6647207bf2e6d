"""Strict marking. An answer is right only if its status, figures, period and words all are."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal

from analyst.answers.answer import Answer
from analyst.datasets.dataset import Dataset
from analyst.engines.base import Row
from analyst.scorecard.cases import Case
from analyst.scorecard.matching import Expected
from analyst.semantic.formatting import Formatter, currency_symbol
from analyst.semantic.periods import Period

Mark = Literal["right", "abstained", "wrong"]

ABSTENTIONS = ("clarify", "not_understood")
_NEGATED = re.compile(r"(\b(not|no|never|neither|nor|hardly|stopped)|n['’]t)(\s+\w+){0,3}\s*$")


def mark(case: Case, expected: Sequence[Row], answer: Answer, dataset: Dataset) -> tuple[Mark, str]:
    """The mark and, unless it is right, the reason."""
    if answer.status in ABSTENTIONS:
        return ("right", "") if case.status in ABSTENTIONS else ("abstained", answer.headline)
    if answer.status != case.status:
        return "wrong", f"Its status is {answer.status}, where {case.status} is due."
    fault = next(_faults(case, expected, answer, dataset), "")
    return ("wrong", fault) if fault else ("right", "")


def _faults(case: Case, expected: Sequence[Row], answer: Answer, dataset: Dataset) -> Iterator[str]:
    if expected and not _rows_are_there(case, Expected.of(expected, case.sql, dataset.calendar()), answer):
        yield "Its tables do not hold the expected rows, each once and with its figures under the right headings."
    if expected and case.match == "top" and isinstance(leader := expected[0][0], str):
        said = answer.headline.casefold()
        if leader.casefold() not in said and not re.match(r"\d{4}(-|$)", leader):
            yield f"Its headline does not name {leader}."
    for period in case.periods:
        if not _names(period, f"{answer.reading} {answer.text}"):
            yield f"It does not name the period {period.label}."
    words = " ".join([answer.text, *answer.notes])
    for wordings in case.says:
        if not any(_asserts(wording, words) for wording in wordings):
            yield f"It does not say {' or '.join(map(repr, wordings))}."
    if expected and not _headline_has_a_cell(answer):
        yield "No amount in its headline is in its tables."


def _headline_has_a_cell(answer: Answer) -> bool:
    """True too of a headline with no amount of money in it but those of the question, such as a threshold."""
    symbol, formatter = currency_symbol(answer.currency), Formatter(answer.currency)
    names = [cell for table in answer.tables for row in table.rows for cell in row if isinstance(cell, str)]
    money = re.compile(rf"{re.escape(symbol)}\d(?:[\d,.]*\d)?[KMB]?")
    if not symbol or {*money.findall(answer.headline)} <= {*money.findall(" ".join([answer.reading, *names]))}:
        return True
    cells = (cell for table in answer.tables for row in table.rows_with_total for cell in row)
    amounts = (abs(cell) for cell in cells if isinstance(cell, int | float))
    return any(
        write(amount, "money") in answer.headline for amount in amounts for write in (formatter.short, formatter.exact)
    )


def _rows_are_there(case: Case, expected: Expected, answer: Answer) -> bool:
    if case.match == "values":
        return expected.is_within(answer.tables)
    return any(map(expected.is_top_of if case.match == "top" else expected.is_all_of, answer.tables))


def _names(period: Period, text: str) -> bool:
    spellings = (period.label, period.code, f"{period.start} to {period.end}")
    return any(spelling.casefold() in text.casefold() for spelling in spellings)


def _asserts(wording: str, text: str) -> bool:
    """Whether the text has the wording somewhere that does not deny it.

    >>> _asserts("growing", "Bikes are growing."), _asserts("growing", "Bikes are not really growing.")
    (True, False)
    """
    text = text.casefold()
    places = (found.start() for found in re.finditer(rf"(?<!\w){re.escape(wording.casefold())}", text))
    return any(not _NEGATED.search(text[max(0, place - 60) : place]) for place in places)
