"""Typed claims, on tables small enough to check by eye."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from analyst.answers.free.claims import KINDS, Claim, sentence_for
from analyst.answers.tables import Column, Table
from analyst.errors import BadCall

REVENUE = Column("revenue", "Revenue", "money")
REGIONS = Table(
    (Column("region", "Region"), REVENUE, Column("rate", "Margin %", "percent")),
    [("North", 9.0, 30.0), ("South", 6.0, 42.5), ("East", 2.5, None), ("West", 2.5, 10.0)],
)
YEARS = Table((Column("year", "Year", "period"), REVENUE), [(2025, 9.0), (2023, 6.0), (2024, 12.0), (2026, 1.0)])


def say(table=REGIONS, **claim):
    return sentence_for(Claim(**claim), table, "GBP", sums=["revenue"], incomplete=[2026])


@pytest.mark.parametrize(
    ("claim", "sentence"),
    [
        ({"kind": "value", "rows": "north"}, "Revenue was £9.00 for North."),
        ({"kind": "top", "n": 2}, "Of these 4, the highest revenue was £9.00 for North and £6.00 for South."),
        ({"kind": "bottom"}, "Of these 4, the lowest revenue was £2.50 for East and £2.50 for West."),
        ({"kind": "top", "column": "rate"}, "Of these 3, the highest margin % was 42.50% for South."),
        (
            {"kind": "compare", "rows": ["South", "North"]},
            "Revenue was £6.00 for South, £3.00 (33.3%) below the £9.00 for North.",
        ),
        (
            {"kind": "compare", "column": "rate", "rows": ["South", "North"]},
            "Margin % was 42.50% for South, 12.50 points above the 30.00% for North.",
        ),
        (
            {"kind": "share", "rows": ["North", "north", "South"]},
            "North and South made up 75.0% of the revenue of these 4 rows.",
        ),
    ],
)
def test_code_works_a_claim_out(claim, sentence):
    assert say(**claim) == sentence


def test_a_trend_runs_forward_leaves_out_a_part_period_and_names_a_turn():
    due = "Revenue rose by £3.00 (50.0%), from £6.00 for 2023 to £9.00 for 2025, with a high of £12.00 for 2024."
    assert say(YEARS, kind="trend") == due
    assert say(YEARS, kind="value", rows=[2026]) == "Revenue was £1.00 for part of 2026."


@pytest.mark.parametrize(
    "claim",
    [
        {"kind": "value", "rows": "Atlantis"},
        {"kind": "value", "column": "region"},
        {"kind": "share", "column": "rate", "rows": "North"},
        {"kind": "compare"},
        {"kind": "trend"},
    ],
)
def test_a_claim_that_the_table_cannot_bear_is_turned_away(claim):
    with pytest.raises(BadCall):
        say(**claim)


@given(
    st.lists(st.tuples(st.sampled_from(["a", "b", "c", None]), st.none() | st.integers(-5, 5)), max_size=7),
    st.sampled_from(KINDS),
    st.lists(st.sampled_from(["a", "b", "(none)"]), max_size=3),
    st.sampled_from(["text", "period"]),
)
def test_any_claim_gives_a_sentence_or_a_complaint(rows, kind, names, unit):
    try:
        sentence = say(Table((Column("key", "Key", unit), REVENUE), rows), kind=kind, rows=names)
    except BadCall:
        return
    assert sentence.endswith(".") and "None" not in sentence
