"""Let a tool that works on metrics and filters take the query language's measures and conditions too."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import wraps
from typing import TypeVar

from analyst.analysis.comparisons import aligned
from analyst.answers.answer import Call, Finding
from analyst.datasets.binding import metric_name
from analyst.datasets.dataset import Dataset
from analyst.datasets.deriving import SCOPE, Derived, derived
from analyst.datasets.query_binding import bind_query
from analyst.datasets.reader import Reader
from analyst.errors import BadCall, NotInData
from analyst.language import tree
from analyst.language.flat import condition_of, filters_of
from analyst.language.measures import main_fact
from analyst.language.parser import parse_condition, parse_measure
from analyst.language.printer import text_of
from analyst.language.shapes import Shape
from analyst.language.tree import Measure, Name, all_of, conjuncts
from analyst.semantic.periods import Period
from analyst.semantic.query import Query, merged
from analyst.tools.toolbox import Workspace

Q = TypeVar("Q", bound=Query)
Run = Callable[[Q, Workspace], Finding]


def with_language(compares: bool = False) -> Callable[[Run[Q]], Run[Q]]:
    """`compares` says that the tool sets its period against an earlier one."""

    def decorate(run: Run[Q]) -> Run[Q]:
        @wraps(run)
        def in_scope(asked: Q, workspace: Workspace) -> Finding:
            if not asked.where and all(re.fullmatch(r"\w*", name) for name in asked.metrics):
                return run(asked, workspace)
            return _run_derived(run, asked, workspace, compares)

        return in_scope

    return decorate


def _run_derived(run: Run[Q], asked: Q, workspace: Workspace, compares: bool) -> Finding:
    dataset, calendar = workspace.dataset, workspace.dataset.calendar()
    where = all_of(condition_of(asked.filters), parse_condition(asked.where, calendar) if asked.where else None)
    written = tree.Query(tuple(_measure(text, dataset) for text in asked.metrics), where=where)
    query = bind_query(written, dataset, lambda other: {"filters": {}, "where": other.where and text_of(other.where)})
    measures = query.columns if asked.metrics else ()
    rest = all_of(*(part for part in conjuncts(query.where) if not filters_of(part)))
    own = [measure for measure in measures if not (isinstance(measure, Name) and measure.name in dataset.model.metrics)]
    fact = main_fact(Shape(query, dataset.model).expanded(query), dataset.model)
    if own or rest:
        found = derived(dataset, fact, own, rest, _periods(asked, fact, dataset, compares))
    else:
        found = Derived(dataset, {}, None)
    reader = Reader(found.dataset)
    reader.log = workspace.reader.log
    metrics = tuple(found.metrics.get(measure) or text_of(measure) for measure in measures)
    filters = merged([*filters_of(query.where), *filter(None, [found.filter])])
    finding = run(asked.but(metrics=metrics, filters=filters, where=None), replace(workspace, reader=reader))

    def restored(call: Call | None) -> Call | None:
        return call and _as_written(call, {name: text_of(one) for one, name in found.metrics.items()}, rest)

    suggestions = (replace(one, call=restored(one.call)) for one in finding.suggestions)
    return replace(finding, call=restored(finding.call), suggestions=tuple(one for one in suggestions if one.call))


def _measure(text: str, dataset: Dataset) -> Measure:
    """A metric's label, such as "margin %", is a name and not arithmetic."""
    with suppress(BadCall):
        return Name(metric_name(text, dataset.model))
    return parse_measure(text, dataset.calendar())


def _periods(asked: Query, fact: str, dataset: Dataset, compares: bool) -> list[Period]:
    if compares:
        with suppress(NotInData):  # the tool itself says what is missing
            found = aligned(asked.period, [asked.compare or "previous"], [fact], dataset, is_cut=True)
            return [found.period, *found.earlier.values()]
    return []


def _as_written(call: Call, measures: dict[str, str], where: tree.Condition | None) -> Call | None:
    """A call on the data set itself. None for one whose tool would not take the measure."""
    arguments = dict(call.arguments)
    metrics = [measures.get(name, name) for name in arguments.get("metrics", ())]
    if call.tool in ("query_metric", "compare_periods") and metrics != arguments.get("metrics", []):
        return None
    filters = {name: members for name, members in arguments.get("filters", {}).items() if name != SCOPE}
    arguments |= {"metrics": metrics, "filters": filters, "where": where and text_of(where)}
    return Call(call.tool, {name: value for name, value in arguments.items() if value})
