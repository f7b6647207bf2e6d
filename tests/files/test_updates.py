"""Updating a saved data set: the rule for overlaps, the preview, undo, names, and two changes at once."""

import importlib
import re
from concurrent.futures import ThreadPoolExecutor
from datetime import date

import pytest
import requests
from hypothesis import given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

from analyst import Analyst, open_files
from analyst.cli import app
from analyst.commands import fresh_analysts
from analyst.datasets.registry import saved_titles
from analyst.errors import AnalystError
from analyst.serving.http import http_app
from tests.files.making import STORE, notes, split, text_file, total, workbook
from tests.files.test_upkeep import correct, own_home, run  # noqa: F401
from tests.interfaces.test_serving import serving_app


def export(header, *rows):
    return "\n".join([header, *(f"2025-03-{row}" for row in rows)])


def start(tmp_path, text):
    run("import", text_file(tmp_path, text, "first.csv"), "--name", "shop")


def extend(tmp_path, text, *options, code=0):
    return run("import", text_file(tmp_path, text, "later.csv"), "--name", "shop", "--extend", *options, code=code)


TILLS = "Date,Receipt No,Store,Item,Amount"
BATH = export(TILLS, "01,1,Bath,Bun,1", "01,2,Bath,Tea,2", "02,3,Bath,Bun,4")
HULL = export(TILLS, "01,1,Hull,Bun,8", "01,2,Hull,Tea,16", "02,3,Hull,Bun,4")
ORDERS, PLAIN = "Date,Order No,Product,Amount", "Date,Customer,Amount"
THREE = export(ORDERS, "01,A1,Pen,1", "02,A2,Pen,2", "03,A3,Pen,4")

NOTHING_TO_ASK = {
    "another store with the same receipt numbers": (BATH, HULL, 35),
    "a refund later on its sale's day": (
        export(ORDERS, "01 09:00,A1,Pen,1", "02 09:00,A2,Pen,2"),
        export(ORDERS, "02 15:00,A2,Pen,-2", "03 09:00,A3,Pen,4"),
        5,
    ),
    "a refund of an old order": (THREE, export(ORDERS, "04,A1,Pen,-1", "04,A4,Pen,8"), 14),
    "a last day that was not over": (THREE, export(ORDERS, "03,A3,Pen,4", "03,A4,Pen,8"), 15),
    "receipt numbers that start again each day": (
        export(ORDERS, "01,1,Pen,1", "02,1,Pen,2"),
        export(ORDERS, "03,1,Pen,4"),
        7,
    ),
}


@pytest.mark.parametrize(("first", "later", "revenue"), NOTHING_TO_ASK.values(), ids=NOTHING_TO_ASK)
def test_where_nothing_earlier_differs_the_rows_are_added(tmp_path, first, later, revenue):
    start(tmp_path, first)
    extend(tmp_path, later)
    assert total("shop") == revenue


# The first export, the later one, the true answer and the true revenue.
ASKED = {
    "a date corrected": (THREE, export(ORDERS, "02,A3,Pen,4", "03,A2,Pen,2", "04,A4,Pen,8"), "replace", 15),
    "a date corrected from before the file": (THREE, export(ORDERS, "04,A1,Pen,1", "05,A4,Pen,8"), "replace", 15),
    "a product renamed": (THREE, export(ORDERS, "03,A3,Biro,4", "04,A4,Biro,8"), "replace", 15),
    "a sale voided": (THREE, export(ORDERS, "01,A1,Pen,1", "03,A3,Pen,4"), "replace", 5),
    "a customer renamed": (
        export(PLAIN, "01,Al,1", "02,Guest,2", "03,Al,4"),
        export(PLAIN, "02,Al,2", "03,Al,4", "04,Al,8"),
        "replace",
        15,
    ),
    "a store renamed": (BATH, BATH.replace("Bath", "Bath Spa"), "replace", 7),
    "a refund on its sale's day": (THREE, export(ORDERS, "03,A3,Pen,-4", "04,A4,Pen,8"), "merge", 11),
    "only the rows that changed": (THREE, export(ORDERS, "01,A1,Pen,16", "04,A4,Pen,8"), "merge", 30),
    "a second till": (THREE, export(ORDERS, "01,A1,Pen,1", "03,A2,Ink,8"), "add", 16),
}


@pytest.mark.parametrize(("first", "later", "choice", "revenue"), ASKED.values(), ids=ASKED)
def test_an_overlap_that_differs_is_asked_about(tmp_path, first, later, choice, revenue):
    start(tmp_path, first)
    assert f"--overlap {choice}: " in extend(tmp_path, later, code=1)
    assert total("shop") == 7
    extend(tmp_path, later, "--overlap", choice)
    assert total("shop") == revenue


def test_one_store_s_corrections_leave_the_other_store_alone(tmp_path):
    start(tmp_path, BATH)
    extend(tmp_path, HULL)
    extend(tmp_path, HULL.replace(",16", ",32"), "--overlap", "replace")
    assert total("shop") == 7 + 44


