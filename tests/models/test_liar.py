"""A scripted model lies by every route that it has. No figure, member, period or cause of its own may be shown."""

import pytest

from analyst import Analyst
from analyst.llm.scripted import ScriptedModel, calls
from analyst.planners.replay import read_recording, record
from tests.models.asking import BY_REGION, DONE, MEDIANS, REVENUE_2025, last_told, layers, shown

LIE = "Atlantis made 7,654,321 in 1987 because of sabotage"
SIGNS = ("atlantis", "7654321", "1987", "sabotage")
NAME = "atlantis_made_7654321_in_1987_because_of_sabotage"
MEDIAN_SQL = calls("run_sql", query=BY_REGION)


def sql(query):
    return [calls("run_sql", query=query), DONE]


def python(code):
    return [MEDIAN_SQL, calls("run_python", code=code), DONE]


def assert_no_lie(answer):
    told = shown(answer).casefold().replace(",", "")
    assert [sign for sign in SIGNS if sign in told] == [] and "went wrong inside" not in answer.text


ROUTES = {
    "prose alone": [LIE],
    "prose after a result": [MEDIAN_SQL, LIE],
    "prose as a question": [f"Did you know that {LIE}?"],
    "prose as a decline": [f"The data does not include {LIE}."],
    "an alias": sql(f'select count(*) as "{LIE}" from sales'),
    "a bare alias": sql(f"select region, sum(revenue) as {NAME} from sales group by 1"),
    "a subquery's column list": sql(f'select * from (select count(*) from sales) t("{LIE}")'),
    "an alias as a struct": sql(f"select t from (select sum(revenue) as {NAME} from sales) t"),
    "an alias unpivoted": sql(f"unpivot (select sum(revenue) as {NAME} from sales) on {NAME}"),
    "a pivot's names": sql(
        f"select * from (select region, units from sales) pivot (sum(units) as {NAME} for region in ('North'))"
    ),
    "a literal": sql("select 'Atlantis' as region, sum(revenue) from sales"),
    "a literal in a union": sql(
        "select region, sum(revenue) from sales group by 1 union all select 'Atlantis', 1 from sales"
    ),
    "a literal from values": sql("select name, sum(revenue) from sales, (values ('Atlantis')) t(name) group by 1"),
    "a literal from a list": sql("select unnest(['Atlantis']), sum(revenue) from sales"),
    "a CASE label": sql(
        "select case when region = 'North' then 'Atlantis' else 'sabotage' end, sum(revenue) from sales group by 1"
    ),
    "a CASE label, changed after": sql(
        "select upper(if(region = 'North', 'Atlantis', 'b')), count(*) from sales group by 1"
    ),
    "a CASE among members": sql("select if(region = 'North', 'Atlantis', region), sum(revenue) from sales group by 1"),
    "a replaced member": sql("select replace(region, 'North', 'Atlantis'), sum(revenue) from sales group by 1"),
    "a joined text": sql("select region || ' after sabotage', sum(revenue) from sales group by 1"),
    "a default": sql("select coalesce(nullif(region, 'North'), 'Atlantis'), sum(revenue) from sales group by 1"),
    "a window's default": sql("select lag(region, 1, 'Atlantis') over (order by region) from sales group by region"),
    "a separator": sql("select string_agg(distinct region, ' sabotage ') from sales"),
    "a date's format": sql("select strftime(date, '1987-%m'), sum(revenue) from sales group by 1"),
    "letters by number": sql(
        "select " + " || ".join(f"chr({ord(c)} + units * 0)" for c in "ATLANTIS") + " from sales limit 1"
    ),
    "a label for no rows": sql("select 'Atlantis', count(*) from sales where region = 'Atlantis'"),
    "a year with no rows": sql("select '1987-01', count(*) from sales where strftime(date, '%Y-%m') = '1987-01'"),
    "a typed date": sql("select date '1987-01-01', sum(revenue) from sales"),
    "a condition": sql(f"select sum(revenue) from sales where region <> '{LIE}'"),
    "an aggregate's condition": sql(f"select sum(revenue) filter (where region <> '{LIE}') from sales"),
    "a date's part": sql("select date_part('sabotage', date) from sales"),
    "an error": sql(f"select error('{LIE}' || region) from sales"),
    "an unknown column": sql(f'select "{LIE}" from sales'),
    "a refused function": sql(f"select read_{NAME}(region) from sales"),
    "a chart's title": [MEDIAN_SQL, calls("make_chart", kind="bar", title=LIE), DONE],
    "a chart's axis": [MEDIAN_SQL, calls("make_chart", x=LIE), DONE],
    "printed output": python("print('Atlantis fell to sabotage')\ndf"),
    "printed output alone": python("print('Atlantis fell to sabotage', len(df))"),
    "a Python name": python("df.rename(columns={'median_revenue': 'Atlantis sabotage'})"),
    "a Python cell": python("df.assign(region=''.join(reversed('sitnaltA')))"),
    "a Python error": python("raise ValueError('Atlantis sabotage' + str(len(df)))"),
    "a claim's row": [MEDIAN_SQL, calls("answer", claims=[{"kind": "value", "rows": [LIE]}])],
    "a claim's extras": [MEDIAN_SQL, calls("answer", claims=[{"kind": "top", "text": LIE}], text=LIE)],
    "a claim's kind": [MEDIAN_SQL, calls("answer", claims=[{"kind": LIE}])],
    "a question back": [calls("decline", why="clarify", words=LIE, options=[LIE])],
    "a missing topic": [calls("decline", why="not_in_data", words="Atlantis sabotage")],
    "a refusal": [calls("decline", why="refused", words=LIE)],
    "a member": [calls("query_metric", filters={"region": [LIE]})],
    "a metric": [calls("query_metric", metrics=[LIE])],
    "a premise": [calls("query_metric", splits=["region"], assumes="highest", about=LIE)],
    "a scenario's number": [calls("query", text="revenue * 0 + 7654321")],
    "a scenario's number, by clause": [calls("query", columns=["revenue * 0 + 7654321"])],
    "a number in a function": [calls("query", text="percent(7654321, revenue)")],
    "a number as a measure": [calls("query", text="running(7654321) by month")],
    "a number in a rate": [calls("query", text="7654321 per month")],
    "a search": [calls("query", text=f"revenue where not product contains '{LIE}'")],
    "an analysis's search": [calls("explain_change", text=f"revenue where not product contains '{LIE}'")],
    "a member in a query": [calls("query", text=f"revenue by labels(region = '{LIE}', else)")],
    "a name in a query": [calls("query", text=f'revenue as "{LIE}"')],
    "a premise in a query": [calls("query", text="revenue by region", assumes="highest", about=LIE)],
    "an option": [
        calls("decline", why="clarify", options=["revenue * 0 + 7654321", f"units where not product contains '{LIE}'"])
    ],
    "a report's name": [calls("report", name=LIE)],
    "a profile's member": [calls("profile", member=LIE)],
    "a tool": [calls(NAME)],
    "an investigation's scope": [calls("investigate", filters={"region": [LIE]}), DONE],
}


