"""Propose a semantic model for a table that nobody has described."""

from collections.abc import Collection, Mapping
from typing import Any

from analyst.datasets.files.choices import AS_FOUND, NO_REVENUE, Decision, Question
from analyst.datasets.files.headers import plain, says, spoken, vocabulary
from analyst.datasets.files.sql import quoted
from analyst.datasets.files.wording import all_cited, cited
from analyst.datasets.kinds import Kind
from analyst.datasets.kinds.reading import Reading, read_as, recognise
from analyst.datasets.proposing.amounts import Amount, summed
from analyst.datasets.proposing.cancellations import count_apart
from analyst.datasets.proposing.currencies import foreign, model_currency, unconverted
from analyst.datasets.proposing.dimensions import overview_of, propose_dimensions
from analyst.datasets.proposing.drafts import FACT, Drafts
from analyst.datasets.proposing.fiscal import fiscal_year_start
from analyst.datasets.proposing.metrics import sales_metrics
from analyst.datasets.proposing.other_measures import OtherMeasures
from analyst.datasets.proposing.pricing import Pricing
from analyst.datasets.proposing.revenue import find_revenue
from analyst.datasets.proposing.survey import DERIVED, ORDER_SHARE, Column, Survey
from analyst.errors import BadData
from analyst.semantic.model import RawTable, SemanticModel

KPIS = ("revenue", "margin", "margin_pct", "orders", "units")
MOST_OFFERED = 12  # columns, as the one that is revenue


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
    kind, decisions = recognise(survey, may_ask=not is_sample)
    survey.decisions += decisions
    reading = read_as(kind, survey, table, may_store=not is_sample) if kind else Reading()
    facts = reading.facts or {FACT: {"table": table, "date": survey.date.name, "label": "rows"}}
    metrics, revenue = _metrics(survey, kind, reading, facts, signs or {}, is_sample)
    dimensions, columns = propose_dimensions(survey, metrics, reading.splits, reading.unsplit)
    detail = [column for column in survey.types if column not in DERIVED]
    for fact in facts.values():
        fact |= {"resolution": _resolution(survey, fact["date"]), "detail": detail}
    for dimension in dimensions.values():
        dimension["facts"] = list(facts)
    _share_out_words(metrics, dimensions)
    overview = overview_of(columns, dimensions)
    doubts = [doubt for column, doubt in survey.doubts.items() if not (kind and column in reading.used)]
    used = {survey.date, *survey.numbers, *columns.values(), *reading.used}
    unused = [spoken(column.name) for column in survey.columns if column not in used and " " in spoken(column.name)]
    kept = f" Only those count WHERE {facts[FACT]['where']}." if facts[FACT].get("where") and revenue else ""
    raw_tables = {table: RawTable(description=f"The rows of {title}.{kept}", subjects=tuple(unused)), **(others or {})}
    kpis = [name for name in (kind and kind.kpis) or KPIS if name in metrics and (kind or revenue)]
    kpis = kpis or list(_shown(metrics))[:3]
    first = metrics[next(iter(_shown(metrics)))]
    return SemanticModel.checked(
        {
            "name": name,
            "title": title,
            "description": _description(kind, revenue, facts[FACT]["label"]),
            "currency": model_currency(
                survey, revenue.source if revenue and not kind else first.get("caveat", ""), currency
            ),
            "fiscal_year_start": fiscal_year_start(survey),
            "facts": facts,
            "metrics": metrics,
            "dimensions": dimensions,
            "kpis": kpis,
            "overview": overview,
            "drill": list(dict.fromkeys([*overview[:2], *(["product"] if "product" in dimensions else [])])),
            "lacks": _lacks(metrics, dimensions, raw_tables, doubts, _accounts(survey, columns)),
            "raw_tables": raw_tables,
            "caveats": doubts,
            "examples": _examples(survey.date, first, [dimensions[name]["label"] for name in overview], dimensions),
        }
    )


def _metrics(
    survey: Survey, kind: Kind | None, reading: Reading, facts: Drafts, signs: Mapping[str, str], is_sample: bool
) -> tuple[Drafts, Amount | None]:
    """The kind's own, those of sales where the rows are sales, and then one for each number that is left."""
    metrics, pricing, revenue = reading.metrics, None, None
    if not kind or kind.sells:
        if ORDER_SHARE not in survey.types:
            survey.set_aside(survey.per_order, "repeats on each line of an order")
        pricing, revenue = _in_one_currency(survey, signs)
        if "revenue" in metrics:
            revenue = Amount(f"({metrics['revenue']['sum']})", "as its kind works it out")
        elif not kind:
            _offer_revenue(survey, revenue, may_ask=not is_sample)
    if pricing and revenue:
        metrics, used = sales_metrics(pricing, revenue, metrics, is_sample)
        reading.used |= used
        count_apart(survey, revenue, facts, metrics, is_sample)
    like = metrics.get(kind.others_like) if kind else None
    home = next((name for name, fact in facts.items() if revenue or not fact.get("where")), FACT)
    others = OtherMeasures(survey, metrics, home, pricing if revenue else None, like)
    for column in survey.numbers:
        if column not in reading.used:
            others.add(column)
    if row_id := others.add_counts(facts[home], is_named=bool(kind or revenue)):
        reading.unsplit.add(row_id)
    for name, metric in metrics.items():
        metric["synonyms"] = [*metric.get("synonyms", ()), *vocabulary()["synonyms"].get(name, ())]
    return metrics, revenue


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


