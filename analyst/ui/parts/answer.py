"""Draw a stored answer. Nothing here asks a question or runs a query unless it is clicked."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import streamlit as st

from analyst.answers.answer import Answer, Suggestion
from analyst.answers.links import link_params
from analyst.datasets.dataset import Dataset
from analyst.reports.links import report_params
from analyst.ui.navigation import address, go_to, open_in_ask
from analyst.ui.parts.charts import draw_kpis
from analyst.ui.parts.downloads import draw_exports
from analyst.ui.parts.figures import Drills, draw_figures, draw_row_picker
from analyst.ui.parts.leads import cell_lead, row_drill
from analyst.ui.parts.pins import draw_pin
from analyst.ui.parts.text import plain
from analyst.ui.parts.words import draw_notes, draw_words
from analyst.ui.parts.workings import draw_queries, draw_steps
from analyst.ui.visit import current_visit

OnFollow = Callable[[Suggestion], object]


def draw_answer(answer: Answer, key: str, dataset: Dataset | None = None, on_follow: OnFollow | None = None) -> None:
    """`dataset` is the one that it came from, if that is not the visitor's. No link or drill can reach such a copy."""
    visit = current_visit()
    dataset = dataset or visit.dataset
    is_reachable = dataset is visit.dataset
    of_findings = {note for step in answer.findings if step.finding for note in step.finding.notes}
    draw_words(replace(answer, reading="") if answer.findings else answer)
    draw_notes(replace(answer, notes=tuple(note for note in answer.notes if note not in of_findings)))
    report = report_params(answer.call) if is_reachable else None
    if report and st.button("Open it in Reports", f"{key} report", type="primary", icon=":material/dashboard:"):
        go_to("Reports", report)
    if answer.kpis:
        draw_kpis(answer.kpis, answer.currency)
    drills = partial(row_drill, answer, dataset) if is_reachable else lambda *_: None
    if answer.findings:
        _draw_findings(answer, key, drills)
    else:
        draw_figures(answer, key, drills, cell_lead(answer, dataset) if is_reachable else None)
    with st.container(horizontal=True, vertical_alignment="center"):
        for table in answer.tables[:1]:
            if answer.charts and not answer.findings and (drill := drills(table, None)):
                draw_row_picker("Drill into", table, f"{key} drill", drill)
        if is_reachable:
            draw_pin(answer, key)
        if answer.tables or answer.status in ("answered", "estimate"):
            params = link_params(answer) if is_reachable else None
            draw_exports(answer, key, address("Ask", params) if params else "")
    draw_workings(answer, key, dataset)
    if on_follow or is_reachable:
        draw_suggestions(answer.suggestions, key, on_follow or open_in_ask)


def _draw_findings(answer: Answer, key: str, drills: Drills) -> None:
    """An investigation's findings in their order, each with its own reading, notes, chart, tables and queries."""
    for rank, step in enumerate(answer.findings, 1):
        assert step.finding is not None
        part = Answer.of(step.finding, steps=(step,), currency=answer.currency)
        with st.container(border=True):
            st.markdown(f"**{rank}\\. {plain(part.reading)}**")
            st.markdown("\n".join([plain(part.headline), *(f"- {plain(bullet)}" for bullet in part.bullets)]))
            draw_notes(part)
            draw_figures(replace(part, charts=part.charts[:1]), f"{key} finding {rank}", drills)
            draw_queries(part, f"{key} finding {rank}")


def draw_workings(answer: Answer, key: str, dataset: Dataset) -> None:
    if answer.steps:
        with st.container(gap="xsmall"):
            draw_steps(answer)
            draw_queries(answer, key, dataset)


def draw_suggestions(suggestions: Sequence[Suggestion], key: str, on_follow: OnFollow) -> None:
    if not suggestions:
        return
    with st.container(horizontal=True, gap="xsmall"):
        for number, suggestion in enumerate(suggestions):
            label, icon = plain(suggestion.text), ":material/subdirectory_arrow_right:"
            if st.button(label, f"{key} next {number}", icon=icon, wrap=True, size="small"):
                on_follow(suggestion)
