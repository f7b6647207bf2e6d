"""Check a piece of prose against the evidence."""

from dataclasses import dataclass

from analyst.answers.answer import Source
from analyst.answers.figure_check.claims import Claim
from analyst.answers.figure_check.evidence import Evidence
from analyst.answers.figure_check.grounding import ungrounded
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
        is_quoted = _wording(sentence) in said
        for claim in (Claim(sentence, at, sentences[:number]) for at in range(len(sentence))):
            mark = claim.mark
            if not mark.figure:
                problems += [] if is_quoted or holds(claim, evidence) else [f'The results do not show "{mark.text}".']
            elif origin := trace(claim, mark.figure, evidence) or "a tool's own words" * is_quoted:
                sources.append(Source(mark.text, origin))
            else:
                problems.append(f"{mark.text} is in no result for that member, period, measure and direction.")
        problems += [] if is_quoted else ungrounded(sentence, evidence)
    looks_ahead = any(mark.has("future") for sentence in sentences for mark in sentence)
    return Verdict(tuple(dict.fromkeys(problems)), tuple(dict.fromkeys(sources)), looks_ahead)


def _wording(sentence: Sentence) -> tuple[str, ...]:
    return tuple(mark.word for mark in sentence if mark.text.strip() != "-")
