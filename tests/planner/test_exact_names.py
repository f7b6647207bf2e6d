"""An exact name wins, in a short list of members or a long one."""

import pytest

from tests.small import small_analyst

NAMES = [
    *("Orbit X2", "Orbit X2+", "Orbit X2 ++", "C", "C++", "C#", "Hotel ***", "Hotel ****", "Tier 1 Pick", "#1 Pick"),
    *("1 Pick", "Pipe 1.5", "Pipe 15", "Pipe 1-5", "Wine Glass", "Wine Glasses", "Café Noir", "Cafe Noir", "Kit AB"),
    *(
        "kit ab",
        "Saga",
        "Saga: Return",
        "Promo 10",
        "Promo 10%",
        "Voucher $10",
        "Voucher £10",
        "Lamp (Pro)",
        "Lamp Pro",
    ),
    *("Rocket Mug", "Rocket Mug 🚀", "Galaxy Lantern"),
]
REVENUE = {name: 1000.0 + place for place, name in enumerate(NAMES)}


@pytest.fixture(scope="module", params=[0, 200, 1200], ids=["few", "hundreds", "over a thousand"])
def products(request, tmp_path_factory):
    rows = [*REVENUE.items(), *((f"Part {number}", 1.0) for number in range(request.param))]
    return small_analyst(tmp_path_factory.mktemp("names"), "date product revenue", [("2025-03-03", *r) for r in rows])


def figures(analyst, question):
    answer = analyst.anew().ask(question)
    return sorted(row[-1] for row in answer.tables[0].rows) if answer.tables else answer.text


@pytest.mark.parametrize("form", ["Revenue for {}", "What was the revenue of {}?", 'Revenue for "{}" in 2025'])
def test_each_name_gets_its_own_figure(products, form):
    named = {name: figure for name, figure in REVENUE.items() if name != "C"}  # a lone letter must be called a product
    assert {name: figures(products, form.format(name)) for name in named} == {n: [f] for n, f in named.items()}


@pytest.mark.parametrize(
    ("question", "names"),
    [
        ("Revenue for product C", ["C"]),
        ("revenue for orbit x2", ["Orbit X2"]),
        ("revenue for orbit-x2+", ["Orbit X2+"]),
        ("Orbit X2's revenue", ["Orbit X2"]),
        ("Revenue for Orbit X2 vs Orbit X2+", ["Orbit X2", "Orbit X2+"]),
        ("Revenue for Orbti X2", ["Orbit X2"]),
        ("Revenue for Orbti X2+", ["Orbit X2+"]),
        ("Revenue for Galaxy Lantren", ["Galaxy Lantern"]),
        ("Revnue for Galxay Lantren", ["Galaxy Lantern"]),
        ("Revenue for Galaxy Lanterns", ["Galaxy Lantern"]),
    ],
)
def test_a_name_written_loosely_gets_the_nearest(products, question, names):
    assert figures(products, question) == [REVENUE[name] for name in names]


def test_where_two_are_as_near_it_asks(products):
    answer = products.anew().ask("Revenue for KIT AB")
    assert (answer.status, answer.headline) == ("clarify", "Do you mean “Kit AB” or “kit ab”?")


def test_a_name_that_is_not_there_gets_no_figure(products):
    assert not products.anew().ask("Revenue for Galaxy Lantern+").tables
    assert not products.anew().ask("Revenue for Orbit X3").tables
