"""Take a plan's rows out of a table whose column of scenarios says Actual on some rows and Budget on others."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from analyst.datasets.files.parsing.tables import FileTable
from analyst.datasets.files.sql import Connection, column_types, literal, quoted, value, values
from analyst.datasets.files.wording import cited, counted
from analyst.datasets.side.headers import MOST_SCENARIOS, plan_in, plans_among, says_actual


def with_plans_apart(connection: Connection, tables: Sequence[FileTable]) -> Iterator[FileTable]:
    """As if each plan had been a sheet. Beside other tables, a budget's own actual figures only repeat theirs."""
    for table in tables:
        yield from [table] if plan_in(table.title) and len(tables) > 1 else _parts(connection, table)


def _parts(connection: Connection, table: FileTable) -> Iterator[FileTable]:
    for column in (name for name, kind in column_types(connection, table.table).items() if kind == "VARCHAR"):
        cell = quoted(column)
        select = f"SELECT DISTINCT {cell} FROM {table.table} WHERE {cell} IS NOT NULL LIMIT {MOST_SCENARIOS + 1}"
        members = values(connection, select)
        if any(map(says_actual, members)) and (plans := plans_among(members)):
            parts = [_taken_out(connection, table, column, plan, place) for place, plan in enumerate(plans)]
            sheet = "Actuals" if plan_in(table.title) else table.sheet
            yield replace(table, sheet=sheet, rows=table.rows - sum(part.rows for part in parts))
            yield from parts
            return
    yield table


def _taken_out(connection: Connection, table: FileTable, column: str, plan: str, place: int) -> FileTable:
    name, rows = f"{table.table}_plan_{place}", f"FROM {table.table} WHERE {quoted(column)} = {literal(plan)}"
    connection.execute(f"CREATE TEMP TABLE {name} AS SELECT * EXCLUDE ({quoted(column)}) {rows}")
    count = value(connection, f"DELETE {rows}")
    note = f"{counted(count, 'row')} whose {cited(column)} is {cited(plan)}, kept apart from the actual figures."
    return replace(table, table=name, sheet=plan, rows=count, notes=(note,), references=None)
