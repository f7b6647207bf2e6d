"""Draft a semantic model for a warehouse's table, from a sample of its rows."""

from contextlib import closing

import duckdb
import pyarrow
from sqlglot import exp

from analyst.datasets.files.proposing.proposal import propose_model
from analyst.datasets.files.proposing.survey import Survey
from analyst.datasets.warehouses import connect, rows_of
from analyst.engines.base import Engine, Result
from analyst.engines.limits import OverLimit
from analyst.errors import BadData
from analyst.semantic.model import SemanticModel

SAMPLE_ROWS = 50_000


def draft_model(warehouse: str, table: str) -> SemanticModel:
    with closing(connect(warehouse, [table])) as engine:
        sample = _sample(engine, table)
    if not sample.rows:
        raise BadData(f"The table {table} has no rows to draft a model from.")
    name = table.rpartition(".")[2]
    with duckdb.connect() as connection:
        columns = pyarrow.table(list(map(list, zip(*sample.rows, strict=True))), names=list(sample.columns))
        connection.from_arrow(columns).create("sample")
        model = propose_model(Survey(connection, "sample"), "sample", warehouse, name, is_sample=True)
    facts = {key: fact.model_copy(update={"table": table}) for key, fact in model.facts.items()}
    return model.model_copy(update={"facts": facts, "raw_tables": {table: model.raw_tables["sample"]}})


def _sample(engine: Engine, table: str) -> Result:
    """From all over the table, since its first rows may share one day or one region."""
    rows = rows_of(table, engine)
    try:
        [(count,)] = engine.run(rows.select("count(*)", append=False).sql(engine.dialect)).rows
        spread = rows.where(exp.Rand() < SAMPLE_ROWS / count) if count > SAMPLE_ROWS else rows
        return engine.run(spread.sql(engine.dialect))
    except OverLimit:
        return engine.run(rows.limit(SAMPLE_ROWS).sql(engine.dialect))
