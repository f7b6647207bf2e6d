"""Drilling, pivots and links, against SQL written by hand."""

from dataclasses import replace
from urllib.parse import parse_qs, urlencode

import pytest
from hypothesis import given
from hypothesis import strategies as st

from analyst.answers.drill.clicks import clicks_on
from analyst.answers.drill.links import linked_view, view_params
from analyst.answers.drill.views import ROWS, Crumb, View
from analyst.answers.links import link_params
from analyst.errors import AnalystError
from analyst.semantic.period_text import parse_period
from analyst.semantic.query import Filter
from analyst.tools.exploring import explore
from analyst.tools.linked import linked_calls


def click(answer, name, dataset, chart=0):
    table = answer.charts[chart].table
    return clicks_on(answer, table, dataset)([row[0] for row in table.rows].index(name))


def test_the_default_path_ends_at_the_order_lines(adventureworks):
    view, path = View.start(adventureworks.model), []
    for member in ("North America", "Northwest", "Bikes", "Mountain-200 Black, 38"):
        path.append(view.by)
        view = view.into([Crumb(view.by, member)], adventureworks.model)
    assert [*path, view.by] == ["territory_group", "territory", "category", "product", ROWS]
    [(count, revenue)] = adventureworks.engine.run(
        "SELECT count(*), sum(revenue) FROM sales WHERE territory = 'Northwest' AND product = 'Mountain-200 Black, 38'"
    ).rows
    [table] = explore(view, adventureworks).tables
    assert (len(table.rows), sum(table.values("revenue"))) == (count, pytest.approx(revenue))


@pytest.mark.parametrize(
    ("level", "member", "following"),
    [
        ("country", "France", "territory"),
        ("subcategory", "Helmets", "product"),
        ("channel", "Online", "territory_group"),
    ],
)
def test_any_dimension_has_a_next_step(adventureworks, level, member, following):
    assert View("revenue", level).into([Crumb(level, member)], adventureworks.model).by == following


def test_each_bar_in_time_is_the_total_of_the_view_that_it_opens(retailer):
    view, levels = View("orders", "year"), []
    while view.by != ROWS:
        answer = explore(view, retailer)
        view = view.into(clicks_on(answer, answer.tables[0], retailer)(0).path, retailer.model)
        levels.append(view.by)
        opened = explore(replace(view, by="region"), retailer)
        assert opened.tables[0].total[-1] == answer.tables[0].rows[0][-1]
    assert levels == ["quarter", "month", "week", ROWS]


@pytest.mark.parametrize("compare", ["previous", "year_earlier", "2024-03"])
def test_a_week_cut_by_its_month_keeps_the_comparison_that_its_bar_showed(shop, retailer, compare):
    answer = shop.call("compare_periods", grain="week", period="2025-03", compare=compare)
    view = click(answer, "2025-02-24", retailer)
    assert view.query().period == parse_period("2025-03-01..2025-03-02")
    assert explore(replace(view, by="region"), retailer).tables[0].total[1:3] == pytest.approx(
        answer.tables[0].rows[0][1:3]
    )


def test_a_customer_is_told_apart_from_a_namesake(aw, adventureworks):
    [(name,)] = adventureworks.engine.run(
        "SELECT customer FROM sales GROUP BY 1 HAVING count(DISTINCT customer_id) > 1 ORDER BY 1 LIMIT 1"
    ).rows
    answer = aw.call("query_metric", splits=["customer"], filters={"customer": [name]})
    opened = explore(click(answer, name, adventureworks), adventureworks)
    assert opened.tables[0].total[-1] == pytest.approx(answer.tables[0].rows[0][-1])


def test_the_blank_member_can_be_drilled(aw, adventureworks):
    view = click(aw.call("query_metric", splits=["salesperson"]), "(none)", adventureworks)
    [(online,)] = adventureworks.engine.run("SELECT sum(revenue) FROM sales WHERE channel = 'Online'").rows
    assert explore(view, adventureworks).tables[0].total[-1] == pytest.approx(online)


