"""The tool call being put together from a sentence."""

from dataclasses import dataclass, field, replace
from typing import Any

from analyst.answers.answer import Call
from analyst.datasets.dataset import Dataset
from analyst.errors import NotInData
from analyst.planners.builtin.sentence import Sentence, Span
from analyst.planners.builtin.words.lexicon import listed
from analyst.planners.builtin.words.vocabulary import needed_for, vocabulary
from analyst.semantic.model import PERIOD, SemanticModel
from analyst.semantic.query import Filter, Query, Threshold, order_by

QUERY_TOOLS = ("query_metric", "compare_periods")
CUSTOMER_KINDS = {"new": "new_customers", "repeat": "repeat_customers", "returning": "repeat_customers"}


@dataclass
class Draft:
    sentence: Sentence
    dataset: Dataset
    query: Query = field(default_factory=Query.model_construct)  # for a follow-up, it starts as the last one
    is_follow_up: bool = False
    tool: str = "query_metric"
    extras: dict[str, Any] = field(default_factory=dict)  # arguments that a Query does not have, as JSON
    fact: str = ""
    leaders_first: Query | None = None  # a ranking to run first, whose members the query is then about
    place: int = 1  # the first of those members to keep
    overall: Threshold | None = None  # a condition whose limit is the figure for all rows, to be run first
    both_ends: bool = False  # the top and the bottom
    rivals: tuple[Filter, ...] = ()  # members of different dimensions, each to be asked about in turn
    chart: str = ""
    notes: list[str] = field(default_factory=list)

    @property
    def model(self) -> SemanticModel:
        return self.dataset.model

    @property
    def is_query(self) -> bool:
        return self.tool in QUERY_TOOLS

    @property
    def customer_kinds(self) -> frozenset[str | None]:
        """The metrics that count new and repeat customers."""
        return frozenset(map(self.role, CUSTOMER_KINDS.values()))

    def set(self, **changes: Any) -> None:
        self.query = self.query.but(**changes)

    def role(self, name: str) -> str | None:
        return vocabulary(self.dataset).roles.get(name) or (name if name in self.model.metrics else None)

    def required(self, role: str) -> str:
        if name := self.role(role):
            return name
        label = listed("metrics", role)[0]
        raise NotInData(label, f"To answer that, it would need {needed_for(role, label)}.")

    def fact_of(self, metric: str) -> str:
        return self.model.metrics[metric].fact

    def is_in(self, dimension: str, fact: str) -> bool:
        return dimension not in self.model.dimensions or fact in self.model.dimensions[dimension].facts

    def counter_of(self, dimension: str) -> str | None:
        """The metric that counts a dimension's members."""
        dimensions = self.model.dimensions
        column = dimensions[self.model.key_of(dimension) or dimension].column if dimension in dimensions else ""
        counter = next((name for name, metric in self.model.metrics.items() if metric.distinct == column), None)
        return counter or (self.role("customers") if dimension == self.role("customer") else None)

    def counted_by(self, metric: str) -> str | None:
        is_count = metric == self.role("customers") or getattr(self.model.metrics.get(metric), "distinct", None)
        return next((name for name in self.model.dimensions if is_count and self.counter_of(name) == metric), None)

    def ancestors(self, dimension: str) -> list[str]:
        """The weekday is in no model, and has none."""
        return self.model.ancestors(dimension) if dimension in self.model.dimensions else []

    def root(self, dimension: str) -> str:
        """The top of its hierarchy."""
        return [dimension, *self.ancestors(dimension)][-1]

    def is_goods(self, dimension: str) -> bool:
        product = self.role("product") or self.role("category")
        return product is not None and self.root(dimension) == self.root(product)

    def is_up(self, direction: str, metric: str) -> bool:
        """Whether a word such as "top" or "worse" points to the higher values of a metric."""
        if direction in ("best", "worst", "improve", "worsen"):
            return (direction in ("best", "improve")) == (self.model.metrics[metric].good != "down")
        return direction not in ("low", "bottom", "fall", "shrink")

    def comes_before(self, period: Span) -> bool:
        """Whether a period was over before the last question's began."""
        return self.query.period is not None and period.value.period.end < self.query.period.start

    def key_name(self, span: Span) -> str:
        return str(span.value) if span.kind == "dimension" else PERIOD

    def call(self) -> Call:
        tool = ("compare_periods" if self.query.compare else "query_metric") if self.is_query else self.tool
        return Call(tool, self.query.to_json() | self.extras)

    def calls(self) -> list[Call]:
        queries = [self.query.but(filters=(*self.query.filters, rival)) for rival in self.rivals] or [self.query]
        if self.both_ends:
            queries += [query.but(order=order_by(str(query.ranked_by), not query.is_descending)) for query in queries]
        return [replace(self, query=query).call() for query in queries]
