"""Text that is wrong, or asks for too much, gets words that name the cause. Nothing reaches the database first."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from analyst import Analyst
from analyst.errors import AnalystError
from analyst.language.functions import FORMS
from analyst.language.parser import parse
from analyst.language.printer import text_of
from analyst.language.tokens import KEYWORDS
from tests.language.naive.draws import draw
from tests.language.naive.tree import text

CRASHES = re.compile("The query failed|Something went wrong|Traceback")
SIGNS = "( ) ( ) , , = != > <= + - * / % .. ' \" ; -- \\ \x00 é"
NAMES = "revenue orders stock mrr list_price region customer order month day date all total previous year_earlier"
VALUES = "0 1 -1 3 2.5 1e99 2024 9999 0001 2024-Q1 2024-02-30 0001-01-01 9999-12-31 'East' '(none)' ''"
PIECES = [*sorted(KEYWORDS), *FORMS, *f"{SIGNS} {NAMES} {VALUES}".split()]


def nested(template, depth, core="revenue"):
    for _ in range(depth):
        core = template.format(core)
    return core


@pytest.mark.parametrize(
    ("query", "words"),
    [
        (nested("({})", 13), "at most 12 deep"),
        (nested("({})", 1900), "at most 12 deep"),
        (nested("max({} by region)", 13), "at most 12 deep"),
        ("revenue where " + "not " * 900 + "region = 'East'", "at most 12 deep"),
        ("revenue where " + "order has " * 300 + "region = 'East'", "at most 12 deep"),
        (nested("revenue by customer where customer in ({}) top 5", 13, "by customer"), "at most 12 deep"),
        (" + ".join(["units"] * 400), "steps of arithmetic"),
        (nested("change({})", 12) + " during 2026-03", "too many parts"),
        (", ".join(f"percentile({n}, revenue by order)" for n in range(40)), "over 60 steps"),
        ("revenue by every customer, every day, every product", "would have to join"),
        ("mean(revenue by every customer, day) by product", "would have to join"),
        ("trailing(customers, 1000, day) by day, customer", "would have to join"),
    ],
    ids=lambda value: value[:30],
)
def test_too_much_is_refused_before_it_runs(query, words, shop):
    answer = shop.call("query", text=query).to_dict()
    assert (answer["status"], answer["queries"]) == ("refused", [])
    assert words in answer["text"]


def test_nesting_up_to_the_limit_is_answered(awkward):
    [total] = awkward.call("query", text="revenue").tables[0].rows
    assert awkward.call("query", text=nested("({})", 12)).tables[0].rows == [total]


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("revenue " * 600, "4,000 characters"),
        ("revenue by region, channel, product, customer, month, weekday", "at most 5 keys"),
        ("revnue by region", "revenue"),
        ("revenue by regoin", "region"),
        ("medain(revenue by order)", "median"),
        ("revenue by", "a dimension or a grain"),
        ("revenue where region = East", "quotes"),
        ("revenue where region = 'East", "quote"),
        ("revenue where region = 'Atlantis'", "does not include Atlantis"),
        ("revenue where revenue > 5", "keep"),
        ("revenue by region keep region = 'East'", "where"),
        ("median(revenue by order", "')'"),
        ("revenue during Smarch", "Smarch"),
        ("revenue during 2024 during 2023", "one period"),
        ("revenue during 1999", "does not include 1999"),
        ("revenue by region top 0", "whole number"),
        ("revenue by region top 3 within band", "band"),
        ("revenue by month during 2024-Q1 against 2023", "differ in length"),
        ("moving(revenue, 2) by month during 2024-04 against 2023-Q4", "differ in length"),
        ("revenue by weekday, day during 2024-04 against previous", "Leave weekday out"),
        ("revenue by month_of_year, month during 2024 against previous", "Leave month_of_year out"),
        ("first_date during 2024 against previous", "no figure to apply to"),
        ("moving(revenue, 3) by month where not date in 2024-03", "cannot leave out"),
        ("revenue top 3", "by"),
        ("percentile(101, revenue by order)", "0 to 100"),
        ("orders by bands(revenue per order, 100, 10)", "rise"),
        ("first_date + last_date", "dates"),
        ("revenue by region keep first_date > 5", "date"),
        ("growth(cost_pct) during 2024", "points"),
        ("moving(revenue, 3)", "series"),
        ("(mrr where date in 2024-Q1)", "is a balance"),
        ("stock by weekday", "is a balance"),
        ("spend by channel", "spend by channel"),
        ("revenue; DROP TABLE lines", "; DROP"),
    ],
    ids=lambda value: value[:40],
)
def test_a_mistake_is_named(query, words, awkward):
    answer = awkward.call("query", text=query)
    assert answer.status in ("error", "refused", "not_in_data") and not answer.tables
    assert words in answer.text and not CRASHES.search(answer.text)


@pytest.mark.parametrize("member", ["'; DROP TABLE lines; --", "%", "_", "\\", "\\'", "{0}", "$1", ":name"])
def test_a_member_stays_text(member, awkward):
    answer = awkward.call("query", text="rows by product where product contains '{}'".format(member.replace("'", "''")))
    assert not CRASHES.search(answer.text)
    found = [name for table in answer.tables[:1] for name in table.values("product")]
    assert found == {"%": ["Saw 50%"], "_": ["Saw_Blade"]}.get(member, [])


@st.composite
def damaged_queries(draw_from):
    """A query that has a meaning, with a few of its words lost or replaced."""
    words = re.findall(r"'[^']*'|[\w.-]+|\S", text(draw(draw_from(st.integers(0, 9999)))))
    for _ in range(draw_from(st.integers(1, 2))):
        words[draw_from(st.integers(0, len(words) - 1))] = draw_from(st.sampled_from(["", *PIECES]))
    return " ".join(words)


GARBAGE = st.text() | st.lists(st.sampled_from(PIECES), max_size=12).map(" ".join) | damaged_queries()


@settings(max_examples=1000)
@given(GARBAGE)
def test_any_text_is_read_back_the_same_or_gets_an_error(awkward_data, query):
    try:
        tree = parse(query, awkward_data.calendar())
    except AnalystError as error:
        assert error.message.endswith(".")
    else:
        assert parse(text_of(tree)) == tree


@settings(max_examples=400)
@given(GARBAGE)
def test_no_text_crashes_the_tool(awkward_data, query):
    answer = Analyst(awkward_data, "builtin").call("query", text=query)
    assert answer.text and not CRASHES.search(answer.text)
