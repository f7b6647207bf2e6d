"""The LLM planner, driven by scripted models: its rounds, repairs, fallback and prompts."""

from dataclasses import replace

import pytest

from analyst import Analyst
from analyst.llm import Allowance, Models, Reply, ToolCall, count_tokens
from analyst.llm.scripted import ScriptedModel, calls
from analyst.tools.toolbox import Turn
from tests import provider as replies
from tests.models.asking import BY_REGION, DONE, MEDIANS, REVENUE_2025, last_told, shown

provider = replies.provider


def test_a_governed_question_is_one_round_in_words_written_by_code(retailer, provider, revenue):
    provider.script(replace(REVENUE_2025, text="Revenue was £1."))
    answer = Analyst(retailer, "llm").ask("Revenue in 2025")
    [request] = provider.requests
    assert f"£{revenue:,.2f}" in answer.text and answer.tier == "governed"
    assert answer.to_dict()["usage"] | {"seconds": 0} == {
        "planner": "llm",
        "model": "groq/openai/gpt-oss-20b",
        "tokens": request.tokens + replies.REPLY_TOKENS,
        "rounds": 1,
        "seconds": 0,
    }
    assert request.tokens <= 1800 and "get_schema" in request.tools and "run_sql" not in request.tools


def test_a_long_tail_question_ends_with_claims_that_code_words(retailer, provider, medians):
    region, median = medians[-1]
    provider.script(
        calls("get_schema"), calls("run_sql", query=BY_REGION), calls("answer", claims=[{"kind": "bottom"}])
    )
    answer = Analyst(retailer, "llm").ask(MEDIANS)
    assert answer.text == f"Of these 4, the lowest median revenue was £{median:,.2f} for {region} (where year is 2025)."
    assert sorted(answer.tables[0].rows) == sorted(medians) and (answer.tier, answer.usage.rounds) == ("open", 3)
    assert {*provider.requests[1].tools} - {*provider.requests[0].tools} == {
        "run_sql",
        "run_python",
        "make_chart",
        "answer",
    }


def test_free_sql_that_groq_refuses_as_off_the_menu_still_runs(retailer, provider):
    provider.script(calls("run_sql", query=BY_REGION), DONE)
    assert Analyst(retailer, "llm").ask(MEDIANS).tier == "open" and len(provider.requests) == 2


@pytest.mark.parametrize(
    "failure",
    [replies.PER_DAY, replies.per_minute(0.05), replies.TOO_LARGE, replies.MALFORMED, replies.BAD_KEY, replies.DOWN],
)
def test_when_every_model_fails_the_built_in_planner_answers_and_says_why(retailer, provider, revenue, failure):
    provider.script(failure)
    analyst = Analyst(retailer, "llm")
    answer = analyst.ask("Revenue in 2025")
    assert f"£{revenue:,.2f}" in answer.text and answer.usage.planner == "builtin"
    assert "gpt-oss-20b" in answer.notes[0] and "built-in planner answered" in answer.notes[0]
    provider.script(REVENUE_2025)
    assert analyst.ask("Revenue in 2025").usage.planner == "llm"


def test_one_malformed_tool_call_is_retried(retailer, provider):
    provider.script(replies.MALFORMED, REVENUE_2025)
    assert Analyst(retailer, "llm").ask("Revenue in 2025").usage.planner == "llm"
    assert "not a valid tool call" in provider.requests[1].text


def test_a_spent_allowance_leaves_the_built_in_planner(retailer, provider):
    provider.script(REVENUE_2025)
    analyst = Analyst(retailer, "llm", Models(allowance=Allowance(session_limit=2000)))
    first, second = analyst.ask("Revenue in 2025"), analyst.ask("Revenue in 2025")
    assert (first.usage.planner, second.usage.planner, second.text) == ("llm", "builtin", first.text)
    assert "allowance" in second.notes[0] and len(provider.requests) == 1


def test_with_no_key_llm_says_so_and_auto_stays_built_in(retailer):
    assert "GROQ_API_KEY" in Analyst(retailer, "llm").ask("Revenue in 2025").notes[0]
    answer = Analyst(retailer, "auto").ask(MEDIANS)
    assert (answer.status, answer.usage.planner, answer.notes) == ("not_understood", "builtin", ())


@pytest.mark.parametrize(
    ("questions", "planner"),
    [
        (["Revenue by region in 2024"], "builtin"),
        (["Top 3 products by units for North last year"], "builtin"),
        (["How is margin calculated?"], "builtin"),
        (["What is our customer satisfaction?"], "builtin"),
        (["Revenue by region in 2024", "and by category?"], "llm"),
        (["Revenue by region in 2024", "Units by channel in 2025"], "llm"),
        (["Where was revenue highest in 2024?"], "llm"),
        (["Garden revenue and total orders in 2025"], "llm"),
        (["How much did the top 10 customers spend on Garden?"], "llm"),
        (["YTD revenue through March 2025 vs prior year"], "llm"),
    ],
)
def test_with_a_key_auto_leaves_only_the_plainest_first_questions_to_the_built_in_planner(retailer, questions, planner):
    analyst = Analyst(retailer, "auto", ScriptedModel(REVENUE_2025))
    usage = [analyst.ask(question) for question in questions][-1].usage
    assert (usage.planner, usage.rounds > 0) == (planner, planner == "llm")


