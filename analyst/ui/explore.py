"""Explore: drill from a metric down to its rows. The address holds the whole state, so any view can be shared."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import streamlit as st

from analyst.answers.answer import Answer
from analyst.answers.drill import ROWS, Crumb, View, crumbs_of
from analyst.answers.drill_links import linked_view, view_params
from analyst.answers.formatting import capitalised
from analyst.answers.tables import Table
from analyst.datasets.dataset import Dataset
from analyst.errors import AnalystError
from analyst.semantic.model import SemanticModel
from analyst.semantic.periods import GRAINS
from analyst.tools.exploring import explore
from analyst.ui.answer import draw_answer, draw_workings
from analyst.ui.downloads import draw_exports
from analyst.ui.explore_controls import draw_controls
from analyst.ui.figures import draw_figures, draw_row_picker
from analyst.ui.screens import address, url_params, with_data
from analyst.ui.text import plain, show_error
from analyst.ui.visit import Visit, current_visit
from analyst.ui.words import draw_notes, draw_words


def draw(visit: Visit) -> None:
    dataset = visit.dataset
    try:
        view = linked_view(url_params(), dataset)
    except AnalystError as error:
        show_error(error)
        st.button("Start afresh", on_click=show, args=[View.start(dataset.model)])
        return
    answer = visit.remember("explored", (view, dataset), lambda: explore(view, dataset))
    # Keys change with each view, so that a click on the last one is not taken for a click on this one.
    key = f"view {visit.remember('view number', view, lambda: visit.memory.get('view number', (None, 0))[1] + 1)}"
    draw_controls(view, dataset, show)
    with st.container(border=True):
        _draw_breadcrumbs(view, dataset.model)
        draw_words(replace(answer, bullets=()))
        draw_figures(answer, key, partial(_drill, view, dataset), rows_drill=True)
        draw_notes(answer)
        if answer.tables:
            _draw_actions(view, answer, dataset, key)
        draw_workings(answer, key, dataset)
    if (asked := visit.memory.get("why")) and asked[0] == view:
        _draw_why(asked[1], visit)


def show(view: View) -> None:
    st.query_params.from_dict(with_data(view_params(view)))


def _crumbs(view: View, dataset: Dataset, table: Table, row: int) -> tuple[Crumb, ...]:
    grain = next((level for level in (view.by, view.across) if level in GRAINS), None)
    return crumbs_of(table, row, grain, dataset)


def _drill(view: View, dataset: Dataset, table: Table) -> Callable[[int], None] | None:
    def drill(row: int) -> None:
        show(view.into(_crumbs(view, dataset, table, row), dataset.model))
        st.rerun()

    return None if view.by == ROWS else drill


def _draw_breadcrumbs(view: View, model: SemanticModel) -> None:
    names = [capitalised(f"all {model.metrics[view.metric].label}"), *(crumb.label(model) for crumb in view.path)]
    keys = {dimension.key for dimension in model.dimensions.values()}
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="breadcrumbs"):
        shown = 0
        for depth, crumb in enumerate(view.path):
            if crumb.level not in keys:  # an id is part of the click before it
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
    table, memory = answer.tables[0], current_visit().memory

    def ask_why(row: int) -> None:
        crumbs = _crumbs(view, dataset, table, row) if row >= 0 else ()
        memory["why"] = (view, replace(view, path=(*view.path, *crumbs)))

    with st.container(horizontal=True, vertical_alignment="center"):
        if drill := _drill(view, dataset, table):
            draw_row_picker("Drill into", table, "drill into", drill)
            draw_row_picker("Why the change in", table, "why row", ask_why)
        if st.button("Why?", icon=":material/psychology_alt:", help="Explain the change in the total"):
            ask_why(-1)
        draw_exports(answer, key, address("Explore", view_params(view)))


def _close_why() -> None:
    current_visit().memory.pop("why", None)


@st.dialog("What drove the change", width="large", on_dismiss=_close_why)
def _draw_why(view: View, visit: Visit) -> None:
    call = view.why()
    draw_answer(
        visit.remember("why answer", view, lambda: visit.new_analyst().call(call.tool, **call.arguments)), "why"
    )
