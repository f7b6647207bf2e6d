"""Each kind of data gives its field's figures, whatever system exported it, and works on every screen."""

import re
from datetime import date
from pathlib import Path

import duckdb
import pytest
import yaml

from analyst import Analyst
from analyst.answers.drill.views import ROWS, Crumb, View
from analyst.answers.overview import overview
from analyst.briefing import write_briefing
from analyst.datasets.kinds import kinds
from analyst.tools.exploring import explore
from benchmarks import blind
from tests.files.making import text_file, total

EXPORTS, HISTORIES = (
    yaml.safe_load(Path(__file__).with_name(f"{name}.yaml").read_text()) for name in ("exports", "histories")
)
BALANCES = [name for name, history in HISTORIES.items() if "balance" in history]
SCAFFOLD = """
CREATE MACRO draw(n, salt, below) AS (md5_number_lower(n || salt) % below)::int;
CREATE MACRO pick(n, salt, members) AS members[1 + draw(n, salt, len(members))];
CREATE MACRO past(day) AS if(day <= DATE '2025-06-30', day, NULL);
CREATE TABLE events AS SELECT i, DATE '2023-01-01' + (i // 2)::int AS day FROM range(1824) AS t(i);
CREATE TABLE months AS SELECT m, (DATE '2023-01-01' + to_months(m))::date AS month FROM range(30) AS t(m);
CREATE TABLE things AS FROM range(40) AS t(t)
"""
MARCH, MAY, JUNE = date(2025, 3, 31), date(2025, 5, 31), date(2025, 6, 30)


def history(kind, folder):
    """Its data set, and a function for its balance on a day."""
    connection = duckdb.connect()
    connection.execute(f"{SCAFFOLD}; CREATE TABLE export AS {HISTORIES[kind]['rows']}")
    connection.table("export").write_csv(str(folder / "export.csv"))

    def balance_on(day):
        select = f"SELECT ({HISTORIES[kind]['balance'][1]})::double FROM export"
        return pytest.approx(connection.execute(select, {"day": day}).fetchone()[0])

    return Analyst(folder / "export.csv").dataset, balance_on


@pytest.mark.parametrize("name", EXPORTS)
def test_an_export_gives_its_figures(tmp_path, name):
    export = EXPORTS[name]
    dataset = Analyst(text_file(tmp_path, export["rows"], export.get("file", "export.csv"))).dataset
    asked = {key: key.partition(" ") for key in export["figures"]}
    found = {key: total(dataset, metric, period=period or None) for key, (metric, _, period) in asked.items()}
    assert found == pytest.approx(export["figures"])
    assert dataset.model.metrics.keys().isdisjoint(export.get("never", ()))


def test_a_split_holds_only_the_members_that_a_metric_is_about(tmp_path):
    analyst = Analyst(text_file(tmp_path, EXPORTS["a ledger that only its codes explain"]["rows"]))
    assert analyst.call("query", text="revenue by account bottom 1").tables[0].rows == [("4100 Donations", 100)]
    assert analyst.call("query", text="mean(revenue by account)").tables[0].rows == [(550,)]


def test_a_time_is_given_in_the_files_own_unit(tmp_path):
    analyst = Analyst(text_file(tmp_path, EXPORTS["a help desk"]["rows"]), "builtin")
    assert analyst.ask("first reply time").tables[0].rows == [(60,)]
    assert analyst.ask("resolution time in hours").tables[0].rows == [(13,)]


@pytest.mark.slow
@pytest.mark.parametrize("name", sorted(path.name for path in blind.SETS.glob("exports-*")))
def test_every_blind_export_has_the_right_headline_total(name):
    marks = [(case.question, verdict) for case, verdict, _ in blind.marks_of(name) if case.kind == "headline"]
    assert [verdict for _, verdict in marks] == ["right"] * 12, marks


@pytest.mark.slow
@pytest.mark.parametrize("kind", [*kinds(), "plain"])
def test_every_analysis_works_on_a_kind_and_invents_no_revenue(tmp_path, kind):
    dataset, _ = history(kind, tmp_path)
    model, call = dataset.model, Analyst(dataset, planner="builtin").call
    assert kind == "plain" or model.description.startswith(kinds()[kind].title)
    answers = [Analyst(dataset, planner="builtin").ask(question) for question in model.examples]
    answers += [call("detect_anomalies")]
    for name in model.kpis:
        answers += [call("explain_change", metrics=name, period="2025-Q1"), call("forecast", metrics=name)]
        answers += [explore(View.start(model, name), dataset), explore(View(name, ROWS), dataset)]
    assert [answer.text for answer in answers if answer.status not in ("answered", "estimate")] == []
    assert all(kpi.value is not None for kpi in overview(dataset).kpis)
    briefing = write_briefing(dataset).to_dict()
    said = [part for answer in answers for part in (answer.text, answer.reading, *answer.notes)]
    said += [suggestion.text for answer in answers for suggestion in answer.suggestions]
    said += [briefing["headline"], *briefing["changes"], *briefing["watch_list"], *briefing["caveats"]]
    of_sales = [text for text in said if re.search(r"\b((?<!recurring )revenue|sales|sold)\b", text, re.IGNORECASE)]
    assert HISTORIES[kind].get("sells") or of_sales == []


@pytest.mark.slow
@pytest.mark.parametrize("kind", BALANCES)
def test_no_analysis_adds_a_balance_up_over_time(tmp_path, kind):
    dataset, balance_on = history(kind, tmp_path)
    name, call = HISTORIES[kind]["balance"][0], Analyst(dataset).call
    assert total(dataset, name, period="2025-Q1") == balance_on(MARCH)

    why = call("explain_change", metrics=name, period="2025-Q2").tables
    cells = [cell for table in why for row in table.rows_with_total for cell in row]
    assert balance_on(MARCH) in cells
    assert balance_on(JUNE) in cells

    rows = explore(View(name, ROWS, path=(Crumb("quarter", "2025-Q1"),)), dataset).tables[0]
    assert sum(rows.values(name)) == balance_on(MARCH)

    scanned = call("detect_anomalies", metrics=name, grain="month").charts[0].table
    assert dict(zip(scanned.values("period"), scanned.values(name), strict=True))["2025-05"] == balance_on(MAY)

    forecast = call("forecast", metrics=name, period="2025").tables[0]
    estimate = forecast.names.index("estimate")
    assert forecast.rows[4][1] == balance_on(MAY)
    assert forecast.total[estimate] == forecast.rows[-1][estimate]

    briefed = write_briefing(dataset, "2025-Q2").kpis[name] if name in dataset.model.kpis else None
    assert not briefed or (briefed.value, briefed.against["before"].base) == (balance_on(JUNE), balance_on(MARCH))
