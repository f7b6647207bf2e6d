"""The made-up retailer is the same everywhere, adds up, and holds its four stories."""

from datetime import date

import pytest


def one(retailer, sql):
    [row] = retailer.engine.run(sql).rows
    return row


def value(shop, metric, period, **filters):
    return shop.call("query_metric", metrics=metric, period=period, filters=filters).tables[0].rows[0][-1]


def test_it_is_the_same_on_every_machine(retailer):
    assert one(retailer, "SELECT count(*), round(sum(revenue), 2), min(date), max(date) FROM sales") == (
        149_561,
        15_542_646.80,
        date(2024, 1, 1),
        date(2026, 9, 30),
    )


def test_it_says_that_it_is_made_up(retailer):
    assert "made-up" in retailer.model.title.lower() and "made-up" in retailer.model.description


def test_margin_is_revenue_less_cost_and_freight(retailer):
    assert one(retailer, "SELECT max(abs(revenue - cost - freight - margin)) FROM sales")[0] < 1e-9


def test_warehouses_fulfil_every_order_that_is_not_bought_in_a_store(retailer):
    delivered = one(retailer, "SELECT count(DISTINCT order_id) FROM sales WHERE channel <> 'Store'")
    assert one(retailer, "SELECT sum(orders_fulfilled) FROM operations") == delivered


def test_headcount_adds_up_across_regions_but_not_over_time(shop, retailer):
    daily = "SELECT sum(staff) AS staff FROM operations WHERE year(date) = 2025 GROUP BY date"
    assert value(shop, "headcount", "2025") == pytest.approx(one(retailer, f"SELECT avg(staff) FROM ({daily})")[0])


@pytest.mark.parametrize(
    ("metric", "filters", "usual", "story", "ratio"),
    [
        ("margin_pct", {"region": "North"}, "2026-Q1", "2026-Q2", 0.7),
        ("return_rate", {"category": "Electronics", "channel": "Online"}, "2026-Q2", "2026-07", 4.5),
        ("stock_out_rate", {"region": "West"}, "2026-Q2", "2026-08-17..2026-09-27", 4.6),
        ("on_time_pct", {"region": "West"}, "2026-Q2", "2026-08-17..2026-09-27", 0.77),
        ("revenue", {"category": "Fitness"}, "2025-Q3", "2026-Q3", 2.5),
    ],
)
def test_its_stories_are_there(shop, metric, filters, usual, story, ratio):
    assert value(shop, metric, story, **filters) / value(shop, metric, usual, **filters) == pytest.approx(
        ratio, rel=0.1
    )
