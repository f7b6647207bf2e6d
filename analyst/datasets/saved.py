"""The life of a saved data set: it is made under a free name, and its last change or its deletion can be undone."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from analyst.datasets.files.library import existing_folder, saved_folder, saved_name, side_table_folder
from analyst.datasets.registry import close_saved
from analyst.datasets.side.keeping import put_kept
from analyst.datasets.storing import store
from analyst.datasets.warehouses import warehouse_names
from analyst.errors import BadCall, BadData
from analyst.settings import home


@contextmanager
def claiming(name: str, hint: str) -> Iterator[Path]:
    """The folder for a new data set. Nobody else can take the name meanwhile. `hint` is for when it is taken."""
    folder = saved_folder(name)
    with store.changing(folder):
        if store.is_stored(folder) or folder.name in warehouse_names():
            raise BadCall(f"There is a data set called {folder.name!r} already.", hint)
        erase_deleted(folder.name)
        yield folder


def title_for(name: str) -> str:
    """A name such as "My Shop" is a title too. With a bare one such as "shop", the file's title stays."""
    return "" if saved_name(name) == name else " ".join(name.split())


def undo(folder: Path) -> str:
    """Take back the last change to a saved or uploaded data set, and say what it was."""
    with store.changing(folder):
        if not (last := store.read_manifest(folder).undo):
            raise BadCall("There is nothing to undo.", "Only the last change can be undone, and only once.")
        if store.is_damaged(folder, last.manifest):
            raise BadData(f"The data from before {last.change} is damaged or missing, so it cannot be undone.")
        if last.side_tables:
            put_kept(folder.name, last.side_tables)
        store.put_manifest(folder, last.manifest)
    return last.change


def delete(name: str) -> None:
    """Set a data set aside, in place of the one that was deleted before."""
    folder = existing_folder(name)
    with store.changing(folder):
        existing_folder(name)
        for earlier in deleted_names():
            erase_deleted(earlier)
        close_saved(folder)
        with store.writing_to(_bin()):
            folder.rename(_bin() / folder.name)


def deleted_names() -> list[str]:
    return sorted(path.name for path in _bin().glob("*"))


def restore_deleted(name: str) -> None:
    folder = saved_folder(name)
    with store.writing_to(folder.parent), store.lock_of(folder):
        (_bin() / folder.name).rename(folder)


def erase_deleted(name: str) -> None:
    """For good, with its side tables, which the next data set of this name would otherwise get."""
    shutil.rmtree(side_table_folder(name), ignore_errors=True)
    shutil.rmtree(_bin() / name, ignore_errors=True)


def _bin() -> Path:
    return home() / "deleted"
