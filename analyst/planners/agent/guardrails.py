"""What holds whatever the model says."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from analyst.answers.answer import ESTIMATE_LABEL, Call, Finding, Step
from analyst.answers.figure_check import plain
from analyst.answers.figure_check.vocabulary import stems
from analyst.datasets.reader import Ran
from analyst.errors import Ambiguous, AnalystError, BadCall, NotInData, Refused
from analyst.planners.agent.asked import Asked
from analyst.planners.agent.typed import Allowed, numbers_in
from analyst.planners.agent.typed_python import typed_in_python
from analyst.planners.agent.typed_sql import typed_in_sql
from analyst.planners.builtin.tagging import tag

TYPED = "It holds a figure or a remark that the model typed itself, which is not evidence."
# Customers who returned came back; they did not send goods back. A "target" product is the one asked about.
HARMLESS = (
    r"\b(?:customers?|buyers?|who|they) (?:\w+ ){0,2}return(?:ed|ing)?\b|\breturn\w* (?:\w+ )?(?:customer|buyer|row)s?"
    r"|^target \w+"
)
PROJECTED = ("forecast", "projected", "projection", "predicted", "extrapolated")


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


def stand_in_column(name: str, asked: Asked) -> NotInData | None:
    """A column named after a topic that the data lacks, such as return_rate."""
    return _lacked_topic(re.sub(HARMLESS, "", _spaced(name[:200])), asked)


def stand_in_prose(prose: str, finding: Finding, asked: Asked) -> NotInData | None:
    """Prose may use many words loosely, so only the data set's own list counts, less any that name a row."""
    cells = {str(cell) for table in finding.tables[:1] for row in table.rows[:50] for cell in row}
    own, words = f" {_spaced(' '.join(cells))} ", f" {re.sub(HARMLESS, '', _spaced(prose))} "
    for topic, lacking in asked.dataset.model.lacks.items():
        if any(f" {word} " in words and f" {word} " not in own for word in map(_spaced, lacking.words)):
            return _missing(topic, lacking.needs)
    return None


def _lacked_topic(text: str, asked: Asked) -> NotInData | None:
    return next((_missing(*span.value) for span in tag(text, asked.dataset) if span.kind == "topic"), None)


def _missing(topic: str, needs: str) -> NotInData:
    return NotInData(topic, f"To answer that, it would need {needs}.")


def declined(arguments: Mapping[str, Any], asked: Asked) -> AnalystError:
    """The model's reason for not answering. A BadCall sends it back to try again."""
    why, text = arguments.get("why"), " ".join(plain(str(arguments.get("text", ""))[:1000]).split())
    if why == "refused":
        return Refused("That cannot be done here: this analyst only reads the data and answers questions about it.")
    if why == "clarify" and text.endswith("?") and is_safe_to_quote(text, asked):
        return Ambiguous(text)
    topic = re.sub(r"(?i)^(?:the data does not include |no )|\.$", "", text)
    if why == "not_in_data" and (lacking := _lacked_topic(topic, asked)):
        return lacking
    if why != "not_in_data" or not 0 < len(topic.split()) <= 8 or not is_safe_to_quote(topic, asked):
        return BadCall("decline takes why, and as text one short question or the missing topic, with no figures.")
    kinds = {span.kind for span in tag(topic, asked.dataset)} - {"link", "filler", "stop", "aside"}
    if kinds <= {"metric", "dimension", "member", "subject", "fact"}:
        return BadCall(f"The data does include {topic}.", "Call get_schema to find it.")
    return _missing(topic, f"records of {topic}")


def is_safe_to_quote(text: str, asked: Asked) -> bool:
    """Words that no result backs may be shown only if they are short and bring no figure, link or remark."""
    span = asked.dataset.span(asked.dataset.model.main_fact)
    known = {*numbers_in(asked.text), *range(span.start.year, span.end.year + 1)}
    has_figures = not set(numbers_in(re.sub(r"\b[QH]\d\b", "", text))) <= known
    is_remark = re.search(r"[.!:] \w|because|due to|illion|thousand|hundred|percent\b", text)
    return len(text) <= 240 and plain(text) == text and not has_figures and not is_remark


def is_projection(finding: Finding) -> bool:
    names = " ".join(name.lower() for table in finding.tables[:1] for name in table.names)
    return any(word in names for word in (*PROJECTED, "next_year", "next_quarter", "next_month"))


def lacks_label(finding: Finding) -> bool:
    return finding.status == "answered" or (finding.status == "estimate" and ESTIMATE_LABEL not in finding.text)


def as_estimate(finding: Finding) -> Finding:
    headline = finding.headline if ESTIMATE_LABEL in finding.headline else f"{ESTIMATE_LABEL}. {finding.headline}"
    note = "The data records only the past. Anything said here about the future is a projection."
    return replace(finding, status="estimate", headline=headline, notes=(*finding.notes, note))


def _spaced(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", text.casefold()))
