"""Why answers name the right slice, correct a false premise, and claim only what their tables show."""

import re
from itertools import product

import pytest

from analyst.semantic.formatting import NUMERIC, Formatter
from tests.small import small_analyst

FIGURE = re.compile(r"[$£][\d,.]*\dM?|[\d.]+ points")
DAYS = {"period": "2025-02-01", "compare": "2025-01-01"}


def why(analyst, **arguments):
    """The answer, once every sum of money and of points in its words has been found in its tables."""
    answer = analyst.call("explain_change", **arguments)
    assert answer.status == "answered", answer.text
    shown = {
        Formatter(answer.currency).short(abs(cell), unit)
        for table in answer.tables
        for number, row in enumerate(table.rows_with_total)
        for column, cell in zip(table.columns, row, strict=True)
        if (unit := table.unit(column, number)) in NUMERIC and cell is not None
    }
    assert set(FIGURE.findall(answer.text)) <= shown
    assert len(answer.bullets) <= 4
    for chart in answer.charts:
        if chart.kind == "waterfall":
            *steps, last = chart.table.values("amount")
            assert sum(steps) == pytest.approx(last)
    return answer


def totals(answer):
    table = answer.tables[0]
    row = dict(zip(table.names, table.rows_with_total[-1], strict=True))
    metric = answer.call.arguments["metrics"][0]
    return row[f"{metric}_before"], row[metric]


def grid(tmp_path, later, **dimensions):
    """Every combination of members sells 100 on one day, and `later(**members)` on another."""
    cells = [dict(zip(dimensions, members, strict=True)) for members in product(*dimensions.values())]
    rows = [(DAYS["compare"], *cell.values(), 100) for cell in cells]
    rows += [(DAYS["period"], *cell.values(), later(**cell)) for cell in cells]
    return small_analyst(tmp_path, f"date {' '.join(dimensions)} revenue", rows)


SHOPS, KINDS = ["Ash", "Elm", "Oak", "Yew"], ["Cups", "Jugs", "Pots"]


def test_a_slice_that_moved_in_step_with_the_whole_is_no_driver(tmp_path):
    answer = why(grid(tmp_path, lambda shop, kind: 80, shop=SHOPS, kind=KINDS), **DAYS)
    assert "no one slice stands out" in answer.headline


def test_the_broader_slice_is_preferred(tmp_path):
    analyst = grid(
        tmp_path, lambda shop, kind: 100 if shop != "Elm" else 20 if kind == "Cups" else 50, shop=SHOPS, kind=KINDS
    )
    assert "Elm accounts for -180.00, or 100% of the change" in why(analyst, **DAYS).headline


def test_a_pair_is_found_where_neither_of_its_members_shows(tmp_path):
    moved = {
        ("Elm", "Cups"): 10,
        ("Elm", "Jugs"): 135,
        ("Elm", "Pots"): 135,
        ("Ash", "Cups"): 135,
        ("Oak", "Cups"): 135,
    }
    moved |= dict.fromkeys(product(["Ash", "Oak", "Yew"], ["Jugs", "Pots"]), 85)
    answer = why(grid(tmp_path, lambda shop, kind: moved.get((shop, kind), 100), shop=SHOPS, kind=KINDS), **DAYS)
    assert answer.leaders == {"shop": ("Elm",), "kind": ("Cups",)}


def test_one_member_of_a_fine_dimension_is_found(tmp_path):
    buyers = [f"Buyer {number}" for number in range(400)]
    answer = why(
        grid(tmp_path, lambda shop, buyer: 900 if buyer == "Buyer 77" else 101, shop=SHOPS, buyer=buyers), **DAYS
    )
    assert "Buyer 77 accounts for +3,200" in answer.headline
    assert sum(answer.tables[0].values("revenue")) == totals(answer)[1]


