"""Each case of the bank of conversations can be written as one query, and the Scorecard then marks it right."""

from pathlib import Path

import pytest
import yaml

from analyst.scorecard.cases import read_cases
from analyst.scorecard.marking import mark

BANK = Path(__file__).parents[2] / "benchmarks/questions/conversations/adventureworks.yaml"
CASES = dict(enumerate(read_cases(BANK.read_bytes()), 1))
QUERIES = yaml.safe_load(Path(__file__).with_name("conversations.yaml").read_text("utf-8"))


def test_every_case_has_a_query():
    assert QUERIES.keys() == CASES.keys()


@pytest.mark.parametrize("number", CASES)
def test_a_case_is_marked_right(number, aw):
    case, answer = CASES[number], aw.call("query", text=QUERIES[number])
    expected = aw.dataset.engine.run(case.sql).rows
    assert mark(case, expected, answer, aw.dataset) == ("right", ""), f"{case.question}\n{answer.text}"
