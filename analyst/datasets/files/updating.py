"""Bring a stored data set up to date from later files: add their rows, or use only theirs."""

from collections.abc import Callable, Sequence
from pathlib import Path

from analyst.datasets.building import Progress, no_progress
from analyst.datasets.files.assembling.later_tables import add_later_rows, later, with_wider_keys
from analyst.datasets.files.assembling.one_currency import mark_currencies
from analyst.datasets.files.assembling.overlaps import SOURCE
from analyst.datasets.files.assembling.stacking import SHARED_COLUMNS, respell_headers, same_shape
from analyst.datasets.files.choices import Choices
from analyst.datasets.files.currency_signs import CURRENCY
from analyst.datasets.files.importing import build, read, restore
from analyst.datasets.files.sql import Connection, add_constant, column_types
from analyst.datasets.files.wording import all_cited, cited
from analyst.datasets.storing.previews import Preview, previewed
from analyst.datasets.storing.store import (
    MAIN_TABLE,
    Contents,
    read_manifest,
)
from analyst.errors import BadData

Update = Callable[[Path, Sequence[Path], Choices, Progress], None]


def preview(
    update: Update, folder: Path, draft: Path, paths: Sequence[Path], choices: Choices, progress: Progress = no_progress
) -> Preview:
    """What `extend` or `replace` would do, ready to apply. It is held at `draft`, which is the caller's to remove."""
    return previewed(folder, draft, lambda copy: update(copy, paths, choices, progress))


def replace(folder: Path, paths: Sequence[Path], choices: Choices, progress: Progress = no_progress) -> None:
    """Swap all the rows for those of new files. Corrections and joins stay."""

    def gather(connection: Connection) -> Contents:
        old = read_manifest(folder).contents
        new = read(connection, paths, choices.over(old.choices), progress, old)
        if not new.columns:  # the files hold other tables alone
            restore(connection, folder, [MAIN_TABLE])
            new = old.model_copy(update={"sheets": new.sheets, "files": (*old.files, *new.files)})
        respell_headers(connection, MAIN_TABLE, old.columns)
        _require_same_export(connection, old, new)
        restore(connection, folder, [table for table in old.sheets if table not in new.sheets])
        _require_keys(connection, old, new)
        columns = tuple(column_types(connection, MAIN_TABLE))
        shown = {"currency": new.currency or old.currency, "signs": new.signs, "percentages": new.percentages}
        return _updated(old, new, files=new.files, notes=new.notes, columns=columns, **shown)

    build(folder, gather, progress)


def extend(folder: Path, paths: Sequence[Path], choices: Choices, progress: Progress = no_progress) -> None:
    """Add the rows of a later export. What becomes of those that it covers is settled in overlaps.py."""

    def gather(connection: Connection) -> Contents:
        old = read_manifest(folder).contents
        new = read(connection, paths, choices.over(old.choices), progress, old)
        source = new.files[0] if len(new.files) == 1 else new.sheet if new.sheets else " and ".join(new.files)
        titles = {MAIN_TABLE: source} if new.columns else {}
        titles |= {table: title for table, title in new.sheets.items() if table in old.sheets}
        for table in titles:
            connection.execute(f"ALTER TABLE {table} RENAME TO {later(table)}")
        restore(connection, folder, [MAIN_TABLE, *old.sheets])
        old = with_wider_keys(connection, old, titles)
        notes = (
            *old.notes,
            *(_prepare_main(connection, old, new, source) if new.columns else ()),
            *add_later_rows(connection, old, titles, choices),
        )
        columns = tuple(column_types(connection, MAIN_TABLE))
        files, signs = (*old.files, *new.files), old.signs | new.signs
        return _updated(old, new, files=files, notes=notes, columns=columns, signs=signs)

    build(folder, gather, progress)


def _require_same_export(connection: Connection, old: Contents, new: Contents) -> None:
    """More columns do no harm. With most of them gone, it is a file of something else."""
    expected = [name for name in old.columns if name not in (SOURCE, CURRENCY)]
    missing = [name for name in expected if name not in column_types(connection, MAIN_TABLE)]
    if len(expected) - len(missing) < SHARED_COLUMNS * len(expected):
        raise BadData(
            f"{new.sheet} does not have this data set's columns: it lacks {all_cited(missing, 12)}.",
            "If it is other data, import it under another name.",
        )


def _require_keys(connection: Connection, old: Contents, new: Contents) -> None:
    titles = {MAIN_TABLE: new.sheet} | old.sheets | new.sheets
    for join in old.joins:
        for table, key, other in ((join.source, join.main_key, join.table), (join.table, join.key, join.source)):
            respell_headers(connection, table, [key])
            if key not in column_types(connection, table):
                raise BadData(
                    f"{titles[table]} has no column {cited(key)}, by which it is joined to {titles[other]}.",
                    "Add the column, or undo the join first.",
                )


def _updated(old: Contents, new: Contents, **changes: object) -> Contents:
    kept = {"sheets": old.sheets | new.sheets, "currency": old.currency or new.currency, "choices": new.choices}
    return old.model_copy(update=kept | changes)


def _prepare_main(connection: Connection, old: Contents, new: Contents, source: str) -> list[str]:
    """The notes on the later rows."""
    if not same_shape(connection, MAIN_TABLE, later(MAIN_TABLE)):
        raise BadData(f"{source} does not have this data set's columns, which are {all_cited(old.columns, 12)}.")
    mark_currencies(connection, {MAIN_TABLE: old.currency, later(MAIN_TABLE): new.currency})
    if SOURCE in old.columns:
        add_constant(connection, later(MAIN_TABLE), SOURCE, new.title)
    return [note if note.startswith(new.files) else f"{source}: {note}" for note in new.notes]
