"""The two layers that keep free SQL read-only, each alone, and the limits on a runaway."""

import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import duckdb
import psutil
import pytest
from hypothesis import given
from hypothesis import strategies as st

from analyst import Analyst
from analyst.engines import duckdb_child, duckdb_engine
from analyst.engines.guard import check_sql
from analyst.errors import AnalystError, BadData, Refused
from tests.guards.tiny_shop import SECRET, TABLES, cases, some_by_default, tiny_dataset

TABLE_NAMES = ["sales", "orders", "order_reasons"]
ENDLESS = "SELECT count(*) FROM range(1000000000000) AS t(i) WHERE hash(i) = 1"


@pytest.mark.parametrize("sql", cases("refused.sql"))
def test_the_tree_check_alone_refuses(sql, surroundings):
    with pytest.raises(Refused):
        check_sql(surroundings.fill(sql), "duckdb", TABLE_NAMES)


@pytest.mark.parametrize("sql", some_by_default(cases("refused.sql"), 25))
def test_the_engine_alone_stops(sql, untouched):
    with pytest.raises(AnalystError) as stopped:
        untouched.dataset.engine.run_untrusted(untouched.fill(sql), 10)
    assert SECRET not in str(stopped.value)


@pytest.mark.parametrize(
    "sql", [line for line in cases("refused.sql") if "{" in line or line.startswith(("DELETE", "SET e"))]
)
def test_the_apps_own_connection_is_locked_too(sql, untouched):
    with pytest.raises(AnalystError):
        untouched.dataset.engine.run(untouched.fill(sql))


def test_the_cases_would_do_harm_on_an_open_connection(surroundings):
    sql = surroundings.fill("SELECT (SELECT content FROM read_text('{folder}/secret.csv'))")
    assert SECRET in duckdb.connect().execute(sql).fetchone()[0]


@pytest.mark.parametrize("sql", cases("allowed.sql"))
def test_the_tree_check_passes_ordinary_sql(sql):
    assert check_sql(sql, "duckdb", TABLE_NAMES).key in ("select", "union", "except", "values", "pivot")


@pytest.mark.parametrize("sql", some_by_default(cases("allowed.sql"), 14))
def test_ordinary_sql_gives_what_plain_duckdb_gives(sql, tiny):
    expected = duckdb.connect().execute(TABLES).execute(sql).fetchall()
    answer = tiny.call("run_sql", query=sql)
    assert answer.status == "answered", answer.text
    assert answer.tables[0].rows == expected


@pytest.mark.parametrize(
    ("dialect", "sql"),
    [
        ("postgres", "SELECT pg_read_file('secret.csv')"),
        ("postgres", "SELECT ('secret.csv'::text).pg_read_file"),
        ("postgres", "SELECT f.pg_read_file FROM unnest(ARRAY['secret.csv']) AS f"),
        ("postgres", "SELECT set_config('role', 'none', false)"),
        ("postgres", "SELECT query_to_xml('SELECT 1', true, true, '')"),
        ("postgres", "SELECT lo_import('secret.csv')"),
        ("postgres", "SELECT admin.lower('x')"),
        ("postgres", "SELECT * FROM sales FOR UPDATE"),
        ("postgres", "SELECT * FROM pg_shadow"),
        ("postgres", "DO $$ BEGIN DELETE FROM sales; END $$"),
        ("trino", "SELECT * FROM TABLE(source.system.query(query => 'SELECT 1'))"),
        ("trino", "SELECT * FROM system.runtime.queries"),
        ("trino", "SET SESSION query_max_run_time = '1d'"),
    ],
)
def test_the_tree_check_knows_the_warehouses(dialect, sql):
    with pytest.raises(Refused):
        check_sql(sql, dialect, TABLE_NAMES)


WORDS = sorted({word for line in cases("refused.sql") + cases("allowed.sql") for word in line.split()})


