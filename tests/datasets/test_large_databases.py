"""What spares a large database its start-up work. The thresholds are lowered, so that a small one counts as large."""

import os

import pytest

from analyst import Analyst
from analyst.datasets import profiles
from analyst.datasets.building import built_engine
from analyst.datasets.dataset import Dataset
from analyst.engines import seals
from analyst.engines.duckdb_engine import DuckDBEngine
from analyst.errors import BadData
from analyst.semantic.model import SemanticModel

MODEL = SemanticModel.from_yaml("""
version: 1
name: shop
title: Shop
facts: {sales: {table: sales, date: date, label: sales}}
metrics: {revenue: {label: revenue, fact: sales, sum: revenue, unit: money}}
dimensions: {region: {label: region, column: region, facts: [sales]}}
""")
ROWS = """CREATE TABLE sales AS SELECT DATE '2024-01-01' + (i % 366)::int AS date, ['{}', 'South'][1 + i % 2] AS region,
    (hash(i) % 1000000)::double AS revenue FROM range(200000) AS numbers(i)"""


@pytest.fixture(autouse=True)
def everything_is_large(tmp_path, monkeypatch):
    monkeypatch.setenv("ANALYST_HOME", str(tmp_path))
    monkeypatch.setattr(profiles, "LARGE_BYTES", 0)
    monkeypatch.setattr(seals, "ALWAYS_CHECKED_BYTES", 0)


def opened(region="North"):
    return Dataset(MODEL, built_engine("shop", "1", lambda connection: connection.execute(ROWS.format(region))))


def test_a_second_start_runs_only_the_answers_own_queries(monkeypatch):
    first, ran, run = Analyst(opened()).ask("revenue for North in March 2024"), [], DuckDBEngine.run
    monkeypatch.setattr(DuckDBEngine, "run", lambda engine, sql, *rest: ran.append(sql) or run(engine, sql, *rest))
    second = Analyst(opened()).ask("revenue for North in March 2024")
    assert (second.status, second.text) == ("answered", first.text)
    assert ran == [query["text"] for query in second.to_dict()["queries"]] != []


def test_a_damaged_profile_is_worked_out_again():
    dataset = opened()
    dataset.members("region")
    [kept] = profiles.profile_folder(dataset.engine.path).iterdir()
    kept.write_bytes(kept.read_bytes()[:-9] + bytes(9))
    assert opened().members("region") == ("North", "South")


def test_a_rebuilt_database_does_not_inherit_the_profile():
    dataset = opened()
    dataset.members("region")
    dataset.engine.close()
    dataset.engine.path.unlink()
    assert opened("East").members("region") == ("East", "South")


def test_damage_that_leaves_no_trace_is_mended_once_a_query_finds_it():
    engine = opened().engine
    total, stat = engine.run("SELECT sum(revenue) FROM sales").rows, engine.path.stat()
    [(block,)] = engine.run("SELECT max(block_id) FROM pragma_storage_info('sales') WHERE column_name = 'revenue'").rows
    engine.close()
    with engine.path.open("r+b") as file:
        file.seek(3 * 4096 + block * 2**18 + 100)
        file.write(b"\xff" * 100)
    os.utime(engine.path, ns=(stat.st_atime_ns, stat.st_mtime_ns))
    engine = opened().engine
    with pytest.raises(BadData, match="will be rebuilt"):
        engine.run("SELECT sum(revenue) FROM sales")
    engine.close()
    assert opened().engine.run("SELECT sum(revenue) FROM sales").rows == total
