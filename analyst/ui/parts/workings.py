"""How an answer was made: its steps, its queries, and where each figure came from."""

import json

import streamlit as st

from analyst.answers.answer import Answer, Step, Usage
from analyst.datasets.dataset import Dataset
from analyst.datasets.reader import Ran
from analyst.semantic.formatting import capitalised
from analyst.tools.text_form import text_form
from analyst.ui.parts import editor
from analyst.ui.parts.text import plain
from analyst.ui.visit import current_visit

PLANNERS = {"builtin": "the built-in planner, with no model", "llm": "a language model", "replay": "a recording"}


def draw_queries(answer: Answer, key: str, dataset: Dataset | None = None, is_compact: bool = False) -> None:
    """Every query that ran or was tried. With a data set to run them on, each can be edited."""
    queries = [(step, ran) for step in answer.steps for ran in step.queries]
    if not queries:
        return
    is_open = current_visit().is_developer and len(queries) < 3
    with st.expander(_heading(queries), is_open, icon=":material/code:", type="compact" if is_compact else "default"):
        for number, (step, ran) in enumerate(queries):
            _draw_query(answer, ran, _outcome(step, ran), f"{key} query {number}", dataset)
            is_last = ran is step.queries[-1] and step.finding and step.finding.call
            if dataset and is_last and (text := text_form(step.call, dataset)):
                written = Ran(text, language=editor.TEXT_FORM)
                _draw_query(answer, written, "The same in the query language", f"{key} form {number}", dataset)


def _draw_query(answer: Answer, ran: Ran, caption: str, key: str, dataset: Dataset | None) -> None:
    with st.container(gap="xsmall"):
        st.code(ran.text, language=ran.language, wrap_lines=True)
        with st.container(horizontal=True, vertical_alignment="center"):
            st.caption(plain(caption))
            if dataset:
                editor.draw_opener(ran, key)
    if dataset:
        editor.draw(answer, ran, key, dataset)


def _heading(queries: list[tuple[Step, Ran]]) -> str:
    """Only what ran to its end is said to have run."""
    stopped = [step for step, ran in queries if ran.error]
    done = len(queries) - len(stopped)
    is_refused = all(step.error and step.error.status == "refused" for step in stopped)
    fate = f"{'was' if len(stopped) == 1 else 'were'} refused" if is_refused else "did not run"
    count = done or len(stopped)
    subject = "The query" if count == 1 else f"The {count} queries"
    if not done:
        return f"{subject} that {fate}"
    return f"{subject} that ran, and {len(stopped)} that {fate}" if stopped else f"{subject} that ran"


def _outcome(step: Step, ran: Ran) -> str:
    if ran.error:
        return f"{step.call.tool} did not run this: {ran.error}"
    return f"{step.call.tool}: {ran.rows:,} {'row' if ran.rows == 1 else 'rows'} in {_duration(ran.seconds)}"


def draw_steps(answer: Answer) -> None:
    """In plain English for a stakeholder; for a developer, each call with its arguments, time and tokens."""
    if not answer.steps:
        return
    is_developer = current_visit().is_developer
    with st.expander("How this was worked out", icon=":material/route:", expanded=is_developer):
        if is_developer:
            st.caption(plain(_cost(answer.usage)))
            for number, step in enumerate(answer.steps, 1):
                _draw_call(number, step)
        else:
            reader = PLANNERS.get(answer.usage.planner)
            said = [*([f"The question was read by {reader}."] if reader else []), *(s.summary for s in answer.steps)]
            st.markdown("\n".join(f"1. {plain(sentence)}" for sentence in said))
        if answer.sources:
            st.markdown("**Where each figure came from**")
            st.markdown(
                "\n".join(f"- **{plain(source.figure)}** is {plain(source.origin)}" for source in answer.sources)
            )
        _draw_definitions(answer)


def _draw_definitions(answer: Answer) -> None:
    if answer.tier != "governed" or current_visit().failure:
        return
    model = current_visit().dataset.model
    names = dict.fromkeys(column.metric for table in answer.tables for column in table.columns)
    lines = [
        "- " + plain(f"{capitalised(metric.label)}: {metric.description} Formula: {model.definition(name)}")
        for name in names
        if name and (metric := model.metrics.get(name))
    ]
    if lines:
        st.markdown("\n".join(["**What the figures mean**", "", *lines]))


def _draw_call(number: int, step: Step) -> None:
    cost = f"{_duration(step.seconds)}, {step.tokens:,} tokens"
    with st.container(gap="xsmall"):
        st.markdown(f"**{number}\\. {plain(step.call.tool)}** :gray[({cost})] {plain(step.summary)}")
        if step.call.arguments:
            st.code(json.dumps(step.call.arguments, ensure_ascii=False, default=str), language="json", wrap_lines=True)


def _cost(usage: Usage) -> str:
    planner = usage.planner + (f" ({usage.model})" if usage.model else "")
    return f"Planner: {planner} · model rounds: {usage.rounds} · {usage.tokens:,} tokens · {_duration(usage.seconds)}"


def _duration(seconds: float) -> str:
    return f"{seconds * 1000:,.0f} ms" if seconds < 1 else f"{seconds:,.1f} s"
