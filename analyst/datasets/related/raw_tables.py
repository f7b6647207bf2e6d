"""Describe the source tables for free SQL. What one holds is never called missing, even where no fact reaches it."""

from collections.abc import Iterable, Sequence, Set

from analyst.datasets.files.headers import says, spoken, vocabulary
from analyst.datasets.related.facts import Schema
from analyst.datasets.related.flattening import Flattening
from analyst.datasets.related.tables import Table
from analyst.semantic.model import RawTable

VAGUE_HEADERS = {"name", "description", "type"}
ANSWERED_BY_ANY_TABLE = {"date", "day", "week", "month", "quarter", "year", "period", "total"}


def raw_tables_of(schema: Schema, flattenings: Sequence[Flattening]) -> dict[str, RawTable]:
    """But for those that are flat facts as they stand."""
    main = flattenings[0]
    reached = {step.table for flattening in flattenings for step in flattening.steps}
    used = {(cell.step.table, cell.origin.column) for one in flattenings for cell in one.cells if cell.use != "aside"}
    found = {}
    for name, table in schema.tables.items():
        if table not in reached:
            found[name] = unjoined(table.title, table.types, main, _why_apart(schema, table, reached))
        elif not (main.is_plain and table == main.root.table):
            unused = (column for column in (*schema.measures(table), *table.dates) if (table, column) not in used)
            has_lines = schema.is_dated(table) and schema.links_to(table)
            found[name] = RawTable(
                description=f"{table.title}, as it was read.",
                subjects=tuple(_beyond(main, unused)),
                totals=tuple(column for column in table.amounts if has_lines and not says(column, "rate")),
            )
    return found


def _why_apart(schema: Schema, table: Table, reached: Set[Table]) -> str:
    """Where a table of pairs leads to it, as a book's does to its authors."""
    holders = [table, *(link.source for link in schema.links_to(table))]
    ends = (link.target for holder in holders for link in schema.links_from(holder) if link.target in reached)
    if end := next(ends, None):
        return f"One {end.noun} may have several of its rows, so a split by it would count some figures twice."
    return ""


def unjoined(title: str, headers: Iterable[str], main: Flattening, why: str = "") -> RawTable:
    subjects = _beyond(main, [title, *headers])
    for topic in vocabulary()["topics"].values():  # a sheet of Returns answers a question about refunds
        clues = {*topic["words"], *topic.get("unless", ())} - VAGUE_HEADERS
        if clues.intersection(subjects) and len(_beyond(main, topic["words"])) == len(topic["words"]):
            subjects += topic["words"]
    description = f"{title}, which is not joined. {why or 'Join it on the Data screen.'}"
    return RawTable(description=description, subjects=tuple(dict.fromkeys(subjects)))


def _beyond(main: Flattening, headers: Iterable[str]) -> list[str]:
    own = {*(spoken(cell.name) for cell in main.cells if cell.use != "aside"), *ANSWERED_BY_ANY_TABLE}
    return [words for words in map(spoken, headers) if words not in own]
