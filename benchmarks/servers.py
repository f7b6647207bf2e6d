"""The app and the HTTP API, each started afresh on loopback."""

import subprocess
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

from analyst.settings import app_root
from benchmarks.timing import environment
from tests.browser import free_port, started, wait_for

ANALYST = [sys.executable, "-m", "analyst"]
QUIET = {"STREAMLIT_LOGGER_LEVEL": "error"}


def app(settings: dict[str, str]) -> AbstractContextManager[tuple[str, subprocess.Popen]]:
    return started(sys.executable, app_root(), environment(settings | QUIET))


@contextmanager
def api(settings: dict[str, str]) -> Iterator[str]:
    port, quiet = free_port(), subprocess.DEVNULL
    command = [*ANALYST, "serve", "--data", "adventureworks", "--port", str(port)]
    with subprocess.Popen(command, env=environment(settings), stdout=quiet, stderr=quiet) as process:
        try:
            wait_for(port, process)
            yield f"http://127.0.0.1:{port}"
        finally:
            process.kill()
