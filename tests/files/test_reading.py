"""Files as people save them."""

import zipfile
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pyarrow as pa
import pyarrow.parquet as parquet
import pytest
import xlsxwriter

from analyst import Analyst, open_files
from analyst.datasets.files import limits
from analyst.datasets.files.grids import delimited
from analyst.errors import Ambiguous, BadData
from tests.files.making import answer, notes, split, text_file, total, workbook

PLAIN = "Date,City,Sales\n2024-01-15,Zürich,1200.5\n2024-02-03,Bern,-20\n2024-02-20,Zürich,300\n"
SAVED = {
    "old Mac lines and blank rows": PLAIN.replace("\n2024-02-03", "\n\n,,\n  \n2024-02-03").replace("\n", "\r"),
    "titles and a total": f"Sales report\nExported:,2024-03-01\n\n{PLAIN}Grand Total,,1480.5\nPrinted by the till\n",
    "a summary below": f"{PLAIN}\n,Zürich,1500.5\n,Bern,-20\nAverage,,493.5\n",
    "an unlabelled total": f"{PLAIN},,1480.5\n",
    "dated subtotals": PLAIN.replace("\n2024-02-03", "\n2024-01-15,Total,1200.5\n2024-02-03")
    + "2024-02-20,Total,280\n",
    "subtotalled groups": "City,Date,Sales\nZürich,2024-01-15,1200.5\n,2024-02-20,300\nZürich Total,,1500.5\n"
    "Bern,2024-02-03,-20\nBern Total,,-20\n",
    "details as wide as the table": f"Report,Sales,All cities\n\n{PLAIN}",
    "a repeated header": PLAIN.replace("\n2024-02-20", "\nDate,City,Sales\n2024-02-20"),
    "a row of units": PLAIN.replace("Sales\n", "Sales\n,,CHF\n"),
    "German": "sep=;\nDatum;City;Umsatz\n15.01.2024;Zürich;1.200,50 €\n03.02.2024;Bern;20,00-\n20.02.2024;Zürich;300\n",
    "accounting": 'Date,City,Sales\n1/15/24,Zürich,"$1,200.50 "\n2/3/2024,Bern,($20.00)\n2/20/24,Zürich,$300\n',
    "tabs and words": "Date\tCity\tSales\n15 Jan 2024\tZürich\t1'200.50\nFeb 3, 2024\tBern\t−20\n"
    "20-Feb-24\tZürich\t3E2\n",
    "serial dates": "Date,City,Sales\n45306,Zürich,1200.5\n45325.75,Bern,-20\n45342,Zürich,300\n",
    "spellings": PLAIN.replace("20,Zürich", "20, zu\u0308rich "),
    "a tally beside": "Date,City,Sales,,City,Count\n" + PLAIN.split("\n", 1)[1].replace(".5\n", ".5,,Total,3\n"),
}


@pytest.mark.parametrize("how", SAVED)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, how):
    path = text_file(tmp_path, SAVED[how])
    assert split(path, "city") == {"Zürich": 1500.5, "Bern": -20}
    assert split(path, "month") == {"2024-01": 1200.5, "2024-02": 280}


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16", "utf-8-sig"])
def test_windows_encodings(tmp_path, encoding):
    path = text_file(tmp_path, "# Export\n" + SAVED["German"].replace("Bern", "SÃO JOÃO"), encoding=encoding)
    assert split(path, "city") == {"Zürich": 1500.5, "SÃO JOÃO": -20}


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_a_file_reads_the_same_across_the_blocks_that_it_is_read_in(tmp_path, monkeypatch, encoding, ending):
    monkeypatch.setattr(delimited, "BLOCK", 64)
    lines = [f"2024-01-{n:02},{'Bern' if n < 20 else 'Zürich'},{n}{ending * (n % 3)}" for n in range(1, 30)]
    text = ending.join(["Date,City,Sales", *lines, "2024-01-30,Bern,#REF!"]) + ending * 99
    data = open_files(text_file(tmp_path, text, encoding=encoding))
    assert split(data, "city") == {"Bern": 190, "Zürich": 245}
    assert "30 blank rows" in notes(data) and '"#REF!" on line 61' in notes(data)


def test_a_header_may_be_any_name_that_an_import_uses_itself(tmp_path):
    data = open_files(text_file(tmp_path, "Date,c2,C1,line,c0_unread,Sales\n2024-01-05,a,b,c,d,5\n"))
    assert [split(data, name) for name in ("c2", "c1", "line")] == [{"a": 5}, {"b": 5}, {"c": 5}]


