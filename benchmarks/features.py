"""How long each feature takes through each interface, as AdventureWorks grows.

python -m benchmarks.features [--through library page] [--scales 1 100] [--features ask why] [--seed 1]

The first job of each feature loads its code and profiles the data, so its time is given apart. No job repeats.
"""

import argparse
from collections.abc import Sequence
from pathlib import Path

import duckdb

from benchmarks import workload
from benchmarks.interfaces import Unanswered, interface
from benchmarks.scaling import SCALES, folder_for, open_scaled
from benchmarks.session import PageError
from benchmarks.timing import duration, report

INTERFACES = ("library", "cli", "api", "page")
# For each feature: the interface's method, and how many jobs there are at 1x through the library.
FEATURES = {
    "ask": ("ask", 100),
    "why": ("ask", 30),
    "scan": ("ask", 6),
    "drill": ("drill", 8),
    "briefing": ("briefing", 8),
    "import": ("import_file", 2),
    "scorecard": ("scorecard", 1),
}
LONG = ("import", "scorecard")
EXPORTED = "order_id, date, customer, territory, channel, category, product, units, round(revenue, 2) AS revenue"


def export(scale: int) -> Path:
    """The order lines as one CSV file."""
    path = folder_for(scale) / "export.csv"
    if not path.exists():
        draft, database = path.with_suffix(".draft"), open_scaled(scale).engine.path
        with duckdb.connect() as connection:
            connection.execute("SET enable_progress_bar = false")
            connection.execute(f"ATTACH '{database}' AS built (READ_ONLY)")
            connection.sql(f"SELECT {EXPORTED} FROM built.sales").write_csv(str(draft))
        draft.rename(path)
    return path


def job_count(feature: str, through: str, scale: int) -> int:
    """Fewer where each is slow, so that the whole takes minutes."""
    full = FEATURES[feature][1]
    if full == 1 or (feature in LONG and (scale > 1 or through == "cli")):
        return 1
    share = {"library": 1, "api": 3, "page": 3, "cli": 12}[through] * (2 if scale > 10 else 1)
    return max(2, full // share)


def jobs(feature: str, count: int, scale: int, seed: int) -> Sequence[object]:
    makers = {
        "ask": lambda: [question.text for question in workload.questions(count, seed)],
        "why": lambda: workload.why_questions(count, seed),
        "scan": lambda: [workload.scan_question(period) for period in workload.SCANNED[:count]][::-1],
        "drill": lambda: workload.drill_starts(count, seed),
        "briefing": lambda: workload.weeks(count, seed),
        "import": lambda: [export(scale)] * count,
        "scorecard": lambda: ["adventureworks"] * count,
    }
    return makers[feature]()


def measure(user: object, through: str, scale: int, feature: str, seed: int) -> bool:
    what, method = f"{scale}x {through} {feature}", getattr(user, FEATURES[feature][0], None)
    try:
        first, *later = map(method, jobs(feature, job_count(feature, through, scale), scale, seed)) if method else [[]]
    except (Unanswered, PageError) as error:
        print(f"{what:<42} FAILED: {error}", flush=True)
        return False
    if not first:
        print(f"{what:<42} not offered", flush=True)
    elif through == "cli" or not later:
        report(what, [seconds for job in (first, *later) for seconds in job])
    else:
        report(f"{what} (first {duration(first[0])})", [seconds for job in later for seconds in job])
    return True


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--through", nargs="+", choices=INTERFACES, default=INTERFACES)
    parser.add_argument("--scales", nargs="+", type=int, help="by default 1 and 100, and 10 too through the library")
    parser.add_argument("--features", nargs="+", choices=FEATURES, help="at 100x, the long ones run only if named")
    parser.add_argument("--seed", type=int, default=1)
    arguments, passed = parser.parse_args(), []
    for through in arguments.through:
        for scale in arguments.scales or (SCALES if through == "library" else (1, 100)):
            features = arguments.features or [name for name in FEATURES if scale < 100 or name not in LONG]
            with interface(through, scale) as user:
                passed += [measure(user, through, scale, feature, arguments.seed) for feature in features]
    raise SystemExit(not all(passed))
