"""The shell, Home, Ask and Explore, as a visitor uses them."""

import gc
import json
import threading
import weakref
from dataclasses import replace

import pytest
from streamlit.testing.v1 import AppTest

from analyst import Analyst
from analyst.answers.answer import Answer, Source
from analyst.answers.tables import Column, Table
from analyst.datasets import registry
from analyst.datasets.dataset import Dataset
from analyst.settings import app_root
from analyst.ui.navigation import SCREENS
from analyst.ui.screens.ask import chat
from tests.app import labelled, open_page, page_text

BY_REGION = {"tool": "query_metric", "with": json.dumps({"splits": ["region"], "period": "2025"})}
SIGN_IN = {"auth": {"client_id": "id", "client_secret": "hush", "cookie_secret": "hush"}}


def ask(app, question):
    app.chat_input[0].set_value(question).run()
    assert not app.exception
    return app


def rows(app, number=0):
    return [tuple(row) for row in app.dataframe[number].value.itertuples(index=False)]


def revenue_by(dataset, column, where):
    return dict(dataset.engine.run(f"SELECT {column}, sum(revenue) FROM sales WHERE {where} GROUP BY 1").rows)


@pytest.fixture
def no_adventureworks(monkeypatch, tmp_path):
    """Counts the tries to open it."""
    tries, open_bundled = [], registry.open_bundled
    monkeypatch.setenv("ANALYST_ADVENTUREWORKS_DIR", str(tmp_path))
    monkeypatch.setattr(registry, "open_bundled", lambda name, *rest: tries.append(name) or open_bundled(name, *rest))
    return lambda: tries.count("adventureworks")


def test_home_leads_with_the_last_complete_month_and_says_why(adventureworks):
    app = open_page(data="adventureworks")
    text = page_text(app)
    assert "AdventureWorks, April 2025" in text
    assert "29 June 2025" in text
    assert "Reseller on 30 April 2025" in text
    [(april,)] = adventureworks.engine.run(
        "SELECT sum(revenue) FROM sales WHERE strftime(date, '%Y-%m') = '2025-04'"
    ).rows
    assert labelled(app.metric, "Revenue").value == rf"\${april / 1e6:.2f}M"


def test_a_question_on_home_is_answered_in_ask(retailer):
    app = ask(open_page(), "Revenue by region in 2025")
    assert app.title[0].value == "Ask"
    assert dict(rows(app)) == pytest.approx(revenue_by(retailer, "region", "year(date) = 2025"))


def test_without_adventureworks_the_retailer_opens_with_a_notice_and_no_retry(no_adventureworks):
    app = open_page(data=None).run()
    assert "AdventureWorks is not available" in app.info[0].value
    assert (len(app.metric) > 0, no_adventureworks()) == (True, 1)


def test_a_link_to_adventureworks_never_shows_other_data(no_adventureworks):
    app = open_page("Explore", data="adventureworks").run()
    assert "AdventureWorks is not available" in app.error[0].value
    assert (len(app.dataframe), no_adventureworks()) == (0, 1)
    assert labelled(app.selectbox, "Data set").set_value("retailer").run().dataframe


def test_a_link_cannot_name_a_file(tmp_path, monkeypatch):
    monkeypatch.setenv("ANALYST_LOCAL", "1")
    (tmp_path / "sales.csv").write_text("date,revenue\n2025-01-05,10\n")
    app = open_page(data=str(tmp_path / "sales.csv"))
    assert "There is no data set called" in app.error[0].value
    assert not app.metric


@pytest.mark.parametrize("name", SCREENS)
def test_with_auth_in_secrets_every_page_needs_sign_in(name):
    app = open_page(name, secrets=SIGN_IN)
    assert [button.label for button in app.button] == ["Sign in"]
    assert not (app.selectbox or app.dataframe or app.metric or app.chat_input)


def test_a_page_runs_without_the_main_script():
    app = AppTest.from_file(str(app_root() / "pages" / "Explore.py"), default_timeout=60)
    app.query_params["data"] = "retailer"
    assert app.run().dataframe


