"""Names for the columns of a model's SQL or Python, in place of those that the model gave them."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from analyst.answers.free.naming import spaced
from analyst.answers.tables import Table
from analyst.planners.agent.asked import Asked
from analyst.planners.builtin.tagging.tagger import tag

MOST_WORDS = 3
CALCULATED = "calculated value"


def calculated(alias: str, asked: Asked) -> str:
    """For a column whose making cannot be put in a few words. The reader's own term for it may stand."""
    term = asked.quoted(spaced(alias))
    claims_nothing = all(span.kind not in ("member", "period", "number", "metric") for span in tag(term, asked.dataset))
    return f"{term} (calculated)" if 0 < len(term.split()) <= MOST_WORDS and claims_nothing else CALCULATED


def renamed(table: Table, labels: Sequence[str]) -> Table:
    """Each column is named after its label."""
    names = [re.sub(r"\W+", "_", label.casefold()).strip("_") or "value" for label in labels]
    uses, seen, columns = Counter(names), Counter[str](), []
    for column, name, label in zip(table.columns, names, labels, strict=True):
        seen[name] += 1
        number = f" {seen[name]}" if uses[name] > 1 else ""
        columns.append(replace(column, name=name + number.replace(" ", "__"), label=label + number))
    return replace(table, columns=tuple(columns))
