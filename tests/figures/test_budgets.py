"""Budgets, quotas and targets, from a sheet, a file or a column. Each expected figure is worked out by hand."""

from datetime import date

import pytest
from pytest import approx

from analyst import Analyst
from analyst.answers.answer import ESTIMATE_LABEL
from tests.app import open_page, page_text
from tests.figures.test_side_tables import rows
from tests.files.making import split, text_file, total, workbook
from tests.files.test_upkeep import own_home, run  # noqa: F401

JAN, FEB, MAR = (date(2025, month, 1) for month in (1, 2, 3))
SALES = [
    ["Order Date", "Region", "Category", "Salesperson", "Units", "Revenue", "Cost"],
    [date(2025, 1, 1), "East", "Tea", "Ida", 1, 100, 60],
    [date(2025, 1, 20), "East", "Mugs", "Joe", 2, 200, 90],
    [date(2025, 1, 25), "West", "Tea", "Joe", 4, 400, 250],
    [date(2025, 2, 13), "East", "Tea", "Ida", 8, 800, 500],
    [date(2025, 2, 28), "West", "Mugs", "Ida", 16, 1600, 700],
]
BUDGET = [
    ["Month", "Region", "Category", "Revenue", "Cost"],
    *(
        [month, region, category, 300 if region == "East" else 500, 150]
        for month in (JAN, FEB, MAR)
        for region in ("East", "West")
        for category in ("Tea", "Mugs")
    ),
]
QUOTAS = [["Quarter", "Salesperson", "Quota"], ["2025-Q1", "Ida", 2000], ["2025-Q1", "Joe", 1200]]


def as_csv(table):
    return "\n".join(",".join(map(str, row)) for row in table)


@pytest.fixture(params=["sheets", "files", "attached"])
def planned(request, tmp_path):
    if request.param == "sheets":
        return Analyst(workbook(tmp_path, {"Sales": SALES, "Budget": BUDGET, "Quotas": QUOTAS}), "builtin")
    tables = {"sales.csv": SALES, "budget.csv": BUDGET, "reps.csv": QUOTAS}
    sales, *plans = (text_file(tmp_path, as_csv(table), name) for name, table in tables.items())
    if request.param == "files":
        plans[1].write_text(as_csv([*QUOTAS, ["2025-Q2", "Ida", 1]]))
        return Analyst([sales, *plans], "builtin")
    analyst = Analyst(sales, "builtin")
    for path in plans:
        analyst.attach(path)
    return analyst


def test_a_budget_and_quotas_by_several_dimensions_and_for_several_metrics(planned):
    def ask(question):
        return rows(planned.anew().ask(question))

    assert total(planned.dataset) == 3100
    assert ask("What is the total budget for Q1 2025?") == [[4800]]
    assert split(planned.dataset, "category", "cost_budget", period="2025-03") == {"Tea": 300, "Mugs": 300}
    assert ask("Revenue vs budget in February") == [[2400, 1600, 800, 150]]
    assert ask("Tea revenue against budget by region in January")[:2] == [
        ["East", 100, 300, -200, approx(100 / 3)],
        ["West", 400, 500, -100, 80],
    ]
    assert ask("Margin against budget in January") == [[300, 1000, -700, 30]]
    assert ask("Margin % against budget in February")[0][:3] == [50, 62.5, -12.5]
    assert ask("Revenue against quota")[:2] == [["Joe", 600, 1200, -600, 50], ["Ida", 2500, 2000, 500, 125]]
    assert ask("Which salespeople missed their target?")[0][:3] == ["Joe", 600, 1200]
    for question in ("Units against budget", "Revenue against budget by salesperson", "Quota by region"):
        assert planned.anew().ask(question).status == "not_in_data", question


@pytest.fixture
def book(tmp_path):
    return lambda **sheets: Analyst(workbook(tmp_path, {"Sales": SALES, **sheets}), "builtin")


def test_variance_knows_which_way_is_good(book):
    analyst = book(Budget=BUDGET)
    over, under = (
        analyst.call("compare_targets", metrics="cost", period=m, splits="region") for m in ("2025-02", "2025-01")
    )
    assert "600.00 over, which is unfavourable" in over.headline
    assert over.bullets[0].startswith("Over budget, so worse: West")
    assert "200.00 under, which is favourable" in under.headline


