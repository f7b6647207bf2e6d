"""One made-up business as plain Python values, from which tests work out the right figures, and ways to save tables."""

import csv
import random
import sqlite3
from collections import defaultdict
from contextlib import closing
from datetime import date, timedelta
from types import SimpleNamespace as Row

import duckdb
import pyarrow

from tests.files.making import workbook

_random = random.Random(7)
COUNTRIES = [Row(id=n, name=name) for n, name in enumerate(["Norway", "Chile", "Kenya"], 1)]
CATEGORIES = [Row(id=n, name=name) for n, name in enumerate(["Lamps", "Rugs", "Vases"], 1)]
SHIPPERS = [Row(id=n, name=name) for n, name in enumerate(["Swift", "Steady", "Slow"], 1)]
SUPPLIERS = [Row(id=n, name=f"Works {n}", country=COUNTRIES[n % 3]) for n in range(1, 4)]
STAFF = [Row(id=n, first=f"Rep{n}", last=f"Seller{n}", country=COUNTRIES[0]) for n in range(1, 5)]
PRODUCTS = [
    Row(
        id=n,
        name=f"Model {chr(64 + n)}",
        price=4 * n + 0.5,
        cost=2 * n + 0.25,
        stock=3 * n,
        category=CATEGORIES[n % 3],
        supplier=SUPPLIERS[n % 2],
    )
    for n in range(1, 13)
]
CUSTOMERS = [
    Row(
        id=n,
        name=f"Buyer {chr(64 + n)}",
        country=COUNTRIES[n % 3],
        since=date(2022, 1, 13) + timedelta(9 * n),
        rep=STAFF[n % 4],
    )
    for n in range(1, 16)
]
UNSOLD, IDLE = PRODUCTS[-1], CUSTOMERS[-1]
ORDERS = [
    Row(
        id=n,
        day=date(2024, 1, 13) + timedelta(4 * n),
        customer=_random.choice(CUSTOMERS[:-1]),
        rep=_random.choice(STAFF),
        shipper=_random.choice(SHIPPERS),
        freight=_random.randrange(100, 2000) / 100,
    )
    for n in range(1, 61)
]
LINES = [
    Row(
        order=order,
        place=place,
        product=product,
        units=_random.randint(1, 6),
        price=product.price - _random.choice([0, 0.5]),
    )
    for order in ORDERS
    for place, product in enumerate(_random.sample(PRODUCTS[:-1], _random.randint(1, 4)), 1)
]
for _id, _line in enumerate(LINES, 1):
    _line.id, _line.amount = _id, _line.units * _line.price
for _order in ORDERS:
    _order.amount = sum(line.amount for line in LINES if line.order is _order)
# Most orders are paid in two equal halves, a month apart.
PAYMENTS = [
    Row(
        order=order,
        day=order.day + timedelta(30 * half),
        amount=order.amount / 2,
        method=["Card", "Cash"][order.id % 2],
    )
    for order in ORDERS[:50]
    for half in (1, 2)
]
for _id, _payment in enumerate(PAYMENTS, 1):
    _payment.id = _id


def added_up(rows, key, figure=lambda row: row.amount):
    found = defaultdict(float)
    for row in rows:
        found[key(row)] += figure(row)
    return {name: round(amount, 6) for name, amount in found.items()}


def table(headers, rows, cells):
    return [[header.strip() for header in headers.split(",")], *(list(cells(row)) for row in rows)]


def as_folder(folder, tables):
    (folder := folder / "company").mkdir(parents=True)
    for title, rows in tables.items():
        with (folder / f"{title}.csv").open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows(rows)
    return folder


def as_workbook(folder, tables):
    return workbook(folder, tables, "company.xlsx")


def as_sqlite(folder, tables, keys=None):
    """`keys` has the clauses that declare each table's keys."""
    with closing(sqlite3.connect(path := folder / "company.db")) as database, database:
        for title, (headers, *rows) in tables.items():
            parts = [*(f'"{header}"' for header in headers), *(keys or {}).get(title, ())]
            database.execute(f'CREATE TABLE "{title}" ({", ".join(parts)})')
            cells = ([str(cell) if isinstance(cell, date) else cell for cell in row] for row in rows)
            database.executemany(f'INSERT INTO "{title}" VALUES ({", ".join("?" * len(headers))})', cells)
    return path


def as_duckdb(folder, tables):
    with duckdb.connect(path := folder / "company.duckdb") as database:
        for title, (headers, *rows) in tables.items():
            database.register("given", pyarrow.table(list(map(list, zip(*rows, strict=True))), names=headers))
            database.execute(f'CREATE TABLE "{title}" AS FROM given')
    return path
