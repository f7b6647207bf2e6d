"""The Briefing screen's period and slice. The address holds both, so any briefing can be shared."""

import streamlit as st

from analyst.analysis.coverage import last_complete, latest_finished, stops_affecting
from analyst.briefing.choices import grains_of
from analyst.briefing.figures.edition import Edition
from analyst.briefing.layout.text import shortened
from analyst.datasets.dataset import Dataset
from analyst.semantic.formatting import capitalised
from analyst.semantic.periods import Grain, Period
from analyst.ui.navigation import change
from analyst.ui.parts.text import plain
from analyst.ui.parts.widgets import bound, legible

PERIOD, SLICE = "period", "slice"
WHOLE_BUSINESS = "Whole business"
MAX_MEMBERS = 60  # of a dimension whose members are offered as slices


def show(period: Period | None = None, only: str = "") -> None:
    change(**{PERIOD: period.code if period else "", SLICE: only})


def draw_picker(dataset: Dataset, period: Period, only: str) -> None:
    calendar, grain = dataset.calendar(), period.grain or "week"
    periods = sorted({*calendar.buckets(calendar.span, grain), period}, reverse=True)
    slices = _slices(dataset, only)

    def change_grain(chosen: Grain) -> None:
        is_latest = period >= latest_finished(dataset, grain)
        around = Period.containing(max(period.start, calendar.span.start), chosen)
        show(latest_finished(dataset, chosen) if is_latest else around, only)

    def name(option: Period) -> str:
        state = "" if calendar.is_finished(option) else " (part)" if option.overlap(calendar.span) else " (no data)"
        return capitalised(option.label.removeprefix("the ")) + state

    covering = bound("briefing grain", grain, change_grain)
    st.segmented_control("Covering", grains_of(dataset), required=True, format_func=legible, **covering)
    when = bound("briefing period", period, lambda chosen: show(chosen, only))
    st.selectbox("Period", periods, format_func=name, width=270, **when)
    where = bound("briefing slice", only, lambda chosen: show(period, chosen))
    st.selectbox("Slice", list(slices), format_func=slices.__getitem__, width=270, **where)


def offer_last_complete(edition: Edition, only: str) -> None:
    complete = last_complete(edition.dataset, edition.grain)
    if not stops_affecting(edition.query().but(period=edition.whole), edition.dataset):
        complete = latest_finished(edition.dataset, edition.grain)
    if (edition.stops or edition.is_part or not edition.is_covered) and complete < edition.whole:
        label = f"Show the last complete {edition.grain}: {complete.label.removeprefix('the week of ')}"
        st.button(plain(label), type="primary", icon=":material/history:", on_click=show, args=[complete, only])


def _slices(dataset: Dataset, chosen: str) -> dict[str, str]:
    """Their names by code, with the dimensions by which the business is run first."""
    model = dataset.model
    names = sorted(model.dimensions_of(model.main_fact), key=lambda name: name not in model.overview)
    offered = {
        f"{name}={member}": f"{shortened(member)} ({model.dimensions[name].label})"
        for name in names
        if name in model.overview or len(dataset.members(name)) <= MAX_MEMBERS
        for member in dataset.members(name)[: MAX_MEMBERS * 10]
    }
    found = {"": WHOLE_BUSINESS, **offered}
    return found if chosen in found else {**found, chosen: shortened(chosen.partition("=")[2] or chosen)}
