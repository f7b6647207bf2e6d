"""The list of reports, and the ways to a new one: a template, a profile or a file."""

from functools import partial

import streamlit as st

from analyst.answers.drill.links import crumb_param
from analyst.answers.drill.views import Crumb
from analyst.datasets.dataset import Dataset
from analyst.errors import AnalystError
from analyst.reports.links import PROFILE, REPORT
from analyst.reports.moving import period_of
from analyst.reports.report import Report
from analyst.reports.templates import from_template, templates
from analyst.semantic.formatting import capitalised
from analyst.ui.navigation import show
from analyst.ui.parts.filters import MEMBERS_LISTED
from analyst.ui.parts.text import aside, plain, show_error
from analyst.ui.screens.reports.opened import add, attempt, draw_undo
from analyst.ui.visit import Visit

FILE = "report file"


def draw(visit: Visit) -> None:
    dataset = visit.dataset
    st.subheader("Your reports", anchor=False)
    with st.grid(3, min_column_width=260):
        for name, report in visit.reports().items():
            with st.container(border=True, gap="xsmall", height="stretch"):
                _draw_card(name, report, visit)
    kept = "They are saved on this machine." if visit.kept_as else "They end with this tab: download one to keep it."
    aside(f"Choose Pin under any answer in Ask or Explore to add it to a report. {kept}")
    if visit.shelf.can_undo:
        draw_undo(visit)
    st.subheader("Start from a template", anchor=False)
    with st.container(horizontal=True):
        for name, title in templates(dataset).items():
            start = partial(from_template, name, dataset)
            st.button(plain(title), f"template {name}", on_click=add, args=[visit, start], icon=":material/add:")
    st.subheader("Open a profile", anchor=False)
    _draw_profile_picker(dataset)
    st.subheader("Upload a report", anchor=False)
    label = "A report that was downloaded from this screen"
    st.file_uploader(label, ["yaml", "yml"], key=FILE, on_change=_upload, args=[visit], max_upload_size=1)


def _draw_card(name: str, report: Report | AnalystError, visit: Visit) -> None:
    if isinstance(report, AnalystError):
        st.markdown(f"**{plain(name)}**")
        show_error(report)
        st.button("Delete", f"delete {name}", on_click=attempt, args=[partial(visit.shelf.delete, name)])
        return
    st.markdown(f"**{plain(report.title)}**")
    count = len(report.tiles)
    aside(f"{capitalised(period_of(report, visit.dataset).label)} · {count} {'tile' if count == 1 else 'tiles'}")
    st.button("Open", f"open {name}", on_click=show, args=[{REPORT: [name]}], icon=":material/arrow_forward:")


def _draw_profile_picker(dataset: Dataset) -> None:
    def open_it() -> None:
        if member := st.session_state[f"profile of {name}"]:
            show({PROFILE: [crumb_param(Crumb(name, member))]})

    labels = {name: capitalised(part.label) for name, part in dataset.model.dimensions.items() if not part.hidden}
    if not labels:
        aside("This data names no customers, products or other members.")
        return
    with st.container(horizontal=True):
        name = st.selectbox("Of which kind", list(labels), format_func=labels.__getitem__, width=220)
        members = dataset.members(name)
        st.selectbox(
            "Name",
            members[:MEMBERS_LISTED],
            None,
            key=f"profile of {name}",
            on_change=open_it,
            placeholder="Type a name",
            accept_new_options=len(members) > MEMBERS_LISTED,
            width=320,
        )


def _upload(visit: Visit) -> None:
    if file := st.session_state[FILE]:
        add(visit, partial(Report.from_yaml, file.getvalue()))
