"""One question's rounds with a model."""

import json
from dataclasses import dataclass, field, replace
from time import perf_counter
from typing import Any

from analyst.answers.answer import Call, Finding, Source, Step
from analyst.answers.figure_check import Evidence, check, plain
from analyst.errors import AnalystError, BadCall, NotInData
from analyst.llm import Message, Models, NoModel, Reply, ToolCall
from analyst.llm.waiting import Clock
from analyst.planners.agent import guardrails, wording
from analyst.planners.agent.asked import Asked
from analyst.planners.agent.extracts import result_extract, schema_extract
from analyst.planners.agent.menu import DECLINE, menu
from analyst.planners.agent.prompt import opening, quote
from analyst.planners.agent.typed_python import reads_results
from analyst.tools.toolbox import Toolbox, Turn

MAX_ROUNDS = 8
MAX_FAILED_ROUNDS = 3  # in a row
MAX_CALLS_A_ROUND = 6
OPEN_TOOLS = ("get_schema", "run_sql", "run_python")
REPLACED = "The model's wording did not pass the figure check, so these words were written by code from the result."
USE_A_TOOL = "You have no result yet, so you cannot state anything. Call a tool."


class GaveUp(NoModel):
    """The model replied, but never came to an answer."""


@dataclass(frozen=True)
class Outcome:
    finding: Finding
    by_model: bool = False
    sources: tuple[Source, ...] = ()
    planner: str = "llm"


