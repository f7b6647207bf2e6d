"""Forecasts are labelled, fed by complete periods only, and honest about their range."""

import random

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from analyst.analysis.forecast.backtest import Projection
from analyst.analysis.forecast.extrapolation import RHYTHMS
from tests.small import small_analyst

LABEL = "ESTIMATE, not a fact"


def monthly(tmp_path, values, extra=()):
    """From January 2022. Each month's value falls half on its first day and half on its last."""
    months = pd.period_range("2022-01", periods=len(values), freq="M")
    rows = [
        (str(day.date()), value / 2)
        for month, value in zip(months, values, strict=True)
        for day in (month.start_time, month.end_time)
    ]
    return small_analyst(tmp_path, "date revenue", [*rows, *extra])


def whole(answer):
    assert answer.status == "estimate", answer.text
    table = answer.tables[0]
    return dict(zip(table.names, table.rows_with_total[-1], strict=True))


def test_the_label_and_the_assumption_are_in_the_words_the_chart_and_every_estimated_row(shop):
    answer = shop.call("forecast")
    assert answer.headline.startswith(LABEL) and "Q4 2026" in answer.headline and "assumes" in answer.bullets[0]
    assert answer.charts[0].kind == "band" and f"{LABEL}: assumes" in answer.charts[0].title
    for table in answer.tables[:2]:
        estimated = [row for row in table.rows_with_total if row[table.names.index("estimate")] is not None]
        assert estimated and all(row[-1].startswith(f"{LABEL}: assumes") for row in estimated)
    assert answer.charts[0].table.values("actual")[0] > 0


def test_a_steady_rise_goes_on_and_fades(tmp_path):
    found = whole(monthly(tmp_path, range(100, 220, 10)).call("forecast", period="2023-01"))
    assert 215 < found["estimate"] <= 220


def test_a_season_that_repeats_is_kept(tmp_path):
    analyst = monthly(tmp_path, ([100] * 11 + [300]) * 3)
    december, june = (whole(analyst.call("forecast", period=month))["estimate"] for month in ("2025-12", "2025-06"))
    assert (december, june) == pytest.approx((300, 100), rel=0.02)


def test_an_incomplete_month_does_not_feed_it(tmp_path):
    answer = monthly(tmp_path, [100] * 12, extra=[("2023-01-05", 7)]).call("forecast", period="2023-02")
    assert whole(answer)["estimate"] == pytest.approx(100)
    assert any("after 31 December 2022 is incomplete" in note for note in answer.notes)


def test_months_after_a_feed_stopped_do_not_feed_it(aw):
    answer = aw.call("forecast", period="2025")
    found = whole(answer)
    assert found["actual"] == pytest.approx(20_008_518.36 - 1_908_059.49 - 47_491.55)
    assert min(value for value in answer.tables[0].values("estimate") if value) > 3e6
    assert "Reseller and Bikes, whose rows stop" in answer.text


def test_a_year_in_progress_is_actuals_plus_a_projection(shop, retailer):
    [(actual,)] = retailer.engine.run("SELECT sum(revenue) FROM sales WHERE year(date) = 2026").rows
    year, rest = (whole(shop.call("forecast", period=period)) for period in ("this year", "2026-Q4"))
    assert year["actual"] == pytest.approx(actual)
    assert [year[name] - rest[name] for name in ("low", "estimate", "high")] == pytest.approx([actual] * 3)


def test_a_ratio_is_not_summed_over_months(shop):
    assert 35 < whole(shop.call("forecast", metrics="margin_pct"))["estimate"] < 41
    assert 150 < whole(shop.call("forecast", metrics="headcount"))["estimate"] < 180


def test_a_customer_of_several_months_counts_once(shop):
    answer = shop.call("forecast", metrics="customers", period="2027")
    months = answer.tables[0].values("estimate")
    assert max(months) < whole(answer)["estimate"] < sum(months) / 2


def test_each_member_of_a_split_gets_an_estimate(shop):
    answer = shop.call("forecast", splits="region")
    assert sorted(answer.tables[0].values("region")) == ["East", "North", "South", "West"]
    assert sum(answer.tables[0].values("estimate")) == pytest.approx(whole(shop.call("forecast"))["estimate"], rel=0.05)


def test_too_little_history_is_refused(tmp_path):
    answer = monthly(tmp_path, [100] * 5).call("forecast")
    assert answer.status == "refused" and "too little history" in answer.text and not answer.tables


def test_too_far_ahead_is_refused(shop):
    answer = shop.call("forecast", period="2035")
    assert answer.status == "refused" and "June 2029" in answer.text


def test_a_period_that_is_over_gets_its_actual_figure(tmp_path):
    answer = monthly(tmp_path, [100] * 12).call("forecast", period="2022-Q3")
    assert answer.status == "answered" and answer.tables[0].rows == [(300,)]


@given(st.lists(st.integers(0, 10**6), min_size=8, max_size=40), st.integers(0, 7))
def test_the_range_holds_the_estimate_and_what_was_never_negative_stays_so(values, step):
    found = Projection(values, None, 8, RHYTHMS["month"]).over({step: 1})
    assert 0 <= found.low <= found.estimate <= found.high


def test_the_range_holds_most_outcomes_that_it_never_saw():
    chance, held = random.Random(1), []
    for _ in range(150):
        values = [chance.gauss(100 + month, 10) for month in range(21)]
        found = Projection(values[:18], None, 3, RHYTHMS["month"]).over({0: 1, 1: 1, 2: 1})
        held.append(found.low <= sum(values[18:]) <= found.high)
    assert 0.75 < sum(held) / len(held) < 0.97
