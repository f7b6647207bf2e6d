"""Days on which a month's business is booked at once. A week that holds one is no boom."""

from collections import defaultdict
from datetime import date
from statistics import median

from analyst.datasets.dataset import Dataset, per_dataset
from analyst.semantic.model import SemanticModel
from analyst.semantic.periods import Period
from analyst.semantic.query import Query

TIMES_A_USUAL_DAY = 5
SHARE_OF_MONTH = 0.15
SHARE_OF_MONTHS = 0.6  # that must hold a batch, for it to be a habit
DAYS_OF_DRIFT = 3
SHORTEST_MONTH = 28  # days; a period as long as that always holds a batch


@per_dataset
def batch_days(dataset: Dataset, fact: str) -> frozenset[date]:
    """Empty unless most months have such a day, at about the same time of the month."""
    metric = main_sum(dataset.model, fact)
    if metric is None or dataset.model.facts[fact].resolution != "day":
        return frozenset()
    months: defaultdict[Period, dict[date, float]] = defaultdict(dict)
    for day, value in dataset.profile(dataset.compile(Query(metrics=(metric,), grain="day"))).rows:
        if day and value:
            months[Period.containing(day, "month")][day] = abs(value)
    heavy = [day for month, days in months.items() for day in _heavy_days(month, days)]
    habit = max(([day for day in heavy if _days_apart(day, n) <= DAYS_OF_DRIFT] for n in range(1, 32)), key=len)
    is_habit = len({(day.year, day.month) for day in habit}) >= max(3, SHARE_OF_MONTHS * len(months))
    return frozenset(habit if is_habit else ())


def main_sum(model: SemanticModel, fact: str) -> str | None:
    """The sum that best says how big a slice of a table is."""
    names = ("revenue", model.default_metric(fact), *model.metrics_of(fact))
    sums = (name for name in names if name in model.metrics and model.metrics[name].is_additive)
    return next((name for name in sums if model.metrics[name].fact == fact), None)


def _heavy_days(month: Period, days: dict[date, float]) -> list[date]:
    least = max(TIMES_A_USUAL_DAY * median(days.values()), SHARE_OF_MONTH * sum(days.values()))
    is_sparse = len(days) <= month.days / 10  # nothing but the batch, so there is no usual day
    return [day for day, value in days.items() if is_sparse or value >= least]


def _days_apart(day: date, day_of_month: int) -> int:
    apart = abs(day.day - day_of_month)
    return min(apart, 31 - apart)
