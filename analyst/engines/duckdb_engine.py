"""A DuckDB file, opened read-only and locked down."""

from decimal import Decimal
from pathlib import Path

import duckdb

from analyst.engines.base import Result
from analyst.errors import AnalystError, BadData

TIME_LIMIT_SECONDS = 30

# read_only alone would still let SQL read and write other files.
_LOCKED: dict[str, str | int | float | list[str]] = {
    "enable_external_access": False,
    "python_enable_replacements": False,
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
    "allow_community_extensions": False,
    "temp_directory": "",
}


class DuckDBEngine:
    dialect = "duckdb"

    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            self._connection = duckdb.connect(path, read_only=True, config=_LOCKED)
        except duckdb.Error as error:
            raise BadData(f"The database cannot be opened: {error}") from None
        # DuckDB shares one instance among a process's connections to a file, so it may be locked already.
        if self._connection.execute("SELECT current_setting('lock_configuration')").fetchone() == (False,):
            self._connection.execute(
                f"SET GLOBAL max_execution_time = {TIME_LIMIT_SECONDS * 1000};"
                "SET disabled_filesystems = 'LocalFileSystem'; SET lock_configuration = true"
            )

    def run(self, sql: str, max_rows: int | None = None) -> Result:
        try:
            # Threads that share a cursor get each other's results.
            with self._connection.cursor() as cursor:
                cursor.execute(sql)
                rows = cursor.fetchall() if max_rows is None else cursor.fetchmany(max_rows + 1)
                described = cursor.description
        except duckdb.Error as error:
            raise AnalystError(f"The query failed: {error}") from None
        if any(str(column[1]).startswith("DECIMAL") for column in described):
            rows = [tuple(float(cell) if isinstance(cell, Decimal) else cell for cell in row) for row in rows]
        truncated = max_rows is not None and len(rows) > max_rows
        return Result(tuple(column[0] for column in described), rows[:max_rows], truncated)

    def run_untrusted(self, sql: str, max_rows: int) -> Result:
        return self.run(sql, max_rows)

    def tables(self) -> dict[str, dict[str, str]]:
        found: dict[str, dict[str, str]] = {}
        listing = "SELECT table_name, column_name, data_type FROM duckdb_columns() WHERE NOT internal"
        for table, column, kind in self.run(listing).rows:
            found.setdefault(table, {})[column] = kind
        return found
