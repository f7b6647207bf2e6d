"""What a link may run, and the answer that it makes."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from analyst.answers.answer import Answer, Call
from analyst.answers.joining import joined
from analyst.answers.links import CHART_ARGUMENTS, CHART_TOOL, Params, parse_calls
from analyst.errors import BadCall
from analyst.tools.toolbox import find_tool, tool_names


def linked_calls(params: Params) -> list[Call]:
    """Governed calls only: whoever sends a link must not be able to put figures of their own on the page."""
    calls = parse_calls(params)
    if not all(_is_governed(call) or (place and _only_redraws(call)) for place, call in enumerate(calls)):
        raise BadCall("A link can open only an answer from governed metrics.")
    return calls


def linked_answer(calls: Sequence[Call], run: Callable[..., Answer]) -> Answer:
    """One answer of all the calls, or the first that fails. `run` is an Analyst's `call`."""
    parts: list[Answer] = []
    for call in calls:
        answer = run(call.tool, **call.arguments)
        if call.tool == CHART_TOOL:  # the figures may no longer suit the chart, and then keep their usual one
            part, redrawing = parts.pop(), (replace(step, queries=()) for step in answer.steps)
            parts.append(replace(part, charts=answer.charts or part.charts, steps=(*part.steps, *redrawing)))
        elif answer.status in ("answered", "estimate"):
            parts.append(answer)
        else:
            return answer
    usage = replace(parts[0].usage, seconds=sum(part.usage.seconds for part in parts))
    steps = tuple(step for part in parts for step in part.steps)
    return Answer.of(joined(parts), steps=steps, usage=usage, currency=parts[0].currency)


def _is_governed(call: Call) -> bool:
    return call.tool in tool_names() and find_tool(call.tool).tier == "governed"


def _only_redraws(call: Call) -> bool:
    return call.tool == CHART_TOOL and call.arguments.keys() <= CHART_ARGUMENTS
