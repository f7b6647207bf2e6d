"""Make one finding of a question's results, in code's words or in the model's."""

import re
from collections.abc import Sequence
from dataclasses import replace

from analyst.answers.answer import MAX_BULLETS, Finding

MAX_TABLES = 4


def last_with_workings(findings: Sequence[Finding]) -> Finding:
    """The last result is the answer. Those that led to it follow, since the words may quote them."""
    *earlier, last = findings
    tables = [*last.tables, *(table for finding in reversed(earlier) for table in finding.tables[:1])]
    notes = (note for finding in (last, *earlier) for note in finding.notes)
    distinct = {id(table): table for table in tables}
    return replace(last, tables=tuple(distinct.values())[:MAX_TABLES], notes=tuple(dict.fromkeys(notes)))


def in_prose(finding: Finding, prose: str) -> Finding:
    """The first sentence is the headline, and the rest are bullets."""
    headline, *rest = re.split(r"\n|(?<!\boz\.)(?<!\bvs\.)(?<=[.!?]) (?=[A-Z])", prose)
    while headline.endswith(":") and rest:  # a lead-in is no answer without its list
        count = next((at for at, line in enumerate(rest) if line[-1] in ".:"), len(rest)) or 1
        headline, rest = f"{headline} {'; '.join(rest[:count])}", rest[count:]
    bullets = [*rest[: MAX_BULLETS - 1], "; ".join(rest[MAX_BULLETS - 1 :]).replace(".;", ".")]
    return replace(finding, headline=headline, bullets=tuple(filter(None, bullets)))
