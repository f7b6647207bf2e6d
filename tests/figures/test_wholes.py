"""Figures whose divisor or whole is easy to get wrong, on files small enough to work out in the head."""

from datetime import date, timedelta

import pytest

from analyst import Analyst, open_files
from tests.files.making import answer, split, text_file, total

DAYS = [date(2024, 1, 1) + timedelta(n) for n in range(366)]
DAILY = {"North": 10, "South": 20, "West": 70}  # three times as much at weekends, and shut on the first Monday


@pytest.fixture(scope="module")
def stores(tmp_path_factory):
    rows = [
        f"{day},{'Summer' if 5 < day.month < 9 else 'Rest'},{region},{sales * (3 if day.weekday() > 4 else 1)}"
        for day in DAYS
        for region, sales in DAILY.items()
        if day != date(2024, 1, 8)
    ]
    return open_files(text_file(tmp_path_factory.mktemp("stores"), "\n".join(["Date,Season,Region,Sales", *rows])))


def test_an_average_day_of_the_week_is_over_such_days_alone(stores):
    found = split(stores, "weekday", per="day", period="2024-01")
    assert (found["Monday"], found["Tuesday"], found["Sunday"]) == (80, 100, 300)
    assert total(stores, per="day", filters={"weekday": ["Saturday", "Sunday"]}) == 300
    by_month = split(stores, "month", per="day", filters={"not weekday": ["Saturday", "Sunday", "Monday"]})
    assert list(by_month.values()) == [100] * 12


def test_a_store_is_averaged_over_every_day(stores):
    assert split(stores, "region", per="day", period="2024-03-04..2024-03-08") == DAILY


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ({"per": "day", "splits": "season"}, "Each day has one season"),
        ({"per": "month", "filters": {"season": "Summer"}}, "Each month has one season"),
        ({"per": "month", "grain": "day"}, "which is shorter"),
        ({"moving_average": 7, "grain": "day", "filters": {"weekday": "Monday"}}, "days of the week"),
        ({"thresholds": "revenue > average", "splits": "region", "filters": {"region": "West"}}, "its own average"),
        ({"thresholds": "revenue > average", "grain": "month", "period": "2024-03"}, "its own average"),
    ],
)
def test_an_average_that_would_mislead_is_not_given(stores, query, cause):
    found = Analyst(stores).call("query_metric", **query)
    assert cause in found.text
    assert not found.tables


@pytest.mark.parametrize(("region", "verdict"), [("West", "West had"), ("South", "South did not have")])
def test_one_member_is_set_against_the_average_of_them_all(stores, region, verdict):
    found = Analyst(stores, "builtin").ask(f"Is {region} above the average region?")
    assert found.headline.startswith(f"{verdict} revenue over the average")


def test_an_average_within_groups_is_said_to_be_one(shop):
    assert "the average in each category" in shop.ask("Products above the average revenue in each category").reading


def test_a_customer_counts_in_each_month_and_region_that_they_bought_in(tmp_path):
    rows = "2024-01-01,Ann,N,1\n2024-01-09,Ann,S,1\n2024-01-10,Bo,N,1\n2024-02-03,,N,1\n2024-02-29,Ann,N,1"
    data = open_files(text_file(tmp_path, f"Date,Customer,Region,Sales\n{rows}"))
    assert [total(data, "customers", **query) for query in ({}, {"per": "month"}, {"per": "region"})] == [2, 1.5, 1.5]


def test_asked_where_a_member_ranks_it_says_so_first(stores):
    found = Analyst(stores, "builtin").ask("Where does South rank on revenue?")
    assert found.headline.startswith("South ranked number 2 of 3 regions by revenue")


def test_a_part_of_a_week_or_a_year_counts_as_that_part(stores):
    assert total(stores, per="week", period="2024-02-01..2024-02-28") == 5 * 100 + 2 * 300
    assert total(stores, per="year", period="2024-07..2024-12") == 2 * total(stores, period="2024-07..2024-12")


def test_the_share_of_the_last_answers_leaders_is_of_the_whole(stores):
    analyst = Analyst(stores, "builtin")
    analyst.ask("Top 2 regions")
    assert "90.0% of revenue" in analyst.ask("What is their share?").headline


def test_a_sale_and_its_refunds_are_no_loss(tmp_path):
    rows = "2024-01-05,Ann,0.3\n2024-01-06,Ann,-0.1\n2024-01-07,Ann,-0.2\n2024-01-08,Bo,-5\n2024-01-09,Cy,9"
    path = text_file(tmp_path, f"Date,Customer,Sales\n{rows}")
    assert answer(path, splits="customer", thresholds="revenue < 0")["tables"][0]["rows"] == [["Bo", -5]]


def test_weekly_rows_are_said_not_to_fit_months(tmp_path):
    path = text_file(tmp_path, "\n".join(["Date,Sales", *(f"{day},10" for day in DAYS[::7])]))
    assert "rows are weekly" in " ".join(answer(path, grain="month")["notes"])
    assert [total(path, per="week", period=month) for month in ("2024-03", "2024-04")] == [10, 10]
    assert "rows are weekly" not in " ".join(answer(path, period="2024-03-04..2024-03-17")["notes"])


def test_a_day_of_shipping_is_not_the_day_of_the_sale(tmp_path):
    path = text_file(tmp_path, "Order Date,Ship Date,Sales\n2024-01-31,2024-02-02,5\n2024-02-20,2024-03-01,7")
    assert "needs the column Ship Date" in Analyst(path, "builtin").ask("Sales shipped in February 2024").text


@pytest.mark.parametrize(
    ("about", "opening"), [("USA", "United States had revenue over"), ("Atlantis", "1 country had")]
)
def test_a_member_under_another_name_is_not_said_to_fall_short(tmp_path, about, opening):
    path = text_file(tmp_path, "Date,Country,Sales\n2024-01-05,United States,9\n2024-01-06,France,1")
    assert answer(path, splits="country", thresholds="revenue > average", about=about)["text"].startswith(opening)