def test_offsets_are_named(tmp_path):
    answer = why(grid(tmp_path, lambda shop: {"Elm": 10, "Oak": 150}.get(shop, 100), shop=SHOPS), **DAYS)
    assert "Elm alone accounts for -90.00, more than the net change" in answer.headline
    assert "Oak (+50.00) went the other way" in answer.text


def test_with_nothing_to_split_by_it_says_so(tmp_path):
    answer = why(grid(tmp_path, lambda: 70), **DAYS)
    assert totals(answer) == (100, 70) and "nothing more to split it by" in answer.headline


def test_no_change_has_no_driver(tmp_path):
    answer = why(grid(tmp_path, lambda shop: 100, shop=SHOPS), assumes="fall", **DAYS)
    assert "did not fall" in answer.headline and "accounts for" not in answer.text


def test_the_margin_story_is_discount_and_freight(shop, retailer):
    answer = why(shop, metrics="margin", filters={"region": "North"}, period="2026-Q2", assumes="fall")
    quarters = "SELECT sum(margin) FROM sales WHERE region = 'North' AND date BETWEEN '2026-01-01' AND '2026-06-30'"
    by_hand = retailer.engine.run(f"{quarters} GROUP BY quarter(date) ORDER BY quarter(date)").rows
    assert totals(answer) == pytest.approx([margin for (margin,) in by_hand])
    assert re.search(r"no one slice stands out, and the change comes from discount \(.*\) and freight", answer.headline)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"metrics": "margin_pct", "period": "2026-Q2"}, ["North", "discount", "freight"]),
        ({"metrics": "return_rate", "period": "2026-07"}, ["Electronics", "move is in Online"]),
        ({"metrics": "stock_out_rate", "period": "2026-Q3"}, ["West"]),
        ({"metrics": "on_time_pct", "period": "2026-Q3"}, ["West"]),
        ({"period": "2026-Q3", "compare": "year_earlier"}, ["Fitness"]),
    ],
)
def test_the_retailers_stories_are_explained(shop, arguments, words):
    answer = why(shop, **arguments)
    assert words[0] in answer.headline and all(word in answer.text for word in words)


def test_orders_are_not_added_up_across_categories(shop, retailer):
    answer = why(shop, metrics="orders", period="2025", splits="category")
    by_hand = (
        "SELECT count(DISTINCT order_id) FROM sales WHERE year(date) < 2026 GROUP BY year(date) ORDER BY year(date)"
    )
    assert list(totals(answer)) == [count for (count,) in retailer.engine.run(by_hand).rows]
    assert sum(answer.tables[0].values("orders")) > totals(answer)[1]
    assert set(answer.tables[0].values("share")) == {None} and answer.charts[0].kind == "bar"


@pytest.mark.parametrize("metric", ["margin_pct", "avg_order_value", "headcount", "delivery_days"])
def test_the_effects_on_a_ratio_add_up_to_its_change(shop, metric):
    answer = why(shop, metrics=metric, period="2026-Q3")
    before, after = totals(answer)
    assert sum(answer.tables[0].values(f"{metric}_change")) == pytest.approx(after - before)


def test_a_ratio_with_no_rows_on_one_side_is_not_compared(tmp_path):
    rows = [("2025-01-01", "Ash", 5, 50), ("2025-02-01", "Elm", 5, 60)]
    analyst = small_analyst(tmp_path, "date shop units revenue", rows, price={"ratio": ["revenue", "units"]})
    answer = why(analyst, metrics="price", filters={"shop": "Elm"}, assumes="rise", **DAYS)
    assert "cannot be compared" in answer.headline and totals(answer) == (None, 12)


def test_with_no_period_a_move_that_the_years_lack_is_sought_in_recent_quarters(shop):
    answer = why(shop, metrics="margin", filters={"region": "North"}, assumes="fall")
    assert answer.call.arguments["period"] == "2026-Q2"
    assert "No period was named" in answer.text and "it rose" in answer.text


