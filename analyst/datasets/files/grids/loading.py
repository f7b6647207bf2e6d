"""Tell a file's format from its first bytes, and put what goes wrong in reading it into words."""

import csv
import errno
from pathlib import Path

import duckdb
import pyarrow as pa
import python_calamine as calamine

from analyst.datasets.files import limits
from analyst.datasets.files.grids.archives import DAMAGED_ZIP
from analyst.datasets.files.grids.databases import load_duckdb, load_sqlite
from analyst.datasets.files.grids.delimited import load_delimited
from analyst.datasets.files.grids.grid import Grid
from analyst.datasets.files.grids.parquet import load_parquet
from analyst.datasets.files.grids.workbooks import load_sheets
from analyst.datasets.files.sql import Connection
from analyst.datasets.saving import NO_ROOM
from analyst.errors import BadData

PARQUET, XLSX, XLS = b"PAR1", b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
SQLITE, DUCKDB, DUCKDB_AT = b"SQLite format 3\0", b"DUCK", 8


def load_grids(connection: Connection, path: Path) -> list[Grid]:
    try:
        limits.check(path.name, "bytes", path.stat().st_size)
        with path.open("rb") as file:
            start = file.read(len(SQLITE))
        if start == SQLITE:
            return load_sqlite(connection, path)
        if start[DUCKDB_AT:].startswith(DUCKDB) and b"\0" in start:
            return load_duckdb(connection, path)
        if (start := start[:4]) in (XLSX, XLS):
            return list(load_sheets(connection, path, is_packed=start == XLSX))
        return [load_parquet(connection, path) if start == PARQUET else load_delimited(connection, path)]
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise BadData(f"There is no room for a working copy of {path.name}: {error.strerror}.", NO_ROOM) from None
        raise BadData(f"{path.name} cannot be read: {error.strerror or error}.") from None
    except calamine.PasswordError:
        raise BadData(f"{path.name} is protected by a password.", "Save a copy without one.") from None
    except (calamine.CalamineError, pa.ArrowException, csv.Error, duckdb.InvalidInputException, *DAMAGED_ZIP) as error:
        raise BadData(
            f"{path.name} is damaged, or is not a CSV, Excel or Parquet file ({str(error).partition(chr(10))[0]})."
        ) from None
