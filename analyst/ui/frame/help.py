"""The two buttons at the top of every screen: "Explain this page", and the help chat."""

from typing import TYPE_CHECKING

import streamlit as st

from analyst.help.guides import guides
from analyst.ui.parts.doc_text import draw_link, draw_markdown
from analyst.ui.parts.speech import draw_spoken
from analyst.ui.parts.text import aside, plain
from analyst.ui.visit import Visit

if TYPE_CHECKING:
    from analyst.help.chat import Exchange


@st.fragment
def draw(screen: str, visit: Visit) -> None:
    """A fragment, so that asking for help does not run the screen again."""
    with st.container(horizontal=True, gap="xsmall", width="content"):
        label, icon = "Explain this page", ":material/record_voice_over:"
        explanation = st.popover(label, icon=icon, size="small", key=f"explain {screen} page", on_change="rerun")
        wants_chat = st.button("Help", "open help", icon=":material/help:", size="small")
    if explanation.open:
        guide = guides().screens[screen]
        with explanation, st.container(width=460, gap="xsmall"):
            draw_spoken(guide.developer if visit.is_developer else guide.stakeholder, "explanation")
            draw_link("Read more in the docs", *guide.docs.split("#"))
    if wants_chat:
        _draw_chat(screen, visit)


@st.dialog("Help", width="medium", position="right", icon=":material/help:")
def _draw_chat(screen: str, visit: Visit) -> None:
    from analyst.help.chat import MAX_QUESTION_LENGTH, HelpChat

    chat: HelpChat = st.session_state.setdefault("help chat", HelpChat())
    question = st.chat_input("Ask about this app", key="help question", max_chars=MAX_QUESTION_LENGTH)
    question = (question or st.session_state.pop("help example", "")).strip()
    if question:
        chat.ask(question, screen)
    if not chat.exchanges:
        _draw_examples()
    for age, exchange in enumerate(reversed(chat.exchanges)):
        with st.chat_message("user", avatar=":material/person:"):
            st.markdown(plain(exchange.question))
        place = st.empty()
        if question and not age and visit.models.available and visit.planner != "builtin":
            place.markdown(":shimmer[Reading the docs]")
            for text in chat.write(visit.models):
                place.markdown(plain(text))
        with place.container(gap="xsmall"):
            _draw_answer(exchange, is_newest=not age)


def _draw_examples() -> None:
    aside("Answers come from the docs. For a question about your figures, use the Ask screen.")
    for example in guides().help_examples:
        st.button(example, on_click=st.session_state.update, args=[{"help example": example}], wrap=True)


def _draw_answer(exchange: "Exchange", is_newest: bool) -> None:
    if exchange.text:
        st.markdown(plain(exchange.text))
    if exchange.sources:
        lead = "Written by a model from these passages." if exchange.by_model else "The closest passages:"
        aside(f"{exchange.note} {lead}")
    for number, source in enumerate(exchange.sources, 1):
        with st.expander(plain(f"[{number}] {source.title}"), is_newest and not exchange.text and number < 3):
            draw_markdown(source.text, source.page.name)
            draw_link("Open in the docs", source.page.name, source.section.anchor)
