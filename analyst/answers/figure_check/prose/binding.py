"""Which names a claim is about. They are the nearest ones: in its clause, or else its statement, or else its sentence.

A name is a member or a period. Each kind, and each column of members, is bound separately: `wanted` picks them out.
"""

from dataclasses import dataclass
from enum import IntEnum
from itertools import dropwhile, takewhile

from analyst.answers.figure_check.prose.claims import Claim
from analyst.answers.figure_check.prose.grammar import COMPARATIVES, DETERMINERS, RANKS, Wanted, lists, statement
from analyst.answers.figure_check.prose.marks import Mark

_RELATIVES = {"which", "who", "whose", "when", "where"}


class Distance(IntEnum):
    CLAUSE = 0
    SENTENCE = 1
    ELSEWHERE = 2  # in an earlier sentence, or nowhere


@dataclass(frozen=True)
class Binding:
    marks: tuple[Mark, ...]  # several where they are listed together
    distance: Distance


def bindings(claim: Claim, wanted: Wanted) -> list[Binding]:
    """Each fair reading, the likeliest first. There is always one, though it may hold no name."""
    if partner := _in_step(claim, wanted):
        return [Binding((partner,), Distance.CLAUSE)]
    reaches = [
        (Distance.CLAUSE, claim.before, _rest_of_clause(claim)),
        (Distance.SENTENCE, statement(claim.preceding), statement(claim.following)),
        (Distance.SENTENCE, claim.preceding, []),
    ]
    for distance, before, after in reaches:
        leading = [mark for mark in before if wanted(mark) and _may_lead(mark, claim)]
        following = [mark for mark in after if wanted(mark) and _may_follow(mark, claim)]
        if names := _nearest(claim, leading, following):
            return [Binding(_with_its_list(name, claim, wanted), distance) for name in names]
    return [Binding(_subject_so_far(claim, wanted), Distance.ELSEWHERE)]


def _subject_so_far(claim: Claim, wanted: Wanted) -> tuple[Mark, ...]:
    """The first name of the last sentence that has one. A total or an average is not its, unless a word says so."""
    if claim.mark.figure and claim.near("total", "mean", "combined") and not claim.says("pronoun"):
        return ()
    return tuple(mark for sentence in reversed(claim.earlier) for mark in sentence if wanted(mark))[:1]


def figure_of(name: Claim) -> Claim | None:
    """The figure that a name is tied to: the one before in "$6M for Canada", the one after in "Canada: $6M"."""
    previous = next((one for one in name.figures if one.at < name.at and name.mark in _rest_of_clause(one)), None)
    following = next((one for one in name.figures if one.at > name.at and name.mark in one.before), None)
    return previous if previous and _is_linked(name) and not name.comes_before("s") else following or previous


def is_a_base(name: Mark, claim: Claim) -> bool:
    """Whether something is measured against it, as in "up on 2023" or "more than the $5M made by Canada"."""
    figure = figure_of(claim.beside(name))
    has_a_baseline = figure is not None and figure.is_baseline and not (figure.move or name.ends)
    return has_a_baseline or claim.is_object(name)


def _rest_of_clause(claim: Claim) -> list[Mark]:
    """A figure reaches into "(Canada)" or ", in 2024". A word reaches past figures, as in "a peak of $5M in May"."""
    rest = claim.following
    if not claim.mark.figure:
        return list(takewhile(lambda mark: not mark.has("break") or mark.text in "():", rest))
    words = [mark.word for mark in rest[:3]]
    if words[::2] == ["(", ")"]:
        return rest[1:2]
    if words[:2] == [",", "in"] and not any(mark.figure for mark in statement(rest)):
        return rest[1:3]
    return claim.after


def _is_linked(name: Claim) -> bool:
    return any(mark.has("link") or mark.text == "(" for mark in name.preceding[:1])


def _may_lead(name: Mark, claim: Claim) -> bool:
    """What something is set against owns no word, and a figure only if that is plainly its own."""
    if _is_an_aside(name, claim):
        return False
    if not claim.is_object(name):
        return not (name.periods and _has_a_like_figure(name, claim))
    if not claim.mark.figure:
        return _is_apposed(claim) and claim.preceding[1] is name
    if claim.move:
        return False
    between = [mark.word for mark in claim.sentence[claim.beside(name).at + 1 : claim.at]]
    if name in claim.before or _RELATIVES.intersection(between[:2]):
        return True
    subject_has_its_own = any(_are_alike(other, claim) for other in claim.figures if other.mark.start < name.start)
    is_next_in_rank = any(mark.word in ("followed by", "trailed by") for mark in claim.preceding)
    return (subject_has_its_own or is_next_in_rank) and {")", ";", "while", "and"}.isdisjoint(between)


