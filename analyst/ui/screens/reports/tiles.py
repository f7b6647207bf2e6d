"""A report's tiles, each drawn as soon as it has been worked out, and their editor."""

from collections.abc import Collection
from dataclasses import replace
from functools import partial

import streamlit as st

from analyst.reports.moving import with_fixed
from analyst.reports.report import MAX_NOTE_LENGTH, MAX_TITLE_LENGTH, OWN_PERIOD, SPANS, Report, Tile
from analyst.semantic.formatting import capitalised
from analyst.tools.reporting import DrawnTile, draw_tile
from analyst.ui.parts.charts import draw_kpis
from analyst.ui.parts.figures import draw_figures
from analyst.ui.parts.leads import cell_lead, row_drill
from analyst.ui.parts.text import aside, plain
from analyst.ui.parts.widgets import fresh_key
from analyst.ui.parts.words import labels_of
from analyst.ui.parts.workings import draw_queries
from analyst.ui.screens.reports.opened import Opened

LOOKS = {"title", "note", "size", "show"}  # a change to these needs no query
BULLETS_SHOWN = 3
SIZES = {"full": "Full width", "half": "Half width"}
SHOWS = {"both": "Chart and table", "chart": "Chart", "table": "Table"}


def draw(opened: Opened, said: Collection[str]) -> None:
    """`said` holds the notes that stand above the tiles already."""
    report, visit = opened.shown, opened.visit
    inputs = (visit.dataset, report.period, report.filters, visit.shelf.explained)
    known = visit.remember("tiles", inputs, dict[str, DrawnTile])
    names = [tile.model_dump_json(exclude=LOOKS) for tile in report.tiles]
    for name in known.keys() - names:
        del known[name]
    key, grid = fresh_key("report", (report.period, report.filters, names)), st.grid(2, min_column_width=380)
    for place, (tile, name) in enumerate(zip(report.tiles, names, strict=True)):
        cell = grid.cell(column_span=1 if tile.size == "half" else "all")
        with cell, st.container(border=True, gap="xsmall", height="stretch", key=f"tile-{place}"):
            if name not in known:
                known[name] = draw_tile(tile, report, visit.dataset, visit.shelf)
            drawn = replace(known[name], tile=tile)
            _draw_heading(drawn, place, opened)
            _draw_findings(drawn, f"{key} tile {place}", opened, said)


def _draw_heading(drawn: DrawnTile, place: int, opened: Opened) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        with st.container(width="stretch"):
            st.markdown(f"#### {plain(drawn.title)}", anchors=False)
        if not opened.saved:
            return
        with st.container(horizontal=True, width="content", gap="xsmall", wrap=False):
            button = partial(st.button, type="tertiary", size="small")
            for label, icon, to in (("Earlier", "arrow_upward", place - 1), ("Later", "arrow_downward", place + 1)):
                move = partial(opened.edit, partial(Report.reordered, place=place, to=to))
                is_at_end = to not in range(len(opened.shown.tiles))
                button(label, f"{label} {place}", on_click=move, icon=f":material/{icon}:", disabled=is_at_end)
            wants_editor = button("Edit", f"edit tile {place}", icon=":material/edit:")
    if wants_editor:
        _edit(opened, place, drawn.answer.reading)


def _draw_findings(drawn: DrawnTile, key: str, opened: Opened, said: Collection[str]) -> None:
    tile, answer, dataset = drawn.tile, drawn.answer, opened.visit.dataset
    if not drawn.has_figures:
        st.warning(plain(drawn.problem), icon=":material/warning:")
    else:
        bullets = () if answer.kpis else answer.bullets[:BULLETS_SHOWN]
        st.markdown("\n".join([plain(answer.headline), "", *(f"- {plain(line)}" for line in bullets)]))
        fixed = " :gray-badge[:material/lock: Fixed]" if tile.fixed else ""
        st.markdown(labels_of(replace(answer, reading=answer.reading if tile.title else "")) + fixed)
    if tile.note:
        st.markdown(f":material/sticky_note_2: {plain(tile.note)}")
    if answer.kpis and tile.show != "table":
        draw_kpis(answer.kpis, answer.currency)
    has_picture = answer.charts or answer.kpis
    shown = replace(
        answer,
        charts=() if tile.show == "table" or answer.kpis else answer.charts[:1],
        tables=() if (tile.show == "chart" and has_picture) or (tile.show == "both" and answer.kpis) else answer.tables,
    )
    draw_figures(shown, key, partial(row_drill, answer, dataset), cell_lead(answer, dataset))
    if notes := [note for note in answer.notes if note not in said]:
        aside(" ".join(notes))
    draw_queries(answer, key, is_compact=True)


@st.dialog("Edit this tile")
def _edit(opened: Opened, place: int, reading: str) -> None:
    tile, count = opened.shown.tiles[place], len(opened.shown.tiles)
    with st.form(f"tile {place} form", border=False):
        changes = _draw_fields(tile, reading)
        to = st.number_input("Place in the report", 1, count, place + 1) - 1
        is_fixed = st.toggle("Fixed: ignore the report's period and filters", tile.fixed, disabled=tile.is_free)
        with st.container(horizontal=True):
            is_saved = st.form_submit_button("Save", type="primary")
            is_removed = st.form_submit_button("Remove this tile", icon=":material/delete:")

    def edited(report: Report) -> Report:
        report = report.with_tile(place, tile.but(**changes))
        return with_fixed(report, place, is_fixed, opened.visit.dataset).reordered(place, to)

    if is_saved or is_removed:
        opened.edit(edited if is_saved else partial(Report.without, place=place))
        st.rerun()


def _draw_fields(tile: Tile, reading: str) -> dict[str, object]:
    spans = {span: capitalised(span) for span in (*SPANS, tile.span)}
    spans |= {OWN_PERIOD: "The report's period"} | ({} if tile.span else {"": "The dates in its query"})
    return {
        "title": st.text_input("Title", tile.title, MAX_TITLE_LENGTH, placeholder=reading),
        "note": st.text_area("Note", tile.note, max_chars=MAX_NOTE_LENGTH),
        "size": st.radio("Size", list(SIZES), list(SIZES).index(tile.size), SIZES.__getitem__, horizontal=True),
        "show": st.radio("Show", list(SHOWS), list(SHOWS).index(tile.show), SHOWS.__getitem__, horizontal=True),
        "span": st.selectbox(
            "Covers", list(spans), list(spans).index(tile.span), spans.__getitem__, disabled=tile.fixed or tile.is_free
        ),
    }
