"""Conversations kept on one's own machine: a versioned JSON file each, of questions, words and calls."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path
from typing import Literal, Self

from pydantic import Field, ValidationError

from analyst.answers.answer import Answer, Call
from analyst.answers.links import link_params, parse_calls
from analyst.answers.parts import answer_parts
from analyst.conversation import Analyst
from analyst.datasets.saving import NO_ROOM, write_whole
from analyst.errors import BadData, Status
from analyst.semantic.model import Part
from analyst.settings import home
from analyst.tools.linked import linked_answer

NOT_RUN_AGAIN = "These are the words of the answer as it was given then. Ask again for today's figures."


class KeptAnswer(Part):
    question: str
    status: Status
    headline: str
    reading: str = ""
    calls: tuple[Call, ...] = ()  # with none, only its words can be shown again

    @classmethod
    def of(cls, answer: Answer) -> Self:
        calls = parse_calls(link_params(answer) or {}) or [step.call for step in answer_parts(answer)]
        # Python code names results that only its own conversation had.
        is_repeatable = answer.tables and all(call.tool != "run_python" for call in calls)
        words = {name: getattr(answer, name) for name in ("question", "status", "headline", "reading")}
        return cls(**words, calls=tuple(calls) if is_repeatable else ())

    @property
    def text(self) -> str:
        return f"{self.question} {self.headline} {self.reading}"

    def again(self, analyst: Analyst) -> Answer:
        """Worked out afresh, so that it can be drilled, pinned and followed up."""
        if self.calls:
            return replace(linked_answer(self.calls, analyst.call), question=self.question)
        notes = (NOT_RUN_AGAIN,) if self.status in ("answered", "estimate") else ()
        return Answer(question=self.question, status=self.status, headline=self.headline, notes=notes)


class Conversation(Part):
    version: Literal[1]
    updated: datetime
    answers: tuple[KeptAnswer, ...] = Field(min_length=1)

    def matching(self, words: str) -> KeptAnswer | None:
        """Its first answer that holds every word, in any case."""
        wanted = words.casefold().split()
        return next((one for one in self.answers if all(word in one.text.casefold() for word in wanted)), None)


@dataclass(frozen=True)
class Archive:
    """One data set's conversations."""

    folder: Path

    @classmethod
    def of(cls, data_name: str) -> Self:
        return cls(home() / "conversations" / data_name)

    def conversations(self) -> dict[str, Conversation | None]:
        """By name, the latest first. None for a file that is damaged, or of a later version."""
        found = {path.stem: _read(path) for path in self.folder.glob("*.json")}
        return dict(sorted(found.items(), key=lambda pair: pair[1].updated.timestamp() if pair[1] else 0, reverse=True))

    def save(self, name: str, answers: Sequence[KeptAnswer]) -> None:
        conversation = Conversation(version=1, updated=datetime.now(), answers=tuple(answers))
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            write_whole(self.path(name), conversation.model_dump_json(indent=1).encode())
        except OSError as error:
            raise BadData(f"This conversation could not be kept: {error.strerror}.", NO_ROOM) from None

    def delete(self, name: str) -> None:
        try:
            self.path(name).unlink(missing_ok=True)
        except OSError as error:
            raise BadData(f"That conversation could not be deleted: {error.strerror}.") from None

    def path(self, name: str) -> Path:
        return self.folder / f"{name}.json"


def _read(path: Path) -> Conversation | None:
    try:
        return Conversation.model_validate_json(path.read_bytes())
    except (OSError, ValidationError):
        return None
