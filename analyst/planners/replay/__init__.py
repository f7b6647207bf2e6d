"""Record a conversation to a file, and play it back. Nothing in a recording is ever run, and none of it is trusted."""

import json
import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from pydantic import Field, ValidationError

from analyst.answers.answer import Answer, Step, Usage
from analyst.engines.cells import read_message, write_message
from analyst.errors import BadCall, BadData, describe_invalid
from analyst.llm import scripted
from analyst.planners.replay.stored import Name, Stored, StoredAnswer, is_real_model
from analyst.semantic.model import SemanticModel
from analyst.semantic.periods import day_label

FORMAT, VERSION = "business-analyst recording", 1
MAX_MEGABYTES = 10
MAX_ANSWERS = 200
SHORTEST_KEY = 8  # anything shorter could be part of an ordinary word or figure


@dataclass(frozen=True)
class Frame:
    """One moment of a replay: a question, the steps taken so far and, at last, its answer."""

    number: int  # of the question, from 1
    answer: Answer
    steps: tuple[Step, ...]
    is_answered: bool


class Recording(Stored):
    format: str = FORMAT
    version: int = VERSION
    recorded: date
    data: Name  # the data set's title
    credit: str = ""
    conversation: tuple[StoredAnswer, ...] = Field(min_length=1, max_length=MAX_ANSWERS)

    @property
    def answers(self) -> list[Answer]:
        return [stored.restored() for stored in self.conversation]

    @property
    def label(self) -> str:
        planners = " and ".join(dict.fromkeys(planner_label(stored.usage) for stored in self.conversation))
        return f"Replay, not live. Recorded on {day_label(self.recorded)} from {self.data}, with {planners}."

    def frames(self) -> Iterator[Frame]:
        for number, answer in enumerate(self.answers, 1):
            for taken in range(len(answer.steps) + 1):
                yield Frame(number, answer, answer.steps[:taken], is_answered=False)
            yield Frame(number, answer, answer.steps, is_answered=True)


def planner_label(usage: Usage) -> str:
    """A model is named only if one really took part."""
    if is_real_model(usage):
        return f"the AI model {str(usage.model)[:80]}"
    if usage.model == scripted.NAME:
        return "a scripted stand-in (no AI)"
    return "a direct call (no AI)" if usage.planner == "none" else "the built-in planner (no AI)"


def record(answers: Sequence[Answer], model: SemanticModel, keys: Iterable[str] = ()) -> bytes:
    """A recording's file. The operator's keys and `keys` are blanked, in case one was pasted into a question."""
    if not 0 < len(answers) <= MAX_ANSWERS:
        raise BadCall(f"A recording holds from 1 to {MAX_ANSWERS} answers.")
    conversation = tuple(map(StoredAnswer.of, answers))
    recording = Recording(recorded=date.today(), data=model.title[:200], credit=model.credit, conversation=conversation)
    content = write_message(recording.model_dump() | {"recorded": recording.recorded.isoformat()})
    for key in (*keys, *(value for name, value in os.environ.items() if name.endswith("_API_KEY"))):
        if len(key) >= SHORTEST_KEY:
            content = content.replace(json.dumps(key)[1:-1].encode(), b"[key removed]")
    if len(content) > MAX_MEGABYTES * 2**20:
        raise BadCall(f"A recording may take at most {MAX_MEGABYTES} MB.", "Leave out the answers with long tables.")
    return content


def read_recording(content: bytes) -> Recording:
    if len(content) > MAX_MEGABYTES * 2**20:
        raise BadData(f"A recording may take at most {MAX_MEGABYTES} MB.")
    try:
        stored = read_message(content)
        json.dumps(stored, default=str, ensure_ascii=False, allow_nan=False).encode()  # no NaN, no half a character
    except (RecursionError, TypeError, ValueError):
        raise BadData("This is not a recording: it cannot be read as JSON.") from None
    if stored.get("format") != FORMAT:
        raise BadData("This is not a recording.", "Make one on the Ask screen, or with analyst ask --record.")
    if stored.get("version") != VERSION:
        raise BadData(f"This recording is not of version {VERSION}.", "A later Business Analyst may have made it.")
    try:
        return Recording.model_validate(stored)
    except ValidationError as error:
        raise BadData(f"This recording is damaged: {json.dumps(describe_invalid(error)[:300])}.") from None


def open_recording(path: Path) -> Recording:
    try:
        with path.open("rb") as file:
            return read_recording(file.read(MAX_MEGABYTES * 2**20 + 1))
    except OSError as error:
        raise BadData(f"{path} cannot be read: {error.strerror}.") from None
    except BadData as error:
        raise BadData(f"{path}: {error.message}", error.hint) from None
