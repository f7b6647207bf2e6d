"""Controls for a period and for filters, which report a change and keep nothing themselves."""

from collections.abc import Callable, Sequence
from typing import Any

import streamlit as st

from analyst.answers.reading import members_text
from analyst.datasets.dataset import Dataset
from analyst.language.phrases import dimension_label
from analyst.semantic.formatting import capitalised
from analyst.semantic.model import SemanticModel
from analyst.semantic.query import BLANK, Filter
from analyst.ui.parts.text import plain
from analyst.ui.parts.widgets import bound

Filters = tuple[Filter, ...]

MEMBERS_LISTED = 25_000


def select(
    label: str, options: dict[Any, str], value: object, on_change: Callable[[Any], None], **settings: Any
) -> None:
    # Streamlit takes None for "nothing chosen", so options go by their names.
    values = {name: option for option, name in options.items()}
    shown = bound(f"select {label}", options[value], lambda name: on_change(values[name]))
    st.selectbox(label, list(values), **settings, **shown)


def draw_filter(
    names: Sequence[str], filters: Filters, dataset: Dataset, on_change: Callable[[Filters, str], None]
) -> None:
    """`on_change` is told the new filters, and the dimension whose filter changed."""
    if not names:
        return
    name = st.selectbox(
        "Filter on", names, format_func=lambda name: capitalised(dimension_label(name, dataset.model)), width=320
    )
    others = tuple(item for item in filters if item.dimension != name)
    current = next((item for item in filters if item.dimension == name), Filter(name, ()))

    def change(members: Sequence[str], exclude: bool) -> None:
        on_change((*others, Filter(name, tuple(members), exclude)) if members else others, name)

    members = dataset.members(name)
    options = list(dict.fromkeys((*members[:MEMBERS_LISTED], *current.members, BLANK)))
    shown = bound(f"members of {name}", list(current.members), lambda picked: change(picked, current.exclude))
    st.multiselect("Members", options, accept_new_options=len(members) > MEMBERS_LISTED, width=320, **shown)
    excluded = bound(f"exclude {name}", current.exclude, lambda exclude: change(current.members, exclude))
    st.toggle("Leave these out", disabled=not current.members, **excluded)


def draw_filters_in_force(filters: Filters, model: SemanticModel, on_change: Callable[[Filters], None]) -> None:
    with st.container(horizontal=True, gap="xsmall"):
        for number, item in enumerate(filters):
            label = plain(f"{'Without' if item.exclude else 'Only'} {members_text(item, model)}")
            without = tuple(other for other in filters if other != item)
            key, icon = f"filter {number}", ":material/close:"
            st.button(label, key, "Remove this filter", on_change, [without], icon=icon, size="small")
