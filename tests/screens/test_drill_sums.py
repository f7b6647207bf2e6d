"""At every level of a drill, the parts of a figure add up to it."""

import csv
import io
from urllib.parse import parse_qs, urlencode

import pytest
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st

from analyst.answers.drill.clicks import clicks_on, crumbs_of
from analyst.answers.drill.counterparts import counterpart
from analyst.answers.drill.links import linked_view, view_params
from analyst.answers.drill.views import ROWS, View
from analyst.answers.exports import answer_csv
from analyst.semantic.period_text import parse_period
from analyst.semantic.periods import Period
from analyst.tools.exploring import crumbs_at, explore
from analyst.tools.rows import ROWS_EXPORTED

LEVELS = ("region", "channel", "category", "weekday", "year", "quarter", "month", "week", "day")
# The retailer runs from January 2024 to September 2026, so some of these are covered only in part.
PERIODS = (None, "2025", "2026", "2024-Q2", "2025-Q1", "2026-Q3", "2024-03", "2025-02", "2025-03", "2025-04")
NAMED = (("2024-03", "2024-02"), ("2025-02", "2025-01"), ("2025-Q2", "2025-Q1"), ("2025", "2024"), ("2026", "2024"))
# Each is which row to click, and what to break the opened figure down by in place of the usual next level.
CLICKS = st.lists(st.tuples(st.integers(-40, 40), st.sampled_from((None, None, ROWS, *LEVELS))), min_size=1, max_size=4)
METRICS = st.sampled_from(("revenue", "margin", "units"))


def opened(dataset, **params):
    return linked_view({name: [value] for name, value in params.items() if value}, dataset)


def parts(table, column):
    return sum(cell or 0 for cell in table.values(column)) if column in table.names else 0


def drill(view, clicks, dataset):
    """Click on, through the address as the app does, and hold each table to the row that opened it."""
    metric, before = view.metric, f"{view.metric}_before"
    answer = explore(view, dataset)
    assume(answer.tables)  # a comparison with days before the data is refused
    for place, level in clicks:
        table = answer.tables[0]
        if view.by == ROWS or not table.rows:
            return
        row = place % len(table.rows)
        clicked = dict(zip(table.names, table.rows[row], strict=True))
        view = view.into(crumbs_of(table, row, view.grain, dataset), dataset.model)
        view = view.broken_down_by(level, dataset.calendar()) if level else view
        view = linked_view(parse_qs(urlencode(view_params(view), doseq=True)), dataset)
        answer = explore(view, dataset, ROWS_EXPORTED)
        assert answer.tables, (view, answer.text)
        assert parts(answer.tables[0], metric) == pytest.approx(clicked[metric] or 0, abs=0.01), view
        if view.by != ROWS:
            assert parts(answer.tables[0], before) == pytest.approx(clicked.get(before) or 0, abs=0.01), view


@settings(max_examples=40)
@given(METRICS, st.sampled_from(PERIODS), st.sampled_from(LEVELS[:-1]), CLICKS)
def test_with_no_comparison(retailer, metric, period, by, clicks):
    drill(opened(retailer, metric=metric, period=period, by=by), clicks, retailer)


@given(
    METRICS, st.sampled_from(PERIODS), st.sampled_from(("previous", "year_earlier")), st.sampled_from(LEVELS), CLICKS
)
@example("revenue", "2025-Q2", "previous", "month", [(0, None), (-1, "day")])
@example("revenue", "2025-Q2", "previous", "region", [(0, "month"), (0, None)])
def test_against_the_period_before_or_a_year_earlier(retailer, metric, period, compare, by, clicks):
    drill(opened(retailer, metric=metric, period=period, compare=compare, by=by), clicks, retailer)


@given(METRICS, st.sampled_from(NAMED), st.sampled_from(LEVELS), CLICKS)
def test_against_a_named_period(retailer, metric, periods, by, clicks):
    drill(opened(retailer, metric=metric, period=periods[0], compare=periods[1], by=by), clicks, retailer)


def revenue(dataset, where):
    return dataset.engine.run(f"SELECT sum(revenue) FROM sales WHERE {where}").rows[0][0]


