"""query_metric and compare_periods on the retailer, against pandas over its rows."""

import json

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from analyst import Analyst
from analyst.semantic.query import Query


@pytest.fixture(scope="module")
def lines(retailer):
    frame = pd.DataFrame(retailer.engine.run("SELECT * FROM sales").records())
    dates = pd.to_datetime(frame.date)
    return frame.assign(year=dates.dt.year, month=dates.dt.strftime("%Y-%m"), weekday=dates.dt.day_name())


def rows(analyst, tool="query_metric", **arguments):
    answer = analyst.call(tool, **arguments)
    assert answer.status == "answered", answer.text
    return answer.to_dict()["tables"][0]["rows"]


def by_member(found):
    return {row[0]: row[1] for row in found}


def test_a_split_runs_from_the_largest_and_shows_its_sql(shop, lines):
    expected = lines[lines.year == 2025].groupby("region").revenue.sum().sort_values(ascending=False)
    answer = shop.call("query_metric", splits="territory", period=2025).to_dict()
    assert [row[0] for row in answer["tables"][0]["rows"]] == list(expected.index)
    assert by_member(answer["tables"][0]["rows"]) == approx(expected.to_dict())
    assert answer["reading"] == "Revenue by region, 2025"
    assert answer["text"].startswith(expected.index[0])
    assert by_member(shop.dataset.engine.run(answer["queries"][0]["text"]).rows) == approx(expected.to_dict())


def test_totals_of_ratios_and_distinct_counts_come_from_the_data(shop, lines):
    total = rows(shop, metrics=["margin_pct", "orders"], splits="category", total=True)[-1]
    assert total == ["Total", approx(100 * lines.margin.sum() / lines.revenue.sum()), lines.order_id.nunique()]


def test_filters_and_exclusions_combine(shop, lines):
    kept = lines[lines.region.isin(["North", "East"]) & (lines.category != "Garden")]
    answer = shop.call("query_metric", metrics="units", filters={"region": ["north", "East"], "not category": "Garden"})
    assert answer.tables[0].rows == [(kept.units.sum(),)]
    assert "for North and East excluding Garden" in answer.headline


def test_a_second_threshold_leaves_the_average_as_it_is(shop, lines):
    monthly = lines.groupby("month").revenue.sum()
    found = rows(shop, grain="month", thresholds=["revenue > average", "revenue < 1e12"])
    assert [row[0] for row in found] == list(monthly[monthly > monthly.mean()].index)
    assert found[0][-1] == approx(monthly.mean())


def test_the_bottom_products_within_each_category(shop, lines):
    sums = lines.groupby(["category", "product"]).revenue.sum().sort_values()
    found = rows(shop, splits=["category", "product"], within="category", order="revenue", limit=2)
    assert {(category, product) for category, product, _ in found} == set(sums.groupby("category").head(2).index)


def test_the_share_of_a_top_few_is_of_the_whole(shop, lines):
    orders = lines.groupby("category").order_id.nunique().nlargest(2)
    found = rows(shop, metrics="orders", splits="category", limit=2, share=True)
    assert [row[2] for row in found] == approx(list(100 * orders / lines.order_id.nunique()))


def test_shares_within_each_year_add_up(shop):
    found = pd.DataFrame(rows(shop, splits="channel", grain="year", share=True, within="year"))
    assert list(found.groupby(0)[3].sum()) == approx([100, 100, 100])


def test_a_slice_of_each_row(shop, lines):
    online = lines[lines.channel == "Online"].groupby("region").revenue.sum() / lines.groupby("region").revenue.sum()
    found = rows(shop, splits="region", share_of={"channel": "Online"})
    assert {row[0]: row[3] for row in found} == approx((100 * online).to_dict())


@pytest.mark.parametrize(("split", "column"), [({"splits": "product"}, "product"), ({"grain": "month"}, "month")])
def test_above_the_average(shop, lines, split, column):
    sums = lines.groupby(column).revenue.sum()
    assert by_member(rows(shop, thresholds="revenue > average", **split)) == approx(sums[sums > sums.mean()].to_dict())


