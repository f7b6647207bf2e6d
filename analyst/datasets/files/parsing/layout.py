"""Find the table in a grid: its header, and the rows and columns around it that are not data."""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import takewhile

from analyst.datasets.files.grids.grid import Grid
from analyst.datasets.files.headers import match_key, numbered, says, vocabulary
from analyst.datasets.files.parsing.dates import could_be_day
from analyst.datasets.files.parsing.headings import (
    Cells,
    column_names,
    header_line,
    is_label,
    is_row_of_units,
    with_years,
)
from analyst.datasets.files.parsing.sections import TOTAL_OF, Section, sections
from analyst.datasets.files.sql import Connection, add_text, all_blank, line_in, literal, rewrite, row, value, values
from analyst.datasets.files.wording import all_cited, cited, counted, first_line
from analyst.errors import BadData

HEADER_WITHIN = 60


@dataclass
class Layout:
    """The grid's table holds only data rows by now."""

    grid: Grid
    names: dict[str, str]  # headers, by the grid's column
    notes: list[str] = field(default_factory=list)
    title: str = ""  # whatever stood above the header
    header: dict[str, str | None] = field(default_factory=dict)  # as it was written, by the grid's column

    def leave_out(self, connection: Connection, condition: str, what: str, why: str = "") -> None:
        """Delete rows, always with a count."""
        count, first = row(connection, f"SELECT count(*), min(line) FROM {self.grid.table} WHERE {condition}")
        if count:
            connection.execute(f"DELETE FROM {self.grid.table} WHERE {condition}")
            self.notes.append(f"Left out {counted(count, what)}{why} ({first_line(count, first)}).")


def find_layout(connection: Connection, grid: Grid) -> Layout:
    layout = Layout(grid, dict(zip(grid.cells, grid.names, strict=True))) if grid.names else _headed(connection, grid)
    layout.leave_out(connection, all_blank(layout.names), "blank row")
    if not value(connection, f"SELECT count(*) FROM {grid.table}"):
        raise BadData(f"{grid.source} has a header but no rows.")
    _drop_strays(connection, layout)
    if not grid.names:
        _refuse_side_by_side(layout)
        _join_indents(connection, layout)
        _drop_text_rows(connection, layout)
    _make_names_unique(layout)
    return layout


def _headed(connection: Connection, grid: Grid) -> Layout:
    first_rows = f"SELECT line, {', '.join(grid.cells)} FROM {grid.table} ORDER BY line LIMIT {HEADER_WITHIN}"
    head: dict[int, Cells] = {line: tuple(cells) for line, *cells in connection.execute(first_rows).fetchall()}
    line = header_line(head, grid.source)
    if grid.fields:
        _refuse_long_rows(connection, grid, line)
    titles = [" ".join(filter(None, head[earlier])) for earlier in range(1, line) if any(head[earlier])]
    above = head.get(line - 1, ())
    names = with_years(column_names(head[line], above), above, "\n".join(titles))
    layout = Layout(grid, dict(zip(grid.cells, names, strict=True)), list(grid.notes), " ".join(titles))
    layout.header = dict(zip(grid.cells, head[line], strict=True))
    if titles:
        layout.notes.append(f"The header is on line {line}; left out {counted(len(titles), 'title row')} above it.")
    connection.execute(f"DELETE FROM {grid.table} WHERE line <= {line}")
    repeats = [f"{cell} = {literal(name)}" for cell, name in layout.header.items() if name]
    layout.leave_out(connection, " AND ".join(repeats[:3]), "repeated header row")
    if is_row_of_units(head.get(line + 1, ())):
        layout.leave_out(connection, f"line = {line + 1}", "row", " of units")
    return layout


def _refuse_long_rows(connection: Connection, grid: Grid, header: int) -> None:
    """An unquoted separator moves every later value into the wrong column."""
    beyond = ", ".join(grid.cells[grid.fields[header - 1] :])
    if line := value(
        connection, f"SELECT min(line) FROM {grid.table} WHERE line > {header} AND coalesce({beyond}) IS NOT NULL"
    ):
        raise BadData(
            f"Line {line} of {grid.source} has more fields than the header, so its values would land in the wrong"
            " columns.",
            "Put quotation marks around any value that holds the separator.",
        )


def _refuse_side_by_side(layout: Layout) -> None:
    """Only the first table's figures would be counted."""
    repeats = Counter(filter(None, map(layout.header.get, layout.names)))
    if len(repeats) > 1 and min(repeats.values()) > 1 and any(says(name, "date") for name in repeats):
        raise BadData(
            f"{layout.grid.source} has several tables side by side, each with {all_cited(repeats)}.",
            "Put them one under another, or each on a sheet of its own.",
        )


