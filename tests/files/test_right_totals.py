"""Files on which a plain sum would be wrong."""

import pytest

from analyst import Analyst, open_files
from analyst.datasets.files import importing, updating
from analyst.datasets.files.choices import Choices, Question
from analyst.datasets.storing.store import open_stored
from analyst.errors import BadData
from tests.files.making import STORE, answer, notes, split, text_file, total, workbook

MIXED = {
    "a column": ["Date,Item,Currency,Amount\n2024-01-05,A,eur,5\n2024-01-06,B,USD,7\n2024-01-07,A,EUR,1"],
    "a column of codes": ["Date,Item,WAERK,Amount\n2024-01-05,A,EUR,5\n2024-01-06,B,USD,7\n2024-01-07,A,EUR,1"],
    "no cost for it": ["Date,Vendor Currency,Sales\n2024-01-05,EUR,5\n2024-01-06,USD,7\n2024-01-07,EUR,1"],
    "signs": ["Date,Item,Amount\n2024-01-05,A,€5\n2024-01-06,B,$7\n2024-01-07,A,1 EUR"],
    "files": ["Date,Item,Amount\n2024-01-05,A,€5\n2024-01-07,A,€1", "Date,Item,Amount\n2024-01-06,B,$7"],
}


@pytest.mark.parametrize("texts", MIXED.values(), ids=MIXED)
def test_currencies_are_never_added_up(tmp_path, texts):
    paths = [text_file(tmp_path, text, f"{n}.csv") for n, text in enumerate(texts)]
    with pytest.raises(Question, match='"EUR" and "USD"') as asked:
        Analyst(paths)
    assert list(asked.value.options) == ["EUR", "USD", "converted"]
    euros = open_files(paths, currency="eur")
    assert (total(euros), euros.model.currency) == (6, "EUR")
    assert 'Left out 1 row in "USD"' in notes(euros)


def test_a_later_export_in_another_currency_is_not_added(tmp_path):
    first, later = (text_file(tmp_path, text, f"{n}.csv") for n, text in enumerate(MIXED["files"]))
    importing.create(tmp_path / "shop", [first], Choices())
    with pytest.raises(Question, match="cannot be added up"):
        updating.extend(tmp_path / "shop", [later], Choices())
    assert total(open_stored(tmp_path / "shop")) == 6


def test_converted_amounts_are_used_and_local_ones_are_not_summed(tmp_path):
    data = open_files(
        text_file(tmp_path, "Date,Currency,Sales,Sales USD,Cost\n2024-01-05,JPY,900,6,300\n2024-01-06,USD,7,7,2")
    )
    assert (total(data), data.model.currency) == (13, "USD")
    assert 'The column "Cost" mixes currencies' in answer(data, "margin")["text"] + notes(data, "margin")
    assert total(open_files(text_file(tmp_path, MIXED["a column"][0], "other.csv"), currency="converted")) == 13


@pytest.mark.parametrize(
    "text",
    [
        "Date,Sales,Cost\n2024-01-05,£10,$4",
        "Date,Sales (GBP),Cost (USD)\n2024-01-05,10,4",
        "Date,Currency,Sales,Cost USD\n2024-01-05,GBP,10,4",
        "Date,Qty,Price,Unit Cost\n2024-01-05,2,£5,$2",
        "Date,Currency,Sales GBP,Cost\n2024-01-05,USD,10,4",
        "Date,Currency,Sales,Cost,Cost Currency\n2024-01-05,GBP,10,4,USD",
        "Date,Qty,Price,Unit Cost,Supplier Currency\n2024-01-05,2,£5,2,USD",
    ],
)
def test_a_cost_in_another_currency_gives_no_margin(tmp_path, text):
    importing.create(tmp_path / "shop", [text_file(tmp_path, text)], Choices())
    importing.set_joins(tmp_path / "shop", [])  # proposes again, from what is stored
    data = open_stored(tmp_path / "shop")
    assert (total(data), data.model.currency) == (10, "GBP")
    assert not data.model.metrics.keys() & {"cost", "margin", "margin_pct"}
    assert "is in USD, unlike" in Analyst(data, planner="builtin").ask("What is our margin?").text


