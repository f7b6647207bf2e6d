"""Find the table in a grid: its header, and the rows and columns around it that are not data."""

import itertools
import re
from dataclasses import dataclass, field

from analyst.datasets.files.grids.loading import EXACT, Grid
from analyst.datasets.files.headers import match_key, says, vocabulary
from analyst.datasets.files.parsing.dates import could_be_day
from analyst.datasets.files.sql import Connection, literal, row, value, values
from analyst.datasets.files.wording import all_cited, cited, counted
from analyst.errors import BadData

HEADER_WITHIN = 60
Cells = tuple[str | None, ...]


@dataclass
class Layout:
    """The grid's table holds only data rows by now."""

    grid: Grid
    names: dict[str, str]  # headers, by the grid's column
    notes: list[str] = field(default_factory=list)
    title: str = ""  # whatever stood above the header

    def leave_out(self, connection: Connection, condition: str, what: str, why: str = "") -> None:
        """Delete rows, always with a count."""
        count, first = row(connection, f"SELECT count(*), min(line) FROM {self.grid.table} WHERE {condition}")
        if count:
            connection.execute(f"DELETE FROM {self.grid.table} WHERE {condition}")
            self.notes.append(f"Left out {counted(count, what)}{why} ({'first at ' * (count > 1)}line {first}).")


def find_layout(connection: Connection, grid: Grid) -> Layout:
    layout = (
        Layout(grid, {f"c{n}": name for n, name in enumerate(grid.names)}) if grid.names else _headed(connection, grid)
    )
    layout.leave_out(connection, f"{_filled(layout)} = 0", "blank row")
    if not value(connection, f"SELECT count(*) FROM {grid.table}"):
        raise BadData(f"{grid.source} has a header but no rows.")
    _drop_strays(connection, layout)
    if not grid.names:
        _drop_text_rows(connection, layout)
    _make_names_unique(layout)
    return layout


def _headed(connection: Connection, grid: Grid) -> Layout:
    head: dict[int, Cells] = {
        line: tuple(cells)
        for line, *cells in connection.execute(f"FROM {grid.table} ORDER BY line LIMIT {HEADER_WITHIN}").fetchall()
    }
    line = max(head, key=lambda line: _header_score(head[line]), default=0)
    cells = [cell for cell in head.get(line, ()) if cell]
    if len(cells) < 2:
        raise BadData(f"{grid.source} holds no table.", "It needs a row of column names with rows below it.")
    if any(could_be_day(cell, False) for cell in cells) and any(
        re.fullmatch(r"[-\d.,]+(e0)?", cell) and not could_be_day(cell, False) for cell in cells
    ):
        raise BadData(f"{grid.source} has no header row.", "Add a first row that names the columns.")
    above = head.get(line - 1, ())
    above = above if sum(map(bool, above)) > 1 else (None,) * grid.width
    names = {f"c{n}": " ".join((name or above[n] or "").split()) for n, name in enumerate(head[line])}
    if grid.fields:
        _refuse_long_rows(connection, grid, line)
    titles = [" ".join(filter(None, head[earlier])) for earlier in range(1, line) if any(head[earlier])]
    layout = Layout(grid, names, title=" ".join(titles))
    if titles:
        layout.notes.append(f"The header is on line {line}; left out {counted(len(titles), 'title row')} above it.")
    connection.execute(f"DELETE FROM {grid.table} WHERE line <= {line}")
    repeats = [f"{cell} = {literal(name)}" for cell, name in zip(names, head[line], strict=True) if name]
    layout.leave_out(connection, " AND ".join(repeats[:3]), "repeated header row")
    if (units := [cell for cell in head.get(line + 1, ()) if cell]) and all(map(_is_unit, units)):
        layout.leave_out(connection, f"line = {line + 1}", "row", " of units")
    return layout


def _header_score(cells: Cells) -> int:
    """A header has more words than any data row, which spends cells on dates and numbers."""
    labels = {cell for cell in cells if cell and _is_label(cell)}
    months = [cell for cell in cells if cell and could_be_day(cell, False)]
    names_sales = all(any(says(label, kind) for label in labels) for kind in ("date", "amount"))
    return (
        len(labels)
        + 2 * names_sales
        + (len(months) if len(months) > 2 and len(labels) + len(months) == sum(map(bool, cells)) else 0)
    )


def _is_label(cell: str) -> bool:
    letters = sum(map(str.isalpha, cell.removesuffix(EXACT)))
    return letters > 0 and not (cell[0].isdigit() and letters <= 3) and not could_be_day(cell, False)


