"""The public demo as a host would run it: the last commit, only requirements.txt, no root, and nowhere to write."""

# ruff: noqa: F811

import json
import os
import shutil
import subprocess
import sys
import tempfile
import threading
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import pytest
from playwright.sync_api import expect

from analyst.settings import app_root
from analyst.ui.navigation import SCREENS
from tests.browser import browser, new_page, page, settle, started  # noqa: F401
from tests.conftest import NOWHERE
from tests.provider import provider  # noqa: F401
from tests.public.visiting import ask, click, go, visit

pytestmark = [pytest.mark.browser, pytest.mark.skipif(sys.platform != "linux", reason="rehearses a Linux host")]

NOBODY = 65534
MEMORY_MB = 1024
ORDERS = b"date,region,revenue\n2025-01-05,Zanzibar,10\n2025-02-06,Zanzibar,20\n2025-03-07,Tromso,40\n"
PROBLEMS = "[data-testid=stException], [data-testid=stAlertContentError]"


@pytest.fixture(scope="module")
def host():
    """A folder with `app`, a clone, and `venv`."""
    if not (shutil.which("git") and (app_root() / ".git").exists()):
        pytest.skip("needs a git checkout")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        folder.chmod(0o755)
        subprocess.run(["git", "clone", "--quiet", app_root(), folder / "app"], check=True)
        subprocess.run([_hosts_python(), "-m", "venv", "--without-pip", folder / "venv"], check=True)
        python = ["--python", folder / "venv/bin/python"]
        pip = (
            ["uv", "pip", "install", "--link-mode=copy", *python]
            if shutil.which("uv")
            else [sys.executable, "-m", "pip", *python, "install"]
        )
        subprocess.run([*pip, "--quiet", "-r", folder / "app/requirements.txt"], check=True)
        (folder / "app/.streamlit/secrets.toml").touch()
        subprocess.run(["chmod", "-R", "a+rX,a-w", folder / "app"], check=True)
        yield folder


def _hosts_python():
    """Root's own Python may be out of an unprivileged user's reach, so root uses the system's."""
    python = shutil.which("python3", path=os.defpath) if os.geteuid() == 0 else sys.executable
    if not python or subprocess.call([python, "-c", "import sys; sys.exit(sys.version_info < (3, 11))"]):
        pytest.skip("needs a Python 3.11 that every user can run")
    return python


@contextmanager
def deployed(host, tables="", **secrets):
    """Every setting is given only as a secret. Yields the address and the process."""
    file = host / "app/.streamlit/secrets.toml"
    file.chmod(0o644)
    secrets = {"ANALYST_ADVENTUREWORKS_URL": NOWHERE, "ANALYST_ONLINE_RETAIL_URL": NOWHERE, **secrets}
    file.write_text("".join(f"{name} = {json.dumps(str(value))}\n" for name, value in secrets.items()) + tables)
    file.chmod(0o444)
    user = {"user": NOBODY, "group": NOBODY, "extra_groups": []} if os.geteuid() == 0 else {}
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch).chmod(0o777)
        env = {"PATH": os.defpath, "HOME": "/nonexistent", "TMPDIR": scratch}
        with started(host / "venv/bin/python", host / "app", env, **user) as running:
            yield running


@contextmanager
def peak_memory(process):
    """Yields a list of samples in MB, of the process with its children. A page that they share counts once."""
    samples, done = [], threading.Event()

    def sample():
        while not done.wait(0.1):
            with suppress(psutil.Error):
                family = [psutil.Process(process.pid), *psutil.Process(process.pid).children(recursive=True)]
                samples.append(sum(_megabytes(member.pid) for member in family))

    threading.Thread(target=sample, daemon=True).start()
    try:
        yield samples
    finally:
        done.set()


def _megabytes(pid):
    process = psutil.Process(pid)
    try:
        return process.memory_full_info().pss / 2**20
    except psutil.AccessDenied:  # the resident size is never less
        return process.memory_info().rss / 2**20


def get_help_from_a_model(page):
    click(page, "Help")
    page.get_by_role("button", name="How do I upload my own data?").click()
    page.get_by_text("Written by a model").wait_for(timeout=300_000)  # LiteLLM loads, with no bytecode to help it
    settle(page)
    page.get_by_role("dialog").get_by_role("button", name="Close").click()
    expect(page.get_by_role("dialog")).to_have_count(0)


