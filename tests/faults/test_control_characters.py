"""A name with characters that XML, mail or a terminal forbid, in every output. None may stop the process."""

import io
import json
import re
import zipfile
from xml.etree import ElementTree

import pytest
import requests
from typer.testing import CliRunner

from analyst.answers.exports import answer_excel
from analyst.answers.terminal import as_text
from analyst.briefing.delivery.mail import send_email
from analyst.cli import app
from analyst.planners.replay import record
from analyst.semantic.query import Filter
from tests.briefing.conftest import days, wobble
from tests.briefing.servers import Smtp, serving
from tests.interfaces.test_serving import serving as serving_http
from tests.small import small_analyst

ODD, TWIN = "Od\x01d\x0b\x1b[31m\x7f\x85\ufffe\uffff", "Od\x02d\x0b\x1b[31m\x7f\x85\ufffe\uffff"
STEERING = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]")
BY_SHOP = {"splits": "shop", "grain": "week"}


@pytest.fixture(scope="module")
def analyst(tmp_path_factory):
    rows = [
        (str(day), shop, 1000.0 + wobble(day) + 900 * (shop == ODD and number >= 63))
        for number, day in enumerate(days(70))
        for shop in (ODD, TWIN, "North")
    ]
    return small_analyst(tmp_path_factory.mktemp("odd"), "date shop revenue", rows)


def test_the_server_draws_the_chart_and_keeps_such_names_apart(analyst):
    with serving_http(analyst.dataset) as address:
        svg, png = (requests.post(f"{address}/tools/query_metric?format={f}", json=BY_SHOP) for f in ("svg", "png"))
    labels = {element.text for element in ElementTree.fromstring(svg.content).iter() if element.text}
    assert len({label for label in labels if label.startswith("Od")}) == 2
    assert png.content.startswith(b"\x89PNG")


def test_a_site_is_written(analyst, tmp_path):
    recording = tmp_path / "odd.json"
    recording.write_bytes(record([analyst.call("query_metric", **BY_SHOP)], analyst.dataset.model))
    result = CliRunner().invoke(app, ["site", str(recording), "--output", str(tmp_path / "site")])
    assert result.exit_code == 0, result.output
    page = (tmp_path / "site" / "replay-1.html").read_text("utf-8")
    assert "<svg" in page and "North" in page


def test_a_workbook_is_well_formed_and_a_terminal_is_not_steered(analyst):
    answer = analyst.call("query_metric", splits="shop", filters={"shop": [ODD, "North"]})
    assert answer.tables[0].values("shop") == [ODD, "North"]
    book = zipfile.ZipFile(io.BytesIO(answer_excel(answer)))
    texts = [text for name in book.namelist() for text in ElementTree.fromstring(book.read(name)).itertext()]
    assert any(text.startswith("Od_x0001_d") for text in texts)
    assert not STEERING.search(as_text(answer))


@pytest.mark.parametrize("only", [(), (Filter("shop", (ODD,)),)], ids=["as the driver", "as the slice"])
def test_a_briefing_is_written_and_mailed(analyst, only, monkeypatch):
    briefing = analyst.briefing(only=only)
    assert ODD in " ".join([briefing.headline, *briefing.changes])
    assert briefing.render("pdf").startswith(b"%PDF")
    assert json.loads(briefing.render("json"))["headline"] == briefing.headline
    assert not any(STEERING.search(briefing.render(ending).decode()) for ending in ("html", "md"))
    with serving(Smtp, password="", tls=None, tls_first=False) as server:
        for name, value in {"HOST": "127.0.0.1", "PORT": server.port, "FROM": "desk@shop.example"}.items():
            monkeypatch.setenv(f"ANALYST_SMTP_{name}", str(value))
        send_email(briefing, ["a@shop.example"])
    [(_, message, _)] = server.received
    assert not STEERING.search(message["Subject"] + message.get_body(["plain"]).get_content())


def test_half_a_character_in_a_request_is_no_server_error(analyst):
    bodies = {"tools/query_metric": {"filters": {"shop": "North\ud800"}}, "ask": {"question": "Revenue for \ud800"}}
    with serving_http(analyst.dataset) as address:
        for path, body in bodies.items():
            reply = requests.post(f"{address}/{path}", json=body)
            assert (reply.status_code, "half of a Unicode character" in reply.text) == (422, True)
