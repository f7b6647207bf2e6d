"""Make a stored data set from files, and change one: extend it, replace its rows, join a sheet, correct its model."""

import shutil
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

import duckdb

from analyst.datasets.building import Progress, no_progress
from analyst.datasets.files.assembling.finishing import finish
from analyst.datasets.files.assembling.main_table import assemble, sheet_name
from analyst.datasets.files.assembling.one_currency import mark_currencies
from analyst.datasets.files.assembling.overlaps import SOURCE
from analyst.datasets.files.assembling.stacking import respell_headers, same_shape, stack
from analyst.datasets.files.choices import Choices
from analyst.datasets.files.headers import match_key
from analyst.datasets.files.parsing.tables import read_tables
from analyst.datasets.files.proposing.corrections import carried_over, check_fit, with_consequences
from analyst.datasets.files.sql import Connection, add_constant, column_types, listed, literal, quoted, value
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
from analyst.datasets.files.wording import all_cited
from analyst.engines.duckdb_engine import is_damage
from analyst.errors import BadData
from analyst.semantic.model import SemanticModel


def create(
    folder: Path, paths: Sequence[Path], choices: Choices, progress: Progress = no_progress, name: str = ""
) -> None:
    """Import files as a new data set, in place of anything in `folder`."""

    def gather(connection: Connection) -> Contents:
        contents = _read(connection, paths, choices, progress)
        return contents.model_copy(update={"name": name or contents.name})

    _build(folder, gather, progress, is_new=True)


def replace(folder: Path, paths: Sequence[Path], choices: Choices, progress: Progress = no_progress) -> None:
    """Swap all the rows for those of new files. Corrections and joins stay."""

    def gather(connection: Connection) -> Contents:
        old = read_manifest(folder).contents
        new = _read(connection, paths, choices.over(old.choices), progress)
        respell_headers(connection, MAIN_TABLE, old.columns)
        _restore(connection, folder, [table for table in old.sheets if table not in new.sheets])
        columns = tuple(column_types(connection, MAIN_TABLE))
        shown = {"currency": new.currency or old.currency, "signs": new.signs, "percentages": new.percentages}
        return _updated(old, new, files=new.files, notes=new.notes, columns=columns, **shown)

    _build(folder, gather, progress)


def extend(folder: Path, paths: Sequence[Path], choices: Choices, progress: Progress = no_progress) -> None:
    """Add the rows of a later export. Those that the data set already has count once."""

    def gather(connection: Connection) -> Contents:
        old = read_manifest(folder).contents
        new = _read(connection, paths, choices.over(old.choices), progress)
        shared = old.sheets.keys() & new.sheets.keys()
        for table in (MAIN_TABLE, *shared):
            connection.execute(f"ALTER TABLE {table} RENAME TO later_{table}")
        _restore(connection, folder, [MAIN_TABLE, *old.sheets])
        notes = (*old.notes, *_extend_main(connection, old, new, choices))
        for table in shared:
            _extend_sheet(connection, table, old.joins)
        columns = tuple(column_types(connection, MAIN_TABLE))
        files, signs = (*old.files, *new.files), old.signs | new.signs
        return _updated(old, new, files=files, notes=notes, columns=columns, signs=signs)

    _build(folder, gather, progress)


def set_joins(folder: Path, joins: Sequence[Join], progress: Progress = no_progress) -> None:
    def gather(connection: Connection) -> Contents:
        old = read_manifest(folder).contents
        _restore(connection, folder, [MAIN_TABLE, *old.sheets])
        return old.model_copy(update={"joins": tuple(joins)})

    _build(folder, gather, progress)


def use_sheet(folder: Path, table: str, progress: Progress = no_progress) -> None:
    """Make another sheet the main table. Its model is proposed afresh."""

    def gather(connection: Connection) -> Contents:
        old = read_manifest(folder).contents
        _restore(connection, folder, [MAIN_TABLE, *old.sheets])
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

    _build(folder, gather, progress, is_new=True)


def correct(folder: Path, model: SemanticModel) -> None:
    """Use `model` from now on, if it fits the data."""
    manifest, engine = read_manifest(folder), open_stored(folder).engine
    model = with_consequences(manifest.model, model.model_copy(update={"name": manifest.contents.name}))
    check_fit(model, lambda select: engine.run(select).rows[0][0])
    write_manifest(folder, manifest.model_copy(update={"model": model}))


def _build(folder: Path, gather: Callable[[Connection], Contents], progress: Progress, is_new: bool = False) -> None:
    def fill(connection: Connection, database: str) -> Manifest:
        earlier = None if is_new else read_manifest(folder)
        try:
            contents = gather(connection)
            progress(0.8, "Proposing a semantic model")
            contents, proposed = finish(connection, contents)
        except (duckdb.DataError, duckdb.ProgrammingError, duckdb.OutOfMemoryException) as error:
            raise BadData(f"The import failed: {str(error).splitlines()[0]}") from error
        model = carried_over(earlier.proposed, earlier.model, proposed) if earlier else proposed
        if model != proposed:
            check_fit(model, lambda select: value(connection, select))
        progress(0.95, "Writing the database")
        return Manifest(database=database, contents=contents, proposed=proposed, model=model)

    write_stored(folder, fill)
    progress(1.0, "Done")


def _read(connection: Connection, paths: Sequence[Path], choices: Choices, progress: Progress) -> Contents:
    return assemble(connection, read_tables(connection, paths, choices, progress), choices)


def _updated(old: Contents, new: Contents, **changes: object) -> Contents:
    kept = {"sheets": old.sheets | new.sheets, "currency": old.currency or new.currency, "choices": new.choices}
    return old.model_copy(update=kept | changes)


def _restore(connection: Connection, folder: Path, tables: Sequence[str]) -> None:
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


def _extend_main(connection: Connection, old: Contents, new: Contents, choices: Choices) -> list[str]:
    """The notes on the later rows."""
    later, source = f"later_{MAIN_TABLE}", " and ".join(new.files)
    if not same_shape(connection, MAIN_TABLE, later):
        raise BadData(f"{source} does not have this data set's columns, which are {all_cited(old.columns, 12)}.")
    mark_currencies(connection, {MAIN_TABLE: old.currency, later: new.currency})
    if SOURCE in old.columns:
        add_constant(connection, later, SOURCE, new.title)
    notes = [note if note.startswith(new.files) else f"{source}: {note}" for note in new.notes]
    return [*notes, *stack(connection, MAIN_TABLE, later, source, choices, is_update=True)]


def _extend_sheet(connection: Connection, table: str, joins: Sequence[Join]) -> None:
    """Keep the rows of both versions of a sheet. Where it is joined, the later row for a key wins."""
    later = {match_key(name): name for name in column_types(connection, f"later_{table}")}
    for join in joins:
        if join.table == table and (key := later.get(match_key(join.key))):
            connection.execute(
                f"DELETE FROM {table} WHERE {quoted(join.key)}::text IN (SELECT {quoted(key)}::text FROM later_{table})"
            )
    connection.execute(f"CREATE OR REPLACE TEMP TABLE {table} AS FROM {table} UNION BY NAME FROM later_{table}")
