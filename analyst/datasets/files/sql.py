"""For the SQL that builds a database. Headers and cells come from strangers, so they are always quoted."""

from collections.abc import Iterable
from typing import Any

import duckdb

from analyst.semantic.formulas import identifier

Connection = duckdb.DuckDBPyConnection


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
    stored, columns = f"{quoted(value(connection, 'SELECT current_database()'))}.main", ", ".join(["*", *added])
    connection.execute(f"CREATE TABLE {stored}.{table} AS SELECT {columns} FROM temp.{table} ORDER BY rowid")
    connection.execute(f"DROP TABLE temp.{table}")


def line_in(lines: Iterable[int]) -> str:
    return f"line IN (SELECT unnest({sorted(lines)}::bigint[]))"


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
