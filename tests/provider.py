"""A loopback server that speaks Groq's and OpenAI's chat-completions protocol, errors included.

As Groq does, it checks each tool call against the request's schemas, and refuses one that does not fit.
"""

import json
import threading
import time
import uuid
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import jsonschema
import pytest

from analyst.llm import Reply, count_tokens

REPLY_TOKENS = 40


@dataclass(frozen=True)
class Error:
    status: int
    message: str
    code: str
    headers: dict = field(default_factory=dict)
    generation: str = ""


@dataclass(frozen=True)
class Slow:
    seconds: float
    then: object = "Too late."


@dataclass(frozen=True)
class Unfinished:
    reply: Reply
    reason: str = "length"


def per_minute(seconds=0.2):
    message = f"Rate limit reached on tokens per minute (TPM): Limit 8000, Used 7900. Please try again in {seconds}s."
    return Error(429, message, "rate_limit_exceeded", {"retry-after": str(max(1, round(seconds)))})


PER_DAY = Error(
    429,
    "Rate limit reached on tokens per day (TPD): Limit 200000, Used 199900. Please try again in 7m12.5s.",
    "rate_limit_exceeded",
    {"retry-after": "433"},
)
TOO_LARGE = Error(
    413, "Request too large for model on tokens per minute (TPM): Limit 8000, Requested 9100.", "rate_limit_exceeded"
)
MALFORMED = Error(400, "Failed to call a function. Please adjust your prompt.", "tool_use_failed")
BAD_KEY = Error(401, "Incorrect API key provided: {key}.", "invalid_api_key")
FORBIDDEN = Error(403, "The model is blocked at the project level.", "model_permission_blocked_project")
RETIRED = Error(400, "The model has been decommissioned and is no longer supported.", "model_decommissioned")
NO_SUCH_MODEL = Error(404, "The model does not exist or you do not have access to it.", "model_not_found")
DOWN = Error(503, "Service unavailable.", "service_unavailable")


@dataclass(frozen=True)
class Request:
    provider: str
    key: str
    body: dict
    path: str = ""

    @property
    def tokens(self):
        return count_tokens(self.body["messages"], self.body.get("tools", []))

    @property
    def text(self):
        return "\n".join(message.get("content") or "" for message in self.body["messages"])

    @property
    def tools(self):
        return [tool["function"]["name"] for tool in self.body.get("tools", [])]


class Provider(ThreadingHTTPServer):
    """A scripted reply is text, a Reply, an Error, a Slow, or a function from the Request to one of those."""

    daemon_threads = True

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.requests = []
        self.scripts = {"groq": [DOWN], "openai": [DOWN]}
        self.headers = {}  # sent with every success

    def script(self, *replies, provider="groq"):
        """The replies are given in order, and the last one repeats."""
        self.scripts[provider] = list(replies)

    @property
    def settings(self):
        """Sends both providers' calls here, with an operator's key for Groq that no other server has seen."""
        address = f"http://127.0.0.1:{self.server_port}"
        return {
            "GROQ_API_BASE": f"{address}/groq/v1",
            "OPENAI_BASE_URL": f"{address}/openai/v1",
            "GROQ_API_KEY": f"gsk_{uuid.uuid4().hex}",
        }

    def reply_to(self, request):
        self.requests.append(request)
        if not request.path.endswith("/chat/completions"):  # another protocol: only what was sent can be looked at
            return DOWN
        script = self.scripts[request.provider]
        reply = script.pop(0) if len(script) > 1 else script[0]
        reply = reply(request) if callable(reply) else reply
        if isinstance(reply, Slow):
            time.sleep(reply.seconds)
            reply = reply.then
        reply = Reply(reply) if isinstance(reply, str) else reply
        calls = reply.calls if isinstance(reply, Reply) and request.provider == "groq" else ()
        return next(filter(None, (_refusal(call, request) for call in calls)), reply)


def _refusal(call, request):
    schemas = {tool["function"]["name"]: tool["function"]["parameters"] for tool in request.body.get("tools", [])}
    generation = f'{{"name": "{call.name}", "arguments": {call.arguments}}}'
    try:
        jsonschema.validate(json.loads(call.arguments), schemas[call.name])
    except ValueError:
        complaint = "Failed to parse tool call arguments as JSON"
    except KeyError:
        complaint = f"attempted to call tool '{call.name}' which was not in request.tools"
    except jsonschema.ValidationError as error:
        complaint = f"parameters for tool {call.name} did not match schema: [{error.json_path}: {error.message}]"
    else:
        return None
    return Error(400, f"Tool call validation failed: {complaint}", "tool_use_failed", generation=generation)


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["content-length"])))
        key = self.headers.get("authorization", "").removeprefix("Bearer ")
        request = Request(self.path.split("/")[1], key, body, self.path)
        reply = self.server.reply_to(request)
        reply, reason = (reply.reply, reply.reason) if isinstance(reply, Unfinished) else (reply, None)
        if isinstance(reply, Error):
            error = {
                "message": reply.message.replace("{key}", key),
                "type": "invalid_request_error",
                "code": reply.code,
            }
            error |= {"failed_generation": reply.generation} if reply.generation else {}
            self._send(reply.status, json.dumps({"error": error}), reply.headers)
        elif body.get("stream"):
            self._send(200, _events(reply, request, reason), self.server.headers, "text/event-stream")
        else:
            self._send(200, json.dumps(_completion(reply, request, reason)), self.server.headers)

    def _send(self, status, text, headers, kind="application/json"):
        with suppress(ConnectionError):  # the client gave up
            self.send_response(status)
            for name, value in {"content-type": kind, "content-length": len(text.encode()), **headers}.items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(text.encode())

    def log_message(self, *arguments):
        pass


def _envelope(request, kind, choice):
    return {"id": "chatcmpl-1", "object": kind, "created": 1, "model": request.body["model"], "choices": [choice]}


def _completion(reply, request, reason):
    reason = reason or ("tool_calls" if reply.calls else "stop")
    choice = {"index": 0, "message": reply.message, "finish_reason": reason}
    usage = {"prompt_tokens": request.tokens, "completion_tokens": REPLY_TOKENS}
    return _envelope(request, "chat.completion", choice) | {
        "usage": usage | {"total_tokens": sum(usage.values())},
        "service_tier": "on_demand" if request.provider == "groq" else "default",
    }


def _events(reply, request, reason):
    pieces = [reply.text[start : start + 8] for start in range(0, len(reply.text), 8)]
    choices = [{"index": 0, "delta": {"content": piece}, "finish_reason": None} for piece in pieces]
    choices.append({"index": 0, "delta": {}, "finish_reason": reason or "stop"})
    chunks = [json.dumps(_envelope(request, "chat.completion.chunk", choice)) for choice in choices]
    return "".join(f"data: {chunk}\n\n" for chunk in [*chunks, "[DONE]"])


@contextmanager
def serving():
    with Provider() as server, pytest.MonkeyPatch.context() as patch:
        for name, value in server.settings.items():
            patch.setenv(name, value)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


@pytest.fixture
def provider():
    with serving() as server:
        yield server
