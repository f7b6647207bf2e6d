"""Make a stored data set from files, and change how one was read: its links, its choices and its model."""

import shutil
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

import duckdb

from analyst.datasets.building import Progress, no_progress
from analyst.datasets.files.assembling.finishing import finish
from analyst.datasets.files.assembling.joins import with_fitting_main
from analyst.datasets.files.assembling.main_table import assemble
from analyst.datasets.files.choices import Choices
from analyst.datasets.files.headers import slug
from analyst.datasets.files.parsing.tables import read_tables
from analyst.datasets.files.sql import Connection, listed, literal, value
from analyst.datasets.proposing.corrections import carried_over, check_fit, with_consequences
from analyst.datasets.storing.store import (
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
    _redo(folder, lambda old: {"joins": tuple(joins)}, progress)


def with_join(joins: Sequence[Join], join: Join) -> list[Join]:
    """It takes the place of any link from the same column to the same table, or the other way round."""
    ends = {(join.source, join.main_key), (join.table, join.key)}
    rivals = [
        one
        for one in joins
        if {one.source, one.table} == {join.source, join.table} and (one.source, one.main_key) in ends
    ]
    return [*(one for one in joins if one not in rivals), join]


def rechoose(folder: Path, choices: Choices, progress: Progress = no_progress) -> None:
    """Propose again from the stored rows, with some choices changed. Corrections stay with their main table."""
    _redo(folder, lambda old: {"choices": choices.over(old.choices)}, progress)


def _redo(folder: Path, changes: Callable[[Contents], dict[str, object]], progress: Progress) -> None:
    def gather(connection: Connection) -> Contents:
        old = read_manifest(folder).contents
        restore(connection, folder, [MAIN_TABLE, *old.sheets])
        return with_fitting_main(connection, old.model_copy(update=changes(old) | {"source": ""}))

    build(folder, gather, progress)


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
        is_same_main = earlier and earlier.contents.sheet == contents.sheet
        model = carried_over(earlier.proposed, earlier.model, proposed) if earlier and is_same_main else proposed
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
    contents = assemble(connection, read_tables(connection, paths, choices, progress), choices, earlier)
    folders = {path.resolve().parent for path in paths}
    if len(paths) == 1 or len(folders) > 1 or not contents.joins:
        return contents
    title = folders.pop().name.replace("_", " ").strip() or contents.title  # which says more than "order lines"
    return contents.model_copy(update={"title": title, "name": slug(title, fallback="data")})


def restore(connection: Connection, folder: Path, tables: Sequence[str]) -> None:
    """Bring stored tables back as temporary ones, as they were before any join."""
    if not tables:
        return
    old = (manifest := read_manifest(folder)).contents
    # From a copy, because conversations hold the file open with other settings.
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        try:
            copy = shutil.copyfile(checked_database(folder, manifest), Path(scratch) / "earlier.duckdb")
            connection.execute(f"ATTACH {literal(str(copy))} AS earlier (READ_ONLY)")
            for table in tables:
                columns, place = (listed(old.columns), old.source or table) if table == MAIN_TABLE else ("*", table)
                connection.execute(f"CREATE TEMP TABLE {table} AS SELECT {columns} FROM earlier.{place}")
        except (duckdb.Error, FileNotFoundError, UnicodeDecodeError) as error:
            if isinstance(error, duckdb.Error) and not is_damage(type(error).__name__, str(error)):
                raise
            raise damaged(folder, manifest) from None
        connection.execute("DETACH earlier")
