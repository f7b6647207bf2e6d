"""What follows from an expanded measure: its unit, whether it adds up, and the metric behind it."""

from collections.abc import Iterator

from analyst.errors import BadCall
from analyst.language.tree import (
    Aggregate,
    Along,
    AmongRows,
    Arithmetic,
    Constant,
    Dimension,
    Has,
    In,
    Length,
    Measure,
    Name,
    New,
    Node,
    Overall,
    Query,
    Scoped,
    Shifted,
    Tally,
    Top,
    measures_of,
)
from analyst.semantic.formatting import CellUnit, change_unit
from analyst.semantic.model import SemanticModel

DATE: CellUnit = "period"
HUNDRED = Constant(100)


def unit_of(measure: Measure, model: SemanticModel) -> CellUnit:
    """Raises BadCall for arithmetic that has no meaning, such as a sum of dates."""
    match measure:
        case Name(name):
            return model.measure(name).unit
        case Constant(value):
            return "number" if isinstance(value, (int, float)) else DATE
        case Tally(kind):
            return "count" if kind == "rows" else DATE
        case Aggregate("count"):
            return "count"
        case Aggregate(kind, query):
            return _unit_over_rows(kind, unit_of(query.columns[0], model))
        case AmongRows(kind, inner) | Along(inner, kind):
            return _unit_over_rows(kind, unit_of(inner, model))
        case Scoped(inner) | Shifted(inner) | Overall(inner):
            return unit_of(inner, model)
        case Arithmetic():
            return _unit_of_arithmetic(measure, model)
    return "number"


def adds_up(measure: Measure, model: SemanticModel, over_time: bool = True) -> bool:
    """Whether its figures for the parts of any split add up to its figure for the whole."""
    match measure:
        case Name(name) if name in model.metrics:
            return model.metrics[name].is_additive if over_time else model.metrics[name].sum is not None
        case Scoped(inner, _, period) if period is None or not over_time:
            return adds_up(inner, model, over_time)
        case Shifted(inner) if not over_time:
            return adds_up(inner, model, over_time)
        case Arithmetic(left, "+" | "-", right):
            return adds_up(left, model, over_time) and adds_up(right, model, over_time)
        case Arithmetic(inner, "*" | "/", Constant()) | Arithmetic(Constant(), "*", inner):
            return adds_up(inner, model, over_time)
    return isinstance(measure, Tally) and measure.kind == "rows"


def counts_members(measure: Measure, model: SemanticModel) -> bool:
    """Whether it is a distinct count, which may count one member in several rows."""
    match measure:
        case Name(name) if name in model.metrics:
            return bool(model.metrics[name].distinct) and not model.metrics[name].is_balance
        case Scoped(inner):
            return counts_members(inner, model)
    return isinstance(measure, Aggregate) and measure.kind == "count"


def has_parts(measure: Measure, model: SemanticModel) -> bool:
    """Whether it is an amount or a count, of which a slice can have a share."""
    match measure:
        case Name(name):
            return name in model.metrics and not model.metrics[name].ratio
        case Scoped(inner) | Shifted(inner) | Along(inner) | Arithmetic(inner, "*" | "/", Constant() | Length()):
            return has_parts(inner, model)
        case Arithmetic(left, "+" | "-", right):
            return has_parts(left, model) and has_parts(right, model)
        case Aggregate(kind):
            return kind in ("sum", "count")
    return adds_up(measure, model)


def is_exact(measure: Measure, model: SemanticModel) -> bool:
    """Whether it is free of the specks that adding or dividing floats leaves."""
    match measure:
        case Name(name):
            return name in model.metrics and model.metrics[name].unit == "count" and not model.metrics[name].ratio
        case Scoped(inner) | Shifted(inner) | Overall(inner):
            return is_exact(inner, model)
        case Aggregate(kind) | AmongRows(kind) if kind in ("count", "rank", "score"):
            return True
    return isinstance(measure, (Constant, Tally, Length)) or unit_of(measure, model) == DATE


def metrics_in(node: Node, model: SemanticModel) -> list[str]:
    """In the order that they are written."""
    names = (found.name for found in node.walk() if isinstance(found, Name))
    return [name for name in dict.fromkeys(names) if name in model.metrics]