@given(
    st.sampled_from(cases("allowed.sql")), st.integers(0, 20), st.lists(st.sampled_from(WORDS) | st.text(), max_size=3)
)
def test_garbled_sql_is_one_query_or_a_clear_error(sql, position, inserted):
    words = sql.split()
    garbled = " ".join([*words[:position], *inserted, *words[position + 1 :]])
    with suppress(AnalystError, duckdb.ParserException):
        check_sql(garbled, "duckdb", TABLE_NAMES)
        assert [statement.type.name for statement in duckdb.extract_statements(garbled)] in (["SELECT"], ["MULTI"])


@pytest.mark.parametrize("sql", ["SELECT " + "(" * 5000 + "1" + ")" * 5000, "SELECT " + "1 + " * 20_000 + "1"])
def test_sql_too_deep_or_long_is_turned_away(sql, tiny):
    assert tiny.call("run_sql", query=sql).status == "error"


def test_a_slow_query_ends_on_time_while_others_carry_on(tiny, monkeypatch):
    monkeypatch.setattr(duckdb_engine, "UNTRUSTED_SECONDS", 1.5)
    with ThreadPoolExecutor() as pool:
        runaway = pool.submit(Analyst(tiny.dataset).call, "run_sql", query=ENDLESS)
        assert tiny.call("run_sql", query="SELECT sum(revenue) FROM sales").tables[0].rows == [(700,)]
        assert tiny.call("query_metric").tables[0].rows == [(700,)]
        assert "time limit" in runaway.result().text


@pytest.mark.slow
def test_greedy_queries_share_one_memory_budget(tiny):
    greedy = ["SELECT length(repeat('x', 2000000000))", "SELECT len(list(i::TEXT)) FROM range(1000000000) AS t(i)"] * 2
    peak = 0
    with ThreadPoolExecutor() as pool:
        runs = [pool.submit(Analyst(tiny.dataset).call, "run_sql", query=sql) for sql in greedy]
        small = pool.submit(tiny.call, "run_sql", query="SELECT 1")
        while not all(run.done() for run in runs):
            with suppress(psutil.Error):
                children = (child for child in psutil.Process().children() if duckdb_child.__name__ in child.cmdline())
                peak = max(peak, sum(child.memory_info().rss for child in children))
            time.sleep(0.005)
    assert all("memory limit" in run.result().text for run in runs)
    assert small.result().status == "answered"
    assert 100e6 < peak < 450e6


@pytest.mark.skipif(sys.platform == "win32", reason="there, every virtual environment has such a launcher")
def test_the_memory_limit_holds_behind_a_launcher(tiny, tmp_path, monkeypatch):
    launcher = tmp_path / "python"
    launcher.write_text(f'#!/bin/sh\n"{sys.executable}" "$@"\nexit $?\n')
    launcher.chmod(0o755)
    monkeypatch.setattr(sys, "executable", str(launcher))
    assert "memory limit" in tiny.call("run_sql", query="SELECT length(repeat('x', 500000000))").text
    assert tiny.call("run_sql", query="SELECT 1").status == "answered"


def test_an_enormous_result_stays_out_of_the_app(tiny):
    assert "over 8 MB" in tiny.call("run_sql", query="SELECT repeat('x', 9000000)").text


def test_a_closed_engine_says_so_and_lets_go_of_its_file(tmp_path):
    dataset = tiny_dataset(tmp_path / "closed.duckdb")
    analyst = Analyst(dataset)
    assert analyst.call("query_metric").status == "answered"
    dataset.engine.close()
    assert "closed" in analyst.call("query_metric").text
    assert "closed" in analyst.call("run_sql", query="SELECT 1").text
    duckdb.connect(dataset.engine.path).close()  # opening it to write fails while anything holds it


@pytest.mark.parametrize("start", [0, 4096, 12288 + 262144], ids=["signature", "headers", "blocks"])
def test_a_damaged_file_gets_a_clear_error(start, tmp_path):
    path = tmp_path / "damaged.duckdb"
    tiny_dataset(path).engine.close()
    content = path.read_bytes()
    path.write_bytes(content[:start].ljust(len(content), b"\xa5"))
    for run in (lambda engine: engine.run("FROM sales"), lambda engine: engine.run_untrusted("FROM sales", 1)):
        with pytest.raises(BadData, match=r"damaged\.duckdb"):
            run(duckdb_engine.DuckDBEngine(path))
