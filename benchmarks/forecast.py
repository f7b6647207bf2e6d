"""How often a forecast's range holds what happened next, from points in the past at which that was still unseen.

python -m benchmarks.forecast
"""

from collections import defaultdict
from collections.abc import Iterator
from statistics import fmean, median

from analyst.analysis.forecast.backtest import COVERAGE, MIN_HISTORY, Projection
from analyst.analysis.forecast.extrapolation import RHYTHMS
from analyst.analysis.forecast.history import complete_steps, read_history
from analyst.datasets.dataset import Dataset
from analyst.datasets.reader import Reader
from analyst.datasets.registry import open_dataset
from analyst.semantic.query import Query

METRICS = ("revenue", "units", "margin")
HORIZONS = {"next month": range(1), "next quarter": range(3), "months 3 to 5": range(2, 5), "next year": range(12)}
NAIVE_MONTHS = 3


def monthly_series(dataset: Dataset) -> Iterator[tuple[str, list[float]]]:
    """Each metric, for the whole business and for each member of its main dimensions."""
    query = Query(metrics=METRICS, grain="month")
    months = complete_steps(query, "month", dataset)
    for splits in ((), *((name,) for name in dataset.model.overview)):
        for history in read_history(Reader(dataset), query.but(splits=splits), months).values():
            yield from ((name, [figures[name] for figures in history.values()]) for name in METRICS)


def report(name: str) -> None:
    held, errors = defaultdict(list), defaultdict(list)
    for metric, values in monthly_series(open_dataset(name)):
        for origin in range(MIN_HISTORY, len(values)):
            projection = Projection(values[:origin], None, 12, RHYTHMS["month"])
            for horizon, steps in HORIZONS.items():
                if steps.stop > min(origin, len(values) - origin):
                    continue
                found, actual = projection.over(dict.fromkeys(steps, 1)), sum(values[origin + n] for n in steps)
                held[horizon].append(found.low <= actual <= found.high)
                if metric == "revenue" and actual > 0:
                    naive = fmean(values[origin - NAIVE_MONTHS : origin]) * len(steps)
                    errors[horizon].append((abs(found.estimate / actual - 1), abs(naive / actual - 1)))
    print(f"{name} (the range aims at {COVERAGE:.0%})")
    for horizon in HORIZONS:
        ours, theirs = map(median, zip(*errors[horizon], strict=True))
        print(
            f"  {horizon:14} held {fmean(held[horizon]):.0%} of {len(held[horizon]):5,}; median revenue error "
            f"{ours:.1%}, against {theirs:.1%} for the mean of the last {NAIVE_MONTHS} months"
        )


if __name__ == "__main__":
    report("adventureworks")
    report("retailer")
