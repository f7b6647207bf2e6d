"""The tools, for an MCP client over standard input and output. One process is one conversation."""

import base64
import json
from collections.abc import Callable
from typing import Any
from urllib.parse import quote

import anyio
from mcp import types
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server

from analyst.answers.answer import Answer
from analyst.conversation import Analyst
from analyst.errors import AnalystError
from analyst.packs import FORMATS, format_for
from analyst.packs.messages import as_text
from analyst.serving.conversations import Conversations
from analyst.tools.toolbox import find_tool, tool_names

ROWS_SENT = 200  # a client's model reads every row

INSTRUCTIONS = (
    "Read-only analysis of one sales data set. Try ask first; get_schema names the metrics and dimensions. "
    "Pass on each answer's notes, and quote its figures as they are."
)
ASK = {
    "type": "object",
    "properties": {"question": {"type": "string", "description": "A question in plain English, or a follow-up."}},
    "required": ["question"],
}
BRIEFING = {
    "type": "object",
    "properties": {
        "period": {"type": "string", "description": "2025-06-23, 2025-05 or 2025-Q1. By default the latest week."},
        "only": {"type": "string", "description": "A member to brief on, such as a territory."},
    },
}
EXPORT = {
    "type": "object",
    "properties": {
        "name": {"type": "string", "description": "A saved report's, or a template's such as monthly-review."},
        "format": {"type": "string", "enum": list(FORMATS), "default": "pptx"},
        "period": {"type": "string", "description": "Such as 2025-03, or latest. By default the report's own."},
        "only": {"type": "string", "description": "A member to narrow it to."},
    },
    "required": ["name"],
}


def serve_stdio(new_analyst: Callable[[], Analyst]) -> None:
    async def run() -> None:
        server = _server(new_analyst)
        async with stdio_server() as (reading, writing):
            await server.run(reading, writing, server.create_initialization_options())

    anyio.run(run)


def _server(new_analyst: Callable[[], Analyst]) -> Server[Any]:
    conversations = Conversations(new_analyst)
    conversation = conversations.start(new_analyst())

    def run_tool(name: str, arguments: dict[str, Any]) -> types.CallToolResult:
        try:
            with conversations.turn_in(conversation) as (_, analyst):
                if name == "ask":
                    return _result(analyst.ask(str(arguments.get("question", ""))))
                if name == "briefing":
                    return _briefing(analyst, arguments)
                if name == "export_report":
                    return _export(analyst, arguments)
                return _result(analyst.call(name, **arguments))
        except AnalystError as error:
            return types.CallToolResult(content=[types.TextContent(type="text", text=str(error))], is_error=True)

    async def list_tools(context: Any, parameters: Any) -> types.ListToolsResult:
        return types.ListToolsResult(tools=_menu())

    async def call_tool(context: Any, parameters: types.CallToolRequestParams) -> types.CallToolResult:
        return await anyio.to_thread.run_sync(run_tool, parameters.name, parameters.arguments or {})

    return Server("business-analyst", instructions=INSTRUCTIONS, on_list_tools=list_tools, on_call_tool=call_tool)


def _menu() -> list[types.Tool]:
    tools = {name: find_tool(name) for name in tool_names()}
    described = {
        "ask": ("Answer a question about the data, with the figures, caveats and SQL.", ASK),
        "briefing": ("The one-page briefing for a week, month or quarter, as Markdown.", BRIEFING),
        "export_report": ("A whole report as a PowerPoint, PDF or Excel file.", EXPORT),
        **{name: (tool.description, tool.arguments.model_json_schema()) for name, tool in tools.items()},
    }
    read_only = types.ToolAnnotations(read_only_hint=True, open_world_hint=False)
    return [
        types.Tool(name=name, description=description, input_schema=schema, annotations=read_only)
        for name, (description, schema) in described.items()
    ]


def _briefing(analyst: Analyst, arguments: dict[str, Any]) -> types.CallToolResult:
    period, only = (str(arguments.get(name) or "") for name in ("period", "only"))
    text = analyst.briefing(period or None, only or ()).render("md").decode()
    return types.CallToolResult(content=[types.TextContent(type="text", text=text)])


def _export(analyst: Analyst, arguments: dict[str, Any]) -> types.CallToolResult:
    name, ending, period, only = (str(arguments.get(key) or "") for key in ("name", "format", "period", "only"))
    mime, pack = format_for(ending := ending or "pptx").mime, analyst.report(name, period or None, only)
    uri, blob = f"report:///{quote(pack.file_name(ending))}", base64.b64encode(pack.render(ending)).decode()
    file = types.EmbeddedResource(
        type="resource", resource=types.BlobResourceContents(uri=uri, mime_type=mime, blob=blob)
    )
    return types.CallToolResult(content=[types.TextContent(type="text", text=as_text(pack.drawn)), file])


def _result(answer: Answer) -> types.CallToolResult:
    content = answer.to_dict()
    for table in content["tables"]:
        if len(table["rows"]) > ROWS_SENT:
            content["notes"].append(f"A table is shortened to its first {ROWS_SENT} of {len(table['rows']):,} rows.")
            del table["rows"][ROWS_SENT:]
    text = types.TextContent(type="text", text=json.dumps(content))
    return types.CallToolResult(content=[text], structured_content=content, is_error=answer.status == "error")
