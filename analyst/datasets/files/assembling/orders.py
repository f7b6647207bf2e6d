"""What the lines of one order share, and the columns that an import works out from its orders."""

from analyst.datasets.files.headers import says
from analyst.datasets.files.sql import Connection, column_types, fill_down, quoted, value
from analyst.datasets.files.wording import cited, counted
from analyst.datasets.proposing.survey import ORDER_NUMBER, ORDER_SHARE, Column, Survey


def complete_orders(connection: Connection, table: str) -> list[str]:
    """Some exports give an order's date and customer, and even its number, on its first line alone."""
    has_gap = " OR ".join(f"{quoted(name)} IS NULL" for name in column_types(connection, table))
    if not value(connection, f"SELECT true FROM {table} WHERE {has_gap} LIMIT 1"):
        return []
    survey = Survey(connection, table)
    if not (survey.order and survey.date):
        return []
    notes = _number_lines(survey, survey.order, survey.date)
    for column in (*survey.dates, *survey.labels):
        if column.filled < survey.rows and not says(column.name, "line_level") and survey.is_once_an_order(column):
            _fill_in(survey, survey.order, column)
    return notes


def _number_lines(survey: Survey, order: Column, date: Column) -> list[str]:
    product, unnumbered = survey.label("product"), survey.rows - order.filled
    if not (product and unnumbered and survey.is_once_an_order(order)):
        return []
    is_further_line = f"{order.sql} IS NULL AND {date.sql} IS NULL AND {product.sql} IS NOT NULL"
    if survey.value(f"count(*) FILTER ({is_further_line})") < unnumbered:
        return []
    fill_down(survey.connection, survey.table, order.sql)
    rows = counted(unnumbered, "row")
    return [f"Took {rows} with no {cited(order.name)} and no date as further lines of the order above."]


def _fill_in(survey: Survey, order: Column, column: Column) -> None:
    table = survey.table
    known = f"SELECT {order.sql} AS id, max({column.sql}) AS value FROM {table} GROUP BY 1"
    survey.connection.execute(
        f"UPDATE {table} SET {column.sql} = known.value FROM ({known}) AS known"
        f" WHERE {table}.{order.sql} = known.id AND {table}.{column.sql} IS NULL"
    )


def derived_columns(survey: Survey, date: Column, is_unsold: str) -> list[str]:
    """SQL for which of its customer's orders a row is in, and for its share of an amount that its order repeats."""
    order, customer, columns = survey.order, survey.customer, []
    if customer and ORDER_NUMBER not in survey.types:
        sequence = f"{date.sql}::date, {order.sql}" if order else f"{date.sql}::date"
        number = f"dense_rank() OVER (PARTITION BY hash({customer.sql}, {is_unsold}) ORDER BY {sequence})"
        columns.append(
            f"CASE WHEN {customer.sql} IS NOT NULL AND NOT ({is_unsold}) THEN {number} END AS {ORDER_NUMBER}"
        )
    if order and survey.per_order and ORDER_SHARE not in survey.types:
        share = f"1 / count(*) OVER (PARTITION BY {order.sql})"
        columns.append(f"CASE WHEN {order.sql} IS NULL THEN 1 ELSE {share} END AS {ORDER_SHARE}")
    return columns
