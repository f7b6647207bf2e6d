"""The locked DuckDB connection, and the child process that runs one untrusted statement on it."""

import faulthandler
import os
import re
import sys
import threading
from contextlib import suppress
from typing import Any

import duckdb

from analyst.engines.cells import plain_rows, read_message, send_message

COUNTING_SECONDS = 1
MEMORY_PER_THREAD = 100 * 2**20
HOST_SHARE = 0.4  # of DuckDB's default limit, which is 80% of the host's memory: the rest of the app needs room too
BUFFER_SHARE = 0.6  # of a child's budget; DuckDB's own limit misses strings, lists and results

# read_only alone would still let SQL read and write other files.
_LOCKED: dict[str, str | int | float | list[str]] = {
    "enable_external_access": False,
    "python_enable_replacements": False,
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
    "allow_community_extensions": False,
    "allow_persistent_secrets": False,
    "temp_directory": "",
}
_SETTINGS = """SELECT current_setting('lock_configuration'), parse_formatted_bytes(current_setting('memory_limit')),
    current_setting('threads')"""
# The lock stops settings from being changed, but not from being read. The last three run SQL that is built as text.
_ABOUT_THE_ENGINE = re.compile(
    rb"""["']?(duckdb_\w+|pragma_\w+|pg_settings|current_setting)\b|"?(query|query_table|json_execute\w+)"?\s*(\(|/\*|--)""",
    re.IGNORECASE,
)
_locking = threading.Lock()


def connect_locked(path: str, seconds: float, memory: int | None = None) -> duckdb.DuckDBPyConnection:
    with _locking:
        connection = duckdb.connect(path, read_only=True, config=_LOCKED)
        [(is_locked, default_memory, cores)] = connection.execute(_SETTINGS).fetchall()
        # DuckDB shares one instance among a process's connections to a file, so it may be locked already.
        if not is_locked:
            memory = memory or round(default_memory * HOST_SHARE)
            connection.execute(
                f"SET GLOBAL max_execution_time = {round(seconds * 1000)}; SET memory_limit = '{memory}B';"
                f"SET threads = {min(cores, max(1, memory // MEMORY_PER_THREAD))};"
                "SET disabled_filesystems = 'LocalFileSystem'; SET lock_configuration = true"
            )
    return connection


def _serve(request: dict[str, Any]) -> None:
    memory = round(request["memory"] * BUFFER_SHARE)
    connection = connect_locked(request["path"], request["seconds"], memory)
    statements = connection.extract_statements(request["sql"])
    if len(statements) != 1 or not _only_reads(statements[0]):
        raise duckdb.PermissionException("only one SELECT may run")
    text = request["sql"].encode()
    if any(_ABOUT_THE_ENGINE.match(text, start) for start, _ in duckdb.tokenize(request["sql"])):
        raise duckdb.PermissionException("its settings cannot be read")
    cursor = connection.execute(statements[0])
    columns, rows = [column[0] for column in cursor.description], cursor.fetchmany(request["max_rows"] + 1)
    send_message({"columns": columns, "rows": plain_rows(rows)}, request["max_bytes"])
    if len(rows) > request["max_rows"]:
        # The rows are already sent, so a count that is not cheap can simply be abandoned.
        _exit_after(COUNTING_SECONDS)
        with suppress(duckdb.Error):
            cursor.abort()
            [(count,)] = connection.execute("SELECT count(*) FROM query(?)", [request["sql"]]).fetchall()
            send_message({"row_count": count})


def _only_reads(statement: duckdb.Statement) -> bool:
    # A PIVOT first looks up its columns, which DuckDB counts as a statement of its own.
    is_pivot = statement.type.name == "MULTI" and "pivot" in statement.query.lower()
    return statement.type.name == "SELECT" or is_pivot


def _exit_after(seconds: float) -> None:
    """From a thread that needs no GIL, and whether or not the app is still there to end us."""
    faulthandler.dump_traceback_later(seconds, exit=True)


def main() -> None:
    request = read_message(sys.stdin.buffer.read())
    _exit_after(request["seconds"] + 2)
    send_message({})
    try:
        _serve(request)
    except (duckdb.Error, MemoryError, ValueError, OverflowError) as error:
        send_message({"failure": type(error).__name__, "message": str(error)[:2000]})
    os._exit(0)


if __name__ == "__main__":
    main()
