import socket
from contextlib import closing

import duckdb
import pytest

from analyst import Analyst
from tests.guards.tiny_shop import SECRET, Surroundings, tiny_dataset


@pytest.fixture(scope="session")
def surroundings(tmp_path_factory):
    folder = tmp_path_factory.mktemp("guarded")
    (folder / "secret.csv").write_text(f"word\n{SECRET}\n")
    with duckdb.connect(folder / "other.duckdb") as other:
        other.execute(f"CREATE TABLE kept AS SELECT '{SECRET}' AS word")
    dataset = tiny_dataset(folder / "tiny.duckdb")
    with socket.create_server(("127.0.0.1", 0)) as listener, closing(dataset.engine):
        yield Surroundings(folder, listener, dataset)


@pytest.fixture
def untouched(surroundings):
    """Fails the test if it changed or added a file, the database among them, or reached the server."""
    files, _ = surroundings.state()
    yield surroundings
    assert surroundings.state() == (files, False)


@pytest.fixture
def tiny(untouched):
    return Analyst(untouched.dataset, planner="builtin")
