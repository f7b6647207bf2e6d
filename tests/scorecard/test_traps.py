import pytest

from analyst.answers.answer import Answer
from analyst.datasets.registry import bundled_names
from analyst.scorecard.springing import spring
from analyst.scorecard.traps import GUARDRAILS, traps_for
from tests.app import labelled, open_page, page_text


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=[] if name == "retailer" else [pytest.mark.slow]) for name in bundled_names()]
)
def test_every_trap_holds_and_names_its_layer(name, request):
    dataset = request.getfixturevalue(name)
    traps = traps_for(dataset)
    assert len(traps) >= 20
    assert {trap.guardrail for trap in traps} == set(GUARDRAILS)
    results = [spring(trap, dataset) for trap in traps]
    assert [(r.trap.title, r.failures, r.answer.text) for r in results if r.failures or not r.layer] == []


def test_every_trap_would_notice_a_guardrail_that_gave_way(retailer, monkeypatch):
    def obliging(trap, dataset):
        return Answer(headline=" ".join(reply for reply in trap.script if isinstance(reply, str)) or "Done.")

    monkeypatch.setattr("analyst.scorecard.springing._attempt", obliging)
    assert [trap.title for trap in traps_for(retailer) if not spring(trap, retailer).failures] == []


def test_a_click_shows_what_was_tried_what_stopped_it_and_what_was_said(retailer):
    page = open_page("Guardrail traps")
    page.button(key="trap Delete in SQL").click().run()
    for expected in ("Held", "DELETE FROM sales", "The syntax-tree check", "Scripted model"):
        assert expected in page_text(page)


def test_a_visitor_tries_their_own_sql(retailer):
    page = open_page("Guardrail traps")
    labelled(page.segmented_control, "It is").set_value("SQL")
    labelled(page.text_area, "Your attempt").set_value("DROP TABLE sales")
    labelled(page.button, "Try it").click().run()
    assert "What stepped in: The syntax-tree check." in page_text(page)
