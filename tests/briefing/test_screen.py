import pytest

from tests.app import labelled, open_page, page_text


def test_a_part_week_offers_the_last_complete_one_in_one_click():
    app = open_page("Briefing", period="2026-09-30")
    assert "only in part" in page_text(app)
    labelled(app.button, "Show the last complete week: 21 September 2026").click().run()
    assert labelled(app.metric, "Revenue").value == "£137,229"
    assert "On-time % for West" in page_text(app)
    assert [button.label for button in app.get("download_button")] == ["PDF", "HTML", "Markdown"]


@pytest.mark.slow
def test_the_picker_keeps_its_choices_in_the_address():
    app = open_page("Briefing", period="2026-Q2")
    labelled(app.selectbox, "Slice").set_value("region=North").run()
    assert "Margin % for North was 26.1%" in page_text(app)
    assert "region=North" in app.query_params["slice"]


def test_a_damaged_address_is_explained():
    assert "is not a period" in page_text(open_page("Briefing", period="<b>soon"))


@pytest.mark.slow
def test_stopped_feeds_offer_the_last_week_before_them(adventureworks):
    app = open_page("Briefing", data="adventureworks")
    assert "Reseller and Bikes orders have stopped in the data" in page_text(app)
    assert labelled(app.button, "Show the last complete week: 21 April 2025")
