"""The last step of every change to a data set's rows: join, derive, store, and propose the model."""

from analyst.datasets.files.assembling.flat_table import Flat, describe
from analyst.datasets.files.assembling.joins import apply_join
from analyst.datasets.files.assembling.main_table import has_sales
from analyst.datasets.files.headers import spoken, vocabulary
from analyst.datasets.files.sql import Connection, column_types, store_table
from analyst.datasets.files.storing.store import MAIN_TABLE, Contents
from analyst.datasets.files.wording import all_cited, cited
from analyst.semantic.model import RawTable, SemanticModel

VAGUE_HEADERS = {"name", "description", "type"}
ANSWERED_BY_ANY_TABLE = {"date", "day", "week", "month", "quarter", "year", "period", "total"}


def finish(connection: Connection, contents: Contents) -> tuple[Contents, SemanticModel]:
    """Turns the working tables into stored ones."""
    joined = [name for join in contents.joins for name in apply_join(connection, join, contents.sheets[join.table])]
    others = {table: _described(connection, table, contents) for table in contents.sheets}
    flat = Flat(
        MAIN_TABLE,
        contents.sheet,
        tuple(joined),
        percentages=contents.percentages,
        signs=contents.signs,
        currency=contents.currency,
        others=others,
    )
    main = describe(connection, flat, contents)
    remarks = list(main.remarks)
    if rivals := [title for name, title in contents.sheets.items() if has_sales(column_types(connection, name))]:
        remarks.append(f"The figures come from {cited(contents.sheet)}, and not from {all_cited(rivals)}.")
    for table in contents.sheets:
        store_table(connection, table)
    changes = {
        "notes": (*contents.notes, *main.notes),
        "remarks": tuple(remarks),
        "dates": main.dates,
        "decisions": main.decisions,
    }
    return contents.model_copy(update=changes), main.model


def _described(connection: Connection, table: str, contents: Contents) -> RawTable:
    title = contents.sheets[table]
    if any(join.table == table for join in contents.joins):
        return RawTable(description=f"The sheet {title}, whose columns are joined to {MAIN_TABLE}.")
    own = {*map(spoken, contents.columns), *ANSWERED_BY_ANY_TABLE}
    subjects = [words for name in (title, *column_types(connection, table)) if (words := spoken(name)) not in own]
    for topic in vocabulary()["topics"].values():  # a sheet of Returns answers a question about refunds
        clues = {*topic["words"], *topic.get("unless", ())} - VAGUE_HEADERS
        if clues.intersection(subjects) and own.isdisjoint(topic["words"]):
            subjects += topic["words"]
    return RawTable(
        description=f"The sheet {title}, which is not joined. Join it on the Data screen.",
        subjects=tuple(dict.fromkeys(subjects)),
    )
