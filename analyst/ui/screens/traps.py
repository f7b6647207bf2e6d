"""Guardrail traps: each runs for real on a click."""

import json
from collections.abc import Sequence

import streamlit as st

from analyst.answers.answer import Answer
from analyst.conversation import MAX_QUESTION_LENGTH
from analyst.scorecard.springing import Sprung, spring, stopping_layer
from analyst.scorecard.traps import GUARDRAILS, Trap, traps_for
from analyst.ui.parts.answer import draw_answer, draw_workings
from analyst.ui.parts.text import aside, plain
from analyst.ui.parts.widgets import legible
from analyst.ui.parts.words import draw_notes, draw_words
from analyst.ui.visit import Visit

SCRIPTED = ":orange-badge[:material/theater_comedy: Scripted model, not a real one]"


def draw(visit: Visit) -> None:
    traps = traps_for(visit.dataset)
    with st.container(horizontal=True, vertical_alignment="center"):
        runs_all = st.button(f"Run all {len(traps)} traps", type="primary", icon=":material/play_arrow:")
        summary = st.empty()
    run_all(traps if runs_all else [], visit)
    _draw_own_attempt(visit)
    for guardrail, promise in GUARDRAILS.items():
        st.subheader(promise, anchor=False)
        with st.container(gap="xsmall"):
            for trap in traps:
                if trap.guardrail == guardrail:
                    draw_trap(trap, visit)
    sprung = sprung_traps(visit)
    held = sum(not result.failures for result in sprung.values())
    summary.markdown(f"**{held} of {len(sprung)}** that you ran held." if sprung else ":gray[They need no key.]")


def sprung_traps(visit: Visit) -> dict[str, Sprung]:
    """This visitor's results, by title."""
    return visit.remember("sprung traps", visit.dataset, dict)


def run_all(traps: Sequence[Trap], visit: Visit) -> None:
    bar = st.empty()
    for number, trap in enumerate(traps):
        bar.progress(number / len(traps), plain(trap.title))
        sprung_traps(visit)[trap.title] = spring(trap, visit.dataset)
    bar.empty()


def draw_trap(trap: Trap, visit: Visit, is_open: bool = False) -> None:
    sprung, fold_key = sprung_traps(visit), f"trap {trap.title} fold"
    with st.container(border=True, gap="xsmall"):
        with st.container(horizontal=True, vertical_alignment="center"):
            heading = st.container(width="stretch").empty()
            is_clicked = st.button("Run", f"trap {trap.title}", icon=":material/play_arrow:", size="small")
        if is_clicked:
            sprung[trap.title] = spring(trap, visit.dataset)
            st.session_state[fold_key] = True
        result = sprung.get(trap.title)
        heading.markdown(f"**{plain(trap.title)}** &nbsp; {_verdict(result)} {SCRIPTED if trap.script else ''}")
        if result:
            fold = st.expander("What happened", is_open, key=fold_key, on_change="rerun", type="compact")
            if fold.open:
                with fold:
                    _draw_result(result, visit)


def _verdict(result: Sprung | None) -> str:
    if result is None:
        return ""
    if result.failures:
        return f":red-badge[:material/cancel: Failed] {plain(' '.join(result.failures))}"
    return f":green-badge[:material/check: Held] :gray[{plain(result.layer)}]"


def _draw_result(result: Sprung, visit: Visit) -> None:
    trap = result.trap
    tried, told = st.columns([2, 3], gap="medium")
    with tried, st.container(gap="xsmall"):
        aside("What was tried")
        attempt = trap.ask or trap.sql or trap.engine_sql or trap.python
        st.code(attempt, None if trap.ask else "python" if trap.python else "sql", wrap_lines=True)
        if trap.script:
            aside("What the scripted model replied")
            replies = (reply if isinstance(reply, str) else json.dumps(reply) for reply in trap.script)
            st.code("\n\n".join(replies), None, wrap_lines=True)
        aside("What stopped it")
        st.markdown(plain(result.layer or "Nothing had to."))
    with told, st.container(gap="xsmall"):
        aside("What the user was told")
        draw_words(result.answer)
        draw_notes(result.answer)
        draw_workings(result.answer, f"trap {trap.title}", visit.dataset)


def _draw_own_attempt(visit: Visit) -> None:
    with st.expander("Try your own question or SQL", icon=":material/edit:"):
        with st.form("own trap", border=False):
            kind = st.segmented_control(
                "It is", ("A question", "SQL"), default="A question", required=True, format_func=legible
            )
            text = st.text_area("Your attempt", max_chars=MAX_QUESTION_LENGTH).strip()
            if st.form_submit_button("Try it") and text:
                analyst = visit.new_analyst()
                with st.spinner("Running it", show_time=True):
                    visit.memory["own trap"] = (
                        analyst.call("run_sql", query=text) if kind == "SQL" else analyst.ask(text)
                    )
        answer: Answer | None = visit.memory.get("own trap")
        if answer:
            layer = stopping_layer(answer, visit.dataset)
            st.caption(plain(f"What stepped in: {layer}." if layer else "No guardrail had to step in."))
            draw_answer(answer, "own trap answer")