def test_averages_per_month_and_per_member(shop, lines):
    yearly = lines.groupby("year").revenue.sum()
    assert by_member(rows(shop, grain="year", per="month")) == approx(
        {"2024": yearly[2024] / 12, "2025": yearly[2025] / 12, "2026": yearly[2026] / 9}
    )
    assert rows(shop, per="customer") == [[approx(lines.revenue.sum() / lines.customer.nunique())]]


def test_a_moving_average_reaches_back_before_the_period(shop, lines):
    monthly = lines.groupby("month").revenue.sum()
    found = rows(shop, grain="month", period=2025, moving_average=3, running_total=True)
    assert [row[2] for row in found] == approx(list(monthly["2025-01":"2025-12"].cumsum()))
    assert [row[3] for row in found] == approx(list(monthly.rolling(3).mean()["2025-01":"2025-12"]))


def test_a_series_by_member_leads_with_the_whole_period(shop, lines):
    sums = lines[lines.year == 2025].groupby("region").units.sum()
    headline = shop.call("query_metric", metrics="units", splits="region", grain="month", period=2025).headline
    assert headline.startswith(f"{sums.idxmax()} had the most units in 2025: {sums.max():,}, ahead of")


def test_weekdays_run_from_monday(shop, lines):
    found = rows(shop, splits="weekday")
    assert [row[0][:3] for row in found] == ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"]
    assert by_member(found) == approx(lines.groupby("weekday").revenue.sum().to_dict())


def test_metrics_of_two_tables_are_not_multiplied(shop, lines):
    fulfilled = dict(shop.dataset.engine.run("SELECT region, sum(orders_fulfilled) FROM operations GROUP BY 1").rows)
    found = rows(shop, metrics=["revenue", "orders_fulfilled"], splits="region")
    assert by_member(found) == approx(lines.groupby("region").revenue.sum().to_dict())
    assert {row[0]: row[2] for row in found} == fulfilled


def test_a_part_year_is_compared_with_the_same_days(shop, lines):
    before = lines[lines.month.between("2025-01", "2025-09")].revenue.sum()
    after = lines[lines.year == 2026].revenue.sum()
    answer = shop.call("compare_periods", period=2026, compare=2025)
    assert answer.tables[0].rows[0][1:] == approx((before, after, after - before, 100 * (after / before - 1)))
    assert any("same days" in note for note in answer.notes)


def test_growth_by_year_never_sets_a_part_against_a_whole(shop, lines):
    found = rows(shop, "compare_periods", grain="year")
    assert found[0][1] is None
    assert found[2][1] == approx(lines[lines.month.between("2025-01", "2025-09")].revenue.sum())


def test_month_on_month_growth(shop, lines):
    expected = 100 * lines.groupby("month").revenue.sum().pct_change()["2025-01":"2025-12"]
    assert [row[4] for row in rows(shop, "compare_periods", grain="month", period=2025)] == approx(list(expected))


def test_a_fall_that_did_not_happen_is_corrected_first(shop, lines):
    yearly = lines.groupby("year").revenue.sum()
    assert yearly[2025] > yearly[2024]
    assert shop.call("compare_periods", period=2025, assumes="fall").headline.startswith(
        "Revenue did not fall: it rose"
    )


def test_a_leader_that_did_not_lead_is_corrected_first(shop, lines):
    ranked = lines.groupby("region").revenue.sum().sort_values().index
    answer = shop.call("query_metric", splits="region", limit=1, assumes="highest", about=ranked[0])
    assert answer.headline.startswith(f"{ranked[0]} did not have the highest revenue")
    assert ranked[-1] in answer.headline


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        ({"metrics": "revnue"}, "error", "nearest are revenue"),
        ({"splits": "regoin"}, "error", "nearest are region"),
        ({"filters": {"category": "North"}}, "error", "member of region"),
        ({"filters": {"region": "Japan"}}, "not_in_data", "does not include Japan"),
        ({"filters": {"region": "x' OR '1'='1"}}, "not_in_data", "does not include"),
        ({"metrics": "EBITDA"}, "not_in_data", "would need"),
        ({"metrics": "on_time_pct", "splits": "category"}, "not_in_data", "on-time % by category"),
        ({"period": 2019}, "not_in_data", "does not include 2019"),
        ({"period": "soonish"}, "error", "period"),
        ({"metrics": "margin_pct", "splits": "region", "share": True}, "error", "has no shares"),
        ({"colour": "red"}, "error", "It takes metrics"),
    ],
)
def test_a_bad_call_says_how_to_fix_it(shop, arguments, status, words):
    answer = shop.call("query_metric", **arguments)
    assert (answer.status, answer.tables) == (status, ())
    assert words in answer.text


