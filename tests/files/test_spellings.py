"""Any number or date, written in any of the usual ways, is read back as itself."""

from datetime import date
from decimal import Decimal

import duckdb
import pytest
from babel.dates import format_date
from babel.numbers import format_currency, format_decimal
from hypothesis import given
from hypothesis import strategies as st

from analyst.datasets.files.choices import Question
from analyst.datasets.files.headers import slug
from analyst.datasets.files.parsing import dates, numbers
from analyst.datasets.files.parsing.census import Census

LOCALES = {
    "en_US": "point",
    "en_IN": "point",
    "de_CH": "point",
    "de_DE": "comma",
    "fr_FR": "comma",
    "nl_NL": "comma",
    "sv_SE": "comma",
}
LARGEST = 10**9 - 1  # Babel drops two of the three apostrophes of a Swiss billion
AMOUNTS = st.lists(st.decimals(-LARGEST, LARGEST, places=2), min_size=1, max_size=8)
DAYS = st.dates(date(1990, 1, 1), date(2026, 12, 31))


@pytest.fixture(scope="module")
def connection():
    with duckdb.connect() as opened:
        yield opened


def read(connection, cells, mark):
    connection.execute("CREATE OR REPLACE TABLE cells AS SELECT unnest($1::text[]) AS cell", [cells])
    return [
        number for (number,) in connection.execute(f"SELECT {numbers.as_number('cell', mark)} FROM cells").fetchall()
    ]


@given(AMOUNTS, st.sampled_from(list(LOCALES)), st.sampled_from(["USD", "EUR", "GBP"]))
def test_amounts_in_any_locale(connection, amounts, locale, currency):
    cells = [format_decimal(amount, locale=locale) for amount in amounts]
    cells += [format_currency(amount, currency, locale=locale, format_type="accounting") for amount in amounts]
    assert read(connection, cells, LOCALES[locale]) == [float(amount) for amount in amounts] * 2
    assert numbers.spellings_of(Census(connection, "cells", ["cell"]), ["cell"])["cell"].marks == {LOCALES[locale]}


@given(st.lists(st.text("0123456789.,-+() e$%a", min_size=1, max_size=12), min_size=1, max_size=20))
def test_any_text_is_a_finite_number_or_blank(connection, cells):
    for cell, number in zip(cells, read(connection, cells, "point"), strict=True):
        assert number is None or (Decimal(number).is_finite() and "a" not in cell)


@given(
    DAYS,
    st.sampled_from(dates.LANGUAGES),
    st.sampled_from(["d MMMM y", "d-MMM-yy", "MMM d, y", "y-MM-dd", "y/M/d", "yMMdd"]),
)
def test_dates_that_show_their_order(day, language, pattern):
    assert dates.read_day(format_date(day, pattern, locale=language)) == day


@given(
    st.lists(DAYS, min_size=1, max_size=6),
    st.sampled_from(["%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%m-%d-%Y", "%d/%m/%y"]),
)
def test_a_column_of_dates_is_read_rightly_or_asked_about(days, pattern):
    written = {day.strftime(pattern): day for day in days}
    try:
        assert dates.read_days(written, None, "a column") == written
    except Question:
        assert all(day.day <= 12 for day in days) or "%y" in pattern


@given(st.text(max_size=30))
def test_any_text_is_a_plausible_day_or_none(text):
    day = dates.read_day(text)
    assert day is None or day.year in dates.YEARS


@given(st.text(max_size=80))
def test_any_header_makes_a_name(header):
    name = slug(header)
    assert name.isascii() and name.isidentifier() and name[0].islower()
    assert slug(header, {name}) != name
