"""What a workbook shows only through its number formats, formulas and hidden rows."""

from datetime import date
from pathlib import Path

import pytest
import xlsxwriter

from analyst import Analyst, open_files
from analyst.datasets.files.choices import Question
from analyst.datasets.files.grids import xlsx
from tests.files.making import answer, notes, split, text_file, total

EUROS, DOLLARS = "#,##0.00\\ [$€-407]", '_("$"* #,##0.00_)'


def formatted(folder, rows, hidden=()):
    """A cell is a value, a (value, number format), or a (formula, value)."""
    with xlsxwriter.Workbook(path := folder / "sales.xlsx") as book:
        book.add_worksheet("Notes")
        sheet = book.add_worksheet("Sales")
        for line, row in enumerate(rows):
            sheet.set_row(line, options={"hidden": line + 1 in hidden})
            for place, cell in enumerate(row):
                if not isinstance(cell, tuple):
                    sheet.write(line, place, cell)
                elif isinstance(cell[0], str):
                    sheet.write_formula(line, place, cell[0], value=cell[1])
                else:
                    sheet.write(line, place, cell[0], book.add_format({"num_format": cell[1]}))
    return path


def amounts(folder, *cells, hidden=()):
    return formatted(
        folder, [["Date", "Amount"], *([f"2024-01-0{n}", cell] for n, cell in enumerate(cells, 1))], hidden
    )


@pytest.mark.parametrize("kind", ["xlsx", "xlsx in small pieces", "xls"])
def test_currencies_in_formats_are_never_added_up(tmp_path, monkeypatch, kind):
    if kind == "xlsx in small pieces":
        monkeypatch.setattr(xlsx, "CHUNK_BYTES", 150)
    path = amounts(tmp_path, (5, EUROS), (7, DOLLARS), "€1")
    path = Path(__file__).with_name("two_currencies.xls") if kind == "xls" else path
    with pytest.raises(Question, match='"EUR" and "USD"'):
        Analyst(path)
    euros = open_files(path, currency="EUR")
    assert (total(euros), euros.model.currency) == (6, "EUR")


@pytest.mark.parametrize(
    ("code", "currency"),
    [(EUROS, "EUR"), (DOLLARS, "USD"), ("[$$-C09]0.00", "AUD"), ("[$CHF]\\ 0", "CHF"), ("#,##0.00\\ _€", None)],
)
def test_one_currency_in_the_format_is_the_data_s(tmp_path, code, currency):
    data = open_files(amounts(tmp_path, (1.234, code), (2, code)))
    assert (total(data), data.model.currency) == (3.234, currency)


def test_a_cost_formatted_in_another_currency_gives_no_margin(tmp_path):
    path = formatted(tmp_path, [["Date", "Sales", "Cost"], ["2024-01-05", (9, EUROS), (4, DOLLARS)]])
    assert answer(path, "margin")["status"] == "not_in_data"
    assert (total(path), open_files(path).model.currency) == (9, "EUR")


def test_a_sale_with_a_sum_in_one_of_its_cells_is_a_sale(tmp_path):
    rows = [["2024-01-05", "A", 1, 10], ["2024-01-06", "B", 2, 20], ["2024-01-07", "C", ("=SUM(C2:C3)", 3), 45]]
    assert total(formatted(tmp_path, [["Date", "Item", "Qty", "Sales"], *rows])) == 75


@pytest.mark.parametrize("kind", ["xlsx", "csv"])
def test_a_column_shown_as_percentages_is_averaged(tmp_path, kind):
    rows = [["Date", "Sales", "Growth"], ["2024-01-05", 5, (0.5, "0%")], ["2024-01-06", 7, (1.3, "0.0%")]]
    text = "Date,Sales,Growth\n2024-01-05,5,50%\n2024-01-06,7,130%"
    assert total(formatted(tmp_path, rows) if kind == "xlsx" else text_file(tmp_path, text), "growth") == 90


@pytest.mark.parametrize("formula", ["=SUBTOTAL(9,B2:B4)", "=SUM($B$2:$B$3)"])
def test_a_formula_that_totals_its_column_is_no_sale_and_a_hidden_row_is_one(tmp_path, formula):
    data = open_files(amounts(tmp_path, 1, ("=SUM(C3:D3)", 2), 4, (formula, 3), 8, hidden=[4]))
    assert total(data) == 15
    assert "1 total row" in notes(data)
    assert "Counted 1 row that the sheet hides or filters out (line 4)" in notes(data)


@pytest.mark.parametrize("options", [{}, {"date_1904": True}, {"constant_memory": True}], ids=str)
@pytest.mark.parametrize("size", [200, 700, 1 << 22])
def test_a_sheet_reads_the_same_in_pieces_of_any_size(tmp_path, monkeypatch, size, options):
    monkeypatch.setattr(xlsx, "CHUNK_BYTES", size)
    with xlsxwriter.Workbook(path := tmp_path / "s.xlsx", options | {"default_date_format": "d mmm yy"}) as book:
        sheet = book.add_worksheet()
        sheet.write(1, 1, "Report")
        sheet.write_row(4, 1, ["Date", "Sales", "Order ID", "Shop"])
        for n in range(1, 21):
            sheet.write_row(4 + n + n // 10, 1, [date(2024, 1 + n % 2, n), n, *([] if n < 9 else [n, "Web"])])
            if n == 1:
                sheet.write(5, 3, 1001)
        sheet.write_row(27, 2, ["=SUM(C6:C27)"])
        sheet.merge.append([5, 3, 12, 3])  # merge_range cannot go back to rows that are already written
    data = open_files(path)
    assert split(data, "month") == {"2024-01": 110, "2024-02": 100}
    assert (split(data, "shop"), total(data, "orders")) == ({"Web": 174, "(none)": 36}, 13)
    assert "2 blank rows (first at line 15)" in notes(data)
