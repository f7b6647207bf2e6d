"""Help, the docs and recording, in a real browser."""

# ruff: noqa: F811

import pytest
from playwright.sync_api import expect

from analyst.help.guides import guides
from analyst.planners.replay import open_recording
from analyst.ui.navigation import SCREENS
from tests.browser import browser, page, server, settle  # noqa: F401
from tests.public.visiting import ask, click, go, visit

pytestmark = pytest.mark.browser

CONTROLS = "[data-testid=stButton] button:enabled, [data-testid=stPageLink] a, summary, textarea, input[role=combobox]"
# Headless Chromium has no voices, so this stands in for one. The test raises its events.
VOICE = """
window.said = [];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
Object.defineProperty(window, "speechSynthesis", { value: {
  getVoices: () => [{ lang: "en-GB", localService: true }],
  speak: (utterance) => { said.push(utterance); utterance.onstart(); },
  cancel: () => { window.cancelledAfter = said.length; },
} });
"""


def explanation(page):
    page.get_by_role("button", name="Explain this page").press("Enter")
    panel = page.get_by_test_id("stPopoverBody")
    panel.get_by_role("button", name="Read aloud").press("Enter")
    return panel


def test_captions_follow_the_voice_and_closing_them_stops_it(server, page):
    page.add_init_script(VOICE)
    visit(page, f"{server}/Replay")
    page.get_by_text("Developer").click()
    settle(page)
    lines, current = guides().screens["Replay"].developer, explanation(page).locator("[aria-current=true]")
    expect(current).to_have_text(lines[0])
    page.evaluate("said[0].onboundary({ charIndex: 2 })")
    expect(current.locator("u")).to_have_text(lines[0].split()[1])
    page.evaluate("said[0].onend()")
    expect(current).to_have_text(lines[1])
    assert page.evaluate("said.map((one) => one.text)") == lines[:2]
    page.keyboard.press("Escape")
    page.wait_for_function("cancelledAfter === 2")


def test_with_no_voice_the_captions_play_alone(server, page):
    page.add_init_script(VOICE + "speechSynthesis.getVoices = () => [];")
    visit(page, f"{server}/Docs")
    panel = explanation(page)
    expect(panel.get_by_role("status")).to_contain_text("no voice")
    expect(panel.locator("[aria-current=true]")).to_have_text(guides().screens["Docs"].stakeholder[1], timeout=20_000)


def test_the_chat_follows_a_reader_from_screen_to_screen_and_through_the_docs_links(server, page):
    visit(page, f"{server}/Replay")
    click(page, "Help")
    ask(page, "Can it change or delete my data?")
    click(page, "Open in the docs", "link")
    page.get_by_test_id("stMain").get_by_role("link", name="export and share").click()
    expect(page.get_by_role("heading", name="Export and share")).to_be_in_viewport(timeout=30_000)
    assert page.url.endswith("/Docs?page=using-the-app&section=export-and-share")
    assert len(page.context.pages) == 1
    go(page, "Replay")
    click(page, "Help")
    expect(page.get_by_role("dialog")).to_contain_text("[1] Common questions: Can it change or delete my data?")


@pytest.mark.parametrize("screen", SCREENS.values(), ids=list(SCREENS))
def test_tab_reaches_every_control(server, page, screen):
    visit(page, f"{server}/{screen.url_path}?data=retailer")
    page.evaluate("addEventListener('focusin', (event) => (event.composedPath()[0].dataset.reached = true))")
    page.get_by_role("button", name="Explain this page").focus()
    for _ in range(400):
        page.keyboard.press("Tab")
        if page.evaluate("Boolean(document.activeElement.closest('[data-testid=stSidebar]'))"):
            break
    controls = page.get_by_test_id("stMain").locator(CONTROLS).filter(visible=True)
    assert controls.count()
    assert controls.evaluate_all("all => all.filter((one) => !one.dataset.reached).map((one) => one.outerHTML)") == []


def test_a_conversation_is_recorded_and_played_back(server, page):
    visit(page, f"{server}/Ask?data=retailer")
    for question in ("Revenue by region in 2025", "and by category?"):
        ask(page, question)
    headline = page.locator("h3").first.inner_text()
    click(page, "Record")
    with page.expect_download() as download:
        click(page, "Download the recording")
    assert open_recording(download.value.path()).answers[1].headline == headline
    click(page, "Play it back")
    for _ in range(5):
        click(page, "Next step")
    expect(page.locator("h3").first).to_have_text(headline)
    expect(page.get_by_text("Replay, not live")).to_be_visible()
