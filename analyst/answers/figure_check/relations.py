"""Check the words that claim something without a figure: "rose", "ahead of", "the highest"."""

import re
from collections.abc import Iterator

from analyst.answers.figure_check.claims import COMPARATIVES, TRENDS, Claim
from analyst.answers.figure_check.derivations import member_pairs, period_pairs
from analyst.answers.figure_check.evidence import Evidence
from analyst.answers.figure_check.selection import Selection, selections
from analyst.answers.figure_check.tracing import sign_of
from analyst.answers.figure_check.vocabulary import stem
from analyst.answers.formatting import percent_change

PLACES = {"second": 2, "third": 3, "fourth": 4, "fifth": 5, "next": 2}
FLAT_PERCENT = 2


def holds(claim: Claim, evidence: Evidence) -> bool:
    mark = claim.mark
    is_a_name = any(stem(mark.word) in one.words and not one.is_change for one in evidence.series)
    if not mark.has(*TRENDS, *COMPARATIVES, "flat", "most", "least") or is_a_name or _gives_a_figure_its_sign(claim):
        return True
    readings = [chosen for series in evidence.series for chosen in selections(claim, series, evidence)]
    if mark.word in ("trailed", "trails", "lagged", "lags") and not any(m.member or m.periods for m in claim.after[:2]):
        return not any(_is_the_largest(chosen) for chosen in readings)
    if mark.has("most", "least"):
        verdicts = [verdict for chosen in readings for verdict in _ranks(claim, chosen)]
        return any(verdicts) or not verdicts
    if (figures := _from_and_to(claim)) and mark.has("up", "down"):
        return (figures[1] - figures[0]) * sign_of(mark) > 0
    verdicts = [verdict for chosen in readings for verdict in _directions(claim, chosen, evidence)]
    if not verdicts:
        return mark.has(*COMPARATIVES, "loose") or _was_said(claim, evidence)
    return any(verdict != any(m.has("not") for m in claim.before[:3]) for verdict in verdicts)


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
        pairs = (
            period_pairs(claim, chosen, evidence) if len(series.periods) == 2 and not is_against_something_else else []
        )
    else:
        pairs = period_pairs(claim, chosen, evidence)
        if series.is_change and not claim.mark.has("flat"):
            changes = [point.value for point in chosen.points] if chosen.value is None else [chosen.value]
            yield from (change * sign > 0 for change in changes)
    for before, after in ((base.value, measured.value) for base, measured in pairs):
        if before is not None and after is not None:
            is_flat = abs(percent_change(before, after) or 0) < FLAT_PERCENT
            yield is_flat if claim.mark.has("flat") else (after - before) * sign > 0


def _ranks(claim: Claim, chosen: Selection) -> Iterator[bool]:
    """Whether the member or period that it names stands where it says, among those it could be ranked with."""
    series = chosen.series
    fields = [chosen.of(column) for column in chosen.members] + [chosen.during()] * (len(chosen.periods) == 1)
    nearby = " ".join(mark.word for mark in (*claim.before[:2], *claim.after[:1]))
    place = next((number for word, number in PLACES.items() if re.search(rf"\b{word}\b", nearby)), 1)
    beside = (Claim(claim.sentence, at) for at in (claim.at - 1, claim.at + 1) if 0 <= at < len(claim.sentence))
    count = max([1, *(other.counted_rows or 1 for other in beside), *map(len, chosen.members.values())])
    count = max(count, 3) if re.search(r"\b(?:among|one of)\b", " ".join(m.word for m in claim.before[::-1])) else count
    is_either = claim.near(*TRENDS, "loss") or (series.good == "down" and claim.mark.word in ("best", "worst"))
    if (claim.near(*TRENDS) and not series.is_change) or "complete" in nearby:
        return
    for field in fields:
        ranked = sorted((point.value for point in field.points), reverse=claim.mark.has("most"))
        if len(ranked) > 1 and chosen.points:
            places = [order[place - 1 : max(place, count)] for order in (ranked, ranked[::-1])[: 1 + is_either]]
            is_listed = len(chosen.points) <= count
            yield any((all if is_listed else any)(p.value in values for p in chosen.points) for values in places)


def _is_the_largest(chosen: Selection) -> bool:
    fields = [[point.value for point in chosen.of(column).points] for column in chosen.members]
    return any(len(values) > 1 and chosen.value == max(values) for values in fields)


def _was_said(claim: Claim, evidence: Evidence) -> bool:
    """Whether a tool's own words give the same member the same direction."""
    members = {mark.member for mark in claim.bound(lambda mark: mark.member).marks}
    for sentence in (sentence for _, sentences in evidence.said for sentence in sentences):
        is_same = any(mark.roles & claim.mark.roles & {*TRENDS, "flat"} for mark in sentence)
        if is_same and members <= {mark.member for mark in sentence}:
            return True
    return False
