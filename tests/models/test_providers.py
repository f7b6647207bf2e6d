"""What each provider is sent and how its refusals are read, through real LiteLLM to a loopback server."""

import json
import os
import time

import pytest
from typer.testing import CliRunner

from analyst.cli import app
from analyst.llm import Allowance, Models, NoModel, Reply, ToolCall
from analyst.llm.key_test import try_keys
from analyst.llm.messages import text_field, tool_schema
from analyst.llm.scripted import calls
from analyst.llm.transport import MAX_REPLY_TOKENS
from analyst.llm.waiting import Clock
from analyst.planners.agent.menu import menu
from analyst.tools.toolbox import Turn
from tests import provider as replies

provider = replies.provider

HELLO = [{"role": "system", "content": "Be brief."}, {"role": "user", "content": "Hello"}]
TOOLS = [tool_schema("look", "Look it up", period=text_field(), why=text_field("a", "b"))]
BROKEN = Reply(calls=(ToolCall("1", "look", '{"period": "2024'),))


def chat(models=None):
    return (models or Models()).chat(HELLO, TOOLS, Clock(Turn()))


@pytest.mark.parametrize(
    "made", [calls("look", period=2024), calls("look", period=None), calls("other", period="2024")]
)
def test_a_call_that_groq_refuses_is_read_from_its_error_with_no_second_request(provider, made):
    provider.script(made)
    models = Models()
    [call], [sent] = chat(models).calls, made.calls
    assert (call.name, call.arguments, len(provider.requests)) == (sent.name, sent.arguments, 1)
    assert models.allowance.used > provider.requests[0].tokens


def test_a_retry_shows_the_model_its_fault_never_repeats_itself_and_is_charged(provider):
    provider.script(BROKEN, BROKEN, calls("look"))
    models = Models()
    assert chat(models).calls[0].name == "look"
    first, second, third = (request.text for request in provider.requests)
    assert '{"period": "2024' in second and "Failed to parse" in second and len({first, second, third}) == 3
    assert models.allowance.used > sum(request.tokens for request in provider.requests)


def test_retries_stop_where_the_allowance_does(provider):
    provider.script(BROKEN)
    with pytest.raises(NoModel, match="allowance"):
        chat(Models(allowance=Allowance(session_limit=400)))
    assert len(provider.requests) == 1


def test_a_reply_that_was_cut_short_is_never_used_and_gets_more_room(provider):
    provider.script(replies.Unfinished(calls("look", period="20")), calls("look", period="2024"))
    assert "2024" in chat().calls[0].arguments
    first, second = (request.body["max_tokens"] for request in provider.requests)
    assert second > 2 * first


def test_a_stream_that_was_cut_short_says_so(provider):
    provider.script(replies.Unfinished(Reply("Half of it")))
    with pytest.raises(NoModel, match="ran out of room"):
        list(Models().stream(HELLO))


def test_pacing_leaves_room_for_the_longest_reply(provider):
    times = []
    provider.script(lambda request: times.append(time.monotonic()) or "Fine")
    left = MAX_REPLY_TOKENS // 2  # enough for the request and a usual reply
    provider.headers = {
        "x-ratelimit-limit-tokens": 2 * MAX_REPLY_TOKENS,
        "x-ratelimit-remaining-tokens": left,
        "x-ratelimit-reset-tokens": "1s",
    }
    chat(), chat()
    assert times[1] - times[0] >= 1 / 3


@pytest.fixture
def sent(provider, monkeypatch):
    """The request that a model's provider gets. Every provider's address is the loopback server's."""
    for name in ("ANTHROPIC", "GEMINI", "OLLAMA"):
        monkeypatch.setenv(f"{name}_API_BASE", f"http://127.0.0.1:{provider.server_port}/{name.lower()}")
        monkeypatch.setenv(f"{name}_API_KEY", "made-up")
    monkeypatch.setenv("OPENAI_API_KEY", "made-up")

    def sent(model):
        with pytest.raises(NoModel):
            chat(Models(names=[model]))
        return next(request for request in provider.requests if "tools" in request.body)

    return sent


