from collections import defaultdict
from pathlib import Path

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from analyst import Analyst
from analyst.planners.builtin.words.lexicon import key_of, lexicon, phrases

CASES = yaml.safe_load(Path(__file__).with_name("questions.yaml").read_text(encoding="utf-8"))
LISTS = ("metrics", "splits", "within", "thresholds")


def cases(section):
    return [(data, key, value) for data, sections in CASES.items() for key, value in sections[section].items()]


def last_answer(request, data, turns):
    analyst = Analyst(request.getfixturevalue(data), planner="builtin")
    return [analyst.ask(turn) for turn in turns.split(" // ")][-1]


def listed(value):
    return value if isinstance(value, list) else [value]


def in_full(arguments):
    full = {name: listed(value) if name in LISTS else value for name, value in arguments.items()}
    for name in {"filters", "share_of"} & full.keys():
        full[name] = {dimension: listed(members) for dimension, members in full[name].items()}
    return {"metrics": ["revenue"], **full}


def one_value(dataset, sql):
    return dataset.engine.run(sql).rows[0][0]


@pytest.mark.parametrize(("data", "turns", "arguments"), cases("calls"))
def test_a_question_becomes_its_call(request, data, turns, arguments):
    answer = last_answer(request, data, turns)
    assert answer.status == "answered", answer.text
    assert answer.call.arguments == in_full(arguments)


@pytest.mark.parametrize(("data", "question", "tool"), cases("tools"))
def test_a_question_reaches_its_tool(request, data, question, tool):
    answer = last_answer(request, data, question)
    assert answer.status in ("answered", "estimate"), answer.text
    assert [step.call.tool for step in answer.steps] == [tool]


@pytest.mark.parametrize(
    ("data", "turns", "status"), [(data, turns, status) for data, status, asked in cases("statuses") for turns in asked]
)
def test_a_question_is_declined(request, data, turns, status):
    answer = last_answer(request, data, turns)
    assert (answer.status, answer.tables) == (status, ())


def test_a_leftover_word_is_named_and_the_nearest_reading_is_one_click(shop, retailer):
    answer = shop.ask("revenue from strategic customers in 2025")
    assert "“strategic”" in answer.headline
    nearest = shop.follow(answer.suggestions[0])
    assert nearest.tables[0].rows[0][0] == pytest.approx(
        one_value(retailer, "select sum(revenue) from sales where year(date) = 2025")
    )


def test_what_was_mended_or_set_aside_is_said(shop):
    answer = shop.ask("I'm flying to the offsite later. What was revnue in 2025?")
    assert any("“revnue” is read as “revenue”" in note for note in answer.notes)
    assert any("flying" in note and "background" in note for note in answer.notes)


def test_a_false_premise_is_corrected(shop):
    assert "did not fall" in shop.ask("Did fitness sales fall in 2025?").headline


def test_its_means_the_leader_of_the_last_answer(shop, retailer):
    leader = one_value(retailer, "select region from sales group by 1 order by sum(units) desc")
    shop.ask("Which region sold the most units?")
    assert shop.ask("What are its top 3 products?").call.arguments["filters"] == {"region": [leader]}


def test_both_parts_of_a_question_are_answered(shop, retailer):
    answer = shop.ask("What was revenue and how many orders were there in 2024?")
    sql = "select sum(revenue), count(distinct order_id) from sales where year(date) = 2024"
    assert [table.rows[0][0] for table in answer.tables] == pytest.approx(retailer.engine.run(sql).rows[0])


def test_the_share_of_the_top_few_ranks_first(shop, retailer):
    answer = shop.ask("What share of revenue comes from the top 3 products?")
    top = "select sum(revenue) as revenue from sales group by product order by 1 desc limit 3"
    share = one_value(retailer, f"select 100 * sum(revenue) / (select sum(revenue) from sales) from ({top})")
    assert answer.tables[0].values("revenue_share") == [pytest.approx(share)]


def test_a_rate_is_set_against_the_rate_of_the_whole(shop, retailer):
    answer = shop.ask("Which products have a margin % under the overall margin %?")
    rate = "100 * sum(margin) / sum(revenue)"
    below = retailer.engine.run(f"select product from sales group by 1 having {rate} < (select {rate} from sales)")
    assert sorted(answer.tables[0].values("product")) == sorted(name for (name,) in below.rows)
    assert answer.tables[-1].rows[0][0] == pytest.approx(one_value(retailer, f"select {rate} from sales"))


def test_the_second_best_leads_its_answer(shop, retailer):
    second = one_value(retailer, "select region from sales group by 1 order by sum(revenue) desc offset 1")
    answer = shop.ask("Which is our second best region?")
    assert answer.tables[0].values("region") == [second]
    assert second in answer.headline


