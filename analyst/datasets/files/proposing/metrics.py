"""Propose a table's metrics. Each one's caveat names the columns behind it, so that every answer does."""

from typing import Any

from analyst.datasets.files.headers import says, slug, spoken, vocabulary
from analyst.datasets.files.proposing.amounts import Amount, summed, summed_as_positive
from analyst.datasets.files.proposing.caveats import revenue_caveats
from analyst.datasets.files.proposing.costs import find_cost, find_margin
from analyst.datasets.files.proposing.kinds import less_refunds
from analyst.datasets.files.proposing.pricing import FULL_DISCOUNT, Pricing
from analyst.datasets.files.proposing.survey import ORDER_NUMBER, Column, Survey
from analyst.datasets.files.wording import cited
from analyst.semantic.model import PERIOD

FACT = "sales"
Drafts = dict[str, dict[str, Any]]

_RATIOS = {
    "margin_pct": ("margin %", "margin", "revenue", "percent"),
    "avg_order_value": ("average order value", "revenue", "orders", "money"),
    "units_per_order": ("units per order", "units", "orders", "number"),
    "avg_price": ("average price", "revenue", "units", "money"),
    "discount_pct": ("discount %", "discount", "gross_revenue", "percent"),
    "return_rate": ("return rate", "returned_orders", "orders", "percent"),
    "new_customer_rate": ("new customer %", "new_customers", "customers", "percent"),
    "repeat_rate": ("repeat customer %", "repeat_customers", "customers", "percent"),
}
# The names that mean a role, whether or not this table fills it.
_RESERVED = ("revenue", "units", "price", "discount", "cost", "margin", "tax", "freight", "orders", "returns", "year")
_ROW_BY_ROW = ("margin_pct", "avg_price")
_UNWELCOME = ("cost", "discount", "discount_pct", "freight", "returns", "returned_orders", "return_rate")


def propose_metrics(pricing: Pricing, revenue: Amount | None, is_sample: bool) -> Drafts:
    survey, roles = pricing.survey, _role_amounts(pricing, revenue)
    metrics = {
        name: _sum(name, amount, "count" if name in ("units", "orders") else "money") for name, amount in roles.items()
    }
    metrics |= _counts(survey) | _returned(survey, revenue)
    if revenue:
        caveats = revenue_caveats(pricing, revenue, is_sample)
        metrics["revenue"]["caveat"] = " ".join([metrics["revenue"]["caveat"], *caveats])
        _add_relations(metrics, pricing, roles)
    _add_ratios(metrics, survey)
    used = {amount.column for amount in roles.values()}
    for column in (column for column in survey.numbers if column not in used):
        _add_column(metrics, pricing, column, has_cost="cost" in roles)
    metrics[slug("rows", metrics)] = _metric(
        "rows", sum="1", unit="count", good="neither", synonyms=["lines", "records"]
    )
    for name, metric in metrics.items():
        metric["synonyms"] = [*metric.get("synonyms", ()), *vocabulary()["synonyms"].get(name, ())]
        metric["good"] = "down" if name in _UNWELCOME else "neither" if name == "tax" else metric.get("good", "up")
    return metrics


def _metric(label: str, **details: Any) -> dict[str, Any]:
    return {"label": label, "fact": FACT, **details}


def _sum(label: str, amount: Amount, unit: str) -> dict[str, Any]:
    verb = "are" if label in ("units", "orders", "returns") else "is"
    caveat = f"{label.capitalize()} {verb} {amount.source}. {amount.remark}".strip()
    synonyms = [spoken(amount.column.name), amount.column.name] if amount.column else []
    return _metric(label, sum=amount.formula, unit=unit, caveat=caveat, synonyms=synonyms)


def _role_amounts(pricing: Pricing, revenue: Amount | None) -> dict[str, Amount]:
    survey, tax = pricing.survey, pricing.survey.own_number("tax")
    cost = find_cost(pricing, revenue) if revenue else None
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
        "discount": pricing.discount_given(revenue) if revenue else None,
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


