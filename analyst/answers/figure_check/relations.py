"""Check the words that claim something without a figure: "rose", "ahead of", "the highest"."""

from collections.abc import Callable, Iterator, Sequence
from statistics import fmean

from analyst.answers.figure_check.claims import COMPARATIVES, TRENDS, Claim
from analyst.answers.figure_check.derivations import Value, member_pairs, period_pairs
from analyst.answers.figure_check.evidence import Evidence
from analyst.answers.figure_check.ranks import ranks
from analyst.answers.figure_check.selection import Selection, selections
from analyst.answers.figure_check.tracing import sign_of
from analyst.answers.figure_check.vocabulary import stem
from analyst.answers.formatting import percent_change

FLAT_PERCENT = 2


def holds(claim: Claim, quoted: Sequence[Value], evidence: Evidence) -> bool:
    """`quoted` is what the figures of its sentence were traced to."""
    mark = claim.mark
    if not mark.has(*TRENDS, *COMPARATIVES, "flat", "most", "least") or _gives_a_figure_its_sign(claim):
        return True
    if any(stem(mark.word) in one.words and not one.is_change for one in evidence.series):  # part of a column's name
        return True
    if mark.word == "followed by" and any(m.periods for m in claim.after[:1]):  # in rank, or only in time
        return True
    is_denied = any(m.has("not") for m in claim.before[:3])
    if mark.has("most", "least"):
        verdicts = _verdicts(claim, quoted, evidence, lambda chosen: ranks(claim, chosen, quoted))
        return not verdicts or any(verdict != is_denied for verdict in verdicts)
    if (figures := _from_and_to(claim)) and mark.has("up", "down"):
        return (figures[1] - figures[0]) * sign_of(mark) > 0
    verdicts = _verdicts(claim, quoted, evidence, lambda chosen: _directions(claim, chosen, evidence))
    if not verdicts and mark.has(*COMPARATIVES):
        verdicts = _verdicts(claim, quoted, evidence, lambda chosen: _against_the_field(claim, chosen))
    if not verdicts:
        return mark.has(*COMPARATIVES, "loose") or _was_said(claim, evidence)
    return any(verdict != is_denied for verdict in verdicts)


def _verdicts(
    claim: Claim, quoted: Sequence[Value], evidence: Evidence, judge: Callable[[Selection], Iterator[bool]]
) -> list[bool]:
    """A word is about the same measure as the figures beside it, unless it names another."""
    for pool in ([value.series for value in quoted if value.series], evidence.series):
        readings = (chosen for series in dict.fromkeys(pool) for chosen in selections(claim, series, evidence))
        if verdicts := [verdict for chosen in readings for verdict in judge(chosen)]:
            return verdicts
    return []


def _against_the_field(claim: Claim, chosen: Selection) -> Iterator[bool]:
    """With no rival named, as in "behind the rest", "above average" or plain "lags"."""
    following, sign = claim.sentence[claim.at + 1 : claim.at + 4], sign_of(claim.mark)
    if chosen.value is None or any(mark.figure for mark in following[:1]):
        return
    for column in chosen.members:
        field = [point.value for point in chosen.of(column).points]
        others = [(chosen.value - value) * sign > 0 for value in field if value != chosen.value]
        if len(chosen.points) > 1 or not others:
            continue
        if claim.says("mean") and any(mark.has("mean") or mark.word == "that" for mark in following):
            yield (chosen.value - fmean(field)) * sign > 0
        elif any(mark.has("rest") or mark.word in ("all", "every", "any") for mark in following):
            yield all(others)
        elif not any(m.member or m.periods or m.word.endswith("than") for m in (claim.mark, *following[:2])):
            yield any(others)


def _gives_a_figure_its_sign(claim: Claim) -> bool:
    """Then it is checked with that figure."""
    figures = (Claim(claim.sentence, at) for at, mark in enumerate(claim.sentence) if mark.figure)
    return any(figure.move is claim.mark for figure in figures)


def _from_and_to(claim: Claim) -> tuple[float, float] | None:
    found: dict[str, float] = {}
    for at in range(claim.at + 1, len(claim.sentence)):
        mark = claim.sentence[at]
        if mark.has(*TRENDS):
            break
        if mark.figure:
            found.setdefault(Claim(claim.sentence, at).preceding[0].word, mark.figure.value * (mark.figure.sign or 1))
    is_plain = {"from", "to"} <= found.keys() and found["from"] != found["to"] and not claim.says("loss")
    return (found["from"], found["to"]) if is_plain else None


def _directions(claim: Claim, chosen: Selection, evidence: Evidence) -> Iterator[bool]:
    series, sign = chosen.series, sign_of(claim.mark, chosen.series.good)
    rivals = [mark for mark in claim.sentence[claim.at :] if mark.member in series.columns_of and claim.is_object(mark)]
    if rivals and claim.mark.has(*COMPARATIVES):
        column = series.columns_of[rivals[0].member]
        pairs = [pair for pair in member_pairs(claim, chosen) if pair[0].members[column] == {rivals[0].member}]
    elif claim.mark.has(*COMPARATIVES) and not any(mark.periods and claim.is_object(mark) for mark in claim.sentence):
        is_against_something_else = any(mark.word.endswith("than") for mark in claim.sentence[claim.at :])
        is_over_time = len(series.periods) == 2 and not is_against_something_else
        pairs = period_pairs(claim, chosen, evidence) if is_over_time else []
    else:
        pairs = period_pairs(claim, chosen, evidence)
        if len(series.periods) > 1 and chosen.periods == (series.periods[0],) and not (pairs or series.is_change):
            yield False  # nothing shows how the first period moved
        if series.is_change and not claim.mark.has("flat"):
            changes = [point.value for point in chosen.points] if chosen.value is None else [chosen.value]
            yield from (change * sign > 0 for change in changes)
    for before, after in ((base.value, measured.value) for base, measured in pairs):
        if before is not None and after is not None:
            is_flat = abs(percent_change(before, after) or 0) < FLAT_PERCENT
            yield is_flat if claim.mark.has("flat") else (after - before) * sign > 0


def _was_said(claim: Claim, evidence: Evidence) -> bool:
    """Whether a tool's own words give the same member the same direction."""
    members = {mark.member for mark in claim.bound(lambda mark: mark.member).marks}
    for sentence in (sentence for _, sentences in evidence.said for sentence in sentences):
        is_same = any(mark.roles & claim.mark.roles & {*TRENDS, "flat"} for mark in sentence)
        if is_same and members <= {mark.member for mark in sentence}:
            return True
    return False
