"""How PostgreSQL and Trino are each held to one read-only statement and a time limit, by the server itself."""

from contextlib import suppress
from typing import Any

import sqlalchemy

from analyst.engines.base import Result
from analyst.engines.cells import plain_rows
from analyst.errors import Refused

CONNECT_SECONDS = 5
COUNTING_SECONDS = 1

_IS_PRIVILEGED = """
    SELECT bool_or(pg_has_role(session_user, oid, 'MEMBER')) FROM pg_roles
    WHERE rolsuper OR rolname IN ('pg_read_server_files', 'pg_write_server_files', 'pg_execute_server_program')
"""


def create_pool(url: sqlalchemy.URL, seconds: float) -> sqlalchemy.Engine:
    if url.get_backend_name() == "postgresql":
        # With no prepared statements, it also works through PgBouncer.
        options = {"connect_timeout": CONNECT_SECONDS, "prepare_threshold": None}
        return sqlalchemy.create_engine(
            url.set(drivername="postgresql+psycopg"), connect_args=options, pool_pre_ping=True
        )
    # The client waits longer than the server may work, so that a slow query is not taken for a lost connection.
    pool = sqlalchemy.create_engine(
        url, connect_args={"max_attempts": 1, "request_timeout": (CONNECT_SECONDS, seconds + CONNECT_SECONDS)}
    )

    @sqlalchemy.event.listens_for(pool, "do_connect")
    def prepare(dialect: Any, record: Any, arguments: Any, options: dict[str, Any]) -> Any:
        from analyst.engines.trino_http import TransactionalSession

        limits = {**options.get("session_properties", {}), "query_max_run_time": f"{seconds}s"}
        session = TransactionalSession(options.get("verify", True))
        return dialect.connect(*arguments, **options | {"session_properties": limits, "http_session": session})

    return pool


def read_postgres(connection: Any, sql: str, max_rows: int | None, seconds: float, is_trusted: bool) -> Result:
    """The pool rolls the transaction back."""
    connection.execute(
        f"SET TRANSACTION READ ONLY; SET LOCAL statement_timeout = {round(seconds * 1000)};"
        "SET LOCAL standard_conforming_strings = on"  # or a backslash in a member's name could end its literal
    )
    if not is_trusted and connection.execute(_IS_PRIVILEGED).fetchone()[0]:
        raise Refused(
            "Free SQL is switched off, because the warehouse's user can read the server's files.",
            "Connect as a user that can only SELECT.",
        )
    if is_trusted and max_rows is None:
        # Binary results need the protocol that takes one statement only. A cursor would rule out a parallel plan.
        return _fetch(connection.execute(sql, binary=True), None)
    cursor = connection.cursor("result")  # only a SELECT can be declared a cursor
    try:
        result = _fetch(cursor.execute(sql), max_rows)
        return result if is_trusted or not result.truncated else _with_row_count(result, connection)
    finally:
        cursor.close()


def read_trino(connection: Any, sql: str, max_rows: int | None, seconds: float, is_trusted: bool) -> Result:
    connection.cursor().execute("START TRANSACTION READ ONLY").fetchall()
    cursor = connection.cursor()
    try:
        if not is_trusted:
            # Only a query can stand in brackets, so the server turns away SET SESSION, CALL and the like.
            cursor.execute(f"EXPLAIN (TYPE VALIDATE) SELECT 1 FROM ({sql}\n)").fetchall()
        return _fetch(cursor.execute(sql), max_rows)
    finally:
        cursor.close()
        connection.cursor().execute("ROLLBACK").fetchall()


def _fetch(cursor: Any, max_rows: int | None) -> Result:
    rows = cursor.fetchall() if max_rows is None else cursor.fetchmany(max_rows + 1)
    return Result.capped([column[0] for column in cursor.description], plain_rows(rows), max_rows)


def _with_row_count(result: Result, connection: Any) -> Result:
    import psycopg

    with suppress(psycopg.Error):
        connection.execute(f"SET LOCAL statement_timeout = {COUNTING_SECONDS * 1000}")
        rest = connection.execute("MOVE FORWARD ALL IN result").rowcount
        return Result(result.columns, result.rows, True, len(result.rows) + 1 + rest)
    return result
