"""The two things that a claim compares: two periods, or two members."""

from collections.abc import Iterator

from analyst.answers.figure_check.prose.binding import is_a_base
from analyst.answers.figure_check.prose.claims import Claim
from analyst.answers.figure_check.rules.periods import named_periods, periods_before
from analyst.answers.figure_check.rules.selection import Selection
from analyst.semantic.calendar import Calendar
from analyst.semantic.periods import Period

Pair = tuple[Selection, Selection]  # what is measured from, and what is measured


def period_pairs(claim: Claim, chosen: Selection, calendar: Calendar) -> list[Pair]:
    series = chosen.series
    if len(series.periods) < 2 or series.is_change:
        return []
    bases, others = _periods_named(claim, chosen, calendar)
    span = chosen.periods or series.periods
    first, last = span[0], span[-1]
    if last in bases:
        return []
    if not bases and first != last:  # over a span
        bases = [first, *(periods_before(last, series) if claim.says("earlier") else ())]
    elif not bases:
        bases = [*[period for period in others if period < last][-1:], *periods_before(last, series)]
    return [(chosen.during(base), chosen.during(last)) for base in bases]


def _periods_named(claim: Claim, chosen: Selection, calendar: Calendar) -> tuple[list[Period], list[Period]]:
    """The series' periods that the sentence measures from, and the others that it names."""
    bases: list[Period] = []
    others: list[Period] = []
    for mark in claim.sentence:
        for end in mark.ends or (mark,):
            named = named_periods(end, chosen.series.periods, calendar)[-1:]
            (bases if named and is_a_base(mark, claim) else others).extend(named)
    return bases, others


def member_pairs(claim: Claim, chosen: Selection) -> Iterator[Pair]:
    for column, keys in chosen.members.items():
        named = list(filter(chosen.series.in_column(column), claim.sentence))
        if rivals := [mark.member for mark in named if is_a_base(mark, claim) and mark.member not in keys]:
            for group in (*([rival] for rival in rivals), rivals):  # each alone, and all together
                yield chosen.of(column, *group), chosen
        elif len(named) == 2 and claim.says("gap"):
            yield chosen.of(column, named[1].member), chosen.of(column, named[0].member)
        elif len(keys) == 1 and not _is_over_time(claim):
            yield from ((chosen.of(column, key), chosen) for key in _neighbours(chosen, column))


def _is_over_time(claim: Claim) -> bool:
    has_a_base = claim.says("earlier") or any(mark.periods and claim.is_object(mark) for mark in claim.sentence)
    return has_a_base or (claim.direction is not None and claim.direction.has("up", "down"))


def _neighbours(chosen: Selection, column: str) -> list[str]:
    """The leader and the members next to it in rank, for "$2M behind" and "ahead of the runner-up"."""
    points = sorted(chosen.of(column).points, key=lambda point: -point.value)
    ranked = [point.members.get(column, "") for point in points]
    own = next((place for place, key in enumerate(ranked) if key in chosen.members[column]), None)
    if own is None:
        return []
    return [key for place, key in enumerate(ranked) if place != own and (place == 0 or abs(place - own) == 1)]
