"""A data set of a few hundred rows, made to trip a compiler up.

It has blanks in every kind of column, ties, refunds that cancel a sale but for rounding, months with no rows, a leap
day, times of day, two customers of one name, a quote in a name, products that never sold, tables that cover different
days, snapshots, and rows that run from a start to an end.
"""

import random
from datetime import date, datetime, timedelta

import duckdb

from analyst.datasets.dataset import Dataset
from analyst.engines.duckdb_engine import DuckDBEngine
from analyst.semantic.model import SemanticModel

FISCAL_START = 4
COLUMNS = {
    "lines": "date TIMESTAMP, order_id INTEGER, customer TEXT, customer_id INTEGER, region TEXT, channel TEXT, "
    "product TEXT, category TEXT, units INTEGER, revenue DOUBLE, cost DOUBLE",
    "purchases": "date DATE, product TEXT, category TEXT, region TEXT, spend DOUBLE",
    "stock_counts": "date DATE, product TEXT, category TEXT, region TEXT, on_hand INTEGER",
    "plans": "date DATE, ended DATE, customer TEXT, customer_id INTEGER, region TEXT, fee DOUBLE",
    "catalogue": "product TEXT, category TEXT, list_price DOUBLE",
}
MODEL = f"""
name: awkward
title: Awkward
currency: USD
fiscal_year_start: {FISCAL_START}
facts:
  sales: {{table: lines, date: date, label: order lines}}
  purchasing: {{table: purchases, date: date, label: purchases}}
  stocktaking: {{table: stock_counts, date: date, label: stock counts}}
  subscriptions: {{table: plans, date: date, label: subscriptions}}
metrics:
  revenue: {{label: revenue, fact: sales, sum: revenue, unit: money}}
  cost: {{label: cost, fact: sales, sum: cost, unit: money}}
  units: {{label: units, fact: sales, sum: units, unit: count}}
  orders: {{label: orders, fact: sales, distinct: order_id, unit: count}}
  customers: {{label: customers, fact: sales, distinct: customer_id, unit: count}}
  avg_order_value: {{label: average order value, fact: sales, ratio: [revenue, orders], unit: money}}
  cost_pct: {{label: cost %, fact: sales, ratio: [cost, revenue], unit: percent}}
  spend: {{label: spend, fact: purchasing, sum: spend, unit: money}}
  stock: {{label: stock, fact: stocktaking, sum: on_hand, balance: true, unit: count}}
  mrr: {{label: MRR, fact: subscriptions, sum: fee, until: ended, unit: money}}
  subscribers: {{label: subscribers, fact: subscriptions, distinct: customer_id, until: ended, unit: count}}
dimensions:
  region: {{label: region, column: region, facts: [sales, purchasing, stocktaking, subscriptions]}}
  channel: {{label: channel, column: channel, facts: [sales]}}
  category: {{label: category, plural: categories, column: category, facts: [sales, purchasing, stocktaking]}}
  product: {{label: product, column: product, parent: category, facts: [sales, purchasing, stocktaking]}}
  customer: {{label: customer, column: customer, key: customer_id, facts: [sales, subscriptions]}}
  customer_id: {{label: customer id, column: customer_id, hidden: true, facts: [sales, subscriptions]}}
  order_id: {{label: order, column: order_id, hidden: true, facts: [sales]}}
entities:
  product:
    table: catalogue
    dimensions: [category]
    attributes: {{list_price: {{label: list price, column: list_price, unit: money}}}}
"""

