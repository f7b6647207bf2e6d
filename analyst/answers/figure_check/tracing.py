"""Trace one figure to where it came from."""

from collections.abc import Iterator
from dataclasses import replace

from analyst.answers.figure_check.claims import Claim
from analyst.answers.figure_check.derivations import Value, values
from analyst.answers.figure_check.evidence import Evidence
from analyst.answers.figure_check.figures import Figure
from analyst.answers.figure_check.marks import Mark
from analyst.answers.figure_check.selection import fits_scope, in_scope, selections
from analyst.answers.figure_check.series import Scope
from analyst.answers.figure_check.vocabulary import stem

UNITS = {
    "money": ("money", None),
    "percent": ("percent",),
    "points": ("points", None),
    "times": ("times", "count", None),
    "plain": ("money", "count", "number", None),
}


def trace(claim: Claim, figure: Figure, evidence: Evidence) -> Value | None:
    """What it quotes, or None if no result bears it out."""
    if figure.symbol and evidence.symbol and figure.symbol not in evidence.symbol:
        return None
    if value := _in_tables(claim, figure, evidence):
        return value
    origins = (way(claim, figure, evidence) for way in (_as_said, _as_count_of_rows, _as_limit))
    return next((Value(figure.value, None, origin) for origin in origins if origin), None)


def _in_tables(claim: Claim, figure: Figure, evidence: Evidence) -> Value | None:
    for series in evidence.series:
        for chosen in selections(claim, series, evidence):
            for value in values(claim, chosen, evidence):
                if _is_quoted(value, claim, figure, series.good):
                    return replace(value, series=series)
    return None


def sign_of(word: Mark | None, good: str = "up") -> int:
    if word and word.has("better", "worse"):
        return (1 if word.has("better") else -1) * (-1 if good == "down" else 1)
    return 0 if word is None else 1 if word.has("up", "more") else -1


def _is_quoted(value: Value, claim: Claim, figure: Figure, good: str) -> bool:
    may_be_percent = value.unit is None and figure.form == "percent" and abs(value.amount) > 1
    if not (value.unit in UNITS[figure.form] or may_be_percent) or not figure.stands_for(
        value.amount, claim.mark.hedge
    ):
        return False
    is_negative = value.amount < 0
    if figure.sign:
        return (figure.sign < 0) == is_negative and not (claim.move and sign_of(claim.move, good) != figure.sign)
    if value.is_change and claim.is_an_end and figure.form == "percent":  # "growth slowed from 20% to 5%"
        return not is_negative and any(mark.word == "growth" for mark in claim.sentence)
    if value.is_change and (sign := sign_of(claim.direction, good)):
        return sign * value.amount >= 0
    if value.is_change:
        return claim.says("gap", "loss") if is_negative else not claim.near("loss")
    if any(mark.word in ("lost", "negative", "minus") for mark in claim.preceding[:1]):
        return is_negative
    return (not claim.move or value.unit == "times") and (not is_negative or claim.says("loss"))


def _as_said(claim: Claim, figure: Figure, evidence: Evidence) -> str | None:
    """A figure that code wrote or printed, beside the same members, period and direction."""
    for scope, original in _said(evidence):
        said = original.mark.figure
        if not said or said.form not in (figure.form, "plain"):
            continue
        amounts = [said.value, *([100 * said.value] if (said.form, figure.form) == ("plain", "percent") else [])]
        is_same = any(figure.stands_for(amount, claim.mark.hedge) for amount in amounts)
        is_same &= _sign(original) in (_sign(claim), 0 if said.form == "plain" else None)
        # Where the tables hold it too, they say more exactly what it belongs to.
        if is_same and _has_same_setting(claim, original, scope, evidence) and not _in_tables(original, said, evidence):
            return "a tool's own words"
    return None


def _said(evidence: Evidence) -> Iterator[tuple[Scope, Claim]]:
    for scope, sentences in evidence.said:
        for number, sentence in enumerate(sentences):
            yield from ((scope, Claim(sentence, at, sentences[:number])) for at in range(len(sentence)))


def _sign(claim: Claim) -> int:
    return (claim.mark.figure.sign if claim.mark.figure else 0) or sign_of(claim.move) or -claim.near("loss")


def _has_same_setting(claim: Claim, original: Claim, scope: Scope, evidence: Evidence) -> bool:
    calendar = evidence.scanner.calendar
    ours, theirs = (one.bound(lambda mark: mark.member) for one in (claim, original))
    known = {mark.member for mark in theirs.marks}
    if ours.distance < 2 and not all(mark.member in known or in_scope(mark, scope) for mark in ours.marks):
        return False
    needed = {mark.member for mark in theirs.marks if theirs.distance == 0 and not in_scope(mark, scope)}
    if not needed <= {mark.member for mark in ours.marks}:
        return False
    ours, theirs = (one.bound(lambda mark: mark.periods) for one in (claim, original))
    if theirs.marks and theirs.distance < 2 and not original.move:
        scope = Scope(periods=frozenset(period for mark in theirs.marks for period in mark.periods))
    if ours.distance < 2 and not all(fits_scope(mark, scope, calendar) for mark in ours.marks):
        return False
    measures = frozenset[str]().union(*(metric.words for metric in evidence.metrics if " " not in metric.label))
    named = [
        next((words & measures for words in one.word_groups() if words & measures), None) for one in (claim, original)
    ]
    return not (named[0] and named[1]) or any(m.words & named[0] and m.words & named[1] for m in evidence.metrics)


def _as_count_of_rows(claim: Claim, figure: Figure, evidence: Evidence) -> str | None:
    if figure.form != "plain" or claim.move:
        return None
    named = {m.member for sentence in (*claim.earlier, claim.sentence) for m in sentence if m.member}
    counts_a_measure = any(stem(m.word) in one.words for m in claim.after[:1] for one in evidence.series)
    listed = {len(named), len({mark.member for mark in claim.sentence if mark.member})}
    if figure.in_words and figure.value in listed and not counts_a_measure:
        return "the number that are named"
    for series in evidence.series:
        members = [{point.members.get(column) for point in series.points} for column in {*series.columns_of.values()}]
        counts = {len(series.points), len(series.periods), *map(len, members)} - {0, 1}
        if claim.counted_rows and claim.counted_rows <= len(series.points) and not claim.near("total"):
            return f"the first {claim.counted_rows} rows"
        is_whole = not series.scope.is_partial or figure.in_words
        if is_whole and any(figure.stands_for(count, claim.mark.hedge) for count in counts):
            return "the number of rows"
    return None


def _as_limit(claim: Claim, figure: Figure, evidence: Evidence) -> str | None:
    """The 2,000 of "spent over $2,000", or the 30 of "within 30 days"."""
    around = {mark.word.rstrip("s") for mark in claim.sentence[max(0, claim.at - 1) : claim.at + 3]}
    cues = {"day", "week", "month", "year", "within", "or", "threshold", "top", "bottom", "exactly"}
    is_bound = claim.mark.hedge in ("over", "under") or around & cues
    return "a limit that the question set" if is_bound and figure.value in evidence.limits else None