def test_a_waterfall_by_members_drills_and_one_by_cause_does_not(aw, adventureworks):
    answer = aw.call("explain_change", metrics="margin", period="2023-Q2", filters={"territory": "Northwest"})
    assert clicks_on(answer, answer.charts[0].table, adventureworks) is None
    assert click(answer, "Q1 2023", adventureworks, chart=1) is None
    view = click(answer, "Mountain-100 Clearance Sale", adventureworks, chart=1)
    table = explore(view, adventureworks).tables[0]
    assert table.total[table.names.index("margin_change")] == pytest.approx(-121_839, abs=1)


@pytest.mark.parametrize(
    ("metric", "sql"), [("orders", "count(DISTINCT order_id)"), ("margin_pct", "100 * sum(margin) / sum(revenue)")]
)
def test_a_pivot_has_true_totals(retailer, metric, sql):
    cube = retailer.engine.run(
        f"SELECT coalesce(category, 'Total'), coalesce(year::text, 'Total'), {sql}"
        " FROM (SELECT *, year(date) AS year FROM sales) GROUP BY CUBE (category, year)"
    ).rows
    [table] = explore(View(metric, "category", across="year"), retailer).tables
    cells = {
        (row[0], column.label): cell
        for row in table.rows_with_total
        for column, cell in zip(table.columns[1:], row[1:], strict=True)
    }
    assert cells == pytest.approx({(row, column): value for row, column, value in cube})


def test_a_pivot_too_wide_to_read_is_refused(retailer):
    answer = explore(View("revenue", "region", across="day"), retailer)
    assert (answer.status, answer.tables) == ("refused", ())


def test_a_cut_list_of_rows_says_so_and_totals_them_all(retailer):
    [(count, revenue)] = retailer.engine.run("SELECT count(*), sum(revenue) FROM sales").rows
    answer = explore(View("revenue", ROWS), retailer)
    assert f"{count:,}, with revenue of £{revenue:,.2f}" in answer.headline
    assert f"5,000 of {count:,}" in answer.notes[0]


def test_the_rows_behind_a_comparison_with_no_period_are_those_of_its_bar(retailer):
    view = linked_view(parse_qs("compare=previous&by=product"), retailer)
    table = explore(view, retailer).tables[0]
    rows = explore(view.into([Crumb("product", table.rows[0][0])], retailer.model), retailer)
    assert f"£{table.values('revenue')[0]:,.2f}" in rows.headline


@given(member=st.text(min_size=1), exclude=st.booleans(), compare=st.sampled_from([None, "previous", "2024-Q1"]))
def test_a_view_survives_its_link(retailer, member, exclude, compare):
    view = View(
        "margin",
        "product",
        parse_period("2025-Q1"),
        parse_period(compare) if compare == "2024-Q1" else compare,
        (Filter("region", ("North", "West"), exclude),),
        (Crumb("category", member), Crumb("month", "2025-02")),
        "channel",
    )
    assert linked_view(parse_qs(urlencode(view_params(view), doseq=True)), retailer) == view


@pytest.mark.parametrize(
    "link",
    [
        "metric=nonsense",
        "period=9999-99",
        "by=nonsense",
        "only=region:Japan",
        "path=month:soon",
        "period=2024&path=year:2025",
        "metric=stock_out_rate&path=category:Garden",
        "by=month&across=year",
        "v=2",
    ],
)
def test_a_link_that_cannot_be_honoured_whole_is_refused(retailer, link):
    with pytest.raises(AnalystError):
        linked_view(parse_qs(link), retailer)


@pytest.mark.parametrize("tool", ["query_metric", "compare_periods", "explain_change", "forecast"])
def test_a_governed_answer_survives_its_link(shop, tool):
    answer = shop.call(tool, filters={"region": "North"})
    [call] = linked_calls(parse_qs(urlencode(link_params(answer), doseq=True)))
    assert shop.call(call.tool, **call.arguments).text == answer.text


def test_free_sql_has_no_link_and_no_link_runs_it(shop):
    assert link_params(shop.call("run_sql", query="SELECT 1")) is None
    with pytest.raises(AnalystError, match="governed"):
        linked_calls({"tool": ["run_sql"], "with": ['{"query": "SELECT 1"}']})
