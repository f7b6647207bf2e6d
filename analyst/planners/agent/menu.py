"""The tools as a model sees them. Every character here is paid for in every request, so they are written by hand."""

from collections.abc import Collection
from typing import Any

from analyst.answers.free.claims import KINDS
from analyst.llm import Message
from analyst.tools.toolbox import find_tool, tool_names

ANSWER, DECLINE, INVESTIGATE = "answer", "decline", "investigate"

_TEXT = {"type": "string"}
_NAMES = {"type": "array", "items": _TEXT}
_OBJECT = {"type": "object"}
_SLICE = {"metrics": _NAMES, "filters": _OBJECT, "period": _TEXT}
_RANKED = {"splits": _NAMES, "grain": _TEXT, "order": _TEXT, "limit": {"type": "integer"}}


def _tool(name: str, description: str, **properties: Any) -> Message:
    parameters = {"type": "object", "properties": properties}
    return {"type": "function", "function": {"name": name, "description": description, "parameters": parameters}}


GOVERNED = [
    _tool(
        "query_metric", "Figures, rankings, trends", **_SLICE, **_RANKED, thresholds=_NAMES, share={"type": "boolean"}
    ),
    _tool("compare_periods", "Growth, period against period", **_SLICE, **_RANKED, compare=_TEXT, assumes=_TEXT),
    _tool("explain_change", "Why a metric moved", **_SLICE, assumes=_TEXT, any_year={"type": "boolean"}),
    _tool("detect_anomalies", "What is unusual", **_SLICE),
    _tool("forecast", "Any future figure", **_SLICE),
    _tool("get_schema", "Tables; unlocks SQL and Python", tables=_NAMES),
    _tool(DECLINE, "No answer", why={"type": "string", "enum": ["clarify", "not_in_data", "refused"]}, words=_TEXT),
    _tool(INVESTIGATE, "An open question that needs several steps", **_SLICE),
]
_CLAIM = {
    "result": _TEXT,
    "kind": {"type": "string", "enum": list(KINDS)},
    "column": _TEXT,
    "rows": _NAMES,
    "n": {"type": "integer"},
}
CLAIMS = _tool(ANSWER, "End with claims", claims={"type": "array", "items": {"type": "object", "properties": _CLAIM}})
OPEN = [
    _tool("run_sql", "One SELECT", query=_TEXT),
    _tool("run_python", "pd, np over results r1, r2...", code=_TEXT),
    _tool(
        "make_chart", "Of the last result", kind={"type": "string", "enum": ["bar", "line", "parts"]}, x=_TEXT, y=_NAMES
    ),
]


def menu(is_open: bool, is_investigating: bool = False, called_for: Collection[str] = ()) -> list[Message]:
    """A rarer tool is offered only where it is called for: one at first, and all of them with the open tools."""
    listed = {tool["function"]["name"] for tool in (*GOVERNED, *OPEN)}
    rare = [name for name in dict.fromkeys(called_for) if name in tool_names() and name not in listed]
    extra = [_rare_tool(name) for name in (rare if is_open else rare[:1])]
    return [*GOVERNED, *extra, *(OPEN if is_open else ()), *[CLAIMS] * (is_open or is_investigating)]


def _rare_tool(name: str) -> Message:
    return _tool(name, find_tool(name).description.partition(". ")[0], **_SLICE, splits=_NAMES)
