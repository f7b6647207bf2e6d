"""What the Anomalies screen scans. The address holds every choice, so a scan can be shared."""

from typing import Any

import streamlit as st

from analyst.analysis.anomalies.scanning import grain_for
from analyst.datasets.dataset import Dataset
from analyst.datasets.planting import plantable_dimensions
from analyst.errors import BadCall
from analyst.semantic.formatting import capitalised
from analyst.semantic.periods import Grain, Period
from analyst.semantic.query import Query
from analyst.ui.navigation import change, choices
from analyst.ui.parts.widgets import bound, legible

ALL_THE_DATA = "All the data"
LISTED_GRAINS: tuple[Grain, ...] = ("year", "quarter", "month")
MEMBERS_LISTED = 2_000
ONLY = "only_"  # starts the name of a filter in the address
Options = dict[str, str]  # the tool's word for each option, by its label


def draw(dataset: Dataset) -> dict[str, Any]:
    """The arguments for `detect_anomalies`. An address that names what is not on offer is an error."""
    model, calendar = dataset.model, dataset.calendar()
    listed = (period for grain in LISTED_GRAINS for period in reversed(calendar.buckets(calendar.span, grain)))
    periods = {ALL_THE_DATA: ""} | {period.label: period.code for period in listed}
    metrics = {capitalised(metric.label): name for name, metric in model.metrics.items() if not metric.hidden}
    grains = ["Month"] if model.facts[model.main_fact].resolution == "month" else ["Month", "Week"]
    with st.container(horizontal=True, vertical_alignment="bottom"):
        shown = bound("scan period", _one_chosen("period", periods, ALL_THE_DATA), lambda label: change(period=label))
        period = periods[st.selectbox("Period", list(periods), width=180, **shown)]
        named = _several("Metrics", metrics, "metric", "The key metrics", width=260)
        grain = _one("By", grains, "by", grain_for(Query(), calendar.span, model.main_fact, dataset).title())
        sensitivity = _one("Sensitivity", ["Low", "Normal", "High"], "sensitivity", "Normal")
        count = sum(name.startswith(ONLY) or name == "split" for name in choices())
        with st.popover(
            f"Filters ({count})" if count else "Filters", icon=":material/filter_list:", key="scan filters"
        ):
            filters, splits = _draw_filters(dataset)
    chosen = {"metrics": named, "period": period, "grain": grain, "filters": filters, "splits": splits}
    return {"sensitivity": sensitivity, **{name: value for name, value in chosen.items() if value}}


def show_period(period: Period) -> None:
    change(period=period.label)


def _draw_filters(dataset: Dataset) -> tuple[dict[str, list[str]], list[str]]:
    model = dataset.model
    filters = {}
    linked = (name for name in model.dimensions if ONLY + name in choices())
    for name in dict.fromkeys((*plantable_dimensions(model), *linked)):
        listed = (*dataset.members(name)[:MEMBERS_LISTED], *choices().get(ONLY + name, ()))
        members = {member: member for member in listed}
        filters[name] = _several(capitalised(model.dimensions[name].label), members, ONLY + name, "All")
    dimensions = {capitalised(part.label): name for name, part in model.dimensions.items() if not part.hidden}
    splits = _several("Search only by", dimensions, "split", "Every dimension")
    return {name: members for name, members in filters.items() if members}, splits


def _several(label: str, options: Options, name: str, placeholder: str, width: int = 300) -> list[str]:
    shown = bound(f"scan {name}", _chosen(name, options), lambda labels: change(**{name: labels}))
    chosen = st.multiselect(label, list(options), placeholder=placeholder, width=width, **shown)
    return [options[option] for option in chosen]


def _one(label: str, labels: list[str], name: str, default: str) -> str:
    options = {option: option.lower() for option in labels}
    chosen = _one_chosen(name, options, default)
    shown = bound(f"scan {name}", chosen, lambda option: change(**{name: option}))
    st.segmented_control(label, labels, required=True, format_func=legible, **shown)
    return options[chosen]


def _one_chosen(name: str, options: Options, default: str) -> str:
    return (_chosen(name, options) or [default])[-1]


def _chosen(name: str, options: Options) -> list[str]:
    """The labels of the options that the address names, by label or by the tool's word."""
    labels = {word: label for label, word in options.items()} | {label: label for label in options}
    given = [text for text in choices().get(name, ()) if text]
    if unknown := [text for text in given if text not in labels]:
        raise BadCall(f"This link asks for {unknown[0][:80]!r}, which the scan does not offer for this data.")
    return list(dict.fromkeys(labels[text] for text in given))
