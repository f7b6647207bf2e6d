"""Ask: a conversation about the data."""

import time
from dataclasses import replace
from functools import partial

import streamlit as st

from analyst.answers.answer import Answer, Call, Suggestion
from analyst.answers.links import linked_calls
from analyst.conversation import MAX_QUESTION_LENGTH, Analyst
from analyst.errors import AnalystError
from analyst.semantic.model import SemanticModel
from analyst.tools.toolbox import Turn
from analyst.ui.answer import draw_answer
from analyst.ui.chat import Chat, Exchange
from analyst.ui.screens import WAITING_QUESTION, url_params
from analyst.ui.text import plain, show_error
from analyst.ui.visit import Visit

DRAWN_IN_FULL = 3  # earlier answers fold away, so that a long conversation stays quick
QUIET_SECONDS = 0.4  # most answers come sooner, and need no status
TICK_SECONDS = 0.25
SHARED = "A shared answer"


def draw(visit: Visit) -> None:
    chat = visit.remember("chat", visit.dataset, lambda: Chat(visit.new_analyst()))
    chat.analyst.planner = visit.planner
    typed = st.chat_input("Ask a question, or follow up on the last one", max_chars=MAX_QUESTION_LENGTH)
    waiting = visit.memory.pop(WAITING_QUESTION, None)
    if typed and typed.strip():
        _ask(chat, Suggestion(typed.strip()))
    elif waiting:
        _ask(chat, waiting)
    else:
        _follow_link(chat, visit)
    if not chat.exchanges:
        _draw_examples(chat, visit.dataset.model)
        return
    if chat.forgotten:
        st.caption(f"The first {chat.forgotten} answers of this conversation are no longer kept.")
    for exchange in chat.exchanges:
        with st.container(key=f"exchange {exchange.number}"):
            _draw_exchange(exchange, chat, is_recent=exchange.number > chat.exchanges[-1].number - DRAWN_IN_FULL)
    st.sidebar.button(
        "New conversation", icon=":material/add_comment:", width="stretch", on_click=_clear, args=[chat, visit]
    )


def examples(model: SemanticModel) -> list[Suggestion]:
    """The model's own, or else questions that any data set can answer."""
    if model.examples:
        return [Suggestion(text) for text in model.examples]
    metric = model.metrics[model.default_metric()].label
    splits = [model.dimensions[name].label for name in model.overview or model.dimensions_of(model.main_fact)]
    return [Suggestion(f"Show {metric} by {split}") for split in ("month", *splits[:2])]


def _ask(chat: Chat, suggestion: Suggestion) -> None:
    for name in ("v", "tool", "with"):  # a shared link no longer describes the page
        st.query_params.pop(name, None)
    chat.start(suggestion.text, partial(chat.analyst.follow, suggestion))


def _follow(chat: Chat, suggestion: Suggestion) -> None:
    _ask(chat, suggestion)
    st.rerun()


def _clear(chat: Chat, visit: Visit) -> None:
    chat.stop()
    for name in ("chat", "editor"):
        visit.memory.pop(name, None)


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


def _draw_exchange(exchange: Exchange, chat: Chat, is_recent: bool) -> None:
    key = f"answer {exchange.number}"
    if not is_recent and exchange.answer:
        with st.expander(plain(exchange.question[:200]), key=f"{key} fold", on_change="rerun") as fold:
            if fold.open:
                draw_answer(exchange.answer, key, on_follow=partial(_follow, chat))
        return
    with st.chat_message("user", avatar=":material/person:"):
        st.markdown(plain(exchange.question))
    _wait_for(exchange, chat)
    if exchange.answer:
        answer = exchange.answer if exchange is chat.exchanges[-1] else replace(exchange.answer, suggestions=())
        with st.container(border=True):
            draw_answer(answer, key, on_follow=partial(_follow, chat))


def _wait_for(exchange: Exchange, chat: Chat) -> None:
    """Each tick hands control to Streamlit, which ends this run at once if the visitor has done something else."""
    place = st.empty()
    if exchange.finished.wait(QUIET_SECONDS):
        return
    with place.container(horizontal=True, vertical_alignment="center"):
        status = st.empty()
        st.button("Stop", icon=":material/stop_circle:", on_click=chat.stop)
    while not exchange.finished.is_set():
        status.markdown(f":shimmer[{plain(exchange.status)}] :gray[{time.monotonic() - exchange.started:.0f} s]")
        exchange.finished.wait(TICK_SECONDS)
    place.empty()
