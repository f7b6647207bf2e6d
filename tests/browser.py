"""A real server on loopback, and headless Chromium to drive it. Import the fixtures that a test module needs."""

import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest

from analyst.settings import app_root

QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]
START_SECONDS = 60


@contextmanager
def serve(env=None, root=None):
    """The address of the app, started afresh with `env` added to the environment."""
    with started(sys.executable, root or app_root(), {**os.environ, **(env or {})}) as (address, _):
        yield address


@contextmanager
def started(python, root, env, **popen):
    """The app's address and its process."""
    port = free_port()
    options = ["--server.address=127.0.0.1", f"--server.port={port}", "--server.headless=true"]
    command = [python, "-m", "streamlit", "run", "streamlit_app.py", *options]
    process = subprocess.Popen(command, cwd=root, env=env, stdout=subprocess.DEVNULL, **popen)
    try:
        wait_for(port, process)
        yield f"http://127.0.0.1:{port}", process
    finally:
        process.kill()
        process.wait()


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_for(port, process):
    deadline = time.monotonic() + START_SECONDS
    while process.poll() is None and time.monotonic() < deadline:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.05)
    raise RuntimeError("the app did not start")


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)


def new_page(browser, width=1440, height=1000, **options):
    """A page in a browser session of its own."""
    page = browser.new_context(viewport={"width": width, "height": height}, **options).new_page()
    page.set_default_timeout(60_000)
    return page


def settle(page):
    """Wait until the script has finished and everything that it sent has been drawn."""
    idle = """() => document.querySelector('[data-testid=stApp][data-test-script-state=notRunning] h1')
        && !document.querySelector('[data-stale=true], [data-testid=stSkeleton]')"""
    for _ in range(2):  # a click may be followed by a second run
        page.wait_for_timeout(300)
        page.wait_for_function(idle)


@pytest.fixture(scope="module")
def server():
    with serve() as address:
        yield address


@pytest.fixture(scope="module")
def browser():
    if not shutil.which("chromium"):
        pytest.skip("needs Chromium")
    with chromium() as launched:
        yield launched


@pytest.fixture
def page(browser):
    opened = new_page(browser)
    yield opened
    opened.context.close()
