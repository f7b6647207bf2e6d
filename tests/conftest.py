"""Fixtures for every test. No test reaches a provider or the internet, or writes outside a scratch folder."""

import os
import tempfile
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from analyst import Analyst
from analyst.datasets.registry import open_dataset
from tests.briefing.servers import PASSWORD, SECRET_PATH, Smtp, Webhook, serving

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=60, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

NOWHERE = "http://127.0.0.1:0"  # no server can listen on port 0


@pytest.fixture(scope="session", autouse=True)
def scratch_environment():
    with tempfile.TemporaryDirectory() as home, pytest.MonkeyPatch.context() as patch:
        for name in list(os.environ):
            if name.endswith("_API_KEY") or (name.startswith("ANALYST_") and not name.endswith("_DIR")):
                patch.delenv(name)
        patch.setenv("ANALYST_HOME", home)
        for name in ("ANALYST_ADVENTUREWORKS_URL", "ANALYST_ONLINE_RETAIL_URL", "GROQ_API_BASE", "OPENAI_BASE_URL"):
            patch.setenv(name, NOWHERE)
        yield


@pytest.fixture(scope="session")
def adventureworks_dir():
    folder = os.environ.get("ANALYST_ADVENTUREWORKS_DIR")
    if not folder:
        pytest.skip("needs Microsoft's files: set ANALYST_ADVENTUREWORKS_DIR")
    return Path(folder)


@pytest.fixture(scope="session")
def adventureworks(adventureworks_dir):
    return open_dataset("adventureworks")


@pytest.fixture(scope="session")
def online_retail():
    if not os.environ.get("ANALYST_ONLINE_RETAIL_DIR"):
        pytest.skip("needs UCI's Online Retail II: set ANALYST_ONLINE_RETAIL_DIR")
    return open_dataset("online_retail")


@pytest.fixture(scope="session")
def retailer():
    return open_dataset("retailer")


@pytest.fixture
def aw(adventureworks):
    """A new conversation about AdventureWorks."""
    return Analyst(adventureworks, planner="builtin")


@pytest.fixture
def shop(retailer):
    """A new conversation about the made-up retailer."""
    return Analyst(retailer, planner="builtin")


@pytest.fixture
def smtp(monkeypatch):
    with serving(Smtp, password=PASSWORD, tls=None, tls_first=False) as server:
        settings = {"HOST": "127.0.0.1", "PORT": server.port, "FROM": "Sales Desk <desk@shop.example>"}
        for name, value in (settings | {"USER": "desk", "PASSWORD": PASSWORD}).items():
            monkeypatch.setenv(f"ANALYST_SMTP_{name}", str(value))
        yield server


@pytest.fixture
def hook():
    with serving(Webhook, status=200) as server:
        server.url = f"http://127.0.0.1:{server.port}{SECRET_PATH}"
        yield server
