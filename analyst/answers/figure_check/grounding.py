"""Catch what no result speaks of at all: a cause, a name, a period or a whole remark from somewhere else."""

import re
from collections.abc import Iterator
from itertools import pairwise

from analyst.answers.figure_check.evidence import Evidence
from analyst.answers.figure_check.marks import Mark, Sentence
from analyst.answers.figure_check.selection import in_scope, named_periods
from analyst.answers.figure_check.series import Scope
from analyst.answers.figure_check.vocabulary import bag, stem

_NO_DEGREE = ("per", "over", "number", "quarter", "earlier", "later")


def ungrounded(sentence: Sentence, evidence: Evidence) -> Iterator[str]:
    shown = Scope(frozenset(evidence.scanner.shown))
    spoken = {mark.member for _, said in evidence.said for marks in said for mark in marks}
    for mark in sentence:
        if mark.member and mark.member not in spoken and mark.member not in shown.members and not in_scope(mark, shown):
            yield f"No result names {mark.text}."
        elif mark.periods and not _is_covered(mark, evidence):
            yield f"No result covers {mark.text}."
        elif mark.is_word and stem(mark.word) in bag("outside") - evidence.words:
            yield f'No result shows anything about "{mark.text}".'
    for lead, mark in pairwise(sentence):
        is_a_name = mark.text.istitle() or (lead.has("link") and (mark.word,) in evidence.scanner.others)
        if lead.has("link", "break") and lead.is_word and is_a_name and _is_foreign(mark, evidence.known_words):
            yield f"No result names {mark.text}."
    for mark in _unread_directions(sentence, evidence):
        yield f'No result bears out "{mark.text}". Use a plain word, such as rose, fell, above or below.'
    if _runs_backwards(sentence):
        yield "Its two periods are the same, or the wrong way round."
    for clause in _clauses(sentence):
        if _is_unsupported(clause, sentence, evidence):
            yield f'No result shows "{" ".join(mark.text for mark in clause)}".'


def is_aside(sentence: Sentence, evidence: Evidence) -> bool:
    """An offer, or a remark with no figure in words that no result uses. One that plainly gives a cause is no aside."""
    if any(mark.has("offer") for mark in sentence):
        return True
    if any(mark.figure or mark.has("future") for mark in sentence):
        return False
    is_a_cause = any(mark.has("cause") and not mark.has("guess") for mark in sentence)
    words = {stem(mark.word) for mark in sentence if mark.is_word}
    if is_a_cause or words & bag("outside") - evidence.words:
        return False
    is_a_claim = any(mark.member or mark.periods for mark in sentence)
    is_unshown = not is_a_claim and bool(words & _measures(evidence) - evidence.words)
    return is_unshown or any(_is_foreign(mark, evidence.known_words) for mark in sentence)


def _unread_directions(sentence: Sentence, evidence: Evidence) -> Iterator[Mark]:
    """No list holds every word for a rise or a lead, so an unknown word may not stand where such a word would."""
    marks = [mark for mark in sentence if not (mark.is_word and mark.word.endswith("ly"))]
    periods = sum(len(mark.ends) or bool(mark.periods) for mark in marks)
    is_a_comparison = periods > 1 or sum(bool(mark.member) for mark in marks) > 1
    for at, mark in enumerate(marks):
        is_a_comparative = mark.is_word and not mark.roles and mark.word.endswith("er") and mark.word not in _NO_DEGREE
        if is_a_comparative and is_a_comparison and any(m.word == "than" for m in marks[at + 1 : at + 3]):
            yield from [mark] * (stem(mark.word) not in evidence.known_words)
        if not _is_foreign(mark, evidence.known_words):
            continue
        before, after = marks[max(0, at - 1) : at], marks[at + 1 : at + 3]
        link = after.pop(0).word if after and after[0].has("link") else ""
        sizes = [m.figure for m in (*before, *after[:1]) if m.figure and m.figure.form in ("percent", "points")]
        has_figure, has_name = (any(m.figure for m in after[:1]), any(m.member or m.periods for m in after[:1]))
        is_a_verb = mark.word.endswith(("ed", "ing")) or any(m.member or m.periods for m in before)
        leads_to_a_figure = has_figure and (link in ("by", "from") or (is_a_comparison and link in ("to", "of")))
        names_a_change = sizes and periods and link in ("", "of")
        joins_the_two = is_a_comparison and not has_figure and ((is_a_verb and link != "in") or (has_name and not link))
        if leads_to_a_figure or names_a_change or joins_the_two:
            yield mark


