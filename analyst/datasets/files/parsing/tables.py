"""Read files into cleaned, typed tables, with a note for every row left out and every value blanked."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from analyst.datasets.building import Progress, no_progress
from analyst.datasets.files import limits
from analyst.datasets.files.choices import Choices, Question, sole
from analyst.datasets.files.currency_signs import CURRENCY
from analyst.datasets.files.grids.grid import Grid, Reference
from analyst.datasets.files.grids.loading import load_grids
from analyst.datasets.files.headers import currency_codes, has_role, says
from analyst.datasets.files.parsing.census import Census
from analyst.datasets.files.parsing.columns import Plan, cell_currency, plan_columns
from analyst.datasets.files.parsing.damage import Damage
from analyst.datasets.files.parsing.layout import Layout, find_layout
from analyst.datasets.files.parsing.members import merge_spellings
from analyst.datasets.files.parsing.scales import apply_scales
from analyst.datasets.files.parsing.totals import Totals
from analyst.datasets.files.sql import (
    Connection,
    add_text,
    allow_memory,
    keep_columns,
    line_in,
    rewrite_all,
    row,
    value,
)
from analyst.datasets.files.wording import cited, counted, first_line
from analyst.errors import BadData

LARGEST_COUNT = 1e9  # past this, the product of two whole numbers could overflow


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
    references: tuple[Reference, ...] | None = None  # its foreign keys, if it is a database's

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
    censuses, plans = [], {}
    for place, layout in enumerate(layouts):
        progress(0.3 + 0.2 * place / len(layouts), f"Finding the dates and numbers of {layout.grid.source}")
        censuses.append(Census(connection, layout.grid.table, layout.names))
        with suppress(Question):  # another file or sheet may settle it
            plans[place] = plan_columns(censuses[place], layout, choices, keeps_periods)
    settled, tables = choices.over(shown_by(list(plans.values()))), []
    for place, layout in enumerate(layouts):
        progress(0.5 + 0.2 * place / len(layouts), f"Reading the dates and numbers of {layout.grid.source}")
        with censuses[place] as census:
            plan = plans.get(place) or plan_columns(census, layout, settled, keeps_periods)
            tables.append(_typed(connection, layout, plan, choices))
    return tables


def shown_by(tables: Sequence[FileTable | Plan]) -> Choices:
    """The spellings on which the tables agree."""
    return Choices(
        dates=sole(table.shown.dates for table in tables), decimal=sole(table.shown.decimal for table in tables)
    )


def _layouts(connection: Connection, path: Path) -> list[Layout]:
    layouts, failures = [], {}
    for grid in load_grids(connection, path):
        allow_memory(connection, grid.table)
        try:
            layouts.append(find_layout(connection, grid))
        except BadData as error:
            failures[grid.sheet] = error
    if not layouts:
        raise next(iter(failures.values()), BadData(f"{path.name} is empty."))
    layouts[0].notes += [f"Left out a sheet: {error.message}" for error in failures.values()]
    return layouts


def _typed(connection: Connection, layout: Layout, plan: Plan, choices: Choices) -> FileTable:
    grid = layout.grid
    layout.names |= {cell: name for cell, name in plan.headers.items() if name not in layout.names.values()}
    apply_scales(layout, plan)
    _add_currency_column(connection, layout, plan)
    _read_values(connection, grid.table, plan)
    if grid.references is None:
        _drop_totals(connection, layout, plan)
    Damage(connection, layout, plan, choices).mend()
    blanked, unread = _unread(connection, layout, plan)
    texts = {cell: layout.names[cell] for cell in plan.cells_of("text")}
    notes = [*layout.notes, *plan.notes, *blanked, *_hidden(connection, grid)]
    notes += merge_spellings(plan.census, grid.table, texts)
    _make_counts_whole(connection, grid.table, plan.cells_of("number"))
    keep_columns(connection, grid.table, layout.names)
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
        references=grid.references,
    )


def _read_values(connection: Connection, table: str, plan: Plan) -> None:
    """Dates and numbers take their cells' places. Text that is neither moves to a column such as c3_unread."""
    for cell in plan.irregular:
        add_text(connection, table, f"{cell}_unread", cell)
    rewrite_all(connection, table, plan.readings)
    unread = {f"{cell}_unread": f"CASE WHEN {cell} IS NULL THEN {cell}_unread END" for cell in plan.irregular}
    rewrite_all(connection, table, unread)


