"""An answer's words: its labels, headline, bullets, reading and caveats."""

import streamlit as st

from analyst.answers.answer import ESTIMATE_LABEL, Answer
from analyst.ui.parts.text import plain

STATUS_BADGES = {
    "estimate": f":orange-badge[:material/query_stats: {ESTIMATE_LABEL}]",
    "clarify": ":blue-badge[:material/help: Needs a choice]",
    "not_in_data": ":gray-badge[:material/search_off: Not in the data]",
    "refused": ":red-badge[:material/block: Refused]",
    "not_understood": ":gray-badge[:material/question_mark: Not understood]",
    "error": ":red-badge[:material/error: Could not answer]",
}
TIER_BADGES = {
    "governed": ":green-badge[:material/verified: Governed metrics]",
    "open": ":violet-badge[:material/code: Free SQL]",
}
MODEL_BADGE = ":orange-badge[:material/history: Worded by a model in an older version: go by the tables]"
LONGEST_HEADING = 300


def draw_words(answer: Answer) -> None:
    with st.container(gap="xsmall"):
        if "\n" in answer.headline:  # what code printed, whose layout matters
            st.code(answer.headline, language=None)
        elif len(answer.headline) > LONGEST_HEADING:
            st.markdown(plain(answer.headline))
        else:
            st.subheader(plain(answer.headline), anchor=False)
        if answer.bullets:
            st.markdown("\n".join(f"- {plain(bullet)}" for bullet in answer.bullets))
        if labels := labels_of(answer):
            st.markdown(labels)


def labels_of(answer: Answer) -> str:
    """Its badges and its reading, as Markdown."""
    labels = [STATUS_BADGES.get(answer.status), TIER_BADGES.get(answer.tier or "")]
    labels.append(MODEL_BADGE if answer.by_model else "")
    labels.append(answer.reading and f"&nbsp;:gray[:small[Read as: {plain(answer.reading)}]]")
    return " ".join(filter(None, labels))


def draw_notes(answer: Answer) -> None:
    if answer.notes:
        lines = (f":small[{plain(' '.join(note.split()))}]" for note in answer.notes)
        st.info("  \n".join(lines), icon=":material/info:")
