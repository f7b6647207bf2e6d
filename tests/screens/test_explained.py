"""An alert that is marked as explained stays out of scans and the briefing, unless it grows."""

from dataclasses import replace

import pytest

from analyst import Analyst
from analyst.answers.anomalies.explained import mark_for, without_explained
from analyst.reports.shelf import Shelf
from tests.app import labelled, open_page, page_text
from tests.screens.test_address import back_to, by_menu

LEFT_OUT = "1 alert is marked as explained, and left out."
VERSION_1 = """{"version": 1, "alerts": [{"title": "North in April 2026", "note": "A strike", "period": "2026-04",
  "place": [["region", "North"]], "gaps": [["revenue", -1200.5]], "lasting_gap": null}]}"""


@pytest.fixture
def folder(monkeypatch, tmp_path):
    monkeypatch.setattr("analyst.reports.shelf.home", lambda: tmp_path)
    return tmp_path / "reports"


def cards(app):
    return [text.value.partition(" ")[2].partition(" ")[2] for text in app.markdown if text.value.startswith("#### ")]


def mark_the_first(app):
    next(box for box in app.text_input if box.label == "What explains it?").set_value("The *spring* sale")
    return next(button for button in app.button if button.label == "Mark it").click().run()


def test_a_visitors_mark_is_theirs_alone_keeps_their_conversation_and_can_be_taken_off(folder):
    app = open_page("Ask").chat_input(key="question").set_value("Units in 2024").run()
    before = cards(back_to(by_menu(app, "Anomalies"), {"period": ["April 2026"]}))
    assert cards(mark_the_first(app)) == before[1:]
    assert "The *spring* sale" in page_text(app)
    assert cards(open_page("Anomalies", period="April 2026")) == before
    assert not folder.exists()
    assert LEFT_OUT in page_text(back_to(by_menu(app, "Briefing"), {"period": ["2026-04"]}))
    assert LEFT_OUT in page_text(
        by_menu(app, "Ask").chat_input(key="question").set_value("Anomalies in April 2026").run()
    )
    assert any("Units in 2024" in fold.label for fold in app.expander)
    back_to(by_menu(app, "Anomalies"), {"period": ["April 2026"]})
    assert cards(labelled(app.button, "Watch it again").click().run()) == before


def test_on_ones_own_machine_a_mark_reaches_the_library(folder, monkeypatch):
    monkeypatch.setenv("ANALYST_LOCAL", "1")
    mark_the_first(open_page("Anomalies", period="April 2026"))
    assert LEFT_OUT in Analyst("retailer").call("detect_anomalies", period="2026-04").notes


@pytest.mark.parametrize(("times", "is_left_out"), [(0.5, True), (1.2, True), (1.3, False), (-1, False)])
def test_an_alert_returns_when_it_grows_or_turns(shop, retailer, times, is_left_out):
    scan = shop.call("detect_anomalies", period="2026-04").steps[0].finding.scan
    alert, figure = scan.alerts[0], scan.alerts[0].figures[0]
    marked = [mark_for(alert, scan, retailer, "")]
    later = replace(alert, figures=(replace(figure, actual=figure.expected + times * figure.gap),))
    elsewhere = replace(alert, where={"channel": "Nowhere"})
    left, _ = without_explained(replace(scan, alerts=(later, elsewhere)), marked)
    assert len(left.alerts) == 2 - is_left_out


def test_a_stored_file_opens(folder):
    (folder / "shop").mkdir(parents=True)
    (folder / "shop" / "explained.json").write_text(VERSION_1)
    [mark] = Shelf.saved("shop").explained
    assert (mark.period.label, mark.note, mark.gaps) == ("April 2026", "A strike", (("revenue", -1200.5),))
