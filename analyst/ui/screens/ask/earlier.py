"""The list of kept conversations, to search, reopen and delete."""

import streamlit as st

from analyst.errors import AnalystError
from analyst.semantic.periods import day_label
from analyst.ui.navigation import show
from analyst.ui.parts.text import aside, plain, shortened, show_error
from analyst.ui.screens.ask.archive import Archive, Conversation, KeptAnswer
from analyst.ui.screens.ask.chat import Chat

LISTED = 20


@st.dialog("Earlier conversations", width="medium", position="right", icon=":material/history:")
def draw(chat: Chat, archive: Archive) -> None:
    words = st.text_input("Search questions and answers", type="search", icon=":material/search:", live=True) or ""
    kept = archive.conversations()
    found = [(name, past, hit) for name, past in kept.items() if past and (hit := past.matching(words))]
    if not found:
        aside("No conversation holds those words." if words else "Conversations about this data set will be kept here.")
    for name, past, hit in found[:LISTED]:
        with st.container(border=True, gap="xsmall"):
            _draw_summary(past, hit)
            with st.container(horizontal=True):
                if st.button("Open", f"open {name}", icon=":material/forum:", size="small"):
                    with st.spinner("Working its figures out afresh"):
                        show(chat.reopen(name, past.answers).address)
                    st.rerun()
                _draw_delete(name, chat, archive)
    if len(found) > LISTED:
        aside(f"These are the latest {LISTED} of {len(found):,}. Search to find the others.")
    for name in (name for name, past in kept.items() if past is None):
        aside(f"{archive.path(name)} is damaged, or was written by a later version.")
        _draw_delete(name, chat, archive)


def _draw_summary(past: Conversation, hit: KeptAnswer) -> None:
    st.markdown(f"**{plain(shortened(hit.question))}**  \n{plain(shortened(hit.headline))}")
    count = len(past.answers)
    aside(f"{day_label(past.updated.date())}, {past.updated:%H:%M} · {count} {'answer' if count == 1 else 'answers'}")


def _draw_delete(name: str, chat: Chat, archive: Archive) -> None:
    with st.popover("Delete", icon=":material/delete:", size="small", type="tertiary", key=f"delete {name}"):
        is_sure = st.button("Delete it for good", f"delete {name} for good")
    if not is_sure:
        return
    try:
        archive.delete(name)
    except AnalystError as error:
        show_error(error)
        return
    is_on_show = name == chat.name
    if is_on_show:  # or its next answer would bring it back
        chat.clear()
        show({})
    st.rerun(scope="app" if is_on_show else "fragment")
