"""A period that lacks any days is compared with the same days of the other, so flat sales never fall."""

from datetime import date, timedelta

import pytest

from analyst import Analyst
from tests.files.making import text_file


@pytest.fixture(scope="module")
def flat_sales(tmp_path_factory):
    """Two products at 100 a day each, from 1 January to 27 December 2025."""
    days = (date(2025, 1, 1) + timedelta(n) for n in range(361))
    lines = (f"{day},{product},100" for day in days for product in ("Cups", "Plates"))
    return text_file(tmp_path_factory.mktemp("flat"), "\n".join(["Date,Product,Sales", *lines]))


def whole_periods(answer):
    return [row[-4:-2] for table in answer.tables if table.title == "Both periods whole" for row in table.rows]


@pytest.mark.parametrize("question", ["Revenue in Q4 2025 against Q3 2025", "Why did revenue drop in Q4 2025?"])
def test_a_nearly_finished_quarter_is_set_against_the_same_days_and_then_whole(flat_sales, question):
    answer = Analyst(flat_sales, "builtin").ask(question)
    assert "fell" not in answer.text and "Cups" not in answer.text and "Plates" not in answer.text
    assert "1 July to 26 September 2025" in " ".join(answer.notes)
    assert whole_periods(answer) == [(92 * 200, 88 * 200)]


def test_the_last_quarter_of_a_series_is_given_whole_too(flat_sales):
    answer = Analyst(flat_sales, "builtin").call("query", text="revenue by quarter against previous")
    assert answer.tables[0].values("revenue_before")[-1] == 89 * 200
    assert whole_periods(answer) == [(92 * 200, 88 * 200)]


@pytest.mark.parametrize("text", ["revenue during 2025-12 against previous", "revenue by month against previous"])
def test_an_unfinished_month_is_never_given_whole(flat_sales, text):
    answer = Analyst(flat_sales, "builtin").call("query", text=text)
    assert answer.tables[0].rows[-1][1:3] == (27 * 200, 27 * 200)
    assert whole_periods(answer) == []
