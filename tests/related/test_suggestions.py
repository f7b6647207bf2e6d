"""A model proposes names and formulas, through the loopback provider. Code checks them, and the user picks."""

import json

import pytest

from tests.app import labelled, open_page, page_text
from tests.files.making import total
from tests.files.test_data_page import click
from tests.provider import BAD_KEY, provider  # noqa: F401

pytestmark = pytest.mark.slow

ORDERS = "order_id,date,ZN,email,freight\n" + "".join(
    f"{n},2024-01-1{n},Zone {n},buyer{n}@example.com,{n}\n" for n in range(1, 6)
)
LINES = "order_id,product,quantity,price,EKP\n" + "".join(
    f"{n},{item},{n},10,4\n" for n in range(1, 6) for item in "AB"
)


@pytest.fixture
def app(tmp_path, monkeypatch, retailer, provider):  # noqa: F811
    monkeypatch.setenv("ANALYST_HOME", str(tmp_path / "home"))
    page = open_page("Data", data="none")
    tables = [(name, text.encode(), "text/csv") for name, text in (("orders.csv", ORDERS), ("lines.csv", LINES))]
    return page.file_uploader[0].set_value(tables).run()


def propose(app, provider, *items):  # noqa: F811
    provider.script(f"Here you are:\n```json\n{json.dumps(items)}\n```")
    click(app, "Send it and suggest")


def test_what_is_sent_is_shown_first_and_holds_only_a_few_values(app, provider):  # noqa: F811
    shown = next(code.value for code in app.code if "Columns:" in code.value)
    assert not provider.requests
    propose(app, provider)
    [request] = provider.requests
    assert "\n\n".join(message["content"] for message in request.body["messages"]) == shown
    assert shown.count("Zone ") == 3 and '"email"' in shown and "example.com" not in shown


def test_nothing_changes_until_the_user_picks_and_a_formula_is_not_picked_for_them(app, provider):  # noqa: F811
    zone = {"name": "zn", "label": "delivery zone", "synonyms": ["zone"]}
    propose(app, provider, zone, {"label": "cost", "sum": '"quantity" * "EKP"', "unit": "money"})
    assert app.session_state.visit.dataset.model.dimensions["zn"].label == "zn"
    assert [box.value for box in app.checkbox] == [True, False]
    labelled(app.checkbox, 'Add "cost": sum("quantity" * "EKP"). Over all the data it is 120.00.').check().run()
    click(app, "Use those ticked")
    dataset = app.session_state.visit.dataset
    assert total(dataset, "margin") == 180
    assert total(dataset, filters={"zone": "Zone 2"}) == 40


def test_proposals_that_would_give_a_wrong_figure_are_left_out_with_the_reason(app, provider):  # noqa: F811
    wrong = [
        ({"name": "revenue", "synonyms": ["profit"]}, 'The data does not have "profit"'),
        ({"name": "units", "label": "sales"}, '"sales" means something else here'),
        ({"name": "revenue", "sum": "1"}, "It would change a formula that is in use"),
        ({"name": "nothing", "label": "thing"}, "There is no such metric or split"),
        ({"label": "billed", "sum": "quantity * price + freight"}, '"freight" is repeated on each line'),
        ({"label": "prices", "sum": "price"}, '"price" cannot be added up'),
        ({"label": "leak", "sum": "(SELECT 1 FROM orders)"}, "not allowed"),
        ({"label": "typo", "sum": "quantity * prise"}, "does not fit the data"),
        ({"label": "![x](http://example.com/x.png)", "sum": "quantity"}, "label"),
    ]
    propose(app, provider, *(item for item, _ in wrong), 7)
    reasons = [line for line in page_text(app).splitlines() if "Left out" in line]
    assert len(reasons) == len(wrong) + 1 and not app.checkbox
    assert [why for (_, why), reason in zip(wrong, reasons, strict=False) if why not in reason] == []


@pytest.mark.parametrize(("reply", "message"), [("I cannot help with that.", "could not be read"), (BAD_KEY, "key")])
def test_a_failed_reply_changes_nothing(app, provider, reply, message):  # noqa: F811
    provider.script(reply)
    click(app, "Send it and suggest")
    assert message in app.error[0].value
    assert app.session_state.visit.dataset.manifest.undo is None
