"""PostgreSQL or Trino. Run as a module, it is the child process that makes one untrusted query."""

import os
import sys
from collections.abc import Iterable
from typing import Any

import sqlalchemy

from analyst.engines.base import Result, Tables
from analyst.engines.cells import read_message, send_message
from analyst.engines.children import run_query_child
from analyst.engines.limits import TIME_LIMIT_SECONDS, UNTRUSTED_SECONDS, OverLimit, out_of_memory, out_of_time
from analyst.engines.warehouse_sessions import create_pool, read_postgres, read_trino
from analyst.errors import AnalystError, BadCall, BadData, Refused

# What the drivers read for passwords, certificates and proxies.
_DRIVER_SETTINGS = ("PG", "HOME", "APPDATA", "SSL_", "REQUESTS_", "KRB5", "HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY")
# PostgreSQL's SQLSTATE codes and Trino's error names.
_REFUSALS = {"25006", "25001", "42501", "READ_ONLY_VIOLATION", "PERMISSION_DENIED", "AUTOCOMMIT_WRITE_CONFLICT"}
_OUT_OF_TIME = {"57014", "EXCEEDED_TIME_LIMIT"}
_OUT_OF_MEMORY = {"53200", "53400", "EXCEEDED_GLOBAL_MEMORY_LIMIT", "EXCEEDED_LOCAL_MEMORY_LIMIT"}
_FAILURES = {kind.__name__: kind for kind in (BadCall, BadData, OverLimit, Refused)}
# From the catalog, because information_schema leaves out materialized views. A domain is given as its base type.
_POSTGRES_COLUMNS = """
    SELECT attname::text, format_type(coalesce(nullif(typbasetype, 0), atttypid), NULL)
    FROM pg_attribute JOIN pg_class ON pg_class.oid = attrelid JOIN pg_namespace ON pg_namespace.oid = relnamespace
    JOIN pg_type ON pg_type.oid = atttypid
    WHERE relname = {name} AND {schema} AND relkind IN ('r', 'p', 'f', 'v', 'm') AND attnum > 0 AND NOT attisdropped
    AND has_column_privilege(attrelid, attnum, 'SELECT') ORDER BY attnum
"""
_TRINO_COLUMNS = """
    SELECT column_name, data_type FROM {catalog}information_schema.columns
    WHERE table_name = {name} AND table_schema = {schema} ORDER BY ordinal_position
"""