def _offer_revenue(survey: Survey, revenue: Amount | None, may_ask: bool) -> None:
    """Let the owner name another column. Where two have an equal claim, ask."""
    wanted, none = survey.choices.revenue, {NO_REVENUE: "No column is revenue"}
    if revenue and revenue.column and revenue.rivals and may_ask and not wanted:
        rivals = {c.name: survey.value(f"sum({summed(survey, c).formula})") for c in (revenue.column, *revenue.rivals)}
        options = {name: f"{name}: {total:,.2f}" for name, total in rivals.items()}
        options[" + ".join(rivals)] = f"Their sum: {sum(rivals.values()):,.2f}"
        raise Question(f"Which is revenue? {all_cited(rivals)} give different totals.", "revenue", options | none)
    amounts = [column for column in survey.summable if not says(column.name, "rate", "count", "measured")]
    if amounts:
        options = {AS_FOUND: "As the headers and figures suggest"} | {c.name: c.name for c in amounts[:MOST_OFFERED]}
        options |= none | ({wanted: wanted} if wanted and wanted not in (*options, *none) else {})
        survey.decisions.append(
            Decision(setting="revenue", label="Revenue", options=options, chosen=wanted or AS_FOUND)
        )


def _description(kind: Kind | None, revenue: Amount | None, rows: str) -> str:
    if kind:
        return f"{kind.title}: each row is {kind.row}."
    if revenue:
        return "Each row is a sale, or a line of one."
    return f"The {rows} are counted, and each column keeps its own name. None is taken as revenue."


def no_dates(title: str, columns: Collection[str]) -> BadData:
    return BadData(
        f"{title} has no column of dates. Its columns are {all_cited(columns, 12)}.",
        "Each row needs a date, such as 2024-03-31, or a year and a month.",
    )


def _shown(metrics: Drafts) -> Drafts:
    return {name: metric for name, metric in metrics.items() if not metric.get("hidden")}


def _share_out_words(metrics: Drafts, dimensions: Drafts) -> None:
    """A word means one thing: a label keeps it, and otherwise the first part to claim it."""
    parts = [*metrics.values(), *dimensions.values()]
    taken = {part["label"].casefold() for part in parts} | set(vocabulary()["too_common"])
    taken |= {metric["label"].removesuffix("s") for name, metric in metrics.items() if name != "customers"}
    for part in parts:
        free = {word.casefold(): word for word in part["synonyms"] if word.casefold() not in taken}
        part["synonyms"] = list(free.values())
        taken.update(free)


def _resolution(survey: Survey, date: str) -> str:
    day = f"{quoted(date)}::date"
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


def _accounts(survey: Survey, columns: dict[str, Column]) -> set[str]:
    """An account or a category called Marketing is what was spent on it."""
    return {
        member.lower()
        for name in ("account", "category")
        if name in columns
        for member in survey.members(columns[name])
    }


def _lacks(
    metrics: Drafts, dimensions: Drafts, raw_tables: Mapping[str, RawTable], doubts: list[str], accounts: set[str]
) -> dict[str, Any]:
    parts = [*_shown(metrics).values(), *dimensions.values()]
    known = {
        plain(word) for part in parts for word in (part["label"], part.get("plural", ""), *part["synonyms"]) if word
    }
    held = {plain(subject) for table in raw_tables.values() for subject in table.subjects}
    splits, lacks = {plain(part["label"]) for part in dimensions.values()}, {}
    for name, topic in vocabulary()["topics"].items():
        words = [word for word in topic["words"] if plain(word) not in known | held]
        mentioned = held if "metric" in topic else known | held | accounts
        is_present = topic.get("metric") in metrics or any(
            f" {plain(word)} " in f" {phrase} " for word in topic["words"] for phrase in mentioned
        )
        may_be_present = any(word in phrase.split() for word in topic.get("unless", ()) for phrase in splits | held)
        if words and not is_present and not may_be_present:
            why = doubts if topic.get("metric") in ("revenue", "cost", "margin") else []
            lacks[name] = {"words": words, "needs": ". ".join(part.rstrip(".") for part in (topic["needs"], *why))}
    return lacks


def _examples(date: Column, first: dict[str, Any], splits: list[str], dimensions: Drafts) -> list[str]:
    metric, days = first["label"], (date.high - date.low).days
    total = "total " if first.get("sum") and not (first.get("balance") or first.get("until")) else "our "
    examples = {
        f"How many {metric}?" if first.get("unit") == "count" else f"What is {total}{metric}?": True,
        f"{metric[0].upper() + metric[1:]} by {next(iter(splits), '')}": splits,
        f"{metric[0].upper() + metric[1:]} by month": days > 31,
        f"Top 5 products by {metric}": "product" in dimensions,
        f"Which {''.join(splits[-1:])} is growing fastest?": splits and days > 93,
        "How did we do last month?": days > 62,
    }
    return [question for question, fits in examples.items() if fits]
