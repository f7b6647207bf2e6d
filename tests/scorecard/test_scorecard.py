import json
from dataclasses import replace
from itertools import islice
from pathlib import Path

import pytest
from typer.testing import CliRunner

from analyst import Analyst
from analyst.cli import app
from analyst.datasets.registry import bundled_names
from analyst.errors import BadData
from analyst.scorecard.cases import Case, bundled_cases, expected_rows, read_cases, write_cases
from analyst.scorecard.marking import mark
from analyst.scorecard.runs import Run, carry_out, start_run
from tests.app import labelled, open_page, page_text
from tests.provider import BAD_KEY, provider  # noqa: F401

YEARLY = "SELECT region, sum(revenue) FROM sales WHERE year(date) = 2025 GROUP BY 1"
CASES = f"""
cases:
  - {{kind: breakdown, ask: Revenue by region in 2025, sql: "{YEARLY}"}}
  - {{kind: breakdown, ask: Revenue by region in %s, sql: "{YEARLY}"}}
"""


@pytest.fixture(scope="module")
def marked(retailer):
    """Marks a real answer, after `spoil` has had its way with it."""
    expected = {}

    def marked(question, spoil=lambda answer: answer, **fields):
        case = Case(ask=question, **{"sql": YEARLY, **fields})
        rows = expected.get(case.sql) or expected.setdefault(case.sql, expected_rows(case, retailer))
        return mark(case, rows, spoil(Analyst(retailer, "builtin").ask(question)), retailer)

    return marked


def with_rows(change):
    return lambda answer: replace(answer, tables=(replace(answer.tables[0], rows=change(answer.tables[0].rows)),))


def test_a_right_answer_is_right_and_a_question_not_understood_is_an_abstention(marked):
    assert marked("Revenue by region in 2025", periods="2025") == ("right", "")
    assert marked("Revenue by region in 2025 for blorpish deals")[0] == "abstained"


@pytest.mark.parametrize(
    "spoil",
    [
        with_rows(lambda rows: [(rows[0][0], rows[0][1] + 0.02), *rows[1:]]),
        with_rows(lambda rows: [(rows[1][0], rows[0][1]), (rows[0][0], rows[1][1]), *rows[2:]]),
        with_rows(lambda rows: rows[:-1]),
        with_rows(lambda rows: [*rows, ("Central", 1.0)]),
        lambda answer: replace(answer, headline="Revenue in 2025 was £123,456,789."),
        lambda answer: replace(answer, status="not_in_data"),
    ],
    ids=["two pence out", "members swapped", "a row missing", "a row added", "wrong in the words", "called missing"],
)
def test_a_wrong_figure_fails(marked, spoil):
    assert marked("Revenue by region in 2025", spoil)[0] == "wrong"


def test_a_wrong_period_fails(marked):
    assert marked("Revenue by region in 2024")[0] == "wrong"
    misdated = marked(
        "Revenue by region in 2025",
        lambda answer: replace(answer, headline="Revenue by region in 2024.", bullets=(), reading="Revenue, 2024"),
        periods="2025",
    )
    assert misdated == ("wrong", "It does not name the period 2025.")


@pytest.mark.parametrize(
    ("words", "verdict"),
    [
        ("Fitness is growing.", "right"),
        ("Fitness is not growing.", "wrong"),
        ("Fitness isn't really growing.", "wrong"),
    ],
)
def test_not_growing_does_not_pass_for_growing(marked, words, verdict):
    def reworded(answer):
        return replace(answer, headline=words, bullets=())

    assert marked("Is fitness growing?", reworded, sql="", says="growing")[0] == verdict


@pytest.mark.parametrize(
    ("text", "words"),
    [("cases: [{ask: Revenue}]", "any answer would be right"), ("cases: [", "YAML"), ("version: 2", "version")],
)
def test_faulty_cases_are_named(text, words):
    with pytest.raises(BadData, match=words):
        read_cases(text)


@pytest.mark.parametrize("name", bundled_names())
def test_each_bundled_data_set_has_forty_cases_that_survive_export(name):
    cases = bundled_cases(name)
    assert len(cases) >= 40
    assert read_cases(write_cases(cases)) == cases


