"""Check a place in a ranking: "the highest", "came third", "the fastest-growing"."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

from analyst.analysis.changes import percent_change
from analyst.answers.figure_check.prose.claims import Claim
from analyst.answers.figure_check.prose.grammar import TRENDS
from analyst.answers.figure_check.prose.marks import PLACES
from analyst.answers.figure_check.rules.derivations import Value
from analyst.answers.figure_check.rules.selection import Selection

AMONG = 3  # "among the highest"
_PLACES = PLACES | {"next": 2, "runner-up": 2}

Field = tuple[list[float], list[float]]  # the values that it names, and those that they are ranked with


def ranks(claim: Claim, chosen: Selection, quoted: Sequence[Value]) -> Iterator[bool]:
    """Whether the member or period that it names stands where it says, among those it could be ranked with."""
    nearby = [word for mark in (claim.mark, *claim.before[:2], *claim.after[:1]) for word in mark.word.split()]
    if "complete" in nearby:  # "the last complete month"
        return
    place = next((_PLACES[word] for word in nearby if word in _PLACES), 1)
    count = _count(claim, chosen)
    if claim.mark.word in ("faster", "slower"):
        chosen = _among_those_named(claim, chosen)
    for own, field in _fields(claim, chosen, quoted):
        if not own or len(field) < 2:
            continue
        for is_descending in _orders(claim, chosen):
            placed = sorted(field, reverse=is_descending)[place - 1 : max(place, count)]
            are_placed = [value in placed for value in own]
            yield all(are_placed) if len(own) <= count else any(are_placed)


def _among_those_named(claim: Claim, chosen: Selection) -> Selection:
    named = {mark.member for sentence in (*claim.earlier, claim.sentence) for mark in sentence}
    points = [point for point in chosen.series.points if named.intersection(point.members.values())]
    return replace(chosen, series=replace(chosen.series, points=points))


def _count(claim: Claim, chosen: Selection) -> int:
    """How many share the place, as in "the top three" or "A and B led"."""
    counted = [figure.counted_rows or 1 for figure in claim.figures if abs(figure.at - claim.at) == 1]
    lead = " ".join(mark.word for mark in reversed(claim.before))
    among = AMONG if "among" in lead or "one of" in lead else 1
    return max([among, *counted, *map(len, chosen.members.values())])


def _orders(claim: Claim, chosen: Selection) -> tuple[bool, ...]:
    """Whether it ranks from the highest down. The biggest fall is the lowest change; the best cost may be either."""
    is_most, is_a_fall = claim.mark.has("most"), claim.near("down")
    is_a_verdict = claim.mark.word in ("best", "worst") and chosen.series.good == "down"
    is_a_loss = any(mark.has("loss") for mark in claim.after)
    if is_a_verdict or is_a_loss or claim.near("better", "worse") or (is_a_fall and not is_most):
        return (True, False)
    return (is_most != is_a_fall,)


def _fields(claim: Claim, chosen: Selection, quoted: Sequence[Value]) -> Iterator[Field]:
    """By level, by change, or by either where the sentence leaves that open."""
    series = chosen.series
    quotes_changes = bool(quoted) and all(value.is_change for value in quoted)
    has_a_noun = any(mark.is_word and not mark.roles for mark in claim.after[:1])  # "the largest region"
    spans_two = len(series.periods) == 2 or series.is_change
    is_by_change = claim.near(*TRENDS) or (quotes_changes and spans_two and not has_a_noun)
    is_a_pace = claim.mark.has("pace")
    if series.is_change:
        if not (is_a_pace and is_by_change and series.unit in ("money", "count")):
            yield from _as_they_stand(chosen)
        return
    if spans_two and (is_by_change or quotes_changes or claim.says(*TRENDS)):
        yield from _growths(chosen, is_a_pace)
    if is_by_change and len(series.periods) > 2 and len(chosen.periods) == 1:
        yield from _steps(chosen)
    if not is_by_change:
        yield from _as_they_stand(chosen)


def _as_they_stand(chosen: Selection) -> Iterator[Field]:
    for column in chosen.members:
        yield chosen.amounts, chosen.of(column).amounts
    if len(chosen.periods) == 1:
        yield chosen.amounts, chosen.during().amounts


def _steps(chosen: Selection) -> Iterator[Field]:
    """Each period's change on the one before."""
    levels = [(period, chosen.during(period).value or 0) for period in chosen.series.periods]
    ends = {period: (before, after) for (_, before), (period, after) in pairwise(levels)}
    yield from _changes(ends, chosen.periods, is_a_pace=False)


def _growths(chosen: Selection, is_a_pace: bool) -> Iterator[Field]:
    """Each member's change between the two periods."""
    for column, keys in chosen.members.items():
        by_member: dict[str, dict[object, float]] = defaultdict(dict)
        for point in chosen.of(column).during().points:
            by_member[point.members.get(column, "")][point.period] = point.value
        earlier, later = chosen.series.periods
        ends = {key: (by[earlier], by[later]) for key, by in by_member.items() if earlier in by and later in by}
        yield from _changes(ends, keys, is_a_pace)


def _changes(ends: Mapping[Any, tuple[float, float]], own: Collection[object], is_a_pace: bool) -> Iterator[Field]:
    """As percentages and, unless it is a pace, as amounts."""
    percents = {key: change for key, pair in ends.items() if (change := percent_change(*pair)) is not None}
    amounts = {key: after - before for key, (before, after) in ends.items()}
    for changes in [percents] if is_a_pace else [percents, amounts]:
        yield [changes[key] for key in own if key in changes], list(changes.values())
