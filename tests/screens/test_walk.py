"""From every screen to every other in a real browser, by menu, click, Back and reload."""

# ruff: noqa: F811

from collections.abc import Callable
from dataclasses import dataclass
from urllib.parse import parse_qs, urlparse

import pytest
from playwright.sync_api import expect

from analyst.ui.navigation import SCREENS
from tests.browser import browser, page, server  # noqa: F401

pytestmark = pytest.mark.browser

PATIENCE = 120_000  # milliseconds, for a first build on a busy machine
DATA, TITLE = "retailer", "Made-up retailer"  # not the default one, so that losing it shows
QUESTION = "Revenue by channel in 2025"
# The screen has finished, with its heading and these words on it.
IS_ON_SHOW = """([heading, words]) => {
  const main = document.querySelector("[data-test-script-state=notRunning] [data-testid=stMain]");
  if (main?.querySelector("h1")?.innerText !== heading || main.querySelector("[data-stale=true]")) return false;
  const boxes = [...main.querySelectorAll("input")].map((box) => box.value);
  return [main.innerText, ...boxes].join().includes(words) && Object.hasOwn(history, "pushState");
}"""


def pick(label, option):
    def choose(page):
        box = page.get_by_test_id("stMain").get_by_role("combobox", name=label).first
        box.click()
        box.fill(option)
        page.get_by_role("option", name=option, exact=True).click()

    return choose


def press(name, role="button"):
    return lambda page: page.get_by_test_id("stMain").get_by_role(role, name=name).first.click()


def ask(page, question=QUESTION):
    page.get_by_test_id("stChatInputTextArea").fill(question)
    page.keyboard.press("Enter")


def bar(name):
    return lambda page: page.locator(f'[class*="st-key-clickable"] path[aria-label*="{name} ·"]').first.click()


@dataclass(frozen=True)
class Stop:
    at_first: str  # words on the screen as the menu opens it
    choose: Callable | None = None
    chosen: str = ""  # and once the choice is made


STOPS = {
    "Home": Stop("Made-up retailer, September 2026"),
    "Ask": Stop("Try one of these about Made-up retailer", ask, "Read as: Revenue by channel, 2025"),
    "Explore": Stop("Revenue by region, all the data", bar("North"), "Revenue by category for North"),
    "Reports": Stop("Start from a template", pick("Name", "North"), "Largest regions"),
    "Briefing": Stop("Week of 21 September 2026", press("Quarter", "radio"), "Q3 2026"),
    "Anomalies": Stop("All the data", pick("Period", "April 2026"), "in April 2026"),
    "Data": Stop("A made-up British retailer"),
    "Scorecard": Stop("What to measure"),
    "Guardrail traps": Stop("They need no key"),
    "Tour": Stop("Stop 1 of", press("Next"), "Stop 2 of"),
    "Replay": Stop("Replay, not live"),
    "Docs": Stop("Overview", pick("Page", "Using the app"), "The sidebar"),
}


def on_show(page, screen, words):
    """Wait for a screen, check that all of it is about the right data set, and return its choices in the address."""
    page.wait_for_function(IS_ON_SHOW, arg=["Business Analyst" if screen == "Home" else screen, words])
    page.wait_for_url(lambda url: urlparse(url).path == f"/{SCREENS[screen].url_path}" and f"data={DATA}" in url)
    expect(page.get_by_role("combobox", name="Data set")).to_have_value(TITLE, timeout=PATIENCE)
    assert page.locator("[data-testid=stException], [data-testid=stAlertContentError]").count() == 0
    return {name: values for name, values in parse_qs(urlparse(page.url).query).items() if name != "data"}


def start(page, server, screen):
    """Open a screen and make its choice. Returns the words that it then shows."""
    stop = STOPS[screen]
    page.set_default_timeout(PATIENCE)
    page.goto(f"{server}/{SCREENS[screen].url_path}?data={DATA}")
    assert on_show(page, screen, stop.at_first) == {}
    if stop.choose:
        stop.choose(page)
        assert on_show(page, screen, stop.chosen) != {}
    return stop.chosen or stop.at_first


