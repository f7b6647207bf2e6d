"""The user's corrections to a proposed model: check them against the data, and carry them over to a new proposal."""

from collections.abc import Callable
from typing import Any

import duckdb
from sqlglot import exp

from analyst.datasets.files.headers import vocabulary
from analyst.datasets.files.sql import is_date, is_number
from analyst.errors import AnalystError, BadData
from analyst.semantic import expressions as sql
from analyst.semantic.formulas import column, formula
from analyst.semantic.model import Dimension, Metric, SemanticModel

_ABSENT = object()


def carried_over(proposed: SemanticModel, corrected: SemanticModel, fresh: SemanticModel) -> SemanticModel:
    """`fresh`, with whatever was changed between `proposed` and `corrected` changed in it too."""
    try:
        return SemanticModel.checked(_merged(*(model.model_dump() for model in (proposed, corrected, fresh))))
    except BadData:
        return corrected  # the two do not combine, and the user's word stands


def _merged(before: Any, corrected: Any, fresh: Any) -> Any:
    if corrected == before:
        return fresh
    if not all(isinstance(part, dict) for part in (before, corrected, fresh)):
        return corrected
    parts = {
        key: _merged(*(part.get(key, _ABSENT) for part in (before, corrected, fresh))) for key in corrected | fresh
    }
    return {key: part for key, part in parts.items() if part is not _ABSENT}


def with_consequences(current: SemanticModel, corrected: SemanticModel) -> SemanticModel:
    """`corrected`, with what its changes mean for other metrics, for caveats, and for what is lacking."""
    content = corrected.model_dump()
    _follow_formulas(current, content["metrics"])
    _add_margin(current, content)
    model = SemanticModel.checked(content)
    changed = {
        name
        for name in model.metrics
        if name not in current.metrics or current.definition(name) != model.definition(name)
    }
    for name, metric in content["metrics"].items():
        old = current.metrics.get(name)
        if name in changed and metric.get("caveat", "") == (old.caveat if old else ""):
            metric["caveat"] = f"{metric['label'].capitalize()} is {model.definition(name)}."
        if old and old.parts == metric.get("parts") and changed & {name, *old.parts} and not _is_margin(model, name):
            metric["parts"] = {}
    parts: list[Metric | Dimension] = [*model.metrics.values(), *model.dimensions.values()]
    known = {word.casefold() for part in parts for word in (part.label, *part.synonyms)}
    content["lacks"] = {
        name: topic
        for name, topic in content["lacks"].items()
        if not known & {word.casefold() for word in topic["words"]}
    }
    return SemanticModel.checked(content)


def _follow_formulas(current: SemanticModel, metrics: dict[str, Any]) -> None:
    """A margin that was revenue less cost stays so when either is redefined."""
    swaps = {
        formula(old): exp.paren(formula(new))
        for name in ("revenue", "cost", "discount")
        if name in metrics and name in current.metrics
        if (old := current.metrics[name].sum) and (new := metrics[name]["sum"]) and old != new
    }
    for name in {"margin", "gross_revenue", "returns"} & metrics.keys() & current.metrics.keys() if swaps else ():
        if (old := current.metrics[name].sum) and old == metrics[name]["sum"]:
            followed = formula(old).transform(lambda node: swaps[node].copy() if node in swaps else node)
            metrics[name]["sum"] = old if followed == formula(old) else followed.sql("duckdb")


def _add_margin(current: SemanticModel, content: dict[str, Any]) -> None:
    metrics = content["metrics"]
    revenue, cost = (metrics.get(name, {}).get("sum") for name in ("revenue", "cost"))
    if revenue and cost and "cost" not in current.metrics and not {"margin", "margin_pct"} & metrics.keys():
        fact, synonyms = metrics["revenue"]["fact"], vocabulary()["synonyms"]
        metrics["margin"] = {"label": "margin", "sum": f"({revenue}) - ({cost})", "unit": "money"}
        metrics["margin"]["parts"] = {"revenue": 1, "cost": -1}
        metrics["margin_pct"] = {"label": "margin %", "ratio": ["margin", "revenue"], "unit": "percent"}
        for name in ("margin", "margin_pct"):
            metrics[name] |= {"fact": fact, "synonyms": synonyms[name]}


def _is_margin(model: SemanticModel, name: str) -> bool:
    """Whether a metric's formula is revenue's less cost's."""
    margin, revenue, cost = (
        formula(model.metrics[part].sum or "0") if part in model.metrics else None for part in (name, "revenue", "cost")
    )
    return isinstance(margin, exp.Sub) and (margin.left.unnest(), margin.right.unnest()) == (revenue, cost)


def check_fit(model: SemanticModel, run: Callable[[str], Any]) -> None:
    """Refuse a model that would fail on this data when a question is asked. `run` returns a query's first value."""
    for name, fact in model.facts.items():
        table = sql.table(model, name)
        if not is_date(_type_of(column(fact.date), table, run, "The date column")):
            raise BadData(f"The column {fact.date!r} does not hold dates.")
        for shown in fact.detail:
            _type_of(column(shown), table, run, "The list of detail columns")
    for name, metric in model.metrics.items():
        if metric.ratio is None and not is_number(
            kind := _type_of(
                sql.measure(model, name), sql.table(model, metric.fact), run, f"The formula of {metric.label}"
            )
        ):
            raise BadData(f"The formula of {metric.label} gives {kind}, not a number.")
    for name, dimension in model.dimensions.items():
        for fact_name in dimension.facts:
            _type_of(
                sql.member(model, fact_name, name), sql.table(model, fact_name), run, f"The column of {dimension.label}"
            )


def _type_of(expression: exp.Expr, table: exp.Table, run: Callable[[str], Any], what: str) -> str:
    select = exp.select(sql.named(expression, "result")).from_(table.copy()).sql("duckdb")
    try:
        return str(run(f"SELECT typeof(max(result)) FROM ({select}) HAVING count(result) >= 0"))
    except (AnalystError, duckdb.Error) as error:
        cause = str(error).removeprefix("The query failed: ").splitlines()[0].partition("Error: ")[2]
        raise BadData(f"{what} does not fit the data: {cause}") from None
