"""The stored form of an imported data set: a folder that holds dataset.json and the DuckDB file which that names.

A change writes any new database under a new name and then swaps dataset.json, so a reader never sees half of one.
The state before the last change stays in the folder, for one undo.
"""

import json
import shutil
import uuid
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

from filelock import BaseFileLock, FileLock
from pydantic import Field, StringConstraints, ValidationError

from analyst.datasets.building import write_database
from analyst.datasets.dataset import Dataset
from analyst.datasets.files.choices import Choices, Decision
from analyst.datasets.files.sql import Connection
from analyst.datasets.files.wording import all_cited, cited
from analyst.datasets.saving import NO_ROOM, replacing, write_whole
from analyst.engines.duckdb_engine import DuckDBEngine
from analyst.engines.seals import has_seal, is_as_sealed, seal
from analyst.errors import BadData, describe_invalid
from analyst.semantic.model import Name, Part, SemanticModel
from analyst.settings import home

STORE_VERSION = 1
MANIFEST = "dataset.json"
SAVED = "datasets"  # the folder of those that the user has saved by name
MAIN_TABLE = "sales"


class Join(Part):
    """A link: each row of `source` finds the one row of `table` whose `key` is its `main_key`."""

    table: str
    key: str
    main_key: str
    source: str = MAIN_TABLE  # the table that has `main_key`
    also: tuple[tuple[str, str], ...] = ()  # for a key of several columns, the further pairs of `main_key` and `key`

    @property
    def pairs(self) -> list[tuple[str, str]]:
        """Each column of the source with the one that it must equal."""
        return [(self.main_key, self.key), *self.also]

    @classmethod
    def between(cls, source: str, table: str, pairs: Sequence[tuple[str, str]]) -> "Join":
        (main_key, key), *also = pairs
        return cls(source=source, main_key=main_key, table=table, key=key, also=tuple(also))


class Contents(Part):
    """What a data set was made from. The rest of its database and its proposed model follow from this."""

    name: str
    title: str
    files: tuple[str, ...]
    columns: tuple[str, ...]  # the main table's own, before any join
    sheet: str = ""  # the title of the main table
    dates: tuple[str, ...] = ()  # those of its columns that hold dates
    sheets: dict[str, str] = Field(default_factory=dict)  # the titles of the other tables, by name
    headers: dict[str, tuple[str, ...]] = Field(default_factory=dict)  # of those tables, to know a later export by
    joins: tuple[Join, ...] = ()
    notes: tuple[str, ...] = ()  # what was left out or blanked, with counts and reasons
    remarks: tuple[str, ...] = ()  # about the rows as they now stand, so worked out again at each change
    currency: str | None = None
    signs: dict[str, str] = Field(default_factory=dict)  # by column, the one currency that its cells showed
    percentages: tuple[str, ...] = ()  # the main table's columns that showed a percent sign
    choices: Choices = Choices()  # how its files spell things, for the next one
    decisions: tuple[Decision, ...] = ()  # worked out again at each change
    source: str = ""  # where the main table is stored as it was read, if MAIN_TABLE does not have all its rows


class Manifest(Part):
    version: Literal[1] = 1
    database: Annotated[str, StringConstraints(pattern=r"^\w+\.duckdb$")]
    contents: Contents
    proposed: SemanticModel
    model: SemanticModel  # where it differs from `proposed`, the user has corrected it
    undo: "Undo | None" = None


class Undo(Part):
    """How a data set stood before its last change."""

    change: str  # such as "the correction to its model"
    manifest: Manifest
    side_tables: dict[Name, str | None] = Field(default_factory=dict)  # the text of each that changed, if it had one


@dataclass(frozen=True, eq=False, kw_only=True)
class StoredDataset(Dataset):
    folder: Path
    manifest: Manifest


class Damaged(BadData):
    """The database is not as it was written."""


def is_stored(folder: Path) -> bool:
    return (folder / MANIFEST).is_file()


def read_manifest(folder: Path) -> Manifest:
    try:
        content = json.loads((folder / MANIFEST).read_bytes())
        if isinstance(content, dict) and (version := content.get("version")) != STORE_VERSION:
            raise BadData(
                f"The data set {folder.name} has format version {version}.", "Upgrade Business Analyst to open it."
            )
        manifest = Manifest.model_validate(content)
        if "cancelled" in manifest.contents.choices.model_fields_set:
            return manifest
        # It was saved when cancelled orders counted, and they go on counting until its owner chooses.
        choices = Choices(cancelled="keep").over(manifest.contents.choices)
        return manifest.model_copy(update={"contents": manifest.contents.model_copy(update={"choices": choices})})
    except (OSError, ValueError) as error:
        cause = describe_invalid(error) if isinstance(error, ValidationError) else error
        restart = f"Restore {folder / MANIFEST}, or run `analyst datasets {folder.name} --delete` and import it again."
        hint = restart if folder.parent == home() / SAVED else remedy(folder)
        raise BadData(f"The data set {folder.name} cannot be read: {cause}.", hint) from None


def remedy(folder: Path) -> str:
    """What to do about a damaged database."""
    if folder.parent != home() / SAVED:
        return "Open or upload its files again."
    return f"Read its files again with `analyst import FILE --name {folder.name} --replace`. Your corrections are kept."


