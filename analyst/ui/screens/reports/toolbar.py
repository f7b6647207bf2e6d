"""What stands above a report: its period and filters, its exports, and changes to it as a whole."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from analyst.errors import AnalystError
from analyst.packs import FORMATS, Pack
from analyst.reports import links
from analyst.reports.moving import LATEST, latest_period
from analyst.reports.report import MAX_NOTE_LENGTH, MAX_TITLE_LENGTH
from analyst.reports.shelf import report_name
from analyst.semantic.formatting import capitalised
from analyst.semantic.periods import GRAINS, Grain
from analyst.tools.reporting import draw as draw_report
from analyst.ui.navigation import change, choice, choices, show
from analyst.ui.parts.filters import Filters, draw_filter, draw_filters_in_force, select
from analyst.ui.parts.text import aside, show_error
from analyst.ui.screens.reports.opened import Opened, add, attempt, draw_undo
from analyst.ui.visit import is_local

LISTED_GRAINS: tuple[Grain, ...] = ("month", "quarter", "year")


def draw(opened: Opened) -> None:
    visit, report = opened.visit, opened.shown
    has_filters = not choice(links.PROFILE)  # a profile's filter is its member

    def filter_by(filters: Filters, *_: str) -> None:
        show(links.with_filters(choices(), filters, opened.saved.filters if opened.saved else ()))

    with st.container(horizontal=True, vertical_alignment="bottom"):
        _draw_period(opened)
        if has_filters:
            count = f" ({len(report.filters)})" if report.filters else ""
            with st.popover(f"Filters{count}", icon=":material/filter_list:", key="report filters"):
                model = visit.dataset.model
                draw_filter(model.dimensions_of(model.main_fact), report.filters, visit.dataset, filter_by)
        _draw_exports(opened)
        if opened.saved:
            _draw_settings(opened)
            draw_undo(visit)
        else:
            st.button("Save as my report", icon=":material/save:", on_click=add, args=[visit, lambda: report])
        st.button("All reports", icon=":material/arrow_back:", type="tertiary", on_click=show, args=[{}])
    with st.container(horizontal=True, gap="xsmall"):
        draw_filters_in_force(report.filters if has_filters else (), visit.dataset.model, filter_by)
        if opened.is_moved:
            label, icon = "Save this period and these filters", ":material/save:"
            st.button(label, icon=icon, size="small", on_click=attempt, args=[opened.save_scope])


def _draw_period(opened: Opened) -> None:
    dataset, period = opened.visit.dataset, opened.shown.period
    latest, calendar = latest_period(dataset), dataset.calendar()
    grains = [grain for grain in LISTED_GRAINS if GRAINS.index(grain) >= GRAINS.index(latest.grain or "month")]
    listed = (bucket for grain in grains for bucket in reversed(calendar.buckets(calendar.span, grain)))
    options = {LATEST: f"Latest ({latest.label})"}
    options |= {one.code: capitalised(one.label) for one in (*listed, period) if one}
    chosen = period.code if period and choice(links.PERIOD) != LATEST else LATEST
    select("Period", options, chosen, lambda code: change(period=code), width=230)


def _draw_exports(opened: Opened) -> None:
    """A file is made only when its button is clicked."""
    report, dataset, shelf = opened.shown, opened.visit.dataset, opened.visit.shelf

    def pack() -> Pack:
        return Pack(draw_report(report, dataset, shelf))

    def file(ending: str) -> bytes:
        return pack().render(ending)

    named = Pack(draw_report(report.but(tiles=()), dataset))
    with st.popover("Export", icon=":material/download:", key="report exports"), st.container(gap="xsmall", width=260):
        offer = partial(st.download_button, on_click="ignore", width="stretch")
        for ending, kind in FORMATS.items() if report.tiles else ():
            offer(kind.label, partial(file, ending), named.file_name(ending), kind.mime)
        offer("The report itself (YAML)", report.to_yaml, f"{report_name(report.title)}.yaml", "application/yaml")
    if is_local() and report.tiles:  # on a shared server, a visitor could send anything anywhere in the operator's name
        with st.popover("Send", icon=":material/send:", key="report sending"), st.container(width=320):
            _draw_sender("Email addresses", "Send by email", lambda to: pack().send_email(to.replace(",", " ").split()))
            _draw_sender("A webhook's address", "Post to it", lambda url: pack().send_webhook(url))


def _draw_sender(field: str, action: str, send: Callable[[str], object]) -> None:
    with st.form(action, border=False):
        target = st.text_input(field).strip()
        if not (st.form_submit_button(action) and target):
            return
    try:
        with st.spinner("Sending"):
            send(target)
    except AnalystError as error:
        show_error(error)
    else:
        st.success("Sent.", icon=":material/check:")


def _draw_settings(opened: Opened) -> None:
    if st.button("Title and note", icon=":material/edit:"):
        _edit(opened)


@st.dialog("Edit this report")
def _edit(opened: Opened) -> None:
    with st.form("report settings", border=False):
        title = st.text_input("Title", opened.shown.title, MAX_TITLE_LENGTH, required=True)
        note = st.text_area("Note", opened.shown.note, max_chars=MAX_NOTE_LENGTH)
        is_saved = st.form_submit_button("Save", type="primary")
    aside(f"On the command line its name is {opened.name}." if opened.visit.kept_as else "It ends with this tab.")
    if is_saved:
        opened.edit(lambda report: report.but(title=title, note=note))
        st.rerun()
    if st.button("Delete this report", icon=":material/delete:"):
        attempt(partial(opened.visit.shelf.delete, opened.name))
        show({})
        st.rerun()
