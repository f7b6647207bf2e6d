"""Files that were harmed between the export and the import, and sound ones that look as if they had been."""

from datetime import date, timedelta
from random import Random

import pytest

from analyst import Analyst, open_files
from analyst.datasets.files.choices import Question
from analyst.errors import BadData
from tests.files.making import answer, notes, split, text_file, total, workbook

DAYS = [date(2024, 1, 1) + timedelta(n) for n in range(90)]
ORDERS = [f"A{n // 2},{DAYS[n // 2]},P{n % 7},{n + 1}" for n in range(60)]  # 1,830 in all
TILL = [line.partition(",")[2] for line in ORDERS]


def orders(folder, lines, name="sales.csv"):
    return text_file(folder, "\n".join(["Order ID,Date,Product,Sales", *lines]), name)


def till(folder, lines, name="sales.csv"):
    return text_file(folder, "\n".join(["Date,Product,Sales", *lines]), name)


PASTED = {
    "whole": lambda lines: lines * 2,
    "three times": lambda lines: lines * 3,
    "a stretch from the middle of one day to that of another": lambda lines: [*lines, *lines[11:25]],
    "two stretches": lambda lines: [*lines[:30], *lines[5:30], *lines[30:], *lines[40:]],
}


@pytest.mark.parametrize("paste", PASTED.values(), ids=PASTED)
def test_orders_pasted_twice_count_once(tmp_path, paste):
    path = orders(tmp_path, lines := paste(ORDERS))
    assert total(path) == 1830
    assert f"Left out {len(lines) - 60} rows pasted twice" in notes(path)
    assert total(open_files(path, repeats="all")) == sum(int(line.rpartition(",")[2]) for line in lines)


@pytest.mark.parametrize("paste", [*PASTED.values(), lambda lines: sorted(lines * 2)], ids=[*PASTED, "then sorted"])
def test_with_no_order_numbers_it_asks(tmp_path, paste):
    path = till(tmp_path, paste(TILL))
    with pytest.raises(Question, match=r"as if pasted twice.*--repeats once\|all"):
        Analyst(path)
    assert total(open_files(path, repeats="once")) == 1830


def test_a_line_that_an_order_really_has_twice_counts_twice_in_each_copy(tmp_path):
    lines = [*ORDERS[:10], ORDERS[9], *ORDERS[10:]]
    assert "Counted 1 row identical to another" in notes(orders(tmp_path, lines, "once.csv"))
    assert [total(orders(tmp_path, lines * times, f"{times}.csv")) for times in (1, 2)] == [1840, 1840]


def test_one_repeat_among_orders_of_one_line_is_asked_about(tmp_path):
    with pytest.raises(Question, match=r"1 row identical to an earlier one \(line 32\)"):
        Analyst(orders(tmp_path, [*ORDERS[::2], ORDERS[4]]))


@pytest.mark.parametrize("arrange", [list, sorted])
@pytest.mark.parametrize("count", [40, 300, 3000])
def test_a_till_that_sells_few_things_repeats_its_rows_by_right(tmp_path, count, arrange):
    rng, prices = Random(count), {"Tea": 2, "Coffee": 3, "Cake": 5}
    sales = arrange((rng.choice(DAYS[:20]), rng.choice(list(prices))) for _ in range(count))
    path = till(tmp_path, [f"{day},{item},{prices[item]}" for day, item in sales])
    assert total(path) == sum(prices[item] for _, item in sales)


def test_a_date_far_in_the_future_is_in_no_period(tmp_path):
    path = till(tmp_path, [*TILL, "2094-01-09,P1,70"])
    assert (total(path), split(path, "month")) == (1900, {"2024-01": 1830})
    assert "9 January 2094 on line 62" in notes(path)


