"""Cancelled and voided orders are left out and counted, until their owner puts them back."""

import json

import pytest
from typer.testing import CliRunner

from analyst import Analyst, open_files
from analyst.cli import app
from analyst.datasets.files import importing, updating
from analyst.datasets.files.choices import Choices
from analyst.datasets.storing.store import MANIFEST, open_stored
from tests.files.making import notes, split, text_file, total

MARKS = {
    "a status": ("Status", "Delivered", "Cancelled"),
    "an American status": ("Order Status", "shipped", "CANCELED"),
    "a void": ("Financial Status", "paid", "voided"),
    "a status with its reason": ("State", "Done", "Cancelled by customer"),
    "a shop's code": ("post_status", "wc-completed", "wc-cancelled"),
    "German": ("Zustand", "Geliefert", "Storniert"),
    "yes or no": ("Cancelled", "No", "Yes"),
    "one or nothing": ("is_canceled", "0", "1"),
    "true or false": ("Voided?", "FALSE", "TRUE"),
    "a cross": ("Void", "", "x"),
    "a date": ("Cancelled at", "", "2025-03-09 10:00"),
    "another date": ("Cancellation Date", "", "2025-03-09"),
}


def orders(folder, header="Status", sold="Delivered", cancelled="Cancelled", name="sales.csv"):
    rows = [f"A1,2025-03-03,Ann,100,{sold}", f"A2,2025-04-04,Bo,200,{sold}", f"A3,2025-03-05,Bo,400,{cancelled}"]
    return text_file(folder, "\n".join([f"Order ID,Date,Customer,Sales,{header}", *rows]), name)


@pytest.mark.parametrize("mark", MARKS.values(), ids=MARKS)
def test_they_are_left_out_and_counted_however_they_are_marked(tmp_path, mark):
    data = open_files(orders(tmp_path, *mark))
    assert [total(data, name) for name in ("revenue", "orders", "cancelled_orders", "cancelled_value")] == [
        300,
        2,
        1,
        400,
    ]
    assert f'Left out 1 row (400.00 in all) whose "{mark[0]}"' in notes(data)


@pytest.mark.parametrize(
    "mark",
    [
        ("Status", "Delivered", "Cancellation requested"),
        ("Status", "Delivered", "Not cancelled"),
        ("Subscription Status", "active", "cancelled"),
        ("Product", "Mug", "Void"),
        ("Status", "Cancelled", "Cancelled"),
    ],
)
def test_what_only_looks_like_a_cancellation_counts(tmp_path, mark):
    assert total(orders(tmp_path, *mark)) == 700


def test_a_cancellation_with_a_minus_sign_reverses_its_sale(tmp_path):
    text = "Date,Status,Sales\n2025-03-03,Sold,100\n2025-03-04,Sold,400\n2025-03-05,Cancelled,-400"
    assert total(text_file(tmp_path, text)) == 100


def test_a_cancelled_order_is_not_a_customer_s_first(tmp_path):
    assert split(orders(tmp_path), "month", "new_customers") == {"2025-03": 1, "2025-04": 1}


@pytest.mark.parametrize("question", ["How many orders were cancelled?", "Cancelled orders in March 2025"])
def test_they_can_be_asked_about(tmp_path, question):
    assert Analyst(orders(tmp_path), planner="builtin").ask(question).to_dict()["tables"][0]["rows"] == [[1]]


def test_the_command_line_puts_them_back_and_takes_them_out(tmp_path):
    def run(*arguments):
        return CliRunner().invoke(app, list(map(str, arguments))).output

    assert "revenue: 700.00" in run("import", orders(tmp_path), "--name", "with_cancelled", "--cancelled", "keep")
    assert "revenue: 300.00" in run("datasets", "with_cancelled", "--cancelled", "out")
    assert "The figures include 1 row (400.00 in all)" in run("datasets", "with_cancelled", "--cancelled", "keep")


def test_a_data_set_saved_when_they_counted_keeps_its_figures_until_its_owner_chooses(tmp_path):
    folder = tmp_path / "shop"
    importing.create(folder, [orders(tmp_path)], Choices(cancelled="keep"))
    stored = json.loads((folder / MANIFEST).read_text())
    del stored["contents"]["choices"]["cancelled"]
    (folder / MANIFEST).write_text(json.dumps(stored))
    later = text_file(tmp_path, "Order ID,Date,Customer,Sales,Status\nA4,2025-05-05,Cy,8,Delivered", "later.csv")
    updating.extend(folder, [later], Choices())
    assert total(open_stored(folder)) == 708
    importing.rechoose(folder, Choices(cancelled="out"))
    assert total(open_stored(folder)) == 308
