"""Recordings: made, played in the terminal and the app, published, and distrusted."""

import json
import re
from dataclasses import replace
from datetime import date
from html.parser import HTMLParser
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from typer.testing import CliRunner

from analyst import Analyst
from analyst.answers.answer import Usage
from analyst.answers.terminal import as_text
from analyst.cli import app as cli
from analyst.errors import BadCall, BadData
from analyst.llm.scripted import ScriptedModel, calls
from analyst.planners import replay
from analyst.semantic.periods import day_label
from tests.app import labelled, open_page, page_text

EXAMPLE = Path(__file__).parents[2] / "data/retailer/recording.json"
MARKUP = "<script>alert(1)</script> ![x](http://example.invalid/x.png) \x1b[2J"


def run(*arguments):
    return CliRunner().invoke(cli, list(map(str, arguments)))


def example():
    return json.loads(EXAMPLE.read_bytes())


def read(stored):
    return replay.read_recording(json.dumps(stored).encode())


def test_the_stored_example_of_version_1_opens(retailer):
    recording = replay.open_recording(EXAMPLE)
    assert example()["version"] == 1
    assert recording.label.startswith("Replay, not live. Recorded on 2 January 2027 from Made-up retailer")
    expected = retailer.engine.run("SELECT region, sum(revenue) FROM sales WHERE year(date) = 2025 GROUP BY 1").rows
    assert dict(recording.answers[0].tables[0].rows) == pytest.approx(dict(expected))


def test_every_kind_of_answer_comes_back_as_it_was(shop):
    questions = (
        *shop.dataset.model.examples,
        "Forecast revenue",
        "Delete all orders",
        "Blah blah",
        "Which customers are slipping?",
    )
    answers = [shop.ask(question) for question in questions]
    answers.append(shop.call("run_sql", query="SELECT date, date::TIMESTAMP AS at, NULL AS gap FROM sales LIMIT 3"))
    answers.append(shop.call("run_sql", query="SELECT nothing FROM sales"))
    played = replay.read_recording(replay.record(answers, shop.dataset.model)).answers
    for before, after in zip(answers, played, strict=True):
        kept = replace(before, suggestions=())  # a recording cannot be followed up
        assert as_text(after) == as_text(kept)
        assert (after.to_dict(), after.tier, after.kpis) == (kept.to_dict(), before.tier, before.kpis)
        assert [chart.table.rows for chart in after.charts] == [chart.table.rows for chart in before.charts]


def test_the_terminal_plays_question_then_steps_then_answer(tmp_path):
    file = tmp_path / "demo.json"
    live = run("ask", "Revenue by region in 2025", "only North", "--data", "retailer", "--record", file).output
    played = run("replay", file).output
    assert f"Recorded on {day_label(date.today())}" in played.splitlines()[0]
    marks = ("Question 1 of 2", "Step 1, query_metric", live.splitlines()[0], "Question 2 of 2: only North")
    assert sorted(marks, key=played.index) == list(marks)


def test_only_a_real_model_is_called_ai(retailer):
    scripted = Analyst(retailer, "llm", ScriptedModel(calls("query_metric"))).ask("How much did we make?")
    labels = [
        replay.read_recording(replay.record([replace(scripted, usage=usage)], retailer.model)).label
        for usage in (scripted.usage, Usage("llm"), Usage("builtin", "groq/x", 9, 1), Usage("llm", "groq/x", 9, 1))
    ]
    assert ["(no AI)" in label for label in labels] == [True, True, True, False]
    assert "scripted" in labels[0]
    assert "the AI model groq/x" in labels[-1]


