"""Links to governed answers. A link holds the calls, never the figures, so opening it works them out afresh."""

import json
from collections.abc import Mapping, Sequence

from analyst.answers.answer import Answer, Call, Step
from analyst.answers.parts import answer_parts
from analyst.errors import BadCall

Params = Mapping[str, Sequence[str]]  # a URL's query, as `urllib.parse.parse_qs` gives it

VERSION = "1"
QUESTION = "q"
CHART_TOOL, CHART_ARGUMENTS = "make_chart", {"kind", "x", "y", "series"}
MAX_CALLS = 12
MAX_ARGUMENTS_LENGTH = 20_000


def link_params(answer: Answer) -> dict[str, list[str]] | None:
    """None for an answer that free SQL or code had a part in, which a link must not be able to run."""
    calls = [call for step in answer_parts(answer) for call in (step.call, *chart_calls(step, answer))]
    if answer.tier != "governed" or not calls or calls[0].tool == CHART_TOOL or len(calls) > MAX_CALLS:
        return None
    return call_params(calls) | ({QUESTION: [answer.question]} if answer.question else {})


def chart_calls(part: Step, answer: Answer) -> list[Call]:
    """The last call that redrew a part's table, without its title: a link's own words must not head a chart."""
    tables = part.finding and part.finding.tables
    redrawn = [
        Call(CHART_TOOL, {name: value for name, value in step.call.arguments.items() if name in CHART_ARGUMENTS})
        for step in answer.steps
        if step.call.tool == CHART_TOOL and not step.error and step.finding and step.finding.tables is tables
    ]
    return redrawn[-1:]


def call_params(calls: Sequence[Call]) -> dict[str, list[str]]:
    arguments = [json.dumps(call.arguments, ensure_ascii=False, separators=(",", ":")) for call in calls]
    return {"v": [VERSION], "tool": [call.tool for call in calls], "with": arguments}


def parse_calls(params: Params) -> list[Call]:
    """Whatever a link names. `analyst.tools.linked` says which of that may run.

    >>> parse_calls({"tool": ["query_metric"], "with": ['{"period": "2024"}']})
    [Call(tool='query_metric', arguments={'period': '2024'})]
    """
    tools, arguments = params.get("tool", ()), params.get("with", ())
    if tools:
        check_version(params)
    if len(tools) != len(arguments) or len(tools) > MAX_CALLS:
        raise damaged_link()
    return [Call(tool, _arguments(text)) for tool, text in zip(tools, arguments, strict=True)]


def check_version(params: Params) -> None:
    if list(params.get("v", [VERSION])) != [VERSION]:
        raise BadCall("This link was made by another version of Business Analyst.", "Ask for a new one.")


def damaged_link() -> BadCall:
    return BadCall("This link is damaged or cut short.", "Ask for it to be sent again.")


def _arguments(text: str) -> dict[str, object]:
    try:
        arguments = json.loads(text) if len(text) <= MAX_ARGUMENTS_LENGTH else None
    except (ValueError, RecursionError):
        raise damaged_link() from None
    if not isinstance(arguments, dict):
        raise damaged_link()
    return arguments
