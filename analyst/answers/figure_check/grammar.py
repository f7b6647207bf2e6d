"""The little grammar that binding a claim needs: clauses, lists, and what is set against what."""

from collections.abc import Callable
from itertools import takewhile

from analyst.answers.figure_check.marks import Mark, Sentence

Wanted = Callable[[Mark], object]

TRENDS = ("up", "down", "better", "worse")
COMPARATIVES = ("more", "less")
DETERMINERS = ("the", "of", "that", "those", "its", "their", "our", "both", "either", "even")


def is_object(mark: Mark, sentence: Sentence) -> bool:
    """Whether something is set against it, as in "ahead of Canada" or "up from 2023"."""
    lead = [m for m in sentence if m.start < mark.start and m.word not in DETERMINERS]
    if len(lead) > 1 and lead[-1].word in ("in", "for") and lead[-2].has("baseline"):
        lead.pop()
    while len(lead) > 1 and lead[-1].word in ("and", ",") and lead[-2].member:
        lead = lead[:-2]
    if not lead or mark.ends:
        return False
    if lead[-1].word in ("from", "on", "over", "since"):
        is_a_move = any(m.has(*TRENDS, "gap") or (m.figure and m.figure.sign) for m in lead)
        return bool(mark.periods) and is_a_move
    nearest = next((m for m in lead[:-5:-1] if not m.is_word), None)
    if nearest and nearest.figure and nearest.figure.form == "times":  # "twice as much as Canada"
        return lead[-1].word not in ("in", "for", "during")
    return lead[-1].has("baseline", *COMPARATIVES) or (lead[-1].word in ("led", "leads") and bool(mark.member))


def until_stop(marks: list[Mark]) -> list[Mark]:
    return list(takewhile(lambda mark: mark.text != ";", marks))


def until_break(marks: list[Mark]) -> list[Mark]:
    end = next((at for at, mark in enumerate(marks) if mark.figure or mark.has("break")), len(marks))
    return marks[:end]


def lists(sentence: Sentence, wanted: Wanted) -> list[list[Mark]]:
    """Runs such as "A, B and C"."""
    runs: list[list[Mark]] = [[]]
    for mark in sentence:
        if wanted(mark) or (runs[-1] and mark.word in (",", "and", "the", "plus")):
            runs[-1].append(mark)
        elif runs[-1]:
            runs.append([])
    found = []
    for run in runs:
        joint = max(
            (at for at, m in enumerate(run) if m.word in ("and", "plus") and any(map(wanted, run[at:]))), default=0
        )
        if joint:
            found.append([*filter(wanted, run[:joint]), next(filter(wanted, run[joint:]))])
    return found
