"""Microsoft's AdventureWorks: download or find its CSV files, and build them into one DuckDB file."""

import hashlib
import tempfile
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import duckdb
import yaml
from sqlglot import exp

from analyst.datasets.building import Progress, built_engine, fingerprint
from analyst.engines.duckdb_engine import DuckDBEngine
from analyst.errors import BadData
from analyst.settings import app_root, home, setting

FOLDER = app_root() / "data" / "adventureworks"
DOWNLOAD_SHARE = 0.8  # of the progress bar


@dataclass(frozen=True)
class Source:
    table: str
    blob: str
    columns: list[str]
    piped: bool = False  # "+|" between fields and "&|" after each record, in place of tabs and lines

    @property
    def file_name(self) -> str:
        return f"{self.table}.csv"

    def is_intact(self, path: Path) -> bool:
        content = path.read_bytes()
        return hashlib.sha1(b"blob %d\0" % len(content) + content).hexdigest() == self.blob


def load(progress: Progress) -> DuckDBEngine:
    layout, flat_tables = ((FOLDER / name).read_text("utf-8") for name in ("sources.yaml", "flat_tables.sql"))
    listed = yaml.load(layout, Loader=yaml.CSafeLoader)
    sources = [Source(table, **details) for table, details in listed["files"].items()]
    local = setting("ANALYST_ADVENTUREWORKS_DIR")
    folder = Path(local).expanduser() if local else home() / "downloads" / "adventureworks"
    files = [folder / source.file_name for source in sources] if local else []
    if missing := [path.name for path in files if not path.is_file()]:
        raise BadData(f"AdventureWorks is not available: ANALYST_ADVENTUREWORKS_DIR has no {missing[0]}.")

    def fill(connection: duckdb.DuckDBPyConnection) -> None:
        if not local:
            _download(sources, setting("ANALYST_ADVENTUREWORKS_URL", listed["address"]), folder, progress)
        progress(DOWNLOAD_SHARE, "Building the AdventureWorks database")
        for source in sources:
            _load_table(connection, source, folder / source.file_name)
        connection.execute(flat_tables)

    return built_engine("adventureworks", fingerprint([layout, flat_tables, *files]), fill)


def _download(sources: list[Source], address: str, folder: Path, progress: Progress) -> None:
    from analyst.datasets.downloads import download  # requests is slow to import, and needed only once

    def report(done: int, source: Source, received: int) -> None:
        doing = f"Downloading AdventureWorks: {source.file_name}, {received / 1e6:.1f} MB"
        progress(DOWNLOAD_SHARE * done / len(sources), doing)

    for done, source in enumerate(sources):
        target = folder / source.file_name
        if target.is_file() and source.is_intact(target):
            continue
        try:
            url = f"{address.rstrip('/')}/{source.file_name}"
            download(url, target, source.is_intact, partial(report, done, source))
        except BadData as error:
            raise BadData(
                f"AdventureWorks could not be downloaded. {error.message}",
                error.hint
                or "Try again, or set ANALYST_ADVENTUREWORKS_DIR to a folder that holds Microsoft's CSV files.",
            ) from None


def _load_table(connection: duckdb.DuckDBPyConnection, source: Source, path: Path) -> None:
    kinds = {name: kind for name, _, kind in (column.partition(" ") for column in source.columns)}
    types = ", ".join(f"'{name}': '{kind if kind not in ('', 'skip') else 'text'}'" for name, kind in kinds.items())
    kept = ", ".join(f'"{name}"' for name, kind in kinds.items() if kind != "skip")
    try:
        with tempfile.TemporaryDirectory() as scratch:
            tabbed = _as_tabbed(path, Path(scratch)) if source.piped else path
            file = exp.Literal.string(tabbed).sql("duckdb")
            connection.execute(
                f"CREATE TABLE {source.table} AS SELECT {kept} FROM read_csv({file}, columns = {{{types}}},"
                " delim = '\t', quote = '', escape = '', header = false, auto_detect = false)"
            )
    except (duckdb.InvalidInputException, duckdb.ConversionException) as error:
        cause = str(error).splitlines()[0]
        raise BadData(f"AdventureWorks is not available: {path.name} is not in Microsoft's layout ({cause}).") from None


def _as_tabbed(path: Path, folder: Path) -> Path:
    # The XML columns may hold tabs and line breaks, so those go before the real separators take their place.
    flat = path.read_bytes().translate(bytes.maketrans(b"\t", b" "), delete=b"\r\n")
    tabbed = folder / path.name
    tabbed.write_bytes(flat.replace(b"+|", b"\t").replace(b"&|", b"\n"))
    return tabbed
