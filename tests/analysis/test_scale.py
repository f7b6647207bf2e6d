"""A large table is read in other ways than a small one, which must change no answer and hold no long list."""

from dataclasses import replace

import pandas as pd
import pytest

from analyst import Analyst
from analyst.analysis import rollups
from analyst.analysis.anomalies import reading
from tests.small import small_analyst


@pytest.mark.parametrize(
    ("tool", "arguments"),
    [
        ("explain_change", {"metrics": "margin_pct", "period": "2026-Q2"}),
        ("explain_change", {"period": "2026-Q2", "filters": {"category": "Fitness", "not category": "Fitness"}}),
        ("detect_anomalies", {"metrics": ["margin", "orders"], "period": "2026", "filters": {"region": "North"}}),
    ],
)
def test_the_ways_of_a_large_table_give_the_same_answer(retailer, monkeypatch, tool, arguments):
    small = Analyst(retailer).call(tool, **arguments)
    monkeypatch.setattr(rollups, "MAX_ROWS_TO_REPEAT", 0)
    monkeypatch.setattr(reading, "ITEM_CELLS_A_QUERY", 5_000)
    monkeypatch.setattr(reading, "ROWS_COUNTED_A_QUERY", 50_000)
    large = Analyst(replace(retailer)).call(tool, **arguments)
    assert large.to_dict()["queries"] != small.to_dict()["queries"]
    assert (large.status, large.text) == ("answered", small.text)
    assert large.tables[0].rows == [pytest.approx(row) for row in small.tables[0].rows]


def test_a_scan_reads_only_the_largest_of_many_buyers(tmp_path, monkeypatch):
    regions, buyers = ("North", "South", "East", "West"), 400
    windfall = {("2024-09-30", "East", buyers - 1): 200_000}
    rows = [
        (day, region, f"Buyer {buyer}", 10.0 + buyer + windfall.get((day, region, buyer), 0))
        for day in pd.date_range("2023-12-31", periods=19, freq="ME").strftime("%Y-%m-%d")
        for region in regions
        for buyer in range(buyers)
    ]
    small = small_analyst(tmp_path, "date region buyer revenue", rows).dataset
    dataset = replace(small, model=small.model.model_copy(update={"overview": ("region",)}))
    sizes, run = [], dataset.engine.run

    def counted(*arguments):
        result = run(*arguments)
        sizes.append(len(result.rows))
        return result

    monkeypatch.setattr(dataset.engine, "run", counted)
    assert "Buyer 399" in Analyst(dataset).call("detect_anomalies").text
    assert max(sizes) < buyers * len(regions)
