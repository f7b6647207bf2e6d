"""The same features through the library, the command line, the HTTP API and the page.

A method does its feature once and gives the time of each step. It raises Unanswered unless it got a real answer.
An interface that lacks a feature has no such method.
"""

import json
import os
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from unittest import mock

import requests

from analyst import Analyst, open_files
from analyst.answers.answer import Answer
from analyst.answers.charts.vega import chart_spec
from analyst.answers.drill.clicks import crumbs_of
from analyst.answers.drill.links import linked_view
from analyst.answers.drill.views import ROWS, View
from analyst.answers.links import Params
from analyst.datasets.dataset import Dataset
from analyst.scorecard.cases import bundled_cases
from analyst.scorecard.runs import carry_out, start_run
from analyst.tools.exploring import explore
from analyst.ui.screens.data.uploads import MAX_UPLOAD_MB
from benchmarks import servers
from benchmarks.scaling import open_scaled, settings_for
from benchmarks.session import Session, visiting
from benchmarks.timing import environment, timed

CLICKS = 4  # from territory group to order lines
Times = list[float]


class Unanswered(Exception):
    pass


def require(holds: object, what: object) -> None:
    if not holds:
        raise Unanswered(what)


def whole_answer(dataset: Dataset, question: str) -> Answer:
    """The plan, the queries, the words and each chart's Vega-Lite."""
    answer = Analyst(dataset, "builtin").ask(question)
    for chart in answer.charts:
        chart_spec(chart, answer.currency)
    return answer


def drilled(start: Params, dataset: Dataset) -> Iterator[tuple[float, View, Answer]]:
    """Each view from `start` down to the order lines, by a click on the first row."""
    view = linked_view(start, dataset)
    while True:
        seconds, answer = timed(explore, view, dataset)
        require(answer.tables, answer.text)
        yield seconds, view, answer
        if view.by == ROWS:
            return
        view = view.into(crumbs_of(answer.tables[0], 0, None, dataset), dataset.model)


class Library:
    def __init__(self, dataset: Dataset) -> None:
        self.dataset = dataset

    def ask(self, question: str) -> Times:
        seconds, answer = timed(whole_answer, self.dataset, question)
        require(answer.status == "answered", f"{question} {answer.text}")
        return [seconds]

    def drill(self, start: Params) -> Times:
        return [seconds for seconds, _, _ in drilled(start, self.dataset)][1:]

    def briefing(self, week: str) -> Times:
        return [timed(lambda: Analyst(self.dataset).briefing(week).render("pdf"))[0]]

    def import_file(self, path: Path) -> Times:
        with tempfile.TemporaryDirectory() as scratch, mock.patch.dict(os.environ, ANALYST_HOME=scratch):
            seconds, imported = timed(open_files, path)
            totals = [Analyst(data).call("query_metric", metrics="units") for data in (imported, self.dataset)]
            require(totals[0].tables[0].rows == totals[1].tables[0].rows, totals[0].text)
            imported.engine.close()
        return [seconds]

    def scorecard(self, name: str) -> Times:
        run = start_run(Analyst(self.dataset, "builtin"))
        seconds, _ = timed(list, carry_out(run, bundled_cases(name), lambda: Analyst(self.dataset, "builtin")))
        require(run.percent("right") >= 90, run.misses)
        return [seconds]


class CommandLine:
    """Each time is a whole process's."""

    def __init__(self, settings: dict[str, str]) -> None:
        self.settings = settings

    def run(self, *arguments: str, **settings: str) -> tuple[float, str]:
        env = environment(self.settings | settings)
        seconds, done = timed(lambda: subprocess.run([*servers.ANALYST, *arguments], env=env, capture_output=True))
        require(done.returncode == 0, f"{arguments} {(done.stdout + done.stderr).decode()}")
        return seconds, done.stdout.decode()

    def ask(self, question: str) -> Times:
        seconds, printed = self.run("ask", question, "--json", "--data", "adventureworks")
        require(json.loads(printed)["status"] == "answered", printed)
        return [seconds]

    def briefing(self, week: str) -> Times:
        with tempfile.TemporaryDirectory() as scratch:
            return [self.run("briefing", "--data", "adventureworks", "--week", week, "--out", f"{scratch}/b.pdf")[0]]

    def import_file(self, path: Path) -> Times:
        with tempfile.TemporaryDirectory() as scratch:
            return [self.run("import", str(path), ANALYST_HOME=scratch)[0]]

    def scorecard(self, name: str) -> Times:
        return [self.run("scorecard", "--data", name, "--max-wrong", "100")[0]]


class Api:
    def __init__(self, address: str, dataset: Dataset) -> None:
        self.address, self.dataset = address, dataset

    def post(self, route: str, body: object) -> float:
        seconds, reply = timed(lambda: requests.post(f"{self.address}/{route}", json=body))
        require(reply.ok and reply.json()["status"] == "answered", reply.text)
        return seconds

    def ask(self, question: str) -> Times:
        return [self.post("ask", {"question": question})]

    def drill(self, start: Params) -> Times:
        """The breakdowns only: the API has no route to the order lines."""
        views = [view for _, view, _ in drilled(start, self.dataset)][1:-1]
        return [self.post("tools/query_metric", view.split(view.by).but(total=True).to_json()) for view in views]

    def briefing(self, week: str) -> Times:
        seconds, reply = timed(requests.get, f"{self.address}/briefing", {"period": week, "format": "pdf"})
        require(reply.content.startswith(b"%PDF"), reply.status_code)
        return [seconds]


class Page:
    """Each time runs from the browser's message to the server's last reply. Each job has a session of its own."""

    def __init__(self, address: str) -> None:
        self.address = address

    @contextmanager
    def at(self, page: str, params: Params | None = None) -> Iterator[Session]:
        with visiting(self.address) as session:
            session.open(page, {"data": ["adventureworks"], **(params or {})})
            yield session

    def ask(self, question: str) -> Times:
        with self.at("Ask") as session:
            seconds, _ = timed(session.ask, question)
            require(session.shows("Governed metrics"), session.headline)
        return [seconds]

    def drill(self, start: Params) -> Times:
        with self.at("Explore", start) as session:
            clicks = [timed(session.drill)[0] for _ in range(CLICKS)]
            require(session.headline.startswith("Order lines"), session.headline)
        return clicks

    def briefing(self, week: str) -> Times:
        with self.at("") as session:
            seconds, _ = timed(session.open, "Briefing", {"period": [week]})
            require(session.shows("Follow-ups"), session.headline)
        return [seconds]

    def import_file(self, path: Path) -> Times:
        if path.stat().st_size > MAX_UPLOAD_MB * 2**20:
            return []
        with self.at("Data") as session:
            seconds, _ = timed(session.upload, path)
            require(session.shows(path.stem.title()), session.headline)
        return [seconds]

    def scorecard(self, name: str) -> Times:
        with self.at("Scorecard", {"data": [name]}) as session:
            seconds, _ = timed(session.press, "Run")
            require("% right" in session.headline, session.headline)
        return [seconds]


@contextmanager
def interface(name: str, scale: int) -> Iterator[Library | CommandLine | Api | Page]:
    dataset, settings = open_scaled(scale), settings_for(scale)
    if name == "api":
        with servers.api(settings) as address:
            yield Api(address, dataset)
    elif name == "page":
        with servers.app(settings) as (address, _):
            yield Page(address)
    else:
        yield Library(dataset) if name == "library" else CommandLine(settings)
