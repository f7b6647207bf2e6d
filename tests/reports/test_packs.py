"""A report as slides, a PDF, a workbook and a message, through the command line, HTTP and MCP."""

import base64
import io
import os
import re
import sys
import zipfile

import anyio
import pytest
import requests
from mcp import Client, StdioServerParameters
from pptx import Presentation
from python_calamine import CalamineWorkbook
from typer.testing import CliRunner

from analyst.cli import app
from analyst.packs import Pack
from analyst.reports.pinning import pinned
from analyst.reports.report import Report, Tile
from analyst.tools.reporting import draw
from tests.briefing.conftest import MARKUP, analyst_of, days
from tests.interfaces.test_serving import serving

NAMES = ("=1+1", "{=SUM(A1)}", "http://a.example", MARKUP, "R&D <b>\x0b\ufffe", "x" * 300)


def slides_of(content):
    return list(Presentation(io.BytesIO(content)).slides)


def charts_of(slide):
    return [shape.chart for shape in slide.shapes if shape.has_chart]


def cells_of(slide):
    [table] = [shape.table for shape in slide.shapes if shape.has_table]
    return [[cell.text for cell in row.cells] for row in table.rows]


@pytest.fixture(scope="module")
def awkward(tmp_path_factory):
    rows = [(day, name, 100 * number) for day in days(85) for number, name in enumerate(NAMES, 1)]
    dataset = analyst_of(tmp_path_factory.mktemp("awkward"), "date region revenue", rows).dataset
    tiles = [Tile(query="revenue by region", span="period", title=name[:120], note=name) for name in NAMES]
    return Pack(draw(Report(title=MARKUP, note="=A1", tiles=(*tiles, Tile(query="profit"))), dataset))


def test_each_slide_has_its_finding_its_figures_and_its_query(shop):
    pack = shop.report("product-review", "2026-03")
    _, summary, *slides = slides_of(pack.render("pptx"))
    titles = [slide.shapes.title.text for slide in slides]
    assert titles == [finding for _, finding in cells_of(summary)] and len(set(titles)) == len(titles)
    for slide, one in zip(slides, pack.drawn.tiles, strict=True):
        notes = slide.notes_slide.notes_text_frame.text
        assert slide.shapes.title.text in one.answer.text
        assert one.answer.reading in notes and one.answer.steps[0].queries[0].text in notes
    query = "select category, sum(revenue) from sales where date between '2026-03-01' and '2026-03-31' group by 1"
    wanted = dict(shop.call("run_sql", query=query).tables[0].rows)
    [plot] = charts_of(slides[1])[0].plots
    assert dict(zip(plot.categories, plot.series[1].values, strict=True)) == pytest.approx(wanted)
    shown = {row[0]: row[2] for row in cells_of(slides[1])[1:]}
    assert shown == {name: f"£{value:,.0f}" for name, value in (wanted | {"Total": sum(wanted.values())}).items()}


def test_every_kind_of_chart_has_a_slide_and_an_estimate_says_so(shop):
    report = Report(title="Charts", period="2026-03")
    queries = ("orders by bands(revenue per order, 100) during 2025", "revenue, pareto(revenue) by product during 2025")
    questions = (
        "Revenue by channel in 2025 as a pie chart",
        "Why did revenue change in March 2026?",
        "Forecast revenue",
    )
    for answer in (*(shop.call("query", text=text) for text in queries), *(shop.anew().ask(q) for q in questions)):
        report = pinned(report, answer, shop.dataset)
    cohorts = Tile(query="customers by cohort(customer, year), age(customer, year)")
    pack = Pack(draw(report.but(tiles=(*report.tiles, cohorts)), shop.dataset))
    *charted, grid = slides_of(pack.render("pptx"))[2:]
    kinds = [[type(plot).__name__ for plot in charts_of(slide)[0].plots] for slide in charted]
    assert kinds == [["BarPlot"], ["LinePlot"], ["DoughnutPlot"], ["BarPlot"], ["BarPlot", "LinePlot"]]
    assert charted[-1].shapes.title.text.startswith("ESTIMATE, not a fact")
    assert cells_of(grid)[0][1:3] == ["0", "1"]
    base, above, below, _ = (series.values for series in charts_of(charted[3])[0].series)
    before, after = pack.drawn.tiles[3].answer.tables[0].total[-4:-2]
    assert (above[0], above[-1], base[0], below[0]) == pytest.approx((before, after, 0, 0))
    assert len(re.findall(rb"/Type\s*/Page\b", pack.render("pdf"))) == 8


