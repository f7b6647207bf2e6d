"""Widgets whose values are kept outside Streamlit's own state, and figures that take clicks."""

from collections.abc import Callable
from itertools import cycle
from pathlib import Path
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from analyst.semantic.formatting import capitalised
from analyst.ui.visit import current_visit

CLICKS_SCRIPT = Path(__file__).with_name("clicks.js").read_text("utf-8")
KEYS_A_WIDGET = 4  # Streamlit never forgets a key, so they go round


def bound(key: str, value: object, on_change: Callable[[Any], object]) -> dict[str, Any]:
    """The arguments for a widget that shows a value kept elsewhere, and reports changes to it.

    When something else changes the value, the widget gets a new key. Until the browser has caught up it still sends
    the old value, which would otherwise be taken for the visitor's choice, and undo the change.
    """
    turns: dict[str, int] = st.session_state.setdefault("widget turns", {})
    if st.session_state.get(f"{key} {turns.setdefault(key, 0)}", value) != value:
        turns[key] = (turns[key] + 1) % KEYS_A_WIDGET
    current = f"{key} {turns[key]}"
    st.session_state[current] = value
    return {"key": current, "on_change": lambda: on_change(st.session_state[current])}


def fresh_key(name: str, shown: object) -> str:
    """Another key whenever something else is shown, so that a click on the last thing is not taken for one on this."""
    visit = current_visit()
    keys = st.session_state.setdefault(f"{name} keys", cycle(range(KEYS_A_WIDGET)))
    return visit.remember(f"{name} key", (shown, keys), lambda: f"{name} {next(keys)}")


def legible(option: str) -> str:
    """A segment's label. The dark theme's accent suits white text on it, and is too dim to be text itself."""
    return f":blue[{capitalised(option)}]"


def clickable(key: str) -> DeltaGenerator:
    """A place for a chart or a table in which a selection drills."""
    return st.container(gap="xsmall", key=f"clickable-{key}")


def guard_clicks() -> None:
    st.components.v2.component("clicks", js=CLICKS_SCRIPT)(key="clicks", height=0)
