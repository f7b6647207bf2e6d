"""Inputs that once crashed or hung a parser. `benchmarks/fuzz.py` looks for more."""

import time

import pyarrow as pa
import pyarrow.parquet as parquet
import pytest

from analyst import open_files
from analyst.datasets.registry import bundled_model
from analyst.datasets.side.reading import read_side_table
from analyst.errors import BadData
from analyst.scorecard.cases import read_cases
from analyst.semantic.model import SemanticModel
from analyst.semantic.period_text import parse_period
from tests.files.making import STORE, total, workbook


def bomb(level):
    levels = (f"n{n + 1}: &n{n + 1} " + level.format(", ".join([f"*n{n}"] * 9)) for n in range(12))
    return "\n".join(["n0: &n0 {a: 1}", *levels, "version: *n12"])


BAD_YAML = {
    "aliases": (bomb("[{}]"), "aliases"),
    "merges": (bomb("{{<<: [{}]}}"), "aliases"),
    "an alias to itself": ("version: &a [*a]", "aliases"),
    "lists": ("[" * 100_000, "nest"),
    "maps": ("{a: " * 100_000, "nest"),
    "base 60": ("version: 1" + ":1" * 200_000, "too long"),
    "digits": ("version: 0x" + "f" * 5000, "too long"),
    "date": ("title: 2024-13-45", "month"),
    "bool": ("title: !!bool maybe", "tag"),
    "timestamp": ("title: !!timestamp x", "tag"),
    "half a character": ("title: \ud800", "surrogate"),
}


@pytest.mark.parametrize("read", [SemanticModel.from_yaml, read_cases])
@pytest.mark.parametrize("kind", BAD_YAML)
def test_bad_yaml_is_refused_quickly(read, kind):
    (text, cause), started = BAD_YAML[kind], time.process_time()
    with pytest.raises(BadData, match=cause):
        read(text)
    assert time.process_time() - started < 1


def test_a_model_may_still_use_an_alias():
    text = bundled_model("retailer").to_yaml().replace("name: retailer", "name: &own retailer", 1)
    assert SemanticModel.from_yaml(text.replace("title: Made-up retailer", "title: *own")).title == "retailer"


@pytest.mark.parametrize("text", ["before 1900", "after 2199"])
def test_a_period_stays_within_the_years_that_its_code_can_name(shop, text):
    with pytest.raises(ValueError, match="1900 to 2199"):
        parse_period(text, shop.dataset.calendar())
    assert "1900 to 2199" in shop.ask(f"revenue {text}").text


def test_a_period_may_be_a_part_of_only_a_few_others(shop):
    calendar = shop.dataset.calendar()
    assert parse_period("first month of the last quarter of 2024", calendar).code == "2024-10"
    with pytest.raises(ValueError, match="at most 5"):
        parse_period("last 16 months of " * 400 + "2024", calendar)


def test_two_periods_can_follow_a_list_of_the_inactive(shop):
    shop.ask("customers with no sales in 2026")
    assert "2024 to 2025" in shop.ask("and in 2024 and 2025?").reading


def test_a_parquet_file_with_no_columns_is_empty(tmp_path):
    parquet.write_table(pa.table({}), path := tmp_path / "sales.parquet")
    for read in (open_files, read_side_table):
        with pytest.raises(BadData, match="is empty"):
            read(path)


@pytest.mark.parametrize("kind", [pa.float16(), pa.decimal256(60, 2)])
def test_numbers_of_a_type_that_duckdb_lacks_are_read(tmp_path, kind):
    table = pa.table({"Date": ["2024-01-15"] * 2, "Sales": pa.array([1.5, 2.25]).cast(kind)})
    parquet.write_table(table, path := tmp_path / "sales.parquet")
    assert total(path) == 3.75


def test_a_workbook_with_a_garbled_stream_is_damaged(tmp_path):
    path = workbook(tmp_path, STORE)
    content = bytearray(path.read_bytes())
    at = content.index(b"sheet1.xml") + len(b"sheet1.xml")
    content[at : at + 8] = b"\xff" * 8
    path.write_bytes(content)
    with pytest.raises(BadData, match="damaged"):
        open_files(path)


@pytest.mark.parametrize("garbled", [b"N\xffrth", b"\xf0orth"])
def test_a_parquet_file_whose_text_is_not_utf8_is_damaged(tmp_path, garbled):
    table = pa.table({"Date": ["2024-01-15"], "Region": ["North"], "Sales": [1]})
    parquet.write_table(table, path := tmp_path / "sales.parquet", compression="none")
    path.write_bytes(path.read_bytes().replace(b"North", garbled))
    with pytest.raises(BadData, match="damaged"):
        open_files(path)


@pytest.mark.parametrize("question", ["without making a profit column chart", "left out revenue", "excluded"])
def test_an_exclusion_with_nothing_before_it(shop, question):
    assert shop.ask(question).status in ("clarify", "not_understood")


def test_without_does_not_reach_back_as_left_out_does(shop):
    assert "excluding Kitchen" not in shop.ask("revenue for Kitchen without").text
    assert "excluding Kitchen" in shop.ask("revenue with Kitchen left out").text


def test_a_ranking_is_explained_by_the_first_of_two_metrics(shop):
    answer = shop.call("explain_change", metrics=["units", "orders"], splits="region", assumes="highest")
    assert answer.reading.startswith("What makes up the gap in units")


def test_the_compared_members_choose_the_table_when_no_metric_is_named(aw, adventureworks):
    vendors = list(adventureworks.members("vendor")[:2])
    answer = aw.call("explain_change", splits="product", between={"vendor": vendors})
    assert answer.reading.startswith("What makes up the gap in purchase spend")
