"""A query as nested tuples, each led by its kind. A name, a period or a number stands for itself."""

from typing import Any, NamedTuple

from tests.language.naive.days import ALL, days

PERIODS = {
    "all": ALL,
    "2023": days("2023-01-01", "2023-12-31"),
    "2024": days("2024-01-01", "2024-12-31"),
    "2025": days("2025-01-01", "2025-12-31"),
    "this year": days("2025-01-01", "2025-03-20"),
    "FY24": days("2023-04-01", "2024-03-31"),
    "2023..2024": days("2023-01-01", "2024-12-31"),
    "2023-Q4": days("2023-10-01", "2023-12-31"),
    "2024-Q1": days("2024-01-01", "2024-03-31"),
    "2024-Q2": days("2024-04-01", "2024-06-30"),
    "2024-Q4": days("2024-10-01", "2024-12-31"),
    "2024-01": days("2024-01-01", "2024-01-31"),
    "2024-02": days("2024-02-01", "2024-02-29"),
    "2024-03": days("2024-03-01", "2024-03-31"),
    "2024-04": days("2024-04-01", "2024-04-30"),
    "2024-08": days("2024-08-01", "2024-08-31"),
    "2025-02": days("2025-02-01", "2025-02-28"),
    "2025-03": days("2025-03-01", "2025-03-31"),
    "last 6 months": days("2024-09-01", "2025-02-28"),
    "2023-11..2024-04": days("2023-11-01", "2024-04-30"),
    "2024-01-10..2024-04-12": days("2024-01-10", "2024-04-12"),
    "2024-02-19..2024-03-31": days("2024-02-19", "2024-03-31"),
}
TO_DATE = {"ytd": "year", "qtd": "quarter", "mtd": "month", "fytd": "fiscal_year", "fqtd": "fiscal_quarter"}
AMONG_ROWS = ("rank", "average", "pareto", "score")
COMPARISONS = (">", ">=", "<", "<=", "=", "!=")

# Any other kind is written as a function of its parts.
_TEXTS = {
    **{sign: f"({{}} {sign} {{}})" for sign in ("+", "-", "*", "/", "and", "or")},
    **{sign: f"{{}} {sign} {{}}" for sign in COMPARISONS},
    **{kind: f"{kind}({{}}{{}})" for kind in ("overall", "share", *AMONG_ROWS)},
    "where": "({} where {})",
    "during": "({} during {})",
    "per": "({} per {})",
    "not": "not {}",
    "date in": "date in {}",
    "falls in": "{} in {}",
    "among": "{} in ({})",
    "has": "{} has ({})",
    "has during": "{} has ({} during {})",
    "every": "every {}",
    "abc": "abc({} per {})",
    "keep": "keep {}",
    "sort": "sort by {} {}",
    "top": "top {} by {}{}",
    "bottom": "bottom {} by {}{}",
    "top %": "top {}% by {}{}",
    "top % of": "top {}% of {}{}",
}


class Query(NamedTuple):
    columns: tuple = ()
    by: tuple = ()
    where: Any = None
    period: str | None = None
    against: tuple = ()
    then: tuple = ()
    has_total: bool = False


def text(node):
    if isinstance(node, Query):
        clauses = {
            "": _listed(node.columns),
            "by ": _listed(node.by),
            "where ": node.where and text(node.where),
            "during ": node.period,
            "against ": _listed(node.against),
        }
        parts = [word + clause for word, clause in clauses.items() if clause]
        return " ".join([*parts, *map(text, node.then), *["with total"] * node.has_total])
    match node:
        case ("is", dimension, member):
            return f"{dimension} = {_quoted(member)}"
        case ("is not", dimension, member):
            return f"{dimension} != {_quoted(member)}"
        case ("in" | "not in" as link, dimension, *members):
            return f"{dimension} {link} ({', '.join(map(_quoted, members))})"
        case ("contains", dimension, word):
            return f"{dimension} contains {_quoted(word)}"
        case ("within", *keys):
            return f" within {_listed(keys)}" if keys else ""
        case ("bands", measure, dimension, *edges):
            return f"bands({text(measure)} per {dimension}, {_listed(edges)})"
        case (kind, *parts):
            return _TEXTS[kind].format(*map(text, parts)) if kind in _TEXTS else f"{kind}({_listed(parts)})"
    return str(node)


def walk(node):
    """It and everything inside it."""
    yield node
    for part in node if isinstance(node, tuple) else ():
        yield from walk(part)


def key_name(key):
    """What `within` calls it."""
    if isinstance(key, str):
        return key
    names = {"every": key[1], "bands": "band", "abc": "class", "rfm": "segment", "cohort": "cohort", "age": "age"}
    return names.get(key[0], "group")


def _listed(nodes):
    return ", ".join(map(text, nodes))


def _quoted(member):
    return "'(none)'" if member is None else "'{}'".format(member.replace("'", "''"))
