"""Catch a model that measures something else in place of a topic that the data lacks."""

import json
import re
from collections.abc import Mapping
from functools import cache
from itertools import takewhile
from pathlib import Path
from typing import Any

import yaml

from analyst.answers.figure_check import Evidence
from analyst.answers.figure_check.prose.vocabulary import stems
from analyst.errors import NotInData
from analyst.planners.agent.asked import Asked
from analyst.planners.builtin.tagging.tagger import tag

# Customers who returned came back; they did not send goods back. A "target" product is the one asked about.
_HARMLESS = re.compile(
    r"\b(?:customers?|buyers?|who|they|query) (?:\w+ ){0,2}return(?:ed|ing|s)?\b|^target \w+"
    r"|\breturn\w* (?:\w+ )?(?:customer|buyer|row)s?"
)
_BELOW_ZERO = re.compile(r"<=? ?(?:0(?![.\d])|-\d)")
_NEGATIVE_QUANTITY = re.compile(rf"(?i)(?:qty|quantity|units)\W{{0,4}}{_BELOW_ZERO.pattern}")
_SAYS_NEGATIVE = re.compile(r"\b(?:negative|zero|minus|0)\b")
_SUBQUERY_NAME = re.compile(r"(?i)\b(\w+) as \(")


def in_call(arguments: Mapping[str, Any], asked: Asked) -> NotInData | None:
    """Whatever its columns are called: rejected purchases for "how much came back?", or quotas for "the plan"."""
    text, question = json.dumps(arguments), _spaced(asked.text)
    is_unasked_negative = _BELOW_ZERO.search(text) and not _SAYS_NEGATIVE.search(question)
    if is_unasked_negative and _NEGATIVE_QUANTITY.search(text) and (lacking := lacked_topic("returns", asked)):
        return lacking
    used = stems(f"{text} {'negative' if is_unasked_negative else ''}") - stems(question)
    for word, (phrases, passed_off) in _paraphrases().items():
        is_passed_off = phrases.search(question) and (not passed_off or used & passed_off)
        if is_passed_off and (lacking := lacked_topic(word, asked)):
            return lacking
    names = _SUBQUERY_NAME.findall(str(arguments.get("query", ""))) if asked.has_unknown_words else []
    return next(filter(None, (in_name(name, asked) for name in names)), None)


def in_name(name: str, asked: Asked) -> NotInData | None:
    """A column named after a topic that the data lacks, such as return_rate."""
    return lacked_topic(_HARMLESS.sub("", _spaced(name[:200])), asked)


def in_prose(prose: str, evidence: Evidence, asked: Asked) -> NotInData | None:
    """Where the topic is what the answer is about. As a cause or a side remark, it is left to the figure check."""
    opening = [mark for sentence in evidence.scanner.sentences(prose)[:1] for mark in sentence]
    subject = takewhile(lambda mark: not mark.has("cause"), opening)
    words = f" {_HARMLESS.sub('', _spaced(' '.join(mark.text for mark in subject if not mark.member)))} "
    for topic, lacking in asked.dataset.model.lacks.items() if asked.has_unknown_words else ():
        if any(f" {_spaced(word)} " in words for word in lacking.words):
            return missing(topic, lacking.needs)
    return None


def lacked_topic(text: str, asked: Asked) -> NotInData | None:
    return next((missing(*span.value) for span in tag(text, asked.dataset) if span.kind == "topic"), None)


def missing(topic: str, needs: str) -> NotInData:
    return NotInData(topic, f"To answer that, it would need {needs}.")


@cache
def _paraphrases() -> dict[str, tuple[re.Pattern[str], frozenset[str]]]:
    found = {}
    for word, entry in yaml.safe_load(Path(__file__).with_name("stand_ins.yaml").read_text("utf-8")).items():
        phrases = "|".join(phrase.strip().replace("* ", r"(?:\w+ ){0,2}") for phrase in entry["asked"].split(","))
        found[word] = re.compile(rf"\b(?:{phrases})\b"), stems(entry.get("passed_off", ""))
    return found


def _spaced(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", text.casefold()))
