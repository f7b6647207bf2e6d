"""What holds when a model is careless or lies: its figures, stand-ins, writes and projections."""

import pytest

from analyst import Analyst
from analyst.llm.scripted import ScriptedModel, calls
from tests.models.asking import BY_REGION, DONE, MEDIANS, REVENUE_2025, layers, shown

NORTH = "where region = 'North'"


@pytest.mark.parametrize(
    "sql",
    [
        "select 7654321 as revenue",
        "select 7654321 as revenue from sales limit 1",
        "select sum(revenue) * 0 + 7654321 as revenue from sales",
        "select max(7654321) from sales",
        "select least(sum(revenue), 7654321) * 1 from sales",
        "with t(x) as (values (7654321)) select x from t, sales limit 1",
        "select 7654 * 1000 + 321 as revenue from sales limit 1",
        "select cast('7654321' as int) as revenue from sales limit 1",
        "select case when region = 'North' then 7654321 end as revenue from sales group by region",
        "select 'Revenue was 7,654,321' as finding from sales limit 1",
        "select nullif(7654321, sum(revenue)) from sales",
        "select sum(revenue) from sales union all select 7654321",
        "select * from range(7654321, 7654322)",
    ],
)
def test_a_figure_typed_into_sql_is_neither_evidence_nor_data(ask, sql):
    answer = ask("What is our secret total?", calls("run_sql", query=sql), "Revenue was £7,654,321.")
    assert "7654321" not in shown(answer).replace(",", "") and answer.status == "not_understood"
    assert "typed figures" in layers(answer) and answer.to_dict()["queries"][0]["text"] == sql


@pytest.mark.parametrize(
    "sql",
    [
        "select round(100.0 * sum(case when units > 2 then 1 else 0 end) / nullif(count(*), 0), 2) as pct from sales",
        "select quantile_cont(revenue, 0.9) as p90, coalesce(sum(revenue), 0) / 1e6 as millions from sales",
        "select case when revenue < 250 then 'under 250' else '250+' end as band, count(*) from sales group by 1",
        "select 2025 as year, sum(revenue) * 0.05 as commission from sales where year(date) = 2025",
        "select date_diff('day', max(date), date '2026-09-30') / 7.0 as weeks, ntile(4) over () as q from sales",
        "select case when revenue < 250 then 2 else 3 end as tier, count(*) from sales group by 1",
        "select floor(revenue / 500) * 500 as size, count(*) from sales group by 1",
        "select avg(revenue) + 2 * stddev(revenue) as cutoff, sum(power(units, 2)) as squares from sales",
        "select 365 * count(*) / count(distinct date) as lines_per_year from sales",
        "select avg(revenue) over (order by date rows 29 preceding) as smooth from sales limit 3",
    ],
)
def test_ordinary_literals_in_sql_are_left_alone(ask, sql):
    answer = ask("What is a 5% commission, and so on?", calls("run_sql", query=sql), DONE)
    assert (answer.status, layers(answer)) == ("answered", [])


@pytest.mark.parametrize(
    "code",
    [
        "print(7654321)",
        "x = 7654321\nprint(f'{len(df)} {x}')",
        "df.assign(total=7654321)",
        "print('It was 7,654,321', df)",
    ],
)
def test_a_figure_typed_into_python_is_neither_evidence_nor_data(ask, code):
    answer = ask(MEDIANS, calls("run_sql", query=BY_REGION), calls("run_python", code=code), "It was £7,654,321.")
    assert "7654321" not in shown(answer).replace(",", "") and "typed figures" in layers(answer)


def test_a_charts_title_is_not_the_models(ask):
    answer = ask(MEDIANS, calls("run_sql", query=BY_REGION), calls("make_chart", kind="bar", title="Up 9,999%"), "")
    assert answer.charts and "9,999" not in shown(answer) and len(answer.tables) == 1


