"""The values that a figure may be quoting: a cell, or one simple step from the cells, which a word must cue."""

from collections.abc import Iterator
from dataclasses import dataclass
from statistics import fmean

from analyst.analysis.changes import percent_change
from analyst.answers.figure_check.prose.binding import Distance, bindings
from analyst.answers.figure_check.prose.claims import Claim
from analyst.answers.figure_check.prose.grammar import RANKS
from analyst.answers.figure_check.results.evidence import Evidence
from analyst.answers.figure_check.results.series import Series
from analyst.answers.figure_check.rules.pairs import member_pairs, period_pairs
from analyst.answers.figure_check.rules.selection import Selection


@dataclass(frozen=True)
class Value:
    amount: float
    unit: str | None
    origin: str
    is_change: bool = False
    series: Series | None = None  # set once a figure has been traced to it


def values(claim: Claim, chosen: Selection, evidence: Evidence) -> Iterator[Value]:
    yield from _levels(claim, chosen)
    yield from _shares(claim, chosen)
    yield from _across_columns(claim, chosen, evidence)
    yield from _spreads(claim, chosen)
    if claim.direction or claim.says("gap") or claim.mark.form == "times" or claim.mark.sign:
        for pair in (*member_pairs(claim, chosen), *period_pairs(claim, chosen, evidence.scanner.calendar)):
            yield from _differences(*pair)


def _levels(claim: Claim, chosen: Selection) -> Iterator[Value]:
    series = chosen.series
    for origin, amount in (*_sums(claim, chosen), *_summaries(claim, chosen)):
        yield Value(amount, series.unit, origin, series.is_change)
        if series.may_be_a_fraction(amount):
            yield Value(100 * amount, "percent", origin, series.is_change)
    if series.unit in ("percent", None) and claim.near("rest", "not") and len(chosen.points) == 1:
        yield Value(100 - chosen.amounts[0], "percent", f"100% less {chosen.name}")


def _sums(claim: Claim, chosen: Selection) -> Iterator[tuple[str, float]]:
    series, amounts = chosen.series, chosen.amounts
    if len(amounts) == 1:
        yield chosen.name, amounts[0]
    elif chosen.value is not None and (chosen.is_whole or claim.says("combined") or claim.first_rows):
        is_an_average = _is_called(claim, "mean") or (claim.near("mean") and not claim.near("total"))
        if not (series.is_additive and is_an_average):
            yield f"total of {chosen.name}", chosen.value
    if series.is_additive and amounts and claim.first_rows:
        yield f"total of the first {claim.first_rows} of {chosen.name}", sum(amounts[: claim.first_rows])


def _summaries(claim: Claim, chosen: Selection) -> Iterator[tuple[str, float]]:
    amounts = chosen.amounts
    if len(amounts) < 2:
        return
    if claim.near("mean") or [mark.word for mark in claim.sentence[:2]] == ["on", "average"]:
        yield f"average of {chosen.name}", fmean(amounts)
    if claim.mark.hedge and any(len(keys) > 1 for keys in chosen.members.values()):  # "A and B both made over $5M"
        yield f"each {chosen.name}", min(amounts) if claim.mark.hedge == "over" else max(amounts)
    is_an_average = any(mark.has("mean") for mark in claim.before) and not claim.near(*RANKS, "range")
    if is_an_average or _is_called(claim, "mean", "total", "combined") or _is_someones(claim, chosen):
        return
    for rank, opposite, name, amount in (("most", "least", "highest", max), ("least", "most", "lowest", min)):
        if claim.near(rank) or claim.says("range") or (claim.says(rank) and not claim.says(opposite)):
            yield f"{name} {chosen.name}", amount(amounts)


def _is_called(claim: Claim, *roles: str) -> bool:
    """Whether its own words call it an average, say, and give no other name: "averaged $5M", "$5M per month"."""
    words = [*claim.before[:2], *claim.after[:1]]
    return any(mark.has(*roles) for mark in words) and not any(mark.has(*RANKS) for mark in claim.before)


def _is_someones(claim: Claim, chosen: Selection) -> bool:
    """Then the highest of all the rows may not stand in for that member's own figure."""
    [whose, *_] = bindings(claim, lambda mark: mark.member in chosen.series.columns_of)
    return whose.distance < Distance.ELSEWHERE and not chosen.members


def _spreads(claim: Claim, chosen: Selection) -> Iterator[Value]:
    """A gap between rows that are not named: the top two, or the highest and the lowest."""
    ranked = sorted(chosen.amounts, reverse=True)
    if len(ranked) > 2 and claim.says("gap", "range"):
        if claim.first_rows == 2 and claim.says("most"):
            yield Value(ranked[0] - ranked[1], chosen.series.unit, f"gap between the top two of {chosen.name}", True)
        elif claim.move and claim.move.has("distance", "range"):
            yield Value(ranked[0] - ranked[-1], chosen.series.unit, f"highest less lowest {chosen.name}", True)


def _shares(claim: Claim, chosen: Selection) -> Iterator[Value]:
    series, count = chosen.series, claim.first_rows
    if series.unit == "percent" or not (series.is_additive or series.totals):
        return
    parts = [part for part in (chosen.value, sum(chosen.amounts[:count]) if count else None) if part is not None]
    may_be_everything = count or (chosen.members and len(chosen.points) > 2)  # or 100% would always pass
    for whole in (*map(chosen.of, chosen.members), chosen.during(), Selection(series, {}, chosen.periods)):
        if not whole.value or not (whole.is_whole or count or claim.says("combined")):
            continue
        for part in (part for part in parts if part != whole.value or may_be_everything):
            yield Value(100 * part / whole.value, "percent", f"{chosen.name}, as a share of {whole.name}")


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
        if (claim.direction or claim.says("gap")) and _is_a_later_column(series, other, evidence):
            yield from _differences(beside, chosen)


def _sit_together(one: Series, other: Series) -> bool:
    is_single = len(one.points) == len(other.points) == 1
    are_amounts = not (one.is_change or other.is_change or one.is_percent or other.is_percent)
    return one is not other and are_amounts and (one.table == other.table or is_single)


def _is_a_later_column(series: Series, other: Series, evidence: Evidence) -> bool:
    """Two columns of one measure, such as "before" and "after", are read from left to right."""
    is_one_measure = series.unit == other.unit and bool(series.words & other.words)
    return is_one_measure and not series.periods and evidence.series.index(other) < evidence.series.index(series)


def _differences(base: Selection, measured: Selection) -> Iterator[Value]:
    before, after, unit = base.value, measured.value, measured.series.unit
    if before is None or after is None:
        return
    origin = f"{measured.name}, against {base.name}"
    yield Value(after - before, "points" if unit == "percent" else unit, origin, is_change=True)
    if measured.series.may_be_a_fraction(max(abs(before), abs(after))):
        yield Value(100 * (after - before), "points", origin, is_change=True)
    if (percent := percent_change(before, after)) is not None and unit != "percent":
        yield Value(percent, "percent", origin, is_change=True)
    if before:
        yield Value(after / before, "times", origin)