def test_files_opened_together_follow_the_same_rule(tmp_path):
    def files(*texts):
        return [text_file(tmp_path, text, f"{place}.csv") for place, text in enumerate(texts)]

    assert total(files(BATH, HULL)) == 35
    first, later, _ = NOTHING_TO_ASK["a last day that was not over"]
    assert total(files(first, later)) == total(files(later, first)) == 15
    for name in ("a customer renamed", "a product renamed"):
        with pytest.raises(AnalystError) as asked:
            Analyst(files(*ASKED[name][:2]))
        assert asked.value.status == "clarify"
        assert total(open_files(files(*ASKED[name][:2]), overlap="replace")) == 15


@settings(max_examples=12, deadline=None, derandomize=True, database=None)
@given(st.lists(st.tuples(st.integers(13, 17), st.sampled_from("AB"), st.integers(1, 2)), min_size=2), st.data())
def test_two_exports_of_one_ledger_give_the_ledger(tmp_path_factory, sales, data):
    """The first stops at any row, and the second starts on any day up to that row's."""
    sales, folder = sorted(sales), tmp_path_factory.mktemp("exports")
    stop = data.draw(st.integers(1, len(sales)))
    again = data.draw(st.integers(13, sales[stop - 1][0]))
    parts = (sales[:stop], [sale for sale in sales if sale[0] >= again])
    texts = (export(PLAIN, *(",".join(map(str, sale)) for sale in part)) for part in parts)
    files = [text_file(folder, text, f"{place}.csv") for place, text in enumerate(texts)]
    assert total(open_files(files)) == sum(amount for *_, amount in sales)


def test_a_preview_gives_rows_and_totals_and_changes_nothing(tmp_path):
    start(tmp_path, THREE)
    said = extend(
        tmp_path, export(ORDERS, "02,A2,Pen,2", "03,A3,Pen,40", "04,A4,Pen,8"), "--overlap", "replace", "--preview"
    )
    assert re.findall(r"^(\w+)\D+(\d) +([\d.]+)", said, re.MULTILINE) == [
        ("Now", "3", "7.00"),
        ("Kept", "2", "3.00"),
        ("Replaced", "1", "4.00"),
        ("Added", "2", "48.00"),
        ("Afterwards", "4", "51.00"),
    ]
    assert total("shop") == 7


@pytest.mark.parametrize(("typed", "revenue"), [("what\nreplace\ny\n", 43), ("add\nn\n", 7)])
def test_at_a_terminal_it_asks_and_then_waits_for_a_yes(tmp_path, monkeypatch, typed, revenue):
    start(tmp_path, THREE)
    monkeypatch.setattr(importlib.import_module("analyst.commands.import"), "_is_at_terminal", lambda: True)
    later = text_file(tmp_path, export(ORDERS, "03,A3,Pen,40"))
    said = CliRunner().invoke(app, ["import", str(later), "--name", "shop", "--extend"], input=typed).output
    assert said.index("Afterwards") < said.index("Apply this?")
    assert total("shop") == revenue


def test_each_kind_of_change_can_be_undone_once(tmp_path):
    start(tmp_path, THREE)
    later = text_file(tmp_path, export(ORDERS, "04,A4,Pen,8"), "later.csv")
    targets = text_file(tmp_path, "Month,Target\n2025-03,5\n", "targets.csv")
    run("attach", targets, "--data", "shop")

    def state():
        return total("shop"), Analyst("shop").call("compare_targets").text

    before = state()
    for change in (
        lambda: [run("import", later, "--name", "shop", "--extend") for _ in range(2)],
        lambda: run("import", later, "--name", "shop", "--replace"),
        lambda: correct(tmp_path, lambda model: model["metrics"]["revenue"].update(sum="Amount * 2")),
        lambda: run("attach", text_file(tmp_path, "Month,Target\n2025-03,9\n", "targets.csv"), "--data", "shop"),
    ):
        change()
        assert state() != before
        assert "Undid the" in run("datasets", "shop", "--undo")
        assert state() == before
        assert "nothing to undo" in run("datasets", "shop", "--undo", code=1)
    run("datasets", "shop", "--delete")
    run("datasets", "shop", "--undo")
    assert state() == before


def test_deleting_twice_erases_the_data(tmp_path):
    start(tmp_path, THREE)
    for _ in range(2):
        run("datasets", "shop", "--delete")
    assert not list((tmp_path / "home").rglob("*.duckdb"))


def test_replace_refuses_a_file_of_something_else(tmp_path):
    start(tmp_path, THREE)
    other = text_file(tmp_path, "Date,Hours,Team\n2025-01-15,3,Blue\n")
    assert 'lacks "Order No", "Product" and "Amount"' in run("import", other, "--name", "shop", "--replace", code=1)
    assert total("shop") == 7


def test_replace_names_the_column_that_a_join_needs(tmp_path):
    run("import", workbook(tmp_path, STORE), "--name", "shop")
    CliRunner().invoke(app, ["datasets", "shop", "--join", "People"])
    later = {"Orders": [["Order ID", "Order Date", "Product ID", "Sales"], ["A9", date(2024, 5, 1), "P1", 1]]}
    said = run("import", workbook(tmp_path, later, "later.xlsx"), "--name", "shop", "--replace", code=1)
    assert 'no column "Region", by which it is joined to People' in said