def test_a_key_pasted_into_a_question_is_blanked(shop, monkeypatch):
    monkeypatch.setenv("GROQ_API_KEY", "gsk_operators")
    content = replay.record([shop.ask("gsk_operators sk-visitors")], shop.dataset.model, ["sk-visitors"])
    assert replay.read_recording(content).answers[0].question == "[key removed] [key removed]"
    assert b"gsk_operators" not in content


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (b"", "not a recording"),
        (b"\xff\x00", "not a recording"),
        (b"[" * 100_000, "not a recording"),
        (b'{"version": 1}', "not a recording"),
        (EXAMPLE.read_bytes()[:500], "not a recording"),
        (EXAMPLE.read_bytes().replace(b'"version": 1', b'"version": 2'), "not of version 1"),
        (EXAMPLE.read_bytes().replace(b'"x": "region"', b'"x": "other"'), "does not fit its columns"),
        (b" " * (replay.MAX_MEGABYTES * 2**20 + 1), "at most 10 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_in_words(tmp_path, content, said):
    (tmp_path / "bad.json").write_bytes(content)
    result = run("replay", tmp_path / "bad.json")
    assert (result.exit_code, type(result.exception)) == (1, SystemExit)
    assert said in result.output


def test_a_recording_that_could_not_be_opened_is_not_written(shop):
    with pytest.raises(BadCall, match="at most 10 MB"):
        replay.record([replace(shop.ask("Total revenue"), headline="x" * 11_000_000)], shop.dataset.model)


def places(value):
    children = value.items() if isinstance(value, dict) else enumerate(value[:3]) if isinstance(value, list) else ()
    for key, child in children:
        yield value, key
        yield from places(child)


@given(st.integers(0, 10**6), st.sampled_from([None, -1, 10**400, 1e308, "", "x", "\ud800", [], [[]], {"iso": 1}]))
def test_any_damage_is_refused_or_harmless(place, value):
    stored = example()
    found = list(places(stored))
    holder, key = found[place % len(found)]
    holder[key] = value
    try:
        recording = read(stored)
    except BadData as error:
        assert "recording" in str(error)
    else:
        assert all(as_text(frame.answer).encode() for frame in recording.frames())


@pytest.fixture
def marked_up(tmp_path):
    """A recording with markup in a question, a headline, a member and the data set's name."""
    text = EXAMPLE.read_text()
    for word in ("South", "Made-up retailer", "last year"):
        text = text.replace(word, json.dumps(MARKUP)[1:-1])
    stored = json.loads(text)
    del stored["conversation"][1:]
    (tmp_path / "marked.json").write_text(json.dumps(stored))
    return tmp_path / "marked.json"


def test_text_cannot_steer_the_terminal(marked_up):
    played = run("replay", marked_up).output
    assert "<script>" in played
    assert " [2J" in played


class Tags(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.names, self.targets = set(), set()
        self.feed(page.read_text())

    def handle_starttag(self, tag, attributes):
        self.names.add(tag)
        self.targets |= {value for name, value in attributes if re.search("href|src", name)}


def test_the_site_holds_its_charts_and_loads_nothing(marked_up, tmp_path):
    site = tmp_path / "site"
    assert run("site", marked_up, marked_up, "-o", site).exit_code == 0
    page = Tags(site / "replay-1.html")
    assert {"svg", "table", "pre"} <= page.names
    assert not {"script", "img", "link"} & (page.names | Tags(site / "index.html").names)
    assert page.targets == {"index.html"}
    assert "Replay, not live" in (site / "replay-1.html").read_text()
    run("site", marked_up, "-o", site)
    assert sorted(path.name for path in site.iterdir()) == ["index.html", "replay-1.html"]


def test_the_site_never_replaces_someone_elses_page(marked_up, tmp_path):
    (tmp_path / "index.html").write_text("mine")
    assert "not a page that this command wrote" in run("site", marked_up, "-o", tmp_path).output
    assert (tmp_path / "index.html").read_text() == "mine"


def test_the_app_plays_a_step_at_a_time_with_no_data_set_open():
    app = open_page("Replay", data=None)
    first = example()["conversation"][0]
    parts = (first["question"], first["steps"][0]["summary"], "South had the highest")
    for shown in (1, 2, 3):
        text = page_text(app).replace(":red[]", "")
        assert [part in text for part in parts] == [place < shown for place in range(3)]
        assert "Replay, not live" in text
        labelled(app.button, "Next step").click().run()
    labelled(app.selectbox, "Go to an answer").select(5).run()
    assert "ESTIMATE, not a fact" in page_text(app)
    assert app.session_state.visit.data_key == ""


def test_the_app_opens_a_file_or_says_why_not(marked_up):
    app = open_page("Replay", data=None)
    app.file_uploader[0].set_value(("bad.json", b"{}", "application/json")).run()
    assert "not a recording" in app.error[0].value
    app.file_uploader[0].set_value(("good.json", marked_up.read_bytes(), "application/json")).run()
    assert not app.error
    assert r"\<script\>" in app.warning[0].value


def test_a_file_that_was_refused_is_not_held_against_the_next_recording():
    app = open_page("Replay")
    app.file_uploader[0].set_value(("bad.json", b"{}", "application/json")).run()
    assert app.error
    app.switch_page("pages/Ask.py").run()
    app.chat_input[0].set_value("Units by channel").run()
    app.session_state["record"] = True
    labelled(app.run().button, "Play it back").click()
    app.session_state["record"] = True
    text = page_text(app.run())
    assert not app.error
    assert "Replay, not live" in text and "Units by channel" in text
