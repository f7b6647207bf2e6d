"""A table's cells as people read them."""

import re
from datetime import date, datetime
from functools import lru_cache
from typing import Any

from analyst.analysis.changes import is_level, percent_change
from analyst.answers.answer import Kpi
from analyst.answers.tables import Table
from analyst.semantic.formatting import CellUnit, Formatter

_PERIOD = re.compile(r"(\d{4})-(?:(Q[1-4])|(0[1-9]|1[0-2])(?:-([0-3]\d))?)")
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")


@lru_cache(maxsize=4096)
def period_label(code: str) -> str:
    """A short form, for axes and cells.

    >>> [period_label(code) for code in ("2024", "2024-Q1", "2024-03", "2024-03-04", "2024-07..2024-09")]
    ['2024', 'Q1 2024', 'Mar 2024', '4 Mar 2024', 'Jul 2024 to Sep 2024']
    """
    if ".." in code:
        return " to ".join(map(period_label, code.split("..")))
    if not (found := _PERIOD.fullmatch(code)):
        return code
    year, quarter, month, day = found.groups()
    return f"{int(day) if day else ''} {quarter or _MONTHS[int(month) - 1]} {year}".strip()


def cell_text(cell: Any, unit: CellUnit, formatter: Formatter) -> str:
    if isinstance(cell, date):
        clock = f" {cell:%H:%M:%S}".removesuffix(" 00:00:00") if isinstance(cell, datetime) else ""
        return period_label(cell.isoformat()[:10]) + clock
    return period_label(cell) if unit == "period" and isinstance(cell, str) else formatter.exact(cell, unit)


def kpi_change(kpi: Kpi, formatter: Formatter) -> str | None:
    if kpi.value is None or kpi.before is None:
        return None
    if is_level(kpi.before, kpi.value):
        return "0"
    if kpi.unit == "percent":
        return formatter.signed(kpi.value - kpi.before, "points")
    if kpi.before <= 0 or kpi.value < 0:  # a percentage of a loss, or of nothing, says little
        return formatter.signed(kpi.value - kpi.before, kpi.unit)
    return formatter.signed(percent_change(kpi.before, kpi.value), "percent")


def row_label(table: Table, row: int) -> str:
    """The members and period that name a row."""
    cells = zip(table.columns, table.rows[row], strict=True)
    return " · ".join(
        period_label(str(cell)) if column.unit == "period" else str(cell)
        for column, cell in cells
        if column.unit == "period" or column.dimension
    )
