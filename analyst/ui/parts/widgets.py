"""Widgets whose values are kept outside Streamlit's own state."""

from collections.abc import Callable
from typing import Any

import streamlit as st


def bound(key: str, value: object, on_change: Callable[[Any], object]) -> dict[str, Any]:
    """The arguments for a widget that shows a value kept elsewhere, and reports changes to it."""
    st.session_state[key] = value
    return {"key": key, "on_change": lambda: on_change(st.session_state[key])}
