import pytest

from analyst.answers.charts.vega import chart_spec


@pytest.mark.parametrize("kind", ["bar", "line", "parts"])
def test_a_chart_holds_the_figures_and_the_query_of_its_result(kind, tiny):
    listed = tiny.call("query_metric", splits=["product"])
    charted = tiny.call("make_chart", kind=kind, title="Mine")
    [chart] = charted.charts
    assert (chart.kind, chart.x, chart.y, chart.title) == (kind, "product", ("revenue",), "Mine")
    assert chart.table.values("revenue") == [600, 70, 30]
    assert charted.to_dict()["tables"] == listed.to_dict()["tables"]
    assert charted.steps[0].queries == listed.steps[0].queries
    assert (charted.tier, tiny.toolbox.state.call.tool) == ("governed", "query_metric")
    assert "Bike" in str(chart_spec(chart, "USD"))


def test_a_second_split_becomes_the_series_of_an_earlier_result(tiny):
    tiny.call("query_metric", splits=["product"], grain="month")
    tiny.call("query_metric")
    [chart] = tiny.call("make_chart", kind="line", result="r1").charts
    assert (chart.x, chart.series) == ("period", "product")


def test_numbers_along_a_line_are_in_order(tiny):
    tiny.call("run_sql", query="SELECT * FROM (VALUES (10, 5), (2, 7), (1, 9)) AS t(month, orders)")
    [chart] = tiny.call("make_chart", kind="line", y="Orders").charts
    assert chart.table.rows == [(1, 9), (2, 7), (10, 5)]
    assert "Orders by month" in str(chart_spec(chart, None))


@pytest.mark.parametrize(
    ("query", "arguments", "hint"),
    [
        (None, {}, "no result to chart"),
        ({"splits": ["product"]}, {"result": "r9"}, "are r1"),
        ({"splits": ["product"]}, {"y": "revnue"}, "nearest are revenue"),
        ({"splits": ["product"]}, {"y": "product", "x": "revenue"}, "holds no figures"),
        ({"splits": ["product"]}, {"kind": "donut"}, "'bar', 'line' or 'parts'"),
        ({"splits": ["product"], "metrics": ["basket"]}, {"kind": "parts"}, "is a ratio"),
        ({"splits": ["product"], "metrics": ["orders"]}, {"kind": "parts"}, "count in several rows"),
        ({"splits": ["product"], "metrics": ["revenue", "orders"]}, {"y": ["revenue", "orders"]}, "different units"),
        ({}, {}, "nothing to go along the axis"),
        ("SELECT product, revenue - 25 FROM sales WHERE order_id = 2", {"kind": "parts"}, "negative"),
        ("SELECT product, revenue FROM sales", {"kind": "line"}, "Aggregate them first"),
    ],
)
def test_a_chart_that_would_mislead_is_turned_away_with_a_hint(query, arguments, hint, tiny):
    if isinstance(query, str):
        tiny.call("run_sql", query=query)
    elif query is not None:
        tiny.call("query_metric", **query)
    answer = tiny.call("make_chart", **arguments)
    assert (answer.status, answer.charts) == ("error", ())
    assert hint in answer.text
