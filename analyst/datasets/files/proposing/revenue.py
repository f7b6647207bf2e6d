"""Choose a table's revenue: a column that holds each row's total, or else quantity times price."""

from dataclasses import replace
from itertools import permutations

from analyst.datasets.files.headers import plain, says, vocabulary
from analyst.datasets.files.proposing.amounts import Amount, summed
from analyst.datasets.files.proposing.kinds import less_refunds
from analyst.datasets.files.proposing.pricing import Pricing
from analyst.datasets.files.proposing.survey import Column, Survey
from analyst.datasets.files.sql import literal, values
from analyst.datasets.files.wording import cited

MAX_COMPARED = 6  # totals that are compared with one another


def find_revenue(pricing: Pricing) -> Amount | None:
    survey = pricing.survey
    totals = [column for column in pricing.totals if column not in (pricing.units, pricing.price)]
    totals = [column for column in totals if not _totals_something_else(pricing, column)]
    revenue = _from_lines(pricing, totals) or (summed(survey, totals[0]) if totals else _last_resort(pricing))
    if revenue:
        return less_refunds(survey, _signed(survey, revenue))
    for column in survey.ranked(survey.labels, "numbers", "revenue"):
        survey.doubts[column] = f"The column {cited(column.name)} holds text such as {cited(column.low)}."
    return None


def _from_lines(pricing: Pricing, totals: list[Column]) -> Amount | None:
    survey = pricing.survey
    by_line = [column for column in totals if not _is_for_whole_order(pricing, column)]
    if chosen := _best_total(pricing, by_line) if by_line else _unnamed_total(pricing):
        return summed(survey, chosen, _what_it_includes(pricing, chosen))
    if pricing.price and _price_is_total(pricing):
        return summed(survey, pricing.price, "It grows with the quantity, so it is taken as each row's total.")
    return pricing.net


def _last_resort(pricing: Pricing) -> Amount | None:
    survey, price = pricing.survey, pricing.price
    if price and " per " in plain(price.name):
        survey.doubts[price] = f"No column says how many were sold at {cited(price.name)}."
        return None
    if price:
        return summed(survey, price, "There is no quantity, so each row counts as one sale.")
    if survey.label("payment") and (paid := survey.own_number("paid")):
        return summed(survey, paid, "With a payment method and no price, it is taken as what was paid.")
    others = (column for column in survey.summable if column != pricing.units)
    unknown = [column for column in others if not says(column.name, "rate", "not_takings", "not_money")]
    if len(unknown) == 1:
        return summed(survey, unknown[0], "It is the only column of amounts.")
    return _before_tax(survey, unknown[:MAX_COMPARED])


def _before_tax(survey: Survey, columns: list[Column]) -> Amount | None:
    """Under headers that we cannot read, revenue is the column that makes another when tax is added."""
    tax = survey.own_number("tax")
    for net, gross in permutations(columns, 2):
        if tax and tax.high > 0 and tax not in (net, gross) and survey.equal(gross.sql, f"{net.sql} + {tax.sql}"):
            return summed(survey, net, f"With {cited(tax.name)}, it makes {cited(gross.name)}.")
    return None


def _totals_something_else(pricing: Pricing, column: Column) -> bool:
    """A header such as "Total Bags" names revenue only if the column is near quantity times price."""
    if not (pricing.gross and says(column.name, "vague")):
        return False
    return not pricing.survey.value(f"median({column.sql} / nullif({pricing.gross}, 0)) BETWEEN 0.6 AND 1.5")


def _is_for_whole_order(pricing: Pricing, column: Column) -> bool:
    """Repeated on an order's lines or given on its first alone, so that it cannot be split by product."""
    survey, order = pricing.survey, pricing.survey.order
    if column in survey.per_order:
        return True
    if not (order and pricing.price and column.filled < pricing.price.filled):
        return False
    return survey.is_once_an_order(column) and survey.value(f"count(DISTINCT {order.sql})") == column.filled


