"""Load a file as it stands: one grid of text for each sheet, with nothing yet taken for a header, number or date."""

import csv
import errno
import io
import re
import tempfile
import uuid
import zipfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

import charset_normalizer
import duckdb
import pyarrow as pa
import python_calamine as calamine

from analyst.datasets.files import limits
from analyst.datasets.files.choices import DecimalMark
from analyst.datasets.files.grids.archives import DAMAGED_ZIP
from analyst.datasets.files.sql import Connection, column_types, is_number, literal, quoted, value
from analyst.datasets.saving import NO_ROOM
from analyst.errors import BadData

ENCODINGS = ["utf_8", "utf_16", "cp1252", "latin_1"]
SEPARATORS = "\t;,|"
HEAD_ROWS = 200
# Ends a number that the file stored as a number, so that its point is never taken for a thousands mark.
EXACT = "e0"


@dataclass(frozen=True)
class Grid:
    """A table of `line`, then the text columns c0, c1 and so on. An empty cell is NULL."""

    table: str
    file: str
    width: int
    sheet: str = ""
    decimal: DecimalMark | None = None  # what the format implies, where the numbers themselves do not tell
    names: tuple[str, ...] = ()  # where the format keeps them apart from the rows
    fields: tuple[int, ...] = ()  # how many fields each of a text file's first lines has

    @property
    def source(self) -> str:
        return f"{self.file}, sheet {self.sheet}" if self.sheet else self.file


def load_grids(connection: Connection, path: Path) -> list[Grid]:
    try:
        limits.check(path.name, "bytes", path.stat().st_size)
        with path.open("rb") as file:
            start = file.read(4)
        if start == b"PAR1":
            return [_parquet(connection, path)]
        if start in (b"PK\x03\x04", b"\xd0\xcf\x11\xe0"):
            return list(_sheets(connection, path))
        return [_delimited(connection, path)]
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise BadData(f"There is no room for a working copy of {path.name}: {error.strerror}.", NO_ROOM) from None
        raise BadData(f"{path.name} cannot be read: {error.strerror or error}.") from None
    except calamine.PasswordError:
        raise BadData(f"{path.name} is protected by a password.", "Save a copy without one.") from None
    except (calamine.CalamineError, pa.ArrowException, csv.Error, *DAMAGED_ZIP) as error:
        raise BadData(f"{path.name} is damaged, or is not a CSV, Excel or Parquet file ({error}).") from None


def _delimited(connection: Connection, path: Path) -> Grid:
    # With no sample, the first encoding that fits the whole file wins. Given one, it judges how much the text looks
    # like prose, which columns of figures do not.
    decoded = charset_normalizer.from_path(path, cp_isolation=ENCODINGS, steps=1, chunk_size=0).best()
    text = str(decoded or "").replace("\r\n", "\n").replace("\r", "\n").replace("\0", "")
    if not text or text.isspace():
        raise BadData(f"{path.name} is empty, or is not a CSV, Excel or Parquet file.")
    if re.match(r"\s*<(\?xml|!doctype|html|table)", text, re.IGNORECASE):
        raise BadData(
            f"{path.name} is a web page or XML inside.", "Open it in a spreadsheet and save it as .xlsx or CSV."
        )
    limits.check(path.name, "rows", text.count("\n") - 1)
    head = text[:1_000_000]
    separator = max(SEPARATORS, key=lambda mark: _evenness(_field_counts(head, mark)))
    fields = _field_counts(head, separator)
    limits.check(path.name, "columns", max(fields))
    grid = Grid(_new_name(), path.name, max(fields) + 1, decimal="point" if separator == "," else None, fields=fields)
    columns = ", ".join(f"'c{n}': 'text'" for n in range(grid.width))
    with tempfile.TemporaryDirectory(dir=_scratch(connection)) as folder:
        plain = Path(folder) / "plain.csv"
        # DuckDB skips empty lines, and then the lines that we name would not be the user's.
        plain.write_text(re.sub(r"\n(?=\n)", "\n ", f"\n{text.rstrip()}\n{grid.table}")[1:], "utf-8", newline="")
        source = (
            f"read_csv({literal(str(plain))}, columns = {{{columns}}}, delim = {literal(separator)}, quote = '\"',"
            " escape = '\"', header = false, auto_detect = false, null_padding = true, parallel = false)"
        )
        try:
            _fill(connection, grid, source)
        except duckdb.InvalidInputException as error:
            line = re.search(r"Line: (\d+)", str(error))
            raise _broken_line(path, line[1] if line else None) from None
    # A quotation that never closes swallows the rest of the file in silence, and with it the last line that we added.
    if not value(connection, f"DELETE FROM {grid.table} WHERE c0 = '{grid.table}'"):
        raise _broken_line(path, value(connection, f"SELECT max(line) FROM {grid.table}"))
    return grid


def _broken_line(path: Path, line: object) -> BadData:
    return BadData(
        f"{path.name} cannot be read{f' at line {line}' if line else ''}: a quotation mark is not closed,"
        " or the line has more fields than the header.",
        "Mend that line, or export the file again.",
    )


def _scratch(connection: Connection) -> Path | None:
    """Beside the database being built, so that an upload's copies stay in its private folder."""
    [(path,)] = connection.execute(
        "SELECT path FROM duckdb_databases() WHERE database_name = current_database()"
    ).fetchall()
    return Path(path).parent if path else None


