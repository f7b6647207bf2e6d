"""Check the words that claim something without a figure: "rose", "ahead of", "the highest"."""

from collections.abc import Callable, Iterator, Sequence
from operator import attrgetter
from statistics import fmean

from analyst.analysis.changes import percent_change
from analyst.answers.figure_check.claims import Claim
from analyst.answers.figure_check.derivations import Value, member_pairs, period_pairs
from analyst.answers.figure_check.evidence import Evidence
from analyst.answers.figure_check.grammar import COMPARATIVES, TRENDS
from analyst.answers.figure_check.marks import Mark
from analyst.answers.figure_check.ranks import ranks
from analyst.answers.figure_check.selection import Selection, is_its_measure, selections
from analyst.answers.figure_check.tracing import sign_of
from analyst.answers.figure_check.vocabulary import stem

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
    if mark.has(*COMPARATIVES) and (gap := _gap_as_written(claim, quoted, evidence)):
        return (gap * sign_of(mark) > 0) != is_denied
    verdicts = _verdicts(claim, quoted, evidence, lambda chosen: _directions(claim, chosen, evidence))
    if not verdicts and mark.has(*COMPARATIVES):
        verdicts = _verdicts(claim, quoted, evidence, lambda chosen: _against_the_field(claim, chosen))
    if not verdicts:
        has_a_rival = any(m.member and claim.is_object(m) for m in claim.after[:3])
        return (mark.has(*COMPARATIVES, "loose") and not has_a_rival) or _was_said(claim, evidence)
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


def _gap_as_written(claim: Claim, quoted: Sequence[Value], evidence: Evidence) -> float | None:
    """Where a sentence quotes one figure for each of the two things that it compares, its subject's less the other."""
    if not len(quoted) == len(claim.figures) == 2 or any(figure.move for figure in claim.figures):
        return None
    first, second = quoted
    if first.unit != second.unit or not first.series or first.series is not second.series:
        return None
    for wanted in (
        (attrgetter("member"), attrgetter("periods")) if is_its_measure(claim, first.series, evidence) else ()
    ):
        subject, *owners = (one.bound(wanted).marks for one in (claim, *claim.figures))
        if all(owners) and owners[0] != owners[1]:
            names = [mark for mark in claim.sentence if wanted(mark)]
            subject = tuple(names[:1]) if subject and claim.is_object(subject[0]) else subject
            return (first.amount - second.amount) * (1 if subject == owners[0] else -1) if subject in owners else None
    return None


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
    """The two ends of a move, where rounding cannot have put them in that order."""
    found: dict[str, Mark] = {}
    for at in range(claim.at + 1, len(claim.sentence)):
        mark = claim.sentence[at]
        if mark.has(*TRENDS):
            break
        if mark.figure:
            found.setdefault(Claim(claim.sentence, at).preceding[0].word, mark)
    ends = [figure for word in ("from", "to") if word in found and (figure := found[word].figure)]
    if len(ends) < 2 or claim.says("loss") or abs(ends[0].value - ends[1].value) < max(end.step for end in ends):
        return None
    return ends[0].value * (ends[0].sign or 1), ends[1].value * (ends[1].sign or 1)


def _directions(claim: Claim, chosen: Selection, evidence: Evidence) -> Iterator[bool]:
    series, sign = chosen.series, sign_of(claim.mark, chosen.series.good)
    rivals = [mark for mark in claim.sentence[claim.at :] if mark.member in series.columns_of and claim.is_object(mark)]
    if rivals and claim.mark.has(*COMPARATIVES) and claim.sentence[0].word in ("no", "none", "nobody"):
        column = series.columns_of[rivals[0].member]
        bar, is_denied = chosen.of(column, rivals[0].member).value, any(m.has("not") for m in claim.before[:3])
        yield from [all((p.value - bar) * sign <= 0 for p in chosen.of(column).points) != is_denied] if bar else ()
        return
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
        is_same = any(mark.roles & claim.mark.roles & {*TRENDS, *COMPARATIVES, "flat"} for mark in sentence)
        if is_same and members <= {mark.member for mark in sentence}:
            return True
    return False
