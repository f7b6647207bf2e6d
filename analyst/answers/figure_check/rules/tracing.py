"""Trace a figure to where it came from: the tables, a tool's own words, the number of rows, or the question."""

from collections.abc import Iterator
from dataclasses import replace

from analyst.answers.figure_check.prose.binding import Distance, bindings
from analyst.answers.figure_check.prose.claims import Claim, claims_of
from analyst.answers.figure_check.prose.figures import Figure
from analyst.answers.figure_check.prose.grammar import RANKS
from analyst.answers.figure_check.prose.marks import Mark
from analyst.answers.figure_check.prose.vocabulary import stem
from analyst.answers.figure_check.results.evidence import Evidence
from analyst.answers.figure_check.results.series import Scope, Series
from analyst.answers.figure_check.rules.derivations import Value, values
from analyst.answers.figure_check.rules.measures import words_around
from analyst.answers.figure_check.rules.periods import fits_scope
from analyst.answers.figure_check.rules.selection import selections

TOOLS_WORDS = "a tool's own words"
UNITS = {  # that each form of figure may be written for
    "money": ("money", None),
    "percent": ("percent",),
    "points": ("points", None),
    "times": ("times", "count", None),
    "plain": ("money", "count", "number", None),
}
_LIMIT_CUES = {"day", "week", "month", "year", "within", "or", "threshold", "top", "bottom", "exactly"}


def trace_all(claims: list[Claim], evidence: Evidence) -> dict[Claim, Value | None]:
    """What each figure of a sentence quotes, or None if no result bears it out. Two figures are never one value."""
    traced: dict[Claim, Value | None] = {}
    for claim in claims:
        if figure := claim.mark.figure:
            is_a_repeat = claim.restated or claim.near(*RANKS)  # "ended at $5M, a peak of $5M"
            used = [] if is_a_repeat else [value for value in traced.values() if value and value.series]
            traced[claim] = next((value for value in _origins(claim, figure, evidence) if value not in used), None)
    return traced


def _origins(claim: Claim, figure: Figure, evidence: Evidence) -> Iterator[Value]:
    if figure.symbol and evidence.symbol and figure.symbol not in evidence.symbol:
        return
    yield from _in_tables(claim, figure, evidence)
    for way in (_as_said, _as_count_of_rows, _as_limit):
        if origin := way(claim, figure, evidence):
            yield Value(figure.value, None, origin)


def _in_tables(claim: Claim, figure: Figure, evidence: Evidence) -> Iterator[Value]:
    for series in evidence.series:
        for chosen in selections(claim, series, evidence):
            for value in values(claim, chosen, evidence):
                if not _has_its_size(claim, figure, value) or not _has_its_sign(claim, value, series.good):
                    continue
                if _is_its_kind(claim, value, series, evidence):
                    yield replace(value, series=series)


def _has_its_size(claim: Claim, figure: Figure, value: Value) -> bool:
    may_be_percent = value.unit is None and figure.form == "percent" and abs(value.amount) > 1
    return (value.unit in UNITS[figure.form] or may_be_percent) and figure.stands_for(value.amount, claim.mark.hedge)


def _is_its_kind(claim: Claim, value: Value, series: Series, evidence: Evidence) -> bool:
    """A level may not pass for a change, nor a change for a level: "rose by $5M" is not "rose to $5M"."""
    if not value.is_change:
        move = None if value.unit == "times" or claim.mark.sign else claim.move
        return move is None or _may_name_a_level(move, series, evidence)
    if claim.mark.form in ("percent", "points"):  # "growth slowed from 20% to 5%"
        return not claim.is_an_end or bool(claim.mark.sign) or any(mark.word == "growth" for mark in claim.sentence)
    has_levels = any(other.table == series.table and not other.is_change for other in evidence.series)
    return claim.may_be_a_change or not has_levels


def _may_name_a_level(move: Mark, series: Series, evidence: Evidence) -> bool:
    """A column may hold gaps already, and with no periods "North added $5M" can only be its part of the total."""
    if move.has("distance"):
        return stem(move.word) in series.words or (series.unit is None and not evidence.is_a_metric(series))
    return move.has("loose") and move.has("up") and not series.periods


def _has_its_sign(claim: Claim, value: Value, good: str) -> bool:
    is_negative = value.amount < 0
    if sign := claim.mark.sign:
        return (sign < 0) == is_negative and not (claim.move and claim.move.direction(good) == -sign)
    if value.unit == "times" and claim.move:
        return claim.move.direction(good) * (value.amount - 1) >= 0
    if value.is_change and claim.is_an_end:
        return not is_negative
    if value.is_change and claim.direction:
        return claim.direction.direction(good) * value.amount >= 0
    if value.is_change:
        return claim.says("gap", "loss") if is_negative else not claim.near("loss")
    if claim.comes_after("lost", "negative", "minus"):
        return is_negative
    return not is_negative or claim.says("loss")


