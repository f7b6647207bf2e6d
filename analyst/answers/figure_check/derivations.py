"""The values that a claim may be quoting: a cell, or one simple step from the cells, which a word must cue."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations
from statistics import fmean

from analyst.analysis.changes import percent_change
from analyst.answers.figure_check.claims import Claim
from analyst.answers.figure_check.evidence import Evidence
from analyst.answers.figure_check.selection import Selection, named_periods, periods_before
from analyst.answers.figure_check.series import Series


@dataclass(frozen=True)
class Value:
    amount: float
    unit: str | None
    origin: str
    is_change: bool = False
    series: Series | None = None  # set once a figure has been traced to it


Pair = tuple[Selection, Selection]  # what is measured from, and what is measured


def values(claim: Claim, chosen: Selection, evidence: Evidence) -> Iterator[Value]:
    yield from _levels(claim, chosen)
    yield from _shares(claim, chosen)
    yield from _across_columns(claim, chosen, evidence)
    is_times = claim.mark.figure is not None and claim.mark.figure.form == "times"
    if claim.direction or claim.says("gap") or is_times or (claim.mark.figure and claim.mark.figure.sign):
        for pair in (*member_pairs(claim, chosen), *period_pairs(claim, chosen, evidence)):
            yield from _differences(*pair)


def period_pairs(claim: Claim, chosen: Selection, evidence: Evidence) -> list[Pair]:
    series, calendar = chosen.series, evidence.scanner.calendar
    if len(series.periods) < 2 or series.is_change:
        return []
    marks = [end for mark in claim.sentence if mark.periods for end in mark.ends or (mark,)]
    named = {mark: named_periods(mark, series.periods, calendar)[-1:] for mark in marks}
    objects = [period for mark, periods in named.items() if claim.is_object(mark) for period in periods]
    objects = objects or [period for mark in claim.baseline_periods for period in named.get(mark, ())]
    span = chosen.periods or series.periods
    later = span[-1]
    if later in objects:
        subjects = (mark for mark in named if not claim.is_object(mark) and mark not in claim.baseline_periods)
        is_the_subject_too = any(later in named[mark] for mark in subjects)
        following = [period for period in series.periods if period > later and not is_the_subject_too]
        return [(chosen.during(later), chosen.during(period)) for period in (*following[:1], *following[-1:])]
    mentioned = [period for periods in named.values() for period in periods if period < later][-1:]
    if len(span) > 1:
        bases = objects or [span[0], *(periods_before(later, series) if claim.says("earlier") else ())]
    else:
        bases = objects or [*mentioned, *periods_before(later, series)]
    return [(chosen.during(base), chosen.during(later)) for base in bases]


def member_pairs(claim: Claim, chosen: Selection) -> list[Pair]:
    pairs = []
    for column, keys in chosen.members.items():
        marks = [mark for mark in claim.sentence if chosen.series.columns_of.get(mark.member) == column]
        subjects = [mark for mark in marks if not claim.is_object(mark)]
        objects = [mark for mark in marks if claim.is_object(mark)]
        own = [mark.member for mark in subjects if mark.member in keys] or [
            mark.member for mark in subjects[:1] if mark.start < claim.mark.start
        ]
        if objects:
            subject = chosen.of(column, *(own or keys))
            others = [*([mark.member] for mark in objects), [mark.member for mark in objects]]
            pairs += [(chosen.of(column, *members), subject) for members in others]
        elif len(marks) == 2 and claim.says("gap"):
            pairs.append((chosen.of(column, marks[1].member), chosen.of(column, marks[0].member)))
        elif len(keys) == 1 and not (claim.direction and claim.direction.has("up", "down")):
            pairs += [(chosen.of(column, key), chosen) for key in _neighbours(chosen, column)]
    return pairs


def _neighbours(chosen: Selection, column: str) -> list[str]:
    """The leader and the members next to it in rank, for "$2M behind" and "ahead of the runner-up"."""
    ranked = [point.members.get(column, "") for point in sorted(chosen.of(column).points, key=lambda p: -p.value)]
    own = [at for at, key in enumerate(ranked) if key in chosen.members[column]]
    return [ranked[at] for at in sorted({0, own[0] - 1, own[0] + 1} - {own[0]}) if 0 <= at < len(ranked)] if own else []


def _levels(claim: Claim, chosen: Selection) -> Iterator[Value]:
    series = chosen.series
    for origin, amount in (*_sums(claim, chosen), *_summaries(claim, chosen)):
        yield Value(amount, series.unit, origin, series.is_change)
        if _may_be_a_fraction(series, amount):
            yield Value(100 * amount, "percent", origin, series.is_change)
    if series.unit in ("percent", None) and claim.near("rest", "not") and len(chosen.points) == 1:
        yield Value(100 - chosen.points[0].value, "percent", f"100% less {chosen.name}")


def _may_be_a_fraction(series: Series, amount: float) -> bool:
    return series.unit in (None, "percent") and not series.is_governed and abs(amount) <= 1


def _sums(claim: Claim, chosen: Selection) -> Iterator[tuple[str, float]]:
    series, amounts = chosen.series, [point.value for point in chosen.points]
    if chosen.value is not None and (chosen.is_whole or claim.says("combined") or claim.first_rows):
        yield "total of " * (len(amounts) != 1) + chosen.name, chosen.value
    if not series.is_additive or not amounts:
        return
    if count := claim.first_rows:
        yield f"total of the first {count} of {chosen.name}", sum(amounts[:count])
    if claim.near("rest"):
        yield f"all but {chosen.name}", sum(point.value for point in series.points) - sum(amounts)
    for column in chosen.members if claim.near("combined") else ():
        named = {mark.member for sentence in (*claim.earlier[-1:], claim.sentence) for mark in sentence}
        together = chosen.of(column, *(key for key in named if series.columns_of.get(key) == column))
        yield f"total of {together.name}", sum(point.value for point in together.points)


def _summaries(claim: Claim, chosen: Selection) -> Iterator[tuple[str, float]]:
    amounts = [point.value for point in chosen.points]
    if len(amounts) < 2:
        return
    if claim.near("mean") or [mark.word for mark in claim.sentence[:2]] == ["on", "average"]:
        yield f"average of {chosen.name}", fmean(amounts)
    if claim.first_rows == 2 and claim.says("gap") and claim.says("most"):
        yield f"gap between the top two of {chosen.name}", sorted(amounts)[-1] - sorted(amounts)[-2]
    whose = claim.bound(lambda mark: mark.member in chosen.series.columns_of)
    if whose.marks and whose.distance < 2 and not chosen.members:
        return
    if claim.near("most") or claim.says("range") or (claim.says("most") and not claim.says("least")):
        yield f"highest {chosen.name}", max(amounts)
    if claim.near("least") or claim.says("range") or (claim.says("least") and not claim.says("most")):
        yield f"lowest {chosen.name}", min(amounts)
    if claim.mark.hedge and any(len(keys) > 1 for keys in chosen.members.values()):
        yield f"each {chosen.name}", min(amounts) if claim.mark.hedge == "over" else max(amounts)


def _shares(claim: Claim, chosen: Selection) -> Iterator[Value]:
    series, count = chosen.series, claim.first_rows
    parts = [chosen.value, *([sum(point.value for point in chosen.points[:count])] if count else [])]
    wholes = [*(chosen.of(column) for column in chosen.members), chosen.during(), Selection(series, {}, chosen.periods)]
    for whole in wholes if series.is_additive or series.totals else ():
        if whole.value and (whole.is_whole or count or claim.says("combined")) and series.unit != "percent":
            for part in parts:
                if part is not None and (part != whole.value or count or (chosen.members and len(chosen.points) > 2)):
                    share = 100 * part / whole.value
                    yield Value(share, "percent", f"{chosen.name}, as a share of {whole.name}")
                    if claim.near("rest"):
                        yield Value(100 - share, "percent", f"the share of {whole.name} beyond {chosen.name}")


def _across_columns(claim: Claim, chosen: Selection, evidence: Evidence) -> Iterator[Value]:
    """One figure of a row over, or less, another."""
    series, own = chosen.series, chosen.value
    for other in (one for one in evidence.series if _sit_together(one, series)):
        beside = Selection(other, chosen.members, chosen.periods)
        if own is None or not beside.value:
            continue
        if abs(own) <= abs(beside.value) and (series.unit == other.unit or None in (series.unit, other.unit)):
            yield Value(100 * own / beside.value, "percent", f"{chosen.name}, as a share of {other.label}")
        if claim.near("mean"):
            yield Value(own / beside.value, series.unit, f"{chosen.name}, divided by {other.label}")
        if claim.says("rest", "gap", "not"):
            yield Value(abs(own - beside.value), series.unit, f"{chosen.name}, less {other.label}")
        if (claim.direction or claim.says("gap")) and not series.periods and series.unit == other.unit:
            yield from _differences(beside, chosen) if _follows(series, other, evidence) else ()


def _sit_together(one: Series, other: Series) -> bool:
    is_single = len(one.points) == len(other.points) == 1
    are_amounts = not (one.is_change or other.is_change or {one.unit, other.unit} & {"percent", "points"})
    return one is not other and are_amounts and (one.table == other.table or is_single)


def _follows(series: Series, other: Series, evidence: Evidence) -> bool:
    """Two columns of one measure, such as "before" and "after", are read from left to right."""
    in_order = [one for pair in combinations(evidence.series, 2) if pair == (other, series) for one in pair]
    return bool(in_order) and bool(series.words & other.words)


def _differences(base: Selection, measured: Selection) -> Iterator[Value]:
    before, after, unit = base.value, measured.value, measured.series.unit
    if before is None or after is None:
        return
    origin = f"{measured.name}, against {base.name}"
    yield Value(after - before, "points" if unit == "percent" else unit, origin, is_change=True)
    if _may_be_a_fraction(measured.series, max(abs(before), abs(after))):
        yield Value(100 * (after - before), "points", origin, is_change=True)
    if (percent := percent_change(before, after)) is not None and unit != "percent":
        yield Value(percent, "percent", origin, is_change=True)
    if before:
        yield Value(after / before, "times", origin)