def test_a_sessions_data_set_and_key_reach_no_other(retailer):
    mine = open_page()
    mine.session_state.visit.own["mine"] = Dataset(retailer.model.model_copy(update={"title": "Mine"}), retailer.engine)
    labelled(mine.text_input, "Your own key").set_value("gsk_secret")
    labelled(mine.button, "Use this key").click().run()
    assert "Mine (this session)" in labelled(mine.selectbox, "Data set").options
    assert mine.session_state.visit.new_analyst().models.keys == {"GROQ_API_KEY": "gsk_secret"}
    assert "gsk_secret" not in page_text(mine) + labelled(mine.text_input, "Your own key").value

    theirs = open_page(data="own:mine")
    assert theirs.error
    assert not theirs.session_state.visit.models.keys
    assert not labelled(mine.button, "Forget my Groq key").click().run().session_state.visit.models.keys


def test_a_spent_allowance_is_said_and_questions_are_still_answered(monkeypatch):
    monkeypatch.setenv("GROQ_API_KEY", "gsk_operator")
    monkeypatch.setenv("ANALYST_SESSION_TOKENS", "10")
    app = ask(open_page("Ask"), "Revenue by region")
    assert "allowance of 10 tokens is spent" in app.info[0].value
    assert app.dataframe


def test_a_conversation_follows_up_and_a_rerun_asks_nothing(retailer, monkeypatch):
    app = ask(ask(open_page("Ask"), "Revenue by region in 2025"), "and by channel?")
    monkeypatch.setattr(retailer.engine, "run", None)
    app.run()
    monkeypatch.undo()
    assert dict(rows(app)) == pytest.approx(revenue_by(retailer, "channel", "year(date) = 2025"))
    assert any("Revenue by region in 2025" in fold.label for fold in app.expander)


def test_the_views_tell_the_steps_in_words_or_as_calls():
    app = open_page("Ask", **BY_REGION)
    assert "Governed metrics" in page_text(app)
    assert "Added up the figures" in page_text(app)
    assert '"splits"' not in page_text(app)
    labelled(app.segmented_control, "View").set_value("Developer").run()
    assert '"splits": ["region"]' in page_text(app)
    assert " ms, 0 tokens" in page_text(app)


def test_a_share_link_is_answered_once(retailer):
    app = open_page("Ask", **BY_REGION).run()
    assert dict(rows(app)) == pytest.approx(revenue_by(retailer, "region", "year(date) = 2025"))
    assert "Earlier in this conversation" not in page_text(app)
    assert any(code.value.startswith("/Ask?data=retailer&v=1&tool=query_metric") for code in app.code)


@pytest.mark.parametrize("arguments", ['{"splits": [', "[]", '{"period": "9999"}', '{"nonsense": 1}'])
def test_a_bad_link_gets_words_and_no_figures(arguments):
    app = open_page("Ask", **BY_REGION | {"with": arguments})
    assert not app.dataframe
    assert app.error or app.subheader


def run_in_editor(app, sql):
    app.text_area[0].set_value(sql)
    return labelled(app.button, "Run").click().run()


def test_a_shown_query_can_be_changed_and_run_under_the_guard(retailer):
    app = labelled(open_page("Ask", **BY_REGION).button, "Edit and run").click().run()
    run_in_editor(app, app.text_area[0].value.replace("region", "channel"))
    assert dict(rows(app, -1)) == pytest.approx(revenue_by(retailer, "channel", "year(date) = 2025"))
    assert "Free SQL" in page_text(app)
    assert len(labelled(app.selectbox, "Chart").set_value("parts").run().get("vega_lite_chart")) == 2
    assert "Refused" in page_text(run_in_editor(app, "DELETE FROM sales"))


def test_a_session_lets_go_of_the_views_that_it_has_left(retailer):
    app, left = open_page("Explore"), []
    for level in ("Region", "Channel", "Category", "Product"):
        left.append(weakref.ref(app.session_state.visit.memory["explored"][1]))
        labelled(app.selectbox, "Break down by").set_value(level).run()
    labelled(app.selectbox, "Break down by").set_value("Month").run()
    gc.collect()
    assert [answer() for answer in left] == [None] * 4


def test_an_answers_chart_drills_in_explore(retailer):
    app = open_page("Ask", **BY_REGION)
    picker = labelled(app.selectbox, "Drill into")
    picker.set_value(picker.options.index("North")).run()
    expected = revenue_by(retailer, "category", "year(date) = 2025 AND region = 'North'")
    assert dict(rows(app)[:-1]) == pytest.approx(expected)


