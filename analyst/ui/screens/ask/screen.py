"""Ask: a conversation about the data."""

import time
from dataclasses import replace
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from analyst.answers.answer import Answer, Call, Suggestion
from analyst.answers.links import QUESTION
from analyst.conversation import MAX_QUESTION_LENGTH, Analyst
from analyst.errors import AnalystError
from analyst.reports.links import report_params
from analyst.semantic.model import SemanticModel
from analyst.tools.linked import linked_answer, linked_calls
from analyst.tools.toolbox import Turn
from analyst.ui.navigation import WAITING_QUESTION, choice, choices, go_to, show
from analyst.ui.parts.answer import draw_answer, draw_suggestions
from analyst.ui.parts.text import plain, shortened, show_error
from analyst.ui.screens.ask import earlier
from analyst.ui.screens.ask.archive import Archive
from analyst.ui.screens.ask.chat import UNLINKED, Chat, Exchange
from analyst.ui.screens.replay import offer_recording
from analyst.ui.visit import Visit

QUIET_SECONDS = 0.4  # most answers come sooner, and need no status
TICK_SECONDS = 0.25
SHARED = "A shared answer"


def draw(visit: Visit) -> None:
    """The newest answer comes first. Under a box pinned to the bottom, its headline would scroll out of sight."""
    archive = Archive.of(visit.kept_as) if visit.kept_as else None
    chat = visit.remember("chat", visit.dataset, lambda: Chat(visit.new_analyst(), archive))
    chat.analyst.planner = visit.planner
    top = st.container(gap="xsmall")
    typed = top.chat_input("Ask a question, or follow up", key="question", max_chars=MAX_QUESTION_LENGTH)
    waiting = visit.memory.pop(WAITING_QUESTION, None)
    with st.container():  # one element, whatever it holds, so that the answer below keeps its place
        if asked := Suggestion(typed.strip()) if typed and typed.strip() else waiting:
            _ask(chat, asked)
        else:
            _follow_address(chat)
    with st.container():
        if shown := chat.shown:
            _draw_exchange(shown, chat)
            with top:
                next_ones = shown.answer.suggestions if shown.answer else ()
                draw_suggestions(next_ones, shown.key_while_latest, partial(_follow, chat))
        else:
            _draw_examples(chat, visit.dataset.model)
    _draw_others(chat)
    if chat.failure:
        show_error(chat.failure)
    with st.container(horizontal=True):
        if chat.exchanges:
            st.button("New conversation", icon=":material/add_comment:", on_click=_clear, args=[chat, visit])
            offer_recording([past.answer for past in chat.exchanges if past.answer], visit)
        if archive and st.button("Earlier conversations", icon=":material/history:"):
            earlier.draw(chat, archive)


def examples(model: SemanticModel) -> list[Suggestion]:
    """The model's own, or else questions that any data set can answer."""
    if model.examples:
        return [Suggestion(text) for text in model.examples]
    metric = model.metrics[model.default_metric()].label
    splits = [model.dimensions[name].label for name in model.overview or model.dimensions_of(model.main_fact)]
    return [Suggestion(f"Show {metric} by {split}") for split in ("month", *splits[:2])]


def _ask(chat: Chat, suggestion: Suggestion) -> None:
    exchange = chat.start(suggestion.text, partial(chat.analyst.follow, suggestion))
    exchange.is_new = True
    show(exchange.address)


def _follow(chat: Chat, suggestion: Suggestion) -> None:
    _ask(chat, suggestion)
    st.rerun()


def _clear(chat: Chat, visit: Visit) -> None:
    chat.clear()
    show({})
    visit.memory.pop("editor", None)


def _follow_address(chat: Chat) -> None:
    """Show the answer that the address names. If this conversation does not hold it, work it out."""
    address = choices()
    chat.turn_to(address)
    if chat.shown:
        return
    if UNLINKED in address:
        gone = "That answer is no longer here. Only an answer from governed metrics outlasts its conversation."
        st.info(gone, icon=":material/info:")
    try:
        calls = linked_calls(address)
    except AnalystError as error:
        show_error(error)
        return
    if calls:
        question = choice(QUESTION)[:MAX_QUESTION_LENGTH].strip()
        work = partial(_open, chat.analyst, calls, question)
        chat.start(question or SHARED, work, address).finished.wait()


def _open(analyst: Analyst, calls: list[Call], question: str, _: Turn) -> Answer:
    return replace(linked_answer(calls, analyst.call), question=question)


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
        is_quoted = exchange.link and exchange.question != SHARED  # whoever made the link chose these words
        st.markdown(plain(exchange.question) + (" &nbsp; :gray[:small[(from a link)]]" if is_quoted else ""))
    is_ready = exchange.finished.wait(QUIET_SECONDS)
    place = st.container(border=True) if is_ready else _wait_for(exchange, chat).container(border=True)
    show(exchange.address)
    is_new, exchange.is_new = exchange.is_new, False
    if exchange.answer:
        # With suggestions, the name had other readings, which its reader should see first.
        if is_new and not exchange.answer.suggestions and (report := report_params(exchange.answer.call)):
            go_to("Reports", report)
        with place:
            draw_answer(replace(exchange.answer, suggestions=()), exchange.key_while_latest)


def _draw_others(chat: Chat) -> None:
    """Each is drawn only while it is unfolded, so that a long conversation stays quick."""
    others = [(past, past.answer) for past in reversed(chat.exchanges) if past.answer and past is not chat.shown]
    if not others:
        return
    with st.container(gap="xsmall"):
        is_latest = chat.shown is chat.exchanges[-1]
        st.markdown(f"##### {'Earlier' if is_latest else 'Also'} in this conversation", anchors=False)
        for past, answer in others:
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
    with place.container(gap="xsmall"):
        with st.container(horizontal=True, vertical_alignment="center"):
            status = st.empty()
            st.button("Stop", icon=":material/stop_circle:", on_click=chat.stop)
        progress = st.empty()
    while not exchange.finished.is_set():
        status.markdown(f":shimmer[{plain(exchange.status)}] :gray[{time.monotonic() - exchange.started:.0f} s]")
        if done := [step.summary for step in exchange.turn.steps if step.tier and not step.error]:
            progress.caption("\n".join(f"1. {plain(summary)}" for summary in done))
        exchange.finished.wait(TICK_SECONDS)
    place.empty()
    return place
