import pytest

from analyst import Analyst
from tests.language.awkward import open_awkward


@pytest.fixture(scope="session")
def awkward_data(tmp_path_factory):
    return open_awkward(tmp_path_factory.mktemp("awkward"))


@pytest.fixture
def awkward(awkward_data):
    """A new conversation about the awkward data set."""
    return Analyst(awkward_data, planner="builtin")
