"""What went wrong with a request. A provider's words can hold part of a key, which is blotted out."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from analyst.llm.pacing import duration

Kind = Literal[
    "busy",
    "spent",
    "too_large",
    "malformed",
    "cut",
    "filtered",
    "timeout",
    "bad_key",
    "forbidden",
    "retired",
    "unknown_model",
    "rejected",
    "down",
]

REASONS: dict[Kind, str] = {
    "busy": "is over its per-minute rate limit",
    "spent": "has used up its daily limit or quota",
    "too_large": "refused the request as too large",
    "malformed": "kept making malformed tool calls",
    "cut": "ran out of room before it finished its reply",
    "filtered": "withheld its reply under the provider's content filter",
    "timeout": "timed out",
    "bad_key": "rejected the API key",
    "forbidden": "is not allowed for this key, project or region",
    "retired": "has been retired by its provider",
    "unknown_model": "is not a model that the provider offers",
    "rejected": "rejected the request",
    "down": "could not be reached or is down",
}
LASTING: tuple[Kind, ...] = ("spent", "bad_key", "forbidden", "retired", "unknown_model")
REST_SECONDS: dict[Kind, float] = {"timeout": 60, "down": 30, **dict.fromkeys(LASTING, 600)}
LONGEST_DETAIL = 400
HIDDEN = "[hidden]"

# Keys, whole or starred out in the middle, and the names of accounts.
_SECRET = re.compile(r"(?:\b(?:sk|gsk|xai|org|proj)[-_]|\bAIza|\bBearer |\bkey=)[\w*.-]+|[\w-]*\*{3,}[\w-]*")


@dataclass
class Failure(Exception):
    kind: Kind
    detail: str = ""  # the provider's own message
    generation: str = ""  # what the model wrote, where the provider would not pass it on as a tool call
    retry_after: float = 0.0
    headers: Mapping[str, str] = field(default_factory=dict)
    tokens: int = 0  # where the provider counted them

    def __str__(self) -> str:
        return REASONS[self.kind]

    @property
    def was_generated(self) -> bool:
        """Whether the model did work that the provider charges for."""
        return self.kind in ("malformed", "cut", "filtered", "timeout")

    @property
    def rest_seconds(self) -> float:
        """How long the other models should be tried first."""
        return (self.kind == "spent" and self.retry_after) or REST_SECONDS.get(self.kind, 0)


def classify(error: Exception, key: str) -> Failure:
    """LiteLLM gives one class to several faults and rewrites some statuses, so the provider's own body decides."""
    body = _body(error)
    message = str(body.get("message") or error)
    headers = dict(getattr(error, "litellm_response_headers", None) or {})
    wait = re.search(r"try again in ([\d.hms]+)", message)
    return Failure(
        _kind(_status(error), f"{type(error).__name__} {body.get('code')} {message}"),
        _blotted(message, key),
        str(body.get("failed_generation") or ""),
        duration(wait[1].rstrip(".") if wait else headers.get("retry-after", "")),
        headers,
    )


def _blotted(message: str, key: str) -> str:
    without_key = message.replace(key, HIDDEN) if key else message
    return _SECRET.sub(HIDDEN, " ".join(without_key.split()))[:LONGEST_DETAIL]


def _chain(error: BaseException | None) -> list[BaseException]:
    """It and those that it was raised from, the provider's own first."""
    found: list[BaseException] = []
    while error is not None and not any(error is seen for seen in found):
        found.insert(0, error)
        error = error.__cause__ or error.__context__
    return found


def _status(error: Exception) -> int:
    statuses = (getattr(link, "status_code", None) for link in _chain(error))
    return next((status for status in statuses if isinstance(status, int)), 0)


def _body(error: Exception) -> Mapping[str, Any]:
    """OpenAI's client parses it. For the other providers it is JSON inside the error's text."""
    for link in _chain(error):
        if isinstance(body := getattr(link, "body", None), dict) and "message" in body:
            return body
    text = str(error)
    try:
        found = json.JSONDecoder().raw_decode(text, text.index("{"))[0].get("error")
    except ValueError:
        return {}
    return found if isinstance(found, dict) else {"message": found}


def _kind(status: int, text: str) -> Kind:
    signs: dict[Kind, object] = {
        "malformed": re.search("tool_use_failed|output_parse_failed", text),
        "too_large": status == 413 or re.search("Request too large|ContextWindowExceededError", text),
        "spent": status == 402 or re.search(r"\([TR]PD\)|insufficient_quota|credit balance is too low", text),
        "busy": status in (429, 498),  # 498 is Groq's flex tier, at capacity
        "retired": re.search("decommissioned|has been deprecated", text),
        "unknown_model": status == 404 or re.search("model_not_found|Provider NOT provided", text),
        "forbidden": status == 403,
        "bad_key": status == 401 or re.search("invalid_api_key|API key not valid", text),
        "timeout": status == 408 or text.startswith("Timeout"),
        "rejected": status in (400, 422),
    }
    return next((kind for kind, sign in signs.items() if sign), "down")
