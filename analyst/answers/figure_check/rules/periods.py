"""Which of a result's periods a claim is about."""

from collections.abc import Iterable, Iterator
from itertools import product

from analyst.answers.figure_check.prose.binding import Binding, Distance, bindings, figure_of, is_a_base
from analyst.answers.figure_check.prose.claims import Claim
from analyst.answers.figure_check.prose.grammar import TRENDS
from analyst.answers.figure_check.prose.marks import Mark
from analyst.answers.figure_check.results.series import Scope, Series
from analyst.semantic.calendar import Calendar
from analyst.semantic.periods import Period

Periods = tuple[Period, ...]  # none is all
ALL: Periods = ()


def period_readings(claim: Claim, series: Series, calendar: Calendar) -> Iterator[Periods]:
    for binding in bindings(claim, lambda mark: mark.periods):
        if series.periods:
            yield from _among_rows(claim, binding, series, calendar)
        elif _fits(binding, series, calendar) and not _is_back_to_front(claim, binding, series, calendar):
            yield ALL


def named_periods(mark: Mark, periods: Iterable[Period], calendar: Calendar) -> Periods:
    """Those of `periods` that the words name exactly."""
    return tuple(period for period in periods if any(_means(said, period, calendar) for said in mark.periods))


def fits_scope(mark: Mark, scope: Scope, calendar: Calendar) -> bool:
    """Whether the words name one of the periods that a result is about, or all of them."""
    periods = scope.periods or {calendar.span}
    whole = Period(min(periods).start, max(period.end for period in periods))
    if mark.ends:
        spans = product(*(end.periods for end in mark.ends))
        if any(whole.start in first and whole.end in last for first, last in spans):
            return True
        if all(named_periods(end, periods, calendar) for end in mark.ends):
            return True
    return bool(named_periods(mark, {*periods, whole}, calendar))


def periods_before(period: Period, series: Series) -> list[Period]:
    """The period before it, and the one a year before, where the series has them."""
    earlier = [other for other in series.periods if other < period]
    return list(dict.fromkeys([*earlier[-1:], *(other for other in earlier if other == period.year_earlier())]))


def _among_rows(claim: Claim, binding: Binding, series: Series, calendar: Calendar) -> Iterator[Periods]:
    named = _row_periods(binding.marks, series, calendar)
    is_unsaid = binding.distance == Distance.ELSEWHERE
    has_its_own = binding.distance == Distance.CLAUSE and binding.marks[0].start > claim.mark.start
    if claim.mark.figure and claim.is_baseline and not claim.move and not has_its_own:
        # "Up from $4M": the period before the one that is named, or the first.
        yield from ((period,) for period in periods_before((named or series.periods)[-1], series))
        yield ((named[:-1] or series.periods)[0],)
    if len(named) > 1 and claim.mark.figure and claim.is_an_end and not _gives_a_range(claim):
        if not claim.is_baseline:
            yield named[-1:]
        return
    if named:
        yield named
    yield from _end_of_change(claim, binding, series, calendar)
    is_a_summary = binding.distance > Distance.CLAUSE and claim.near("total", "mean", "distance")
    if is_unsaid or is_a_summary or len(named) == len(series.periods):
        yield ALL
    ends_a_move = (len(series.periods) == 2 or (claim.comes_after("to") and claim.direction)) and not claim.is_baseline
    if ends_a_move and (is_unsaid or len(named) > 1):
        yield ((named if len(named) > 1 else series.periods)[-1],)


def _end_of_change(claim: Claim, binding: Binding, series: Series, calendar: Calendar) -> Iterator[Periods]:
    """A change between two periods is the later one's, though the earlier is nearer: "$4M in 2023, $5M in 2024"."""
    is_a_change = claim.mark.has(*TRENDS) or (claim.mark.figure and claim.may_be_a_change)
    levels = [figure_of(claim.beside(mark)) for mark in binding.marks if mark in claim.sentence]
    if is_a_change and any(level and level.at != claim.at and not level.comes_after("to") for level in levels):
        named = _row_periods([mark for mark in claim.sentence if mark.periods], series, calendar)
        if len(named) == 2:
            yield named[1:]


def _gives_a_range(claim: Claim) -> bool:
    """Then "from" and "to" lead to the lowest and the highest, and not to the first and the last."""
    return any(mark.has("range") and mark.word != "between" for mark in claim.sentence)


def _row_periods(marks: Iterable[Mark], series: Series, calendar: Calendar) -> Periods:
    """The rows' periods that are named, or that lie inside one that is."""
    found: set[Period] = set()
    for mark in marks:
        inside = [row for row in series.periods if any(said.overlap(row) == row for said in mark.periods)]
        found.update(named_periods(mark, series.periods, calendar) or inside)
    return tuple(sorted(found))


def _fits(binding: Binding, series: Series, calendar: Calendar) -> bool:
    is_unsaid = binding.distance == Distance.ELSEWHERE
    return is_unsaid or all(fits_scope(mark, series.scope, calendar) for mark in binding.marks)


def _is_back_to_front(claim: Claim, binding: Binding, series: Series, calendar: Calendar) -> bool:
    """A column of changes belongs to the later of its two periods, and is measured from the earlier."""
    if not series.is_change or len(series.scope.periods) != 2:
        return False
    earlier, later = sorted(series.scope.periods)
    named = [mark for mark in claim.sentence if len(mark.periods) == 1 and not mark.ends]
    bases = [mark for mark in named if is_a_base(mark, claim)]
    subjects = [mark for mark in named if mark in binding.marks and mark not in bases and not _has_a_level(mark, claim)]
    wrong = [*((mark, later) for mark in bases), *((mark, earlier) for mark in subjects)]
    return any(named_periods(mark, [period], calendar) for mark, period in wrong)


def _has_a_level(mark: Mark, claim: Claim) -> bool:
    figure = figure_of(claim.beside(mark))
    return figure is not None and figure.at != claim.at and not figure.move


def _means(said: Period, period: Period, calendar: Calendar) -> bool:
    starts_together = said.start == period.start
    if said == period or (starts_together and said.days == 1 and period.days <= 7):  # a week goes by its first day
        return True
    if period.days == 1:  # a lone row, dated by its first day
        return starts_together and said.grain in ("month", "quarter", "year")
    if starts_together and said.grain and not period.grain and period.end in said:  # "2024", for its days so far
        return True
    covered = said.overlap(calendar.span)
    return covered is not None and covered == period.overlap(calendar.span)
