"""How often a scan finds a planted fault in AdventureWorks, and how often it cries wolf, beside the usual method.

python -m benchmarks.anomalies [--faults 120] [--seed 1] [--misses]
"""

import argparse
import random
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from statistics import fmean, stdev

from analyst import Analyst
from analyst.datasets.dataset import Dataset
from analyst.datasets.planting import Plant, planted
from analyst.datasets.reader import Reader
from analyst.datasets.registry import open_dataset
from analyst.semantic.periods import Period
from analyst.semantic.query import Query

Slice = dict[str, str]
Method = Callable[[Dataset, Period], list[Slice]]

SLICE = ("territory", "category")
LEAST_WORTH = 15_000
TOP = 3


def scan(dataset: Dataset, month: Period) -> list[Slice]:
    alerts = Analyst(dataset, planner="builtin").call("detect_anomalies", period=month.code).tables[0]
    dimensions = [column.name for column in alerts.columns if column.dimension]
    records = (dict(zip(alerts.names, row, strict=True)) for row in alerts.rows)
    return [{name: record[name] for name in dimensions if record[name]} for record in records]


def usual_method(dataset: Dataset, month: Period) -> list[Slice]:
    """2.5 deviations from the mean of the previous 8 periods, furthest first."""
    metrics = ("revenue", "margin", "units", "orders", "discount_pct")
    window = Period(month.shift(-8).start, month.end)
    history = defaultdict(dict)
    for row in Reader(dataset).query(Query(metrics=metrics, splits=SLICE, grain="month", period=window)).records():
        for metric in metrics:
            history[*(row[name] for name in SLICE), metric][row["period"]] = row[metric] or 0
    alerts = []
    for (*members, _), values in history.items():
        actual, earlier = values.pop(month.start, None), list(values.values())
        if actual is not None and len(earlier) >= 3 and (deviation := stdev(earlier)):
            alerts.append((abs(actual - fmean(earlier)) / deviation, members))
    return [dict(zip(SLICE, members, strict=True)) for far, members in sorted(alerts, reverse=True) if far > 2.5]


def random_faults(dataset: Dataset, rng: random.Random, least_worth: float) -> Iterator[Plant]:
    """The four kinds in turn, each in a slice and month drawn from all those where it changes revenue by enough."""
    cells = Query(metrics=("revenue",), splits=SLICE, grain="month")
    everywhere, online = (Reader(dataset).query(q).records() for q in (cells, cells.narrowed("channel", "Online")))
    while True:
        sizes = {
            "discount": rng.uniform(0.10, 0.25),
            "price": rng.uniform(0.12, 0.25),
            "lost": rng.uniform(0.6, 0.8),
            "quantity": rng.choice([2, 3]),
        }
        for kind, size in sizes.items():
            share = size - 1 if kind == "quantity" else size
            rows = online if kind == "lost" else everywhere
            row = rng.choice([row for row in rows if row["revenue"] * share >= least_worth])
            filters = {name: row[name] for name in SLICE} | ({"channel": "Online"} if kind == "lost" else {})
            month = Period.containing(row["period"], "month")
            yield Plant.model_validate({"filters": filters, "period": month, "kind": kind, "size": size})


def is_found(plant: Plant, alerts: list[Slice]) -> bool:
    """Exactly the territory and category. The channel may be named only where the fault was confined to one."""
    wanted = {item.dimension: item.members[0] for item in plant.filters}
    return any(alert in (wanted, {name: wanted[name] for name in SLICE}) for alert in alerts[:TOP])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--faults", type=int, default=120)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--least-worth", type=float, default=LEAST_WORTH)
    parser.add_argument("--misses", action="store_true", help="list the faults that the scan missed")
    options = parser.parse_args()

    dataset = open_dataset("adventureworks")
    months = dataset.calendar().buckets(dataset.calendar().span, "month")
    faults = random_faults(dataset, random.Random(options.seed), options.least_worth)
    plants = [next(faults) for _ in range(options.faults)]
    planted_by_kind = Counter(plant.kind for plant in plants)
    methods: dict[str, Method] = {"scan": scan, "usual method": usual_method}
    for name, method in methods.items():
        counts = [len(method(dataset, month)) for month in months]
        found: Counter[str] = Counter()
        for plant in plants:
            alerts = method(planted(dataset, plant), plant.period)
            found[plant.kind] += is_found(plant, alerts)
            if options.misses and method is scan and not is_found(plant, alerts):
                print("  missed", plant.to_json(), "among", alerts)
        kinds = ", ".join(f"{kind} {found[kind]} of {count}" for kind, count in planted_by_kind.items())
        print(f"{name}: {found.total()} of {len(plants)} planted faults in the top {TOP} ({kinds})")
        print(f"{name}: untouched, {fmean(counts):.2f} alerts a month; none in {counts.count(0)} of {len(months)}")
    for grain in ("month", "week"):
        print(f"a full scan by {grain}, warm: {min(_seconds(dataset, grain) for _ in range(5)):.2f} s")


def _seconds(dataset: Dataset, grain: str) -> float:
    started = time.perf_counter()
    Analyst(dataset, planner="builtin").call("detect_anomalies", grain=grain)
    return time.perf_counter() - started


if __name__ == "__main__":
    main()
