"""The complete months, weeks or days that a forecast goes by."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from datetime import date

from analyst.analysis.coverage import is_complete
from analyst.analysis.sums import Sums
from analyst.datasets.dataset import Dataset
from analyst.datasets.reader import Reader
from analyst.engines.base import Row
from analyst.errors import Refused
from analyst.semantic.periods import GRAINS, Grain, Period
from analyst.semantic.query import Query

MAX_HISTORY: dict[Grain, int] = {"day": 182, "week": 160, "month": 72}
MAX_WEEKS = 13  # a longer stretch is projected by month


def step_of(period: Period, grain: Grain | None, resolution: Grain) -> Grain:
    """The unit in which a period is projected."""
    step: Grain = "month"
    if grain and grain in MAX_HISTORY:
        step = grain
    elif not period.months and period.start.weekday() == 0 and period.days in range(7, 7 * MAX_WEEKS + 1, 7):
        step = "week"
    elif not period.months and period.days < 28:
        step = "day"
    if resolution not in MAX_HISTORY:
        raise Refused(f"A forecast needs figures by month or finer, and these are recorded by {resolution}.")
    return max(step, resolution, key=GRAINS.index)


def complete_steps(query: Query, step: Grain, dataset: Dataset) -> list[Period]:
    """The latest whole months, weeks or days that came before any feed stopped."""
    calendar = dataset.calendar(dataset.model.metrics[query.metrics[0]].fact)
    steps = calendar.buckets(calendar.span, step)
    while steps and not is_complete(steps[-1], query, dataset):
        steps.pop()
    return [bucket for bucket in steps[-MAX_HISTORY[step] :] if calendar.is_finished(bucket)]


def read_history(reader: Reader, query: Query, steps: Sequence[Period]) -> dict[Row, dict[Period, Sums]]:
    """By the members of the query's splits, each from its first activity on. `query` holds sums, and has a grain."""
    if not steps:
        return {}
    result = reader.query(
        query.bare(splits=query.splits, grain=query.grain, period=Period(steps[0].start, steps[-1].end))
    )
    found: defaultdict[Row, dict[date, Sums]] = defaultdict(dict)
    for start, *cells in result.rows:
        member, values = tuple(cells[: len(query.splits)]), cells[len(query.splits) :]
        found[member][start] = {name: value or 0 for name, value in zip(query.metrics, values, strict=True)}
    nothing, read_at = dict.fromkeys(query.metrics, 0.0), _read_at(query, steps, reader.dataset)
    return {
        member: {step: figures.get(read_at[step], nothing) for step in steps if step.start >= next(iter(figures))}
        for member, figures in found.items()
    }


def _read_at(query: Query, steps: Sequence[Period], dataset: Dataset) -> dict[Period, date]:
    """The start of the step whose figures each step has: with no snapshot of its own, it keeps the one before."""
    metric = dataset.model.metrics[query.metrics[0]]
    taken = [s.start for s in steps if not metric.balance or any(day in s for day in dataset.days(metric.fact))]
    return {step: taken[max(bisect_right(taken, step.start) - 1, 0)] if taken else step.start for step in steps}
