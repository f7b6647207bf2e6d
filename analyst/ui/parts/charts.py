"""Charts and headline figures."""

from collections.abc import Callable, Sequence
from typing import Literal

import streamlit as st

from analyst.analysis.changes import is_level
from analyst.answers.answer import Kpi
from analyst.answers.charts.style import PICKED
from analyst.answers.charts.vega import page_specs
from analyst.answers.labels import kpi_change
from analyst.answers.tables import Chart
from analyst.semantic.formatting import Formatter, capitalised
from analyst.ui.parts.text import aside, plain
from analyst.ui.parts.widgets import clickable


def draw_chart(chart: Chart, currency: str | None, key: str, on_pick: Callable[[int], object] | None = None) -> None:
    """`on_pick` is told which row of the chart's table was clicked."""
    with clickable(key) if on_pick else st.container(gap="xsmall"):
        if chart.title:
            st.markdown(f"**{plain(chart.title)}**")
        notes: list[str] = []
        for number, (spec, said) in enumerate(page_specs(chart, currency, clickable=on_pick is not None)):
            notes += said
            alt = f"Chart: {chart.title or 'the figures in the table'}"
            if on_pick is None:
                st.vega_lite_chart(spec=spec, width="stretch", alt=alt)
                continue
            event = st.vega_lite_chart(spec=spec, width="stretch", alt=alt, key=f"{key} {number}", on_select="rerun")
            for point in event.selection.get(PICKED) or ():
                if point.get("row") in range(len(chart.table.rows)):
                    on_pick(int(point["row"]))
        if notes:
            aside(" ".join(dict.fromkeys(notes)))


def draw_kpis(kpis: Sequence[Kpi], currency: str | None, trends: Sequence[Sequence[float]] = ()) -> None:
    """`trends` holds a sparkline for each figure."""
    formatter = Formatter(currency)
    with st.grid(min(max(len(kpis), 3), 6), min_column_width=155):
        for number, kpi in enumerate(kpis):
            st.metric(
                plain(capitalised(kpi.label)),
                plain(formatter.short(kpi.value, kpi.unit)),
                change.replace("$", r"\$") if (change := kpi_change(kpi, formatter)) else None,
                delta_color=_COLOURS[kpi.good],
                delta_description=_verdict(kpi),
                chart_data=list(trends[number]) if trends and len(trends[number]) > 1 else None,
                chart_type="area",
                border=True,
                height="stretch",
            )


_COLOURS: dict[str, Literal["normal", "inverse", "off"]] = {"up": "normal", "down": "inverse", "neither": "off"}


def _verdict(kpi: Kpi) -> str | None:
    """Where a rise is bad, the arrow misleads and only the colour would say so."""
    if kpi.good != "down" or kpi.value is None or kpi.before is None or is_level(kpi.before, kpi.value):
        return None
    return "worse" if kpi.value > kpi.before else "better"
