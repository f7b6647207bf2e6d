"""Fuzz the parsers and the tools, side by side.

python -m benchmarks.fuzz [--minutes 10] [--seed 0] [questions | calls | periods | files]

An input passes if it is read or is refused in words. Any other exception, the end of the process, or more CPU time
than its limit is a failure. The first input of each distinct failure is kept in --finds. Exits with 1 if there is one.
"""

import argparse
import faulthandler
import json
import logging
import multiprocessing
import os
import random
import resource
import signal
import sys
import tempfile
import time
import traceback
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from functools import cache
from multiprocessing.connection import Connection
from pathlib import Path

import duckdb

from analyst import Analyst, open_files
from analyst.answers.answer import Answer
from analyst.answers.terminal import as_text
from analyst.datasets.dataset import Dataset
from analyst.datasets.registry import open_dataset
from analyst.datasets.side.attaching import attached
from analyst.datasets.side.reading import read_side_table
from analyst.errors import AnalystError
from analyst.planners.replay import read_recording
from analyst.scorecard.cases import read_cases
from analyst.semantic.calendar import Calendar
from analyst.semantic.model import SemanticModel
from analyst.semantic.period_text import parse_period
from analyst.semantic.periods import Period
from benchmarks import fuzz_calls, fuzz_files, fuzz_words

MEMORY_BYTES = 4 * 2**30
STALL_SECONDS = 120  # by the clock, for a hang that uses no CPU
CALENDARS = [None] + [
    Calendar(Period(date.fromisoformat(first), date.fromisoformat(last)), fiscal_start, date(2026, 10, 2))
    for first, last in [("2024-01-01", "2026-09-30"), ("2024-02-29", "2024-02-29"), ("1900-01-01", "2199-12-31")]
    for fiscal_start in (1, 7)
]

Input = tuple[str, bytes]  # a name that says how it is read, and its content


@cache
def _dataset(name: str) -> Dataset:
    return open_dataset(name)


def _any_dataset(rng: random.Random) -> str:
    return rng.choice(["retailer", *(["adventureworks"] if os.environ.get("ANALYST_ADVENTUREWORKS_DIR") else [])])


def make_conversation(rng: random.Random) -> Input:
    name = _any_dataset(rng)
    return name, "\x1e".join(fuzz_words.conversation(rng, _dataset(name))).encode("utf-8", "surrogatepass")


def try_conversation(name: str, content: bytes) -> str:
    analyst = Analyst(_dataset(name), planner="builtin")
    for question in content.decode("utf-8", "surrogatepass").split("\x1e"):
        answer = analyst.ask(question)
        _show(answer)
    return answer.status


def make_call(rng: random.Random) -> Input:
    name = _any_dataset(rng)
    return name, json.dumps(fuzz_calls.call(rng, _dataset(name))).encode()


def try_call(name: str, content: bytes) -> str:
    call = json.loads(content)
    answer = Analyst(_dataset(name), planner="builtin").call(call["tool"], **call["arguments"])
    _show(answer)
    return answer.status


def _show(answer: Answer) -> None:
    assert not answer.headline.startswith("The query failed"), answer.headline  # the SQL was ours
    as_text(answer)
    json.dumps(answer.to_dict(), allow_nan=False)


def make_period(rng: random.Random) -> Input:
    return str(rng.randrange(len(CALENDARS))), fuzz_words.period(rng).encode("utf-8", "surrogatepass")


def try_period(name: str, content: bytes) -> str:
    try:
        period = parse_period(content.decode("utf-8", "surrogatepass"), CALENDARS[int(name)])
    except ValueError:
        return "refused"
    assert period.start <= period.end and period.label
    assert parse_period(period.code) == period, "its code reads as another period"
    return "read"


def try_file(name: str, content: bytes) -> str:
    try:
        if name == "model.yaml":
            model = SemanticModel.from_yaml(content.decode(errors="replace"))
            assert SemanticModel.from_yaml(model.to_yaml()) == model
        elif name == "cases.yaml":
            read_cases(content)
        elif name == "recording.json":
            list(read_recording(content).frames())
        else:
            _try_table(name, content)
    except AnalystError as error:
        if isinstance(error.__cause__, duckdb.Error):  # the SQL was ours, so these are not words for a user
            raise error.__cause__ from None
        return f"{name} refused"
    return f"{name} read"


def _try_table(name: str, content: bytes) -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, name)
        path.write_bytes(content)
        if path.stem == "side":
            dataset = attached(_dataset("retailer"), read_side_table(path))
            _show(Analyst(dataset).call(f"compare_{next(iter(dataset.side_tables))}"))
        else:
            dataset = open_files(path, dates="day-first", decimal="point")
            _show(Analyst(dataset).call("query_metric", grain="year"))
            dataset.engine.close()


@dataclass(frozen=True)
class Target:
    make: Callable[[random.Random], Input]
    attempt: Callable[[str, bytes], str]
    cpu_seconds: float  # for one input


TARGETS = {
    "questions": Target(make_conversation, try_conversation, 10),
    "calls": Target(make_call, try_call, 10),
    "periods": Target(make_period, try_period, 1),
    "files": Target(fuzz_files.any_file, try_file, 10),
}


