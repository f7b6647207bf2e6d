"""Decide which periods a comparison sets side by side."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from analyst.datasets.binding import require_covered
from analyst.datasets.dataset import Dataset
from analyst.errors import NotInData
from analyst.language.functions import FORMS, TALLIES
from analyst.language.tree import ALL_TIME, Function, In, Name, Node, Query, Scoped, Shift, Time, rebuilt
from analyst.semantic import query as flat
from analyst.semantic.compiler import facts_of
from analyst.semantic.model import SemanticModel
from analyst.semantic.periods import Period

Q = TypeVar("Q", bound=flat.Query)

_OWN_DAYS = (
    "earlier",
    "change",
    "growth",
    "cagr",
    "ytd",
    "qtd",
    "mtd",
    "fytd",
    "fqtd",
    "trailing",
)  # of what they hold


@dataclass(frozen=True)
class Aligned:
    period: Period
    earlier: dict[Shift, Period]


def with_periods(query: Q, dataset: Dataset, is_cut: bool = True) -> Q:
    """The query with `period` (the later) and `compare` (the earlier) as like-for-like periods."""
    found = aligned(query.period, [query.compare or "previous"], facts_of(query, dataset.model), dataset, is_cut)
    [earlier] = found.earlier.values()
    return query.but(period=found.period, compare=earlier)


def aligned(
    period: Period | None, shifts: Sequence[Shift], facts: Sequence[str], dataset: Dataset, is_cut: bool
) -> Aligned:
    """If `is_cut`, all of them keep only the days that the data has for each."""
    later, earlier = _named_periods(period, shifts, dataset)
    for fact in facts:
        for side in (later, *earlier.values()):
            require_covered(side, fact, dataset)
    whole, cut, wholes = later, later, dict(earlier)
    for fact in facts if is_cut else ():
        # "This year" ends on the main table's last day, whichever table is asked about.
        calendar = dataset.calendar(None if dataset.calendar().whole(later) != later else fact)
        for shift in earlier:
            later, earlier[shift] = calendar.like_for_like(whole if len(shifts) > 1 else later, earlier[shift])
            cut = cut.overlap(later) or later
    if cut != whole and len(shifts) > 1:
        earlier = {shift: dataset.calendar().same_days(cut, whole, side) for shift, side in wholes.items()}
    return Aligned(cut if len(shifts) > 1 else later, earlier)


def with_aligned_periods(query: Query, dataset: Dataset, is_cut: bool = True) -> Query:
    """A bound query in which every comparison names its periods. One along a series is left to go bucket by bucket."""
    found: Query = _Aligner(dataset, is_cut).holder(query, None)
    return found


@dataclass(frozen=True)
class _Aligner:
    dataset: Dataset
    is_cut: bool

    def holder(self, node: Query | Scoped, around: Period | None) -> Any:
        """A part that has a period, with the comparisons that are made from that period."""
        period, shifts = node.period or around, dict[Shift | None, None]()
        _with_shifts(node, lambda shift: shifts.setdefault(shift) or shift, is_series=False)
        named = [shift for shift in shifts if shift]
        if named and period != ALL_TIME:
            model = self.dataset.model
            facts = [*dict.fromkeys(_facts(node, model))]
            found = aligned(period, named, facts or [model.main_fact], self.dataset, self.is_cut)
            node = replace(_with_shifts(node, lambda shift: shift and found.earlier[shift], False), period=found.period)
            node = replace(node, whole=period) if isinstance(node, Query) and period != found.period else node
        elif shifts and period is None:
            node = replace(node, period=_named_periods(None, ["previous"], self.dataset)[0])
        return rebuilt(node, lambda child: self._inside(child, node.period or around))

    def _inside(self, node: Any, around: Period | None) -> Any:
        if isinstance(node, In):
            return In(node.key, self.holder(node.query, around))
        if isinstance(node, (Query, Scoped)) and node.period:
            return self.holder(node, around)
        return rebuilt(node, lambda child: self._inside(child, around))


def _with_shifts(node: Any, change: Callable[[Any], Any], is_series: bool) -> Any:
    """A copy in which each shift from this part's period has been through `change`.

    That is also told None for a figure that needs a period and takes the earlier one whole, such as retention.
    """
    is_series |= isinstance(node, Query) and any(isinstance(key, Time) for key in node.by)

    def moved(shift: Shift) -> Shift:
        return shift if is_series and not isinstance(shift, Period) else change(shift)

    def inside(child: Node) -> Any:
        return child if _has_own_period(child) else _with_shifts(child, change, is_series)

    if isinstance(node, Function) and "since" in FORMS[node.name].kinds and not is_series:
        change(None)
    if isinstance(node, Function) and node.name in _OWN_DAYS:
        kinds = zip(FORMS[node.name].kinds, node.arguments, strict=True)
        return replace(node, arguments=tuple(moved(value) if kind == "shift" else value for kind, value in kinds))
    node = rebuilt(node, inside)
    return replace(node, against=tuple(map(moved, node.against))) if isinstance(node, Query) else node


def _facts(node: Node, model: SemanticModel) -> Iterator[str]:
    """Those that are read for this part's period. A set may read other tables."""
    for child in node.children():
        if isinstance(child, Name) and child.name in model.metrics:
            yield model.metrics[child.name].fact
        elif isinstance(child, Function) and child.name in TALLIES:
            yield from filter(None, child.arguments)
        elif not _has_own_period(child):
            yield from _facts(child, model)


def _has_own_period(node: Node) -> bool:
    return isinstance(node, In) or (isinstance(node, (Query, Scoped)) and node.period is not None)


def _named_periods(
    period: Period | None, shifts: Sequence[Shift], dataset: Dataset
) -> tuple[Period, dict[Shift, Period]]:
    calendar, first = dataset.calendar(), shifts[0]
    if period is None and isinstance(first, Period):
        period = calendar.this(first.grain or "year")
    if period is None:
        if not (growth := calendar.growth_periods()):
            raise NotInData(
                "two finished months to compare", f"It covers {calendar.span.label}. Name two shorter periods."
            )
        if len(shifts) == 1:
            return growth[1], {first: growth[0]}
        period = calendar.last("month")
    if len(shifts) == 1 and isinstance(first, Period):
        return max(period, first), {first: min(period, first)}
    return period, {shift: shift if isinstance(shift, Period) else calendar.earlier(period, shift) for shift in shifts}
