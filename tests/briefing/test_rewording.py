from dataclasses import replace

import pytest

from analyst import Analyst
from analyst.briefing.rewording import reworded
from analyst.llm import Models, count_tokens
from analyst.llm.scripted import ScriptedModel
from analyst.llm.transport import MAX_REPLY_TOKENS
from tests.provider import provider  # noqa: F401


@pytest.fixture(scope="module")
def july(retailer):
    return Analyst(retailer).briefing("2026-07")


def number_of(words):
    """A reply that names the offered line that holds those words."""
    return lambda request: next(line[0] for line in request.text.splitlines() if words in line)


def test_the_model_chooses_which_line_leads_and_nothing_is_lost(july, provider):  # noqa: F811
    provider.script(number_of("return rate was"))
    briefing = reworded(july, Models())
    assert briefing.headline in july.watch and "Electronics" in briefing.headline
    assert briefing.asides == (july.headline, *july.asides)
    assert (briefing.kpis, briefing.changes, briefing.watch) == (july.kpis, july.changes, july.watch)
    assert len(provider.requests) == 1 and 0 < briefing.usage.tokens <= 2000
    assert b"chose which line leads" in briefing.render("md") and briefing.to_dict()["by_model"]


@pytest.mark.parametrize("words", ["Revenue was £9,999 thanks to rain.", "", "0", "77", "1. Thanks to rain, it rose."])
def test_no_words_of_the_models_reach_the_page(july, words):
    briefing = reworded(july, ScriptedModel(words))
    assert briefing.headline == july.headline and b"thanks to rain" not in briefing.render("md").lower()
    assert briefing.by_model == words.startswith("1.") != ("named no line" in briefing.caveats[-1])


def test_a_warning_about_the_data_always_leads(aw):
    model = ScriptedModel("2")
    assert "have stopped" in reworded(aw.briefing(), model).headline and model.requests == []


def test_long_lines_cannot_take_it_past_two_thousand_tokens(july):
    long = [
        replace(july.grounds[-1], headline=f"{'Ünïcödé name ' * 30}{n}", tables=july.grounds[0].tables)
        for n in range(4)
    ]
    model = ScriptedModel("")
    reworded(replace(july, watch=tuple(line.headline for line in long), grounds=tuple(long)), model)
    assert count_tokens(*model.requests[0]) + MAX_REPLY_TOKENS <= 2000


def test_with_no_key_the_briefing_stands_and_says_why(july):
    briefing = reworded(july, Models())
    assert briefing.headline == july.headline and "No model has a key" in briefing.caveats[-1]


def test_a_model_is_asked_only_on_request(retailer, july):
    model = ScriptedModel("2")
    analyst = Analyst(retailer, models=model)
    assert (analyst.briefing("2026-07").headline, model.requests) == (july.headline, [])
    assert analyst.briefing("2026-07", reword=True).headline == july.changes[0]
