"""Read files into cleaned, typed tables, with a note for every row left out and every value blanked."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from analyst.datasets.building import Progress, no_progress
from analyst.datasets.files import limits
from analyst.datasets.files.choices import Choices, Question, sole
from analyst.datasets.files.currency_signs import CURRENCY
from analyst.datasets.files.grids.grid import Grid
from analyst.datasets.files.grids.loading import load_grids
from analyst.datasets.files.headers import currency_codes, has_role, says
from analyst.datasets.files.parsing.columns import Plan, cell_currency, plan_columns
from analyst.datasets.files.parsing.layout import Layout, find_layout
from analyst.datasets.files.parsing.members import merge_spellings
from analyst.datasets.files.parsing.scales import apply_scales
from analyst.datasets.files.parsing.totals import Totals
from analyst.datasets.files.sql import Connection, line_in, quoted, row, value
from analyst.datasets.files.wording import cited, counted, first_line
from analyst.errors import BadData


@dataclass(frozen=True)
class FileTable:
    table: str  # a temporary table whose columns have the file's headers
    file: str
    sheet: str
    rows: int
    notes: tuple[str, ...]
    currency: str | None  # the one whose sign its cells or title carry
    signs: dict[str, str] = field(hash=False)  # by column, the one currency that its cells show
    percentages: tuple[str, ...]  # the columns that show a percent sign, and so hold fractions
    shown: Choices  # the spellings of dates and numbers that it proves
    unread: dict[str, str] = field(hash=False)  # by column, a cell that holds a figure and could not be read

    @property
    def title(self) -> str:
        return self.sheet or Path(self.file).stem


def read_tables(
    connection: Connection,
    paths: Sequence[Path],
    choices: Choices,
    progress: Progress = no_progress,
    keeps_periods: bool = False,
) -> list[FileTable]:
    """Every table in the files, in order. Sheets that hold no table are named in the first table's notes."""
    limits.check("The selection", "files and sheets", len(paths))
    layouts = []
    for done, path in enumerate(paths):
        progress(0.3 * done / len(paths), f"Reading {path.name}")
        layouts += _layouts(connection, path)
    tables: dict[int, FileTable] = {}
    for place, layout in enumerate(layouts):
        progress(0.3 + 0.4 * place / len(layouts), f"Reading the dates and numbers of {layout.grid.source}")
        try:
            tables[place] = _typed(connection, layout, choices, keeps_periods)
        except Question:
            continue  # another file or sheet may settle it
    settled = choices.over(shown_by(list(tables.values())))
    return [
        tables.get(place) or _typed(connection, layout, settled, keeps_periods) for place, layout in enumerate(layouts)
    ]


def shown_by(tables: Sequence[FileTable]) -> Choices:
    """The spellings on which the tables agree."""
    return Choices(
        dates=sole(table.shown.dates for table in tables), decimal=sole(table.shown.decimal for table in tables)
    )


def _layouts(connection: Connection, path: Path) -> list[Layout]:
    layouts, failures = [], {}
    for grid in load_grids(connection, path):
        try:
            layouts.append(find_layout(connection, grid))
        except BadData as error:
            failures[grid.sheet] = error
    if not layouts:
        raise next(iter(failures.values()), BadData(f"{path.name} is empty."))
    layouts[0].notes += [f"Left out a sheet: {error.message}" for error in failures.values()]
    return layouts


def _typed(connection: Connection, layout: Layout, choices: Choices, keeps_periods: bool) -> FileTable:
    plan, grid = plan_columns(connection, layout, choices, keeps_periods), layout.grid
    layout = replace(layout, names=dict(layout.names), notes=list(layout.notes))
    apply_scales(layout, plan)
    _add_currency_column(connection, layout, plan)
    _read_values(connection, grid, plan)
    _drop_totals(connection, layout, plan)
    notes = [*layout.notes, *_blanked(connection, layout, plan), *_hidden(connection, grid)]
    unread = _unread_figures(connection, layout, plan)
    _name_columns(connection, layout, plan)
    for cell in plan.cells_of("text"):
        notes += merge_spellings(connection, grid.table, layout.names[cell])
    return FileTable(
        table=grid.table,
        file=grid.file,
        sheet=grid.sheet,
        rows=value(connection, f"SELECT count(*) FROM {grid.table}"),
        notes=tuple(notes),
        currency=sole(_currencies(layout, plan) or set(layout.title.split()) & {*currency_codes()}),
        signs={layout.names[cell]: code for cell, found in plan.currencies.items() if (code := sole(found))},
        percentages=tuple(layout.names[cell] for cell in plan.percentages),
        shown=plan.shown,
        unread=unread,
    )


