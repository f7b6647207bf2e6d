"""A connection to a DuckDB file that can read that file and do nothing else. Child processes import this."""

import math
import threading

import duckdb

MEMORY_PER_THREAD = 100 * 2**20
ROWS_PER_THREAD = 122_880  # a row group: DuckDB shares out no less, so more threads would only cost time and memory
HOST_SHARE = 0.4  # of DuckDB's default limit, which is 80% of the host's memory: the rest of the app needs room too

LOCKED: dict[str, str | int | float | list[str]] = {
    # read_only alone would still let SQL read and write other files.
    "enable_external_access": False,
    "python_enable_replacements": False,
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
    "allow_community_extensions": False,
    "allow_persistent_secrets": False,
    "temp_directory": "",
    # Or else the process stays as large as its largest query made it.
    "allocator_background_threads": True,
}
_FACTS = """SELECT current_setting('lock_configuration'), parse_formatted_bytes(current_setting('memory_limit')),
    current_setting('threads'), coalesce(max(estimated_size), 0) FROM duckdb_tables()"""
_locking = threading.Lock()


def connect_locked(path: str, seconds: float, memory: int | None = None) -> duckdb.DuckDBPyConnection:
    with _locking:
        connection = duckdb.connect(path, read_only=True, config=LOCKED)
        [(is_locked, default_memory, cores, most_rows)] = connection.execute(_FACTS).fetchall()
        # DuckDB shares one instance among a process's connections to a file, so it may be locked already.
        if not is_locked:
            memory = memory or round(default_memory * HOST_SHARE)
            threads = min(cores, memory // MEMORY_PER_THREAD, math.ceil(most_rows / ROWS_PER_THREAD))
            connection.execute(
                f"SET GLOBAL max_execution_time = {round(seconds * 1000)}; SET memory_limit = '{memory}B';"
                f"SET threads = {max(1, threads)};"
                "SET disabled_filesystems = 'LocalFileSystem'; SET lock_configuration = true"
            )
    return connection
