import json
from dataclasses import replace

import pytest
import sqlglot

from analyst import Analyst
from analyst.engines.fan_out import FanOut
from tests.guards.tiny_shop import cases


def test_a_result_comes_with_words_a_chart_and_its_query(tiny):
    sql = "SELECT product, sum(revenue) FROM sales GROUP BY 1 ORDER BY 1"
    answer = tiny.call("run_sql", query=sql)
    assert answer.to_dict()["tables"][0]["rows"] == [["Bell", 30], ["Bike", 600], ["Lock", 70]]
    assert answer.to_dict()["queries"] == [{"tool": "run_sql", "text": sql}]
    assert answer.headline == "Of 3 rows, the highest total revenue is $600.00, for Bike."
    assert answer.bullets == ("The lowest total revenue is $30.00, for Bell.",)
    assert (answer.charts[0].kind, answer.charts[0].x, answer.tier) == ("bar", "product", "open")


def test_time_gets_a_line_that_runs_forward(tiny):
    answer = tiny.call(
        "run_sql",
        query="SELECT date_trunc('month', date) AS m, count(*) AS revenue FROM sales GROUP BY 1 ORDER BY 1 DESC",
    )
    assert answer.charts[0].kind == "line"
    assert answer.charts[0].table.values("m") == ["2024-01-01", "2024-02-01", "2024-03-01", "2024-04-01"]
    assert "$" not in answer.text  # a count, whatever its alias


def test_a_cut_result_says_so_and_claims_nothing_about_the_whole(tiny):
    answer = tiny.call("run_sql", query="SELECT i::TEXT AS name, i FROM range(19119) AS t(i); -- all")
    assert len(answer.tables[0].rows) == 5000
    assert answer.headline == "The first 5,000 of 19,119 rows are shown."
    assert "cut" in answer.notes[0]
    assert "highest" not in answer.text


@pytest.mark.slow
def test_a_count_that_is_not_cheap_is_left_out(tiny):
    assert "of more than 5,000 rows" in tiny.call("run_sql", query="FROM range(100000000000000)").headline


def test_every_cell_is_json(tiny):
    sql = """SELECT 2.50 AS a, DATE '2024-03-01' AS a, TIMESTAMP '2024-03-01 23:30', INTERVAL 3 DAY, [1, 2], {'iso': 1},
        'nan'::DOUBLE, TIME '10:00', 170141183460469231731687303715884105727::HUGEINT, true, NULL"""
    [table] = json.loads(json.dumps(tiny.call("run_sql", query=sql).to_dict(), allow_nan=False))["tables"]
    assert table["columns"][:2] == ["a", "a_2"]
    dates = ["2024-03-01", "2024-03-01T23:30:00"]
    assert table["rows"] == [[2.5, *dates, "3 days", "[1, 2]", '{"iso": 1}', None, "10:00:00", 2**127 - 1, True, None]]


@pytest.mark.parametrize(
    ("sql", "status", "hint"),
    [
        ("SELECT * FROM sale", "error", "nearest tables are sales"),
        ("SELECT revnue FROM sales", "error", "nearest columns are revenue"),
        ("SELECT s.freight FROM sales AS s", "error", "freight is a column of orders"),
        ("SELECT medain(revenue) FROM sales", "error", "nearest are median"),
        ("SELECT product FROM sales WHERE", "error", "line 1"),
        ("SELECT 'unclosed", "error", "never closed"),
        (" ; ", "error", "empty"),
        ("DESCRIBE sales", "refused", "get_schema"),
        ("DELETE FROM sales", "refused", "read-only"),
    ],
)
def test_a_failure_has_a_hint_and_is_still_shown(sql, status, hint, tiny):
    answer = tiny.call("run_sql", query=sql).to_dict()
    assert (answer["status"], answer["tables"], answer["queries"]) == (status, [], [{"tool": "run_sql", "text": sql}])
    assert hint in answer["text"]


def test_free_sql_sees_overlays_once(tiny):
    overlays = {
        "sales": sqlglot.parse_one("SELECT * REPLACE (revenue * 2 AS revenue) FROM sales", dialect="duckdb"),
        "targets": sqlglot.parse_one("SELECT 'Bike' AS product, 1000 AS target"),
    }
    planted = Analyst(replace(tiny.dataset, overlays=overlays))
    sql = (
        "WITH sales AS (FROM main.SALES AS s) SELECT sum(revenue), max(target) FROM sales JOIN targets USING (product)"
    )
    assert planted.call("run_sql", query=sql).tables[0].rows == [(1200, 1000)]
    shown = planted.call("query_metric").to_dict()["queries"][0]["text"]
    assert planted.call("run_sql", query=shown).tables[0].rows == [(1400,)]


@pytest.fixture
def quickly(tiny, monkeypatch):
    """With no child process, which these cases do not test."""
    monkeypatch.setattr(tiny.dataset.engine, "run_untrusted", tiny.dataset.engine.run)
    return tiny


@pytest.mark.parametrize("sql", cases("inflated.sql"))
def test_an_amount_repeated_by_a_join_is_caught(sql, quickly):
    answer = quickly.call("run_sql", query=sql)
    assert isinstance(answer.steps[0].error, FanOut), answer.text
    assert "from orders alone" in answer.text


@pytest.mark.parametrize("sql", cases("not_inflated.sql"))
def test_a_correct_join_is_not_caught(sql, quickly):
    answer = quickly.call("run_sql", query=sql)
    assert answer.status == "answered", answer.text
    assert bool(answer.notes) == ("reason_id" in sql)  # an order with two reasons counts under both


@pytest.mark.slow
def test_freight_in_2024(aw):
    joined = "JOIN SalesOrderDetail USING (SalesOrderID)"
    sql = "SELECT sum(Freight) FROM SalesOrderHeader {} WHERE year(OrderDate) = 2024"
    assert isinstance(aw.call("run_sql", query=sql.format(joined)).steps[0].error, FanOut)
    assert "$1,273,475.71" in aw.call("run_sql", query=sql.format("")).text
