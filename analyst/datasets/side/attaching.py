"""Attach a side table to a data set. The result is a new data set; the one given stays as it was, and can be shared."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import date

from sqlglot import exp

from analyst.datasets.dataset import Dataset
from analyst.datasets.files.headers import slug
from analyst.datasets.files.wording import cited
from analyst.datasets.side.matching import matched_with
from analyst.datasets.side.plans import Rows, plan_of, with_plan, without_targets
from analyst.datasets.side.tables import Matched, SideTable
from analyst.errors import BadData
from analyst.semantic import expressions as sql
from analyst.semantic.formulas import column, identifier
from analyst.semantic.model import RawTable, SemanticModel


def with_side_tables(dataset: Dataset, tables: Iterable[SideTable]) -> Dataset:
    """For tables that were attached earlier. One that no longer fits the data is set aside, with the reason."""
    for table in tables:
        try:
            dataset = attached(dataset, table)
        except BadData as error:
            why = f"{cited(table.file)} is attached but not used: {error.message}"
            dataset = replace(dataset, set_aside={**dataset.set_aside, table.key: why}, notes=(*dataset.notes, why))
    return dataset


def attached(dataset: Dataset, table: SideTable) -> Dataset:
    if table.key in dataset.side_tables:
        dataset = _without(table.key, dataset)
    # Against the data alone, so that another table's names cannot pass for the data's.
    own = dataset.unattached or dataset
    matched = matched_with(own, table)
    name = _sql_name(table, dataset)
    if table.kind == "targets":
        plan, rows = plan_of(matched, own, name)
        model = with_plan(without_targets(dataset.model, plan.formulas), plan)
    else:
        model, rows = _with_prices(dataset.model, matched, name)
    return replace(
        dataset,
        model=model,
        unattached=own,
        overlays={**dataset.overlays, name: as_select(rows, dataset.engine.dialect)},
        side_tables={**dataset.side_tables, table.key: matched},
        set_aside={key: why for key, why in dataset.set_aside.items() if key != table.key},
        notes=tuple(note for note in dataset.notes if note != dataset.set_aside.get(table.key)),
    )


def _without(key: str, dataset: Dataset) -> Dataset:
    others = (matched.table for other, matched in dataset.side_tables.items() if other != key)
    return with_side_tables(dataset.unattached or dataset, others)


def _sql_name(table: SideTable, dataset: Dataset) -> str:
    taken = {name.lower() for name in (*dataset.engine.tables(), *dataset.overlays)}
    name = "competitor_prices" if table.kind == "competitors" else "targets"
    return slug(f"attached {table.key}", taken) if name in taken else name


def _with_prices(model: SemanticModel, matched: Matched, name: str) -> tuple[SemanticModel, Rows]:
    changes = {
        "lacks": {topic: gap for topic, gap in model.lacks.items() if "competitor" not in gap.words},
        "raw_tables": {**model.raw_tables, name: RawTable(description=f"{matched.table.title}, attached by the user.")},
    }
    cells = [(*entry.members, entry.competitor, *entry.amounts) for entry in matched.entries]
    return model.model_copy(update=changes), Rows([matched.splits[0].dimension, "competitor", "price"], cells)


def as_select(rows: Rows, dialect: str) -> exp.Select:
    """The rows are written out once, and not as a tree that each query would have to copy and print again."""
    if not rows.cells:
        raise BadData("No row of the table has all its names in the data.")
    values = exp.values([tuple(map(_cell, row)) for row in rows.cells])
    values.set("alias", exp.TableAlias(this=identifier("listed"), columns=list(map(identifier, rows.columns))))
    written = exp.From(this=values).sql(dialect, copy=False).removeprefix("FROM ")
    return exp.Select(expressions=list(map(column, rows.columns)), from_=exp.From(this=exp.Var(this=written)))


def _cell(cell: object) -> object:
    return sql.day(cell) if isinstance(cell, date) else cell
