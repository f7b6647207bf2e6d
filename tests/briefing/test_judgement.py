"""The figures against hand-written SQL, and the words against the figures."""

import json
from datetime import date, timedelta
from urllib.parse import parse_qs, urlsplit

import pytest

from analyst import Analyst
from analyst.errors import BadCall, NotInData
from analyst.tools.linked import linked_calls
from tests.briefing.conftest import analyst_of, days, wobble


def kpi(briefing, metric):
    return next(row for row in briefing.to_dict()["kpis"] if row["metric"] == metric)


def starts(row, against):
    return [period["start"] for period in row["against"][against]["periods"]]


def by_hand(dataset, formula, first, last, table="sales", where="true"):
    sql = f"SELECT {formula} FROM {table} WHERE date BETWEEN '{first}' AND '{last}' AND {where}"
    return pytest.approx(dataset.engine.run(sql).rows[0][0])


def test_kpis_stand_beside_the_week_before_the_last_four_and_a_year_earlier(west_week, retailer):
    revenue, rate = kpi(west_week, "revenue"), kpi(west_week, "margin_pct")
    assert revenue["value"] == by_hand(retailer, "sum(revenue)", "2026-09-21", "2026-09-27")
    assert [comparison["value"] for comparison in revenue["against"].values()] == [
        by_hand(retailer, "sum(revenue)", "2026-09-14", "2026-09-20"),
        by_hand(retailer, "sum(revenue) / 4", "2026-08-24", "2026-09-20"),
        by_hand(retailer, "sum(revenue)", "2025-09-22", "2025-09-28"),
    ]
    pooled = by_hand(retailer, "100 * sum(margin) / sum(revenue)", "2026-08-24", "2026-09-20")
    assert (rate["against"]["average"]["value"], rate["against"]["average"]["change_unit"]) == (pooled, "points")
    assert len(revenue["trend"]) == 12
    assert west_week.usage.tokens == 0


def test_colour_follows_which_way_is_good(west_week, retailer):
    stock_outs = kpi(west_week, "stock_out_rate")
    formula = "100 * sum(stock_outs) / sum(stock_checks)"
    assert stock_outs["value"] == by_hand(retailer, formula, "2026-09-21", "2026-09-27", "operations")
    rises = [row["against"]["year_earlier"] for row in (stock_outs, kpi(west_week, "revenue"))]
    assert [(rise["change"] > 0, rise["tone"]) for rise in rises] == [(True, "bad"), (True, "good")]


def test_a_lasting_fault_leads_when_the_top_line_is_ordinary(west_week):
    assert west_week.headline.startswith("On-time % for West")
    assert "West" in west_week.watch[0] and "17 August" in west_week.watch[0]
    assert west_week.follow_ups[0].text.startswith("West: why was on-time % lower")
    assert 2 <= len(west_week.changes) <= 3 and 2 <= len(west_week.follow_ups) <= 3


def test_each_link_opens_an_answer(west_week, shop):
    for item in west_week.to_dict()["follow_ups"]:
        address = urlsplit(item["url"])
        [call] = linked_calls(parse_qs(address.query))
        assert (address.path, parse_qs(address.query)["data"]) == ("/Ask", ["retailer"])
        assert shop.call(call.tool, **call.arguments).status == "answered"


def test_the_appendix_holds_every_query_that_ran_once_warm(batched, monkeypatch):
    batched.briefing("2025-07-28")
    ran, run = [], batched.dataset.engine.run
    monkeypatch.setattr(batched.dataset.engine, "run", lambda text, *more: ran.append(text) or run(text, *more))
    listed = [query["text"] for query in batched.briefing("2025-07-28").to_dict()["queries"]]
    assert listed and sorted(listed) == sorted(ran)


