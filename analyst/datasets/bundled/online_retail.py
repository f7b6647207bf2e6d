"""UCI's Online Retail II: download or find its two sheets, and build them into one DuckDB file."""

import tempfile
import zipfile
from pathlib import Path

import duckdb

from analyst.datasets.building import Progress, built_engine, fingerprint
from analyst.datasets.files.grids.archives import DAMAGED_ZIP
from analyst.datasets.files.sql import listed, quoted, row
from analyst.engines.duckdb_engine import DuckDBEngine
from analyst.errors import BadData
from analyst.settings import app_root, home, setting

ADDRESS = "https://archive.ics.uci.edu/static/public/502/online+retail+ii.zip"
DOWNLOAD_SHARE = 0.5  # of the progress bar
DOWNLOAD_BYTES = 45_000_000  # roughly, for the progress bar
BUILDING_MEGABYTES = 200  # any visitor of a small hosted app can start the build
COLUMNS = {
    "Invoice": "text",
    "StockCode": "text",
    "Description": "text",
    "Quantity": "integer",
    "InvoiceDate": "timestamp",
    "Price": "double",
    "Customer ID": "integer",
    "Country": "text",
}


def load(progress: Progress) -> DuckDBEngine:
    flat_tables = (app_root() / "data" / "online_retail" / "flat_tables.sql").read_text("utf-8")
    local = setting("ANALYST_ONLINE_RETAIL_DIR")
    files = _files_in(Path(local).expanduser()) if local else []

    def fill(connection: duckdb.DuckDBPyConnection) -> None:
        sources = files or [_download(progress)]
        progress(DOWNLOAD_SHARE, "Building the Online Retail II database")
        columns = ", ".join(f"{quoted(name)} {kind}" for name, kind in COLUMNS.items())
        connection.execute(f"CREATE TEMP TABLE sheets (sheet text, {columns})")
        for path in sources:
            try:
                _load(connection, path)
            except (duckdb.DataError, duckdb.ProgrammingError, *DAMAGED_ZIP) as error:
                raise _unavailable(f"{path.name} is not in UCI's layout ({str(error).splitlines()[0]}).") from None
        connection.execute(flat_tables)

    return built_engine("online_retail", fingerprint([flat_tables, *files]), fill, BUILDING_MEGABYTES)


def _files_in(folder: Path) -> list[Path]:
    for pattern in ("*.parquet", "*.xlsx", "*.zip"):
        if found := sorted(folder.glob(pattern)):
            return found
    raise _unavailable("ANALYST_ONLINE_RETAIL_DIR holds no Parquet, Excel or zip file.")


def _download(progress: Progress) -> Path:
    from analyst.datasets.downloads import download  # requests is slow to import, and needed only once

    def report(received: int) -> None:
        done = DOWNLOAD_SHARE * min(1, received / DOWNLOAD_BYTES)
        progress(done, f"Downloading Online Retail II: {received / 1e6:.1f} MB")

    target = home() / "downloads" / "online_retail" / "online_retail_ii.zip"
    try:
        if not _is_whole(target):
            download(setting("ANALYST_ONLINE_RETAIL_URL", ADDRESS), target, _is_whole, report)
    except BadData as error:
        raise BadData(
            f"Online Retail II could not be downloaded. {error.message}",
            error.hint or "Try again, or set ANALYST_ONLINE_RETAIL_DIR to a folder that holds UCI's workbook.",
        ) from None
    return target


def _is_whole(path: Path) -> bool:
    """By the archive's own checksums, since we pin none for this file."""
    try:
        with zipfile.ZipFile(path) as archive:
            return bool(_workbook_in(archive)) and archive.testzip() is None
    except (OSError, *DAMAGED_ZIP):
        return False


def _workbook_in(archive: zipfile.ZipFile) -> str | None:
    return next((name for name in archive.namelist() if name.endswith(".xlsx")), None)


def _load(connection: duckdb.DuckDBPyConnection, path: Path) -> None:
    if path.suffix == ".parquet":
        connection.execute(f"INSERT INTO sheets SELECT $1, {listed(COLUMNS)} FROM read_parquet($1)", [str(path)])
    elif path.suffix == ".xlsx":
        _load_workbook(connection, path)
    else:
        with zipfile.ZipFile(path) as archive, tempfile.TemporaryDirectory() as scratch:
            if not (name := _workbook_in(archive)):
                raise _unavailable(f"{path.name} holds no workbook.")
            _load_workbook(connection, Path(archive.extract(name, scratch)))


def _load_workbook(connection: duckdb.DuckDBPyConnection, path: Path) -> None:
    from analyst.datasets.files.grids.loading import load_grids  # slow to import, and needed only once

    cells = ", ".join(f"c{n}" for n in range(len(COLUMNS)))
    for grid in load_grids(connection, path):
        if row(connection, f"SELECT {cells} FROM {grid.table} WHERE line = 1") != tuple(COLUMNS):
            raise _unavailable(f"{grid.source} does not have UCI's columns.")
        connection.execute(f"INSERT INTO sheets SELECT $1, {cells} FROM {grid.table} WHERE line > 1", [grid.source])
        connection.execute(f"DROP TABLE {grid.table}")


def _unavailable(cause: str) -> BadData:
    return BadData(f"Online Retail II is not available: {cause}")
