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
    _restate_changed(current, model, content["metrics"])
    parts: list[Metric | Dimension] = [*model.metrics.values(), *model.dimensions.values()]
    known = {word.casefold() for part in parts for word in (part.label, *part.synonyms)}
    content["lacks"] = {
        name: topic for name, topic in content["lacks"].items() if known.isdisjoint(map(str.casefold, topic["words"]))
    }
    return SemanticModel.checked(content)


def _restate_changed(current: SemanticModel, model: SemanticModel, metrics: dict[str, Any]) -> None:
    """What was said of a metric's old formula, in its caveat and its parts, may not hold for the new one."""
    changed = {
        name for name in metrics if name not in current.metrics or current.definition(name) != model.definition(name)
    }
    for name, metric in metrics.items():
        old = current.metrics.get(name)
        if name in changed and metric.get("caveat", "") == (old.caveat if old else ""):
            metric["caveat"] = f"{metric['label'].capitalize()} is {model.definition(name)}."
        if old and old.parts == metric.get("parts") and changed & {name, *old.parts} and not _is_margin(model, name):
            metric["parts"] = {}


def _follow_formulas(current: SemanticModel, metrics: dict[str, Any]) -> None:
    """A margin that was revenue less cost stays so when either is redefined."""
    sums = {
        name: (old, new)
        for name, metric in current.metrics.items()
        if (old := metric.sum) and (new := metrics.get(name, {}).get("sum"))
    }
    swaps = {
        formula(old): exp.paren(formula(new))
        for name, (old, new) in sums.items()
        if name in ("revenue", "cost", "discount") and old != new
    }
    for name, (old, new) in sums.items():
        if name in ("margin", "gross_revenue", "returns") and old == new:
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
        if metric.ratio is None:
            what = f"The formula of {metric.label}"
            if not is_number(kind := _type_of(sql.measure(model, name), sql.table(model, metric.fact), run, what)):
                raise BadData(f"{what} gives {kind}, not a number.")
    for name, dimension in model.dimensions.items():
        for key in dimension.facts:
            _type_of(sql.member(model, key, name), sql.table(model, key), run, f"The column of {dimension.label}")


def _type_of(expression: exp.Expr, table: exp.Expr, run: Callable[[str], Any], what: str) -> str:
    select = exp.select(sql.named(expression, "result")).from_(table.copy()).sql("duckdb")
    try:
        return str(run(f"SELECT typeof(max(result)) FROM ({select}) HAVING count(result) >= 0"))
    except (AnalystError, duckdb.Error) as error:
        cause = str(error).removeprefix("The query failed: ").splitlines()[0].partition("Error: ")[2]
        raise BadData(f"{what} does not fit the data: {cause}") from None
