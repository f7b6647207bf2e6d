"""Conversations that are kept on one's own machine, and a tab's work over a reload on a shared server."""

# ruff: noqa: F811

import pytest
from playwright.sync_api import expect

from analyst.ui.screens.ask.archive import NOT_RUN_AGAIN, Archive, KeptAnswer
from tests.app import labelled, open_page, page_text
from tests.browser import browser, new_page, page, server, settle  # noqa: F401

VERSION_1 = """{"version": 1, "updated": "2026-10-05T09:30:00", "answers": [
  {"question": "Sales by channel in 2025", "status": "answered", "headline": "Old words.", "reading": "",
   "calls": [{"tool": "query_metric", "arguments": {"splits": ["channel"], "period": "2025"}}]}]}"""


@pytest.fixture
def archive(monkeypatch, tmp_path):
    monkeypatch.setenv("ANALYST_LOCAL", "1")
    monkeypatch.setattr("analyst.ui.screens.ask.archive.home", lambda: tmp_path)
    return Archive.of("retailer")


def conversation(*questions):
    app = open_page("Ask")
    for question in questions:
        app.chat_input(key="question").set_value(question).run()
    return app


def listing(app):
    return labelled(app.button, "Earlier conversations").click()


def test_a_conversation_outlasts_a_restart_and_carries_on(archive, retailer):
    conversation("Revenue by region in 2025", "only Garden")
    conversation("Units by month in 2024")
    [(newer, _), (name, older)] = archive.conversations().items()
    assert [answer.question for answer in older.answers] == ["Revenue by region in 2025", "only Garden"]
    assert older.matching("GARDEN region").question == "only Garden"
    assert older.matching("units") is None

    app = listing(open_page("Ask")).run()
    app.button(key=f"open {name}").click()
    listing(app).run()
    app.chat_input(key="question").set_value("and by channel?").run()
    [(online,)] = retailer.engine.run(
        "SELECT sum(revenue) FROM sales WHERE channel = 'Online' AND category = 'Garden' AND year(date) = 2025"
    ).rows
    assert app.dataframe[0].value.set_index("channel").revenue["Online"] == pytest.approx(online)
    assert list(archive.conversations()) == [name, newer]
    assert len(archive.conversations()[name].answers) == 3


def test_a_deleted_conversation_does_not_come_back(archive):
    app = conversation("Revenue by region in 2025")
    [name] = archive.conversations()
    listing(app).run().button(key=f"delete {name} for good").click()
    listing(app).run()
    app.chat_input(key="question").set_value("Units in 2024").run()
    assert [[one.question for one in kept.answers] for kept in archive.conversations().values()] == [["Units in 2024"]]


def test_a_stored_conversation_is_worked_out_afresh_and_a_damaged_one_is_named(archive, shop):
    archive.folder.mkdir(parents=True)
    archive.path("old").write_text(VERSION_1)
    archive.path("later").write_text(VERSION_1.replace('"version": 1', '"version": 2'))
    answer = archive.conversations()["old"].answers[0].again(shop)
    assert (answer.reading, answer.question) == ("Revenue by channel, 2025", "Sales by channel in 2025")
    text = page_text(listing(open_page("Ask")).run())
    assert "Sales by channel in 2025" in text
    assert "later.json is damaged, or was written by a later version" in text


def test_code_is_not_run_again_from_a_kept_conversation(shop):
    shop.call("query_metric", splits=["region"])
    again = KeptAnswer.of(shop.call("run_python", code="result = r1")).again(shop.anew())
    assert (again.steps, again.notes) == ((), (NOT_RUN_AGAIN,))


def test_a_shared_server_writes_no_conversation(archive, monkeypatch):
    monkeypatch.delenv("ANALYST_LOCAL")
    app = conversation("Revenue by region in 2025")
    assert not archive.folder.exists()
    assert "Earlier conversations" not in [button.label for button in app.button]


@pytest.mark.browser
def test_a_reload_keeps_the_upload_and_the_conversation_and_a_copied_link_reaches_neither(
    server, browser, page, tmp_path
):
    file = tmp_path / "secret_sales.csv"
    file.write_text("Date,Region,Revenue\n2025-01-05,Atlantis,4100\n2025-02-05,Lemuria,200\n2025-03-05,Atlantis,23\n")
    page.goto(f"{server}/Data?data=retailer")
    page.locator("input[type=file]").first.set_input_files(file)
    page.wait_for_url("**data=own*")
    page.get_by_test_id("stSidebarNav").get_by_role("link", name="Ask").click()
    for question in ("Revenue by month", "Revenue by region"):
        settle(page)
        page.get_by_test_id("stChatInputTextArea").fill(question)
        page.keyboard.press("Enter")
        page.get_by_text(f"Read as: {question}").wait_for()
    for _ in range(2):
        page.reload()
        settle(page)
        expect(page.locator("h3").first).to_contain_text("4,123")
        expect(page.get_by_test_id("stExpander").filter(has_text="Revenue by month")).to_be_visible()

    for other in (new_page(browser), page.context.new_page()):  # another visitor, and another tab
        other.goto(page.url)
        settle(other)
        text = other.get_by_test_id("stMain").inner_text()
        assert "is no longer here" in text
        assert "Atlantis" not in text
