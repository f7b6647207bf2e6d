"""Run the tool calls that a model makes for one question, under the guardrails, and keep what they found."""

import json
from dataclasses import dataclass, field
from typing import Any

from analyst.answers.answer import Call, Finding, Step
from analyst.errors import AnalystError, BadCall, NotInData
from analyst.llm import ToolCall
from analyst.planners.agent import guardrails, stand_ins
from analyst.planners.agent.asked import Asked
from analyst.planners.agent.menu import DECLINE
from analyst.planners.agent.typed_python import reads_results
from analyst.tools.toolbox import Toolbox, Turn

OPENERS = ("get_schema", "run_sql", "run_python")


@dataclass
class Calls:
    asked: Asked
    toolbox: Toolbox
    turn: Turn
    results: list[Finding] = field(default_factory=list)  # those that count as evidence
    is_open: bool = False  # free SQL and Python are on the menu, and the model ends with prose
    _done: set[tuple[str, str]] = field(default_factory=set)
    _missed_a_name: bool = False

    def is_repeat(self, call: ToolCall) -> bool:
        return (call.name, call.arguments) in self._done

    def run(self, call: ToolCall) -> Step:
        """A step with an error is one that the model may repair. An error that is the answer is raised."""
        self.is_open |= call.name in OPENERS
        arguments = arguments_of(call)
        if arguments is None:
            return self._failed(call, BadCall("The arguments are not a JSON object."))
        if call.name == DECLINE:
            return self._failed(call, guardrails.declined(arguments, self.asked))
        if (typed := guardrails.typed_by_model(call.name, arguments, self.asked)) is not None:
            self.turn.steps.append(refusal := guardrails.not_run(Call(call.name, arguments), typed))
            self.refuse_stand_in(stand_ins.in_name(typed, self.asked) or stand_ins.in_call(arguments, self.asked))
            self.turn.steps.append(guardrails.stopped("typed figures", guardrails.TYPED))
            return refusal
        finding = self.toolbox.call(call.name, self._mended(call.name, arguments), self.turn)
        step = self.turn.steps[-1]
        if step.error and self._is_final(step.error):
            raise step.error
        if not step.error and not self.is_repeat(call) and _is_evidence(step.call):
            self._keep(call, step, finding)
        return step

    def refuse_stand_in(self, lacking: NotInData | None) -> None:
        if lacking:
            self.turn.steps.append(guardrails.stopped("no stand-ins", "Set aside a stand-in for what the data lacks"))
            raise lacking

    def _keep(self, call: ToolCall, step: Step, finding: Finding) -> None:
        self.refuse_stand_in(stand_ins.in_call(step.call.arguments, self.asked))
        for name in finding.tables[0].names if finding.tables and step.tier == "open" else ():
            self.refuse_stand_in(stand_ins.in_name(name, self.asked))
        self.results.append(finding)
        self._done.add((call.name, call.arguments))

    def _failed(self, call: ToolCall, error: AnalystError) -> Step:
        if not isinstance(error, BadCall):
            raise error
        self.turn.steps.append(Step(call=Call(call.name), summary=f"Could not go on: {error.message}", error=error))
        return self.turn.steps[-1]

    def _is_final(self, error: AnalystError) -> bool:
        """A name that is not in the data may be the model's own slip, unless the question has it too."""
        if not isinstance(error, NotInData):
            return error.status != "error"
        topic = error.message.removeprefix("The data does not include ").removesuffix(".")
        is_the_readers = topic.casefold() in self.asked.text.casefold() or topic in self.asked.dataset.model.lacks
        is_insisted_on = self._missed_a_name and guardrails.is_safe_to_quote(topic, self.asked)
        self._missed_a_name = True
        return is_the_readers or is_insisted_on

    def _mended(self, tool: str, arguments: dict[str, Any]) -> dict[str, Any]:
        """A chart's title would be unchecked words, and code counts "the past 7 days" better than a model does."""
        given = {name: value for name, value in arguments.items() if name != "title" and value not in ("", [], {})}
        period = self.asked.relative_period
        if period and tool == "query_metric" and not (self.is_open or self.results or "compare" in given):
            given["period"] = period.code
        return given


def arguments_of(call: ToolCall) -> dict[str, Any] | None:
    try:
        arguments = json.loads(call.arguments)
    except (ValueError, RecursionError):
        return None
    return arguments if isinstance(arguments, dict) else None


def _is_evidence(call: Call) -> bool:
    return reads_results(call.arguments["code"]) if call.tool == "run_python" else call.tool != "get_schema"
