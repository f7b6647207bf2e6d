import pytest

from analyst import Analyst
from analyst.llm.scripted import ScriptedModel
from tests.models.asking import BY_REGION


@pytest.fixture
def ask(retailer):
    def ask(question, *script):
        ask.model = ScriptedModel(*script)
        ask.analyst = Analyst(retailer, "llm", ask.model)
        return ask.analyst.ask(question)

    return ask


@pytest.fixture(scope="module")
def medians(retailer):
    return retailer.engine.run(BY_REGION).rows


@pytest.fixture(scope="module")
def revenue(retailer):
    return retailer.engine.run("select sum(revenue) from sales where year(date) = 2025").rows[0][0]
