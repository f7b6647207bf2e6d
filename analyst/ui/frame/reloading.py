"""A reload starts a new Streamlit session. This hands it the visit that the same browser tab had before.

The tab proves itself with a secret in its `sessionStorage`, which no address, link or other tab holds.
"""

import secrets
from weakref import WeakValueDictionary

import streamlit as st

from analyst.ui.visit import VISIT, Visit, current_visit

TAB = "tab secret"
SECRET_BYTES = 32
_REPORT_SECRET = """
export default function ({ data: { fresh }, setStateValue }) {
  let secret = fresh;
  try {
    secret = sessionStorage.getItem("business-analyst tab") ?? fresh;
    sessionStorage.setItem("business-analyst tab", secret);
  } catch {}  // with storage blocked, a reload starts afresh
  setStateValue("secret", secret);
}
"""

# Only its sessions hold a visit, so it ends when Streamlit lets go of them, soon after the tab has closed.
_visits: WeakValueDictionary[tuple[str, str], Visit] = WeakValueDictionary()


def resume_visit() -> None:
    """In a session's first run this asks the browser, and ends the run. Its reply starts the next."""
    if not st.context.url:  # there is no browser
        return
    place = st.empty()  # in every run, so that the page below keeps its place
    if TAB not in st.session_state:
        with place:
            st.session_state[TAB] = _tab_secret()
        place.empty()
    key = (st.session_state[TAB], str(st.user.get("sub") or ""))  # whoever signs in next starts afresh
    if VISIT not in st.session_state and (earlier := _visits.get(key)):
        st.session_state[VISIT] = earlier.resumed()
    _visits[key] = current_visit()


def _tab_secret() -> str:
    fresh: str = st.session_state.setdefault("fresh secret", secrets.token_hex(SECRET_BYTES))
    reporter = st.components.v2.component("tab", js=_REPORT_SECRET)
    secret = reporter(key="tab", data={"fresh": fresh}, height=0, on_secret_change=lambda: None).get("secret")
    if secret is None:
        st.stop()
    return secret if isinstance(secret, str) and len(secret) == len(fresh) else fresh
