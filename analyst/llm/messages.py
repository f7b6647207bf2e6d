"""What goes to a model and what comes back, in the chat-completions form."""

import json
import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

Message = dict[str, Any]
CHARACTERS_A_TOKEN = 3.3


@dataclass(frozen=True)
class ToolCall:
    id: str
    name: str
    arguments: str  # JSON, if the model wrote it well


@dataclass(frozen=True)
class Reply:
    text: str = ""
    calls: tuple[ToolCall, ...] = ()
    model: str = ""
    tokens: int = 0  # of the request and the reply together

    @property
    def message(self) -> Message:
        """Itself, for the next request."""
        calls = [
            {"id": call.id, "type": "function", "function": {"name": call.name, "arguments": call.arguments}}
            for call in self.calls
        ]
        return {"role": "assistant", "tool_calls": calls} if calls else {"role": "assistant", "content": self.text}


def tool_schema(name: str, description: str, /, **fields: Message) -> Message:
    """No field is required or closed to others, since Groq refuses a call that does not fit before we can read it."""
    parameters = {"type": "object", "properties": fields}
    return {"type": "function", "function": {"name": name, "description": description, "parameters": parameters}}


def text_field(*choices: str) -> Message:
    """Choices need their type too: without it gpt-oss is not shown them, and Gemini is told to write an object."""
    return {"type": "string", "enum": list(choices)} if choices else {"type": "string"}


def count_tokens(messages: Sequence[Message], tools: Sequence[Message] = ()) -> int:
    """An estimate that needs no tokenizer."""
    return math.ceil(len(json.dumps([messages, tools])) / CHARACTERS_A_TOKEN)
