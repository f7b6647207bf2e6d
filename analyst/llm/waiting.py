"""Waiting for a model, in a way that shows its status and can be cut short."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from dataclasses import dataclass, field
from typing import TypeVar

from analyst.errors import AnalystError
from analyst.tools.toolbox import Turn

T = TypeVar("T")

SECONDS_A_QUESTION = 90.0
GLANCE = 0.05


class NoModel(AnalystError):
    """No model could answer. The message says why."""


class Cancelled(AnalystError):
    def __init__(self) -> None:
        super().__init__("This question was stopped before it was answered.")


@dataclass
class Clock:
    """The time that one question may take, over all its rounds."""

    turn: Turn
    seconds: float = SECONDS_A_QUESTION
    started: float = field(default_factory=time.monotonic)
    stage: str = ""  # said before each status, such as which step this is
    _shown: str = ""

    @property
    def left(self) -> float:
        return self.started + self.seconds - time.monotonic()

    def tick(self, doing: str) -> None:
        if self.turn.cancelled.is_set():
            raise Cancelled
        if self.left <= 0:
            raise NoModel(f"The model did not finish within {self.seconds:.0f} seconds.")
        status = f"{self.stage}: {doing}" if self.stage else doing
        if self.turn.on_status and status != self._shown:
            self._shown = status
            self.turn.on_status(status)

    def sleep(self, seconds: float, doing: str) -> None:
        until = time.monotonic() + seconds
        while (remaining := until - time.monotonic()) > 0:
            self.tick(doing)
            time.sleep(min(GLANCE, remaining))

    def wait_for(self, work: Callable[[], T], doing: str) -> T:
        """A request cannot be interrupted, so it runs on a thread of its own, which is left to end by itself."""
        self.tick(doing)
        future: Future[T] = Future()

        def run() -> None:
            try:
                future.set_result(work())
            except Exception as error:
                future.set_exception(error)

        threading.Thread(target=run, daemon=True).start()
        while not wait([future], GLANCE).done:
            self.tick(doing)
        return future.result()
