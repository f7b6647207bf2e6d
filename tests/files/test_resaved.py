"""A file that another program saved again gives the same figures."""

from datetime import datetime, timedelta

import pytest

from analyst import open_files
from tests.files.making import notes, split, text_file, total

OPENED = [datetime(2024, 1, 20, 9, 30) + timedelta(days=n, hours=n) for n in range(20)]
SPELLINGS = {
    "ISO": datetime.isoformat,
    "12 hours": "{:%m/%d/%Y %I:%M %p}".format,
    "dots in the time": "{:%d.%m.%Y %H.%M}".format,
    "compact": "{:%Y%m%dT%H%M%S}".format,
    "SAS": lambda moment: f"{moment:%d%b%Y:%H:%M:%S}".upper(),
    "Unix seconds": lambda moment: (moment - datetime(1970, 1, 1)) // timedelta(seconds=1),
    "spreadsheet serials": lambda moment: round((moment - datetime(1899, 12, 30)) / timedelta(1), 8),
}


@pytest.mark.parametrize("spell", SPELLINGS.values(), ids=SPELLINGS)
def test_each_spelling_of_a_moment_keeps_its_time(tmp_path, spell):
    lines = [f"T{n},{spell(at)},{spell(at + timedelta(hours=5.5))},Resolved" for n, at in enumerate(OPENED)]
    data = open_files(text_file(tmp_path, "\n".join(["Ticket ID,Created At,Resolved At,Status", *lines])))
    assert total(data, "resolution_hours") == 5.5
    assert split(data, "month", "tickets") == {"2024-01": 12, "2024-02": 8}


def test_months_with_dots_and_short_years_are_months(tmp_path):
    lines = [f"01.{n % 12 + 1:02}.{24 + n // 12};1,5" for n in range(24)]
    path = text_file(tmp_path, "\n".join(["Datum;Umsatz", *lines]), encoding="cp1252")
    assert split(path, "quarter") == {f"{year}-Q{n}": 4.5 for year in (2024, 2025) for n in range(1, 5)}


@pytest.mark.parametrize("odd", ["West.", "Ｗｅｓｔ"])
def test_of_two_spellings_as_common_the_plain_one_stays(tmp_path, odd):
    path = text_file(tmp_path, f"Date,Region,Sales\n2024-01-05,{odd},1\n2024-01-06,West,2\n2024-01-07,East,4")
    assert split(path, "region") == {"West": 3, "East": 4}


def test_a_long_file_is_read_as_a_short_one_is(tmp_path):
    lines = [f'A{n},{n % 28 + 1}/03/2024,{"xy"[n % 2]},"$1,000.50",{n % 3}' for n in range(12_000)]
    path = text_file(tmp_path, "\n".join(["Order ID,Date,c3,Sales,Units", *lines, "B,1/03/2024,x,#REF!,1"]))
    assert split(path, "c3") == {"x": 6_003_000, "y": 6_003_000}
    assert total(path, "units") == 12_001
    assert '"#REF!" on line 12002' in notes(path)
