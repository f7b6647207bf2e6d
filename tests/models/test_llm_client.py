"""The model client, through real LiteLLM to a loopback provider."""

import json
import logging
import os
import time
import traceback
from concurrent.futures import ThreadPoolExecutor

import pytest

from analyst.errors import BadData
from analyst.llm import Allowance, Cancelled, Models, NoModel, Reply, allowance, cost
from analyst.llm.waiting import Clock
from analyst.tools.toolbox import Turn
from tests import provider as replies

provider = replies.provider

HELLO = [{"role": "user", "content": "Hello"}]
GROQ, OPENAI = "groq/openai/gpt-oss-20b", "openai/gpt-5.4-mini"


@pytest.fixture
def both(provider, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-operator")
    provider.script("From OpenAI", provider="openai")
    return provider


@pytest.fixture
def fresh_home(tmp_path, monkeypatch):
    monkeypatch.setenv("ANALYST_HOME", str(tmp_path))
    return tmp_path


def asked(provider):
    return [request.provider for request in provider.requests]


def test_groq_comes_first_and_its_own_count_of_tokens_is_used(both):
    both.script("From Groq")
    reply = Models().complete(HELLO)
    assert (reply.text, reply.model) == ("From Groq", GROQ)
    assert reply.tokens == both.requests[0].tokens + replies.REPLY_TOKENS
    assert both.requests[0].body["reasoning_effort"] == "low"


def test_only_models_with_a_key_are_available(monkeypatch):
    assert Models().available == []
    assert Models({"OPENAI_API_KEY": "sk-own"}).available == [OPENAI]
    monkeypatch.setenv("ANALYST_MODELS", "ollama/qwen3, groq/other")
    assert Models().available == ["ollama/qwen3"]
    with pytest.raises(NoModel, match="GROQ_API_KEY"):
        Models(names=[GROQ]).complete(HELLO)


def test_a_key_goes_only_to_its_own_provider_whatever_a_bare_name_looks_like(provider):
    provider.script("From OpenAI", provider="openai")
    models = Models({"OPENAI_API_KEY": "sk-own"}, names=["gemini-2.5-flash"])
    assert models.available == ["openai/gemini-2.5-flash"]
    assert models.complete(HELLO).text == "From OpenAI"


FAILURES = [
    (replies.PER_DAY, "daily limit"),
    (replies.per_minute(300), "per-minute"),
    (replies.TOO_LARGE, "too large"),
    (replies.MALFORMED, "malformed"),
    (replies.BAD_KEY, "rejected the API key"),
    (replies.FORBIDDEN, "not allowed for this key"),
    (replies.RETIRED, "retired"),
    (replies.NO_SUCH_MODEL, "not a model that the provider offers"),
    (replies.Unfinished(Reply("Half a")), "ran out of room"),
    (replies.Unfinished(Reply(""), "content_filter"), "content filter"),
    (replies.DOWN, "down"),
    (replies.Slow(1), "timed out"),
]


@pytest.mark.parametrize(("failure", "reason"), FAILURES)
def test_openai_answers_when_groq_fails_and_each_reason_is_told_when_both_do(both, failure, reason, monkeypatch):
    monkeypatch.setenv("ANALYST_MODEL_TIMEOUT", "0.5" if reason == "timed out" else "20")
    both.script(failure)
    assert Models().complete(HELLO).model == OPENAI
    assert both.requests[-1].body["reasoning_effort"] == "none"
    both.script(failure, provider="openai")
    with pytest.raises(NoModel, match=f"gpt-5.4-mini [^.]*{reason}") as raised:
        Models().chat(HELLO, (), Clock(Turn(), seconds=25))
    assert raised.value.message.count(reason) == 2


def test_a_short_rate_limit_is_waited_out(both):
    both.script(replies.per_minute(0.3), "From Groq")
    statuses = []
    assert Models().complete(HELLO, Turn(statuses.append)).text == "From Groq"
    assert asked(both) == ["groq", "groq"]
    assert any(status.startswith("Waiting for the rate limit") for status in statuses)


def test_it_paces_itself_by_the_headers_without_meeting_the_limit(provider):
    times = []
    provider.script(lambda request: times.append(time.monotonic()) or "Fine")
    provider.headers = {
        "x-ratelimit-limit-tokens": 400,
        "x-ratelimit-remaining-tokens": 0,
        "x-ratelimit-reset-tokens": "1s",
    }
    Models().complete(HELLO)
    Models().complete(HELLO)
    assert times[1] - times[0] >= 150 / 400


def test_a_model_whose_day_is_spent_is_tried_last(both):
    both.script(replies.PER_DAY, "From Groq")
    Models().complete(HELLO)
    Models().complete(HELLO)
    assert asked(both) == ["groq", "openai", "openai"]
    both.script(replies.DOWN, provider="openai")
    assert Models().complete(HELLO).text == "From Groq"


def test_one_visitors_key_and_limits_never_touch_another(provider):
    provider.script(lambda request: replies.per_minute(300) if request.key == "gsk_busy" else request.key)
    with pytest.raises(NoModel):
        Models({"GROQ_API_KEY": "gsk_busy"}).chat(HELLO, (), Clock(Turn(), seconds=25))
    keys = [f"gsk_visitor_{number}" for number in range(8)]
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(lambda key: Models({"GROQ_API_KEY": key}).complete(HELLO).text, keys)) == keys
    assert Models().complete(HELLO).text == os.environ["GROQ_API_KEY"]
    assert not {*keys} & {*os.environ.values()}


