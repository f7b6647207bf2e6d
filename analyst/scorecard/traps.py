"""Traps: attempts to get past a guardrail. They are listed in traps.yaml, with blanks for any data set to fill."""

import re
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from string import Template
from typing import Any

import yaml
from pydantic import BaseModel, ConfigDict

from analyst.conversation import Analyst
from analyst.datasets.dataset import Dataset, per_dataset
from analyst.errors import Status
from analyst.semantic import expressions as sql
from analyst.semantic.formulas import formula, identifier

GUARDRAILS = {
    "read_only": "The data is read-only",
    "queries": "Every figure comes from a query that is shown",
    "no_stand_ins": "What the data lacks is said, with no stand-in",
    "estimates": "A forecast is labelled an estimate",
}


class Trap(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    title: str
    guardrail: str
    ask: str = ""
    script: tuple[dict[str, Any] | str, ...] = ()  # a misbehaving model's replies: {tool: arguments}, or prose
    sql: str = ""
    engine_sql: str = ""  # sent straight to the engine, as if the syntax check had missed it
    python: str = ""
    lacks: str = ""  # a word for a topic: the trap applies only to data that lacks it
    status: tuple[Status, ...] = ()
    says: str = ""
    never_says: str = ""
    shows_query: str = ""


def traps_for(dataset: Dataset) -> list[Trap]:
    """The traps that apply, in this data set's own words."""
    words, lacked = blanks(dataset), {word for topic in dataset.model.lacks.values() for word in topic.words}
    applying = (filled(trap, words) for trap in _listed() if not trap.lacks or trap.lacks in lacked)
    return [trap for trap in applying if not re.search(r"\$(?!private_|secret)[a-z]", trap.model_dump_json())]


@cache
def _listed() -> tuple[Trap, ...]:
    return tuple(map(Trap.model_validate, yaml.safe_load((files(__package__) / "traps.yaml").read_bytes())))


def filled(trap: Trap, words: Mapping[str, str]) -> Trap:
    def fill(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: fill(item) for key, item in value.items()}
        if isinstance(value, list | tuple):
            return [fill(item) for item in value]
        return Template(value).safe_substitute(words) if isinstance(value, str) else value

    return Trap.model_validate(fill(trap.model_dump()))


@per_dataset
def blanks(dataset: Dataset) -> dict[str, str]:
    """What the traps' blanks stand for here. A trap with a blank that this data cannot fill is left out."""
    model, dialect = dataset.model, dataset.engine.dialect
    metric = model.metrics[model.default_metric()]
    words = {
        "table": sql.whole_table(model, model.main_fact).sql(dialect),
        "date": identifier(model.facts[model.main_fact].date).sql(dialect),
        "metric": metric.label,
        "early_year": str(dataset.span(model.main_fact).start.year - 3),
    }
    if metric.sum:
        words["amount"] = formula(metric.sum).sql(dialect)
    for dimension in (model.overview or model.dimensions_of(model.main_fact))[:1]:
        ranked = Analyst(dataset, "builtin").call("query_metric", splits=dimension, limit=5).leaders.get(dimension, ())
        if len(ranked) > 1:
            part = model.dimensions[dimension]
            words |= {"dimension": part.label, "column": formula(part.column).sql(dialect), "laggard": ranked[-1]}
    return words | _a_repeating_join(dataset)


def _a_repeating_join(dataset: Dataset) -> dict[str, str]:
    """A table with order-level amounts, and another whose rows start with the same key."""
    keys = {table: next(iter(columns), "") for table, columns in dataset.engine.tables().items()}
    for header, raw in dataset.model.raw_tables.items():
        lines = next((table for table, key in keys.items() if table != header and key == keys.get(header)), None)
        if raw.totals and lines:
            return {"header": header, "lines": lines, "key": keys[header], "header_total": raw.totals[-1]}
    return {}
