"""Briefing: one period on one page. The KPIs are drawn before the commentary is worked out."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from analyst.answers.answer import Answer
from analyst.briefing import LOCAL_APP, formats
from analyst.briefing.choices import choose_period, choose_slice
from analyst.briefing.content import Briefing, Site
from analyst.briefing.draft import Draft
from analyst.briefing.layout.kpi_table import KpiTable, Row, kpi_table
from analyst.briefing.layout.page import Page, flags_of, lay_out
from analyst.briefing.rewording import reworded
from analyst.errors import AnalystError
from analyst.settings import setting
from analyst.ui.navigation import app_address, choice, open_in_ask
from analyst.ui.parts.charts import draw_chart
from analyst.ui.parts.text import aside, plain, show_error
from analyst.ui.parts.workings import draw_queries
from analyst.ui.screens.briefing.picker import PERIOD, SLICE, draw_picker, offer_last_complete, show
from analyst.ui.visit import Visit

DOWNLOADS = ("pdf", "html", "md")
COLOURS = {"good": "green", "bad": "red", "neutral": "gray"}


def draw(visit: Visit) -> None:
    dataset, only = visit.dataset, choice(SLICE)
    try:
        period = choose_period(dataset, choice(PERIOD) or None)
        filters = choose_slice(dataset, only)
    except AnalystError as error:
        show_error(error)
        st.button("Show the latest briefing", on_click=show)
        return
    with st.container(horizontal=True, vertical_alignment="bottom"):
        draw_picker(dataset, period, only)
        rewords = (
            bool(visit.models.available) and visit.planner != "builtin" and st.toggle("Let a model choose what leads")
        )
    draft = visit.remember("briefing draft", (dataset, period, filters), lambda: Draft(dataset, period, filters))
    top = st.container(gap="xsmall")
    headline = top.empty()
    headline.markdown("### :gray[Working out what matters most…]", anchors=False)
    with top.container(horizontal=True, vertical_alignment="center"):
        for flag in flags_of(draft.edition):
            st.badge(flag, color="orange")
        offer_last_complete(draft.edition, only)
        actions = st.container(horizontal=True, vertical_alignment="center", width="content")
    _draw_kpis(kpi_table(draft.kpis, draft.edition), draft)
    briefing = _finished(draft, rewords, visit)
    page = lay_out(briefing)
    headline.markdown(f"### {plain(page.headline)}", anchors=False)
    with actions:
        _draw_downloads(briefing)
    _draw_commentary(page, briefing)
    draw_queries(Answer(headline=briefing.headline, steps=briefing.steps), "briefing", dataset)


def _finished(draft: Draft, rewords: bool, visit: Visit) -> Briefing:
    site = Site(setting("ANALYST_APP_URL", app_address() or LOCAL_APP), visit.data_key)
    explained = visit.shelf.explained
    briefing = visit.remember("briefing", (draft, explained), lambda: draft.finish(site, explained=explained))
    if not rewords:
        return briefing
    with st.spinner("A model is choosing what leads"):
        return visit.remember("briefing reworded", (draft, explained), lambda: reworded(briefing, visit.models))


def _draw_kpis(table: KpiTable, draft: Draft) -> None:
    if not table.rows:
        return
    with st.grid(len(table.rows) if 3 <= len(table.rows) <= 5 else 4, min_column_width=160):
        for row, figures in zip(table.rows, draft.kpis.rows, strict=True):
            with st.container(border=True, gap="xsmall", height="stretch"):
                label = f"{row.label.text} ({row.label.under})" if row.label.under else row.label.text
                st.metric(
                    plain(label),
                    plain(row.value),
                    chart_data=[v for _, v in figures.trend if v is not None] if row.spark else None,
                )
                st.markdown(_comparisons(row, table))
    compared = "; ".join(f"{head.text}: {head.under}" for head in table.heads[1:] if head.under)
    if len(table.heads) > 2:
        aside(f"{compared}. {table.footnote}")


def _comparisons(row: Row, table: KpiTable) -> str:
    pairs = ((cell, head) for cell, head in zip(row.changes, table.heads[2:], strict=True) if cell.under)
    return "  \n".join(
        f":small[:{COLOURS[cell.tone]}[**{plain(cell.text)}**] {plain(head.text)}{cell.verdict}]"
        for cell, head in pairs
    )


def _draw_downloads(briefing: Briefing) -> None:
    for ending in DOWNLOADS:
        kind, file = formats.FORMATS[ending], f"{formats.file_stem(briefing)}.{ending}"
        make = partial(briefing.render, ending)
        key, icon = f"briefing as {ending}", ":material/download:"
        st.download_button(kind.name, make, file, kind.mime, key, on_click="ignore", type="tertiary", icon=icon)
    if briefing.by_model:
        st.markdown(":blue-badge[:material/sort: A model chose what leads]")


def _draw_commentary(page: Page, briefing: Briefing) -> None:
    if page.asides:
        st.info(plain("\n".join(page.asides)), icon=":material/balance:")
    with st.grid(2, min_column_width=380, gap="large"):
        with st.container():
            _section("What changed and why", page.changes)
            _section("Watch list", page.watch)
        if briefing.chart:
            draw_chart(briefing.chart, briefing.edition.model.currency, "briefing chart")
    st.markdown("#### Follow-ups", anchors=False)
    with st.container(gap="xsmall"):
        for number, (link, follow_up) in enumerate(zip(page.follow_ups, briefing.follow_ups, strict=True)):
            if st.button(plain(link.text), f"follow-up {number}", icon=":material/arrow_forward:", wrap=True):
                open_in_ask(follow_up)
    if page.caveats:
        st.markdown("#### Data caveats", anchors=False)
        aside(" ".join(page.caveats))


def _section(title: str, sentences: Sequence[str]) -> None:
    if sentences:
        st.markdown(f"#### {title}\n{_bullets(sentences)}", anchors=False)


def _bullets(sentences: Sequence[str]) -> str:
    return "\n".join(f"- {plain(sentence)}" for sentence in sentences)
