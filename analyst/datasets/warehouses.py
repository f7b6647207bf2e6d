"""Data sets that live in PostgreSQL or Trino. Only the operator's settings name them, never a visitor.

ANALYST_WAREHOUSE_URL, ANALYST_WAREHOUSE_MODEL                 the data set called "warehouse"
ANALYST_WAREHOUSE_<NAME>_URL, ANALYST_WAREHOUSE_<NAME>_MODEL   one called <name>
"""

import os
import re
import threading
import time
from collections.abc import Iterable
from pathlib import Path

from sqlglot import exp

from analyst.datasets.dataset import Dataset
from analyst.engines.base import Engine
from analyst.engines.guard import check_sql
from analyst.errors import AnalystError, BadData
from analyst.semantic.expressions import named
from analyst.semantic.formulas import column, identifier
from analyst.semantic.model import Entity, Fact, SemanticModel
from analyst.settings import setting

DEFAULT_NAME = "warehouse"
FRESH_SECONDS = 600
MONEY = "money"  # PostgreSQL's type, which comes back as text and cannot be mixed with other numbers

_URL_SETTING = re.compile(r"ANALYST_WAREHOUSE(?:_([A-Z][A-Z0-9_]*))?_URL")
_opened: dict[tuple[str, str], tuple[Dataset, float]] = {}
_opening = threading.Lock()


def warehouse_names() -> list[str]:
    """It connects to nothing."""
    return sorted(_prefixes())


def model_setting(name: str) -> str:
    return f"{_prefix(name)}_MODEL"


def open_warehouse(name: str) -> Dataset:
    """Visitors share it. Tables grow, so every few minutes it forgets the dates and members that it looked up."""
    text = _model_text(model_setting(name))
    key = (setting(f"{_prefix(name)}_URL"), text)
    with _opening:
        if key not in _opened:
            model = SemanticModel.from_yaml(text)
            parts: list[Fact | Entity] = [*model.facts.values(), *model.entities.values()]
            needed = dict.fromkeys([*(part.table for part in parts), *model.raw_tables])
            engine = connect(name, [table for table in needed if table not in model.views])
            tables = engine.tables()  # a wrong address or table is reported now
            overlays = {table: rows_of(table, engine) for table in tables if MONEY in tables[table].values()}
            overlays |= {view: _view(view, select, engine) for view, select in model.views.items()}
            _opened[key] = Dataset(model, engine, overlays), time.monotonic()
        dataset, since = _opened[key]
        if time.monotonic() - since > FRESH_SECONDS:
            dataset.memory.clear()
            _opened[key] = dataset, time.monotonic()
        return dataset


def _view(name: str, select: str, engine: Engine) -> exp.Select:
    """It passes the same guard as free SQL."""
    try:
        tree = check_sql(select, engine.dialect, engine.tables())
    except AnalystError as error:
        raise BadData(f"The view {name} of the semantic model cannot be used: {error}") from None
    if not isinstance(tree, exp.Select) or tree.is_star:
        raise BadData(f"The view {name} of the semantic model must be one SELECT that names its columns.")
    return tree


def rows_of(table: str, engine: Engine) -> exp.Select:
    """All of a table's columns, with money as plain numbers."""
    columns = [
        named(exp.cast(column(name), "decimal"), name) if kind == MONEY else column(name)
        for name, kind in engine.tables()[table].items()
    ]
    parts = zip(("this", "db", "catalog"), map(identifier, reversed(table.rsplit(".", 2))), strict=False)
    return exp.Select(expressions=columns).from_(exp.Table(**dict(parts)))


def connect(name: str, tables: Iterable[str]) -> Engine:
    url_setting = f"{_prefix(name)}_URL"
    try:
        import sqlalchemy

        from analyst.engines.warehouse_engine import WarehouseEngine
    except ImportError:
        raise BadData("A warehouse needs SQLAlchemy.", "Install the `postgres` or the `trino` extra.") from None
    try:
        url = sqlalchemy.make_url(re.sub("^postgres:", "postgresql:", setting(url_setting)))
    except (sqlalchemy.exc.ArgumentError, ValueError):
        url = None
    # An unescaped @ would put part of the password into the host's name, and so into messages.
    if url is None or url.get_backend_name() not in ("postgresql", "trino") or "@" in f"{url.host}{url.database}":
        raise BadData(
            f"{url_setting} is not a PostgreSQL or Trino URL.",
            "Write postgresql://user:password@host/database or trino://user@host:port/catalog/schema,"
            " with any @ in the password as %40.",
        )
    return WarehouseEngine(url, tables)


def _prefixes() -> dict[str, str]:
    found = (match for name in os.environ if (match := _URL_SETTING.fullmatch(name)) and setting(name))
    return {(match[1] or DEFAULT_NAME).lower(): match[0].removesuffix("_URL") for match in found}


def _prefix(name: str) -> str:
    if prefix := _prefixes().get(name.lower()):
        return prefix
    names = ", ".join(warehouse_names())
    # The name is not repeated, since someone may have given a URL in its place.
    raise BadData(
        "No such warehouse is set up.", f"Those set up are {names}." if names else "Set ANALYST_WAREHOUSE_URL."
    )


def _model_text(name: str) -> str:
    if not setting(name):
        raise BadData(
            f"{name} is not set.", "Draft a semantic model with `analyst init TABLE`, and set it to that file."
        )
    try:
        return Path(setting(name)).expanduser().read_text("utf-8")
    except (OSError, UnicodeDecodeError) as error:
        raise BadData(f"The semantic model that {name} names cannot be read: {error}.") from None
