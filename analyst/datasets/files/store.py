"""The stored form of an imported data set: a folder that holds dataset.json and the DuckDB file which that names.

A change writes any new database under a new name and then swaps dataset.json, so a reader never sees half of one.
"""

import json
import shutil
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

from filelock import FileLock
from pydantic import Field, StringConstraints, ValidationError

from analyst.datasets.building import write_database
from analyst.datasets.dataset import Dataset
from analyst.datasets.files.choices import Choices
from analyst.datasets.files.sql import Connection
from analyst.datasets.files.wording import cited
from analyst.engines.duckdb_engine import DuckDBEngine
from analyst.errors import BadData, describe_invalid
from analyst.semantic.model import Part, SemanticModel

STORE_VERSION = 1
MANIFEST = "dataset.json"
LOCK = "writing.lock"
MAIN_TABLE = "sales"


class Join(Part):
    """Another sheet's columns, looked up for each row of the main table."""

    table: str
    key: str
    main_key: str


class Contents(Part):
    """What a data set was made from. The rest of its database and its proposed model follow from this."""

    name: str
    title: str
    files: tuple[str, ...]
    columns: tuple[str, ...]  # the main table's own, before any join
    sheet: str = ""  # the title of the main table
    dates: tuple[str, ...] = ()  # those of its columns that hold dates
    sheets: dict[str, str] = Field(default_factory=dict)  # the titles of the other tables, by name
    joins: tuple[Join, ...] = ()
    notes: tuple[str, ...] = ()  # what was left out or blanked, with counts and reasons
    remarks: tuple[str, ...] = ()  # about the rows as they now stand, so worked out again at each change
    currency: str | None = None
    choices: Choices = Choices()  # how its files spell things, for the next one


class Manifest(Part):
    version: Literal[1] = 1
    database: Annotated[str, StringConstraints(pattern=r"^\w+\.duckdb$")]
    contents: Contents
    proposed: SemanticModel
    model: SemanticModel  # where it differs from `proposed`, the user has corrected it


@dataclass(frozen=True, eq=False, kw_only=True)
class StoredDataset(Dataset):
    folder: Path
    manifest: Manifest


def is_stored(folder: Path) -> bool:
    return (folder / MANIFEST).is_file()


def read_manifest(folder: Path) -> Manifest:
    try:
        content = json.loads((folder / MANIFEST).read_bytes())
        if isinstance(content, dict) and (version := content.get("version")) != STORE_VERSION:
            raise BadData(
                f"The data set {folder.name} has format version {version}.", "Upgrade Business Analyst to open it."
            )
        return Manifest.model_validate(content)
    except (OSError, ValueError) as error:
        cause = describe_invalid(error) if isinstance(error, ValidationError) else error
        raise BadData(f"The data set {folder.name} cannot be read: {cause}.", "Import its files again.") from None


def open_stored(folder: Path) -> StoredDataset:
    manifest = read_manifest(folder)
    engine = DuckDBEngine(folder / manifest.database)
    model, notes = manifest.model, (*manifest.contents.notes, *manifest.contents.remarks)
    if len(manifest.contents.dates) > 1:
        notes = (f"Dates come from the column {cited(model.facts[model.main_fact].date)}.", *notes)
    return StoredDataset(model, engine, notes=notes, folder=folder, manifest=manifest)


@contextmanager
def writing_to(folder: Path) -> Iterator[None]:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        yield
    except OSError as error:
        raise BadData(
            f"The data set could not be written to {folder}: {error.strerror or error}.",
            "Free some space, or set ANALYST_HOME to a folder that can be written to.",
        ) from None


def write_manifest(folder: Path, manifest: Manifest) -> None:
    draft = folder / f"{uuid.uuid4().hex}.draft"
    with writing_to(folder):
        draft.write_text(manifest.model_dump_json(indent=1), "utf-8")
        draft.replace(folder / MANIFEST)


def write_stored(folder: Path, fill: Callable[[Connection, str], Manifest]) -> None:
    """`fill` gets an empty database and its file's name. If it fails, the folder stays as it was."""
    database, made = f"data_{uuid.uuid4().hex}.duckdb", []
    try:
        with writing_to(folder), FileLock(folder / LOCK):
            write_database(folder / database, lambda connection: made.append(fill(connection, database)))
            write_manifest(folder, made[0])
            for leftover in (path for path in folder.iterdir() if path.name not in (database, MANIFEST, LOCK)):
                with suppress(OSError):  # Windows keeps a file that is still open; the next change removes it
                    leftover.unlink()
    finally:
        if not is_stored(folder):
            shutil.rmtree(folder, ignore_errors=True)


def copy_stored(source: Path, target: Path) -> None:
    """The copy takes its folder's name."""
    manifest, name = read_manifest(source), {"name": target.name}
    with writing_to(target):
        shutil.copyfile(source / manifest.database, target / manifest.database)
    renamed = {part: getattr(manifest, part).model_copy(update=name) for part in ("contents", "proposed", "model")}
    write_manifest(target, manifest.model_copy(update=renamed))
