"""A planted fault changes its own slice on a private copy, and the Anomalies screen shows the scan finding it."""

import io
import random
import zipfile
from datetime import date, timedelta

import pytest

from analyst import Analyst, open_files
from analyst.answers.charts.images import labelled_charts
from analyst.answers.exports import answer_excel, table_csv
from analyst.datasets.planting import Plant, default_plant, plantable_kinds, planted
from analyst.errors import AnalystError
from tests.app import labelled, open_page, page_text
from tests.files.making import text_file
from tests.small import small_analyst

SLICE = {"region": "East", "category": "Kitchen"}
METRICS = ("revenue", "discount", "cost", "freight", "margin", "units", "orders")


def plant(kind, size, **changes):
    return Plant.model_validate({"filters": SLICE, "period": "2025-03", "kind": kind, "size": size} | changes)


def totals(dataset, metrics=METRICS, **arguments):
    table = Analyst(dataset, planner="builtin").call("query_metric", metrics=metrics, **arguments).tables[0]
    return {name: table.values(name)[0] for name in metrics}


@pytest.mark.parametrize(
    ("kind", "size", "metric", "expected"),
    [
        ("discount", 0.2, "discount", lambda was: was["discount"] + 0.2 * (was["revenue"] + was["discount"])),
        ("price", 0.2, "revenue", lambda was: 0.8 * was["revenue"]),
        ("quantity", 3, "cost", lambda was: 3 * was["cost"]),
        ("lost", 0.5, "orders", lambda was: was["orders"] - round(was["orders"] / 2)),
    ],
)
def test_a_fault_changes_its_slice_and_nothing_else(retailer, kind, size, metric, expected):
    copy, inside = planted(retailer, plant(kind, size)), {"filters": SLICE, "period": "2025-03"}
    was, now = totals(retailer, **inside), totals(copy, **inside)
    assert now[metric] == pytest.approx(expected(was))
    assert now["margin"] == pytest.approx(now["revenue"] - now["cost"] - now["freight"])
    assert totals(copy)["revenue"] - totals(retailer)["revenue"] == pytest.approx(now["revenue"] - was["revenue"])


def test_one_fault_can_be_planted_over_another(retailer):
    twice = planted(planted(retailer, plant("price", 0.5)), plant("price", 0.5))
    was, now = (totals(one, filters=SLICE, period="2025-03")["revenue"] for one in (retailer, twice))
    assert now == pytest.approx(was / 4)


def test_the_default_fault_in_adventureworks(adventureworks):
    copy = planted(adventureworks, default_plant(adventureworks))
    margin = totals(copy, ("margin",), filters={"territory": "Northwest"}, period="2024-05")["margin"]
    assert margin == pytest.approx(-96_403.23, abs=0.005)
    alerts = Analyst(copy, planner="builtin").call("detect_anomalies", period="2024-05").tables[0]
    assert alerts.values("where")[0] == "Northwest / Bikes"


def test_revenue_that_is_a_formula_is_changed_once(tmp_path):
    rows = [("2025-03-01", "A", 2, 10.0), ("2025-03-31", "B", 1, 10.0)]
    dataset = small_analyst(tmp_path, "date shop units price", rows, revenue={"sum": "units * price"}).dataset
    assert "discount" not in plantable_kinds(dataset)
    cut = planted(dataset, plant("price", 0.5, filters={"shop": "A"}))
    assert totals(cut, ("revenue", "units")) == {"revenue": 20, "units": 3}


def test_more_units_leave_a_file_s_prices_as_they_were(tmp_path):
    dataset = open_files(text_file(tmp_path, "Date,Qty,Unit Price\n2025-03-01,2,10\n2025-03-31,1,30"))
    assert totals(planted(dataset, plant("quantity", 3, filters={})), ("revenue",)) == {"revenue": 150}


