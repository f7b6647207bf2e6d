"""Excel workbooks. calamine gives their values, and `xlsx` and `xls` what it does not."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pyarrow as pa
import python_calamine as calamine

from analyst.datasets.files import limits
from analyst.datasets.files.grids import xls, xlsx
from analyst.datasets.files.grids.formats import Looks
from analyst.datasets.files.grids.grid import EXACT, Grid, lent
from analyst.datasets.files.sql import Connection


def load_sheets(connection: Connection, path: Path, is_packed: bool) -> Iterator[Grid]:
    if is_packed:
        xlsx.check_size(path)
    with path.open("rb") as file, calamine.CalamineWorkbook.from_filelike(file) as workbook:
        names = [sheet.name for sheet in workbook.sheets_metadata if sheet.typ == calamine.SheetTypeEnum.WorkSheet]
        limits.check(path.name, "files and sheets", len(names))
        looks = xlsx.read_looks(path) if is_packed else xls.read_looks(path, names)
        for name in names:
            sheet = workbook.get_sheet_by_name(name, load_merged_cells=True)
            if sheet.end is not None:
                limits.check(path.name, "columns", sheet.end[1] + 1)
                yield _load(connection, path.name, sheet, looks.pop(name, Looks()))


def _load(connection: Connection, file: str, sheet: calamine.CalamineSheet, looks: Looks) -> Grid:
    rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    _unmerge(rows, sheet.merged_cell_ranges)
    columns = {f"c{n}": pa.array(map(_text, cells), pa.string()) for n, cells in enumerate(zip(*rows, strict=True))}
    width, marks = len(columns), {}
    for n in (n for n in looks.marks if n < width):
        marks[f"c{n}"] = f"mark{n}"
        columns[f"mark{n}"] = pa.array(map(looks.marks[n].get, range(1, len(rows) + 1)), pa.string())
    grid = Grid(file, width, sheet.name, marks=marks, hidden=tuple(looks.hidden), notes=tuple(looks.notes))
    with lent(connection, pa.table(columns)) as cells:
        grid.fill(connection, cells)
    return grid


def _unmerge(rows: list[list[Any]], merged: list[tuple[tuple[int, int], tuple[int, int]]]) -> None:
    """A name or date merged over several rows belongs to each. A merged amount counts once."""
    for (top, left), (bottom, _) in merged:
        if top < len(rows) and left < len(rows[top]) and not isinstance(rows[top][left], (int, float)):
            for row in rows[top + 1 : bottom + 1]:
                row[left] = rows[top][left]


def _text(cell: object) -> str:
    if isinstance(cell, float):
        text = repr(cell)
        return text.removesuffix(".0") if cell.is_integer() or "e" in text else text + EXACT
    return cell.value if isinstance(cell, calamine.CellError) else str(cell)
