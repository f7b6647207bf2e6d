"""Change a shown query, then run, chart and export it. It goes through the same tools, and guard, as a model's."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

import streamlit as st

from analyst.answers.answer import Answer, Step
from analyst.answers.links import link_params
from analyst.answers.tables import Chart
from analyst.conversation import Analyst
from analyst.datasets.dataset import Dataset
from analyst.datasets.reader import Ran
from analyst.semantic.formatting import NUMERIC
from analyst.ui.navigation import address
from analyst.ui.parts.charts import draw_chart
from analyst.ui.parts.doc_text import draw_link
from analyst.ui.parts.downloads import draw_exports
from analyst.ui.parts.figures import draw_figures
from analyst.ui.parts.pins import draw_pin
from analyst.ui.parts.tables import draw_table
from analyst.ui.parts.words import draw_notes, draw_words
from analyst.ui.visit import current_visit

CHARTS: dict[Literal["bar", "line", "parts"], str] = {"bar": "Bar", "line": "Line", "parts": "Parts of a whole"}
TEXT_FORM = "text"  # the query language, under the name by which Streamlit leaves code uncoloured


class Language(NamedTuple):
    label: str
    tool: str
    argument: str


LANGUAGES = {
    "sql": Language("SQL (one SELECT; the data is read-only)", "run_sql", "query"),
    "python": Language("Python", "run_python", "code"),
    TEXT_FORM: Language("Query (its figures stay governed)", "query", "text"),
}


@dataclass
class Editor:
    """A session has at most one open."""

    original: Ran
    analyst: Analyst
    earlier: dict[str, Step]  # the results that code may name
    text: str  # as it was last run. Streamlit forgets a box's text when its screen is left.
    result: Answer | None = None
    runs: int = 0

    def run(self, text: str) -> None:
        self.analyst.toolbox.origins = dict(self.earlier)
        language = LANGUAGES[self.original.language]
        self.text, self.result = text, self.analyst.call(language.tool, **{language.argument: text})
        self.runs += 1


def draw_opener(ran: Ran, key: str) -> None:
    # Streamlit keeps a callback for as long as the session lasts, so this one must not hold the answer.
    invitation = "Edit this query" if ran.language == TEXT_FORM else "Edit and run"
    label, icon = ("Close the editor", "close") if _is_open(ran, key) else (invitation, "edit")
    st.button(label, f"{key} edit", icon=f":material/{icon}:", on_click=_toggle, args=[ran, key])


def _is_open(ran: Ran, key: str) -> bool:
    return current_visit().memory.get("edited query") == (ran, key)


def _toggle(ran: Ran, key: str) -> None:
    memory = current_visit().memory
    memory["edited query"] = None if _is_open(ran, key) else (ran, key)
    memory.pop("editor", None)


def draw(answer: Answer, ran: Ran, key: str, dataset: Dataset) -> None:
    """The editor, if it is open on this query."""
    if not _is_open(ran, key):
        return
    visit = current_visit()
    earlier = {step.result_id: step for step in answer.steps if step.result_id}
    editor = visit.remember("editor", ran, lambda: Editor(ran, visit.new_analyst(dataset), earlier, ran.text))
    with st.form(f"{key} form", border=False):
        text = st.text_area(LANGUAGES[ran.language].label, editor.text, height="content", key=f"{key} text")
        if st.form_submit_button("Run", type="primary", icon=":material/play_arrow:"):
            with st.spinner("Running"):
                editor.run(text)
    if ran.language == TEXT_FORM:
        draw_link("How to write a query", "query-language")
    if editor.result and ran.language == TEXT_FORM:
        _draw_governed(editor.result, f"{key} run {editor.runs}", is_linked=dataset is visit.dataset)
    elif editor.result:
        _draw_result(editor.result, f"{key} run {editor.runs}", is_linked=dataset is visit.dataset)


def _draw_governed(result: Answer, key: str, is_linked: bool) -> None:
    """It has its own reading, charts and link, and SQL that its writer has not seen."""
    draw_words(result)
    draw_notes(result)
    draw_figures(result, key, lambda *_: None)
    if result.tables:
        params = link_params(result) if is_linked else None
        with st.container(horizontal=True, vertical_alignment="center"):
            if is_linked:
                draw_pin(result, key)
            draw_exports(result, key, address("Ask", params) if params else "")
    for ran in (ran for step in result.steps for ran in step.queries):
        st.code(ran.text, language=ran.language, wrap_lines=True)


def _draw_result(result: Answer, key: str, is_linked: bool) -> None:
    draw_words(result)
    if result.tables:
        draw_table(result.tables[0], result.currency, f"{key} table")
        if chart := _chosen_chart(result, key):
            draw_chart(chart, result.currency, f"{key} chart")
        result = replace(result, charts=(chart,) if chart else ())
    draw_notes(result)
    if result.status == "answered":
        with st.container(horizontal=True, vertical_alignment="center"):
            if is_linked:
                draw_pin(result, key)
            draw_exports(result, key)


def _chosen_chart(result: Answer, key: str) -> Chart | None:
    table = result.tables[0]
    figures = [column.name for column in table.columns if column.unit in NUMERIC]
    if not figures or len(table.columns) < 2 or not table.rows:
        return None
    start = result.charts[0] if result.charts else Chart("bar", table, table.names[0], (figures[-1],))
    others = [None, *table.names]
    with st.grid(4, min_column_width=140):
        kinds = list(CHARTS)
        kind = st.selectbox("Chart", kinds, _place(kinds, start.kind), CHARTS.__getitem__, key=f"{key} kind")
        x = st.selectbox("Along", table.names, _place(table.names, start.x), key=f"{key} x")
        y = st.selectbox("Figure", figures, _place(figures, start.y[0]), key=f"{key} y")
        series = st.selectbox(
            "Series", others, _place(others, start.series), lambda name: name or "None", f"{key} series"
        )
    title = f"{table.column(y).label} by {table.column(x).label.lower()}"
    return replace(start, kind=kind, table=table, x=x, y=(y,), series=series, title=title)


def _place(options: Sequence[object], wanted: object) -> int:
    return options.index(wanted) if wanted in options else 0
