"""A table's cells as a page shows them: rounded, and cut to the rows and columns that fit."""

from dataclasses import dataclass, replace
from itertools import accumulate
from typing import Any

from analyst.answers.answer import ESTIMATE_LABEL
from analyst.answers.charts.points import is_number
from analyst.answers.labels import cell_text
from analyst.answers.tables import Chart, Column, Table
from analyst.briefing.layout.text import one_line, shortened
from analyst.semantic.formatting import NUMERIC, CellUnit, Formatter
from analyst.semantic.model import SemanticModel

MAX_ROWS = 12
MAX_WIDTH = 168  # in characters, as every width here
LONGEST_CELL = 44
PADDING = 3
CENTS_BELOW = 1000
NOTHING = "–"


@dataclass(frozen=True)
class Grid:
    heads: list[str]
    rows: list[list[str]]
    has_total: bool
    is_figure: list[bool]
    widths: list[int]
    note: str  # what was left out


def grid_of(table: Table, model: SemanticModel) -> Grid:
    names = [str(row[0]) for row in table.rows]
    is_series = table.columns[0].unit == "period" and names == sorted(names)
    numbers = list(range(len(table.rows)))
    numbers = numbers[-MAX_ROWS:] if is_series else numbers[:MAX_ROWS]
    places = [place for place in range(len(table.columns)) if _is_needed(place, numbers, table, model)]
    shown = [*numbers, len(table.rows)] if table.total else numbers
    columns = [_cells(table, place, shown, Formatter(model.currency)) for place in places]
    heads = [one_line(shortened(table.columns[place].label, LONGEST_CELL)) for place in places]
    widths = [_width(head, cells) for head, cells in zip(heads, columns, strict=True)]
    count = sum(reached <= MAX_WIDTH for reached in accumulate(widths))
    cuts = [f"the {'last' if is_series else 'first'} {len(numbers)} rows"] * (len(numbers) < len(table.rows))
    cuts += [f"the first {count} columns"] * (count < len(places))
    return Grid(
        heads[:count],
        [list(row) for row in zip(*columns[:count], strict=True)],
        table.total is not None,
        [table.columns[place].unit in (*NUMERIC, None) for place in places[:count]],
        widths[:count],
        f"The table shows {' and '.join(cuts)}. The Excel file has more." if cuts else "",
    )


def crossed(chart: Chart) -> Table:
    """A heat map's figures, with a column for each member of its series."""
    table, across = chart.table, chart.table.column(chart.series or chart.x)
    xs, keys, figure = table.values(chart.x), table.values(across.name), table.column(chart.y[0])
    cells, heads = (
        dict(zip(zip(xs, keys, strict=True), table.values(figure.name), strict=True)),
        sorted(set(keys), key=int),
    )
    columns = (replace(figure, name=str(head), label=str(head)) for head in heads)
    rows = [(x, *(cells.get((x, head)) for head in heads)) for x in sorted(set(xs))]
    return Table((table.column(chart.x), *columns), rows)


def _is_needed(place: int, numbers: list[int], table: Table, model: SemanticModel) -> bool:
    """An id is shown only where it tells two rows apart. An estimate's label heads the page already."""
    if not place:
        return True
    if table.columns[place].dimension in model.key_dimensions:
        return len({table.rows[number][:place] for number in numbers}) < len(numbers)
    first, *others = {table.rows[number][place] for number in numbers}
    return bool(others) or not (isinstance(first, str) and first.startswith(ESTIMATE_LABEL))


def _cells(table: Table, place: int, numbers: list[int], formatter: Formatter) -> list[str]:
    column, rows = table.columns[place], table.rows_with_total
    cells = [rows[number][place] for number in numbers]
    units = [table.unit(column, n) if n < len(table.rows) else column.unit or "text" for n in numbers]
    alike = [at for at, other in enumerate(table.columns) if (other.unit, other.metric) == (column.unit, column.metric)]
    largest = max((abs(rows[n][at]) for n in numbers for at in alike if is_number(rows[n][at])), default=0)
    return [_text(cell, unit, column, largest, formatter) for cell, unit in zip(cells, units, strict=True)]


def _text(cell: Any, unit: CellUnit, column: Column, largest: float, formatter: Formatter) -> str:
    if cell is None:
        return NOTHING if unit in NUMERIC else ""
    if not (is_number(cell) and unit in NUMERIC):
        return one_line(shortened(cell_text(cell, unit, formatter), LONGEST_CELL))
    size = largest if column.unit else abs(cell)  # the columns of one metric are rounded alike
    if unit in ("percent", "points"):
        text = formatter.short(cell, unit)
    else:
        text = formatter.plain(round(cell), unit) if size >= CENTS_BELOW else formatter.exact(cell, unit)
    return f"+{text}" if column.is_change and cell > 0 else text


def _width(head: str, cells: list[str]) -> int:
    """A heading may take two lines."""
    halves = [max(at, len(head) - at - 1) for at, char in enumerate(head) if char == " "]
    return PADDING + max(min(halves, default=len(head)), *map(len, cells), 0)
