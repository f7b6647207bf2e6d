"""Find the budgets and targets among an import's tables and columns, and add each to its model as one more fact."""

import re
from collections.abc import Mapping
from typing import cast

from analyst.datasets.dataset import Dataset
from analyst.datasets.files.assembling.joins import sheet_name
from analyst.datasets.files.assembling.overlaps import SOURCE
from analyst.datasets.files.headers import plain
from analyst.datasets.files.sql import Connection, column_types, is_number, listed
from analyst.datasets.side.attaching import as_select
from analyst.datasets.side.headers import YEAR, is_plan, plan_in, recurrence_in
from analyst.datasets.side.matching import matched_with
from analyst.datasets.side.plan_columns import ColumnPlans
from analyst.datasets.side.plans import plan_of, with_plan
from analyst.datasets.side.reading import side_table_of
from analyst.datasets.side.tables import Matched, SideTable
from analyst.datasets.storing.store import Contents
from analyst.engines.base import Engine, Result
from analyst.errors import BadData
from analyst.semantic.model import RawTable, SemanticModel

ROLL_UP = r"(grand |sub ?)?total\b.*|all\b.*|overall|company|"  # or blank


class _Draft:
    """The database that is being written, as far as matching a plan's names needs an engine."""

    dialect = "duckdb"

    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def run(self, sql: str) -> Result:
        return Result((), self._connection.execute(sql).fetchall())


def with_plans(connection: Connection, model: SemanticModel, contents: Contents) -> tuple[SemanticModel, list[str]]:
    """Every table must be stored. Also gives remarks on the plans that cannot be used."""
    columns = ColumnPlans(connection, model, contents.columns)
    model = columns.without_plain_sums()
    actuals, remarks = Dataset(model, cast(Engine, _Draft(connection))), []

    def add(table: SideTable) -> SemanticModel:
        taken = [fact.table for fact in model.facts.values()]
        name = sheet_name(f"{table.plan} by period", [*taken, *contents.sheets, contents.source])
        plan, rows = plan_of(_with_new_names(matched_with(actuals, table)), actuals, name)
        connection.execute(f"CREATE TABLE {name} AS {as_select(rows, 'duckdb').sql('duckdb')}")
        return with_plan(model, plan)

    model = columns.with_twins(model)
    sources = {select: (title, "") for title, select in columns.repeated.items()}
    for name, title in contents.sheets.items():
        if _holds_plan(title, types := column_types(connection, name)):
            sources[f"SELECT {listed(column for column in types if column != SOURCE)} FROM {name}"] = (title, name)
    for select, (title, name) in sources.items():
        try:
            table = side_table_of(connection, select, title, title, actuals.span(model.main_fact))
            signs = {
                contents.signs[header]
                for header in table.amount_headers
                if plan_in(header) and header in contents.signs
            }
            model = add(table.model_copy(update={"currency": table.currency or next(iter(signs), None)}))
        except BadData as error:
            remarks.append(f"{title} is not used as a plan: {error.message}")
        else:
            if name in model.raw_tables:
                as_read = RawTable(description=f"{title}, as it was read.")
                model = model.model_copy(update={"raw_tables": model.raw_tables | {name: as_read}})
    return SemanticModel.checked(model.model_dump()), remarks


def _holds_plan(title: str, types: Mapping[str, str]) -> bool:
    """A list of salespeople may have a column such as "Quota 2025" or "Annual quota" too."""
    numbers = (name for name, kind in types.items() if is_number(kind))
    is_yearly = any(plan_in(name) and (re.search(YEAR, plain(name)) or recurrence_in(name)) for name in numbers)
    return is_yearly or (is_plan(title, types) and any(map(plan_in, (title, *types))))


def _with_new_names(matched: Matched) -> Matched:
    """A plan that came with the data spells names as it does. So one that it lacks is a member with no sales yet."""
    splits = []
    for split in matched.splits:
        new = {name: name for name in split.unmatched if not re.fullmatch(ROLL_UP, name, re.IGNORECASE)}
        splits.append(split.model_copy(update={"members": split.members | new}))
    return matched.model_copy(update={"splits": tuple(splits)})
