"""A scan finds what happened, once, where it happened, and stays quiet otherwise."""

import random
import re
from functools import cache

import pandas as pd
import pytest

from analyst import Analyst
from analyst.datasets.planting import Plant, planted
from analyst.semantic.formatting import NUMERIC, Formatter
from tests.small import small_analyst

REGIONS = ("North", "South", "East", "West")


@cache
def scanned(dataset, **arguments):
    return Analyst(dataset, planner="builtin").call("detect_anomalies", **arguments)


def alerts(answer):
    assert answer.status == "answered", answer.text
    table = answer.to_dict()["tables"][0]
    return [dict(zip(table["columns"], row, strict=True)) for row in table["rows"]]


def monthly(tmp_path, change=lambda month, region: 1, months=36, regions=REGIONS):
    """Revenue alone, about 1,000 a region and month, spread over each month's first and last day."""
    rng = random.Random(1)
    rows = [
        (str(day.date()), region, 500 * rng.uniform(0.97, 1.03) * change(str(month), region))
        for month in pd.period_range("2021-01", periods=months, freq="M")
        for day in (month.start_time, month.end_time)
        for region in regions
    ]
    return small_analyst(tmp_path, "date region revenue", rows)


@pytest.mark.parametrize(
    ("where", "first", "last", "causes"),
    [
        ("North", "2026-04", "2026-06", ["more discount", "higher freight"]),
        ("Electronics / Online", "2026-07", "2026-07", ["higher return rate"]),
        ("West", "2026-08", "2026-09", ["higher stock-out rate", "lower on-time %"]),
        ("Fitness", "2026-04", "2026-09", ["steady growth"]),
    ],
)
def test_each_of_the_retailers_stories_is_one_alert(retailer, where, first, last, causes):
    [alert] = [alert for alert in alerts(scanned(retailer)) if alert["where"] == where]
    assert (alert["period"], alert["until"]) == (first, last)
    assert all(cause in alert["driver"] for cause in causes)


def test_weeks_date_a_run_exactly(retailer):
    [alert] = alerts(scanned(retailer, metrics="stock_out_rate", grain="week"))
    assert (alert["region"], alert["period"], alert["until"]) == ("West", "2026-08-17", "2026-09-21")


def test_alerts_are_ranked_by_worth_and_hold_the_datas_own_figures(retailer):
    found = alerts(scanned(retailer))
    worths = [alert["worth"] or 0 for alert in found]
    assert worths == sorted(worths, reverse=True)
    [(rate,)] = retailer.engine.run(
        "SELECT 100 * sum(discount) / sum(revenue + discount) FROM sales"
        " WHERE region = 'North' AND date BETWEEN '2026-04-01' AND '2026-06-30'"
    ).rows
    [north] = [alert for alert in found if alert["where"] == "North"]
    assert north["actual"] == pytest.approx(rate)
    assert north["difference"] == pytest.approx(10, abs=1)


def test_every_figure_in_the_words_is_in_the_tables(retailer):
    answer, formatter = scanned(retailer), Formatter("GBP")
    cells = {
        formatter.short(round(cell) if unit == "count" else cell, unit)
        for table in answer.tables
        for number, row in enumerate(table.rows)
        for column, cell in zip(table.columns, row, strict=True)
        if cell is not None and (unit := table.unit(column, number)) in NUMERIC
    }
    figures = re.findall(r"£[\d,.]*\dM?|[\d.]+%", " ".join(answer.bullets))
    assert len(figures) >= 10
    assert set(figures) <= cells


def test_explain_opens_the_alerts_own_slice(retailer, shop):
    [suggestion] = [one for one in scanned(retailer).suggestions if "North" in one.text]
    explained = shop.follow(suggestion)
    assert explained.call.arguments["filters"] == {"region": ["North"]}
    assert "discount" in explained.text
    assert "freight" in explained.text


def test_a_quiet_month_says_what_was_checked(retailer):
    answer = scanned(retailer, period="2025-02")
    assert answer.text == "Nothing unusual in February 2025."
    assert alerts(answer) == []
    assert all(word in answer.notes[0] for word in ("margin %", "stock-out rate", "region", "product"))
    assert answer.to_dict()["queries"]


def test_a_filter_keeps_the_peers_but_reports_only_its_own_slices(shop):
    north = alerts(shop.call("detect_anomalies", metrics="discount_pct", filters={"region": "North"}))
    assert [(alert["where"], alert["period"]) for alert in north] == [("North", "2026-04")]
    assert alerts(shop.call("detect_anomalies", metrics="discount_pct", filters={"region": "South"})) == []


@pytest.mark.parametrize(
    ("kind", "size", "cause"),
    [("discount", 0.12, "more discount"), ("price", 0.15, "lower prices"), ("quantity", 2, "larger quantities")],
)
def test_a_planted_fault_is_one_alert_at_its_exact_slice(retailer, kind, size, cause):
    filters = {"region": "East", "category": "Kitchen"}
    copy = planted(
        retailer, Plant.model_validate({"filters": filters, "period": "2024-02", "kind": kind, "size": size})
    )
    found = alerts(scanned(copy, period="2024-02", metrics="revenue"))
    assert [(alert["where"], alert["driver"]) for alert in found] == [("East / Kitchen", cause)]


