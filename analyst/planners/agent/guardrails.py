"""What holds whatever the model says."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from analyst.answers.answer import ESTIMATE_LABEL, Call, Finding, Step
from analyst.answers.figure_check import plain
from analyst.answers.figure_check.vocabulary import bag, stems
from analyst.datasets.reader import Ran
from analyst.errors import Ambiguous, AnalystError, BadCall, NotInData, Refused
from analyst.planners.agent.asked import Asked
from analyst.planners.agent.typed import Allowed, numbers_in
from analyst.planners.agent.typed_python import typed_in_python
from analyst.planners.agent.typed_sql import typed_in_sql
from analyst.planners.builtin.tagging import tag

TYPED = "It holds a figure or a remark that the model typed itself, which is not evidence."
PROJECTED = ("forecast", "projected", "projection", "predicted", "extrapolated")


def stopped(layer: str, summary: str) -> Step:
    """A record that a guardrail stepped in. It never quotes what was stopped."""
    return Step(call=Call("guardrail", {"layer": layer}), summary=summary)


def typed_figures(tool: str, arguments: Mapping[str, Any], asked: Asked) -> Step | None:
    """A failed try, in place of SQL or code that would hand the model's own figures back as data."""
    model = asked.dataset.model
    allowed = Allowed(frozenset(asked.numbers), stems(" ".join([asked.text, *model.metrics, *model.dimensions])))
    text = str(arguments.get("query" if tool == "run_sql" else "code", ""))
    if tool == "run_sql":
        typed = typed_in_sql(text, asked.dataset.engine.dialect, allowed)
    else:
        typed = typed_in_python(text, allowed) if tool == "run_python" else None
    if typed is None:
        return None
    hint = f"Take out {typed[:40]!r} and work everything out from the data. For the future, call forecast."
    return Step(
        call=Call(tool, dict(arguments)),
        summary=f"Did not run it: {TYPED}",
        tier="open",
        queries=(Ran(text, error=TYPED, language="sql" if tool == "run_sql" else "python"),),
        error=BadCall(TYPED, hint),
    )


def stand_in(text: str, finding: Finding, asked: Asked) -> NotInData | None:
    """A topic that the data lacks, named by a result's columns or by the prose about it."""
    cells = {str(cell) for table in finding.tables[:1] for row in table.rows[:50] for cell in row}
    own = f" {_spaced(' '.join(cells))} "
    words = re.sub(
        r"\b(?:customers?|buyers?|who|that|they) returned\b|\breturned (?:\w+ )?(?:customer|row)", "", _spaced(text)
    )
    for topic, lacking in asked.dataset.model.lacks.items():
        if any(f" {word} " in f" {words} " and f" {word} " not in own for word in map(_spaced, lacking.words)):
            return NotInData(topic, f"To answer that, it would need {lacking.needs}.")
    return None


def declined(arguments: Mapping[str, Any], asked: Asked) -> AnalystError:
    """The model's reason for not answering. A BadCall sends it back to try again."""
    why, text = arguments.get("why"), " ".join(plain(str(arguments.get("text", ""))[:1000]).split())
    if why == "refused":
        return Refused("That cannot be done here: this analyst only reads the data and answers questions about it.")
    if why == "clarify" and text.endswith("?") and is_safe_to_quote(text, asked):
        return Ambiguous(text)
    topic = re.sub(r"(?i)^(?:the data does not include |no )|\.$", "", text)
    if why != "not_in_data" or not 0 < len(topic.split()) <= 8 or not is_safe_to_quote(topic, asked):
        return BadCall("decline takes why, and as text one short question or the missing topic, with no figures.")
    spans = [span for span in tag(topic, asked.dataset) if span.kind not in ("link", "filler", "stop", "aside")]
    if lacking := next((span.value for span in spans if span.kind == "topic"), None):
        return NotInData(lacking[0], f"To answer that, it would need {lacking[1]}.")
    if all(span.kind in ("metric", "dimension", "member", "subject", "fact") for span in spans):
        return BadCall(f"The data does include {topic}.", "Call get_schema to find it.")
    return NotInData(topic, f"To answer that, it would need records of {topic}.")


def is_safe_to_quote(text: str, asked: Asked) -> bool:
    """Words that no result backs may be shown only if they are short and bring no figure, link or cause of their own."""
    span = asked.dataset.span(asked.dataset.model.main_fact)
    known = {*numbers_in(asked.text), *range(span.start.year, span.end.year + 1)}
    has_figures = not set(numbers_in(re.sub(r"\b[QH]\d\b", "", text))) <= known
    is_remark = re.search(r"[.!:] \w|because|illion|percent\b", text) or stems(text) & bag("outside") - stems(
        asked.text
    )
    return len(text) <= 240 and plain(text) == text and not has_figures and not is_remark


def is_projection(finding: Finding) -> bool:
    names = " ".join(name.lower() for table in finding.tables[:1] for name in table.names)
    return any(word in names for word in (*PROJECTED, "next_year", "next_quarter", "next_month"))


def as_estimate(finding: Finding) -> Finding:
    headline = finding.headline if ESTIMATE_LABEL in finding.text else f"{ESTIMATE_LABEL}. {finding.headline}"
    note = "The data records only the past. Anything said here about the future is a projection."
    return replace(finding, status="estimate", headline=headline, notes=(*finding.notes, note))


def _spaced(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", text.casefold()))
