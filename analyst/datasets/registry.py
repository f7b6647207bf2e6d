"""Find a data set by its name or its path."""

import importlib
import threading
from collections import defaultdict
from pathlib import Path

from analyst.datasets.building import Progress, no_progress
from analyst.datasets.dataset import Dataset
from analyst.errors import BadData
from analyst.semantic.model import SemanticModel
from analyst.settings import app_root, home, setting

PREFERRED = "adventureworks"
EMBEDDED = "retailer"

_opened: dict[tuple[str, ...], Dataset] = {}
_opening: defaultdict[str, threading.Lock] = defaultdict(threading.Lock)


def bundled_names() -> list[str]:
    return sorted(path.parent.name for path in (app_root() / "data").glob("*/model.yaml"))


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


def open_dataset(data: str | Path, progress: Progress = no_progress) -> Dataset:
    """The data set that was asked for, or a BadData error. Never another one."""
    names = bundled_names()
    if str(data).lower() in names:
        return open_bundled(str(data).lower(), progress)
    raise BadData(f"There is no data set or file called {str(data)!r}.", f"The bundled ones are {', '.join(names)}.")


def open_default(progress: Progress = no_progress) -> tuple[Dataset, str]:
    """AdventureWorks; failing that, the embedded retailer and a notice that says why."""
    try:
        return open_bundled(PREFERRED, progress), ""
    except BadData as error:
        embedded = open_bundled(EMBEDDED, progress)
        return embedded, f"{error.message} Showing {embedded.model.title} instead."
