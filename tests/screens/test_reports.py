"""The Reports screen: pinning, editing, moving, templates, profiles and files."""

import pytest

from analyst.reports.report import Report, Tile
from tests.app import labelled, open_page, page_text
from tests.screens.test_address import address, back_to, by_menu

FREE = Report(
    title="Sent to me",
    period="2025-03",
    tiles=[
        Tile(tool="run_sql", arguments={"query": "select sum(units) as sold from sales"}, allowed=True),
        Tile(query="revenue by planet"),
        Tile(query="revenue by region", span="period"),
    ],
)


def revenue(dataset, where):
    return dataset.engine.run(f"SELECT sum(revenue) FROM sales WHERE {where}").rows[0][0]


def pin(app, to=None):
    """A lazy popover is opened by its state, which a browser would go on sending."""
    [menu] = [block for block in app.get("popover") if block.proto.popover.label == "Pin"]
    key = menu.proto.id.split("-", 2)[2]
    app.session_state[key] = True
    labelled(app.run().button, to or "Pin to a new report").click()
    return app.run()


def asked(app, question):
    return app.chat_input(key="question").set_value(question).run()


def titles(app):
    return [text.value[5:].replace("\\", "") for text in app.markdown if text.value.startswith("#### ")]


def edit(app, place, button="Save", **fields):
    app.button(key=f"edit tile {place}").click().run()
    for label, value in fields.items():
        labelled([*app.text_input, *app.text_area, *app.radio, *app.toggle], label).set_value(value)
    labelled(app.button, button).click()
    return app.button(key=f"edit tile {place}").click().run()


@pytest.fixture
def app():
    """On a report of two tiles: one from Ask, and one from Explore."""
    app = pin(asked(open_page("Ask"), "Revenue by region in March 2025"))
    back_to(by_menu(app, "Explore"), {"period": ["2025-03"], "by": ["channel"]})
    return back_to(by_menu(pin(app, "My report"), "Reports"), {"data": ["retailer"], "report": ["my-report"]})


def test_one_period_and_one_filter_move_every_tile_and_back_returns(app, retailer):
    march = address(app)
    labelled(app.selectbox, "Period").set_value("April 2025").run()
    labelled(app.selectbox, "Filter on").set_value("category").run()
    labelled(app.multiselect, "Members").set_value(["Garden"]).run()
    regions, channels = (frame.value for frame in app.dataframe if len(frame.value) > 1)
    scope = "category = 'Garden' AND strftime(date, '%Y-%m') = '2025-04'"
    assert regions.set_index("region").revenue["North"] == pytest.approx(
        revenue(retailer, f"{scope} AND region = 'North'")
    )
    assert channels.set_index("channel").revenue["Total"] == pytest.approx(revenue(retailer, scope))
    moved = address(app)
    assert titles(back_to(app, march)) == ["Revenue by region, March 2025", "Revenue by channel, March 2025"]

    labelled(back_to(app, moved).button, "Save this period and these filters").click().run()
    assert address(app) == march
    assert titles(app)[0] == "Revenue by region for Garden, April 2025"
    labelled(app.button, "Only Garden").click().run()
    assert titles(app)[0] == "Revenue by region, April 2025"


def test_tiles_are_ordered_titled_fixed_and_removed_and_each_step_is_undone(app):
    steps = [titles(app)]
    steps.append(titles(app.button(key="Later 0").click().run()))
    assert steps[1] == steps[0][::-1]
    fix = {"Fixed: ignore the report's period and filters": True}
    steps.append(titles(edit(app, 0, Title="*Channels* $1 $2", Note="See **me**", **fix)))
    assert steps[2][0] == "*Channels* $1 $2"
    labelled(app.selectbox, "Period").set_value("May 2025").run()
    assert titles(app)[1] == "Revenue by region, May 2025"
    assert "Read as: Revenue by channel, March 2025" in page_text(app)
    assert "See **me**" in page_text(app)
    labelled(app.selectbox, "Period").set_value("March 2025").run()
    assert titles(edit(app, 1, "Remove this tile")) == steps[2][:1]
    for earlier in reversed(steps):
        assert titles(labelled(app.button, "Undo").click().run()) == earlier


def test_a_visitors_report_reaches_no_other_and_home_leads_with_it(app):
    assert "There is no report called 'my-report'" in page_text(open_page("Reports", report="my-report"))
    assert "My report, March 2025" in page_text(by_menu(app, "Home"))
    labelled(app.button, "Move it to September 2026").click().run()
    assert titles(app)[0] == "Revenue by region, September 2026"


def test_an_upload_runs_no_sql_until_allowed_and_a_tile_that_does_not_fit_says_why(retailer):
    app = open_page("Reports")
    app.file_uploader[0].set_value(("sent.yaml", FREE.to_yaml().encode(), "application/yaml")).run()
    assert "has not been run" in page_text(app)
    assert "planet" in app.warning[-1].value
    assert not any("sold" in frame.value for frame in app.dataframe)
    assert titles(app)[2] == "Revenue by region, March 2025"
    labelled(app.button, "I have read it: run it").click().run()
    assert app.dataframe[0].value.iloc[0, 0] == retailer.engine.run("SELECT sum(units) FROM sales").rows[0][0]


def test_a_file_that_is_no_report_is_refused_in_words():
    app = open_page("Reports")
    app.file_uploader[0].set_value(("list.yaml", b"- a", "application/yaml")).run()
    assert "That file is not a report" in app.toast[0].value


def test_ask_opens_a_profile_and_a_namesake_is_offered(adventureworks):
    app = asked(open_page("Ask", "adventureworks"), "Tell me about Jae Pak")
    assert (app.header[0].value, address(app)["profile"]) == ("Jae Pak", ["salesperson:Jae Pak"])
    [(name,)] = adventureworks.engine.run(
        "SELECT min(customer) FROM (FROM sales SELECT customer GROUP BY 1 HAVING count(DISTINCT customer_id) = 2)"
    ).rows
    app = open_page("Reports", "adventureworks", profile=f"customer:{name}")
    first, _ = (button for button in app.button if name in button.label)
    assert name in first.click().run().header[0].value


@pytest.mark.parametrize("link", [{"profile": "region:Mars"}, {"report": "monthly-review", "only": "region:Mars"}])
def test_a_link_that_cannot_be_honoured_whole_shows_no_figures(link):
    app = open_page("Reports", **link)
    assert "Mars" in app.error[0].value
    assert not app.metric


def test_only_ones_own_machine_sends_a_report(hook, monkeypatch):
    link = {"report": "product-review", "period": "2025-03"}
    assert "Post to it" not in [button.label for button in open_page("Reports", **link).button]
    monkeypatch.setenv("ANALYST_LOCAL", "1")
    app = open_page("Reports", **link)
    labelled(app.text_input, "A webhook's address").set_value(hook.url)
    assert labelled(app.button, "Post to it").click().run().success[0].value == "Sent."
    [(_, posted)] = hook.received
    assert "March 2025" in posted["text"]