@pytest.mark.parametrize("title", ["AdventureWorks", "Made-up retailer"])
def test_every_page_works_from_a_cold_link(host, browser, request, title):
    secrets = {}
    if title == "AdventureWorks":
        folder = shutil.copytree(request.getfixturevalue("adventureworks_dir"), host / "files", dirs_exist_ok=True)
        secrets["ANALYST_ADVENTUREWORKS_DIR"] = folder
    with deployed(host, **secrets) as (address, _):
        for screen in reversed(SCREENS.values()):  # Home last, so that it prepares nothing for the others
            page = new_page(browser)
            visit(page, f"{address}/{screen.url_path}")
            expect(page.get_by_text(screen.purpose).first).to_be_visible()
            expect(page.get_by_role("button", name="Explain this page")).to_be_visible()
            assert page.locator(PROBLEMS).all_inner_texts() == [], screen.name
            if screen.opens_data:
                assert title in page.get_by_role("combobox", name="Data set").input_value(), screen.name
            page.context.close()


def test_two_visitors_share_nothing_and_cannot_reach_the_server(host, browser, provider):
    own_key = "gsk_first_visitors_own_key"
    provider.script("Use the Data screen [1].")
    with deployed(host, **provider.settings | {"GROQ_API_KEY": "gsk_the_operators_key"}) as (address, _):
        first, second, received = new_page(browser), new_page(browser), []
        second.on("websocket", lambda socket: socket.on("framereceived", lambda frame: received.append(frame)))
        visit(second, f"{address}/Ask?data=retailer")
        visit(first, f"{address}/Anomalies?data=retailer")
        first.get_by_text("Plant an anomaly").click()
        click(first, "Plant and scan")
        expect(first.get_by_text("Planted on a private copy")).to_be_visible()
        first.get_by_text("Model and key").click()
        first.get_by_label("Your own key").fill(own_key)
        click(first, "Use this key")
        go(first, "Data")
        first.locator("input[type=file]").first.set_input_files(
            {"name": "secretorders.csv", "mimeType": "text/csv", "buffer": ORDERS}
        )
        click(first, "Keep or remove", "tab")
        expect(first.get_by_role("button", name="Save")).to_have_count(0)
        go(first, "Ask")
        ask(first, "Revenue in Zanzibar")
        expect(first.locator("h3").first).to_contain_text("30.00")
        for visitor in (first, second):
            get_help_from_a_model(visitor)
        assert [request.key for request in provider.requests] == [own_key, "gsk_the_operators_key"]

        go(second, "Anomalies")
        seen = b"".join(frame for frame in received if isinstance(frame, bytes))
        assert b"Plant an anomaly" in seen
        for private in ("gsk_", "Zanzibar", "secretorders", "Planted on a private copy", "Traceback"):
            assert private.encode() not in seen
        refusals = {
            "own:secretorders": "is no longer here",
            host / "app/requirements.txt": "There is no data set called",
        }
        for data, refusal in refusals.items():
            visit(second, f"{address}/Ask?data={data}")
            expect(second.locator(PROBLEMS)).to_contain_text(refusal)


def test_an_allowance_given_as_a_secret_holds_on_a_cold_link(host, page, provider):
    with deployed(host, ANALYST_SESSION_TOKENS=7, **provider.settings) as (address, _):
        visit(page, f"{address}/Ask?data=retailer")
        expect(page.get_by_text("allowance of 7 tokens is spent")).to_be_visible()


def test_sign_in_covers_every_page(host, page):
    with deployed(host, '[auth]\ncookie_secret = "made up for this test"\n') as (address, _):
        for screen in reversed(SCREENS.values()):
            visit(page, f"{address}/{screen.url_path}?data=retailer")
            buttons = page.get_by_test_id("stMain").get_by_role("button")
            expect(buttons).to_have_count(1)
            expect(buttons).to_contain_text("Sign in")


def test_a_whole_demo_fits_in_a_gigabyte(host, page, provider, adventureworks_dir):
    files = shutil.copytree(adventureworks_dir, host / "files", dirs_exist_ok=True)
    provider.script("Use the Data screen [1].")
    page.set_default_timeout(300_000)
    with (
        deployed(host, ANALYST_ADVENTUREWORKS_DIR=files, **provider.settings) as (address, process),
        peak_memory(process) as samples,
    ):
        visit(page, f"{address}/Tour")
        get_help_from_a_model(page)
        with page.expect_download():
            click(page, "PNG")
        for _ in range(4):
            click(page, "Next")
        expect(page.get_by_text("traps held")).to_be_visible()
        failed_traps = page.get_by_test_id("stMain").locator("p", has_text="Failed").all_inner_texts()
        click(page, "Next")
        expect(page.get_by_text("The scan found it")).to_be_visible()
        click(page, "Next")
        with page.expect_download():
            click(page, "PDF")
        for screen in SCREENS:
            go(page, screen)
            assert page.locator(PROBLEMS).all_inner_texts() == [], screen
    print(f"Peak memory with child processes: {max(samples):,.0f} MB; at the end: {samples[-1]:,.0f} MB")
    assert max(samples) < MEMORY_MB
    assert failed_traps == []
