"""A model's Python result, as a reader gets it. What the code prints is never shown, and neither are its names."""

import ast
import re
from collections.abc import Collection, Sequence
from dataclasses import replace

from analyst.answers.tables import Column, Table
from analyst.planners.agent.asked import Asked
from analyst.planners.agent.renaming import calculated, renamed
from analyst.planners.agent.typed import Allowed, Typed, is_year, numbers_in

_SUMMARIES = {"count", "mean", "std", "min", "25%", "50%", "75%", "max", "sum", "median"}  # pandas' own row names
_ARITHMETIC = {"mul", "multiply", "add", "sub", "subtract", "fillna", "assign", "full", "replace", "clip", "append"}
_MAKERS = {"print", "format", "DataFrame", "Series", "array", "dict", "where", "map", "insert"}
_CASTS = {"float", "int", "str", "max", "min", "sum"}
LARGEST_IN_A_NAME = 100


def relabelled(table: Table, sources: Collection[Table], asked: Asked) -> Table:
    """A column keeps its label only if its rows are rows of an earlier result. Raises Typed for text that is new."""
    known = {*_SUMMARIES, *(name for source in sources for name in source.names)}
    known |= {cell for source in sources for row in source.rows for cell in row if isinstance(cell, str)}
    if any(isinstance(cell, str) and cell not in known for row in table.rows for cell in row):
        raise Typed("Text in the table must come from an earlier result. Put each figure in a column of its own.")
    kept = max((_carried_over(table, source) for source in sources), key=len, default={})
    columns = [kept.get(column.name, column) for column in table.columns]
    labels = [column.label if column.name in kept else calculated(column.name, asked) for column in columns]
    # A year that the code made up must not name a row.
    columns = [c if c.name in kept or c.unit != "period" else replace(c, unit="text") for c in columns]
    return renamed(replace(table, columns=tuple(columns)), labels)


def _carried_over(table: Table, source: Table) -> dict[str, Column]:
    """The columns that still hold the source's cells, in the source's rows, beside all that names those rows."""
    shared = [name for name in table.names if name in source.names]
    labels = [name for name in shared if source.column(name).unit in ("text", "period")]
    if not _is_among(table, source, labels):
        return {}
    is_named = all(column.name in labels for column in source.columns if column.unit in ("text", "period"))
    figures = [name for name in shared if is_named and _is_among(table, source, [*labels, name])]
    return {name: source.column(name) for name in (*labels, *figures)}


def _is_among(table: Table, source: Table, names: Sequence[str]) -> bool:
    return {*zip(*map(table.values, names), strict=True)} <= {*zip(*map(source.values, names), strict=True)}


def reads_results(code: str) -> bool:
    return re.search(r"\b(?:r\d+|df|results)\b", code) is not None


def typed_in_python(code: str, allowed: Allowed) -> str | None:
    """The first figure that the model typed. Code that does not parse is left for the sandbox to report."""
    try:
        tree = ast.parse(code)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None
    parents = {child: node for node in ast.walk(tree) for child in ast.iter_child_nodes(node)}
    for node, value in _constants(tree, parents):
        if _reaches_the_result(node, parents) and not _is_harmless(node, value, parents[node], allowed):
            return str(value)
    return None


def _constants(tree: ast.AST, parents: dict[ast.AST, ast.AST]) -> list[tuple[ast.AST, object]]:
    """Each constant where it is used: one that is given a name counts wherever that name is read."""
    named, found = {}, []
    for node in (node for node in ast.walk(tree) if isinstance(node, ast.Constant)):
        parent = parents[node]
        if isinstance(parent, ast.Assign) and isinstance(name := parent.targets[0], ast.Name) and name.id != "result":
            named[name.id] = node.value
        else:
            found.append((node, node.value))
    reads = (node for node in ast.walk(tree) if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load))
    return [*found, *((node, named[node.id]) for node in reads if node.id in named)]


def _reaches_the_result(node: ast.AST, parents: dict[ast.AST, ast.AST]) -> bool:
    """False for a test, an index, a format or a setting, as in df.head(5)."""
    is_nearest_call = True
    while (parent := parents.get(node)) is not None:
        if isinstance(parent, ast.Compare) or node in (getattr(parent, "slice", 0), getattr(parent, "format_spec", 0)):
            return False
        if isinstance(parent, (ast.BinOp, ast.Lambda)):
            is_nearest_call = False
        if isinstance(parent, ast.Call) and is_nearest_call and node is not parent.func:
            name = getattr(parent.func, "attr", None) or getattr(parent.func, "id", "")
            is_rounded = name == "round" and isinstance(parent.func, ast.Name) and parent.args[:1] == [node]
            return name in _ARITHMETIC | _MAKERS | _CASTS or is_rounded
        node = parent
    return True


def _is_harmless(node: ast.AST, value: object, parent: ast.AST, allowed: Allowed) -> bool:
    if isinstance(value, str):
        return all(number <= LARGEST_IN_A_NAME or is_year(number) for number in numbers_in(value))
    if isinstance(value, bool) or not isinstance(value, (int, float)):
        return True
    operator = getattr(parent, "op", None)
    if isinstance(operator, (ast.Div, ast.FloorDiv, ast.Mod, ast.Pow)) and node is getattr(parent, "right", node):
        return allowed.as_divisor(value)
    return allowed.as_factor(value) if isinstance(operator, ast.Mult) else value in (0, 1)
