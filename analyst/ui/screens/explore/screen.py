"""Explore: drill from a metric down to its rows. The address holds the whole state, so any view can be shared."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import streamlit as st

from analyst.answers.answer import Answer
from analyst.answers.drill.clicks import crumbs_of, member_at
from analyst.answers.drill.links import linked_view, view_params
from analyst.answers.drill.views import ROWS, Crumb, View
from analyst.answers.tables import Table
from analyst.datasets.dataset import Dataset
from analyst.errors import AnalystError
from analyst.semantic.formatting import capitalised
from analyst.semantic.model import SemanticModel
from analyst.tools.exploring import crumbs_at, explore
from analyst.tools.rows import ROWS_EXPORTED
from analyst.tools.treemap import can_map, compared, map_of
from analyst.ui import navigation
from analyst.ui.parts.answer import draw_answer, draw_workings
from analyst.ui.parts.downloads import draw_exports
from analyst.ui.parts.figures import draw_figures, draw_row_picker
from analyst.ui.parts.leads import cell_lead, open_profile
from analyst.ui.parts.pins import draw_pin
from analyst.ui.parts.tables import OnCell
from analyst.ui.parts.text import plain, show_error
from analyst.ui.parts.widgets import bound, fresh_key, legible
from analyst.ui.parts.words import draw_notes, draw_words
from analyst.ui.screens.explore.controls import draw_controls
from analyst.ui.screens.explore.treemap import draw_treemap
from analyst.ui.visit import Visit, current_visit

LAYOUT, MAP = "as", "treemap"  # in the address
LAYOUTS = ("Chart", "Treemap")


def draw(visit: Visit) -> None:
    dataset = visit.dataset
    try:
        view = linked_view(navigation.choices(), dataset)
    except AnalystError as error:
        show_error(error)
        st.button("Start afresh", on_click=show, args=[View.start(dataset.model)])
        return
    is_map = can_map(view) and navigation.choice(LAYOUT) == MAP
    answer = visit.remember("explored", (view, dataset), lambda: explore(view, dataset))
    key = fresh_key("view", view)
    draw_controls(view, dataset, show)
    with st.container(border=True):
        with st.container(horizontal=True, vertical_alignment="center"):
            _draw_breadcrumbs(view, dataset.model)
            if can_map(view):
                layouts = bound("explore layout", LAYOUTS[is_map], partial(_change_layout, view, dataset))
                st.segmented_control(
                    "Draw as", LAYOUTS, required=True, format_func=legible, label_visibility="collapsed", **layouts
                )
        draw_words(replace(answer, bullets=()))
        draw_notes(answer)
        if is_map and answer.tables:
            answer = _draw_map(view, answer, visit, key)
        draw_figures(answer, key, lambda table, _: _drill(view, dataset, table), _drill_by_cell(view, answer, dataset))
        if answer.tables:
            _draw_actions(view, answer, dataset, key)
        draw_workings(answer, key, dataset)


def show(view: View) -> None:
    navigation.show(_params(view))


def _params(view: View) -> dict[str, list[str]]:
    return view_params(view) | ({LAYOUT: [MAP]} if navigation.choice(LAYOUT) == MAP else {})


def _change_layout(view: View, dataset: Dataset, layout: str) -> None:
    is_map = layout == LAYOUTS[1]
    navigation.show(view_params(compared(view, dataset) if is_map else view) | ({LAYOUT: [MAP]} if is_map else {}))


def _draw_map(view: View, answer: Answer, visit: Visit, key: str) -> Answer:
    """Gives the answer with the map's queries, and without the chart that the map stands in for."""
    dataset = visit.dataset
    try:
        found = visit.remember("mapped", (view, dataset), lambda: map_of(view, dataset))
    except AnalystError as error:
        st.info(plain(error), icon=":material/info:")
        return answer
    draw_treemap(found, dataset.model, f"{key} map", partial(_open, view, dataset))
    return replace(answer, charts=(), steps=(*answer.steps, *found.steps[1:]))


def _open(view: View, dataset: Dataset, crumbs: tuple[Crumb, ...]) -> None:
    if crumbs:
        show(view.into(crumbs, dataset.model))
        st.rerun()


def _drill(view: View, dataset: Dataset, table: Table) -> Callable[[int], None] | None:
    return None if view.by == ROWS else lambda row: _open(view, dataset, crumbs_of(table, row, view.grain, dataset))


def _drill_by_cell(view: View, answer: Answer, dataset: Dataset) -> OnCell | None:
    def drill(row: int, column: int) -> None:
        _open(view, dataset, crumbs_at(view, answer, row, column, dataset))

    return cell_lead(answer, dataset) if view.by == ROWS else drill


def _draw_breadcrumbs(view: View, model: SemanticModel) -> None:
    names = [
        capitalised(("" if view.filters else "all ") + model.metrics[view.metric].label),
        *(crumb.label(model) for crumb in view.path),
    ]
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="breadcrumbs"):
        shown = 0
        for depth, crumb in enumerate(view.path):
            if crumb.level not in model.key_dimensions:  # an id is part of the click before it
                back = view.back_to(depth, model)
                st.button(
                    f":blue[{plain(names[shown])}]", f"crumb {depth}", type="tertiary", on_click=show, args=[back]
                )
                st.markdown(":gray[›]", width="content")
                shown = depth + 1
        st.markdown(f"**{plain(names[shown])}**", width="content")
        if view.by != ROWS:
            st.markdown(":gray[:small[&nbsp; Click a bar, point or row to go deeper.]]", width="content")


def _draw_actions(view: View, answer: Answer, dataset: Dataset, key: str) -> None:
    table = answer.tables[0]

    def ask_why(row: int) -> None:
        _draw_why(replace(view, path=(*view.path, *crumbs_of(table, row, view.grain, dataset))))

    with st.container(horizontal=True, vertical_alignment="center"):
        if drill := _drill(view, dataset, table):
            draw_row_picker("Drill into", table, "drill into", drill)
            draw_row_picker("Why the change in", table, "why row", ask_why)
        if st.button("Why?", icon=":material/psychology_alt:", help="Explain the change in the total"):
            _draw_why(view)
        _draw_profile_picker(view, table, dataset)
        draw_pin(answer, key, view.across or "")
        whole = partial(explore, view, dataset, ROWS_EXPORTED) if view.by == ROWS and table.is_cut else None
        draw_exports(answer, key, navigation.address("Explore", _params(view)), whole)


def _draw_profile_picker(view: View, table: Table, dataset: Dataset) -> None:
    """Here a click on a name drills, so its profile is picked from a list."""

    def open_row(row: int) -> None:
        if member := member_at(table, row, 0, dataset):
            open_profile(member)

    if view.by in dataset.model.dimensions:
        draw_row_picker("Profile of", table, "profile of", open_row)


@st.dialog("What drove the change", width="large")
def _draw_why(view: View) -> None:
    visit, call = current_visit(), view.why()
    with st.spinner("Looking for what drove it"):
        answer = visit.remember("why", view, lambda: visit.new_analyst().call(call.tool, **call.arguments))
    draw_answer(answer, "why")
