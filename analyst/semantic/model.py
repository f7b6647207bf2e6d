"""A data set's semantic model: what its words mean. It is stored as YAML.

Some names have a role. Where a model has the metrics `revenue`, `units`, `cost`, `margin`, `margin_pct`, `discount`,
`discount_pct`, `freight`, `orders` or `customers`, or the dimensions `product`, `customer`, `salesperson` or `channel`,
the analysis uses them as such. None of them is required.
"""

from collections import Counter
from collections.abc import Container, Iterable
from functools import cached_property
from typing import Annotated, Literal, Self

import yaml
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints, ValidationError, model_validator

from analyst.errors import BadData, describe_invalid
from analyst.semantic.formulas import formula
from analyst.semantic.yaml_text import read_yaml

FORMAT_VERSION = 1
MAX_YAML_BYTES = 1_000_000
PERIOD = "period"  # the name of the time column in every result
ORDER = "order"

Unit = Literal["money", "count", "percent", "number"]


def _checked_formula(text: str) -> str:
    formula(text)
    return text


Name = Annotated[str, StringConstraints(pattern=r"^[a-z][a-z0-9_]*$")]
Formula = Annotated[str, AfterValidator(_checked_formula)]


class Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", coerce_numbers_to_str=True, defer_build=True)


class Fact(Part):
    """A flat table with one date column."""

    table: str
    date: str
    label: str  # what its rows are, such as "order lines"
    where: Formula | None = None  # which of the table's rows count; by default all
    resolution: Literal["day", "week", "month", "quarter", "year"] = "day"  # the time that each date stands for
    synonyms: tuple[str, ...] = ()  # words that point to this table, such as "bought from" or "made"
    default_metric: Name | None = None  # when a question names none; otherwise its first metric
    detail: tuple[str, ...] = ()  # the columns shown when drilling to rows; otherwise all
    end: str | None = None  # a date column with the last day that each row stands for, where their lengths differ
    columns: dict[Name, Formula] = {}  # the dimensions that this table holds under another column than their own


class Metric(Part):
    """A sum, a distinct count, or a ratio of two metrics of those kinds. A percent ratio is multiplied by 100.

    A sum or count may be a balance, which over a period is its value at the end, never its sum over time.
    """

    label: str
    fact: Name
    sum: Formula | None = None
    distinct: Formula | None = None
    ratio: tuple[Name, Name] | None = None
    balance: bool = False  # its rows are snapshots, and only those of a period's last date count
    until: str | None = None  # a date column: a row counts from its fact's date to the day before this one
    unit: Unit = "number"
    good: Literal["up", "down", "neither"] = "up"
    synonyms: tuple[str, ...] = ()
    description: str = ""
    caveat: str = ""  # said with every answer that uses it
    parts: dict[Name, Literal[1, -1]] = {}  # the metrics that add up to it, with their signs
    if_negative: Name | None = None  # another reading, offered beside a negative value that it turns positive
    hidden: bool = False  # only there to build other metrics
    target_of: Name | None = None  # the metric of actual figures for which this one holds targets
    plan: str = "target"  # what those targets are called, such as "budget" or "quota"

    @model_validator(mode="after")
    def _has_one_definition(self) -> Self:
        if [self.sum, self.distinct, self.ratio].count(None) != 2:
            raise ValueError("give exactly one of sum, distinct and ratio")
        if [bool(self.ratio), self.balance, bool(self.until)].count(True) > 1:
            raise ValueError("give at most one of ratio, balance and until")
        return self

    @property
    def is_balance(self) -> bool:
        return self.balance or self.until is not None

    @property
    def is_additive(self) -> bool:
        """Whether it adds up over time and over members."""
        return self.sum is not None and not self.is_balance


class Dimension(Part):
    label: str
    plural: str = ""
    column: Formula
    facts: tuple[Name, ...]
    parent: Name | None = None  # the next broader level of its hierarchy
    key: Name | None = None  # a hidden dimension that tells apart members whose names repeat
    synonyms: tuple[str, ...] = ()
    member_synonyms: dict[str, tuple[str, ...]] = {}
    description: str = ""
    hidden: bool = False

    @property
    def label_plural(self) -> str:
        return self.plural or f"{self.label}s"


class Attribute(Part):
    """A number that each member of an entity has, such as a list price. Over several members it is their mean."""

    label: str
    column: Formula
    unit: Unit = "number"
    synonyms: tuple[str, ...] = ()