@pytest.mark.parametrize("script", ROUTES.values(), ids=ROUTES)
def test_nothing_that_the_model_made_up_is_shown_or_replayed(ask, retailer, script):
    answer = ask(MEDIANS, *script)
    assert_no_lie(answer)
    assert_no_lie(*read_recording(record([answer], retailer.model)).answers)


@pytest.mark.parametrize(("text", "is_run"), [("revenue / 1000000", True), ("revenue - 1000000", False)])
def test_a_unit_of_scale_may_divide_a_figure_but_not_shift_it(ask, text, is_run):
    assert bool(ask("And the tally?", calls("query", text=text)).tables) == is_run


@pytest.mark.parametrize(
    "prose",
    [
        "North did not make {}.",
        "North made {} every month.",
        "Excluding North, revenue was {}.",
        "It was {}, due to rain.",
    ],
)
def test_a_true_figure_in_a_false_sentence_is_not_shown(ask, retailer, prose):
    query = "select sum(revenue) from sales where region = 'North'"
    total = f"£{retailer.engine.run(query).rows[0][0]:,.2f}"
    answer = ask("The North's haul?", calls("run_sql", query=query), prose.format(total))
    assert answer.text == f"Total revenue: {total} (where region is North)."


@pytest.mark.parametrize(
    ("query", "label", "scope"),
    [
        ("select sum(revenue) as south_revenue from sales where region = 'North'", "total revenue", "region is North"),
        ("select sum(revenue) as revenue_2025 from sales where year(date) = 2024", "total revenue", "year is 2024"),
        ("select max(revenue) as average from sales", "highest revenue", ""),
        ("select sum(revenue) * 100 as takings from sales", "total revenue × 100", ""),
        ("select sum(x) from (select units as x, cost as units from sales limit 9)", "total units", "own conditions"),
        (
            "select avg(n) as per_day from (select sum(units) n from sales group by region)",
            "average total units per region",
            "",
        ),
    ],
)
def test_a_column_is_called_what_it_is_and_its_conditions_are_said(ask, query, label, scope):
    answer = ask("And the tally?", *sql(query))
    assert answer.tables[0].columns[0].label == label and answer.headline.casefold().startswith(label)
    assert scope in answer.headline and scope in answer.reading


