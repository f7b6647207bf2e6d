"""`Analyst`: one conversation about one data set."""

import time
from dataclasses import replace
from pathlib import Path
from typing import Any

from analyst.answers.answer import Answer, Finding, Suggestion, Usage
from analyst.datasets.dataset import Dataset
from analyst.datasets.registry import open_dataset, open_default
from analyst.errors import AnalystError, BadCall
from analyst.llm import Models
from analyst.tools.toolbox import Toolbox, Turn

PLANNERS = ("auto", "builtin", "llm")
MAX_QUESTION_LENGTH = 2000


class Analyst:
    """Ask questions, or call tools by name. Making one is cheap.

    `data` is a data set's name, a file's path or an open Dataset; with none, it is AdventureWorks if that can be had.
    `models` holds a visitor's own keys, allowance and choice of model; with none, the settings decide.
    """

    def __init__(
        self, data: str | Path | Dataset | None = None, planner: str = "auto", models: Models | None = None
    ) -> None:
        if planner not in PLANNERS:
            raise BadCall(f"There is no planner called {planner!r}.", f"Choose one of {', '.join(PLANNERS)}.")
        self.notice = ""
        if data is None:
            data, self.notice = open_default()
        self.dataset = data if isinstance(data, Dataset) else open_dataset(data)
        self.planner = planner
        self.models = models or Models()
        self.toolbox = Toolbox(self.dataset)

    def ask(self, question: str, turn: Turn | None = None) -> Answer:
        """Answer a question. Pass a `turn` to follow its progress or to cancel it."""
        started, turn = time.perf_counter(), turn or Turn()
        try:
            finding, usage = self._plan(question, turn)
        except AnalystError as error:
            finding, usage = Finding.of_error(error), Usage("none")
        return self._answer(question, finding, turn, usage, started)

    def call(self, tool: str, /, **arguments: Any) -> Answer:
        """Run one tool, with no planner."""
        started, turn = time.perf_counter(), Turn()
        return self._answer("", self.toolbox.call(tool, arguments, turn), turn, Usage("none"), started)

    def follow(self, suggestion: Suggestion, turn: Turn | None = None) -> Answer:
        """Answer one of an answer's suggested next questions."""
        if suggestion.call is None:
            return self.ask(suggestion.text, turn)
        return replace(self.call(suggestion.call.tool, **suggestion.call.arguments), question=suggestion.text)

    def _plan(self, question: str, turn: Turn) -> tuple[Finding, Usage]:
        from analyst.planners import builtin

        if len(question) > MAX_QUESTION_LENGTH:
            raise BadCall(f"A question may have at most {MAX_QUESTION_LENGTH:,} characters.")
        return builtin.answer(question, self.toolbox, turn), Usage("builtin")

    def _answer(self, question: str, finding: Finding, turn: Turn, usage: Usage, started: float) -> Answer:
        if self.notice:
            finding = replace(finding, notes=(self.notice, *finding.notes))
        return Answer.of(
            finding,
            question=question,
            steps=tuple(turn.steps),
            usage=replace(usage, seconds=time.perf_counter() - started),
            currency=self.dataset.model.currency,
        )
