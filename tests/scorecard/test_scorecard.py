import json
from dataclasses import replace

import pytest
from typer.testing import CliRunner

from analyst import Analyst
from analyst.cli import app
from analyst.datasets.registry import bundled_names
from analyst.errors import BadData
from analyst.scorecard.cases import Case, bundled_cases, expected_rows, read_cases, write_cases
from analyst.scorecard.marking import mark
from analyst.scorecard.runs import carry_out, start_run
from tests.app import labelled, open_page, page_text
from tests.provider import provider  # noqa: F401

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
    assert "about 2,800 tokens" in declined.stderr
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
