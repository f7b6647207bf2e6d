"""Exports that are not in the repository give the figures that come with them."""

import json
import os
from pathlib import Path

import pytest
import yaml

from analyst import Analyst

pytestmark = pytest.mark.slow
QUERIES = yaml.safe_load(Path(__file__).with_name("own_data_queries.yaml").read_text())
PUBLISHED = [
    ("crm", "deals_won, revenue, (revenue during 2017-03)", [4238, 10_005_534, 1_134_672]),
    ("subscriptions", "mrr", [10_159_608]),
    ("tickets", "tickets, (tickets during 2023-01), (resolution_hours where priority = 'urgent')", [2000, 83, 34.57]),
    ("ad-spend", "spend, (spend where campaign = 'Test Campaign')", [145_545, 76_892]),
]


def folder(variable):
    if not os.environ.get(variable):
        pytest.skip(f"needs outside files: set {variable}")
    return Path(os.environ[variable])


def holds(row, wanted):
    return all((cell if isinstance(cell, str) else pytest.approx(cell, abs=0.006)) in row for cell in wanted)


@pytest.mark.parametrize("kind", QUERIES)
def test_each_answerable_question_can_be_written_as_a_query(kind):
    bank = folder("ANALYST_QUESTIONS_DIR") / "own_data"
    cases = map(json.loads, (bank / "questions.jsonl").read_text().splitlines())
    cases = [case for case in cases if case["kind"] == kind and "rows" in case]
    analyst = Analyst(bank / cases[0]["data"][0])
    for case, text in zip(cases, QUERIES[kind].values(), strict=True):
        rows = analyst.call("query", text=text).to_dict()["tables"][0]["rows"]
        assert len(rows) == len(case["rows"]), text
        assert all(any(holds(row, wanted) for row in rows) for wanted in case["rows"]), text


@pytest.mark.parametrize(("name", "text", "figures"), PUBLISHED)
def test_a_public_file_gives_its_published_figures(name, text, figures):
    answer = Analyst(folder("ANALYST_BUSINESS_FILES_DIR") / name).call("query", text=text)
    assert answer.to_dict()["tables"][0]["rows"] == [pytest.approx(figures, abs=0.006)]
