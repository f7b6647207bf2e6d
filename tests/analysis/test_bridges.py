"""Bridges add up, and each cause lands in its own bar."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from analyst.analysis.why.bridges import bridge_of_ratio, bridge_of_sum, terms_of
from analyst.analysis.why.contrast import Cell
from analyst.datasets.registry import bundled_model
from tests.small import small_analyst

MODEL = bundled_model("retailer")
MARGIN = {"sum": "revenue - cost", "unit": "money", "parts": {"revenue": 1, "cost": -1}}
MARGIN_PCT = {"ratio": ["margin", "revenue"], "unit": "percent"}


def side(units=0, revenue=0, discount=0, cost=0, freight=0):
    given = {"units": units, "revenue": revenue, "discount": discount, "cost": cost, "freight": freight}
    return given | {"margin": revenue - cost - freight}


money = st.just(0) | st.integers(-(10**7), 10**8).map(lambda pence: pence / 100)
sides = st.just(side()) | st.builds(side, st.integers(-3, 500), money, money, money, money)
items = st.dictionaries(st.tuples(st.sampled_from("ABCDE"), st.sampled_from("xy")), st.tuples(sides, sides)).map(
    lambda found: [Cell({"product": p, "channel": c}, *figures) for (p, c), figures in found.items()]
)


def total(cells, when, name):
    return sum(getattr(cell, when)[name] for cell in cells)


@given(items, st.sampled_from(["revenue", "margin", "cost"]), st.booleans())
def test_the_steps_of_a_sum_add_up_to_its_change(cells, metric, by_unit):
    bridge = bridge_of_sum(metric, cells, terms_of(metric, MODEL, by_unit), by_unit)
    change = total(cells, "after", metric) - total(cells, "before", metric)
    assert sum(bridge.steps.values()) == pytest.approx(change, abs=0.005)


@given(items, st.booleans())
def test_the_steps_of_a_ratio_add_up_to_its_change_in_points(cells, by_cause):
    bridge = bridge_of_ratio("margin_pct", cells, MODEL, terms_of("margin", MODEL, True) if by_cause else None)
    revenues = [total(cells, when, "revenue") for when in ("before", "after")]
    if min(map(abs, revenues)) > 1:
        change = 100 * (total(cells, "after", "margin") / revenues[1] - total(cells, "before", "margin") / revenues[0])
        assert sum(bridge.steps.values()) == pytest.approx(change, rel=1e-6, abs=1e-4)
    elif not cells:
        assert bridge is None


@given(items, st.integers(2, 9))
def test_selling_more_of_everything_is_only_volume(cells, times):
    sold = [cell for cell in cells if cell.before["units"] > 0]
    scaled = [Cell(c.members, c.before, {name: times * value for name, value in c.before.items()}) for c in sold]
    steps = bridge_of_sum("margin", scaled, terms_of("margin", MODEL, True), True).steps
    assert {label for label, amount in steps.items() if abs(amount) > 0.005} <= {"volume"}


def steps(analyst, metric):
    answer = analyst.call("explain_change", metrics=metric, period="2025-02-01", compare="2025-01-01")
    assert answer.charts[0].kind == "waterfall"
    return dict(answer.charts[0].table.rows[1:-1])


@pytest.fixture
def stall(tmp_path):
    rows = [
        ("2025-01-01", "Tea", 10, 100, 0, 50),
        ("2025-01-01", "Cake", 10, 300, 0, 100),
        ("2025-01-01", "Soup", 1, 7, 0, 2),
        ("2025-02-01", "Tea", 30, 330, 30, 180),
        ("2025-02-01", "Cake", 10, 300, 0, 100),
        ("2025-02-01", "Pie", 2, 20, 0, 8),
    ]
    return small_analyst(
        tmp_path, "date product units revenue discount cost", rows, margin=MARGIN, margin_pct=MARGIN_PCT
    )


def test_a_margin_bridge_worked_by_hand(stall):
    # 20 more units at 12.50 each; 30 teas at 2 more, 1 off and 1 dearer; and those 20 earned only 5 each.
    by_hand = {"Volume": 250, "Price": 60, "Discount": -30, "Unit cost": -30, "Mix": -150}
    assert steps(stall, "margin") == pytest.approx(by_hand | {"New products": 12, "Lost products": -5})


def test_a_ratio_splits_into_rate_and_mix(stall):
    found = steps(stall, "margin_pct")
    assert found["Rate effect of unit cost"] == pytest.approx(100 * -30 / 650)
    rates = sum(amount for label, amount in found.items() if label.startswith("Rate"))
    assert rates == pytest.approx(100 * 330 / 650 * (150 / 330 - 50 / 100))
    assert sum(found.values()) == pytest.approx(100 * (362 / 650 - 255 / 407))


def test_selling_through_a_cheaper_channel_is_mix_and_not_price(tmp_path):
    rows = [
        ("2025-01-01", "Tea", "Shop", 9, 90),
        ("2025-01-01", "Tea", "Trade", 1, 5),
        ("2025-02-01", "Tea", "Shop", 1, 10),
        ("2025-02-01", "Tea", "Trade", 9, 45),
    ]
    assert steps(small_analyst(tmp_path, "date product channel units revenue", rows), "revenue") == {"Mix": -40}


def test_without_units_a_margin_splits_into_its_parts(tmp_path):
    rows = [("2025-01-01", 100, 60), ("2025-02-01", 130, 100)]
    analyst = small_analyst(tmp_path, "date revenue cost", rows, margin=MARGIN)
    assert steps(analyst, "margin") == {"Revenue": 30, "Cost": -40}


def test_without_units_or_parts_the_waterfall_is_of_slices(tmp_path):
    rows = [("2025-01-01", "A", 100), ("2025-01-01", "B", 100), ("2025-02-01", "A", 40), ("2025-02-01", "B", 110)]
    assert steps(small_analyst(tmp_path, "date shop revenue", rows), "revenue") == {"A": -60, "B": 10}
