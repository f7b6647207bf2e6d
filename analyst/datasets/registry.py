"""Find a data set by its name or its path."""

import importlib
import os
import threading
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path

from analyst.datasets.building import Progress, fingerprint, no_progress
from analyst.datasets.dataset import Dataset
from analyst.datasets.files.library import (
    Paths,
    existing_folder,
    files_at,
    open_files,
    saved_folder,
    saved_name,
    saved_names,
)
from analyst.datasets.side.keeping import with_kept
from analyst.datasets.storing.store import SAVED, StoredDataset, is_stored, open_stored, read_manifest
from analyst.datasets.warehouses import open_warehouse, warehouse_names
from analyst.errors import BadData
from analyst.semantic.model import SemanticModel
from analyst.settings import app_root, home, setting

PREFERRED = "adventureworks"
EMBEDDED = "retailer"

_opened: dict[tuple[str, ...], Dataset] = {}
_saved: dict[Path, StoredDataset] = {}
_opening: defaultdict[str, threading.Lock] = defaultdict(threading.Lock)


@cache
def bundled_names() -> tuple[str, ...]:
    return tuple(sorted(path.parent.name for path in (app_root() / "data").glob("*/model.yaml")))


def bundled_model(name: str) -> SemanticModel:
    return SemanticModel.from_yaml((app_root() / "data" / name / "model.yaml").read_text("utf-8"))


def open_bundled(name: str, progress: Progress = no_progress) -> Dataset:
    """One of the data sets under `data/`. Its loader is `analyst.datasets.bundled.<name>.load`."""
    key = (name, str(home()), setting(f"ANALYST_{name.upper()}_DIR"))
    with _opening[name]:
        if key not in _opened:
            loader = importlib.import_module(f"analyst.datasets.bundled.{name}")
            _opened[key] = Dataset(bundled_model(name), loader.load(progress))
        return _opened[key]


def saved_titles() -> dict[str, str]:
    """The saved data sets' titles, by name. One that cannot be read says why when it is opened."""
    titles = {name: name for name in saved_names()}
    for name in titles:
        with suppress(BadData):
            titles[name] = read_manifest(saved_folder(name)).model.title
    return told_apart(titles)


def told_apart(titles: dict[str, str]) -> dict[str, str]:
    """Titles by name, with the name added to those that repeat."""
    counts = Counter(titles.values())
    return {name: f"{title}: {name}" if counts[title] > 1 else title for name, title in titles.items()}


def open_saved(name: str) -> StoredDataset:
    """The same object each time, until the data set is changed. A name is never taken for a path."""
    folder = existing_folder(name)
    manifest = read_manifest(folder)
    with _opening[folder.name]:
        if folder not in _saved or _saved[folder].manifest != manifest:
            _saved[folder] = open_stored(folder)
        return _saved[folder]


def close_saved(folder: Path) -> None:
    """Let go of its database, which Windows cannot move while it is open."""
    if dataset := _saved.pop(folder, None):
        dataset.engine.close()


def open_named(name: str, progress: Progress = no_progress) -> Dataset | None:
    """A bundled, warehouse or saved data set, without its side tables."""
    if name in bundled_names():
        return open_bundled(name, progress)
    if name in warehouse_names():
        return open_warehouse(name)
    return open_saved(name) if name in saved_names() else None


def open_dataset(data: Paths, progress: Progress = no_progress) -> Dataset:
    """The data set that was asked for, or a BadData error. Never another one.

    It opens any path, so it is not for text from a visitor.
    """
    if not isinstance(data, (str, Path)):
        return open_dataset(data[0], progress) if len(data) == 1 else open_files(data, progress)
    name = data.lower() if isinstance(data, str) else ""
    if named := open_named(name, progress):
        return with_kept(named, name)
    if "://" in name:  # not repeated back, since an address may hold a password
        raise BadData("An address cannot be opened.", "Warehouses are set up in the settings: see docs/warehouses.md.")
    if str(data) and os.path.exists(os.path.expanduser(data)):  # noqa: PTH110, PTH111 (Path's raise on odd names)
        return open_files(data, progress)
    if saved_name(name) in saved_names() and Path(name).name == name:  # as it was typed when it was saved
        return open_dataset(saved_name(name))
    names = ", ".join([*bundled_names(), *warehouse_names(), *saved_names()])
    raise BadData(f"There is no data set or file called {str(data)!r}.", f"The data sets are {names}.")


def following(dataset: Dataset, data: Sequence[str] | None) -> Callable[[], Dataset]:
    """For a process that runs for long: gives the data set that `data` named, as it stands at each call.

    That is the same object until the data set changes, and a BadData error while it is gone.
    """
    is_files = isinstance(dataset, StoredDataset) and dataset.folder.parent != home() / SAVED
    if data is None or not is_files:
        name = data[0].lower() if data and not isinstance(dataset, StoredDataset) else dataset.model.name
        return lambda: with_kept(open_named(name) or open_saved(name), name)
    read = lru_cache(maxsize=1)(lambda _: open_files(data))

    def current() -> Dataset:
        version = fingerprint(files_at(data))
        if not is_stored(read(version).folder):  # its copy has made room for other files
            read.cache_clear()
        return read(version)

    return current


def open_default(progress: Progress = no_progress) -> tuple[Dataset, str]:
    """AdventureWorks; failing that, the embedded retailer and a notice that says why."""
    try:
        dataset, notice = open_bundled(PREFERRED, progress), ""
    except BadData as error:
        dataset = open_bundled(EMBEDDED, progress)
        notice = f"{error.message} Showing {dataset.model.title} instead."
    return with_kept(dataset, dataset.model.name), notice
