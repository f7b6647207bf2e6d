"""Marking an alert as explained, and the list of those that have been."""

from collections.abc import Sequence

import streamlit as st

from analyst.analysis.anomalies.alerts import Alert, Scan
from analyst.answers.anomalies.explained import mark_for
from analyst.datasets.explained import MAX_NOTE_LENGTH, Explained
from analyst.ui.parts.text import aside, plain
from analyst.ui.visit import Visit


def draw_button(alert: Alert, scan: Scan, visit: Visit) -> None:
    draft = mark_for(alert, scan, visit.dataset, "")
    key = f"mark {draft.title} {alert.metric} {alert.kind}"  # not its rank, which the next alert takes over
    with st.popover("Mark as explained", icon=":material/task_alt:", type="tertiary"), st.form(key, border=False):
        note = st.text_input("What explains it?", max_chars=MAX_NOTE_LENGTH, width=320)
        if st.form_submit_button("Mark it"):
            _save([*visit.shelf.explained, draft.model_copy(update={"note": note.strip()})], visit)


def draw_list(visit: Visit) -> None:
    if not (marks := visit.shelf.explained):
        return
    with st.expander(f"Marked as explained ({len(marks)})", icon=":material/task_alt:"):
        aside("These stay out of scans, reports and the briefing, unless they grow by over a quarter.")
        for place, mark in enumerate(marks):
            with st.container(horizontal=True, vertical_alignment="center"):
                st.markdown(f"**{plain(mark.title)}**  \n{plain(mark.note)}", width="stretch")
                if st.button("Watch it again", f"unmark {place}", size="small"):
                    _save([other for other in marks if other is not mark], visit)


def _save(marks: Sequence[Explained], visit: Visit) -> None:
    visit.shelf.set_explained(marks)
    st.rerun()
