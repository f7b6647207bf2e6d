"""The one business, as different systems would keep it. Each gives its tables by title, with the headers first."""

from datetime import date, timedelta

from tests.related.business import (
    CATEGORIES,
    COUNTRIES,
    CUSTOMERS,
    LINES,
    ORDERS,
    PAYMENTS,
    PRODUCTS,
    SHIPPERS,
    STAFF,
    SUPPLIERS,
    table,
)

EDITED = "2025-02-15 04:34:33"


def trader():
    """Three tables have a country, two have a unit price, and the key to the shippers does not name them."""
    return {
        "Order Details": table(
            "OrderID, ProductID, UnitPrice, Quantity", LINES, lambda r: (r.order.id, r.product.id, r.price, r.units)
        ),
        "Orders": table(
            "OrderID, CustomerID, EmployeeID, OrderDate, ShippedDate, ShipVia, Freight",
            ORDERS,
            lambda r: (r.id, f"C{r.customer.id}", r.rep.id, r.day, r.day + timedelta(20), r.shipper.id, r.freight),
        ),
        "Customers": table(
            "CustomerID, CompanyName, ContactName, Country, Phone",
            CUSTOMERS,
            lambda r: (f"C{r.id}", r.name, f"Contact {r.id}", r.country.name, "555"),
        ),
        "Employees": table(
            "EmployeeID, LastName, FirstName, Title, HireDate, Country, ReportsTo",
            STAFF,
            lambda r: (r.id, r.last, r.first, "Rep", date(2020, 1, 20), r.country.name, 1),
        ),
        "Products": table(
            "ProductID, ProductName, SupplierID, CategoryID, UnitPrice, UnitsInStock",
            PRODUCTS,
            lambda r: (r.id, r.name, r.supplier.id, r.category.id, r.price, r.stock),
        ),
        "Categories": table(
            "CategoryID, CategoryName, Description", CATEGORIES, lambda r: (r.id, r.name, f"All {r.name}")
        ),
        "Suppliers": table("SupplierID, CompanyName, Country", SUPPLIERS, lambda r: (r.id, r.name, r.country.name)),
        "Shippers": table("ShipperID, CompanyName", SHIPPERS, lambda r: (r.id, r.name)),
    }


def web_framework():
    """Every key is headed id, every name is headed name, and every table has the time that its rows were made."""
    return {
        "orders": table(
            "id, user_id, state, shipping, total, created_at",
            ORDERS,
            lambda r: (r.id, r.customer.id, "complete", r.freight, r.amount + r.freight, r.day),
        ),
        "line_items": table(
            "id, order_id, product_id, quantity, price, created_at",
            LINES,
            lambda r: (r.id, r.order.id, r.product.id, r.units, r.price, r.order.day - timedelta(9)),
        ),
        "users": table(
            "id, name, country_id, encrypted_password, created_at",
            CUSTOMERS,
            lambda r: (r.id, r.name, r.country.id, "x", r.since),
        ),
        "products": table(
            "id, name, category_id, price, cost_price, created_at",
            PRODUCTS,
            lambda r: (r.id, r.name, r.category.id, r.price, r.cost, EDITED),
        ),
        "categories": table("id, name", CATEGORIES, lambda r: (r.id, r.name)),
        "countries": table("id, name", COUNTRIES, lambda r: (r.id, r.name)),
        "payments": table(
            "id, order_id, method, amount, created_at",
            PAYMENTS,
            lambda r: (r.id, r.order.id, r.method, r.amount, r.day),
        ),
        "schema_migrations": [["version", "applied_at"], ["001", EDITED]],
    }


def music_shop():
    """What is sold is no "product", and the salesperson is the customer's."""
    return {
        "Invoice": table(
            "InvoiceId, CustomerId, InvoiceDate, BillingCity, Total",
            ORDERS,
            lambda r: (r.id, r.customer.id, r.day, "Oslo", r.amount),
        ),
        "InvoiceLine": table(
            "InvoiceLineId, InvoiceId, TrackId, UnitPrice, Quantity",
            LINES,
            lambda r: (r.id, r.order.id, r.product.id, r.price, r.units),
        ),
        "Track": table(
            "TrackId, Name, CategoryId, Milliseconds, UnitPrice",
            PRODUCTS,
            lambda r: (r.id, r.name, r.category.id, 1000 * r.id, r.price),
        ),
        "Category": table("CategoryId, Name", CATEGORIES, lambda r: (r.id, r.name)),
        "Customer": table(
            "CustomerId, FirstName, LastName, Company, Country, SupportRepId",
            CUSTOMERS,
            lambda r: (r.id, *r.name.split(), None, r.country.name, r.rep.id),
        ),
        "Employee": table(
            "EmployeeId, LastName, FirstName, Title, BirthDate, Country",
            STAFF,
            lambda r: (r.id, r.last, r.first, "Agent", date(1980, 1, 20), r.country.name),
        ),
        "Playlist": table("PlaylistId, Name", SHIPPERS, lambda r: (r.id, r.name)),
        "PlaylistTrack": table("PlaylistId, TrackId", LINES[:20], lambda r: (r.order.shipper.id, r.product.id)),
    }