def test_a_slice_and_a_quarter(shop, retailer):
    briefing = shop.briefing("2026-Q2", "north")
    rate = by_hand(retailer, "100 * sum(margin) / sum(revenue)", "2026-04-01", "2026-06-30", where="region = 'North'")
    assert kpi(briefing, "margin_pct")["value"] == rate
    assert briefing.headline.startswith("Margin % for North was 26.1%, down 12.1 points")
    assert "discount" in briefing.changes[1] and "freight" in briefing.changes[1]


def test_a_part_week_is_set_beside_the_same_days(shop, retailer):
    briefing = shop.briefing("2026-09-30")
    before = kpi(briefing, "revenue")["against"]["before"]
    assert before["value"] == by_hand(retailer, "sum(revenue)", "2026-09-21", "2026-09-23")
    assert "the same days" in briefing.headline + briefing.changes[0]
    assert "only in part" in briefing.asides[0]


@pytest.fixture(scope="module")
def batched(tmp_path_factory):
    """Shops sell every day. Dealers are booked on the 28th of each month."""
    shops = [(day, "Shops", 100 + wobble(day)) for day in days(245)]
    dealers = [(day, "Dealers", 20_000 + wobble(day)) for day in days(245) if day.day == 28]
    return analyst_of(tmp_path_factory.mktemp("batched"), "date channel revenue", shops + dealers)


def test_a_batch_week_is_no_boom(batched):
    briefing = batched.briefing("2025-07-28")
    revenue = kpi(briefing, "revenue")
    assert starts(revenue, "average") == ["2025-06-23", "2025-05-26", "2025-04-28", "2025-03-24"]
    assert "level with the last batch week" in briefing.headline
    assert "month-end batch of Dealers" in briefing.asides[0]


def test_the_week_after_a_batch_is_no_crash(batched):
    briefing = batched.briefing("2025-08-04")
    revenue = kpi(briefing, "revenue")
    assert starts(revenue, "before") == ["2025-07-21"]
    assert abs(revenue["against"]["before"]["change"]) < 5
    assert "In the week of 28 July 2025, with the batch, revenue was 20,7" in briefing.asides[0]


def test_a_slice_that_the_batch_does_not_touch_keeps_its_neighbours(batched):
    briefing = batched.briefing("2025-08-04", "Shops")
    assert starts(kpi(briefing, "revenue"), "before") == ["2025-07-28"]
    assert [aside.partition(":")[0] for aside in briefing.asides] == ["Year to date"]


def test_a_slice_between_its_batches_is_not_missing(batched):
    briefing = batched.briefing("2025-08-04", "Dealers")
    assert "as is usual between its monthly batches" in briefing.headline
    assert not any("Data team" in item.text for item in briefing.follow_ups)


@pytest.fixture(scope="module")
def shut(tmp_path_factory):
    """No rows in the week of 3 March."""
    open_days = [day for day in days(84) if not date(2025, 3, 3) <= day <= date(2025, 3, 9)]
    rows = [(day, region, size + wobble(day)) for day in open_days for region, size in (("East", 300), ("West", 100))]
    return analyst_of(tmp_path_factory.mktemp("shut"), "date region revenue", rows)


def test_an_empty_week_says_so_and_the_next_is_no_boom(shut):
    empty, after = shut.briefing("2025-03-03"), shut.briefing("2025-03-10")
    assert empty.headline.startswith("The data has no") and "3 to 9 March 2025" in empty.headline
    assert empty.follow_ups[0].text.startswith("Data team")
    assert starts(kpi(after, "revenue"), "before") == ["2025-02-24"]
    assert "3 to 9 March 2025" in after.asides[0]


def test_a_first_week_shows_its_make_up(shut):
    briefing = shut.briefing("2025-01-06")
    assert "first week" in briefing.headline
    assert kpi(briefing, "revenue")["against"] == {}
    assert briefing.changes[0].startswith("By region, revenue was highest in East")


def test_a_quiet_week_says_what_was_checked(shut):
    assert shut.briefing().watch == ("Nothing unusual. Checked revenue, in total and by region.",)


