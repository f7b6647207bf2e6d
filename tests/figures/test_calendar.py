from datetime import date, timedelta
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from analyst.semantic.calendar import Calendar
from analyst.semantic.period_text import parse_period as period
from analyst.semantic.periods import GRAINS, Period

DAYS = st.dates(date(2000, 1, 1), date(2035, 12, 31))
PERIODS = st.tuples(DAYS, st.integers(0, 800)).map(lambda pair: Period(pair[0], pair[0] + timedelta(pair[1])))
SPAN = period("2022-05-30..2025-06-29")
EXTRACT = Calendar(SPAN, today=date(2026, 1, 1))
LIVE = Calendar(SPAN, today=date(2025, 6, 30))


@given(PERIODS, st.sampled_from(GRAINS), st.integers(1, 12))
def test_buckets_cover_a_period_with_no_gap_or_overlap(whole, grain, fiscal_start):
    buckets = whole.buckets(grain, fiscal_start)
    assert whole.start in buckets[0]
    assert whole.end in buckets[-1]
    assert all((later.start - earlier.end).days == 1 for earlier, later in pairwise(buckets))


@given(PERIODS)
def test_a_code_reads_back_and_the_period_before_adjoins(any_period):
    assert period(any_period.code) == any_period
    assert any_period.shift(-1).end + timedelta(1) == any_period.start


@pytest.mark.parametrize(
    ("grain", "in_an_extract", "when_live"),
    [
        ("year", "2024", "2024"),
        ("quarter", "2025-Q2", "2025-Q1"),
        ("month", "2025-06", "2025-05"),
        ("week", "2025-06-23..2025-06-29", "2025-06-23..2025-06-29"),
    ],
)
def test_last_follows_the_data_unless_it_is_live(grain, in_an_extract, when_live):
    assert (EXTRACT.last(grain).code, LIVE.last(grain).code) == (in_an_extract, when_live)


@pytest.mark.parametrize(
    ("later", "earlier", "expected"),
    [
        ("2025", "2024", ("2025-01-01..2025-06-29", "2024-01-01..2024-06-29")),
        ("2025-01-01..2025-06-29", "2023", ("2025-01-01..2025-06-29", "2023-01-01..2023-06-29")),
        ("2023", "2022", ("2023-05-30..2023-12-31", "2022-05-30..2022-12-31")),
        ("2025-Q2", "2025-Q1", ("2025-04-01..2025-06-29", "2025-Q1")),
        ("2025-Q1", "2024-Q4", ("2025-Q1", "2024-Q4")),
    ],
)
def test_like_for_like(later, earlier, expected):
    assert tuple(side.code for side in EXTRACT.like_for_like(period(later), period(earlier))) == expected


@pytest.mark.parametrize(
    ("span", "expected"),
    [
        ("2022-05-30..2025-06-29", ("2023", "2024")),
        ("2024-01-01..2025-06-29", ("2024-Q2", "2025-Q2")),
        ("2025-01-01..2025-09-30", ("2025-Q1", "2025-Q3")),
        ("2025-01-01..2025-03-30", ("2025-01", "2025-03")),
    ],
)
def test_growth_uses_the_history_that_there_is(span, expected):
    calendar = Calendar(period(span), today=date(2026, 6, 1))
    assert tuple(side.code for side in calendar.growth_periods()) == expected