@pytest.mark.parametrize(
    "text",
    [
        "Date,Currency,Sales,Cost\n2024-01-05,CAD,$10,$4",
        "Date,Sales (CAD),Cost\n2024-01-05,10,$4",
        "Date,Sales,Cost\n2024-01-05,€10,4",
        "Date,Sales,Cost,Cost Currency\n2024-01-05,10,4,USD",
        "Date,Currency,Sales,Cost,Cost Currency\n2024-01-05,GBP,10,4,gbp",
        "Date,Sales EUR,Cost CHF,Cost EUR\n2024-01-05,10,5,4",
    ],
)
def test_a_cost_in_the_same_currency_gives_one(tmp_path, text):
    assert total(text_file(tmp_path, text), "margin") == 6


@pytest.mark.parametrize(
    ("header", "members", "sales"),
    [
        ("Category", ["Consulting", "Training", "Expenses"], 3),
        ("Type", ["Invoice", "Cash", "Payment"], 3),
        ("Version", ["Actual", "Budget", "Last year"], 1),
    ],
)
def test_rows_that_may_be_no_sales_are_asked_about(tmp_path, header, members, sales):
    rows = "".join(f"2024-01-05,{member},{2**n}\n" for n, member in enumerate(members))
    path = text_file(tmp_path, f"Date,{header},Amount\n{rows}")
    with pytest.raises(Question, match=f'include {7 - sales}.00 from .* whose "{header}" is'):
        Analyst(path)
    assert [total(open_files(path, rows=choice)) for choice in ("sales", "all")] == [sales, 7]


def test_what_came_into_a_bank_account_is_revenue_once_its_owner_says_so(tmp_path):
    path = text_file(tmp_path, "Date,Description,Amount,Balance\n2024-01-05,Acme,30,130\n2024-01-06,Rent,-8,122")
    assert answer(path)["status"] == "not_in_data"
    assert total(open_files(path, rows="sales")) == 30


def test_a_refund_with_no_minus_sign_reverses_its_units_and_cost_too(tmp_path):
    data = open_files(
        text_file(tmp_path, "Date,Type,Qty,Sales,COGS\n2024-01-05,Sale,3,30,18\n2024-01-06,Refund,1,10,6")
    )
    assert [total(data, metric) for metric in ("revenue", "units", "margin")] == [20, 2, 8]


def test_a_product_called_total_something_may_equal_its_neighbour(tmp_path):
    sales = [("Floss", 5), ("Total Care", 5), ("Brush", 2), ("Total Care", 5), ("Floss", 10), ("Total Care", 5)]
    rows = "".join(f"2024-01-0{n},{item},,{amount}\n" for n, (item, amount) in enumerate(sales, 1))
    assert total(text_file(tmp_path, f"Date,Item,Note,Sales\n{rows}2024-01-09,Brush,gift,2")) == 34


def test_a_date_written_once_a_day_is_that_of_the_rows_below(tmp_path):
    path = text_file(tmp_path, "Date,Item,Sales\n2024-01-31,A,1\n,B,2\n,C,5\n2024-02-01,A,9\n,B,16")
    assert split(path, "month") == {"2024-01": 8, "2024-02": 25}


def test_a_deal_is_dated_by_its_close(tmp_path):
    assert split(text_file(tmp_path, "Created Date,Close Date,Amount\n2024-01-05,2024-03-09,5"), "month") == {
        "2024-03": 5
    }


def test_a_summary_sheet_does_not_take_over_the_word_month(tmp_path):
    sheets = {"Sales": STORE["Orders"], "Summary": [["Month", "Total"], ["Jan", 30], ["Feb", 120]]}
    found = Analyst(workbook(tmp_path, sheets), planner="builtin").ask("Sales by month").to_dict()
    assert found["tables"][0]["rows"] == [["2024-01", 30], ["2024-02", 120]]


def test_a_figure_that_cannot_be_read_is_asked_about(tmp_path):
    path = text_file(tmp_path, "Date,Sales\n2024-01-05,5\n2024-01-06,12 grand\n2024-01-07,7\n2024-01-08,#DIV/0!")
    with pytest.raises(Question, match='"12 grand" on line 3'):
        Analyst(path)
    assert total(open_files(path, unreadable="blank")) == 12


