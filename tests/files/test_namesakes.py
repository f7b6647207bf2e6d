"""Two cities, or two people, of one name are never added up under it."""

import pytest

from analyst import Analyst
from tests.files.making import text_file

NAMESAKES = {
    "city": ("City,State", "Portland,Oregon", "Portland,Maine", "Boston,Massachusetts"),
    "shipping city": ("Shipping City,Shipping Country", "Perth,Australia", "Perth,Scotland", "Leeds,England"),
    "customer": ("Customer Name,Customer ID", "Kim Lee,7", "Kim Lee,8", "Bo Ek,9"),
    "client": ("Client,Email", "Kim Lee,kim@example.com", "Kim Lee,lee@example.com", "Bo Ek,bo@example.com"),
    "supplier": ("Supplier,Supplier No", "Acme,S1", "Acme,S2", "Bolt,S3"),
}


def analyst_of(folder, header, one, other, third):
    text = f"Date,{header},Sales\n2025-03-03,{one},100\n2025-03-04,{other},90\n2025-03-05,{third},150"
    return Analyst(text_file(folder, text), planner="builtin")


@pytest.mark.parametrize("dimension", NAMESAKES)
def test_a_split_shows_them_apart(tmp_path, dimension):
    rows = analyst_of(tmp_path, *NAMESAKES[dimension]).ask(f"Revenue by {dimension}").tables[0].rows
    assert [row[-1] for row in rows] == [150, 100, 90]


@pytest.mark.parametrize("columns", NAMESAKES.values(), ids=NAMESAKES)
def test_a_question_that_names_them_is_asked_which(tmp_path, columns):
    analyst, name = analyst_of(tmp_path, *columns), columns[1].split(",")[0]
    asked = analyst.ask(f"Revenue for {name}")
    assert asked.status == "clarify"
    answers = [analyst.call(offer.call.tool, **offer.call.arguments) for offer in asked.suggestions]
    assert sorted(answer.tables[0].rows[0][-1] for answer in answers) == [90, 100, 190]


def test_a_state_says_which_city_is_meant(tmp_path):
    analyst = analyst_of(tmp_path, *NAMESAKES["city"])
    assert analyst.ask("Revenue in Portland, Maine").tables[0].rows[0][-1] == 90
    assert "Portland, Oregon (100" in analyst.ask("Top 3 cities by revenue").text


def test_a_product_s_sizes_are_one_product(tmp_path):
    analyst = analyst_of(tmp_path, "Product,Product ID", "Cap,C-S", "Cap,C-L", "Mug,M")
    assert analyst.ask("Revenue for Cap").tables[0].rows[0][-1] == 190


def test_adventureworks_has_two_cities_called_columbus_and_one_called_berlin(adventureworks):
    def asked(question):
        return Analyst(adventureworks, planner="builtin").ask(question)

    assert "Columbus, Georgia; Columbus, Ohio" in asked("Revenue in Columbus").text
    assert asked("Revenue in Berlin").status == "answered"
    assert asked("Revenue for Friendly Bike Shop").status == "clarify"
