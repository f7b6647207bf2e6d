"""Where imported data sets live: a cache for files opened by path, and those that the user has saved by name."""

import hashlib
import re
import shutil
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from itertools import chain
from pathlib import Path

from filelock import FileLock
from pydantic import ValidationError

from analyst.datasets.building import Progress, fingerprint, no_progress
from analyst.datasets.files.choices import Choices
from analyst.datasets.storing.store import SAVED, StoredDataset, is_stored, open_stored, read_manifest, writing_to
from analyst.engines.seals import has_seal
from analyst.errors import BadCall, BadData, describe_invalid
from analyst.settings import app_root, home

EXTENSIONS = ("csv", "tsv", "txt", "xlsx", "xlsm", "xls", "parquet", "sqlite", "sqlite3", "db", "duckdb")
LOGS = ("-wal", "-journal", ".wal")  # end the names of the files that hold a database's latest changes
CACHED_IMPORTS = 20
MAX_NAME_LENGTH = 64

Paths = str | Path | Sequence[str | Path]


def open_files(paths: Paths, progress: Progress = no_progress, **choices: str) -> StoredDataset:
    """A file, a folder or several files as a data set. They are read again only when they change.

    `choices` answer what a file leaves open: `dates="day-first"`, `decimal="comma"`, `sheet="Orders"`.
    """
    files, settled = files_at(paths), chosen(**choices)
    code = sorted(path for path in Path(__file__).parents[1].rglob("*") if path.suffix in (".py", ".yaml"))
    place = hashlib.sha256(repr(([str(file.resolve()) for file in files], settled)).encode()).hexdigest()[:16]
    folder = home() / "imports" / f"{place}-{fingerprint([*chain(*map(with_logs, files)), *code])}"
    if dataset := _cached(folder):
        return dataset
    from analyst.datasets.files.importing import create  # slow to import, and needed once for a file

    with writing_to(folder.parent), FileLock(folder.parent / f"{place[:1]}.lock"):
        if dataset := _cached(folder):  # another process was importing the same files
            return dataset
        create(folder, files, settled, progress)
        _prune(folder, place)
        return open_stored(folder)


def with_logs(path: Path) -> list[Path]:
    return [path, *(log for ending in LOGS if (log := path.with_name(path.name + ending)).is_file())]


def _cached(folder: Path) -> StoredDataset | None:
    try:
        return open_stored(folder) if has_seal(folder / read_manifest(folder).database) else None
    except BadData:  # not imported yet, or the copy is damaged
        return None


def chosen(**choices: str | None) -> Choices:
    try:
        return Choices.model_validate(choices)
    except ValidationError as error:
        raise BadCall(f"{describe_invalid(error)}.") from None


def files_at(paths: Paths) -> list[Path]:
    files = []
    for given in [paths] if isinstance(paths, (str, Path)) else paths:
        path = Path(given).expanduser()
        if path.is_dir():
            inside = (file for file in sorted(path.iterdir()) if file.suffix[1:].lower() in EXTENSIONS)
            files += [file for file in inside if not file.name.startswith(("~$", ".")) and file.name != "Thumbs.db"]
        elif path.is_file():
            files.append(path)
        else:
            raise BadData(f"There is no file called {str(path)!r}.")
    if not files:
        raise BadData("There is no CSV, Excel, Parquet, SQLite or DuckDB file there.")
    return files


def _prune(newest: Path, place: str) -> None:
    """The cache holds copies of the user's data, so it keeps only a file's latest import, and only recent files."""
    others = sorted((path for path in newest.parent.iterdir() if path != newest and is_stored(path)), key=_age)
    # The caller's lock covers every name with this first letter, so one with no manifest was left by a crash.
    abandoned = [path for path in newest.parent.glob(f"{place[:1]}*-*") if not is_stored(path)]
    for path in [*abandoned, *others[CACHED_IMPORTS - 1 :], *(path for path in others if path.name.startswith(place))]:
        shutil.rmtree(path, ignore_errors=True)


def _age(path: Path) -> float:
    with suppress(FileNotFoundError):  # another process may be pruning too
        return -path.stat().st_mtime
    return 0


def saved_name(given: str) -> str:
    """The name under which a data set is kept, however it was typed.

    >>> saved_name("My Shop"), saved_name("Café & Co."), saved_name("q1-2025")
    ('my_shop', 'café_co', 'q1-2025')
    """
    return re.sub(r"[^\w-]+", "_", re.sub(r"^[\W_]+|[^\w-]+$", "", unicodedata.normalize("NFKC", given).lower()))


def saved_folder(given: str) -> Path:
    name = saved_name(given)
    if not 0 < len(name) <= MAX_NAME_LENGTH or re.search(r"[/\\]", given):
        raise BadCall(f"{given!r} cannot name a data set.", f"Use 1 to {MAX_NAME_LENGTH} letters, digits and spaces.")
    if (app_root() / "data" / name).is_dir():
        raise BadCall(f"{name!r} is the name of a bundled data set.", "Choose another.")
    return home() / SAVED / name


def saved_names() -> list[str]:
    return sorted(path.name for path in (home() / SAVED).glob("*") if is_stored(path))


def existing_folder(given: str) -> Path:
    if saved_name(given) not in saved_names():
        raise BadData(f"There is no saved data set called {given!r}.", "`analyst datasets` lists them.")
    return saved_folder(given)


def side_table_folder(name: str) -> Path:
    return home() / "side_tables" / name