def facts_in(query: Query, model: SemanticModel, default: str) -> list[str]:
    """Those that its own figures read. Attributes alone read none."""
    leaves = [leaf for measure in measures_of(query) for leaf in _leaves(measure)]
    metrics = (model.metrics.get(leaf.name) if isinstance(leaf, Name) else leaf for leaf in leaves)
    return list(dict.fromkeys(found.fact or default for found in metrics if found)) if leaves else [default]


def main_fact(query: Query, model: SemanticModel, preferred: str = "") -> str:
    """The table that a query is about: that of its first metric, or else one that has its dimensions."""
    if facts := [fact for fact in facts_in(query, model, "") if fact]:
        return facts[0]
    named = (node for part in (*query.by, query.where, *measures_of(query)) if part for node in part.walk())
    dimensions = [node.name if isinstance(node, Dimension) else getattr(node, "dimension", "") for node in named]
    return model.fact_with(dimensions, preferred)


def ranks_or_picks(query: Query) -> bool:
    """The blank member takes no part in that."""
    has_stage = any(
        not (isinstance(stage, Top) and isinstance(stage.by, str) and not stage.limit) for stage in query.then
    )
    return has_stage or any(_is_among_rows(measure) for measure in query.columns)


def timed_dimensions(node: Node, model: SemanticModel) -> set[str]:
    """Those whose members pass a condition on some days and not on others, as a customer is new for a while."""
    if isinstance(node, In) or (isinstance(node, (Has, New)) and node.period):
        return set()
    if isinstance(node, New) or (isinstance(node, Has) and node.dimension != model.order_dimension):
        return {node.dimension}
    return {name for part in node.children() for name in timed_dimensions(part, model)}


def is_balance(name: str, model: SemanticModel) -> bool:
    """A ratio is one if either of its parts is."""
    return any(model.metrics[part].is_balance for part in model.metrics[name].ratio or (name,))


def _leaves(measure: Node) -> Iterator[Name | Tally]:
    """What it reads, but for the conditions that choose the rows."""
    match measure:
        case Name() | Tally():
            yield measure
        case Scoped(inner):
            yield from _leaves(inner)
        case Aggregate(_, query):
            yield from [leaf for inner in measures_of(query) for leaf in _leaves(inner)] or [Tally("rows")]
        case _:
            yield from (leaf for child in measure.children() for leaf in _leaves(child))


def _is_among_rows(measure: Node) -> bool:
    return isinstance(measure, AmongRows) or (
        not isinstance(measure, Query) and any(map(_is_among_rows, measure.children()))
    )


def _unit_over_rows(kind: str, unit: CellUnit) -> CellUnit:
    if unit == DATE and kind in ("sum", "mean", "percentile", "average", "total", "pareto", "moving"):
        raise BadCall("Dates cannot be added up or averaged.", "Take one date from another, which gives days.")
    return "count" if kind in ("rank", "score") else "percent" if kind == "pareto" else unit


def _unit_of_arithmetic(measure: Arithmetic, model: SemanticModel) -> CellUnit:
    left, right, operator = unit_of(measure.left, model), unit_of(measure.right, model), measure.operator
    if DATE in (left, right):
        if (left, operator, right) != (DATE, "-", DATE):
            raise BadCall("The only arithmetic on dates is to take one from another, which gives days.")
        return "number"
    if operator in ("%", "~") or _is_percentage(measure, model):
        return "percent"
    if isinstance(measure.right, Constant) or (isinstance(measure.left, Constant) and operator != "/"):
        return left if isinstance(measure.right, Constant) else right
    if operator in ("+", "-"):
        return "number" if left != right else change_unit(left) if operator == "-" else left
    if operator == "/":
        return left if right in ("count", "number") and (left == "money" or right == "number") else "number"
    return "money" if {left, right} in ({"money", "count"}, {"money", "number"}) else "number"


def _is_percentage(measure: Arithmetic, model: SemanticModel) -> bool:
    """Whether it is a hundred times a quotient of like things, however that is written."""
    match measure:
        case (
            Arithmetic(Arithmetic(Constant(100), "*", top), "/", bottom)
            | Arithmetic(Arithmetic(top, "/", bottom), "*", Constant(100))
            | Arithmetic(Constant(100), "*", Arithmetic(top, "/", bottom))
        ):
            return unit_of(top, model) == unit_of(bottom, model)
    return False
