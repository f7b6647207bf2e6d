"""The made-up retailer. One SQL script generates it, so it needs no download."""

import duckdb

from analyst.datasets.building import Progress, built_engine, fingerprint
from analyst.engines.duckdb_engine import DuckDBEngine
from analyst.settings import app_root


def load(progress: Progress) -> DuckDBEngine:
    script = (app_root() / "data" / "retailer" / "generate.sql").read_text("utf-8")

    def fill(connection: duckdb.DuckDBPyConnection) -> None:
        progress(0.1, "Generating the made-up retailer")
        connection.execute(script)

    return built_engine("retailer", fingerprint([script]), fill)
