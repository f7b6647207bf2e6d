"""Real servers on loopback. PostgreSQL runs where it is installed, and Trino under `make test-trino`."""

import socket
from functools import partial
from pathlib import Path

import psycopg
import pytest
import yaml
from typer.testing import CliRunner

from analyst import Analyst
from analyst.cli import app
from analyst.datasets.registry import open_dataset
from analyst.engines import warehouse_engine
from analyst.errors import AnalystError, BadData, Refused
from analyst.scorecard.cases import bundled_cases
from analyst.scorecard.runs import carry_out, start_run
from analyst.settings import app_root
from scripts import warehouse_servers as servers
from tests.guards.tiny_shop import SECRET

CALLS = yaml.safe_load((Path(__file__).parent / "cases" / "warehouse_calls.yaml").read_text("utf-8"))
RETAILER_MODEL = str(app_root() / "data" / "retailer" / "model.yaml")
slow = pytest.mark.slow


def text_of(url):
    return url.render_as_string(hide_password=False)


def opened(url, monkeypatch, model=RETAILER_MODEL):
    monkeypatch.setenv("ANALYST_WAREHOUSE_URL", url if isinstance(url, str) else text_of(url))
    monkeypatch.setenv("ANALYST_WAREHOUSE_MODEL", str(model))
    return Analyst("warehouse", planner="builtin")


def nearly(rows):
    return [
        [pytest.approx(cell, rel=1e-7, abs=1e-6) if isinstance(cell, float) else cell for cell in row] for row in rows
    ]


@pytest.fixture(scope="module")
def postgres():
    if not servers.postgres_programs():
        pytest.skip("needs PostgreSQL's server")
    with servers.postgres() as urls:
        yield urls


@pytest.fixture(scope="module", params=["postgres", "trino"])
def url(request, postgres):
    reader, _ = postgres
    if request.param == "postgres":
        yield reader
    elif servers.trino_prefix():
        with servers.trino(reader) as trino:
            yield trino
    else:
        pytest.skip("needs Trino: make test-trino")


@pytest.fixture
def warehouse(url, monkeypatch):
    return opened(url, monkeypatch)


@slow
@pytest.mark.parametrize(
    ("tool", "arguments"), [(tool, call) for tool, calls in CALLS.items() for call in calls], ids=str
)
def test_the_same_answer_as_on_duckdb(tool, arguments, warehouse, shop):
    expected, answer = shop.call(tool, **arguments), warehouse.call(tool, **arguments)
    assert expected.status in ("answered", "estimate"), expected.text
    assert (answer.status, answer.text, answer.notes) == (expected.status, expected.text, expected.notes)
    tables = [(table["columns"], nearly(table["rows"])) for table in expected.to_dict()["tables"]]
    assert [(table["columns"], table["rows"]) for table in answer.to_dict()["tables"]] == tables
    assert sum(ran.rows for ran in answer.steps[0].queries) < 75_000  # of 150,000 lines: they stay in the warehouse


@slow
@pytest.mark.parametrize("case", bundled_cases("retailer"), ids=lambda case: case.ask[-1])
def test_the_scorecard_is_marked_as_on_duckdb(case, warehouse, shop):
    runs = {analyst: start_run(analyst) for analyst in (shop, warehouse)}
    for analyst, run in runs.items():
        list(carry_out(run, [case], partial(Analyst, analyst.dataset, "builtin")))
    [expected], [outcome] = (run.outcomes for run in runs.values())
    assert (outcome.mark, outcome.text, outcome.actual) == (expected.mark, expected.text, nearly(expected.actual))


@slow
def test_a_shown_query_runs_again_as_free_sql(warehouse):
    for arguments in CALLS["query_metric"][1::4]:
        shown = warehouse.call("query_metric", **arguments).steps[0].queries[0]
        assert len(warehouse.call("run_sql", query=shown.text).tables[0].rows) == shown.rows


