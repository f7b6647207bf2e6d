"""However a company lays out its tables, the figures are those of its business, with no option given."""

import pytest

from analyst import open_files
from tests.files.making import split, total
from tests.related import business, layouts
from tests.related.business import LINES, ORDERS, PAYMENTS, added_up, as_duckdb, as_folder, as_sqlite, as_workbook

FORMS = [as_folder, as_sqlite, as_duckdb, as_workbook]
# Each layout in one form, and the first in all.
CASES = [(layout, FORMS[place % len(FORMS)]) for place, layout in enumerate(layouts.LAYOUTS)]
CASES += [(layouts.trader, form) for form in FORMS[1:]]
REVENUE = sum(line.amount for line in LINES)


@pytest.fixture(scope="module")
def opened(tmp_path_factory):
    datasets = {}

    def open_once(layout, form=None):
        form = form or dict(reversed(CASES))[layout]
        if (layout, form) not in datasets:
            datasets[layout, form] = open_files(form(tmp_path_factory.mktemp("layout"), layout()))
        return datasets[layout, form]

    return open_once


@pytest.mark.parametrize(("layout", "form"), CASES, ids=lambda part: part.__name__)
def test_revenue_by_month_category_and_customer(layout, form, opened):
    data = opened(layout, form)
    assert total(data) == REVENUE
    assert split(data, "month") == added_up(LINES, lambda line: f"{line.order.day:%Y-%m}")
    assert split(data, "category") == added_up(LINES, lambda line: line.product.category.name)
    assert split(data, "customer") == added_up(LINES, lambda line: line.order.customer.name)
    assert split(data, "country") == added_up(LINES, lambda line: line.order.customer.country.name)
    assert total(data, "customers") == len({order.customer.id for order in ORDERS})


@pytest.mark.parametrize("layout", [layouts.trader, layouts.web_framework, layouts.shop_system, layouts.german])
def test_freight_counts_once_and_is_shared_by_the_value_of_the_lines(layout, opened):
    data = opened(layout)
    assert total(data, "orders") == len(ORDERS)
    assert split(data, "customer", "freight") == pytest.approx(
        added_up(ORDERS, lambda o: o.customer.name, lambda o: o.freight)
    )
    shares = added_up(
        LINES, lambda line: line.product.name, lambda line: line.order.freight * line.amount / line.order.amount
    )
    assert split(data, "product", "freight") == pytest.approx(shares)


@pytest.mark.parametrize("layout", [layouts.web_framework, layouts.star])
def test_a_line_takes_its_cost_from_its_product(layout, opened):
    assert total(opened(layout), "margin") == sum(line.amount - line.units * line.product.cost for line in LINES)


def test_payments_are_a_fact_with_dates_of_their_own_and_the_customers_of_their_orders(opened):
    data = opened(layouts.web_framework)
    assert split(data, "month", "payment amount") == added_up(PAYMENTS, lambda paid: f"{paid.day:%Y-%m}")
    assert split(data, "customer", "payment amount") == added_up(PAYMENTS, lambda paid: paid.order.customer.name)
    assert total(data, "number of payments") == len(PAYMENTS)


def test_payments_with_no_date_take_that_of_their_order(opened):
    found = split(opened(layouts.marketplace), "month", "payment amount")
    assert found == added_up(PAYMENTS, lambda paid: f"{paid.order.day:%Y-%m}")


def test_purchases_are_not_revenue(opened):
    data = opened(layouts.erp)
    assert split(data, "product", "spend") == added_up(LINES, lambda x: x.product.name, lambda x: 2 * x.product.cost)


def test_each_list_is_asked_about_by_its_own_name(opened):
    assert split(opened(layouts.trader), "shipper") == added_up(LINES, lambda line: line.order.shipper.name)
    assert split(opened(layouts.trader), "supplier country") == added_up(
        LINES, lambda line: line.product.supplier.country.name
    )
    assert split(opened(layouts.trader), "employee") == added_up(
        LINES, lambda line: f"{line.order.rep.first} {line.order.rep.last}"
    )
    assert split(opened(layouts.music_shop), "track") == added_up(LINES, lambda line: line.product.name)


def test_a_product_that_never_sold_is_known_with_its_numbers(opened):
    data = opened(layouts.trader)
    entity, name = data.model.entities["product"], data.model.dimensions["product"].column
    stock = entity.attributes["units_in_stock"].column
    listed = dict(data.engine.run(f"SELECT {name}, {stock} FROM {entity.table}").rows)
    assert listed == {product.name: product.stock for product in business.PRODUCTS}
    assert "category" in entity.dimensions
