"""Which currencies a table's rows are in, and which of its amounts that makes unfit to add up."""

import re
from collections.abc import Mapping

from analyst.datasets.files.choices import sole
from analyst.datasets.files.currency_signs import as_code, header_currencies, may_mean, named_currencies
from analyst.datasets.files.headers import currency_codes, rank, says, vocabulary
from analyst.datasets.files.sql import literal
from analyst.datasets.proposing.survey import Column, Survey


def row_currency(survey: Survey) -> str | None:
    """SQL for each row's currency, from a column that is headed so or that holds nothing but currency codes."""
    of_cost = _cost_currency(survey)
    own = [column for column in survey.labels if column.name not in survey.joined and column != of_cost]
    column = survey.label("currency", own) or next((column for column in own if _holds_codes(survey, column)), None)
    return as_code(f"{column.sql}::text") if column else None


def _cost_currency(survey: Survey) -> Column | None:
    """With no cost beside it, it can only be the currency of the other amounts."""
    patterns = [*vocabulary()["numbers"]["cost"], *vocabulary()["numbers"]["unit_cost"]]
    has_cost = any(rank(name, patterns) is not None for name in survey.types)
    return survey.label("cost_currency") if has_cost else None


def _holds_codes(survey: Survey, column: Column) -> bool:
    if not {str(column.low).upper(), str(column.high).upper()} <= {*currency_codes()}:
        return False
    return bool(survey.value(f"bool_and(upper({column.sql}) IN {currency_codes()})"))


def rows_by_currency(survey: Survey) -> dict[str, int]:
    """The commonest first."""
    return _rows_by(survey, code) if (code := row_currency(survey)) else {}


def _rows_by(survey: Survey, code: str) -> dict[str, int]:
    counts = survey.connection.execute(
        f"SELECT code, count(*) FROM (SELECT {code} AS code FROM {survey.table})"
        f" WHERE NOT regexp_full_match(code, {literal('(?i)' + vocabulary()['no_value'])})"
        " GROUP BY 1 ORDER BY 2 DESC, 1"
    )
    return dict(counts.fetchall())


def unconverted(survey: Survey) -> list[Column]:
    """The amounts that are in each row's own currency, where the rows have several."""
    if len(rows_by_currency(survey)) < 2:
        return []
    amounts = [column for column in survey.numbers if _is_money(column.name)]
    return [column for column in amounts if not (says(column.name, "converted") or named_currencies(column.name))]


def foreign(survey: Survey, sales: Column, signs: Mapping[str, str]) -> dict[Column, str]:
    """The columns that are in another currency than `sales`, each with its own. `signs` are those of their cells."""

    def sign(column: Column) -> str | None:
        return signs.get(column.name) or sole(header_currencies(column.name))

    of_rows = sole(rows_by_currency(survey))
    home = sole(named_currencies(sales.name)) or of_rows or sign(sales)
    found = _foreign_costs(survey, sales, home)
    if not home:
        return found
    for column in survey.numbers:
        named, shown = sole(named_currencies(column.name)), sign(column)
        if shown and not named and (may_mean(shown, home) or shown == sign(sales)):
            continue
        code = named or shown or (of_rows if _is_money(column.name) else None)
        if code and code != home and column != sales:
            found[column] = code
    return found


def _foreign_costs(survey: Survey, sales: Column, home: str | None) -> dict[Column, str]:
    """By a column that gives the cost's own currency."""
    label = _cost_currency(survey)
    codes = _rows_by(survey, as_code(f"{label.sql}::text")) if label else {}
    if codes.keys() <= {home or sole(codes)}:
        return {}
    costs = [column for role in ("cost", "unit_cost") for column in survey.ranked(survey.numbers, "numbers", role)]
    return {cost: " and ".join(codes) for cost in costs if cost != sales and not named_currencies(cost.name)}


def has_converted_revenue(survey: Survey) -> bool:
    money = [column for column in survey.numbers if _is_money(column.name) and not says(column.name, "not_takings")]
    totals = [column for column in money if says(column.name, "takings")]
    return bool({*(totals or money)} - {*unconverted(survey)})


def _is_money(header: str) -> bool:
    return says(header, "amount", "takings") and not says(header, "percent", "count")


def model_currency(survey: Survey, source: str, from_signs: str | None) -> str | None:
    """From the main metric's `source`, the rows, the cells' signs or any header: the first to name any."""
    found = (
        named_currencies(source)
        or set(rows_by_currency(survey))
        or {from_signs} - {None}
        or {code for column in survey.numbers for code in header_currencies(column.name)}
    )
    return next((code for code in found if len(found) == 1 and re.fullmatch("[A-Z]{3}", code or "")), None)
