"""SQLite and DuckDB files. They may come from strangers, so only the stored values of their tables are read.

A copy is opened, because even a reader may write beside a database or recover its log. No view, macro, trigger or
computed column of the file is ever run.
"""

import shutil
import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import groupby
from pathlib import Path

import duckdb
import pyarrow as pa

from analyst.datasets.files import limits
from analyst.datasets.files.grids.grid import BATCH_ROWS, Grid, Reference, lent
from analyst.datasets.files.grids.parquet import as_text
from analyst.datasets.files.library import with_logs
from analyst.datasets.files.sql import Connection, literal, scratch_folder
from analyst.engines.duckdb_lock import LOCKED
from analyst.errors import BadData

READING_MEMORY = "256MB"
LONGEST_CELL = 10_000  # characters; the rest of a document says nothing about sales
COMPUTED = 2  # how SQLite marks a column that is worked out when it is read


def load_sqlite(connection: Connection, path: Path) -> list[Grid]:
    with _copied(connection, path) as copy, closing(sqlite3.connect(copy, check_same_thread=False)) as database:
        database.text_factory = lambda raw: raw.decode(errors="replace")
        database.executescript("PRAGMA trusted_schema = OFF; PRAGMA cell_size_check = ON; PRAGMA query_only = ON")
        listing = (
            "SELECT name FROM pragma_table_list WHERE type = 'table' AND schema = 'main' AND name NOT LIKE 'sqlite%'"
        )
        names = sorted(name for (name,) in database.execute(listing))
        filled = _filled(
            path, {name: database.execute(f"SELECT count(*) FROM {_quoted(name)}").fetchone()[0] for name in names}
        )
        return [_sqlite_grid(connection, database, path, name) for name in filled]


def _sqlite_grid(connection: Connection, database: sqlite3.Connection, path: Path, table: str) -> Grid:
    described = database.execute("SELECT name FROM pragma_table_xinfo(?) WHERE hidden <> ?", (table, COMPUTED))
    grid = _grid(path, table, [name for (name,) in described], _sqlite_references(database, table))
    # A column may hold any kind of value, so each is passed both as a fraction and as text, and one is blank.
    cells = (
        f"CASE typeof({name}) WHEN 'real' THEN {name} END,"
        f" CASE WHEN typeof({name}) IN ('text', 'integer') THEN substr({name}, 1, {LONGEST_CELL}) END"
        for name in map(_quoted, grid.names)
    )
    rows = database.execute(f"SELECT {', '.join(cells)} FROM {_quoted(table)}")
    schema = pa.schema(part for cell in grid.cells for part in ((f"{cell}_real", pa.float64()), (cell, pa.string())))
    batches = (
        pa.record_batch(list(zip(*batch, strict=True)), schema=schema)
        for batch in iter(lambda: rows.fetchmany(BATCH_ROWS), [])
    )
    with lent(connection, pa.RecordBatchReader.from_batches(schema, batches)) as source:
        texts = ", ".join(f"coalesce({cell}, {as_text(f'{cell}_real', 'DOUBLE')}) AS {cell}" for cell in grid.cells)
        grid.fill(connection, f"(SELECT {texts} FROM {source})")
    return grid


def _sqlite_references(database: sqlite3.Connection, table: str) -> Iterator[Reference]:
    """A foreign key that names no column means the other table's primary key."""
    listing = (
        'SELECT link.id, link."table", link."from", coalesce(link."to", own.name, link."from")'
        ' FROM pragma_foreign_key_list(?) AS link LEFT JOIN pragma_table_info(link."table") AS own'
        " ON own.pk = link.seq + 1 ORDER BY link.id DESC, link.seq"
    )
    for (_, target), pairs in groupby(database.execute(listing, (table,)).fetchall(), key=lambda found: found[:2]):
        yield Reference(target, tuple(found[2:] for found in pairs))


