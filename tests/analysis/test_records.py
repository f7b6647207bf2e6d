"""A why answer names the one order behind a change, calls a mix effect one, and never blames a definition."""

import random

from tests.small import small_analyst

ORDERS = {"distinct": "invoice", "unit": "count"}


def ledger(tmp_path, *more):
    rng = random.Random(3)
    rows = [
        (
            f"2025-{month:02}-{day:02}",
            f"I{month}-{day}-{n}",
            rng.choice("NS"),
            kind,
            amount,
            amount * (kind == "Credit"),
        )
        for month in (1, 2)
        for day in range(1, 29)
        for n, kind in enumerate(("Sale", "Sale", "Credit"))
        for amount in [rng.randint(50, 150)]
    ]
    return small_analyst(tmp_path, "date invoice region kind revenue credited", [*rows, *more], orders=ORDERS)


def test_one_invoice_that_accounts_for_a_change_is_named(tmp_path):
    lines = [("2025-02-10", "BIG", "N", "Credit", 4000, 4000)] * 2
    answer = ledger(tmp_path, *lines).call("explain_change", metrics="credited", period="2025-02")
    assert "invoice BIG on 10 February 2025" in answer.headline
    assert "accounts for +8,000" in answer.headline


def test_an_ordinary_order_is_not_blamed_for_a_small_change(tmp_path):
    assert " on " not in ledger(tmp_path).call("explain_change", period="2025-02").headline


def test_the_dimension_that_defines_a_metric_is_not_its_driver(tmp_path):
    more = [(f"2025-02-{day:02}", f"C{day}", "NS"[day % 2], "Credit", 100, 100) for day in range(1, 29)]
    answer = ledger(tmp_path, *more).call("explain_change", metrics="credited", period="2025-02")
    assert answer.status == "answered"
    assert "kind" not in answer.tables[0].names


def test_a_slice_that_moves_a_ratio_by_its_weight_is_a_mix_effect(tmp_path):
    rows = [("2025-01-01", "A", 100, 50), ("2025-01-31", "B", 10, 1), ("2025-02-01", "A", 100, 50)]
    rate = {"ratio": ["margin", "revenue"], "unit": "percent"}
    analyst = small_analyst(tmp_path, "date shop revenue margin", [*rows, ("2025-02-28", "B", 100, 10)], rate=rate)
    assert "mix effect" in analyst.call("explain_change", metrics="rate", period="2025-02").headline