def test_the_table_is_the_result_of_a_query_that_is_shown(book):
    analyst = book(Budget=BUDGET)
    answer = analyst.call("compare_targets", splits=["region", "category"], grain="month")
    results = [analyst.dataset.engine.run(query["text"]).rows for query in answer.to_dict()["queries"]]
    assert len(answer.tables[0].rows) == 8
    assert answer.tables[0].rows in results


def test_a_quota_is_no_budget(book):
    assert book(Quotas=QUOTAS).ask("Revenue against budget").status == "not_in_data"


LAYOUTS = {
    "months across the top": [["Region", "Jan 2025", "Feb 2025", "Total"], ["East", 10, 20, 30], ["West", 40, 80, 120]],
    "a year and a month": [["Year", "Month", "Target"], [2025, "January", 50], [2025, "February", 100]],
    "a year alone": [["Year", "Region", "Target"], [2025, "East", 30], [2025, "West", 120]],
    "the year in a header": [["Region", "Target 2024", "Target 2025"], ["East", 1, 30], ["West", 2, 120]],
    "a column that describes": [
        ["Month", "Region", "Owner", "Goal"],
        [JAN, "East", "Kim", 30],
        [JAN, "West", "Lee", 120],
    ],
    "last year beside it": [["Month", "Last Year Revenue", "Target"], [JAN, 7, 50], [FEB, 9, 100]],
}


@pytest.mark.parametrize("table", LAYOUTS.values(), ids=LAYOUTS)
def test_a_plan_is_read_alike_as_a_sheet_and_as_a_file(book, tmp_path, table):
    attached = book()
    attached.attach(text_file(tmp_path, as_csv(table), "targets.csv"))
    assert total(attached.dataset, "target", period="2025") == 150
    assert total(book(Targets=table).dataset, "target", period="2025") == 150


def test_a_fiscal_quarter_is_not_taken_for_its_first_month(book):
    analyst = book(Targets=[["Period", "Target"], [date(2024, 11, 1), 70], [FEB, 90]])
    assert [row[1:3] for row in rows(analyst.call("compare_targets"))] == [[700, 70], [2400, 90], [3100, 160]]
    assert analyst.call("query_metric", metrics="target", period="2025-Q1").status == "not_in_data"


def test_a_member_with_no_sales_keeps_its_budget_and_one_with_no_budget_is_named(book):
    analyst = book(
        Budget=[["Month", "Region", "Budget"], [JAN, "East", 250], [JAN, "Isles", 50], [JAN, "All regions", 300]]
    )
    answer = analyst.ask("Revenue against budget")
    assert [row[:3] for row in rows(answer)] == [["Isles", 0, 50], ["East", 300, 250], ["Total", 300, 300]]
    assert "of the regions with a budget" in answer.headline
    assert any("The others had revenue of 400.00" in note for note in answer.notes)


@pytest.mark.parametrize(
    ("sheets", "why"),
    [
        ({"Marketing Budget": [["Month", "Budget"], [JAN, 5], [FEB, 6]]}, 'a plan for "marketing"'),
        ({"Budget": [["Month", "Version", "Budget"], [JAN, "Draft", 5], [JAN, "Final", 6]]}, '"Version"'),
    ],
)
def test_a_sheet_that_is_no_plan_for_these_figures_is_not_set_against_them(book, sheets, why):
    analyst = book(**sheets)
    assert analyst.call("compare_targets").status == "not_in_data"
    assert any(why in note for note in analyst.dataset.notes)


def test_columns_beside_the_actuals_and_months_that_have_only_a_budget(tmp_path):
    text = (
        "Month,Region,Actual Sales,Budget Sales,Actual Units,Budget Units\n2025-01-01,East,90,100,9,12\n"
        "2025-01-01,West,210,200,20,20\n2025-02-01,East,130,100,13,10\n2025-03-01,East,0,100,,10\n"
    )
    analyst = Analyst(text_file(tmp_path, text), "builtin")
    assert rows(analyst.ask("Actual vs budget")) == [[430, 400, 30, 107.5]]
    assert rows(analyst.call("compare_targets", metrics="units")) == [[42, 42, 0, 100]]
    assert total(analyst.dataset, "budget") == 500
    assert analyst.call("query_metric", metrics="revenue", period="2025-03").status == "not_in_data"


def test_a_month_s_target_repeated_on_each_sale_counts_once(tmp_path):
    lines = [
        f"2025-0{m}-{day},{rep},100,{goal}"
        for m in (1, 2)
        for day in range(13, 23)
        for rep, goal in (("Ida", 900), ("Joe", 1200))
    ]
    analyst = Analyst(text_file(tmp_path, "\n".join(["Date,Salesperson,Sales,Sales Target", *lines])), "builtin")
    assert split(analyst.dataset, "salesperson", "target") == {"Ida": 1800, "Joe": 2400}


