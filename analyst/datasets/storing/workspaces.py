"""A private folder for one browser session's uploads, which outlives neither the session nor the server."""

import shutil
import tempfile
import threading
import time
import uuid
import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path, PureWindowsPath

from filelock import FileLock, Timeout

from analyst.datasets.storing.store import writing_to
from analyst.settings import home


class Workspace:
    """Removed by `close`, when nothing refers to it any more, or at exit."""

    def __init__(self) -> None:
        with writing_to(server := _server_folder(home())[0]):
            self.folder = Path(tempfile.mkdtemp(dir=server))
        self.close = weakref.finalize(self, shutil.rmtree, self.folder, ignore_errors=True)

    def new_folder(self) -> Path:
        return self.folder / uuid.uuid4().hex

    @contextmanager
    def files(self, uploads: list[tuple[str, bytes]]) -> Iterator[list[Path]]:
        """Uploads as files on disk, for as long as it takes to read them."""
        with writing_to(self.folder), tempfile.TemporaryDirectory(dir=self.folder) as scratch:
            paths = []
            for place, (name, content) in enumerate(uploads):
                # The name comes from the browser, so only its last part is used.
                safe = PureWindowsPath(name).name.replace("\0", "").strip(". ")[-80:] or "upload"
                paths.append(Path(scratch, str(place), safe))
                paths[-1].parent.mkdir()
                paths[-1].write_bytes(content)
            yield paths

    def close_when_abandoned(self, is_in_use: Callable[[], bool], seconds: float) -> None:
        """Close once `is_in_use` has been false for that long, which lets a dropped connection come back."""
        threading.Thread(target=_watch, args=(self.close, is_in_use, seconds), daemon=True).start()


def _watch(close: "weakref.finalize[..., Workspace]", is_in_use: Callable[[], bool], seconds: float) -> None:
    last_seen = time.monotonic()
    while close.alive and time.monotonic() - last_seen <= seconds:
        time.sleep(min(5, max(seconds / 4, 0.05)))
        if is_in_use():
            last_seen = time.monotonic()
    close()


@cache
def remove_leftovers(root: Path) -> None:
    """Once a process: remove what a crashed server left. A live one holds the lock beside its folder."""
    for lock in (root / "uploads").glob("*.lock"):
        with suppress(Timeout, OSError):
            with FileLock(lock, timeout=0):
                shutil.rmtree(lock.with_suffix(""), ignore_errors=True)
            lock.unlink()


@cache
def _server_folder(root: Path) -> tuple[Path, object]:
    """This process's folder, and the lock that it must keep hold of."""
    remove_leftovers(root)
    folder = root / "uploads" / uuid.uuid4().hex
    lock = FileLock(folder.with_suffix(".lock"), thread_local=False)
    with writing_to(folder.parent):
        lock.acquire()
    return folder, lock
