"""What code can tell about a question before any model reads it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Any, NamedTuple

from analyst.answers.answer import Call, Finding
from analyst.answers.free.naming import spaced
from analyst.datasets.dataset import Dataset
from analyst.planners import builtin
from analyst.planners.builtin.sentence import Span
from analyst.planners.builtin.tagging.tagger import tag
from analyst.planners.builtin.words.lexicon import stem
from analyst.planners.reports import A_REPORT
from analyst.semantic.periods import Period
from analyst.tools.toolbox import State, Toolbox, Turn

MEMBERS_A_NAME = 4
_SENTENCE_END = re.compile(r"[.!?:;]\s+(?=\S)")


class Earlier(NamedTuple):
    """A turn of the conversation. A click has no question."""

    question: str
    answer: Finding


class ByRule(NamedTuple):
    """What the built-in planner would do, with nothing run."""

    finding: Finding
    calls: list[Call]


class _DryRun(Toolbox):
    def call(self, name: str, arguments: Mapping[str, Any], turn: Turn) -> Finding:
        self.calls.append(Call(name, arguments))
        return Finding(headline="")

    def __init__(self, dataset: Dataset, state: State | None) -> None:
        super().__init__(dataset)
        self.state = state
        self.calls: list[Call] = []


@dataclass(frozen=True)
class Asked:
    text: str
    dataset: Dataset
    state: State | None = None
    earlier: Sequence[Earlier] = ()

    @cached_property
    def spans(self) -> list[Span]:
        return tag(self.text, self.dataset)

    @cached_property
    def by_rule(self) -> ByRule:
        dry_run = _DryRun(self.dataset, self.state)
        return ByRule(builtin.answer(self.text, dry_run, Turn()), dry_run.calls)

    def named(self, kind: str) -> list[Any]:
        """The metrics, dimensions, tools, topics or raw tables ("subject") that its words point to."""
        tags = [(span.kind, span.value) for span in self.spans] + [span.twin for span in self.spans if span.twin]
        return list(dict.fromkeys(value for found, value in tags if found == kind))

    def quoted(self, words: str) -> str:
        """Those words as the reader wrote them, in this question or an earlier one. "" if the reader did not."""
        pattern = r"[\W_]+".join(re.findall(r"[^\W_]+", words))
        questions = (self.text, *(turn.question for turn in reversed(self.earlier))) if pattern else ()
        found = (re.search(rf"(?<!\w){pattern}(?:e?s)?(?!\w)", text, re.IGNORECASE) for text in questions)
        return next((match[0] for match in found if match), "")

    @property
    def members(self) -> list[tuple[str, str]]:
        """Dimensions and members, likeliest readings first."""
        named = [span.value for span in self.spans if span.kind == "member"]
        named += [span.twin.value for span in self.spans if span.twin and span.twin.kind == "member"]
        choices = [readings[rank] for rank in range(2) for readings in named if rank < len(readings)]
        return [(choice.dimension, member) for choice in choices for member in choice.members[:MEMBERS_A_NAME]]

    @property
    def periods(self) -> dict[str, Period]:
        return {span.text: span.value.period for span in self.spans if span.kind == "period"}

    @property
    def numbers(self) -> set[float]:
        """Those that the reader gave, here or earlier."""
        spans = [*self.spans, *(span for turn in self.earlier for span in tag(turn.question, self.dataset))]
        return {span.value.value for span in spans if span.kind == "number"}

    @property
    def tools(self) -> list[str]:
        """Those that its words call for, and those for the tables attached, which free SQL cannot stand in for."""
        report = ["report"] if A_REPORT.search(self.text) else []
        return [*self.named("tool"), *report, *(f"compare_{kind}" for kind in self.dataset.comparable)]

    @property
    def has_unknown_words(self) -> bool:
        """Only then can it be asking, in words of its own, for something that the data lacks."""
        return not self.named("metric") or any(span.kind == "unknown" for span in self.spans)

    @property
    def last_day(self) -> date:
        return max(self.dataset.span(fact).end for fact in self.dataset.model.actual_facts)

    def looks_ahead(self, is_plain_figure: bool) -> bool:
        """Words alone, as in "quarters will do", cannot make a follow-up's plain figures of the past a projection."""
        if any(period.start > self.last_day for period in self.periods.values()):
            return True
        return not (is_plain_figure and self.state) and any(call.tool == "forecast" for call in self.by_rule.calls)

    @property
    def request(self) -> str:
        """Its last sentence. Any before that are most often background."""
        return _SENTENCE_END.split(self.text)[-1]


def stems(text: str) -> frozenset[str]:
    """Of prose, or of a name such as avg_order_value or SalesReason."""
    return frozenset(map(stem, re.findall(r"[^\W\d_]+", f"{text.casefold()} {spaced(text)}")))
