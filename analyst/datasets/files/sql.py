"""For the SQL that builds a database. Headers and cells come from strangers, so they are always quoted."""

import tempfile
import uuid
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any

import duckdb

from analyst.semantic.formulas import identifier

Connection = duckdb.DuckDBPyConnection
SHORT_ROWS = 10_000
MEMORY_A_ROW = 55  # bytes, for the steps of an import that cannot spill


@lru_cache(maxsize=4096)
def quoted(name: str) -> str:
    """
    >>> quoted('Unit "net" price'), quoted("units")
    ('"Unit ""net"" price"', 'units')
    """
    return identifier(name).sql("duckdb")


def as_text(name: str, kind: str) -> str:
    return quoted(name) if kind == "VARCHAR" else f"CAST({quoted(name)} AS text)"


def literal(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def listed(names: Iterable[str]) -> str:
    return ", ".join(map(quoted, names))


def row(connection: Connection, select: str) -> tuple[Any, ...]:
    # fetchone would leave the result open, and DuckDB registers no table while one is.
    return next(iter(connection.execute(select).fetchall()), ())


def value(connection: Connection, select: str) -> Any:
    return next(iter(row(connection, select)), None)


def values(connection: Connection, select: str) -> list[Any]:
    return [first for first, *_ in connection.execute(select).fetchall()]


def column_types(connection: Connection, table: str) -> dict[str, str]:
    return {name: kind for name, kind, *_ in connection.execute(f"DESCRIBE {quoted(table)}").fetchall()}


def add_constant(connection: Connection, table: str, column: str, text: str | None) -> None:
    """Add a column that says the same on every row, unless the table has one of that name."""
    default = "NULL" if text is None else literal(text)
    connection.execute(f"ALTER TABLE {table} ADD IF NOT EXISTS {quoted(column)} text DEFAULT {default}")


def store_table(connection: Connection, table: str, added: Iterable[str] = ()) -> None:
    """Make a working table a stored one, with further columns given as SQL."""
    stored, rows = f"{quoted(value(connection, 'SELECT current_database()'))}.main", f"temp.{table}"
    if columns := ", ".join(added):  # worked out apart, since a window would sort all the other columns with them
        rows += f" POSITIONAL JOIN (SELECT {columns} FROM {rows} ORDER BY rowid)"
    connection.execute(f"CREATE TABLE {stored}.{table} AS FROM {rows}; DROP TABLE temp.{table}")


def allow_memory(connection: Connection, table: str) -> None:
    """Raise DuckDB's limit for a very long table, so that its import need not start again."""
    wanted = MEMORY_A_ROW * value(connection, f"SELECT count(*) FROM {table}")
    if wanted > value(connection, "SELECT parse_formatted_bytes(current_setting('memory_limit'))"):
        connection.execute(f"SET memory_limit = '{wanted}B'")


def rewrite(connection: Connection, table: str, column: str, formula: str) -> None:
    """Replace one column's values, and its type. Unlike an UPDATE this can spill, and it copies no other column."""
    connection.execute(f"ALTER TABLE {table} ALTER {column} TYPE USING {formula}")


def rewrite_all(connection: Connection, table: str, formulas: Mapping[str, str]) -> None:
    """No formula may read a column that another replaces."""
    if formulas and is_short(connection, table):
        changed = ", ".join(f"{formula} AS {column}" for column, formula in formulas.items())
        connection.execute(f"CREATE OR REPLACE TEMP TABLE {table} AS SELECT * REPLACE ({changed}) FROM {table}")
        return
    for column, formula in formulas.items():
        rewrite(connection, table, column, formula)


def keep_columns(connection: Connection, table: str, names: Mapping[str, str]) -> None:
    """Keep only the columns that are the keys of `names`, and call each by its value."""
    if is_short(connection, table):
        kept = ", ".join(f"{column} AS {quoted(name)}" for column, name in names.items())
        connection.execute(f"CREATE OR REPLACE TEMP TABLE {table} AS SELECT {kept} FROM {table}")
        return
    changes = [f"DROP {column}" for column in column_types(connection, table) if column not in names]
    changes += [f"RENAME {column} TO {table}_{column}" for column in names]  # since one may take another's name
    changes += [f"RENAME {table}_{column} TO {quoted(name)}" for column, name in names.items()]
    connection.execute("; ".join(f"ALTER TABLE {table} {change}" for change in changes))


def is_short(connection: Connection, table: str) -> bool:
    """Such a table is copied sooner than hundreds of its columns are altered. A long one is altered in place."""
    return bool(value(connection, f"SELECT count(*) <= {SHORT_ROWS} FROM {table}"))


def add_text(connection: Connection, table: str, column: str, formula: str) -> None:
    connection.execute(f"ALTER TABLE {table} ADD {column} text")
    rewrite(connection, table, column, formula)


def looked_up(connection: Connection, text: str, found: Mapping[str, object], kind: str) -> str:
    """SQL for what `found` has for a text, or NULL. Unlike a join, this keeps the rows in their order."""
    if not found:
        return f"NULL::{kind}"
    name = f"lookup_{uuid.uuid4().hex}"
    connection.execute(f"CREATE TEMP TYPE {name} AS ENUM ({', '.join(map(literal, found))})")
    connection.execute(f"SET VARIABLE {name} = $1::{kind}[]", [list(found.values())])
    return f"getvariable('{name}')[enum_code(try_cast({text} AS {name}))::bigint + 1]"


@contextmanager
def scratch_folder(connection: Connection) -> Iterator[Path]:
    """Beside the database being built, so that an upload's copies stay in its private folder."""
    path = value(connection, "SELECT path FROM duckdb_databases() WHERE database_name = current_database()")
    with tempfile.TemporaryDirectory(dir=Path(path).parent if path else None) as folder:
        yield Path(folder)


def line_in(lines: Iterable[int]) -> str:
    ordered = sorted(lines)  # the bound lets DuckDB skip all that lies before them
    return f"(line >= {next(iter(ordered), 0)} AND line IN (SELECT unnest({ordered}::bigint[])))"


def all_blank(cells: Iterable[str]) -> str:
    return f"({' AND '.join(f'{cell} IS NULL' for cell in cells) or 'true'})"


def is_number(kind: str) -> bool:
    return kind.endswith(("INT", "INTEGER")) or kind.startswith(("DOUBLE", "FLOAT", "DECIMAL"))


def is_date(kind: str) -> bool:
    return kind.startswith(("DATE", "TIMESTAMP"))


def fill_down(connection: Connection, table: str, column: str) -> None:
    """Give each blank the nearest value above it."""
    latest = f"last_value({column} IGNORE NULLS) OVER (ORDER BY rowid)"
    connection.execute(
        f"UPDATE {table} SET {column} = above.latest"
        f" FROM (SELECT rowid AS place, {latest} AS latest FROM {table}) AS above WHERE rowid = above.place"
    )