class WarehouseEngine:
    """`table_names` are all that free SQL may read, whatever else the warehouse's user can."""

    def __init__(self, url: sqlalchemy.URL, table_names: Iterable[str], seconds: float = TIME_LIMIT_SECONDS) -> None:
        self.dialect = "trino" if url.get_backend_name() == "trino" else "postgres"
        self._url, self._table_names, self._seconds = url, tuple(table_names), seconds
        self._tables: Tables = {}
        try:
            self._pool: sqlalchemy.Engine | None = create_pool(url, seconds)
        except (ImportError, sqlalchemy.exc.NoSuchModuleError):
            raise BadData("The warehouse's driver is missing.", f"Install the `{self.dialect}` extra.") from None
        except ValueError as error:
            raise self._unreachable(error) from None

    def run(self, sql: str, max_rows: int | None = None) -> Result:
        return self._read(sql, max_rows, is_trusted=True)

    def run_untrusted(self, sql: str, max_rows: int) -> Result:
        """In a child process with its own connection, so that one enormous cell cannot fill the app's memory."""
        self._open_pool()
        request = {
            "url": self._url.render_as_string(hide_password=False),
            "environment": {
                name: value for name, value in os.environ.items() if name.upper().startswith(_DRIVER_SETTINGS)
            },
            "sql": sql,
            "max_rows": max_rows,
        }
        reply = run_query_child("analyst.engines.warehouse_engine", request, UNTRUSTED_SECONDS)
        if "failure" in reply:
            raise _FAILURES[reply["failure"]](reply["message"], reply["hint"])
        return Result(tuple(reply["columns"]), list(map(tuple, reply["rows"])), reply["truncated"], reply["row_count"])

    def tables(self) -> Tables:
        if not self._tables:
            self._tables = {name: self._columns(name) for name in self._table_names}
        return self._tables

    def close(self) -> None:
        if self._pool:
            self._pool.dispose()
        self._pool = None

    def _open_pool(self) -> sqlalchemy.Engine:
        if self._pool is None:
            raise BadData("This data set has been closed.", "Open it again.")
        return self._pool

    def _read(self, sql: str, max_rows: int | None, is_trusted: bool) -> Result:
        read, pool = read_trino if self.dialect == "trino" else read_postgres, self._open_pool()
        try:
            with pool.connect() as connection:
                try:
                    return read(connection.connection.driver_connection, sql, max_rows, self._seconds, is_trusted)
                except BaseException:
                    connection.invalidate()  # it may still be inside its transaction
                    raise
        except AnalystError:
            raise
        except Exception as error:  # the drivers, and the HTTP client under Trino's, share no base class
            raise self._explain(error) from None

    def _columns(self, table: str) -> dict[str, str]:
        *place, name = table.rsplit(".", 2)
        if self.dialect == "postgres":
            schema = f"nspname = {_text(place[-1])}" if place else "pg_table_is_visible(pg_class.oid)"
            listing = _POSTGRES_COLUMNS.format(name=_text(name), schema=schema)
        else:
            catalog = f'"{place[0]}".' if len(place) == 2 else ""
            schema = _text(place[-1]) if place else "current_schema"
            listing = _TRINO_COLUMNS.format(catalog=catalog, name=_text(name), schema=schema)
        if columns := self.run(listing).rows:
            return {column: str(kind) for column, kind in columns}
        raise BadData(f"The warehouse has no table {table!r} that its user can read.", "Check its schema and spelling.")

    def _explain(self, error: Exception) -> AnalystError:
        code = getattr(error, "sqlstate", None) or getattr(error, "error_name", None)
        if code is None or code.startswith(("08", "57P")):
            return self._unreachable(error)
        # Not passed through the password's mask, which would let a visitor try guesses at it in a failing query.
        cause = str(getattr(error, "message", error)).partition("\n")[0][:500]
        if code in _OUT_OF_TIME:
            return out_of_time(self._seconds)
        if code in _OUT_OF_MEMORY:
            return out_of_memory()
        if code in _REFUSALS:
            return Refused(f"The read-only warehouse refused it: {cause}")
        return BadCall(f"The query failed: {cause}", f"The SQL dialect is {self.dialect}.")

    def _unreachable(self, error: Exception) -> BadData:
        cause = str(getattr(error, "orig", None) or error)
        hidden = [self._url.password, *(value for values in self._url.normalized_query.values() for value in values)]
        for secret in sorted(filter(None, hidden), key=len, reverse=True):
            cause = cause.replace(secret, "***") if len(secret) > 3 or secret == self._url.password else cause
        reason = cause.partition("\n")[0][:300]
        return BadData(
            f"The warehouse cannot be reached: {reason}", "The operator should check its URL in the settings."
        )


def _text(value: str) -> str:
    return "'{}'".format(value.replace("'", "''"))


def _serve(request: dict[str, Any]) -> dict[str, Any]:
    os.environ.update(request["environment"])
    try:
        engine = WarehouseEngine(sqlalchemy.make_url(request["url"]), (), request["seconds"])
        send_message({})
        return vars(engine._read(request["sql"], request["max_rows"], is_trusted=False))
    except AnalystError as error:
        return {"failure": type(error).__name__, "message": error.message, "hint": error.hint}


if __name__ == "__main__":
    given = read_message(sys.stdin.buffer.read())
    send_message(_serve(given), given["max_bytes"])