@pytest.mark.parametrize(
    ("text", "revenue"),
    [
        ("Date,Sales\n2024-01-05,$1.2K\n2024-01-06,$2M\n2024-01-07,($0.5k)\n2024-01-08,$30", 2_000_730),
        ("Date,Sales\n2024-01-05,5 Kč\n2024-01-06,2K Kč", 2005),
        ("Date,Sales\n2024-01-05,500\n2024-01-06,100 CR\n2024-01-07,50 DR", 450),
        ("Date,Sales\n2024-01-05,500 CR\n2024-01-06,100 CR\n2024-01-07,50 DR", 550),
        ("Date,Sales ($000)\n2024-01-05,1.5\n2024-01-06,2", 3500),
        ("Sales in thousands\nDate,Units,Sales\n2024-01-05,4,1.5\n2024-01-06,3,2", 3500),
        ("Date,AveragePrice,Total Volume,Total Bags\n2024-01-05,1.5,100.2,9.5\n2024-01-06,2,50,4", 250.3),
        ("Date,Units Ordered,Units Sold,Price\n2024-01-05,9,2,10\n2024-01-06,8,3,10", 50),
        ("Date,Litres,Price per Litre\n2024-01-05,10.5,2\n2024-01-06,20,1.5", 51),
        ("Date,Units Sold,Revenue per cookie\n2024-01-05,100,5\n2024-01-06,20,3", 560),
        ("Date,Nights,Rate\n2024-01-05,2,50\n2024-01-06,3,60", 280),
        ("saledate,seats,sellingprice\n20240105T093000,5,9000\n20240106T000000,7,8000", 17_000),
        ("Date,Qty,Net Price\n2024-01-05,1,4.5\n2024-01-05,2,9\n2024-01-06,3,13.5", 27),
        ("Date,Qty,Price,SKU Subtotal After Discount\n2024-01-05,2,5,9\n2024-01-06,1,20,20", 29),
        ("Date,Item,Qty,Price\n2024-01-05,A,1000,1.5\n2024-01-06,A,2000,1.6\n2024-01-07,A,1000,1.7", 6400),
        ("date,amount_cents\n2024-01-05,1999\n2024-01-06,501", 25),
        ("date,item_price,item_cnt_day\n2024-01-05,10,2\n2024-01-06,20,3", 80),
        ("Date,Total_Items,Total_Cost,Payment_Method\n2024-01-05,2,10.5,Cash\n2024-01-06,3,20,Card", 30.5),
        ("Date,Veroton,VAT,Verollinen\n2024-01-05,10.5,2.1,12.6\n2024-01-06,20,4,24", 30.5),
        ("Date,Type,Amount\n2024-01-05,Single,10\n2024-01-06,Return,18", 28),
        ("Date,Delivery Status,Amount\n2024-01-05,Delivered,10\n2024-01-06,Failed,18", 28),
        ("Date,Stage,Amount\n2024-01-05,Won,10\n2024-01-06,Lost,0", 10),
        ("Date,Item,Region,Sales\n2024-01-05,A,W,10\n,Total Care,E,7\n2024-01-07,B,E,60", 77),
        ("Date,Item,Region,Sales\n2024-01-05,A,W,10\n2024-01-07,B,E,60\n\n,A,E,7", 77),
        ("Item,Note,Jan 2024,Feb 2024\nFloss,new,1,2\nBrush,,3,4\nTotal Care,,5,9", 24),
        ("Item,Jan 2024,Feb 2024\nFloss,1,2\nBrush,3,4\nTotal shop,4,6", 10),
        ("Date,Item,Region,Sales\n2024-01-05,A,W,10\n2024-01-06,B,E,20\n2024-01-07,B,E,60\n,,,30", 90),
    ],
)
def test_revenue(tmp_path, text, revenue):
    assert total(text_file(tmp_path, text)) == revenue


