"""Make one finding of the answers to a question's several parts."""

from collections.abc import Sequence
from dataclasses import replace

from analyst.answers.answer import MAX_BULLETS, Finding


def joined(findings: Sequence[Finding]) -> Finding:
    """An estimate among them leads, so that its label is the first thing read."""
    ordered = sorted(findings, key=lambda finding: finding.status != "estimate")
    first, *others = ordered
    if not others:
        return first
    # The first's own bullets stay under it: after another's headline, they would seem to be about that.
    own = first.bullets[: max(0, MAX_BULLETS - len(others))]
    return replace(
        first,
        bullets=(*own, *(other.headline for other in others))[:MAX_BULLETS],
        reading=". Then: ".join(dict.fromkeys(finding.reading for finding in ordered if finding.reading)),
        notes=tuple(dict.fromkeys(note for finding in ordered for note in finding.notes)),
        tables=tuple(table for finding in ordered for table in finding.tables),
        charts=tuple(chart for finding in ordered for chart in finding.charts),
    )