class Entity(Part):
    """A table with one row for each member of a dimension, whether or not any fact has rows for it."""

    table: str
    dimensions: tuple[Name, ...] = ()  # the others that its table has, under the same columns as in the facts
    attributes: dict[Name, Attribute] = {}


class Topic(Part):
    """Something that people ask about and the data lacks."""

    words: tuple[str, ...]
    needs: str  # the data that would answer it


class RawTable(Part):
    """A table that only free SQL can read. Its subjects are in the data, so are never called missing."""

    description: str
    subjects: tuple[str, ...] = ()
    totals: tuple[str, ...] = ()  # amounts that a join to its lines would repeat


class SemanticModel(Part):
    version: Literal[1] = 1
    name: str
    title: str
    description: str = ""
    credit: str = ""
    currency: Annotated[str, StringConstraints(pattern=r"^[A-Z]{3}$")] | None = None
    fiscal_year_start: int = Field(default=1, ge=1, le=12)
    facts: dict[Name, Fact] = Field(min_length=1)  # the first is the main table
    metrics: dict[Name, Metric] = Field(min_length=1)
    dimensions: dict[Name, Dimension] = {}
    entities: dict[Name, Entity] = {}  # by the name of their dimension
    kpis: tuple[Name, ...] = ()  # what "How did we do?" shows
    overview: tuple[Name, ...] = ()  # the few dimensions by which the business is run
    drill: tuple[Name, ...] = ()  # the default path of a click
    lacks: dict[str, Topic] = {}
    raw_tables: dict[str, RawTable] = {}
    views: dict[Name, str] = {}  # for a warehouse: SELECTs over its raw tables, which facts and entities may name
    caveats: tuple[str, ...] = ()
    examples: tuple[str, ...] = ()

    @model_validator(mode="after")
    def _names_resolve(self) -> Self:
        metrics, dimensions = self.metrics.values(), self.dimensions.values()
        _require("table", self.facts, *(m.fact for m in metrics), *(fact for d in dimensions for fact in d.facts))
        _require("metric", self.metrics, *self.kpis, *(fact.default_metric for fact in self.facts.values()))
        _require("metric", self.metrics, *(n for m in metrics for n in (*(m.ratio or ()), *m.parts, m.if_negative)))
        _require("metric", self.metrics, *(metric.target_of for metric in metrics))
        _require("dimension", self.dimensions, *self.overview, *self.drill)
        _require("dimension", self.dimensions, *(name for d in dimensions for name in (d.parent, d.key)))
        _require("dimension", self.dimensions, *(n for own, e in self.entities.items() for n in (own, *e.dimensions)))
        attributes = (name for entity in self.entities.values() for name in entity.attributes)
        names = Counter([PERIOD, *self.metrics, *self.dimensions, *attributes])
        if clash := [name for name, count in names.items() if count > 1]:
            raise ValueError(f"the name {min(clash)!r} is taken")
        for name, metric in self.metrics.items():
            if any(self.metrics[part].ratio or self.metrics[part].fact != metric.fact for part in metric.ratio or ()):
                raise ValueError(f"the ratio {name} must be made of sums or distinct counts of its own table")
        if empty := self.facts.keys() - {metric.fact for metric in metrics}:
            raise ValueError(f"the table {min(empty)} has no metric")
        if loop := [name for name in self.dimensions if name in self.ancestors(name)]:
            raise ValueError(f"the dimension {loop[0]} is its own parent")
        return self

    @cached_property
    def main_fact(self) -> str:
        return next(iter(self.facts))

    def default_metric(self, fact: str | None = None) -> str:
        fact = fact or self.main_fact
        return self.facts[fact].default_metric or next(n for n, metric in self.metrics.items() if metric.fact == fact)

    def metrics_of(self, fact: str) -> list[str]:
        return [name for name, metric in self.metrics.items() if metric.fact == fact and not metric.hidden]

    def dimensions_of(self, fact: str) -> list[str]:
        return [name for name, dimension in self.dimensions.items() if fact in dimension.facts and not dimension.hidden]

    def column_of(self, fact: str, dimension: str) -> str:
        return self.facts[fact].columns.get(dimension, self.dimensions[dimension].column)

    @property
    def targets(self) -> tuple[str, ...]:
        """The metrics that hold a budget, quota or other plan."""
        return tuple(name for name, metric in self.metrics.items() if metric.target_of)

    @property
    def actual_facts(self) -> list[str]:
        """Those that record what happened, unlike a budget."""
        return [name for name in self.facts if any(m.fact == name and not m.target_of for m in self.metrics.values())]

    @cached_property
    def attributes(self) -> dict[str, Attribute]:
        return {name: part for entity in self.entities.values() for name, part in entity.attributes.items()}

    def measure(self, name: str) -> Metric | Attribute:
        return self.metrics.get(name) or self.attributes[name]

    def entity_of(self, attribute: str) -> str:
        return next(name for name, entity in self.entities.items() if attribute in entity.attributes)

    def entity_dimensions(self, entity: str) -> list[str]:
        own = (entity, *self.entities[entity].dimensions)
        return list(dict.fromkeys(name for dimension in own for name in (dimension, self.key_of(dimension)) if name))

    def entity_with(self, dimension: str) -> str | None:
        """The entity whose table lists all of a dimension's members."""
        holders = (name for name in self.entities if dimension in self.entity_dimensions(name))
        return dimension if dimension in self.entities else next(holders, None)

    def fact_with(self, dimensions: Iterable[str], preferred: str = "") -> str:
        """The first table that has them all, if any has."""
        used = [self.dimensions[name] for name in dimensions if name in self.dimensions]
        facts = [*filter(None, [preferred]), *self.facts]
        return next((fact for fact in facts if all(fact in part.facts for part in used)), facts[0])

    @cached_property
    def order_dimension(self) -> str | None:
        """The one whose members `orders` counts. All the rows of one of them have one date."""
        ids = self.metrics["orders"].distinct if "orders" in self.metrics else None
        return next((name for name, dimension in self.dimensions.items() if dimension.column == ids), None)

    def with_order_dimension(self) -> "SemanticModel":
        """Whatever counts orders can tell them apart, as baskets and order sizes need."""
        orders = self.metrics.get("orders")
        if not (orders and orders.distinct) or self.order_dimension or ORDER in {*self.metrics, *self.dimensions}:
            return self
        order = Dimension(label=ORDER, column=orders.distinct, facts=(orders.fact,), hidden=True)
        return self.model_construct(**{**dict(self), "dimensions": self.dimensions | {ORDER: order}})

    def key_of(self, name: str) -> str | None:
        """The hidden dimension that tells apart the members of `name`. None for a grain, or where no names repeat."""
        return self.dimensions[name].key if name in self.dimensions else None

    @cached_property
    def key_dimensions(self) -> frozenset[str]:
        """Those that only tell repeated names apart."""
        return frozenset(filter(None, map(self.key_of, self.dimensions)))

    def ancestors(self, dimension: str) -> list[str]:
        """Its broader levels, nearest first."""
        found: list[str] = []
        while (parent := self.dimensions[found[-1] if found else dimension].parent) and parent not in found:
            found.append(parent)
        return found

    def definition(self, name: str) -> str:
        """A metric's formula, for people."""
        metric = self.metrics[name]
        if metric.ratio:
            return ("100 * " if metric.unit == "percent" else "") + " / ".join(map(self.definition, metric.ratio))
        return f"sum({metric.sum})" if metric.sum else f"count(distinct {metric.distinct})"

    @classmethod
    def from_yaml(cls, text: str) -> "SemanticModel":
        if len(text) > MAX_YAML_BYTES:
            raise BadData(f"A semantic model may be at most {MAX_YAML_BYTES:,} characters long.")
        try:
            content = read_yaml(text)
        except ValueError as error:
            raise BadData(f"The semantic model is not valid YAML: {error}") from None
        return cls.checked(content)

    @classmethod
    def checked(cls, content: object) -> "SemanticModel":
        if isinstance(content, dict) and (version := content.get("version", FORMAT_VERSION)) != FORMAT_VERSION:
            raise BadData(f"The semantic model has format version {version}.", "Upgrade Business Analyst to open it.")
        try:
            return cls.model_validate(content)
        except ValidationError as error:
            raise BadData(f"The semantic model is not valid: {describe_invalid(error)}.") from None

    def to_yaml(self) -> str:
        content = {"version": self.version, **self.model_dump(mode="json", exclude_defaults=True)}
        return yaml.safe_dump(content, sort_keys=False, allow_unicode=True, width=120)


def _require(kind: str, known: Container[str], *names: str | None) -> None:
    for name in names:
        if name is not None and name not in known:
            raise ValueError(f"there is no {kind} called {name!r}")
