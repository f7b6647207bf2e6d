"""One request through LiteLLM, which is imported on first use: that takes seconds and 220 MB."""

import os
import threading
from collections.abc import Iterator, Mapping, Sequence
from types import ModuleType
from typing import Any

from analyst.errors import BadData
from analyst.llm.failures import Failure, classify
from analyst.llm.messages import Message, Reply, ToolCall, count_tokens
from analyst.llm.routes import Route
from analyst.settings import setting

MAX_REPLY_TOKENS = 1_200
REQUEST_SECONDS = "20"

_importing = threading.Lock()


def library() -> ModuleType:
    with _importing:
        os.environ.setdefault("LITELLM_LOCAL_MODEL_COST_MAP", "True")  # or it fetches its price list
        os.environ.setdefault("LITELLM_MODE", "PRODUCTION")  # or it copies any .env file into the environment
        import litellm

        litellm.suppress_debug_info = True  # or it prints to standard output
        module: ModuleType = litellm
        return module


def send(route: Route, messages: Sequence[Message], tools: Sequence[Message]) -> tuple[Reply, Mapping[str, str]]:
    """The reply and its headers, or a Failure."""
    options = _options(route, messages) | ({"tools": list(tools)} if tools else {})
    try:
        response = library().completion(**options)
        message = response.choices[0].message
    except Exception as error:
        failure = classify(error)
    else:
        calls = tuple(
            ToolCall(call.id or f"call_{number}", call.function.name or "", call.function.arguments or "{}")
            for number, call in enumerate(message.tool_calls or ())
        )
        written = Reply(message.content or "", calls)
        tokens = response.usage.total_tokens or count_tokens([*messages, written.message], tools)
        return Reply(written.text, calls, route.model, tokens), _headers(response)
    raise failure  # outside the handler, so that the provider's error and the key in it are not chained on


def send_streaming(route: Route, messages: Sequence[Message]) -> Iterator[str]:
    options = _options(route, messages)
    failure: Failure | None = None
    try:
        for chunk in library().completion(**options, stream=True):
            if chunk.choices and (text := chunk.choices[0].delta.content):
                yield text
    except Exception as error:
        failure = classify(error)
    if failure:
        raise failure


def _options(route: Route, messages: Sequence[Message]) -> dict[str, Any]:
    return {
        "model": route.model,
        "messages": [dict(message) for message in messages],
        "api_key": route.key or None,
        "timeout": _request_seconds(),
        "max_completion_tokens": MAX_REPLY_TOKENS,
        "max_retries": 0,
        "drop_params": True,  # reasoning_effort, for a model that has none
        **_effort(route.model),
    }


def _effort(model: str) -> dict[str, Any]:
    """As little thought as the model allows. With any at all, gpt-5.x would leave chat completions for /responses."""
    if "gpt-5." in model:
        return {"reasoning_effort": "none"}
    return {"reasoning_effort": "low"} | ({"temperature": 0} if model.startswith("groq/") else {})


def _request_seconds() -> float:
    try:
        return float(setting("ANALYST_MODEL_TIMEOUT", REQUEST_SECONDS))
    except ValueError:
        raise BadData("ANALYST_MODEL_TIMEOUT must be a number of seconds.") from None


def _headers(response: Any) -> dict[str, str]:
    headers = response._hidden_params.get("additional_headers") or {}
    return {name.removeprefix("llm_provider-"): value for name, value in headers.items()}
