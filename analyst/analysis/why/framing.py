"""Decide what a "why" question compares, where it leaves out the year, the period or the other member."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from analyst.analysis.changes import is_level
from analyst.analysis.comparisons import with_periods
from analyst.analysis.coverage import covered_period, last_complete
from analyst.analysis.sums import read_periods, sums_of, value_of
from analyst.analysis.why.contrast import Contrast, Side
from analyst.datasets.binding import require_covered
from analyst.datasets.dataset import Dataset
from analyst.datasets.reader import Reader
from analyst.errors import NotInData
from analyst.semantic.periods import Period
from analyst.semantic.query import Filter, Query, order_by

RECENT_QUARTERS = 4
MAX_YEARS = 30
SIGNS = {"rise": 1, "highest": 1, "profit": 1, "fall": -1, "lowest": -1, "loss": -1}

Choice = Literal["named", "largest_year", "latest_year", "growth", "largest_quarter", "ranking"]


@dataclass(frozen=True)
class Move:
    earlier: Period
    later: Period
    before: float
    after: float

    @property
    def change(self) -> float:
        return 0 if is_level(self.before, self.after) else self.after - self.before


@dataclass(frozen=True)
class Frame:
    contrast: Contrast
    choice: Choice = "named"
    others: tuple[Move, ...] = ()  # the comparisons that were passed over
    place: int = 0  # of the member asked about, in a ranking


def frame_periods(query: Query, reader: Reader, any_year: bool = False) -> Frame:
    """`query` is bound and has one metric."""
    dataset, is_about_sign = reader.dataset, query.assumes in ("loss", "profit")
    if query.period is None and not isinstance(query.compare, Period):
        return _level(query, dataset) if is_about_sign else _without_period(query, reader)
    if any_year and query.period and (moves := _moves(query, _in_every_year(query, dataset), reader)):
        largest = _largest(moves, query.assumes)
        return _frame(query, largest or moves[-1], "largest_year" if largest else "latest_year", moves)
    try:
        earlier, later = _periods(query, dataset)
    except NotInData:
        if not is_about_sign or query.compare:
            raise
        return _level(query, dataset)
    if is_about_sign and query.period and later.start > query.period.start:
        return _level(query, dataset)  # a loss is the whole period's, and not that of the days that can be compared
    return Frame(Contrast.of_periods(query.metrics[0], query.filters, earlier, later))


def frame_members(query: Query, dataset: Dataset, dimension: str, subject: str, other: str) -> Frame:
    period = _one_period(query, dataset)
    before, after = (Side(member, period, (Filter(dimension, (member,)),)) for member in (other, subject))
    filters = tuple(item for item in query.filters if item.dimension != dimension)
    return Frame(Contrast(query.metrics[0], filters, before, after))


def frame_ranking(query: Query, reader: Reader, dimension: str, subject: str | None) -> Frame:
    """The member said to be highest or lowest, against the one that is, or else against the runner-up."""
    model, metric = reader.model, query.metrics[0]
    filters = tuple(item for item in query.filters if item.dimension != dimension or item.members != (subject,))
    order = order_by(metric, descending=query.assumes != "lowest")
    period = _one_period(query, reader.dataset)
    ranking = query.bare(metrics=(metric,), splits=(dimension,), filters=filters, period=period, order=order)
    ranked = [str(member) for member, value in reader.query(ranking).rows if value is not None]
    subject = subject or next(iter(ranked), "")
    rivals = [member for member in ranked if member != subject]
    if not rivals:
        raise NotInData(f"two {model.dimensions[dimension].label_plural} to compare for that")
    contrast = frame_members(query, reader.dataset, dimension, subject, rivals[0]).contrast
    return Frame(contrast, "ranking", place=ranked.index(subject) + 1 if subject in ranked else 0)


def _one_period(query: Query, dataset: Dataset) -> Period:
    period = query.period or covered_period(query, dataset)
    require_covered(period, dataset.model.metrics[query.metrics[0]].fact, dataset)
    return period


def _level(query: Query, dataset: Dataset) -> Frame:
    period = _one_period(query, dataset)
    ratio = dataset.model.metrics[query.metrics[0]].ratio  # it has the sign of its numerator
    side = Side(period.label if query.period else "all the data", period)
    return Frame(Contrast(ratio[0] if ratio else query.metrics[0], query.filters, None, side))


def _periods(query: Query, dataset: Dataset) -> tuple[Period, Period]:
    resolved = with_periods(query, dataset)
    assert resolved.period and isinstance(resolved.compare, Period)
    return resolved.compare, resolved.period


def _without_period(query: Query, reader: Reader) -> Frame:
    """The periods that "growing" compares. If they lack the assumed move, the recent quarter with the largest."""
    dataset = reader.dataset
    growth = _periods(query, dataset)
    plain = Frame(Contrast.of_periods(query.metrics[0], query.filters, *growth), "growth")
    if query.assumes not in ("rise", "fall"):
        return plain
    latest, calendar = last_complete(dataset, "quarter"), dataset.calendar()
    quarters = [(latest.shift(-back - 1), latest.shift(-back)) for back in reversed(range(RECENT_QUARTERS))]
    moves = _moves(query, [growth, *(pair for pair in quarters if all(map(calendar.is_finished, pair)))], reader)
    if not moves or (moves[0].earlier, moves[0].later) != growth or _largest(moves[:1], query.assumes):
        return plain
    largest = _largest(moves[1:], query.assumes)
    return _frame(query, largest, "largest_quarter", moves[:1]) if largest else plain


def _in_every_year(query: Query, dataset: Dataset) -> list[tuple[Period, Period]]:
    span = covered_period(query.but(period=None), dataset)
    named = dataset.calendar().whole(query.period or span)
    pairs = []
    for year in range(span.start.year, span.end.year + 1)[-MAX_YEARS:]:
        months = 12 * (year - named.end.year)
        compare = query.compare.shift_months(months) if isinstance(query.compare, Period) else query.compare
        with suppress(NotInData):
            pairs.append(_periods(query.but(period=named.shift_months(months), compare=compare), dataset))
    return pairs


def _moves(query: Query, pairs: Sequence[tuple[Period, Period]], reader: Reader) -> list[Move]:
    """Those pairs of periods in which the metric has two values."""
    model, metric = reader.model, query.metrics[0]
    sums = query.bare(metrics=sums_of(metric, model))
    figures = read_periods(reader, sums, {period for pair in pairs for period in pair}) if pairs else {}
    moves = []
    for earlier, later in pairs:
        before, after = (value_of(metric, figures[period], model) for period in (earlier, later))
        if before is not None and after is not None:
            moves.append(Move(earlier, later, before, after))
    return moves


def _largest(moves: Sequence[Move], assumes: str | None) -> Move | None:
    """The move that best fits what the question assumes, if any does."""

    def fit(move: Move) -> float:
        return SIGNS.get(assumes or "", 0) * (move.after if assumes in ("loss", "profit") else move.change)

    return max((move for move in moves if fit(move) > 0), key=fit, default=None)


def _frame(query: Query, move: Move, choice: Choice, moves: Sequence[Move]) -> Frame:
    contrast = Contrast.of_periods(query.metrics[0], query.filters, move.earlier, move.later)
    return Frame(contrast, choice, tuple(other for other in moves if other != move))
