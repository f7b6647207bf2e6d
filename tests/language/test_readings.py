"""Two queries that get the same reading give the same figures, so a reader can tell how a question was read."""

from collections import defaultdict
from contextlib import suppress
from itertools import product

import pytest

from analyst import Analyst
from analyst.analysis.comparisons import with_aligned_periods
from analyst.answers.reading import reading_of
from analyst.datasets.query_binding import bind_query
from analyst.errors import AnalystError
from analyst.language.parser import parse
from analyst.language.shapes import Shape
from tests.language.naive.draws import draw
from tests.language.naive.tables import same
from tests.language.naive.tree import Query, text

EAST, WEB, TOYS = "region = 'East'", "channel = 'Web'", "category = 'Toys'"
AROUND_MEASURES = [
    "{}",
    *(f"{name}({{}})" for name in ("previous", "year_earlier", "change", "growth", "ytd", "qtd", "trailing")),
    *(f"{name}({{}})" for name in ("overall", "share", "rank", "average", "pareto", "run_rate")),
    *(f"{name}({{}} by order)" for name in ("sum", "mean", "median", "max")),
    *(f"({{}} {rest})" for rest in (f"where {EAST}", f"where not {EAST}", "during 2023", "during all")),
    *(f"({{}} {rest})" for rest in ("per customer", "per month", "+ cost", "/ orders", "* 2")),
    *("(cost - {})", "percent({}, cost)", f"share_of({{}}, {WEB})", "mean({} by customer top 2)"),
]
AROUND_CONDITIONS = [
    *("{}", "not ({})", f"({{}}) and {WEB}", f"({{}}) or {WEB}", f"{TOYS} and ({{}})", f"{TOYS} or ({{}})"),
    *("order has ({})", "customer has ({})", "customer has ({} during 2023)", "new(customer) and ({})"),
    *("customer in (revenue by customer where {})", "customer in (revenue by customer where {} top 2)"),
    *("customer in (by customer where {} keep units > 3)", "product in (by product where {} during 2023 top 2)"),
]


def nestings(templates, core, depth):
    for chosen in product(templates, repeat=depth):
        nested = core
        for template in chosen:
            nested = template.format(nested)
        yield nested


def neighbours(node):
    """Copies of it that each lack one part, or have two parts the other way round."""
    if not isinstance(node, tuple):
        return
    make = Query._make if isinstance(node, Query) else tuple
    for place, part in enumerate(node):
        others = (
            [*neighbours(part), *(inner for inner in part if isinstance(inner, tuple))]
            if part and isinstance(part, tuple)
            else []
        )
        if isinstance(node, Query) and part:
            others += [Query()[place], *([part[1:], part[::-1]] if isinstance(Query()[place], tuple) else [])]
        yield from (make((*node[:place], other, *node[place + 1 :])) for other in others)


def random_families(seeds):
    for query in map(draw, seeds):
        for one in (query, *neighbours(query)):
            with suppress(IndexError, TypeError, AttributeError):  # what is left may not be a query
                yield text(one)


def figures(query, dataset):
    """Of the first table, by row. A figure's parts may be shown beside it."""
    answer = Analyst(dataset, "builtin").call("query", text=query)
    return answer.tables[0].rows if answer.tables else None


def agree(one, other):
    def holds(row, cells):
        return all(
            any(same(cell, own) for own in row if isinstance(own, str) == isinstance(cell, str)) for cell in cells
        )

    return len(one) == len(other) and all(holds(a, b) or holds(b, a) for a, b in zip(one, other, strict=True))


@pytest.mark.parametrize(
    "queries",
    [
        pytest.param(
            lambda: (f"{one} by channel during 2024-Q4" for one in nestings(AROUND_MEASURES, "revenue", 2)),
            id="measures",
        ),
        pytest.param(
            lambda: (f"revenue where {one} during 2024" for one in nestings(AROUND_CONDITIONS, EAST, 3)),
            id="conditions",
            marks=pytest.mark.slow,
        ),
        pytest.param(lambda: random_families(range(300)), id="random", marks=pytest.mark.slow),
    ],
)
def test_different_figures_have_different_readings(queries, awkward_data):
    by_reading = defaultdict(dict)
    for query in queries():
        with suppress(AnalystError):
            tree = with_aligned_periods(bind_query(parse(query, awkward_data.calendar()), awkward_data), awkward_data)
            by_reading[reading_of(Shape(tree, awkward_data.model), awkward_data)].setdefault(tree, query)
    confused = []
    for reading, alike in by_reading.items():
        tables = {query: rows for query in alike.values() if len(alike) > 1 and (rows := figures(query, awkward_data))}
        confused += [(reading, *tables)] * any(not agree(rows, next(iter(tables.values()))) for rows in tables.values())
    assert len(by_reading) > 500
    assert not confused, "\n\n".join("\n".join(texts) for texts in sorted(confused, key=lambda texts: len(texts[0])))
