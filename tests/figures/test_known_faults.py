"""Faults that users of similar products have reported, asked in words of AdventureWorks."""

from pytest import approx


def table(answer):
    assert answer.status == "answered", answer.text
    return answer.to_dict()["tables"][0]["rows"]


def cents(amount):
    return approx(amount, abs=0.006)


def dollars(amount):
    return approx(amount, abs=0.51)


def test_sales_by_territory_last_year(aw):
    assert table(aw.ask("What were total sales by territory last year?"))[:3] == [
        ["Southwest", cents(9_121_931.65)],
        ["Canada", cents(6_231_209.96)],
        ["Northwest", cents(6_018_432.58)],
    ]


def test_an_orders_freight_is_not_repeated_for_each_line(aw):
    assert "$1,273,475.71" in aw.ask("Freight in 2024").text


def test_the_total_of_a_ratio_is_a_ratio_of_sums(aw):
    assert table(aw.ask("Margin % by category in 2024, with a total"))[-1] == ["Total", cents(7.73)]


def test_distinct_counts_are_not_added_up(aw):
    assert table(aw.ask("Orders by category in 2024, with a total"))[-1] == ["Total", 14_244]


def test_a_long_list_is_counted_whole(aw):
    answer = aw.ask("List the customers who spent over $2,000 in 2024. How many are there?")
    assert "3,387" in answer.headline
    assert len(table(answer)) == 3_387


def test_a_shortened_table_says_so(aw, monkeypatch):
    monkeypatch.setattr("analyst.analysis.figures.MAX_ROWS", 100)
    answer = aw.ask("Revenue for every customer")
    assert "first 100 of 19,119 rows" in " ".join(answer.notes)
    assert "$109,846,381.40" in answer.text


def test_every_customer_is_in_the_answer(aw):
    answer = aw.ask("Revenue for every customer")
    assert len(table(answer)) == 19_119
    assert "$109,846,381.40" in answer.text


def test_the_period_in_the_words_is_the_period_in_the_query(aw):
    answer = aw.ask("Chart revenue for the last 2 months")
    assert table(answer) == [["2025-05", cents(1_908_059.49)], ["2025-06", cents(47_491.55)]]
    assert len(answer.charts[0].table.rows) == 2


def test_a_window_of_days_states_its_dates(aw):
    answer = aw.ask("Revenue in the past 7 days")
    assert "$12,388.45" in answer.text
    assert "2025-06-23 to 2025-06-29" in answer.reading


def test_the_week_that_spans_new_year_is_one_week(aw):
    rows = table(aw.ask("Weekly revenue from 2024-12-23 to 2025-01-12"))
    assert len(rows) == 3
    assert rows[1] == ["2024-12-30", cents(3_089_396.23)]


def test_an_unfinished_year_is_compared_with_the_same_days(aw):
    answer = aw.ask("Revenue this year against last year")
    assert table(answer)[0][1:3] == [dollars(18_675_822), dollars(20_008_518)]
    assert "+7.1%" in answer.text


def test_periods_without_rows_are_shown(aw):
    answer = aw.ask("Monthly reseller revenue in 2025")
    assert table(answer)[3:] == [["2025-04", cents(3_416_763.86)], ["2025-05", 0], ["2025-06", 0]]
    assert "Reseller on 30 April 2025" in answer.notes[0]


def test_a_smaller_loss_is_a_rise(aw):
    answer = aw.ask("Reseller margin, 2024 against 2023")
    assert table(answer)[0][1:3] == [dollars(-1_450_285), dollars(-938_825)]
    assert "rose by $511,461 (+35.3%)" in answer.text


def test_a_member_that_is_not_there_gets_no_figure(aw):
    answer = aw.ask("Revenue in Japan")
    assert (answer.status, answer.tables) == ("not_in_data", ())
    assert "does not include Japan" in answer.text


def test_a_chart_and_a_list_agree(aw):
    expected = [["Southeast", dollars(2_399_947)], ["Germany", dollars(2_570_269)], ["Northeast", dollars(2_631_260)]]
    assert table(aw.ask("List the bottom 3 territories in 2024")) == expected
    assert [list(row) for row in aw.ask("Chart the bottom 3 territories in 2024").charts[0].table.rows] == expected


def test_a_fall_into_a_stopped_feed_says_so_in_the_headline(aw):
    assert "incomplete" in aw.ask("How did we do last month?").headline


def test_a_loss_at_todays_cost_offers_the_historical_one(aw):
    answer = aw.ask("Margin by channel")
    assert table(answer)[1] == ["Reseller", dollars(-2_316_039)]
    assert "$476,897" in " ".join(answer.notes)
