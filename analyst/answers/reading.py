"""The reading of a query about a data set, and the phrases for a tool's flat arguments."""

from collections.abc import Sequence
from dataclasses import replace

from analyst.datasets.dataset import Dataset, per_dataset
from analyst.language.flat import condition_of, nested
from analyst.language.measures import facts_in, main_fact
from analyst.language.shapes import Shape
from analyst.language.tree import Members
from analyst.language.wording import Wording
from analyst.semantic.model import SemanticModel
from analyst.semantic.periods import Period
from analyst.semantic.query import Filter, Query


def wording_of(shape: Shape, dataset: Dataset) -> Wording:
    return Wording(shape.model, shape.query, shape.unit, lambda name, member: member in _taken_names(dataset, name))


def reading_of(shape: Shape, dataset: Dataset) -> str:
    """Such as "Revenue by territory for Bikes, 2024; the 3 highest by revenue"."""
    return wording_of(shape, dataset).reading(None if shape.query.period else whole_span(shape, dataset))


def whole_span(shape: Shape, dataset: Dataset) -> Period | None:
    """The days that its tables cover. None if it reads attributes alone."""
    query = shape.expanded(replace(shape.query, where=None))
    spans = [dataset.span(fact) for fact in facts_in(query, shape.model, main_fact(query, shape.model))]
    return Period(min(span.start for span in spans), max(span.end for span in spans)) if spans else None


def describe(query: Query, dataset: Dataset) -> str:
    """The reading of bound flat arguments."""
    return reading_of(Shape(nested(query, dataset.model, dataset.calendar()), dataset.model), dataset)


def scope(filters: Sequence[Filter], model: SemanticModel) -> str:
    """Such as " for Bikes, Canada excluding Online". Empty with no filters."""
    return Wording(model).scope(condition_of(filters))


def members_text(item: Filter, model: SemanticModel) -> str:
    return Wording(model).subject(Members(item.dimension, item.members))


@per_dataset
def _taken_names(dataset: Dataset, dimension: str) -> frozenset[str]:
    """The names that would be read as a broader level's: Victoria is a state, as well as a city."""
    model = dataset.model
    is_narrow = dimension in model.dimensions and dimension not in model.overview
    return (
        frozenset(name for broader in model.ancestors(dimension) for name in dataset.members(broader))
        if is_narrow
        else frozenset()
    )
