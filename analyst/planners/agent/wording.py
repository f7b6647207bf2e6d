"""Make one finding of a question's results, in code's words or in the model's."""

import re
from collections.abc import Sequence
from dataclasses import replace

from analyst.answers.answer import Finding

MAX_BULLETS = 4
MAX_TABLES = 4


def side_by_side(findings: Sequence[Finding]) -> Finding:
    """Several governed answers to one question. An estimate among them makes the whole an estimate."""
    first, *others = sorted(findings, key=lambda finding: finding.status != "estimate")
    if not others:
        return first
    return replace(
        first,
        bullets=(*(other.headline for other in others), *first.bullets)[:MAX_BULLETS],
        reading="; ".join(dict.fromkeys(finding.reading for finding in findings if finding.reading)),
        notes=tuple(dict.fromkeys(note for finding in findings for note in finding.notes)),
        tables=(*first.tables[:1], *(table for other in others for table in other.tables[:1]), *first.tables[1:]),
        charts=tuple(chart for finding in (first, *others) for chart in finding.charts),
    )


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
    bullets = [*rest[: MAX_BULLETS - 1], "; ".join(rest[MAX_BULLETS - 1 :]).replace(".;", ".")]
    return replace(finding, headline=headline, bullets=tuple(filter(None, bullets)))
