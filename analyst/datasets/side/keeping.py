"""Side tables that the user has chosen to keep on this machine: one versioned JSON file for each, by data set name."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from pydantic import ValidationError

from analyst.datasets.dataset import Dataset, per_dataset
from analyst.datasets.files.library import saved_folder, saved_names, side_table_folder
from analyst.datasets.saving import write_whole
from analyst.datasets.side.attaching import with_side_tables
from analyst.datasets.side.tables import SideTable
from analyst.datasets.storing import store
from analyst.errors import BadData, describe_invalid


def keep(tables: Iterable[SideTable], name: str) -> None:
    _change(name, {table.key: table.model_dump_json() for table in tables}, "the attaching of a side table")


def forget(key: str, name: str) -> None:
    _change(name, {key: None}, "the detaching of a side table")


def _change(name: str, texts: Mapping[str, str | None], change: str) -> None:
    """For a saved data set, this is a change like any other, and can be undone."""
    if name not in saved_names():
        put_kept(name, texts)
        return
    with store.changing(folder := saved_folder(name)):
        paths = {key: side_table_folder(name) / f"{key}.json" for key in texts}
        earlier = {key: path.read_text("utf-8", "replace") if path.exists() else None for key, path in paths.items()}
        if earlier != texts:
            manifest = store.without_undo(store.read_manifest(folder))
            store.put_manifest(folder, manifest, store.Undo(change=change, manifest=manifest, side_tables=earlier))
            put_kept(name, texts)


def put_kept(name: str, texts: Mapping[str, str | None]) -> None:
    """Write each side table's file, or remove it where its text is None."""
    with store.writing_to(folder := side_table_folder(name)):
        for key, text in texts.items():
            if text is None:
                (folder / f"{key}.json").unlink(missing_ok=True)
            else:
                write_whole(folder / f"{key}.json", text.encode())


def with_kept(dataset: Dataset, name: str) -> Dataset:
    """The same object each time, until a kept table changes."""
    stamps = tuple((path, path.stat().st_mtime_ns) for path in sorted(side_table_folder(name).glob("*.json")))
    return _with_files(dataset, stamps) if stamps else dataset


@per_dataset
def _with_files(dataset: Dataset, stamps: tuple[tuple[Path, int], ...]) -> Dataset:
    return with_side_tables(dataset, [_read(path) for path, _ in stamps])


def _read(path: Path) -> SideTable:
    try:
        return SideTable.model_validate_json(path.read_bytes())
    except (OSError, ValidationError) as error:
        cause = describe_invalid(error) if isinstance(error, ValidationError) else error
        raise BadData(f"A kept side table cannot be used: {cause}", f"Move or delete {path}.") from None
