"""Choose a table's revenue: a column that holds each row's total, or else quantity times price."""

from dataclasses import replace
from itertools import combinations, permutations

from analyst.datasets.files.choices import AS_FOUND, NO_REVENUE
from analyst.datasets.files.headers import plain, rank, says, vocabulary
from analyst.datasets.files.sql import literal, values
from analyst.datasets.files.wording import all_cited, cited
from analyst.datasets.proposing.amounts import Amount, summed
from analyst.datasets.proposing.pricing import Pricing
from analyst.datasets.proposing.rows import kinds_of_row, less_refunds
from analyst.datasets.proposing.survey import Column, Survey
from analyst.errors import BadCall

MAX_COMPARED = 6  # totals that are compared with one another
MAX_EXPLAINING = 8  # columns that are tried as the difference between two totals


def find_revenue(pricing: Pricing) -> Amount | None:
    survey, wanted = pricing.survey, pricing.survey.choices.revenue
    if wanted == NO_REVENUE:
        return None
    revenue = _as_chosen(survey, wanted) if wanted and wanted != AS_FOUND else _found(pricing)
    for column in () if revenue else survey.ranked(survey.labels, "numbers", "revenue"):
        survey.doubts[column] = f"The column {cited(column.name)} holds text such as {cited(column.low)}."
    return revenue and less_refunds(survey, _signed(survey, revenue))


def _as_chosen(survey: Survey, wanted: str) -> Amount:
    by_name = {column.name.casefold(): column for column in survey.summable}
    names = [wanted.casefold()] if wanted.casefold() in by_name else wanted.casefold().split(" + ")
    if not all(name in by_name for name in names):
        amounts_known = all_cited((column.name for column in survey.summable), 12) or "none"
        raise BadCall(f"There is no column of amounts called {cited(wanted)}.", f"There are {amounts_known}.")
    first, *others = amounts = [summed(survey, by_name[name]) for name in names]
    added = " + ".join(f"coalesce({amount.formula}, 0)" for amount in amounts)
    return Amount(added, f"the sum of the columns {all_cited(by_name[n].name for n in names)}") if others else first


def _found(pricing: Pricing) -> Amount | None:
    survey = pricing.survey
    totals = [column for column in pricing.totals if column not in (pricing.units, pricing.price)]
    revenue = _from_lines(pricing, totals) or (summed(survey, totals[0]) if totals else _last_resort(pricing))
    if revenue and not (any(says(column.name, "revenue") for column in totals) or _are_sales(survey)):
        unnamed = revenue.column or pricing.price or survey.numbers[0]
        survey.doubts[unnamed] = f"Nothing says that the rows are sales, so {cited(unnamed.name)} keeps its own name."
        return None
    return revenue


def _are_sales(survey: Survey) -> bool:
    """An amount, a total or a price is revenue only among signs that something was sold."""
    if survey.choices.rows:  # its owner has said which rows are
        return True
    if survey.is_snapshots and not survey.order:
        return False
    if says(survey.title, "not_selling") or any(says(c.name, "not_selling") for c in (*survey.labels, *survey.dates)):
        return False
    if says(survey.title, "revenue", "selling") or any(says(c.name, "revenue", "selling") for c in survey.columns):
        return True
    entry = survey.label("entry")
    is_typed = entry and kinds_of_row(survey, entry).keys() & {"sale", "income", "refund"}
    return bool(is_typed or survey.customer or survey.label("product") or _is_priced(survey))


def _is_priced(survey: Survey) -> bool:
    price = survey.number("price")
    return bool(price and survey.number("units") and plain(price.name) != "rate")


def _from_lines(pricing: Pricing, totals: list[Column]) -> Amount | None:
    survey = pricing.survey
    by_line = [
        column
        for column in totals
        if not (pricing.price or column in survey.per_order) or not survey.is_for_whole_order(column)
    ]
    if chosen := _best_total(pricing, by_line) if by_line else _unnamed_total(pricing):
        revenue = summed(survey, chosen, _what_it_includes(pricing, chosen))
        return replace(revenue, rivals=_rivals(pricing, chosen, by_line) if by_line[:1] == [chosen] else ())
    if pricing.price and _price_is_total(pricing):
        return summed(survey, pricing.price, "It grows with the quantity, so it is taken as each row's total.")
    return pricing.net


def _rivals(pricing: Pricing, chosen: Column, totals: list[Column]) -> tuple[Column, ...]:
    """Where neither the headers nor any arithmetic put one column first."""
    survey, patterns = pricing.survey, vocabulary()["numbers"]["revenue"]
    alike = [
        other
        for other in totals[:MAX_COMPARED]
        if rank(other.name, patterns) == rank(chosen.name, patterns) and plain(other.name) != plain(chosen.name)
    ]
    if not alike or (pricing.net and survey.equal(chosen.sql, pricing.net.formula)):
        return ()
    extras = [f"abs(coalesce({column.sql}, 0))" for column in survey.summable[:MAX_EXPLAINING] if column != chosen]
    gaps = [*extras, *map(" + ".join, combinations(extras, 2))]

    def is_explained(other: Column) -> bool:
        return any(survey.equal(f"abs({chosen.sql} - {other.sql})", gap) for gap in gaps) or survey.equal(
            chosen.sql, other.sql
        )

    return tuple(other for other in alike if not is_explained(other))


def _last_resort(pricing: Pricing) -> Amount | None:
    survey, price = pricing.survey, pricing.price
    if price and " per " in plain(price.name):
        survey.doubts[price] = f"No column says how many were sold at {cited(price.name)}."
        return None
    if price and plain(price.name) != "rate":
        return summed(survey, price, "There is no quantity, so each row counts as one sale.")
    if survey.label("payment") and (paid := survey.own_number("paid")):
        return summed(survey, paid, "With a payment method and no price, it is taken as what was paid.")
    others = (column for column in survey.summable if column != pricing.units)
    return _before_tax(
        survey, [c for c in others if not says(c.name, "rate", "not_takings", "measured")][:MAX_COMPARED]
    )


def _before_tax(survey: Survey, columns: list[Column]) -> Amount | None:
    """Under headers that we cannot read, revenue is the column that makes another when tax is added."""
    tax = survey.own_number("tax")
    for net, gross in permutations(columns, 2):
        if tax and tax.high > 0 and tax not in (net, gross) and survey.equal(gross.sql, f"{net.sql} + {tax.sql}"):
            return summed(survey, net, f"With {cited(tax.name)}, it makes {cited(gross.name)}.")
    return None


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
    return best if says(best.name, "revenue") else _goods_in(survey, best, extras) or best


def _goods_in(survey: Survey, total: Column, extras: list[str]) -> Column | None:
    """The column that makes a total when its tax and freight are added, whatever it is called."""
    goods = " - ".join([total.sql, *extras])
    if not extras or survey.equal(total.sql, goods):
        return None
    others = [column for column in survey.summable if column != total and not says(column.name, "not_takings")]
    return next((column for column in others[:MAX_EXPLAINING] if survey.equal(column.sql, goods)), None)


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
