"""From the tables of some files to one database: choose the main table, stack its parts, and add what is worked out."""

from collections.abc import Collection, Sequence
from pathlib import Path

from analyst.datasets.files.assembling.calendars import supply_dates
from analyst.datasets.files.assembling.joins import apply_join
from analyst.datasets.files.assembling.overlaps import SOURCE
from analyst.datasets.files.assembling.stacking import same_shape, stack
from analyst.datasets.files.choices import Choices, Question
from analyst.datasets.files.currencies import CONVERTED, keep_one_currency, mark_currencies
from analyst.datasets.files.headers import says, slug, spoken, vocabulary
from analyst.datasets.files.parsing.tables import FileTable, shown_by
from analyst.datasets.files.proposing.amounts import Amounts
from analyst.datasets.files.proposing.proposal import no_dates, propose_model
from analyst.datasets.files.proposing.survey import ORDER_NUMBER, ORDER_SHARE, Column, Survey
from analyst.datasets.files.sql import Connection, column_types, is_date, is_number, literal, quoted, row
from analyst.datasets.files.storing.store import MAIN_TABLE, Contents
from analyst.datasets.files.wording import all_cited, cited, counted
from analyst.errors import BadData
from analyst.semantic.formulas import identifier
from analyst.semantic.model import RawTable, SemanticModel


def assemble(connection: Connection, tables: Sequence[FileTable], choices: Choices) -> Contents:
    """Leaves the main table and the other sheets as temporary tables under their final names."""
    dating = {table: supply_dates(connection, table.table) for table in tables}
    parts = _main_parts(connection, tables, choices)
    several = len(parts) > 1
    notes = [
        f"{table.title}: {note}" if several else note for table in parts for note in (*table.notes, *dating[table])
    ]
    for table in parts if several else ():
        label = (
            table.title if len({part.title for part in parts}) == len(parts) else f"{table.file} {table.sheet}".strip()
        )
        connection.execute(
            f"ALTER TABLE {table.table} ADD IF NOT EXISTS {quoted(SOURCE)} text DEFAULT {literal(label)}"
        )
    for table in parts if choices.unreadable is None else ():
        _require_readable_revenue(connection, table)
    mark_currencies(connection, {table.table: table.currency for table in parts})
    connection.execute(f"ALTER TABLE {parts[0].table} RENAME TO {MAIN_TABLE}")
    for table in parts[1:]:
        notes += stack(connection, MAIN_TABLE, table.table, table.sheet or table.file, choices, is_update=False)
    if several:
        notes.insert(0, f"Put together the rows of {all_cited(table.title for table in parts)}.")
    others = [table for table in tables if table not in parts]
    sheets = _name_sheets(connection, others)
    notes += [f"{table.title}: {note}" for table in others for note in table.notes]
    title = " ".join(Path(parts[0].file).stem.replace("_", " ").split()) or "My data"
    currencies = {table.currency for table in parts} - {None}
    return Contents(
        name=slug(title, fallback="data"),
        title=title,
        files=tuple(dict.fromkeys(table.file for table in tables)),
        columns=tuple(column_types(connection, MAIN_TABLE)),
        sheet=parts[0].title,
        sheets=sheets,
        notes=tuple(notes),
        currency=currencies.pop() if len(currencies) == 1 else None,
        choices=shown_by(parts).over(choices.model_copy(update={"overlap": None, "unreadable": None})),
    )


def _require_readable_revenue(connection: Connection, table: FileTable) -> None:
    """A figure such as "12 grand" is a sale, and revenue would be short without it."""
    if not table.unread or not (revenue := Amounts(Survey(connection, table.table)).revenue):
        return
    for name, example in table.unread.items():
        if cited(name) in revenue.source:
            raise Question(
                f"In the column {cited(name)}, {example} cannot be read as a number, and revenue would be wrong"
                " without it. Mend such cells, or go on without them.",
                "unreadable",
                {"blank": "Go on, and leave them blank"},
            )


def _main_parts(connection: Connection, tables: Sequence[FileTable], choices: Choices) -> list[FileTable]:
    """The largest table of dated figures, and the others of its shape."""
    if choices.sheet and any(table.sheet for table in tables):
        named = [table for table in tables if table.sheet.casefold() == choices.sheet.casefold()]
        if not named:
            raise BadData(
                f"There is no sheet called {cited(choices.sheet)}.",
                f"There are {all_cited(table.title for table in tables)}.",
            )
        tables = named

    def fitness(table: FileTable) -> tuple[bool, bool, bool, int]:
        types = column_types(connection, table.table)
        has_amounts = any(
            is_number(kind) and (says(name, "amount") or says(name, "count")) for name, kind in types.items()
        )
        return (
            any(map(is_date, types.values())),
            has_amounts,
            not says(table.sheet or "-", "not_sales_sheet"),
            table.rows,
        )

    main = max(tables, key=fitness)
    if not fitness(main)[0]:
        raise no_dates(main.file, column_types(connection, main.table))
    parts = [
        table
        for table in tables
        if fitness(table)[2] == fitness(main)[2] and same_shape(connection, main.table, table.table)
    ]
    for table in tables:
        if table.file not in {part.file for part in parts} and fitness(table)[:2] == (True, True):
            raise BadData(
                f"{table.file} does not have the same columns as {main.file}.",
                "Files are put together only when they have one shape. Import them one at a time.",
            )
    return parts


