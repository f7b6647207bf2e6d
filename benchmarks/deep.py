"""Cohort tables and basket queries, and plain answers beside those of an earlier commit.

python -m benchmarks.deep [--lines FILE] [--against COMMIT] [--only adventureworks lines plain]

FILE holds order lines with an order, a customer, a product and a category. Without it, that part is left out.
"""

import argparse
import io
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from analyst import Analyst
from analyst.datasets.dataset import Dataset
from analyst.datasets.registry import open_dataset
from analyst.settings import app_root
from benchmarks import workload
from benchmarks.scaling import original_files
from benchmarks.timing import environment, report, timed

FLAT_ENGINE = "61b315c"  # the last release before queries could nest
PARTS = ("adventureworks", "lines", "plain")
DEEP_QUERIES = {
    "cohort table by quarter": "share(customers within cohort) by cohort(customer, quarter), age(customer, quarter)",
    "cohort table by month": "share(customers within cohort) by cohort(customer, month), age(customer, month)",
    "bought together": "orders by product where order has product = '{product}' and product != '{product}' top 10",
    "attach rate": "attach(category = '{category}', category != '{category}')",
}
ANSWERING = """
import sys, time
from analyst import Analyst
for question in sys.stdin:
    started = time.perf_counter()
    status = Analyst("adventureworks", "builtin").ask(question.strip()).status
    print(status, time.perf_counter() - started, flush=True)
"""


def time_deep_queries(title: str, dataset: Dataset, runs: int) -> None:
    """Whole answers. The baskets are those of the product and the category that are in the most orders."""
    analyst = Analyst(dataset, "builtin")
    leaders = {
        key: analyst.call("query", text=f"orders by {key} top 1").tables[0].values(key)[0].replace("'", "''")
        for key in ("product", "category")
    }

    def answer(text: str) -> None:
        found = analyst.call("query", text=text)
        if found.status != "answered":
            raise SystemExit(f"{text}: {found.text}")

    for name, text in DEEP_QUERIES.items():
        report(f"{title}: {name}", [timed(answer, text.format(**leaders))[0] for _ in range(runs)])


@contextmanager
def answering(source: Path) -> Iterator[subprocess.Popen[str]]:
    """The product in `source`, with a data folder of its own, answering each line that it is sent."""
    with tempfile.TemporaryDirectory() as home:
        files = str(original_files())
        settings = environment({"PYTHONPATH": str(source), "ANALYST_HOME": home, "ANALYST_ADVENTUREWORKS_DIR": files})
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
        with subprocess.Popen([sys.executable, "-c", ANSWERING], cwd=source, env=settings, **pipes) as process:
            yield process


def seconds_for(question: str, process: subprocess.Popen[str]) -> float:
    print(question, file=process.stdin)
    status, seconds = process.stdout.readline().split()
    if status != "answered":
        raise SystemExit(f"{question!r} was not answered: {status}")
    return float(seconds)


def compare_plain_answers(commit: str, count: int, warm_up: int = 20) -> None:
    """The two take turns on each question, so that both meet the same machine."""
    archive = subprocess.run(["git", "archive", commit], cwd=app_root(), stdout=subprocess.PIPE, check=True).stdout
    questions = [question.text for question in workload.questions(warm_up + count, seed=1)]
    with tempfile.TemporaryDirectory() as folder, tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
        with answering(Path(folder)) as earlier, answering(app_root()) as current:
            pairs = [(seconds_for(question, earlier), seconds_for(question, current)) for question in questions]
    then, now = zip(*pairs[warm_up:], strict=True)
    report(f"plain answers at {commit}", then)
    report(f"plain answers now: {median(now) / median(then):.2f} times as long", now)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--lines", type=Path, metavar="FILE")
    parser.add_argument("--against", default=FLAT_ENGINE, metavar="COMMIT")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    arguments = parser.parse_args()
    if "adventureworks" in arguments.only:
        time_deep_queries("AdventureWorks", open_dataset("adventureworks"), runs=15)
    if "lines" in arguments.only and arguments.lines:
        time_deep_queries(arguments.lines.name, open_dataset(str(arguments.lines)), runs=3)
    if "plain" in arguments.only:
        compare_plain_answers(arguments.against, count=300)