@pytest.mark.parametrize(
    ("link", "earlier"),
    [
        ("period=2023-Q2&compare=2023-Q1&path=month:2023-04&by=week", "2023-01"),
        ("period=2023-Q2&compare=previous&path=month:2023-04&by=week", "2023-03"),
        ("period=2024-03&compare=2024-02&by=day", "2024-02"),
        ("period=2024-02&compare=2024-01&by=day", "2024-01"),
    ],
)
def test_weeks_and_days_add_up_to_the_earlier_month(adventureworks, link, earlier):
    table = explore(linked_view(parse_qs(link), adventureworks), adventureworks).tables[0]
    month = revenue(adventureworks, f"strftime(date, '%Y-%m') = '{earlier}'")
    assert parts(table, "revenue_before") == pytest.approx(month)


@given(st.dates(), st.integers(1, 14), st.sampled_from(["month", "quarter", "year"]), st.sampled_from(["day", "week"]))
def test_the_counterparts_of_a_periods_parts_hold_each_earlier_day_once(day, back, unit, grain):
    assume(2000 < day.year < 3000)
    later = Period.containing(day, unit)
    earlier = later.shift(-back)
    found = (counterpart(bucket.overlap(later), later, earlier) for bucket in later.buckets(grain))
    assert [one for period in found if period for one in period.buckets("day")] == earlier.buckets("day")


def test_a_pivots_cell_opens_that_cell_and_its_margins_open_a_row_or_a_column(retailer):
    view = View("revenue", "region", across="year")
    answer = explore(view, retailer)
    table = answer.tables[0]
    north, total = table.values("region").index("North"), len(table.rows)
    in_2025 = [column.label for column in table.columns].index("2025")
    for cell, where in {
        (north, in_2025): "region = 'North' AND year(date) = 2025",
        (north, 0): "region = 'North'",
        (north, len(table.columns) - 1): "region = 'North'",
        (total, in_2025): "year(date) = 2025",
    }.items():
        under = explore(view.into(crumbs_at(view, answer, *cell, retailer), retailer.model), retailer)
        assert under.tables[0].total[-1] == pytest.approx(revenue(retailer, where))
    assert crumbs_at(view, answer, total, 0, retailer) == ()


def test_one_of_the_largest_orders_opens_its_own_lines(shop, retailer):
    answer = shop.call("query_metric", splits=["order_id"], order="-revenue", limit=5)
    view = linked_view(view_params(clicks_on(answer, answer.tables[0], retailer)(1)), retailer)
    order = answer.tables[0].rows[1][0]
    [table] = explore(view, retailer).tables
    assert {str(one) for one in table.values("order_id")} == {str(order)}
    assert parts(table, "revenue") == pytest.approx(revenue(retailer, f"order_id = '{order}'"))
    assert explore(linked_view(view_params(view.back_to(0, retailer.model)), retailer), retailer).tables


@pytest.mark.parametrize(
    "arguments",
    [
        {"splits": ["region"], "per": "month"},
        {"splits": ["region"], "share_of": {"channel": ["Online"]}},
        {"grain": "month", "running_total": True},
    ],
)
def test_a_figure_that_no_view_can_show_does_not_drill(shop, retailer, arguments):
    answer = shop.call("query_metric", **arguments)
    assert clicks_on(answer, answer.tables[0], retailer) is None


@pytest.mark.parametrize(
    ("metric", "sql"),
    [
        ("freight", "sum(freight)"),
        ("gross_revenue", "sum(revenue + discount)"),
        ("margin_pct", "100 * sum(margin) / sum(revenue)"),
        ("orders", "count(DISTINCT order_id)"),
        ("avg_order_value", "sum(revenue) / count(DISTINCT order_id)"),
    ],
)
def test_the_rows_lead_with_their_metric_and_end_with_its_total(retailer, metric, sql):
    [table] = explore(View(metric, ROWS, parse_period("2025-03-03")), retailer).tables
    [(figure,)] = retailer.engine.run(f"SELECT {sql} FROM sales WHERE date = '2025-03-03'").rows
    assert table.names[:3] == ["order_id", "date", metric]
    assert table.total[:3] == ("Total", None, pytest.approx(figure))


def test_the_csv_of_a_long_list_holds_every_row_or_says_that_it_does_not(retailer):
    view = View("revenue", ROWS, parse_period("2025-Q1"))
    [(count,)] = retailer.engine.run("SELECT count(*) FROM sales WHERE date BETWEEN '2025-01-01' AND '2025-03-31'").rows

    def lines(max_rows):
        return list(csv.reader(io.StringIO(answer_csv(explore(view, retailer, max_rows)).decode("utf-8-sig"))))

    assert len(lines(ROWS_EXPORTED)) == count + 2
    assert lines(10)[-1] == ["Cut short: there are more rows than these 10."]
    assert lines(10)[-2][1:] == lines(ROWS_EXPORTED)[-1][1:]
