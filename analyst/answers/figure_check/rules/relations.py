"""Check the words that claim something without a figure: "rose", "ahead of", "the highest"."""

from collections.abc import Callable, Iterator, Sequence
from operator import attrgetter
from statistics import fmean

from analyst.analysis.changes import percent_change
from analyst.answers.figure_check.prose.binding import bindings, is_a_base
from analyst.answers.figure_check.prose.claims import Claim
from analyst.answers.figure_check.prose.figures import Figure
from analyst.answers.figure_check.prose.grammar import COMPARATIVES, RANKS, TRENDS
from analyst.answers.figure_check.prose.vocabulary import stem
from analyst.answers.figure_check.results.evidence import Evidence
from analyst.answers.figure_check.rules.derivations import Value
from analyst.answers.figure_check.rules.measures import is_its_measure
from analyst.answers.figure_check.rules.pairs import Pair, member_pairs, period_pairs
from analyst.answers.figure_check.rules.ranks import ranks
from analyst.answers.figure_check.rules.selection import Selection, selections
from analyst.semantic.calendar import Calendar

FLAT_PERCENT = 2
DIRECTIONS = (*TRENDS, *COMPARATIVES, "flat")

Judge = Callable[[Selection], Iterator[bool]]


def holds(claim: Claim, quoted: Sequence[Value], evidence: Evidence) -> bool:
    """`quoted` is what the figures of its sentence were traced to."""
    if not _is_a_relation(claim, evidence):
        return True
    if verdicts := _verdicts(claim, quoted, evidence):
        return any(verdict != claim.is_denied for verdict in verdicts)
    # No table speaks to it. A rise needs evidence, but "the most" or "more" may be only a manner of speaking.
    has_a_rival = any(mark.member and claim.is_object(mark) for mark in claim.after[:3])
    is_loose = claim.mark.has(*RANKS) or (claim.mark.has(*COMPARATIVES, "loose") and not has_a_rival)
    return is_loose or _was_said(claim, evidence)


def _is_a_relation(claim: Claim, evidence: Evidence) -> bool:
    mark = claim.mark
    if not mark.has(*DIRECTIONS, *RANKS):
        return False
    is_checked_with_a_figure = any(figure.move is mark for figure in claim.figures)
    is_in_a_name = any(stem(mark.word) in series.words and not series.is_change for series in evidence.series)
    is_in_time = mark.word == "followed by" and any(other.periods for other in claim.after[:1])
    is_in_a_range = mark.word in ("up", "down") and claim.comes_before("to") and claim.says("range")
    return not (is_checked_with_a_figure or is_in_a_name or is_in_time or is_in_a_range)


def _verdicts(claim: Claim, quoted: Sequence[Value], evidence: Evidence) -> list[bool]:
    """One for each reading. The figures that the sentence quotes decide if they can, and otherwise the tables do."""
    mark, calendar = claim.mark, evidence.scanner.calendar

    def judged(judge: Judge) -> list[bool]:
        # A word is about the same measure as the figures beside it, unless it names another.
        for pool in (dict.fromkeys(value.series for value in quoted if value.series), evidence.series):
            readings = (chosen for series in pool for chosen in selections(claim, series, evidence))
            if verdicts := [verdict for chosen in readings for verdict in judge(chosen)]:
                return verdicts
        return []

    if mark.has(*RANKS):
        return judged(lambda chosen: ranks(claim, chosen, quoted))
    if mark.has(*COMPARATIVES):
        if gap := _gap_as_written(claim, quoted, evidence):
            return [gap * mark.direction() > 0]
        verdicts = judged(lambda chosen: _comparisons(claim, chosen, calendar))
        return verdicts or _by_next_pair(claim) or judged(lambda chosen: _against_the_field(claim, chosen))
    if mark.has("up", "down") and (change := _change_as_written(claim)):
        return [change * mark.direction() > 0]
    return judged(lambda chosen: _trends(claim, chosen, calendar))


def _gap_as_written(claim: Claim, quoted: Sequence[Value], evidence: Evidence) -> float | None:
    """Where a sentence quotes one figure for each of the two things that it compares, its subject's less the other."""
    if not len(quoted) == len(claim.figures) == 2 or any(figure.move for figure in claim.figures):
        return None
    first, second = quoted
    series = first.series
    if (
        not series
        or (series, first.unit) != (second.series, second.unit)
        or not is_its_measure(claim, series, evidence)
    ):
        return None
    for wanted in (attrgetter("member"), attrgetter("periods")):
        subject, of_first, of_second = (bindings(one, wanted)[0].marks for one in (claim, *claim.figures))
        if of_first and of_second and of_first != of_second:
            gaps = {of_first: first.amount - second.amount, of_second: second.amount - first.amount}
            return gaps.get(subject)
    return None


