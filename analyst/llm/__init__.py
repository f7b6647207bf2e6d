"""The way to language models: fallback, pacing and allowances, over LiteLLM."""

from analyst.llm.allowance import Allowance
from analyst.llm.client import Models
from analyst.llm.messages import Message, Reply, ToolCall, count_tokens
from analyst.llm.routes import KEY_NAMES
from analyst.llm.waiting import Cancelled, NoModel

__all__ = ["KEY_NAMES", "Allowance", "Cancelled", "Message", "Models", "NoModel", "Reply", "ToolCall", "count_tokens"]
