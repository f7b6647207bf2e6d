"""The product, installed outside the checkout. Its dependencies are borrowed from this environment, to save minutes."""

import json
import shutil
import site
import socket
import subprocess
import sys
import tomllib
import venv
from pathlib import Path

import psutil
import pytest
from packaging.requirements import Requirement

from tests.browser import browser, page, settle  # noqa: F401
from tests.browser import wait_for as wait_for_port

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
PINS = [Requirement(line) for line in (ROOT / "requirements.txt").read_text("utf-8").splitlines()]


def test_the_pins_satisfy_what_the_project_and_its_warehouses_need():
    extras = PROJECT["optional-dependencies"]
    for declared in map(Requirement, [*PROJECT["dependencies"], *extras["postgres"], *extras["trino"]]):
        versions = [next(iter(pin.specifier)).version for pin in PINS if pin.name == declared.name]
        assert versions, f"{declared.name} is not pinned: run make lock"
        assert all(version in declared.specifier for version in versions)


@pytest.mark.parametrize(("system", "machine"), [("darwin", "x86_64"), ("darwin", "arm64"), ("linux", "x86_64")])
def test_only_an_intel_mac_goes_without_sign_in(system, machine):
    def wanted(requirements):
        host = {"sys_platform": system, "platform_machine": machine}
        return [one for one in requirements if not one.marker or one.marker.evaluate(host)]

    has_sign_in = (system, machine) != ("darwin", "x86_64")
    assert any(pin.name == "cryptography" for pin in wanted(PINS)) == has_sign_in
    assert any("auth" in one.extras for one in wanted(map(Requirement, PROJECT["dependencies"]))) == has_sign_in


def run(*command, **options):
    return subprocess.run(list(map(str, command)), check=True, capture_output=True, text=True, **options).stdout


@pytest.fixture(scope="module", params=["a wheel", "a git URL"])
def installed(request, tmp_path_factory):
    """The `analyst` command of a new environment."""
    folder = tmp_path_factory.mktemp("installed")
    source = f"git+{ROOT.as_uri()}"
    if request.param == "a wheel":
        run(sys.executable, "-m", "build", "--wheel", "--outdir", folder, ROOT)
        [source] = folder.glob("*.whl")
    elif not (shutil.which("git") and (ROOT / ".git").exists()):
        pytest.skip("needs a git checkout")
    venv.create(folder / "venv", with_pip=True)
    python = folder / "venv" / "bin" / "python"
    run(python, "-m", "pip", "install", "--no-deps", source)
    packages = Path(run(python, "-c", "import site; print(site.getsitepackages()[0])").strip())
    (packages / "borrowed.pth").write_text(site.getsitepackages()[0])
    assert run(python, "-c", "import analyst; print(analyst.__file__)", cwd=folder).startswith(str(packages))
    return python.with_name("analyst")


@pytest.mark.slow
def test_ask_works_outside_the_checkout(installed, tmp_path, retailer):
    answer = json.loads(run(installed, "ask", "Total revenue", "--data", "retailer", "--json", cwd=tmp_path))
    assert answer["tables"][0]["rows"][0] == pytest.approx(
        retailer.engine.run("SELECT sum(revenue) FROM sales").rows[0]
    )


@pytest.mark.slow
def test_the_app_works_outside_the_checkout_and_listens_on_loopback_only(installed, tmp_path, page):  # noqa: F811
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    app = subprocess.Popen([installed, "app", f"--port={port}", "--no-browser"], cwd=tmp_path)
    try:
        wait_for_port(port, app)
        listening = {c.laddr.ip for c in psutil.Process(app.pid).net_connections() if c.status == psutil.CONN_LISTEN}
        assert listening <= {"127.0.0.1", "::1"}
        page.goto(f"http://127.0.0.1:{port}/Ask?data=retailer")
        page.get_by_role("button", name="What were total sales by region last year?").click()
        page.get_by_text("had the highest revenue in 2025").wait_for()
        settle(page)
        theme = tomllib.loads((ROOT / ".streamlit" / "config.toml").read_text())["theme"]["light"]
        drawn = page.evaluate("getComputedStyle(document.querySelector('[data-testid=stApp]')).color")
        assert drawn == "rgb({}, {}, {})".format(*bytes.fromhex(theme["textColor"][1:]))
    finally:
        app.kill()
        app.wait()