def _drop_totals(connection: Connection, layout: Layout, plan: Plan) -> None:
    totals = Totals(connection, layout.grid, plan)
    if lines := totals.lines():
        if len(lines) == 1:
            totals.refuse_unmarked(lines[0])
        totals.name_groups(lines)
        layout.leave_out(connection, line_in(lines), "total row", ", which would count twice")
    if line := totals.footer_start():
        layout.leave_out(connection, f"line > {line}", "row", " with no date, set apart below the table")


def _make_counts_whole(connection: Connection, table: str, numbers: list[str]) -> None:
    tests = [f"bool_and({cell} = trunc({cell}) AND abs({cell}) <= {LARGEST_COUNT})" for cell in numbers]
    are_whole = row(connection, f"SELECT {', '.join(tests)} FROM {table}") if numbers else ()
    counts = [cell for cell, is_whole in zip(numbers, are_whole, strict=True) if is_whole is not False]
    rewrite_all(connection, table, {cell: f"try_cast({cell} AS bigint)" for cell in counts})


def _hidden(connection: Connection, grid: Grid) -> list[str]:
    """They are sales all the same, but the total may then differ from the one on the user's screen."""
    if not grid.hidden:
        return []
    count, first = row(connection, f"SELECT count(*), min(line) FROM {grid.table} WHERE {line_in(grid.hidden)}")
    note = f"Counted {counted(count, 'row')} that the sheet hides or filters out ({first_line(count, first)})."
    return [note] if count else []


def _unread(connection: Connection, layout: Layout, plan: Plan) -> tuple[list[str], dict[str, str]]:
    """Notes on the values that were blanked, and by header the first of them that holds a figure."""
    notes, figures = [], {}
    for cell in plan.irregular:
        name = layout.names[cell]
        count, first, figure = row(
            connection,
            r"SELECT count(*), min((line, text)), min((line, text)) FILTER (regexp_matches(text, '^[^#]*\d'))"
            f" FROM (SELECT line, {cell}_unread AS text FROM {layout.grid.table}) WHERE text IS NOT NULL",
        )
        if count:
            notes.append(
                f"In {cited(name)}, left blank {counted(count, 'value')} that could not be read as a"
                f" {plan.kinds[cell]}, such as {cited(first[1])} on line {first[0]}."
            )
        if figure and plan.kinds[cell] == "number":
            figures[name] = f"{cited(figure[1])} on line {figure[0]} of {layout.grid.source}"
    return notes, figures


def _add_currency_column(connection: Connection, layout: Layout, plan: Plan) -> None:
    """Where a column mixes currency signs, which reading it as numbers would lose."""
    mixed = [cell_currency(layout, cell) for cell, found in plan.currencies.items() if len(found) > 1]
    if mixed and not any(has_role(name, "currency") for name in layout.names.values()):
        add_text(connection, layout.grid.table, "currency", f"coalesce({', '.join(mixed)})")
        layout.names["currency"], plan.kinds["currency"] = CURRENCY, "text"


def _currencies(layout: Layout, plan: Plan) -> set[str]:
    """Those of the sales, since costs may be in another."""
    shown = {cell: codes for cell, codes in plan.currencies.items() if codes}
    of_sales = [codes for cell, codes in shown.items() if not says(layout.names[cell], "not_takings")]
    return {code for codes in of_sales or shown.values() for code in codes}
