"""Find a table's cost and margin, and pass over the columns that only look like them."""

from analyst.datasets.files.headers import rank, says, vocabulary
from analyst.datasets.files.wording import cited
from analyst.datasets.proposing.amounts import Amount, summed, summed_as_positive
from analyst.datasets.proposing.pricing import Pricing
from analyst.datasets.proposing.rows import less_refunds
from analyst.datasets.proposing.survey import Column, Survey


def find_cost(pricing: Pricing, revenue: Amount) -> Amount | None:
    cost = _cost(pricing, revenue)
    return cost and less_refunds(pricing.survey, cost)


def _cost(pricing: Pricing, revenue: Amount) -> Amount | None:
    survey, units, total = pricing.survey, pricing.units, _cost_column(pricing, revenue)
    if total and not _is_per_unit(pricing, revenue, total):
        return summed_as_positive(survey, total)
    each = total or survey.number("unit_cost")
    if not each or each == pricing.price:
        return None
    if units:
        return Amount(f"{units.sql} * {each.sql}", f"{cited(units.name)} times {cited(each.name)}")
    is_one_a_row = pricing.price and revenue.column == pricing.price
    return summed(survey, each) if is_one_a_row else None


def find_margin(survey: Survey, revenue: Amount, cost: Amount | None) -> Amount | None:
    column, tax = survey.own_number("margin"), survey.own_number("tax")
    if column and tax and survey.equal(column.sql, tax.sql):
        survey.doubts[column] = f"The column {cited(column.name)} equals {cited(tax.name)}, so it is not a profit."
    elif column and _is_rate(survey, column, revenue, cost):
        survey.doubts[column] = f"The column {cited(column.name)} holds a rate."
        survey.rates.add(column)
    elif column:
        return less_refunds(survey, summed(survey, column))
    if not cost:
        return None
    has_gaps = survey.value(f"bool_or(({cost.formula}) IS NULL AND ({revenue.formula}) <> 0)")
    remark = "Rows with no cost are left out of it." if has_gaps else ""
    return Amount(f"{revenue.formula} - {cost.formula}", f"revenue less cost, which is {cost.source}", remark=remark)


def _cost_column(pricing: Pricing, revenue: Amount) -> Column | None:
    survey, column = pricing.survey, pricing.survey.number("cost")
    if not column or column == revenue.column:
        return None
    if pricing.gross and survey.equal(column.sql, pricing.gross):
        survey.doubts[column] = f"The column {cited(column.name)} equals quantity times price, so it is not a cost."
        return None
    return column


def _is_per_unit(pricing: Pricing, revenue: Amount, cost: Column) -> bool:
    """A bare "Cost" may be for one unit or for the row. The right reading keeps the steadier ratio to revenue."""
    survey = pricing.survey
    if cost.name in survey.joined:
        return True
    if not pricing.units or rank(cost.name, vocabulary()["numbers"]["cost"]) == 0:
        return False
    takings, for_row, for_each = f"({revenue.formula})", cost.sql, f"{pricing.units.sql} * {cost.sql}"
    profit = survey.own_number("margin")
    for reading in (for_row, for_each):
        if profit and survey.equal(profit.sql, f"{takings} - {reading}"):
            return reading == for_each
    spreads = (f"stddev_pop(ln(nullif(abs({reading} / nullif({takings}, 0)), 0)))" for reading in (for_row, for_each))
    row_spread, each_spread, share = survey.row(f"{', '.join(spreads)}, sum({for_each}) / sum({takings})")
    return bool((each_spread or 0) < (row_spread or 0) - 1e-9 and share < 2)


def _is_rate(survey: Survey, column: Column, revenue: Amount, cost: Amount | None) -> bool:
    """A "Margin" that does not grow with revenue is a rate."""
    if column.high > 100 or (cost and survey.equal(column.sql, f"{revenue.formula} - {cost.formula}")):
        return False
    correlation = f"corr(abs({column.sql}), {revenue.formula})"
    grows = survey.value(f"{correlation} > 0.5 AND isfinite({correlation})")
    return bool(column.high <= 1 or (says(column.name, "margin") and not grows))