@dataclass
class Run:
    asked: Asked
    toolbox: Toolbox
    models: Models
    turn: Turn
    earlier: str = ""  # the question before
    results: list[Finding] = field(default_factory=list)
    _history: list[Message] = field(default_factory=list)
    _tried: set[tuple[str, str]] = field(default_factory=set)
    _is_open: bool = False  # free SQL and Python are on the menu, and the model ends with prose
    _failed_rounds: int = 0
    _has_repaired: bool = False

    def answer(self) -> Outcome:
        """Raises NoModel if no model comes to an answer, and any other AnalystError as the answer itself."""
        clock, state = Clock(self.turn), self.toolbox.state
        for _ in range(MAX_ROUNDS):
            tools = menu(self._is_open, self.asked.named("tool"))
            messages = [*opening(self.asked, state, self.earlier, tools, self._is_open), *self._history]
            reply = self._ask(messages, tools, clock)
            if outcome := self._use_tools(reply, clock) if reply.calls else self._use_prose(reply.text):
                return outcome
        raise GaveUp(f"The model did not come to an answer in {MAX_ROUNDS} rounds.")

    def so_far(self, note: str = "") -> Outcome:
        """The last result, in words written by code."""
        finding = wording.last_with_workings(self.results)
        return Outcome(self._labelled(replace(finding, notes=(*filter(None, [note]), *finding.notes))))

    def _ask(self, messages: list[Message], tools: list[Message], clock: Clock) -> Reply:
        started = perf_counter()
        reply = self.models.chat(messages, tools, clock)
        did = "chose what to look up" if reply.calls else "wrote a reply"
        call, seconds = Call("model", {"model": reply.model}), perf_counter() - started
        self.turn.steps.append(Step(call=call, summary=f"The model {did}", seconds=seconds, tokens=reply.tokens))
        return replace(reply, calls=reply.calls[:MAX_CALLS_A_ROUND], text=reply.text[:10_000])

    def _use_tools(self, reply: Reply, clock: Clock) -> Outcome | None:
        if self.results and all((call.name, call.arguments) in self._tried for call in reply.calls):
            return self.so_far()
        self._history.append(replace(reply, calls=tuple(map(_well_formed, reply.calls))).message)
        steps = []
        for call in reply.calls:
            clock.tick("Working it out")
            steps.append(self._run(call))
            self._history.append({"role": "tool", "tool_call_id": call.id, "content": self._extract(steps[-1])})
        self._failed_rounds = self._failed_rounds + 1 if any(step.error for step in steps) else 0
        if self._failed_rounds >= MAX_FAILED_ROUNDS:
            raise GaveUp(f"The model's tool calls failed {MAX_FAILED_ROUNDS} times in a row.")
        if self._failed_rounds or self._is_open or not self.results:
            return None
        return Outcome(self._labelled(wording.side_by_side(self.results)))  # a governed finding needs no second round

    def _run(self, call: ToolCall) -> Step:
        self._is_open |= call.name in OPEN_TOOLS
        arguments = _arguments(call)
        if arguments is None:
            return self._failed(call, BadCall("The arguments are not a JSON object."))
        if call.name == DECLINE:
            return self._failed(call, guardrails.declined(arguments, self.asked))
        if refusal := guardrails.typed_figures(call.name, arguments, self.asked):
            self.turn.steps += [refusal, guardrails.stopped("typed figures", guardrails.TYPED)]
            return refusal
        finding = self.toolbox.call(call.name, self._mended(call.name, arguments), self.turn)
        step = self.turn.steps[-1]
        if step.error and self._is_final(step.error):
            raise step.error
        is_evidence = call.name != "get_schema" and (
            call.name != "run_python" or reads_results(arguments.get("code", ""))
        )
        if not step.error and is_evidence and (call.name, call.arguments) not in self._tried:
            self._refuse_stand_in(
                " ".join(finding.tables[0].names) * (step.tier == "open") if finding.tables else "", finding
            )
            self.results.append(finding)
            self._tried.add((call.name, call.arguments))
        return step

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
        return is_the_readers or (self._failed_rounds > 0 and guardrails.is_safe_to_quote(topic, self.asked))

    def _mended(self, tool: str, arguments: dict[str, Any]) -> dict[str, Any]:
        """Code counts "the past 7 days" better than a model does. A chart's title would be unchecked words."""
        period = self.asked.relative_period
        if tool == "query_metric" and period and not (self._is_open or self._tried or arguments.get("compare")):
            return arguments | {"period": period.code}
        return {name: value for name, value in arguments.items() if name != "title" and value not in ("", [], {})}

    def _extract(self, step: Step) -> str:
        if step.call.tool == "get_schema" and not step.error:
            wanted = step.call.arguments.get("tables") or []
            return schema_extract(self.asked, [wanted] if isinstance(wanted, str) else wanted)
        return result_extract(step, step.finding or Finding(headline=""))

    def _use_prose(self, text: str) -> Outcome | None:
        prose = plain(text)
        if not self.results:
            return self._without_evidence(prose)
        if not prose:
            return self.so_far()
        finding = wording.last_with_workings(self.results)
        self._refuse_stand_in(prose, finding)
        verdict = check(prose, Evidence.of(self.results, self.asked.dataset, question=self.asked.text))
        if verdict.ok:
            worded = wording.in_prose(finding, prose if verdict.sources else f"{prose}\n{finding.headline}")
            return Outcome(self._labelled(worded, verdict.looks_ahead), by_model=True, sources=verdict.sources)
        self.turn.steps.append(guardrails.stopped("figure check", "Held back wording that the results do not bear out"))
        if self._has_repaired:
            return self.so_far(REPLACED)
        return self._repair(prose, f"{quote(' '.join(verdict.problems[:4]), 400)} Rewrite it from the results alone.")

    def _without_evidence(self, prose: str) -> Outcome | None:
        is_missing = prose.casefold().startswith("the data does not include")
        said = (
            {"why": "not_in_data", "text": prose.partition(". ")[0]}
            if is_missing
            else {"why": "clarify", "text": prose}
        )
        if not isinstance(reason := guardrails.declined(said, self.asked), BadCall):
            raise reason
        self.turn.steps.append(guardrails.stopped("figure check", "Held back wording that rested on no result"))
        schemas = [s.finding for s in self.turn.steps if s.call.tool == "get_schema" and s.finding and not s.error]
        if schemas and "get_schema" in self.asked.named("tool"):
            return Outcome(schemas[-1])
        if self._has_repaired:
            raise GaveUp("The model's reply rested on no result from the data, so it is not shown.")
        return self._repair(prose, USE_A_TOOL)

    def _repair(self, prose: str, complaint: str) -> Outcome | None:
        self._has_repaired = True
        self._history += [Reply(quote(prose or "...", 600)).message, {"role": "user", "content": complaint}]
        return None

    def _refuse_stand_in(self, text: str, finding: Finding) -> None:
        if lacking := guardrails.stand_in(text, finding, self.asked):
            self.turn.steps.append(guardrails.stopped("no stand-ins", "Set aside a stand-in for what the data lacks"))
            raise lacking

    def _labelled(self, finding: Finding, looks_ahead: bool = False) -> Finding:
        rests_on_estimate = any(r.status == "estimate" or guardrails.is_projection(r) for r in self.results)
        if finding.status != "answered" and (finding.status != "estimate" or guardrails.ESTIMATE_LABEL in finding.text):
            return finding
        if not (looks_ahead or rests_on_estimate or self.asked.looks_ahead):
            return finding
        self.turn.steps.append(guardrails.stopped("estimate label", "Labelled a projection as an estimate"))
        return guardrails.as_estimate(finding)


def _arguments(call: ToolCall) -> dict[str, Any] | None:
    try:
        arguments = json.loads(call.arguments)
    except (ValueError, RecursionError):
        return None
    return arguments if isinstance(arguments, dict) else None


def _well_formed(call: ToolCall) -> ToolCall:
    """A provider rejects a history that holds broken JSON."""
    return call if _arguments(call) is not None else replace(call, arguments="{}")
