"""Data sets of a few rows, for cases that the bundled data does not have."""

import duckdb
import pandas as pd

from analyst import Analyst
from analyst.datasets.dataset import Dataset
from analyst.engines.duckdb_engine import DuckDBEngine
from analyst.semantic.model import SemanticModel


def small_analyst(folder, columns, rows, **metrics):
    """Text columns become dimensions, and numbers become sums. `metrics` adds to those, or replaces them."""
    frame = pd.DataFrame(rows, columns=columns.split())
    path = folder / f"small-{len(list(folder.iterdir()))}.duckdb"
    with duckdb.connect(path) as connection:
        connection.from_df(frame).project("* REPLACE (CAST(date AS DATE) AS date)").create("sales")
    numbers = list(frame.select_dtypes("number"))
    sums = {name: {"sum": name, "unit": "count" if name == "units" else "money"} for name in numbers}
    model = {
        "name": "small",
        "title": "Small",
        "facts": {"sales": {"table": "sales", "date": "date", "label": "rows"}},
        "metrics": {name: {"label": name, "fact": "sales", **part} for name, part in (sums | metrics).items()},
        "dimensions": {
            name: {"label": name, "column": name, "facts": ["sales"]}
            for name in frame.columns
            if name not in ("date", *numbers)
        },
    }
    return Analyst(Dataset(SemanticModel.checked(model), DuckDBEngine(path)), planner="builtin")
