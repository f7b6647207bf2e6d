"""Text that the browser can read aloud, with captions that follow the voice."""

from collections.abc import Sequence
from pathlib import Path

import streamlit as st

HTML = '<p></p><footer><button type="button"></button><small role="status"></small></footer>'
CSS = """
p { margin: 0 0 .5rem; }
span { display: block; margin-bottom: .25rem; padding: .15rem .6rem; border-left: 3px solid var(--st-border-color); }
span[aria-current=true] { border-left: 7px solid var(--st-primary-color); padding-left: calc(.6rem - 4px);
    background: var(--st-secondary-background-color); }
footer { display: flex; gap: .75rem; align-items: center; }
button { font: inherit; color: inherit; background: none; cursor: pointer; padding: .3rem .9rem; flex: none;
    border: 1px solid var(--st-border-color); border-radius: var(--st-button-radius); }
button:hover { background: var(--st-secondary-background-color); }
"""
SCRIPT = Path(__file__).with_suffix(".js").read_text("utf-8")


def draw_spoken(lines: Sequence[str], key: str) -> None:
    st.components.v2.component("speech", html=HTML, css=CSS, js=SCRIPT)(key=key, data={"lines": list(lines)})
