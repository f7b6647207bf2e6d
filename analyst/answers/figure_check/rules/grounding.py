"""Catch what no result speaks of at all: a cause, a name, a period or a whole remark from somewhere else."""

import re
from collections.abc import Iterator
from itertools import pairwise

from analyst.answers.figure_check.prose import grammar
from analyst.answers.figure_check.prose.grammar import COMPARATIVES, RANKS, TRENDS
from analyst.answers.figure_check.prose.marks import Mark, Sentence
from analyst.answers.figure_check.prose.vocabulary import bag, stem
from analyst.answers.figure_check.results.evidence import Evidence
from analyst.answers.figure_check.rules.periods import named_periods

FOREIGN_WORDS = 1  # that a clause may hold, or one more beside a figure
_NO_DEGREE = ("per", "over", "number", "quarter", "earlier", "later")


def ungrounded(sentence: Sentence, evidence: Evidence) -> Iterator[str]:
    for mark in _strangers(sentence, evidence):
        yield f"No result names {mark.text}."
    for mark in sentence:
        if mark.periods and not _is_covered(mark, evidence):
            yield f"No result covers {mark.text}."
        elif _is_outside(mark, evidence):
            yield f'No result shows anything about "{mark.text}".'
    for mark in _unread_directions(sentence, evidence):
        yield f'No result bears out "{mark.text}". Use a plain word, such as rose, fell, above or below.'
    if _runs_backwards(sentence):
        yield "Its two periods are the same, or the wrong way round."
    for clause in _clauses(sentence):
        if not _is_supported(clause, sentence, evidence):
            yield f'No result shows "{" ".join(mark.text for mark in clause)}".'


def is_aside(sentence: Sentence, evidence: Evidence) -> bool:
    """An offer, or a remark with no figure in words that no result uses. One that plainly gives a cause is no aside."""
    if any(mark.has("offer") for mark in sentence):
        return True
    is_a_cause = any(mark.has("cause") and not mark.has("guess") for mark in sentence)
    if is_a_cause or any(mark.figure or mark.has("future") or _is_outside(mark, evidence) for mark in sentence):
        return False
    if not any(mark.is_name for mark in sentence) and any(_is_unmeasured(mark, evidence) for mark in sentence):
        return True
    return any(_is_foreign(mark, evidence.known_words) for mark in sentence)


def _is_foreign(mark: Mark, words: frozenset[str]) -> bool:
    """A word with no role, which is neither neutral nor one of `words` in any form."""
    if not mark.is_word or mark.roles or (mark.is_adverb and len(mark.word) > 5):
        return False
    forms = {
        stem(mark.word),
        stem(re.sub(r"(?<=\w{4})(?:ment|er|est)s?$", "", mark.word)),
        re.sub(r"(?:(?<=(.))\1)?(?:ing|ed)$", "", mark.word),  # going, hitting
    }
    return forms.isdisjoint(words) and forms.isdisjoint(bag("neutral"))


def _is_outside(mark: Mark, evidence: Evidence) -> bool:
    """Such as the weather."""
    return mark.is_word and stem(mark.word) in bag("outside") and stem(mark.word) not in evidence.words


def _is_unmeasured(mark: Mark, evidence: Evidence) -> bool:
    """A measure that no result holds, such as discounts in a table of revenue."""
    word = stem(mark.word)
    is_a_measure = word in ("pric", "mix") or any(word in metric.words for metric in evidence.metrics)
    return mark.is_word and is_a_measure and word not in evidence.words


def _strangers(sentence: Sentence, evidence: Evidence) -> Iterator[Mark]:
    """Members that are in no result, and unknown words that stand where a member would: "revenue in Japan"."""
    yield from (mark for mark in sentence if mark.member and not evidence.names(mark.member))
    for lead, mark in pairwise(sentence):
        is_a_name = mark.text.istitle() or (lead.has("link") and (mark.word,) in evidence.scanner.others)
        if lead.is_word and lead.has("link", "break") and is_a_name and _is_foreign(mark, evidence.known_words):
            yield mark


def _is_covered(mark: Mark, evidence: Evidence) -> bool:
    calendar = evidence.scanner.calendar
    if not evidence.periods:  # then the results are of all the data
        return bool(mark.ends) or any(calendar.span.end in said or calendar.span.start in said for said in mark.periods)
    if mark.ends:
        return mark.ends[0].periods != mark.ends[1].periods and all(_is_covered(end, evidence) for end in mark.ends)
    is_near = any(said.overlap(period) for said in mark.periods for period in evidence.periods)
    return is_near or bool(named_periods(mark, evidence.periods, calendar))


def _runs_backwards(sentence: Sentence) -> bool:
    """A move "between 2025 and 2024", or "2024 vs 2024". The scanner has joined the ranges that run forwards."""
    is_a_move = any(mark.has("up", "down") for mark in sentence)
    for at, (first, joint, second) in enumerate(zip(sentence, sentence[1:], sentence[2:], strict=False)):
        if first.periods and joint.has("baseline") and first.periods == second.periods:
            return True
        if (
            first.periods
            and second.periods
            and is_a_move
            and joint.word == "and"
            and sentence[at - 1].word == "between"
        ):
            return True
    return False


