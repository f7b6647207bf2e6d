"""One request through LiteLLM, which is imported on first use: that takes seconds and 220 MB."""

import json
import os
import re
import threading
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from types import ModuleType
from typing import Any

from analyst.errors import BadData
from analyst.llm.failures import Failure, Kind, classify
from analyst.llm.messages import Message, Reply, ToolCall, count_tokens
from analyst.llm.routes import Route
from analyst.settings import setting

MAX_REPLY_TOKENS = 800  # Groq counts it against the minute's limit, used or not
REQUEST_SECONDS = "20"
UNFINISHED: dict[str, Kind] = {"length": "cut", "content_filter": "filtered"}

_importing = threading.Lock()


def library() -> ModuleType:
    with _importing:
        os.environ.setdefault("LITELLM_LOCAL_MODEL_COST_MAP", "True")  # or it fetches its price list
        os.environ.setdefault("LITELLM_LOCAL_ANTHROPIC_BETA_HEADERS", "True")  # or it fetches a file for Claude
        os.environ.setdefault("LITELLM_MODE", "PRODUCTION")  # or it copies any .env file into the environment
        import litellm

        litellm.suppress_debug_info = True  # or it prints to standard output
        module: ModuleType = litellm
        return module


def catalogue_entry(model: str) -> Mapping[str, Any]:
    """What LiteLLM's own list says of a model: its prices and what it accepts. Empty for one that it does not know."""
    listed = library().model_cost
    return listed.get(model) or listed.get(model.partition("/")[2]) or {}


def send(
    route: Route, messages: Sequence[Message], tools: Sequence[Message], room: int = MAX_REPLY_TOKENS
) -> tuple[Reply, Mapping[str, str]]:
    """The reply, of at most `room` tokens, and its headers. Or a Failure."""
    options = _options(route, messages, tools, room)
    try:
        response = library().completion(**options)
        choice = response.choices[0]
    except Exception as error:
        failure = classify(error, route.key)
    else:
        calls = tuple(
            ToolCall(call.id or f"call_{number}", call.function.name or "", call.function.arguments or "{}")
            for number, call in enumerate(choice.message.tool_calls or ())
        )
        reply = _counted(Reply(choice.message.content or "", calls, route.model), messages, tools)
        reply = replace(reply, tokens=response.usage.total_tokens or reply.tokens)
        if choice.finish_reason not in UNFINISHED:
            return reply, _headers(response)
        failure = Failure(UNFINISHED[choice.finish_reason], headers=_headers(response), tokens=reply.tokens)
    if tools and (call := _call_in(failure.generation, f"call_{len(messages)}")):
        return _counted(Reply("", (call,), route.model), messages, tools), failure.headers
    raise failure  # outside the handler, so that the provider's error and its key are not chained on


def send_streaming(route: Route, messages: Sequence[Message]) -> Iterator[str]:
    options = _options(route, messages, (), MAX_REPLY_TOKENS)
    failure: Failure | None = None
    try:
        for choice in (chunk.choices[0] for chunk in library().completion(**options, stream=True) if chunk.choices):
            if text := choice.delta.content:
                yield text
            if choice.finish_reason in UNFINISHED:
                failure = Failure(UNFINISHED[choice.finish_reason])
    except Exception as error:
        failure = classify(error, route.key)
    if failure:
        raise failure


def _counted(reply: Reply, messages: Sequence[Message], tools: Sequence[Message]) -> Reply:
    return replace(reply, tokens=count_tokens([*messages, reply.message], tools))


def _call_in(generation: str, call_id: str) -> ToolCall | None:
    """The call that Groq held back for not fitting its schema. Our own reading is more lenient, and has better hints.

    >>> _call_in('{"name": "functions.query<|channel|>commentary", "arguments": {"period": 2024}}', "1")
    ToolCall(id='1', name='query', arguments='{"period": 2024}')
    >>> _call_in('<function=query>{"period": null}</function>', "1").arguments
    '{"period": null}'
    """
    try:
        found = json.JSONDecoder().raw_decode(generation, generation.index("{"))[0]
    except (ValueError, RecursionError):
        return None
    if tagged := re.search(r"<function=(\w+)", generation):
        found = {"name": tagged[1], "arguments": found}
    name, arguments = re.match(r"(?:functions\.)?(\w+)", str(found.get("name", ""))), found.get("arguments", {})
    return name and ToolCall(call_id, name[1], arguments if isinstance(arguments, str) else json.dumps(arguments))


def _options(route: Route, messages: Sequence[Message], tools: Sequence[Message], room: int) -> dict[str, Any]:
    if not re.fullmatch(r"[!-~]*", route.key):
        raise Failure("bad_key", "The key holds a space or a character that no key has.")
    entry = catalogue_entry(route.model)
    options: dict[str, Any] = {
        "model": route.model,
        "messages": [dict(message) for message in messages],
        "api_key": route.key or None,
        "timeout": _request_seconds(),
        "max_completion_tokens": room,
        "max_retries": 0,
        "drop_params": True,
    }
    if effort := _least_effort(route.model, entry):
        options["reasoning_effort"] = effort
    if route.model.startswith("groq/"):
        options["temperature"] = 0
    if tools and route.model.startswith("anthropic/"):  # the others cache a request's opening unasked
        options["cache_control_injection_points"] = [{"location": "message", "index": 0}]
    # OpenAI's /responses, where LiteLLM takes a model that thinks, would otherwise make every argument required.
    if route.model.startswith(("openai/", "azure/")) and (effort, entry.get("mode")) != ("none", "chat"):
        tools = [{**tool, "function": {**tool["function"], "strict": False}} for tool in tools]
    return options | ({"tools": list(tools)} if tools else {})


def _least_effort(model: str, entry: Mapping[str, Any]) -> str | None:
    """As little thought as the model allows, since it comes out of the reply's room. None leaves the setting out."""
    if "gpt-oss" in model:
        return "low"
    if not entry.get("supports_reasoning"):
        return None
    can_stop = entry.get("supports_none_reasoning_effort")
    if can_stop or (can_stop is None and re.search("claude|gemini", model)):  # for those two, LiteLLM translates it
        return "none"
    if entry.get("supports_minimal_reasoning_effort"):
        return "minimal"
    return "low" if can_stop is False and entry.get("supports_low_reasoning_effort", True) else None


def _request_seconds() -> float:
    try:
        return float(setting("ANALYST_MODEL_TIMEOUT", REQUEST_SECONDS))
    except ValueError:
        raise BadData("ANALYST_MODEL_TIMEOUT must be a number of seconds.") from None


def _headers(response: Any) -> dict[str, str]:
    headers = response._hidden_params.get("additional_headers") or {}
    return {name.removeprefix("llm_provider-"): value for name, value in headers.items()}