def test_with_no_period_a_move_that_never_happened_is_corrected(shop):
    answer = why(shop, filters={"category": "Fitness"}, assumes="fall")
    assert "did not fall" in answer.headline and answer.call.arguments["period"] == "2025"


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        ({"period": "2024"}, "not_in_data", "does not include 2023"),
        ({"period": "2030"}, "not_in_data", "does not include 2030"),
        ({"between": {"region": ["North"]}}, "error", "two members"),
        ({"between": {"region": ["North", "Japan"]}}, "not_in_data", "Japan"),
        ({"metrics": "headcount", "between": {"channel": ["Online", "Store"]}}, "not_in_data", "by channel"),
    ],
)
def test_what_cannot_be_explained_is_said(shop, arguments, status, words):
    answer = shop.call("explain_change", **arguments)
    assert answer.status == status and words in answer.text


def test_northwest_in_q2_is_the_clearance_sale_of_2023(aw):
    arguments = {"metrics": "margin", "filters": {"territory": "Northwest"}, "assumes": "fall"}
    answer = why(aw, period="2025-Q2", any_year=True, **arguments)
    assert totals(answer) == pytest.approx((110_754.70, -40_150.50))
    assert "Mountain-100 Clearance Sale (Reseller, Mountain Bikes) accounts for -$121,839" in answer.headline
    assert [aw.follow(other).call.arguments["period"] for other in answer.suggestions[:2]] == [
        "2024-Q2",
        "2025-04-01..2025-06-29",
    ]


def test_a_fall_in_june_2025_is_feeds_that_stop(aw):
    answer = why(aw, period="2025-06", assumes="fall")
    assert "Bikes" in answer.headline and "stop in this extract" in answer.headline
    assert "Reseller on 30 April 2025" in answer.text and "Bikes on 29 May 2025" in answer.text


def test_a_week_without_the_monthly_batch_is_said_to_be_so(aw):
    assert "monthly batch" in why(aw, period="2024-11-04..2024-11-10").text


@pytest.mark.parametrize(
    ("arguments", "opening", "figures"),
    [
        ({"period": "2024", "assumes": "fall"}, "Revenue did not fall: it rose", (31_604_921.95, 43_671_889.50)),
        (
            {"metrics": "margin", "between": {"channel": ["Reseller", "Online"]}, "assumes": "highest"},
            "Reseller did not have higher margin",
            (11_687_942.88, -2_316_039.25),
        ),
        (
            {"period": "2024", "assumes": "highest", "about": "canada", "splits": "territory"},
            "Canada did not have the highest revenue",
            (9_121_931.65, 6_231_209.96),
        ),
    ],
)
def test_a_false_premise_is_corrected_first(aw, arguments, opening, figures):
    answer = why(aw, **arguments)
    assert answer.headline.startswith(opening) and totals(answer) == pytest.approx(figures)


def test_a_loss_that_never_was_is_corrected(aw):
    answer = why(aw, filters={"category": "Accessories"}, period="2024", assumes="loss")
    assert answer.headline == "There was no loss: margin for Accessories was $333,189 in 2024."


def test_a_loss_with_no_period_is_explained_over_all_the_data(aw):
    answer = why(aw, filters={"channel": "Reseller"}, assumes="loss")
    assert "-$2.32M over all time; Road Bikes" in answer.headline
    assert any("historical cost" in note for note in answer.notes)


def test_a_loss_is_that_of_the_whole_period_even_where_the_one_before_is_partial(aw, adventureworks):
    answer = why(aw, filters={"territory": "Southeast"}, period="2023", assumes="loss")
    by_hand = "SELECT sum(margin) FROM sales WHERE territory = 'Southeast' AND year(date) = 2023"
    assert answer.tables[0].total[1] == pytest.approx(adventureworks.engine.run(by_hand).rows[0][0])


def test_a_small_promotion_with_most_of_the_discount_is_the_driver(aw):
    assert "Mountain-100 Clearance Sale" in why(aw, metrics="discount", period="2023-Q3").headline
