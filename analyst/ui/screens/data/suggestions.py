"""With a key: ask a model for better names and formulas, after showing what it will be sent."""

import streamlit as st

from analyst.datasets.storing.store import StoredDataset
from analyst.errors import AnalystError
from analyst.planners import naming
from analyst.ui.parts.text import aside, plain, show_error
from analyst.ui.screens.data import corrections
from analyst.ui.visit import Visit

REVIEW = "proposed names"


def draw(visit: Visit, dataset: StoredDataset) -> None:
    if not (available := visit.models.available):
        return
    with st.expander("Let a model suggest names and formulas", icon=":material/auto_awesome:"):
        try:
            request = visit.remember("naming request", dataset.manifest, lambda: naming.request_for(dataset))
            aside(f"This is all that goes to {', or failing that '.join(available)}. Nothing is sent until you click.")
            st.code("\n\n".join(message["content"] for message in request), None, wrap_lines=True, height=220)
            if st.button("Send it and suggest", icon=":material/send:"):
                with st.spinner("Asking the model, and checking what it proposes"):
                    visit.memory[REVIEW] = (dataset.manifest, naming.review(dataset, visit.models, request))
            manifest, review = visit.memory.get(REVIEW, (None, None))
            if manifest == dataset.manifest:
                _draw_review(visit, dataset, review)
        except AnalystError as error:
            show_error(error)


def _draw_review(visit: Visit, dataset: StoredDataset, review: naming.Review) -> None:
    if any(checked.is_figure for checked in review.passed):
        aside("A new metric runs on your data, but only you can say that it means what its name says.")
    ticked = [checked.proposal for checked in review.passed if st.checkbox(plain(checked.words), not checked.is_figure)]
    for reason in review.refused:
        aside(f"Left out {reason}")
    if not review.passed:
        st.info("The model proposed nothing that passed the checks.")
    elif st.button("Use those ticked", type="primary", disabled=not ticked):
        corrections.apply(visit, dataset, naming.with_proposals(dataset.own_model, ticked))
