"""The proposed model, on made-up rows in the shapes that sales systems export."""

import os
from pathlib import Path

import pytest

from analyst import Analyst, open_files
from tests.files.making import answer, notes, split, text_file, total

# Each has revenue of 100 for its first member and 50 for its second.
EXPORTS = {
    "quantity and price": ("product", "Date,Item,Qty,Unit Price\n2024-01-05,A,4,25\n2024-01-06,B,5,10"),
    "a discount rate": ("product", "Date,Item,Qty,Price,Discount\n2024-01-05,A,5,25,0.2\n2024-01-06,B,5,10,"),
    "a discount in percent": ("product", "Date,Item,Qty,Price,Discount %\n2024-01-05,A,5,25,20\n2024-01-06,B,5,10,0"),
    "a discount with its sign": ("product", "Date,Item,Qty,Price,Disc\n2024-01-05,A,5,25,20%\n2024-01-06,B,5,10,0%"),
    "a discount amount": ("product", "Date,Item,Qty,Price,Discount Amount\n2024-01-05,A,5,25,25\n2024-01-06,B,5,10,0"),
    "gross and net": ("product", "Date,Item,Sales,Discounts,Net\n2024-01-05,A,110,10,100\n2024-01-06,B,55,5,50"),
    "a subtotal and tax": ("product", "Date,Item,Subtotal,Tax,Total\n2024-01-05,A,100,20,120\n2024-01-06,B,50,10,60"),
    "an oddly named total": (
        "product",
        "Date,Item,Qty,Price,Disc,NETWR\n2024-01-05,A,5,25,25,100\n2024-01-06,B,5,11,5,50",
    ),
    "an amount that is a quantity": ("product", "Date,Item,Amount,Price\n2024-01-05,A,4,25\n2024-01-06,B,2,25"),
    "a price that is a total": (
        "category",
        "invoice_date,category,quantity,price\n2024-01-05,A,1,10\n2024-01-05,A,2,20\n2024-01-05,A,7,70\n"
        "2024-01-06,B,1,10\n2024-01-06,B,4,40",
    ),
    "a price alone": ("model", "Date,Annual Income,Model,Price ($)\n2024-01-05,9000,A,100\n2024-01-06,8000,B,50"),
    "totals of several kinds": (
        "item type",
        "Item Type,Order Date,Order ID,Units Sold,Unit Price,Unit Cost,Total Revenue,Total Cost,Total Profit\n"
        "A,1/25/2024,7,4,25,20,100,80,20\nB,2/5/2024,8,5,10,4,50,20,30",
    ),
    "a web shop's orders": (
        "product",
        "Name,Email,Financial Status,Currency,Subtotal,Shipping,Taxes,Total,Discount Amount,Created at,Lineitem"
        " quantity,Lineitem name,Lineitem price,Lineitem discount\n"
        "#1001,a@example.com,paid,USD,100,5,8,113,0,2024-01-05 10:00:00 -0500,2,A,25,0\n"
        "#1001,a@example.com,,,,,,,,2024-01-05 10:00:00 -0500,5,B,10,0\n"
        "#1002,b@example.com,paid,USD,50,5,4,59,0,2024-01-06 10:00:00 -0500,2,A,25,0",
    ),
    "an order total on each line": (
        "product",
        "Order Number,Order Date,Order Total,Item Name,Quantity,Item Price\n1,2024-01-05,100,A,2,25\n"
        "1,2024-01-05,100,B,5,10\n2,2024-01-06,50,A,2,25",
    ),
    "card payments": (
        "customer",
        "id,Created (UTC),Amount,Amount Refunded,Currency,Converted Amount,Fee,Status,Customer Email\n"
        "ch_1,2024-01-05 10:00,100.00,0.00,usd,100.00,3.20,Paid,A\n"
        "ch_2,2024-01-06 11:00,55.00,5.00,usd,55.00,1.75,Paid,B",
    ),
    "converted payments": (
        "customer",
        "Created,Customer,Amount,Currency,Converted Amount\n1704448800,A,92,eur,100\n1704535200,B,50,usd,50",
    ),
    "an accounting report": (
        "customer",
        'Acme Ltd\nSales by Customer Detail\n"January 1-31, 2024"\n\n'
        ",Date,Transaction Type,Num,Product/Service,Qty,Sales Price,Amount,Balance\n"
        "A,,,,,,,,\n,01/15/2024,Invoice,1001,Design,2,30.00,60.00,60.00\n"
        ",01/16/2024,Invoice,1002,Design,1,40.00,40.00,100.00\nTotal for A,,,,,,,$100.00,\n"
        "B,,,,,,,,\n,01/17/2024,Invoice,1003,Pump,5,10.00,50.00,50.00\nTotal for B,,,,,,,$50.00,\n"
        'TOTAL,,,,,,,$150.00,\n\n"Accrual basis Friday, February 2, 2024 09:00 AM",,,,,,,,',
    ),
    "German": (
        "product",
        "Belegdatum;Artikel;Menge;Einzelpreis;Netto;MwSt;Brutto\n05.01.2024;A;4;25,00;100,00;19,00;119,00\n"
        "06.01.2024;B;5;10,00;50,00;9,50;59,50",
    ),
    "French": (
        "product",
        "Date;Produit;Quantité;Prix unitaire HT;Montant HT;TVA;Montant TTC\n5 janv. 2024;A;4;25;100;20;120\n"
        "6 février 2024;B;5;10;50;10;60",
    ),
    "unknown words": ("产品", "日期,产品,数量,单价,金额\n2024年1月5日,A,4,25,100\n2024年1月6日,B,5,10,50"),
    "a year and a month": ("product", "Year,Month,Product,Sales\n2024,January,A,100\n2024,February,B,50"),
    "months across": (
        "product",
        "Product,Jan 2024,Feb 2024,Mar 2024,Total\nA,20,30,50,100\nB,50,,,50\nTotal,70,30,50,150",
    ),
    "weekly store sales": (
        "store",
        "Store,Date,Weekly_Sales,Holiday_Flag,Temperature,Fuel_Price,CPI\n1,19-02-2010,100,0,42.3,2.5,211.1\n"
        "2,26-02-2010,50,1,38.5,2.6,211.2",
    ),
}


