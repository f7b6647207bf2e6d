"""Build a DuckDB file atomically, and once, however many visitors or processes ask for it together."""

import hashlib
import os
import shutil
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

import duckdb
from filelock import FileLock

from analyst.datasets.profiles import profile_folder
from analyst.datasets.saving import NO_ROOM
from analyst.engines.duckdb_engine import DuckDBEngine
from analyst.engines.seals import break_seal, is_as_sealed, seal
from analyst.errors import BadData
from analyst.settings import home

VERSIONS_KEPT = 3  # a few, so that two source folders in use do not evict each other
WORKING_MEGABYTES, MOST_MEGABYTES = 300, 9600
MEGABYTES_A_THREAD = 100
REBUILT = "Start Business Analyst again, and it will be rebuilt."

Progress = Callable[[float, str], None]  # the fraction done, and what is being done


def no_progress(fraction: float, doing: str) -> None:
    """For callers that show none."""


def fingerprint(sources: Iterable[str | Path]) -> str:
    """Changes when a text does, or when a file is replaced or written to."""
    digest = hashlib.sha256(duckdb.__version__.encode())
    for source in sources:
        if isinstance(source, Path):
            stat = source.stat()
            source = f"{source.resolve()} {stat.st_size} {stat.st_mtime_ns}"
        digest.update(f"{source}\0".encode())
    return digest.hexdigest()[:16]


def built_engine(
    name: str, version: str, fill: Callable[[duckdb.DuckDBPyConnection], None], megabytes: int = WORKING_MEGABYTES
) -> DuckDBEngine:
    """Open the database `name` at `version`. If it is missing or damaged, `fill` an empty one first."""
    # DuckDB caches open files by path, so each version needs a path of its own.
    path = home() / "databases" / f"{name}-{version}.duckdb"
    if engine := _opened(path):
        return engine
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(path.parent / f"{name}.lock"):
            if engine := _opened(path):
                return engine
            write_database(path, fill, megabytes)
            seal(path)
            _remove_old_versions(path.parent, name)
    except OSError as error:
        raise _cannot_write(path, error) from None
    return DuckDBEngine(path, REBUILT)


def write_database(
    path: Path, fill: Callable[[duckdb.DuckDBPyConnection], None], megabytes: int = WORKING_MEGABYTES
) -> None:
    """Put a whole database at `path`, or leave things as they were. What passes `megabytes` is spilled to disk."""
    draft = path.with_suffix(".draft")
    settings: dict[str, Any] = {
        "memory_limit": f"{megabytes}MB",
        "threads": min(os.cpu_count() or 1, megabytes // MEGABYTES_A_THREAD),
        "disabled_optimizers": "common_subexpressions",  # it takes seconds over hundreds of columns
    }
    try:
        _remove_draft(draft)
        with duckdb.connect(draft, config=settings) as connection:
            connection.execute("SET enable_progress_bar = false")  # DuckDB would draw it on our standard output
            fill(connection)
            connection.execute("CHECKPOINT")
        draft.replace(path)
    except duckdb.OutOfMemoryException as error:
        # Not every step can spill: a table of hundreds of columns needs a block of each at once.
        if megabytes >= MOST_MEGABYTES:
            raise BadData(f"There is too little memory to build the database: {str(error).splitlines()[0]}") from None
    except (OSError, duckdb.IOException, duckdb.FatalException, duckdb.TransactionException) as error:
        raise _cannot_write(path, error) from None
    else:
        return
    finally:
        _remove_draft(draft)
    write_database(path, fill, 2 * megabytes)


def _remove_draft(draft: Path) -> None:
    draft.unlink(missing_ok=True)
    draft.with_suffix(".draft.wal").unlink(missing_ok=True)
    shutil.rmtree(draft.with_suffix(".draft.tmp"), ignore_errors=True)


def _remove_old_versions(folder: Path, name: str) -> None:
    versions = [path for path in folder.glob("*.duckdb") if path.stem.rpartition("-")[0] == name]
    for path in sorted(versions, key=lambda path: path.stat().st_mtime)[:-VERSIONS_KEPT]:
        with suppress(OSError):  # Windows keeps a file that another process has open
            path.unlink()
            break_seal(path)
            shutil.rmtree(profile_folder(path))


def _opened(path: Path) -> DuckDBEngine | None:
    try:
        return DuckDBEngine(path, REBUILT) if is_as_sealed(path) else None
    except BadData:
        return None


def _cannot_write(path: Path, error: Exception) -> BadData:
    # DuckDB wraps the system's reason in several layers of its own.
    cause = getattr(error, "strerror", None) or str(error).splitlines()[0].rpartition(": ")[2]
    return BadData(f"The database could not be written to {path.parent}: {cause}.", NO_ROOM)
