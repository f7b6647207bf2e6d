"""The built-in planner on questions that were written without sight of it, marked as the Scorecard marks.

python -m benchmarks.fresh_questions [first | second | third | fourth | conversations] [--misses] [--plain]
"""

import argparse
from collections import Counter
from pathlib import Path

from analyst import Analyst
from analyst.datasets.registry import open_dataset
from analyst.planners.agent.asked import Asked
from analyst.planners.agent.plain import is_plain
from analyst.scorecard.cases import read_cases
from analyst.scorecard.marking import mark

SETS = Path(__file__).with_name("questions")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("set", nargs="?", default="conversations", choices=[path.name for path in SETS.iterdir()])
    parser.add_argument("--misses", action="store_true", help="list the questions that were not right")
    parser.add_argument("--plain", action="store_true", help="only those that `auto` keeps from a model")
    options = parser.parse_args()

    marks: Counter[str] = Counter()
    for path in sorted((SETS / options.set).glob("*.yaml")):
        dataset = open_dataset(path.stem)
        for case in read_cases(path.read_bytes()):
            if options.plain and (case.ask[1:] or not is_plain(Asked(case.ask[0], dataset))):
                continue
            analyst = Analyst(dataset, "builtin")
            answer = [analyst.ask(question) for question in case.ask][-1]
            expected = dataset.engine.run(case.sql).rows if case.sql else []
            verdict, reason = mark(case, expected, answer, dataset)
            marks[verdict] += 1
            if options.misses and verdict != "right":
                print(f"{verdict} ({path.stem}, {case.kind}): {case.question}\n    {answer.reading} | {reason}")
    for verdict in ("right", "abstained", "wrong"):
        print(f"{verdict}: {marks[verdict]} of {marks.total()} ({100 * marks[verdict] / marks.total():.1f}%)")


if __name__ == "__main__":
    main()