@pytest.mark.parametrize(
    ("header", "cells", "metric", "figure"),
    [
        ("Talk time", ["0:01:30", "00:02:30", "n/a"], "Talk time (seconds)", 240),
        ("Talk time", [time(0, 1, 30), timedelta(days=1, seconds=30)], "Talk time (seconds)", 86_520),
        ("Call duration", ["1:30", "12:30"], "Call duration (seconds)", 840),
        ("Time spent (h:mm)", ["1:30", "12:45"], "Time spent (hours)", 14.25),
        ("Time to resolve", ["1d 2h", "45 min", "PT1H15M"], "Time to resolve (hours)", 28),
        ("Wait in minutes", ["0:01:30", "1 hr"], "Wait in minutes", 61.5),
    ],
)
def test_a_length_of_time_is_a_number(tmp_path, header, cells, metric, figure):
    rows = [["Date", "Time", header, "Sales"], *([date(2024, 1, 5), "09:30:00", cell, 1] for cell in cells)]
    with xlsxwriter.Workbook(path := tmp_path / "calls.xlsx") as book:
        sheet, formats = book.add_worksheet(), {date: "yyyy-mm-dd", time: "h:mm:ss", timedelta: "[h]:mm:ss"}
        for line, row in enumerate(rows):
            for place, cell in enumerate(row):
                sheet.write(line, place, cell, book.add_format({"num_format": formats.get(type(cell), "General")}))
    found = Analyst(path).call("run_sql", query=f'SELECT sum("{metric}"), min("Time") FROM sales').to_dict()
    assert found["tables"][0]["rows"] == [[figure, "09:30:00"]]


def test_whatever_is_left_out_or_blanked_is_counted_in_the_answer(tmp_path):
    path = text_file(tmp_path, f"{PLAIN}\n2024-02-21,BERN,#REF!\nsoon,Bern,7\nTotal,,1487.5\n")
    assert total(path) == 1487.5
    assert split(path, "month") == {"2024-01": 1200.5, "2024-02": 280}
    for said in ("1 blank row (line 5)", "1 total row", '"#REF!" on line 6', "1 row has no date", '"BERN" as "Bern"'):
        assert said in notes(path)


def test_the_accounting_format_s_dash_is_zero(tmp_path):
    path = text_file(
        tmp_path, "Date,Qty,Sales\n2024-01-05,2 pcs, $-   \n2024-01-06,3 pcs, $(5.00)\n2024-01-07,4 pcs, $7.00\n"
    )
    assert [total(path, name) for name in ("revenue", "units")] == [2, 9]
    assert "blank" not in notes(path)


def test_a_customer_called_total_is_a_customer(tmp_path):
    path = text_file(tmp_path, "Date,Customer,Sales\n2024-01-05,Shell,5\n2024-01-06,Total,7\n2024-01-07,Total Care,5\n")
    assert split(path, "customer") == {"Shell": 5, "Total": 7, "Total Care": 5}


def test_codes_stay_as_written(tmp_path):
    path = text_file(
        tmp_path, "date,sku,lot,area,revenue\n2025-01-05,10-11-12,007,NA,5\n2025-01-06,11-10-12,12,None,7\n"
    )
    assert split(path, "sku") == {"10-11-12": 5, "11-10-12": 7}
    assert split(path, "lot") == {"007": 5, "12": 7}
    assert split(path, "area") == {"NA": 5, "None": 7}


@pytest.mark.parametrize("zone", ["", "Z", "-08:00", " +0900"])
def test_a_sale_stays_on_the_day_that_the_file_shows(tmp_path, zone):
    rows = f"2025-02-28 23:30{zone},10\n2025-03-01 00:30{zone},20\n2025-03-31 18:00{zone},40\n"
    path = text_file(tmp_path, f"date,revenue\n{rows}")
    assert split(path, "month") == {"2025-02": 10, "2025-03": 60}
    assert total(path, period="2025-03") == 60


def test_ambiguous_dates_are_asked_about(tmp_path):
    path = text_file(tmp_path, "Date,Sales\n01/02/2024,5\n03/02/2024,7\n")
    with pytest.raises(Ambiguous, match=r"1 February 2024 or 2 January 2024.*--dates day-first"):
        Analyst(path)
    assert split(open_files(path, dates="day-first"), "month") == {"2024-02": 12}
    assert split(open_files(path, dates="month-first"), "month") == {"2024-01": 5, "2024-03": 7}


def test_another_column_or_file_can_settle_the_order(tmp_path):
    shipped = text_file(tmp_path, "Order Date,Ship Date,Sales\n01/02/2024,14/02/2024,5\n", "shipped.csv")
    assert split(shipped, "month") == {"2024-02": 5}
    files = [text_file(tmp_path, f"Date,Sales\n{day}/02/2024,5\n", f"{day}.csv") for day in ("03", "25")]
    assert split(files, "month") == {"2024-02": 10}


def test_a_mix_of_both_orders_is_asked_about(tmp_path):
    with pytest.raises(Ambiguous, match="03/04/2024"):
        Analyst(text_file(tmp_path, "Date,Sales\n13/02/2024,5\n02/14/2024,7\n03/04/2024,1\n"))


