"""Start a real PostgreSQL or Trino on loopback, holding the made-up retailer. Everything is removed afterwards.

    python -m scripts.warehouse_servers postgres
    TRINO_PREFIX=.trino python -m scripts.warehouse_servers trino

The Trino server is conda-forge's `trino-server`, installed under TRINO_PREFIX. It copies its tables from PostgreSQL.
"""

import argparse
import os
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

import psycopg
from sqlalchemy import URL

from analyst.datasets.registry import open_bundled
from analyst.engines.base import Engine
from analyst.settings import app_root

HOST = "127.0.0.1"
POSTGRES_TYPES = {"DOUBLE": "DOUBLE PRECISION", "TINYINT": "SMALLINT", "HUGEINT": "BIGINT"}


def postgres_programs() -> Path | None:
    """Debian keeps them off the PATH."""
    found = [*sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), reverse=True), shutil.which("initdb")]
    return Path(found[0]).parent if found[0] else None


def trino_prefix() -> Path | None:
    prefix = Path(os.environ.get("TRINO_PREFIX", "")).resolve()
    return prefix if "TRINO_PREFIX" in os.environ and (prefix / "opt" / "trino-server").is_dir() else None


@contextmanager
def postgres(data: Engine | None = None) -> Iterator[tuple[URL, URL]]:
    """The URLs of a user that can only read, and of the superuser. It holds the tables of `data`, or the retailer's."""
    programs = postgres_programs()
    if programs is None:
        raise SystemExit("PostgreSQL's server is not installed. On Debian: apt-get install postgresql")
    owner = URL.create("postgresql", "owner", secrets.token_hex(12), HOST, _free_port(), "postgres")
    reader = owner.set(username="reader", password=secrets.token_hex(12))
    user = "nobody" if os.geteuid() == 0 else None  # it will not run as root
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "password").write_text(owner.password or "")
        if user:
            shutil.chown(folder, user)
        setup = [
            str(programs / "initdb"),
            "data",
            "-U",
            "owner",
            "--pwfile=password",
            "--auth=scram-sha-256",
            "--no-sync",
        ]
        subprocess.run([*setup, "--locale=C", "-E", "UTF8"], cwd=folder, user=user, check=True, capture_output=True)
        serve = [programs / "postgres", "-D", "data", "-h", HOST, "-p", str(owner.port), "-k", "", "-F"]
        with _running(serve, Path(folder), lambda: _connect(owner).close(), user=user):
            _fill_postgres(owner, reader, data or open_bundled("retailer").engine)
            yield reader, owner


@contextmanager
def trino(source: URL) -> Iterator[URL]:
    """`source` is the PostgreSQL server to copy from."""
    from trino.dbapi import connect

    prefix = trino_prefix()
    if prefix is None:
        raise SystemExit("Set TRINO_PREFIX to where `micromamba create -p DIR -c conda-forge trino-server` put it.")
    url = URL.create("trino", "reader", None, HOST, _free_port(), "memory/default")
    cursor = connect(HOST, url.port, "owner", max_attempts=1).cursor()
    with tempfile.TemporaryDirectory() as folder:
        _configure_trino(Path(folder), prefix / "opt" / "trino-server", url, source)
        serve = [
            *(prefix / "bin" / "java", "-Xmx2G", "-XX:+UseG1GC", "-Djdk.attach.allowAttachSelf=true"),
            *("-cp", prefix / "opt" / "trino-server" / "lib" / "*", "-Dconfig=etc/config.properties"),
            "io.trino.server.TrinoServer",
        ]
        with _running(serve, Path(folder), lambda: cursor.execute("SHOW TABLES IN source.public").fetchall()):
            for (table,) in cursor.execute("SHOW TABLES IN source.public").fetchall():
                cursor.execute(f"CREATE TABLE memory.default.{table} AS TABLE source.public.{table}").fetchall()
            yield url


def _configure_trino(folder: Path, installed: Path, url: URL, source: URL) -> None:
    files: dict[str, dict[str, object]] = {
        "config.properties": {
            "coordinator": "true",
            "node.environment": "test",
            "node.bind-ip": HOST,
            "node.internal-address": HOST,
            "http-server.http.port": url.port,
            "discovery.uri": f"http://{HOST}:{url.port}",
        },
        "catalog/memory.properties": {"connector.name": "memory"},
        "catalog/source.properties": {
            "connector.name": "postgresql",
            "connection-url": f"jdbc:postgresql://{HOST}:{source.port}/{source.database}",
            "connection-user": source.username,
            "connection-password": source.password,
        },
    }
    (folder / "etc" / "catalog").mkdir(parents=True)
    for name, settings in files.items():
        (folder / "etc" / name).write_text("".join(f"{key}={value}\n" for key, value in settings.items()))
    (folder / "plugin").mkdir()
    for plugin in ("memory", "postgresql"):  # loading all of them takes minutes
        (folder / "plugin" / plugin).symlink_to(installed / "plugin" / plugin)


def _fill_postgres(owner: URL, reader: URL, engine: Engine) -> None:
    with _connect(owner) as connection:
        for table, columns in engine.tables().items():
            typed = ", ".join(f'"{name}" {POSTGRES_TYPES.get(kind, kind)}' for name, kind in columns.items())
            connection.execute(f"CREATE TABLE {table} ({typed})")
            with connection.cursor().copy(f"COPY {table} FROM STDIN") as copy:
                for row in engine.run(f"SELECT * FROM {table}").rows:
                    copy.write_row(row)
        connection.execute(f"CREATE USER reader PASSWORD '{reader.password}'")
        connection.execute("GRANT SELECT ON ALL TABLES IN SCHEMA public TO reader; ANALYZE")


def _connect(url: URL) -> psycopg.Connection[Any]:
    return psycopg.connect(url.render_as_string(hide_password=False), autocommit=True)


def _free_port() -> int:
    with socket.create_server((HOST, 0)) as listener:
        return int(listener.getsockname()[1])


@contextmanager
def _running(command: list[Any], folder: Path, ping: Callable[[], object], user: str | None = None) -> Iterator[None]:
    log = folder / "server.log"
    with (
        log.open("w") as output,
        subprocess.Popen(command, cwd=folder, user=user, stdout=output, stderr=output) as server,
    ):
        try:
            deadline = time.monotonic() + 300
            while not _answers(ping):
                if server.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError(f"The server did not start:\n{log.read_text()[-3000:]}")
                time.sleep(0.3)
            yield
        finally:
            server.send_signal(signal.SIGINT if "postgres" in Path(command[0]).name else signal.SIGKILL)


def _answers(ping: Callable[[], object]) -> bool:
    try:
        ping()
    except Exception:
        return False
    return True


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("server", choices=["postgres", "trino"])
    wanted = parser.parse_args().server
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with ExitStack() as servers, suppress(KeyboardInterrupt):
        url, _ = servers.enter_context(postgres())
        if wanted == "trino":
            url = servers.enter_context(trino(url))
        print(f"export ANALYST_WAREHOUSE_URL={url.render_as_string(hide_password=False)}")
        print(f"export ANALYST_WAREHOUSE_MODEL={app_root() / 'data' / 'retailer' / 'model.yaml'}")
        print("# Paste these into another terminal. Ctrl-C here stops the server.", flush=True)
        signal.pause()


if __name__ == "__main__":
    main()
