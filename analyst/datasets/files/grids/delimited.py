"""CSV and its kin."""

import codecs
import csv
import io
import re
from collections import Counter
from functools import partial
from itertools import islice
from pathlib import Path

import charset_normalizer
import duckdb

from analyst.datasets.files import limits
from analyst.datasets.files.grids.grid import FEW_FIELDS, Grid
from analyst.datasets.files.sql import Connection, literal, scratch_folder, value
from analyst.errors import BadData

ENCODINGS = ["utf_8", "utf_16", "cp1252", "latin_1"]
SEPARATORS = "\t;,|"
HEAD_ROWS = 200
BLOCK = 1 << 21  # bytes or characters held at a time
BUFFER = 1 << 23  # DuckDB's own would take much of an import's memory


def load_delimited(connection: Connection, path: Path) -> Grid:
    with scratch_folder(connection) as folder:
        head = _write_plain(path, plain := folder / "plain.csv")
        # Sniffers give up on the titles and remarks that stand above a table, so every separator is tried.
        counts = {separator: _field_counts(head, separator) for separator in SEPARATORS}
        separator = max(counts, key=lambda mark: _evenness(counts[mark]))
        fields = counts[separator]
        limits.check(path.name, "columns", max(fields))
        grid = Grid(path.name, max(fields) + 1, decimal="point" if separator == "," else None, fields=fields)
        with plain.open("a") as file:
            file.write(separator.join([grid.table] * grid.width))
        _fill(connection, grid, plain, separator)
    # A quotation that never closes swallows the rest of the file in silence, and with it the last line that we added.
    if not value(connection, f"DELETE FROM {grid.table} WHERE c0 = '{grid.table}'"):
        raise _broken_line(grid, value(connection, f"SELECT max(line) FROM {grid.table}"))
    return grid


def _encoding(path: Path) -> str:
    """Judged by the first block that is more than ASCII."""
    with path.open("rb") as file:
        sample = next((block for block in iter(partial(file.read, BLOCK), b"") if not block.isascii()), b"")
        if not sample.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            sample += file.readline(BLOCK)  # so as not to end inside a character
    # With no chunks, the first encoding that fits wins. Given some, it judges how much the text looks like prose,
    # which columns of figures do not.
    found = charset_normalizer.from_bytes(sample, cp_isolation=ENCODINGS, steps=1, chunk_size=0).best()
    return found.encoding if found else ENCODINGS[0]


def _write_plain(path: Path, plain: Path) -> str:
    """Copy the file as whole lines of UTF-8, and give its start."""
    head, lines, ending = "", 0, ""
    with (
        path.open(encoding=_encoding(path), errors="replace") as source,
        plain.open("w", encoding="utf-8", newline="") as target,
    ):
        while block := source.read(BLOCK) + source.readline(BLOCK):
            block = block.replace("\0", "").removeprefix("\ufeff")
            text = (ending if head else "\n") + block
            filled = text.rstrip()
            ending = text[len(filled) :]  # held back, since blank lines at the end are no rows
            # DuckDB skips empty lines, and then the lines that we name would not be the user's.
            text = re.sub(r"\n(?=\n)", "\n ", filled)[0 if head else 1 :]
            head, lines = head or text[: csv.field_size_limit()], lines + text.count("\n")
            limits.check(path.name, "rows", lines)
            target.write(text)
        target.write(ending.partition("\n")[0] + "\n")
    if not head:
        raise BadData(f"{path.name} is empty, or is not a CSV, Excel or Parquet file.")
    if re.match(r"\s*<(\?xml|!doctype|html|table)", head, re.IGNORECASE):
        hint = "Open it in a spreadsheet and save it as .xlsx or CSV."
        raise BadData(f"{path.name} is a web page or XML inside.", hint)
    return head


def _field_counts(head: str, separator: str) -> tuple[int, ...]:
    return tuple(map(len, islice(csv.reader(io.StringIO(head), delimiter=separator), HEAD_ROWS)))


def _evenness(fields: tuple[int, ...]) -> tuple[int, int]:
    """The right separator cuts the most lines into one number of fields."""
    return max(((lines, width) for width, lines in Counter(fields).items() if width > 1), default=(0, 0))


def _fill(connection: Connection, grid: Grid, plain: Path, separator: str) -> None:
    source = (
        f"read_csv({literal(str(plain))}, columns = {dict.fromkeys(grid.cells, 'text')}, delim = {literal(separator)},"
        " quote = '\"', escape = '\"', header = false, auto_detect = false, null_padding = true, parallel = false,"
        f" nullstr = '{grid.table}_', buffer_size = {BUFFER})"  # no cell is that, so only a missing field is NULL
    )
    usual = grid.cells[: _evenness(grid.fields)[1] or 1]
    few_fields = f"CASE WHEN {usual[-1]} IS NULL THEN list_count([{', '.join(usual)}]) END::smallint AS {FEW_FIELDS}"
    try:
        grid.fill(connection, source, few_fields)
    except duckdb.InvalidInputException as error:
        line = re.search(r"Line: (\d+)", str(error))
        raise _broken_line(grid, line[1] if line else None) from None


def _broken_line(grid: Grid, line: object) -> BadData:
    where = f" at line {line}" if line else ""
    return BadData(
        f"{grid.file} cannot be read{where}: a quotation mark is not closed, or the line has more fields than the"
        " header.",
        "Mend that line, or export the file again.",
    )
