import os
import threading
import zipfile
from datetime import datetime
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from analyst import Analyst
from analyst.datasets.bundled.online_retail import COLUMNS
from analyst.errors import BadData
from tests.files.making import answer, split, total, workbook

TWICE = [536365, "85123A", "HEART ", 2, datetime(2010, 12, 1, 8, 26), 2.5, 17850, "United Kingdom"]
SHEETS = {
    "Year 2009-2010": [
        list(COLUMNS),
        [489434, 85048, "BALL", 10, datetime(2010, 11, 1), 1, None, "EIRE"],
        TWICE,
        TWICE,
    ],
    "Year 2010-2011": [
        list(COLUMNS),
        TWICE,
        TWICE,
        ["C536379", "85123a", "damaged", -1, datetime(2010, 12, 20), 2.5, 17850, "United Kingdom"],
        [536380, "POST", "POSTAGE", 1, datetime(2011, 1, 4), 40, 17850, "EIRE"],
    ],
}


@pytest.fixture
def site(tmp_path, monkeypatch):
    """A folder that is served on loopback in place of UCI."""
    server = HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path))
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    monkeypatch.delenv("ANALYST_ONLINE_RETAIL_DIR", raising=False)
    monkeypatch.setenv("ANALYST_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("ANALYST_ONLINE_RETAIL_URL", f"http://127.0.0.1:{server.server_port}/retail.zip")
    yield tmp_path
    server.shutdown()
    server.server_close()


def test_the_download_is_built_with_its_overlap_counted_once(site):
    with zipfile.ZipFile(site / "retail.zip", "w") as archive:
        archive.write(workbook(site, SHEETS), "online_retail_II.xlsx")
    assert split("online_retail", "product") == {"BALL": 10, "HEART": 7.5, "(none)": 40}
    assert total("online_retail", "returns") == 2.5
    assert answer("online_retail", "margin")["status"] == "not_in_data"


def test_a_failed_download_says_why_and_leaves_nothing(site):
    with pytest.raises(BadData, match=r"404.*ANALYST_ONLINE_RETAIL_DIR"):
        Analyst("online_retail")
    (site / "retail.zip").write_text("<html>Sign in</html>")
    with pytest.raises(BadData, match="not the published file"):
        Analyst("online_retail")
    assert not list((site / "home").rglob("*.zip*"))


@pytest.mark.skipif(not os.environ.get("ANALYST_ONLINE_RETAIL_DIR"), reason="set ANALYST_ONLINE_RETAIL_DIR")
@pytest.mark.slow
def test_the_real_totals():
    figures = {
        "lines": 1_044_847,
        "revenue": 18_909_744.118,
        "orders": 53_628,
        "cancelled_orders": 8_292,
        "cancellations": 1_465_303.66,
    }
    assert {name: total("online_retail", name) for name in figures} == pytest.approx(figures, abs=0.005)
    assert total("online_retail", period="2010-12") == pytest.approx(748_957.02, abs=0.005)
    leaders = {"United Kingdom": 7_799_881.953, "EIRE": 336_869.46, "Netherlands": 257_250.56}
    assert split("online_retail", "country", period="2010", limit=3) == pytest.approx(leaders, abs=0.005)