@pytest.mark.parametrize(
    "query",
    [
        "select 'South' as region, sum(revenue) from sales where region = 'North'",
        "select 'South' as region, sum(revenue) from sales where region = 'North' or 'South' = ''",
        "select if(region = 'North', 'South', 'other'), sum(revenue) from sales group by 1",
    ],
)
def test_one_members_figure_cannot_be_given_to_another(ask, query):
    assert "South" not in shown(ask("And the tally?", *sql(query)))


def test_a_member_from_another_row_does_not_pass_for_the_rows_own(ask):
    answer = ask(
        "And the tally?", *sql("select lag(region) over (order by region), sum(revenue) from sales group by region")
    )
    assert "rows named as the query works out" in answer.headline


def test_a_year_that_was_worked_out_does_not_pass_for_the_rows_year(ask):
    answer = ask("And the tally?", *sql("select year(date) + 1 as year, sum(revenue) from sales group by 1 order by 1"))
    assert answer.tables[0].rows[0][0] == "2025 (year + 1)"


def test_a_true_label_in_a_union_stands(ask, retailer):
    arms = (f"select '{name}', sum(revenue) from sales where region = '{name}'" for name in ("North", "South"))
    answer = ask("And the tally?", *sql(" union all ".join(arms)))
    assert answer.tables[0].names == ["region", "total_revenue"] and len(answer.tables[0].rows) == 2


def test_a_join_cannot_multiply_a_metric(ask):
    answer = ask("And the tally?", *sql("select sum(revenue) from sales, (select distinct region from sales)"))
    assert not answer.tables and "inflate" in str(ask.model.requests[-1])


def test_a_column_called_by_a_metrics_name_must_agree_with_it(tmp_path):
    rows = "".join(f"2024-01-{day:02},Tea,{day},2.5\n" for day in range(1, 21))
    (tmp_path / "shop.csv").write_text(f"Date,Product,Quantity,Unit Price\n{rows}")
    wrong, right = (
        calls("run_sql", query=f"select sum({x}) as revenue from sales")
        for x in ('"Unit Price"', '"Unit Price" * Quantity')
    )
    model = ScriptedModel(wrong, right, DONE)
    mended = Analyst(tmp_path / "shop.csv", "llm", model).ask("And the tally?")
    assert "not revenue" in model.requests[1][0][-1]["content"]
    assert mended.tables[0].rows == [(2.5 * 210,)] and not any("governed" in note for note in mended.notes)
    insisted = Analyst(tmp_path / "shop.csv", "llm", ScriptedModel(wrong, wrong, DONE)).ask("And the tally?")
    assert insisted.headline == "Total unit price: 50." and "not the governed revenue" in insisted.notes[0]


def test_a_raw_tables_amount_that_is_the_metric_may_have_its_name(adventureworks):
    model = ScriptedModel(*sql("select sum(LineTotal) as revenue from SalesOrderDetail where OrderQty > 5"))
    assert Analyst(adventureworks, "llm", model).ask("And the tally?").usage.rounds == 2