def _name_sheets(connection: Connection, tables: Sequence[FileTable]) -> dict[str, str]:
    sheets: dict[str, str] = {}
    for table in tables:
        name = sheet_name(table.title, sheets)
        connection.execute(f"ALTER TABLE {table.table} RENAME TO {name}")
        sheets[name] = table.title
    return sheets


def sheet_name(title: str, taken: Collection[str]) -> str:
    """A table name that needs no quotes."""
    name = slug(title, {MAIN_TABLE, "respelled", "replaced", *taken}, fallback="sheet")
    return slug(f"{name} sheet", taken) if identifier(name).quoted else name


def has_sales(types: dict[str, str]) -> bool:
    """Whether a sheet with these columns could be the main table."""
    return any(map(is_date, types.values())) and any(says(name, "takings") for name in types)


def finish(connection: Connection, contents: Contents) -> tuple[Contents, SemanticModel]:
    """Join and derive columns, propose the model, and turn the temporary tables into stored ones."""
    joined = [name for join in contents.joins for name in apply_join(connection, join, contents.sheets[join.table])]
    survey = Survey(connection, MAIN_TABLE, joined)
    if survey.date is None:
        raise no_dates(contents.title, contents.columns)
    if survey.order:
        _fill_in_orders(survey, survey.order)
    if left_out := keep_one_currency(survey, contents.choices.currency):
        contents = contents.model_copy(update={"notes": (*contents.notes, *left_out)})
    remarks = _remarks(survey, survey.date, contents)
    columns = ", ".join(["*", *_derived(survey, survey.date.sql)])
    stored = f"{quoted(row(connection, 'SELECT current_database()')[0])}.main"
    connection.execute(f"CREATE TABLE {stored}.{MAIN_TABLE} AS SELECT {columns} FROM temp.{MAIN_TABLE} ORDER BY rowid")
    connection.execute(f"DROP TABLE temp.{MAIN_TABLE}")
    for table in contents.sheets:
        connection.execute(f"CREATE TABLE {stored}.{table} AS FROM temp.{table}")
    others = {table: _described(connection, table, contents) for table in contents.sheets}
    model = propose_model(
        connection,
        MAIN_TABLE,
        contents.name,
        contents.title,
        joined=joined,
        others=others,
        currency=contents.currency,
        is_converted=contents.choices.currency == CONVERTED,
    )
    return contents.model_copy(
        update={"remarks": remarks, "dates": tuple(column.name for column in survey.dates)}
    ), model


def _fill_in_orders(survey: Survey, order: Column) -> None:
    """Some exports give an order's date and customer on its first line alone."""
    table = survey.table
    for column in (*survey.dates, *survey.labels):
        if column.filled == survey.rows or says(column.name, "line_level") or column.name in survey.joined:
            continue
        if survey.is_once_an_order(column):
            known = f"SELECT {order.sql} AS id, max({column.sql}) AS value FROM {table} GROUP BY 1"
            survey.connection.execute(
                f"UPDATE {table} SET {column.sql} = known.value FROM ({known}) AS known"
                f" WHERE {table}.{order.sql} = known.id AND {table}.{column.sql} IS NULL"
            )


def _remarks(survey: Survey, date: Column, contents: Contents) -> tuple[str, ...]:
    remarks = []
    if undated := survey.value(f"count(*) - count({date.sql})"):
        rows = f"{counted(undated, 'row')} {'has' if undated == 1 else 'have'}"
        remarks.append(f"{rows} no date: counted in all-time totals, but in no period.")
    if rivals := [title for name, title in contents.sheets.items() if has_sales(column_types(survey.connection, name))]:
        remarks.append(f"The figures come from {cited(contents.sheet)}, and not from {all_cited(rivals)}.")
    return tuple(remarks)


def _derived(survey: Survey, date: str) -> list[str]:
    order, customer, columns = survey.order, survey.customer, []
    if customer and ORDER_NUMBER not in survey.types:
        sequence = (
            f"dense_rank() OVER (PARTITION BY {customer.sql} ORDER BY {date}::date{f', {order.sql}' if order else ''})"
        )
        columns.append(f"CASE WHEN {customer.sql} IS NOT NULL THEN {sequence} END AS {ORDER_NUMBER}")
    if order and survey.per_order and ORDER_SHARE not in survey.types:
        columns.append(
            f"CASE WHEN {order.sql} IS NULL THEN 1 ELSE 1 / count(*) OVER (PARTITION BY {order.sql}) END AS"
            f" {ORDER_SHARE}"
        )
    return columns


def _described(connection: Connection, table: str, contents: Contents) -> RawTable:
    title = contents.sheets[table]
    if any(join.table == table for join in contents.joins):
        return RawTable(description=f"The sheet {title}, whose columns are joined to {MAIN_TABLE}.")
    own = {spoken(name) for name in contents.columns}
    subjects = [words for name in (title, *column_types(connection, table)) if (words := spoken(name)) not in own]
    for topic in vocabulary()["topics"].values():  # a sheet of Returns answers a question about refunds
        if {*subjects} & {*topic["words"], *topic.get("unless", ())} - {"name", "description", "type"} and not own & {
            *topic["words"]
        }:
            subjects += topic["words"]
    return RawTable(
        description=f"The sheet {title}, which is not joined. Join it on the Data screen.",
        subjects=tuple(dict.fromkeys(subjects)),
    )
