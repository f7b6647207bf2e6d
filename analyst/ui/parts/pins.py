"""The button that pins an answer to a report."""

import streamlit as st

from analyst.answers.answer import Answer
from analyst.errors import AnalystError
from analyst.reports.links import REPORT
from analyst.reports.moving import period_of
from analyst.reports.pinning import can_pin, pinned
from analyst.reports.report import MAX_TITLE_LENGTH, Report
from analyst.ui.navigation import go_to
from analyst.ui.parts.text import plain, show_error
from analyst.ui.visit import Visit, current_visit

FIRST_TITLE = "My report"
REQUEST = "pin request"  # which button asked, the name of the report, and the title of a new one


def draw_pin(answer: Answer, key: str, across: str = "") -> None:
    """`across` is the key of a pivot's columns."""
    if not can_pin(answer):
        return
    visit, key = current_visit(), f"{key} pin"
    menu = st.popover("Pin", icon=":material/keep:", type="tertiary", key=key, on_change="rerun")
    if menu.open:
        with menu, st.container(width=300, gap="xsmall"):
            _draw_menu(visit, key)
    if st.session_state.get(REQUEST, [""])[0] == key:
        _, name, title = st.session_state.pop(REQUEST)
        try:
            visit.memory["pinned"] = (key, answer.reading, _pin(answer, name, title, across))
        except AnalystError as error:
            show_error(error)
    *last, name = visit.memory.get("pinned", [""])
    if last == [key, answer.reading] and st.button("Open the report", f"{key} open", type="tertiary"):
        go_to("Reports", {REPORT: [name]})


def _draw_menu(visit: Visit, key: str) -> None:
    reports = {name: report for name, report in visit.reports().items() if isinstance(report, Report)}
    for place, (name, report) in enumerate(reports.items()):
        st.button(plain(report.title), f"{key} {place}", on_click=_request, args=[key, name], width="stretch")
    with st.form(f"{key} form", border=False):
        first = "" if reports else FIRST_TITLE
        st.text_input("A new report's title", first, MAX_TITLE_LENGTH, f"{key} title")
        st.form_submit_button("Pin to a new report", on_click=_request, args=[key, ""], width="stretch")


def _request(key: str, name: str) -> None:
    """It only notes the click. Streamlit keeps a callback for the whole session, so one must not hold the answer."""
    st.session_state[REQUEST] = (key, name, st.session_state[f"{key} title"].strip() or FIRST_TITLE)
    st.session_state[key] = False


def _pin(answer: Answer, name: str, title: str, across: str) -> str:
    visit = current_visit()
    start = visit.shelf.get(name) if name else Report(title=FIRST_TITLE).but(title=title)
    report = pinned(start, answer, visit.dataset, across)
    if name:
        visit.shelf.put(name, report)
    else:
        name = visit.shelf.add(report)
    said = f"Pinned to {report.title}."
    if not report.tiles[-1].is_free:
        said += f" There it follows the report's period, {period_of(report, visit.dataset).label}."
    st.toast(plain(said), icon=":material/keep:")
    return name