def _as_said(claim: Claim, figure: Figure, evidence: Evidence) -> str | None:
    """A figure that code wrote or printed, beside the same members, period, measure and direction."""
    for scope, original, said in _said(evidence):
        is_same = (
            _is_same_figure(claim, figure, original, said)
            and _has_same_members(claim, original, scope)
            and _has_same_period(claim, original, scope, evidence)
            and _has_same_measure(claim, original, evidence)
        )
        # Where the tables hold it too, they say more exactly what it belongs to.
        if is_same and not (any(_in_tables(original, said, evidence)) or _as_count_of_rows(original, said, evidence)):
            return TOOLS_WORDS
    return None


def _said(evidence: Evidence) -> Iterator[tuple[Scope, Claim, Figure]]:
    for scope, sentences in evidence.said:
        for claims in claims_of(sentences):
            yield from ((scope, claim, claim.mark.figure) for claim in claims if claim.mark.figure)


def _is_same_figure(claim: Claim, figure: Figure, original: Claim, said: Figure) -> bool:
    """Code may print a bare number for money or a percentage, and with no word for its direction."""
    if said.form != "plain":
        is_alike = said.form == figure.form and _sign(original) == _sign(claim)
        return is_alike and figure.stands_for(said.value, claim.mark.hedge)
    amounts = [said.value, 100 * said.value] if figure.form == "percent" else [said.value]
    return _sign(original) in (_sign(claim), 0) and any(figure.stands_for(one, claim.mark.hedge) for one in amounts)


def _sign(claim: Claim) -> int:
    said = claim.mark.sign or (claim.move.direction() if claim.move else 0)
    return said or (-1 if claim.near("loss") else 0)


def _has_same_members(claim: Claim, original: Claim, scope: Scope) -> bool:
    ours, theirs = (bindings(one, lambda mark: mark.member)[0] for one in (claim, original))
    our_names, their_names = (
        {mark.member for mark in one.marks if not scope.names(mark.member)} for one in (ours, theirs)
    )
    brings_none = ours.distance == Distance.ELSEWHERE or our_names <= their_names
    return brings_none and (theirs.distance > Distance.CLAUSE or their_names <= our_names)


def _has_same_period(claim: Claim, original: Claim, scope: Scope, evidence: Evidence) -> bool:
    ours, theirs = (bindings(one, lambda mark: mark.periods)[0] for one in (claim, original))
    if theirs.distance < Distance.ELSEWHERE and not original.move:
        scope = Scope(periods=frozenset(period for mark in theirs.marks for period in mark.periods))
    calendar = evidence.scanner.calendar
    return ours.distance == Distance.ELSEWHERE or all(fits_scope(mark, scope, calendar) for mark in ours.marks)


def _has_same_measure(claim: Claim, original: Claim, evidence: Evidence) -> bool:
    measures = {word for metric in evidence.metrics if " " not in metric.label for word in metric.words}
    ours, theirs = (
        next(filter(None, map(measures.intersection, words_around(one))), None) for one in (claim, original)
    )
    return not (ours and theirs) or any(metric.words & ours and metric.words & theirs for metric in evidence.metrics)


def _as_count_of_rows(claim: Claim, figure: Figure, evidence: Evidence) -> str | None:
    """As in "the top three" or "across 12 months". A number in digits must say what it counts."""
    if figure.form != "plain" or claim.move:
        return None
    rows = max((len(series.points) for series in evidence.series), default=0)
    if claim.counted_rows and claim.counted_rows <= rows and not claim.near("total"):
        return f"the first {claim.counted_rows} rows"
    counted = [mark for mark in claim.after[:1] if mark.is_word and (not mark.roles or mark.word == "of")]
    counts_a_measure = any(stem(mark.word) in series.words for mark in counted for series in evidence.series)
    if figure.in_words and figure.value in _numbers_named(claim) and not counts_a_measure:
        return "the number that are named"
    for series in evidence.series:
        is_countable = figure.in_words or (not series.scope.is_partial and (counted or not _is_a_members(claim)))
        if is_countable and any(figure.stands_for(count, claim.mark.hedge) for count in series.counts):
            return "the number of rows"
    return None


def _is_a_members(claim: Claim) -> bool:
    return bindings(claim, lambda mark: mark.member)[0].distance < Distance.ELSEWHERE


def _numbers_named(claim: Claim) -> set[int]:
    """How many members its sentence names, and how many the text has named so far."""
    here = {mark.member for mark in claim.sentence if mark.member}
    return {len(here), len(here | {mark.member for sentence in claim.earlier for mark in sentence if mark.member})}


def _as_limit(claim: Claim, figure: Figure, evidence: Evidence) -> str | None:
    """The 2,000 of "spent over $2,000", or the 30 of "within 30 days"."""
    around = {mark.word.rstrip("s") for mark in claim.sentence[max(0, claim.at - 1) : claim.at + 3]}
    is_bound = claim.mark.hedge in ("over", "under") or around & _LIMIT_CUES
    return "a limit that the question set" if is_bound and figure.value in evidence.limits else None
