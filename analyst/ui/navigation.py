"""The app's screens, the ways between them, and the browser's address.

The address says what is on show: the data set, the view, and one screen's choices. Only this module reads or writes
it. A screen draws what `choices()` holds, and its controls call `show` or `change`, so Back and reload need no code.
"""

from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlencode

import streamlit as st

from analyst.answers.answer import Suggestion
from analyst.answers.links import Params
from analyst.settings import app_root
from analyst.ui.visit import current_visit

HOME = "Home"
LOGO = Path(__file__).with_name("logo.svg")
HISTORY_SCRIPT = Path(__file__).with_name("history.js").read_text("utf-8")
WAITING_QUESTION = "waiting question"  # where a question is left for Ask to find

DATA, VIEW, DEVELOPER = "data", "view", "developer"


@dataclass(frozen=True)
class Screen:
    name: str
    icon: str
    purpose: str
    opens_data: bool = True
    resumes: bool = False  # the menu leads back to where the visitor was in it, and not to its start

    @property
    def url_path(self) -> str:
        return "" if self.name == HOME else self.file.stem

    @property
    def file(self) -> Path:
        return app_root() / "pages" / f"{self.name.replace(' ', '_')}.py"

    def page(self) -> st.Page:
        return st.Page(self.file, title=self.name, icon=self.icon, default=self.name == HOME)


_MENU = {
    "": [Screen(HOME, ":material/home:", "Ask about your data in plain English. Every answer shows how it was made.")],
    "Daily work": [
        Screen(
            "Ask",
            ":material/forum:",
            "Ask in plain English, and get the figures, a chart and the queries.",
            resumes=True,
        ),
        Screen("Explore", ":material/account_tree:", "Pick a metric, then click down to the rows behind it."),
        Screen("Reports", ":material/dashboard:", "Pin answers once, then rerun them each month and hand them over."),
        Screen("Briefing", ":material/newspaper:", "The week on one page: what moved, and why."),
        Screen("Anomalies", ":material/troubleshoot:", "What is unusual, ranked by what it is worth."),
    ],
    "Set up": [Screen("Data", ":material/database:", "See what the data holds, or bring your own.")],
    "Proof": [
        Screen("Scorecard", ":material/fact_check:", "Measure a planner or a model on questions with known answers."),
        Screen("Guardrail traps", ":material/shield:", "Try to mislead the analyst, and see what stops it."),
    ],
    "Learn": [
        Screen("Tour", ":material/tour:", "See it all in six minutes, live on your data.", resumes=True),
        Screen("Replay", ":material/history:", "Play back a recorded conversation, step by step.", opens_data=False),
        Screen("Docs", ":material/menu_book:", "The manual, from a first question to deploying.", opens_data=False),
    ],
}
SCREENS = {screen.name: screen for group in _MENU.values() for screen in group}


@dataclass
class Whereabouts:
    """Where a session was in its last run."""

    screen: str = ""
    data_key: str = ""
    has_history_script: bool = False


def navigation() -> st.Page:
    """Draw the menu, and return the page that the address names."""
    # Before the menu, or else the browser fetches the page's Material icon from Google for its tab.
    st.set_page_config(page_icon=str(LOGO), layout="wide")
    menu = {heading: [screen.page() for screen in group] for heading, group in _MENU.items()}
    return st.navigation(menu, expanded=True)


def follow_address(screen: Screen) -> None:
    """Make the visit and the address agree, before anything is drawn from either."""
    visit, last = current_visit(), _whereabouts()
    named, chosen = st.query_params.get(DATA), choices()
    if last.data_key and visit.data_key != last.data_key:  # the visitor has chosen, brought or removed a data set
        chosen = {} if screen.opens_data else chosen
    elif named:
        visit.is_developer = st.query_params.get(VIEW) == DEVELOPER
        if named != visit.data_key:
            visit.select(named)
            last.data_key = named
    elif screen.resumes and not chosen:  # the menu drops the whole address
        chosen = visit.memory.get(f"address of {screen.name}", {})
    last.screen = screen.name
    show(chosen)
    last.data_key = visit.data_key


def name_data_set() -> None:
    """Put the data set in the address, once it is known which the default one is."""
    visit, last = current_visit(), _whereabouts()
    if last.has_history_script:  # until then, writing would leave a spare entry, so the script does it
        show(choices())
    query = urlencode(_whole(choices()), doseq=True) if visit.data_key else ""
    st.components.v2.component("history", js=HISTORY_SCRIPT)(key="history", data={"query": query}, height=0)
    last.data_key, last.has_history_script = visit.data_key, bool(query)


def choices() -> dict[str, list[str]]:
    """What the address says about this screen."""
    return {name: values for name, values in _address_now().items() if name not in (DATA, VIEW)}


def choice(name: str, default: str = "") -> str:
    return st.query_params.get(name, default)


def show(chosen: Params) -> None:
    """Move to other choices on this screen, as one step in the browser's history."""
    current_visit().memory[f"address of {_whereabouts().screen}"] = chosen
    if _whole(chosen) != _address_now():
        st.query_params.from_dict(_whole(chosen))


def change(**changes: str | list[str]) -> None:
    """Change some choices and keep the others. An empty one leaves the address."""
    listed = {name: [value] if value and isinstance(value, str) else list(value) for name, value in changes.items()}
    show(choices() | listed)


def go_to(name: str, chosen: Params | None = None) -> None:
    """Leave for another screen. This ends the run."""
    st.switch_page(SCREENS[name].page(), query_params=_whole(chosen or {}))


def open_in_ask(suggestion: Suggestion) -> None:
    current_visit().memory[WAITING_QUESTION] = suggestion
    go_to("Ask")


def address(name: str, chosen: Params) -> str:
    """A link for other people. It names its data set, so that it never shows the figures of another."""
    query = urlencode({DATA: [current_visit().data_key], **chosen}, doseq=True)
    return f"{app_address()}/{SCREENS[name].url_path}?{query}"


def app_address() -> str:
    """Home's URL, as the visitor's browser reaches it."""
    here = (st.context.url or "").rstrip("/")
    root, _, last = here.rpartition("/")
    is_a_screen = not root.endswith("/") and any(last == screen.url_path for screen in SCREENS.values())
    return root if is_a_screen else here


def _whole(chosen: Params) -> dict[str, list[str]]:
    visit = current_visit()
    shared = {DATA: [visit.data_key] if visit.data_key else [], VIEW: [DEVELOPER] if visit.is_developer else []}
    return {name: list(values) for name, values in {**shared, **chosen}.items() if values}


def _address_now() -> dict[str, list[str]]:
    return {name: st.query_params.get_all(name) for name in st.query_params}


def _whereabouts() -> Whereabouts:
    found: Whereabouts = st.session_state.setdefault("whereabouts", Whereabouts())
    return found
