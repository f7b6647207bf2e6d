"""A whole `call` of a plain query beside bare SQL and Malloy, and a whole answer beside an earlier commit's.

python -m benchmarks.peers [--questions 100] [--against COMMIT]

They take turns on each question. Malloy needs npm, which installs its compiler in the data folder. Its SQL runs on
our own connection, so all three meet the same DuckDB, and they must give the same figures.
"""

import argparse
import io
import json
import math
import shutil
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from typing import Any

from analyst import Analyst
from analyst.engines.base import Row
from analyst.settings import app_root, home
from benchmarks import workload
from benchmarks.scaling import original_files
from benchmarks.timing import environment, processor_time, report

MALLOY = "@malloydata/malloy@0.0.431"
MALLOY_MODEL = """source: sales is duckdb.table('sales') extend { measure:
  `m revenue` is revenue.sum(), `m units` is units.sum(), `m margin` is margin.sum(), `m orders` is count(order_id),
  `m customers` is count(customer_id), `m margin %` is 100 * margin.sum() / revenue.sum(),
  `m average order value` is revenue.sum() / count(order_id) }"""
WARM_UP = 100  # Node compiles its own code as it goes
ANSWERING = """
import json, sys, time
from analyst import Analyst
for line in sys.stdin:
    started = time.process_time()
    status = Analyst("adventureworks", "builtin").ask(json.loads(line)).status
    print(json.dumps({"status": status, "seconds": time.process_time() - started}), flush=True)
"""


@contextmanager
def helper(command: list[Any], folder: Path, settings: dict[str, str]) -> Iterator[Callable[[Any], dict[str, Any]]]:
    """A process that replies to each line of JSON with another."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
    with subprocess.Popen(command, cwd=folder, env=environment(settings), **pipes) as process:

        def reply(request: Any) -> dict[str, Any]:
            print(json.dumps(request), file=process.stdin)
            return json.loads(process.stdout.readline())

        yield reply


def in_malloy(question: workload.Question) -> str:
    tests = ["{} = '{}'".format(*question.member)] if question.member else []
    tests += ["`date` >= @{}, `date` < @{}".format(*workload.PERIODS[question.period])] if question.period else []
    split = "start is `date`.month" if question.split == "month" else question.split
    clauses = {"where": ", ".join(tests), "group_by": split, "aggregate": f"`m {question.metric}`"}
    return f"run: sales -> {{ {'; '.join(f'{word}: {part}' for word, part in clauses.items() if part)} }}"


def agree(one: list[Row], other: list[Row]) -> bool:
    """Empty months, which an answer fills in and SQL leaves out, do not count."""
    ours, theirs = (sorted(row[-1] for row in rows if row[-1]) for rows in (one, other))
    return len(ours) == len(theirs) and all(map(math.isclose, ours, theirs))


def compare_with_malloy(questions: list[workload.Question]) -> None:
    folder, analyst = home() / "benchmarks" / "malloy", Analyst("adventureworks", "builtin")
    if not (folder / "node_modules").exists():
        subprocess.run(["npm", "install", "--silent", "--prefix", folder, MALLOY], check=True)
    engine, times = analyst.dataset.engine, []
    script, modules = Path(__file__).with_name("malloy.js"), {"NODE_PATH": str(folder / "node_modules")}
    with helper(["node", script], folder, modules) as malloy:
        malloy({"table": "sales", "columns": engine.tables()["sales"], "model": MALLOY_MODEL})
        for question in questions:
            ours, answer = processor_time(lambda text=question.query: analyst.call("query", text=text))
            bare, due = processor_time(engine.run, question.sql)
            compiled = malloy(in_malloy(question))
            running, result = processor_time(engine.run, compiled["sql"])
            rows = answer.tables[0].rows if answer.tables else []
            if not (agree(rows, due.rows) and agree(result.rows, due.rows)):
                raise SystemExit(f"The figures differ for {question.text!r}.")
            times.append((ours, bare, compiled["seconds"] + running))
    ours, *others = zip(*times[WARM_UP:], strict=True)
    report("a whole call", ours)
    for name, seconds in zip(("bare SQL", "Malloy"), others, strict=True):
        report(f"{name}: {median(seconds) / median(ours):.2f} times as long", seconds)


@contextmanager
def answering(source: Path) -> Iterator[Callable[[Any], dict[str, Any]]]:
    """The product in `source`, with a data folder of its own."""
    with tempfile.TemporaryDirectory() as folder:
        files = str(original_files())
        settings = {"PYTHONPATH": str(source), "ANALYST_HOME": folder, "ANALYST_ADVENTUREWORKS_DIR": files}
        with helper([sys.executable, "-c", ANSWERING], source, settings) as ask:
            yield ask


def compare_with_commit(commit: str, questions: list[workload.Question]) -> None:
    archive = subprocess.run(["git", "archive", commit], cwd=app_root(), stdout=subprocess.PIPE, check=True).stdout
    with tempfile.TemporaryDirectory() as folder, tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
        with answering(Path(folder)) as earlier, answering(app_root()) as current:
            pairs = [(earlier(question.text), current(question.text)) for question in questions][WARM_UP:]
    if any(reply["status"] != "answered" for pair in pairs for reply in pair):
        raise SystemExit("A question was not answered.")
    then, now = ([reply["seconds"] for reply in side] for side in zip(*pairs, strict=True))
    report(f"a whole answer at {commit}", then)
    report(f"now: {median(now) / median(then):.2f} times as long", now)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--questions", type=int, default=100)
    parser.add_argument("--against", metavar="COMMIT")
    arguments = parser.parse_args()
    drawn = workload.questions(WARM_UP + arguments.questions, seed=1)
    if shutil.which("npm"):
        compare_with_malloy(drawn)
    else:
        print("Malloy is left out: it needs npm.")
    if arguments.against:
        compare_with_commit(arguments.against, drawn)
