"""How quick the app is in a real browser, on AdventureWorks: `python -m benchmarks.app_speed`.

A click's time runs from the browser's message to the server's last reply, so it is more than server time.
"""

import time
from collections.abc import Callable

from playwright.sync_api import Browser, Page

from analyst.datasets.registry import open_dataset
from benchmarks import servers
from benchmarks.timing import report
from tests.browser import chromium, new_page, settle

ROUNDS = 5
# Looked at on each frame. A locator's own wait looks only twice a second.
ALL_SHOWN = "ids => ids.every(id => document.querySelector(`[data-testid=${id}]`)?.checkVisibility())"


class Stopwatch:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.sent: list[float] = []
        self.received: list[float] = []
        session = page.context.new_cdp_session(page)
        session.send("Network.enable")
        session.on("Network.webSocketFrameSent", lambda event: self.sent.append(event["timestamp"]))
        session.on("Network.webSocketFrameReceived", lambda event: self.received.append(event["timestamp"]))

    def time(self, act: Callable[[], object]) -> float:
        self.sent.clear()
        act()
        settle(self.page)
        return self.received[-1] - self.sent[0]


def cold_start(browser: Browser) -> float:
    """From starting the process to Home's figures and question box on screen."""
    page, started = new_page(browser), time.perf_counter()
    with servers.app({}) as (address, _):
        page.goto(f"{address}/?data=adventureworks")
        page.wait_for_function(ALL_SHOWN, arg=["stMetricValue", "stChatInputTextArea"])
        seconds = time.perf_counter() - started
    page.context.close()
    return seconds


def drill_clicks(watch: Stopwatch, address: str) -> list[float]:
    """From territory group down to order lines."""
    watch.page.goto(f"{address}/Explore?data=adventureworks")
    settle(watch.page)
    bar = watch.page.locator("[data-testid=stVegaLiteChart] .mark-rect path").first
    return [watch.time(bar.click) for _ in range(4)]


def ask(watch: Stopwatch, question: str) -> float:
    watch.page.get_by_test_id("stChatInputTextArea").fill(question)
    return watch.time(lambda: watch.page.keyboard.press("Enter"))


def main() -> None:
    open_dataset("adventureworks")  # built once, before any timing
    with chromium() as browser:
        report("Cold start to a usable Home", [cold_start(browser) for _ in range(ROUNDS)])
        with servers.app({}) as (address, _):
            watch = Stopwatch(new_page(browser))
            drill_clicks(watch, address)
            report("A drill click", drill_clicks(watch, address))
            watch.page.goto(f"{address}/Ask?data=adventureworks")
            settle(watch.page)
            report("An answer of 19,119 rows", [ask(watch, "Revenue for every customer") for _ in range(ROUNDS)])


if __name__ == "__main__":
    main()
