"""Each kind of business data gives the measures of its field, and nothing gets a meaning that it does not have."""

import csv
import io
import re
from pathlib import Path

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from analyst import Analyst, open_files
from analyst.datasets.files import importing
from analyst.datasets.files.choices import Choices, Question
from analyst.datasets.files.kinds import Kind, kinds
from analyst.datasets.files.storing.store import open_stored
from analyst.errors import BadCall
from tests.files.making import answer, split, text_file, total

EXPORTS = yaml.safe_load(Path(__file__).with_name("exports.yaml").read_text())


def export(folder, name):
    return text_file(folder, EXPORTS[name]["rows"], EXPORTS[name].get("file", "export.csv"))


def figures(data, name):
    asked = {key: key.split() for key in EXPORTS[name]["figures"]}
    return {key: total(data, metric, period=next(iter(period), None)) for key, (metric, *period) in asked.items()}


@pytest.mark.parametrize("name", EXPORTS)
def test_an_export_gives_its_figures(tmp_path, name):
    data = open_files(export(tmp_path, name))
    assert figures(data, name) == pytest.approx(EXPORTS[name]["figures"])
    assert data.model.metrics.keys().isdisjoint(EXPORTS[name].get("never", ()))


@settings(max_examples=8, deadline=None, derandomize=True)
@given(st.sampled_from(["a ledger with debits and credits", "a help desk", "MRR by customer", "a wallet"]), st.randoms())
def test_the_order_of_its_columns_and_its_separator_change_nothing(tmp_path_factory, name, random):
    rows = list(csv.reader(EXPORTS[name]["rows"].splitlines()))
    places, text = random.sample(range(len(rows[0])), len(rows[0])), io.StringIO()
    csv.writer(text, delimiter=random.choice("\t|,")).writerows([row[place] for place in places] for row in rows)
    data = open_files(text_file(tmp_path_factory.mktemp("resaved"), text.getvalue(), "export.csv"))
    assert figures(data, name) == pytest.approx(EXPORTS[name]["figures"])


def test_a_new_kind_is_one_file(tmp_path, monkeypatch):
    docs = (Path(__file__).parents[2] / "docs" / "kinds-of-data.md").read_text()
    monkeypatch.setitem(kinds(), "rooms", Kind(name="rooms", **yaml.safe_load(re.findall(r"```yaml(.*?)```", docs, re.S)[0])))
    path = text_file(tmp_path, "Night,Rooms Available,Rooms Sold\n2025-01-13,10,9\n2025-01-14,30,11", "hotel.csv")
    assert total(path, "occupancy") == 50


def test_an_order_s_discount_is_shared_over_its_lines(tmp_path):
    data = open_files(export(tmp_path, "an order's discount on each of its lines"))
    assert split(data, "product") == {"Mug": 36, "Tea": 54, "Pot": 200}


def test_two_columns_with_an_equal_claim_to_be_revenue_are_asked_about(tmp_path):
    path = text_file(tmp_path, "Date,Web Sales,Shop Sales\n2025-01-13,10,200\n2025-01-14,30,110")
    with pytest.raises(Question, match="Which is revenue") as asked:
        Analyst(path)
    *columns, none = asked.value.options
    assert sorted(total(open_files(path, revenue=option)) for option in columns) == [40, 310, 350]
    assert answer(open_files(path, revenue=none))["status"] == "not_in_data"


def test_the_owner_can_name_the_revenue_and_change_the_kind(tmp_path):
    folder = tmp_path / "saved"
    importing.create(folder, [export(tmp_path, "donations")], Choices())
    importing.rechoose(folder, Choices(revenue="Amount"))
    assert total(open_stored(folder)) == 100
    importing.create(folder, [export(tmp_path, "MRR by customer")], Choices())
    importing.rechoose(folder, Choices(kind="plain"))
    assert "churned_mrr" not in open_stored(folder).model.metrics
    importing.rechoose(folder, Choices(kind="recurring_revenue"))
    assert total(open_stored(folder), "churned_mrr") == 190


@pytest.mark.parametrize(("choice", "cause"), [({"kind": "leger"}, "no kind"), ({"kind": "stock"}, "lacks"), ({"revenue": "Amont"}, "no column")])
def test_a_choice_that_does_not_fit_is_refused(tmp_path, choice, cause):
    with pytest.raises(BadCall, match=cause):
        open_files(export(tmp_path, "donations"), **choice)


@pytest.mark.parametrize(
    ("years", "start"),
    [(("FY24", "FY24", "FY25"), 4), (("2024", "2024", "2025"), 4), (("2023/24", "2023/24", "2024/25"), 4)],
)
def test_a_fiscal_year_column_sets_the_calendar(tmp_path, years, start):
    rows = map(",".join, zip(("2023-04-03", "2024-03-28", "2024-04-15"), years, ("100", "200", "400"), strict=True))
    data = open_files(text_file(tmp_path, "\n".join(["Date,Fiscal Year,Sales", *rows])))
    assert (data.model.fiscal_year_start, total(data, period="FY24")) == (start, 300)