def _returned(survey: Survey, revenue: Amount | None) -> Drafts:
    """From a yes-or-no column that marks returned rows."""
    flags = (column for column in survey.labels if says(column.name, "returned") and column.distinct <= 3)
    is_yes = "lower(CAST({} AS text)) IN ('yes', 'y', 'true', '1', 'returned')"
    flag = next((column for column in flags if survey.value(f"bool_or({is_yes.format(column.sql)})")), None)
    if not flag:
        return {}
    marked = is_yes.format(flag.sql)
    caveat = f"Returns are the rows that the column {cited(flag.name)} marks. They stay in revenue."
    found = {}
    if revenue and not survey.number("returns"):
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
        metrics["gross_revenue"] = _sum("revenue before discount", gross, "money")
    if {"cost", "margin"} <= roles.keys():
        rest = " - ".join(f"sum({roles[name].formula})" for name in ("revenue", "cost", "margin"))
        if survey.value(f"abs({rest}) < 0.01"):
            metrics["margin"]["parts"] = {"revenue": 1, "cost": -1}


def _add_ratios(metrics: Drafts, survey: Survey) -> None:
    for name, (label, top, bottom, unit) in _RATIOS.items():
        if top in metrics and bottom in metrics:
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


def _add_column(metrics: Drafts, pricing: Pricing, column: Column, has_cost: bool) -> None:
    """A column with no role is summed if it is an amount or a count, and otherwise averaged."""
    survey = pricing.survey
    per_unit = (pricing.price, survey.number("unit_cost"), survey.number("cost") if has_cost else None)
    if column == pricing.discount and pricing.discount_kind in FULL_DISCOUNT:
        if "discount_pct" not in metrics:
            _add_average(metrics, "discount_pct", "discount %", column, FULL_DISCOUNT[pricing.discount_kind])
    elif says(column.name, "rate") or _is_fraction(column) or column in per_unit or column not in survey.summable:
        words = spoken(column.name)
        label = words if words.startswith(("avg", "average")) else f"average {words}"
        if not _has_label(metrics, label):
            _add_average(metrics, slug(f"avg {words}", metrics), label, column, _whole(survey, column))
    else:
        _add_sum(metrics, survey, column)


def _is_fraction(column: Column) -> bool:
    return not column.is_whole and -1 <= column.low <= column.high <= 1


def _has_label(metrics: Drafts, label: str) -> bool:
    return any(metric["label"] == label for metric in metrics.values())


def _whole(survey: Survey, column: Column) -> int | None:
    """What the column holds for 100%, if it is a percentage."""
    if column in survey.percentages:
        return 1
    if says(column.name, "percent") and column.high <= 100:
        return 1 if _is_fraction(column) else 100
    return None


def _add_sum(metrics: Drafts, survey: Survey, column: Column) -> None:
    words = spoken(column.name)
    label = f"{words} column" if words in vocabulary()["too_common"] or _has_label(metrics, words) else words
    is_money = says(column.name, "amount") and not says(column.name, "count")
    unit = "money" if is_money else "count" if column.is_whole else "number"
    name = slug(label, {*metrics, *_RATIOS, *_RESERVED, PERIOD})
    amount = summed(survey, column, survey.doubts.get(column, ""))
    metrics[name] = _sum(label, amount, unit) | {"good": "neither", "synonyms": []}


def _add_average(metrics: Drafts, name: str, label: str, column: Column, whole: int | None) -> None:
    total, count = slug(f"{name} total", metrics), slug(f"{name} rows", metrics)
    metrics[total] = _metric(f"{label} total", sum=f"{column.sql} / 100" if whole == 100 else column.sql, hidden=True)
    metrics[count] = _metric(f"{label} rows", sum=f"CASE WHEN {column.sql} IS NULL THEN 0 ELSE 1 END", hidden=True)
    is_money = says(column.name, "amount") and not says(column.name, "percent")
    metrics[name] = _metric(
        label,
        ratio=[total, count],
        unit="percent" if whole else "money" if is_money else "number",
        good="neither",
        synonyms=[spoken(column.name)],
        caveat=(
            f"{label.capitalize()} is the plain average of the column {cited(column.name)} over rows. That column"
            " is never summed."
        ),
    )
