"""Charts and exports, judged by what Vega draws and by what a spreadsheet reads."""

import csv
import io
import zipfile
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st
from python_calamine import CalamineWorkbook

from analyst.answers.answer import ESTIMATE_LABEL, Answer
from analyst.answers.charts.images import chart_image, chart_image_from_child, labelled_charts
from analyst.answers.charts.vega import chart_spec
from analyst.answers.exports import answer_excel, table_csv
from analyst.answers.tables import Chart, Column, Table

NAME, MONEY = Column("name", "Name"), Column("value", "Value", "money")
FORMULAS = ["=1+1", "+SUM(A1)", "-2+3", "@cmd", " =1", "{=A1}", "http://localhost/"]


def words(chart, currency="USD"):
    drawn = ElementTree.fromstring(chart_image(chart, currency, "svg"))
    texts = (node for node in drawn.iter("{http://www.w3.org/2000/svg}text") if node.get("opacity") != "0")
    return [text for node in texts if (text := " ".join(node.itertext()))]


def chart_of(kind, rows, columns=(NAME, MONEY), **options):
    return Chart(kind, Table(columns, rows), columns[0].name, ("value",), **options)


def test_bars_are_labelled_in_the_order_of_the_table():
    drawn = words(chart_of("bar", [("West", 9_121_931.65), ("East", -40_151.0)]))
    assert drawn == ["West", "East", "$9.12M", "-$40,151"]


def test_a_long_ranking_is_trimmed_says_so_and_keeps_its_losses():
    drawn = words(chart_of("bar", [(f"P{n}", 100.0 - n) for n in range(200)]))
    assert {"P0", "P9", "P195", "P199"} <= set(drawn)
    assert "P10" not in drawn
    assert "Showing the first 10 and the last 5 of 200. The table has the rest." in drawn


def test_two_members_with_one_name_keep_a_bar_each():
    assert words(chart_of("bar", [("Ann Lee", 5000.0), ("Ann Lee", 3000.0)]))[:2] == ["Ann Lee", "Ann Lee (2)"]


def test_periods_are_labelled_for_people_and_incomplete_ones_marked():
    months = [("2025-03", 60.0), ("2025-02", 10.0), ("2025-04", 1.0)]
    chart = chart_of("line", months, (Column("period", "Month", "period"), MONEY), incomplete=("2025-04",))
    drawn = words(chart)
    assert [word for word in drawn if "2025" in word] == ["Feb 2025", "Mar 2025", "Apr 2025*"]
    assert any(word.startswith("* Incomplete") for word in drawn)


def test_each_line_is_named(shop):
    [chart] = shop.call("query_metric", splits=["region"], grain="month").charts
    assert {"North", "South", "East", "West"} <= set(words(chart, "GBP"))


def test_small_parts_are_gathered_so_that_the_whole_stays_whole():
    drawn = words(chart_of("parts", [(f"P{n}", 1000.0) for n in range(10)]))
    assert any(" ".join(word.split()) == "30.0% 3 others ($3,000)" for word in drawn)


def test_a_negative_part_turns_a_ring_into_bars():
    assert any("Drawn as bars" in word for word in words(chart_of("parts", [("A", 5.0), ("B", -2.0)])))


def test_a_waterfall_signs_its_steps_and_owns_up_to_a_cut_axis():
    drawn = words(
        chart_of("waterfall", [("2023", 900_000.0), ("Price", 9000.0), ("Mix", -4000.0), ("2024", 905_000.0)])
    )
    assert {"$900,000", "+$9,000", "-$4,000", "$905,000"} <= set(drawn)
    assert any("do not start at zero" in word for word in drawn)


def test_two_units_never_share_an_axis():
    table = Table((NAME, MONEY, Column("rate", "Rate", "percent")), [("A", 5000.0, 12.0), ("B", 3000.0, 9.0)])
    chart = Chart("bar", table, "name", ("value", "rate"))
    assert len(chart_spec(chart, "USD")["vconcat"]) == 2
    assert {"$5,000", "12.0%"} <= set(words(chart))


@pytest.mark.parametrize("kind", ["bar", "line", "parts", "waterfall"])
def test_odd_names_stay_text(kind):
    columns = (Column("a.b['c']", "A"), MONEY)
    names = ["<b>x</b>", "'); alert('", "datum.value"]
    drawn = words(chart_of(kind, [(name, 2.0) for name in names], columns))
    assert all(any(name in word for word in drawn) for name in names)


@given(
    st.sampled_from(["bar", "line", "parts", "waterfall", "band"]),
    st.lists(st.tuples(st.none() | st.text(max_size=3), st.none() | st.floats(-1e15, 1e15)), max_size=20),
)
def test_no_chart_holds_a_figure_that_its_table_lacks(kind, rows):
    records = chart_spec(chart_of(kind, rows), None)["data"]["values"]
    assert all(record["value"] == rows[record["row"]][1] for record in records if record["row"] >= 0)


def test_an_estimate_is_labelled_in_every_export(shop):
    answer = shop.call("forecast")
    assert any(ESTIMATE_LABEL in word for word in words(labelled_charts(answer)[0], "GBP"))
    assert ESTIMATE_LABEL in table_csv(answer.tables[0], answer.warning).decode()
    assert ESTIMATE_LABEL in sheets(answer)["Table"][0]


def test_the_app_and_the_api_draw_the_same_png_of_a_long_series(shop):
    [chart] = shop.call("query_metric", grain="day", splits="region").charts
    drawn = chart_image_from_child(chart, "GBP", "png")
    assert drawn.startswith(b"\x89PNG")
    assert drawn == chart_image(chart, "GBP", "png")


def sheets(answer):
    book = CalamineWorkbook.from_filelike(io.BytesIO(answer_excel(answer)))
    return {name: book.get_sheet_by_name(name, load_merged_cells=False).to_python() for name in book.sheet_names}


def test_excel_holds_the_table_the_reading_the_notes_and_the_queries(shop, retailer):
    answer = shop.call("query_metric", splits=["region"], period="2026")
    found = sheets(answer)
    expected = retailer.engine.run("SELECT region, sum(revenue) FROM sales WHERE year(date) = 2026 GROUP BY 1").rows
    assert dict(found["Table"][1:]) == pytest.approx(dict(expected))
    assert ["Read as", answer.reading] in found["Reading"]
    assert ["Note", answer.notes[0]] in found["Reading"]
    assert found["Queries"] == [[query["tool"], query["text"]] for query in answer.to_dict()["queries"]]


def test_formulas_stay_text_in_excel():
    table = Table((Column("name", "=A1"), MONEY), [(text, -1.5) for text in FORMULAS])
    answer = Answer(headline="=2+2", tables=(table,))
    assert sheets(answer)["Table"] == [["=A1", "Value"], *([text, -1.5] for text in FORMULAS)]
    with zipfile.ZipFile(io.BytesIO(answer_excel(answer))) as parts:
        content = b"".join(parts.read(name) for name in parts.namelist() if "worksheets" in name)
    assert b"<f" not in content
    assert b"hyperlink" not in content


def test_formulas_stay_text_in_csv_and_negative_numbers_stay_numbers():
    table = Table((Column("name", "=A1"), MONEY), [(text, -1.5) for text in FORMULAS[:5]])
    rows = list(csv.reader(io.StringIO(table_csv(table).decode("utf-8-sig"))))
    assert rows == [["'=A1", "Value"], *([f"'{text}", "-1.5"] for text in FORMULAS[:5])]
