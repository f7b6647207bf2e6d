"""What is learnt about a large database, such as its members and dates, is kept beside it for the next process.

Learning it again would take some forty passes over the rows before the first answer. No answer's figures are kept.
"""

import gzip
import hashlib
import zlib
from contextlib import suppress
from pathlib import Path

from analyst.datasets.saving import write_whole
from analyst.engines.base import Engine, Result
from analyst.engines.cells import plain_rows, read_message, write_message
from analyst.engines.duckdb_engine import DuckDBEngine

FORMAT_VERSION = 1
LARGE_BYTES = 10_000_000


def profile_folder(database: Path) -> Path:
    return database.with_suffix(".profile")


def recall(engine: Engine, sql: str) -> Result:
    """The result of `sql`, from the last time that it ran on this very file if it can be."""
    if not isinstance(engine, DuckDBEngine) or engine.file_size < LARGE_BYTES:
        return engine.run(sql)
    key = hashlib.sha256(f"{FORMAT_VERSION} {engine.written_at} {sql}".encode()).hexdigest()[:32]
    path = profile_folder(engine.path) / f"{key}.json.gz"
    with suppress(OSError, EOFError, zlib.error, ValueError):  # not kept yet, or damaged, which gzip's checksum shows
        kept = read_message(gzip.decompress(path.read_bytes()))
        return Result(tuple(kept["columns"]), list(map(tuple, kept["rows"])))
    result = engine.run(sql)
    with suppress(OSError):  # only time is lost
        path.parent.mkdir(exist_ok=True)
        content = write_message({"columns": result.columns, "rows": plain_rows(result.rows)})
        write_whole(path, gzip.compress(content, compresslevel=1))
    return result
