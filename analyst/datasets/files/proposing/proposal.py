"""Propose a semantic model for a table that nobody has described."""

from collections.abc import Collection, Mapping
from typing import Any

from analyst.datasets.files.headers import plain, spoken, vocabulary
from analyst.datasets.files.proposing.amounts import Amount
from analyst.datasets.files.proposing.currencies import foreign, model_currency, unconverted
from analyst.datasets.files.proposing.dimensions import overview_of, propose_dimensions
from analyst.datasets.files.proposing.metrics import FACT, Drafts, propose_metrics
from analyst.datasets.files.proposing.pricing import Pricing
from analyst.datasets.files.proposing.revenue import find_revenue
from analyst.datasets.files.proposing.survey import DERIVED, ORDER_SHARE, Column, Survey
from analyst.datasets.files.wording import all_cited, cited
from analyst.errors import BadData
from analyst.semantic.model import RawTable, SemanticModel

KPIS = ("revenue", "margin", "margin_pct", "orders", "units")


def propose_model(
    survey: Survey,
    table: str,
    name: str,
    title: str,
    *,
    is_sample: bool = False,
    others: Mapping[str, RawTable] | None = None,
    currency: str | None = None,
    signs: Mapping[str, str] | None = None,
    is_converted: bool = False,
) -> SemanticModel:
    """`others` are the tables that lie beside this one. With `is_converted`, the rows' own currencies are ignored."""
    if survey.date is None:
        raise no_dates(title, survey.types)
    if not is_converted:
        survey.set_aside(unconverted(survey), "mixes currencies")
    if ORDER_SHARE not in survey.types:
        survey.set_aside(survey.per_order, "repeats on each line of an order")
    pricing, revenue = _in_one_currency(survey, signs or {})
    metrics = propose_metrics(pricing, revenue, is_sample)
    doubts = list(survey.doubts.values())
    dimensions, columns = propose_dimensions(survey, metrics)
    _share_out_words({**metrics, **dimensions})
    overview = overview_of(columns, dimensions)
    used = {survey.date, *survey.numbers, *columns.values()}
    unused = [spoken(column.name) for column in survey.columns if column not in used and " " in spoken(column.name)]
    raw_tables = {table: RawTable(description=f"The rows of {title}.", subjects=tuple(unused)), **(others or {})}
    fact = {"table": table, "date": survey.date.name, "label": "rows", "resolution": _resolution(survey, survey.date)}
    return SemanticModel.checked(
        {
            "name": name,
            "title": title,
            "currency": model_currency(survey, revenue, currency),
            "facts": {FACT: fact | {"detail": [column for column in survey.types if column not in DERIVED]}},
            "metrics": metrics,
            "dimensions": dimensions,
            "kpis": [kpi for kpi in KPIS if kpi in metrics] or list(_shown(metrics))[:3],
            "overview": overview,
            "drill": list(dict.fromkeys([*overview[:2], *(["product"] if "product" in dimensions else [])])),
            "lacks": _lacks(metrics, dimensions, raw_tables, doubts),
            "raw_tables": raw_tables,
            "caveats": doubts,
            "examples": _examples(survey.date, metrics, [dimensions[name]["label"] for name in overview], dimensions),
        }
    )


def _in_one_currency(survey: Survey, signs: Mapping[str, str]) -> tuple[Pricing, Amount | None]:
    """Nothing is converted, so a cost in another currency than revenue gives no margin."""
    pricing = Pricing(survey)
    revenue = find_revenue(pricing)
    sales = revenue and (revenue.column or pricing.price)
    if not (sales and (others := foreign(survey, sales, signs))):
        return pricing, revenue
    for column, code in others.items():
        survey.set_aside([column], f"is in {code}, unlike {cited(sales.name)}")
    pricing = Pricing(survey)
    return pricing, find_revenue(pricing)


def no_dates(title: str, columns: Collection[str]) -> BadData:
    return BadData(
        f"{title} has no column of dates. Its columns are {all_cited(columns, 12)}.",
        "Each row needs a date, such as 2024-03-31, or a year and a month.",
    )


def _shown(metrics: Drafts) -> Drafts:
    return {name: metric for name, metric in metrics.items() if not metric.get("hidden")}


def _share_out_words(parts: Drafts) -> None:
    """A word means one thing: a label keeps it, and otherwise the first part to claim it."""
    taken = {part["label"].casefold() for part in parts.values()} | set(vocabulary()["too_common"])
    for part in parts.values():
        free = {word.casefold(): word for word in part["synonyms"] if word.casefold() not in taken}
        part["synonyms"] = list(free.values())
        taken.update(free)


def _resolution(survey: Survey, date: Column) -> str:
    day = f"{date.sql}::date"
    days, weekdays, is_edge, months = survey.row(
        f"count(DISTINCT {day}), count(DISTINCT dayofweek({day})),"
        f" bool_and(day({day}) = 1) OR bool_and({day} = last_day({day})), list(DISTINCT month({day}))"
    )
    if is_edge and days > 1:
        months = {month for month in months if month}
        if days > 2 and months in ({1}, {12}):
            return "year"
        return "quarter" if days > 2 and (months <= {1, 4, 7, 10} or months <= {3, 6, 9, 12}) else "month"
    return "week" if weekdays == 1 and days > 5 else "day"


def _lacks(
    metrics: Drafts, dimensions: Drafts, raw_tables: Mapping[str, RawTable], doubts: list[str]
) -> dict[str, Any]:
    parts = [*_shown(metrics).values(), *dimensions.values()]
    known = {
        plain(word) for part in parts for word in (part["label"], part.get("plural", ""), *part["synonyms"]) if word
    }
    held = {plain(subject) for table in raw_tables.values() for subject in table.subjects}
    splits, lacks = {plain(part["label"]) for part in dimensions.values()}, {}
    for name, topic in vocabulary()["topics"].items():
        words = [word for word in topic["words"] if plain(word) not in known | held]
        mentioned = held if "metric" in topic else known | held
        is_present = topic.get("metric") in metrics or any(
            f" {plain(word)} " in f" {phrase} " for word in topic["words"] for phrase in mentioned
        )
        may_be_present = any(word in phrase.split() for word in topic.get("unless", ()) for phrase in splits | held)
        if words and not is_present and not may_be_present:
            why = doubts if topic.get("metric") in ("revenue", "cost", "margin") else []
            lacks[name] = {"words": words, "needs": ". ".join(part.rstrip(".") for part in (topic["needs"], *why))}
    return lacks


def _examples(date: Column, metrics: Drafts, splits: list[str], dimensions: Drafts) -> list[str]:
    metric, days = next(iter(_shown(metrics).values()))["label"], (date.high - date.low).days
    examples = {
        f"What is total {metric}?": True,
        f"{metric.capitalize()} by {next(iter(splits), '')}": splits,
        f"{metric.capitalize()} by month": days > 31,
        f"Top 5 products by {metric}": "product" in dimensions,
        f"Which {''.join(splits[-1:])} is growing fastest?": splits and days > 93,
        "How did we do last month?": days > 62,
    }
    return [question for question, fits in examples.items() if fits]
