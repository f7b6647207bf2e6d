"""Slipping accounts and targets, where names are not what they seem."""

import pandas as pd

from analyst import Analyst
from tests.small import small_analyst


def test_a_salesperson_called_all_does_not_replace_the_total(tmp_path):
    months = [str(day.date()) for day in pd.date_range("2024-01-31", periods=24, freq="ME")]
    rows = [(day, "Steady", "Ann", 100.0) for day in months]
    rows += [(day, name, owner, 100.0) for day in months[:12] for name, owner in (("Ash", "All"), ("Elm", "Ann"))]
    overall = small_analyst(tmp_path, "date customer salesperson revenue", rows).call("find_slipping").tables[1]
    assert [row[:2] for row in overall.rows] == [("All", 2), ("All", 1), ("Ann", 1)]


def test_a_customer_picked_by_name_and_id_has_its_target(adventureworks, tmp_path):
    analyst, path = Analyst(adventureworks), tmp_path / "targets.csv"
    leaders = analyst.call("query_metric", splits="customer", period="2024", order="-revenue", limit=1).leaders
    path.write_text(f"period,customer,amount\n2024-01,{leaders['customer'][0]},1000\n2024-01,Jon Yang,1\n")
    analyst.attach(path)
    answer = analyst.call("compare_targets", filters=dict(leaders))
    assert len(leaders) == 2 and "against a target of $1,000" in answer.headline
