"""`Analyst`: one conversation about one data set."""

import logging
import time
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from analyst.answers.answer import Answer, Finding, Suggestion, Usage
from analyst.datasets.dataset import Dataset
from analyst.datasets.files.library import Paths, chosen, files_at
from analyst.datasets.registry import open_dataset, open_default
from analyst.datasets.side.attaching import attached
from analyst.datasets.side.matching import match_note
from analyst.errors import UNEXPECTED, AnalystError, BadCall
from analyst.llm import Cancelled, Models
from analyst.reports.shelf import Shelf
from analyst.tools.toolbox import Toolbox, Turn

if TYPE_CHECKING:
    from analyst.briefing import Briefing
    from analyst.packs import Pack
    from analyst.semantic.periods import Period

PLANNERS = ("auto", "builtin", "llm")
MAX_QUESTION_LENGTH = 2000
TURNS_CARRIED = 4  # the questions and queries that a model is reminded of


class Analyst:
    """Ask questions, or call tools by name. Making one is cheap.

    `data` is a data set's name, a file's path or an open Dataset; with none, it is AdventureWorks if that can be had.
    `models` holds a visitor's own keys, allowance and choice of model; with none, the settings decide.
    `reports` is where they are saved: by default this machine's folder, but for an open Dataset, which saves nothing.
    """

    def __init__(
        self,
        data: Paths | Dataset | None = None,
        planner: str = "auto",
        models: Models | None = None,
        reports: Shelf | None = None,
    ) -> None:
        if planner not in PLANNERS:
            raise BadCall(f"There is no planner called {planner!r}.", f"Choose one of {', '.join(PLANNERS)}.")
        self.notice = ""
        is_own = not isinstance(data, Dataset)
        if data is None:
            data, self.notice = open_default()
        self.dataset = data if isinstance(data, Dataset) else open_dataset(data)
        self.planner = planner
        self.models = models or Models()
        self.reports = reports or (Shelf.saved(self.dataset.model.name) if is_own else Shelf())
        self.toolbox = Toolbox(self.dataset, self.reports)
        self._earlier: deque[tuple[str, Finding]] = deque(maxlen=TURNS_CARRIED)

    def anew(self, models: Models | None = None) -> "Analyst":
        """Another conversation, with the same data and planner."""
        other = Analyst(self.dataset, self.planner, models, self.reports.private())
        other.notice = self.notice
        return other

    def ask(self, question: str, turn: Turn | None = None) -> Answer:
        """Answer a question. Pass a `turn` to follow its progress or to cancel it."""
        started, turn = time.perf_counter(), turn or Turn()
        answer = _safely(lambda: self._plan(question, turn), "llm" if self.planner == "llm" else "builtin")
        if not turn.cancelled.is_set():
            self._remember(question[:MAX_QUESTION_LENGTH], answer)
        return self._finish(replace(answer, question=question), turn, started)

    def call(self, tool: str, /, **arguments: Any) -> Answer:
        """Run one tool, with no planner."""
        started, turn = time.perf_counter(), Turn()
        answer = _safely(lambda: Answer.of(self.toolbox.call(tool, arguments, turn)), "none")
        if answer.call:
            self._remember("", answer)
        return self._finish(answer, turn, started)

    def follow(self, suggestion: Suggestion, turn: Turn | None = None) -> Answer:
        """Answer one of an answer's suggested next questions."""
        if suggestion.call is None:
            return self.ask(suggestion.text, turn)
        return replace(self.call(suggestion.call.tool, **suggestion.call.arguments), question=suggestion.text)

    def attach(self, path: str | Path, **choices: str) -> str:
        """Attach targets or competitors' prices to this conversation. Returns which of the file's names matched."""
        from analyst.datasets.side.reading import read_side_table

        table = read_side_table(files_at(path)[0], chosen(**choices))
        self.dataset = self.toolbox.dataset = attached(self.dataset, table)
        return match_note(self.dataset.side_tables[table.key], self.dataset.model)

    def briefing(
        self, period: "str | Period | None" = None, only: str | Sequence[str] = (), reword: bool = False
    ) -> "Briefing":
        """The one-page briefing for a week ("2025-06-23"), month ("2025-05") or quarter, and for all or one slice."""
        from analyst.briefing import write_briefing

        models = self.models if reword else None
        return write_briefing(self.dataset, period, only, models, self.notice, self.reports.explained)

    def report(
        self, name: str | Path, period: str | None = None, only: str | Sequence[str] = (), allow_code: bool = False
    ) -> "Pack":
        """A template or a saved report by its name, or a report's file by its Path, drawn for a period and a slice."""
        from analyst.datasets.binding import named_filter
        from analyst.packs import Pack
        from analyst.tools.reporting import draw, named_report

        filters = tuple(
            named_filter(text, self.dataset) for text in filter(None, [only] if isinstance(only, str) else only)
        )
        report = named_report(name, period, filters, self.dataset, self.reports)
        drawn = draw(report.allowing_code() if allow_code else report, self.dataset, self.reports)
        return Pack(replace(drawn, notice=self.notice))

    def _plan(self, question: str, turn: Turn) -> Answer:
        from analyst.planners import builtin, reports

        if len(question) > MAX_QUESTION_LENGTH:
            raise BadCall(f"A question may have at most {MAX_QUESTION_LENGTH:,} characters.")
        if turn.cancelled.is_set():
            raise Cancelled
        if finding := reports.answer(question, self.toolbox, turn):
            return Answer.of(finding, usage=Usage("builtin"))
        if self.planner == "builtin" or (self.planner == "auto" and not self.models.available):
            return Answer.of(builtin.answer(question, self.toolbox, turn), usage=Usage("builtin"))
        from analyst.planners import agent

        earlier = [agent.Earlier(*past) for past in self._earlier]
        outcome = agent.answer(question, self.toolbox, self.models, turn, earlier, is_auto=self.planner == "auto")
        return Answer.of(outcome.finding, usage=Usage(outcome.planner), findings=outcome.findings)

    def _remember(self, question: str, answer: Answer) -> None:
        """Without its tables, which may be large."""
        self._earlier.append(
            (question, Finding(headline=answer.headline, call=answer.call, suggestions=answer.suggestions))
        )

    def _finish(self, answer: Answer, turn: Turn, started: float) -> Answer:
        """The steps and the usage come from the log, never from a planner's account of itself."""
        rounds = [step for step in turn.steps if step.call.tool == "model" and step.tokens]
        usage = replace(
            answer.usage,
            model=rounds[-1].call.arguments["model"] if rounds else None,
            tokens=sum(step.tokens for step in rounds),
            rounds=len(rounds),
            seconds=time.perf_counter() - started,
        )
        notes = (self.notice, *answer.notes) if self.notice else answer.notes
        answer = replace(
            answer, notes=notes, steps=tuple(turn.steps), usage=usage, currency=self.dataset.model.currency
        )
        if answer.tier and answer.status in ("answered", "estimate") and not turn.cancelled.is_set():
            self.toolbox.last_answer = answer
        return answer


def _safely(work: Callable[[], Answer], planner: str) -> Answer:
    """A reader gets words, never a traceback."""
    try:
        return work()
    except AnalystError as error:
        return Answer.of(Finding.of_error(error), usage=Usage(planner))
    except Exception:
        logging.getLogger(__name__).exception("Could not answer")
        return Answer.of(Finding.of_error(UNEXPECTED), usage=Usage(planner))
