"""Run untrusted work in a process of its own, which serves one request and is then thrown away.

The children share one memory budget, so the app's footprint is bounded however many visitors it has.
"""

import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import psutil

from analyst.engines.cells import read_message, write_message
from analyst.engines.limits import MAX_REPLY_BYTES, OverLimit, out_of_memory, out_of_time, too_large
from analyst.errors import AnalystError
from analyst.settings import setting

AT_ONCE = 3
DEFAULT_MEMORY_MB = 350
STARTING_SECONDS = 60  # for imports on a busy host; a child's own time counts from its first byte of output
POLL_SECONDS = 0.01

_places = threading.BoundedSemaphore(AT_ONCE)
_sizes: dict[int, int] = {}


def memory_budget() -> int:
    """In bytes, for all the children together."""
    megabytes = setting("ANALYST_SANDBOX_MB", str(DEFAULT_MEMORY_MB))
    if not megabytes.isdecimal() or int(megabytes) < 200:
        raise AnalystError(f"ANALYST_SANDBOX_MB is {megabytes!r}.", "Set it to a whole number of at least 200.")
    return int(megabytes) * 2**20


def run_child(module: str, request: dict[str, Any], seconds: float, memory: int | None = None) -> list[bytes]:
    """Give `request` to `python -m module`, and return the whole lines that it wrote, even if it was then stopped.

    The child first writes an empty message, when it is ready to begin.
    """
    request = {**request, "seconds": seconds, "memory": memory or memory_budget(), "max_bytes": MAX_REPLY_BYTES}
    # Nameless files in place of pipes: neither side can block the other, and a flood never enters our memory.
    with _place(2 * seconds), tempfile.TemporaryFile() as given, tempfile.TemporaryFile() as reply:
        given.write(write_message(request))
        given.seek(0)
        command, stopped = [sys.executable, "-P", "-m", module], None
        with subprocess.Popen(command, stdin=given, stdout=reply, stderr=subprocess.DEVNULL, env=_bare()) as child:
            try:
                _watch(child, reply.fileno(), seconds, request["memory"])
            except OverLimit as error:
                stopped = error
            finally:
                for process in _family(child):
                    with suppress(psutil.NoSuchProcess):
                        process.kill()
                _sizes.pop(child.pid, None)
        reply.seek(0)
        lines = reply.read(MAX_REPLY_BYTES).split(b"\n")[1:-1]
    if stopped and not lines:
        raise stopped
    return lines


def run_query_child(module: str, request: dict[str, Any], seconds: float, memory: int | None = None) -> dict[str, Any]:
    """The messages of a child that runs SQL, merged. They hold either `rows` or a `failure`."""
    lines = run_child(module, request, seconds, memory)
    reply = {key: value for line in lines for key, value in read_message(line).items()}
    if "rows" not in reply and "failure" not in reply:
        raise AnalystError("The query crashed the process that ran it.", "Try a simpler one.")
    return reply


@contextmanager
def _place(patience: float) -> Iterator[None]:
    if not _places.acquire(timeout=patience):
        raise AnalystError("Too many queries are running at once.", "Try again in a moment.")
    try:
        yield
    except OSError as error:
        raise AnalystError(f"A process for it could not be started: {error}.") from None
    finally:
        _places.release()


def _bare() -> dict[str, str]:
    """An environment with what Python needs to start, and none of our keys."""
    folders = [str(Path(__file__).resolve().parents[2]), *filter(None, sys.path)]
    needed = {name: os.environ[name] for name in ("SYSTEMROOT", "LD_LIBRARY_PATH") if name in os.environ}
    return {**needed, "PYTHONPATH": os.pathsep.join(folders), "OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}


def _watch(child: subprocess.Popen[bytes], reply: int, seconds: float, budget: int) -> None:
    deadline, begun, family = time.monotonic() + STARTING_SECONDS, False, _family(child)
    while child.poll() is None:
        written = os.fstat(reply).st_size
        if written and not begun:
            deadline, begun, family = time.monotonic() + seconds, True, _family(child)
        if time.monotonic() > deadline:
            raise out_of_time(seconds)
        if _must_give_way(child.pid, family, budget):
            raise out_of_memory()
        time.sleep(POLL_SECONDS)
    if os.fstat(reply).st_size >= MAX_REPLY_BYTES:
        raise too_large()


def _family(child: subprocess.Popen[bytes]) -> list[psutil.Process]:
    """On Windows, a virtual environment's python is only a launcher, and the work is done by its own child."""
    with suppress(psutil.NoSuchProcess):
        if child.poll() is None:
            process = psutil.Process(child.pid)
            return [*process.children(recursive=True), process]
    return []


def _must_give_way(pid: int, family: list[psutil.Process], budget: int) -> bool:
    """When the children together pass the budget, the largest goes, so that a small query outlives a runaway."""
    with suppress(psutil.NoSuchProcess):
        _sizes[pid] = sum(process.memory_info().rss for process in family)
    sizes = _sizes.copy()
    return sum(sizes.values()) > budget and sizes.get(pid) == max(sizes.values())
