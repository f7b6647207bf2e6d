"""What holds whatever the model says."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from analyst.answers.answer import ESTIMATE_LABEL, Call, Finding, Step
from analyst.answers.figure_check import plain
from analyst.answers.figure_check.prose.vocabulary import stems
from analyst.datasets.reader import Ran
from analyst.errors import Ambiguous, AnalystError, BadCall, Refused
from analyst.planners.agent.asked import Asked
from analyst.planners.agent.stand_ins import lacked_topic, missing
from analyst.planners.agent.typed import Allowed, is_year, numbers_in
from analyst.planners.agent.typed_python import typed_in_python
from analyst.planners.agent.typed_sql import typed_in_sql
from analyst.planners.builtin.tagging.tagger import tag

TYPED = "It holds a figure or a remark that the model typed itself, which is not evidence."
_PROJECTED = re.compile(
    r"forecast|project(?:ed|ion)|predict|extrapolat|annuali[sz]|run.?rate|\bexpected|\bestimat|\bfuture"
    r"|next.(?:year|quarter|month)\b",
    re.IGNORECASE,
)
_FITS_A_LINE = re.compile(r"regr_intercept|polyval|poly1d", re.IGNORECASE)


def stopped(layer: str, summary: str) -> Step:
    """A record that a guardrail stepped in. It never quotes what was stopped."""
    return Step(call=Call("guardrail", {"layer": layer}), summary=summary)


def typed_by_model(tool: str, arguments: Mapping[str, Any], asked: Asked) -> str | None:
    """What in its SQL or code would hand the model's own figures or remarks back as data."""
    model = asked.dataset.model
    allowed = Allowed(frozenset(asked.numbers), stems(" ".join([asked.text, *model.metrics, *model.dimensions])))
    if tool == "run_sql":
        return typed_in_sql(str(arguments.get("query", "")), asked.dataset.engine.dialect, allowed)
    return typed_in_python(str(arguments.get("code", "")), allowed) if tool == "run_python" else None


def not_run(call: Call, typed: str) -> Step:
    """It is logged as a failed try."""
    name, language = ("query", "sql") if call.tool == "run_sql" else ("code", "python")
    tried = Ran(str(call.arguments[name]), error=TYPED, language=language)
    hint = f"Take out {typed[:40]!r} and work everything out from the data. For the future, call forecast."
    return Step(call=call, summary="Did not run it", tier="open", queries=(tried,), error=BadCall(TYPED, hint))


def declined(arguments: Mapping[str, Any], asked: Asked) -> AnalystError:
    """The model's reason for not answering. A BadCall sends it back to try again."""
    why, text = arguments.get("why"), " ".join(plain(str(arguments.get("text", ""))[:1000]).split())
    if why == "refused":
        return Refused("That cannot be done here: this analyst only reads the data and answers questions about it.")
    if why == "clarify" and text.endswith("?") and is_safe_to_quote(text, asked):
        return Ambiguous(text)
    topic = re.sub(r"(?i)^(?:the data does not include |no )|\.$", "", text)
    if why == "not_in_data" and (lacking := lacked_topic(topic, asked)):
        return lacking
    if why != "not_in_data" or not 0 < len(topic.split()) <= 8 or not is_safe_to_quote(topic, asked):
        return BadCall("decline takes why, and as text one short question or the missing topic, with no figures.")
    kinds = {span.kind for span in tag(topic, asked.dataset)} - {"link", "filler", "stop", "aside"}
    if kinds <= {"metric", "dimension", "member", "subject", "fact"}:
        return BadCall(f"The data does include {topic}.", "Call get_schema to find it.")
    return missing(topic, f"records of {topic}")


def is_safe_to_quote(text: str, asked: Asked) -> bool:
    """Words that no result backs may be shown only if they are short and bring no figure, link or remark."""
    span = asked.dataset.span(asked.dataset.model.main_fact)
    known = {*numbers_in(asked.text), *range(span.start.year, span.end.year + 1)}
    has_figures = not set(numbers_in(re.sub(r"\b[QH]\d\b", "", text))) <= known
    is_remark = re.search(r"[.!:] \w|because|due to|illion|thousand|hundred|percent\b", text)
    return len(text) <= 240 and plain(text) == text and not has_figures and not is_remark


def is_projection(finding: Finding, asked: Asked) -> bool:
    """Free SQL or Python whose names or method look ahead."""
    if finding.status == "estimate" or not finding.call or finding.call.tool not in ("run_sql", "run_python"):
        return finding.status == "estimate"
    names = [name for table in finding.tables[:1] for name in table.names]
    printed = finding.text if finding.call.tool == "run_python" and not names else ""
    is_later = any(is_year(number) and number > asked.last_day.year for number in numbers_in(" ".join(names)))
    words = " ".join([*names, printed]).replace("_", " ")
    return is_later or bool(_PROJECTED.search(words) or _FITS_A_LINE.search(str(finding.call.arguments)))


def lacks_label(finding: Finding) -> bool:
    return finding.status == "answered" or (finding.status == "estimate" and ESTIMATE_LABEL not in finding.text)


def as_estimate(finding: Finding) -> Finding:
    headline = finding.headline if ESTIMATE_LABEL in finding.headline else f"{ESTIMATE_LABEL}. {finding.headline}"
    note = "The data records only the past. Anything said here about the future is a projection."
    return replace(finding, status="estimate", headline=headline, notes=(*finding.notes, note))