def _is_an_aside(name: Mark, claim: Claim) -> bool:
    """As Bikes is in "Road-150 (Bikes) made $5M"."""
    lead = list(dropwhile(lambda mark: mark.member or mark.text == ",", claim.beside(name).preceding))
    is_closed = any(mark.text == ")" and mark.start > name.start for mark in claim.preceding)
    return is_closed and len(lead) > 1 and lead[0].text == "(" and bool(lead[1].member and name.member)


def _may_follow(name: Mark, claim: Claim) -> bool:
    if claim.is_object(name):
        return claim.mark.has(*RANKS) and claim.is_object(claim.mark)  # "more than the runner-up, Canada"
    if claim.mark.figure:
        is_anothers_total = claim.near("total") and name not in _rest_of_clause(claim)  # "Of a total of $9M, Canada"
        return not (is_anothers_total or _has_a_like_figure(name, claim))
    if claim.mark.has(*RANKS):
        return True
    return not is_a_base(name, claim) and (name in claim.after or not claim.mark.has(*COMPARATIVES))


def _nearest(claim: Claim, leading: list[Mark], following: list[Mark]) -> list[Mark]:
    """Of the names on each side, nearest first, those that it may be about."""
    if claim.mark.has(*RANKS) or claim.comes_before("of"):  # "the best month of 2025 was May", "9% of 2025 came in May"
        following = [name for name in following if not any(_contains(name, other) for other in following)]
    if not leading or not following:
        return list(dict.fromkeys([*leading[:1], *following[:1]]))
    before, after = leading[0], following[0]
    if _contains(before, after) or _contains(after, before):
        return [after if _contains(before, after) else before]
    own = figure_of(claim.beside(before))
    is_spoken_for = own is not None and own.at < claim.at and not _is_apposed(claim)
    is_attached = claim.mark.figure and after in claim.after[:3] and _is_linked(claim.beside(after))
    if is_attached or (is_spoken_for and before in claim.before):
        return [after]
    return [before, after] if own is not None and own.at != claim.at and before not in claim.before else [before]


def _contains(name: Mark, other: Mark) -> bool:
    return any(wide != narrow and wide.overlap(narrow) == narrow for wide in name.periods for narrow in other.periods)


def _is_apposed(claim: Claim) -> bool:
    """As "largest" is in "Canada, the largest"."""
    return claim.comes_after(",") and claim.sentence[claim.at - 1].word in DETERMINERS and len(claim.preceding) > 1


def _has_a_like_figure(name: Mark, claim: Claim) -> bool:
    own = figure_of(claim.beside(name))
    return own is not None and own.at != claim.at and _are_alike(own, claim)


def _are_alike(one: Claim, other: Claim) -> bool:
    """Two levels in one form, which are then of two different things."""
    return one.mark.form == other.mark.form and not (one.move or other.move or one.counted_rows)


def _with_its_list(name: Mark, claim: Claim, wanted: Wanted) -> tuple[Mark, ...]:
    listed = next((names for names in lists(claim.sentence, wanted) if name in names), [name])
    return tuple(other for other in listed if other is name or not _is_taken(other, claim))


def _is_taken(name: Mark, claim: Claim) -> bool:
    own = figure_of(claim.beside(name))
    return own is not None and own.at < claim.beside(name).at and own.at != claim.at and not own.counted_rows


def _in_step(claim: Claim, wanted: Wanted) -> Mark | None:
    """English keeps names and their figures in the same order: "A beat B, $2 to $1", "A and B made $2 and $1"."""
    if len(run := _run_of(claim)) < 2:
        return None
    place = [figure.at for figure in run].index(claim.at)
    names = [mark for mark in claim.sentence if wanted(mark)]
    if not names:
        said = [mark for sentence in claim.earlier[-1:] for mark in sentence if wanted(mark) and mark.member]
        is_respective = len(said) == len(run) and any(mark.word == "respectively" for mark in claim.following)
        return said[place] if is_respective else None
    if claim.is_object(names[0]) or (names[0].periods and run[0].is_an_end):
        return None
    for listed in (*lists(claim.sentence, wanted), names):
        is_apart = all(not run[0].mark.start < name.start for name in listed) or listed is not names
        if len(listed) == len(run) and is_apart:
            return listed[place]
    return None


def _run_of(claim: Claim) -> list[Claim]:
    """It and the like figures beside it, with no name between them."""
    runs: list[list[Claim]] = []
    for figure in claim.figures if claim.mark.figure else ():
        between = claim.sentence[runs[-1][-1].at + 1 : figure.at] if runs else []
        is_joined = 0 < len(between) <= 3 and not any(mark.is_name or mark.text == "(" for mark in between)
        if is_joined and _are_alike(runs[-1][-1], figure):
            runs[-1].append(figure)
        else:
            runs.append([figure])
    return next((run for run in runs if any(figure.at == claim.at for figure in run)), [])
