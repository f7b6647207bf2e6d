"""`analyst serve` and `analyst mcp`, through real clients."""

import io
import os
import socket
import sys
import threading
import zipfile
from contextlib import contextmanager

import anyio
import pytest
import requests
import uvicorn
from mcp import Client, StdioServerParameters
from typer.testing import CliRunner

from analyst import Analyst
from analyst.cli import app
from analyst.serving.http import http_app
from analyst.tools.toolbox import tool_names

QUESTION = {"question": "Revenue by region in 2025"}
TOKEN = "a-secret-of-enough-length"


def serving(dataset, token=""):
    return serving_app(http_app(lambda: Analyst(dataset, "builtin"), token))


@contextmanager
def serving_app(application):
    config = uvicorn.Config(application, log_level="error")
    server = uvicorn.Server(config)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        server.should_exit = True
        thread.join()


@pytest.fixture(scope="module")
def api(retailer):
    with serving(retailer) as address:
        yield address


@pytest.fixture(scope="module")
def by_region(retailer):
    rows = retailer.engine.run("SELECT region, sum(revenue) FROM sales WHERE year(date) = 2025 GROUP BY 1").rows
    return pytest.approx(dict(rows))


def test_a_follow_up_builds_on_its_own_conversation_only(api, by_region):
    first = requests.post(f"{api}/ask", json=QUESTION).json()
    assert dict(first["tables"][0]["rows"]) == by_region
    requests.post(f"{api}/ask", json={"question": "Units by category in 2024"})
    follow_up = {"question": "and by channel?", "conversation": first["conversation"]}
    assert requests.post(f"{api}/ask", json=follow_up).json()["reading"] == "Revenue by channel, 2025"
    assert requests.post(f"{api}/ask", json={**follow_up, "conversation": "guessed"}).status_code == 404


def test_tools_run_under_the_same_guard(api, by_region):
    answer = requests.post(f"{api}/tools/query_metric", json={"splits": ["region"], "period": "2025"}).json()
    assert dict(answer["tables"][0]["rows"]) == by_region
    assert requests.post(f"{api}/tools/get_schema").json()["status"] == "answered"
    assert requests.post(f"{api}/tools/run_sql", json={"query": "DELETE FROM sales"}).json()["status"] == "refused"


def test_an_answer_comes_as_a_workbook_or_a_chart(api):
    workbook = requests.post(f"{api}/ask?format=xlsx", json=QUESTION).content
    assert b"SELECT" in zipfile.ZipFile(io.BytesIO(workbook)).read("xl/sharedStrings.xml")
    assert "North" in requests.post(f"{api}/ask?format=svg", json=QUESTION).text
    assert requests.post(f"{api}/ask?format=png", json={"question": "Revenue in 2025"}).status_code == 422


def test_the_briefing_comes_in_its_formats(api):
    assert "North" in requests.get(f"{api}/briefing?period=2026-05&only=North&format=md").text
    assert requests.get(f"{api}/briefing?format=pdf").content.startswith(b"%PDF")
    missing = requests.get(f"{api}/briefing?period=soonish")
    assert missing.status_code == 422
    assert "soonish" in missing.json()["detail"]


def test_the_description_and_the_reference_cover_every_tool(api):
    paths, page = requests.get(f"{api}/openapi.json").json()["paths"], requests.get(api).text
    for name in tool_names():
        assert f"/tools/{name}" in paths
        assert f"POST /tools/{name}" in page
    assert (
        "splits"
        in paths["/tools/query_metric"]["post"]["requestBody"]["content"]["application/json"]["schema"]["properties"]
    )


@pytest.mark.parametrize("headers", [{"Host": "elsewhere.example"}, {"Origin": "https://elsewhere.example"}])
def test_a_web_page_cannot_use_the_loopback_api(api, headers):
    assert requests.post(f"{api}/ask", json=QUESTION, headers=headers).status_code == 403


def test_bad_requests_are_refused(api):
    assert requests.post(f"{api}/ask", json={"question": "x" * 300_000}).status_code == 413
    assert requests.post(f"{api}/ask", json={"query": "revenue"}).status_code == 422


def test_a_token_is_needed_once_one_is_set(retailer):
    with serving(retailer, TOKEN) as address:
        sent = [{}, {"Authorization": "Bearer wrong"}, {"Authorization": f"Bearer {TOKEN}"}]
        codes = [requests.post(f"{address}/ask", json=QUESTION, headers=headers).status_code for headers in sent]
    assert codes == [401, 401, 200]


def test_it_will_not_listen_beyond_loopback_without_a_token(monkeypatch):
    monkeypatch.setattr(uvicorn, "run", lambda *_, **__: pytest.fail("it started to listen"))
    result = CliRunner().invoke(app, ["serve", "--host", "0.0.0.0", "--data", "retailer"])
    assert result.exit_code == 1
    assert "ANALYST_API_TOKEN" in result.stderr


def test_an_mcp_client_gets_the_tools_and_their_answers(retailer, by_region):
    command = StdioServerParameters(
        command=sys.executable, args=["-m", "analyst", "mcp", "--data", "retailer"], env=dict(os.environ)
    )

    async def converse():
        async with Client(command) as client:
            return (
                await client.list_tools(),
                await client.call_tool("ask", QUESTION),
                await client.call_tool("query_metric", {"splits": ["customer"]}),
                await client.call_tool("query_metric", {"metrics": ["revnue"]}),
                await client.call_tool("briefing", {"period": "2026-05"}),
            )

    menu, answer, long, mistake, briefing = anyio.run(converse)
    assert {tool.name for tool in menu.tools} >= {"ask", *tool_names()}
    assert dict(answer.structured_content["tables"][0]["rows"]) == by_region
    assert len(long.structured_content["tables"][0]["rows"]) == 200
    assert "shortened" in long.structured_content["notes"][-1]
    assert "May 2026" in briefing.content[0].text
    assert mistake.is_error
    assert "revenue" in mistake.content[0].text
