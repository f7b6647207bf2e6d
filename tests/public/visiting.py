"""What a visitor does in a browser. Each waits for the page to settle."""

from playwright.sync_api import expect

from tests.browser import settle

expect.set_options(timeout=60_000)  # a first import or a first build can outlast the usual five seconds


def visit(page, address):
    page.goto(address)
    settle(page)


def click(page, name, role="button"):
    page.get_by_role(role, name=name).first.click()
    settle(page)


def go(page, screen):
    page.get_by_test_id("stSidebarNav").get_by_role("link", name=screen).click()
    settle(page)


def ask(page, question):
    page.get_by_test_id("stChatInputTextArea").last.fill(question)
    page.keyboard.press("Enter")
    settle(page)