@pytest.mark.parametrize("period", ["2024-03-01..2024-03-15", "last week"])
def test_part_of_a_month_is_not_in_monthly_data(tmp_path, period):
    path = tmp_path / "monthly.csv"
    path.write_text("date,revenue\n" + "".join(f"2024-{month:02}-01,{month}\n" for month in range(1, 13)))
    analyst = Analyst(path, planner="builtin")
    assert rows(analyst, period="2024-Q2") == [[4 + 5 + 6]]
    assert "recorded by month" in analyst.call("query_metric", period=period).text


def test_get_schema_needs_no_arguments(shop):
    answer = shop.call("get_schema")
    assert "1 January 2024" in answer.text or "January 2024" in answer.text
    assert "does not include competitors" in answer.text
    assert {"sales", "operations"} <= set(answer.tables[0].values("table"))


METRICS = ["revenue", "margin", "margin_pct", "orders", "avg_order_value", "on_time_pct", "headcount"]
PERIODS = st.sampled_from(["2024", "2026", "2025-Q2", "2026-09", "2025-02-11", "2023-12-20..2024-01-10"])
COLUMNS = st.sampled_from(["revenue", "orders", "margin_pct_change", "revenue_change_pct", "revenue_share", "period"])
ARGUMENTS = st.fixed_dictionaries(
    {"metrics": st.lists(st.sampled_from(METRICS), max_size=2)},
    optional={
        "splits": st.lists(st.sampled_from(["region", "category", "weekday"]), max_size=2),
        "grain": st.sampled_from(["week", "month", "year", "fiscal_year"]),
        "filters": st.sampled_from([{"region": "North"}, {"not region": "North"}, {"region": "(none)"}]),
        "period": PERIODS,
    },
)
OPTIONS = st.lists(
    st.one_of(
        st.tuples(st.just("compare"), PERIODS | st.sampled_from(["previous", "year_earlier"])),
        st.tuples(st.just("order"), st.tuples(st.sampled_from(["", "-"]), COLUMNS).map("".join)),
        st.tuples(st.just("thresholds"), st.tuples(COLUMNS, st.sampled_from([" > 0", " < average"])).map("".join)),
        st.tuples(st.just("limit"), st.integers(1, 3)),
        st.tuples(st.sampled_from(["share", "total", "running_total"]), st.just(True)),
        st.tuples(st.just("assumes"), st.sampled_from(["rise", "highest", "loss"])),
        st.tuples(st.just("per"), st.sampled_from(["month", "region"])),
        st.sampled_from([("within", "region"), ("within", "period"), ("moving_average", 2), ("about", "North")]),
        st.just(("share_of", {"region": "East"})),
    ),
    max_size=3,
).map(dict)


@given(arguments=ARGUMENTS, options=OPTIONS)
def test_any_call_is_answered_or_explained_and_its_resolved_call_repeats_it(retailer, arguments, options):
    analyst = Analyst(retailer, planner="builtin")
    answer = analyst.call("query_metric", **arguments, **options)
    json.dumps(answer.to_dict(), allow_nan=False)
    assert not any(ran.error for step in answer.steps for ran in step.queries), answer.text
    if answer.status == "answered":
        again = analyst.call(answer.call.tool, **json.loads(json.dumps(answer.call.arguments)))
        assert again.reading == answer.reading


@given(arguments=ARGUMENTS, options=OPTIONS)
def test_a_query_round_trips_through_json(arguments, options):
    query = Query.model_validate({**arguments, **options})
    assert Query.model_validate(json.loads(json.dumps(query.to_json()))) == query


def test_a_running_count_counts_each_thing_once(shop, lines):
    found = rows(shop, metrics=["orders", "customers"], grain="year", running_total=True)
    for year, *_, orders, customers in found:
        so_far = lines[lines.year <= int(year)]
        assert [orders, customers] == [so_far.order_id.nunique(), so_far.customer.nunique()]