@pytest.mark.parametrize("name", ["GROQ_API_KEY", "OPENAI_API_KEY"])
def test_a_key_is_in_no_message_traceback_or_log(provider, name, caplog, capsys):
    provider.scripts = {"groq": [replies.BAD_KEY], "openai": [replies.BAD_KEY]}
    secret = "very-secret-key"
    models = Models({name: secret})
    with caplog.at_level(logging.INFO), pytest.raises(NoModel) as raised:
        models.complete(HELLO)
    printed = capsys.readouterr()
    assert provider.requests[0].key == secret and "Incorrect API key provided" in caplog.text
    assert secret not in "".join([*traceback.format_exception(raised.value), caplog.text, repr(models), *printed])


def test_cancelling_does_not_wait_for_the_provider(provider):
    turn, times = Turn(), []
    provider.script(lambda request: times.append(time.monotonic()) or turn.cancelled.set() or replies.Slow(5))
    with pytest.raises(Cancelled):
        Models().complete(HELLO, turn)
    assert time.monotonic() - times[0] < 2


def test_a_stream_falls_back_and_is_counted(both):
    both.script(replies.PER_DAY)
    models = Models()
    assert list(models.stream(HELLO)) == ["From Ope", "nAI"]
    assert 10 < models.allowance.used < 50


def test_a_sessions_allowance_stops_only_the_operators_key(provider):
    provider.script("Fine")
    models = Models(allowance=Allowance(session_limit=200))
    assert models.complete(HELLO).tokens == models.allowance.used
    with pytest.raises(NoModel, match="session's allowance of 200 tokens is spent"):
        models.complete(HELLO)
    assert len(provider.requests) == 1 and models.spent
    used, models.keys = models.allowance.used, {"GROQ_API_KEY": "gsk_own"}
    assert models.complete(HELLO).text == "Fine"
    assert (models.allowance.used, models.spent) == (used, "")


def test_the_days_allowance_is_shared_and_survives_a_restart(provider, fresh_home):
    provider.script("Fine")
    tokens = Models(allowance=Allowance(daily_limit=200)).complete(HELLO).tokens
    allowance._day_counts.clear()
    assert allowance.day_count().used == tokens
    with pytest.raises(NoModel, match="whole app is spent"):
        Models(allowance=Allowance(daily_limit=200)).complete(HELLO)


@pytest.mark.parametrize("stored", [json.dumps({"version": 1, "day": "2020-01-01", "tokens": 999}), "{broken", "[]"])
def test_yesterdays_or_a_damaged_count_starts_again(fresh_home, stored):
    (fresh_home / "tokens_today.json").write_text(stored)
    assert Allowance(daily_limit=100).reserve(100) == ""


@pytest.mark.parametrize("disk_works", [True, False])
def test_visitors_who_ask_together_cannot_overspend_the_day(fresh_home, monkeypatch, disk_works):
    if not disk_works:
        (fresh_home / "file").touch()
        monkeypatch.setenv("ANALYST_HOME", str(fresh_home / "file" / "home"))
    with ThreadPoolExecutor(8) as pool:
        refusals = list(pool.map(lambda _: Allowance(daily_limit=500).reserve(100), range(20)))
    assert refusals.count("") == 5


def test_a_limit_that_is_no_number_is_named(monkeypatch):
    monkeypatch.setenv("ANALYST_DAILY_TOKENS", "lots")
    with pytest.raises(BadData, match="ANALYST_DAILY_TOKENS"):
        Allowance.for_visitor()


def test_cost_is_told_before_a_run():
    estimate = cost.estimate(OPENAI, 40, long_tail=5)
    assert estimate.tokens == 35 * 1700 + 5 * 7000
    assert 0.02 < estimate.dollars < 0.5
    assert cost.estimate("ollama/unheard-of", 40).dollars is None
