"""Check a piece of prose against the evidence."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from analyst.answers.answer import Source
from analyst.answers.figure_check.prose.claims import Claim, claims_of
from analyst.answers.figure_check.prose.marks import Sentence
from analyst.answers.figure_check.results.evidence import Evidence
from analyst.answers.figure_check.rules.derivations import Value
from analyst.answers.figure_check.rules.grounding import is_aside, ungrounded
from analyst.answers.figure_check.rules.relations import holds
from analyst.answers.figure_check.rules.tracing import TOOLS_WORDS, trace_all

MAX_CHARACTERS = 4_000
MAX_SENTENCE_MARKS = 120


@dataclass(frozen=True)
class Verdict:
    problems: tuple[str, ...] = ()  # they quote unchecked words, so they are for the model and not for the reader
    sources: tuple[Source, ...] = ()
    looks_ahead: bool = False  # it says what will happen

    @property
    def ok(self) -> bool:
        return not self.problems


def check(text: str, evidence: Evidence) -> Verdict:
    sentences = evidence.scanner.sentences(text[:MAX_CHARACTERS])
    if len(text) > MAX_CHARACTERS or any(len(sentence) > MAX_SENTENCE_MARKS for sentence in sentences):
        return Verdict(("It is too long to check. Write a few short sentences.",))
    written_by_code = {_wording(sentence) for _, written in evidence.said for sentence in written}
    problems: list[str] = []
    sources: list[Source] = []
    for claims in claims_of(sentences):
        traced = trace_all(claims, evidence)
        if _wording(claims[0].sentence) in written_by_code:
            sources += [Source(c.mark.text, value.origin if value else TOOLS_WORDS) for c, value in traced.items()]
        else:
            sources += [Source(claim.mark.text, value.origin) for claim, value in traced.items() if value]
            problems += _problems(claims, traced, evidence)
    looks_ahead = any(mark.has("future") for sentence in sentences for mark in sentence)
    return Verdict(tuple(dict.fromkeys(problems)), tuple(dict.fromkeys(sources)), looks_ahead)


def without_asides(text: str, evidence: Evidence) -> str:
    """Take out offers, and remarks that can be neither borne out nor shown false. They add nothing to an answer."""
    sentences = evidence.scanner.sentences(text) if len(text) <= MAX_CHARACTERS else []
    edges = [*(sentence[0].start for sentence in sentences), len(text)]
    kept = text[: edges[0]]
    for sentence, (start, end) in zip(sentences, pairwise(edges), strict=True):
        written = text[start:end]
        if written.rstrip().endswith("?") or is_aside(sentence, evidence):
            kept = kept.rstrip(" \"'") + ("\n" if "\n" in written else " ")
        else:
            kept += written
    return "\n".join(line.strip() for line in kept.splitlines() if line.strip())


def _problems(claims: list[Claim], traced: dict[Claim, Value | None], evidence: Evidence) -> Iterator[str]:
    """Those of one sentence."""
    for claim, value in traced.items():
        if value is None:
            yield f"{claim.mark.text} is in no result for that member, period, measure and direction."
    quoted = [value for value in traced.values() if value]
    for claim in claims:
        if not holds(claim, quoted, evidence):
            yield f'The results do not show "{claim.mark.text}".'
    yield from ungrounded(claims[0].sentence, evidence)


def _wording(sentence: Sentence) -> tuple[str, ...]:
    return tuple(mark.word for mark in sentence if mark.text.strip() != "-")
