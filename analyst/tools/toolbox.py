"""One conversation's way to the tools. It checks each call, runs it, and keeps the log and the conversation's state."""

import importlib
import pkgutil
import threading
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import count
from typing import Any, Generic, TypeVar

from pydantic import ValidationError

from analyst.answers.answer import Answer, Call, Finding, Step, Suggestion, Tier
from analyst.answers.tables import Table
from analyst.datasets.dataset import Dataset
from analyst.datasets.namesakes import Namesakes
from analyst.datasets.reader import Ran, Reader
from analyst.errors import AnalystError, BadCall, describe_invalid, no_such
from analyst.reports.shelf import Shelf
from analyst.semantic.query import Arguments
from analyst.tools import catalog

A = TypeVar("A", bound=Arguments)

RESULTS_KEPT = 8


@dataclass(frozen=True)
class Workspace:
    """What one tool call works with."""

    reader: Reader
    origins: Mapping[str, Step]  # the earlier calls that made a table, by result id, oldest first
    reports: Shelf

    @property
    def results(self) -> dict[str, Table]:
        return _main_tables(self.origins)

    @property
    def dataset(self) -> Dataset:
        return self.reader.dataset


@dataclass(frozen=True)
class Tool(Generic[A]):
    description: str
    arguments: type[A]
    run: Callable[[A, Workspace], Finding]
    doing: str  # a step in plain English, such as "Compared two periods"
    tier: Tier = "governed"
    takes: tuple[str, ...] = ()  # the arguments that it can use, where that is not all of its type's


@cache
def tool_names() -> tuple[str, ...]:
    return tuple(module.name for module in pkgutil.iter_modules(catalog.__path__))


def find_tool(name: str) -> Tool[Any]:
    """Imports only the tool that is used, so that a simple question does not wait for numpy."""
    if name not in tool_names():
        raise no_such("tool", name, tool_names())
    tool: Tool[Any] = importlib.import_module(f"{catalog.__name__}.{name}").TOOL
    return tool


@dataclass(frozen=True)
class State:
    """What a follow-up builds on, for every planner."""

    call: Call
    tier: Tier
    leaders: Mapping[str, tuple[str, ...]]


@dataclass
class Turn:
    """One question in progress."""

    on_status: Callable[[str], None] | None = None  # told what is going on, while the reader waits
    cancelled: threading.Event = field(default_factory=threading.Event)
    steps: list[Step] = field(default_factory=list)


class Toolbox:
    def __init__(self, dataset: Dataset, reports: Shelf | None = None) -> None:
        self.dataset = dataset
        self.reports = reports or Shelf()
        self.last_answer: Answer | None = None  # the latest with figures, which "save this" means
        self.state: State | None = None
        self.has_declined = False  # whether a question got no answer, and so left no state to follow on from
        self.origins: dict[str, Step] = {}
        self._result_ids = map("r{}".format, count(1))

    @property
    def results(self) -> dict[str, Table]:
        return _main_tables(self.origins)

    def call(self, name: str, arguments: Mapping[str, Any], turn: Turn) -> Finding:
        """Run a tool and log it in `turn.steps`. A failure comes back as a finding that says what went wrong."""
        started, reader = time.perf_counter(), Reader(self.dataset)
        step = self._run(Call(name, dict(arguments)), reader)
        assert step.finding is not None
        if step.finding.call and step.tier and not turn.cancelled.is_set():
            self.state = State(step.finding.basis or step.finding.call, step.tier, step.finding.leaders)
        turn.steps.append(self._logged(step, reader.log, turn, time.perf_counter() - started))
        return step.finding

    def _run(self, call: Call, reader: Reader) -> Step:
        tier: Tier = "governed"
        try:
            tool = find_tool(call.tool)
            tier = tool.tier
            finding = tool.run(
                self._parse(tool, call.tool, call.arguments), Workspace(reader, self.origins, self.reports)
            )
        except AnalystError as error:
            summary, failure = f"Could not go on: {error.message}", error.with_traceback(None)
            return Step(call=call, summary=summary, tier=tier, finding=_failed(call, error), error=failure)
        if reader.log:
            finding = replace(finding, notes=tuple(dict.fromkeys((*finding.notes, *self.dataset.notes))))
        summary = f"{tool.doing}: {finding.reading or finding.headline}"
        return Step(call=finding.call or call, summary=summary, tier=tier, finding=finding)

    def _logged(self, step: Step, log: list[Ran], turn: Turn, seconds: float) -> Step:
        """With its queries and its time. If it made a table, later calls can name that."""
        # A tool that only redraws an earlier result logs that result's queries, and is as governed as it was.
        origin = next((earlier for earlier in self.origins.values() if log and _holds(earlier, log)), step)
        unshown = tuple(ran for ran in log if not any(_holds(earlier, [ran]) for earlier in turn.steps))
        step = replace(step, tier=origin.tier, queries=unshown, seconds=seconds)
        if step.finding and step.finding.tables:
            step = replace(step, result_id=next(self._result_ids))
            self.origins = dict([*self.origins.items(), (step.result_id, step)][-RESULTS_KEPT:])
        return step

    def _parse(self, tool: Tool[A], name: str, arguments: Mapping[str, Any]) -> A:
        given = {key: value for key, value in arguments.items() if value is not None}
        known = tool.takes or tuple(tool.arguments.model_fields)
        hint = f"It takes {', '.join(known)}." if known else ""
        try:
            parsed = tool.arguments.model_validate(given, context={"calendar": self.dataset.calendar()})
        except ValidationError as error:
            raise BadCall(f"{name} cannot use that: {describe_invalid(error)}.", hint) from None
        if tool.takes and (unused := [key for key in parsed.to_json() if key not in known]):
            raise BadCall(f"{name} cannot use {', '.join(unused)}.", hint)
        return parsed


def _failed(call: Call, error: AnalystError) -> Finding:
    """Where several members have a name that the call used, each is offered."""
    readings = error.readings.items() if isinstance(error, Namesakes) else ()
    offered = (Suggestion(text, Call(call.tool, {**call.arguments, **changes})) for text, changes in readings)
    return replace(Finding.of_error(error), suggestions=tuple(offered))


def _holds(step: Step, log: list[Ran]) -> bool:
    return all(any(ran is own for own in step.queries) for ran in log)


def _main_tables(origins: Mapping[str, Step]) -> dict[str, Table]:
    return {result_id: step.finding.tables[0] for result_id, step in origins.items() if step.finding}