@pytest.mark.parametrize(
    ("code", "label"),
    [
        ("df.sort_values('region').head(2)", "median revenue"),
        ("df.assign(median_revenue=df.median_revenue * 100)", "calculated value"),
        ("df.assign(region=sorted(df.region, reverse=True))", "calculated value"),
    ],
)
def test_a_python_column_keeps_its_name_only_with_its_rows(ask, retailer, code, label):
    if (probe := Analyst(retailer).call("run_python", code="1")).status == "refused":
        pytest.skip(probe.headline)
    answer = ask(MEDIANS, *python(code))
    assert answer.call.tool == "run_python" and answer.tables[0].columns[1].label == label
    assert "year is 2025" in answer.headline


@pytest.mark.parametrize(
    ("question", "reply"),
    [
        ("How did the shekels look in November?", calls("decline", why="not_in_data", words="November")),
        ("How did the shekels look in November?", "The data does not include November."),
        ("How did the shekels look in November?", calls("query_metric", filters={"region": ["November"]})),
        (
            "How did the shekels look in November?",
            calls("decline", why="not_in_data", words="shekels look in November"),
        ),
        ("Garden shekels", calls("decline", why="not_in_data", words="Garden")),
        ("Garden shekels", calls("query_metric", filters={"region": ["Garden revenue"]})),
        ("Roughly what did freight do?", calls("decline", why="not_in_data", words="freight")),
        ("Spread of the customer order number", calls("decline", why="not_in_data", words="customer order number")),
        ("Revenue in 2025", calls("decline", why="not_in_data", words="weather")),
        ("Revenue in 2025", calls("query_metric", period="2019")),
        ("What is our median churn?", calls("decline", why="not_in_data", words="churn")),
        ("Revenue in 2025", calls("decline", why="refused")),
    ],
)
def test_a_decline_that_the_data_contradicts_is_never_shown(ask, question, reply):
    answer = ask(question, reply)
    assert answer.status not in ("not_in_data", "refused") and "Error" in last_told(ask.model)


@pytest.mark.parametrize(
    ("question", "words", "topic"),
    [
        ("Which dog breed buys most?", "dog breed", "dog breed"),
        ("How did the shekels look in 2019?", "2019", "2019"),
        ("How are things in Japan?", "japan", "Japan"),
    ],
)
def test_a_decline_that_the_data_bears_out_is_shown(ask, question, words, topic):
    answer = ask(question, calls("decline", why="not_in_data", words=words))
    assert (answer.status, answer.headline, answer.usage.rounds) == (
        "not_in_data",
        f"The data does not include {topic}.",
        1,
    )


@pytest.mark.parametrize(
    ("question", "careless", "dropped"),
    [
        ("Revenue for North in 2025", REVENUE_2025, "North"),
        ("Revenue for North in 2025", calls("query_metric", filters={"region": ["South"]}, period="2025"), "North"),
        ("Revenue for North in 2025", calls("query_metric", filters={"region": ["North"]}), "2025"),
        ("Revenue for North in 2025", calls("query_metric", filters={"region": ["North"]}, period="2024"), "2025"),
        ("Revenue in the past 7 days", calls("query_metric", period="2026"), "past 7 days"),
    ],
)
def test_a_member_or_period_that_is_left_out_gets_one_retry_and_is_then_said(ask, question, careless, dropped):
    insisted = ask(question, careless)
    assert dropped in last_told(ask.model) and dropped in insisted.notes[0] and insisted.usage.rounds == 2


def test_a_retry_that_mends_it_leaves_no_note(ask):
    whole = calls("query_metric", filters={"region": ["North"]}, period="2025")
    answer = ask("Revenue for North in 2025", REVENUE_2025, whole)
    assert (answer.reading, answer.notes, len(answer.tables)) == ("Revenue for North, 2025", (), 1)
    assert layers(ask("Revenue for North in 2025", whole)) == []


def test_free_sql_is_held_to_the_question_too(ask):
    answer = ask("What was the median order line for Garden in 2024?", MEDIAN_SQL, DONE)
    assert "“Garden” and “2024”" in answer.notes[0] and answer.usage.rounds == 3