class _Reraise(logging.Handler):
    """`Analyst` logs an unexpected exception and answers in words. Here that counts as a crash."""

    def emit(self, record: logging.LogRecord) -> None:
        if record.exc_info and record.exc_info[1]:
            raise record.exc_info[1]


def _work(name: str, seed: int, pipe: Connection) -> None:
    target = TARGETS[name]
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_BYTES, MEMORY_BYTES))
    logging.getLogger("analyst").addHandler(_Reraise())
    faulthandler.register(signal.SIGPROF, all_threads=False, chain=True)  # says where it hung, then ends the process
    while True:
        given = target.make(random.Random(seed))
        pipe.send(given)
        started, outcome, failure = time.process_time(), "failed", None
        signal.setitimer(signal.ITIMER_PROF, target.cpu_seconds)
        try:
            outcome = target.attempt(*given)
        except BaseException as error:  # a panic in a Rust library is not an Exception
            failure = (_place(error), traceback.format_exc(limit=-5))
        signal.setitimer(signal.ITIMER_PROF, 0)
        pipe.send((outcome, failure, time.process_time() - started))
        seed += 1


def _place(error: BaseException) -> str:
    frames = traceback.extract_tb(error.__traceback__)
    last = next((frame for frame in reversed(frames) if "analyst" in Path(frame.filename).parts), frames[-1])
    return f"{type(error).__name__} in {Path(last.filename).name}, {last.name}"


@dataclass
class Run:
    name: str
    seed: int
    finds: Path
    outcomes: Counter[str] = field(default_factory=Counter)
    failures: Counter[str] = field(default_factory=Counter)
    cpu_seconds: float = 0
    slowest: float = 0

    def until(self, deadline: float) -> None:
        context = multiprocessing.get_context("spawn")
        while time.monotonic() < deadline:
            ours, theirs = context.Pipe(duplex=False)
            worker = context.Process(target=_work, args=(self.name, self.seed, theirs), daemon=True)
            worker.start()
            theirs.close()
            try:
                while time.monotonic() < deadline and self._follow(ours.recv(), ours, worker):
                    pass
            finally:
                worker.kill()
                worker.join()

    def _follow(self, given: Input, pipe: Connection, worker: multiprocessing.process.BaseProcess) -> bool:
        """Record what became of one input. False if the worker did not live through it."""
        report = None
        with suppress(EOFError):
            report = pipe.recv() if pipe.poll(STALL_SECONDS) else None
        if report:
            outcome, failure, seconds = report
        else:
            worker.join(1)
            is_hang = worker.exitcode in (None, -signal.SIGPROF)
            outcome, seconds = "failed", TARGETS[self.name].cpu_seconds * is_hang
            failure = (f"hang at seed {self.seed}" if is_hang else f"exit {worker.exitcode} on {given[0]}", "")
        if failure:
            self._keep(given, *failure)
        self.outcomes[outcome] += 1
        self.cpu_seconds, self.slowest = self.cpu_seconds + seconds, max(self.slowest, seconds)
        self.seed += 1
        return report is not None

    def _keep(self, given: Input, place: str, details: str) -> None:
        self.failures[place] += 1
        if self.failures[place] == 1:
            self.finds.mkdir(parents=True, exist_ok=True)
            path = self.finds / f"{self.name}-{self.seed}-{given[0]}"
            path.write_bytes(given[1])
            print(f"FAILED {place}: {path} {given[1][:200]!r}\n{details}", file=sys.stderr, flush=True)

    def report(self, seconds: float) -> str:
        lines = [
            f"{self.name}: {self.outcomes.total():,} inputs in {seconds:.0f} s ({self.cpu_seconds:.0f} s of CPU in the"
            f" product, slowest {self.slowest:.2f} s), {len(self.failures)} distinct failures",
            "  " + ", ".join(f"{outcome} {count:,}" for outcome, count in sorted(self.outcomes.items())),
            *(f"  {count:,} x {place}" for place, count in self.failures.most_common()),
        ]
        return "\n".join(lines)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="*", default=list(TARGETS), help=", ".join(TARGETS))
    parser.add_argument("--minutes", type=float, default=10)
    parser.add_argument("--seed", type=int, default=0, help="of the first input; each later one takes the next")
    parser.add_argument("--finds", type=Path, default=Path(tempfile.gettempdir(), "analyst-fuzz"))
    options = parser.parse_args()
    if unknown := set(options.targets) - set(TARGETS):
        parser.error(f"there is no target called {min(unknown)}")
    runs, started = [Run(name, options.seed, options.finds) for name in options.targets], time.monotonic()
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(len(runs)) as pool:
        os.environ.update(ANALYST_HOME=scratch, TMPDIR=scratch)
        list(pool.map(lambda run: run.until(started + 60 * options.minutes), runs))
    print("\n".join(run.report(time.monotonic() - started) for run in runs))
    sys.exit(any(run.failures for run in runs))


if __name__ == "__main__":
    main()
