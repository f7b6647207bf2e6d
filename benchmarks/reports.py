"""Draw the monthly review for months not drawn before, and export it: python -m benchmarks.reports [DATA] [--runs 6]"""

import argparse

from analyst import Analyst
from analyst.packs import FORMATS
from analyst.reports.moving import latest_period
from benchmarks.timing import report, timed

TEMPLATE = "monthly-review"


def measure(data: str, runs: int) -> None:
    analyst = Analyst(data, "builtin")
    latest = latest_period(analyst.dataset)
    for ending in FORMATS:  # to load the libraries
        analyst.report(TEMPLATE).render(ending)
    drawn = [timed(analyst.report, TEMPLATE, latest.shift(-back).code) for back in range(1, runs + 1)]
    packs = [pack for _, pack in drawn]
    if problems := [tile.problem for pack in packs for tile in pack.drawn.tiles if tile.problem]:
        raise SystemExit(f"A tile was not drawn: {problems[0]}")
    report(f"draw {len(packs[0].drawn.tiles)} tiles", [seconds for seconds, _ in drawn])
    for ending, kind in FORMATS.items():
        report(f"export as {kind.label}", [timed(pack.render, ending)[0] for pack in packs])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="?", default="adventureworks")
    parser.add_argument("--runs", type=int, default=6)
    arguments = parser.parse_args()
    measure(arguments.data, arguments.runs)
