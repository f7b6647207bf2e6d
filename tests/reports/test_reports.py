"""Pinning, moving, editing and keeping reports, and the templates."""

from pathlib import Path

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from analyst import Analyst
from analyst.answers.drill.views import ROWS, View
from analyst.errors import AnalystError
from analyst.reports.moving import with_fixed
from analyst.reports.pinning import pinned
from analyst.reports.report import MAX_FILE_BYTES, MAX_TILES, Report, Tile
from analyst.reports.shelf import Shelf
from analyst.reports.templates import templates
from analyst.semantic.period_text import parse_period
from analyst.tools.exploring import explore
from analyst.tools.reporting import draw
from tests.briefing.conftest import analyst_of, days

STORED = Path(__file__).with_name("report_v1.yaml")
MARCH = Report(title="March", period="2026-03")


def moved(report, dataset, **changes):
    return [one.answer for one in draw(report.but(**changes), dataset).tiles]


def sql(shop, select, where):
    return shop.call("run_sql", query=f"select {select} from sales where {where}").tables[0].rows[0][0]


@pytest.mark.parametrize(
    ("question", "in_april"),
    [
        ("Revenue year to date as of March 2026", "January to April 2026"),
        ("Revenue in Q1 2026", "April 2026"),
        ("Revenue for the 3 months ending March 2026", "February to April 2026"),
        ("Revenue in 2026", "January to April 2026"),
        ("Revenue since November 2025", "November 2025 to April 2026"),
        ("Revenue in 2025", "2025"),
        ("Revenue in March 2026 against March 2025", "April 2026 against April 2025"),
        ("Revenue in March 2026 against January 2026", "April 2026 against February 2026"),
        ("Anything unusual in revenue in March 2026?", "April 2026"),
    ],
)
def test_a_pinned_period_keeps_its_meaning(shop, question, in_april):
    [answer] = moved(pinned(MARCH, shop.ask(question), shop.dataset), shop.dataset, period="2026-04")
    assert answer.reading.endswith(f", {in_april}")


def test_last_year_moves_with_the_year_and_a_forecast_with_the_data(shop):
    report = pinned(Report(title="R", period="2025-11"), shop.ask("Revenue in 2024"), shop.dataset)
    report = pinned(report, forecast := shop.anew().ask("Forecast revenue for next quarter"), shop.dataset)
    year, estimate = moved(report, shop.dataset, period="2026-01")
    assert (year.reading, estimate.status, estimate.headline) == ("Revenue, 2025", "estimate", forecast.headline)


def test_a_set_inside_a_query_takes_the_period_and_the_filter(shop):
    text = "revenue where product in (revenue by product top 1) during 2026-03"
    report = pinned(MARCH, shop.call("query", text=text), shop.dataset)
    [answer] = moved(report, shop.dataset, period="2026-04", filters={"region": ["West"]})
    where = "region = 'West' and date between '2026-04-01' and '2026-04-30' group by product order by 1 desc"
    assert answer.tables[0].rows[0][0] == pytest.approx(sql(shop, "sum(revenue)", where))


@pytest.mark.parametrize("tool", ["query_metric", "explain_change"])
def test_a_tiles_filter_and_the_reports_must_both_hold(shop, tool):
    answer = shop.call(tool, period="2026-03", filters={"region": ["North", "West"]})
    report = pinned(MARCH, answer, shop.dataset)
    [both] = moved(report, shop.dataset, filters={"region": ["West", "East"]})
    west = sql(shop, "sum(revenue)", "region = 'West' and date between '2026-03-01' and '2026-03-31'")
    assert pytest.approx(west) in both.tables[0].rows_with_total[-1]
    [neither] = moved(report, shop.dataset, filters={"region": ["East"]})
    assert neither.status == "not_in_data" and "East" in neither.headline


def test_a_tile_against_targets_moves(shop, tmp_path):
    (path := tmp_path / "budget.csv").write_text(
        "month,budget\n" + "".join(f"2026-0{n},{n}00000\n" for n in range(1, 7))
    )
    shop.attach(path)
    report = pinned(MARCH, shop.ask("Revenue against budget year to date as of March 2026"), shop.dataset)
    [answer] = moved(report, shop.dataset, period="2026-04")
    actual = sql(shop, "sum(revenue)", "date between '2026-01-01' and '2026-04-30'")
    review = {one.title: one.answer for one in shop.report("monthly-review", "2026-04").drawn.tiles}
    for table in (answer.tables[0], review["Year to date against budget"].tables[0]):
        assert 1_000_000 in table.rows_with_total[-1] and pytest.approx(actual) in table.rows_with_total[-1]