@pytest.mark.parametrize(
    ("model", "effort"),
    [
        ("groq/openai/gpt-oss-20b", "low"),
        ("groq/llama-3.3-70b-versatile", None),
        ("openai/gpt-5.4-mini", "none"),
        ("openai/gpt-5-mini", "minimal"),
        ("openai/o3", "low"),
        ("openai/gpt-4.1", None),
    ],
)
def test_a_model_is_asked_for_the_least_thought_that_it_accepts(sent, model, effort):
    assert sent(model).body.get("reasoning_effort") == effort


def test_ollamas_llama_is_not_told_to_think(sent):
    assert "think" not in sent("ollama_chat/llama3.1").body


def test_claude_does_not_think_caches_the_opening_and_fetches_nothing(sent):
    body = sent("anthropic/claude-sonnet-4-5").body
    assert "thinking" not in body and body["max_tokens"] == MAX_REPLY_TOKENS and "cache_control" in body["system"][0]
    assert os.environ["LITELLM_LOCAL_ANTHROPIC_BETA_HEADERS"] == "True"


def test_gemini_does_not_think_and_gets_choices_as_text(sent):
    body = sent("gemini/gemini-2.5-flash").body
    [declared] = next(iter(body["tools"][0].values()))
    assert body["generationConfig"]["thinkingConfig"]["thinkingBudget"] == 0
    assert '"type": "string"' in json.dumps(declared).lower().partition('"why"')[2]


@pytest.mark.parametrize("model", ["openai/gpt-5.3-codex", "openai/gpt-5.4-pro", "openai/responses/gpt-5.4-mini"])
def test_tools_are_not_strict_on_responses(sent, model):
    request = sent(model)
    assert request.path.endswith("/responses") and request.body["tools"][0]["strict"] is False


def test_every_field_on_the_menu_has_a_type():
    def fields(schema):
        inner = [*schema.get("properties", {}).values(), *filter(None, [schema.get("items")])]
        return [schema, *(found for field in inner for found in fields(field))]

    listed = [field for tool in menu(is_open=True) for field in fields(tool["function"]["parameters"])]
    assert any("enum" in field for field in listed) and all("type" in field for field in listed)


def test_a_key_that_works_is_tested_with_one_small_call(provider):
    provider.script(calls("pick", colour="green"))
    provider.headers = {"x-ratelimit-limit-tokens": 8000, "x-ratelimit-remaining-tokens": 7000}
    result = CliRunner().invoke(app, ["test-key"])
    [request] = provider.requests
    assert (result.exit_code, request.tokens < 200) == (0, True)
    assert "right tool call" in result.output and "8,000 tokens a minute" in result.output


@pytest.mark.parametrize(
    ("reply", "worked", "failed"),
    [
        (replies.DOWN, "", "could not be reached"),
        (replies.BAD_KEY, "", "rejected the API key"),
        (replies.FORBIDDEN, "was reached", "blocked at the project level"),
        (replies.RETIRED, "accepted the key", "retired"),
        (replies.PER_DAY, "accepted the key", "daily limit"),
        ("Green.", "model replied", "did not make the tool call"),
    ],
)
def test_a_key_test_says_how_far_it_got_and_never_shows_the_key(provider, reply, worked, failed):
    provider.script(reply)
    result = CliRunner().invoke(app, ["test-key"])
    *passed, last = result.output.splitlines()[1:]
    assert result.exit_code == 1 and failed in last and worked in "".join(passed[-1:]) and bool(passed) == bool(worked)
    assert len(provider.requests) == 1 and os.environ["GROQ_API_KEY"] not in result.output


def test_a_visitors_test_uses_only_their_own_key_and_a_garbled_one_is_never_sent(provider):
    provider.script(calls("pick", colour="green"), provider="openai")
    [report] = try_keys(Models({"OPENAI_API_KEY": "sk-own"}))
    assert (report.failed, [request.key for request in provider.requests]) == ("", ["sk-own"])
    [report] = try_keys(Models({"OPENAI_API_KEY": "sk-own\nkey…"}))
    assert "no key has" in report.failed and len(provider.requests) == 1


def test_with_no_key_the_test_says_which_to_set():
    result = CliRunner().invoke(app, ["test-key"])
    assert result.exit_code == 1 and "GROQ_API_KEY" in result.output
