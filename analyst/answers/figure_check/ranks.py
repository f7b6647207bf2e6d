"""Check a place in a ranking: "the highest", "came third", "the fastest-growing"."""

from collections.abc import Iterator, Sequence

from analyst.analysis.changes import percent_change
from analyst.answers.figure_check.claims import Claim
from analyst.answers.figure_check.derivations import Value
from analyst.answers.figure_check.grammar import TRENDS
from analyst.answers.figure_check.marks import PLACES
from analyst.answers.figure_check.selection import Selection

AMONG = 3  # "among the highest"

Field = tuple[list[float], list[float]]  # the values that it names, and those that they are ranked with


def ranks(claim: Claim, chosen: Selection, quoted: Sequence[Value]) -> Iterator[bool]:
    """Whether the member or period that it names stands where it says, among those it could be ranked with."""
    nearby = [word for mark in (claim.mark, *claim.before[:2], *claim.after[:1]) for word in mark.word.split()]
    if "complete" in nearby:
        return
    place = next((PLACES.get(word, 2) for word in nearby if word in (*PLACES, "next", "runner-up")), 1)
    count = _count(claim, chosen)
    for own, field in _fields(claim, chosen, quoted):
        for is_descending in _orders(claim, chosen) if own and len(field) > 1 else ():
            places = sorted(field, reverse=is_descending)[place - 1 : max(place, count)]
            yield (all if len(own) <= count else any)(value in places for value in own)


def _count(claim: Claim, chosen: Selection) -> int:
    """How many share the place, as in "the top three" or "A and B led"."""
    beside = (Claim(claim.sentence, at) for at in (claim.at - 1, claim.at + 1) if 0 <= at < len(claim.sentence))
    lead = " ".join(mark.word for mark in claim.before[::-1])
    among = AMONG if "among" in lead or "one of" in lead else 1
    return max([among, *(other.counted_rows or 1 for other in beside), *map(len, chosen.members.values())])


def _orders(claim: Claim, chosen: Selection) -> tuple[bool, ...]:
    """The biggest fall is the lowest change, and the best cost may be either."""
    is_most = claim.mark.has("most")
    is_a_verdict = claim.mark.word in ("best", "worst") and chosen.series.good == "down"
    is_a_loss = any(mark.has("loss") for mark in claim.after)
    if is_a_verdict or is_a_loss or claim.near("better", "worse") or (claim.near("down") and not is_most):
        return (True, False)
    return (is_most != claim.near("down"),)


def _fields(claim: Claim, chosen: Selection, quoted: Sequence[Value]) -> Iterator[Field]:
    series = chosen.series
    own = [value for value in quoted if value.series is series]
    is_growth = claim.near(*TRENDS) or (claim.says(*TRENDS) and bool(own) and all(value.is_change for value in own))
    is_a_pace = claim.mark.word in ("fastest", "slowest")
    if not series.is_change and len(series.periods) == 2 and (is_growth or claim.says(*TRENDS)):
        yield from _growths(chosen, is_a_pace)
    if (series.is_change and not (is_a_pace and series.unit in ("money", "count"))) or not is_growth:
        fields = [chosen.of(column) for column in chosen.members] + [chosen.during()] * (len(chosen.periods) == 1)
        yield from (([p.value for p in chosen.points], [p.value for p in field.points]) for field in fields)


def _growths(chosen: Selection, is_a_pace: bool) -> Iterator[Field]:
    """Each member's change between the two periods, as a percentage and, unless it is a pace, as an amount."""
    for column, keys in chosen.members.items():
        ends: dict[str, dict[object, float]] = {}
        for point in chosen.of(column).during().points:
            ends.setdefault(point.members.get(column, ""), {})[point.period] = point.value
        pairs = {key: [by[period] for period in chosen.series.periods] for key, by in ends.items() if len(by) == 2}
        for measure in (percent_change, lambda before, after: after - before)[: 1 if is_a_pace else 2]:
            changes = {key: change for key, pair in pairs.items() if (change := measure(*pair)) is not None}
            yield [changes[key] for key in keys if key in changes], list(changes.values())
