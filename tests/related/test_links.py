"""What is linked, what is not, and what is said when keys do not fit."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from analyst import Analyst, open_files
from analyst.errors import Ambiguous
from tests.files.making import answer, notes, split, text_file, total, workbook

ORDERS = "order_id,customer_id,order_date,freight\n1,1,2024-01-15,3\n2,2,2024-02-15,5\n3,1,2024-02-16,7\n"
LINES = "order_id,product_id,quantity\n1,1,1\n1,2,1\n2,1,2\n3,2,4\n"
PRODUCTS = "product_id,name,price\n1,Lamp,10\n2,Rug,100\n3,Vase,1000\n"
CUSTOMERS = "id,name\n1,Ash\n2,Elm\n"


def files(folder, **tables):
    return [text_file(folder, text, f"{name}.csv") for name, text in tables.items() if text]


def shop(folder, **changed):
    return files(folder, **{"orders": ORDERS, "lines": LINES, "products": PRODUCTS, "customers": CUSTOMERS} | changed)


def test_a_line_takes_its_date_from_its_order_and_its_price_from_its_product(tmp_path):
    assert split(shop(tmp_path), "month") == {"2024-01": 110, "2024-02": 420}


def test_id_against_id_is_no_evidence(tmp_path):
    orders = "id,order_date,sales\n1,2024-01-15,100\n2,2024-01-16,20\n3,2024-01-17,3\n"
    data = open_files(
        files(
            tmp_path,
            orders=orders,
            payments="id,order_id,method\n1,3,cash\n2,1,card\n3,2,card\n",
            colours="id,colour\n1,red\n2,blue\n3,green\n",
        )
    )
    assert split(data, "payment method") == {"card": 120, "cash": 3}
    assert answer(data, splits="colour")["status"] != "answered"


def test_a_key_to_a_table_that_is_missing_is_not_linked_to_another(tmp_path):
    orders = "order_id,bin_id,user_id,customer_id,date\n1,1,2,1,2024-01-15\n2,2,1,2,2024-02-15\n3,1,2,1,2024-02-16\n"
    data = open_files(shop(tmp_path, orders=orders))
    assert {join.main_key for join in data.manifest.contents.joins} == {"order_id", "product_id", "customer_id"}
    assert split(data, "customer") == {"Ash": 510, "Elm": 20}


def test_an_order_with_no_lines_and_a_line_with_no_order_both_count(tmp_path):
    data = open_files(shop(tmp_path, orders=ORDERS + "4,2,2024-02-17,11\n", lines=LINES + "9,3,1\n"))
    assert [total(data, name) for name in ("revenue", "freight", "orders", "units")] == [1530, 26, 5, 9]
    assert split(data, "customer", "freight") == {"Ash": 10, "Elm": 16}
    assert 'orders lacks the "order_id" of 1 row of lines' in notes(data)
    assert "lines has nothing for 1 row of orders" in notes(data)


def test_a_list_with_two_prices_for_one_product_is_not_joined_and_says_why(tmp_path):
    data = open_files(shop(tmp_path, products=PRODUCTS + "1,Lamp,12\n"))
    assert answer(data)["status"] == "not_in_data"
    assert total(data, "quantity") == 8
    assert 'products cannot be joined: it has several different rows whose "product_id" is "1"' in notes(
        data, "quantity"
    )


def test_a_row_that_a_list_has_twice_counts_once(tmp_path):
    assert total(shop(tmp_path, products=PRODUCTS + "1,Lamp,10\n", orders=ORDERS + "1,1,2024-01-15,3\n")) == 530


def test_keys_match_whatever_a_spreadsheet_did_to_their_zeros_or_case(tmp_path):
    products = "product_id,name,price\n001,Lamp,10\nRG-2,Rug,100\n"
    assert split(shop(tmp_path, products=products, lines=LINES.replace(",2,", ",rg-2,")), "product") == {
        "Lamp": 30,
        "Rug": 500,
    }


def test_two_customers_of_one_name_are_told_apart(tmp_path):
    rows = answer(shop(tmp_path, customers="id,name\n1,Ash\n2,Ash\n"), splits="customer")["tables"][0]["rows"]
    assert sorted(next(cell for cell in row if not isinstance(cell, str)) for row in rows) == [20, 510]


def test_an_order_is_cancelled_by_a_status_that_a_list_spells_out(tmp_path):
    orders = "order_id,status_id,order_date,freight\n1,1,2024-01-15,3\n2,2,2024-02-15,5\n3,1,2024-02-16,7\n"
    data = open_files(shop(tmp_path, orders=orders, customers="", order_statuses="id,name\n1,Shipped\n2,Cancelled\n"))
    assert (total(data), total(data, "freight")) == (510, 10)


def test_a_customer_who_left_cancels_no_sale(tmp_path):
    assert total(shop(tmp_path, customers="id,name,status,discount\n1,Ash,Cancelled,0.5\n2,Elm,Active,0\n")) == 530


def test_a_product_that_is_a_draft_or_was_deleted_cancels_no_sale(tmp_path):
    products = "product_id,name,price,state,cancelled\n1,Lamp,10,Draft,no\n2,Rug,100,Voided,yes\n"
    assert total(shop(tmp_path, products=products)) == 530


def test_currencies_that_a_list_names_are_not_added_up(tmp_path):
    orders = "order_id,currency_id,order_date\n1,1,2024-01-15\n2,2,2024-02-15\n3,1,2024-02-16\n"
    paths = shop(tmp_path, orders=orders, customers="", currencies="id,code\n1,EUR\n2,JPY\n")
    with pytest.raises(Ambiguous, match="cannot be added up"):
        Analyst(paths)
    assert total(open_files(paths, currency="EUR")) == 510


def test_orders_keep_their_own_total_where_few_have_lines(tmp_path):
    orders = "order_id,order_date,total\n1,2024-01-15,110\n2,2024-02-15,20\n3,2024-02-16,400\n"
    assert (
        total(shop(tmp_path, orders=orders, customers="", lines="order_id,product_id,quantity\n1,1,1\n1,2,1\n")) == 530
    )


def test_part_payments_do_not_stand_in_for_the_total_of_their_orders(tmp_path):
    orders = "id,order_date,total\n1,2024-01-15,110\n2,2024-02-15,20\n"
    data = open_files(files(tmp_path, orders=orders, payments="id,order_id,amount\n1,1,50\n2,1,50\n3,2,5\n"))
    assert (total(data), total(data, "payment amount")) == (130, 105)


def test_purchases_alone_are_no_revenue(tmp_path):
    data = open_files(files(tmp_path, purchase_orders=ORDERS, purchase_order_lines=LINES, products=PRODUCTS))
    assert answer(data)["status"] == "not_in_data"
    assert total(data, "purchase order amount") == 530


def test_tables_in_parts_are_put_together_before_they_are_linked(tmp_path):
    heads, lines = ORDERS.splitlines(keepends=True), LINES.splitlines(keepends=True)
    parts = {
        "orders_jan": heads[:3],
        "orders_feb": [heads[0], *heads[2:]],
        "lines_jan": lines[:4],
        "lines_feb": [lines[0], *lines[3:]],
    }
    data = open_files(files(tmp_path, products=PRODUCTS, **{name: "".join(rows) for name, rows in parts.items()}))
    assert (total(data), total(data, "freight")) == (530, 15)


def test_sheets_with_no_names_are_known_by_their_keys(tmp_path):
    tables = [[line.split(",") for line in text.splitlines()] for text in (ORDERS, LINES, PRODUCTS)]
    path = workbook(tmp_path, {f"Sheet{place}": rows for place, rows in enumerate(tables, 1)})
    assert split(path, "product") == {"Lamp": 30, "Rug": 500}


def test_files_that_share_no_key_are_two_facts_with_the_splits_that_they_share(tmp_path):
    sales = "Date,Region,Amount\n2024-01-15,North,5\n2024-02-15,South,7\n"
    data = open_files(files(tmp_path, sales=sales, refunds=sales.replace(",5", ",1").replace(",7", ",2")))
    assert split(data, "region") == {"North": 5, "South": 7}
    assert split(data, "region", "refund amount") == {"North": 1, "South": 2}


@pytest.mark.slow
@settings(max_examples=8, deadline=None, derandomize=True)
@given(
    st.lists(st.tuples(st.integers(1, 4), st.integers(1, 3), st.integers(1, 9)), min_size=3, max_size=8, unique=True)
)
def test_no_link_adds_or_loses_a_line_or_a_freight(tmp_path_factory, lines):
    lines = [(1, 1, 10), (2, 2, 10), (3, 2, 11), *lines]
    text = "order_id,product_id,quantity\n" + "".join(f"{order},{product},{units}\n" for order, product, units in lines)
    data = open_files(shop(tmp_path_factory.mktemp("shop"), lines=text))
    assert total(data) == sum(units * 10**product for _, product, units in lines)
    assert total(data, "freight") == 15
