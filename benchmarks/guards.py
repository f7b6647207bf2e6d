"""How long the open tools take, and what runaways cost the app and its other visitors.

python -m benchmarks.guards
"""

import statistics
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import psutil

from analyst import Analyst

ORDINARY = {
    "run_sql": {"query": "SELECT region, sum(revenue) FROM sales GROUP BY 1"},
    "run_python": {"code": "df.describe()"},
}
RUNAWAYS = [
    ("run_sql", {"query": "SELECT length(repeat('x', 2000000000))"}),
    ("run_sql", {"query": "SELECT len(list(i::TEXT)) FROM range(1000000000) AS t(i)"}),
    ("run_sql", {"query": "SELECT sum(a.revenue * b.revenue * c.revenue) FROM sales a, sales b, sales c"}),
    ("run_python", {"code": "kept = []\nwhile True: kept.append(np.ones(10 ** 6))"}),
    ("run_python", {"code": "while True: pass"}),
]


def children_megabytes() -> float:
    total = 0
    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            total += child.memory_info().rss
    return total / 2**20


def main() -> None:
    analyst = Analyst("retailer")
    for tool, arguments in ORDINARY.items():
        seconds = [analyst.call(tool, **arguments).usage.seconds for _ in range(7)]
        print(f"{tool}: fastest {min(seconds):.2f} s, median {statistics.median(seconds):.2f} s")
    peak = 0.0
    with ThreadPoolExecutor(len(RUNAWAYS) + 1) as pool:
        runs = [pool.submit(Analyst("retailer").call, tool, **arguments) for tool, arguments in RUNAWAYS]
        visitor = pool.submit(_keep_asking, analyst, lambda: all(run.done() for run in runs))
        while not visitor.done():
            peak = max(peak, children_megabytes())
            time.sleep(0.005)
        governed = visitor.result()
    for run in runs:
        print(f"{run.result().usage.seconds:5.1f} s, waiting included: {run.result().headline}")
    print(f"Peak resident memory of all children: {peak:.0f} MB")
    print(f"Another visitor's {len(governed)} governed answers meanwhile: slowest {max(governed):.2f} s")


def _keep_asking(analyst: Analyst, is_over: Callable[[], bool]) -> list[float]:
    seconds = []
    while not is_over():
        seconds.append(analyst.call("query_metric", splits=["region"]).usage.seconds)
        time.sleep(0.2)
    return seconds


if __name__ == "__main__":
    main()