def test_a_tile_is_fixed_as_it_is_shown(shop):
    report = pinned(MARCH, shop.ask("Revenue in March 2026"), shop.dataset).but(period="2026-04")
    fixed = with_fixed(report, 0, True, shop.dataset).but(period="2026-06", filters={"region": ["West"]})
    assert moved(fixed, shop.dataset)[0].reading == "Revenue, April 2026"
    assert moved(with_fixed(fixed, 0, False, shop.dataset), shop.dataset)[0].reading == "Revenue for West, June 2026"


def test_a_pivot_rows_a_chart_and_code_are_pinned_as_they_were_shown(shop):
    data, march = shop.dataset, parse_period("2026-03")
    pivot = explore(View("revenue", "region", march, across="channel"), data)
    report = pinned(pinned(MARCH, pivot, data, "channel"), explore(View("revenue", ROWS, march), data), data)
    report = pinned(report, shop.ask("Revenue by channel in March 2026 as a pie chart"), data)
    report = pinned(report, shop.call("run_sql", query="select count(*) as n from sales"), data)
    table, rows, pie, free = moved(report, data, period="2026-04")
    assert table.tables == explore(View("revenue", "region", march.shift(1), across="channel"), data).tables
    assert "April 2026" in rows.headline and pie.charts[0].kind == "parts"
    assert free.tier == "open" and "do not follow" in free.notes[0]


def test_a_tile_that_no_longer_fits_says_why_and_the_rest_draw(retailer):
    tiles = [{"query": "weight"}, {"query": "revenue by"}, {"tool": "report"}, {"query": "revenue", "span": "soon"}]
    report = Report.model_validate({"title": "R", "tiles": [*tiles, {"query": "revenue", "span": "period"}]})
    *broken, whole = draw(report, retailer).tiles
    assert whole.has_figures
    assert "weight" in broken[0].problem and all(one.problem and "inside" not in one.problem for one in broken)


def test_a_stored_report_opens_and_runs_no_sql_until_it_is_allowed(shop):
    *governed, free = shop.report(STORED, "2026-04").drawn.tiles
    assert [one.answer.reading.rpartition(", ")[2] for one in governed] == [
        "April 2026 against April 2025",
        "January to April 2026",
        "April 2026 against March 2026",
        "2025",
    ]
    assert free.answer.status == "refused" and not free.answer.steps
    allowed = shop.report(STORED, allow_code=True).drawn.tiles[-1]
    assert allowed.answer.tables[0].rows == [(shop.dataset.row_count("sales"),)]


def test_saving_an_upload_or_pinning_to_it_does_not_allow_its_sql(shop, tmp_path):
    upload = pinned(Report.from_yaml(STORED.read_bytes()), shop.call("run_sql", query="select 1 as n"), shop.dataset)
    name = Shelf(tmp_path, is_lasting=True).add(upload)
    assert [one.status for one in moved(Shelf(tmp_path).get(name), shop.dataset)[-2:]] == ["refused", "answered"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"#" * (MAX_FILE_BYTES + 1), "at most"),
        (b"version: 2\ntitle: R", "Upgrade"),
        (b"- 1", "not a report"),
        (b"\xff\xfe{", "not valid YAML"),
        (b"version: 1\ntitle: R\ntiles: [{title: Empty}]", "either a query or a tool"),
        (b"version: 1\ntitle: R\ntiles: [{tool: x, arguments: {a: !!binary /w==}}]", "not valid"),
        (yaml.safe_dump({"version": 1, "title": "R", "tiles": [{"query": "x"}] * (MAX_TILES + 1)}).encode(), "40"),
    ],
    ids=range(7),
)
def test_a_bad_file_is_refused_in_words(content, cause):
    with pytest.raises(AnalystError, match=cause):
        Report.from_yaml(content)


