"""The time and peak memory of an import: python -m benchmarks.imports [SHAPE, FILE or DATA SET]...

A shape is ROWS[xCOLUMNS][.xlsx or .parquet], such as 300x500. Each import runs in a process of its own.
"""

import os
import re
import resource
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import TypeVar

import duckdb
import xlsxwriter

from analyst import Analyst

T = TypeVar("T")

COLUMNS = 12
SHAPES = ["100000", "1000000", "2000000", "300x500", "200000.xlsx"]
SHAPE = re.compile(r"(\d+)(?:x(\d+))?(\.xlsx|\.parquet)?")
# Day-first dates and amounts such as "$1,234.50", so that the cleaning is timed too.
ROWS = """
    SELECT *, format('${{:,.2f}}', "Quantity" * "Unit Price" * (1 - "Discount")) AS "Sales" FROM (SELECT
        'SO-' || i // 3 AS "Order ID",
        strftime(DATE '2022-01-01' + (i // 3 * 3000 // {rows})::int, '%d/%m/%Y') AS "Order Date",
        'Customer ' || hash(i // 3) % ({rows} // 5) AS "Customer",
        ['North', 'South', 'East', 'West'][1 + (hash(i // 3) % 4)::int] AS "Region",
        ['Web', 'Shop'][1 + i // 3 % 2] AS "Channel",
        'Category ' || hash(i) % ({rows} // 50) % 8 AS "Category",
        'Product ' || hash(i) % ({rows} // 50) AS "Product",
        1 + i % 7 AS "Quantity",
        5 + hash(i) % 500 * 1.4 AS "Unit Price",
        i % 4 * 0.05 AS "Discount",
        (1 + i % 7) * (hash(i) % 500) * 0.9 AS "Cost" {more}
    FROM range({rows}) AS numbers(i))
"""


def make(path: Path, rows: int, columns: int) -> float:
    """Write the file, and give its revenue."""
    more = "".join(
        f', hash(i, {n}) % 1000 / 10 AS "Measure {n}"' if n % 2 else f""", 'v' || hash(i, {n}) % 9 AS "Label {n}\""""
        for n in range(columns - COLUMNS)
    )
    table = duckdb.sql(ROWS.format(rows=rows, more=more))
    if path.suffix == ".csv":
        table.write_csv(str(path))
    elif path.suffix == ".parquet":
        table.write_parquet(str(path))
    else:
        with xlsxwriter.Workbook(path) as book:
            sheet = book.add_worksheet()
            for line, row in enumerate([table.columns, *table.fetchall()]):
                sheet.write_row(line, 0, row)
    return float(table.aggregate('sum("Quantity" * "Unit Price" * (1 - "Discount"))').fetchall()[0][0])


def measure(source: Path, expected: float | None = None) -> str:
    from analyst.datasets.files import importing  # noqa: F401  (loading the libraries is not timed)

    wall, cpu = time.perf_counter(), time.process_time()
    analyst = Analyst(str(source))
    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    metric = analyst.dataset.model.default_metric()
    [[found]] = analyst.call("query_metric", metrics=metric).to_dict()["tables"][0]["rows"]
    if expected is not None and abs(found - expected) > 1e-9 * expected:
        raise SystemExit(f"Revenue was read as {found:,.2f}, and is {expected:,.2f}.")
    size = f"{source.stat().st_size / 1e6:6.0f} MB" if source.is_file() else ""
    figures = f"{wall:6.1f} s  ({cpu:.1f} s of CPU)  peak {peak / 1e6:5.0f} MB  {metric} {found:,.2f}"
    return f"{source.name:>20} {size:9}  {figures}"


def apart(work: Callable[..., T], *arguments: object) -> T:
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(work, *arguments).result()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["ANALYST_HOME"] = scratch
        for given in sys.argv[1:] or SHAPES:
            source, expected = Path(given), None
            if shape := SHAPE.fullmatch(given):
                rows, columns = int(shape[1]), int(shape[2] or COLUMNS)
                source = Path(scratch, f"{rows}x{columns}{shape[3] or '.csv'}")
                expected = apart(make, source, rows, columns)
            print(apart(measure, source, expected), flush=True)
