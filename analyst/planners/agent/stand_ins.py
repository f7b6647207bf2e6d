"""Catch a model that measures something else in place of a topic that the data lacks.

The question must give cause first: a name in a query is no sign that the reader asked for that topic.
"""

import json
import re
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from analyst.errors import NotInData
from analyst.planners.agent.asked import Asked, stems
from analyst.planners.builtin.sentence import Span
from analyst.planners.builtin.tagging.tagger import tag

_BELOW_ZERO = re.compile(r"<=? ?(?:0(?![.\d])|-\d)")
_NEGATIVE_QUANTITY = re.compile(rf"(?i)(?:qty|quantity|units)\W{{0,4}}{_BELOW_ZERO.pattern}")
_SAYS_NEGATIVE = re.compile(r"\b(?:negative|zero|minus|0|no|never|not)\b")
_ALIAS = re.compile(r"(?i)\bas \w+")
_LOSS_OR_FALL = re.compile(rf"(?i)(?:margin|profit|change\(|growth\()[\w ,()]*?{_BELOW_ZERO.pattern}")
_TO_RETURN = ("return", "returned", "returning")  # which customers do, as well as goods
_BUYING_AGAIN = re.compile(
    r"(?i)retention|churn|nrr|repeat|new[(_]|cohort|days_between|has .*during|during.*during|orders ?>"
    r"|order_number|having|intersect|exists|\blag\(|\blead\("
)


class Paraphrase(NamedTuple):
    asked: re.Pattern[str]
    innocent: re.Pattern[str]
    passed_off: frozenset[str]


def lacked_topic(text: str, asked: Asked) -> NotInData | None:
    """The topic that some words name, unless the question uses that topic's words in another sense."""
    question = _spaced(asked.text)
    innocent = [word for word, entry in _paraphrases().items() if entry.innocent.search(question)]
    excused = {span.value[0] for word in innocent for span in tag(word, asked.dataset) if span.kind == "topic"}
    topics = (span.value for span in tag(text, asked.dataset) if span.kind == "topic")
    lacking = ((topic, needs) for topic, needs in topics if topic not in excused)
    return next((NotInData(topic, f"To answer that, it would need {needs}.") for topic, needs in lacking), None)


def asked_for(asked: Asked) -> NotInData | None:
    """The topic that the question surely asks for. One that it may only mention is left for a model to judge."""
    spans = tag(asked.request, asked.dataset)
    return among(spans if any(span.kind == "metric" for span in spans) else asked.spans, asked)


def among(spans: Iterable[Span], asked: Asked) -> NotInData | None:
    """The first missing topic that they name. What "return" means is left for the query to show."""
    words = (span.text for span in spans if span.kind == "topic" and span.word not in _TO_RETURN)
    return next(filter(None, (lacked_topic(word, asked) for word in words)), None)


def in_call(arguments: Mapping[str, Any], asked: Asked) -> NotInData | None:
    """Whatever its columns are called: rejected purchases for "how much came back?", or quotas for "the plan"."""
    text, question = _ALIAS.sub("", json.dumps(arguments)), _spaced(asked.text)
    says_return = any(span.kind == "topic" and span.word in _TO_RETURN for span in asked.spans)
    if says_return and not _BUYING_AGAIN.search(text) and (lacking := lacked_topic("returns", asked)):
        return lacking
    is_unasked_negative = _BELOW_ZERO.search(_LOSS_OR_FALL.sub("", text)) and not _SAYS_NEGATIVE.search(question)
    is_return = is_unasked_negative and _NEGATIVE_QUANTITY.search(text) and "<=" not in text
    if is_return and (lacking := lacked_topic("returns", asked)):
        return lacking
    used = stems(f"{text} {'negative' if is_unasked_negative else ''}") - stems(question)
    unexplained = _spaced(" ".join(span.text for span in asked.spans if span.kind not in ("member", "subject")))
    for word, entry in _paraphrases().items():
        is_passed_off = entry.asked.search(unexplained) and (not entry.passed_off or used & entry.passed_off)
        if is_passed_off and (lacking := lacked_topic(word, asked)):
            return lacking
    return None


def in_names(names: Iterable[str], asked: Asked) -> NotInData | None:
    """A name that the model made up after a missing topic, for a question in words that code does not know."""
    found = (lacked_topic(_spaced(name[:200]), asked) for name in names if asked.has_unknown_words)
    return next(filter(None, found), None)


@cache
def _paraphrases() -> dict[str, Paraphrase]:
    listed = yaml.safe_load(Path(__file__).with_name("stand_ins.yaml").read_text("utf-8"))
    return {
        word: Paraphrase(
            _any_of(entry.get("asked", "$^")), _any_of(entry.get("innocent", "$^")), stems(entry.get("passed_off", ""))
        )
        for word, entry in listed.items()
    }


def _any_of(phrases: str) -> re.Pattern[str]:
    choices = "|".join(phrase.strip().replace("* ", r"(?:\w+ ){0,2}") for phrase in phrases.split(","))
    return re.compile(rf"\b(?:{choices})\b")


def _spaced(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", text.casefold()))