NOT_ALL_SALES = {
    "a total on top": ("Date,Item,Sales\n,,30\n2024-01-05,A,10\n2024-01-06,B,20", "1 total row"),
    "totals above their groups": (
        "Date,Item,Sales\nNorth (2),,14\n2024-01-05,A,10\n2024-01-06,B,4\nSouth (1),,16\n2024-01-07,A,16",
        "2 total rows",
    ),
    "a withdrawal": (
        "Date,Type,Gross\n2024-01-05,Bank transfer,35\n2024-01-06,Bank transfer,-5\n2024-01-07,General Withdrawal,-30",
        '1 row whose "Type" is "General Withdrawal"',
    ),
    "a payment of an invoice": ("Date,Type,Amount\n2024-01-05,Invoice,30\n2024-01-09,Payment,30", '"Payment"'),
    "a dated subtotal with a balance": (
        "Date,Who,Item,Sales,Balance\n2024-01-05,X,A,5,105\n2024-01-06,Y,A,9,114\n2024-01-07,X,B,16,130\n"
        "2024-01-31,Total January,,30,130",
        "1 total row",
    ),
    "a total that is out of date": (
        "Item,Group,Jan 2024,Feb 2024\nA,G,1,2\nB,G,7,20\nCompany total,,9,23",
        "1 total row",
    ),
    "a line's tax": ("Date,Line Subtotal,Tax 1 Amount,Line Total\n2024-01-05,30,6,36", '"Line Subtotal"'),
    "a failed charge": ("Date,Status,Amount\n2024-01-05,Paid,30\n2024-01-09,Failed,9", 'is "Failed": no money'),
    "a quote": ("Date,Type,Amount\n2024-01-05,Invoice,30\n2024-01-09,Estimate,9", 'is "Estimate"'),
    "a credit note": ("Date,Type,Amount\n2024-01-05,Invoice,34\n2024-01-09,Credit Note,4", 'Note" are subtracted'),
    "a price headed as a cost": (
        "Date,Order No,Order Subtotal Amount,Order Total,Qty,Item Cost\n2024-01-05,1,22,27,2,5\n"
        "2024-01-05,1,22,27,1,12\n2024-01-06,2,8,13,2,4",
        '"Qty" times "Item Cost"',
    ),
    "an order and its lines": (
        "Date,Receipt No,Line Type,Total\n2024-01-05,1,Sale,21\n2024-01-05,1,Sale Line,20\n2024-01-05,1,Sale Line,1\n"
        "2024-01-06,2,Sale,9",
        '1 row whose "Line Type" is "Sale"',
    ),
    "a ledger's other side": ("Date,Debit/Credit,Amount\n2024-01-05,C,34\n2024-01-06,D,4", '"D" are subtracted'),
    "a budget beside the actuals": (
        ",Budget,,Actual,\nDate,Units,Sales,Units,Sales\n2024-01-05,5,50,1,10\n2024-01-06,5,60,2,20",
        '"Actual Sales"',
    ),
    "a budget among the actuals": ("Date,Version,Sales\n2024-01-05,Actual,30\n2024-01-05,Budget,50", 'is "Budget"'),
    "a roll-up": (
        "Date,Region,Sales\n2024-01-05,All regions,30\n2024-01-05,North,10\n2024-01-05,South,20",
        'is "All regions"',
    ),
    "a member that is no roll-up": ("Date,Item,Sales\n2024-01-05,All Stars,10\n2024-01-05,Boots,20", '"Sales"'),
    "measures down the rows": (
        "Account,Jan 2024,Feb 2024\nRevenue,10,20\nCost of goods sold,4,9\nRent,1,1",
        "such as 'Revenue'.",
    ),
    "sources of revenue down the rows": (
        "Date,Category,Amount\n2024-01-05,Sales,10\n2024-01-06,Services,20\n2024-01-07,Expenses,7",
        "such as 'Sales', 'Services'.",
    ),
    "lines that are no source of revenue": (
        "Account,Jan 2024,Feb 2024\nSales,10,20\nBudget Sales,9,9\nSubscriptions,1,1\nRent,2,2\nCOGS,4,9",
        "such as 'Sales'.",
    ),
    "sources of revenue with no total": (
        "Account,Jan 2024,Feb 2024\nProduct sales,5,9\nService revenue,6,10\nCost of sales,4,9",
        "such as 'Product sales', 'Service revenue'.",
    ),
    "sources of revenue with their total": (
        "Account,Jan 2024,Feb 2024\nOnline sales,5,9\nStore sales,6,10\nSales,11,19\nCOGS,4,9",
        "such as 'Online sales', 'Store sales'.",
    ),
    "quarters beside their months": (
        "Item,Jan 2024,Feb 2024,Mar 2024,Q1 2024,FY 2024\nA,1,2,3,6,6\nB,7,8,9,24,24",
        'Left out "Q1 2024" and "FY 2024"',
    ),
    "takings after fees": ("Date,Subtotal,Fees,Net Total\n2024-01-05,10,1,9\n2024-01-06,20,2,18", '"Subtotal"'),
    "formulas never worked out": ("Date,Qty,Price,Total\n2024-01-05,2,5,0\n2024-01-06,1,20,0", '"Qty" times "Price"'),
}