def hire_shop():
    """The money is in the payments, and the category lies four links away, in a table of pairs."""
    return {
        "payment": table(
            "payment_id, customer_id, staff_id, rental_id, amount, payment_date, last_update",
            LINES,
            lambda r: (r.id, r.order.customer.id, r.order.rep.id, r.id, r.amount, r.order.day, EDITED),
        ),
        "rental": table(
            "rental_id, rental_date, inventory_id, customer_id, return_date, staff_id, last_update",
            LINES,
            lambda r: (
                r.id,
                r.order.day,
                r.product.id * 2 - r.id % 2,
                r.order.customer.id,
                r.order.day + timedelta(5),
                r.order.rep.id,
                EDITED,
            ),
        ),
        "inventory": table("inventory_id, film_id, last_update", range(1, 25), lambda n: (n, (n + 1) // 2, EDITED)),
        "film": table(
            "film_id, title, rental_rate, length, replacement_cost, last_update",
            PRODUCTS,
            lambda r: (r.id, r.name, r.price, 90, r.cost, EDITED),
        ),
        "film_category": table("film_id, category_id, last_update", PRODUCTS, lambda r: (r.id, r.category.id, EDITED)),
        "category": table("category_id, name, last_update", CATEGORIES, lambda r: (r.id, r.name, EDITED)),
        "customer": table(
            "customer_id, first_name, last_name, address_id, active, create_date",
            CUSTOMERS,
            lambda r: (r.id, *r.name.split(), r.id + 4, 1, r.since),
        ),
        "staff": table("staff_id, first_name, last_name, address_id", STAFF, lambda r: (r.id, r.first, r.last, r.id)),
        "address": table(
            "address_id, address, city_id",
            enumerate([*STAFF, *CUSTOMERS], 1),
            lambda r: (r[0], f"{r[0]} High Street", r[1].country.id),
        ),
        "city": table("city_id, city, country_id", COUNTRIES, lambda r: (r.id, f"Town {r.id}", r.id)),
        "country": table("country_id, country", COUNTRIES, lambda r: (r.id, r.name)),
    }


def marketplace():
    """A row for each unit, a new customer for each order, and payments that have no date of their own."""
    units = [(line, unit) for line in LINES for unit in range(line.units)]
    return {
        "bazaar_orders_dataset": table(
            "order_id, customer_id, order_status, order_purchase_timestamp, order_delivered_customer_date",
            ORDERS,
            lambda r: (f"o{r.id:x}", f"k{r.id}", "delivered", f"{r.day} 10:00:00", r.day + timedelta(9)),
        ),
        "bazaar_order_items_dataset": table(
            "order_id, order_item_id, product_id, shipping_limit_date, price",
            units,
            lambda r: (
                f"o{r[0].order.id:x}",
                r[0].place * 10 + r[1],
                r[0].product.name,
                r[0].order.day + timedelta(40),
                r[0].price,
            ),
        ),
        "bazaar_order_payments_dataset": table(
            "order_id, payment_sequential, payment_type, payment_value",
            PAYMENTS,
            lambda r: (f"o{r.order.id:x}", r.id % 2 + 1, r.method, r.amount),
        ),
        "bazaar_order_reviews_dataset": table(
            "review_id, order_id, review_score, review_creation_date",
            ORDERS[::2],
            lambda r: (f"r{r.id}", f"o{r.id:x}", r.id % 5 + 1, r.day + timedelta(12)),
        ),
        "bazaar_customers_dataset": table(
            "customer_id, customer_unique_id, customer_country",
            ORDERS,
            lambda r: (f"k{r.id}", r.customer.name, r.customer.country.name),
        ),
        "bazaar_products_dataset": table(
            "product_id, product_category_name, product_weight_g",
            PRODUCTS,
            lambda r: (r.name, r.category.name, 100 * r.id),
        ),
    }


def star():
    """Dates are keys to a calendar, twice over."""
    days = [date(2024, 1, 1) + timedelta(n) for n in range(366)]
    return {
        "fact_sales": table(
            "order_number, order_date_key, ship_date_key, customer_key, product_key, order_quantity, sales_amount",
            LINES,
            lambda r: (
                f"SO{r.order.id}",
                days.index(r.order.day) + 1,
                days.index(r.order.day) + 30,
                r.order.customer.id,
                r.product.id,
                r.units,
                r.amount,
            ),
        ),
        "dim_date": table(
            "date_key, full_date, month_name, calendar_year",
            enumerate(days, 1),
            lambda r: (r[0], r[1], f"{r[1]:%B}", 2024),
        ),
        "dim_customer": table(
            "customer_key, customer_name, geography_key, yearly_income, date_first_purchase",
            CUSTOMERS,
            lambda r: (r.id, r.name, r.country.id, 5e4, r.since),
        ),
        "dim_geography": table("geography_key, city, country", COUNTRIES, lambda r: (r.id, f"Town {r.id}", r.name)),
        "dim_product": table(
            "product_key, product_name, category, standard_cost, list_price",
            PRODUCTS,
            lambda r: (r.id, r.name, r.category.name, r.cost, r.price),
        ),
    }


def erp():
    """Sales and purchases have tables of one shape, whose lines both say order_id. There are more purchases."""
    heads, lines = (
        "id, name, partner_id, date_order, state, amount_untaxed",
        "id, order_id, product_id, product_uom_qty, price_unit, price_subtotal",
    )
    bought = [(n, line) for n, line in enumerate(LINES * 2, 1)]
    return {
        "sale_order": table(heads, ORDERS, lambda r: (r.id, f"S{r.id:05}", r.customer.id, r.day, "sale", r.amount)),
        "sale_order_line": table(lines, LINES, lambda r: (r.id, r.order.id, r.product.id, r.units, r.price, r.amount)),
        "purchase_order": table(
            heads, ORDERS, lambda r: (r.id, f"P{r.id:05}", 1, r.day - timedelta(11), "purchase", 0)
        ),
        "purchase_order_line": table(
            lines, bought, lambda r: (r[0], r[1].order.id, r[1].product.id, 1, r[1].product.cost, r[1].product.cost)
        ),
        "res_partner": table(
            "id, name, country_id, create_date", CUSTOMERS, lambda r: (r.id, r.name, r.country.id, r.since)
        ),
        "res_country": table("id, name", COUNTRIES, lambda r: (r.id, r.name)),
        "product_product": table(
            "id, name, categ_id, list_price", PRODUCTS, lambda r: (r.id, r.name, r.category.id, r.price)
        ),
        "product_category": table("id, name", CATEGORIES, lambda r: (r.id, r.name)),
    }


def shop_system():
    """Every table has a prefix, and a key starts with id."""
    return {
        "px_orders": table(
            "id_order, id_customer, id_carrier, total_paid, total_shipping, date_add, date_upd",
            ORDERS,
            lambda r: (r.id, r.customer.id, r.shipper.id, r.amount + r.freight, r.freight, r.day, EDITED),
        ),
        "px_order_detail": table(
            "id_order_detail, id_order, product_id, product_quantity, product_price",
            LINES,
            lambda r: (r.id, r.order.id, r.product.id, r.units, r.price),
        ),
        "px_customer": table(
            "id_customer, id_country, firstname, lastname, date_add",
            CUSTOMERS,
            lambda r: (r.id, r.country.id, *r.name.split(), r.since),
        ),
        "px_country": table("id_country, name", COUNTRIES, lambda r: (r.id, r.name)),
        "px_carrier": table("id_carrier, name", SHIPPERS, lambda r: (r.id, r.name)),
        "px_product": table(
            "id_product, id_category_default, price, date_add",
            PRODUCTS,
            lambda r: (r.id, r.category.id, r.price, EDITED),
        ),
        "px_product_lang": table("id_product, name", PRODUCTS, lambda r: (r.id, r.name)),
        "px_category": table("id_category, name", CATEGORIES, lambda r: (r.id, r.name)),
    }


def german():
    return {
        "Rechnungen": table(
            "Rechnungsnummer, Rechnungsdatum, Kundennummer, Versandkosten",
            ORDERS,
            lambda r: (f"R-{r.id}", r.day, 1000 + r.customer.id, r.freight),
        ),
        "Positionen": table(
            "Rechnungsnummer, Artikelnummer, Menge, Einzelpreis",
            LINES,
            lambda r: (f"R-{r.order.id}", r.product.id, r.units, r.price),
        ),
        "Kunden": table("Kundennummer, Name, Land", CUSTOMERS, lambda r: (1000 + r.id, r.name, r.country.name)),
        "Artikel": table(
            "Artikelnummer, Bezeichnung, Warengruppe", PRODUCTS, lambda r: (r.id, r.name, r.category.name)
        ),
    }


def tills():
    """Each shop numbers its own receipts, and only the values show what an article is."""
    return {
        "receipts": table(
            "shop_code, receipt_no, sold_on, buyer",
            ORDERS,
            lambda r: ("AB"[r.id % 2], (r.id + 1) // 2, r.day, r.customer.name),
        ),
        "receipt_rows": table(
            "shop_code, receipt_no, plu, qty, amount",
            LINES,
            lambda r: ("AB"[r.order.id % 2], (r.order.id + 1) // 2, f"X-{r.product.id}", r.units, r.amount),
        ),
        "range": table("barcode, product, category", PRODUCTS, lambda r: (f"X-{r.id}", r.name, r.category.name)),
        "buyers": table("name, country", CUSTOMERS, lambda r: (r.name, r.country.name)),
    }


LAYOUTS = [trader, web_framework, music_shop, hire_shop, marketplace, star, erp, shop_system, german, tills]
