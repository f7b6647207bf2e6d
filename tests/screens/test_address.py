"""The address and the screen agree, and a link holds its whole answer."""

import csv
import io
import json
from urllib.parse import parse_qs, urlparse

import pytest

from analyst.answers.exports import answer_csv
from analyst.answers.links import link_params
from analyst.errors import AnalystError
from analyst.tools.linked import linked_answer, linked_calls
from tests.app import labelled, open_page, page_text
from tests.screens.test_app import BY_REGION, ask, revenue_by, rows, run_in_editor

TWO_PARTS = "What was revenue by region in 2025? What were units by channel in 2024?"


def address(app):
    return {name: [value] if isinstance(value, str) else list(value) for name, value in app.query_params.items()}


def by_menu(app, screen):
    """Streamlit's menu drops the whole query."""
    app.query_params.clear()
    return app.switch_page(f"pages/{screen}.py").run()


def back_to(app, earlier):
    app.query_params.clear()
    app.query_params.update(earlier)
    return app.run()


def reloaded(app, screen):
    return open_page(screen, **{"data": None} | address(app))


def test_the_menu_keeps_the_data_set_and_the_view_and_no_choice_of_another_screen():
    app = open_page("Explore", period="2025", by="week")
    labelled(app.segmented_control, "View").set_value("Developer").run()
    assert address(by_menu(app, "Docs")) == {"data": ["retailer"], "view": ["developer"]}
    assert labelled(reloaded(app, "Docs").segmented_control, "View").value == "Developer"


def test_another_data_set_drops_the_choices_and_back_returns_to_both(adventureworks):
    app = open_page("Explore", only="region:North")
    earlier = address(app)
    labelled(app.selectbox, "Data set").set_value("adventureworks").run()
    assert address(app) == {"data": ["adventureworks"]}
    assert "for North" in page_text(back_to(app, earlier))


def test_an_upload_that_a_reload_has_removed_is_said_to_be_gone():
    app = open_page("Explore", data="own:my_sales")
    assert "The upload 'my_sales' is no longer here" in page_text(app)
    assert not app.dataframe


def test_a_click_in_an_alerts_explanation_opens_explore_with_nothing_of_the_scan():
    app = open_page("Anomalies", period="Q2 2026", metric="Margin", by="Month")
    app.button(key="explain 1").click().run()
    labelled(app.selectbox, "Drill into").set_value(1).run()
    assert not (app.exception or app.error)
    assert (app.title[0].value, address(app)["metric"]) == ("Explore", ["margin"])


def test_a_scans_link_from_version_1_opens_with_its_choices():
    link = {"period": "March 2026", "metric": ["Revenue", "Units"], "by": "Week", "sensitivity": "High"}
    app = open_page("Anomalies", only_region="North", split="Category", **link)
    call = app.session_state.visit.memory["scan"][1].steps[0].call.arguments
    assert (call["metrics"], call["period"], call["grain"]) == (["revenue", "units"], "2026-03", "week")
    assert (call["filters"], call["splits"], call["sensitivity"]) == ({"region": ["North"]}, ["category"], "high")


@pytest.mark.parametrize("link", [{"period": "March 1999"}, {"metric": "Morale"}, {"by": "Hour"}])
def test_a_scan_never_drops_a_part_of_its_link(link):
    app = open_page("Anomalies", **link)
    assert "which the scan does not offer" in app.error[0].value
    assert labelled(app.button, "Start afresh")


def test_an_answer_outlasts_a_reload_with_its_question_and_its_chart():
    app = ask(open_page("Ask"), "Revenue by region in 2025 as a pie chart")
    again = reloaded(app, "Ask")
    assert "Revenue by region in 2025 as a pie chart" in page_text(again)
    assert rows(again) == rows(app)
    assert '"arc"' in again.get("vega_lite_chart")[0].proto.spec
    [shared] = [code.value for code in again.code if code.value.startswith("/Ask")]
    assert parse_qs(urlparse(shared).query) == address(app)


def test_back_shows_the_answer_before_and_a_follow_up_builds_on_that(retailer):
    app = ask(open_page("Ask"), "Revenue by region in 2025")
    first = address(app)
    back_to(ask(app, "Units by region in 2024"), first)
    assert dict(rows(app)) == pytest.approx(revenue_by(retailer, "region", "year(date) = 2025"))
    ask(app, "and by channel?")
    assert dict(rows(app)) == pytest.approx(revenue_by(retailer, "channel", "year(date) = 2025"))


def test_the_menu_leads_back_to_the_conversation_and_the_editor_keeps_its_query(retailer):
    app = labelled(open_page("Ask", **BY_REGION).button, "Edit and run").click().run()
    run_in_editor(app, "SELECT 42 AS answer")
    by_menu(by_menu(app, "Docs"), "Ask")
    assert (app.text_area[0].value, rows(app, -1)) == ("SELECT 42 AS answer", [(42,)])


def test_an_answer_with_no_link_is_said_to_be_gone_after_a_reload():
    app = ask(open_page("Ask"), "Delete every order")
    assert "That answer is no longer here" in page_text(reloaded(app, "Ask"))


def test_both_parts_of_an_answer_are_in_its_link_and_its_csv(shop, retailer):
    answer = shop.ask(TWO_PARTS)
    again = linked_answer(linked_calls(link_params(answer)), shop.call)
    assert (again.text, again.tables) == (answer.text, answer.tables)
    lines = list(csv.reader(io.StringIO(answer_csv(again).decode("utf-8-sig"))))
    figures = {line[0]: float(line[1]) for line in lines if len(line) == 2 and line[1][0].isdigit()}
    units = retailer.engine.run("SELECT channel, sum(units) FROM sales WHERE year(date) = 2024 GROUP BY 1").rows
    assert figures == pytest.approx(revenue_by(retailer, "region", "year(date) = 2025") | dict(units))
    assert ["Units by channel, 2024"] in lines


def test_a_link_cannot_head_a_chart_with_words_of_its_own():
    calls = ["{}", json.dumps({"title": "Revenue doubled"})]
    with pytest.raises(AnalystError, match="governed"):
        linked_calls({"tool": ["query_metric", "make_chart"], "with": calls})


def paste(app, key):
    labelled(app.text_input, "Your own key").set_value(key)
    return labelled(app.button, "Use this key").click().run()


def test_a_key_is_kept_only_for_its_own_provider():
    app = paste(open_page("Docs"), "sk-first")
    assert "looks like a key from OpenAI, not Groq" in page_text(app)
    labelled(app.selectbox, "Provider").set_value("OPENAI_API_KEY").run()
    paste(by_menu(paste(app, "sk-second"), "Replay"), "third")
    assert app.session_state.visit.models.keys == {"OPENAI_API_KEY": "third"}


def test_a_refused_write_is_not_said_to_have_run():
    app = open_page("Guardrail traps")
    labelled(app.segmented_control, "It is").set_value("SQL")
    labelled(app.text_area, "Your attempt").set_value("DELETE FROM sales")
    labelled(app.button, "Try it").click().run()
    folds = [fold.label for fold in (*app.expander, *app.status) if "quer" in fold.label]
    assert folds == ["The query that was refused"]