def test_the_default_fault_is_large_enough_to_be_found_in_thin_data(tmp_path):
    rng = random.Random(2)
    rows = (
        f"{date(2021, 1, 1) + timedelta(rng.randrange(90))},{rng.choice('ABCDEF')},{rng.choice('NS')},"
        f"{rng.randint(1, 10)},{rng.uniform(10, 99):.2f}"
        for _ in range(1000)
    )
    dataset = open_files(text_file(tmp_path, "\n".join(["Date,Category,Region,Qty,Price", *rows])))
    fault = default_plant(dataset)
    alerts = Analyst(planted(dataset, fault), planner="builtin").call("detect_anomalies", period="2021-03").tables[0]
    assert fault.size > 3
    assert all(alerts.values(item.dimension)[0] == item.members[0] for item in fault.filters)


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        (plant("price", 5), "from 0.01 to 0.9"),
        (plant("price", 0.2, period="2019-01"), "January 2019"),
        (plant("price", 0.2, filters={"region": "x' OR 1=1 --"}), "does not include"),
    ],
)
def test_a_fault_that_cannot_be_planted_is_refused(retailer, fault, words):
    with pytest.raises(AnalystError, match=words):
        planted(retailer, fault)


def test_the_screen_plants_finds_explains_and_undoes():
    app = open_page("Anomalies", period="May 2025")
    assert "Nothing unusual in May 2025" in page_text(app)
    labelled(app.button, "Plant and scan").click().run()
    assert "The scan found it: alert 1" in page_text(app)
    assert "1. South / Furniture" in page_text(app)
    assert "Nothing unusual in May 2025" in page_text(open_page("Anomalies", period="May 2025"))
    labelled(app.button, "Explain").click().run()
    assert "April 2025" in page_text(app)
    labelled(app.button, "Back to the real data").click().run()
    assert "Nothing unusual in May 2025" in page_text(app)


def planted_on_screen(region, category, month, kind, size):
    app = open_page("Anomalies", period=month)
    for label, choice in {"Region": region, "Category": category, "Month": month, "Kind": kind}.items():
        box = labelled(app.selectbox, label)
        box.set_value(box.options.index(choice)) if label in ("Region", "Category") else box.select(choice)
    labelled(app.run().number_input, "Size").set_value(size).run()
    return page_text(labelled(app.button, "Plant and scan").click().run())


@pytest.mark.parametrize(
    ("fault", "said", "badges"),
    [
        (("West", "Garden", "September 2026", "Prices cut", 0.01), "The scan did not find it", 0),
        (("West", "Garden", "September 2026", "Prices cut", 0.5), "The scan found it: alert 2", 1),
        (("South", "All", "September 2026", "Orders lost", 1.0), "The scan found it: alert 1", 1),
        (("North", "All", "May 2026", "More discount", 0.01), "The scan did not find it", 0),
        (("North", "All", "May 2026", "More discount", 0.3), "the real data raises that alert too", 0),
    ],
    ids=["beside an old alert", "large, beside one", "a feed that stops", "inside an old alert", "large, inside one"],
)
def test_the_scan_is_credited_only_with_what_the_fault_raised(fault, said, badges):
    text = planted_on_screen(*fault)
    assert said in text
    assert text.count("The planted fault") == badges


@pytest.mark.parametrize(
    ("tool", "arguments"),
    [
        ("detect_anomalies", {"period": "2025-03"}),
        ("explain_change", {"period": "2025-03"}),
        ("run_sql", {"query": "SELECT region, sum(revenue) AS revenue FROM sales GROUP BY 1"}),
    ],
)
def test_every_export_of_planted_figures_says_so(retailer, tool, arguments):
    answer = Analyst(planted(retailer, plant("price", 0.5))).call(tool, **arguments)
    rows = table_csv(answer.tables[0], answer.warning).decode().splitlines()[1:]
    assert rows and all("PLANTED" in row for row in rows)
    assert b"PLANTED" in zipfile.ZipFile(io.BytesIO(answer_excel(answer))).read("xl/sharedStrings.xml")
    assert all("PLANTED" in chart.title for chart in labelled_charts(answer))
    assert Analyst(retailer).call(tool, **arguments).warning == ""


def test_a_planted_copy_keeps_what_the_import_had_to_say(tmp_path):
    dataset = open_files(text_file(tmp_path, "Date,Sales\n2025-03-01,2\n2025-03-31,1\nTotal,3"))
    assert dataset.notes
    assert {*dataset.notes} < {*planted(dataset, plant("price", 0.5, filters={})).notes}
