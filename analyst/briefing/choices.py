"""Read which period and which slice a briefing is asked for."""

from collections.abc import Sequence

from analyst.analysis.coverage import latest_finished
from analyst.datasets.binding import bind, named_filter
from analyst.datasets.dataset import Dataset
from analyst.errors import BadCall, NotInData
from analyst.semantic.period_text import parse_period
from analyst.semantic.periods import GRAINS, Grain, Period
from analyst.semantic.query import Filter, Query

BRIEFED: tuple[Grain, ...] = ("week", "month", "quarter")
LATEST = "latest"


def grains_of(dataset: Dataset) -> list[Grain]:
    """The kinds of period that the data is fine enough for, shortest first."""
    resolution = dataset.model.facts[dataset.model.main_fact].resolution
    return [grain for grain in BRIEFED if GRAINS.index(grain) >= GRAINS.index(resolution)] or [resolution]


def choose_period(dataset: Dataset, asked: str | Period | None = None, grain: Grain | None = None) -> Period:
    """`asked` is a period, a day in one, or a bare "week", "month" or "quarter" for the latest finished one."""
    grains = grains_of(dataset)
    if named := next((name for name in BRIEFED if name == asked), None):
        asked, grain = None, named
    period = None if asked in (None, LATEST) else _read(asked, dataset)
    grain = grain or next((name for name in BRIEFED if period and name == period.grain), grains[0])
    if grain not in grains:
        rows = dataset.model.facts[dataset.model.main_fact].label
        raise NotInData(f"figures by {grain}", f"Its {rows} are recorded by {grains[0]}, so ask for a {grains[0]}.")
    if period is None:
        return latest_finished(dataset, grain)
    if period.end not in (whole := Period.containing(period.start, grain)):
        raise BadCall(
            f"A briefing covers one week, month or quarter, and {period.label} is not one {grain}.",
            "Write a week as any of its days (2025-06-23), a month as 2025-05 or a quarter as 2025-Q1.",
        )
    return whole


def choose_slice(dataset: Dataset, only: str | Sequence[str | Filter]) -> tuple[Filter, ...]:
    """Each item is a Filter, "dimension=member" or a bare member."""
    items = filter(None, [only]) if isinstance(only, str) else only
    filters = tuple(item if isinstance(item, Filter) else named_filter(item, dataset) for item in items)
    bound = bind(Query(metrics=(dataset.model.default_metric(),), filters=filters), dataset).filters
    if any(item.dimension not in dataset.model.dimensions for item in bound):
        raise BadCall("A briefing cannot be narrowed to a weekday.")
    return bound


def _read(asked: str | Period | None, dataset: Dataset) -> Period:
    try:
        return asked if isinstance(asked, Period) else parse_period(str(asked), dataset.calendar())
    except ValueError as error:
        raise BadCall(f"The briefing's period cannot be read: {error}.") from None
