from contextlib import suppress
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from analyst.semantic.calendar import Calendar
from analyst.semantic.period_text import parse_period
from analyst.semantic.periods import Period

SPAN = Period(date(2022, 5, 30), date(2025, 6, 29))
CALENDAR = Calendar(SPAN, fiscal_start=7, today=date(2027, 1, 1))
READINGS = {
    "last year": "2024-01-01 2024-12-31",
    "year-to-date": "2025-01-01 2025-06-29",
    "YTD 2024": "2024-01-01 2024-06-29",
    "last quarter": "2025-04-01 2025-06-30",
    "last week": "2025-06-23 2025-06-29",
    "the past 30 days": "2025-05-31 2025-06-29",
    "last six months": "2025-01-01 2025-06-30",
    "next quarter": "2025-07-01 2025-09-30",
    "the rest of the year": "2025-06-30 2025-12-31",
    "2 years ago": "2023-01-01 2023-12-31",
    "Q3": "2024-07-01 2024-09-30",
    "Q1'24": "2024-01-01 2024-03-31",
    "March": "2025-03-01 2025-03-31",
    "Nov to Feb": "2024-11-01 2025-02-28",
    "between March and May 2024": "2024-03-01 2024-05-31",
    "2024-03..2024-05": "2024-03-01 2024-05-31",
    "since March 2024": "2024-03-01 2025-06-29",
    "before 2024": "2022-05-30 2023-12-31",
    "the second half of last year": "2024-07-01 2024-12-31",
    "the last quarter of 2023": "2023-10-01 2023-12-31",
    "March 1-15, 2024": "2024-03-01 2024-03-15",
    "29th February 2024": "2024-02-29 2024-02-29",
    "25/12/2024": "2024-12-25 2024-12-25",
    "week 1 of 2025": "2024-12-30 2025-01-05",
    "FY2024": "2023-07-01 2024-06-30",
    "Q1 FY24": "2023-07-01 2023-09-30",
    "up to March 2024": "2022-05-30 2024-03-31",
    "from January up to March 2024": "2024-01-01 2024-03-31",
    "from the start of 2024": "2024-01-01 2025-06-29",
    "six months ended 30 June 2024": "2024-01-01 2024-06-30",
    "3 months to March 2025": "2025-01-01 2025-03-31",
    "the year just gone": "2024-01-01 2024-12-31",
    "the last couple of months": "2025-05-01 2025-06-30",
    "the back half of 2023": "2023-07-01 2023-12-31",
    "the opening week of March 2024": "2024-03-01 2024-03-07",
    "03/2024": "2024-03-01 2024-03-31",
    "March FY24": "2024-03-01 2024-03-31",
}
WORDS = """last next this the of to since between and first week year months fy q3 h2 march 31 0 99999 2024 1900 2199
ago - .. end rest ytd 2024-02-30 '24"""


@pytest.mark.parametrize(("text", "days"), READINGS.items())
def test_reads(text, days):
    assert parse_period(text, CALENDAR) == Period(*map(date.fromisoformat, days.split()))


@pytest.mark.parametrize(
    "text", ["", "soon", "30 February 2024", "last 999999 days", "last 0 days", "9999", "2025 to 2023", "03/04/2025"]
)
def test_rejects(text):
    with pytest.raises(ValueError, match=r"\w"):
        parse_period(text, CALENDAR)


def test_relative_words_need_a_calendar():
    with pytest.raises(ValueError, match="needs a data set"):
        parse_period("last month")


@given(st.lists(st.dates(date(1900, 1, 1), date(2199, 12, 31)), min_size=2, max_size=2).map(sorted))
def test_a_code_reads_back(days):
    for period in (Period(*days), *(Period.containing(days[0], grain) for grain in ("month", "quarter", "year"))):
        assert parse_period(period.code) == period


@settings(max_examples=500)
@given(st.one_of(st.lists(st.sampled_from(WORDS.split()), max_size=6).map(" ".join), st.text(max_size=30)))
def test_any_text_is_a_bounded_period_or_a_value_error(text):
    with suppress(ValueError):
        period = parse_period(text, CALENDAR)
        assert 1800 <= period.start.year <= period.end.year <= 2300
