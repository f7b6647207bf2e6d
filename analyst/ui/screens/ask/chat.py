"""One visitor's conversation. A question runs on a thread of its own, so that a rerun neither stops nor repeats it."""

import logging
import secrets
import threading
import time
from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import dataclass, field
from functools import partial

from analyst.answers.answer import Answer, Finding
from analyst.answers.links import Params, link_params
from analyst.conversation import Analyst
from analyst.errors import UNEXPECTED, AnalystError
from analyst.tools.toolbox import Toolbox, Turn
from analyst.ui.screens.ask.archive import Archive, KeptAnswer

UNLINKED = "answer"  # in the address, it names an answer that only its own session can show
ANSWERS_KEPT = 40
LATEST_KEYS = 4  # enough that a late click on one answer is not taken for a click on another
CELLS_KEPT = 500_000  # about 25 MB


@dataclass(eq=False)
class Exchange:
    number: int
    question: str
    toolbox: Toolbox  # what a follow-up to it builds on
    link: Params | None = None  # the link that it was opened from
    name: str = field(default_factory=lambda: secrets.token_hex(3))  # unlike its number, no later session has it
    turn: Turn = field(default_factory=Turn)
    is_new: bool = False  # it was asked a moment ago, and has not been shown yet
    status: str = "Working it out"
    started: float = field(default_factory=time.monotonic)
    answer: Answer | None = None
    finished: threading.Event = field(default_factory=threading.Event)

    def run(self, work: Callable[[Turn], Answer], on_answer: Callable[[Answer], None]) -> None:
        self.turn.on_status = lambda status: setattr(self, "status", status)
        try:
            answer = work(self.turn)
        except Exception:
            logging.getLogger(__name__).exception("A question failed")
            answer = Answer.of(Finding.of_error(UNEXPECTED))
        if not self.turn.cancelled.is_set():
            self.answer = answer
        try:
            if self.answer is answer:
                on_answer(answer)
        finally:
            self.finished.set()

    def stop(self, why: str) -> None:
        if not self.finished.is_set():
            self.turn.cancelled.set()
            self.answer = Answer(status="error", headline=why, question=self.question)
            self.finished.set()

    @property
    def address(self) -> Params:
        """Its link if it can have one, so that a reload or a copied address opens it again."""
        return self.link or (self.answer and link_params(self.answer)) or {UNLINKED: [self.name]}

    def is_at(self, address: Params) -> bool:
        return address in (self.address, {UNLINKED: [self.name]})

    @property
    def key(self) -> str:
        """For its widgets. Streamlit never forgets a key, so those of forgotten answers are used again."""
        return f"answer {self.number % ANSWERS_KEPT}"

    @property
    def key_while_latest(self) -> str:
        """Most answers are never unfolded again, and so need no widgets of their own."""
        return f"latest answer {self.number % LATEST_KEYS}"

    @property
    def cells(self) -> int:
        findings = [self.answer, *(step.finding for step in self.answer.steps)] if self.answer else []
        tables = {id(table.rows): table for finding in findings if finding for table in finding.tables}
        return sum(len(table.rows) * len(table.columns) for table in tables.values())


def _new_name() -> str:
    return secrets.token_hex(6)


@dataclass
class Chat:
    analyst: Analyst
    archive: Archive | None = None  # with none, it ends with the visit
    name: str = field(default_factory=_new_name)  # in the archive
    kept: list[KeptAnswer] = field(default_factory=list)
    failure: AnalystError | None = None  # why the archive lacks its last answer
    exchanges: list[Exchange] = field(default_factory=list)
    forgotten: int = 0  # how many early answers were let go, to bound memory
    shown: Exchange | None = None  # the latest, unless the visitor has gone back

    def start(self, question: str, work: Callable[[Turn], Answer], link: Params | None = None) -> Exchange:
        """It follows on from the answer on show."""
        return self._start(question, work, partial(self._keep, is_asked=link is None), link)

    def reopen(self, name: str, answers: Sequence[KeptAnswer]) -> Exchange:
        """Carry on a kept conversation, in place of this one. Gives its last exchange."""
        self.clear()
        self.name, self.kept, self.forgotten = name, list(answers), max(len(answers) - ANSWERS_KEPT, 0)
        for past in answers[self.forgotten :]:
            self._start(past.question, partial(self._again, past), lambda _: None).finished.wait()
        return self.exchanges[-1]

    def clear(self) -> None:
        self.stop()
        old = self.analyst
        self.analyst = Analyst(old.dataset, old.planner, old.models, old.reports)
        self.name, self.kept, self.exchanges = _new_name(), [], []
        self.forgotten, self.shown, self.failure = 0, None, None

    def _again(self, past: KeptAnswer, _: Turn) -> Answer:
        return past.again(self.analyst)

    def _keep(self, answer: Answer, is_asked: bool) -> None:
        """A link that was only opened is no conversation yet."""
        if not self.archive:
            return
        self.kept.append(KeptAnswer.of(answer))
        try:
            if is_asked:
                self.archive.save(self.name, self.kept)
                self.failure = None
        except AnalystError as error:
            self.failure = error.with_traceback(None)

    def _start(
        self,
        question: str,
        work: Callable[[Turn], Answer],
        on_answer: Callable[[Answer], None],
        link: Params | None = None,
    ) -> Exchange:
        self.stop("Stopped, because you asked something else.")
        while len(self.exchanges) >= ANSWERS_KEPT or sum(past.cells for past in self.exchanges[:-1]) > CELLS_KEPT:
            del self.exchanges[0]
            self.forgotten += 1
        self.analyst.toolbox = (
            copy(self.shown.toolbox) if self.shown else Toolbox(self.analyst.dataset, self.analyst.reports)
        )
        exchange = self.shown = Exchange(self.forgotten + len(self.exchanges), question, self.analyst.toolbox, link)
        self.exchanges.append(exchange)
        threading.Thread(target=exchange.run, args=[work, on_answer], name="question", daemon=True).start()
        return exchange

    def turn_to(self, address: Params) -> None:
        """Show the exchange that an address names, or none."""
        if not (self.shown and self.shown.is_at(address)):
            self.shown = next((past for past in reversed(self.exchanges) if past.is_at(address)), None)

    def stop(self, why: str = "Stopped.") -> None:
        if self.exchanges:
            self.exchanges[-1].stop(why)