def _field_counts(head: str, separator: str) -> tuple[int, ...]:
    rows = csv.reader(io.StringIO(head[: csv.field_size_limit()]), delimiter=separator)
    return tuple(map(len, islice(rows, HEAD_ROWS)))


def _evenness(fields: tuple[int, ...]) -> tuple[int, int]:
    """The right separator cuts the most lines into one number of fields."""
    return max(((lines, width) for width, lines in Counter(fields).items() if width > 1), default=(0, 0))


def _sheets(connection: Connection, path: Path) -> Iterator[Grid]:
    if zipfile.is_zipfile(path):
        _check_packed(path)
    with path.open("rb") as file, calamine.CalamineWorkbook.from_filelike(file) as workbook:
        sheets = [sheet for sheet in workbook.sheets_metadata if sheet.typ == calamine.SheetTypeEnum.WorkSheet]
        limits.check(path.name, "files and sheets", len(sheets))
        for name in (sheet.name for sheet in sheets):
            sheet = workbook.get_sheet_by_name(name, load_merged_cells=True)
            if sheet.end is None:
                continue
            limits.check(path.name, "columns", sheet.end[1] + 1)
            rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
            _unmerge(rows, sheet.merged_cell_ranges)
            cells = {
                f"c{n}": pa.array(map(_text, column), pa.string()) for n, column in enumerate(zip(*rows, strict=True))
            }
            grid = Grid(_new_name(), path.name, len(cells), sheet=name)
            connection.register("cells", pa.table(cells))
            _fill(connection, grid, "cells")
            connection.unregister("cells")
            yield grid


def _check_packed(path: Path) -> None:
    """A sheet is held as a full rectangle, so one far-off cell in a tiny file could take all the memory."""
    with zipfile.ZipFile(path) as archive:
        limits.check(path.name, "bytes once unpacked", sum(part.file_size for part in archive.infolist()))
        for name in (name for name in archive.namelist() if name.endswith(".xml")):
            width = height = 0
            with archive.open(name) as part:
                while chunk := part.read(1 << 22):
                    if filled := re.findall(rb'c r="([A-Z]{1,3})(\d{1,9})"[^>]*+(?<!/)>', chunk):
                        width = max(width, *map(_column_number, {letters for letters, _ in filled}))
                        height = max(height, int(filled[-1][1]))
                        limits.check(path.name, "columns", width)
                        limits.check(path.name, "cells in a sheet", width * height)


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))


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


def _parquet(connection: Connection, path: Path) -> Grid:
    import pyarrow.parquet as parquet

    with parquet.ParquetFile(path) as file:
        about = file.metadata
        if not about.num_columns:
            raise BadData(f"{path.name} is empty.")
        limits.check(path.name, "rows", about.num_rows)
        limits.check(path.name, "columns", about.num_columns)
        unpacked = sum(about.row_group(n).total_byte_size for n in range(about.num_row_groups))
        limits.check(path.name, "bytes once unpacked", unpacked)
        stored = file.read()
    stored.validate(full=True)  # DuckDB trusts that text is UTF-8
    columns = [_for_duckdb(part) for part in stored.columns]
    connection.register("cells", pa.table(columns, names=[f"c{n}" for n in range(len(columns))]))
    texts = (
        f"{_exact(name) if is_number(kind) and 'INT' not in kind else f'{name}::text'} AS {name}"
        for name, kind in column_types(connection, "cells").items()
    )
    grid = Grid(_new_name(), path.name, len(columns), names=tuple(stored.column_names))
    _fill(connection, grid, f"(SELECT {', '.join(texts)} FROM cells)")
    connection.unregister("cells")
    return grid


def _for_duckdb(column: pa.ChunkedArray) -> pa.ChunkedArray:
    import pyarrow.compute as compute

    if pa.types.is_float16(column.type) or pa.types.is_decimal256(column.type):  # DuckDB has neither
        return column.cast(pa.float64())
    # A sale belongs to the day on the clock where it was made.
    return compute.local_timestamp(column) if getattr(column.type, "tz", None) else column


def _exact(name: str) -> str:
    return (
        f"CASE WHEN isnan({name}::double) THEN NULL WHEN contains({name}::text, 'e') THEN {name}::text"
        f" WHEN {name} = trunc({name}) THEN split_part({name}::text, '.', 1) ELSE {name}::text || '{EXACT}' END"
    )


def _fill(connection: Connection, grid: Grid, source: str) -> None:
    # Trimming every cell costs more than reading the file, and few cells need it.
    cells = (
        f"CASE WHEN c{n} < '!' OR c{n} >= '~' OR suffix(c{n}, ' ') OR suffix(c{n}, chr(160))"
        f" THEN nullif(trim(c{n}, ' \t\n' || chr(160) || chr(65279)), '') ELSE c{n} END AS c{n}"
        for n in range(grid.width)
    )
    connection.execute(
        f"CREATE TEMP TABLE {quoted(grid.table)} AS SELECT row_number() OVER () AS line, {', '.join(cells)}"
        f" FROM {source}"
    )


def _new_name() -> str:
    return f"grid_{uuid.uuid4().hex}"
