"""A model writes every governed call as a query's text. The analyses take flat arguments, so this goes between them."""

import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from typing import Any

from analyst.answers.answer import Call
from analyst.datasets.binding import dimension_name
from analyst.datasets.dataset import Dataset
from analyst.errors import AnalystError, BadCall
from analyst.language import tree
from analyst.language.flat import condition_of, filters_of, nested
from analyst.language.parser import parse, parse_condition, parse_measure
from analyst.language.printer import clauses_of, joined, text_of
from analyst.planners.agent.asked import Asked
from analyst.planners.agent.menu import RARE, REPORT
from analyst.planners.agent.typed import Allowed, Typed
from analyst.semantic import query as flat
from analyst.semantic.calendar import Calendar
from analyst.tools.toolbox import find_tool

ANALYSES = ("explain_change", "detect_anomalies", "forecast", *RARE)
HALF = 0.5


def as_flat(call: Call, asked: Asked) -> Call:
    """A call of an analysis, with its text as that tool's own arguments. Any other call stays as it is."""
    if call.tool not in ANALYSES or "text" not in call.arguments:
        return call
    query = parse(str(call.arguments["text"]), asked.dataset.calendar())
    given = {name: value for name, value in call.arguments.items() if name != "text"}
    grains = [key.grain for key in query.by if isinstance(key, tree.Time)]
    splits = [key.name for key in query.by if isinstance(key, tree.Dimension)]
    if len(grains) + len(splits) < len(query.by) or grains[1:] or query.against[1:]:
        raise BadCall(f"{call.tool} takes plain keys, one unit of time and one period to set against.")
    filters = {("not " * item.exclude) + item.dimension: list(item.members) for item in filters_of(query.where)}
    rest = tree.all_of(*(part for part in tree.conjuncts(query.where) if not filters_of(part)))
    if len(filters) < len(filters_of(query.where)):  # flat filters on one dimension would be joined by "or"
        filters, rest = {}, query.where
    clauses = clauses_of(query)
    arguments = {
        "metrics": clauses.get("columns"),
        "splits": splits,
        "grain": next(iter(grains), None),
        "filters": filters,
        "where": rest and text_of(rest),
        "period": None if query.period == tree.ALL_TIME else clauses.get("period"),
        "compare": next(iter(clauses.get("against", ())), None),
        "limit": _limit(query, call.tool),
    }
    if call.tool == "explain_change":
        arguments |= _two_members(query, filters, given) or _any_year(query, given, asked)
    return Call(call.tool, {name: value for name, value in arguments.items() if value} | given)


def as_text(call: Call, dataset: Dataset) -> str:
    """An earlier call, as the model would have written it."""
    with suppress(AnalystError, ValueError):
        if call.tool == "query":
            return f"query {call.arguments['text']}"
        if call.tool in ("query_metric", "compare_periods", *ANALYSES) and call.tool != REPORT:
            asked = find_tool(call.tool).arguments.model_validate(call.arguments)
            if call.tool not in ANALYSES:
                return f"query {text_of(nested(asked, dataset.model))}"
            between = getattr(asked, "between", ())
            where = tree.all_of(condition_of((*asked.filters, *between)), asked.where and parse_condition(asked.where))
            keys = filter(None, [asked.grain, *asked.splits, *(item.dimension for item in between)])
            against = (asked.compare,) if asked.compare else ()
            clauses = clauses_of(tree.Query(where=where or None, period=asked.period, against=against))
            return f"{call.tool} {joined(clauses | {'columns': asked.metrics, 'by': [*keys]})}"
    return f"{call.tool} {json.dumps(call.arguments, ensure_ascii=False)}"


def require_nothing_typed(call: Call, asked: Asked) -> None:
    """A reading repeats a query's numbers and the words that it searches for, so those must not be made up."""
    allowed = Allowed(frozenset(asked.numbers))
    for node in (node for part in _parts(call.arguments, asked.dataset) for node in part.walk()):
        for number in (child.value for child in node.children() if isinstance(child, tree.Constant)):
            if isinstance(number, (int, float)) and not _is_fair(abs(number), node, allowed):
                raise Typed(f"Take out {number}: only the question's own numbers may go into a figure.")
        if isinstance(node, tree.Contains) and not asked.quoted(node.text):
            members = asked.dataset.members(dimension_name(node.dimension, asked.dataset.model))
            if not any(node.text.casefold() in member.casefold() for member in members):
                raise Typed("Search only for words of the question, or of a member's name.")


def _is_fair(number: float, parent: tree.Node, allowed: Allowed) -> bool:
    """A test may hold any number, since it only picks rows. A unit of time or scale may only multiply or divide."""
    if isinstance(parent, tree.Compare) or number == 0 or number in allowed.asked or allowed.as_factor(number):
        return True
    is_scaling = isinstance(parent, tree.Arithmetic) and parent.operator in "*/"
    return is_scaling and (number == HALF or allowed.as_divisor(number))


def _parts(arguments: Mapping[str, Any], dataset: Dataset) -> Iterator[tree.Node]:
    """Each argument that is in the language. One that does not parse is left for its tool to report."""
    calendar = dataset.calendar()
    readers: dict[str, Callable[[str, Calendar], tree.Node]] = {"text": parse, "then": parse, "where": parse_condition}
    readers |= {"metrics": parse_measure, "columns": parse_measure}
    readers["by"] = lambda text, calendar: parse(f"by {text}", calendar)
    for name, read in readers.items():
        for text in flat.as_list(arguments.get(name) or ()):
            with suppress(BadCall):
                yield read(str(text), calendar)


def _limit(query: tree.Query, tool: str) -> float | None:
    match query.then:
        case ():
            return None
        case (tree.Top(counts="rows", within=(), limit=limit),) if tool == "find_slipping":
            return limit
    raise BadCall(f"{tool} takes no keep, top or sort.", "It shows every row.")


def _two_members(query: tree.Query, filters: dict[str, list[str]], given: Mapping[str, Any]) -> dict[str, Any]:
    """A split by a dimension that is narrowed to two members asks why those two differ."""
    names = [key.name for key in query.by if isinstance(key, tree.Dimension)]
    pair = next((name for name in names if len(filters.get(name, ())) == 2), None)
    if pair is None or query.against or given.get("assumes") in ("rise", "fall"):
        return {}
    others = {name: members for name, members in filters.items() if name != pair}
    return {"between": {pair: filters[pair]}, "filters": others, "splits": [name for name in names if name != pair]}


def _any_year(query: tree.Query, given: Mapping[str, Any], asked: Asked) -> dict[str, Any]:
    """ "Why did it drop in Q2?", as a first question, means the Q2 in which it dropped most."""
    named = [span.value for span in asked.spans if span.kind == "period"]
    is_open = len(named) == 1 and not named[0].has_year and named[0].period == query.period and not asked.earlier
    return {"any_year": is_open and given.get("assumes") in ("rise", "fall") and query.against in ((), ("previous",))}
