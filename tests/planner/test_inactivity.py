import pytest

from analyst import Analyst, open_files
from tests.files.making import text_file


def column(dataset, sql):
    return [row[0] for row in dataset.engine.run(sql).rows]


def test_bought_in_one_year_but_not_the_next(shop, retailer):
    answer = shop.ask("How many customers bought in 2024 but not in 2025?")
    buyers = "select customer from sales where year(date) = {}"
    lapsed = column(retailer, f"{buyers.format(2024)} except {buyers.format(2025)}")
    assert sorted(answer.tables[0].values("customer")) == sorted(lapsed)
    assert answer.headline.startswith(f"{len(lapsed):,} customers")


@pytest.mark.parametrize(
    "none", ["had no sales in wholesale", "had no wholesale sales", "without any wholesale orders"]
)
def test_a_filter_on_sales_keeps_every_member_in_view(shop, retailer, none):
    answer = shop.ask(f"Products {none} on 6 January 2025")
    sold = "select product from sales where channel = 'Wholesale' and date = '2025-01-06'"
    assert sorted(answer.tables[0].values("product")) == sorted(
        column(retailer, f"select product from sales except {sold}")
    )


def test_a_filter_on_members_narrows_the_list(aw, adventureworks):
    answer = aw.ask("Which bike products had no sales in 2025?")
    bikes = "select product from sales where category = 'Bikes'"
    assert sorted(answer.tables[0].values("product")) == sorted(
        column(adventureworks, f"{bikes} except {bikes} and year(date) = 2025")
    )


def test_nothing_inactive_is_said(shop):
    assert shop.ask("Which regions had no sales in 2025?").headline == "Every region had order lines in 2025."


@pytest.mark.parametrize(
    ("tool", "arguments", "status"),
    [
        ("find_inactive", {"splits": "product", "period": "2019"}, "not_in_data"),
        ("find_inactive", {"splits": "product"}, "error"),
        ("find_inactive", {"period": "2025"}, "error"),
        ("find_slipping", {"period": "2024-01"}, "not_in_data"),
        ("find_slipping", {"metrics": "margin_pct"}, "error"),
    ],
)
def test_what_cannot_be_listed(shop, tool, arguments, status):
    assert shop.call(tool, **arguments).status == status


def test_slipping_accounts_are_judged_before_their_feed_stopped(aw, adventureworks):
    answer = aw.ask("Which resellers are slipping or have stopped ordering?")
    name, salesperson, usual, recent = adventureworks.engine.run(
        """
        select reseller, arg_max(salesperson, date),
               sum(revenue) filter (date between '2023-11-01' and '2024-10-31') * 181 / 366 as usual,
               coalesce(sum(revenue) filter (date >= '2024-11-01'), 0) as recent
        from sales where date <= '2025-04-30' and reseller is not null
        group by 1 having recent < 0.7 * usual and count(distinct date) filter (date < '2024-11-01') >= 3
        order by usual - recent desc limit 1
        """
    ).rows[0]
    table = answer.tables[0]
    assert (table.values("reseller")[0], table.values("salesperson")[0]) == (name, salesperson)
    assert table.values("at_stake")[0] == pytest.approx(usual - recent)
    stopped = [row[table.names.index("last_day")] for row in table.rows if "Stopped" in row]
    assert stopped
    assert max(stopped) < "2024-11-01"
    assert "30 April 2025" in answer.notes[0]


def test_stopped_lists_only_accounts_with_no_recent_order(shop, retailer):
    stopped = shop.ask("Which customers have stopped ordering?").tables[0].values("customer")
    assert stopped
    assert not set(stopped) & set(column(retailer, "select customer from sales where date >= '2026-04-01'"))


@pytest.fixture(scope="module")
def accounts(tmp_path_factory):
    """Ann orders each quarter and Bo did until early 2024. Cy ordered once, in the South, from Eve."""
    quarters = [f"{year}-{month:02}-15" for year in (2023, 2024, 2025) for month in (1, 4, 7, 10)][:10]
    rows = [f"{day},Ann,North,Dan,100" for day in quarters] + [f"{day},Bo,North,Dan,50" for day in quarters[:5]]
    text = "\n".join(["Date,Customer,Region,Salesperson,Sales", *rows, "2023-02-20,Cy,South,Eve,7"])
    return open_files(text_file(tmp_path_factory.mktemp("accounts"), text))


@pytest.mark.parametrize(
    ("turns", "first_column"),
    [
        (["Which customers have stopped ordering?"], ["Bo"]),
        (["Customers with no sales in 2024 or 2025"], ["Cy"]),
        (["Customers who haven't ordered in 90 days"], ["Bo", "Cy"]),
        (["Customers with no orders for over 2 years"], ["Cy"]),
        (["Which salespeople did not sell in the South in 2023?"], ["Dan"]),
        (["Customers with no sales in 2025", "How many of them?"], ["Bo", "Cy"]),
        (["Customers with no sales in 2025", "top 1"], ["Bo"]),
        (["Customers with no sales in 2025", "What was their revenue in 2023?"], [207]),
        (["Top 2 customers", "by year", "in total"], [1250]),
        (["Customers with sales over 100", "How much in total?"], [1250]),
        (["Bottom 2 customers", "How many rows each?"], ["Bo", "Cy"]),
        (["Customers in 2023", "How many were in the North?"], [2]),
        (["What percentage of customers in 2024 were new?"], [0]),
    ],
)
def test_questions_about_who_bought(accounts, turns, first_column):
    analyst = Analyst(accounts, "builtin")
    answer = [analyst.ask(turn) for turn in turns][-1]
    assert [row[0] for row in answer.tables[0].rows] == first_column


def test_why_after_a_ranking_is_about_its_winner(accounts):
    analyst = Analyst(accounts, "builtin")
    analyst.ask("Which customer fell the most in 2024?")
    assert "for Bo" in analyst.ask("Why?").reading


def test_an_account_that_came_back_has_its_true_last_order(tmp_path):
    days = ["2023-01-15", "2023-02-15", "2023-03-15", "2025-05-15"]
    path = text_file(tmp_path, "\n".join(["Date,Customer,Sales", *(f"{day},Ann,10" for day in days)]))
    said = Analyst(path, "builtin").ask("Which customers stopped ordering in 2024?").text
    assert "came back later" in said
    assert "last ordered on 15 May 2025" in said


def test_a_country_comes_before_a_territory_of_the_same_name(tmp_path):
    rows = "2024-01-05,Japan,Japan,5\n2024-01-06,Japan,Singapore,7\n2024-01-07,EMEA,Spain,9"
    answer = Analyst(text_file(tmp_path, f"Date,Territory,Country,Sales\n{rows}"), "builtin").ask("Sales in Japan")
    assert answer.tables[0].rows == [(5,)]