@pytest.mark.slow
@pytest.mark.parametrize("name", bundled_names())
def test_the_built_in_planner_gets_none_wrong(name, request):
    dataset = request.getfixturevalue(name)
    run = start_run(Analyst(dataset, "builtin"))
    list(carry_out(run, bundled_cases(name), lambda: Analyst(dataset, "builtin")))
    assert run.unmarked == []
    assert [
        (miss.question, miss.reason) for miss in run.misses if (miss.kind, miss.mark) != ("long_tail", "abstained")
    ] == []


def test_only_a_bundled_cases_own_sql_skips_the_guard(retailer, monkeypatch):
    ours = next(case for case in bundled_cases("retailer") if case.sql)
    altered = ours.model_copy(update={"sql": f"{ours.sql} "})
    guarded = expected_rows(altered, retailer)
    monkeypatch.setattr(retailer.engine, "run_untrusted", lambda *_: pytest.fail("guarded"))
    assert expected_rows(ours, retailer) == [pytest.approx(row) for row in guarded]
    with pytest.raises(pytest.fail.Exception):
        expected_rows(altered, retailer)


def scorecard(tmp_path, year, *arguments, answer=None):
    (tmp_path / "cases.yaml").write_text(CASES % year)
    arguments = ["scorecard", "--data", "retailer", "--cases", str(tmp_path / "cases.yaml"), *map(str, arguments)]
    return CliRunner().invoke(app, arguments, input=answer)


def test_the_command_fails_below_its_threshold_and_compares_runs(tmp_path):
    assert scorecard(tmp_path, "last year", "--out", tmp_path / "run.json").exit_code == 0
    assert [outcome["mark"] for outcome in json.loads((tmp_path / "run.json").read_text())["outcomes"]] == ["right"] * 2
    failed = scorecard(tmp_path, 2024, "--against", tmp_path / "run.json")
    assert failed.exit_code == 1
    assert "WRONG: Revenue by region in 2024" in failed.stdout
    assert "Marks that differ" in failed.stdout


def test_the_cost_is_told_before_a_token_is_spent(tmp_path, provider):  # noqa: F811
    declined = scorecard(tmp_path, 2025, "--planner", "llm", answer="n\n")
    assert "about 3,400 tokens" in declined.stderr
    assert (declined.exit_code, provider.requests) == (1, [])


def test_a_visitor_adds_a_case_and_sees_expected_beside_actual(retailer, monkeypatch):
    monkeypatch.setattr("analyst.ui.screens.scorecard.cases.bundled_cases", lambda name: [])
    page = open_page("Scorecard")
    labelled(page.text_input, "Question").set_value("Revenue by region in 2024")
    labelled(page.text_area, "SQL that gives its answer").set_value(YEARLY)
    labelled(page.button, "Add this case").click().run()
    labelled(page.button, "Run 1 case").click().run()
    assert "0% right, 1 wrong" in page_text(page)
    assert "Actual: Revenue by region, 2024" in page_text(page)


def by_region(columns):
    return f"SELECT region, {columns} FROM sales WHERE year(date) = 2025 GROUP BY 1"


@pytest.mark.parametrize("match", ["all", "values"])
@pytest.mark.parametrize(
    ("columns", "spoil", "verdict"),
    [
        ("sum(revenue), sum(cost)", lambda rows: rows, "right"),
        ("sum(cost), sum(revenue)", lambda rows: rows, "right"),
        ("sum(revenue), sum(cost)", lambda rows: [(name, cost, revenue) for name, revenue, cost in rows], "wrong"),
        ("sum(revenue), sum(cost)", lambda rows: [(rows[0][0], *rows[0][:0:-1]), *rows[1:]], "wrong"),
        ("sum(cost) AS revenue, sum(revenue) AS cost", lambda rows: rows, "wrong"),
        ("1 * sum(revenue), 1 * sum(cost)", lambda rows: [(name, b, a) for name, a, b in rows], "wrong"),
        ("sum(revenue), sum(revenue)", lambda rows: rows, "wrong"),
        ("sum(revenue), sum(cost)", lambda rows: [*rows, rows[0]], "wrong"),
    ],
    ids=["as asked", "other order", "swapped", "one row swapped", "misnamed", "unnamed", "one for two", "repeated"],
)
def test_columns_and_rows_are_matched_one_to_one(marked, match, columns, spoil, verdict):
    question = "Revenue and cost by region in 2025"
    assert marked(question, with_rows(spoil), sql=by_region(columns), match=match)[0] == verdict


