"""A tool's flat arguments, as the query that they are short for."""

from collections.abc import Iterable

from analyst.errors import BadCall
from analyst.language.compiler.filling import describing
from analyst.language.functions import call
from analyst.language.parser import parse_condition
from analyst.language.shapes import Shape
from analyst.language.tree import (
    Compare,
    Condition,
    Constant,
    Dimension,
    Keep,
    Key,
    Measure,
    Members,
    Name,
    Node,
    Not,
    Query,
    Scoped,
    Stage,
    Time,
    Top,
    all_of,
    conjuncts,
)
from analyst.semantic import query as flat
from analyst.semantic.calendar import Calendar
from analyst.semantic.model import PERIOD, SemanticModel

# How `order` and `thresholds` spell a column.
SUFFIXES = ("_before", "_change_pct", "_change", "_slice", "_share", "_running_total", "_moving_average")


def nested(asked: flat.Query, model: SemanticModel, calendar: Calendar | None = None) -> Query:
    """`asked` must be bound.

    >>> from analyst.language.printer import text_of
    >>> asked = flat.Query(metrics=["units"], splits=["region"], order="-units", limit=3, share=True)
    >>> text_of(nested(asked, SemanticModel.model_construct(metrics={"units": None}, dimensions={})))
    'units, share(units) by region top 3 by units'
    """
    written = _Lowering(asked, model)
    extras = [f"_{flag}" for flag in ("running_total", "moving_average") if getattr(asked, flag)]
    columns = [written.column(name, "_share" if asked.share_of else "") for name in asked.metrics]
    columns += [written.column(name, "_share") for name in asked.metrics if asked.share]
    columns += [written.column(n, end) for n in asked.metrics for end in extras]
    keys: list[Key] = [Time(asked.grain)] if asked.grain else []
    return Query(
        tuple(dict.fromkeys(columns)),
        (*keys, *map(Dimension, asked.splits)),
        all_of(condition_of(asked.filters), parse_condition(asked.where, calendar) if asked.where else None),
        asked.period,
        (asked.compare,) if asked.compare else (),
        written.stages(),
        asked.total,
    )


def flattened(query: Query, model: SemanticModel) -> flat.Query | None:
    """A bound query's flat arguments, where some plain ones say exactly the same."""
    shape, top = Shape(query, model), next((stage for stage in query.then if isinstance(stage, Top)), None)
    metrics = [column.name for column in query.columns if isinstance(column, Name) and column.name in model.metrics]
    ranked_by = (shape.names[top.by] if isinstance(top.by, Node) else top.by) if top else None
    asked = flat.Query.model_construct(
        metrics=tuple(metrics),
        splits=tuple(key.name for key in query.by if isinstance(key, Dimension)),
        grain=shape.grain,
        filters=filters_of(query.where),
        period=query.period,
        compare=next(iter(query.against), None),
        order=flat.order_by(ranked_by, bool(top.is_descending)) if top and ranked_by else None,
        limit=int(top.limit) if top and top.limit else None,
        share=len(query.columns) > len(metrics),
        total=query.has_total,
    )
    is_named = not ranked_by or metric_of(ranked_by, model) in metrics
    try:
        return asked if metrics and is_named and nested(asked, model) == query else None
    except BadCall:
        return None


def condition_of(filters: Iterable[flat.Filter]) -> Condition | None:
    named = ((item, Members(item.dimension, item.members)) for item in filters)
    return all_of(*(Not(members) if item.exclude else members for item, members in named))


def filters_of(condition: Condition | None) -> tuple[flat.Filter, ...]:
    """The parts of a condition that flat filters can say."""
    found = []
    for part in conjuncts(condition):
        members = part.part if isinstance(part, Not) else part
        if isinstance(members, Members):
            found.append(flat.Filter(members.dimension, members.members, exclude=members is not part))
    return tuple(found)


def describing_filters(asked: flat.Query, model: SemanticModel) -> list[flat.Filter]:
    """Those that say which members of its first split are meant, and not which of their rows count."""
    kin = describing(asked.splits[0], model) if asked.splits[0] in model.dimensions else set()
    return [item for item in asked.filters if item.dimension in kin]


def metric_of(column: str, model: SemanticModel) -> str:
    """The metric that `order` or a threshold names, such as `revenue` for `revenue_change`."""
    if column in model.metrics:
        return column
    return next((column.removesuffix(suffix) for suffix in SUFFIXES if column.endswith(suffix)), column)


class _Lowering:
    def __init__(self, asked: flat.Query, model: SemanticModel) -> None:
        self.asked, self.model = asked, model
        self.within = tuple(map(self.key_name, asked.within))

    def key_name(self, name: str) -> str:
        return self.asked.grain or name if name == PERIOD else name

    def column(self, metric: str, suffix: str) -> Measure:
        asked, where = self.asked, condition_of(self.asked.share_of)
        measure: Measure = Name(metric)
        if asked.per:
            measure = call("per", measure, Time(asked.per_grain) if asked.per_grain else Dimension(asked.per))
        if suffix in ("_before", "_change", "_change_pct") and asked.compare:
            return call({"_before": "earlier", "_change": "change"}.get(suffix, "growth"), measure, asked.compare)
        if suffix in ("_slice", "_share") and where:
            return Scoped(measure, where) if suffix == "_slice" else call("share_of", measure, where)
        if suffix in ("_share", "_running_total"):
            return call("share", measure, self.within) if suffix == "_share" else call("running", measure)
        if suffix == "_moving_average" and asked.moving_average:
            return call("moving", measure, asked.moving_average)
        if suffix:
            raise BadCall("A change needs compare, and a slice needs share_of.")
        return measure

    def stages(self) -> tuple[Stage, ...]:
        asked = self.asked
        test = all_of(*map(self._test, asked.thresholds))
        stages: list[Stage] = [Keep(test)] if test else []
        if name := asked.ranked_by or (asked.limit and asked.metrics[0]):
            by = self.key_name(name) if name in asked.keys else self._named(name)
            stages.append(Top(by, asked.is_descending, asked.limit, within=self.within))
        return tuple(stages)

    def _test(self, item: flat.Threshold) -> Compare:
        measure = self._named(item.column)
        limit = call("average", measure, self.within) if item.value == "average" else Constant(item.value)
        return Compare(measure, item.operator, limit)

    def _named(self, column: str) -> Measure:
        metric = metric_of(column, self.model)
        return self.column(metric, column.removeprefix(metric))
