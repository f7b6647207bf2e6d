"""A model drafted from a whole schema of a real PostgreSQL server on loopback."""

import uuid
from datetime import date

import psycopg
import pytest
import yaml
from typer.testing import CliRunner

from analyst.cli import app
from analyst.errors import BadData
from tests.files.making import split, total
from tests.guards.test_warehouses import opened, postgres, text_of  # noqa: F401
from tests.related import layouts
from tests.related.business import LINES, ORDERS, PAYMENTS, added_up

pytestmark = pytest.mark.slow

TYPES = {int: "integer", float: "numeric(12, 4)", str: "varchar(40)", date: "date", uuid.UUID: "uuid"}


@pytest.fixture
def drafted(postgres, tmp_path, monkeypatch):  # noqa: F811
    def draft(schema, tables, more=""):
        with psycopg.connect(text_of(postgres[1])) as owner:
            owner.execute(f"CREATE SCHEMA {schema}; SET search_path = {schema}")
            for title, (headers, *rows) in tables.items():
                columns = (f'"{header}" {TYPES[type(cell)]}' for header, cell in zip(headers, rows[0], strict=True))
                owner.execute(f'CREATE TABLE "{title}" ({", ".join(columns)})')
                owner.cursor().executemany(f'INSERT INTO "{title}" VALUES ({", ".join(["%s"] * len(headers))})', rows)
            owner.execute(f"{more}; GRANT USAGE ON SCHEMA {schema} TO reader")
            owner.execute(f"GRANT SELECT ON ALL TABLES IN SCHEMA {schema} TO reader")
        monkeypatch.setenv("ANALYST_WAREHOUSE_URL", text_of(postgres[0]))
        result = CliRunner().invoke(
            app, ["init", schema, "--output", str(tmp_path / "model.yaml")], catch_exceptions=False
        )
        assert result.exit_code == 0, result.output
        return opened(postgres[0], monkeypatch, tmp_path / "model.yaml")

    return draft


@pytest.mark.parametrize("layout", [layouts.trader, layouts.web_framework])
def test_a_schema_is_linked_and_answers_as_its_files_would(layout, drafted):
    analyst = drafted(layout.__name__, layout())
    data = analyst.dataset
    assert split(data, "category") == added_up(LINES, lambda line: line.product.category.name)
    assert split(data, "month") == added_up(LINES, lambda line: f"{line.order.day:%Y-%m}")
    freight = added_up(ORDERS, lambda order: order.customer.name, lambda order: order.freight)
    assert split(data, "customer", "freight") == pytest.approx(freight)
    assert analyst.call("run_sql", query=f"SELECT count(*) FROM {data.model.entities['product'].table}").tables[
        0
    ].rows == [(12,)]
    if layout is layouts.web_framework:
        assert split(data, "method", "payment amount") == added_up(PAYMENTS, lambda paid: paid.method)


def test_declared_keys_of_any_type_are_followed_and_a_view_may_only_read(drafted, postgres, tmp_path, monkeypatch):  # noqa: F811
    ash, elm = uuid.uuid4(), uuid.uuid4()
    tables = {
        "customers": [["id", "name"], [ash, "Ash"], [elm, "Elm"]],
        "sales": [["day", "who", "amount"], [date(2024, 1, 15), ash, 5.5], [date(2024, 1, 16), elm, 7.0]],
    }
    keys = """ALTER TABLE customers ADD PRIMARY KEY (id);
        ALTER TABLE sales ALTER amount TYPE money, ADD FOREIGN KEY (who) REFERENCES customers"""
    data = drafted("keyed", tables, keys).dataset
    assert (split(data, "customer"), total(data)) == ({"Ash": 5.5, "Elm": 7}, 12.5)
    model = yaml.safe_load((path := tmp_path / "model.yaml").read_text())
    model["views"]["sales_facts"] = "WITH gone AS (DELETE FROM keyed.sales RETURNING day) SELECT day FROM gone"
    path.write_text(yaml.safe_dump(model))
    with pytest.raises(BadData, match="The view sales_facts"):
        opened(postgres[0], monkeypatch, path)