@slow
def test_free_sql_is_capped_and_gets_hints(warehouse, shop):
    [(lines,)] = shop.call("run_sql", query="SELECT count(*) FROM sales").tables[0].rows
    whole = f"{lines:,}" if warehouse.dataset.engine.dialect == "postgres" else "more than 5,000"
    assert f"first 5,000 of {whole} rows" in warehouse.call("run_sql", query="SELECT * FROM sales; -- all").text
    assert "nearest columns are revenue" in warehouse.call("run_sql", query="SELECT revnue FROM sales").text
    assert warehouse.call("run_sql", query="SELECT '100% :a \\' AS t").tables[0].rows == [("100% :a \\",)]


@slow
def test_the_engine_alone_is_read_only_even_for_a_user_who_may_write(url, postgres, monkeypatch):
    if url.drivername == "postgresql":
        with psycopg.connect(text_of(postgres[1])) as owner:
            owner.execute(f"CREATE USER writer PASSWORD '{url.password}'; GRANT ALL ON sales, operations TO writer")
            owner.execute("GRANT ALL ON SCHEMA public TO writer")
        url = url.set(username="writer")
    engine = opened(url, monkeypatch).dataset.engine
    before = engine.run("SELECT count(*) FROM sales").rows
    writes = [
        "INSERT INTO sales SELECT * FROM sales",
        "DROP TABLE sales",
        "CREATE TABLE copied AS SELECT 1 AS n",
        "WITH gone AS (DELETE FROM sales RETURNING 1) SELECT * FROM gone",
        "SELECT 1; COMMIT; DELETE FROM sales",
    ]
    for sql in writes:
        with pytest.raises(AnalystError):
            engine.run(sql)
        with pytest.raises(AnalystError):
            engine.run_untrusted(sql, 10)
    with pytest.raises(Refused):
        engine.run("INSERT INTO sales SELECT * FROM sales")
    for sql in ("SET SESSION query_max_run_time = '1d'", "SET statement_timeout = 0"):
        with pytest.raises(AnalystError):
            engine.run_untrusted(sql, 10)
    assert engine.run("SELECT count(*) FROM sales").rows == before


@slow
def test_a_runaway_is_stopped_by_the_server(url):
    engine = warehouse_engine.WarehouseEngine(url, ["sales"], seconds=1)
    with pytest.raises(AnalystError, match="time limit of 1 seconds"):
        engine.run("SELECT sum(a.revenue * b.revenue * c.revenue) FROM sales a, sales b, operations o, sales c")
    assert engine.run("SELECT 1").rows == [(1,)]
    engine.close()


@slow
def test_postgres_cannot_be_made_to_read_a_file(postgres, untouched, monkeypatch):
    for url in postgres:
        analyst = opened(url, monkeypatch)
        with pytest.raises(Refused) as refusal:
            analyst.dataset.engine.run_untrusted(untouched.fill("SELECT pg_read_file('{folder}/secret.csv')"), 10)
        assert SECRET not in str(refusal.value)
        assert analyst.call("query_metric").status == "answered"
    assert "can only SELECT" in analyst.call("run_sql", query="SELECT 1").text


@slow
def test_free_sql_reads_only_the_models_tables(postgres, monkeypatch):
    with psycopg.connect(text_of(postgres[1])) as owner:
        owner.execute(f"CREATE TABLE payroll AS SELECT '{SECRET}' AS word; GRANT SELECT ON payroll TO reader")
    assert "no table called" in opened(postgres[0], monkeypatch).call("run_sql", query="SELECT * FROM payroll").text


@slow
def test_init_drafts_a_model_that_answers(url, shop, tmp_path, monkeypatch):
    monkeypatch.setenv("ANALYST_WAREHOUSE_URL", text_of(url))
    table = "public.sales" if url.drivername == "postgresql" else "memory.default.sales"
    command = ["init", table, "--output", str(tmp_path / "model.yaml")]
    assert "revenue = sum(revenue)" in CliRunner().invoke(app, command).output
    drafted = opened(url, monkeypatch, tmp_path / "model.yaml")
    question = "Revenue and orders by region in 2025"
    assert drafted.ask(question).to_dict()["tables"][0]["rows"] == nearly(shop.ask(question).tables[0].rows)
    assert drafted.call("run_sql", query=f"SELECT count(*) FROM {table}").status == "answered"
    assert "already exists" in CliRunner().invoke(app, command).output
    assert "no table 'nowhere'" in CliRunner().invoke(app, ["init", "nowhere", "--output", str(tmp_path / "x")]).output