def test_lost_orders_are_placed_in_their_channel(retailer):
    filters = {"region": "South", "category": "Furniture", "channel": "Online"}
    plant = Plant.model_validate({"filters": filters, "period": "2025-02", "kind": "lost", "size": 0.7})
    [alert] = alerts(scanned(planted(retailer, plant), period="2025-02", metrics="orders"))
    assert filters.items() <= alert.items()
    assert alert["driver"] == "fewer orders"


def test_consecutive_months_are_one_run_in_data_with_revenue_alone(tmp_path):
    analyst = monthly(
        tmp_path, lambda month, region: 0.5 if region == "East" and month in ("2022-05", "2022-06") else 1
    )
    [alert] = alerts(analyst.call("detect_anomalies"))
    assert (alert["region"], alert["period"], alert["until"]) == ("East", "2022-05", "2022-06")
    assert alert["worth"] == pytest.approx(1000, rel=0.1)
    assert alerts(analyst.call("detect_anomalies", period="2023")) == []


@pytest.mark.parametrize(
    "change",
    [
        pytest.param(lambda month, region: 2 if month.endswith("12") else 1, id="a peak every December"),
        pytest.param(lambda month, region: 1.03 ** (int(month[:4]) % 10 * 12 + int(month[5:])), id="steady growth"),
    ],
)
def test_what_is_ordinary_raises_no_alert(tmp_path, change):
    assert alerts(monthly(tmp_path, change).call("detect_anomalies")) == []


def test_a_new_member_is_a_launch(tmp_path):
    days = [str(day.date()) for day in pd.date_range("2021-01-01", "2022-12-31")]
    rows = [(day, name, 100.0) for day in days for name in REGIONS if name != "West" or day >= "2022-03"]
    answer = small_analyst(tmp_path, "date region revenue", rows).call("detect_anomalies")
    assert alerts(answer) == []
    assert any("launch" in note and "West in March 2022" in note for note in answer.notes)


def test_month_end_batches_and_a_part_week_are_not_alerts(tmp_path):
    days = pd.date_range("2022-01-03", "2023-06-13")
    rows = [(str(day.date()), 100.0 + day.day % 3 + 9000 * day.is_month_end) for day in days]
    answer = small_analyst(tmp_path, "date revenue", rows).call("detect_anomalies", grain="week")
    assert alerts(answer) == []
    assert "batch" in " ".join(answer.notes)
    assert "12 June 2023 only in part" in " ".join(answer.notes)


def test_sensitivity_moves_the_threshold(tmp_path):
    analyst = monthly(tmp_path, lambda month, region: 1.24 if (month, region) == ("2022-05", "East") else 1)
    counts = [len(alerts(analyst.call("detect_anomalies", sensitivity=level))) for level in ("low", "high")]
    assert counts == [0, 1]


def test_too_little_history_is_said_and_never_called_usual(tmp_path):
    answer = small_analyst(tmp_path, "date revenue", [("2025-01-05", 5.0), ("2025-01-06", 7.0)]).call(
        "detect_anomalies"
    )
    assert answer.status == "not_in_data"
    assert "enough history" in answer.text


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        ({"period": "2019"}, "not_in_data", "2019"),
        ({"filters": {"region": "Mars"}}, "not_in_data", "Mars"),
        ({"metrics": "stock_out_rate", "splits": "category"}, "not_in_data", "by category"),
        ({"splits": "weekday"}, "error", "weekday"),
        ({"filters": {"weekday": "Monday"}}, "error", "weekday"),
        ({"sensitivity": "extreme"}, "error", "sensitivity"),
    ],
)
def test_what_cannot_be_scanned_is_named(shop, arguments, status, words):
    answer = shop.call("detect_anomalies", **arguments)
    assert answer.status == status
    assert words in answer.text


@pytest.mark.parametrize(("metric", "figure"), [("margin", -400_288.42), ("discount", 135_446.60)])
def test_a_named_metrics_outlier_comes_with_its_figure_and_driver(aw, metric, figure):
    answer = aw.call("detect_anomalies", metrics=metric, period="2023")
    assert "April 2023" in answer.headline
    assert "Mountain-100 Clearance Sale" in answer.bullets[0]
    assert {row[0]: row[1] for row in answer.tables[1].rows}["2023-04"] == pytest.approx(figure, abs=0.01)
    assert "2023-04" in answer.charts[0].flagged


def test_a_stopped_feed_is_reported_as_one_and_not_as_many_falls(aw):
    found = alerts(aw.call("detect_anomalies", period="2025-06"))
    assert [(alert["where"], "stop" in alert["driver"]) for alert in found] == [("Reseller", True), ("Bikes", True)]


@pytest.mark.slow
def test_untouched_adventureworks_is_mostly_quiet(aw):
    months = pd.period_range("2022-05", "2025-06", freq="M")
    counts = [len(alerts(aw.call("detect_anomalies", period=str(month)))) for month in months]
    assert sum(counts) <= 2 * len(counts)
    assert counts.count(0) >= len(counts) / 3


@pytest.mark.slow
@pytest.mark.parametrize("grain", ["month", "week"])
def test_every_metric_can_be_scanned(retailer, shop, grain):
    for metric in retailer.model.metrics:
        answer = shop.call("detect_anomalies", metrics=metric, grain=grain)
        assert answer.status == "answered", metric
        assert "nan" not in answer.text.split()