def test_every_screen_is_walked():
    assert list(STOPS) == list(SCREENS)


@pytest.mark.parametrize("screen", STOPS)
def test_the_menu_leads_to_every_other_screen_and_one_back_returns(server, page, screen):
    words = start(page, server, screen)
    here = page.url
    page.reload()
    on_show(page, screen, words)
    for other in [name for name in STOPS if name != screen]:
        page.get_by_test_id("stSidebarNav").get_by_role("link", name=other).click()
        assert on_show(page, other, STOPS[other].at_first) == {}
        page.go_back()
        on_show(page, screen, words)
        assert page.url == here


def explain_and_drill(page):
    page.locator(".st-key-explain-1 button").first.click()
    page.locator('[class*="st-key-clickable-explained"] path[aria-label*="Garden"]').first.click()


def play_back(page):
    press("Record")(page)
    page.get_by_role("button", name="Play it back").click()


def name_in_table(page):
    page.mouse.click(*cell(page, 0.05, 1))


def ask_for_a_review(page):
    ask(page, "Monthly business review for March 2026")


def read_more(page):
    press("Explain this page")(page)
    page.get_by_role("link", name="Read more in the docs").click()


CLICKS = [
    ("Home", ask, "Ask", "Read as: Revenue by channel, 2025"),
    ("Home", press("API reference", "link"), "Docs", "analyst ask"),
    ("Ask", bar("Online"), "Explore", "for Online, 2025"),
    ("Ask", name_in_table, "Reports", "Largest channels"),
    ("Ask", ask_for_a_review, "Reports", "Revenue by region, March 2026 against March 2025"),
    ("Reports", bar("Garden"), "Explore", "for North, Garden"),
    ("Ask", play_back, "Replay", QUESTION),
    ("Explore", read_more, "Docs", "The sidebar"),
    ("Anomalies", explain_and_drill, "Explore", "April 2026"),
    ("Briefing", lambda page: page.locator(".st-key-follow-up-0 button").first.click(), "Ask", "Governed metrics"),
]


@pytest.mark.parametrize(("screen", "click", "other", "found"), CLICKS, ids=[f"{row[0]}-{row[2]}" for row in CLICKS])
def test_a_click_is_one_step_in_the_history(server, page, screen, click, other, found):
    words = start(page, server, screen)
    here, entries = page.url, page.evaluate("history.length")
    click(page)
    chosen = on_show(page, other, found)
    assert page.evaluate("history.length") == entries + 1
    page.go_back()
    on_show(page, screen, words)
    assert page.url == here
    page.go_forward()
    assert on_show(page, other, found) == chosen
    if other != "Replay":  # a recording is a file, which an address cannot hold
        page.reload()
        assert on_show(page, other, found) == chosen


def cell(page, across, row):
    """Where a row of the table is, counting its headings as row 0, at a fraction of its width."""
    grid = page.get_by_test_id("stDataFrame").first
    expect(grid.locator("tbody tr").first).to_be_attached(timeout=PATIENCE)
    grid.scroll_into_view_if_needed()
    box = grid.bounding_box()
    return box["x"] + across * box["width"], box["y"] + 18 + 32 * row


def test_a_heading_sorts_a_cell_drills_and_a_double_click_drills_once(server, page):
    page.set_default_timeout(PATIENCE)
    page.goto(f"{server}/Explore?data={DATA}&by=region&across=year")
    on_show(page, "Explore", "Revenue by year")
    page.mouse.click(*cell(page, 0.015, 0))
    expect(page.locator("[data-testid=glide-cell-0-0]")).to_have_text("East", timeout=PATIENCE)
    page.mouse.click(*cell(page, 0.5, 1))
    assert on_show(page, "Explore", "for East, 2025")["path"] == ["region:East", "year:2025"]
    page.locator('path[aria-label*="Garden ·"]').first.dblclick(delay=80)
    chosen = on_show(page, "Explore", "Revenue by product for East, Garden")
    assert (chosen["path"][2:], chosen["by"]) == (["category:Garden"], ["product"])
