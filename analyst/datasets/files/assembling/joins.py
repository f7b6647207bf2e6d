"""A data set's source tables and the links between them, while it is built and once it is stored."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import replace

from analyst.datasets.files.headers import slug
from analyst.datasets.files.sql import Connection, column_types
from analyst.datasets.related.facts import Schema
from analyst.datasets.related.links import find_links
from analyst.datasets.related.matching import Link, measured
from analyst.datasets.related.tables import Run, Table
from analyst.datasets.related.words import nouns_of
from analyst.datasets.side.headers import is_plan
from analyst.datasets.storing.store import MAIN_TABLE, Contents, StoredDataset
from analyst.semantic.formulas import identifier

WORKING_TABLES = ("respelled",)  # an import's own, whose names a sheet cannot have


def sheet_name(title: str, taken: Collection[str]) -> str:
    """A table name that needs no quotes."""
    name = slug(title, {MAIN_TABLE, *WORKING_TABLES, *taken}, fallback="sheet")
    return slug(f"{name} sheet", taken) if identifier(name).quoted else name


def working(connection: Connection) -> Run:
    return lambda select: connection.execute(select).fetchall()


def source_tables(
    titles: Mapping[str, str], types_of: Callable[[str], Mapping[str, str]], main: str | None
) -> dict[str, Table]:
    """By name, all but the budgets, which are neither linked nor facts of their own. `main` is a title."""
    nouns = nouns_of(titles.values())
    tables = {name: Table(name, title, nouns[title], types_of(name), name) for name, title in titles.items()}
    is_main = {name: table.title.casefold() == (main or "").casefold() for name, table in tables.items()}
    return {
        name: table for name, table in tables.items() if is_main[name] or not is_plan(table.title, table.types)
    } or tables


def schema_of(run: Run, contents: Contents, types_of: Callable[[str], Mapping[str, str]]) -> Schema:
    """The main table is known to its links as MAIN_TABLE, wherever its rows are."""
    place = contents.source or MAIN_TABLE
    own = {name: kind for name, kind in types_of(place).items() if name in contents.columns}
    titles = {MAIN_TABLE: contents.sheet or contents.title} | contents.sheets
    tables = source_tables(titles, lambda name: own if name == MAIN_TABLE else types_of(name), titles[MAIN_TABLE])
    tables[MAIN_TABLE] = replace(tables[MAIN_TABLE], sql=place)
    joins = (join for join in contents.joins if {join.source, join.table} <= tables.keys())
    return Schema(run, tables, [measured(run, tables, join) for join in joins])


def working_schema(connection: Connection, contents: Contents) -> Schema:
    return schema_of(working(connection), contents, lambda name: column_types(connection, name))


def stored_schema(dataset: StoredDataset) -> Schema:
    engine = dataset.engine
    return schema_of(lambda select: engine.run(select).rows, dataset.manifest.contents, engine.tables().__getitem__)


def offers(schema: Schema) -> list[Link]:
    """The links that headers or values suggest and that are not made, with those that would repeat rows last."""
    found = find_links(schema.run, schema.tables)
    made = {frozenset({link.source, link.target}) for link in schema.links}
    used = {(link.source, link.join.main_key, link.target) for link in schema.links}
    certain = [link for link in found.certain if (link.source, link.join.main_key, link.target) not in used]
    doubtful = [link for link in found.doubtful if frozenset({link.source, link.target}) not in made]
    return sorted([*certain, *doubtful], key=lambda link: bool(link.refusal))


def with_fitting_main(connection: Connection, contents: Contents) -> Contents:
    """After a change of links or of choices: orders give way to their lines, and lines with no date to their orders."""
    if not contents.sheets:
        return contents
    schema, chosen = working_schema(connection, contents), (contents.choices.sheet or "").casefold()
    facts = schema.facts()
    fitting = [fact for fact in facts if chosen in (fact.table.title.casefold(), fact.document.title.casefold())]
    fitting += [
        fact for fact in facts if MAIN_TABLE in (fact.table.name, fact.document.name) and schema.has_money(fact)
    ]
    main = next((fact.table.name for fact in (*fitting, *facts)), MAIN_TABLE)
    return contents if main == MAIN_TABLE else with_main(connection, contents, main)


def with_main(connection: Connection, contents: Contents, table: str) -> Contents:
    """Make one of the other working tables the main one. Any that was takes a name of its own."""
    names, sheets = {table: MAIN_TABLE}, {name: title for name, title in contents.sheets.items() if name != table}
    if contents.columns:
        names[MAIN_TABLE] = former = sheet_name(contents.sheet, contents.sheets)
        sheets = {former: contents.sheet} | sheets
        connection.execute(f"ALTER TABLE {MAIN_TABLE} RENAME TO {former}")
    if table != MAIN_TABLE:
        connection.execute(f"ALTER TABLE {table} RENAME TO {MAIN_TABLE}")
    joins = tuple(
        join.model_copy(
            update={"source": names.get(join.source, join.source), "table": names.get(join.table, join.table)}
        )
        for join in contents.joins
    )
    columns = tuple(column_types(connection, MAIN_TABLE))
    return contents.model_copy(
        update={"sheet": contents.sheets[table], "sheets": sheets, "columns": columns, "joins": joins}
    )
