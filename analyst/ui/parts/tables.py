"""Tables. Figures stay numbers, so that they sort; a grid's cells and headings are never read as Markdown."""

from collections.abc import Callable, Sequence
from datetime import date
from typing import Any, Literal

import streamlit as st

from analyst.answers.labels import cell_text
from analyst.answers.tables import Column, Table
from analyst.semantic.formatting import NUMERIC, Formatter, currency_symbol
from analyst.ui.parts.text import aside
from analyst.ui.parts.widgets import clickable

OnCell = Callable[[int, int], object]  # told the row and the column that were clicked. The total is the last row.

ROW_HEIGHT = 32
ROWS_IN_VIEW = 13
LONG_NAME = 26
SIGNED_PRESETS = {"$": "dollar", "€": "euro"}  # the formats that put a minus before the symbol


def draw_table(table: Table, currency: str | None, key: str, on_pick: OnCell | None = None) -> None:
    if not table.rows:
        st.caption("No rows.")
        return
    import pyarrow  # slow to import, and Home has no table

    formatter, rows = Formatter(currency), table.rows_with_total
    cells, settings = {}, {}
    for place, column in enumerate(table.columns):
        name = column.name if column.name not in cells and not column.name.startswith("_") else f"{place}"
        cells[name], settings[name] = _shown(table, column, [row[place] for row in rows], formatter)
    # A row keeps its name in view while its figures scroll.
    if len(cells) > 2 and table.columns[0].metric is None:
        next(iter(settings.values()))["pinned"] = True
    grid: dict[str, Any] = {"column_config": settings, "hide_index": True, "row_height": ROW_HEIGHT, "placeholder": ""}
    grid["height"] = "content" if len(rows) <= ROWS_IN_VIEW else ROW_HEIGHT * (ROWS_IN_VIEW + 1)
    grid["alt"] = f"Table: {table.title or 'the figures of this answer'}"
    with clickable(key) if on_pick else st.container(gap="xsmall"):
        if on_pick is None:
            st.dataframe(pyarrow.table(cells), **grid)
        else:
            event = st.dataframe(pyarrow.table(cells), key=key, on_select="rerun", selection_mode="single-cell", **grid)
            for row, name in event.selection.cells:
                if row < len(rows) and name in cells:
                    on_pick(row, list(cells).index(name))
        if len(rows) > ROWS_IN_VIEW:
            aside(f"{len(table.rows):,} rows. {_total(table, formatter)}")


def _total(table: Table, formatter: Formatter) -> str:
    """The last row is out of sight in a long table."""
    figures = [
        f"{column.label} {formatter.exact(cell, column.unit)}"
        for column, cell in zip(table.columns, table.total or (), strict=False)
        if column.unit is not None and column.unit in NUMERIC and cell is not None
    ]
    return f"Total: {'; '.join(figures)}." if 0 < len(figures) <= 4 else ""


def _shown(table: Table, column: Column, cells: list[Any], formatter: Formatter) -> tuple[Sequence[Any], Any]:
    kinds = set(map(type, cells)) - {type(None)}
    if column.unit in NUMERIC and kinds <= {int, float}:
        figures = [None if cell is None else float(cell) for cell in cells]
        label, pattern = _number_format(column, [cell for cell in figures if cell is not None], formatter.currency)
        return figures, st.column_config.NumberColumn(label, format=pattern, alignment="right")
    if kinds == {date}:
        return cells, st.column_config.DateColumn(column.label, format="D MMM YYYY")
    if kinds != {str} or column.unit == "period":
        units = (table.unit(column, row) if row < len(table.rows) else "text" for row in range(len(cells)))
        cells = [
            cell if cell is None else cell_text(cell, unit, formatter) for cell, unit in zip(cells, units, strict=True)
        ]
    # On a phone, one long name would push the figures out of sight.
    is_capped = column.dimension and len(table.columns) <= 3 and any(len(cell or "") > LONG_NAME for cell in cells)
    alignment: Literal["left", "right"] = "left" if column.unit else "right"
    return cells, st.column_config.TextColumn(column.label, width=190 if is_capped else None, alignment=alignment)


def _number_format(column: Column, figures: list[float], currency: str | None) -> tuple[str, str]:
    """The heading and the format."""
    sign = "+" if column.is_change else ""
    if column.unit in ("percent", "points"):
        return column.label, f"%{sign},.2f" + ("%%" if column.unit == "percent" else " pts")
    if column.unit != "money":
        return column.label, f"%{sign},.{0 if all(figure.is_integer() for figure in figures) else 2}f"
    symbol = currency_symbol(currency)
    if not sign and symbol in SIGNED_PRESETS:
        return column.label, SIGNED_PRESETS[symbol]
    if not sign and min(figures, default=0) >= 0:
        return column.label, f"{symbol}%,.2f"
    return f"{column.label} ({symbol})" if symbol else column.label, f"%{sign},.2f"