def _drop_strays(connection: Connection, layout: Layout) -> None:
    """Drop the unnamed columns that are empty, and any tally or remark beside the table's first rows."""
    names, table = list(layout.names.values()), layout.grid.table
    are_odd = [not name or not is_label(name) or name in names[:n] for n, name in enumerate(names)]
    if not any(are_odd):
        return
    cells = list(enumerate(layout.names))[are_odd.index(True) :]
    reaches = ", ".join(f"max(CASE WHEN {cell} IS NOT NULL THEN line END)" for _, cell in cells)
    first, last, *found = row(connection, f"SELECT min(line), max(line), {reaches} FROM {table}")
    strays, past_gap = [], False
    for (n, cell), reach in zip(cells, found, strict=True):
        name, is_apart = names[n], n > 1 and any(names[:n]) and (past_gap or are_odd[n])
        if not reach and not name:
            past_gap = past_gap or sum(map(bool, names[:n])) > 1
            del layout.names[cell]
        elif reach and is_apart and reach - first < (last - first) / 2 and not could_be_day(name):
            strays.append(layout.names.pop(cell) or "(no name)")
    if strays:
        layout.notes.append(f"Left out {counted(len(strays), 'column')} beside the table: {all_cited(strays)}.")


def _join_indents(connection: Connection, layout: Layout) -> None:
    """A report may indent its labels by putting them in the next column."""
    table, cells = layout.grid.table, list(takewhile(lambda cell: not layout.names[cell], layout.names))
    if len(cells) > 1 and value(connection, f"SELECT max(list_count([{', '.join(cells)}])) = 1 FROM {table}"):
        rewrite(connection, table, cells[0], f"coalesce({', '.join(cells)})")
        layout.names = {cell: name for cell, name in layout.names.items() if cell not in cells[1:]}


def _drop_text_rows(connection: Connection, layout: Layout) -> None:
    """A row with one cell of words is a remark, or the heading of a group as accounting reports have."""
    table, cells = layout.grid.table, list(layout.names)
    if len(cells) < 2 or (len(cells) == 2 and not any(says(name, "date") for name in layout.names.values())):
        return  # in a list of pairs, a lone cell is a member with no partner
    only = f"coalesce({', '.join(cells)})"
    if not value(connection, f"SELECT true FROM {table} WHERE {cells[0]} IS NULL OR {cells[1]} IS NULL LIMIT 1"):
        return
    lone = rf"list_count([{', '.join(cells)}]) = 1 AND regexp_matches({only}, '^\pL|\pL\pL|^\W+$')"
    if lines := values(connection, f"SELECT line FROM {table} WHERE {lone}"):
        is_lone = line_in(lines)
        _keep_headings(connection, layout, is_lone)
        example = value(connection, f"SELECT arg_min({only}, line) FROM {table} WHERE {is_lone}")
        layout.leave_out(connection, is_lone, "row", f" holding only a heading or remark, such as {cited(example)}")


def _keep_headings(connection: Connection, layout: Layout, is_lone: str) -> None:
    """Give each row the heading that it stands under, where the first column holds nothing else."""
    table, cell = layout.grid.table, next(iter(layout.names))
    is_total = f"regexp_matches({cell}, {literal(vocabulary()['total_within'])})"
    headings, others = row(
        connection,
        f"SELECT count({cell}) FILTER ({is_lone}), count({cell}) FILTER (NOT ({is_lone} OR {is_total})) FROM {table}",
    )
    if headings and not others:
        heading = f"last_value(CASE WHEN {is_lone} THEN {cell} END IGNORE NULLS) OVER (ORDER BY line)"
        connection.execute(
            f"UPDATE {table} SET {cell} = heading FROM (SELECT line AS place, {heading} AS heading FROM {table})"
            f" WHERE line = place AND {cell} IS NULL"
        )
        subject = re.search(r"\bby (\w+)", layout.title, re.IGNORECASE)
        layout.names[cell] = layout.names[cell] or (subject[1].capitalize() if subject else "Group")
    elif headings:
        marks = f"SELECT line, {cell}, {is_lone} FROM {table} WHERE {cell} IS NOT NULL AND ({is_lone} OR {is_total})"
        first, last = row(connection, f"SELECT min(line), max(line) FROM {table}")
        _add_sections(
            connection, layout, sections(connection.execute(f"{marks} ORDER BY line").fetchall(), first, last)
        )


def _add_sections(connection: Connection, layout: Layout, found: list[Section]) -> None:
    """In a statement, only the heading above an account says whether it is income or a cost."""
    table, cell = layout.grid.table, next(iter(layout.names))
    if not found:
        return
    add_text(connection, table, "section", "NULL::text")
    connection.execute(
        f"UPDATE {table} SET section = heading"
        " FROM (SELECT unnest($1) AS top, unnest($2) AS bottom, unnest($3) AS heading)"
        " WHERE line BETWEEN top AND bottom",
        list(map(list, zip(*found, strict=True))),
    )
    totalled = f"lower(regexp_extract({cell}, {literal(TOTAL_OF)}, 1))"
    is_total = f"{totalled} IN (SELECT lower({cell}) FROM {table})"
    layout.leave_out(connection, is_total, "total row", " of a section, which would count twice")
    layout.names = {**layout.names, "section": "Section"}


def _make_names_unique(layout: Layout) -> None:
    taken = set()
    for cell, header in layout.names.items():
        base = header.strip()[:120] or f"Column {int(cell[1:]) + 1}"
        base = "Row ID" if base.lower() == "rowid" else base  # which would hide DuckDB's own
        layout.names[cell] = next(name for name in numbered(base, " ") if match_key(name) not in taken)
        taken.add(match_key(layout.names[cell]))