def _measures(evidence: Evidence) -> frozenset[str]:
    return frozenset[str]().union(*(metric.words for metric in evidence.metrics), {"pric", "mix"})


def _runs_backwards(sentence: Sentence) -> bool:
    """A move "between 2025 and 2024", or "2024 vs 2024". The scanner has joined the ranges that run forwards."""
    is_a_move = any(mark.has("up", "down") for mark in sentence)
    pairs = zip(sentence, sentence[1:], sentence[2:], strict=False)
    if any(a.periods and b.has("baseline") and a.periods == c.periods for a, b, c in pairs):
        return True
    runs = zip(sentence, sentence[1:], sentence[2:], sentence[3:], strict=False)
    return is_a_move and any(a.word == "between" and b.periods and c.word == "and" and d.periods for a, b, c, d in runs)


def _is_covered(mark: Mark, evidence: Evidence) -> bool:
    calendar = evidence.scanner.calendar
    if mark.ends and evidence.periods:
        return mark.ends[0].periods != mark.ends[1].periods and all(_is_covered(end, evidence) for end in mark.ends)
    if not evidence.periods:
        return bool(mark.ends) or any(calendar.span.end in said or calendar.span.start in said for said in mark.periods)
    is_near = any(said.overlap(period) for said in mark.periods for period in evidence.periods)
    return is_near or bool(named_periods(mark, evidence.periods, calendar))


def _is_foreign(mark: Mark, words: frozenset[str]) -> bool:
    is_plain_word = mark.is_word and not mark.roles and not (mark.word.endswith("ly") and len(mark.word) > 5)
    forms = {stem(mark.word), stem(re.sub(r"(?<=\w{4})(?:ment|er|est)s?$", "", mark.word))}
    forms.add(re.sub(r"(?:(?<=(.))\1)?(?:ing|ed)$", "", mark.word))  # going, hitting
    return is_plain_word and forms.isdisjoint(words) and forms.isdisjoint(bag("neutral"))


def _clauses(sentence: Sentence) -> list[list[Mark]]:
    clauses: list[list[Mark]] = [[]]
    for mark in sentence:
        if mark.has("cause", "occasion") or (
            mark.has("break") and not (mark.word == "and" and _gives_cause(clauses[-1]))
        ):
            clauses.append([])
        clauses[-1].append(mark)
    return [clause for clause in clauses if clause]


def _gives_cause(clause: list[Mark]) -> bool:
    return bool(clause) and clause[0].has("cause")


def _is_unsupported(clause: list[Mark], sentence: Sentence, evidence: Evidence) -> bool:
    """A cause must be in the results' own words. Another clause may bring one of its own; a few with a figure."""
    if _gives_cause(clause) or (_ends_in_cause(clause, sentence) and not any(mark.figure for mark in clause)):
        is_unshown = any(mark.is_word and stem(mark.word) in _measures(evidence) - evidence.words for mark in clause)
        return is_unshown or any(_is_foreign(mark, evidence.words) for mark in clause)
    words = evidence.words if clause[0].has("occasion") else evidence.known_words
    foreign = sum(_is_foreign(mark, words) for mark in clause)
    means = next((at for at, mark in enumerate(clause) if mark.has("means")), len(clause))
    if any(_is_foreign(mark, words) for mark in clause[means:]) and not any(mark.figure for mark in clause[means:]):
        return True  # "on strong footfall", "buoyed by tourists"
    if any(mark.figure for mark in clause):
        return foreign > 2
    return foreign > (0 if clause[0].has("occasion") else 1)


def _ends_in_cause(clause: list[Mark], sentence: Sentence) -> bool:
    """As in "A price war drove the fall"."""
    following = next((mark for mark in sentence if mark.start > clause[-1].start), None)
    return following is not None and following.has("effect")
