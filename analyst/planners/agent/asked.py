"""What code can tell about a question before any model reads it."""

import re
from dataclasses import dataclass
from datetime import date

from analyst.datasets.dataset import Dataset
from analyst.planners.builtin.sentence import Span
from analyst.planners.builtin.tagging.tagger import tag
from analyst.semantic.periods import Period

MEMBERS_A_NAME = 4


@dataclass(frozen=True)
class Asked:
    text: str
    dataset: Dataset
    spans: list[Span]

    @staticmethod
    def read(question: str, dataset: Dataset) -> "Asked":
        return Asked(question, dataset, tag(question, dataset))

    def named(self, kind: str) -> list[str]:
        """The metrics, dimensions, tools or raw tables ("subject") that its words point to."""
        tags = [(span.kind, span.value) for span in self.spans] + [span.twin for span in self.spans if span.twin]
        return list(dict.fromkeys(value for found, value in tags if found == kind))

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
    def relative_period(self) -> Period | None:
        """Its only period, if that is counted back from the end of the data, as "the past 7 days" is."""
        named = [span.value for span in self.spans if span.kind == "period"]
        return named[0].period if len(named) == 1 and named[0].unit else None

    @property
    def numbers(self) -> set[float]:
        return {span.value.value for span in self.spans if span.kind == "number"}

    @property
    def tools(self) -> list[str]:
        """Those that its words call for, and those for the tables attached, which free SQL cannot stand in for."""
        return [*self.named("tool"), *(f"compare_{kind}" for kind in self.dataset.side_tables)]

    @property
    def has_unknown_words(self) -> bool:
        """Only then can it be asking, in words of its own, for something that the data lacks."""
        return not self.named("metric") or any(span.kind == "unknown" for span in self.spans)

    @property
    def last_day(self) -> date:
        return max(self.dataset.span(fact).end for fact in self.dataset.model.facts)

    @property
    def looks_ahead(self) -> bool:
        words = set(re.findall(r"\w+", self.text.casefold()))
        is_what_if = "what if" in self.text.casefold() or ("would" in words and words & {"if", "rate", "pace"})
        is_later = any(period.start > self.last_day for period in self.periods.values())
        return "forecast" in self.named("tool") or bool(is_what_if) or is_later
