"""Propose a table's metrics. Each one's caveat names the columns behind it, so that every answer does."""

from typing import Any

from analyst.datasets.files.headers import says, slug, spoken, vocabulary
from analyst.datasets.files.proposing.amounts import Amount, Amounts, summed
from analyst.datasets.files.proposing.survey import ORDER_NUMBER, Column, Survey
from analyst.datasets.files.sql import literal, values
from analyst.datasets.files.wording import cited, counted
from analyst.semantic.model import PERIOD

FACT = "sales"
Drafts = dict[str, dict[str, Any]]

_RATIOS = {
    "margin_pct": ("margin %", "margin", "revenue", "percent"),
    "avg_order_value": ("average order value", "revenue", "orders", "money"),
    "avg_price": ("average price", "revenue", "units", "money"),
    "discount_pct": ("discount %", "discount", "gross_revenue", "percent"),
    "return_rate": ("return rate", "returned_orders", "orders", "percent"),
}
_ROW_BY_ROW = ("margin_pct", "avg_price")
_UNWELCOME = ("cost", "discount", "discount_pct", "freight", "returns", "returned_orders", "return_rate")


def propose_metrics(survey: Survey, amounts: Amounts, is_sample: bool) -> Drafts:
    roles = _role_amounts(survey, amounts)
    metrics = {
        name: _sum(name, amount, "count" if name in ("units", "orders") else "money") for name, amount in roles.items()
    }
    metrics |= _counts(survey) | _returned(survey, amounts.revenue)
    if amounts.revenue:
        metrics["revenue"]["caveat"] += _warnings(survey, amounts.revenue, amounts.gross, is_sample)
    _add_ratios(metrics, survey, amounts)
    used = {amount.column for amount in roles.values()}
    for column in (column for column in survey.numbers if column not in used):
        _add_column(metrics, survey, column, amounts)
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


def _role_amounts(survey: Survey, amounts: Amounts) -> dict[str, Amount]:
    columns = {
        "units": amounts.units,
        "freight": amounts.freight,
        "tax": amounts.tax,
        "returns": survey.number("returns"),
    }
    if amounts.tax and amounts.tax.high <= 1:
        del columns["tax"]  # a rate
    if not survey.order:
        columns["orders"] = survey.number("orders")
    found = {
        "revenue": amounts.revenue,
        "cost": amounts.cost,
        "margin": amounts.margin,
        "discount": amounts.discount,
        **{
            name: summed(survey, column)
            for name, column in columns.items()
            if column and column.name not in survey.joined
        },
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
    marked, caveat = (
        is_yes.format(flag.sql),
        f"Returns are the rows that the column {cited(flag.name)} marks. They stay in revenue.",
    )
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


def _warnings(survey: Survey, revenue: Amount, gross: str | None, is_sample: bool) -> str:
    blank = 0 if is_sample else survey.value(f"count(*) - count({revenue.formula})")
    gaps = f" It is blank on {counted(blank, 'row')}." if blank else ""
    if blank and gross and (worth := survey.value(f"sum({gross}) FILTER (({revenue.formula}) IS NULL)")):
        gaps += f" On those, quantity times price comes to {worth:,.2f}, which is not counted."
    return gaps + _status_warning(survey, revenue, is_sample)


def _status_warning(survey: Survey, revenue: Amount, is_sample: bool) -> str:
    for column in survey.ranked(survey.labels, vocabulary()["labels"]["status"]):
        is_doubtful = f"regexp_matches({column.sql}::text, {literal(vocabulary()['not_sold'])}, 'i')"
        found = values(
            survey.connection, f"SELECT DISTINCT {column.sql} FROM {survey.table} WHERE {is_doubtful} ORDER BY 1"
        )
        if found:
            rows, total = survey.row(f"count(*) FILTER ({is_doubtful}), sum({revenue.formula}) FILTER ({is_doubtful})")
            size = "" if is_sample else f" ({counted(rows, 'row')}, {total or 0:,.2f} in all)"
            members = " or ".join(map(cited, found[:6]))
            return f" Rows whose {cited(column.name)} is {members} count too{size}, unless filtered out."
    return ""


def _add_ratios(metrics: Drafts, survey: Survey, amounts: Amounts) -> None:
    revenue, cost, margin, discount = amounts.revenue, amounts.cost, amounts.margin, amounts.discount
    if revenue and discount:
        is_before = amounts.gross and survey.equal(revenue.formula, amounts.gross)
        formula = revenue.formula if is_before else f"{revenue.formula} + coalesce({discount.formula}, 0)"
        source = revenue.source if is_before else "revenue plus discount"
        metrics["gross_revenue"] = _sum("revenue before discount", Amount(formula, source), "money")
    if (
        revenue
        and cost
        and margin
        and survey.value(f"abs(sum({revenue.formula}) - sum({cost.formula}) - sum({margin.formula})) < 0.01")
    ):
        metrics["margin"]["parts"] = {"revenue": 1, "cost": -1}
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


def _add_column(metrics: Drafts, survey: Survey, column: Column, amounts: Amounts) -> None:
    """A column with no role is summed if it is an amount or a count, and otherwise averaged."""
    words, doubt = spoken(column.name), amounts.doubts.get(column, "")
    if column == amounts.discount_column and amounts.discount_scale:
        if "discount_pct" not in metrics:
            _add_average(metrics, "discount_pct", "discount %", column, amounts.discount_scale)
        return
    is_fraction = not column.is_whole and -1 <= column.low <= column.high <= 1
    is_per_unit = column in (amounts.price, survey.number("unit_cost")) or (
        amounts.cost and column == survey.number("cost") != amounts.cost.column
    )
    if (
        says(column.name, "rate")
        or is_fraction
        or is_per_unit
        or column.name in survey.joined
        or doubt.endswith("rate.")
    ):
        name = slug(f"avg {words}", metrics)
        label = words if words.startswith(("avg", "average")) else f"average {words}"
        if not any(metric["label"] == label for metric in metrics.values()):
            _add_average(
                metrics,
                name,
                label,
                column,
                (1 if is_fraction else 100) if says(column.name, "percent") and column.high <= 100 else None,
            )
        return
    is_taken = words in vocabulary()["too_common"] or any(words == metric["label"] for metric in metrics.values())
    label = f"{words} column" if is_taken else words
    unit = "count" if says(column.name, "count") or not says(column.name, "amount") else "money"
    metric = _sum(label, summed(survey, column, doubt), unit if column.is_whole or unit == "money" else "number")
    metrics[slug(label, {*metrics, *_RATIOS, *vocabulary()["numbers"], PERIOD})] = metric | {
        "good": "neither",
        "synonyms": [],
    }


def _add_average(metrics: Drafts, name: str, label: str, column: Column, whole: int | None) -> None:
    """`whole` is what the column holds for 100%, if it is a percentage."""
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
