"""An answer's charts and tables, and the clicks that drill into them."""

from collections.abc import Callable
from dataclasses import replace

import streamlit as st

from analyst.answers.answer import Answer
from analyst.answers.charts.images import labelled_charts
from analyst.answers.labels import row_label
from analyst.answers.parts import part_title
from analyst.answers.tables import Table
from analyst.ui.parts.charts import draw_chart
from analyst.ui.parts.tables import OnCell, draw_table
from analyst.ui.parts.text import plain

# Given a table and the metric drawn from it, what a click on one of its rows does; None where its rows lead nowhere.
Drills = Callable[[Table, str | None], Callable[[int], object] | None]

WIDEST_BESIDE_A_CHART = 3  # columns
ROWS_LISTED = 2000


def draw_figures(answer: Answer, key: str, drills: Drills, on_cell: OnCell | None = None) -> None:
    """A narrow table stands beside its chart. Tables after the first fold away. `on_cell` is for the first."""
    charts, main = labelled_charts(answer), answer.tables[:1]
    is_beside = len(charts) == 1 and main and len(main[0].columns) <= WIDEST_BESIDE_A_CHART
    if not charts and not main:
        return
    pair = st.grid(2, min_column_width=400, gap="medium") if is_beside or len(charts) > 1 else st.container()
    with pair:
        for number, chart in enumerate(charts):
            shown = replace(chart, title="") if chart.title == answer.reading else chart  # said just above
            draw_chart(
                shown,
                answer.currency,
                f"{key} chart {number}",
                drills(chart.table, chart.table.column(chart.y[-1]).metric),
            )
    for table in main:
        with pair.container() if is_beside else st.container():
            draw_table(table, answer.currency, f"{key} table", on_cell)
    for number, table in enumerate(answer.tables[1:], 2):
        title = table.title or part_title(table, answer) or f"Table {number}"
        with st.expander(plain(title), icon=":material/table:", type="compact"):
            draw_table(table, answer.currency, f"{key} table {number}")


def draw_row_picker(label: str, table: Table, key: str, on_pick: Callable[[int], object]) -> None:
    """What a click does, for a keyboard."""
    labels = [row_label(table, row) for row in range(min(len(table.rows), ROWS_LISTED))]
    rows = range(len(labels))

    def pick() -> None:
        st.session_state[f"{key} picked"], st.session_state[key] = st.session_state[key], None

    st.selectbox(
        label,
        rows,
        None,
        labels.__getitem__,
        key,
        on_change=pick,
        placeholder=f"{label}…",
        label_visibility="collapsed",
        width=200,
    )
    if (row := st.session_state.pop(f"{key} picked", None)) in rows:
        on_pick(row)