def test_two_periods_may_come_in_either_order(marked):
    earlier_first = "SELECT sum(revenue) FILTER (year(date) = 2024), sum(revenue) FILTER (year(date) = 2025) FROM sales"
    assert marked("Revenue in 2025 against 2024", sql=earlier_first, match="values")[0] == "right"


def test_one_row_does_not_pass_for_two(marked):
    north_twice = f"FROM ({YEARLY}) WHERE region <> 'South' UNION ALL FROM ({YEARLY}) WHERE region = 'North'"
    assert marked("Revenue by region in 2025", sql=north_twice)[0] == "wrong"


@pytest.mark.parametrize("grain", ["week", "month", "quarter", "year"])
def test_a_period_may_be_its_first_day(marked, grain):
    sql = f"SELECT date_trunc('{grain}', date) {{}}, sum(revenue) FROM sales GROUP BY 1"
    assert marked(f"Revenue by {grain}", sql=sql.format(""))[0] == "right"
    assert marked(f"Revenue by {grain}", sql=sql.format("+ INTERVAL 1 DAY"))[0] == "wrong"


def test_a_run_that_is_cut_short_has_no_score(shop):
    run = start_run(shop)
    list(islice(carry_out(run, bundled_cases("retailer")[:5], shop.anew), 3))
    assert run.verdict == "No score, with 2 of 5 cases marked: 2 right, 0 wrong"
    assert Run.from_json(run.model_dump_json()).why_unmarked == ["3 cases were not marked. The run stopped first."]
    page = open_page("Scorecard")
    page.session_state.visit.memory["scorecard runs"].append(run)
    assert "No score" in page_text(page.run()) and "%" not in page.subheader[0].value


@pytest.mark.parametrize("planner", ["llm", "auto"])
def test_a_rejected_key_gives_the_model_no_score(tmp_path, provider, planner):  # noqa: F811
    provider.script(BAD_KEY)
    result = scorecard(tmp_path, "2025 for blorpish deals", "--planner", planner, "--yes", "--min-right", 0)
    assert result.exit_code == 1
    assert f"No score, with {int(planner == 'auto')} of 2 cases marked" in result.stdout
    assert "key" in result.stdout and "% right" not in result.stdout


def test_nor_does_it_where_a_notice_opens_the_notes(retailer, provider):  # noqa: F811
    provider.script(BAD_KEY)
    analyst = Analyst(retailer, "auto")
    analyst.notice = "The usual data set could not be downloaded."
    run = start_run(analyst)
    list(carry_out(run, [Case(ask="Which region is losing margin, and why?", says="margin")], analyst.anew))
    assert "rejected the API key" in run.why_unmarked[0]


def test_a_model_that_comes_to_no_answer_is_not_credited_with_the_built_in_one(tmp_path, provider):  # noqa: F811
    provider.script("Revenue was 5.")
    assert "retailer: 0% right, 0 wrong" in scorecard(tmp_path, 2025, "--planner", "llm", "--yes").stdout


def test_a_faulty_case_blocks_no_other_and_can_be_removed(monkeypatch):
    monkeypatch.setattr("analyst.ui.screens.scorecard.cases.bundled_cases", lambda name: [])
    page = open_page("Scorecard")
    cases = CASES % "last year" + "  - {ask: Total cost, sql: SELECT nothing FROM sales}"
    page.file_uploader[0].set_value(("cases.yaml", cases.encode(), "text/yaml")).run()
    labelled(page.button, "Run 3 cases").click().run()
    assert "2 of 3 cases marked: 2 right" in page_text(page)
    assert "“Total cost” was not marked. The case is at fault." in page_text(page)
    labelled(page.multiselect, "Your cases").select("Total cost").run()
    labelled(page.button, "Remove").click().run()
    labelled(page.run().button, "Run 2 cases").click().run()
    assert "100% right, 0 wrong" in page_text(page)


def test_a_run_of_version_1_opens():
    run = Run.from_json(Path(__file__).with_name("run_v1.json").read_bytes())
    assert (run.verdict, run.misses[0].question) == ("50% right, 1 wrong", "Revenue by region in 2024")
