"""Files and links. A file is made only when its button is clicked."""

import re
from collections.abc import Callable
from functools import partial

import streamlit as st

from analyst.answers import exports
from analyst.answers.answer import Answer
from analyst.answers.charts import images
from analyst.ui.visit import OWN, current_visit


def draw_exports(answer: Answer, key: str, link: str = "", whole: Callable[[], Answer] | None = None) -> None:
    """`whole` gives the answer again for its CSV, with the rows that a page has no room for."""
    name = re.sub(r"\W+", "-", (answer.reading or answer.question).lower())[:80].strip("-") or "answer"

    def offer(label: str, file: str, mime: str, make: Callable[[], bytes]) -> None:
        icon = ":material/image:" if mime.startswith("image") else ":material/download:"
        st.download_button(label, make, file, mime, f"{key} {label}", on_click="ignore", type="tertiary", icon=icon)

    with st.container(horizontal=True, vertical_alignment="center", gap="small", width="content"):
        if answer.tables:
            offer("CSV", f"{name}.csv", "text/csv", lambda: exports.answer_csv(whole() if whole else answer))
        offer("Excel", f"{name}.xlsx", exports.EXCEL_MIME, partial(exports.answer_excel, answer))
        for place, chart in enumerate(images.labelled_charts(answer), 1):
            number = str(place) if place > 1 else ""
            for ending, mime in images.MIME_TYPES.items():
                as_image = partial(images.chart_image_from_child, chart, answer.currency, ending)
                offer(f"{ending.upper()} {number}".strip(), f"{name}{number}.{ending}", mime, as_image)
        if link:
            _share(link, key)


def _share(link: str, key: str) -> None:
    with st.popover("Share", icon=":material/link:", type="tertiary", key=f"{key} share"):
        st.code(link, language=None, wrap_lines=True, width=340)
        if current_visit().data_key.startswith(OWN):
            st.caption("This data set lives only in your browser session, so others cannot open the link.")
        else:
            st.caption("Whoever opens this link gets these figures, worked out afresh from the data.")
