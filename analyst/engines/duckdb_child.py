"""The child process that runs one untrusted statement on a locked DuckDB connection."""

import faulthandler
import os
import re
import sys
from contextlib import suppress
from typing import Any

import duckdb

from analyst.engines.cells import plain_rows, read_message, send_message
from analyst.engines.duckdb_lock import connect_locked

COUNTING_SECONDS = 1
BUFFER_SHARE = 0.6  # of a child's budget; DuckDB's own limit misses strings, lists and results

# The lock stops settings from being changed, but not from being read. The last three run SQL that is built as text.
_ABOUT_THE_ENGINE = re.compile(
    rb"""["']?(duckdb_\w+|pragma_\w+|pg_settings|current_setting)\b|"?(query|query_table|json_execute\w+)"?\s*(\(|/\*|--)""",
    re.IGNORECASE,
)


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
