"""Build a DuckDB file atomically, and once, however many visitors or processes ask for it together."""

import hashlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

import duckdb
from filelock import FileLock

from analyst.engines.duckdb_engine import DuckDBEngine
from analyst.errors import BadData
from analyst.settings import home

VERSIONS_KEPT = 3  # a few, so that two source folders in use do not evict each other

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


def built_engine(name: str, version: str, fill: Callable[[duckdb.DuckDBPyConnection], None]) -> DuckDBEngine:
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
            write_database(path, fill)
            _remove_old_versions(path.parent, name)
    except OSError as error:
        raise _cannot_write(path, error) from None
    return DuckDBEngine(path)


def write_database(path: Path, fill: Callable[[duckdb.DuckDBPyConnection], None]) -> None:
    """Put a whole database at `path`, or leave things as they were."""
    draft = path.with_suffix(".draft")
    leftovers = (draft, draft.with_suffix(".draft.wal"))
    try:
        for leftover in leftovers:
            leftover.unlink(missing_ok=True)
        with duckdb.connect(draft) as connection:
            fill(connection)
            connection.execute("CHECKPOINT")
        draft.replace(path)
    except (OSError, duckdb.IOException, duckdb.FatalException, duckdb.TransactionException) as error:
        raise _cannot_write(path, error) from None
    finally:
        for leftover in leftovers:
            leftover.unlink(missing_ok=True)


def _remove_old_versions(folder: Path, name: str) -> None:
    versions = [path for path in folder.glob("*.duckdb") if path.stem.rpartition("-")[0] == name]
    for path in sorted(versions, key=lambda path: path.stat().st_mtime)[:-VERSIONS_KEPT]:
        with suppress(OSError):  # Windows keeps a file that another process has open
            path.unlink()


def _opened(path: Path) -> DuckDBEngine | None:
    try:
        return DuckDBEngine(path) if path.exists() else None
    except BadData:
        return None


def _cannot_write(path: Path, error: Exception) -> BadData:
    return BadData(
        f"The database could not be written to {path.parent}: {error}.",
        "Free some space, or set ANALYST_HOME to a folder that can be written to.",
    )
