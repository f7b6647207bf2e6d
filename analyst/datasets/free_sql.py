"""SQL that a person or a model wrote: check it, show it the data set's overlays, and run it under hard limits."""

from collections.abc import Mapping
from dataclasses import dataclass

from sqlglot import exp

from analyst.datasets.dataset import Dataset, per_dataset
from analyst.engines.base import Result, Row, Tables
from analyst.engines.fan_out import check_fan_out
from analyst.engines.guard import check_sql, stored_tables, table_name
from analyst.engines.limits import MAX_ROWS
from analyst.errors import BadCall, nearest
from analyst.semantic.formulas import identifier


@dataclass(frozen=True)
class FreeResult:
    result: Result
    tree: exp.Expr
    notes: list[str]

    @property
    def rows(self) -> list[Row]:
        return self.result.rows


@per_dataset
def readable_tables(dataset: Dataset) -> Tables:
    """The stored tables, and those that exist only as overlays."""
    added = {name: dict.fromkeys(select.named_selects, "") for name, select in dataset.overlays.items()}
    return added | dataset.engine.tables()


def run_free_sql(sql: str, dataset: Dataset, max_rows: int = MAX_ROWS) -> FreeResult:
    engine, tables = dataset.engine, readable_tables(dataset)
    tree = check_sql(sql, engine.dialect, tables)
    totals = {name: table.totals for name, table in dataset.model.raw_tables.items()}
    notes = check_fan_out(
        tree, engine.dialect, tables, totals, lambda probe: engine.run_untrusted(_overlaid(probe, dataset), 1)
    )
    # A warehouse gets the tree that was checked, written out again, so that it cannot read the text another way.
    as_written = engine.dialect == "duckdb" and not _overlay_uses(tree, dataset)
    try:
        result = engine.run_untrusted(sql if as_written else _overlaid(tree.copy(), dataset), max_rows)
    except BadCall as error:
        raise BadCall(error.message, _column_hint(error.message, tree, tables) or error.hint) from None
    return FreeResult(result, tree, notes)


def _overlay_uses(tree: exp.Expr, dataset: Dataset) -> list[tuple[exp.Table, exp.Select]]:
    named = ((table, table_name(table, dataset.overlays)) for table in stored_tables(tree))
    return [(table, dataset.overlays[name]) for table, name in named if name]


def _overlaid(tree: exp.Expr, dataset: Dataset) -> str:
    for table, overlay in _overlay_uses(tree, dataset):
        # A query that was shown has its overlay written in already, and must not get it twice.
        if table.parent_select != overlay:
            view = overlay.subquery(table.args.get("alias") or identifier(table.name))
            for part in ("joins", "pivots", "sample"):
                view.set(part, table.args.get(part))
            table.replace(view)
    return tree.sql(dataset.engine.dialect, comments=False)


def _column_hint(failure: str, tree: exp.Expr, tables: Tables) -> str:
    """Where the failure names a column that the query's tables lack: the nearest that they have, or who has it."""
    used = {name: tables[name] for table in stored_tables(tree) if (name := table_name(table, tables))}
    known = {column.lower() for columns in used.values() for column in columns}
    known |= {alias.alias.lower() for alias in tree.find_all(exp.Alias)}
    words = set("".join(letter if letter.isalnum() or letter == "_" else " " for letter in failure.lower()).split())
    for column in tree.find_all(exp.Column):
        name = column.name.lower()
        if used and name not in known and (name in words or f'"{name}"' in failure.lower()):
            close = nearest(name, dict.fromkeys(other for columns in used.values() for other in columns))
            return f"The nearest columns are {', '.join(close)}.{_owners(column, tables)}"
    return ""


def _owners(column: exp.Column, tables: Mapping[str, Mapping[str, str]]) -> str:
    owners = [table for table, columns in tables.items() if column.name.lower() in map(str.lower, columns)]
    if owners:
        return f" {column.name} is a column of {', '.join(owners[:4])}."
    return " Text goes in single quotes." if column.this.args.get("quoted") else ""
