"""A whole answer beside the usual design's query alone: SQL on a SQLite view that joins the raw tables.

python -m benchmarks.baseline [--scales 1 10] [--questions 40] [--seed 1]

They take turns on each question, and must give the same figures.
"""

import argparse
import math
import sqlite3
from contextlib import closing
from pathlib import Path
from statistics import median

from analyst import Analyst
from analyst.answers.answer import Answer
from analyst.answers.charts.vega import chart_spec
from analyst.datasets.dataset import Dataset
from benchmarks import workload
from benchmarks.scaling import folder_for, open_scaled
from benchmarks.timing import report, timed

KEYS = {
    "SalesOrderDetail": "SalesOrderDetailID",
    "SalesOrderHeader": "SalesOrderID",
    "SalesTerritory": "TerritoryID",
    "Product": "ProductID",
    "ProductSubcategory": "ProductSubcategoryID",
    "ProductCategory": "ProductCategoryID",
    "SpecialOffer": "SpecialOfferID",
    "Customer": "CustomerID",
    "Store": "BusinessEntityID",
    "Person": "BusinessEntityID",
    "Address": "AddressID",
    "StateProvince": "StateProvinceID",
}
COLUMNS = """
    head.SalesOrderID AS order_id, OrderDate AS date, head.CustomerID AS customer_id, SalesTerritory.Name AS territory,
    iif(OnlineOrderFlag, 'Online', 'Reseller') AS channel, Product.Name AS product,
    ProductSubcategory.Name AS subcategory, ProductCategory.Name AS category,
    OrderQty AS units, LineTotal AS revenue, OrderQty * StandardCost AS cost"""
JOINS = """SalesOrderDetail
    JOIN SalesOrderHeader AS head USING (SalesOrderID)
    JOIN SalesTerritory USING (TerritoryID)
    JOIN Product USING (ProductID)
    LEFT JOIN ProductSubcategory USING (ProductSubcategoryID)
    LEFT JOIN ProductCategory USING (ProductCategoryID)"""
VIEWS = {
    # The baseline: it has the dimensions that the product has, so it can take the same questions.
    "full_view": f"""
        SELECT {COLUMNS}, SpecialOffer.Description AS promotion, City AS city, StateProvince.Name AS state,
            Store.Name AS reseller, coalesce(Store.Name, buyer.FirstName || ' ' || buyer.LastName) AS customer,
            seller.FirstName || ' ' || seller.LastName AS salesperson
        FROM {JOINS}
        LEFT JOIN SpecialOffer USING (SpecialOfferID)
        LEFT JOIN Address ON AddressID = ShipToAddressID
        LEFT JOIN StateProvince USING (StateProvinceID)
        LEFT JOIN Customer USING (CustomerID)
        LEFT JOIN Store ON Store.BusinessEntityID = StoreID
        LEFT JOIN Person AS buyer ON buyer.BusinessEntityID = PersonID
        LEFT JOIN Person AS seller ON seller.BusinessEntityID = head.SalesPersonID""",
    # SQLite at its best: only the tables that this mix of questions needs.
    "lean_view": f"SELECT {COLUMNS} FROM {JOINS}",
}


def build(dataset: Dataset, path: Path) -> None:
    draft = path.with_suffix(".draft")
    draft.unlink(missing_ok=True)
    with closing(sqlite3.connect(draft)) as database, database:
        for table, key in KEYS.items():
            kinds = dataset.engine.tables()[table]
            defined = (f'"{name}"' + " INTEGER PRIMARY KEY" * (name == key) for name in kinds)
            database.execute(f"CREATE TABLE {table} ({', '.join(defined)})")
            read = (f'"{name}"' + "::text" * (kind == "TIMESTAMP") for name, kind in kinds.items())
            rows = dataset.engine.run(f"SELECT {', '.join(read)} FROM {table}").rows
            database.executemany(f"INSERT INTO {table} VALUES ({', '.join('?' * len(kinds))})", rows)
        for name, select in VIEWS.items():
            database.execute(f"CREATE VIEW {name} AS {select}")
        database.execute("ANALYZE")
    draft.rename(path)


def whole_answer(dataset: Dataset, question: str) -> Answer:
    """The plan, the queries, the words and each chart's Vega-Lite."""
    answer = Analyst(dataset, "builtin").ask(question)
    for chart in answer.charts:
        chart_spec(chart, answer.currency)
    return answer


def agrees(answer: Answer, question: workload.Question, rows: list[tuple]) -> bool:
    """Empty months, which an answer fills in and SQL leaves out, do not count."""
    if answer.status != "answered":
        return False
    table, keys = answer.tables[0], int(bool(question.split))
    asked = table.names.index(answer.call.arguments["metrics"][0])
    ours = {row[:keys]: row[asked] for row in table.rows if row[asked]}
    theirs = {row[:keys]: row[-1] for row in rows if row[-1]}
    return ours.keys() == theirs.keys() and all(math.isclose(ours[key], theirs[key], rel_tol=1e-7) for key in ours)


def compare(scale: int, count: int, seed: int) -> None:
    dataset, path = open_scaled(scale), folder_for(scale) / "baseline.sqlite"
    if not path.exists():
        build(dataset, path)
    warm_up, *questions = workload.questions(count + 1, seed)
    ours, theirs = [], {view: [] for view in VIEWS}
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA cache_size = -1000000")  # all of it in memory
        database.execute("SELECT sum(revenue) FROM full_view").fetchall()
        whole_answer(dataset, warm_up.text)
        for question in questions:
            seconds, answer = timed(whole_answer, dataset, question.text)
            ours.append(seconds)
            for view in VIEWS:
                seconds, rows = timed(lambda sql: database.execute(sql).fetchall(), question.sql(view))
                theirs[view].append(seconds)
                if not agrees(answer, question, rows):
                    raise SystemExit(f"{question.text!r} differs from {view}: {answer.text}")
    report(f"{scale}x whole answer", ours)
    for view, seconds in theirs.items():
        report(f"{scale}x {view}, query alone: {median(seconds) / median(ours):.1f}x", seconds)
    print(f"{scale}x: all {count} results agree", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scales", nargs="+", type=int, default=[1, 10])
    parser.add_argument("--questions", type=int, default=40)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    for scale in arguments.scales:
        compare(scale, arguments.questions, arguments.seed)
