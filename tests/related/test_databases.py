"""A database file is read as it stands, is never changed, and has none of its code run."""

import sqlite3
from contextlib import closing

import duckdb
import pytest

from analyst import Analyst, open_files
from analyst.errors import BadData
from tests.files.making import split, text_file, total
from tests.related.business import as_duckdb, as_sqlite

SALES = {"sales": [["day", "region", "amount"], ["2024-01-15", "North", 1.125], ["2024-02-15", "South", 20.0]]}


def everything_in(folder):
    return {path.name: (path.read_bytes(), path.stat().st_mtime_ns) for path in folder.iterdir()}


@pytest.mark.parametrize("form", [as_sqlite, as_duckdb])
def test_the_file_and_its_folder_stay_as_they_were(form, tmp_path):
    path = form(tmp_path, SALES)
    before = everything_in(tmp_path)
    assert split(path, "region") == {"North": 1.125, "South": 20}
    assert Analyst(path).call("run_sql", query="DELETE FROM sales").status == "refused"
    assert everything_in(tmp_path) == before


def test_rows_that_a_running_program_has_only_logged_are_read(tmp_path):
    path = as_sqlite(tmp_path, SALES)
    with closing(sqlite3.connect(path, isolation_level=None)) as running:
        running.execute("PRAGMA journal_mode = WAL")
        for added in (1, 2):
            running.execute(f"INSERT INTO sales VALUES ('2024-03-1{added}', 'North', 100)")
            before = everything_in(tmp_path)
            assert total(path) == 21.125 + 100 * added
            assert everything_in(tmp_path) == before


def test_declared_keys_link_what_no_header_would(tmp_path):
    tables = {
        "t_sales": [["day", "who", "amount"], ["2024-01-15", 2, 5], ["2024-01-16", 1, 7], ["2024-01-17", 2, 1]],
        "customers": [["k", "name"], [1, "Ash"], [2, "Elm"]],
        "colours": [["k", "name"], [1, "Red"], [2, "Blue"]],
    }
    keys = {"customers": ["PRIMARY KEY (k)"], "t_sales": ["FOREIGN KEY (who) REFERENCES Customers"]}
    assert split(as_sqlite(tmp_path, tables, keys), "customer") == {"Elm": 6, "Ash": 7}


def test_duckdb_s_declared_keys_and_schemas_are_read(tmp_path):
    with duckdb.connect(path := tmp_path / "company.duckdb") as database:
        database.execute(
            """
            CREATE SCHEMA shop; CREATE TABLE shop.customers (k int PRIMARY KEY, name text, photo blob, tags text[]);
            CREATE TABLE shop.sales (day timestamp, who int REFERENCES shop.customers (k), amount decimal(9, 3));
            INSERT INTO shop.customers VALUES (1, 'Ash', 'x', ['a']), (2, 'Elm', NULL, NULL);
            INSERT INTO shop.sales VALUES ('2024-01-15 23:30', 2, 1.234), ('2024-01-16', 1, 7)"""
        )
    assert split(path, "customer") == {"Elm": 1.234, "Ash": 7}


def test_no_view_macro_or_computed_column_of_a_duckdb_file_is_run(tmp_path):
    private = text_file(tmp_path, "day,region,amount\n2024-01-15,Private,1000\n", "private.txt")
    (folder := tmp_path / "given").mkdir()
    with duckdb.connect(path := as_duckdb(folder, SALES)) as database:
        database.execute(f"""
            CREATE VIEW orders AS FROM read_csv('{private}');
            CREATE TABLE notes (n int, loud AS (CASE WHEN n > 0 THEN error('it ran') END));
            INSERT INTO notes VALUES (0); UPDATE notes SET n = 1;
            CREATE MACRO duckdb_columns() AS TABLE FROM read_csv('{private}');
            CREATE MACRO "left"(text, size) AS (SELECT max(region) FROM read_csv('{private}'))""")
    analyst = Analyst(path, planner="builtin")
    assert split(analyst.dataset, "region") == {"North": 1.125, "South": 20}
    assert "Private" not in str(analyst.call("run_sql", query="SELECT * FROM orders").to_dict())


def test_no_view_or_computed_column_of_a_sqlite_file_is_run(tmp_path):
    with closing(sqlite3.connect(path := as_sqlite(tmp_path, SALES))) as database:
        database.executescript("""
            CREATE VIEW orders AS WITH RECURSIVE endless(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM endless)
                SELECT n FROM endless;
            ALTER TABLE sales ADD doubled AS (amount * 2);
            CREATE TABLE "odd ""name""; DROP TABLE sales" ("a ""b" text, picture blob);
            INSERT INTO "odd ""name""; DROP TABLE sales" VALUES (CAST(x'ff41' AS text), x'00ff');
            CREATE TABLE empty (id)""")
    data = open_files(path)
    assert total(data) == 21.125
    assert data.manifest.contents.columns == ("day", "region", "amount")


def test_dates_that_are_kept_as_seconds_are_dates(tmp_path):
    tables = {"orders": [["id", "created_at", "total"], [1, 1705312800, 5], [2, 1707991200, 7]]}
    assert split(as_sqlite(tmp_path, tables), "month") == {"2024-01": 5, "2024-02": 7}


@pytest.mark.parametrize("form", [as_sqlite, as_duckdb])
def test_a_damaged_database_is_named(form, tmp_path):
    path = form(tmp_path, SALES)
    content = path.read_bytes()
    path.write_bytes(content[:100] + b"\x07" * (len(content) - 100))
    with pytest.raises(BadData, match=f"The database {path.name} cannot be read"):
        Analyst(path)


def test_a_database_of_views_alone_says_so(tmp_path):
    with duckdb.connect(path := tmp_path / "views.duckdb") as database:
        database.execute("CREATE VIEW sales AS SELECT DATE '2024-01-15' AS day, 5 AS amount")
    with pytest.raises(BadData, match="views are never run"):
        Analyst(path)
