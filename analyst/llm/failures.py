"""What went wrong with a request, in our own words. A provider's words can hold part of a key, so none are kept."""

import re
from collections.abc import Mapping
from typing import Literal

from analyst.llm.pacing import duration

Kind = Literal["busy", "spent", "too_large", "malformed", "timeout", "bad_key", "unknown_model", "rejected", "down"]

REASONS: dict[Kind, str] = {
    "busy": "is over its per-minute rate limit",
    "spent": "has used up its daily limit or quota",
    "too_large": "refused the request as too large",
    "malformed": "kept making malformed tool calls",
    "timeout": "timed out",
    "bad_key": "rejected the API key",
    "unknown_model": "is not a model that the provider offers",
    "rejected": "rejected the request",
    "down": "could not be reached or is down",
}
REST_SECONDS: dict[Kind, float] = {"spent": 600, "timeout": 60, "down": 30, "bad_key": 600, "unknown_model": 600}


class Failure(Exception):
    def __init__(self, kind: Kind, retry_after: float = 0.0, headers: Mapping[str, str] | None = None) -> None:
        super().__init__(REASONS[kind])
        self.kind = kind
        self.retry_after = retry_after
        self.headers = headers or {}

    @property
    def rest_seconds(self) -> float:
        """How long the other models should be tried first."""
        return (self.kind == "spent" and self.retry_after) or REST_SECONDS.get(self.kind, 0)


def classify(error: Exception) -> Failure:
    """LiteLLM raises one class for a per-minute 429, a per-day 429 and a 413, so the text has to tell them apart."""
    text = f"{error} {getattr(error, 'body', '')}"  # the body holds the code
    headers = dict(getattr(error, "litellm_response_headers", None) or {})
    wait = re.search(r"try again in ([\d.hms]+)", text)
    retry_after = duration(wait[1].rstrip(".") if wait else headers.get("retry-after", ""))
    return Failure(_kind(type(error).__name__, getattr(error, "status_code", 0), text), retry_after, headers)


def _kind(name: str, status: int, text: str) -> Kind:
    signs: dict[Kind, object] = {
        "malformed": "tool_use_failed" in text or "output_parse_failed" in text,
        "too_large": status == 413 or "Request too large" in text or name == "ContextWindowExceededError",
        "spent": re.search(r"\([TR]PD\)|insufficient_quota|exceeded your current quota", text),
        "busy": status == 429,
        "bad_key": status in (401, 403) or "invalid_api_key" in text,
        "timeout": status == 408,
        "unknown_model": status == 404 or "Provider NOT provided" in text,
        "rejected": status in (400, 422),
    }
    return next((kind for kind, sign in signs.items() if sign), "down")
