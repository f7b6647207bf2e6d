"""A new user's whole job in a real browser: build a review, export it, restart, and move it to the next month."""

# ruff: noqa: F811

import io
import zipfile

import pytest
from playwright.sync_api import expect
from python_calamine import CalamineWorkbook

from tests.browser import browser, new_page, serve, settle  # noqa: F401

pytestmark = pytest.mark.browser

# Each pinned question's split and metric, with the SQL for that metric.
TILES = [
    ("territory", "revenue", "sum(revenue)"),
    ("category", "revenue", "sum(revenue)"),
    ("channel", "revenue", "sum(revenue)"),
    ("country", "margin", "sum(revenue - cost)"),
    ("subcategory", "units", "sum(units)"),
    ("territory", "orders", "count(DISTINCT order_id)"),
    ("country", "customers", "count(DISTINCT customer_id)"),
    ("channel", "freight", "sum(freight)"),
    ("category", "cost", "sum(cost)"),
]
EXPLORED = ("territory_group", "revenue", "sum(revenue)")
STARTS = {"PDF": b"%PDF", "PowerPoint": b"PK", "Excel": b"PK"}


def press(page, name, place=0):
    page.get_by_role("button", name=name).nth(place).click()
    settle(page)


def pin(page, button):
    press(page, "Pin")
    page.get_by_test_id("stPopoverBody").get_by_role("button", name=button).click()
    page.get_by_role("button", name="Open the report").wait_for()


def exported(page, label):
    page.get_by_role("button", name="Export").click()
    with page.expect_download() as download:
        page.get_by_role("button", name=label).click()
    page.keyboard.press("Escape")
    return download.value.path().read_bytes()


def titles(page):
    return page.locator('[class*="st-key-tile-"] h4')


def check_figures(page, tiles, dataset, month):
    """Each tile's leading member on the screen, and all its figures in the workbook, against SQL."""
    book = CalamineWorkbook.from_filelike(io.BytesIO(exported(page, "Excel")))
    sheets = [book.get_sheet_by_name(name).to_python() for name in book.sheet_names]
    for place, (split, _, sql) in enumerate(tiles):
        where = f"strftime(date, '%Y-%m') = '{month}'"
        rows = dataset.engine.run(f"SELECT {split}, {sql} FROM sales WHERE {where} GROUP BY 1 ORDER BY 2 DESC").rows
        expected = {name: pytest.approx(float(figure)) for name, figure in rows}
        assert any({row[0]: row[1] for row in sheet if row[1:] and row[0] in expected} == expected for sheet in sheets)
        grid = page.locator(f".st-key-tile-{place} [data-testid=stDataFrame]").first
        grid.scroll_into_view_if_needed()
        expect(grid.get_by_test_id("glide-cell-0-0")).to_have_text(rows[0][0])
        shown = grid.get_by_test_id("glide-cell-1-0").text_content()
        assert float(shown.replace("$", "").replace(",", "")) == pytest.approx(float(rows[0][1]), abs=0.01)


@pytest.mark.parametrize("width", [1440, 390])
def test_a_ten_tile_review_is_built_exported_and_moved_after_a_restart(browser, adventureworks, tmp_path, width):
    own_machine = {"ANALYST_LOCAL": "1", "ANALYST_HOME": str(tmp_path)}
    page = new_page(browser, width)
    expect.set_options(timeout=60_000)
    with serve(own_machine) as server:
        page.goto(server)
        for number, (split, metric, _) in enumerate(TILES):
            page.get_by_test_id("stChatInputTextArea").fill(f"{metric} by {split} in March 2025")
            page.keyboard.press("Enter")
            page.get_by_text(f"Read as: {metric} by {split}, March 2025").wait_for()
            settle(page)
            pin(page, "My report" if number else "Pin to a new report")
        page.goto(f"{server}/Explore?data=adventureworks&period=2025-03")
        settle(page)
        pin(page, "My report")
        press(page, "Open the report")
        expect(titles(page)).to_have_count(10)
        press(page, "Earlier", 9)
        press(page, "Edit", 0)
        page.get_by_label("Note").fill("=Europe was strong")
        page.get_by_role("dialog").get_by_role("button", name="Save").click()
        expect(page.locator(".st-key-tile-0")).to_contain_text("=Europe was strong")
        settle(page)
        files = {label: exported(page, label) for label in STARTS}
        assert all(files[label].startswith(start) for label, start in STARTS.items())
        assert sum("charts/chart" in name for name in zipfile.ZipFile(io.BytesIO(files["PowerPoint"])).namelist()) >= 10
        tiles = [*TILES[:-1], EXPLORED, TILES[-1]]
        check_figures(page, tiles, adventureworks, "2025-03")

    with serve(own_machine) as server:
        page.goto(server)
        press(page, "Move it to April 2025")
        page.reload()
        expect(titles(page).last).to_have_text("Cost by category, April 2025")
        settle(page)
        check_figures(page, tiles, adventureworks, "2025-04")
        assert page.evaluate("(main => main.scrollWidth <= main.clientWidth)(document.querySelector('.stMain'))")
        page.screenshot(path=tmp_path / "april.png")
        page.locator('.st-key-tile-1 path[aria-label*="Bikes ·"]').first.click()
        page.get_by_text("for Bikes, April 2025").first.wait_for()
        page.go_back()
        expect(titles(page).first).to_have_text("Revenue by territory, April 2025")
