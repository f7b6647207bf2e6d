import pytest

from analyst.datasets.registry import saved_titles
from tests.app import labelled, open_page, page_text
from tests.browser import browser, new_page, serve, settle  # noqa: F401
from tests.files.making import STORE, total, workbook

SALES = b"Date,Region,Sales,Billed\n2024-01-15,West,5,50\n2024-02-03,East,7,70\n"


@pytest.fixture
def app(tmp_path, monkeypatch, retailer):
    monkeypatch.setenv("ANALYST_HOME", str(tmp_path / "home"))
    return open_page("Data", data="none")


def upload(app, content, name="sales.csv", place=0):
    app.file_uploader[place].set_value([(name, content, "application/octet-stream")]).run()
    assert not app.exception, app.exception


def click(app, label):
    labelled(app.button, label).click().run()
    assert not app.exception, app.exception


@pytest.mark.slow
def test_a_bundled_data_set_shows_each_formula_and_caveat(retailer):
    text = page_text(open_page("Data"))
    assert all(retailer.model.definition(name) in text for name in retailer.model.metrics_of("sales"))
    assert all(caveat in text for caveat in retailer.model.caveats)


@pytest.mark.slow
def test_an_upload_is_private_and_can_be_corrected(app, tmp_path):
    upload(app, SALES)
    assert "Total revenue: 12.00" in page_text(app)
    labelled(app.text_input, "Formula, summed over rows").set_value("Nothing")
    click(app, "Apply to the metric")
    assert "does not fit the data" in app.error[0].value
    labelled(app.text_input, "Formula, summed over rows").set_value("Billed")
    click(app, "Apply to the metric")
    assert "Total revenue: 120.00" in page_text(app)
    assert "120.00" not in page_text(open_page("Data", data="own:sales"))
    assert "Save" not in [button.label for button in app.button]
    click(app, "Remove this upload now")
    assert not list((tmp_path / "home" / "uploads").rglob("*.duckdb"))


def test_cancelled_orders_are_put_back_with_one_choice(app):
    upload(app, b"Date,Status,Sales\n2024-01-15,Paid,5\n2024-02-03,Cancelled,7\n")
    assert "Total revenue: 5.00" in page_text(app)
    labelled(app.selectbox, "Cancelled orders").set_value("keep").run()
    click(app, "Read it that way")
    assert "Total revenue: 12.00" in page_text(app)


def test_ambiguous_dates_are_one_click(app):
    upload(app, b"Date,Sales\n01/02/2024,5\n03/02/2024,7\n")
    click(app, "Day first: it is 1 February 2024")
    assert "2 rows from 1 February 2024 to 3 February 2024" in page_text(app)


@pytest.mark.slow
def test_extending_and_saving(app, monkeypatch):
    monkeypatch.setenv("ANALYST_LOCAL", "1")
    upload(app, SALES)
    upload(app, SALES + b"2024-02-09,East,1,10\n", place=-1)
    click(app, "Update")
    click(app, "Save")
    assert total("sales") == 13
    labelled(app.checkbox, "I want to delete it").check().run()
    click(app, "Delete")
    assert saved_titles() == {}


@pytest.mark.slow
def test_joining_a_sheet(app, tmp_path):
    upload(app, workbook(tmp_path, STORE).read_bytes(), "store.xlsx")
    assert "Tags cannot be joined" in page_text(app)
    assert "50% of the rows of Orders find their" in page_text(app)
    assert total(app.session_state.visit.dataset, "returns") == 30
    app.button(key="Remove sales Order ID returns Order ID").click().run()
    assert "returns" not in app.session_state.visit.dataset.model.metrics
    click(app, "Link")
    assert total(app.session_state.visit.dataset, "returns") == 30


@pytest.mark.slow
def test_choosing_another_sheet(app, tmp_path):
    sheets = {
        "Old": [["Date", "Sales"], ["2023-01-05", 1], ["2023-01-06", 2]],
        "New": [["Day", "Net Sales"], ["2024-01-05", 4]],
    }
    upload(app, workbook(tmp_path, sheets).read_bytes(), "years.xlsx")
    assert 'come from "Old", and not from "New"' in page_text(app)
    labelled(app.selectbox, "The main figures come from").select("New").run()
    click(app, "Read it that way")
    assert "Total revenue: 4.00" in page_text(app)


@pytest.mark.browser
def test_from_file_to_answer_and_gone_after_the_session(browser, tmp_path):  # noqa: F811
    home = tmp_path / "home"
    with serve({"ANALYST_HOME": str(home), "STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL": "1"}) as address:
        page, other = new_page(browser), new_page(browser)
        page.goto(f"{address}/Data?data=retailer")
        page.locator("input[type=file]").first.set_input_files(workbook(tmp_path, STORE))
        page.get_by_role("button", name="Revenue by region").click()
        page.get_by_text("North").first.wait_for()
        assert list(home.rglob("dataset.json"))
        page.context.close()
        other.wait_for_timeout(4000)
        assert not list(home.rglob("dataset.json"))


def test_rows_that_may_be_no_sales_are_one_click(app):
    upload(app, b"Date,Customer,Version,Amount\n2024-01-15,A,Actual,5\n2024-02-03,A,Budget,7\n2024-02-04,A,Prior,2\n")
    click(app, "Leave them out")
    assert "Total revenue: 5.00" in page_text(app)


def test_the_headline_of_a_balance_is_its_last_figure_and_its_target_is_named(app, tmp_path):
    months = ["2024-01", "2024-02", "2024-03"]
    sheets = {
        "Customers": [["Month", "Customer", "MRR"], *([month, name, 10] for month in months for name in "AB")],
        "Targets": [["Month", "MRR Target"], *([month, 25] for month in months)],
        "Ideas": [["Idea", "Owner"], ["Raise prices", "Ida"]],
    }
    upload(app, workbook(tmp_path, sheets).read_bytes(), "saas.xlsx")
    text = page_text(app)
    assert "MRR at the end: 20.00" in text and "MRR target at the end: 25.00" in text
    assert 'Not used yet: "Ideas".' in text
