"""AdventureWorks with its sales orders repeated, as CSV files that every interface opens unchanged.

python -m benchmarks.scaling [SCALE...]

Each copy of an order has an id of its own, and keeps its date, customer and products. The files and the databases built
from them are kept in the data folder, under benchmarks/, and take about 3 GB at 100x.
"""

import os
import shutil
import sys
from pathlib import Path
from unittest import mock

from analyst.datasets.dataset import Dataset
from analyst.datasets.registry import open_dataset
from analyst.settings import home, setting

SCALES = (1, 10, 100)
ID_STEP = 200_000  # above every order's id and every line's
LEADING_IDS = {"SalesOrderHeader.csv": 1, "SalesOrderDetail.csv": 2}


def original_files() -> Path:
    if local := setting("ANALYST_ADVENTUREWORKS_DIR"):
        return Path(local).expanduser().resolve()
    open_dataset("adventureworks")
    return home() / "downloads" / "adventureworks"


def folder_for(scale: int) -> Path:
    return home() / "benchmarks" / f"{scale}x"


def settings_for(scale: int) -> dict[str, str]:
    """The environment in which `adventureworks` means the scaled copy."""
    files = folder_for(scale) / "files"
    if not files.exists():
        _write_copy(files, scale)
    return {"ANALYST_ADVENTUREWORKS_DIR": str(files), "ANALYST_HOME": str(folder_for(scale))}


def open_scaled(scale: int) -> Dataset:
    with mock.patch.dict(os.environ, settings_for(scale)):
        return open_dataset("adventureworks")


def _write_copy(folder: Path, scale: int) -> None:
    draft = folder.with_suffix(".draft")
    draft.mkdir(parents=True, exist_ok=True)
    for source in original_files().glob("*.csv"):
        if source.name in LEADING_IDS:
            _repeat(source, draft / source.name, scale)
        else:
            shutil.copyfile(source, draft / source.name)
    draft.rename(folder)


def _repeat(source: Path, target: Path, scale: int) -> None:
    count = LEADING_IDS[source.name]
    *ids, rests = zip(*(line.split(b"\t", count) for line in source.read_bytes().splitlines(True)), strict=True)
    template = b"%d\t" * count + b"%s"
    with target.open("wb") as file:
        for copy in range(scale):
            shifted = ([int(old) + copy * ID_STEP for old in column] for column in ids)
            file.writelines(template % row for row in zip(*shifted, rests, strict=True))


if __name__ == "__main__":
    for scale in map(int, sys.argv[1:] or SCALES):
        [(lines,)] = open_scaled(scale).engine.run("SELECT count(*) FROM sales").rows
        print(f"{scale}x: {lines:,} order lines, in {folder_for(scale)}", flush=True)
