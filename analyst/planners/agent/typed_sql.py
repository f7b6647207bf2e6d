"""Find a figure that a model typed into its own SQL and would get back as if it were data."""

import re

import sqlglot
from sqlglot import exp

from analyst.engines.guard import stored_tables
from analyst.planners.agent.typed import CONVERSIONS, Allowed, is_year, numbers_in

LARGEST_SETTING = 100
_TESTS = (
    *(exp.Predicate, exp.Where, exp.Having, exp.Qualify, exp.Order, exp.Group, exp.Limit, exp.Offset, exp.Fetch),
    *(exp.Interval, exp.WindowSpec, exp.DataType, exp.Ntile, exp.PercentileCont, exp.PercentileDisc, exp.TableSample),
    exp.Pivot,
)
_PASS_IT_ON = (exp.Case, exp.If, exp.Coalesce, exp.Least, exp.Greatest, exp.Concat, exp.Array, exp.Pow)
_CONVERTED = re.compile("annual|year|month|week|day|hour|minute|second|per_|thousand")
_WRAPPERS = (exp.Paren, exp.Cast, exp.Neg)
_LABELS = ("sort", "ord", "order", "rank", "bucket", "band", "tier", "step", "month", "quarter")


def typed_in_sql(sql: str, dialect: str, allowed: Allowed) -> str | None:
    """The first such figure. SQL that is no query is left for the SQL guard to refuse."""
    try:
        tree = sqlglot.parse_one(sql, read=dialect)
    except (sqlglot.errors.SqlglotError, RecursionError):
        return None
    if not isinstance(tree, exp.Query) or tree.find(exp.DML, exp.Into) or _reads_from_a_function(tree):
        return None
    literals = list(tree.find_all(exp.Literal))
    tested = {number for literal in literals if literal.find_ancestor(*_TESTS) for number in numbers_in(literal.name)}
    if literals and not any(stored_tables(tree)):
        return literals[0].name
    typed = (literal for literal in literals if _reaches_the_result(literal))
    return next((literal.name for literal in typed if not _is_harmless(literal, allowed, tested)), None)


def _reads_from_a_function(tree: exp.Expr) -> bool:
    """Such as read_csv, but not a series of numbers."""
    sources = [table.this for table in tree.find_all(exp.Table) if isinstance(table.this, exp.Func)]
    return any(literal.is_string for source in sources for literal in source.find_all(exp.Literal))


def _reaches_the_result(literal: exp.Literal) -> bool:
    value = _unwrapped(literal)
    parent = value.parent
    if literal.find_ancestor(*_TESTS) or parent is None or (isinstance(parent, exp.If) and value is parent.this):
        return False
    is_small = max(numbers_in(literal.name), default=0) <= LARGEST_SETTING or not literal.is_number
    is_function = isinstance(parent, exp.Func) and not isinstance(parent, _PASS_IT_ON)
    is_setting = is_small and is_function and parent.find(exp.Column, exp.Star)
    return not is_setting and not isinstance(parent, exp.Bracket)  # such as the 2 of round(x, 2)


def _unwrapped(value: exp.Expr) -> exp.Expr:
    while isinstance(value.parent, _WRAPPERS):
        value = value.parent
    return value


def _is_part_of_a_method(value: exp.Expr, number: float, name: str) -> bool:
    """A change of unit, a square, some standard deviations, or the width in floor(x / 500) * 500."""
    parent = value.parent
    if not isinstance(parent, (exp.Mul, exp.Div, exp.IntDiv, exp.Pow)) or not parent.find(exp.Column, exp.Star):
        return False
    if isinstance(parent, exp.Pow):
        return value is parent.expression and number in (0.5, 2)
    product = parent if isinstance(parent, exp.Mul) else parent.find_ancestor(exp.Mul)
    division = product and product.find(exp.Div, exp.IntDiv)
    if product and division and division.expression.name == value.name == product.expression.name:
        return True
    is_spread = number <= 3 and parent.find(exp.Stddev, exp.StddevSamp, exp.StddevPop)
    return bool(is_spread or (number in CONVERSIONS and _CONVERTED.search(name)))


def _is_harmless(literal: exp.Literal, allowed: Allowed, tested: set[float]) -> bool:
    value = _unwrapped(literal)
    try:
        number = float(literal.name)
    except ValueError:
        return not isinstance(literal.parent, exp.Cast) or literal.parent.is_type(*exp.DataType.TEMPORAL_TYPES)
    column = literal.find_ancestor(exp.Alias)
    name = column.alias.lower() if column else ""
    if _is_part_of_a_method(value, number, name):
        return True
    if isinstance(value.parent, (exp.Div, exp.IntDiv, exp.Mod)) and value is value.parent.right:
        return allowed.as_divisor(number)
    if isinstance(value.parent, (exp.Mul, exp.Div)):
        return allowed.as_factor(number)
    if isinstance(value.parent, (exp.Add, exp.Sub)):
        return number in (0, 1, 100) or (number < 1 and allowed.as_factor(number))
    is_label = literal.is_string or any(part in _LABELS for part in name.split("_"))
    if (is_year(number) and number in tested) or (is_label and number <= 12):
        return True
    return number in (0, 1) and not (isinstance(value.parent, exp.Alias) and value.parent.parent is literal.root())
