"""The last step of every change to a data set's rows: join, derive, store, and propose the model."""

from analyst.datasets.files.assembling.entries import keep_sales
from analyst.datasets.files.assembling.joins import apply_join
from analyst.datasets.files.assembling.main_table import has_sales
from analyst.datasets.files.assembling.one_currency import keep_one_currency
from analyst.datasets.files.assembling.orders import derived_columns
from analyst.datasets.files.choices import CONVERTED
from analyst.datasets.files.headers import spoken, vocabulary
from analyst.datasets.files.proposing.proposal import no_dates, propose_model
from analyst.datasets.files.proposing.survey import Column, Survey
from analyst.datasets.files.sql import Connection, column_types, quoted, value
from analyst.datasets.files.storing.store import MAIN_TABLE, Contents
from analyst.datasets.files.wording import all_cited, cited, counted
from analyst.semantic.model import RawTable, SemanticModel

VAGUE_HEADERS = {"name", "description", "type"}
ANSWERED_BY_ANY_TABLE = {"date", "day", "week", "month", "quarter", "year", "period", "total"}


def finish(connection: Connection, contents: Contents) -> tuple[Contents, SemanticModel]:
    """Turns the temporary tables into stored ones."""
    joined = [name for join in contents.joins for name in apply_join(connection, join, contents.sheets[join.table])]
    survey = Survey(connection, MAIN_TABLE, joined, contents.percentages)
    if survey.date is None:
        raise no_dates(contents.title, contents.columns)
    choices = contents.choices
    notes = (*contents.notes, *keep_one_currency(survey, choices.currency), *keep_sales(survey, choices.rows))
    remarks, dates = _remarks(survey, survey.date, contents), tuple(column.name for column in survey.dates)
    _store(connection, derived_columns(survey, survey.date), contents)
    model = propose_model(
        Survey(connection, MAIN_TABLE, joined, contents.percentages),
        MAIN_TABLE,
        contents.name,
        contents.title,
        others={table: _described(connection, table, contents) for table in contents.sheets},
        currency=contents.currency,
        signs=contents.signs,
        is_converted=choices.currency == CONVERTED,
    )
    return contents.model_copy(update={"notes": notes, "remarks": remarks, "dates": dates}), model


def _store(connection: Connection, derived: list[str], contents: Contents) -> None:
    stored, columns = f"{quoted(value(connection, 'SELECT current_database()'))}.main", ", ".join(["*", *derived])
    connection.execute(f"CREATE TABLE {stored}.{MAIN_TABLE} AS SELECT {columns} FROM temp.{MAIN_TABLE} ORDER BY rowid")
    connection.execute(f"DROP TABLE temp.{MAIN_TABLE}")
    for table in contents.sheets:
        connection.execute(f"CREATE TABLE {stored}.{table} AS FROM temp.{table}")


def _remarks(survey: Survey, date: Column, contents: Contents) -> tuple[str, ...]:
    remarks = []
    if undated := survey.value(f"count(*) - count({date.sql})"):
        rows = f"{counted(undated, 'row')} {'has' if undated == 1 else 'have'}"
        remarks.append(f"{rows} no date: counted in all-time totals, but in no period.")
    if rivals := [title for name, title in contents.sheets.items() if has_sales(column_types(survey.connection, name))]:
        remarks.append(f"The figures come from {cited(contents.sheet)}, and not from {all_cited(rivals)}.")
    return tuple(remarks)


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