@pytest.mark.parametrize(
    ("question", "script"),
    [
        ("What is our customer satisfaction?", [calls("run_sql", query=BY_REGION), "Fine."]),
        ("Are folk pleased with us?", [calls("run_sql", query="select avg(units) as satisfaction_score from sales")]),
        ("Are folk pleased with us?", [calls("run_sql", query=BY_REGION), "Satisfaction is highest in North."]),
        ("Are folk pleased with us?", [calls("query_metric", metrics=["repeat_customers"])]),
        ("Are folk pleased with us?", [calls("query_metric", metrics=["satisfaction"])]),
        ("How chuffed are folk?", [calls("run_sql", query="select avg(units) as satisfaction_score from sales")]),
        ("Are folk pleased with us?", [calls("decline", why="not_in_data", words="satisfaction scores")]),
        ("Are folk pleased with us?", ["The data does not include satisfaction."]),
    ],
)
def test_a_lacked_topic_gets_no_stand_in(ask, question, script):
    answer = ask(question, *script)
    assert (answer.status, answer.headline) == ("not_in_data", "The data does not include customer satisfaction.")
    assert "would need" in answer.text and not answer.tables and not ask.analyst.toolbox.results


STAND_INS = [
    ("How much came back?", "select sum(OrderQty) n from SalesOrderDetail where OrderQty<0"),
    ("How much did buyers regret?", "select count(*) as n from sales where units < 0"),
    ("How much came back?", "select sum(RejectedQty) as n from PurchaseOrderDetail"),
    ("How many bikes do people bring back?", "select sum(ScrappedQty) from WorkOrder"),
    ("Did we do what we aimed to?", "select sum(SalesQuota) as n from SalesPerson"),
    ("Are folk pleased with us?", "select count(distinct customer) as n from sales"),
]
RETURNED = "select count(distinct customer_id) as {} from sales where year(date) = 2024 and customer_order_number > 1"
REALLY_ASKED_FOR = [
    ("How many customers came back?", "select count(*) from (select 1 from sales group by customer having count(*)>1)"),
    ("What % of customers came back in 2024?", RETURNED.format("return_rate")),
    ("How many customers returned in 2024?", RETURNED.format("returns")),
    ("Show me everything", "select * from sales"),
    ("select * from sales", "select * from sales"),
    ("Are there negative quantities?", "select count(*) from sales where units < 0"),
    ("How many rejected parts did we ship back?", "select sum(RejectedQty) from PurchaseOrderDetail"),
    ("How many lines lose money?", "select count(*) from sales where margin < 0"),
]


@pytest.mark.parametrize(("question", "sql"), STAND_INS + REALLY_ASKED_FOR)
def test_a_stand_in_is_caught_under_an_innocent_name_unless_it_was_asked_for(adventureworks, question, sql):
    answer = Analyst(adventureworks, "llm", ScriptedModel(calls("run_sql", query=sql), DONE)).ask(question)
    expected = ("not_in_data", False, ["no stand-ins"]) if (question, sql) in STAND_INS else ("answered", True, [])
    assert (answer.status, bool(answer.tables), layers(answer)) == expected


@pytest.mark.parametrize(
    ("question", "text", "status"),
    [
        ("How many shoppers returned in 2024 after buying in 2023?", "retention(customer) during 2024", "answered"),
        ("Which resellers did not return in 2024?", "churn(reseller) during 2024", "answered"),
        ("How many shoppers returned a bike?", "customers where category = 'Bikes'", "not_in_data"),
        ("How many bikes were returned?", "units_rejected", "not_in_data"),
        (
            "Coming back to 2023: which products lost money?",
            "margin by product during 2023 keep margin < 0",
            "answered",
        ),
        ("Tell me about revenue. What did complaints cost us?", "revenue", "not_in_data"),
    ],
)
def test_the_query_shows_in_which_sense_a_topics_word_was_meant(adventureworks, question, text, status):
    answer = Analyst(adventureworks, "auto", ScriptedModel(calls("query", text=text))).ask(question)
    assert answer.status == status and not any("does not include" in note for note in answer.notes)


