"""How fast a "why" answer is on AdventureWorks, and whether it names the members that plain SQL finds behind a change.

python -m benchmarks.drivers [--questions 200] [--seed 1] [--misses]
"""

import argparse
import random
import time
from statistics import median, quantiles

from analyst import Analyst
from analyst.semantic.periods import Period

METRICS = ("revenue", "margin", "discount", "units", "cost")
DIMENSIONS = ("promotion", "subcategory", "category", "channel", "territory")
MOST = 0.5  # of the change
REPEATS = 3


def largest_members(analyst: Analyst, metric: str, filters: dict[str, str], period: Period) -> list[str]:
    """Each dimension's largest mover, where it holds most of the change but is not most of the rows."""
    where = " AND ".join(
        [f"date BETWEEN '{period.shift(-1).start}' AND '{period.end}'", *(f"{d} = '{m}'" for d, m in filters.items())]
    )
    found = []
    for dimension in DIMENSIONS:
        moves = analyst.dataset.engine.run(
            f"SELECT {dimension}, sum(if(date >= '{period.start}', {metric}, -{metric})), count(*)"
            f" FROM sales WHERE {where} GROUP BY 1"
        ).rows
        if change := sum(move for _, move, _ in moves):
            member, move, rows = max(moves, key=lambda row: row[1] / change)
            if move / change >= MOST and rows < 0.8 * sum(count for _, _, count in moves):
                found.append(member)
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--questions", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--misses", action="store_true")
    options = parser.parse_args()
    analyst, chance = Analyst("adventureworks", planner="builtin"), random.Random(options.seed)
    span = analyst.dataset.span("sales")
    periods = [period for grain in ("month", "quarter") for period in span.buckets(grain)[2:]]
    periods += span.buckets("year")[2:3]
    seconds, named = [], []
    for _ in range(options.questions):
        metric, period = chance.choice(METRICS), chance.choice(periods)
        dimensions = chance.sample(DIMENSIONS[2:], chance.randint(0, 1))
        filters = {name: chance.choice(analyst.dataset.members(name)) for name in dimensions}
        timings = []
        for _ in range(REPEATS):
            started = time.perf_counter()
            answer = analyst.call("explain_change", metrics=metric, filters=filters, period=period.code)
            timings.append(time.perf_counter() - started)
        seconds.append(min(timings))
        for member in largest_members(analyst, metric, filters, period):
            named.append(member in " ".join([answer.text, *answer.notes]))
            if options.misses and not named[-1]:
                print(f"{member} is not in: {answer.text}\n")
    print(f"Large movers named: {sum(named)} of {len(named)}")
    figures = (median(seconds), quantiles(seconds, n=20)[-1], max(seconds))
    print(
        "Warm, best of {}: median {:.0f} ms, 95% {:.0f} ms, most {:.0f} ms".format(
            REPEATS, *(1000 * s for s in figures)
        )
    )


if __name__ == "__main__":
    main()
