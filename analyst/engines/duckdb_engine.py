"""A DuckDB file, opened read-only and locked down."""

from decimal import Decimal
from pathlib import Path

import duckdb

from analyst.engines.base import Result, Tables, tables_of
from analyst.engines.duckdb_lock import connect_locked
from analyst.engines.limits import TIME_LIMIT_SECONDS, UNTRUSTED_SECONDS, out_of_memory, out_of_time
from analyst.engines.seals import break_seal
from analyst.errors import AnalystError, BadCall, BadData, Refused

_DAMAGE = ("IOException", "SerializationException", "FatalException")


def is_damage(failure: str, message: str) -> bool:
    """From the name and the text of an exception that DuckDB raised while reading."""
    return failure in _DAMAGE or message.startswith("Corrupt database")


class DuckDBEngine:
    dialect = "duckdb"

    def __init__(self, path: Path, remedy: str = "") -> None:
        """`remedy` tells the user what to do if the file turns out to be damaged."""
        self.path = path.resolve()
        self._remedy = remedy
        self._tables: Tables = {}
        self._closed = False
        try:
            self._connection = connect_locked(str(self.path), TIME_LIMIT_SECONDS)
            stat = self.path.stat()
            self.file_size, self.written_at = stat.st_size, stat.st_mtime_ns
        except (duckdb.Error, OSError, UnicodeDecodeError) as error:
            raise BadData(f"The database {path.name} cannot be opened: {str(error).rstrip('.!')}.", remedy) from None

    def run(self, sql: str, max_rows: int | None = None) -> Result:
        self._require_open()
        try:
            # Threads that share a cursor get each other's results.
            with self._connection.cursor() as cursor:
                cursor.execute(sql)
                rows = cursor.fetchall() if max_rows is None else cursor.fetchmany(max_rows + 1)
                described = cursor.description
        except duckdb.Error as error:
            raise self._explain(type(error).__name__, str(error), TIME_LIMIT_SECONDS) from None
        if any(str(column[1]).startswith("DECIMAL") for column in described):
            rows = [tuple(float(cell) if isinstance(cell, Decimal) else cell for cell in row) for row in rows]
        return Result.capped([column[0] for column in described], rows, max_rows)

    def run_untrusted(self, sql: str, max_rows: int) -> Result:
        """In a child process, because DuckDB's own limits on memory and time do not reach inside a function."""
        from analyst.engines.children import memory_budget, run_query_child  # a plain question need not wait for psutil

        request = {"path": str(self.path), "sql": sql, "max_rows": max_rows}
        # A large data set gets more room, on a host that has it.
        [(affordable,)] = self.run("SELECT parse_formatted_bytes(current_setting('memory_limit'))").rows
        memory = max(memory_budget(), min(2 * self.file_size, affordable))
        reply = run_query_child("analyst.engines.duckdb_child", request, UNTRUSTED_SECONDS, memory)
        if "failure" in reply:
            raise self._explain(reply["failure"], reply["message"], UNTRUSTED_SECONDS)
        return Result.capped(reply["columns"], list(map(tuple, reply["rows"])), max_rows, reply.get("row_count"))

    def tables(self) -> Tables:
        if not self._tables:
            listing = "SELECT table_name, column_name, data_type FROM duckdb_columns() WHERE NOT internal"
            self._tables = tables_of(self.run(listing).rows)
        return self._tables

    def close(self) -> None:
        self._closed = True
        self._connection.close()

    def _require_open(self) -> None:
        if self._closed:
            raise BadData("This data set has been closed.", "Open or upload it again.")

    def _explain(self, failure: str, message: str, seconds: float) -> AnalystError:
        cause, *advice = message.partition("\n\nLINE")[0].splitlines() or [failure]
        if failure in ("OutOfMemoryException", "MemoryError"):
            return out_of_memory()
        if failure == "InterruptException":
            return out_of_time(seconds)
        if failure == "PermissionException" or "read-only mode" in cause or "configuration has been locked" in cause:
            return Refused(f"The read-only database refused it: {cause.removeprefix('Permission Error: ')}")
        if is_damage(failure, cause):
            break_seal(self.path)
            return BadData(f"The database {self.path.name} is damaged or missing ({cause}).", self._remedy)
        return BadCall(f"The query failed: {cause}", " ".join(line.strip() for line in advice)[:300])
