"""The app in a real browser: clicks on charts, history, downloads, and text that must stay text."""

# ruff: noqa: F811

import json
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlencode, urlparse

import pytest
from playwright.sync_api import expect

from analyst.ui.navigation import SCREENS
from tests.browser import browser, new_page, page, serve, server, settle  # noqa: F401
from tests.provider import Slow, provider  # noqa: F401

pytestmark = pytest.mark.browser


def visit(page, address):
    page.goto(address)
    settle(page)


def linked(tool="query_metric", **arguments):
    return "/Ask?" + urlencode({"data": "retailer", "tool": tool, "with": json.dumps(arguments)})


def click_mark(page, name):
    page.locator(f'[data-testid=stVegaLiteChart] path[aria-label*="{name} ·"]').first.click()
    settle(page)


def click_first_row(page):
    grid = page.get_by_test_id("stDataFrame").first
    grid.scroll_into_view_if_needed()
    box = grid.bounding_box()
    page.mouse.click(box["x"] + 40, box["y"] + 50)
    settle(page)


def state(page):
    return parse_qs(urlparse(page.url).query)


def headline(page):
    return page.locator("h3").first


def test_clicks_lead_from_territory_to_order_lines_and_back(server, page, adventureworks):
    [(product, lines, revenue)] = adventureworks.engine.run(
        "SELECT product, count(*), sum(revenue) FROM sales WHERE territory = 'Northwest' AND category = 'Bikes'"
        " AND year(date) = 2024 GROUP BY 1 ORDER BY 3 DESC LIMIT 1"
    ).rows
    visit(page, f"{server}/Explore?data=adventureworks&period=2024&by=territory")
    click_mark(page, "Northwest")
    click_mark(page, "Bikes")
    click_first_row(page)
    expect(headline(page)).to_contain_text(f"{lines:,}, with revenue of ${revenue:,.2f}")
    assert state(page)["path"] == ["territory:Northwest", "category:Bikes", f"product:{product}"]
    deepest = page.url

    page.go_back()
    expect(page.get_by_text("Read as: Revenue by product for Northwest, Bikes, 2024")).to_be_visible()
    page.get_by_role("button", name="All revenue").click()
    expect(headline(page)).to_contain_text("Southwest had the highest revenue in 2024")
    settle(page)
    click_mark(page, "Northwest")  # the same bar works a second time
    assert state(page)["path"] == ["territory:Northwest"]

    with serve() as cold:
        visit(page, deepest.replace(server, cold))
        expect(headline(page)).to_contain_text(f"{lines:,}, with revenue of ${revenue:,.2f}")
        page.get_by_role("button", name="Bikes", exact=True).click()
        expect(page.get_by_text("Read as: Revenue by product for Northwest, Bikes, 2024")).to_be_visible()


def test_a_point_in_an_answer_drills_in_any_time_zone(server, browser):
    page = new_page(browser, timezone_id="Pacific/Pago_Pago")
    visit(page, server + linked(grain="month", period="2025"))
    click_mark(page, "Mar 2025")
    expect(page.get_by_text("Read as: Revenue by week, March 2025")).to_be_visible()
    page.go_back()
    expect(page.get_by_text("Read as: Revenue by month, 2025")).to_be_visible()


def test_a_keyboard_can_drill_and_ask_why(server, page):
    visit(page, f"{server}/Explore?data=retailer&metric=margin&period=2026-Q2&compare=previous&by=region")
    page.get_by_role("combobox", name="Drill into").focus()
    page.keyboard.type("North")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    settle(page)
    assert state(page)["path"] == ["region:North"]
    page.get_by_role("button", name="Why?").first.press("Enter")
    expect(page.get_by_role("dialog")).to_contain_text("Margin for North fell")


def test_exports_are_made_on_a_click(server, page):
    visit(page, server + linked(splits=["region"]))
    for label, start in {
        "CSV": b"\xef\xbb\xbfRegion,Revenue",
        "Excel": b"PK",
        "PNG": b"\x89PNG",
        "SVG": b"<svg",
    }.items():
        with page.expect_download() as download:
            page.get_by_test_id("stDownloadButton").get_by_text(label).click()
        assert download.value.path().read_bytes().startswith(start)


HOSTILE = [
    "$31.6M and $43.7M, $x$ $$y$$",
    "**a** _b_ `c` ~~d~~ [e](http://127.0.0.1:0/e) ![f](http://127.0.0.1:0/f.png) <b>g</b> &amp; \\ | #",
    "http://localhost/x www.example.invalid me@example.invalid <http://localhost>",
    ":red[a] :smile: :material/home: :material_home: :streamlit: 10:30 a:b :help[] -> <- <-> -- >= <= ~=",
    "1. first",
    "- item",
    "# title",
    "---",
]