def _best_total(pricing: Pricing, totals: list[Column]) -> Column:
    """The best-named column, unless another is the same after discount, or before tax, freight or a seller's fees."""
    survey, (best, *others) = pricing.survey, totals[:MAX_COMPARED]
    extras = [f"coalesce({column.sql}, 0)" for column in map(survey.own_number, ("tax", "freight")) if column]
    better = [f"{best.sql} - {extra}" for extra in {*extras, " - ".join(extras)} if extra]
    better += pricing.discounted(best.sql).values()
    if says(best.name, "net") and (fees := survey.own_number("fees")):
        better.append(f"{best.sql} + abs(coalesce({fees.sql}, 0))")
    for other in others:
        if not survey.equal(best.sql, other.sql) and any(survey.equal(other.sql, formula) for formula in better):
            return _best_total(pricing, [other, *(column for column in others if column != other)])
    return best


def _unnamed_total(pricing: Pricing) -> Column | None:
    """A column that is quantity times price less any discount, whatever it is called."""
    if not pricing.gross:
        return None
    survey, factors = pricing.survey, (pricing.units, pricing.price)
    others = [column for column in survey.summable if column not in factors and not says(column.name, "not_takings")]
    formulas = pricing.discounted(pricing.gross).values() or [pricing.gross]
    return next((column for formula in formulas for column in others if survey.equal(column.sql, formula)), None)


def _price_is_total(pricing: Pricing) -> bool:
    """Whether price over quantity, and not price itself, is what stays the same from row to row of a product."""
    survey, units, price = pricing.survey, pricing.units, pricing.price
    if not (units and price):
        return False
    product = survey.label("product") or survey.label("category")
    kind, each = product.sql if product else "0", f"round({price.sql} / {units.sql}, 2)"
    # A low price over a large quantity also gives few values, but only because they are rounded.
    is_exact = f"abs({each} * {units.sql} - {price.sql}) <= 0.01 * abs({price.sql})"
    prices, per_unit = survey.row(f"count(DISTINCT ({kind}, {price.sql})), count(DISTINCT ({kind}, {each}))")
    return bool(per_unit <= prices / 2 and survey.value(f"avg(coalesce({is_exact}, false)::int) > 0.8"))


def _what_it_includes(pricing: Pricing, column: Column) -> str:
    survey, gross, tax = pricing.survey, pricing.gross, pricing.survey.own_number("tax")
    if not (gross and pricing.net) or survey.equal(column.sql, pricing.net.formula):
        return ""
    untaxed = (gross, *pricing.discounted(gross).values())
    if tax and any(survey.equal(column.sql, f"{amount} + {tax.sql}") for amount in untaxed):
        return f"It includes {cited(tax.name)}."
    if pricing.discount and survey.equal(column.sql, gross):
        return f"It is before {cited(pricing.discount.name)}."
    return ""


def _signed(survey: Survey, revenue: Amount) -> Amount:
    """A ledger may give every amount unsigned, and its side in a column of its own. The smaller side reverses sales."""
    side = survey.label("side")
    if not side or survey.value(f"bool_or(({revenue.formula}) < 0)"):
        return revenue
    each_side = f"SELECT {side.sql}::text FROM {survey.table} WHERE {side.sql} IS NOT NULL GROUP BY 1"
    sides = values(survey.connection, f"{each_side} ORDER BY sum({revenue.formula}) DESC, 1 LIMIT 3")
    if sorted(map(str.lower, sides)) not in vocabulary()["ledger_sides"]:
        return revenue
    remark = f"Rows whose {cited(side.name)} is {cited(sides[1])} are subtracted. {revenue.remark}".strip()
    sign = f"CASE WHEN {side.sql} = {literal(sides[1])} THEN -1 ELSE 1 END"
    return replace(revenue, formula=f"({revenue.formula}) * {sign}", remark=remark)
