"""Later exports of related tables."""

import pytest

from tests.files.making import split, total
from tests.files.test_upkeep import own_home, run  # noqa: F401
from tests.related.test_links import LINES, ORDERS, PRODUCTS, files, shop

LATER_ORDERS = "order_id,customer_id,order_date,freight\n3,1,2024-02-16,7\n4,2,2024-03-15,11\n"
LATER_LINES = "order_id,product_id,quantity\n3,2,4\n4,3,1\n4,1,1\n"

pytestmark = pytest.mark.slow


@pytest.fixture
def later(tmp_path):
    run("import", *shop(tmp_path), "--name", "shop")
    (folder := tmp_path / "later").mkdir()
    return lambda **tables: ("import", *files(folder, **tables), "--name", "shop")


def test_an_order_that_both_exports_have_counts_once_whatever_the_files_are_called(later):
    run(*later(export_1=LATER_ORDERS, export_2=LATER_LINES), "--extend")
    assert split("shop", "month") == {"2024-01": 110, "2024-02": 420, "2024-03": 1010}
    assert total("shop", "freight") == 26


def test_lines_that_differ_are_asked_about_and_go_together(later):
    command = (*later(orders_march=LATER_ORDERS, lines_march=LATER_LINES.replace("3,2,4", "3,1,5")), "--extend")
    assert "--overlap replace" in run(*command, code=1)
    assert total("shop") == 530
    run(*command, "--overlap", "replace")
    assert split("shop", "month") == {"2024-01": 110, "2024-02": 70, "2024-03": 1010}


def test_a_list_alone_can_be_brought_up_to_date_and_the_preview_shows_what_a_new_price_does(later):
    run(*later(customers="id,name\n2,Oak\n"), "--extend")
    assert split("shop", "customer") == {"Ash": 510, "Oak": 20}
    assert "1,030.00" in run(*later(products=PRODUCTS.replace(",100\n", ",200\n")), "--extend", "--preview")
    assert total("shop") == 530


def test_replacing_some_tables_keeps_the_others(later):
    run(*later(orders=LATER_ORDERS, lines=LATER_LINES), "--replace")
    assert split("shop", "customer") == {"Ash": 400, "Elm": 1010}
    run(*later(orders=ORDERS, lines=LINES), "--replace")
    run(*later(customers="id,name\n1,Fir\n2,Oak\n"), "--replace")
    assert split("shop", "customer") == {"Fir": 510, "Oak": 20}


def test_another_shop_s_receipts_of_the_same_numbers_take_the_place_of_no_lines(tmp_path):
    def export(shop, day):
        (folder := tmp_path / shop).mkdir()
        receipts = f"receipt_no,store,date\n1,{shop},2024-01-{day}\n2,{shop},2024-01-{day}\n"
        lines = f"receipt_no,store,item,amount\n1,{shop},Tea,{day}\n2,{shop},Bun,100\n2,{shop},Tea,1\n"
        return files(folder, receipts=receipts, receipt_lines=lines)

    run("import", *export("Leeds", 15), "--name", "tills")
    run("import", *export("York", 16), "--name", "tills", "--extend")
    assert split("tills", "store") == {"Leeds": 116, "York": 117}
