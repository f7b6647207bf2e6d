"""What the Anomalies screen scans. The address holds every choice, so a scan can be shared."""

from typing import Any

import streamlit as st

from analyst.analysis.anomalies.scanning import grain_for
from analyst.answers.formatting import capitalised
from analyst.datasets.dataset import Dataset
from analyst.datasets.planting import plantable_dimensions
from analyst.semantic.periods import Grain
from analyst.semantic.query import Query

PERIOD = "period"
ALL_THE_DATA = "All the data"
LISTED_GRAINS: tuple[Grain, ...] = ("year", "quarter", "month")
MEMBERS_LISTED = 2_000


def draw(dataset: Dataset) -> dict[str, Any]:
    """The arguments for `detect_anomalies`."""
    model, calendar = dataset.model, dataset.calendar()
    listed = (period for grain in LISTED_GRAINS for period in reversed(calendar.buckets(calendar.span, grain)))
    periods = {period.label: period.code for period in listed}
    metrics = {capitalised(metric.label): name for name, metric in model.metrics.items() if not metric.hidden}
    grains = ["Month"] if model.facts[model.main_fact].resolution == "month" else ["Month", "Week"]
    with st.container(horizontal=True, vertical_alignment="bottom"):
        period = st.selectbox("Period", [ALL_THE_DATA, *periods], key=PERIOD, bind="query-params", width=180)
        named = _several("Metrics", metrics, "metric", "The key metrics", width=260)
        grain = _one("By", grains, "by", grain_for(Query(), calendar.span, model.main_fact, dataset).title())
        sensitivity = _one("Sensitivity", ["Low", "Normal", "High"], "sensitivity", "Normal")
        with st.popover("Filters", icon=":material/filter_list:"):
            filters, splits = _draw_filters(dataset)
    chosen = {"metrics": named, "period": periods.get(period), "grain": grain, "filters": filters, "splits": splits}
    return {"sensitivity": sensitivity, **{name: value for name, value in chosen.items() if value}}


def _draw_filters(dataset: Dataset) -> tuple[dict[str, list[str]], list[str]]:
    model = dataset.model
    filters = {}
    for name in plantable_dimensions(model):
        members = {member: member for member in dataset.members(name)[:MEMBERS_LISTED]}
        filters[name] = _several(capitalised(model.dimensions[name].label), members, f"only_{name}", "All")
    dimensions = {capitalised(part.label): name for name, part in model.dimensions.items() if not part.hidden}
    splits = _several("Search only by", dimensions, "split", "Every dimension")
    return {name: members for name, members in filters.items() if members}, splits


def _several(label: str, options: dict[str, str], key: str, placeholder: str, width: int = 300) -> list[str]:
    chosen = st.multiselect(label, list(options), key=key, bind="query-params", placeholder=placeholder, width=width)
    return [options[name] for name in chosen]


def _one(label: str, options: list[str], key: str, default: str) -> str:
    chosen = st.segmented_control(label, options, default=default, required=True, key=key, bind="query-params")
    return (chosen or default).lower()