def _unread_directions(sentence: Sentence, evidence: Evidence) -> Iterator[Mark]:
    """No list holds every word for a rise or a lead, so an unknown word may not stand where such a word would."""
    marks = [mark for mark in sentence if not mark.is_adverb]
    for at, mark in enumerate(marks):
        before, after = marks[max(0, at - 1) : at], marks[at + 1 : at + 3]
        company = [*grammar.clause(reversed(marks[:at])), *after[:1]]
        if any(other.has(*TRENDS, *COMPARATIVES, *RANKS) for other in company):
            continue  # "edged up", "the highest belongs to": a known word says which way
        is_a_comparative = _is_unknown_comparative(mark, after, evidence) and _is_a_comparison(sentence)
        is_foreign = _is_foreign(mark, evidence.known_words)
        if is_a_comparative or (is_foreign and _stands_as_a_direction(mark, before, after, sentence)):
            yield mark


def _is_unknown_comparative(mark: Mark, after: list[Mark], evidence: Evidence) -> bool:
    """As in "a sweeter year than 2024"."""
    has_the_form = mark.is_word and mark.word.endswith("er") and mark.word not in _NO_DEGREE
    is_unknown = not mark.roles and stem(mark.word) not in evidence.known_words
    return has_the_form and is_unknown and any(other.word == "than" for other in after)


def _stands_as_a_direction(mark: Mark, before: list[Mark], after: list[Mark], sentence: Sentence) -> bool:
    link = after[0].word if after and after[0].has("link") else ""
    target = after[1:] if link else after[:1]
    is_beside_a_percent = any(other.form in ("percent", "points") for other in (*before, *target))
    if is_beside_a_percent and link in ("", "of") and any(other.periods for other in sentence):
        return True  # "a 5% zoom in 2025"
    if any(other.figure for other in target):  # "zoomed by $1M", "zoomed to $5M in 2025 from 2024"
        return link in ("by", "from") or (link in ("to", "of") and _is_a_comparison(sentence))
    is_a_verb = mark.word.endswith(("ed", "ing")) or any(other.is_name for other in before)
    has_an_object = not link and any(other.is_name for other in target)
    return _is_a_comparison(sentence) and ((is_a_verb and link != "in") or has_an_object)  # "South trounced North"


def _is_a_comparison(sentence: Sentence) -> bool:
    periods = sum(len(mark.ends) or 1 for mark in sentence if mark.periods)
    return periods > 1 or sum(1 for mark in sentence if mark.member) > 1


def _clauses(sentence: Sentence) -> list[list[Mark]]:
    """Each starts with the word that brings it in. A cause runs on over "and"."""
    clauses: list[list[Mark]] = []
    for mark in sentence:
        runs_on = mark.word == "and" and bool(clauses) and clauses[-1][0].has("cause")
        if not clauses or (mark.has("cause", "occasion", "break") and not runs_on):
            clauses.append([])
        clauses[-1].append(mark)
    return clauses


def _is_supported(clause: list[Mark], sentence: Sentence, evidence: Evidence) -> bool:
    """A cause must be in the results' own words. Any other clause may bring a word or two of its own."""
    has_a_figure = any(mark.figure for mark in clause)
    gives_a_cause = clause[0].has("cause") and not (clause[0].has("guess") and has_a_figure)  # "indicates that"
    if gives_a_cause or (_is_followed_by_its_effect(clause, sentence) and not has_a_figure):
        return _is_a_shown_cause(clause, evidence)
    may_be_a_cause = clause[0].has("occasion")
    words = evidence.words if may_be_a_cause else evidence.known_words
    means = next((clause[at:] for at, mark in enumerate(clause) if mark.has("means")), [])
    if any(_is_foreign(mark, words) for mark in means) and not any(mark.figure for mark in means):
        return False  # "on strong footfall", "buoyed by tourists"
    allowed = FOREIGN_WORDS + 1 if has_a_figure else 0 if may_be_a_cause else FOREIGN_WORDS
    return sum(_is_foreign(mark, words) for mark in clause) <= allowed


def _is_a_shown_cause(clause: list[Mark], evidence: Evidence) -> bool:
    if any(_is_foreign(mark, evidence.words) or _is_unmeasured(mark, evidence) for mark in clause):
        return False
    telling = evidence.words - bag("neutral")
    names_a_result = any(not mark.is_word or (not mark.roles and stem(mark.word) in telling) for mark in clause)
    return names_a_result or not clause[0].word.endswith((" by", " to", " of"))  # "due to" must lead to something


def _is_followed_by_its_effect(clause: list[Mark], sentence: Sentence) -> bool:
    """As in "A price war drove the fall"."""
    following = next((mark for mark in sentence if mark.start > clause[-1].start), None)
    return following is not None and following.has("effect")