def test_names_and_notes_stay_text_in_every_file(awkward):
    deck, book = (zipfile.ZipFile(io.BytesIO(awkward.render(ending))) for ending in ("pptx", "xlsx"))
    inside = [zipfile.ZipFile(deck.open(name)) for name in deck.namelist() if name.endswith(".xlsx")]
    for workbook in (book, *inside):
        sheets = b"".join(workbook.read(name) for name in workbook.namelist() if "worksheets/" in name)
        assert b"<f" not in sheets and b"hyperlink" not in sheets
        assert b"{=SUM(A1)}" in workbook.read("xl/sharedStrings.xml")
    cover, summary, first, *_ = slides_of(awkward.render("pptx"))
    assert len(inside) == len(NAMES) and cover.shapes.title.text == MARKUP
    assert {"=1+1", "http://a.example"} < {row[0] for row in cells_of(first)}
    assert cells_of(summary)[-1][1].startswith("Not shown.")
    assert len(re.findall(rb"/Type\s*/Page\b", awkward.render("pdf"))) == 2 + len(NAMES)
    words = CalamineWorkbook.from_filelike(io.BytesIO(awkward.render("xlsx"))).get_sheet_by_name("Summary").to_python()
    assert ["Note", "=A1"] in words


def test_a_mail_has_the_findings_and_the_files_and_a_chat_message_no_markup(awkward, smtp, hook):
    awkward.send_email(["board@shop.example"])
    awkward.send_webhook(hook.url)
    [(recipients, message, _)], [(_, posted)] = smtp.received, hook.received
    assert recipients == ["board@shop.example"] and awkward.drawn.period.label in message["Subject"]
    assert [part.get_filename().rpartition(".")[2] for part in message.iter_attachments()] == ["pdf", "pptx", "xlsx"]
    assert "<img" not in message.get_body(["html"]).get_content()
    assert "highest revenue" in posted["text"] and not re.search("<|@here|http://", posted["text"])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["monthly-reviw"], "monthly-review"),
        (["product-review", "--month", "2019-03"], "March 2019"),
        (["product-review", "--month", "2026"], "not one month"),
        (["product-review", "--slice", "Atlantis"], "Atlantis"),
        (["missing.yaml"], "cannot be read"),
        (["product-review", "--out", "pack.docx"], "Use .pdf"),
    ],
)
def test_the_command_writes_nothing_and_says_why(tmp_path, arguments, cause):
    result = CliRunner().invoke(app, ["report", *arguments, "--data", "retailer", "--out", str(tmp_path / "a.xlsx")])
    assert result.exit_code == 1 and cause in result.stderr
    assert not list(tmp_path.iterdir())


def test_http_lists_and_exports_reports_and_opens_no_file(retailer, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "own.yaml").write_text(Report(title="Own", tiles=(Tile(query="revenue"),)).to_yaml())
    with serving(retailer) as api:
        assert "customer-review" in requests.get(f"{api}/reports").json()["templates"]
        deck = requests.get(f"{api}/reports/customer-review", {"period": "2026-03", "only": "West", "format": "pptx"})
        assert requests.get(f"{api}/reports/own.yaml").status_code == 422
    assert slides_of(deck.content)[0].placeholders[1].text == "March 2026 for West"
    assert deck.headers["Content-Disposition"].endswith("customer-review-2026-03.pptx")


@pytest.mark.slow
def test_an_mcp_client_gets_the_slides(retailer):
    command = StdioServerParameters(
        command=sys.executable, args=["-m", "analyst", "mcp", "--data", "retailer"], env=dict(os.environ)
    )

    async def export():
        async with Client(command) as client:
            return await client.call_tool("export_report", {"name": "customer-review", "period": "2026-03"})

    words, file = anyio.run(export).content
    assert "March 2026" in words.text
    assert slides_of(base64.b64decode(file.resource.blob))[0].shapes.title.text == "Customer review"


def test_the_briefing_has_the_year_to_date(shop):
    query = """select sum(revenue) from sales where month(date) <= 5 and year(date) > 2024
        group by year(date) order by year(date)"""
    wanted = [total for (total,) in shop.call("run_sql", query=query).tables[0].rows]
    briefing = shop.briefing("2026-05")
    [line] = [line for line in briefing.grounds if line.headline.startswith("Year to date")]
    assert list(line.tables[0].rows[0][-4:-2]) == pytest.approx(wanted)
    assert line.headline in briefing.asides
