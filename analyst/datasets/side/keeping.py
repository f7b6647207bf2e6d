"""Side tables that the user has chosen to keep on this machine: one versioned JSON file for each, by data set name."""

from pathlib import Path

from pydantic import ValidationError

from analyst.datasets.dataset import Dataset, per_dataset
from analyst.datasets.files.library import side_table_folder
from analyst.datasets.files.storing.store import writing_to
from analyst.datasets.saving import write_whole
from analyst.datasets.side.attaching import attached
from analyst.datasets.side.tables import Kind, SideTable
from analyst.errors import BadData, describe_invalid


def keep(table: SideTable, name: str) -> None:
    folder = side_table_folder(name)
    with writing_to(folder):
        write_whole(folder / f"{table.kind}.json", table.model_dump_json().encode())


def forget(kind: Kind, name: str) -> None:
    (side_table_folder(name) / f"{kind}.json").unlink(missing_ok=True)


def with_kept(dataset: Dataset, name: str) -> Dataset:
    """The same object each time, until a kept table changes."""
    stamps = tuple((path, path.stat().st_mtime_ns) for path in sorted(side_table_folder(name).glob("*.json")))
    return _with_files(dataset, stamps) if stamps else dataset


@per_dataset
def _with_files(dataset: Dataset, stamps: tuple[tuple[Path, int], ...]) -> Dataset:
    for path, _ in stamps:
        try:
            dataset = attached(dataset, SideTable.model_validate_json(path.read_bytes()))
        except (OSError, ValidationError, BadData) as error:
            cause = describe_invalid(error) if isinstance(error, ValidationError) else error
            raise BadData(f"A kept side table cannot be used: {cause}", f"Move or delete {path}.") from None
    return dataset
