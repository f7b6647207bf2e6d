"""What the language must be able to say, each against figures worked out another way."""

import re
from pathlib import Path

import pytest
import yaml
from pytest import approx

from analyst.language.functions import FORMS

EXAMPLES = yaml.safe_load(Path(__file__).with_name("examples.yaml").read_text("utf-8"))
MANUAL = (Path(__file__).parents[2] / "docs/query-language.md").read_text("utf-8")


def rows(analyst, text, **clauses):
    answer = analyst.call("query", text=text, **clauses)
    assert answer.status == "answered", answer.text
    return answer.to_dict()["tables"][0]["rows"]


def holds(row, figures):
    """Whether the figures are in the row. Others may stand beside them, such as the whole beside a share."""
    return all((figure if isinstance(figure, str) else approx(figure, rel=1e-9)) in row for figure in figures)


@pytest.mark.parametrize(("data", "name"), [(data, name) for data, named in EXAMPLES.items() for name in named])
def test_a_query_gives_what_plain_sql_gives(data, name, shop, awkward):
    analyst, example = {"retailer": shop, "awkward": awkward}[data], EXAMPLES[data][name]
    found, expected = rows(analyst, example["query"]), analyst.dataset.engine.run(example["sql"]).rows
    assert len(found) == len(expected) > 0
    assert [(row, due) for row, due in zip(found, expected, strict=True) if not holds(row, due)] == []


@pytest.mark.parametrize(
    ("text", "clauses", "figure", "words"),
    [
        ("count(by product keep (revenue during 2023) > 1000000 and (revenue during 2024) > 1000000)", {}, 3, "3"),
        ("revenue where subcategory = 'Helmets' and customer in (revenue by customer top 10)", {}, 14_561, "$14,56"),
        ("(revenue where category = 'Bikes'), orders during 2024", {}, 14_244, "14,244"),
        ("share_of(revenue, customer in (revenue by customer top 10)) during 2024", {"period": "2023"}, 9.9, "9.9%"),
        ("revenue during ytd through March 2025 against year_earlier", {}, 63.7, "63.7%"),
    ],
)
def test_what_flat_arguments_got_wrong(text, clauses, figure, words, aw):
    answer = aw.call("query", text=text, **clauses)
    digits = 1 if isinstance(figure, float) else 0
    [row] = answer.tables[0].rows
    assert figure in [round(cell, digits) for cell in row if not isinstance(cell, str)]
    assert words in answer.text


def test_a_number_of_the_users_own_makes_a_scenario(shop):
    def says_scenario(text):
        answer = shop.call("query", text=text)
        return "scenario" in " ".join([answer.text, *answer.notes]).lower()

    assert says_scenario("revenue, revenue * 1.05 during 2025")
    assert not says_scenario("100 * margin / revenue during 2025")


def code_under(heading, column):
    """The code in one column of the manual's table under a heading."""
    section = MANUAL.partition(f"\n## {heading}\n")[2].partition("\n## ")[0]
    cells = [line.split(" | ")[column] for line in section.splitlines() if line.startswith("| ")]
    return [code for cell in cells for code in re.findall("`(.+?)`", cell)]


def manuals_queries():
    def filled(measure):
        return re.sub(r"\bq\b", "revenue by order", re.sub(r"\bm\b", "revenue", measure))

    def split(measure):
        return "category" if re.search("list_price|during", measure) else "year, quarter"

    stages = [code for code in code_under("A query", 1) if code.startswith(("keep", "top", "sort"))]
    conditions = [code for code in code_under("Conditions", 0) if code not in ("and", "or", "not", "not in")]
    return [
        *code_under("Examples", 1),
        *(f"revenue by country, territory {stage}" for stage in stages),
        *(f"revenue, {filled(measure)} by {split(measure)} during 2024" for measure in code_under("Measures", 0)),
        *(f"revenue where {condition}" for condition in conditions),
        *(f"revenue by {key} during 2024" for key in code_under("Keys", 0) if key != "hour"),
    ]


@pytest.mark.parametrize("text", manuals_queries())
def test_an_example_in_the_manual_is_answered(text, aw):
    assert rows(aw, text)


def test_the_manual_names_every_function():
    assert len(manuals_queries()) > 80
    assert [name for name in FORMS if not re.search(rf"`[^`]*\b{name}\b", MANUAL)] == []
