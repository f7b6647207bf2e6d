"""Choose the main table among those of some files, and stack its parts."""

from collections.abc import Collection, Sequence
from pathlib import Path
from typing import NamedTuple

from analyst.datasets.files.assembling.calendars import repeat_dates, supply_dates
from analyst.datasets.files.assembling.measures import spread_measures
from analyst.datasets.files.assembling.one_currency import mark_currencies
from analyst.datasets.files.assembling.orders import complete_orders
from analyst.datasets.files.assembling.overlaps import SOURCE
from analyst.datasets.files.assembling.stacking import same_shape, stack
from analyst.datasets.files.choices import Choices, Question, sole
from analyst.datasets.files.headers import says, slug
from analyst.datasets.files.parsing.tables import FileTable, shown_by
from analyst.datasets.files.proposing.pricing import Pricing
from analyst.datasets.files.proposing.proposal import no_dates
from analyst.datasets.files.proposing.revenue import find_revenue
from analyst.datasets.files.proposing.survey import Survey
from analyst.datasets.files.sql import Connection, add_constant, column_types, is_date, is_number
from analyst.datasets.files.storing.store import MAIN_TABLE, Contents
from analyst.datasets.files.wording import all_cited, cited
from analyst.errors import BadData
from analyst.semantic.formulas import identifier

MENDS = (supply_dates, complete_orders, repeat_dates, spread_measures)  # each says how it changed a table
WORKING_TABLES = ("respelled", "replaced")  # an import's own, whose names a sheet cannot have


class _Fitness(NamedTuple):
    """For being the main table. The earlier fields count for more."""

    has_dates: bool
    has_amounts: bool
    may_be_sales: bool  # by its name
    rows: int


def assemble(connection: Connection, tables: Sequence[FileTable], choices: Choices) -> Contents:
    """Leaves the main table and the other sheets as temporary tables under their final names."""
    mended = {table: [note for mend in MENDS for note in mend(connection, table.table)] for table in tables}
    parts = _main_parts(connection, _candidates(tables, choices.sheet))
    others = [table for table in tables if table not in parts]
    if choices.unreadable is None:
        for table in parts:
            _require_readable_revenue(connection, table)
    if len(parts) == 1:
        notes = [*parts[0].notes, *mended[parts[0]]]
    else:
        notes = [f"Put together the rows of {all_cited(table.title for table in parts)}."]
        notes += [f"{table.title}: {note}" for table in parts for note in (*table.notes, *mended[table])]
    notes += _stack_parts(connection, parts, choices)
    notes += [f"{table.title}: {note}" for table in others for note in table.notes]
    title = " ".join(Path(parts[0].file).stem.replace("_", " ").split()) or "My data"
    return Contents(
        name=slug(title, fallback="data"),
        title=title,
        files=tuple(dict.fromkeys(table.file for table in tables)),
        columns=tuple(column_types(connection, MAIN_TABLE)),
        sheet=parts[0].title,
        sheets=_name_sheets(connection, others),
        notes=tuple(notes),
        currency=sole(table.currency for table in parts),
        signs={name: code for table in parts for name, code in table.signs.items()},
        percentages=parts[0].percentages,
        choices=shown_by(parts).over(choices.lasting()),
    )


def sheet_name(title: str, taken: Collection[str]) -> str:
    """A table name that needs no quotes."""
    name = slug(title, {MAIN_TABLE, *WORKING_TABLES, *taken}, fallback="sheet")
    return slug(f"{name} sheet", taken) if identifier(name).quoted else name


def has_sales(types: dict[str, str]) -> bool:
    """Whether a sheet with these columns could be the main table."""
    return any(map(is_date, types.values())) and any(says(name, "takings") for name in types)


def _candidates(tables: Sequence[FileTable], sheet: str | None) -> Sequence[FileTable]:
    if not sheet or not any(table.sheet for table in tables):
        return tables
    if named := [table for table in tables if table.sheet.casefold() == sheet.casefold()]:
        return named
    titles = all_cited(table.title for table in tables)
    raise BadData(f"There is no sheet called {cited(sheet)}.", f"There are {titles}.")


def _main_parts(connection: Connection, tables: Sequence[FileTable]) -> list[FileTable]:
    """The largest table of dated figures, and the others of its shape."""
    fitness = {table: _fitness(connection, table) for table in tables}
    main = max(tables, key=fitness.__getitem__)
    if not fitness[main].has_dates:
        raise no_dates(main.file, column_types(connection, main.table))
    alike = [table for table in tables if fitness[table].may_be_sales == fitness[main].may_be_sales]
    parts = [table for table in alike if same_shape(connection, main.table, table.table)]
    files = {part.file for part in parts}
    for table in tables:
        if table.file not in files and fitness[table].has_dates and fitness[table].has_amounts:
            raise BadData(
                f"{table.file} does not have the same columns as {main.file}.",
                "Files are put together only when they have one shape. Import them one at a time.",
            )
    return parts


def _fitness(connection: Connection, table: FileTable) -> _Fitness:
    types = column_types(connection, table.table)
    return _Fitness(
        has_dates=any(map(is_date, types.values())),
        has_amounts=any(is_number(kind) and says(name, "amount", "count") for name, kind in types.items()),
        may_be_sales=not says(table.sheet, "not_sales_sheet"),
        rows=table.rows,
    )


def _require_readable_revenue(connection: Connection, table: FileTable) -> None:
    """A figure such as "12 grand" is a sale, and revenue would be short without it."""
    if not table.unread or not (revenue := find_revenue(Pricing(Survey(connection, table.table)))):
        return
    for name, example in table.unread.items():
        if cited(name) in revenue.source:
            raise Question(
                f"In the column {cited(name)}, {example} cannot be read as a number, and revenue would be wrong"
                " without it. Mend such cells, or go on without them.",
                "unreadable",
                {"blank": "Go on, and leave them blank"},
            )


def _stack_parts(connection: Connection, parts: Sequence[FileTable], choices: Choices) -> list[str]:
    if len(parts) > 1:
        titles_differ = len({table.title for table in parts}) == len(parts)
        for table in parts:
            label = table.title if titles_differ else f"{table.file} {table.sheet}".strip()
            add_constant(connection, table.table, SOURCE, label)
    mark_currencies(connection, {table.table: table.currency for table in parts})
    connection.execute(f"ALTER TABLE {parts[0].table} RENAME TO {MAIN_TABLE}")
    notes = []
    for table in parts[1:]:
        notes += stack(connection, MAIN_TABLE, table.table, table.sheet or table.file, choices, is_update=False)
    return notes


def _name_sheets(connection: Connection, tables: Sequence[FileTable]) -> dict[str, str]:
    sheets: dict[str, str] = {}
    for table in tables:
        name = sheet_name(table.title, sheets)
        connection.execute(f"ALTER TABLE {table.table} RENAME TO {name}")
        sheets[name] = table.title
    return sheets
