"""The tools as a model sees them. Every character here is paid for in every request, so they are written by hand."""

from collections.abc import Collection

from analyst.answers.free.claims import KINDS
from analyst.llm import Message
from analyst.llm.messages import text_field, tool_schema

ANSWER, DECLINE, INVESTIGATE, REPORT = "answer", "decline", "investigate", "report"

_TEXT = text_field()
_TEXTS = {"type": "array", "items": _TEXT}
_PREMISE = text_field("rise", "fall", "highest", "lowest", "loss")
_CLAIM = {"result": _TEXT, "kind": text_field(*KINDS), "column": _TEXT, "rows": _TEXTS, "n": {"type": "integer"}}

GOVERNED = [
    tool_schema("query", "Figures", text=_TEXT, assumes=_PREMISE, about=_TEXT),
    tool_schema("explain_change", "Why; or m by dim where dim in ('A','B')", text=_TEXT, assumes=_PREMISE, about=_TEXT),
    tool_schema("detect_anomalies", "What is unusual", text=_TEXT),
    tool_schema("forecast", "The future", text=_TEXT),
    tool_schema(INVESTIGATE, "Open question, several steps; text is its scope", text=_TEXT),
    tool_schema("get_schema", "Raw tables and SQL, if no query can", tables=_TEXTS),
    tool_schema(
        DECLINE,
        "words: the question's own. options: queries",
        why=text_field("not_in_data", "clarify", "refused"),
        words=_TEXT,
        options=_TEXTS,
    ),
]
RARE = {
    name: tool_schema(name, description, text=_TEXT)
    for name, description in {
        "compare_targets": "Actual against budget or target: gap, attainment",
        "compare_competitors": "Our prices against competitors'",
        "find_slipping": "Regular accounts that buy much less or stopped",
    }.items()
}
RARE[REPORT] = tool_schema(
    REPORT, "monthly-review, customer-review, product-review or a saved one; text is its scope", name=_TEXT, text=_TEXT
)
OPEN = [
    tool_schema("run_sql", "One SELECT", query=_TEXT),
    tool_schema("run_python", "pd, np over results r1, r2...; end with a table", code=_TEXT),
    tool_schema("make_chart", "Of the last result", kind=text_field("bar", "line", "parts"), x=_TEXT, y=_TEXTS),
]
CLAIMS = tool_schema(
    ANSWER, "End with claims", claims={"type": "array", "items": {"type": "object", "properties": _CLAIM}}
)


def menu(is_open: bool = False, is_investigating: bool = False, called_for: Collection[str] = ()) -> list[Message]:
    """A rarer tool is offered only where it is called for: one at first, and all of them in the later rounds."""
    rare = [RARE[name] for name in dict.fromkeys(called_for) if name in RARE]
    if not (is_open or is_investigating):
        return [*GOVERNED, *rare[:1]]
    return [*GOVERNED, *rare, *(OPEN if is_open else ()), CLAIMS]
