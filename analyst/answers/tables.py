"""Tables and charts, as plain values. All their text is plain text: whoever draws it must escape it."""

import math
from dataclasses import dataclass
from datetime import date
from typing import Any, Literal

from analyst.engines.base import Row
from analyst.semantic.formatting import CellUnit, change_unit
from analyst.semantic.periods import Period


@dataclass(frozen=True)
class Column:
    name: str
    label: str
    unit: CellUnit | None = "text"  # None where it differs by row: see `Table.row_units`
    metric: str | None = None  # the metric behind its figures
    dimension: str | None = None  # the dimension behind its members
    period: Period | None = None  # the period of its figures, where a table holds several side by side
    is_change: bool = False  # a difference, whose sign is a direction
    is_earlier: bool = False  # the figure that another column is compared with


@dataclass(frozen=True)
class Table:
    """Figures are unrounded. Periods are labelled by `bucket_code`, and a blank member is `BLANK`."""

    columns: tuple[Column, ...]
    rows: list[Row]
    title: str = ""
    total: Row | None = None  # worked out from the data, never by adding up the rows
    is_cut: bool = False  # the result had more rows than were kept
    row_units: tuple[CellUnit, ...] = ()  # for a table with one metric a row

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    @property
    def rows_with_total(self) -> list[Row]:
        return [*self.rows, self.total] if self.total else self.rows

    def column(self, name: str) -> Column:
        return self.columns[self.names.index(name)]

    def values(self, name: str) -> list[Any]:
        position = self.names.index(name)
        return [row[position] for row in self.rows]

    def unit(self, column: Column, row_number: int) -> CellUnit:
        unit = column.unit or self.row_units[row_number]
        return change_unit(unit) if column.is_change and column.unit is None else unit

    def to_dict(self) -> dict[str, Any]:
        return {"columns": self.names, "rows": [[_json_cell(cell) for cell in row] for row in self.rows_with_total]}


@dataclass(frozen=True)
class Chart:
    """What to draw, in terms of a table's column names.

    bar, line   `y` against `x`: one series for each `y` column, or for each member of `series`
    parts       `y[0]` as parts of a whole, named by `x`; with `series`, one whole for each `x`
    waterfall   the first and last rows are totals, and those between are the steps from one to the other
    histogram   bars that touch, one for each band of `x`, in the table's order
    heatmap     `y[0]` as a grid, with a row for each `x` and a column for each member of `series`
    pareto      the cumulative share `y[0]` along the rows, which run from the largest
    band        lines for `y` (actual first, then expected or estimated) over the range between the `band` columns
    """

    kind: Literal["bar", "line", "parts", "waterfall", "band", "histogram", "heatmap", "pareto"]
    table: Table
    x: str
    y: tuple[str, ...]
    title: str = ""
    series: str | None = None
    band: tuple[str, str] | None = None
    incomplete: tuple[str, ...] = ()  # values of `x` that the data covers only in part
    flagged: tuple[str, ...] = ()  # values of `x` to point out


def _json_cell(cell: Any) -> Any:
    if isinstance(cell, float):
        return cell if math.isfinite(cell) else None
    return cell.isoformat() if isinstance(cell, date) else cell