@pytest.mark.parametrize("shape", EXPORTS)
@pytest.mark.slow
def test_revenue_is_found(tmp_path, shape):
    by, text = EXPORTS[shape]
    found = split(text_file(tmp_path, text), by)
    assert found in ({"A": 100, "B": 50}, {"1": 100, "2": 50})


def test_an_answer_names_its_columns(tmp_path):
    path = text_file(tmp_path, EXPORTS["a discount rate"][1])
    assert '"Qty" times "Price", less "Discount" as a rate' in notes(path)
    assert '"Qty" times "Price"' in notes(path, "avg_price")
    assert total(path, "discount_pct") == round(100 * 25 / 175, 6)


def test_rates_and_ids_are_never_summed(tmp_path):
    text = (
        "Row ID,Date,Zip,Rating,Discount,Margin %,Sales\n1,2024-01-05,10001,4,0.1,30,5\n2,2024-01-06,10002,2,0.3,10,7"
    )
    dataset = open_files(text_file(tmp_path, text))
    assert [total(dataset, name) for name in ("rating", "discount", "margin %")] == [3, 20, 20]
    assert {metric.sum for metric in dataset.model.metrics.values() if metric.sum and not metric.hidden} == {
        '"Sales"',
        "1",
    }


@pytest.mark.parametrize("costs", [(80, 20, 12), (20, 4, 12)])
def test_a_bare_cost_is_for_the_row_or_the_unit_as_the_figures_show(tmp_path, costs):
    rows = "2024-01-05,4,120,{}\n2024-01-06,5,35,{}\n2024-01-07,1,20,{}".format(*costs)
    assert total(text_file(tmp_path, f"Date,Units,Sales,Cost\n{rows}"), "margin") == 175 - 112


def test_margin_is_not_in_the_data_without_a_true_cost(tmp_path):
    text = (
        "Date,Unit price,Quantity,Tax 5%,Total,cogs,gross income\n2024-01-05,10,2,1,21,20,1\n2024-01-06,20,3,3,63,60,3"
    )
    path = text_file(tmp_path, text)
    assert total(path) == 84
    found = answer(path, "margin")
    assert found["status"] == "not_in_data"
    assert "equals quantity times price" in found["text"]


def test_an_order_s_freight_counts_once(tmp_path):
    text = "Order ID,Date,Item,Sales,Freight\n1,2024-01-05,A,5,8\n1,2024-01-05,B,6,8\n2,2024-01-06,A,7,3"
    assert total(text_file(tmp_path, text), "freight") == 11


def test_new_and_repeat_customers(tmp_path):
    text = "Order ID,Date,Customer,Sales\n1,2024-01-05,A,5\n1,2024-01-05,A,6\n2,2024-02-06,A,7\n3,2024-02-07,B,1"
    path = text_file(tmp_path, text)
    assert split(path, "month", "new_customers") == {"2024-01": 1, "2024-02": 1}
    assert split(path, "month", "repeat_customers") == {"2024-02": 1}


def test_customers_of_one_name_stay_apart(tmp_path):
    path = text_file(tmp_path, "Date,Customer ID,Customer Name,Sales\n2024-01-05,1,Kim,5\n2024-01-06,2,Kim,7")
    assert sorted(row[-1] for row in answer(path, splits="customer")["tables"][0]["rows"]) == [5, 7]


def test_monthly_rows_cover_whole_months(tmp_path):
    path = text_file(tmp_path, "Month,Sales\n2024-01,5\n2024-02,7\n2024-03,9")
    assert total(path, period="last month") == 9
    assert answer(path, grain="week")["status"] == "not_in_data"


@pytest.mark.parametrize(
    ("name", "revenue", "by", "leader", "amount"),
    [
        ("Sample - Superstore.xls", 2_297_200.86, "Region", "West", 725_457.82),
        ("Financial Sample.xlsx", 118_726_350.26, "Segment", "Government", 52_504_260.67),
        ("sales_data_sample.csv", 10_032_628.85, "product line", "Classic Cars", 3_919_615.66),
        ("supermarkt_sales.xlsx", 322_966.75, "Product line", "Food and beverages", 56_144.84),
        ("US_Regional_Sales_Data.csv", 73_036_584.22, "Sales Channel", "In-Store", 30_059_022.91),
    ],
)
def test_widely_shared_sample_files(name, revenue, by, leader, amount):
    if not (folder := os.environ.get("ANALYST_SAMPLE_FILES_DIR")):
        pytest.skip("needs the sample files: set ANALYST_SAMPLE_FILES_DIR")
    analyst = Analyst(open_files(Path(folder, name), cancelled="keep"), planner="builtin")
    assert analyst.ask("Total revenue").tables[0].rows[0][-1] == pytest.approx(revenue, abs=0.01)
    assert analyst.ask(f"Revenue by {by}").tables[0].rows[0][:2] == (leader, pytest.approx(amount, abs=0.01))
