"""What a link may run."""

from analyst.answers.answer import Call
from analyst.answers.links import Params, parse_calls
from analyst.errors import BadCall
from analyst.tools.toolbox import find_tool, tool_names


def linked_calls(params: Params) -> list[Call]:
    """Governed calls only: whoever sends a link must not be able to put figures of their own on the page."""
    calls = parse_calls(params)
    if not all(call.tool in tool_names() and find_tool(call.tool).tier == "governed" for call in calls):
        raise BadCall("A link can open only an answer from governed metrics.")
    return calls