@pytest.mark.parametrize("typed", ["2023-01-09", "2014-01-09", "2025-01-09"])
def test_a_year_that_may_be_mistyped_is_asked_about(tmp_path, typed):
    path = till(tmp_path, [*TILL[:17], f"{typed},P1,70", *TILL[17:]])
    with pytest.raises(Question, match=f"1 January 2024 to 30 January 2024: 9 January {typed[:4]} on line 19"):
        Analyst(path)
    assert split(open_files(path, strays="blank"), "month") == {"2024-01": 1830}
    assert split(open_files(path, strays="keep"), "month") == {"2024-01": 1830, typed[:7]: 70}


def test_a_thin_early_history_is_no_stray(tmp_path):
    lines = [f"2019-03-{n:02},P1,1" for n in range(1, 16)] + [f"{DAYS[n % 90]},P{n},1" for n in range(900)]
    assert split(till(tmp_path, lines), "quarter") == {"2019-Q1": 15, "2024-Q1": 900}


def test_a_short_season_and_a_late_delivery_are_no_strays(tmp_path):
    lines = [f"{line},{DAYS[40]}" for line in TILL] + [f"2024-12-2{n},P1,1,2031-01-0{n}" for n in range(1, 6)]
    path = text_file(tmp_path, "\n".join(["Date,Product,Sales,Due Date", *lines]))
    assert split(path, "month") == {"2024-01": 1830, "2024-12": 5}


@pytest.mark.parametrize(
    ("lines", "line"),
    [([*ORDERS[:5], "A9,2024-01-05,70", *ORDERS[5:]], 7), ([*ORDERS, "A99,2024-02-05,P"], 62)],
    ids=["a field missing", "cut off"],
)
def test_a_short_line_is_asked_about(tmp_path, lines, line):
    path = orders(tmp_path, lines)
    with pytest.raises(Question, match=rf"Line {line} of sales\.csv has fewer fields"):
        Analyst(path)
    data = open_files(path, short="skip")
    assert (total(data), total(data, "orders")) == (1830, 30)
    assert f"1 line with too few fields (line {line})" in notes(data)


def test_a_line_cut_off_before_its_date_is_asked_about(tmp_path):
    lines = ["Order ID,Customer,Region,Date,Sales", *(f"A{n},Ann,West,{DAYS[n]},5" for n in range(30)), "A30,Bo,Ea"]
    with pytest.raises(Question, match=r"Line 32 of sales\.csv has fewer fields"):
        Analyst(text_file(tmp_path, "\n".join(lines)))


def test_a_line_s_unreadable_price_is_asked_about_though_its_order_has_the_date(tmp_path):
    heads = text_file(tmp_path, "Order ID,Date\nA1,2024-01-05\nA2,2024-02-06", "orders.csv")
    text = "Order ID,Product,Quantity,Unit Price\nA1,Tea,2,10\nA1,Mug,1,about 30\nA2,Tea,4,10"
    with pytest.raises(Question, match='"about 30" on line 3'):
        Analyst([heads, text_file(tmp_path, text, "order_lines.csv")])


def test_a_program_may_omit_the_blanks_at_the_end_of_its_lines(tmp_path):
    lines = [line + ",gift" * (n % 3 > 0) for n, line in enumerate(TILL)]
    assert total(text_file(tmp_path, "\n".join(["Date,Product,Sales,Wrapping", *lines, "Printed by,Till one"]))) == 1830


def test_a_line_that_trails_off_after_a_blank_has_lost_nothing(tmp_path):
    text = "Date,Sales,Visits,Carts,Coupons\n2024-01-05,1,9,3,1\n2024-01-06,2,\n2024-01-07,4,8,2,1\n2024-01-08,8,9,1,1"
    assert total(text_file(tmp_path, text)) == 15


ROUNDED = {
    "in a text file": ["5.76E+17", "5.76E+17", "5.77E+17"],
    "with a decimal comma": ['"1,23457E+11"', '"1,23457E+11"', "A77"],
    "in a workbook": [5.76123456789012e17, 5.76123456789012e17, 5.76123456789013e17],
    "to 15 digits": ["4000123412341230", "4000123412341230", "4000123412341240"],
}


