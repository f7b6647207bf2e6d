"""Many visitors asking and clicking at once, on one freshly started app.

python -m benchmarks.load [--sessions 20] [--seconds 300] [--pause 4] [--seed 1] [--plain]

Every headline is checked against the library's for the same question. Memory is the resident size of the server and its
children. First, one visitor uses all that is heavy to load: a (scripted) model, free SQL, Python, a PNG and a PDF.
With --plain, nobody does.
"""

import argparse
import random
import threading
import time
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from statistics import median

import psutil

from analyst import Analyst
from analyst.datasets.dataset import Dataset
from analyst.llm import Reply
from analyst.llm.scripted import calls
from analyst.ui.parts.text import plain
from benchmarks import servers, workload
from benchmarks.interfaces import drilled, require
from benchmarks.scaling import open_scaled, settings_for
from benchmarks.session import PageError, Session, visiting
from benchmarks.timing import report, timed
from tests.provider import serving

DATA = {"data": ["adventureworks"]}
SAMPLE_SECONDS = 0.2
SPANS = 10  # that memory is reported for
# How often a visitor takes up each errand. An errand is several actions.
ERRANDS = {"converse": 10, "drill": 6, "home": 2, "scan": 1, "briefing": 1}


class Expected:
    """Headlines, worked out with no other visitor about."""

    def __init__(self, dataset: Dataset, seed: int) -> None:
        def headlines(texts: list[str]) -> list[tuple[str, str]]:
            return [(text, Analyst(dataset, "builtin").ask(text).headline) for text in texts]

        # In a conversation, a metric alone is a follow-up.
        whole = [asked for asked in workload.questions(200, seed) if asked.split or asked.member or asked.period]
        self.asks = headlines([question.text for question in whole])
        self.whys = headlines(workload.why_questions(30, seed))
        self.scans = [
            (year, Analyst(dataset).call("detect_anomalies", period=year).headline) for year in ("2023", "2024")
        ]
        self.briefings = [(week, Analyst(dataset).briefing(week).headline) for week in workload.weeks(4, seed)]
        self.drills = [
            (start, [answer.headline for _, _, answer in drilled(start, dataset)])
            for start in workload.drill_starts(12, seed)
        ]


@dataclass
class Tally:
    seconds: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    errors: list[str] = field(default_factory=list)
    mixed_up: list[str] = field(default_factory=list)


class TimeIsUp(Exception):
    pass


@dataclass
class Visitor:
    session: Session
    expected: Expected
    tally: Tally
    chance: random.Random
    pause: float
    until: float

    def visit(self) -> None:
        with suppress(TimeIsUp):
            while True:
                [errand] = self.chance.choices(list(ERRANDS), list(ERRANDS.values()))
                try:
                    getattr(self, errand)()
                except PageError as error:
                    self.tally.errors.append(str(error))

    def act(self, kind: str, headline: str | None, action: Callable[..., object], *arguments: object) -> None:
        time.sleep(self.chance.uniform(0.5, 1.5) * self.pause)
        if time.monotonic() > self.until:
            raise TimeIsUp
        self.tally.seconds[kind].append(timed(action, *arguments)[0])
        if headline and not self.session.leads_with(plain(headline)):
            self.tally.mixed_up.append(f"{arguments}: {self.session.headline!r} in place of {headline!r}")

    def home(self) -> None:
        self.act("open a page", None, self.session.open, "", DATA)

    def converse(self) -> None:
        self.act("open a page", None, self.session.open, "Ask", DATA)
        for _ in range(self.chance.randint(2, 6)):
            kind, listed = ("why", self.expected.whys) if self.chance.random() < 0.2 else ("ask", self.expected.asks)
            question, headline = self.chance.choice(listed)
            self.act(kind, headline, self.session.ask, question)

    def drill(self) -> None:
        start, (first, *later) = self.chance.choice(self.expected.drills)
        self.act("open a page", first, self.session.open, "Explore", DATA | start)
        for headline in later:
            self.act("drill", headline, self.session.drill)

    def scan(self) -> None:
        year, headline = self.chance.choice(self.expected.scans)
        self.act("scan", headline, self.session.open, "Anomalies", DATA | {"period": [year]})
        self.home()  # on leaving, Streamlit drops the parameters that this page binds, even from another's address

    def briefing(self) -> None:
        week, headline = self.chance.choice(self.expected.briefings)
        self.act("briefing", headline, self.session.open, "Briefing", DATA | {"period": [week]})


