"""CSV and its kin."""

import csv
import io
import re
import tempfile
from collections import Counter
from itertools import islice
from pathlib import Path

import charset_normalizer
import duckdb

from analyst.datasets.files import limits
from analyst.datasets.files.grids.grid import Grid
from analyst.datasets.files.sql import Connection, literal, value
from analyst.errors import BadData

ENCODINGS = ["utf_8", "utf_16", "cp1252", "latin_1"]
SEPARATORS = "\t;,|"
HEAD_ROWS = 200


def load_delimited(connection: Connection, path: Path) -> Grid:
    text = _text(path)
    limits.check(path.name, "rows", text.count("\n") - 1)
    # Sniffers give up on the titles and remarks that stand above a table, so every separator is tried.
    counts = {separator: _field_counts(text, separator) for separator in SEPARATORS}
    separator = max(counts, key=lambda mark: _evenness(counts[mark]))
    fields = counts[separator]
    limits.check(path.name, "columns", max(fields))
    grid = Grid(path.name, max(fields) + 1, decimal="point" if separator == "," else None, fields=fields)
    with tempfile.TemporaryDirectory(dir=_scratch(connection)) as folder:
        plain = Path(folder) / "plain.csv"
        # DuckDB skips empty lines, and then the lines that we name would not be the user's.
        plain.write_text(re.sub(r"\n(?=\n)", "\n ", f"\n{text.rstrip()}\n{grid.table}")[1:], "utf-8", newline="")
        _fill(connection, grid, plain, separator)
    # A quotation that never closes swallows the rest of the file in silence, and with it the last line that we added.
    if not value(connection, f"DELETE FROM {grid.table} WHERE c0 = '{grid.table}'"):
        raise _broken_line(grid, value(connection, f"SELECT max(line) FROM {grid.table}"))
    return grid


def _text(path: Path) -> str:
    # With no sample, the first encoding that fits the whole file wins. Given one, it judges how much the text looks
    # like prose, which columns of figures do not.
    decoded = charset_normalizer.from_path(path, cp_isolation=ENCODINGS, steps=1, chunk_size=0).best()
    text = str(decoded or "").replace("\r\n", "\n").replace("\r", "\n").replace("\0", "")
    if not text or text.isspace():
        raise BadData(f"{path.name} is empty, or is not a CSV, Excel or Parquet file.")
    if re.match(r"\s*<(\?xml|!doctype|html|table)", text, re.IGNORECASE):
        hint = "Open it in a spreadsheet and save it as .xlsx or CSV."
        raise BadData(f"{path.name} is a web page or XML inside.", hint)
    return text


def _field_counts(text: str, separator: str) -> tuple[int, ...]:
    rows = csv.reader(io.StringIO(text[: csv.field_size_limit()]), delimiter=separator)
    return tuple(map(len, islice(rows, HEAD_ROWS)))


def _evenness(fields: tuple[int, ...]) -> tuple[int, int]:
    """The right separator cuts the most lines into one number of fields."""
    return max(((lines, width) for width, lines in Counter(fields).items() if width > 1), default=(0, 0))


def _scratch(connection: Connection) -> Path | None:
    """Beside the database being built, so that an upload's copies stay in its private folder."""
    path = value(connection, "SELECT path FROM duckdb_databases() WHERE database_name = current_database()")
    return Path(path).parent if path else None


def _fill(connection: Connection, grid: Grid, plain: Path, separator: str) -> None:
    source = (
        f"read_csv({literal(str(plain))}, columns = {dict.fromkeys(grid.cells, 'text')}, delim = {literal(separator)},"
        " quote = '\"', escape = '\"', header = false, auto_detect = false, null_padding = true, parallel = false)"
    )
    try:
        grid.fill(connection, source)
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