SOLD = [
    ("Axe", "Tools", 30.3),
    ("Saw 50%", "Tools", 20.2),
    ("Saw_Blade", "Tools", 10.1),
    ("Kite", "Toys", 10.1),
    ("Top", "Toys", None),
    ("Baker's Tin", None, 50.0),
]
UNSOLD = [("Drill", "Tools", 100.0), ("Yacht", "Boats", 999.0)]
CUSTOMERS = [*enumerate(["Ann", "Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "O'Neil", "Pat"], 1), (None, None)]
REGIONS = ["East", "North", "West", None]
CHANNELS = ["Shop", "Web"]
EMPTY_MONTHS = {(2023, 5), (2024, 7), (2024, 8)}
EDGE_DAYS = ["2023-01-01", "2023-02-28", "2023-03-31", "2023-12-31", "2024-01-01", "2024-01-31", "2024-02-29"]
LAST_DAY = date(2025, 3, 20)


def _days(chance, count, first, last):
    drawn = (first + timedelta(chance.randrange((last - first).days)) for _ in range(count))
    return [first, *(day for day in drawn if (day.year, day.month) not in EMPTY_MONTHS), last]


def _lines(chance):
    days = [*_days(chance, 50, date(2023, 1, 1), LAST_DAY), *map(date.fromisoformat, [*EDGE_DAYS, "2024-03-31"])]
    for order, day in enumerate(sorted(days), 1):
        # Customers come and go, so that there are cohorts and churn.
        key, name = chance.choice([*CUSTOMERS[order // 15 : 4 + order // 6], CUSTOMERS[-1]])
        moment = datetime(day.year, day.month, day.day, chance.choice([0, 9, 23]), chance.choice([0, 59]))
        head = (moment, order, name, key, chance.choice(REGIONS), chance.choice(CHANNELS))
        for product, category, price in chance.choices([*SOLD, (None, None, 5.0)], k=chance.randint(1, 3)):
            units = chance.choice([1, 1, 1, 2, 3, 0, -1])
            revenue = price and round(price * units, 2)
            yield (*head, product, category, units, revenue, chance.choice([10.0, 10.0, 0.1, 25.5, None]))
    refunded = (datetime(2024, 10, 15), 99, "Zed", 99, "East", "Web")
    for (product, category, price), units in zip(SOLD, (-1, 1, 1), strict=False):
        yield (*refunded, product, category, units, price * units, 0.1)


def _purchases(chance):
    for day in _days(chance, 30, date(2023, 7, 1), date(2025, 5, 31)):
        product, category, _ = chance.choice([*SOLD[1:], UNSOLD[0]])
        yield day, product, category, chance.choice([*REGIONS, "South"]), chance.choice([10.1, 20.2, 100.0, -10.1])


def _stock_counts(chance):
    for day in sorted({*_days(chance, 22, date(2023, 1, 1), LAST_DAY)}):
        for product, category, _ in chance.sample(SOLD[:4] + UNSOLD[:1], 3):
            yield day, product, category, chance.choice(REGIONS), chance.choice([0, 5, 5, 12, 40])


def _plans(chance):
    for day in [*_days(chance, 16, date(2023, 1, 1), LAST_DAY), date(2023, 12, 1), date(2023, 12, 31)]:
        key, name = chance.choice(CUSTOMERS)
        ended = day + timedelta(chance.choice([0, 1, 30, 31, 200, 400, 900]))
        yield day, ended if ended <= LAST_DAY else None, name, key, chance.choice(REGIONS), chance.choice([9.9, 20.0])


def _records(table, rows):
    names = [column.split()[0] for column in COLUMNS[table].split(", ")]
    return [dict(zip(names, row, strict=True)) for row in rows]


_MAKERS = {"lines": _lines, "purchases": _purchases, "stock_counts": _stock_counts, "plans": _plans}
TABLES = {table: _records(table, make(random.Random(table))) for table, make in _MAKERS.items()}
TABLES["catalogue"] = _records("catalogue", SOLD + UNSOLD)


def open_awkward(folder):
    path = folder / "awkward.duckdb"
    with duckdb.connect(path) as connection:
        for table, rows in TABLES.items():
            connection.execute(f"CREATE TABLE {table} ({COLUMNS[table]})")
            marks = ", ".join("?" * len(rows[0]))
            connection.executemany(f"INSERT INTO {table} VALUES ({marks})", [list(row.values()) for row in rows])
    return Dataset(SemanticModel.from_yaml(MODEL), DuckDBEngine(path))