def test_a_day_s_target_that_never_changes_counts_each_day(tmp_path):
    lines = [f"2025-01-{day},{90 + day},100" for day in range(13, 23)]
    assert total(text_file(tmp_path, "\n".join(["Date,Sales,Target", *lines])), "target") == 1000


ACCOUNTS = [("Fees", "Revenue", 1000, 900), ("Parts", "COGS", 300, 350), ("Rent", "Operating Expense", 220, 200)]


@pytest.mark.parametrize("is_beside", [True, False])
def test_a_ledger_s_budget_is_split_as_its_accounts_are(tmp_path, is_beside):
    width = 5 if is_beside else 4
    lines = [
        ["Period", "Account", "Account Type", "Actual", "Budget"],
        *([m, *one] for m in (date(2025, 1, 31), date(2025, 2, 28)) for one in ACCOUNTS),
    ]
    sheets = {"Ledger": [line[:width] for line in lines]}
    sheets |= {} if is_beside else {"Budget": [[month, account, budget] for month, account, *_, budget in lines]}
    analyst = Analyst(workbook(tmp_path, sheets), "builtin")
    expected = {"revenue": [2000, 1800], "operating_expenses": [440, 400], "operating_profit": [960, 700]}
    for metric, figures in expected.items():
        assert [kpi.value for kpi in analyst.call("compare_targets", metrics=metric).kpis[:2]] == figures
    by_account = analyst.call("compare_targets", splits="account")
    assert [table.rows[0][:3] for table in by_account.tables] == [(name, 2 * a, 2 * b) for name, _, a, b in ACCOUNTS]
    assert "unfavourable" in analyst.anew().ask("Rent against budget").headline
    assert rows(analyst.anew().ask("What was the budget for Rent?")) == [[400]]


@pytest.mark.parametrize(("monthly", "verdict"), [(500, "is likely to be met"), (1500, "is unlikely to be met")])
def test_will_we_hit_the_target_sets_the_forecast_against_it(tmp_path, monthly, verdict):
    months = [date(year, month, 1) for year in (2023, 2024, 2025) for month in range(1, 13)]
    sales = [
        [month, region, 1000 + place % 3] for place, month in enumerate(months[:-4]) for region in ("East", "West")
    ]
    sheets = {
        "Sales": [["Month", "Region", "Sales"], *sales],
        "Targets": [["Month", "Region", "Target"], *([month, "East", monthly] for month in months[12:])],
    }
    analyst = Analyst(workbook(tmp_path, sheets), "builtin")
    answer = analyst.ask("Will we hit the target?")
    assert answer.status == "estimate"
    assert answer.headline.startswith(ESTIMATE_LABEL) and verdict in answer.headline
    assert answer.tables[0].values("target") == [12 * monthly]
    assert answer.tables[0].values("estimate") == [approx(12_012, rel=0.01)]
    assert analyst.call("compare_targets", show="outlook", splits="region").tables[0].rows[0][0] == "East"
    assert analyst.call("compare_targets", show="outlook", period="2024").status == "answered"


def test_a_revised_budget_takes_the_place_of_the_earlier_one(tmp_path):
    def sheets(*budget):
        return {"Sales": SALES, "Budget": [["Month", "Budget"], *budget]}

    run("import", workbook(tmp_path, sheets([JAN, 1], [FEB, 2])), "--name", "shop")
    run("import", workbook(tmp_path, sheets([FEB, 20], [MAR, 40])), "--name", "shop", "--extend")
    assert split("shop", "month", "budget") == {"2025-01": 1, "2025-02": 20, "2025-03": 40}
    run("attach", text_file(tmp_path, "Month,Budget\n2025-01,300\n", "revised.csv"), "--data", "shop")
    assert total("shop", "budget") == 300


@pytest.mark.slow
def test_home_and_the_briefing_show_a_sheet_s_budget(tmp_path, monkeypatch):
    monkeypatch.setenv("ANALYST_LOCAL", "1")
    run("import", workbook(tmp_path, {"Sales": SALES, "Budget": BUDGET}), "--name", "shop")
    assert "against a budget of" in page_text(open_page("Home", data="shop"))
    assert "150.0% of it" in Analyst("shop").briefing("2025-02").render("md").decode().replace("\\", "")