@slow
@pytest.mark.parametrize("table", ["takings", "public.takings_kept"])
def test_money_columns_and_materialized_views_are_read(table, postgres, tmp_path, monkeypatch):
    with psycopg.connect(text_of(postgres[1])) as owner:
        owner.execute("""
            CREATE TABLE IF NOT EXISTS takings AS SELECT day::date AS date, region, revenue::money, cost::money
            FROM (VALUES ('2025-01-05', 'North', 1200.50, 200), ('2025-02-06', 'South', 20.25, 5),
                ('2025-02-07', 'South', -10, 0)) AS given (day, region, revenue, cost);
            CREATE MATERIALIZED VIEW IF NOT EXISTS takings_kept AS TABLE takings;
            GRANT SELECT ON takings, takings_kept TO reader""")
    monkeypatch.setenv("ANALYST_WAREHOUSE_URL", text_of(postgres[0]))
    assert CliRunner().invoke(app, ["init", table, "--output", str(tmp_path / "model.yaml")]).exit_code == 0
    drafted = opened(postgres[0], monkeypatch, tmp_path / "model.yaml")
    assert drafted.ask("Revenue by region").tables[0].rows == [("North", 1200.5), ("South", 10.25)]
    assert drafted.ask("Margin % in January 2025").tables[0].rows == [(pytest.approx(100 * 1000.5 / 1200.5),)]
    assert drafted.call("run_sql", query=f"SELECT avg(revenue) FROM {table} WHERE cost > 0").tables[0].rows == [
        (610.375,)
    ]


@slow
def test_a_wrong_password_is_not_repeated(postgres, monkeypatch):
    with pytest.raises(BadData, match="password authentication failed") as failure:
        opened(postgres[0].set(password=SECRET), monkeypatch)
    assert SECRET not in str(failure.value)


@pytest.mark.parametrize(
    ("address", "words"),
    [
        ("postgresql://me:{secret}@127.0.0.1:{port}/shop", "cannot be reached"),
        ("postgres://me@127.0.0.1:{port}/shop?password={secret}", "cannot be reached"),
        ("trino://me:{secret}@127.0.0.1:{port}/shop/sales", "cannot be reached"),
        ("trino://me@127.0.0.1:{port}/shop/sales", "cannot be reached"),
        ("postgresql://me:p@{secret}@127.0.0.1:{port}/shop", "%40"),
        ("postgresql://127.0.0.1:{secret}/shop", "not a PostgreSQL or Trino URL"),
        ("sqlite:///{secret}", "not a PostgreSQL or Trino URL"),
    ],
)
def test_a_bad_address_gets_a_clear_error_with_no_password(address, words, monkeypatch):
    with socket.socket() as deaf, pytest.raises(BadData, match=words) as failure:
        deaf.bind(("127.0.0.1", 0))
        opened(address.format(secret=SECRET, port=deaf.getsockname()[1]), monkeypatch)
    assert SECRET not in str(failure.value)


def test_only_the_settings_can_name_a_warehouse(untouched, monkeypatch):
    address = untouched.fill(f"postgresql://me:{SECRET}@127.0.0.1:{{port}}/shop")
    with pytest.raises(BadData, match="settings") as failure:
        open_dataset(address)
    assert SECRET not in str(failure.value)
    monkeypatch.setenv("ANALYST_WAREHOUSE_EU_URL", address)
    with pytest.raises(BadData, match="ANALYST_WAREHOUSE_EU_MODEL is not set"):
        open_dataset("eu")
