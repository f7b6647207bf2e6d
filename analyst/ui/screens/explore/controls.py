"""Explore's controls. Each shows a part of the view, and reports the view that a change leads to."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date
from typing import Any

import streamlit as st

from analyst.answers.drill.views import ROWS, View, levels
from analyst.datasets.dataset import Dataset
from analyst.language.phrases import dimension_label
from analyst.semantic.formatting import capitalised
from analyst.semantic.model import SemanticModel
from analyst.semantic.periods import GRAINS, Grain, Period
from analyst.ui.parts.filters import Filters, draw_filter, draw_filters_in_force, select
from analyst.ui.parts.widgets import bound

Show = Callable[[View], None]

RELATIVE = {None: "Nothing", "previous": "The period before", "year_earlier": "A year earlier"}
LISTED_GRAINS: tuple[Grain, ...] = ("year", "quarter", "month")


def draw_controls(view: View, dataset: Dataset, show: Show) -> None:
    model = dataset.model

    def change(**changes: Any) -> None:
        show(replace(view, **changes).tidied(model))

    def break_down(level: str) -> None:
        show(view.broken_down_by(level, dataset.calendar()).tidied(model))

    def refilter(filters: Filters, name: str) -> None:
        replaced = (name, model.key_of(name))  # or a click would override the filter
        change(filters=filters, path=tuple(crumb for crumb in view.path if crumb.level not in replaced))

    def name_level(level: str) -> str:
        rows = model.facts[model.metrics[view.metric].fact].label
        return capitalised(rows if level == ROWS else dimension_label(level, model))

    with st.grid(6, min_column_width=140, vertical_alignment="bottom"):
        metrics = {name: capitalised(model.metrics[name].label) for name in _metrics(model, view)}
        select("Metric", metrics, view.metric, lambda name: change(metric=name))
        periods = _periods(view, dataset)
        select("Period", {None: "All the data"} | periods, view.period, lambda period: show(_during(view, period)))
        is_compared = not view.across and view.by != ROWS
        comparisons = RELATIVE | _earlier(view, periods)
        select("Compare with", comparisons, view.compare, lambda other: change(compare=other), disabled=not is_compared)
        splits = {level: name_level(level) for level in (*levels(model, view.metric), view.by, ROWS)}
        select("Break down by", splits, view.by, break_down)
        pivots = {None: "Nothing"} | {level: name_level(level) for level in view.pivots(model)}
        select("Pivot across", pivots, view.across, lambda level: change(across=level), disabled=view.by == ROWS)
        count = f" ({len(view.filters)})" if view.filters else ""
        panel = st.popover(f"Filters{count}", icon=":material/filter_list:", width="stretch", key="filters")
    with panel:
        draw_filter(
            [name for name in levels(model, view.metric) if name not in GRAINS], view.filters, dataset, refilter
        )
        _draw_dates(view, dataset, show)
    draw_filters_in_force(view.filters, model, lambda filters: change(filters=filters))


def _metrics(model: SemanticModel, view: View) -> list[str]:
    return list(dict.fromkeys([*(name for fact in model.facts for name in model.metrics_of(fact)), view.metric]))


def _periods(view: View, dataset: Dataset) -> dict[Any, str]:
    span = dataset.span(dataset.model.metrics[view.metric].fact)
    listed = [bucket for grain in LISTED_GRAINS for bucket in reversed(span.buckets(grain))]
    return {period: capitalised(period.label) for period in (*listed, view.period) if period}


def _earlier(view: View, periods: dict[Any, str]) -> dict[Any, str]:
    """The periods of the same kind before the view's own."""
    now = view.period
    found = {other: name for other, name in periods.items() if now and other.grain == now.grain and other < now}
    return found | ({view.compare: capitalised(view.compare.label)} if isinstance(view.compare, Period) else {})


def _during(view: View, period: Period | None) -> View:
    """Clicks on time, and a comparison with a named period, belonged to the period that is being left."""
    path = tuple(crumb for crumb in view.path if not crumb.period)
    keeps_comparison = not isinstance(view.compare, Period) and (period or view.by in GRAINS)
    return replace(view, period=period, path=path, compare=view.compare if keeps_comparison else None)


def _draw_dates(view: View, dataset: Dataset, show: Show) -> None:
    span = dataset.span(dataset.model.metrics[view.metric].fact)
    period = (view.period and view.period.overlap(span)) or span

    def change(start: date, end: date) -> None:
        show(_during(view, Period(min(start, end), max(start, end))))

    limits: dict[str, Any] = {"min_value": span.start, "max_value": span.end, "format": "YYYY-MM-DD", "width": 152}
    with st.container(horizontal=True):
        st.date_input(
            "From", **limits, **bound("first day", period.start, lambda day: change(day or span.start, period.end))
        )
        st.date_input(
            "To", **limits, **bound("last day", period.end, lambda day: change(period.start, day or span.end))
        )