def test_explores_controls_change_the_figures_and_the_address(retailer):
    app = open_page("Explore")
    for label, value in {"Period": "2025", "Break down by": "Channel", "Compare with": "2024"}.items():
        labelled(app.selectbox, label).set_value(value).run()
    labelled(app.multiselect, "Members").set_value(["North", "West"]).run()
    labelled(app.toggle, "Leave these out").set_value(True).run()
    for column, year in ((1, 2024), (2, 2025)):
        expected = revenue_by(retailer, "channel", f"year(date) = {year} AND region IN ('East', 'South')")
        assert {row[0]: row[column] for row in rows(app)[:-1]} == pytest.approx(expected)
    assert rows(open_page("Explore", **app.query_params)) == rows(app)


def test_why_explains_one_row():
    app = open_page("Explore", metric="margin", period="2026-Q2", compare="previous", by="region")
    picker = labelled(app.selectbox, "Why the change in")
    assert "Margin for North fell" in page_text(picker.set_value(picker.options.index("North")).run())


def answering(monkeypatch, answer):
    monkeypatch.setattr(Analyst, "ask", lambda self, question, turn: answer(question, turn))


def test_a_models_figures_show_where_they_came_from(monkeypatch):
    source = Source("£9.1M", "revenue for North, 2025")
    governed = Analyst("retailer").call("query_metric")
    answering(monkeypatch, lambda *_: replace(governed, by_model=True, sources=(source,)))
    assert "**£9.1M** is revenue for North, 2025" in page_text(ask(open_page("Ask"), "How big?"))


def test_a_crash_shows_neither_traceback_nor_its_message(monkeypatch):
    answering(monkeypatch, lambda *_: {}["gsk_secret"])
    text = page_text(ask(open_page("Ask"), "Revenue"))
    assert "Something went wrong" in text
    assert "gsk_secret" not in text


def test_a_new_question_stops_the_last_and_nobody_waits_on_another(shop):
    release = threading.Event()

    def slow(turn):
        release.wait(30)
        return Answer(headline="Too late")

    mine, theirs = chat.Chat(shop), chat.Chat(shop)
    theirs.start("slow", slow)
    mine.start("slow", slow)
    mine.start("quick", lambda turn: shop.call("query_metric"))
    assert mine.exchanges[1].finished.wait(10)
    assert [exchange.turn.cancelled.is_set() for exchange in (*mine.exchanges, *theirs.exchanges)] == [
        True,
        False,
        False,
    ]
    release.set()
    assert theirs.exchanges[0].finished.wait(10)
    assert mine.exchanges[0].answer.headline.startswith("Stopped")


@pytest.mark.parametrize(("size", "kept"), [(1, chat.ANSWERS_KEPT), (200_000, 4)])
def test_a_long_conversation_is_bounded(shop, size, kept):
    conversation = chat.Chat(shop)
    for _ in range(60):
        table = Table((Column("n", "N"),), [(1,)] * size)
        conversation.start("again", lambda turn, table=table: Answer(headline="Done", tables=(table,)))
        conversation.exchanges[-1].finished.wait()
    assert (len(conversation.exchanges), conversation.forgotten) == (kept, 60 - kept)


def test_saved_data_sets_are_offered_only_on_the_users_own_machine(monkeypatch, retailer):
    monkeypatch.setattr(registry, "saved_titles", lambda: {"books": "Books"})
    monkeypatch.setattr(registry, "open_saved", lambda name: retailer)
    assert "There is no data set called 'books'" in open_page(data="books").error[0].value
    monkeypatch.setenv("ANALYST_LOCAL", "1")
    assert open_page(data="books").metric


@pytest.mark.parametrize("name", ["Home", "Ask", "Explore"])
def test_a_file_with_only_dates_and_amounts_works(tmp_path, monkeypatch, name):
    (tmp_path / "sales.csv").write_text("date,revenue\n2025-01-05,10\n2025-01-20,5\n")
    small = registry.open_dataset(tmp_path / "sales.csv")
    monkeypatch.setattr(registry, "open_bundled", lambda *_: small)
    app = open_page(name)
    if name == "Ask":
        app.button(key="example 0").click().run()
    assert not (app.error or app.exception)
    assert "15" in page_text(app) + "".join(metric.value for metric in app.metric)
