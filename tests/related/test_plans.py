"""Budgets and quotas in the shapes that companies keep them in, beside their other tables."""

import calendar

import pytest

from analyst import Analyst, open_files
from tests.files.making import notes, split, total
from tests.related.test_links import files

SALES = "order_id,date,rep_id,sales\n1,2024-01-01,1,100\n2,2024-02-15,2,20\n3,2024-12-31,1,3\n"
REPS = "rep_id,name,region\n1,Ada,North\n2,Bo,South\n3,Cy,South\n"
MONTHS = calendar.month_abbr[1:]


def against(data, **arguments):
    """The actual figure and the target of each row."""
    answer = Analyst(data).call("compare_targets", **arguments)
    assert answer.status == "answered", answer.text
    return {row[0]: tuple(row[1:3]) for row in answer.tables[0].rows}


def test_a_quota_by_key_is_one_by_name_and_by_region_even_for_a_rep_with_no_sales(tmp_path):
    quotas = "rep_id,year,quota\n1,2024,90\n2,2024,40\n3,2024,7\n"
    data = open_files(files(tmp_path, orders=SALES, reps=REPS, quotas=quotas))
    assert against(data, splits="salesperson") == {"Ada": (103, 90), "Bo": (20, 40), "Cy": (0, 7)}
    assert against(data, splits="region") == {"North": (103, 90), "South": (20, 47)}


@pytest.mark.parametrize(
    "plans",
    [
        {
            "budget 2024": f"rep_id,{','.join(MONTHS)}\n1{',10' * 12}\n2{',0' * 12}\n",
            "budget 2025": f"rep_id,{','.join(MONTHS)}\n1{',99' * 12}\n2{',0' * 12}\n",
        },
        {"budget 2024": "rep_id,Q1,Q2,Q3,Q4\n1,30,30,30,30\n2,0,0,0,0\n"},
        {"budget 2024": "Month,Revenue\n" + "".join(f"{month},10\n" for month in MONTHS)},
        {"budget 2024": "rep_id,Monthly Budget\n1,6\n2,4\n"},
        {"budget": "rep_id,Quarterly Budget\n1,20\n2,10\n"},
        {"plan": "Quarter,Scenario,Amount\n2024-Q1,Budget,30\n2024-Q1,Forecast,25\n2024-Q2,Budget,30\n"},
    ],
)
def test_a_period_is_found_in_the_title_or_in_how_often_the_plan_comes_round(tmp_path, plans):
    data = open_files(files(tmp_path, orders=SALES, reps=REPS, **plans))
    assert total(data, "budget", period="2024-Q1") == 30


def test_the_months_of_a_fiscal_year_are_not_put_in_the_year_of_its_title(tmp_path):
    budget = f"rep_id,{','.join(MONTHS[3:] + MONTHS[:3])}\n1{',10' * 12}\n2{',0' * 12}\n"
    data = open_files(files(tmp_path, orders=SALES, reps=REPS, **{"budget 2024": budget}))
    assert "does not say which year each month is in" in notes(data)


@pytest.mark.parametrize("title", ["figures", "budget vs actual"])
def test_rows_that_say_budget_are_the_plan_for_those_that_say_actual(tmp_path, title):
    rows = "Month,Region,Scenario,Revenue\n" + "".join(
        f"2024-{month},{region},{scenario},{amount}\n"
        for month in ("01", "02")
        for region in ("North", "South")
        for scenario, amount in (("Actual", 100), ("Budget", 20), ("Forecast", 3))
    )
    assert against(open_files(files(tmp_path, **{title: rows}))) == {"North": (200, 40), "South": (200, 40)}


def test_a_project_s_budget_does_not_make_its_list_a_plan(tmp_path):
    projects = "project_id,name,start_date,budget\n1,Dam,2024-01-13,900\n2,Mill,2024-01-14,50\n"
    data = open_files(files(tmp_path, invoices=SALES.replace("rep_id", "project_id"), projects=projects))
    assert split(data, "project") == {"Dam": 103, "Mill": 20}


@pytest.mark.parametrize(
    "actuals",
    [
        "month,customer,mrr\n" + "".join(f"2024-0{month},Ash,{month}0\n" for month in range(1, 7)),
        "subscription_id,start_date,end_date,mrr\n1,2024-01-13,,30\n2,2024-02-13,2024-03-20,500\n3,2024-06-30,,30\n",
    ],
)
def test_a_balance_meets_its_target_at_the_end_of_each_period(tmp_path, actuals):
    targets = "month,mrr_target\n" + "".join(f"2024-0{month},{month}5\n" for month in range(1, 7))
    data = open_files(files(tmp_path, subscriptions=actuals, targets=targets))
    assert against(data, grain="quarter") == {"2024-Q1": (30, 35), "2024-Q2": (60, 65)}
    assert [kpi.value for kpi in Analyst(data).call("compare_targets").kpis[:2]] == [60, 65]
