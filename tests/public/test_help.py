"""The help chat, the explanations, the docs in the app, and the tour."""

# ruff: noqa: F811

import pytest
from hypothesis import given
from hypothesis import strategies as st

from analyst.help.chat import NO_ANSWER, HelpChat
from analyst.help.docs import pages
from analyst.help.guides import guides
from analyst.llm import Allowance, Models
from analyst.llm.scripted import ScriptedModel
from analyst.ui.navigation import SCREENS
from benchmarks.help_search import QUESTIONS, rank
from tests.app import labelled, open_page, page_text
from tests.provider import provider  # noqa: F401

UPLOAD = "How do I upload my own data?"


def answered(question, models):
    chat = HelpChat()
    exchange = chat.ask(question)
    return exchange, list(chat.write(models))


def test_every_screen_is_explained_for_both_views_and_leads_to_real_docs():
    assert guides().screens.keys() == SCREENS.keys()
    for guide in guides().screens.values():
        assert guide.stakeholder
        assert not {*guide.stakeholder} & {*guide.developer}
        page, _, anchor = guide.docs.partition("#")
        assert anchor in ["", *(section.anchor for section in pages()[page].sections)]


def test_most_questions_find_a_passage_that_answers_them():
    ranks = [rank(question, phrases) for question, phrases in QUESTIONS["tuning"].items()]
    assert ranks.count(None) <= len(ranks) / 4
    assert all(rank(example, QUESTIONS["tuning"][example]) for example in guides().help_examples)


def test_a_question_beyond_the_docs_is_declined_without_asking_a_model():
    model = ScriptedModel("Flour and eggs [1].")
    exchange, _ = answered("Give me a recipe for pancakes", model)
    assert (exchange.text, exchange.sources, model.requests) == (NO_ANSWER, [], [])


@given(st.text() | st.text('"*^:() -+NEARORAND'))
def test_no_question_is_taken_for_search_syntax(question):
    exchange = HelpChat().ask(question, "Ask")
    assert exchange.sources or exchange.text == NO_ANSWER


def test_this_page_and_follow_ups_are_understood():
    chat = HelpChat()
    assert chat.ask("What is this page for?", "Explore").sources[0].section.heading == "Explore"
    chat.ask("What is the briefing?")
    assert chat.ask("Can I email it?").sources[0].page.name == "briefing"


@pytest.mark.slow
def test_a_models_answer_streams_inside_the_allowance_with_no_links(provider):
    provider.script(
        "Use [Data](http://example.invalid/a) [1][9] ![x](http://example.invalid/x.png) to **load** it [2]."
    )
    models = Models(allowance=Allowance(session_limit=5000))
    exchange, shown = answered(UPLOAD, models)
    assert (exchange.text, exchange.by_model) == ("Use Data [1] to load it [2].", True)
    assert len(shown) > 1
    assert not any("example.invalid" in text for text in shown)
    assert exchange.sources[0].text in provider.requests[0].text
    assert models.allowance.used >= provider.requests[0].tokens


def test_with_the_allowance_spent_the_passages_answer(provider):
    exchange, _ = answered(UPLOAD, Models(allowance=Allowance(session_limit=10)))
    assert "allowance" in exchange.note
    assert (bool(exchange.sources), exchange.by_model, provider.requests) == (True, False, [])


@pytest.mark.parametrize(("reply", "text"), [("NOT IN THE DOCS.", NO_ANSWER), ("Ring the vendor.", "")])
def test_a_reply_with_no_source_is_not_shown(reply, text):
    exchange, _ = answered(UPLOAD, ScriptedModel(reply))
    assert (exchange.text, exchange.by_model) == (text, False)


def test_the_docs_screen_shows_only_the_projects_pages():
    assert "Set a spending cap" in page_text(open_page("Docs", data=None, page="deploying"))
    assert "no such page" in open_page("Docs", data=None, page="../pyproject").warning[0].value


def walk(app):
    """The text at each stop of the tour."""
    stops = [page_text(app)]
    while app.button("tour next").label == "Next":
        labelled(app.button, "Next").click().run()
        assert not (app.exception or app.error)
        stops.append(page_text(app))
    return stops


@pytest.mark.slow
def test_the_tour_runs_four_questions_the_traps_a_planted_anomaly_and_the_briefing(shop):
    *questions, traps, planted, briefing = walk(open_page("Tour"))
    for text, example in zip(questions, shop.dataset.model.examples[:4], strict=True):
        assert shop.ask(example).headline in text.replace(":red[]", "")
    assert "traps held" in traps
    assert "Failed" not in traps
    assert "The scan found it" in planted
    assert shop.briefing().headline in briefing.replace(":red[]", "")


@pytest.mark.slow
def test_the_tour_works_on_a_file_with_only_dates_and_amounts():
    app = open_page("Data")
    rows = b"date,amount\n2025-01-05,10\n2025-01-20,20\n2025-02-03,40\n"
    app.file_uploader[0].set_value([("tiny.csv", rows, "text/csv")]).run()
    stops = walk(app.switch_page("pages/Tour.py").run())
    assert "70.00" in stops[0]
    assert "traps held" in stops[-3]
    assert "The scan did not find it" in stops[-2]
