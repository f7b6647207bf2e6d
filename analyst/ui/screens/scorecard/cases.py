"""The Scorecard's cases: those that come with the data set, and the visitor's own."""

import streamlit as st

from analyst.answers.tables import Column, Table
from analyst.errors import AnalystError, BadData
from analyst.scorecard.cases import MAX_CASES, Case, bundled_cases, expected_rows, read_cases, write_cases
from analyst.ui.parts.tables import draw_table
from analyst.ui.parts.text import show_error
from analyst.ui.visit import Visit

MATCHES = {"all": "These rows and no others", "top": "Starts with these rows", "values": "Holds these figures"}


def draw_cases(visit: Visit) -> list[Case]:
    """Returns the cases to run."""
    own: list[Case] = visit.memory.setdefault("own cases", [])
    bundled = visit.remember("bundled cases", None, lambda: bundled_cases(visit.data_key))
    listing = st.container()
    with st.expander("Add your own cases", expanded=not bundled, icon=":material/add:"):
        try:
            _draw_form(visit, own)
        except AnalystError as error:
            show_error(error)
        _draw_file(visit, own)
        if own:
            _draw_own(own)
    cases = [*bundled, *own]
    if cases:
        with listing.expander(f"The {len(cases)} cases", icon=":material/checklist:"):
            columns = tuple(Column(name, name) for name in ("Kind", "Question", "Status due", "SQL"))
            draw_table(Table(columns, [(c.kind, c.question, c.status, c.sql) for c in cases]), None, "cases")
    return cases


def _draw_form(visit: Visit, own: list[Case]) -> None:
    model = visit.dataset.model
    example = f"SELECT {model.definition(model.default_metric())} FROM {model.facts[model.main_fact].table}"
    with st.form("new case", border=False):
        question = st.text_input("Question", max_chars=500).strip()
        sql = st.text_area("SQL that gives its answer", placeholder=example).strip()
        match = st.radio("The answer's table", list(MATCHES), format_func=MATCHES.__getitem__, horizontal=True)
        if not st.form_submit_button("Add this case"):
            return
    if not (question and sql):
        raise BadData("A case needs a question, and the SQL that gives its answer.")
    case = Case.model_validate({"ask": question, "kind": "own", "sql": sql, "match": match})
    expected_rows(case, visit.dataset)
    _add([case], own)


def _draw_file(visit: Visit, own: list[Case]) -> None:
    if chosen := st.file_uploader("Or a file of cases", type=["yaml", "yml"], max_upload_size=1):
        try:  # once for each upload, or a case that is removed would come back
            visit.remember("file of cases", chosen.file_id, lambda: _add(read_cases(chosen.getvalue()), own))
        except AnalystError as error:
            show_error(error)


def _draw_own(own: list[Case]) -> None:
    def keep_all_but(questions: list[str]) -> None:
        own[:] = [case for case in own if case.question not in questions]

    st.caption("Your cases last as long as this browser session. Download them to keep them.")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        asked = [case.question for case in own]
        chosen = st.multiselect("Your cases", asked, placeholder="Choose any to remove", width=420)
        st.button("Remove", icon=":material/delete:", on_click=keep_all_but, args=[chosen], disabled=not chosen)
        st.download_button("My cases as YAML", write_cases(own), "cases.yaml", on_click="ignore")


def _add(cases: list[Case], own: list[Case]) -> None:
    own[:] = list({case.ask: case for case in (*own, *cases)}.values())[-MAX_CASES:]
