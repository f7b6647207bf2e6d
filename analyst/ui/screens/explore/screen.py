"""Explore: drill from a metric down to its rows. The address holds the whole state, so any view can be shared."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import cycle

import streamlit as st

from analyst.answers.answer import Answer
from analyst.answers.drill.clicks import crumbs_of
from analyst.answers.drill.links import linked_view, view_params
from analyst.answers.drill.views import ROWS, Crumb, View
from analyst.answers.tables import Table
from analyst.datasets.dataset import Dataset
from analyst.errors import AnalystError
from analyst.semantic.formatting import capitalised
from analyst.semantic.model import SemanticModel
from analyst.tools.exploring import crumbs_at, explore
from analyst.tools.rows import ROWS_EXPORTED
from analyst.ui import navigation
from analyst.ui.parts.answer import draw_answer, draw_workings
from analyst.ui.parts.downloads import draw_exports
from analyst.ui.parts.figures import draw_figures, draw_row_picker
from analyst.ui.parts.tables import OnCell
from analyst.ui.parts.text import plain, show_error
from analyst.ui.parts.words import draw_notes, draw_words
from analyst.ui.screens.explore.controls import draw_controls
from analyst.ui.visit import Visit, current_visit

VIEW_KEYS = 4


def draw(visit: Visit) -> None:
    dataset = visit.dataset
    try:
        view = linked_view(navigation.choices(), dataset)
    except AnalystError as error:
        show_error(error)
        st.button("Start afresh", on_click=show, args=[View.start(dataset.model)])
        return
    answer = visit.remember("explored", (view, dataset), lambda: explore(view, dataset))
    key = _key_for(view, visit)
    draw_controls(view, dataset, show)
    with st.container(border=True):
        _draw_breadcrumbs(view, dataset.model)
        draw_words(replace(answer, bullets=()))
        draw_notes(answer)
        draw_figures(answer, key, lambda table, _: _drill(view, dataset, table), _drill_by_cell(view, answer, dataset))
        if answer.tables:
            _draw_actions(view, answer, dataset, key)
        draw_workings(answer, key, dataset)


def _key_for(view: View, visit: Visit) -> str:
    """A click on the last view must not be taken for one on this. Streamlit never forgets a key, so they go round."""
    keys = visit.memory.setdefault("view keys", cycle(f"view {number}" for number in range(VIEW_KEYS)))
    key: str = visit.remember("view key", view, lambda: next(keys))
    return key


def show(view: View) -> None:
    navigation.show(view_params(view))


def _open(view: View, dataset: Dataset, crumbs: tuple[Crumb, ...]) -> None:
    if crumbs:
        show(view.into(crumbs, dataset.model))
        st.rerun()


def _drill(view: View, dataset: Dataset, table: Table) -> Callable[[int], None] | None:
    return None if view.by == ROWS else lambda row: _open(view, dataset, crumbs_of(table, row, view.grain, dataset))


def _drill_by_cell(view: View, answer: Answer, dataset: Dataset) -> OnCell | None:
    def drill(row: int, column: int) -> None:
        _open(view, dataset, crumbs_at(view, answer, row, column, dataset))

    return None if view.by == ROWS else drill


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
                    f":primary[{plain(names[shown])}]", f"crumb {depth}", type="tertiary", on_click=show, args=[back]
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
        whole = partial(explore, view, dataset, ROWS_EXPORTED) if view.by == ROWS and table.is_cut else None
        draw_exports(answer, key, navigation.address("Explore", view_params(view)), whole)


@st.dialog("What drove the change", width="large")
def _draw_why(view: View) -> None:
    visit, call = current_visit(), view.why()
    with st.spinner("Looking for what drove it"):
        answer = visit.remember("why", view, lambda: visit.new_analyst().call(call.tool, **call.arguments))
    draw_answer(answer, "why")