def _read_values(connection: Connection, grid: Grid, plan: Plan) -> None:
    """Dates and numbers take their cells' places. Text that is neither moves to a column such as c3_unread."""
    readings = [f"{reading} AS {cell}_read" for cell, reading in plan.readings.items()]
    kept = ["line", *plan.cells_of("text"), *grid.marks.values()]
    for cell in plan.readings:
        kept += [f"{cell}_read AS {cell}", f"CASE WHEN {cell}_read IS NULL THEN read.{cell} END AS {cell}_unread"]
    connection.execute(
        f"CREATE OR REPLACE TEMP TABLE {grid.table} AS SELECT {', '.join(kept)}"
        f" FROM (SELECT {', '.join([f'{grid.table}.*', *readings])} FROM {grid.table} {' '.join(plan.joins)}) AS read"
    )


def _drop_totals(connection: Connection, layout: Layout, plan: Plan) -> None:
    totals = Totals(connection, layout.grid, plan)
    if lines := totals.lines():
        if len(lines) == 1:
            totals.refuse_unmarked(lines[0])
        totals.name_groups(lines)
        layout.leave_out(connection, line_in(lines), "total row", ", which would count twice")
    if line := totals.footer_start():
        layout.leave_out(connection, f"line > {line}", "row", " with no date, set apart below the table")


def _name_columns(connection: Connection, layout: Layout, plan: Plan) -> None:
    table = layout.grid.table
    named = ", ".join(
        f"{_narrowed(connection, table, cell, plan)} AS {quoted(name)}" for cell, name in layout.names.items()
    )
    connection.execute(f"CREATE OR REPLACE TEMP TABLE {table} AS SELECT {named} FROM {table} ORDER BY {table}.line")


def _hidden(connection: Connection, grid: Grid) -> list[str]:
    """They are sales all the same, but the total may then differ from the one on the user's screen."""
    if not grid.hidden:
        return []
    count, first = row(connection, f"SELECT count(*), min(line) FROM {grid.table} WHERE {line_in(grid.hidden)}")
    note = f"Counted {counted(count, 'row')} that the sheet hides or filters out ({first_line(count, first)})."
    return [note] if count else []


def _blanked(connection: Connection, layout: Layout, plan: Plan) -> list[str]:
    notes = []
    for cell in plan.readings:
        count, line, example = row(
            connection,
            f"SELECT count(*), min(line), arg_min({cell}_unread, line) FROM {layout.grid.table}"
            f" WHERE {cell}_unread IS NOT NULL",
        )
        if count:
            notes.append(
                f"In {cited(layout.names[cell])}, left blank {counted(count, 'value')} that could not be read as a"
                f" {plan.kinds[cell]}, such as {cited(example)} on line {line}."
            )
    return notes


def _narrowed(connection: Connection, table: str, cell: str, plan: Plan) -> str:
    is_whole = plan.kinds[cell] == "number" and not value(
        connection, f"SELECT true FROM {table} WHERE {cell} <> trunc({cell}) OR abs({cell}) > 1e9 LIMIT 1"
    )
    return f"{table}.{cell}::bigint" if is_whole else f"{table}.{cell}"


def _unread_figures(connection: Connection, layout: Layout, plan: Plan) -> dict[str, str]:
    found = {}
    for cell in plan.cells_of("number"):
        figures = f"SELECT {cell}_unread AS text, line FROM {layout.grid.table} WHERE regexp_matches(text, '^[^#]*\\d')"
        if first := row(connection, f"{figures} ORDER BY line LIMIT 1"):
            found[layout.names[cell]] = f"{cited(first[0])} on line {first[1]} of {layout.grid.source}"
    return found


def _add_currency_column(connection: Connection, layout: Layout, plan: Plan) -> None:
    """Where a column mixes currency signs, which reading it as numbers would lose."""
    mixed = [cell_currency(layout, cell) for cell, found in plan.currencies.items() if len(found) > 1]
    if mixed and not any(has_role(name, "currency") for name in layout.names.values()):
        table = layout.grid.table
        connection.execute(
            f"ALTER TABLE {table} ADD currency text; UPDATE {table} SET currency = coalesce({', '.join(mixed)})"
        )
        layout.names["currency"], plan.kinds["currency"] = CURRENCY, "text"


def _currencies(layout: Layout, plan: Plan) -> set[str]:
    """Those of the sales, since costs may be in another."""
    shown = {cell: codes for cell, codes in plan.currencies.items() if codes}
    of_sales = [codes for cell, codes in shown.items() if not says(layout.names[cell], "not_takings")]
    return {code for codes in of_sales or shown.values() for code in codes}
