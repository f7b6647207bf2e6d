"""Make a stored data set from files, and change how one was read: its links, its choices and its model."""

import shutil
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

import duckdb

from analyst.datasets.building import Progress, no_progress
from analyst.datasets.files.assembling.finishing import finish
from analyst.datasets.files.assembling.main_table import assemble, sheet_name
from analyst.datasets.files.choices import Choices
from analyst.datasets.files.parsing.tables import read_tables
from analyst.datasets.files.proposing.corrections import carried_over, check_fit, with_consequences
from analyst.datasets.files.sql import Connection, column_types, listed, literal, value
from analyst.datasets.files.storing.store import (
    MAIN_TABLE,
    Contents,
    Join,
    Manifest,
    checked_database,
    damaged,
    open_stored,
    read_manifest,
    write_manifest,
    write_stored,
)
from analyst.engines.duckdb_engine import is_damage
from analyst.errors import BadData
from analyst.semantic.model import SemanticModel


def create(
    folder: Path,
    paths: Sequence[Path],
    choices: Choices,
    progress: Progress = no_progress,
    name: str = "",
    title: str = "",
) -> None:
    """Import files as a new data set, in place of anything in `folder`."""

    def gather(connection: Connection) -> Contents:
        contents = read(connection, paths, choices, progress)
        return contents.model_copy(update={"name": name or contents.name, "title": title or contents.title})

    build(folder, gather, progress, is_new=True)


def set_joins(folder: Path, joins: Sequence[Join], progress: Progress = no_progress) -> None:
    def gather(connection: Connection) -> Contents:
        old = read_manifest(folder).contents
        restore(connection, folder, [MAIN_TABLE, *old.sheets])
        return old.model_copy(update={"joins": tuple(joins)})

    build(folder, gather, progress)


def rechoose(folder: Path, choices: Choices, progress: Progress = no_progress) -> None:
    """Propose again from the stored rows, with some choices changed. Corrections stay."""

    def gather(connection: Connection) -> Contents:
        old = read_manifest(folder).contents
        restore(connection, folder, [MAIN_TABLE, *old.sheets])
        return old.model_copy(update={"choices": choices.over(old.choices)})

    build(folder, gather, progress)


def use_sheet(folder: Path, table: str, progress: Progress = no_progress) -> None:
    """Make another sheet the main table. Its model is proposed afresh."""

    def gather(connection: Connection) -> Contents:
        old = read_manifest(folder).contents
        restore(connection, folder, [MAIN_TABLE, *old.sheets])
        former = sheet_name(old.sheet, old.sheets)
        connection.execute(f"ALTER TABLE {MAIN_TABLE} RENAME TO {former}; ALTER TABLE {table} RENAME TO {MAIN_TABLE}")
        changes = {
            "sheet": old.sheets[table],
            "sheets": {former: old.sheet} | {name: title for name, title in old.sheets.items() if name != table},
            "columns": tuple(column_types(connection, MAIN_TABLE)),
            "joins": (),
            "signs": {},
            "percentages": (),
            "choices": Choices(sheet=old.sheets[table]).over(old.choices),
        }
        return old.model_copy(update=changes)

    build(folder, gather, progress, is_new=True)


def correct(folder: Path, model: SemanticModel) -> None:
    """Use `model` from now on, if it fits the data."""
    manifest, engine = read_manifest(folder), open_stored(folder).engine
    model = with_consequences(manifest.model, model.model_copy(update={"name": manifest.contents.name}))
    check_fit(model, lambda select: engine.run(select).rows[0][0])
    write_manifest(folder, manifest.model_copy(update={"model": model}))


def build(folder: Path, gather: Callable[[Connection], Contents], progress: Progress, is_new: bool = False) -> None:
    """`gather` leaves the source tables as working tables. The facts and the model are then made from them."""

    def fill(connection: Connection, database: str) -> Manifest:
        earlier = None if is_new else read_manifest(folder)
        try:
            contents = gather(connection)
            progress(0.8, "Proposing a semantic model")
            contents, proposed = finish(connection, contents)
        except (duckdb.DataError, duckdb.ProgrammingError) as error:
            raise BadData(f"The import failed: {str(error).splitlines()[0]}") from error
        model = carried_over(earlier.proposed, earlier.model, proposed) if earlier else proposed
        if model != proposed:
            check_fit(model, lambda select: value(connection, select))
        progress(0.95, "Writing the database")
        return Manifest(database=database, contents=contents, proposed=proposed, model=model)

    write_stored(folder, fill)
    progress(1.0, "Done")


def read(
    connection: Connection, paths: Sequence[Path], choices: Choices, progress: Progress, earlier: Contents | None = None
) -> Contents:
    """Leaves the files' tables as working tables. Those that `earlier` has too get the names that they have there."""
    return assemble(connection, read_tables(connection, paths, choices, progress), choices)


def restore(connection: Connection, folder: Path, tables: Sequence[str]) -> None:
    """Bring stored tables back as temporary ones, as they were before any join."""
    if not tables:
        return
    manifest = read_manifest(folder)
    # From a copy, because conversations hold the file open with other settings.
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        try:
            copy = shutil.copyfile(checked_database(folder, manifest), Path(scratch) / "earlier.duckdb")
            connection.execute(f"ATTACH {literal(str(copy))} AS earlier (READ_ONLY)")
            for table in tables:
                columns = listed(manifest.contents.columns) if table == MAIN_TABLE else "*"
                connection.execute(f"CREATE TEMP TABLE {table} AS SELECT {columns} FROM earlier.{table}")
        except (duckdb.Error, FileNotFoundError, UnicodeDecodeError) as error:
            if isinstance(error, duckdb.Error) and not is_damage(type(error).__name__, str(error)):
                raise
            raise damaged(folder, manifest) from None
        connection.execute("DETACH earlier")
