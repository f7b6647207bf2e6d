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


STAFF = "id,name,manager_id,region\n1,Ada,,North\n2,Bo,1,North\n3,Cy,1,South\n4,Di,3,South\n"


def test_each_part_that_staff_play_is_a_split_and_so_is_their_manager(tmp_path):
    sales = "id,date,sold_by,approved_by,sales\n1,2024-01-15,2,1,100\n2,2024-01-16,4,3,20\n3,2024-01-17,3,1,3\n"
    data = open_files(files(tmp_path, sales=sales, employees=STAFF))
    assert split(data, "salesperson") == {"Bo": 100, "Di": 20, "Cy": 3}
    assert split(data, "approved by") == {"Ada": 103, "Cy": 20}
    assert split(data, "manager") == {"Ada": 103, "Cy": 20}
    assert split(data, "region") == {"North": 100, "South": 23}


def test_a_category_leads_to_its_parent(tmp_path):
    products = "product_id,name,price,category_id\n1,Lamp,10,3\n2,Rug,100,4\n"
    categories = "id,name,parent_id\n1,Home,\n2,Garden,\n3,Lights,2\n4,Floors,1\n"
    data = open_files(shop(tmp_path, products=products, categories=categories))
    assert split(data, "parent category") == {"Home": 500, "Garden": 30}


def test_the_customer_is_the_one_who_is_billed(tmp_path):
    invoices = "invoice_no,date,ship_to,bill_to,net\n1,2024-01-15,elm,ASH,100\n2,2024-01-16,ash,ELM,20\n"
    customers = "code,name,country\nash,Ash Ltd,Peru\nelm,Elm Ltd,Chad\n"
    data = open_files(files(tmp_path, invoices=invoices, customers=customers))
    assert split(data, "customer") == {"Ash Ltd": 100, "Elm Ltd": 20}
    assert split(data, "country") == {"Peru": 100, "Chad": 20}
    assert split(data, "ship to country") == {"Chad": 100, "Peru": 20}


def test_tickets_are_not_their_comments_and_an_assignee_is_not_their_organisation(tmp_path):
    tickets = "id,requester_id,assignee_id,created_at,status,priority\n"
    tickets += "1,1,3,2024-01-15,open,high\n2,2,3,2024-01-16,solved,low\n3,2,4,2024-01-17,open,low\n"
    paths = files(
        tmp_path,
        tickets=tickets,
        users="id,name,organization_id\n1,Ada,1\n2,Bo,2\n3,Cy,3\n4,Di,3\n",
        organizations="id,name\n1,Ash\n2,Elm\n3,Us\n",
        comments="id,ticket_id,created_at\n" + "".join(f"{n},1,2024-01-2{n}\n" for n in range(1, 6)),
    )
    data = open_files(paths)
    assert split(data, "assignee", "tickets") == {"Cy": 2, "Di": 1}
    assert split(data, "organization", "tickets") == {"Elm": 2, "Ash": 1}
    assert total(data, "comments") == 5


def test_a_price_for_each_shop_comes_before_the_list_s(tmp_path):
    sales = "date,shop_id,product_id,quantity\n2024-01-15,1,1,1\n2024-01-16,2,1,1\n2024-01-17,2,2,2\n"
    prices = "shop_id,product_id,price\n1,1,11\n2,1,12\n1,2,101\n2,2,102\n"
    paths = files(tmp_path, sales=sales, products=PRODUCTS, shops="id,name\n1,Ayr\n2,Ely\n", shop_prices=prices)
    assert split(paths, "shop") == {"Ely": 216, "Ayr": 11}


def test_a_table_of_pairs_repeats_no_sale_and_says_why_it_is_no_split(tmp_path):
    data = open_files(
        shop(tmp_path, makers="id,name\n1,Ada\n2,Bo\n", product_makers="product_id,maker_id\n1,1\n1,2\n2,1\n")
    )
    assert total(data) == 530
    assert "would count some figures twice" in Analyst(data, "builtin").ask("Revenue by maker").text


def test_a_subscription_takes_its_fee_from_its_plan(tmp_path):
    started = "id,plan_code,quantity,started_at,ended_at\n1,lite,1,2024-01-15,\n2,plus,2,2024-02-15,\n"
    started += "3,plus,1,2024-01-16,2024-02-01\n"
    plans = "code,name,monthly_price\nlite,Lite,5\nplus,Plus,50\n"
    assert total(files(tmp_path, subscriptions=started, plans=plans), "mrr") == 105


def test_a_visit_with_no_treatment_is_still_a_visit(tmp_path):
    visits = "visit_id,date\n1,2024-01-15\n2,2024-01-16\n3,2024-01-17\n"
    data = open_files(files(tmp_path, visits=visits, treatments="visit_id,treatment,cost\n1,Jab,5\n3,Scan,50\n"))
    assert (total(data, "visits"), total(data, "cost")) == (3, 55)


def test_revenue_says_that_a_table_of_refunds_is_not_taken_off(tmp_path):
    data = open_files(shop(tmp_path, refunds="id,order_id,date,amount\n1,1,2024-01-20,10\n"))
    assert 'What is in "refunds" is not taken off' in notes(data)
    assert Analyst(data).call("query", text="revenue - refund_amount").tables[0].rows == [(520,)]


@pytest.mark.parametrize(("header", "off"), [("discount", 0.1), ("discount_pct", 10), ("Order Discount %", 10)])
def test_a_share_off_an_order_comes_off_each_line(tmp_path, header, off):
    orders = f"order_id,customer_id,order_date,{header}\n1,1,2024-01-15,{off}\n2,2,2024-02-15,0\n3,1,2024-02-16,0\n"
    data = open_files(shop(tmp_path, orders=orders))
    assert split(data, "product") == {"Rug": 490, "Lamp": 29}
    assert total(data, "discount") == 11


def test_an_order_s_discount_comes_after_its_lines(tmp_path):
    orders = "order_id,order_date,order_discount_pct\n1,2024-01-15,10\n2,2024-02-15,0\n"
    lines = "order_id,product_id,quantity,line_discount_pct\n1,1,1,0\n1,2,1,50\n2,1,2,0\n"
    assert total(shop(tmp_path, orders=orders, lines=lines)) == (10 + 50) * 0.9 + 20


def test_the_sales_come_before_a_busier_table_and_a_deal_is_no_job(tmp_path):
    sales = "deal_no,sale_date,amount\n1,2024-01-15,900\n2,2024-01-16,800\n"
    jobs = "job_no,job_date,amount\n1,2024-01-15,9\n2,2024-01-16,8\n3,2024-01-17,7\n"
    data = open_files(
        workbook(tmp_path, {"Sales": _cells(sales), "Jobs": _cells(jobs.replace("amount", "parts value"))})
    )
    assert (total(data), data.manifest.contents.joins) == (1700, ())


def _cells(text):
    return [line.split(",") for line in text.splitlines()]


def test_a_dish_takes_its_cost_from_the_menu(tmp_path):
    menu = "menu_code,dish,menu_price,food_cost\nM1,Soup,10,4\nM2,Pie,100,30\n"
    lines = "order_id,menu_code,qty\n1,M1,1\n2,M2,2\n3,M1,1\n"
    assert split(shop(tmp_path, products="", menu=menu, lines=lines), "dish", "margin") == {"Pie": 140, "Soup": 12}
