"""Updating, undoing, saving and deleting on the Data screen."""

import pytest

from analyst import Analyst
from tests.app import labelled, page_text
from tests.files.making import total
from tests.files.test_data_page import SALES, app, click  # noqa: F401

pytestmark = pytest.mark.slow
NEW = "Drop"
LATER = "The later export"
CORRECTED = SALES.replace(b"East,7", b"East,70")


def upload(app, label, content, name="sales.csv"):  # noqa: F811
    [uploader] = (widget for widget in app.file_uploader if widget.label.startswith(label))
    uploader.set_value([(name, content, "text/csv")]).run()
    assert not app.exception, app.exception


@pytest.fixture
def page(app, monkeypatch):  # noqa: F811
    monkeypatch.setenv("ANALYST_LOCAL", "1")
    upload(app, NEW, SALES)
    return app


def test_an_update_is_asked_about_and_shown_before_it_is_applied_and_can_be_undone(page):
    upload(page, LATER, CORRECTED, "later.csv")
    click(page, "It holds other sales: keep every row of both")
    assert "| Afterwards | 4 | 87.00 |" in page_text(page)
    click(page, "Change my answer")
    click(page, "It is a corrected export: its rows take the place of all 2")
    assert "| Replaced or removed | 1 | 7.00 |" in page_text(page)
    assert total(page.session_state.visit.dataset) == 12
    click(page, "Update")
    assert total(page.session_state.visit.dataset) == 75
    click(page, "Undo the update from later.csv")
    assert total(page.session_state.visit.dataset) == 12
    assert not [button for button in page.button if button.label.startswith("Undo the")]


def test_replace_is_not_left_chosen_for_the_next_data_set(page):
    labelled(page.radio, "With a later export").set_value("Replace: use only its rows").run()
    upload(page, NEW, CORRECTED)
    assert labelled(page.radio, "With a later export").value.startswith("Extend")
    titles = [source.title for source in page.session_state.visit.sources().values()]
    assert len(set(titles)) == len(titles)


def test_one_click_does_not_wipe_corrections(page):
    labelled(page.text_input, "Formula, summed over rows").set_value("Billed")
    click(page, "Apply to the metric")
    click(page, "Undo all corrections")
    assert total(page.session_state.visit.dataset) == 120
    click(page, "Yes, go on")
    assert total(page.session_state.visit.dataset) == 12
    click(page, "Undo the correction to its model")
    assert total(page.session_state.visit.dataset) == 120


def test_targets_outlast_saving_a_change_of_currency_and_a_deletion(page):
    upload(page, "Attach", b"Month,Target\n2024-01,$10\n", "goals.csv")
    labelled(page.text_input, "Save on this machine as").set_value("My Shop")
    click(page, "Save")
    assert "50.0%" in Analyst("My Shop").call("compare_targets").headline
    labelled(page.text_input, "Currency").set_value("EUR")
    click(page, "Apply")
    assert "is attached but not used: goals.csv is in USD" in page_text(page)
    click(page, "Undo the correction to its model")
    labelled(page.checkbox, "I want to delete it").check().run()
    click(page, "Delete")
    click(page, "Undo the deletion of my_shop")
    assert "50.0%" in Analyst("My Shop").call("compare_targets").headline
