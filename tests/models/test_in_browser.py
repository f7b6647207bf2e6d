"""An investigation and the key test, in a real browser against the loopback provider."""

import os

import pytest

from analyst.llm.scripted import calls
from tests import provider as replies
from tests.browser import browser, new_page, serve, settle  # noqa: F401
from tests.models.test_investigations import QUESTION, STORIES

pytestmark = pytest.mark.browser
provider = replies.provider


def ask(page, question):
    page.get_by_test_id("stChatInputTextArea").fill(question)
    page.keyboard.press("Enter")


def test_an_investigation_shows_its_steps_stops_and_ends_in_findings_with_charts(browser, provider):  # noqa: F811
    with serve() as address:
        page = new_page(browser, height=2300)
        page.goto(f"{address}/Ask?data=retailer")
        provider.script(*STORIES[:2], replies.Slow(15, STORIES[2]))
        ask(page, QUESTION)
        page.get_by_text("Step 3 of up to 8").wait_for()
        page.get_by_text("Searched for what drove the change").wait_for()
        page.get_by_test_id("stMain").get_by_role("button", name="Stop").click()
        page.get_by_text("Stopped.").wait_for()
        page.get_by_role("button", name="New conversation").click()
        settle(page)
        provider.script(*STORIES)
        ask(page, QUESTION)
        page.get_by_text("4. What makes up the change in on-time %").wait_for()
        settle(page)
        assert page.get_by_test_id("stVegaLiteChart").count() == 4
        provider.script(replies.FORBIDDEN)
        page.get_by_text("Model and key").click()
        page.get_by_role("button", name="Test this key").click()
        page.get_by_text("blocked at the project level").wait_for()
        provider.script(calls("pick", colour="green"))
        page.get_by_role("button", name="Test this key").click()
        page.get_by_text("It made the right tool call").wait_for()
        assert os.environ["GROQ_API_KEY"] not in page.content()
        page.set_viewport_size({"width": 390, "height": 1900})
        settle(page)
        assert page.evaluate("document.documentElement.scrollWidth") <= 390
        asked = len(provider.requests)
        page.reload()
        page.get_by_text("Electronics accounts for").first.wait_for()
        settle(page)
        assert len(provider.requests) == asked