def _by_next_pair(claim: Claim) -> list[bool]:
    """For "higher ($5M vs $4M)", where the first figure is the subject's."""
    pair = [figure for figure in claim.figures if figure.at > claim.at][:2]
    if len(pair) < 2 or not pair[0].comes_after("(", ":") or not pair[1].comes_after("vs", "versus", "against"):
        return []
    own, other = (one.mark.figure.value * (one.mark.sign or 1) for one in pair if one.mark.figure)
    return [(own - other) * claim.mark.direction() >= 0]


def _change_as_written(claim: Claim) -> float | None:
    """For "rose from $4M to $5M", where rounding cannot have put the two in that order."""
    ends: dict[str, Figure] = {}
    for mark in claim.following:
        if mark.has(*TRENDS):
            break
        if mark.figure:
            ends.setdefault(claim.beside(mark).preceding[0].word, mark.figure)
    start, end = ends.get("from"), ends.get("to")
    if not start or not end or claim.says("loss") or abs(start.value - end.value) < max(start.step, end.step):
        return None
    return end.value * (end.sign or 1) - start.value * (start.sign or 1)


def _trends(claim: Claim, chosen: Selection, calendar: Calendar) -> Iterator[bool]:
    series, pairs = chosen.series, period_pairs(claim, chosen, calendar)
    if series.is_change and not claim.mark.has("flat"):
        changes = chosen.amounts if chosen.value is None else [chosen.value]
        yield from (change * claim.mark.direction(series.good) > 0 for change in changes)
    elif not pairs and len(series.periods) > 1 and chosen.periods == (series.periods[0],):
        yield False  # nothing shows how the first period moved
    yield from _pairs_agree(claim, pairs)


def _comparisons(claim: Claim, chosen: Selection, calendar: Calendar) -> Iterator[bool]:
    series = chosen.series
    rival = next((m.member for m in claim.following if m.member in series.columns_of and is_a_base(m, claim)), None)
    if rival and claim.sentence[0].word in ("no", "none", "nobody"):
        yield from _none_passes(claim, chosen, rival)
    elif rival:
        column = series.columns_of[rival]
        pairs = member_pairs(claim, chosen)
        yield from _pairs_agree(claim, [(base, own) for base, own in pairs if [*base.members[column]] == [rival]])
    elif _is_against_a_period(claim):
        yield from _trends(claim, chosen, calendar)
    elif len(series.periods) == 2 and not any(mark.word.endswith("than") for mark in claim.sentence[claim.at :]):
        yield from _pairs_agree(claim, period_pairs(claim, chosen, calendar))


def _is_against_a_period(claim: Claim) -> bool:
    """As in "Against 2023, it was higher" or "higher than the $4M of 2023"."""
    periods = (mark for mark in claim.sentence if mark.periods)
    return any(is_a_base(mark, claim) if mark in claim.following else claim.is_object(mark) for mark in periods)


def _none_passes(claim: Claim, chosen: Selection, rival: str) -> Iterator[bool]:
    """As in "No region made more than North"."""
    column = chosen.series.columns_of[rival]
    if bar := chosen.of(column, rival).value:
        is_true = all((amount - bar) * claim.mark.direction() <= 0 for amount in chosen.of(column).amounts)
        yield is_true != claim.is_denied  # its "no" is no further denial


def _pairs_agree(claim: Claim, pairs: list[Pair]) -> Iterator[bool]:
    for base, measured in pairs:
        if base.value is None or measured.value is None:
            continue
        if claim.mark.has("flat"):
            yield abs(percent_change(base.value, measured.value) or 0) < FLAT_PERCENT
        else:
            yield (measured.value - base.value) * claim.mark.direction(base.series.good) > 0


def _against_the_field(claim: Claim, chosen: Selection) -> Iterator[bool]:
    """With no rival named, as in "behind the rest", "above average" or plain "lags"."""
    following, sign, own = claim.following[:3], claim.mark.direction(), chosen.value
    if own is None or len(chosen.points) > 1 or any(mark.figure for mark in following[:1]):
        return
    for field in (chosen.of(column).amounts for column in chosen.members):
        if not (beats := [(own - amount) * sign > 0 for amount in field if amount != own]):
            continue
        if claim.says("mean") and any(mark.has("mean") or mark.word == "that" for mark in following):
            yield (own - fmean(field)) * sign > 0
        elif any(mark.has("rest") or mark.word in ("all", "every", "any") for mark in following):
            yield all(beats)
        elif not any(mark.member or mark.word.endswith("than") for mark in (claim.mark, *following[:2])):
            yield any(beats)


def _was_said(claim: Claim, evidence: Evidence) -> bool:
    """Whether a tool's own words give the same member the same direction."""
    members = {mark.member for mark in bindings(claim, lambda mark: mark.member)[0].marks}
    roles = claim.mark.roles.intersection(DIRECTIONS)
    return any(
        any(mark.has(*roles) for mark in sentence) and members <= {mark.member for mark in sentence}
        for _, sentences in evidence.said
        for sentence in sentences
    )
