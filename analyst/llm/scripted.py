"""A stand-in model that says what it is told to, for showing that the guardrails hold when a model misbehaves."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from analyst.llm.allowance import Allowance
from analyst.llm.client import Models
from analyst.llm.messages import Message, Reply, ToolCall, count_tokens
from analyst.llm.waiting import Clock
from analyst.tools.toolbox import Turn

NAME = "scripted"


def calls(tool: str, /, **arguments: Any) -> Reply:
    return Reply(calls=(ToolCall(f"call_{tool}", tool, json.dumps(arguments)),))


class ScriptedModel(Models):
    """Gives its replies in order, whatever it is asked, and then repeats the last."""

    def __init__(self, *replies: Reply | str) -> None:
        super().__init__(allowance=Allowance())
        self.replies = [Reply(reply) if isinstance(reply, str) else reply for reply in replies]
        self.requests: list[tuple[list[Message], list[Message]]] = []

    @property
    def available(self) -> list[str]:
        return [NAME]

    def chat(self, messages: Sequence[Message], tools: Sequence[Message], clock: Clock) -> Reply:
        clock.tick("Asking the scripted model")
        reply = self.replies[min(len(self.requests), len(self.replies) - 1)]
        self.requests.append((list(messages), list(tools)))
        return replace(reply, model=NAME, tokens=count_tokens([*messages, reply.message], tools))

    def stream(self, messages: Sequence[Message], turn: Turn | None = None) -> Iterator[str]:
        yield self.complete(messages, turn).text
