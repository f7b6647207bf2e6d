"""Record a conversation to a file, and play it back. Nothing in a recording is ever run, and none of it is trusted."""

import json
import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, JsonValue, ValidationError, model_validator

from analyst.answers.answer import Answer, Call, Kpi, Source, Step, Tier, Usage
from analyst.answers.charts.vega import chart_spec
from analyst.answers.tables import Chart, Table
from analyst.answers.terminal import as_text
from analyst.datasets.reader import Ran
from analyst.engines.cells import read_message, write_message
from analyst.errors import BadCall, BadData, Status, describe_invalid
from analyst.llm import scripted
from analyst.semantic.model import SemanticModel
from analyst.semantic.periods import day_label

FORMAT, VERSION = "business-analyst recording", 1
MAX_MEGABYTES = 10
MAX_ANSWERS = 200
SHORTEST_KEY = 8  # anything shorter could be part of an ordinary word or figure

Name = Annotated[str, Field(max_length=200)]


class _Stored(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", from_attributes=True, allow_inf_nan=False)


class _Call(_Stored):
    tool: Name
    arguments: dict[str, JsonValue]


class _Step(_Stored):
    call: _Call
    summary: str
    tier: Tier | None
    queries: tuple[Ran, ...] = Field(max_length=500)
    failure: str = ""
    seconds: float
    tokens: int

    def restored(self) -> Step:
        queries = tuple(ran if ran.language == "python" else replace(ran, language="sql") for ran in self.queries)
        parts: dict[str, Any] = {name: getattr(self, name) for name in ("summary", "tier", "seconds", "tokens")}
        error = BadCall(self.failure) if self.failure else None
        return Step(call=Call(self.call.tool, self.call.arguments), queries=queries, error=error, **parts)


class _Answer(_Stored):
    question: str
    status: Status
    headline: str
    bullets: tuple[str, ...]
    reading: str
    notes: tuple[str, ...]
    tables: tuple[Table, ...] = Field(max_length=100)
    charts: tuple[Chart, ...] = Field(max_length=20)
    kpis: tuple[Kpi, ...] = Field(max_length=100)
    steps: tuple[_Step, ...] = Field(max_length=100)
    usage: Usage
    currency: str | None = Field(pattern="^[A-Za-z]{3}$")
    by_model: bool
    sources: tuple[Source, ...]

    @classmethod
    def of(cls, answer: Answer) -> Self:
        failures = (step.error.message if step.error else "" for step in answer.steps)
        steps = [{**vars(step), "failure": failure} for step, failure in zip(answer.steps, failures, strict=True)]
        return cls.model_validate({**vars(answer), "steps": steps}, extra="ignore")

    def restored(self) -> Answer:
        steps = tuple(step.restored() for step in self.steps)
        return Answer(**{**dict(self), "steps": steps, "by_model": self.by_model and _is_real_model(self.usage)})

    @model_validator(mode="after")
    def _can_be_shown(self) -> Self:
        """Lay it out once now, so that a damaged file is refused whole and never fails before an audience."""
        try:
            for table in (*self.tables, *(chart.table for chart in self.charts)):
                _check_cells(table)
            as_text(self.restored())
            for chart in self.charts:
                chart_spec(chart, self.currency)
        except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError):
            raise ValueError("a table or chart does not fit its columns") from None
        return self


def _check_cells(table: Table) -> None:
    if not table.columns:
        raise ValueError
    for number, row in enumerate(table.rows_with_total):
        for column, cell in zip(table.columns, row, strict=True):
            is_figure = table.unit(column, number) not in ("text", "period")
            if isinstance(cell, int | float):
                float(cell)  # JSON's whole numbers have no limit
            elif not isinstance(cell, str | None) and (is_figure or not isinstance(cell, date)):
                raise TypeError


@dataclass(frozen=True)
class Frame:
    """One moment of a replay: a question, the steps taken so far and, at last, its answer."""

    number: int  # of the question, from 1
    answer: Answer
    steps: tuple[Step, ...]
    is_answered: bool


class Recording(_Stored):
    format: Literal["business-analyst recording"] = "business-analyst recording"
    version: int = VERSION
    recorded: date
    data: Name  # the data set's title
    credit: str = ""
    conversation: tuple[_Answer, ...] = Field(min_length=1, max_length=MAX_ANSWERS)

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
    if _is_real_model(usage):
        return f"the AI model {str(usage.model)[:80]}"
    if usage.model == scripted.NAME:
        return "a scripted stand-in (no AI)"
    return "a direct call (no AI)" if usage.planner == "none" else "the built-in planner (no AI)"


def _is_real_model(usage: Usage) -> bool:
    return usage.planner == "llm" and usage.rounds > 0 and usage.model not in (None, "", scripted.NAME)


def record(answers: Sequence[Answer], model: SemanticModel, keys: Iterable[str] = ()) -> bytes:
    """A recording's file. The operator's keys and `keys` are blanked, in case one was pasted into a question."""
    if not 0 < len(answers) <= MAX_ANSWERS:
        raise BadCall(f"A recording holds from 1 to {MAX_ANSWERS} answers.")
    conversation = tuple(map(_Answer.of, answers))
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
