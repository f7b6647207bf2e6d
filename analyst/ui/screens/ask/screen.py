"""Ask: a conversation about the data."""

import time
from dataclasses import replace
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from analyst.answers.answer import Answer, Call, Suggestion
from analyst.conversation import MAX_QUESTION_LENGTH, Analyst
from analyst.errors import AnalystError
from analyst.semantic.model import SemanticModel
from analyst.tools.linked import linked_calls
from analyst.tools.toolbox import Turn
from analyst.ui.navigation import WAITING_QUESTION, url_params, with_data
from analyst.ui.parts.answer import draw_answer, draw_suggestions
from analyst.ui.parts.text import plain, shortened, show_error
from analyst.ui.screens.ask.chat import Chat, Exchange
from analyst.ui.screens.replay import offer_recording
from analyst.ui.visit import Visit

QUIET_SECONDS = 0.4  # most answers come sooner, and need no status
TICK_SECONDS = 0.25
SHARED = "A shared answer"


def draw(visit: Visit) -> None:
    """The newest answer comes first. Under a box pinned to the bottom, its headline would scroll out of sight."""
    chat = visit.remember("chat", visit.dataset, lambda: Chat(visit.new_analyst()))
    chat.analyst.planner = visit.planner
    top = st.container(gap="xsmall")
    typed = top.chat_input("Ask a question, or follow up", key="question", max_chars=MAX_QUESTION_LENGTH)
    waiting = visit.memory.pop(WAITING_QUESTION, None)
    if asked := Suggestion(typed.strip()) if typed and typed.strip() else waiting:
        _ask(chat, asked)
    else:
        _follow_link(chat, visit)
    if not chat.exchanges:
        _draw_examples(chat, visit.dataset.model)
        return
    latest = chat.exchanges[-1]
    with st.container():
        _draw_exchange(latest, chat)
    with top:
        next_ones = latest.answer.suggestions if latest.answer else ()
        draw_suggestions(next_ones, latest.key_while_latest, partial(_follow, chat))
    _draw_earlier(chat)
    with st.container(horizontal=True):
        st.button("New conversation", icon=":material/add_comment:", on_click=_clear, args=[chat, visit])
        offer_recording([past.answer for past in chat.exchanges if past.answer], visit)


def examples(model: SemanticModel) -> list[Suggestion]:
    """The model's own, or else questions that any data set can answer."""
    if model.examples:
        return [Suggestion(text) for text in model.examples]
    metric = model.metrics[model.default_metric()].label
    splits = [model.dimensions[name].label for name in model.overview or model.dimensions_of(model.main_fact)]
    return [Suggestion(f"Show {metric} by {split}") for split in ("month", *splits[:2])]


def _ask(chat: Chat, suggestion: Suggestion) -> None:
    _leave_link()
    chat.start(suggestion.text, partial(chat.analyst.follow, suggestion))


def _follow(chat: Chat, suggestion: Suggestion) -> None:
    _ask(chat, suggestion)
    st.rerun()


def _clear(chat: Chat, visit: Visit) -> None:
    chat.stop()
    _leave_link()
    for name in ("chat", "editor", "followed link"):
        visit.memory.pop(name, None)


def _leave_link() -> None:
    if "tool" in st.query_params:
        st.query_params.from_dict(with_data({}))


def _follow_link(chat: Chat, visit: Visit) -> None:
    try:
        calls = linked_calls(url_params())
    except AnalystError as error:
        show_error(error)
        return
    if calls and visit.memory.get("followed link") != calls:
        visit.memory["followed link"] = calls
        for call in calls:
            chat.start(SHARED, partial(_call, chat.analyst, call))
            chat.exchanges[-1].finished.wait()


def _call(analyst: Analyst, call: Call, _: Turn) -> Answer:
    return replace(analyst.call(call.tool, **call.arguments), question=SHARED)


def _draw_examples(chat: Chat, model: SemanticModel) -> None:
    st.markdown(f"**Try one of these about {plain(model.title)}**")
    with st.grid(3, min_column_width=260):
        for number, example in enumerate(examples(model)):
            st.button(
                plain(example.text),
                f"example {number}",
                on_click=_ask,
                args=[chat, example],
                width="stretch",
                wrap=True,
            )


def _draw_exchange(exchange: Exchange, chat: Chat) -> None:
    with st.chat_message("user", avatar=":material/person:"):
        st.markdown(plain(exchange.question))
    is_ready = exchange.finished.wait(QUIET_SECONDS)
    place = st.container(border=True) if is_ready else _wait_for(exchange, chat).container(border=True)
    if exchange.answer:
        with place:
            draw_answer(replace(exchange.answer, suggestions=()), exchange.key_while_latest)


def _draw_earlier(chat: Chat) -> None:
    """Each is drawn only while it is unfolded, so that a long conversation stays quick."""
    earlier = [(past, past.answer) for past in reversed(chat.exchanges[:-1]) if past.answer]
    if not earlier:
        return
    with st.container(gap="xsmall"):
        st.markdown("##### Earlier in this conversation", anchors=False)
        for past, answer in earlier:
            label = f"**{plain(shortened(past.question))}** &nbsp; {plain(shortened(answer.headline))}"
            fold = st.expander(label, key=f"{past.key} fold", on_change="rerun")
            if fold.open:
                with fold:
                    draw_answer(answer, past.key, on_follow=partial(_follow, chat))
        if chat.forgotten:
            st.caption(f"The first {chat.forgotten} answers of this conversation are no longer kept.")


def _wait_for(exchange: Exchange, chat: Chat) -> DeltaGenerator:
    """Tick where the answer will go. At each tick Streamlit ends this run, if the visitor has done something else."""
    place = st.empty()
    with place.container(horizontal=True, vertical_alignment="center"):
        status = st.empty()
        st.button("Stop", icon=":material/stop_circle:", on_click=chat.stop)
    while not exchange.finished.is_set():
        status.markdown(f":shimmer[{plain(exchange.status)}] :gray[{time.monotonic() - exchange.started:.0f} s]")
        exchange.finished.wait(TICK_SECONDS)
    place.empty()
    return place
