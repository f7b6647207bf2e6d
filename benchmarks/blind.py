"""Sets of questions and made-up exports that a model wrote and labelled without sight of the product.

python -m benchmarks.blind SET... [--planner auto] [--misses]

They are marked as the Scorecard marks. Each line of a set's questions.jsonl has its `turns`, the statuses to `accept`,
the `rows` that are due and how they must `match`, and its `data` unless that is AdventureWorks.
"""

import argparse
import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from analyst import Analyst
from analyst.conversation import PLANNERS
from analyst.errors import AnalystError
from analyst.scorecard.cases import Case
from analyst.scorecard.marking import Mark, mark

SETS = Path(__file__).with_name("blind_sets")


def marks_of(name: str, planner: str = "builtin") -> Iterator[tuple[Case, Mark, str]]:
    """Each case with its mark and, unless that is right, the reason."""
    for line in map(json.loads, (SETS / name / "questions.jsonl").read_text("utf-8").splitlines()):
        fields = {"kind": line["kind"], "status": line["accept"][0], "match": line.get("match", "all")}
        case = Case.model_construct(ask=tuple(line["turns"]), **fields)
        try:
            analyst = Analyst([SETS / name / file for file in line.get("data", ())] or "adventureworks", planner)
        except AnalystError as error:
            yield case, "abstained", error.message
            continue
        answer = [analyst.ask(question) for question in case.ask][-1]
        yield case, *mark(case, [tuple(row) for row in line.get("rows", ())], answer, analyst.dataset)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sets", nargs="+", choices=sorted(path.name for path in SETS.iterdir()))
    parser.add_argument("--planner", default="builtin", choices=PLANNERS)
    parser.add_argument("--misses", action="store_true", help="list the questions that were not right")
    options = parser.parse_args()
    for name in options.sets:
        counts: Counter[tuple[str, str]] = Counter()
        for case, verdict, reason in marks_of(name, options.planner):
            counts[case.kind, verdict] += 1
            if options.misses and verdict != "right":
                print(f"{verdict}: {case.question}\n    {reason}")
        print(f"{name}:", ", ".join(f"{count} {kind} {verdict}" for (kind, verdict), count in sorted(counts.items())))


if __name__ == "__main__":
    main()