def test_weekdays_and_weekends_each_get_a_total(shop, retailer):
    sql = "select sum(revenue) from sales group by isodow(date) > 5 order by isodow(date) > 5"
    answer = shop.ask("weekday vs weekend sales")
    assert [table.rows[0] for table in answer.tables] == [pytest.approx(row) for row in retailer.engine.run(sql).rows]


def test_the_top_customer_is_found_before_their_months(shop, retailer):
    leader = one_value(retailer, "select customer from sales group by 1 order by sum(revenue) desc")
    assert set(shop.ask("our top customer's orders by month").tables[0].values("customer")) == {leader}


def test_a_files_own_words_are_read(tmp_path):
    path = tmp_path / "till.csv"
    rows = [("Female", "Cash", 10), ("Male", "Card", 20), ("Female", "Card", 40)] * 10
    lines = [f"2025-01-{day:02},{','.join(map(str, row))}" for day, row in enumerate(rows, start=1)]
    path.write_text("\n".join(["Date,Gender,Payment,Sales", *lines]))
    for question, total in {"sales to women": 500, "sales from male customers": 200}.items():
        assert Analyst(path, "builtin").ask(question).tables[0].values("revenue") == [total]
    assert Analyst(path, "builtin").ask("sales by payment method").call.arguments["splits"] == ["payment"]


def test_another_word_is_not_taken_for_a_typo(shop):
    assert "“chancel”" in shop.ask("revenue by chancel").headline
    assert shop.ask("revenue by chanmel").call.arguments["splits"] == ["channel"]


def test_a_named_chart_is_drawn(shop):
    assert [chart.kind for chart in shop.ask("pie chart of sales by channel").charts] == ["parts"]


def test_a_follow_up_to_free_sql_is_left_to_a_model(shop):
    shop.call("run_sql", query="select region, sum(units) from sales group by 1")
    assert shop.ask("and by channel?").status == "not_understood"


def test_a_definition_comes_from_the_model(shop):
    assert "revenue less cost and freight" in shop.ask("How is margin calculated?").headline


def test_no_word_of_the_lexicon_has_two_meanings():
    """Plurals are matched as singulars, so "takings" would hide "taking"."""
    content, meanings = lexicon(), defaultdict(set)
    lists = {(kind, value): words for kind, values in content["words"].items() for value, words in values.items()}
    lists |= {
        (part, name): words for part in ("links", "metrics", "dimensions") for name, words in content[part].items()
    }
    for meaning, words in {**lists, "filler": content["fillers"]}.items():
        for phrase in phrases(words):
            meanings[key_of(phrase)].add(meaning)
    assert {key: found for key, found in meanings.items() if len(found) > 1} == {}


_LISTS = [*lexicon()["links"].values(), *(words for kind in lexicon()["words"].values() for words in kind.values())]
_OWN = (
    "revenue, margin %, orders, customers, region, products, North, Online, Garden, 2025, Q2, last month, 3, 10%, £5k"
)
WORDS = st.one_of(
    st.sampled_from([phrase for words in _LISTS for phrase in phrases(words)[:2]]),
    st.sampled_from([*phrases(_OWN), "why", "sell", "bought", "no sales", "slipping", ",", "?", "-"]),
)
SENTENCES = st.lists(WORDS, max_size=7).map(" ".join)


@given(first=st.one_of(SENTENCES, st.text(max_size=60)), second=SENTENCES)
def test_any_words_get_an_answer_or_a_reason(retailer, first, second):
    analyst = Analyst(retailer, planner="builtin")
    for question in (first, "sales by region in 2025", second):
        answer = analyst.ask(question)
        assert answer.headline
        assert answer.status != "error", answer.text


@given(
    question=st.sampled_from(
        [turns for turns in CASES["retailer"]["calls"] if " // " not in turns and "I've" not in turns]
    )
)
def test_an_unknown_word_is_never_dropped(retailer, question):
    answer = Analyst(retailer, planner="builtin").ask(f"{question.rstrip('?')} zorblax")
    assert answer.status == "not_understood"
    assert "zorblax" in answer.headline


@pytest.mark.parametrize("question", ["Show customers by region in 2025", "customers by month", "customers in 2025"])
def test_customers_by_a_split_is_a_whole_question(retailer, question):
    analyst = Analyst(retailer, "builtin")
    analyst.ask("Revenue for Garden in 2024")
    assert analyst.ask(question).reading == Analyst(retailer, "builtin").ask(question).reading