@given(st.text(max_size=100), st.text(max_size=100))
def test_any_words_survive_the_file(title, note):
    report = MARCH.but(note=note, tiles=[Tile(query="revenue").but(title=title, note=note)])
    assert Report.from_yaml(report.to_yaml().encode()) == report


@pytest.mark.parametrize("is_lasting", [True, False])
def test_each_edit_and_a_deletion_can_be_undone(tmp_path, is_lasting):
    shelf = Shelf(tmp_path, is_lasting)
    first = MARCH.but(title="../March", tiles=[Tile(query=name) for name in ("revenue", "units", "orders")])
    edited = first.reordered(2, 0).without(1)
    shelf.put(name := shelf.add(first), edited)
    assert [tile.query for tile in shelf.get(name).tiles] == ["orders", "units"]
    assert [path.name for path in tmp_path.iterdir()] == ["march.yaml"] * is_lasting
    shelf.delete(name)
    assert shelf.names() == []
    assert [shelf.get(shelf.undo()) for _ in range(2)] == [edited, first]
    assert shelf.add(first) == "march-2"


def test_one_conversation_of_a_server_does_not_save_for_another(retailer, tmp_path):
    operator = Analyst(retailer, "builtin", reports=Shelf(tmp_path, is_lasting=True))
    operator.reports.add(MARCH)
    caller = operator.anew()
    caller.ask("Revenue in March 2026")
    assert "only for as long" in caller.ask("Save this as my secret report").notes[0]
    assert (caller.reports.names(), operator.anew().reports.names()) == (["secret-report", "march"], ["march"])


@pytest.mark.parametrize(
    ("question", "reading"),
    [
        ("Customer review for March 2026", "Customer review: March 2026"),
        ("Show me the March 2026 product review for North, please", "Product review: March 2026 for North"),
        ("Tell me about the Fitness category in 2025", "Fitness: 2025"),
        ("For my monthly review, what was revenue in March 2026?", "Revenue, March 2026"),
        ("Tell me about revenue in March 2026", "Revenue, March 2026"),
    ],
)
def test_ask_opens_a_review_or_a_profile_only_when_that_is_all_it_asks(shop, question, reading):
    assert shop.ask(question).reading == reading


def test_a_review_is_saved_whole_and_opens_for_another_month(shop):
    assert shop.ask("Save this as my monthly report").status == "clarify"
    march = shop.ask("Customer review for March 2026")
    shop.ask("Save this as my monthly report")
    april = shop.ask("Open my monthly report for April 2026")
    assert (april.reading, len(april.tables)) == ("Monthly report: April 2026", len(march.tables))
    assert shop.ask("Customer review for March 2026 without the dull ones").status != "answered"


def test_a_profile_has_its_members_figures_and_a_follow_up_keeps_to_them(shop):
    profile, year = shop.ask("Tell me about West in 2025"), "year(date) = 2025"
    assert "for West" in shop.ask("by channel").reading
    assert profile.kpis[0].value == pytest.approx(sql(shop, "sum(revenue)", f"{year} and region = 'West'"))
    peers = next(table for table in profile.tables if table.names[0] == "region")
    assert sum(peers.values("revenue")) == pytest.approx(sql(shop, "sum(revenue)", year))


def test_a_profile_asks_which_of_two_namesakes(aw):
    asked = aw.ask("Tell me about Columbus")
    assert asked.status == "clarify"
    chosen = aw.follow(asked.suggestions[0])
    assert chosen.reading.startswith(asked.suggestions[0].text) and chosen.tables


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("date revenue", lambda day, n: (day, 100 + n)),
        ("date top customer amount", lambda day, n: (day, "ab"[n % 2], f"Customer {n}", 10 + n)),
        ("date warehouse product stock_on_hand", lambda day, n: (day, "AB"[n % 2], f"Item {n}", 50 + day.day)),
    ],
    ids=["one column", "a word of the language", "a balance"],
)
def test_the_templates_fit_short_and_sparse_data(tmp_path, header, row):
    analyst = analyst_of(tmp_path, header, [row(day, n) for day in days(85) for n in range(4)])
    for name in templates(analyst.dataset):
        tiles = analyst.report(name).drawn.tiles
        assert len(tiles) >= 4 and [one.problem for one in tiles if one.answer.status == "error"] == []
        assert all(one.has_figures for one in tiles if one.tile.query)
