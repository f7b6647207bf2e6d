"""A review that is pinned in March and moved to April, against SQL that shares nothing with the product."""

import csv
import io
import json
import random
from datetime import date, timedelta

import duckdb
import pytest
from pptx import Presentation
from python_calamine import CalamineWorkbook
from typer.testing import CliRunner

from analyst import Analyst
from analyst.cli import app

QUESTIONS = (
    "Revenue, orders and units in March 2025 vs March 2024",
    "Revenue by {area} in March 2025 vs February 2025",
    "Revenue year to date as of March 2025 vs last year",
    "Revenue by category in Q1 2025",
    "Revenue by month for the 12 months ending March 2025",
    "Top 5 products by units in March 2025",
    "Average order value by {area} in March 2025",
    "Why did revenue change in March 2025?",
    "Revenue by category in 2024",
    "Revenue by quarter",
)
APRIL, MARCH = "day between '2025-04-01' and '2025-04-30'", "day between '2025-03-01' and '2025-03-31'"


def expected(lines, only="true"):
    """The main table of each tile, in April."""

    def rows(select, where="true", rest=""):
        return lines.sql(f"select {select} from lines where {only} and {where} {rest}").fetchall()

    def compared(figure, before, after):
        then, now = (f"coalesce({figure} filter ({days}), 0)" for days in (before, after))
        return f"{then}, {now}, {now} - {then}, 100 * ({now} - {then}) / {then}"

    last_april = APRIL.replace("2025", "2024")
    figures = ("sum(revenue)", "count(distinct order_id)", "sum(units)")
    so_far = "day between '2025-01-01' and '2025-04-30'"
    return [
        [rows(compared(figure, last_april, APRIL))[0] for figure in figures],
        rows(f"area, {compared('sum(revenue)', MARCH, APRIL)}", rest="group by 1"),
        rows(compared("sum(revenue)", so_far.replace("2025", "2024"), so_far)),
        rows("category, sum(revenue)", APRIL, "group by 1"),
        rows("strftime(day, '%Y-%m'), sum(revenue)", "day between '2024-05-01' and '2025-04-30'", "group by 1"),
        rows("product, sum(units)", APRIL, "group by 1 order by 2 desc, 1 limit 5"),
        rows("area, sum(revenue) / count(distinct order_id)", APRIL, "group by 1"),
        rows(compared("sum(revenue)", MARCH, APRIL)),
        rows("category, sum(revenue)", "year(day) = 2024", "group by 1"),
        rows("year(day) || '-Q' || quarter(day), sum(revenue)", "day <= '2025-04-30'", "group by 1"),
    ]


def rounded(rows):
    return sorted(tuple(cell if isinstance(cell, str) else round(float(cell), 2) for cell in row) for row in rows)


def assert_equal(tiles, wanted):
    found = [tile["tables"][0]["rows"] for tile in tiles]
    found[0], found[2] = ([row[-4:] for row in found[place]] for place in (0, 2))
    *drivers, total = found[7]
    found[7] = [[*total[-4:-1], 100 * total[-2] / total[-4]]]
    assert sum(row[-2] for row in drivers) == pytest.approx(total[-2])
    assert list(map(rounded, found)) == list(map(rounded, wanted))


def run(*arguments):
    result = CliRunner().invoke(app, list(map(str, arguments)))
    assert result.exit_code == 0, result.output
    return result.stdout


def pin_the_review(data, area, title):
    for question in QUESTIONS:
        analyst = Analyst(data, planner="builtin")
        assert analyst.ask(question.format(area=area)).status == "answered", question
        assert analyst.ask(f"Add this to my {title}").status == "answered"


def tiles_of(title, data, *options):
    return json.loads(run("report", title, "--data", data, "--json", *options))["tiles"]


@pytest.fixture(scope="module")
def aw_lines(adventureworks_dir):
    lines = duckdb.connect()
    for name in (
        "SalesOrderHeader",
        "SalesOrderDetail",
        "SalesTerritory",
        "Product",
        "ProductSubcategory",
        "ProductCategory",
    ):
        with (adventureworks_dir / f"{name}.csv").open("rb") as file:
            names = [f"c{place}" for place in range(file.readline().count(b"\t") + 1)]
        lines.read_csv(str(adventureworks_dir / f"{name}.csv"), sep="\t", header=False, names=names).create(name)
    lines.sql("""
        create table lines as
        select h.c2::date as day, h.c0 as order_id, t.c1 as area, t.c3 as continent, c.c1 as category, p.c1 as product,
            d.c3 as units, d.c8 as revenue
        from SalesOrderDetail d join SalesOrderHeader h using (c0) join SalesTerritory t on t.c0 = h.c12
        join Product p on p.c0 = d.c4 join ProductSubcategory s on s.c0 = p.c18 join ProductCategory c on c.c0 = s.c1
    """)
    return lines


def test_adventureworks_moves_to_april_and_to_europe(adventureworks, aw_lines, tmp_path):
    pin_the_review("adventureworks", "territory", "April review")
    in_april = ("april-review", "adventureworks", "--month", "2025-04")
    wanted = expected(aw_lines)
    assert_equal(tiles_of(*in_april, "--out", tmp_path / "a.pptx", "--out", tmp_path / "a.xlsx"), wanted)
    assert_equal(tiles_of(*in_april, "--slice", "Europe"), expected(aw_lines, "continent = 'Europe'"))

    book = CalamineWorkbook.from_filelike(io.BytesIO((tmp_path / "a.xlsx").read_bytes()))
    assert rounded(book.get_sheet_by_index(2).to_python()[1:11]) == rounded(wanted[1])
    by_area = list(Presentation(tmp_path / "a.pptx").slides)[3]
    [plot] = [shape.chart.plots[0] for shape in by_area.shapes if shape.has_chart]
    drawn = zip(plot.categories, *(series.values for series in plot.series), strict=True)
    assert rounded(drawn) == rounded(row[:3] for row in wanted[1])


def write_sales(path, first, last, seed):
    pick, rows = random.Random(seed), []
    for day in (first + timedelta(number) for number in range((last - first).days + 1)):
        for order in range(4):
            region = pick.choice(["North", "South", "East"])
            for product in pick.sample(range(9), 2):
                category, units = ("Tools", "Paint", "Timber")[product % 3], pick.randint(1, 40)
                rows.append((day, f"{day:%y%m%d}{order}", region, category, f"Item {product}", units, units * 7.25))
    with path.open("w", newline="") as file:
        csv.writer(file).writerows([("date", "order_id", "region", "category", "product", "units", "revenue"), *rows])
    return path


def test_an_imported_data_set_moves_to_the_month_that_an_update_adds(tmp_path):
    first = write_sales(tmp_path / "1.csv", date(2024, 1, 1), date(2025, 3, 31), seed=1)
    run("import", first, "--name", "yard")
    pin_the_review("yard", "region", "monthly report")
    assert "March 2025" in tiles_of("monthly report", "yard", "--month", "latest")[0]["reading"]
    later = write_sales(tmp_path / "2.csv", date(2025, 4, 1), date(2025, 4, 30), seed=2)
    run("import", later, "--name", "yard", "--extend", "--yes")

    lines = duckdb.connect()
    lines.sql(f"create table lines as select date as day, region as area, * from read_csv('{tmp_path}/?.csv')")
    assert_equal(tiles_of("monthly report", "yard", "--month", "latest"), expected(lines))
    assert_equal(
        tiles_of("monthly report", "yard", "--month", "latest", "--slice", "East"), expected(lines, "area = 'East'")
    )
