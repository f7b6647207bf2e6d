"""The number formats of an old binary .xls file."""

import io
from pathlib import Path

import xlrd

from analyst.datasets.files.grids.formats import Looks, format_mark

UNREAD = "The cell formats could not be read, so a currency that only they show is not seen."


def read_looks(path: Path, sheets: list[str]) -> dict[str, Looks]:
    """By the name of the sheet. xlrd is slow, so it reads the sheets only if some cell format has a mark."""
    options = {"formatting_info": True, "on_demand": True, "ragged_rows": True, "ignore_workbook_corruption": True}
    try:
        with xlrd.open_workbook(path, logfile=io.StringIO(), **options) as book:
            codes = {style.xf_index: book.format_map[style.format_key] for style in book.xf_list if not style.is_style}
            marks = {number: mark for number, code in codes.items() if (mark := format_mark(code.format_str or ""))}
            return {sheet.name: _looks(sheet, marks) for sheet in book.sheets()} if marks else {}
    except Exception:  # xlrd has no one exception for what it cannot read, and calamine may still read the values
        return {name: Looks(notes=[UNREAD]) for name in sheets}


def _looks(sheet: xlrd.sheet.Sheet, marks: dict[int, str]) -> Looks:
    looks = Looks()
    for row in range(sheet.nrows):
        for column, kind in enumerate(sheet.row_types(row)):
            if kind == xlrd.XL_CELL_NUMBER and (mark := marks.get(sheet.cell_xf_index(row, column))):
                looks.marks[column][row + 1] = mark
    return looks
