"""The HTTP API. An answer is the same dictionary that the library and the command line give."""

import json
import os
from collections.abc import Callable
from dataclasses import replace
from importlib.resources import files
from typing import Annotated, Any, Literal
from urllib.parse import quote

import jinja2
from fastapi import Body, Depends, FastAPI, HTTPException, Query, Request, Response
from fastapi.responses import HTMLResponse, JSONResponse
from fastapi.security import HTTPBearer
from pydantic import BaseModel, ConfigDict, Field

from analyst import packs
from analyst.answers import exports
from analyst.answers.answer import Answer
from analyst.answers.charts import images
from analyst.briefing.formats import format_for
from analyst.conversation import Analyst
from analyst.errors import AnalystError, Status
from analyst.reports.templates import templates
from analyst.serving.conversations import Conversations, Unavailable, UnknownConversation
from analyst.serving.gate import Gate
from analyst.settings import home
from analyst.tools.toolbox import find_tool, tool_names

PERIOD_HELP = "A week (2025-06-23), month (2025-05) or quarter (2025-Q1). By default the latest finished week."

Format = Annotated[
    Literal["json", "xlsx", "png", "svg"], Query(description="The answer as JSON or Excel, or its chart as an image.")
]
ConversationId = Annotated[str | None, Field(description="An earlier answer's id, to follow up on it.")]


class Question(BaseModel):
    model_config = ConfigDict(extra="forbid")

    question: str = Field(description="A question in plain English.", examples=["Revenue by category last year"])
    conversation: ConversationId = None


class AnswerBody(BaseModel):
    status: Status
    text: str = Field(description="The answer in words.")
    reading: str = Field(description="How the question was read.")
    notes: list[str] = Field(description="Caveats.")
    tables: list[dict[str, Any]] = Field(description="Each has columns and rows, unrounded. The main one is first.")
    queries: list[dict[str, str]] = Field(description="Each has the tool and the text of SQL or code that ran.")
    usage: dict[str, Any] = Field(description="The planner, model, tokens, rounds and seconds.")
    conversation: str = Field(description="Send it back to follow up.")


def http_app(new_analyst: Callable[[], Analyst], token: str = "") -> FastAPI:
    app = FastAPI(
        title="Business Analyst",
        version="1",
        description="A question that cannot be answered is still a 200: read the answer's status.",
        docs_url=None,  # the stock pages load scripts from other sites
        redoc_url=None,
        dependencies=[Depends(HTTPBearer(auto_error=False))] if token else [],  # for the description; Gate checks it
    )
    app.add_middleware(Gate, token=token)
    app.router.dependencies.append(Depends(_require_whole_characters))
    conversations = Conversations(new_analyst)

    @app.post("/ask", response_model=AnswerBody, summary="Answer a question.", operation_id="ask")
    def ask(asked: Question, format: Format = "json") -> Response:
        with conversations.turn_in(asked.conversation) as (conversation, analyst):
            return _respond(analyst.ask(asked.question), conversation, format)

    @app.get("/briefing", summary="The one-page briefing.", operation_id="briefing")
    def briefing(
        period: Annotated[str | None, Query(description=PERIOD_HELP)] = None,
        only: Annotated[list[str] | None, Query(description="A member to brief on, such as a territory.")] = None,
        format: Literal["json", "md", "html", "pdf"] = "json",
    ) -> Response:
        return Response(new_analyst().briefing(period, only or ()).render(format), media_type=format_for(format).mime)

    @app.get("/reports", summary="The names of the saved reports and the templates.", operation_id="list_reports")
    def reports() -> dict[str, list[str]]:
        analyst = new_analyst()
        return {"saved": analyst.reports.names(), "templates": list(templates(analyst.dataset))}

    @app.get("/reports/{name}", summary="A saved report or a template, drawn.", operation_id="export_report")
    def report(
        name: str,
        period: Annotated[str | None, Query(description="Such as 2025-03, or latest. By default its own.")] = None,
        only: Annotated[list[str] | None, Query(description="A member to narrow it to.")] = None,
        format: Literal["json", "pdf", "pptx", "xlsx"] = "json",
    ) -> Response:
        pack = new_analyst().report(name, period, only or ())
        if format == "json":
            return Response(_without_paths(json.dumps(pack.to_dict())), media_type="application/json")
        saved_as = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(pack.file_name(format))}"}
        return Response(pack.render(format), media_type=packs.FORMATS[format].mime, headers=saved_as)

    for name in tool_names():
        _add_tool(app, name, conversations)
    _add_errors(app)

    @app.get("/", include_in_schema=False)
    def reference() -> HTMLResponse:
        page = (files("analyst.serving") / "reference.html").read_text("utf-8")
        return HTMLResponse(jinja2.Template(page, autoescape=True).render(api=app.openapi(), needs_token=bool(token)))

    return app


async def _require_whole_characters(request: Request) -> None:
    """JSON can spell half of a character, which no reply could then repeat."""
    try:
        json.dumps(await request.json(), ensure_ascii=False).encode()
    except UnicodeEncodeError:
        raise HTTPException(422, "The request holds half of a Unicode character.") from None
    except ValueError:
        return  # there is no JSON body, which is the route's to judge


def _add_tool(app: FastAPI, name: str, conversations: Conversations) -> None:
    tool = find_tool(name)
    # The toolbox checks the arguments, against the data set, so the schema here only describes them.
    body = {"content": {"application/json": {"schema": tool.arguments.model_json_schema()}}}

    @app.post(
        f"/tools/{name}",
        response_model=AnswerBody,
        summary=tool.description,
        operation_id=name,
        openapi_extra={"requestBody": body},
    )
    def call(
        arguments: Annotated[dict[str, Any], Body(default_factory=dict)],
        conversation: ConversationId = None,
        format: Format = "json",
    ) -> Response:
        with conversations.turn_in(conversation) as (conversation, analyst):
            return _respond(analyst.call(name, **arguments), conversation, format)


def _add_errors(app: FastAPI) -> None:
    @app.exception_handler(UnknownConversation)
    def forgotten(request: Request, error: UnknownConversation) -> JSONResponse:
        return JSONResponse({"detail": "That conversation is unknown or has ended. Ask without one."}, 404)

    @app.exception_handler(AnalystError)
    def failed(request: Request, error: AnalystError) -> JSONResponse:
        return JSONResponse({"detail": _without_paths(str(error))}, 503 if isinstance(error, Unavailable) else 422)


def _respond(answer: Answer, conversation: str, format: Format) -> Response:
    if answer.status == "error":
        answer = replace(answer, headline=_without_paths(answer.headline))
    if format == "json":
        return JSONResponse({**answer.to_dict(), "conversation": conversation})
    if format == "xlsx":
        return Response(exports.answer_excel(answer), media_type=exports.EXCEL_MIME)
    charts = images.labelled_charts(answer)
    if not charts:
        raise HTTPException(422, f"The answer has no chart. {answer.headline}")
    return Response(images.chart_image(charts[0], answer.currency, format), media_type=images.MIME_TYPES[format])


def _without_paths(text: str) -> str:
    """A database's own errors name its file, and where the server keeps that is no business of a caller's."""
    return text.replace(f"{home().resolve()}{os.sep}", "").replace(f"{home()}{os.sep}", "")
