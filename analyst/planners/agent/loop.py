"""One question's rounds with a model.

A governed call that works ends the question at once. After get_schema or investigate, the model goes on until it
calls answer with its claims.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from time import perf_counter
from typing import Any

from analyst.answers.answer import ESTIMATE_LABEL, Call, Finding, Step
from analyst.answers.joining import joined
from analyst.errors import BadCall
from analyst.llm import Message, Models, NoModel, Reply, ToolCall
from analyst.llm.waiting import Clock
from analyst.planners.agent import guardrails, prompt, stand_ins
from analyst.planners.agent.calls import FREE, MAX_RESULTS, Calls, Verdict, arguments_of
from analyst.planners.agent.declines import declined
from analyst.planners.agent.extracts import complaint, extract
from analyst.planners.agent.findings import MOST_FINDINGS, Result, claimed, together
from analyst.planners.agent.menu import ANSWER, DECLINE, INVESTIGATE, menu
from analyst.planners.agent.omissions import left_out
from analyst.planners.builtin.clauses.writes import write_request
from analyst.semantic.formatting import listing

MAX_ROUNDS = 8
MAX_INVESTIGATION_ROUNDS = MAX_RESULTS + 4
SECONDS_AN_INVESTIGATION = 300.0  # a free plan's limit lets a round through about every 25 seconds
MAX_FAILED_ROUNDS = 3  # in a row
MAX_CALLS_A_ROUND = 6
_SAYS_MISSING = re.compile(r"(?i)the data does not include ([^.]+)")
PLAIN_FIGURES = ("query_metric", "compare_periods")


class GaveUp(NoModel):
    """The model replied, but never came to an answer."""


@dataclass(frozen=True)
class Outcome:
    finding: Finding
    findings: tuple[Step, ...] = ()  # an investigation's, most important first
    planner: str = "llm"


@dataclass
class Run:
    calls: Calls
    models: Models
    is_open: bool = False  # free SQL and Python are on the menu
    is_investigating: bool = False
    _history: list[Message] = field(default_factory=list)
    _made: dict[tuple[str, str], Step] = field(default_factory=dict)  # the calls that worked
    _failed_rounds: int = 0

    def answer(self) -> Outcome:
        """Raises NoModel if no model comes to an answer, and Verdict for an answer with no figures."""
        asked, clock, rounds = self.calls.asked, Clock(self.calls.turn), 0
        opening = prompt.opening(asked, menu(called_for=asked.tools))
        while (rounds := rounds + 1) <= (MAX_INVESTIGATION_ROUNDS if self.is_investigating else MAX_ROUNDS):
            tools = menu(self.is_open, self.is_investigating, asked.tools)
            reply = self._ask([*opening, *self._history], tools, clock)
            if outcome := self._use_tools(reply, clock) if reply.calls else self._use_prose(reply.text):
                return outcome
            if self._failed_rounds >= MAX_FAILED_ROUNDS:
                raise GaveUp(f"The model's replies could not be used {MAX_FAILED_ROUNDS} times in a row.")
        raise GaveUp(f"The model did not come to an answer in {rounds - 1} rounds.")

    def so_far(self, *notes: str) -> Outcome:
        """With no claims from the model: the last result or, in an investigation, the last few."""
        results = list(self.calls.results.values())[-(MOST_FINDINGS if self.is_investigating else 1) :]
        return self._outcome(together(results), results, notes)

    def _ask(self, messages: list[Message], tools: list[Message], clock: Clock) -> Reply:
        started = perf_counter()
        reply = self.models.chat(messages, tools, clock)
        summary = "The model chose what to do next" if reply.calls else "The model wrote a reply, which is not shown"
        call, seconds = Call("model", {"model": reply.model}), perf_counter() - started
        self.calls.turn.steps.append(Step(call=call, summary=summary, seconds=seconds, tokens=reply.tokens))
        return replace(reply, calls=reply.calls[:MAX_CALLS_A_ROUND])

    def _use_tools(self, reply: Reply, clock: Clock) -> Outcome | None:
        # A provider rejects a history that holds broken JSON.
        made = [replace(call, arguments="{}") if arguments_of(call) is None else call for call in reply.calls]
        self._history.append(Reply(calls=tuple(made)).message)
        is_repeat, has_failed = all((call.name, call.arguments) in self._made for call in reply.calls), False
        for call in reply.calls:
            clock.tick("Working it out")
            try:
                told = self._use(call, clock)
            except BadCall as error:
                told, has_failed = complaint(error), True
            if isinstance(told, Outcome):
                return told
            self._history.append({"role": "tool", "tool_call_id": call.id, "content": told})
        self._failed_rounds = self._failed_rounds + 1 if has_failed or is_repeat else 0
        if has_failed or not self.calls.results:
            return None
        if self.is_open or self.is_investigating:
            return self.so_far() if is_repeat and self.is_open else None
        return self._of_one_round(reply)

    def _use(self, call: ToolCall, clock: Clock) -> Outcome | str:
        """The end, or what to tell the model. Raises BadCall for what it may repair."""
        if (arguments := arguments_of(call)) is None:
            raise BadCall("The arguments are not a JSON object.")
        if call.name == DECLINE:
            raise Verdict(self._declined(arguments))
        if call.name == ANSWER:
            return self._of_claims(arguments)
        is_starting = call.name == INVESTIGATE and not self.is_investigating
        if is_starting:
            self.is_investigating, clock.seconds = True, SECONDS_AN_INVESTIGATION
        self.is_open |= call.name in ("get_schema", *FREE)
        step = self._made.get((call.name, call.arguments)) or self._run(call.name, arguments, clock)
        if step.error and not is_starting:
            raise BadCall(step.error.message, step.error.hint)
        if not step.error:
            self._made[call.name, call.arguments] = step
        guidance = [prompt.INVESTIGATING] * is_starting + [prompt.OPEN] * (call.name == "get_schema")
        left = [f"Calls left: {MAX_RESULTS - len(self.calls.results)}."] * self.is_investigating
        return "\n".join([extract(step, self.calls.asked), *guidance, *left])

    def _run(self, tool: str, arguments: dict[str, Any], clock: Clock) -> Step:
        step = self.calls.run("detect_anomalies" if tool == INVESTIGATE else tool, arguments)
        if self.is_investigating:
            clock.stage = f"Step {min(len(self.calls.results) + 1, MAX_RESULTS)} of up to {MAX_RESULTS}"
        return step

    def _declined(self, arguments: dict[str, Any]) -> Finding:
        try:
            return declined(arguments, self.calls.asked, self.calls.toolbox)
        except BadCall:
            self._stopped("checked declines", "Held back a reason for not answering that the data does not bear out")
            raise

    def _of_one_round(self, reply: Reply) -> Outcome | None:
        """Governed calls, which code has worded already."""
        ids = [self._made[call.name, call.arguments].result_id for call in reply.calls]
        results = [self.calls.results[name] for name in dict.fromkeys(ids) if name in self.calls.results]
        results = results or list(self.calls.results.values())[-1:]
        try:
            self._require_nothing_left_out(results)
        except BadCall as error:
            self._history[-1] = self._history[-1] | {"content": complaint(error)}
            return None
        first, *others = (result.finding for result in results)
        return self._outcome(joined([self.calls.drawn_as_asked(first, results[0].step), *others]), results)

    def _of_claims(self, arguments: dict[str, Any]) -> Outcome:
        asked = self.calls.asked
        if not self.calls.results:
            schema = next((step.finding for (name, _), step in self._made.items() if name == "get_schema"), None)
            if schema and not (asked.members or asked.periods or asked.named("metric")):
                return Outcome(schema)
            raise BadCall("You have no result yet, so there is nothing to say.", "Call a tool.")
        results = claimed(arguments, self.calls.results, asked.dataset)
        self._require_nothing_left_out(results)
        return self._outcome(together(results), results)

    def _use_prose(self, prose: str) -> Outcome | None:
        """None of it is shown. It is taken for the call that it comes nearest to."""
        self._stopped("no model's words", "Left out the model's own words")
        try:
            if missing := _SAYS_MISSING.match(prose.strip()):
                raise Verdict(self._declined({"why": "not_in_data", "words": missing[1]}))
            if prose.strip().endswith("?") and not self.calls.results:
                raise Verdict(self._declined({"why": "clarify"}))
            if self.is_investigating and self.calls.is_first_warning("prose"):
                raise BadCall("Your words are never shown.", "Call answer with your claims.")
            return self.so_far() if self.calls.results else self._of_claims({})
        except BadCall as error:
            self._failed_rounds += 1
            self._history += [
                Reply(prompt.quote(prose or "...", 600)).message,
                {"role": "user", "content": complaint(error)},
            ]
            return None

    def _require_nothing_left_out(self, results: Sequence[Result]) -> None:
        if (dropped := self._left_out(results)) and self.calls.is_first_warning("left out"):
            self._stopped("the question's words", "Sent the model back for a name or period that it had left out")
            raise BadCall(
                f"The question names {listing(dropped)}, which you left out.", "Mend that, or repeat the call."
            )

    def _left_out(self, results: Sequence[Result]) -> list[str]:
        # Python has no conditions of its own: they are in the results that it read.
        has_python = any(result.step.call.tool == "run_python" for result in results)
        steps = [result.step for result in (self.calls.results.values() if has_python else results)]
        return left_out(self.calls.asked, steps)

    def _outcome(self, finding: Finding, results: Sequence[Result], notes: Sequence[str] = ()) -> Outcome:
        if dropped := self._left_out(results):
            quoted = listing(f"“{words}”" for words in dropped)
            notes = [f"The question names {quoted}, which this answer's query does not use.", *notes]
        if lacking := stand_ins.among(self.calls.asked.spans, self.calls.asked):
            notes = [f"{lacking.message} No figure here measures that.", *notes]
        if write_request(self.calls.asked.text) == "certain":
            notes = [*notes, "The data is opened read-only, so nothing in it was changed."]
        finding = replace(finding, notes=(*notes, *finding.notes))
        tool = results[0].step.call.tool
        looks_ahead = tool != "forecast" and self.calls.asked.looks_ahead(is_plain_figure=tool in PLAIN_FIGURES)
        is_labelled = finding.status == "estimate" and ESTIMATE_LABEL in finding.headline
        if not is_labelled and (looks_ahead or any(result.finding.status == "estimate" for result in results)):
            self._stopped("estimate label", "Labelled a projection as an estimate")
            finding = guardrails.as_estimate(finding)
        ranked = tuple(replace(result.step, finding=result.finding) for result in results)
        return Outcome(finding, ranked if self.is_investigating and len(ranked) > 1 else ())

    def _stopped(self, layer: str, summary: str) -> None:
        self.calls.turn.steps.append(guardrails.stopped(layer, summary))
