"""How long a CSV takes to import, and how that grows: python -m benchmarks.imports [ROWS...]"""

import os
import sys
import tempfile
import time
from pathlib import Path

import duckdb

from analyst import Analyst, open_files

# Twelve columns, with day-first dates and amounts such as "$1,234.50", so that the cleaning is timed too.
ROWS = """
    SELECT *, format('${{:,.2f}}', "Quantity" * "Unit Price" * (1 - "Discount")) AS "Sales" FROM (SELECT
        'SO-' || i // 3 AS "Order ID",
        strftime(DATE '2022-01-01' + (i // 3 * 3000 // {rows})::int, '%d/%m/%Y') AS "Order Date",
        'Customer ' || hash(i // 3) % 20000 AS "Customer",
        ['North', 'South', 'East', 'West'][1 + (hash(i // 3) % 4)::int] AS "Region",
        ['Web', 'Shop'][1 + i // 3 % 2] AS "Channel",
        'Category ' || hash(i) % 500 % 8 AS "Category",
        'Product ' || hash(i) % 500 AS "Product",
        1 + i % 7 AS "Quantity",
        5 + hash(i) % 500 * 1.4 AS "Unit Price",
        i % 4 * 0.05 AS "Discount",
        (1 + i % 7) * (hash(i) % 500) * 0.9 AS "Cost"
    FROM range({rows}) AS numbers(i))
"""


def measure(rows: int, folder: Path) -> str:
    path, select = folder / f"{rows}.csv", ROWS.format(rows=rows)
    duckdb.sql(select).write_csv(str(path))
    [(expected,)] = duckdb.sql(
        f'SELECT sum("Quantity" * "Unit Price" * (1 - "Discount"))::double FROM ({select})'
    ).fetchall()
    wall, cpu = time.perf_counter(), time.process_time()
    dataset = open_files(path)
    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    [[found]] = Analyst(dataset).call("query_metric", metrics="revenue").to_dict()["tables"][0]["rows"]
    if abs(found - expected) > 1e-9 * expected:
        raise SystemExit(f"Revenue was read as {found:,.2f}, and is {expected:,.2f}.")
    return f"{rows:>10,} rows  {path.stat().st_size / 1e6:6.0f} MB  {wall:6.1f} s  ({cpu:.1f} s of CPU)"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["ANALYST_HOME"] = scratch
        measure(3000, Path(scratch))  # loads the libraries
        for count in sys.argv[1:] or (100_000, 1_000_000):
            print(measure(int(count), Path(scratch)))
