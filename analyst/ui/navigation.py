"""The app's screens, and the ways between them."""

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
WAITING_QUESTION = "waiting question"  # where a question is left for Ask to find


@dataclass(frozen=True)
class Screen:
    name: str
    icon: str
    purpose: str
    opens_data: bool = True

    @property
    def url_path(self) -> str:
        return "" if self.name == HOME else self.name.replace(" ", "_")

    @property
    def file(self) -> Path:
        return app_root() / "pages" / f"{self.url_path}.py"

    def page(self) -> st.Page:
        if self.name == HOME:
            return st.Page(_home, title=HOME, icon=self.icon, default=True)
        return st.Page(self.file, title=self.name, icon=self.icon)


SCREENS = {
    screen.name: screen
    for screen in (
        Screen(HOME, ":material/home:", "Ask about your sales in plain English. Every answer shows how it was made."),
        Screen("Ask", ":material/forum:", "Ask in plain English, and get the figures, a chart and the queries."),
        Screen("Explore", ":material/account_tree:", "Pick a metric, then click down to the rows behind it."),
        Screen("Anomalies", ":material/troubleshoot:", "What is unusual, ranked by what it is worth."),
        Screen("Briefing", ":material/newspaper:", "The week on one page: what moved, and why."),
        Screen("Data", ":material/database:", "See what the data holds, or bring your own."),
        Screen("Scorecard", ":material/fact_check:", "Measure a planner or a model on questions with known answers."),
        Screen("Guardrail traps", ":material/shield:", "Try to mislead the analyst, and see what stops it."),
        Screen("Tour", ":material/tour:", "See it all in six minutes, live on your data."),
        Screen("Replay", ":material/history:", "Play back a recorded conversation, step by step.", opens_data=False),
        Screen("Docs", ":material/menu_book:", "The manual, from a first question to deploying.", opens_data=False),
    )
}


def navigation() -> st.Page:
    """Draw the menu, and return the page that the address names."""
    # Before the menu, or else the browser fetches the page's Material icon from Google for its tab.
    st.set_page_config(page_icon=str(LOGO), layout="wide")
    return st.navigation([screen.page() for screen in SCREENS.values()], expanded=True)


def go_to(name: str, params: Params | None = None) -> None:
    """Leave for another screen. This ends the run."""
    st.switch_page(SCREENS[name].page(), query_params=with_data(params) if params else None)


def open_in_ask(suggestion: Suggestion) -> None:
    current_visit().memory[WAITING_QUESTION] = suggestion
    go_to("Ask")


def url_params() -> Params:
    return {name: st.query_params.get_all(name) for name in st.query_params}


def with_data(params: Params) -> dict[str, list[str]]:
    """A link names its data set, so that it never shows the figures of another."""
    return {"data": [current_visit().data_key], **{name: list(values) for name, values in params.items()}}


def address(name: str, params: Params) -> str:
    """The whole URL of a screen, as the visitor's browser reaches it."""
    here = (st.context.url or "").rstrip("/")
    root, _, last = here.rpartition("/")
    is_a_screen = not root.endswith("/") and any(last == screen.url_path for screen in SCREENS.values())
    return f"{root if is_a_screen else here}/{SCREENS[name].url_path}?{urlencode(with_data(params), doseq=True)}"


def _home() -> None:
    from analyst.ui.screens import home  # it links to the screens here

    home.draw()