@pytest.mark.parametrize("ids", ROUNDED.values(), ids=ROUNDED)
def test_orders_are_not_counted_by_rounded_numbers(tmp_path, ids):
    rows = [[number, str(day), "Tea", 2**n] for n, (number, day) in enumerate(zip(ids, DAYS, strict=False))]
    path = orders(tmp_path, [",".join(map(str, row)) for row in rows])
    if isinstance(ids[0], float):
        path = workbook(tmp_path, {"Sales": [["Order ID", "Date", "Product", "Sales"], *rows]})
    assert answer(path, "orders")["status"] == "not_in_data"
    assert total(path) == 7
    assert "A spreadsheet rounded" in notes(path)
    with pytest.raises(BadData, match='no usable "Order ID"'):
        Analyst([path, orders(tmp_path, ORDERS[20:], "sound.csv")])


@pytest.mark.parametrize("ids", [["1.23456789012E+11", "1.23456789013E+11"], ["4000123412341230", "4000123412341231"]])
def test_long_numbers_with_all_their_digits_are_counted(tmp_path, ids):
    assert total(orders(tmp_path, [f"{ids[n // 2]},2024-01-05,P{n},1" for n in range(4)]), "orders") == 2


def half_swapped(folder, days, write):
    cells = [date(day.year, day.day, day.month) if day.day <= 12 else write(day) for day in days]
    return workbook(folder, {"Sales": [["Date", "Sales"], *([cell, 1] for cell in cells)]})


@pytest.mark.parametrize("pattern", ["%d/%m/%Y", "%m-%d-%y"])
@pytest.mark.parametrize("days", [DAYS[60:], [DAYS[0] + timedelta(n) for n in range(0, 366, 2)]], ids=["month", "year"])
def test_dates_that_a_spreadsheet_half_swapped_are_swapped_back(tmp_path, days, pattern):
    data = open_files(half_swapped(tmp_path, days, lambda day: day.strftime(pattern)))
    assert split(data, "day") == dict.fromkeys(map(str, days), 1)
    assert "swapped back the day and the month" in notes(data)


def test_half_swapped_dates_that_are_all_dates_are_asked_about(tmp_path):
    path = half_swapped(tmp_path, DAYS[60:], lambda day: day)
    with pytest.raises(Question, match="3 December 2024 may be 12 March 2024"):
        Analyst(path)
    assert split(open_files(path, swapped="mend"), "month") == {"2024-03": 30}


def test_months_that_became_the_first_days_of_january_are_asked_about(tmp_path):
    path = half_swapped(tmp_path, [date(2024 + n // 12, n % 12 + 1, 1) for n in range(18)], str)
    with pytest.raises(Question, match="6 January 2025 may be 1 June 2025"):
        Analyst(path)
    assert list(split(open_files(path, swapped="mend"), "quarter").values()) == [3] * 6


def test_true_dates_beside_dates_as_text_stay_as_they_are(tmp_path):
    cells = [day if day.day <= 12 else f"{day:%d/%m/%Y}" for day in DAYS[60:]]
    path = workbook(tmp_path, {"Sales": [["Date", "Sales"], *([cell, 1] for cell in cells)]})
    assert split(path, "month") == {"2024-03": 30}


def test_a_file_a_month_is_no_feed_that_stopped_but_a_shop_s_file_may_be(tmp_path):
    def said(**files):
        paths = [
            till(tmp_path, [f"{day},Tea,{len(name)}" for day in days], f"{name}.csv") for name, days in files.items()
        ]
        return " ".join(answer(paths, grain="month")["notes"])

    assert "Rows stop" not in said(jan=DAYS[:31], feb=DAYS[31:60], mar=DAYS[60:])
    assert "Rows stop" in said(york=DAYS[:40], leeds=DAYS)
