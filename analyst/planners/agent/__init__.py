"""The LLM planner. The model chooses calls and points at results. Code computes, checks and writes every word.

asked, plain           what code can tell about a question alone, and whether it needs a model
prompt, menu, extracts what the model is told
loop, calls            its rounds, and its calls under the guardrails
free_sql, free_python  its own SQL and code, with its own names taken out
declines, omissions    its reasons and its queries, held to the data and to the question
findings               its claims, as the answer
"""

import copy
from collections.abc import Sequence
from dataclasses import replace

from analyst.answers.answer import Finding
from analyst.llm import Cancelled, Models, NoModel
from analyst.planners import builtin
from analyst.planners.agent.asked import Asked, Earlier
from analyst.planners.agent.calls import Calls, Verdict
from analyst.planners.agent.guardrails import stopped
from analyst.planners.agent.loop import GaveUp, Outcome, Run
from analyst.planners.agent.plain import is_plain
from analyst.planners.agent.stand_ins import asked_for
from analyst.planners.builtin.clauses.writes import write_request
from analyst.tools.toolbox import State, Toolbox, Turn

__all__ = ["Earlier", "Outcome", "answer"]


def answer(
    question: str, toolbox: Toolbox, models: Models, turn: Turn, earlier: Sequence[Earlier] = (), is_auto: bool = False
) -> Outcome:
    """If no model answers, the built-in planner tries, and a note says why. `is_auto` leaves it the plainest too."""
    asked = Asked(question, toolbox.dataset, toolbox.state, earlier)
    if verdict := _settled_by_code(asked, turn):
        return Outcome(verdict, planner="builtin" if is_auto else "llm")
    if is_auto and is_plain(asked):
        return Outcome(builtin.answer(question, toolbox, turn), planner="builtin")
    # On a copy, so that nothing builds on results that were set aside, or on a question that was stopped.
    run = Run(Calls(asked, copy.copy(toolbox), turn), models)
    try:
        outcome = run.answer()
    except Verdict as ending:
        return Outcome(ending.finding)
    except NoModel as error:
        if not (run.is_investigating and run.calls.results):
            finding = builtin.answer(question, toolbox, turn)
            if finding.status != "not_understood" or not run.calls.results or isinstance(error, GaveUp):
                did = "tried" if finding.status == "not_understood" else "answered"
                note = f"{error.message} The built-in planner {did} instead."
                return Outcome(replace(finding, notes=(note, *finding.notes)), planner="builtin")
        outcome = run.so_far(f"{error.message} This is what it had found by then, which may not be the whole answer.")
    if turn.cancelled.is_set():
        raise Cancelled
    _keep(outcome.finding, run.calls, toolbox)
    return outcome


def _keep(finding: Finding, calls: Calls, toolbox: Toolbox) -> None:
    """A follow-up builds on the finding that led, which need not be the last that was looked up."""
    toolbox.origins = calls.toolbox.origins
    if finding.call:
        is_free = finding.call.tool in ("run_sql", "run_python")
        toolbox.state = State(finding.call, "open" if is_free else "governed", finding.leaders)


def _settled_by_code(asked: Asked, turn: Turn) -> Finding | None:
    """A request to change the data, for a topic that it lacks or for a metric's meaning never reaches a model.

    Only a model can tell that "update that for 2024" is about the last answer, or that "I need to cut something" is
    the background to a question.
    """
    finding, calls = asked.by_rule
    is_background = asked.text.rstrip().endswith("?") and not write_request(asked.request)
    if write_request(asked.text) == "certain" and not (asked.state or is_background):
        turn.steps.append(stopped("read-only", "Refused a request to change the data, before any model saw it"))
    elif lacking := asked_for(asked):
        turn.steps.append(stopped("no stand-ins", "Saw that the data lacks the topic, before any model saw it"))
        return Finding.of_error(lacking)
    elif asked.text.strip() and (finding.status != "answered" or calls):
        return None
    return finding
