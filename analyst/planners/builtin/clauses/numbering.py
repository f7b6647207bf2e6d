"""Take the number off a question that was copied from a list."""

import re

from analyst.semantic.period_text.dates import MONTHS

# "Q1:" may be the quarter, so only a full stop or a bracket makes it a label.
_LABEL = re.compile(
    r"\s*(?:(?:question|task|exercise|problem|query)\s*#?\d{1,2}\s*[-.:)]|\(?q?\d{1,2}[.)]|q(?:[5-9]|\d\d):)\s+(?=\S)",
    re.IGNORECASE,
)


def without_number(question: str) -> tuple[str, str]:
    """The question, and the label that it began with.

    >>> without_number("Task 2: Sales by year"), without_number("3. March 2024 sales")
    (('Sales by year', 'Task 2:'), ('3. March 2024 sales', ''))
    """
    label = _LABEL.match(question)
    if label is None:
        return question, ""
    rest = question[label.end() :]
    may_be_day = label[0].strip(" .").isdigit() and rest.split()[0].lower() in MONTHS
    return (question, "") if may_be_day else (rest, label[0].strip())
