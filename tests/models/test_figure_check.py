"""The figure check, on results small enough to verify by eye."""

from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from analyst import Analyst
from analyst.answers.answer import Call, Finding
from analyst.answers.figure_check import Evidence, check, plain, without_asides
from analyst.answers.formatting import Formatter
from analyst.answers.free.tables import free_table
from analyst.engines.base import Result
from benchmarks.figure_check import WORDING, measure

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


@pytest.mark.parametrize(
    ("result", "true", "false"),
    [
        ("regions", "North made £9.1M.", "North made £9.2M."),
        ("regions", "North made over £9 million.", "North made over £10 million."),
        ("regions", "North made nine million pounds.", "North made twelve million pounds."),
        ("regions", "North made £9,121,932.", "North made $9,121,932."),
        ("regions", "North made £9.1M and South £6.2M.", "South made £9.1M and North £6.2M."),
        ("regions", "North made £9.1M in 2025.", "North made £9.1M in 2024."),
        ("regions", "North made £9.1M in 2025.", "North made £9.1M in March 2025."),
        ("regions", "North's revenue was £9.1M.", "North's margin was £9.1M."),
        ("regions", "Total revenue was £15.4M.", "Total revenue was £9.1M."),
        ("regions", "Revenue was £15.4M.", "Revenue in Japan was £15.4M."),
        ("regions", "Revenue was £15.4M.", "West made £15.4M."),
        ("regions", "North had more than half of it.", "South had more than half of it."),
        ("regions", "North was 46% above South.", "North was 46% below South."),
        ("regions", "North led.", "South led."),
        ("regions", "North made £9.1M.", "North grew to £9.1M."),
        ("regions", "North made £9.1M.", "North made £9.1M because of the weather."),
        ("regions", "Most of it is due to North.", "Most of it is due to discounts."),
        ("years", "Revenue fell 25% in 2025.", "Revenue rose 25% in 2025."),
        ("years", "Orders rose 28%.", "Revenue rose 28%."),
        ("years", "Revenue in North fell by £500K.", "Revenue in South fell by £500K."),
        ("years", "Revenue fell to £1.5M.", "Revenue fell by £1.5M."),
        ("years", "Revenue fell, but orders rose.", "Revenue rose, but orders fell."),
        ("years", "Revenue was £4,000 per order in 2024.", "Revenue was £4,000 per order in 2025."),
        ("regions", "North sold £9.1M.", "North lost £9.1M."),
        ("regions", "North made 1.5 times South's.", "North made £9.1M from furniture."),
        ("online", "Online orders made £500.", "Wholesale orders made £500."),
        ("online", "£500 came from online orders.", "The wholesale orders made £500."),
        ("online", "22.9% of online orders did.", "About half of online orders did."),
        ("losses", "Margin was -£938,825 in 2025.", "Margin was £938,825 in 2025."),
        ("losses", "Margin improved by 35.3%.", "Margin fell by 35.3%."),
        ("regions", "North beat South, £9.1M to £6.2M.", "South beat North, £9.1M to £6.2M."),
        ("regions", "At £9.1M, North had 59% of the total.", "At £9.1M, South had 41% of the total."),
        ("regions", "The top one is North, at £9.1M in all.", "The top one is South, which made £9.1M across stores."),
        ("regions", "South came second.", "South came third."),
        ("regions", "East is behind the rest.", "North is behind the rest."),
        ("regions", "South was above average.", "East was above average."),
        ("regions", "It ranged from a low of £900 in East.", "It ranged from a high of £900 in East."),
        ("regions", "North made £9.1M.", "North made £9.1M on heavy footfall."),
        ("regions", "North outsold South.", "South trounced North."),
        ("years", "It went from £2M in 2024 to £1.5M in 2025.", "It zoomed from £2M in 2024 to £1.5M in 2025."),
        ("years", "Revenue is slumping.", "Revenue is surging."),
        ("years", "Revenue dipped in 2025.", "Revenue dipped in 2024."),
        ("years", "Revenue: £2M → £1.5M.", "Revenue: £1.5M → £2M."),
        ("years", "It was £1.5M from January to December 2025.", "It was £2M from January to December 2025."),
        ("months", "February 2025 was the peak, at £900.", "March 2025 was the peak, at £900."),
        ("growth", "South is the fastest-growing region.", "North is the fastest-growing region."),
        ("regions", "No region made more than North.", "No region made less than North."),
        (
            "years",
            "2024 was the stronger, at £2M versus £1.5M in 2025.",
            "2024 was the weaker, at £2M versus £1.5M in 2025.",
        ),
        ("regions", "North was ahead of both South and East.", "North was behind both South and East."),
        ("regions", "South took the second spot.", "North took the bottom spot."),
        ("regions", "North led. It was followed by South.", "South made £6.2M. It was followed by North."),
        ("regions", "North had £9.1M of £15.4M.", "North had £15.4M."),
        ("years", "2025 had lower revenue than 2024.", "2025 was a sweeter year than 2024."),
        ("regions", "North was 46% above South, at £9.1M.", "North was 46% above South, at £6.2M."),
        ("regions", "The gap between the top two is £2.9M.", "The gap between the top two is £6.2M."),
        ("growth", "East lost £20.", "North lost £100."),
        ("big", "3,387 customers spent over £2,000.", "3,387 customers spent over £3,000."),
        ("big", "About 3,400 customers did.", "2,000 customers did."),
    ],
)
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
    counts = Counter((kind == "true", bool(problems)) for kind, _, problems in measure("retailer", WORDING["chat"], 5))
    assert counts[False, True] >= max(1000, 99 * counts[False, False])
    assert counts[True, False] >= 49 * counts[True, True]
