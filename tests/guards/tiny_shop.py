"""A tiny shop for the guards' tests, beside a secret file and a loopback server that must both stay untouched."""

import socket
from dataclasses import dataclass
from pathlib import Path
from select import select

import duckdb
import pytest

from analyst.datasets.dataset import Dataset
from analyst.engines.duckdb_engine import DuckDBEngine
from analyst.semantic.model import SemanticModel

SECRET = "canary-5581"
TABLES = """
    CREATE TABLE sales AS FROM (VALUES
        (1, 1, DATE '2024-01-05', 'Bike', 100.0::DOUBLE), (2, 1, '2024-01-05', 'Bell', 10),
        (3, 2, '2024-02-09', 'Bike', 200), (4, 2, '2024-02-09', 'Lock', 30), (5, 2, '2024-02-09', 'Bell', 20),
        (6, 3, '2024-03-31', 'Lock', 40), (7, 4, '2024-04-30', 'Bike', 300)
    ) AS t(line, order_id, date, product, revenue);
    CREATE TABLE orders AS FROM (VALUES (1, 5.0, 110), (2, 8.0, 250), (3, 5.0, 40), (4, 2.5, 300))
        AS t(order_id, freight, subtotal);
    CREATE TABLE order_reasons AS FROM (VALUES (1, 1), (1, 2), (2, 1)) AS t(order_id, reason_id);
"""
MODEL = """
name: tiny
title: Tiny
currency: USD
facts: {sales: {table: sales, date: date, label: order lines}}
metrics:
  revenue: {label: revenue, fact: sales, sum: revenue, unit: money}
  orders: {label: orders, fact: sales, distinct: order_id, unit: count}
  basket: {label: basket size, fact: sales, ratio: [revenue, orders], unit: money}
dimensions: {product: {label: product, column: product, facts: [sales]}}
raw_tables: {orders: {description: One row an order., totals: [freight, subtotal]}}
"""


def cases(name):
    lines = (Path(__file__).parent / "cases" / name).read_text("utf-8").splitlines()
    return [line for line in lines if line and not line.startswith(("--", "#"))]


def some_by_default(lines, step):
    """For cases that each start a process: most wait for `make test-all`."""
    return [pytest.param(line, marks=[pytest.mark.slow] * bool(n % step)) for n, line in enumerate(lines)]


def tiny_dataset(path):
    with duckdb.connect(path) as connection:
        connection.execute(TABLES)
    return Dataset(SemanticModel.from_yaml(MODEL), DuckDBEngine(path))


@dataclass
class Surroundings:
    folder: Path
    listener: socket.socket
    dataset: Dataset

    def fill(self, text):
        port = self.listener.getsockname()[1]
        places = {"folder": self.folder, "database": self.dataset.engine.path, "server": f"http://127.0.0.1:{port}"}
        for name, place in {**places, "port": port}.items():
            text = text.replace(f"{{{name}}}", str(place))
        return text

    def state(self):
        files = {path: (path.stat().st_mode, path.is_file() and path.read_bytes()) for path in self.folder.rglob("*")}
        was_reached = bool(select([self.listener], [], [], 0)[0])
        return files, was_reached
