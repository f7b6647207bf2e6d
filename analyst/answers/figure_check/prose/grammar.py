"""The little grammar that the check needs: where a clause ends, what is a list, and what is set against what."""

from collections.abc import Callable, Iterable
from itertools import takewhile

from analyst.answers.figure_check.prose.marks import Mark, Sentence

Wanted = Callable[[Mark], object]

TRENDS = ("up", "down", "better", "worse")
COMPARATIVES = ("more", "less")
RANKS = ("most", "least")
DETERMINERS = ("the", "of", "that", "those", "its", "their", "our", "both", "either", "even")


def clause(marks: Iterable[Mark]) -> list[Mark]:
    """As far as the first figure, comma or joining word."""
    return list(takewhile(lambda mark: not (mark.figure or mark.has("break")), marks))


def statement(marks: Iterable[Mark]) -> list[Mark]:
    """As far as the first word that may bring in another subject, such as "while"."""
    return list(takewhile(lambda mark: not (mark.has("conjunction") or mark.text == ";"), marks))


def is_object(mark: Mark, sentence: Sentence) -> bool:
    """Whether something is set against it, as in "ahead of Canada" or "up from 2023"."""
    lead = _lead_in(mark, sentence)
    if not lead or mark.ends:
        return False
    if lead[-1].word in ("from", "on", "over", "since"):
        is_a_move = any(other.has(*TRENDS, "gap") or (other.figure and other.figure.sign) for other in lead)
        return bool(mark.periods) and is_a_move
    nearest = next((other for other in reversed(lead[-4:]) if not other.is_word), None)
    if nearest and nearest.form == "times":  # "twice as much as Canada"
        return lead[-1].word not in ("in", "for", "during")
    return lead[-1].has("baseline", *COMPARATIVES) or (lead[-1].word in ("led", "leads") and bool(mark.member))


def _lead_in(mark: Mark, sentence: Sentence) -> list[Mark]:
    """The marks up to the one that governs it: in "than in the runner-up, Canada or France", up to "than"."""
    lead = [other for other in sentence if other.start < mark.start and other.word not in DETERMINERS]
    while len(lead) > 1:
        previous, last = lead[-2:]
        if last.word in ("and", ",") and (previous.member or previous.has(*RANKS)):
            del lead[-2:]
        elif (last.word in ("in", "for") or last.has(*RANKS)) and previous.has("baseline"):
            del lead[-1]
        else:
            break
    return lead


def lists(sentence: Sentence, wanted: Wanted) -> list[list[Mark]]:
    """Runs such as "A, B and C". A list ends with the item after its "and"."""
    found: list[list[Mark]] = []
    items: list[Mark] = []
    is_closing = False
    for mark in sentence:
        if wanted(mark):
            items.append(mark)
            if is_closing:
                found.append(items)
                items, is_closing = [], False
        elif mark.word in ("and", "plus"):
            is_closing = bool(items)
        elif mark.word not in (",", "the"):
            items, is_closing = [], False
    return found
