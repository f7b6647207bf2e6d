"""Whole answers to ten deep queries, beside hand-written SQL on the same table. They must give the same figures.

python -m benchmarks.deep [DATA...] [--runs 9]

DATA is any data set or file of order lines from 2023 to 2025, with a customer, a product, a category and a channel.
"""

import argparse
import math
from pathlib import Path
from statistics import geometric_mean, median

import yaml

from analyst import Analyst
from analyst.language.tokens import quoted
from benchmarks.timing import duration, processor_time

QUERIES = yaml.safe_load(Path(__file__).with_name("deep_queries.yaml").read_text("utf-8"))


def names_in(analyst: Analyst) -> dict[str, str]:
    """What the queries leave open."""
    model = analyst.dataset.model
    columns = {name: model.dimensions[name].column for name in ("product", "category", "channel")}
    columns |= {name: model.metrics[f"{name}s"].distinct for name in ("order", "customer")}
    leaders = {
        f"best_{key}": quoted(analyst.call("query", text=f"orders by {key} top 1").tables[0].values(key)[0])
        for key in ("product", "category")
    }
    date = quoted(model.facts[model.main_fact].date, '"')
    return {**columns, **leaders, "revenue": model.metrics["revenue"].sum, "date": date}


def compare(data: str, runs: int) -> None:
    analyst, ratios = Analyst(data, "builtin"), []
    names = names_in(analyst)
    print(f"{data}: medians of {runs} runs, in processor time", flush=True)
    for title, written in QUERIES.items():
        text, sql = (written[form].format(**names) for form in ("query", "sql"))
        ours, theirs = [], []
        for _ in range(runs):
            seconds, answer = processor_time(lambda text=text: analyst.call("query", text=text))
            ours.append(seconds)
            seconds, result = processor_time(analyst.dataset.engine.run, sql)
            theirs.append(seconds)
        given, due = ([row[-1] for row in table.rows] for table in (*answer.tables[:1], result))
        if len(given) != len(due) or not all(map(math.isclose, given, due)):
            raise SystemExit(f"{title}: {given} differs from {due}")
        ratios.append(median(ours) / median(theirs))
        times = f"answer {duration(median(ours)):>8}  SQL {duration(median(theirs)):>8}"
        print(f"{title:<38}{times}  {ratios[-1]:.1f} times as long", flush=True)
    print(f"All agree. The geometric mean is {geometric_mean(ratios):.2f} times as long.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", nargs="*", default=["adventureworks"])
    parser.add_argument("--runs", type=int, default=9)
    arguments = parser.parse_args()
    for data in arguments.data:
        compare(data, arguments.runs)
