"""The data sets in home_v1 were saved by the first release, before links, kinds of data and undo."""

import gzip
import json
import shutil
from pathlib import Path

import pytest

from analyst import Analyst
from analyst.errors import BadData
from tests.files.making import split, text_file, total
from tests.files.test_upkeep import run

TILL = "Order ID,Date,Customer,City,State,Status,Sales\nA3,2024-02-06,Ann,Portland,Oregon,Paid,40\n"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    folder = shutil.copytree(Path(__file__).with_name("home_v1"), tmp_path / "home")
    for packed in folder.rglob("*.gz"):
        packed.with_suffix("").write_bytes(gzip.decompress(packed.read_bytes()))
    monkeypatch.setenv("ANALYST_HOME", str(folder))
    return folder


def against_targets():
    return [row[1:3] for row in Analyst("till").call("compare_targets", grain="month").to_dict()["tables"][0]["rows"]]


def test_joins_and_corrections_are_kept():
    assert split("shop", "person", "takings") == {"Ann": 30, "Bo": 40, "(none)": 80}
    run("datasets", "shop", "--join", "Returns")
    assert total("shop", "returns") == 30


@pytest.mark.parametrize(("update", "expected"), [("--extend", 150), ("--replace", 120)])
def test_an_update_keeps_targets_and_cancelled_orders_and_can_be_undone(tmp_path, update, expected):
    assert against_targets()[:2] == [[30, 25], [40, 50]]
    later = text_file(tmp_path, f"{TILL}A4,2024-02-20,Bo,Portland,Maine,Cancelled,80")
    run("import", later, "--name", "till", update)
    assert total("till", "till roll") == expected
    assert [120, 50] in against_targets()
    run("datasets", "till", "--undo")
    assert split("till", "month") == {"2024-01": 30, "2024-02": 40}


def test_cancelled_orders_count_until_the_owner_chooses():
    assert total("till") == 70
    run("datasets", "till", "--cancelled", "out")
    assert total("till") == 50


@pytest.mark.parametrize(("update", "expected"), [("--extend", 21), ("--replace", 9)])
def test_tables_that_were_never_linked_keep_their_main_one(tmp_path, update, expected):
    orders = text_file(tmp_path, "order_id,date,freight\n3,2024-03-05,4\n4,2024-03-09,5", "orders.csv")
    lines = text_file(tmp_path, "order_id,product,quantity,unit_price\n3,Tea,2,10\n3,Mug,1,30\n4,Tea,1,10", "lines.csv")
    run("import", orders, lines, "--name", "orders", update)
    assert total("orders", "freight") == expected


def test_a_later_format_is_refused(home):
    (home / "datasets" / "shop" / "dataset.json").write_text(json.dumps({"version": 2}))
    with pytest.raises(BadData, match="format version 2"):
        Analyst("shop")