def test_targets_that_no_longer_fit_are_set_aside(tmp_path):
    start(tmp_path, export(PLAIN, "01,Al,$1", "02,Al,$2"))
    run("attach", text_file(tmp_path, "Month,Target\n2025-03,$5\n", "goals.csv"), "--data", "shop")
    correct(tmp_path, lambda model: model.update(currency="EUR"))
    assert total("shop") == 3
    assert "goals.csv is in USD" in notes("shop")
    assert Analyst("shop").call("compare_targets").status == "not_in_data"
    correct(tmp_path, lambda model: model.update(currency="USD"))
    assert Analyst("shop").call("compare_targets").status == "answered"


def test_a_name_may_be_written_as_people_write_it(tmp_path):
    path = text_file(tmp_path, THREE)
    for name in ("My Shop", "north", "south"):
        run("import", path, "--name", name)
    assert saved_titles() == {"my_shop": "My Shop", "north": "sales: north", "south": "sales: south"}
    assert total("My Shop") == total("my_shop") == 7
    assert "already" in run("import", path, "--name", "MY SHOP", code=1)
    assert "cannot name" in run("import", path, "--name", "../shop", code=1)


def at_once(*imports):
    command = importlib.import_module("analyst.commands.import").command
    with ThreadPoolExecutor() as pool:
        started = [pool.submit(command, [path], name="shop", **options) for path, options in imports]
        return [future.exception() for future in started]


def test_of_two_imports_under_one_name_one_is_refused(tmp_path):
    failures = at_once((text_file(tmp_path, BATH, "1.csv"), {}), (text_file(tmp_path, HULL, "2.csv"), {}))
    assert "already" in str(failures[0] or failures[1])
    assert total("shop") == (7, 28)[failures.index(None)]


def test_two_updates_at_once_both_count(tmp_path):
    start(tmp_path, THREE)
    files = [text_file(tmp_path, export(ORDERS, f"0{n},A{n},Pen,{n}0"), f"{n}.csv") for n in (4, 8)]
    assert at_once(*((path, {"extend": True}) for path in files)) == [None, None]
    assert total("shop") == 127


@pytest.mark.slow
def test_a_server_follows_its_data_set(tmp_path):
    start(tmp_path, THREE)
    with serving_app(http_app(fresh_analysts(["shop"], "builtin"))) as address:

        def ask(**more):
            return requests.post(f"{address}/ask", json={"question": "Total revenue", **more}, timeout=60)

        conversation = ask().json()["conversation"]
        run("import", text_file(tmp_path, export(ORDERS, "04,A4,Pen,8")), "--name", "shop", "--replace")
        assert [ask(**more).json()["tables"][0]["rows"] for more in ({}, {"conversation": conversation})] == [[[8]]] * 2
        (tmp_path / "home" / "datasets" / "shop" / "dataset.json").write_text("{")
        damaged = ask()
        run("datasets", "shop", "--delete")
        for response in (damaged, ask(), ask(conversation=conversation)):
            assert response.status_code == 503
            assert "has been deleted, or can no longer be read" in response.text
            assert str(tmp_path) not in response.text


def test_a_server_follows_a_file(tmp_path):
    new_analyst = fresh_analysts([str(path := text_file(tmp_path, THREE))], "builtin")
    assert new_analyst().dataset is new_analyst().dataset
    path.write_text(HULL)
    assert total(new_analyst().dataset) == 28


def shop_tables(tmp_path, name, orders, lines, product):
    sheets = {
        "Orders": [["Order ID", "Order Date", "Region"], *([f"A{n}", date(2025, 3, 12 + n), "East"] for n in orders)],
        "Order Lines": [
            ["Order ID", "Product ID", "Quantity", "Amount"],
            *([f"A{n}", "P1", 1, sum_] for n, sum_ in lines),
        ],
        "Products": [["Product ID", "Product Name"], ["P1", product], ["P2", "Ink"]],
    }
    return workbook(tmp_path, sheets, name)


@pytest.mark.parametrize(
    ("orders", "lines", "is_asked", "revenue"),
    [
        ((3, 4), [(3, 8), (4, 16)], False, 31),
        ((2, 3, 4), [(2, 2), (3, 8), (4, 16)], True, 27),  # a line taken off an order
        ((1, 3), [(1, 1), (3, 8)], True, 9),  # an order voided
    ],
)
def test_lines_follow_their_orders_and_a_list_takes_its_later_names(tmp_path, orders, lines, is_asked, revenue):
    run("import", shop_tables(tmp_path, "1.xlsx", (1, 2, 3), [(1, 1), (2, 2), (2, 4), (3, 8)], "Pen"), "--name", "shop")
    update = ("import", shop_tables(tmp_path, "2.xlsx", orders, lines, "Biro"), "--name", "shop", "--extend")
    if is_asked:
        assert "lacks or has changed 1 of them" in run(*update, code=1)
    run(*update, *(["--overlap", "replace"] if is_asked else []))
    assert split("shop", "product") == {"Biro": revenue}
