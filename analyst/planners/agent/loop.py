"""One question's rounds with a model."""

from dataclasses import dataclass, field, replace
from time import perf_counter

from analyst.answers.answer import Call, Finding, Source, Step
from analyst.answers.figure_check import Evidence, check, plain, without_asides
from analyst.answers.joining import joined
from analyst.errors import BadCall
from analyst.llm import Message, Models, NoModel, Reply
from analyst.llm.waiting import Clock
from analyst.planners.agent import guardrails, stand_ins, wording
from analyst.planners.agent.calls import Calls, arguments_of
from analyst.planners.agent.extracts import extract
from analyst.planners.agent.menu import menu
from analyst.planners.agent.prompt import opening, quote

MAX_ROUNDS = 8
MAX_FAILED_ROUNDS = 3  # in a row
MAX_CALLS_A_ROUND = 6
MAX_PROSE = 5_000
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
    calls: Calls
    models: Models
    earlier: str = ""  # the question before
    _history: list[Message] = field(default_factory=list)
    _failed_rounds: int = 0
    _has_repaired: bool = False

    def answer(self) -> Outcome:
        """Raises NoModel if no model comes to an answer, and any other AnalystError as the answer itself."""
        asked, state, clock = self.calls.asked, self.calls.toolbox.state, Clock(self.calls.turn)
        for _ in range(MAX_ROUNDS):
            tools = menu(self.calls.is_open, asked.tools)
            messages = [*opening(asked, state, self.earlier, tools, self.calls.is_open), *self._history]
            reply = self._ask(messages, tools, clock)
            if outcome := self._use_tools(reply, clock) if reply.calls else self._use_prose(plain(reply.text)):
                return outcome
        raise GaveUp(f"The model did not come to an answer in {MAX_ROUNDS} rounds.")

    def so_far(self, *notes: str) -> Outcome:
        """The last result, in words written by code."""
        finding = wording.last_with_workings(self.calls.results)
        return Outcome(self._labelled(replace(finding, notes=(*notes, *finding.notes))))

    def _ask(self, messages: list[Message], tools: list[Message], clock: Clock) -> Reply:
        started = perf_counter()
        reply = self.models.chat(messages, tools, clock)
        summary = "The model chose what to look up" if reply.calls else "The model wrote a reply"
        call, seconds = Call("model", {"model": reply.model}), perf_counter() - started
        self.calls.turn.steps.append(Step(call=call, summary=summary, seconds=seconds, tokens=reply.tokens))
        return replace(reply, calls=reply.calls[:MAX_CALLS_A_ROUND], text=reply.text[:MAX_PROSE])

    def _use_tools(self, reply: Reply, clock: Clock) -> Outcome | None:
        if all(map(self.calls.is_repeat, reply.calls)):
            return self.so_far()
        # A provider rejects a history that holds broken JSON.
        made = [replace(call, arguments="{}") if arguments_of(call) is None else call for call in reply.calls]
        self._history.append(Reply(calls=tuple(made)).message)
        steps = []
        for call in reply.calls:
            clock.tick("Working it out")
            steps.append(step := self.calls.run(call))
            self._history.append({"role": "tool", "tool_call_id": call.id, "content": extract(step, self.calls.asked)})
        self._failed_rounds = self._failed_rounds + 1 if any(step.error for step in steps) else 0
        if self._failed_rounds >= MAX_FAILED_ROUNDS:
            raise GaveUp(f"The model's tool calls failed {MAX_FAILED_ROUNDS} times in a row.")
        if self._failed_rounds or self.calls.is_open:
            return None
        return Outcome(self._labelled(joined(self.calls.results)))  # code has worded it already

    def _use_prose(self, prose: str) -> Outcome | None:
        asked, results = self.calls.asked, self.calls.results
        if not results:
            return self._without_evidence(prose)
        evidence = Evidence.of(results, asked.dataset, question=asked.text)
        self.calls.refuse_stand_in(stand_ins.in_prose(prose, evidence, asked))
        kept = without_asides(prose, evidence)
        if kept.split() != prose.split():
            self._stopped("figure check", "Left out a remark that no result bears on")
        return self._checked(kept, evidence) if kept else self.so_far()

    def _checked(self, prose: str, evidence: Evidence) -> Outcome | None:
        verdict = check(prose, evidence)
        if verdict.ok:
            finding = wording.last_with_workings(self.calls.results)
            worded = wording.in_prose(finding, prose if verdict.sources else f"{prose}\n{finding.headline}")
            return Outcome(self._labelled(worded, verdict.looks_ahead), by_model=True, sources=verdict.sources)
        self._stopped("figure check", "Held back wording that the results do not bear out")
        if self._has_repaired:
            return self.so_far(REPLACED)
        self._ask_for_repair(prose, f"{quote(' '.join(verdict.problems[:4]), 400)} Rewrite it from the results alone.")
        return None

    def _without_evidence(self, prose: str) -> Outcome | None:
        """Only a question back, or "The data does not include...", can stand with no result behind it."""
        is_missing = prose.casefold().startswith("the data does not include")
        why, text = ("not_in_data", prose.partition(". ")[0]) if is_missing else ("clarify", prose)
        if not isinstance(reason := guardrails.declined({"why": why, "text": text}, self.calls.asked), BadCall):
            raise reason
        self._stopped("figure check", "Held back wording that rested on no result")
        schemas = [step for step in self.calls.turn.steps if step.call.tool == "get_schema" and not step.error]
        if schemas and schemas[-1].finding and "get_schema" in self.calls.asked.named("tool"):
            return Outcome(schemas[-1].finding)
        if self._has_repaired:
            raise GaveUp("The model's reply rested on no result from the data, so it is not shown.")
        self._ask_for_repair(prose, USE_A_TOOL)
        return None

    def _ask_for_repair(self, prose: str, complaint: str) -> None:
        self._has_repaired = True
        self._history += [Reply(quote(prose or "...", 600)).message, {"role": "user", "content": complaint}]

    def _labelled(self, finding: Finding, looks_ahead: bool = False) -> Finding:
        rests_on_one = any(guardrails.is_projection(result, self.calls.asked) for result in self.calls.results)
        if not (looks_ahead or rests_on_one or self.calls.asked.looks_ahead) or not guardrails.lacks_label(finding):
            return finding
        self._stopped("estimate label", "Labelled a projection as an estimate")
        return guardrails.as_estimate(finding)

    def _stopped(self, layer: str, summary: str) -> None:
        self.calls.turn.steps.append(guardrails.stopped(layer, summary))