def test_after_free_sql_a_follow_up_is_sent_that_sql(retailer):
    model = ScriptedModel(calls("run_sql", query=BY_REGION), DONE)
    analyst = Analyst(retailer, "auto", model)
    analyst.ask(MEDIANS)
    analyst.ask("and by category?")
    assert "median(revenue)" in str(model.requests[2][0])


def test_a_failed_call_is_repaired_from_its_hint_and_failed_tries_are_shown(ask):
    answer = ask("Revenue in 2025", calls("query", text="revnue"), REVENUE_2025)
    assert "The nearest are revenue" in last_told(ask.model) and answer.usage.rounds == 2
    answer = ask(MEDIANS, calls("run_sql", query="select nope from sales"), calls("run_sql", query=BY_REGION), "")
    assert [query["text"] for query in answer.to_dict()["queries"]] == ["select nope from sales", BY_REGION]


@pytest.mark.parametrize(
    "reply",
    [
        Reply(calls=(ToolCall("1", "query_metric", "{broken"),)),
        Reply(calls=(ToolCall("1", "query_metric", "[1]"),)),
        calls("no_such_tool"),
        calls("model"),
        calls("get_schema"),
        calls("get_schema", tables=7),
        calls("run_python", code=None),
        calls("query_metric", filters={"region": ["Revenue was £9,999"]}),
        calls("decline", why="not_in_data", words="revenue"),
        calls("decline", why="refused"),
        calls("answer", claims=7),
        calls("decline", why="clarify", words="Revenue was £9,999, did you know?"),
        "Revenue in 2025 was £9,999.",
        "",
    ],
)
def test_a_model_that_gets_nowhere_is_cut_off_and_nothing_of_its_own_is_shown(ask, revenue, reply):
    answer = ask("Revenue in 2025", reply)
    assert f"£{revenue:,.2f}" in answer.text and "9,999" not in shown(answer)
    assert answer.usage.planner == "builtin" and 2 <= answer.usage.rounds <= 8


def test_several_calls_in_one_round_are_all_answered(ask):
    both = Reply(calls=(*REVENUE_2025.calls, ToolCall("2", "query_metric", '{"metrics": "units", "period": "2024"}')))
    answer = ask("Revenue in 2025 and units in 2024", both)
    assert (answer.usage.rounds, answer.reading) == (1, "Revenue, 2025. Then: Units, 2024")


@pytest.mark.parametrize(
    ("question", "tool"), [("Which customers are slipping?", "find_slipping"), ("Are we on plan?", "compare_targets")]
)
def test_a_rarer_tool_is_on_the_menu_when_called_for(retailer, tmp_path, question, tool):
    (tmp_path / "targets.csv").write_text("month,region,revenue target\n2025-01,North,100000\n")
    model = ScriptedModel(calls("get_schema"), calls(tool), "")
    analyst = Analyst(retailer, "llm", model)
    analyst.attach(tmp_path / "targets.csv")
    assert analyst.ask(question).call.tool == tool and count_tokens(*model.requests[0]) <= 1800
    assert all(tool in [entry["function"]["name"] for entry in tools] for _, tools in model.requests)


def test_a_member_that_is_not_there_is_said_at_once(ask):
    answer = ask("Revenue in Japan", calls("query_metric", filters={"region": ["Japan"]}))
    assert (answer.status, answer.headline, answer.usage.rounds) == (
        "not_in_data",
        "The data does not include Japan.",
        1,
    )


def test_a_question_back_carries_into_the_next_turn(ask):
    answer = ask("Who is our hero?", calls("decline", why="clarify", words="hero"), REVENUE_2025)
    assert (answer.status, answer.headline) == ("clarify", "What do you mean by “hero”?")
    ask.analyst.ask("by revenue")
    assert "Who is our hero?" in str(ask.model.requests[1][0])


def test_a_large_result_reaches_the_model_as_an_extract_that_says_it_is_cut(ask):
    answer = ask("List every line", calls("run_sql", query="select * from sales"), "")
    assert "CUT" in last_told(ask.model) and count_tokens(*ask.model.requests[-1]) < 2700
    assert len(answer.tables[0].rows) == 5000


def test_cancelling_stops_the_run_and_leaves_the_conversation_alone(retailer, provider):
    turn = Turn()
    provider.script(lambda request: turn.cancelled.set() or replies.Slow(2, REVENUE_2025))
    analyst = Analyst(retailer, "llm")
    answer = analyst.ask("Revenue in 2025", turn)
    assert (answer.status, analyst.toolbox.state) == ("error", None) and "stopped" in answer.text