def test_a_week_outside_the_data_is_missing_and_never_zero(shut):
    briefing = shut.briefing("2026-01-05")
    assert (briefing.status, briefing.to_dict()["kpis"]) == ("not_in_data", [])
    assert briefing.headline.startswith("The data does not include the week of 5 January 2026")


def test_a_small_rise_far_below_the_average_says_both(tmp_path):
    level = {8: 10, 9: 11}
    rows = [(day, level.get(number // 7, 100)) for number, day in enumerate(days(70))]
    headline = analyst_of(tmp_path, "date revenue", rows).briefing().headline
    assert headline == "Revenue was 77.00, up 10.0% on the week before but 85.8% below its four-week average."


def test_a_feed_that_stops_leads_and_the_rest_is_compared_without_it(tmp_path):
    rows = [(day, "Shops", 100 + wobble(day)) for day in days(112)] + [(day, "Web", 900) for day in days(91)]
    briefing = analyst_of(tmp_path, "date channel revenue", rows).briefing()
    assert briefing.headline.startswith("Web ") and "have stopped in the data" in briefing.headline
    against = kpi(briefing, "revenue")["against"]
    assert against["before"]["like_for_like"]
    assert (against["average"]["like_for_like"], against["average"]["tone"]) == (False, "neutral")
    assert briefing.asides[0].startswith("Like for like, leaving out Web")


def test_monthly_data_is_briefed_by_month(tmp_path):
    rows = [(date(year, month, 1), 1000 + 10 * month) for year in (2024, 2025) for month in range(1, 13)]
    analyst = analyst_of(tmp_path, "month revenue", rows)
    assert analyst.briefing().to_dict()["period"] == {"start": "2025-12-01", "end": "2025-12-31"}
    with pytest.raises(NotInData, match="recorded by month"):
        analyst.briefing("week")


def test_live_data_is_briefed_on_the_last_week_that_has_ended(tmp_path):
    today = date.today()
    briefing = analyst_of(tmp_path, "date revenue", [(day, 5) for day in days(41, today - timedelta(40))]).briefing()
    assert briefing.edition.whole.start == today - timedelta(today.weekday() + 7)


@pytest.mark.parametrize(
    ("period", "only", "error", "said"),
    [
        ("someday", (), BadCall, "is not a period"),
        ("2025", (), BadCall, "one week, month or quarter"),
        (None, "Nort", NotInData, "nearest names are North"),
        (None, "region=Japan", NotInData, "does not include Japan"),
        (None, "weekday=Monday", BadCall, "narrowed to a weekday"),
        (None, "colour=Red", BadCall, "no dimension"),
    ],
)
def test_bad_choices_are_named(shop, period, only, error, said):
    with pytest.raises(error, match=said):
        shop.briefing(period, only)


def test_adventureworks_last_week_says_that_its_feeds_stopped(aw):
    briefing = aw.briefing()
    values = [round(kpi(briefing, name)["value"]) for name in ("revenue", "margin", "units", "orders")]
    assert values == [12_388, 6_879, 504, 211]
    assert briefing.headline.startswith("Reseller and Bikes orders have stopped in the data")
    assert "82.6% below its four-week average" in briefing.headline


@pytest.mark.slow
def test_adventureworks_last_batch_is_not_yet_a_stop(aw):
    briefing = aw.briefing("2025-04-28")
    assert starts(kpi(briefing, "revenue"), "before") == ["2025-03-24"]
    assert "month-end batch of Reseller orders" in briefing.asides[0]
    assert "stopped" not in briefing.headline


@pytest.mark.slow
@pytest.mark.parametrize("name", ["adventureworks", "retailer"])
def test_a_sample_of_weeks_builds_with_no_undefined_figure(name, request):
    analyst = Analyst(request.getfixturevalue(name), planner="builtin")
    calendar = analyst.dataset.calendar()
    for week in calendar.buckets(calendar.span, "week")[::11]:
        briefing = analyst.briefing(week.code)
        json.dumps(briefing.to_dict(), allow_nan=False)