@pytest.mark.parametrize(("text", "said"), NOT_ALL_SALES.values(), ids=NOT_ALL_SALES)
def test_only_sales_are_counted_and_the_answer_says_how(tmp_path, text, said):
    data = open_files(text_file(tmp_path, text))
    assert total(data) == 30
    assert said in notes(data)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (
            "Row Labels,Jan-24,Feb-24\nNorth,3,7\nA,1,3\nB,2,4\nSouth,5,6\nA,5,6\nGrand Total,8,13",
            "2 times its total on line 7",
        ),
        ("Date,Sales,,Date,Sales\n2024-01-05,1,,2024-02-05,2\n2024-01-06,4,,2024-02-06,8", "side by side"),
    ],
)
def test_a_layout_that_would_give_a_wrong_total_is_refused(tmp_path, text, cause):
    with pytest.raises(BadData, match=cause):
        Analyst(text_file(tmp_path, text))


def test_a_cost_and_units_written_as_outflows(tmp_path):
    data = open_files(text_file(tmp_path, "Date,Qty,Sales,COGS\n2024-01-05,-2,100,-60\n2024-01-06,-1,50,-20"))
    assert (total(data, "margin"), total(data, "units")) == (70, 3)


@pytest.mark.parametrize("number", ["S1", ""])
def test_lines_take_their_order_s_date_in_a_later_export_too(tmp_path, number):
    first = f"Order,Date,Item,Sales\nS1,2024-01-05,A,1\n{number},,B,2\n"
    later = first + f"S2,2024-02-06,A,4\n{number.replace('1', '2')},,B,8\n"
    importing.create(tmp_path / "shop", [text_file(tmp_path, first)], Choices())
    updating.extend(tmp_path / "shop", [text_file(tmp_path, later)], Choices())
    assert split(open_stored(tmp_path / "shop"), "month") == {"2024-01": 3, "2024-02": 12}
    assert total(open_stored(tmp_path / "shop")) == 15


def test_a_label_that_looks_like_a_short_amount_stays_a_label(tmp_path):
    path = text_file(tmp_path, "Date,Gold,Sales\n2024-01-05,18K,5\n2024-01-06,24K,7")
    assert split(path, "gold") == {"18K": 5, "24K": 7}


def test_a_price_per_something_is_not_revenue_without_the_quantity(tmp_path):
    found = answer(text_file(tmp_path, "Date,Price per Crate\n2024-01-05,5\n2024-01-06,7"))
    assert found["status"] == "not_in_data"


def test_a_total_that_the_file_lacks_is_not_made_up_but_is_sized(tmp_path):
    data = open_files(text_file(tmp_path, "Date,Qty,Price,Total\n2024-01-05,2,5,10\n2024-01-06,3,4,ERROR"))
    assert total(data) == 10
    assert "quantity times price comes to 12.00" in notes(data)


def test_ratios_use_the_rows_that_have_both_parts(tmp_path):
    data = open_files(text_file(tmp_path, "Date,Qty,Sales,COGS\n2024-01-05,2,100,60\n2024-01-06,,300,\n2024-01-07,8,,"))
    assert (total(data, "margin_pct"), total(data, "avg_price")) == (40, 50)


def test_firsts_of_the_month_settle_the_order_of_dates(tmp_path):
    path = text_file(tmp_path, "Date,Sales\n11/01/2023,1\n12/01/2023,2\n01/01/2024,3\n02/01/2024,4")
    assert split(path, "month") == {"2023-11": 1, "2023-12": 2, "2024-01": 3, "2024-02": 4}


def test_a_question_may_spell_a_header_as_the_file_does(tmp_path):
    text = "InvoiceId,InvoiceDate,shipCountry,Total,UnitPrice,Quantity\n" + "".join(
        f"{n},2024-01-05,UK,{n + 2},{price},1\n" for n in range(3, 9) for price in (n, 2)
    )
    analyst = Analyst(text_file(tmp_path, text), planner="builtin")
    assert analyst.ask("Total revenue by shipCountry").tables[0].rows[0][:2] == ("UK", 45)


@pytest.mark.parametrize("columns", [{"Hours": 8}, {"Hours": 8, "Headcount": 3}])
def test_a_department_called_sales_does_not_stand_in_for_revenue(tmp_path, columns):
    figures = ",".join(map(str, columns.values()))
    rows = "".join(f"2024-01-0{day},{name},{figures}\n" for day, name in enumerate(["Sales", "Support", "Sales"], 1))
    analyst = Analyst(text_file(tmp_path, f"Date,Department,{','.join(columns)}\n{rows}"), planner="builtin")
    assert analyst.ask("What were total sales?").status == "not_in_data"
    assert analyst.ask("Total hours for Sales").to_dict()["tables"][0]["rows"] == [[16]]