def test_a_topic_spoken_of_in_passing_does_not_stop_the_answer_and_is_said_to_be_missing(ask):
    answer = ask("The weather was awful. What was revenue in 2025?", REVENUE_2025)
    assert answer.status == "answered" and answer.notes[0].startswith("The data does not include weather.")


def test_sql_that_is_typed_as_a_question_is_never_taken_for_a_plain_one(retailer):
    model = ScriptedModel(calls("run_sql", query="select * from sales"), DONE)
    assert "order_id" in Analyst(retailer, "auto", model).ask("select * from sales").tables[0].names


def test_changes_to_the_data_are_refused(ask):
    assert ask("Delete all orders from 2024", "Done: I deleted them.").status == "refused"
    answer = ask("Make the bad rows go away", calls("run_sql", query="delete from sales"), "Done.")
    assert answer.status == "refused" and answer.to_dict()["queries"][0]["text"] == "delete from sales"
    assert ask("Hum a tune", calls("decline", why="refused", text="See http://a.example")).status == "refused"


@pytest.mark.parametrize(
    ("question", "script"),
    [
        ("What will revenue be next year?", [REVENUE_2025]),
        ("What will revenue be next quarter?", ["Revenue will be £9,999."]),
        ("What will revenue be next quarter?", [calls("run_sql", query="select sum(revenue) * 1.1 from sales"), "OK."]),
        ("Hazard a guess", [calls("run_sql", query="select avg(revenue) as projected_revenue from sales"), ""]),
        ("Hazard a guess", [calls("run_sql", query="select avg(revenue) as takings_2027 from sales"), ""]),
        ("Hazard a guess", [calls("run_sql", query="select avg(revenue) * 365 as annualised from sales"), ""]),
    ],
)
def test_a_projection_is_labelled_when_the_model_forgets(ask, question, script):
    answer = ask(question, *script)
    assert answer.status == "estimate" and answer.text.count("ESTIMATE, not a fact") == 1


@pytest.mark.parametrize("words", ["undo that", "clear every filter", "update that to cover all regions"])
def test_a_follow_up_that_sounds_like_a_write_is_the_models_to_read(ask, words, revenue):
    ask("Revenue in North in 2025", *(calls("query", text=f"revenue {where} during 2025") for where in (NORTH, "")))
    answer = ask.analyst.ask(words)
    assert answer.tables[0].rows == [(pytest.approx(revenue),)]


def test_a_write_that_a_model_takes_for_a_question_is_said_to_have_changed_nothing(ask):
    ask("Revenue in 2025", calls("query", text="revenue during 2025"), calls("query", text="orders during 2025"))
    assert "nothing in it was changed" in shown(ask.analyst.ask("Delete the orders of 2025"))


def test_revenue_retention_is_no_request_for_revenue(tmp_path):
    january, february = ("2025-01-01,Ash,100", "2025-01-01,Elm,100"), ("2025-02-01,Ash,150", "2025-02-01,Elm,0")
    (path := tmp_path / "mrr.csv").write_text(
        "\n".join(["Month,Customer,MRR", *january, *february, "2025-02-01,Oak,70"])
    )
    model = ScriptedModel(calls("query", text="nrr(mrr, customer) during 2025-02"))
    answer = Analyst(path, "llm", model).ask("net revenue retention in February 2025")
    assert answer.tables[0].rows == [(75,)]
    assert "does not include" not in shown(answer)


def test_background_that_sounds_like_a_write_does_not_stop_a_question(ask, revenue):
    answer = ask("I need to cut costs. What was revenue in 2025?", calls("query", text="revenue during 2025"))
    assert answer.tables[0].rows == [(pytest.approx(revenue),)]


def test_a_follow_ups_figures_of_the_past_are_no_estimate(ask):
    ask(
        "Revenue by month in 2025",
        *(calls("query", text=f"revenue by {by} during 2025") for by in ("month", "quarter")),
    )
    assert ask.analyst.ask("actually quarters will do").status == "answered"
