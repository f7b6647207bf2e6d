from dataclasses import replace

import pytest

from analyst import Analyst
from analyst.briefing.rewording import reworded
from analyst.llm import Models, count_tokens
from analyst.llm.scripted import ScriptedModel
from analyst.llm.transport import MAX_REPLY_TOKENS
from tests.briefing.conftest import analyst_of, days
from tests.provider import provider  # noqa: F401

WRITTEN = "Revenue was 77.00, up 10.0% on the week before but 85.8% below its four-week average."
FAITHFUL = "Revenue came to 77.00, up 10.0% on the week before, yet 85.8% below its four-week average."


@pytest.fixture(scope="module")
def slump(tmp_path_factory):
    rows = [(day, {8: 10, 9: 11}.get(number // 7, 100)) for number, day in enumerate(days(70))]
    return analyst_of(tmp_path_factory.mktemp("slump"), "date revenue", rows).briefing()


def test_faithful_words_are_used_after_one_round_and_the_kpis_stay(slump):
    model = ScriptedModel(f"1. **{FAITHFUL}**")
    briefing = reworded(slump, model)
    assert (slump.headline, briefing.headline, briefing.by_model) == (WRITTEN, FAITHFUL, True)
    assert (len(model.requests), briefing.usage.rounds, briefing.kpis) == (1, 1, slump.kpis)
    assert b"reworded the commentary" in briefing.render("md")


@pytest.mark.parametrize(
    "words",
    [
        WRITTEN.replace("up 10.0%", "a modest rebound, up 10.0%"),
        WRITTEN.replace("77.00", "87.00"),
        WRITTEN.replace("below", "above"),
        WRITTEN.replace("Revenue was", "Thanks to rain, revenue was"),
        "Revenue was 77.00, up 10.0% on the week before.",
        "Revenue was 77.00, up 10.0% on its four-week average but 85.8% below the week before.",
        "",
    ],
)
def test_words_that_do_not_fit_the_figures_are_not_used(slump, words):
    briefing = reworded(slump, ScriptedModel(f"1. {words}"))
    assert (briefing.headline, briefing.by_model) == (WRITTEN, False)
    assert "failed the figure check" in briefing.caveats[-1]


def test_long_lines_cannot_take_it_past_two_thousand_tokens(slump):
    model = ScriptedModel("")
    reworded(replace(slump, changes=("Ünïcödé name " * 30,) * 3), model)
    assert count_tokens(*model.requests[0]) + MAX_REPLY_TOKENS <= 2000


def test_with_no_key_the_briefing_stands_and_says_why(slump):
    briefing = reworded(slump, Models())
    assert briefing.headline == WRITTEN and "No model has a key" in briefing.caveats[-1]


def test_a_model_is_asked_only_on_request(slump):
    model = ScriptedModel(f"1. {FAITHFUL}")
    analyst = Analyst(slump.edition.dataset, models=model)
    assert (analyst.briefing().headline, model.requests) == (WRITTEN, [])
    assert analyst.briefing(reword=True).headline == FAITHFUL


@pytest.mark.slow
def test_through_the_providers_protocol(slump, provider):  # noqa: F811
    provider.script(f"1. {FAITHFUL}")
    briefing = reworded(slump, Models(keys={"GROQ_API_KEY": "visitor"}))
    assert briefing.headline == FAITHFUL
    assert len(provider.requests) == 1 and 0 < briefing.usage.tokens <= 2000
