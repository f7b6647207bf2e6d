"""Decide which two periods a comparison sets side by side."""

from typing import TypeVar

from analyst.datasets.binding import require_covered
from analyst.datasets.dataset import Dataset
from analyst.errors import NotInData
from analyst.semantic.compiler import facts_of
from analyst.semantic.periods import Period
from analyst.semantic.query import Query

Q = TypeVar("Q", bound=Query)


def with_periods(query: Q, dataset: Dataset) -> Q:
    """The query with `period` (the later) and `compare` (the earlier) as like-for-like periods."""
    earlier, later = _named_periods(query, dataset)
    for fact in facts_of(query, dataset.model):
        require_covered(later, fact, dataset)
        require_covered(earlier, fact, dataset)
    for fact in facts_of(query, dataset.model):
        # "This year" ends on the main table's last day, whichever table is asked about.
        calendar = dataset.calendar(None if dataset.calendar().whole(later) != later else fact)
        later, earlier = calendar.like_for_like(later, earlier)
    return query.but(period=later, compare=earlier)


def _named_periods(query: Query, dataset: Dataset) -> tuple[Period, Period]:
    calendar = dataset.calendar()
    period, compare = query.period, query.compare
    if period is None and isinstance(compare, Period):
        period = calendar.this(compare.grain or "year")
    if period is None:
        if growth := calendar.growth_periods():
            return growth
        raise NotInData("two finished months to compare", f"It covers {calendar.span.label}. Name two shorter periods.")
    if isinstance(compare, Period):
        return min(period, compare), max(period, compare)
    return calendar.whole(period).year_earlier() if compare == "year_earlier" else calendar.previous(period), period
