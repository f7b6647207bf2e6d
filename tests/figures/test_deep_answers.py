"""The words of nested queries, and the tools that take the language, on a file small enough to work out in the head."""

import pytest

from analyst import Analyst
from tests.files.making import text_file

LINES = """Order ID,Date,Customer,Product,Sales (USD)
A1,2023-01-01,Ash,Bike,1000
A1,2023-01-01,Ash,Helmet,50
A2,2023-06-10,Birch,Bike,800
A3,2023-12-20,Cedar,Helmet,40
A4,2024-02-14,Ash,Lock,30
A5,2024-03-03,Cedar,Bike,2000
A5,2024-03-03,Cedar,Lock,25
A6,2024-12-31,Damson,Helmet,60
"""


@pytest.fixture
def store(tmp_path):
    return Analyst(text_file(tmp_path, LINES), "builtin")


@pytest.mark.parametrize(
    ("text", "headline"),
    [
        (
            "customers where customer has product = 'Bike' and not customer has product = 'Lock' during 2023",
            "There were 2 customers with Bike and no Lock in 2023.",
        ),
        (
            "revenue where product = 'Helmet' and customer in (revenue by customer top 2) during 2023",
            "Revenue for Helmet among the top 2 customers by revenue in 2023 was $50.00.",
        ),
        ("count(by customer keep orders >= 2) during 2023..2024", "2 customers had at least 2 orders"),
        ("median(revenue by order) during 2023", "The median revenue per order in 2023 was $800.00."),
        ("revenue / orders during 2023", "Revenue per order in 2023 was $630.00."),
        ("revenue, revenue * 1.1 during 2023", "Scenario: Revenue × 1.1 in 2023 would be $2,079.00."),
        (
            "revenue by year, month top 1 within year",
            "The month with the highest revenue in each year was January 2023 ($1,050) and March 2024 ($2,025).",
        ),
        (
            "orders by product where order has product = 'Bike' and product != 'Bike' during 2024 top 1",
            "Lock had the most orders with Bike in 2024: 1.",
        ),
    ],
)
def test_the_headline_answers_what_was_asked(store, text, headline):
    assert store.call("query", text=text).headline.startswith(headline)


def test_a_plain_figure_does_not_seem_to_share_another_s_condition(store):
    answer = store.call("query", text="(revenue where product = 'Bike'), orders during 2024")
    assert answer.bullets == ("Overall, orders were 3.",)


def test_a_count_offers_the_rows_that_it_counted(store):
    counted = store.call("query", text="count(by customer keep revenue > 45) where product != 'Bike' during 2024")
    assert counted.tables[0].rows == [(1,)]
    assert store.follow(counted.suggestions[0]).tables[0].rows == [("Damson", 60)]


def test_why_keeps_the_set_and_the_measure_of_the_answer_before(store):
    where = "customer in (revenue by customer top 1)"
    compared = store.call("query", text=f"revenue where {where} during 2024 against 2023")
    assert "from $40.00 in 2023 to $2,025 in 2024" in store.follow(compared.suggestions[0]).headline
    per_order = store.call("explain_change", metrics=["revenue / orders"], where="product != 'Bike'", period="2024")
    assert "from $45.00 in 2023 to $38.33 in 2024" in per_order.headline


@pytest.mark.parametrize(("tool", "unused"), [("forecast", {"limit": 3}), ("detect_anomalies", {"share": True})])
def test_a_tool_refuses_an_argument_that_it_would_ignore(store, tool, unused):
    answer = store.call(tool, metrics=["revenue"], **unused)
    assert answer.status == "error" and f"cannot use {next(iter(unused))}" in answer.text


@pytest.mark.parametrize(
    ("turns", "last_cell"),
    [
        (["How much did the top 2 customers spend on locks in 2024?"], 25),
        (["Share of revenue from the top 2 customers in 2024", "and in 2023?"], 100 * 1850 / 1890),
        (["YTD revenue through February 2024"], 30),
        (["Year to date sales as of 3 March 2024"], 2055),
    ],
)
def test_the_built_in_planner_writes_sets_and_to_date_periods(store, turns, last_cell):
    *_, answer = map(store.ask, turns)
    assert answer.tables[0].rows[0][-1] == pytest.approx(last_cell)


@pytest.mark.parametrize(
    "question",
    ["Bike revenue and total orders in 2024", "Products with revenue over 50 in both 2023 and 2024"],
)
def test_the_built_in_planner_does_not_flatten_two_scopes_into_one(store, question):
    assert store.ask(question).status == "not_understood"


def test_an_unanswered_question_has_options_that_can_be_called(store):
    [option] = store.ask("Revenue by product in 2023, grudgingly").to_dict()["options"]
    assert store.call(option["tool"], **option["arguments"]).tables[0].rows == [("Bike", 1800), ("Helmet", 90)]
    assert store.ask("Revenue in 2023").to_dict()["options"] == []
