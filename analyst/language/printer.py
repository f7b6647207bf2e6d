"""A query as text that the parser reads back, whole or clause by clause."""

import re
from collections.abc import Iterable
from typing import Any

from analyst.language.functions import FORMS
from analyst.language.tokens import KEYWORDS, quoted
from analyst.language.tree import (
    ALL_TIME,
    And,
    Arithmetic,
    Compare,
    Constant,
    Contains,
    Dates,
    Dimension,
    Function,
    Has,
    In,
    Keep,
    Members,
    Name,
    Node,
    Not,
    Or,
    Query,
    Scoped,
    Shift,
    Time,
    Top,
)
from analyst.semantic.periods import GRAINS

_BINDING = {"+": 1, "-": 1, "*": 2, "/": 2}


def text_of(node: Node) -> str:
    """
    >>> from analyst.language.parser import parse
    >>> text_of(parse("Revenue  DURING March 2024 by year where not (region in ('North')) top 3"))
    "Revenue by year where region != 'North' during 2024-03 top 3"
    """
    match node:
        case Query():
            return joined(clauses_of(node))
        case Keep(test):
            return f"keep {text_of(test)}"
        case Top():
            return _top(node)
        case Dimension(name, every):
            return ("every " if every else "") + (quoted(name, '"') if name in GRAINS else _name(name))
        case Time(grain, every):
            return f"every {grain}" if every else grain
        case Function("per", (measure, key)):
            return f"{text_of(measure)} per {text_of(key)}"
        case Function():
            return _function(node)
    return _measure(node) or _condition(node)


def clauses_of(query: Query) -> dict[str, Any]:
    """The JSON form, which is also the arguments of the `query` tool."""
    clauses = {
        "columns": [*map(text_of, query.columns)],
        "by": [*map(text_of, query.by)],
        "where": query.where and text_of(query.where),
        "period": query.period and _period(query.period),
        "against": [*map(_period, query.against)],
        "then": [*map(text_of, query.then)],
        "total": query.has_total,
    }
    return {name: value for name, value in clauses.items() if value}


def joined(clauses: dict[str, Any]) -> str:
    """The text of a JSON form."""
    parts = {
        "": ", ".join(clauses.get("columns", ())),
        "by": ", ".join(clauses.get("by", ())),
        "where": clauses.get("where"),
        "during": clauses.get("period"),
        "against": ", ".join(clauses.get("against", ())),
    }
    written = [f"{word} {text}".strip() for word, text in parts.items() if text]
    return " ".join([*written, *clauses.get("then", ()), *(["with total"] if clauses.get("total") else [])])


def binds_loosely(operand: Node, operator: str, is_right: bool) -> bool:
    """Whether an operand of arithmetic needs brackets."""
    if isinstance(operand, Arithmetic):
        return _BINDING[operand.operator] < _BINDING[operator] + is_right
    return isinstance(operand, Function) and operand.name == "per"


def _measure(node: Node) -> str:
    match node:
        case Name(name):
            return _name(name)
        case Constant(value):
            return str(value)
        case Scoped():
            return f"({_scoped(node)})"
        case Arithmetic(left, operator, right):
            first, second = (
                f"({text_of(side)})" if binds_loosely(side, operator, bool(place)) else text_of(side)
                for place, side in enumerate((left, right))
            )
            return f"{first} {operator} {second}"
    return ""


def _scoped(measure: Node) -> str:
    """Without brackets, as it may stand inside a function."""
    if not isinstance(measure, Scoped):
        return text_of(measure)
    where = f" where {text_of(measure.where)}" if measure.where else ""
    return text_of(measure.measure) + where + (f" during {_period(measure.period)}" if measure.period else "")


def _condition(node: Node) -> str:
    match node:
        case Members() | In():
            return _membership(node, is_negated=False)
        case Not(Members() | In() as part):
            return _membership(part, is_negated=True)
        case Not(part):
            return f"not {_part(part)}"
        case Contains(dimension, text):
            return f"{_name(dimension)} contains {quoted(text)}"
        case Dates(period):
            return f"date in {_period(period)}"
        case Has(dimension, where, period):
            return f"{_name(dimension)} has ({text_of(where)}{f' during {_period(period)}' if period else ''})"
        case Compare(left, operator, right):
            return f"{text_of(left)} {operator} {text_of(right)}"
        case And(parts) | Or(parts):
            return f" {type(node).__name__.lower()} ".join(map(_part, parts))
    raise TypeError(f"{node} has no text form")


def _part(condition: Node) -> str:
    return f"({text_of(condition)})" if isinstance(condition, (And, Or)) else text_of(condition)


def _membership(node: Members | In, is_negated: bool) -> str:
    link = "not in" if is_negated else "in"
    if isinstance(node, In):
        return f"{text_of(node.key)} {link} ({text_of(node.query)})"
    if len(node.members) == 1:
        return f"{_name(node.dimension)} {'!=' if is_negated else '='} {quoted(node.members[0])}"
    return f"{_name(node.dimension)} {link} ({', '.join(map(quoted, node.members))})"


def _top(stage: Top) -> str:
    by = _name(stage.by) if isinstance(stage.by, str) else text_of(stage.by) if stage.by else ""
    if stage.limit is None:
        order = {None: "", True: " descending", False: " ascending"}[stage.is_descending]
        return f"sort by {by}{order}{_within(stage.within)}"
    size = f"{stage.limit}{'' if stage.counts == 'rows' else '%'}"
    link = f" {'of' if stage.counts == 'percent_of_total' else 'by'} {by}" if by else ""
    return f"{'top' if stage.is_descending else 'bottom'} {size}{link}{_within(stage.within)}"


def _function(node: Function) -> str:
    form, text = FORMS[node.name], ""
    arguments = list(zip(form.kinds, node.arguments, strict=True))
    for default in reversed(form.defaults):
        if arguments[-1][1] != default:
            break
        arguments.pop()
    for kind, value in arguments:
        if kind == "measure" and "per" in form.kinds:
            text = text_of(value)
        elif kind in ("per", "within"):
            text += f" per {_name(value)}" if kind == "per" else _within(value)
        else:
            text += (", " if text else "") + _argument(kind, value)
    return f"{node.name}({text})"


def _argument(kind: str, value: Any) -> str:
    if isinstance(value, tuple):
        return ", ".join(text_of(item) if isinstance(item, Node) else str(item) for item in value)
    if isinstance(value, Node):
        return _scoped(value)
    return (
        _period(value) if kind in ("shift", "since", "period") else _name(value) if kind == "dimension" else str(value)
    )


def _within(names: Iterable[str]) -> str:
    return f" within {', '.join(map(_name, names))}" if names else ""


def _period(period: Shift) -> str:
    return period if isinstance(period, str) else "all" if period == ALL_TIME else period.code


def _name(name: str) -> str:
    return name if re.fullmatch(r"[^\W\d]\w*", name) and name.lower() not in KEYWORDS else quoted(name, '"')
