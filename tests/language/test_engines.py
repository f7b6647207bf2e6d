"""A query gives the same table on real servers as on DuckDB. Trino runs under `make test-trino`."""

import os
from contextlib import ExitStack, closing

import pytest

from analyst import Analyst
from analyst.datasets.dataset import Dataset
from analyst.engines.warehouse_engine import WarehouseEngine
from scripts import warehouse_servers as servers
from tests.language.awkward import TABLES
from tests.language.naive.draws import draw
from tests.language.naive.tables import is_result_of
from tests.language.naive.tree import text

SEEDS = range(*map(int, os.environ.get("QUERY_SEEDS", "0:300").split(":")))


@pytest.fixture(scope="module", params=["postgres", "trino"])
def warehouse(request, awkward_data):
    if not servers.postgres_programs():
        pytest.skip("needs PostgreSQL's server")
    if request.param == "trino" and not servers.trino_prefix():
        pytest.skip("needs Trino: make test-trino")
    with ExitStack() as running:
        url, _ = running.enter_context(servers.postgres(awkward_data.engine))
        if request.param == "trino":
            url = running.enter_context(servers.trino(url))
        yield Dataset(awkward_data.model, running.enter_context(closing(WarehouseEngine(url, TABLES))))


@pytest.mark.slow
def test_random_queries_give_the_same_tables(warehouse, awkward_data):
    faults = {}
    for query in (text(draw(seed)) for seed in SEEDS):
        due, given = (Analyst(data, "builtin").call("query", text=query) for data in (awkward_data, warehouse))
        if given.status != due.status or not all(map(is_result_of, given.tables[:1], due.tables)):
            faults[query] = given.text
    assert faults == {}
