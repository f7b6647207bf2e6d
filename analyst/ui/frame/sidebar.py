"""The visitor's settings: the data set, the view, the planner and their own key."""

from functools import partial

import streamlit as st

from analyst.llm import KEY_NAMES
from analyst.llm.key_test import try_keys
from analyst.ui.navigation import choices, show
from analyst.ui.parts.text import plain
from analyst.ui.parts.widgets import bound
from analyst.ui.visit import Visit

VIEWS = ("Stakeholder", "Developer")
PLANNERS = {"auto": "A model, unless it is plain", "builtin": "Built-in only", "llm": "Always a model"}
PROVIDERS = {"GROQ_API_KEY": "Groq", "OPENAI_API_KEY": "OpenAI"}
KEY_STARTS = {"GROQ_API_KEY": "gsk_", "OPENAI_API_KEY": "sk-"}
MAX_KEY_LENGTH = 400


def draw(visit: Visit) -> None:
    with st.sidebar:
        _data_picker(visit)
        shown = bound("view", VIEWS[visit.is_developer], partial(_change_view, visit))
        st.segmented_control("View", VIEWS, required=True, width="stretch", **shown)
        with st.expander("Model and key", icon=":material/key:"):
            _model_settings(visit)
        if st.user.get("is_logged_in"):
            st.caption(f"Signed in as {plain(st.user.get('name') or st.user.get('email') or 'a visitor')}")
            st.button("Sign out", icon=":material/logout:", on_click=st.logout)


def _change_view(visit: Visit, view: str) -> None:
    visit.is_developer = view == VIEWS[1]
    show(choices())


def _data_picker(visit: Visit) -> None:
    def pick(key: str | None) -> None:
        if key:
            visit.select(key)

    titles = {key: source.title for key, source in visit.sources().items()}
    chosen = visit.data_key if visit.data_key in titles else None
    index = 0 if chosen else None
    st.selectbox("Data set", list(titles), index, format_func=titles.__getitem__, **bound("data set", chosen, pick))


def _model_settings(visit: Visit) -> None:
    models = visit.models
    planner = bound("planner", visit.planner, lambda name: setattr(visit, "planner", name))
    st.radio("Who reads your question", list(PLANNERS), format_func=PLANNERS.__getitem__, **planner)
    names = models.available
    st.caption(f"Model: {plain(', then '.join(names))}" if names else "With no key, the built-in planner answers.")
    if names and not models.keys and models.allowance.used:
        st.caption(f"This session has used {models.allowance.used:,} tokens of its allowance.")
    if names and st.button("Test this key", icon=":material/network_check:", width="stretch"):
        _test_keys(visit)
    for name in list(models.keys):
        st.button(f"Forget my {_provider(name)} key", on_click=_forget_key, args=[visit, name], width="stretch")
    provider = bound("key name", visit.key_name, lambda name: setattr(visit, "key_name", name))
    st.selectbox("Provider", KEY_NAMES, format_func=_provider, **provider)
    # The form empties itself, so that a key is never sent back to the browser. The provider must outlast that.
    with st.form("own key", clear_on_submit=True, border=False):
        st.text_input("Your own key", type="password", autocomplete="off", max_chars=MAX_KEY_LENGTH, key="key text")
        st.form_submit_button("Use this key", on_click=_keep_key, args=[visit, provider["key"]], width="stretch")
    if refusal := st.session_state.pop("key refusal", None):
        st.error(refusal, icon=":material/error:")
    st.caption("Your key is held in memory for this browser session only. It is never saved or shown.")


def _test_keys(visit: Visit) -> None:
    with st.spinner("Making one small call"):
        reports = try_keys(visit.models)
    for report in reports:
        verdict = f"**{plain(report.model)} {'failed' if report.failed else 'works'}**"
        lines = [f"- {plain(line)}" for line in (*report.worked, report.failed) if line]
        (st.error if report.failed else st.success)("\n".join([verdict, *lines]))


def _provider(key_name: str) -> str:
    return PROVIDERS.get(key_name, key_name.removesuffix("_API_KEY").title())


def _keep_key(visit: Visit, provider_box: str) -> None:
    """A key that is plainly another provider's is not kept, so that it is never sent to the wrong company."""
    key, name = st.session_state["key text"].strip(), st.session_state[provider_box]
    st.session_state["key text"] = ""
    issuer = next((other for other, start in KEY_STARTS.items() if key.startswith(start)), name)
    if issuer != name:
        st.session_state["key refusal"] = (
            f"That looks like a key from {_provider(issuer)}, not {_provider(name)}, so it was not kept. "
            "Choose its provider and paste it again."
        )
    elif key:
        visit.models.keys = {**visit.models.keys, name: key}


def _forget_key(visit: Visit, name: str) -> None:
    visit.models.keys = {other: key for other, key in visit.models.keys.items() if other != name}
