"""The metrics of a table of sales. Each one's caveat names the columns behind it, so that every answer does."""

from typing import Any

from analyst.datasets.files.headers import says, spoken, vocabulary
from analyst.datasets.files.wording import cited
from analyst.datasets.proposing.amounts import Amount, summed, summed_as_positive
from analyst.datasets.proposing.caveats import revenue_caveats
from analyst.datasets.proposing.costs import find_cost, find_margin
from analyst.datasets.proposing.drafts import FACT, Drafts
from analyst.datasets.proposing.pricing import Pricing
from analyst.datasets.proposing.rows import less_refunds
from analyst.datasets.proposing.survey import ORDER_NUMBER, Column, Survey

RATIOS = {
    "margin_pct": ("margin %", "margin", "revenue", "percent"),
    "avg_order_value": ("average order value", "revenue", "orders", "money"),
    "units_per_order": ("units per order", "units", "orders", "number"),
    "avg_price": ("average price", "revenue", "units", "money"),
    "discount_pct": ("discount %", "discount", "gross_revenue", "percent"),
    "return_rate": ("return rate", "returned_orders", "orders", "percent"),
    "new_customer_rate": ("new customer %", "new_customers", "customers", "percent"),
    "repeat_rate": ("repeat customer %", "repeat_customers", "customers", "percent"),
}
_ROW_BY_ROW = ("margin_pct", "avg_price")
_UNWELCOME = ("cost", "discount", "discount_pct", "freight", "returns", "returned_orders", "return_rate")


def sales_metrics(pricing: Pricing, revenue: Amount, given: Drafts, is_sample: bool) -> tuple[Drafts, set[Column]]:
    """With the columns that they use up. Those that the table's kind has `given` stand in place of the usual ones."""
    survey, roles = pricing.survey, _role_amounts(pricing, revenue)
    metrics = {
        name: sum_metric(name, amount, "count" if name in ("units", "orders") else "money")
        for name, amount in roles.items()
    }
    metrics |= _counts(survey) | _returned(survey, revenue)
    caveats = revenue_caveats(pricing, revenue, is_sample)
    metrics["revenue"]["caveat"] = " ".join([metrics["revenue"]["caveat"], *caveats])
    _add_relations(metrics, pricing, roles)
    metrics |= given
    _add_ratios(metrics, survey)
    for name, metric in metrics.items():
        metric.setdefault("good", "down" if name in _UNWELCOME else "neither" if name == "tax" else "up")
    return metrics, {amount.column for amount in roles.values() if amount.column}


def _metric(label: str, **details: Any) -> dict[str, Any]:
    return {"label": label, "fact": FACT, **details}


def sum_metric(label: str, amount: Amount, unit: str) -> dict[str, Any]:
    verb = "are" if label in ("units", "orders", "returns") else "is"
    caveat = f"{label.capitalize()} {verb} {amount.source}. {amount.remark}".strip()
    synonyms = [spoken(amount.column.name), amount.column.name] if amount.column else []
    return _metric(label, sum=amount.formula, unit=unit, caveat=caveat, synonyms=synonyms)


def _role_amounts(pricing: Pricing, revenue: Amount) -> dict[str, Amount]:
    survey, tax = pricing.survey, pricing.survey.own_number("tax")
    cost = find_cost(pricing, revenue)
    columns = {
        "freight": survey.own_number("freight"),
        "tax": tax if tax and tax.high > 1 else None,  # otherwise a rate
        "returns": survey.own_number("returns"),
        "orders": None if survey.order else survey.own_number("orders"),
    }
    found = {
        "revenue": revenue,
        "cost": cost,
        "margin": find_margin(survey, revenue, cost),
        "discount": pricing.discount_given(revenue),
        "units": less_refunds(survey, summed_as_positive(survey, pricing.units)) if pricing.units else None,
        **{name: summed(survey, column) for name, column in columns.items() if column},
    }
    return {name: amount for name, amount in found.items() if amount}


