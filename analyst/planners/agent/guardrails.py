"""Records of a guardrail stepping in, and the label on a projection that a model passes off as a fact."""

import re
from dataclasses import replace

from analyst.answers.answer import ESTIMATE_LABEL, Call, Finding, Step
from analyst.planners.agent.asked import Asked
from analyst.planners.agent.typed import is_year, numbers_in

_PROJECTED = re.compile(
    r"forecast|project(?:ed|ion)|predict|extrapolat|annuali[sz]|run.?rate|\bexpected|\bestimat|\bfuture"
    r"|next.(?:year|quarter|month)\b",
    re.IGNORECASE,
)
_FITS_A_LINE = re.compile(r"regr_intercept|polyval|poly1d", re.IGNORECASE)


def stopped(layer: str, summary: str) -> Step:
    """It never quotes what was stopped."""
    return Step(call=Call("guardrail", {"layer": layer}), summary=summary)


def is_projection(call: Call, aliases: tuple[str, ...], asked: Asked) -> bool:
    """Free SQL or Python whose names or method look ahead."""
    words = " ".join(aliases).replace("_", " ")
    is_later = any(is_year(number) and number > asked.last_day.year for number in numbers_in(words))
    return is_later or bool(_PROJECTED.search(words) or _FITS_A_LINE.search(str(call.arguments)))


def as_estimate(finding: Finding) -> Finding:
    headline = finding.headline if ESTIMATE_LABEL in finding.headline else f"{ESTIMATE_LABEL}. {finding.headline}"
    note = "The data records only the past. Anything said here about the future is a projection."
    notes = finding.notes if finding.status == "estimate" else (*finding.notes, note)
    return replace(finding, status="estimate", headline=headline, notes=notes)
