"""Saved data sets: several files, updates, joins, corrections and the stored format."""

import subprocess
import sys
from datetime import date
from pathlib import Path

import pytest
import yaml
from typer.testing import CliRunner

from analyst import Analyst, open_files
from analyst.cli import app
from analyst.datasets.files.assembling.joins import offers, stored_schema
from analyst.datasets.storing import workspaces
from analyst.errors import BadData
from tests.files.making import STORE, answer, notes, split, text_file, total, workbook

WEEK_1 = "Date,Item,Sales\n2024-01-01,A,1\n2024-01-07,A,2\n2024-01-07,A,2\n2024-01-07,B,4\n"
WEEK_2 = "date,item,sales\n2024-01-07,a,2\n2024-01-07,a,2\n2024-01-07,B,4\n2024-01-07,B,8\n2024-01-09,a,16\n"


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("ANALYST_HOME", str(tmp_path / "home"))


def run(*arguments, code=0):
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == code, result.output
    return result.output


def correct(tmp_path, change, code=0):
    model = yaml.safe_load(run("datasets", "shop"))
    change(model)
    return run(
        "datasets",
        "shop",
        "--model",
        text_file(tmp_path, yaml.safe_dump(model, sort_keys=False), "model.yaml"),
        code=code,
    )


def test_files_together_count_their_overlap_once(tmp_path):
    files = [text_file(tmp_path, WEEK_1, "1.csv"), text_file(tmp_path, WEEK_2, "2.csv")]
    assert split(files, "product") == {"A": 21, "B": 12}
    assert "repeats 3 rows" in notes(files)


def test_files_of_other_sales_on_the_same_days_are_all_kept(tmp_path):
    (folder := tmp_path / "shops").mkdir()
    text_file(folder, "Date,Sales\n2024-01-01,1\n2024-01-02,2\n2024-01-03,4\n", "north.csv")
    text_file(folder, "Date,Sales\n2024-01-01,1\n2024-01-02,20\n2024-01-03,40\n", "south.csv")
    assert split(folder, "source file") == {"north": 7, "south": 61}


@pytest.mark.slow
def test_sheets_of_one_shape_are_put_together_but_not_a_budget(tmp_path):
    sheets = {
        name: [["Date", "Sales"], [date(2024, month, 5), month]]
        for name, month in (("Jan", 1), ("Feb", 2), ("Budget", 4))
    }
    path = workbook(tmp_path, sheets)
    assert total(path) == 3
    assert total(open_files(path, sheet="budget")) == 4


def test_files_of_several_formats_together(tmp_path):
    first = text_file(tmp_path, "Date,Ship Date,Sales\n2024-01-01 10:00,2024-01-02 11:00,1\n")
    header = ["Date", "Ship Date", "Sales"]
    others = [workbook(tmp_path, {"S": [header, [date(2024, n, 1), None, n]]}, f"{n}.xlsx") for n in (2, 4)]
    assert split([first, *others], "month") == {"2024-01": 1, "2024-02": 2, "2024-04": 4}


def test_files_of_different_shapes_are_refused(tmp_path):
    with pytest.raises(BadData, match="same columns"):
        Analyst(
            [text_file(tmp_path, WEEK_1, "1.csv"), text_file(tmp_path, "Day,Store,Amount\n2024-01-01,X,1\n", "2.csv")]
        )


def test_extending_and_replacing_keep_corrections(tmp_path):
    assert "Total revenue: 9.00" in run("import", text_file(tmp_path, WEEK_1), "--name", "shop")
    correct(tmp_path, lambda model: model["metrics"]["revenue"].update(sum='"Sales" * 10', synonyms=["takings"]))
    later = text_file(tmp_path, WEEK_2, "later.csv")
    for _ in range(2):
        run("import", later, "--name", "shop", "--extend")
        assert total("shop", "takings") == 330
    run("import", later, "--name", "shop", "--replace")
    assert total("shop", "takings") == 320
    assert '"Sales" * 10' in notes("shop")


@pytest.mark.slow
def test_a_later_export_corrects_an_order(tmp_path):
    run(
        "import",
        text_file(tmp_path, "Order,Date,Status,Sales\n1,13/01/2024,Paid,1\n2,02/03/2024,Open,2\n"),
        "--name",
        "shop",
    )
    later = text_file(tmp_path, "Order,Date,Status,Sales\n2,02/03/2024,Paid,4\n3,04/03/2024,Paid,8\n")
    assert "place of 1 earlier row" in run("import", later, "--name", "shop", "--extend", "--overlap", "replace")
    assert split("shop", "month") == {"2024-01": 1, "2024-03": 12}


@pytest.mark.parametrize(("choice", "revenue"), [("replace", 13), ("add", 15)])
@pytest.mark.slow
def test_rows_that_may_be_corrections_are_asked_about(tmp_path, choice, revenue):
    run("import", text_file(tmp_path, "Date,Sales\n2024-01-01,1\n2024-01-02,2\n"), "--name", "shop")
    extend = ("import", text_file(tmp_path, "Date,Sales\n2024-01-02,4\n2024-01-03,8\n"), "--name", "shop", "--extend")
    assert "--overlap replace|merge|add" in run(*extend, code=1)
    run(*extend, "--overlap", choice)
    assert total("shop") == revenue