def load_duckdb(connection: Connection, path: Path) -> list[Grid]:
    # Attached, and not opened, so that none of its macros can take the place of a function that we call.
    with (
        _copied(connection, path) as copy,
        duckdb.connect(config=LOCKED | {"enable_external_access": True}) as database,
    ):
        database.execute(
            f"ATTACH {literal(str(copy))} AS file (TYPE duckdb, READ_ONLY); SET enable_external_access = false"
        )
        database.execute(
            f"SET memory_limit = '{READING_MEMORY}'; SET enable_progress_bar = false; SET lock_configuration = true"
        )
        listed = database.execute(
            "SELECT schema_name, table_name FROM duckdb_tables() WHERE database_name = 'file' ORDER BY ALL"
        ).fetchall()
        repeats = Counter(name for _, name in listed)
        titles = {place: ".".join(place) if repeats[place[1]] > 1 else place[1] for place in listed}
        sizes = {
            titles[place]: database.execute(f"SELECT count(*) FROM {_attached(*place)}").fetchall()[0][0]
            for place in listed
        }
        filled = _filled(path, sizes)
        return [_duckdb_grid(connection, database, path, place, titles) for place in listed if titles[place] in filled]


def _duckdb_grid(
    connection: Connection, database: Connection, path: Path, place: tuple[str, str], titles: dict[tuple[str, str], str]
) -> Grid:
    of_table = "database_name = 'file' AND schema_name = $1 AND table_name = $2"
    stored = f"FROM duckdb_columns() WHERE {of_table} AND NOT is_generated AND data_type <> 'BLOB'"
    kinds = dict(database.execute(f"SELECT column_name, data_type {stored}", place).fetchall())
    keys = database.execute(
        "SELECT referenced_table, constraint_column_names, referenced_column_names FROM duckdb_constraints()"
        f" WHERE {of_table} AND constraint_type = 'FOREIGN KEY'",
        place,
    ).fetchall()
    references = (
        Reference(titles.get((place[0], target), target), tuple(zip(ours, theirs, strict=True)))
        for target, ours, theirs in keys
    )
    grid = _grid(path, titles[place], list(kinds), references)
    texts = ", ".join(
        f"left({as_text(_quoted(name), kinds[name])}, {LONGEST_CELL}) AS {cell}"
        for name, cell in zip(grid.names, grid.cells, strict=True)
    )
    with lent(
        connection, database.sql(f"SELECT {texts} FROM {_attached(*place)}").to_arrow_reader(BATCH_ROWS)
    ) as source:
        grid.fill(connection, source)
    return grid


@contextmanager
def _copied(connection: Connection, path: Path) -> Iterator[Path]:
    with scratch_folder(connection) as folder:
        for part in with_logs(path):
            shutil.copyfile(part, Path(folder, f"copy{part.name.removeprefix(path.name)}"))
        try:
            yield Path(folder, "copy")
        except (sqlite3.Error, duckdb.Error, UnicodeDecodeError) as error:
            cause = str(error).splitlines()[0].replace(str(Path(folder, "copy")), path.name)
            raise BadData(f"The database {path.name} cannot be read: {cause}.") from None


def _filled(path: Path, sizes: dict[str, int]) -> list[str]:
    filled = [name for name, rows in sizes.items() if rows]
    if not filled:
        raise BadData(f"The database {path.name} has no table with any rows.", "Its views are never run.")
    limits.check(path.name, "files and sheets", len(filled))
    limits.check(path.name, "rows", max(sizes.values()))
    return filled


def _grid(path: Path, table: str, names: Sequence[str], references: Iterable[Reference]) -> Grid:
    limits.check(f"{path.name}, table {table}", "columns", len(names))
    return Grid(path.name, len(names), sheet=table, decimal="point", names=tuple(names), references=tuple(references))


def _attached(schema: str, table: str) -> str:
    return f"file.{_quoted(schema)}.{_quoted(table)}"


def _quoted(name: str) -> str:
    """Always, since SQLite reserves other words than DuckDB does."""
    return '"' + name.replace('"', '""') + '"'
