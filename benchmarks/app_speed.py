"""How quick the app is in a real browser, on AdventureWorks: `python -m benchmarks.app_speed`.

A click's time runs from the browser's message to the server's last reply, so it is more than server time.
"""

import statistics
import time
from collections.abc import Callable
from typing import NamedTuple

import psutil
from playwright.sync_api import Browser, Page

from analyst.datasets.registry import open_dataset
from tests.browser import chromium, new_page, serve, settle

ROUNDS = 5
QUESTIONS = 45


class Timing(NamedTuple):
    wall: float
    cpu: float  # the server's, which a busy machine hardly changes


def server_cpu() -> float:
    [server] = [child for child in psutil.Process().children() if "streamlit" in child.cmdline()]
    return sum(server.cpu_times()[:2])


class Stopwatch:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.sent: list[float] = []
        self.received: list[float] = []
        session = page.context.new_cdp_session(page)
        session.send("Network.enable")
        session.on("Network.webSocketFrameSent", lambda event: self.sent.append(event["timestamp"]))
        session.on("Network.webSocketFrameReceived", lambda event: self.received.append(event["timestamp"]))

    def time(self, act: Callable[[], object]) -> Timing:
        self.sent.clear()
        before = server_cpu()
        act()
        settle(self.page)
        return Timing(self.received[-1] - self.sent[0], server_cpu() - before)


def cold_start(browser: Browser) -> Timing:
    """From starting the process to Home's figures and question box on screen."""
    page, started = new_page(browser), time.perf_counter()
    with serve() as address:
        page.goto(f"{address}/?data=adventureworks")
        page.get_by_test_id("stMetricValue").first.wait_for()
        page.get_by_test_id("stChatInputTextArea").wait_for()
        timing = Timing(time.perf_counter() - started, server_cpu())
    page.context.close()
    return timing


def drill_clicks(watch: Stopwatch, address: str) -> list[Timing]:
    """From territory group down to order lines."""
    watch.page.goto(f"{address}/Explore?data=adventureworks")
    settle(watch.page)
    bar = watch.page.locator("[data-testid=stVegaLiteChart] .mark-rect path").first
    return [watch.time(bar.click) for _ in range(4)]


def ask(watch: Stopwatch, question: str) -> Timing:
    watch.page.get_by_test_id("stChatInputTextArea").fill(question)
    return watch.time(lambda: watch.page.keyboard.press("Enter"))


def report(what: str, timings: list[Timing]) -> None:
    wall, cpu = (
        "median {:,.0f} ms ({:,.0f} to {:,.0f})".format(
            *(1000 * pick(seconds) for pick in (statistics.median, min, max))
        )
        for seconds in zip(*timings, strict=True)
    )
    print(f"{what}, {len(timings)} runs: {wall}; server CPU {cpu}", flush=True)


def main() -> None:
    open_dataset("adventureworks")  # built once, before any timing
    with chromium() as browser:
        report("Cold start to a usable Home", [cold_start(browser) for _ in range(ROUNDS)])
        with serve() as address:
            watch = Stopwatch(new_page(browser))
            drill_clicks(watch, address)
            report("A drill click", [seconds for _ in range(ROUNDS) for seconds in drill_clicks(watch, address)])
            watch.page.goto(f"{address}/Ask?data=adventureworks")
            settle(watch.page)
            report("An answer of 19,119 rows", [ask(watch, "Revenue for every customer") for _ in range(ROUNDS)])
            asked = [ask(watch, "Revenue by territory last year") for _ in range(QUESTIONS)]
            report(f"An answer after {QUESTIONS} others", asked[-ROUNDS:])


if __name__ == "__main__":
    main()