def is_damaged(folder: Path, manifest: Manifest) -> bool:
    path = folder / manifest.database
    return not is_as_sealed(path) if has_seal(path) else not path.is_file()


def checked_database(folder: Path, manifest: Manifest) -> Path:
    if is_damaged(folder, manifest):
        raise damaged(folder, manifest)
    return folder / manifest.database


def damaged(folder: Path, manifest: Manifest) -> Damaged:
    sheets = manifest.contents.sheets.values()
    needed = f" The files must include {all_cited(sheets)}." if sheets else ""
    return Damaged(f"The database of {manifest.model.title} is damaged or missing.", remedy(folder) + needed)


def open_stored(folder: Path) -> StoredDataset:
    manifest = read_manifest(folder)
    engine = DuckDBEngine(checked_database(folder, manifest), remedy(folder))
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
        raise BadData(f"The data set could not be written to {folder}: {error.strerror or error}.", NO_ROOM) from None


def lock_of(folder: Path) -> BaseFileLock:
    """Held for each change, and may be taken again by its holder.

    It lies beside the folder, which may be deleted while others wait. Alike names share one, so that few pile up.
    """
    return FileLock(folder.parent / f"{folder.name[:2]}.lock", is_singleton=True)


def write_manifest(folder: Path, manifest: Manifest) -> None:
    """Describe the same database in another way."""
    with changing(folder):
        if not is_stored(folder) or read_manifest(folder).database != manifest.database:
            raise changed_meanwhile(folder)
        _advance(folder, manifest)


def write_stored(folder: Path, fill: Callable[[Connection, str], Manifest]) -> None:
    """`fill` gets an empty database and its file's name. If it fails, the folder stays as it was."""
    database, made = f"data_{uuid.uuid4().hex}.duckdb", []
    with changing(folder):
        write_database(folder / database, lambda connection: made.append(fill(connection, database)))
        seal(folder / database)
        _advance(folder, made[0])


def copy_stored(source: Path, target: Path, title: str = "", over: Manifest | None = None) -> None:
    """The target must still be as `over` describes it, or else be new, and then the copy takes its folder's name."""
    manifest = read_manifest(source)
    names = {"name": over.contents.name if over else target.name} | ({"title": title} if title else {})
    renamed = {part: getattr(manifest, part).model_copy(update=names) for part in ("contents", "proposed", "model")}
    with changing(target):
        if (read_manifest(target) if is_stored(target) else None) != over:
            raise changed_meanwhile(target)
        with checked_database(source, manifest).open("rb") as original, replacing(target / manifest.database) as copy:
            shutil.copyfileobj(original, copy)
        seal(target / manifest.database)
        _advance(target, manifest.model_copy(update=renamed))


def changed_meanwhile(folder: Path) -> BadData:
    return BadData(f"The data set {folder.name} was changed by someone else meanwhile.", "Try again.")


def put_manifest(folder: Path, manifest: Manifest, undo: Undo | None = None) -> None:
    """The one step at which a change, and the way back from it, take effect."""
    write_whole(folder / MANIFEST, manifest.model_copy(update={"undo": undo}).model_dump_json(indent=1).encode())


def without_undo(manifest: Manifest) -> Manifest:
    return manifest.model_copy(update={"undo": None})


def _advance(folder: Path, manifest: Manifest) -> None:
    try:
        earlier = without_undo(read_manifest(folder))
    except BadData:  # a new data set, or one made again because it was damaged
        put_manifest(folder, manifest)
        return
    if earlier != without_undo(manifest):  # or a second click would use up the undo of the first
        is_whole = earlier.database == manifest.database or not is_damaged(folder, earlier)
        put_manifest(folder, manifest, Undo(change=_change(earlier, manifest), manifest=earlier) if is_whole else None)


def _change(earlier: Manifest, later: Manifest) -> str:
    old, new = earlier.contents, later.contents
    files = new.files[len(old.files) :] if new.files[: len(old.files)] == old.files != new.files else new.files
    update = f"the update from {files[0] if len(files) == 1 else f'{len(files)} files'}"
    changes = {
        "the correction to its model": earlier.database == later.database,
        update: old.files != new.files,
        "the change of its main table": old.sheet != new.sheet and len(old.joins) == len(new.joins),
        "the change to its joins": old.joins != new.joins,
        "the change in how it is read": old.choices != new.choices,
    }
    return next((change for change, fits in changes.items() if fits), update)


@contextmanager
def changing(folder: Path) -> Iterator[None]:
    """One change at a time. Whatever becomes of it, only the manifest and the databases that it names are left."""
    with writing_to(folder.parent), lock_of(folder), writing_to(folder):
        try:
            yield
        finally:
            _tidy(folder)


def _tidy(folder: Path) -> None:
    if not is_stored(folder):
        shutil.rmtree(folder, ignore_errors=True)
        return
    # With a manifest that cannot be read, anything may be needed. Windows keeps an open file until the next change.
    with suppress(BadData, OSError):
        manifest = read_manifest(folder)
        earlier = manifest.undo.manifest if manifest.undo else manifest
        kept = [Path(name).stem for name in (MANIFEST, manifest.database, earlier.database)]
        for leftover in [path for path in folder.iterdir() if path.stem not in kept]:
            if leftover.is_dir():
                shutil.rmtree(leftover)
            else:
                leftover.unlink()