def megabytes(server: psutil.Process) -> float:
    total = 0
    for process in (server, *server.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            total += process.memory_info().rss
    return total / 1e6


def memory_during(server: psutil.Process, work: Callable[[], object]) -> list[float]:
    samples, done = [megabytes(server)], threading.Event()
    with ThreadPoolExecutor(1) as pool:
        working = pool.submit(work)
        working.add_done_callback(lambda _: done.set())
        while not done.wait(SAMPLE_SECONDS):
            samples.append(megabytes(server))
        working.result()
    return [*samples, megabytes(server)]


def use_everything(address: str) -> None:
    with visiting(address) as session:
        session.open("Ask", DATA)
        session.ask("Show revenue by territory")
        require(session.download("PNG").startswith(b"\x89PNG"), "a PNG")
        session.ask("What is the kurtosis of the lines?")
        require(session.shows("Free SQL"), session.headline)
        session.open("Briefing", DATA)
        require(session.download("PDF").startswith(b"%PDF"), "a PDF")


def run(sessions: int, seconds: float, pause: float, seed: int, is_plain: bool) -> bool:
    expected, tally = Expected(open_scaled(1), seed), Tally()

    def visit(number: int) -> None:
        with visiting(address) as session:
            Visitor(session, expected, tally, random.Random(f"{seed} {number}"), pause, until).visit()

    with serving() as provider, servers.app(settings_for(1) | provider.settings) as (address, process):
        sql = calls("run_sql", query="SELECT revenue FROM sales WHERE date = DATE '2024-01-02'")
        provider.script(sql, calls("run_python", code="df.kurt()"), Reply("Here is the result."))
        server = psutil.Process(process.pid)
        if not is_plain:
            loading = memory_during(server, lambda: use_everything(address))
            print(f"Loading everything: at most {max(loading):.0f} MB, then {loading[-1]:.0f} MB")
        until, cpu = time.monotonic() + seconds, sum(server.cpu_times()[:2])
        with ThreadPoolExecutor(sessions) as pool:
            memory = memory_during(server, lambda: list(pool.map(visit, range(sessions))))
        cpu = sum(server.cpu_times()[:2]) - cpu
    print(f"{sessions} sessions for {seconds:.0f} s, {pause:g} s between actions; the server used {cpu:.0f} s of CPU")
    summarise(tally, memory)
    return not (tally.errors or tally.mixed_up)


def summarise(tally: Tally, memory: list[float]) -> None:
    every = [seconds for kind in tally.seconds.values() for seconds in kind]
    for kind, seconds in {**tally.seconds, "all actions": every}.items():
        report(f"  {kind}", seconds)
    spans = (memory[len(memory) * n // SPANS : len(memory) * (n + 1) // SPANS] for n in range(SPANS))
    print(f"  {sum(seconds <= 1 for seconds in every) / len(every):.1%} within 1 s")
    print(f"  MB: at most {max(memory):.0f}; by tenth of the run", *(f"{median(span):.0f}" for span in spans))
    print(f"  {len(tally.errors)} errors, {len(tally.mixed_up)} mixed-up answers")
    for fault in (*tally.errors, *tally.mixed_up)[:10]:
        print(f"    {fault}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sessions", type=int, default=20)
    parser.add_argument("--seconds", type=float, default=300)
    parser.add_argument("--pause", type=float, default=4, help="the mean seconds between a visitor's actions")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--plain", dest="is_plain", action="store_true")
    raise SystemExit(not run(**vars(parser.parse_args())))
