"""Open questions, answered in several steps."""

from itertools import count

import pytest

from analyst import Analyst
from analyst.llm.scripted import ScriptedModel, calls
from analyst.planners import replay
from analyst.tools.toolbox import Turn
from tests import provider as replies
from tests.models.asking import DONE, last_told

provider = replies.provider

QUESTION = "What is going on in the business?"
STORIES = [
    calls("investigate", text="during 2026"),
    calls("explain_change", text="margin_pct during 2026-Q2"),
    calls("explain_change", text="return_rate during 2026-07"),
    calls("explain_change", text="on_time_pct during 2026-Q3"),
    calls("explain_change", text="revenue during 2026-Q3 against year_earlier"),
    calls("answer", claims=[{"result": name} for name in ("r5", "r2", "r3", "r4")]),
]


@pytest.fixture(scope="module")
def investigated(retailer):
    model, statuses = ScriptedModel(*STORIES), []
    analyst = Analyst(retailer, "auto", model)
    return analyst, analyst.ask(QUESTION, Turn(statuses.append)), model, statuses


def test_the_findings_come_ranked_each_with_its_cause_chart_and_queries(investigated):
    _, answer, _, _ = investigated
    lines = [answer.headline, *answer.bullets]
    assert all(word in line for word, line in zip(("Fitness", "North", "Electronics", "West"), lines, strict=True))
    assert "discount" in lines[1] and "freight" in lines[1]
    assert all(step.queries and step.finding.charts for step in answer.findings)
    assert (len(answer.findings), len(answer.charts), answer.tier) == (4, 4, "governed")


def test_each_step_is_chosen_with_the_results_so_far_in_sight(investigated):
    _, _, model, statuses = investigated
    assert "Electronics" in model.requests[1][0][-1]["content"] and "North alone" in model.requests[2][0][-1]["content"]
    assert len({request[0][0]["content"] for request in model.requests}) == 1
    assert any(status.startswith("Step 4 of up to 8") for status in statuses)


def test_a_follow_up_builds_on_the_finding_that_led_and_a_recording_plays(investigated, retailer):
    analyst, answer, _, _ = investigated
    assert analyst.toolbox.state.call == answer.findings[0].call
    *_, last = replay.read_recording(replay.record([answer], retailer.model)).frames()
    assert (last.answer.text, len(last.answer.charts)) == (answer.text, 4)


def test_at_most_eight_calls_run(retailer, provider):
    months = count(1)
    provider.script(STORIES[0], lambda request: calls("query_metric", period=f"2025-{next(months):02}"))
    answer = Analyst(retailer, "llm").ask(QUESTION)
    assert sum(bool(step.queries) for step in answer.steps) == 8 and "Call answer" in provider.requests[-1].text
    assert len(answer.findings) == 5 and "found by then" in answer.notes[0]


def test_a_dead_end_does_not_end_it(ask):
    answer = ask(QUESTION, STORIES[0], calls("query_metric", period="2019"), STORIES[1], DONE)
    assert answer.status == "answered" and "North" in answer.headline


def test_a_cause_in_the_models_words_is_sent_back_and_never_shown(ask):
    answer = ask(QUESTION, *STORIES[:2], "Margin fell because of a strike.")
    assert "never shown" in last_told(ask.model) and "strike" not in answer.text and len(answer.findings) == 2


def test_when_the_provider_fails_midway_the_findings_so_far_are_kept(retailer, provider):
    provider.script(*STORIES[:2], replies.PER_DAY)
    answer = Analyst(retailer, "llm").ask(QUESTION)
    assert len(answer.findings) == 2 and "daily limit" in answer.notes[0]


def test_stop_ends_it_between_steps_and_leaves_the_conversation_as_it_was(retailer, provider):
    analyst, turn = Analyst(retailer, "auto"), Turn()
    before = analyst.ask("Revenue by region in 2025").call
    provider.script(*STORIES[:2], lambda request: turn.cancelled.set() or STORIES[2])
    answer = analyst.ask(QUESTION, turn)
    assert "stopped" in answer.text and len(provider.requests) == 3 and sum(bool(s.queries) for s in answer.steps) == 2
    assert analyst.toolbox.state.call == before and len(analyst.toolbox.results) == 1
