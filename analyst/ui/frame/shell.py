"""The set-up that every page runs. A cold deep link skips `streamlit_app.py`, so nothing may be left to that."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

import streamlit as st
from streamlit.errors import StreamlitSecretNotFoundError

from analyst.datasets.storing.workspaces import remove_leftovers
from analyst.errors import AnalystError
from analyst.settings import home
from analyst.ui.frame import help, sidebar
from analyst.ui.frame.reloading import resume_visit
from analyst.ui.navigation import HOME, LOGO, SCREENS, Screen, follow_address, name_data_set, navigation
from analyst.ui.parts.text import plain, show_error
from analyst.ui.parts.widgets import guard_clicks
from analyst.ui.visit import OWN, Visit, current_visit

PRODUCT = "Business Analyst"


@contextmanager
def screen(name: str, needs_data: bool = True) -> Iterator[Visit]:
    """Draw what surrounds a screen. An AnalystError that escapes from it is shown in words."""
    # Set here as well as in config.toml, which an installed copy may be started without.
    st.set_option("client.showErrorDetails", "none")
    navigation()
    st.set_page_config(PRODUCT if name == HOME else f"{name} · {PRODUCT}")
    st.logo(LOGO, size="large")
    _require_sign_in()
    remove_leftovers(home())
    resume_visit()
    visit = current_visit()
    follow_address(SCREENS[name])
    _heading(SCREENS[name], visit)
    with st.container():  # one element, whatever it holds, so that the page below keeps its place
        if SCREENS[name].opens_data:
            _open_data(visit)
            _notices(visit, name)
        with st.container(gap=None):
            name_data_set()
            guard_clicks()
    sidebar.draw(visit)
    if visit.failure and needs_data:
        st.stop()
    try:
        yield visit
    except AnalystError as error:
        show_error(error)


def _heading(screen: Screen, visit: Visit) -> None:
    with st.container(gap="xsmall"):
        with st.container(
            horizontal=True, horizontal_alignment="distribute", vertical_alignment="center", gap="xsmall"
        ):
            st.title(PRODUCT if screen.name == HOME else screen.name, anchor=False, width="content")
            with st.container(width="content"):
                help.draw(screen.name, visit)
        st.markdown(f":gray[{screen.purpose}]")


def _require_sign_in() -> None:
    if not _has_sign_in() or st.user.get("is_logged_in"):
        return
    st.title(PRODUCT, anchor=False)
    st.markdown("Sign in to continue.")
    auth = st.secrets["auth"]
    providers = [name for name, value in auth.items() if isinstance(value, Mapping) and "client_id" in value]
    if "client_id" in auth or not providers:
        st.button("Sign in", type="primary", icon=":material/login:", on_click=st.login)
    for name in providers:
        st.button(f"Sign in with {plain(name.title())}", icon=":material/login:", on_click=st.login, args=[name])
    st.stop()


def _has_sign_in() -> bool:
    try:
        return "auth" in st.secrets
    except StreamlitSecretNotFoundError as error:
        if error.error_id != "no-secrets-found":  # the file may hold [auth], so a slip in it must not open the app
            st.error("The app's secrets cannot be read. The server's log says why.", icon=":material/error:")
            st.stop()
        return False


def _open_data(visit: Visit) -> None:
    bar = st.empty()

    def progress(fraction: float, doing: str) -> None:
        bar.progress(min(fraction, 1.0), plain(doing))

    with st.spinner("Opening the data"):  # all that a visitor sees while another's download is under way
        visit.open(progress)
    bar.empty()


def _notices(visit: Visit, screen: str) -> None:
    if visit.failure:
        show_error(visit.failure)
        if not visit.data_key.startswith(OWN):
            st.button("Try again", icon=":material/refresh:", on_click=visit.select, args=[visit.data_key])
        elif screen != "Data":
            st.page_link(SCREENS["Data"].page(), label="Upload it again", icon=":material/upload:")
    if visit.notice:
        st.info(plain(visit.notice), icon=":material/info:")
    if spent := visit.models.spent:
        st.info(plain(spent), icon=":material/hourglass_disabled:")
