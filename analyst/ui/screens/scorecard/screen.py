"""Scorecard: mark a planner or a model, and look at its misses."""

from dataclasses import replace
from functools import partial

import streamlit as st

from analyst.answers.exports import table_csv
from analyst.answers.tables import Column, Table
from analyst.conversation import Analyst
from analyst.errors import AnalystError
from analyst.scorecard.cases import Case
from analyst.scorecard.runs import MARKS, Outcome, Run, carry_out, cost_notice, start_run
from analyst.ui.parts.tables import draw_table
from analyst.ui.parts.text import aside, plain, show_error
from analyst.ui.screens.scorecard.cases import draw_cases
from analyst.ui.visit import Visit

RUNS_KEPT = 6
BUILT_IN = "The built-in planner"
AUTO = "Built-in, then a model"


def draw(visit: Visit) -> None:
    runs: list[Run] = visit.memory.setdefault("scorecard runs", [])
    top = st.container()
    results = st.container()
    cases = draw_cases(visit)
    with top:
        _draw_start(visit, cases, runs)
    if runs:
        with results:
            _draw_run(runs[-1])
            _draw_comparison(runs)


def _draw_start(visit: Visit, cases: list[Case], runs: list[Run]) -> None:
    if not cases:
        st.info("This data set comes with no cases. Add some of your own below.", icon=":material/info:")
        return
    models = visit.models.available
    with st.container(horizontal=True, vertical_alignment="bottom"):
        choice = st.selectbox("What to measure", [BUILT_IN, *([AUTO, *models] if models else [])], width=320)
        planner = {BUILT_IN: "builtin", AUTO: "auto"}.get(choice, "llm")
        chosen = replace(visit.models, names=(choice,)) if planner == "llm" else visit.models
        new_analyst = partial(Analyst, visit.dataset, planner, chosen)
        is_started = st.button(
            f"Run {len(cases)} case{'s' if len(cases) > 1 else ''}", type="primary", icon=":material/play_arrow:"
        )
    if notice := cost_notice(cases, new_analyst()):
        st.warning(plain(notice), icon=":material/payments:")
    else:
        to_measure = "" if models else " To measure a model, paste its key in the sidebar."
        aside(f"Expected figures come from each case's own SQL, run now. This costs no tokens.{to_measure}")
    if not is_started:
        return
    run, bar = start_run(new_analyst()), st.progress(0.0)
    runs[:] = [*runs, run][-RUNS_KEPT:]  # kept from the start, so that a stopped run wastes no tokens
    for done, case in enumerate(carry_out(run, cases, new_analyst)):
        bar.progress(done / len(cases), plain(f"{done + 1} of {len(cases)}: {case.question}"))
    bar.empty()


def _draw_run(run: Run) -> None:
    st.subheader(run.verdict, anchor=False)
    if run.unmarked:
        st.warning(plain("\n".join(run.why_unmarked)), icon=":material/report:")
    if not run.outcomes:
        return
    aside(f"{run.size} cases, {run.title}. Answered by {run.answered_by}.")
    figures = {name.title(): f"{run.count(name)}" for name in MARKS}
    figures["Tokens"] = f"{run.tokens:,}"
    figures["Cost"] = "unknown" if run.dollars is None else f"${run.dollars:,.2f}"
    figures["Time"] = f"{run.seconds:.1f} s"
    with st.grid(6, min_column_width=100):
        for label, figure in figures.items():
            st.metric(label, plain(figure), border=True)
    misses, kinds = st.columns([3, 2], gap="medium")
    with misses:
        st.markdown("##### Misses", anchors=False)
        aside("An abstention costs the reader a moment. A wrong answer misleads." if run.misses else "None.")
        for number, miss in enumerate(run.misses):
            _draw_miss(miss, number)
    with kinds:
        st.markdown("##### Marks by kind", anchors=False)
        draw_table(run.by_kind(), None, "marks by kind")
    with st.container(horizontal=True):
        offer = partial(st.download_button, on_click="ignore", icon=":material/download:", type="tertiary")
        offer("Run as JSON", partial(run.model_dump_json, indent=1), f"scorecard-{run.data}.json", "application/json")
        offer("Cases as CSV", partial(table_csv, run.by_case()), f"scorecard-{run.data}.csv", "text/csv")


def _draw_miss(miss: Outcome, number: int) -> None:
    icon = ":material/cancel:" if miss.mark == "wrong" else ":material/help:"
    with st.expander(f"**{miss.mark.title()}** &nbsp; {plain(miss.question)}", miss.mark == "wrong", icon=icon):
        st.markdown(plain(miss.reason))
        expected, actual = st.columns(2)
        with expected:
            st.caption("Expected")
            draw_table(_as_table([], miss.expected), None, f"expected {number}")
        with actual:
            st.caption(plain(f"Actual: {miss.reading}" if miss.reading else "Actual"))
            draw_table(_as_table(miss.columns, miss.actual), None, f"actual {number}")
        if miss.mark == "wrong":
            st.text(miss.text)


def _as_table(names: list[str], rows: list[list[object]]) -> Table:
    names = names or [f"Column {place + 1}" for place in range(len(rows[0]) if rows else 0)]
    return Table(tuple(Column(name, name, "number") for name in names), [tuple(row) for row in rows])


def _draw_comparison(runs: list[Run]) -> None:
    with st.expander("Compare with another run", icon=":material/compare_arrows:"):
        *others, latest = runs
        if saved := st.file_uploader("A run that you saved as JSON", type="json", max_upload_size=5):
            try:
                others.append(Run.from_json(saved.getvalue()))
            except AnalystError as error:
                show_error(error)
        if not others:
            st.caption("Run the cases again with another planner or model, or open a saved run.")
            return
        places = range(len(others))
        earlier = others[
            st.selectbox("Compare with", places, places[-1], format_func=lambda place: others[place].title)
        ]
        names = ("Run", *(name.title() for name in MARKS), "Not marked", "Tokens", "Seconds")
        rows = [[r.title, *map(r.count, MARKS), len(r.unmarked), r.tokens, r.seconds] for r in (earlier, latest)]
        draw_table(_as_table(list(names), rows), None, "runs compared")
        st.caption("Marks that differ")
        draw_table(latest.changes_since(earlier), None, "marks that differ")
