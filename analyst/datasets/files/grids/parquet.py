"""Parquet. Its values become text too, so that one set of rules reads every format."""

from pathlib import Path

import pyarrow as pa

from analyst.datasets.files import limits
from analyst.datasets.files.grids.grid import BATCH_ROWS, EXACT, Grid, lent
from analyst.datasets.files.sql import Connection, column_types, is_number
from analyst.errors import BadData


def load_parquet(connection: Connection, path: Path) -> Grid:
    import pyarrow.parquet as parquet

    with parquet.ParquetFile(path, pre_buffer=False) as file:
        about = file.metadata
        if not about.num_columns:
            raise BadData(f"{path.name} is empty.")
        limits.check(path.name, "rows", about.num_rows)
        limits.check(path.name, "columns", about.num_columns)
        unpacked = sum(about.row_group(n).total_byte_size for n in range(about.num_row_groups))
        limits.check(path.name, "bytes once unpacked", unpacked)
        grid = Grid(path.name, len(file.schema_arrow), names=tuple(file.schema_arrow.names))

        def checked(batch: pa.RecordBatch) -> pa.RecordBatch:
            batch.validate(full=True)  # DuckDB trusts that text is UTF-8
            return pa.record_batch(list(map(_for_duckdb, batch.columns)), names=grid.cells)

        empty = pa.record_batch([pa.nulls(0, kind) for kind in file.schema_arrow.types], names=grid.cells)
        schema = checked(empty).schema  # made from no Python values, for which Arrow would load pandas
        batches = pa.RecordBatchReader.from_batches(
            schema, map(checked, file.iter_batches(BATCH_ROWS, use_threads=False))
        )
        with lent(connection, batches) as cells:
            texts = (f"{as_text(cell, kind)} AS {cell}" for cell, kind in column_types(connection, cells).items())
            grid.fill(connection, f"(SELECT {', '.join(texts)} FROM {cells})")
    return grid


def _for_duckdb(column: pa.Array) -> pa.Array:
    import pyarrow.compute as compute

    if pa.types.is_float16(column.type) or pa.types.is_decimal256(column.type):  # DuckDB has neither
        return column.cast(pa.float64())
    # A sale belongs to the day on the clock where it was made.
    return compute.local_timestamp(column) if getattr(column.type, "tz", None) else column


def as_text(cell: str, kind: str) -> str:
    if not is_number(kind) or "INT" in kind:
        return f"{cell}::text"
    return (
        f"CASE WHEN isnan({cell}::double) THEN NULL WHEN contains({cell}::text, 'e') THEN {cell}::text"
        f" WHEN {cell} = trunc({cell}) THEN split_part({cell}::text, '.', 1) ELSE {cell}::text || '{EXACT}' END"
    )
