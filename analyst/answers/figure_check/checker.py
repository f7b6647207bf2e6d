"""Check a piece of prose against the evidence."""

from dataclasses import dataclass
from itertools import pairwise

from analyst.answers.answer import Source
from analyst.answers.figure_check.claims import Claim
from analyst.answers.figure_check.evidence import Evidence
from analyst.answers.figure_check.grounding import is_aside, ungrounded
from analyst.answers.figure_check.marks import Sentence
from analyst.answers.figure_check.relations import holds
from analyst.answers.figure_check.tracing import trace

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
    said = {_wording(sentence) for _, written in evidence.said for sentence in written}
    problems, sources = [], []
    for number, sentence in enumerate(sentences):
        claims = [Claim(sentence, at, sentences[:number]) for at in range(len(sentence))]
        traced = {claim: trace(claim, claim.mark.figure, evidence) for claim in claims if claim.mark.figure}
        is_quoted = _wording(sentence) in said
        for claim, value in traced.items():
            if value or is_quoted:
                sources.append(Source(claim.mark.text, value.origin if value else "a tool's own words"))
            else:
                problems.append(f"{claim.mark.text} is in no result for that member, period, measure and direction.")
        if not is_quoted:
            quoted = [value for value in traced.values() if value]
            untrue = (claim.mark.text for claim in claims if not holds(claim, quoted, evidence))
            problems += [*(f'The results do not show "{text}".' for text in untrue), *ungrounded(sentence, evidence)]
    looks_ahead = any(mark.has("future") for sentence in sentences for mark in sentence)
    return Verdict(tuple(dict.fromkeys(problems)), tuple(dict.fromkeys(sources)), looks_ahead)


def without_asides(text: str, evidence: Evidence) -> str:
    """Take out offers, and remarks that can be neither borne out nor shown false. They add nothing to an answer."""
    sentences = evidence.scanner.sentences(text) if len(text) <= MAX_CHARACTERS else []
    edges = [*(sentence[0].start for sentence in sentences), len(text)]
    for sentence, (start, end) in reversed(list(zip(sentences, pairwise(edges), strict=True))):
        if text[start:end].rstrip().endswith("?") or is_aside(sentence, evidence):
            text = text[:start].rstrip(" \"'") + ("\n" if "\n" in text[start:end] else " ") + text[end:]
    return "\n".join(line.strip() for line in text.splitlines() if line.strip())


def _wording(sentence: Sentence) -> tuple[str, ...]:
    return tuple(mark.word for mark in sentence if mark.text.strip() != "-")
