"""Reports: one report under its period and filters, or else the list of them. The address says which."""

import streamlit as st

from analyst.answers.answer import Call
from analyst.datasets.namesakes import Namesakes
from analyst.errors import AnalystError
from analyst.reports.links import linked_call, report_params
from analyst.tools.reporting import draw as draw_report
from analyst.ui.navigation import choices, show
from analyst.ui.parts.text import aside, plain, show_error
from analyst.ui.screens.reports import shelf, tiles, toolbar
from analyst.ui.screens.reports.opened import Opened
from analyst.ui.visit import Visit


def draw(visit: Visit) -> None:
    call = None
    try:
        if not (call := linked_call(choices(), visit.dataset)):
            shelf.draw(visit)
            return
        opened = Opened.of(call, choices(), visit)
    except AnalystError as error:
        show_error(error)
        if call and isinstance(error, Namesakes):
            _offer_namesakes(call, visit)
        st.button("All reports", icon=":material/arrow_back:", on_click=show, args=[{}])
        return
    heading = st.container(gap="xxsmall")
    heading.header(plain(opened.shown.title), anchor=False)
    toolbar.draw(opened)
    frame = draw_report(opened.shown.but(tiles=()), visit.dataset)  # its words, before any tile is worked out
    with heading:
        st.markdown(f"**{plain(frame.subtitle)}**")
        if opened.shown.note:
            st.markdown(plain(opened.shown.note))
    with st.container():  # one element, whatever it holds, so that the tiles keep their place
        if frame.caveats:
            st.info(plain("\n".join(frame.caveats)), icon=":material/info:")
        _offer_to_run_code(opened)
    if opened.shown.tiles:
        tiles.draw(opened, said=frame.caveats)
    else:
        aside("This report has no tiles yet. Choose Pin under any answer in Ask or Explore.")


def _offer_namesakes(call: Call, visit: Visit) -> None:
    for one in visit.new_analyst().call(call.tool, **call.arguments).suggestions:
        st.button(plain(one.text), on_click=show, args=[report_params(one.call)], wrap=True)


def _offer_to_run_code(opened: Opened) -> None:
    waiting = [tile for tile in opened.shown.tiles if tile.is_free and not tile.allowed]
    if not waiting:
        return
    with st.container(border=True):
        st.warning("This report came from a file, and holds SQL or code that has not been run.", icon=":material/code:")
        for call in (call for tile in waiting for call in (*tile.inputs.values(), tile.call)):
            st.code("\n".join(map(str, call.arguments.values())), language=None, wrap_lines=True)
        st.button("I have read it: run it", on_click=opened.edit, args=[lambda report: report.allowing_code()])
