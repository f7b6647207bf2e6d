"""Reports as accounting programs lay them out: titles, sections, indents and months across the top."""

import pytest

from analyst import Analyst, open_files
from analyst.errors import BadData
from tests.files.making import split, text_file, total

BODY = """\
Income,,,,
  Bread,"1,000.00","1,200.00",900.00,"3,100.00"
  Catering,,,,
    Weddings,300.00,-,100.00,400.00
    Offices,50.00,60.00,70.00,180.00
  Total Catering,$350.00,$60.00,$170.00,$580.00
  Refunds,(20.00),(10.00),,(30.00)
Total Income,"$1,330.00","$1,250.00","$1,070.00","$3,650.00"
Cost of Goods Sold,,,,
  Flour,400.00,410.00,390.00,"1,200.00"
Total Cost of Goods Sold,$400.00,$410.00,$390.00,"$1,200.00"
Gross Profit,$930.00,$840.00,$680.00,"$2,450.00"
Expenses,,,,
  Premises,200.00,200.00,200.00,600.00
  Sales events,15.00,0.00,25.00,40.00
Total Expenses,$215.00,$200.00,$225.00,$640.00
Net Income,$715.00,$640.00,$455.00,"$1,810.00"

Accrual basis. Printed 3 March 2026,,,,
"""
HEADERS = {
    "months": "Profit and Loss\nNovember 2024 - January 2025\n\n,Nov 2024,Dec 2024,Jan 2025,Total",
    "month ends": "Profit and Loss\n\nAccount,30 Nov 2024,31 Dec 2024,31 Jan 2025,YTD",
    "a month so far": 'Profit and Loss\n,Nov 2024,Dec 2024,"Jan 1-28, 2025",Total',
    "with times": "Account,2024-11-01 00:00:00,2024-12-01 00:00:00,2025-01-01 00:00:00,Total",
    "day first": "Account,01/11/2024,01/12/2024,01/01/2025,Total",
    "month first": "Account,11/1/2024,12/1/2024,1/1/2025,Total",
    "the year in the title": "Quarter ended 31 January 2025\nPrinted 2026-03-03\nAccount,Nov,Dec,Jan,Total",
    "the years in a band": "Income statement\n,2024,,2025,\nAccount,November,December,January,Total",
}


def indented(text):
    """Each level of indent in a column of its own."""
    rows = [(len(line) - len(line.lstrip()), *line.strip().partition(",")[::2]) for line in text.splitlines()]
    return "\n".join(f"{',' * (spaces // 2)}{label}{',' * (3 - spaces // 2)}{rest}" for spaces, label, rest in rows)


REPORTS = {name: f"{header}\n{BODY}" for name, header in HEADERS.items()} | {
    "indents as columns": ",,,Nov 24,Dec 24,Jan 25,TOTAL\n" + indented(BODY),
    "no totals": f"{HEADERS['months']}\n"
    + "\n".join(line for line in BODY.splitlines() if not line.strip().startswith(("Total", "Catering,"))),
    "totals for": f"{HEADERS['months']}\n{BODY.replace('Total ', 'Total for ')}",
}


@pytest.mark.parametrize("text", REPORTS.values(), ids=REPORTS)
def test_a_profit_and_loss_report(tmp_path, text):
    data = open_files(text_file(tmp_path, text, "report.csv"))
    assert split(data, "month") == {"2024-11": 1330, "2024-12": 1250, "2025-01": 1070}
    assert [total(data, metric) for metric in ("cost", "operating_expenses", "net_profit")] == [1200, 640, 1810]


ACROSS = {
    "a measure under each month": ",Jan 2024,,Feb 2024,,Mar 2024,,Total,\n"
    "Shop,Units,Sales,Units,Sales,Units,Sales,Units,Sales\n"
    "A,1,10,2,20,3,30,6,60\nB,1,1,1,2,1,3,3,6",
    "a measure beside each month": "Shop,Sales Jan-24,Sales Feb-24,Sales Mar-24,Sales\nA,10,20,30,60\nB,1,2,3,6",
    "a column of years": "Shop,Year,Jan,Feb,Mar,Total\nA,2024,10,20,30,60\nB,2024,1,2,3,6",
    "months to come": "Sales 2024\nShop,Jan,Feb,Mar,Apr,May\nA,10,20,30,,\nB,1,2,3,,",
}


@pytest.mark.parametrize("text", ACROSS.values(), ids=ACROSS)
def test_months_across_the_top(tmp_path, text):
    data = open_files(text_file(tmp_path, text))
    assert split(data, "month", data.model.default_metric()) == {"2024-01": 11, "2024-02": 22, "2024-03": 33}


def test_months_whose_year_is_in_doubt_get_none(tmp_path):
    with pytest.raises(BadData, match="no column of dates"):
        Analyst(text_file(tmp_path, "Sales 2023 and 2024\nShop,Jan,Feb,Mar\nA,10,20,30\nB,1,2,3"))


def test_a_remark_among_the_rows_starts_no_section(tmp_path):
    text = "Date,Item,Sales\n2024-01-05,A,1\nTill changed,,\n2024-01-06,B,2\nChecked,,\n2024-01-07,B,4"
    assert "section" not in open_files(text_file(tmp_path, text)).model.dimensions