def test_text_is_shown_exactly_as_written(browser, tmp_path):
    script = f"""
import streamlit as st
from analyst.ui.parts.text import plain
st.title("Text")
for text in {HOSTILE!r}:
    st.markdown(plain(text))
    st.markdown(f":gray[:small[{{plain(text)}}]]")
    st.button(plain(text))
"""
    (tmp_path / "streamlit_app.py").write_text(script)
    with serve({"STREAMLIT_BROWSER_GATHER_USAGE_STATS": "false"}, tmp_path) as address:
        page = new_page(browser)
        visit(page, address)
        drawn = page.locator("[data-testid=stMarkdown], [data-testid=stButton] button:visible")
        assert [text.strip() for text in drawn.all_inner_texts()] == [text for text in HOSTILE for _ in range(3)]
        assert drawn.locator("a, img, .katex, b, strong, em, code, li").count() == 0


@pytest.mark.parametrize("screen", SCREENS.values(), ids=lambda screen: screen.name)
def test_a_page_fits_a_phone_and_loads_nothing_from_elsewhere(server, browser, screen):
    page, elsewhere = new_page(browser, width=390, color_scheme="dark"), []
    page.route(
        lambda url: not url.startswith(server), lambda route: (elsewhere.append(route.request.url), route.abort())
    )
    visit(page, f"{server}/{screen.url_path}?data=retailer")
    assert page.get_by_test_id("stException").count() == 0
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth") <= 390
    assert elsewhere == []
    page.context.close()


def ask(page, question):
    page.get_by_test_id("stChatInputTextArea").fill(question)
    page.keyboard.press("Enter")


def test_a_slow_model_ticks_is_stopped_by_a_new_question_and_holds_up_nobody(browser, provider):
    provider.script(Slow(20))
    with serve() as address:
        mine, theirs = new_page(browser), new_page(browser)
        for session in (mine, theirs):
            visit(session, f"{address}/Ask?data=retailer")
        ask(mine, "Is the shape of our order book ergodic?")
        expect(mine.get_by_role("button", name="Stop", exact=False).last).to_be_visible(timeout=30_000)
        expect(mine.get_by_text(re.compile(r"^[2-9] s$"))).to_be_visible(timeout=30_000)
        ask(theirs, "Revenue by channel")
        expect(theirs.get_by_text("Read as: Revenue by channel")).to_be_visible(timeout=30_000)
        ask(mine, "Revenue by region")
        expect(mine.get_by_text("Read as: Revenue by region")).to_be_visible(timeout=30_000)
        expect(mine.get_by_text("Stopped, because you asked something else.").first).to_be_visible()
        assert "ergodic" not in theirs.content()


def test_the_first_visit_shows_the_download_and_falls_back_when_it_is_bad(browser, tmp_path):
    is_seen = threading.Event()

    class WrongFile(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.end_headers()
            for _ in range(240):
                self.wfile.write(bytes(300_000))
                if is_seen.wait(0.25):
                    return

    with ThreadingHTTPServer(("127.0.0.1", 0), WrongFile) as files:
        threading.Thread(target=files.serve_forever, daemon=True).start()
        env = {"ANALYST_ADVENTUREWORKS_URL": f"http://127.0.0.1:{files.server_port}", "ANALYST_ADVENTUREWORKS_DIR": ""}
        with serve(env | {"ANALYST_HOME": str(tmp_path)}) as address:
            page = new_page(browser)
            page.goto(f"{address}/Explore")
            page.get_by_test_id("stProgress").get_by_text("Downloading AdventureWorks").wait_for()
            is_seen.set()
            page.get_by_text("Read as: Revenue by region").wait_for()
            expect(page.get_by_text("AdventureWorks could not be downloaded")).to_be_visible()
        files.shutdown()


def test_unreadable_secrets_do_not_open_the_app(browser, tmp_path):
    secrets = tmp_path / "secrets.toml"
    secrets.write_text('[auth]\ncookie_secret = "hush\n')
    with serve({"STREAMLIT_SECRETS_FILES": str(secrets)}) as address:
        page = new_page(browser)
        page.goto(f"{address}/Explore?data=retailer")
        page.get_by_text("The app's secrets cannot be read").wait_for()
        assert "hush" not in page.content()
        assert page.get_by_role("combobox").count() == 0
