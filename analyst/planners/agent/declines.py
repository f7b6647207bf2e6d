"""A model's reasons for not answering. Each is checked against the data, and then worded by code."""

import copy
import json
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from analyst.answers.answer import Call, Finding, Step, Suggestion
from analyst.datasets.binding import require_covered
from analyst.datasets.dataset import Dataset, per_dataset
from analyst.datasets.free_sql import readable_tables
from analyst.errors import Ambiguous, AnalystError, BadCall, NotInData, Refused
from analyst.language.functions import FORMS
from analyst.planners.agent.asked import Asked, stems
from analyst.planners.agent.spelling import require_nothing_typed
from analyst.planners.agent.stand_ins import lacked_topic
from analyst.planners.builtin.account.missing import require_known_places
from analyst.planners.builtin.tagging.tagger import tag
from analyst.planners.builtin.words.members import member_index
from analyst.semantic.formatting import listing
from analyst.semantic.query import as_list
from analyst.tools.toolbox import Toolbox, Turn

MOST_WORDS = 6
MOST_OPTIONS = 3
ONLY_READS = Refused("That cannot be done here: this analyst only reads the data and answers questions about it.")


def declined(arguments: Mapping[str, Any], asked: Asked, toolbox: Toolbox) -> Finding:
    """Raises BadCall where the data says otherwise, which sends the model back to try again."""
    why, words = arguments.get("why"), str(arguments.get("words") or arguments.get("text") or "")[:200]
    if why == "not_in_data":
        return Finding.of_error(_missing(words, asked))
    if why not in ("refused", "clarify"):
        raise BadCall("why must be clarify, not_in_data or refused.")
    if why == "refused":
        _require_unanswerable(asked)
        return Finding.of_error(ONLY_READS)
    quote = asked.quoted(words) if len(words.split()) <= MOST_WORDS else ""
    if offers := tuple(_offers(as_list(arguments.get("options") or ())[:MOST_OPTIONS], asked, toolbox)):
        question = f"Which do you mean by “{quote}”?" if quote else "Which of these do you mean?"
        return replace(Finding.of_error(Ambiguous(question)), bullets=tuple(o.text for o in offers), suggestions=offers)
    _require_unanswerable(asked)
    question = f"What do you mean by “{quote}”?" if quote else "What would you like to see?"
    return Finding.of_error(Ambiguous(question, "Name the metric, the members and the period."))


def as_verdict(step: Step, asked: Asked) -> Finding | None:
    """A failed call's error, if it is the answer. None where it may be the model's own slip or its own words."""
    error, typed = step.error, json.dumps(step.call.arguments, ensure_ascii=False)
    if error is None or error.status == "error":
        return None
    echoed = (stems(error.message) & stems(typed)) - stems(asked.text) - _names(asked.dataset)
    is_echo = not all(map(member_index(asked.dataset).mentions, echoed))
    if isinstance(error, Refused):
        return Finding.of_error(ONLY_READS) if is_echo and step.tier == "open" else None if is_echo else step.finding
    if not isinstance(error, NotInData):
        return None if is_echo else step.finding
    topic = _topic(error.message)
    try:
        if is_echo or (topic.casefold() in typed.casefold() and not _is_outside(topic, asked.dataset)):
            _missing(topic, asked)
        _require_unanswerable(asked)
    except BadCall:
        return step.finding if asked.quoted(topic) and _is_outside(topic, asked.dataset) else None
    return step.finding


def is_perhaps_a_slip(verdict: Finding, asked: Asked) -> bool:
    """The data lacks something that the question does not name, as when the model chose the wrong metric."""
    topic, dataset = _topic(verdict.headline), asked.dataset
    is_asked = asked.quoted(topic) or topic in dataset.model.lacks or (asked.periods and _is_outside(topic, dataset))
    return verdict.status == "not_in_data" and not is_asked


def _topic(message: str) -> str:
    return message.removeprefix("The data does not include ").removesuffix(".")


def _missing(words: str, asked: Asked) -> AnalystError:
    dataset = asked.dataset
    if lacking := lacked_topic(words, asked):
        _require_unanswerable(asked)
        return lacking
    quote = asked.quoted(words)
    if not 0 < len(quote.split()) <= MOST_WORDS:
        raise BadCall("As words, give a few of the question's own words, exactly.")
    spans = tag(quote, dataset)
    try:
        for span in spans:
            if span.kind == "period":
                require_covered(span.value.period, _fact_of(asked), dataset)
        require_known_places(spans, dataset)
    except NotInData as error:
        return error
    held = [
        s.text for s in spans if s.kind in ("period", "subject") or (s.kind == "member" and not s.value[0].is_partial)
    ]
    if held or not any(span.kind == "unknown" for span in spans):
        raise BadCall(f"The data does include {listing(held) or quote}.", "Query it, or give only what is missing.")
    if stems(quote) <= stems(" ".join(FORMS)):
        raise BadCall(f"A query can work out {quote}.", "Write it.")
    for table, columns in readable_tables(dataset).items():
        if column := next((name for name in columns if stems(quote) <= stems(f"{table} {name}")), None):
            raise BadCall(f"The table {table} has the column {column}.", "Call get_schema, then use it.")
    if len(quote.split()) == 1 and member_index(dataset).mentions(quote.casefold()):
        raise BadCall(f"Some members' names hold {quote}.", "Query them.")
    _require_unanswerable(asked)
    return NotInData(quote, "No metric, column or member has that name.")


def _require_unanswerable(asked: Asked) -> None:
    finding, calls = asked.by_rule
    if finding.status == "answered" and calls:
        raise BadCall("Every word of the question is in the data, and it only asks to read.", "Answer it.")


def _is_outside(topic: str, dataset: Dataset) -> bool:
    """Whether it is a period, and one that some table does not cover."""
    spans = tag(topic, dataset)
    if [span.kind for span in spans] != ["period"]:
        return False
    return not all(spans[0].value.period.overlap(dataset.span(fact)) for fact in dataset.model.facts)


def _fact_of(asked: Asked) -> str:
    model = asked.dataset.model
    return next((model.metrics[name].fact for name in asked.named("metric")), model.main_fact)


def _offers(texts: list[Any], asked: Asked, toolbox: Toolbox) -> Iterator[Suggestion]:
    """Each reading is tried out of sight, and offered in the words that its answer would have."""
    for text in dict.fromkeys(map(str, texts)):
        try:
            require_nothing_typed(Call("query", {"text": text}), asked)
        except AnalystError:
            continue
        finding = copy.copy(toolbox).call("query", {"text": text}, Turn())
        if finding.status == "answered" and finding.call:
            yield Suggestion(finding.reading, finding.call)


@per_dataset
def _names(dataset: Dataset) -> frozenset[str]:
    """The words of the semantic model, and the small ones that join them in a message."""
    model = dataset.model
    labels = (part.label for parts in (model.metrics, model.dimensions, model.facts) for part in parts.values())
    joining = "by in to of for and or not is a the day week month quarter year fiscal text where period"
    return stems(" ".join([*model.metrics, *model.dimensions, *labels, *model.lacks, joining]))
