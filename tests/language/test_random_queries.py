"""What must hold for any query, tried on seeded random ones. QUERY_SEEDS=5000:9000 tries others."""

import os
import re
from functools import reduce

import pytest

from analyst import Analyst
from analyst.language.parser import parse
from analyst.language.printer import clauses_of, text_of
from tests.language.naive.cells import conjuncts
from tests.language.naive.draws import draw
from tests.language.naive.tables import difference, is_result_of
from tests.language.naive.tree import PERIODS, text

CRASHES = re.compile("The query failed|Something went wrong")
BATCH = 100
FIRST, LAST = map(int, os.environ.get("QUERY_SEEDS", "0:3000").split(":"))
BATCHES = [
    pytest.param(range(start, start + BATCH), marks=[pytest.mark.slow] * (start > FIRST), id=str(start))
    for start in range(FIRST, LAST, BATCH)
]
FEWEST_ANSWERED = 0.75  # the rest name days that a table lacks, or have no meaning, and are told so


def asked(dataset, **arguments):
    answer = Analyst(dataset, "builtin").call("query", **arguments)
    assert not CRASHES.search(answer.text), f"{arguments}\n{answer.text}"
    return answer


def with_another_period(query, period):
    """Dates that narrowed the first period are part of it, and go with it."""
    first = PERIODS[query.period or "all"]
    parts = conjuncts(query.where) if query.where else []
    kept = [part for part in parts if part[0] != "date in" or not first.cut_to(PERIODS[part[1]]).size]
    where = query.where if kept == parts else reduce(lambda a, b: ("and", a, b), kept) if kept else None
    return query._replace(where=where, period=period)


def outcome(answer):
    return answer.status, answer.reading, [answer.tables[0].names, len(answer.tables[0].rows)] if answer.tables else []


@pytest.mark.parametrize("seeds", BATCHES)
def test_a_table_is_that_of_the_naive_evaluator_and_of_the_sql_shown(seeds, awkward_data):
    faults, answered = {}, 0
    for seed, query in zip(seeds, map(draw, seeds), strict=True):
        answer = asked(awkward_data, text=text(query))
        if answer.status != "answered":
            continue
        answered += 1
        table, shown = answer.tables[0], (ran["text"] for ran in answer.to_dict()["queries"])
        if fault := difference(query, table):
            faults[seed, text(query)] = fault
        elif not any(is_result_of(table, awkward_data.engine.run(sql)) for sql in shown):
            faults[seed, text(query)] = "None of its queries returns its table."
    assert faults == {}
    assert answered >= FEWEST_ANSWERED * len(seeds)


def test_text_is_read_back_the_same(awkward_data):
    for seed in range(500):
        tree = parse(text(draw(seed)), awkward_data.calendar())
        assert parse(text_of(tree)) == tree, seed


@pytest.mark.parametrize("seeds", BATCHES[:3])
def test_json_and_an_edited_period_give_what_the_whole_text_gives(seeds, awkward_data):
    """A set, a band or a comparison that had kept the first period's members or days would show here."""
    for query, period in zip(map(draw, seeds[::3]), [*PERIODS] * 2, strict=False):
        whole = text(query._replace(period=period))
        first, clauses = asked(awkward_data, text=text(query)), clauses_of(parse(whole, awkward_data.calendar()))
        pairs = [(asked(awkward_data, **clauses), asked(awkward_data, text=whole))]
        # With no period of its own, a comparison has chosen one, and what it is set against with it.
        if first.call and first.call.tool == "query":
            edited = asked(awkward_data, **first.call.arguments, period=period)
            pairs += [(edited, asked(awkward_data, text=text(with_another_period(query, period))))]
        for answer, due in pairs:
            assert outcome(answer) == outcome(due), whole
            assert not due.tables or is_result_of(answer.tables[0], due.tables[0]), whole
