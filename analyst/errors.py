"""Failures that a reader is told about in words. Each one carries the status of the answer that reports it."""

from collections.abc import Iterable
from typing import ClassVar, Literal

from pydantic import ValidationError
from rapidfuzz import fuzz, process, utils

Status = Literal["answered", "clarify", "not_in_data", "refused", "estimate", "not_understood", "error"]


class AnalystError(Exception):
    """`message` names the cause; `hint` says how to put it right."""

    status: ClassVar[Status] = "error"

    def __init__(self, message: str, hint: str = "") -> None:
        super().__init__(f"{message} {hint}".strip())
        self.message = message
        self.hint = hint


class BadCall(AnalystError):
    """A tool was called with arguments that it cannot use."""


class BadData(AnalystError):
    """A file, model or data set cannot be read."""


class Ambiguous(AnalystError):
    status = "clarify"


class Refused(AnalystError):
    status = "refused"


class NotInData(AnalystError):
    status = "not_in_data"

    def __init__(self, topic: str, hint: str = "") -> None:
        super().__init__(f"The data does not include {topic}.", hint)


UNEXPECTED = AnalystError("Something went wrong inside the analyst.", "The details are in its log.")


def nearest(name: str, choices: Iterable[str], count: int = 3, likeness: int = 0) -> list[str]:
    """The choices most like `name`, for hints.

    >>> nearest("revnue", ["cost", "revenue"], count=1)
    ['revenue']
    """
    found = process.extract(
        name, list(choices), scorer=fuzz.ratio, processor=utils.default_process, limit=count, score_cutoff=likeness
    )
    return [choice for choice, _, _ in found]


def no_such(kind: str, name: str, choices: Iterable[str]) -> BadCall:
    close = ", ".join(nearest(name, choices))
    return BadCall(f"There is no {kind} called {name!r}.", f"The nearest are {close}." if close else "")


def describe_invalid(error: ValidationError) -> str:
    """Pydantic's complaints on one line, without its links and type codes."""
    complaints = (
        (".".join(map(str, problem["loc"])), problem["msg"].removeprefix("Value error, ")) for problem in error.errors()
    )
    return "; ".join(f"{where}: {what}" if where else what for where, what in complaints)
