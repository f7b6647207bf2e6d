import pytest
from pytest import approx
from typer.testing import CliRunner

from analyst import Analyst
from analyst.cli import app
from analyst.errors import BadData
from tests.app import labelled, open_page, page_text

SALES = """date,region,product,units,revenue
2025-01-01,North,Desk,2,200
2025-01-20,South,Desk,1,160
2025-02-10,North,Lamp,10,300
2025-02-28,South,Lamp,5,150
2025-03-14,North,Desk,1,90
"""
TARGETS = """period,region,amount
2025-01,north,250
2025-01,South,100
2025-02,North,250
2025-03,North,400
2025-04,North,999
2025-01,Atlantis,70
"""
PRICES = "Product;Competitor;Price\ndesk;Acme;90,00\nLamp;Acme;40,00\nLamp;Bright;25,00\nSofa;Acme;500,00\n"
COMPETITORS = "How do our prices compare with our competitors'?"


@pytest.fixture
def with_side_table(tmp_path):
    def attach(text):
        (tmp_path / "sales.csv").write_text(SALES)
        (tmp_path / "side.csv").write_text(text)
        analyst = Analyst(tmp_path / "sales.csv", planner="builtin")
        analyst.attach(tmp_path / "side.csv")
        return analyst

    return attach


def rows(answer):
    assert answer.status == "answered", answer.text
    return answer.to_dict()["tables"][0]["rows"]


def test_prices_are_compared_where_they_were_refused_before(with_side_table, tmp_path):
    answer = with_side_table(PRICES).ask(COMPETITORS)
    assert rows(answer) == [
        ["Desk", "Acme", 112.5, 90, 22.5, 25],
        ["Lamp", "Bright", 30, 25, 5, 20],
        ["Lamp", "Acme", 30, 40, -10, -25],
    ]
    assert "higher in 2 and lower in 1 of 3" in answer.headline
    assert any("2 of its 3 names" in note and "Sofa" in note for note in answer.notes)
    assert Analyst(tmp_path / "sales.csv", planner="builtin").ask(COMPETITORS).status == "not_in_data"


def test_a_price_list_does_not_stand_in_for_market_share_or_targets(with_side_table):
    analyst = with_side_table(PRICES)
    for question in ("What is our market share?", "What were our competitors' sales?", "Sales against budget"):
        assert analyst.ask(question).status in ("not_in_data", "not_understood"), question


@pytest.mark.parametrize(
    "question",
    [
        "January actuals vs budget",
        "How did we do against target in January?",
        "Which regions missed their target in January 2025?",
        "Did we hit our sales targets in January?",
        "Target attainment by region for January",
    ],
)
def test_attainment_and_the_gap(with_side_table, question):
    assert rows(with_side_table(TARGETS).ask(question)) == [
        ["North", 200, 250, -50, 80],
        ["South", 160, 100, 60, 160],
        ["Total", 360, 350, 10, approx(100 * 360 / 350)],
    ]


def test_a_member_counts_only_where_it_has_a_target_and_the_data_has_arrived(with_side_table):
    answer = with_side_table(TARGETS).call("compare_targets", grain="month")
    assert [row[:3] for row in rows(answer)] == [
        ["2025-01", 360, 350],
        ["2025-02", 300, 250],
        ["2025-03", 90, 400],
        ["Total", 750, 1000],
    ]
    assert answer.headline.startswith("Revenue of the regions with a target")
    assert "by 14 March 2025" in answer.headline
    assert "to go" in answer.headline


@pytest.mark.parametrize("period", ["2025-Q1", "Q1 2025"])
def test_a_target_is_not_shared_out_over_its_period(with_side_table, period):
    answer = with_side_table(f"Period,Units target\n{period},38\n").call("compare_targets", period="2025-02")
    assert rows(answer) == [["2025-Q1", 19, 38, -19, 50]]
    assert "cover Q1 2025" in answer.notes[0]


@pytest.mark.parametrize("arguments", [{"metrics": "units"}, {"splits": "product"}, {"period": "2024"}])
def test_what_has_no_target_is_not_in_the_data(with_side_table, arguments):
    assert with_side_table(TARGETS).call("compare_targets", **arguments).status == "not_in_data"


def test_free_sql_can_read_a_side_table(with_side_table):
    assert rows(with_side_table(TARGETS).call("run_sql", query="SELECT sum(target) FROM targets")) == [[1999]]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("period,region,amount\n2025-Q1,North,1\n2025-02,North,2\n", "count twice"),
        ("period,region,amount\n2025-01,Atlantis,1\n2025-02,Mu,2\n", "None of the names"),
        ("period,region,version,amount\n2025-01,North,Draft,1\n2025-01,North,Final,1\n", "None of the names"),
        ("period,region,amount\nsoon,North,1\nlater,South,1\n", "cannot be read"),
        ("product,competitor,price\nDesk,Acme,$1\nLamp,Acme,€2\n", "one currency"),
        ("product,competitor,price\nDesk,Acme,1\nDesk,Acme,2\n", "2 prices"),
    ],
)
def test_a_faulty_side_table_names_its_fault(with_side_table, text, words):
    with pytest.raises(BadData, match=words):
        with_side_table(text)


@pytest.fixture
def september(retailer, tmp_path):
    """Targets that North meets exactly twice over."""
    [(revenue,)] = retailer.engine.run(
        "SELECT round(sum(revenue)) FROM sales WHERE region = 'North' AND date >= '2026-09-01'"
    ).rows
    path = tmp_path / "targets.csv"
    path.write_text(f"Month,Region,Target\n2026-09-01,North,{revenue / 2}\n")
    return path


def test_the_briefing_shows_attainment(shop, september):
    shop.attach(september)
    assert "200.0% of it" in shop.briefing("2026-09").render("md").decode().replace("\\", "")
    assert "had by 13 September 2026 reached" in shop.briefing("2026-09-07").render("md").decode()


def test_a_kept_table_is_there_for_the_next_command(september, tmp_path, monkeypatch):
    monkeypatch.setenv("ANALYST_HOME", str(tmp_path / "home"))
    assert CliRunner().invoke(app, ["attach", str(september), "--data", "retailer"]).exit_code == 0
    assert "200.0%" in Analyst("retailer").ask("Are we on target?").headline
    assert "Attainment" not in [metric.label for metric in open_page("Home").metric], "the public demo showed it"


def test_a_version_1_file_opens(tmp_path, monkeypatch):
    monkeypatch.setenv("ANALYST_HOME", str(tmp_path))
    (tmp_path / "side_tables" / "retailer").mkdir(parents=True)
    (tmp_path / "side_tables" / "retailer" / "targets.json").write_text(
        '{"version": 1, "kind": "targets", "file": "t.csv", "member_header": "region", "amount_header": "amount",'
        ' "entries": [{"member": "North", "amount": 5.0, "period": "2025"}]}'
    )
    assert Analyst("retailer").call("compare_targets").tables[0].values("target") == [5]


def test_an_attachment_shows_on_home_and_stays_in_its_session(september):
    page = open_page("Data")
    labelled(page.file_uploader, "Attach targets, or competitors' prices").set_value(
        [("targets.csv", september.read_bytes(), "text/csv")]
    ).run()
    assert "1 of its 1 names match" in page_text(page)
    home = open_page("Home")
    assert "200.0% of it" not in page_text(home)
    home.session_state.visit = page.session_state.visit
    assert "200.0% of it" in page_text(home.run())
