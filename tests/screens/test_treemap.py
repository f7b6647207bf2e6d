"""Explore's treemap, and clicks on answers in the query language: a click opens the figure that was clicked."""

import json

import pytest

from analyst.answers.drill.clicks import clicks_on
from analyst.answers.drill.views import View
from analyst.errors import BadCall
from analyst.semantic.period_text import parse_period
from analyst.tools.exploring import explore
from analyst.tools.treemap import compared, map_of
from tests.app import labelled, open_page


def total(view, dataset, column):
    [table, *_] = explore(view, dataset).tables
    return table.total[table.names.index(column)]


def test_each_box_is_its_own_rows_and_opens_them(retailer):
    view = compared(View("revenue", "region", parse_period("2025-Q2")), retailer)
    boxes = map_of(view, retailer).boxes
    assert {len(box.crumbs) for box in boxes} >= {1, 2}
    for box in boxes[:: len(boxes) // 12]:
        where = " AND ".join(f"{crumb.level} = '{crumb.member}'" for crumb in box.crumbs)
        sums = ", ".join(f"sum(revenue) FILTER (year(date) = {year})" for year in (2025, 2024))
        [expected] = retailer.engine.run(f"SELECT {sums} FROM sales WHERE quarter(date) = 2 AND {where}").rows
        assert (box.value, box.before) == pytest.approx(expected)
        assert total(view.into(box.crumbs, retailer.model), retailer, "revenue") == pytest.approx(box.value)


def test_a_ratio_sizes_no_treemap(retailer):
    with pytest.raises(BadCall, match="does not add up"):
        map_of(View("margin_pct", "region"), retailer)


def test_losses_get_no_box_and_are_counted(adventureworks):
    found = map_of(View("margin", "territory", parse_period("2023")), adventureworks)
    assert found.left_out > 0
    assert all(box.value > 0 for box in found.boxes)


def test_the_treemap_is_in_the_address_and_gains_a_comparison():
    app = open_page("Explore")
    labelled(app.segmented_control, "Draw as").set_value("Treemap").run()
    assert [app.query_params[name] for name in ("as", "period", "compare")] == ["treemap", "2025", "year_earlier"]
    [chart] = app.get("plotly_chart")
    assert any(label.startswith("North: £") for label in json.loads(chart.proto.spec)["data"][0]["labels"])


@pytest.mark.parametrize(
    "text",
    [
        "revenue, pareto(revenue) by product where region = 'North' during 2025",
        "revenue by region during 2025-03 against year_earlier keep revenue > 0 bottom 3 by change(revenue)",
        "units by region, category where channel != 'Online' during 2025 top 80% of units",
        "orders, rank(orders) by every month during 2026",
    ],
)
def test_a_click_on_a_written_query_opens_the_figure_that_was_clicked(shop, retailer, text):
    answer = shop.call("query", text=text)
    table, metric = answer.tables[0], text.split()[0].strip(",")
    view = clicks_on(answer, table, retailer)(1)
    for column in {metric, f"{metric}_before"} & set(table.names):
        assert total(view, retailer, column) == pytest.approx(table.values(column)[1])


@pytest.mark.parametrize(
    "text",
    [
        "revenue by region where customer in (revenue by customer top 10)",
        "revenue by region where product contains 'a'",
        "revenue by region where channel = 'Online' or category = 'Garden'",
        "(revenue where channel = 'Online') by region",
        "revenue, ytd(revenue) by month during 2025",
        "median(revenue by order) by region",
        "orders by bands(revenue per order)",
        "customers by cohort(customer, year), age(customer, year)",
        "revenue by year, month top 1 within year",
    ],
)
def test_a_written_query_that_no_view_can_show_takes_no_click(shop, retailer, text):
    answer = shop.call("query", text=text)
    assert answer.status == "answered"
    assert clicks_on(answer, answer.tables[0], retailer) is None
