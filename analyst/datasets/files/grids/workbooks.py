"""Excel workbooks. calamine gives their values, and `xlsx` and `xls` what it does not."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

import pyarrow as pa
import python_calamine as calamine

from analyst.datasets.files import limits
from analyst.datasets.files.grids import xls, xlsx
from analyst.datasets.files.grids.formats import Looks
from analyst.datasets.files.grids.grid import EXACT, PADDING, Grid, lent
from analyst.datasets.files.headers import is_code
from analyst.datasets.files.sql import Connection, column_types, scratch_folder, values

Piece = tuple[calamine.CalamineSheet, Looks]  # a sheet, or a stretch of its rows


def load_sheets(connection: Connection, path: Path, is_packed: bool) -> Iterator[Grid]:
    sheets = _in_pieces(connection, path) if is_packed and xlsx.is_xlsx(path) else _whole(path)
    return filter(None, (_load(connection, path.name, name, pieces) for name, pieces in sheets))


def _in_pieces(connection: Connection, path: Path) -> Iterator[tuple[str, Iterable[Piece]]]:
    with scratch_folder(connection) as folder:
        sheets = xlsx.cut_up(path, copy := folder / "pieces.xlsx")
        with calamine.CalamineWorkbook.from_path(copy) as workbook:
            for name, pieces in sheets.items():
                read = (workbook.get_sheet_by_name(piece, load_merged_cells=piece == pieces[-1]) for piece in pieces)
                yield name, zip(read, xlsx.read_looks(copy, pieces), strict=True)


def _whole(path: Path) -> Iterator[tuple[str, Iterable[Piece]]]:
    with path.open("rb") as file, calamine.CalamineWorkbook.from_filelike(file) as workbook:
        names = [sheet.name for sheet in workbook.sheets_metadata if sheet.typ == calamine.SheetTypeEnum.WorkSheet]
        limits.check(path.name, "files and sheets", len(names))
        looks = xls.read_looks(path, names)
        for name in names:
            yield name, [(workbook.get_sheet_by_name(name, load_merged_cells=True), looks.get(name, Looks()))]


def _load(connection: Connection, file: str, name: str, pieces: Iterable[Piece]) -> Grid | None:
    grid, lines = Grid(file, 0, name), 0
    connection.execute(f"CREATE TEMP TABLE {grid.table} (line bigint)")
    for sheet, looks in pieces:
        if sheet.start and sheet.end:
            limits.check(file, "columns", width := max(grid.width, sheet.end[1] + 1))
            marks = grid.marks | {f"c{n}": f"mark{n}" for n in looks.marks if n < width}
            grid = replace(grid, width=width, marks=marks, hidden=(*grid.hidden, *looks.hidden), notes=(*looks.notes,))
            connection.execute(f"INSERT INTO {grid.table} (line) FROM range({lines + 1}, {sheet.start[0] + 1})")
            _append(connection, grid, _cells(sheet, looks, width))
            lines = sheet.end[0] + 1
    if not lines:
        return None
    _unmerge(connection, grid, sheet.merged_cell_ranges)  # a sheet lists them after its last row
    return grid


def _cells(sheet: calamine.CalamineSheet, looks: Looks, width: int) -> pa.Table:
    (top, left), rows = sheet.start or (0, 0), sheet.to_python(preserve_errors=True)
    columns = {f"c{n}": list(map(_text, cells)) for n, cells in enumerate(zip(*rows, strict=True), left)}
    lines = range(top + 1, top + len(rows) + 1)
    columns |= {f"mark{n}": list(map(marks.get, lines)) for n, marks in looks.marks.items() if n < width}
    return pa.table({"line": lines, **{name: pa.array(texts, pa.string()) for name, texts in columns.items()}})


def _append(connection: Connection, grid: Grid, rows: pa.Table) -> None:
    """A later piece may be wider than those before it."""
    known = column_types(connection, grid.table)
    for column in (column for column in (*grid.cells, *grid.marks.values()) if column not in known):
        connection.execute(f"ALTER TABLE {grid.table} ADD {column} text")
    with lent(connection, rows) as cells:
        connection.execute(f"INSERT INTO {grid.table} BY NAME FROM {cells}")


def _unmerge(connection: Connection, grid: Grid, merged: list[tuple[tuple[int, int], tuple[int, int]]]) -> None:
    """A name, code or date merged over several rows belongs to each. A merged amount counts once."""
    spans = defaultdict(list)
    for (top, left), (bottom, _) in merged:
        if top < bottom and left < grid.width:
            spans[f"c{left}"].append((top + 1, bottom + 1))
    for cell, lines in spans.items():
        above = f"SELECT {cell} FROM {grid.table} WHERE line < {min(lines)[0]} AND {cell} IS NOT NULL LIMIT 10"
        holds_codes = any(map(is_code, values(connection, above)))
        connection.execute(
            f"UPDATE {grid.table} SET {cell} = text FROM (SELECT span, {cell} AS text FROM {grid.table}"
            " JOIN unnest($1) AS spans(span) ON line = span[1] WHERE $2 OR try_cast(text AS double) IS NULL)"
            " WHERE line > span[1] AND line <= span[2]",
            [lines, holds_codes],
        )


def _text(cell: object) -> str | None:
    if isinstance(cell, float):
        text = repr(cell)
        return text.removesuffix(".0") if cell.is_integer() or "e" in text else text + EXACT
    return (cell.value if isinstance(cell, calamine.CellError) else str(cell)).strip(PADDING) or None
