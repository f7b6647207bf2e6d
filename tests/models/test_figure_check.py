"""The figure check, on results small enough to verify by eye."""

from collections import Counter
from pathlib import Path

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from analyst import Analyst
from analyst.answers.answer import Call, Finding
from analyst.answers.figure_check import Evidence, check, plain, without_asides
from analyst.answers.formatting import Formatter
from analyst.answers.free.tables import free_table
from analyst.engines.base import Result
from benchmarks.figure_check import MISPLACED, WORDING, measure

RESULTS = {
    "regions": (
        "year(date) = 2025",
        ("region", "revenue"),
        [("North", 9121931.65), ("South", 6231209.96), ("East", 900.0)],
    ),
    "years": ("region = 'North'", ("year", "revenue", "orders"), [(2024, 2e6, 500), (2025, 1.5e6, 640)]),
    "losses": ("true", ("year", "margin"), [(2024, -1450285.0), (2025, -938825.0)]),
    "online": ("channel = 'Online'", ("revenue", "online_orders", "pct"), [(500.0, 7, 22.85)]),
    "months": ("year(date) = 2025", ("month", "revenue"), [(1, 400.0), (2, 900.0), (3, 650.0)]),
    "growth": (
        "true",
        ("region", "revenue_2024", "revenue_2025"),
        [("North", 1000.0, 1100.0), ("South", 200.0, 290.0), ("East", 500.0, 480.0)],
    ),
    "big": ("revenue > 2000", ("customers",), [(3387,)]),
}


def evidence_of(dataset, condition, columns, rows, question="Who spent over £2,000?"):
    call = Call("run_sql", {"query": f"select * from sales where {condition}"})
    finding = Finding(headline="", tables=(free_table(Result(columns, rows)),), call=call)
    return Evidence.of([finding], dataset, question=question)


TWINS = yaml.safe_load(Path(__file__).with_name("twins.yaml").read_bytes())


@pytest.mark.parametrize(("result", "true", "false"), [(result, *pair) for result in TWINS for pair in TWINS[result]])
def test_the_true_sentence_passes_and_its_false_twin_does_not(retailer, result, true, false):
    evidence = evidence_of(retailer, *RESULTS[result])
    assert check(true, evidence).problems == ()
    assert not check(false, evidence).ok


@pytest.mark.parametrize(
    "aside", ["Let me know if you want the top 5.", "Shall I go on?", "Our mascot charms them.", "Discounts did it."]
)
def test_an_offer_or_a_remark_that_cannot_be_checked_is_left_out(retailer, aside):
    evidence = evidence_of(retailer, *RESULTS["regions"])
    assert without_asides(f"North led. {aside} South made £6.2M.", evidence) == "North led. South made £6.2M."


def test_each_figure_is_traced_to_its_origin(retailer):
    verdict = check("North made £9.1M, 59% of the total.", evidence_of(retailer, *RESULTS["regions"]))
    assert [(source.figure, source.origin) for source in verdict.sources] == [
        ("£9.1M", "revenue for North, 2025"),
        ("59%", "revenue for North, 2025, as a share of revenue for North + South + East, 2025"),
    ]


def test_the_sum_of_some_top_rows_is_no_total(retailer):
    evidence = evidence_of(retailer, "true limit 3", *RESULTS["regions"][1:])
    assert check("Together they made £15.4M.", evidence).ok and not check("Total revenue was £15.4M.", evidence).ok


@pytest.mark.parametrize(
    ("tool", "arguments"),
    [
        ("query_metric", {"splits": "region", "period": "2025"}),
        ("query_metric", {"metrics": "margin_pct", "grain": "quarter", "period": "2025"}),
        ("compare_periods", {"splits": "category", "period": "2025"}),
        ("compare_periods", {"metrics": ["revenue", "margin_pct", "orders"], "period": "2026"}),
        ("explain_change", {"metrics": "margin", "period": "2025-08"}),
    ],
)
def test_words_written_by_code_agree_with_their_own_tables(retailer, tool, arguments):
    answer = Analyst(retailer).call(tool, **arguments)
    verdict = check(answer.text, Evidence.of([answer], retailer, words=False))
    assert verdict.problems == () and verdict.sources


@given(st.floats(1, 1e11), st.sampled_from(["exact", "short"]))
def test_any_amount_passes_as_we_format_it_and_fails_when_a_fifth_off(retailer, amount, style):
    evidence, write = evidence_of(retailer, "true", ("revenue",), [(amount,)]), getattr(Formatter("GBP"), style)
    assert check(f"Revenue was {write(amount, 'money')}.", evidence).ok
    assert not check(f"Revenue was {write(amount * 1.2, 'money')}.", evidence).ok


PIECES = (
    "North South 2025 Q1 March 31 £9.1M 0 % - ( ) , . : and to from by than rose top three half of 1e+99 ² ٣ 9999-99"
)
MARKUP = [*"[]()!<>*`\\\n ", "http://", "a.example", "www.", "img src=x", "a", "\u200b", "]("]


@given(st.lists(st.sampled_from(PIECES.split()), max_size=14).map(" ".join) | st.text(max_size=60))
def test_any_text_gets_a_verdict_whose_sources_are_in_it(retailer, text):
    for result in ("regions", "years"):
        assert all(source.figure in text for source in check(text, evidence_of(retailer, *RESULTS[result])).sources)


@given(st.lists(st.sampled_from(MARKUP), max_size=25).map("".join))
def test_no_link_or_image_survives(text):
    assert not any(sign in plain(text) for sign in ("http://a", "www.a", "<img src=x>", "[a](a)", "![a]"))


@pytest.mark.slow
def test_the_benchmarks_targets_are_met():
    outcomes = Counter((kind, bool(why)) for kind, _, why in measure("retailer", WORDING["chat"], 5))
    kinds = {kind for kind, _ in outcomes} - {"true", MISPLACED}
    assert sum(outcomes[kind, True] for kind in kinds) >= max(1000, 99 * sum(outcomes[kind, False] for kind in kinds))
    assert outcomes["true", False] >= 49 * outcomes["true", True]
    assert outcomes[MISPLACED, True] >= 19 * outcomes[MISPLACED, False]
