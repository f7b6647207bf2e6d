import json
import re
import shutil
import subprocess
from dataclasses import replace
from html.parser import HTMLParser

import pytest
from typer.testing import CliRunner

from analyst.cli import app
from tests.briefing.conftest import MARKUP, analyst_of, days, wobble

needs_poppler = pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs Poppler")


def page_count(pdf):
    return len(re.findall(rb"/Type\s*/Page\b", pdf))


def pdf_text(pdf):
    text = subprocess.run(["pdftotext", "-raw", "-", "-"], input=pdf, capture_output=True, check=True).stdout.decode()
    return " ".join(text.replace("\u200b", "").split())


class Markup(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.text = set(), set(), ""
        self.feed(html.decode())

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes.update(name for name, _ in attributes)

    def handle_data(self, data):
        self.text += data


@needs_poppler
def test_the_pdf_is_one_page_with_every_section_and_the_queries_attached(west_week):
    pdf = west_week.render("pdf")
    assert page_count(pdf) == 1
    for part in (west_week.headline, "£137,229", "WHATCHANGEDANDWHY", "WATCHLIST", "FOLLOW-UPS", "DATACAVEATS"):
        assert part.replace(" ", "") in pdf_text(pdf).replace(" ", "")
    assert b"queries.sql" in pdf and pdf.count(b"/Ask?data=retailer") >= len(west_week.follow_ups)


@needs_poppler
def test_far_too_much_text_still_fits_with_nothing_lost(west_week):
    crowded = replace(west_week, watch=("A long alert. " * 150,) * 3, caveats=("W" * 2000, "The very end."))
    pdf = crowded.render("pdf")
    assert page_count(pdf) == 1
    assert "The very end." in pdf_text(pdf)


@needs_poppler
def test_better_and_worse_can_be_told_without_colour(west_week):
    """Revenue fell on the week before, and stock-outs rose on a year earlier."""
    pdf, html = pdf_text(west_week.render("pdf")).replace(" ", ""), Markup(west_week.render("html")).text
    markdown = west_week.render("md").decode()
    for change, mark, word in (("-4.5%", "✗", "worse"), ("+28.2%", "✓", "better"), ("+2.3 pts", "✗", "worse")):
        assert mark + change.replace(" ", "") in pdf
        assert f"{change} {mark}" in html
        assert f"{change} ({word})" in markdown


def test_long_names_are_shortened_on_the_page_unless_two_would_look_alike(tmp_path):
    twins = [f"{'Very ' * 20}{word}{' long' * 20}" for word in ("North", "South")]
    lone = "Start " + "middle " * 40 + "finish"
    rise = dict(zip([*twins, lone], (900, 0, 900), strict=True))
    rows = [(day, name, 1000 + wobble(day) + rise[name] * (n >= 63)) for n, day in enumerate(days(70)) for name in rise]
    briefing = analyst_of(tmp_path, "date region revenue", rows).briefing()
    page = Markup(briefing.render("html")).text.partition("Appendix")[0]
    assert twins[0] in page and lone not in page and "middle finish" in page
    assert lone in briefing.changes[0]
    assert page_count(briefing.render("pdf")) == 1


def test_the_html_needs_nothing_that_a_mail_program_drops(west_week):
    html = Markup(west_week.render("html"))
    assert not html.tags & {"script", "style", "link", "img", "svg"}
    assert not html.attributes & {"src", "class"}
    assert all(text in html.text for text in (west_week.headline, *west_week.changes, *west_week.watch, "SELECT"))


@needs_poppler
def test_names_stay_text_in_every_format(marked_up):
    briefing = marked_up.briefing()
    assert MARKUP in briefing.changes[0]
    assert MARKUP.replace(" ", "") in pdf_text(briefing.render("pdf")).replace(" ", "")
    html = Markup(briefing.render("html"))
    assert MARKUP in html.text and "img" not in html.tags
    page, _, queries = marked_up.briefing(only=f"region={MARKUP}").render("md").decode().partition("## Appendix")
    assert r"\<img src=x\> \*b\* \[a\](http" in page and MARKUP not in page
    assert "\n````sql\n" in queries


@pytest.mark.parametrize(
    ("file", "start"), [("b.PDF", b"%PDF"), ("b.html", b"<!DOCTYPE html>"), ("b.md", b"# Weekly briefing: ")]
)
def test_the_command_picks_the_format_by_the_ending(small_file, tmp_path, file, start):
    result = CliRunner().invoke(app, ["briefing", "--data", small_file, "--out", str(tmp_path / file)])
    assert result.exit_code == 0
    assert (tmp_path / file).read_bytes().startswith(start)


def test_the_command_takes_a_month_and_a_slice(tmp_path):
    out = tmp_path / "b.json"
    CliRunner().invoke(
        app, ["briefing", "--data", "retailer", "--month", "latest", "--slice", "West", "--out", str(out)]
    )
    saved = json.loads(out.read_text("utf-8"))
    assert (saved["version"], saved["period"]["start"], saved["filters"]) == (1, "2026-09-01", {"region": ["West"]})


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["--out", "b.docx"], "Use .pdf, .html, .md or .json"),
        (["--week", "2025-01-06", "--month", "2025-01"], "only one of"),
        (["--week", "2025-03"], "March 2025 is not one week"),
        (["--week", "2030-01-07", "--out", "no/such/folder/b.md"], "cannot be written"),
    ],
)
def test_the_command_names_what_is_wrong(arguments, said, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = CliRunner().invoke(app, ["briefing", "--data", "retailer", *arguments])
    assert result.exit_code == 1 and said in result.stderr