def _counts(survey: Survey) -> Drafts:
    counts = {
        name: _metric(
            name,
            distinct=column.sql,
            unit="count",
            caveat=f"{name.capitalize()} are the distinct values of the column {cited(column.name)}.",
        )
        for name, column in (("orders", survey.order), ("customers", survey.customer))
        if column
    }
    if survey.order:
        counts["orders"]["synonyms"] = [
            f"{word}s" for word in ("invoice", "transaction", "receipt") if word in spoken(survey.order.name)
        ]
    if survey.customer and ORDER_NUMBER in survey.types:
        for kind, test, which in (("new", "= 1", "their first"), ("repeat", "> 1", "not their first")):
            counts[f"{kind}_customers"] = _metric(
                f"{kind} customers",
                distinct=f"CASE WHEN {ORDER_NUMBER} {test} THEN {survey.customer.sql} END",
                unit="count",
                caveat=(
                    f"A {kind} customer, by the column {cited(survey.customer.name)}, placed an order that was"
                    f" {which} in the data."
                ),
            )
    return counts


def _returned(survey: Survey, revenue: Amount) -> Drafts:
    """From a yes-or-no column that marks returned rows."""
    flags = (column for column in survey.labels if says(column.name, "returned") and column.distinct <= 3)
    marks = ((flag, survey.among(flag, f"{vocabulary()['affirmative']}|returned")) for flag in flags)
    flag, marked = next(((flag, test) for flag, test in marks if test), (None, None))
    if not flag:
        return {}
    caveat = f"Returns are the rows that the column {cited(flag.name)} marks. They stay in revenue."
    found = {}
    if not survey.number("returns"):
        formula = f"CASE WHEN {marked} THEN {revenue.formula} ELSE 0 END"
        found["returns"] = _metric(
            "returned revenue", sum=formula, unit="money", caveat=caveat, synonyms=["returns", "refunds"]
        )
    if survey.order:
        formula = f"CASE WHEN {marked} THEN {survey.order.sql} END"
        found["returned_orders"] = _metric("returned orders", distinct=formula, unit="count", caveat=caveat)
    return found


def _add_relations(metrics: Drafts, pricing: Pricing, roles: dict[str, Amount]) -> None:
    """Revenue before discount, and that margin is revenue less cost."""
    survey, revenue = pricing.survey, roles["revenue"]
    if discount := roles.get("discount"):
        is_before = pricing.gross and survey.equal(revenue.formula, pricing.gross)
        added = Amount(f"{revenue.formula} + coalesce({discount.formula}, 0)", "revenue plus discount")
        gross = Amount(revenue.formula, revenue.source) if is_before else added
        metrics["gross_revenue"] = sum_metric("revenue before discount", gross, "money")
    if {"cost", "margin"} <= roles.keys():
        rest = " - ".join(f"sum({roles[name].formula})" for name in ("revenue", "cost", "margin"))
        if survey.value(f"abs({rest}) < 0.01"):
            metrics["margin"]["parts"] = {"revenue": 1, "cost": -1}


def _add_ratios(metrics: Drafts, survey: Survey) -> None:
    for name, (label, top, bottom, unit) in RATIOS.items():
        if top in metrics and bottom in metrics and name not in metrics:
            caveat = " ".join(metrics[part].get("caveat", "") for part in (top, bottom)).strip()
            parts = [top, bottom] if name not in _ROW_BY_ROW else _on_shared_rows(metrics, survey, name, top, bottom)
            metrics[name] = _metric(label, ratio=parts, unit=unit, caveat=caveat)


def _on_shared_rows(metrics: Drafts, survey: Survey, ratio: str, *parts: str) -> list[str]:
    """A row that has one part of a ratio and lacks the other would pull the ratio towards nothing."""
    names = []
    for part, other in (parts, parts[::-1]):
        known, needed = metrics[part]["sum"], metrics[other]["sum"]
        is_uneven = survey.value(f"bool_or(({known}) <> 0 AND ({needed}) IS NULL)")
        names.append(f"{ratio}_{part}" if is_uneven else part)
        if is_uneven:
            formula = f"CASE WHEN ({needed}) IS NOT NULL THEN {known} END"
            metrics[names[-1]] = _metric(
                f"{part} with known {other}", sum=formula, unit=metrics[part]["unit"], hidden=True
            )
    return names
