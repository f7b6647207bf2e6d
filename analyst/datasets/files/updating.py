"""Bring a stored data set up to date from later files: add their rows, or use only theirs."""

from collections.abc import Sequence
from pathlib import Path

from analyst.datasets.building import Progress, no_progress
from analyst.datasets.files.assembling.one_currency import mark_currencies
from analyst.datasets.files.assembling.overlaps import SOURCE
from analyst.datasets.files.assembling.stacking import respell_headers, same_shape, stack
from analyst.datasets.files.choices import Choices
from analyst.datasets.files.headers import match_key
from analyst.datasets.files.importing import build, read, restore
from analyst.datasets.files.sql import Connection, add_constant, column_types, quoted
from analyst.datasets.files.storing.store import (
    MAIN_TABLE,
    Contents,
    Join,
    read_manifest,
)
from analyst.datasets.files.wording import all_cited
from analyst.errors import BadData


def replace(folder: Path, paths: Sequence[Path], choices: Choices, progress: Progress = no_progress) -> None:
    """Swap all the rows for those of new files. Corrections and joins stay."""

    def gather(connection: Connection) -> Contents:
        old = read_manifest(folder).contents
        new = read(connection, paths, choices.over(old.choices), progress, old)
        respell_headers(connection, MAIN_TABLE, old.columns)
        restore(connection, folder, [table for table in old.sheets if table not in new.sheets])
        columns = tuple(column_types(connection, MAIN_TABLE))
        shown = {"currency": new.currency or old.currency, "signs": new.signs, "percentages": new.percentages}
        return _updated(old, new, files=new.files, notes=new.notes, columns=columns, **shown)

    build(folder, gather, progress)


def extend(folder: Path, paths: Sequence[Path], choices: Choices, progress: Progress = no_progress) -> None:
    """Add the rows of a later export. Those that the data set already has count once."""

    def gather(connection: Connection) -> Contents:
        old = read_manifest(folder).contents
        new = read(connection, paths, choices.over(old.choices), progress, old)
        shared = old.sheets.keys() & new.sheets.keys()
        for table in (MAIN_TABLE, *shared):
            connection.execute(f"ALTER TABLE {table} RENAME TO later_{table}")
        restore(connection, folder, [MAIN_TABLE, *old.sheets])
        notes = (*old.notes, *_extend_main(connection, old, new, choices))
        for table in shared:
            _extend_sheet(connection, table, old.joins)
        columns = tuple(column_types(connection, MAIN_TABLE))
        files, signs = (*old.files, *new.files), old.signs | new.signs
        return _updated(old, new, files=files, notes=notes, columns=columns, signs=signs)

    build(folder, gather, progress)


def _updated(old: Contents, new: Contents, **changes: object) -> Contents:
    kept = {"sheets": old.sheets | new.sheets, "currency": old.currency or new.currency, "choices": new.choices}
    return old.model_copy(update=kept | changes)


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