def _is_unit(cell: str) -> bool:
    return (
        bool(re.fullmatch(rf"[(\[]?(?:\W+|{vocabulary()['units']})[)\]]?", cell, re.IGNORECASE))
        or cell in vocabulary()["currency_codes"].split()
    )


def _refuse_long_rows(connection: Connection, grid: Grid, header: int) -> None:
    """An unquoted separator moves every later value into the wrong column."""
    beyond = ", ".join(f"c{n}" for n in range(grid.fields[header - 1], grid.width))
    if line := value(
        connection, f"SELECT min(line) FROM {grid.table} WHERE line > {header} AND coalesce({beyond}) IS NOT NULL"
    ):
        raise BadData(
            f"Line {line} of {grid.source} has more fields than the header, so its values would land in the wrong"
            " columns.",
            "Put quotation marks around any value that holds the separator.",
        )


def _filled(layout: Layout) -> str:
    return f"({' + '.join(f'({cell} IS NOT NULL)::int' for cell in layout.names)})"


def _drop_strays(connection: Connection, layout: Layout) -> None:
    """Drop the unnamed columns that are empty, and any tally or remark beside the table's first rows."""
    measures = ", ".join(f"count({cell}), max(line) FILTER ({cell} IS NOT NULL)" for cell in layout.names)
    first, last, *found = row(connection, f"SELECT min(line), max(line), {measures} FROM {layout.grid.table}")
    names, strays, past_gap = list(layout.names.values()), [], False
    for n, (cell, count, reach) in enumerate(zip(list(layout.names), found[::2], found[1::2], strict=True)):
        is_unnamed = not _is_label(names[n] or "0") or names[n] in names[:n]
        if not count and not names[n]:
            past_gap = past_gap or sum(map(bool, names[:n])) > 1
            del layout.names[cell]
        elif (
            count
            and n > 1
            and (is_unnamed or past_gap)
            and reach - first < (last - first) / 2
            and not could_be_day(names[n], False)
        ):
            strays.append(layout.names.pop(cell) or "(no name)")
    if strays:
        layout.notes.append(f"Left out {counted(len(strays), 'column')} beside the table: {all_cited(strays)}.")


def _drop_text_rows(connection: Connection, layout: Layout) -> None:
    """A row with one cell of words is a remark, or the heading of a group as accounting reports have."""
    table, cells = layout.grid.table, list(layout.names)
    if len(cells) < 2:
        return
    only = f"coalesce({', '.join(cells)})"
    lone = rf"{_filled(layout)} = 1 AND regexp_matches({only}, '^\pL|\pL\pL|^\W+$')"
    if len(cells) == 2 and not any(says(name, "date") for name in layout.names.values()):
        return  # in a list of pairs, a lone cell is a member with no partner
    lines = values(connection, f"SELECT line FROM {table} WHERE {lone}")
    if lines:
        condition = f"line IN (SELECT unnest({lines}))"
        _keep_headings(connection, layout, condition)
        example = value(connection, f"SELECT arg_min({only}, line) FROM {table} WHERE {condition}")
        layout.leave_out(connection, condition, "row", f" holding only a heading or remark, such as {cited(example)}")


def _keep_headings(connection: Connection, layout: Layout, is_lone: str) -> None:
    """Give each row the heading that it stands under, where the first column holds nothing else."""
    table, cell = layout.grid.table, next(iter(layout.names))
    is_total = f"regexp_matches({cell}, {literal(vocabulary()['total_within'])})"
    headings, others = row(
        connection,
        f"SELECT count({cell}) FILTER ({is_lone}), count({cell}) FILTER (NOT ({is_lone} OR {is_total})) FROM {table}",
    )
    if headings and not others:
        connection.execute(
            f"UPDATE {table} SET {cell} = heading FROM (SELECT line AS place, last_value(CASE WHEN {is_lone}"
            f" THEN {cell} END"
            f" IGNORE NULLS) OVER (ORDER BY line) AS heading FROM {table}) WHERE line = place AND {cell} IS NULL"
        )
        subject = re.search(r"\bby (\w+)", layout.title, re.IGNORECASE)
        layout.names[cell] = layout.names[cell] or (subject[1].capitalize() if subject else "Group")


def _make_names_unique(layout: Layout) -> None:
    taken = set()
    for cell, header in layout.names.items():
        base = header.strip()[:120] or f"Column {int(cell[1:]) + 1}"
        base = "Row ID" if base.lower() == "rowid" else base  # which would hide DuckDB's own
        layout.names[cell] = next(
            name for n in itertools.count(1) if match_key(name := base if n == 1 else f"{base} {n}") not in taken
        )
        taken.add(match_key(layout.names[cell]))