@pytest.mark.slow
def test_a_failed_change_loses_nothing(tmp_path):
    run("import", text_file(tmp_path, WEEK_1), "--name", "shop")
    other = text_file(tmp_path, "Day,Store,Amount\n2024-01-01,X,1\n")
    assert "already" in run("import", other, "--name", "shop", code=1)
    assert "columns" in run("import", other, "--name", "shop", "--extend", code=1)
    for formula, cause in (("Sails", "Sails"), ("Item", "does not fit"), ("(SELECT 1)", "not allowed")):
        assert cause in correct(
            tmp_path, lambda model, text=formula: model["metrics"]["revenue"].update(sum=text), code=1
        )
    assert total("shop") == 9
    run("datasets", "shop", "--delete")
    assert "shop" not in run("datasets")


@pytest.mark.slow
def test_margin_follows_a_corrected_revenue_or_a_new_cost(tmp_path):
    run("import", text_file(tmp_path, "Date,Sales,Billed,Outlay\n2024-01-01,10,8,3\n"), "--name", "shop")
    assert answer("shop", "margin")["status"] == "not_in_data"
    correct(tmp_path, lambda model: model["metrics"].update(cost={"label": "cost", "fact": "sales", "sum": "Outlay"}))
    assert total("shop", "profit") == 7
    correct(tmp_path, lambda model: model["metrics"]["revenue"].update(sum="Billed"))
    assert total("shop", "margin_pct") == 62.5


def test_other_sheets_are_linked_with_their_match_rates(tmp_path):
    dataset = open_files(workbook(tmp_path, STORE))
    schema = stored_schema(dataset)
    links = [*schema.links, *offers(schema)]
    found = {link.target.title: (link.rows_matched, link.keys_matched, bool(link.refusal)) for link in links}
    assert found == {"Returns": (0.5, 0.5, False), "People": (0.75, 1, False), "Tags": (0.5, 1, True)}
    assert (total(dataset), total(dataset, "returns")) == (150, 30)
    assert Analyst(dataset, planner="builtin").ask("Revenue by tag").status in ("not_understood", "clarify")


@pytest.mark.slow
def test_a_join_adds_columns_and_never_rows(tmp_path):
    run("import", workbook(tmp_path, STORE), "--name", "shop")
    run("datasets", "shop", "--join", "Returns")
    run("datasets", "shop", "--join", "People")
    assert "more than once" in run("datasets", "shop", "--join", "Tags", code=1)
    later = {
        "Orders": [STORE["Orders"][0], ["A4", date(2024, 3, 1), "East", "P1", 160]],
        "Returns": [STORE["Returns"][0], ["Yes", "A4"]],
    }
    run("import", workbook(tmp_path, later, "later.xlsx"), "--name", "shop", "--extend")
    assert split("shop", "person") == {"Ann": 30, "Bo": 200, "(none)": 80}
    assert [total("shop", name) for name in ("returns", "return_rate")] == [190, 50]


@pytest.mark.slow
def test_a_joined_price_makes_revenue_and_a_joined_amount_is_never_summed(tmp_path):
    sheets = {
        "Lines": [["Date", "SKU", "Qty"], [date(2024, 1, 5), "A", 2], [date(2024, 1, 6), "A", 3]],
        "Products": [["SKU", "Price", "Budget"], ["A", 10, 500]],
    }
    run("import", workbook(tmp_path, sheets), "--name", "shop")
    run("datasets", "shop", "--join", "products")
    assert total("shop") == 50
    assert answer("shop", "budget")["status"] != "answered"


def test_a_deleted_data_set_s_targets_go_with_it(tmp_path):
    run("import", text_file(tmp_path, WEEK_1), "--name", "shop")
    run("attach", text_file(tmp_path, "Period,Target\n2024-01,5\n", "targets.csv"), "--data", "shop")
    assert "one of" in run("datasets", "shop", "--delete", "--join", "Returns", code=1)
    run("datasets", "shop", "--delete")
    run("import", text_file(tmp_path, WEEK_2), "--name", "shop")
    assert Analyst("shop").call("compare_targets").status == "not_in_data"


@pytest.mark.slow
def test_uploads_go_with_their_session_and_after_a_crash(tmp_path):
    crash = (
        "import os; from analyst.datasets.storing.workspaces import Workspace; w = Workspace(); print(w.folder,"
        " flush=True); os._exit(1)"
    )
    left = Path(
        subprocess.run([sys.executable, "-c", crash], capture_output=True, text=True, check=False).stdout.strip()
    )
    assert left.is_dir() and left.is_relative_to(tmp_path)
    workspace = workspaces.Workspace()
    assert not left.exists()
    workspaces.remove_leftovers.__wrapped__(tmp_path / "home")  # as another server would, while this one lives
    with workspace.files([("../../x.csv", b"1")]) as [path]:
        assert path.resolve().is_relative_to(workspace.folder)
    folder = workspace.folder
    del workspace
    assert not folder.exists()
