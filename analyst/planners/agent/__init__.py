"""The LLM planner. The model only chooses tools; code computes, checks and, where it must, writes the words."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from analyst.answers.answer import Finding
from analyst.errors import AnalystError
from analyst.llm import Cancelled, Models, NoModel
from analyst.planners import builtin
from analyst.planners.agent.asked import Asked
from analyst.planners.agent.calls import Calls
from analyst.planners.agent.guardrails import stopped
from analyst.planners.agent.loop import GaveUp, Outcome, Run
from analyst.tools.toolbox import Toolbox, Turn

__all__ = ["Outcome", "answer"]


def answer(question: str, toolbox: Toolbox, models: Models, turn: Turn, earlier: str = "") -> Outcome:
    """`earlier` is the question before. If no model answers, the built-in planner tries, and a note says why."""
    asked = Asked.read(question, toolbox.dataset)
    if verdict := _settled_by_code(asked, toolbox, turn):
        return Outcome(verdict)
    run = Run(Calls(asked, toolbox, turn), models, earlier)
    before = toolbox.state, toolbox.origins
    try:
        return run.answer()
    except Cancelled:
        raise
    except AnalystError as error:
        after = toolbox.state, toolbox.origins
        toolbox.state, toolbox.origins = before  # nothing may build on results that were set aside
        if not isinstance(error, NoModel):
            return Outcome(Finding.of_error(error))
        finding = builtin.answer(question, toolbox, turn)
        if finding.status == "not_understood" and run.calls.results and not isinstance(error, GaveUp):
            toolbox.state, toolbox.origins = after
            return run.so_far(
                f"{error.message} This is the last result that it got, which may not be the whole answer."
            )
        did = "tried" if finding.status == "not_understood" else "answered"
        note = f"{error.message} The built-in planner {did} instead."
        return Outcome(replace(finding, notes=(note, *finding.notes)), planner="builtin")


class _DryRun(Toolbox):
    def call(self, name: str, arguments: Mapping[str, Any], turn: Turn) -> Finding:
        return Finding(headline="")


def _settled_by_code(asked: Asked, toolbox: Toolbox, turn: Turn) -> Finding | None:
    """A request to change the data, or for a topic that it lacks, never reaches a model."""
    dry_run = _DryRun(toolbox.dataset)
    dry_run.state = toolbox.state
    finding = builtin.answer(asked.text, dry_run, Turn())
    if finding.status == "refused":
        turn.steps.append(stopped("read-only", "Refused a request to change the data, before any model saw it"))
    elif finding.status == "not_in_data" and asked.named("topic"):
        turn.steps.append(stopped("no stand-ins", "Saw that the data lacks the topic, before any model saw it"))
    elif asked.text.strip():
        return None
    return finding
