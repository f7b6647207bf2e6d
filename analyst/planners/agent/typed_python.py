"""Find what a model typed into its own Python and would get back as if it were data."""

import ast
import re

from analyst.planners.agent.typed import Allowed

_NAMERS = {"rename", "rename_axis", "set_axis", "to_frame", "map", "insert", "add_prefix", "add_suffix"}
_ARITHMETIC = {"mul", "multiply", "add", "sub", "subtract", "fillna", "assign", "full", "replace", "clip", "append"}
_MAKERS = {"print", "format", "DataFrame", "Series", "array", "dict", "where"}
_CASTS = {"float", "int", "str", "max", "min", "sum"}


def reads_results(code: str) -> bool:
    return re.search(r"\b(?:r\d+|df|results)\b", code) is not None


def typed_in_python(code: str, allowed: Allowed) -> str | None:
    """The first such figure or sentence. Code that does not parse is left for the sandbox to report."""
    try:
        tree = ast.parse(code)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None
    parents = {child: node for node in ast.walk(tree) for child in ast.iter_child_nodes(node)}
    uses = _constants(tree, parents)
    allowed = allowed.and_tested(str(value) for node, value in uses if isinstance(parents[node], ast.Compare))
    for node, value in uses:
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
            return name in _ARITHMETIC | _MAKERS | _CASTS | _NAMERS or is_rounded
        node = parent
    return True


def _is_harmless(node: ast.AST, value: object, parent: ast.AST, allowed: Allowed) -> bool:
    if isinstance(value, str):
        return allowed.as_label(re.sub(r"\{[^}]*\}|%[\d.,]*[dfs]|^%|[$£€]$", "", value))
    if isinstance(value, bool) or not isinstance(value, (int, float)):
        return True
    operator = getattr(parent, "op", None)
    if isinstance(operator, (ast.Div, ast.FloorDiv, ast.Mod, ast.Pow)) and node is getattr(parent, "right", node):
        return allowed.as_divisor(value)
    return allowed.as_factor(value) if isinstance(operator, ast.Mult) else value in (0, 1)