def test_ambiguous_numbers_are_asked_about(tmp_path):
    path = text_file(tmp_path, "Date;Sales\n2024-01-05;1.234\n2024-01-06;6\n")
    with pytest.raises(Ambiguous, match=r'"1\.234" could be 1234.*--decimal'):
        Analyst(path)
    assert total(open_files(path, decimal="comma")) == 1240
    assert total(open_files(path, decimal="point")) == 7.234


def test_a_workbook_with_notes_titles_and_numbers_as_text(tmp_path):
    rows = [
        ["Report"],
        [],
        [None, "Date", "Store ID", "Sales"],
        [None, date(2024, 1, 5), 7, 1.234],
        [None, "20/01/2024", "007", "1.000,50"],
    ]
    path = workbook(tmp_path, {"Notes": [["Read me"]], "Data": rows})
    assert split(path, "store") == {"7": 1.234, "007": 1000.5}


def test_merged_cells_name_each_row_beside_them(tmp_path):
    with xlsxwriter.Workbook(path := tmp_path / "merged.xlsx") as book:
        sheet = book.add_worksheet()
        for place, row in enumerate([["Region", "Date", "Sales"], [None, "2024-01-05", 5], [None, "2024-01-06", 7]]):
            sheet.write_row(place, 0, row)
        sheet.merge_range("A2:A3", "West")
    assert split(path, "region") == {"West": 12}


def test_parquet_keeps_its_own_clock_and_numbers(tmp_path):
    late = datetime(2025, 2, 28, 23, 30, tzinfo=ZoneInfo("America/New_York"))
    parquet.write_table(
        pa.table({"sold_at": [late], "customer_id": [17850.0], "amount": [1.234]}), tmp_path / "s.parquet"
    )
    assert split(tmp_path / "s.parquet", "month") == {"2025-02": 1.234}
    assert split(tmp_path / "s.parquet", "customer") == {"17850": 1.234}


def test_hostile_headers_and_cells_stay_text(tmp_path):
    path = text_file(
        tmp_path, 'Date,"x""; DROP TABLE sales; --",select,Sales\n2024-01-05,\'); --,=1+1,5\n', "it's [1].csv"
    )
    assert split(path, "x drop table sales") == {"'); --": 5}
    assert split(path, "select") == {"=1+1": 5}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b"Date,Sales\n", "no rows"),
        (b"2024-01-05,West,5\n2024-01-06,East,7\n", "no header row"),
        (b"Region,Sales\nWest,5\n", "no column of dates"),
        (b"Date,Sales\n2024-01-05,5\n2024-01-06,1,200.50\n", "Line 3 .* more fields"),
        (b'Date,City,Sales\n2024-01-05,"Bern,5\n2024-01-06,Bern,7\n', "quotation mark"),
        (b"PK\x03\x04 cut short", "damaged"),
        (b"<html><table><tr><td>Date, Sales", "web page"),
        (b"PAR1 cut short", "damaged"),
    ],
)
def test_a_file_that_cannot_be_read_says_why(tmp_path, content, cause):
    (tmp_path / "bad.csv").write_bytes(content)
    with pytest.raises(BadData, match=cause):
        Analyst(tmp_path / "bad.csv")


@pytest.mark.parametrize("unit", ["bytes", "rows", "columns"])
def test_a_file_past_a_limit_is_refused(tmp_path, monkeypatch, unit):
    monkeypatch.setitem(limits.LIMITS, unit, 2)
    with pytest.raises(BadData, match=f"{unit}, and the limit is 2"):
        Analyst(text_file(tmp_path, PLAIN))


def test_a_small_workbook_that_would_unpack_hugely_is_refused(tmp_path, monkeypatch):
    with xlsxwriter.Workbook(far := tmp_path / "far.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write(0, 0, "Date")
        sheet.write(1_000_000, 400, 1)
    with pytest.raises(BadData, match="cells in a sheet"):
        Analyst(far)
    monkeypatch.setitem(limits.LIMITS, "bytes once unpacked", 100_000)
    with zipfile.ZipFile(bomb := tmp_path / "bomb.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", " " * 200_000)
    with pytest.raises(BadData, match="once unpacked"):
        Analyst(bomb)


def test_a_file_is_read_again_only_when_it_changes(tmp_path):
    path, steps = text_file(tmp_path, PLAIN), []
    first = open_files(path, lambda fraction, doing: steps.append(fraction))
    assert steps == sorted(steps) and steps[-1] == 1
    assert open_files(path, lambda *_: pytest.fail("imported twice")).folder == first.folder
    text_file(tmp_path, PLAIN + "2024-03-01,Bern,1\n")
    assert answer(path)["tables"][0]["rows"] == [[1481.5]]
    assert not first.folder.exists()
