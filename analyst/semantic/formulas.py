"""Row formulas in a semantic model. A model may come from a visitor, so a formula can only do arithmetic on columns."""

import re
from functools import lru_cache

import sqlglot
from sqlglot import exp
from sqlglot.dialects.duckdb import DuckDB

MAX_FORMULA_LENGTH = 1000

_ALLOWED = (
    *(exp.Column, exp.Identifier, exp.Literal, exp.Null, exp.Boolean, exp.Paren),
    *(exp.Add, exp.Sub, exp.Mul, exp.Div, exp.Neg, exp.Abs, exp.Round, exp.Greatest, exp.Least),
    *(exp.EQ, exp.NEQ, exp.GT, exp.GTE, exp.LT, exp.LTE, exp.Is, exp.In, exp.Between, exp.Like),
    *(exp.And, exp.Or, exp.Not, exp.Case, exp.If, exp.Coalesce, exp.Nullif),
    *(exp.Cast, exp.DataType, exp.Lower, exp.Upper, exp.Trim, exp.DPipe, exp.DateDiff, exp.Var),
)
_RESERVED = {*DuckDB.Generator.RESERVED_KEYWORDS, "user", "left", "right", "like", "is", "join", "full", "by", "at"}


def identifier(name: str) -> exp.Identifier:
    """Quoted only where it must be, so that the SQL reads as a person would write it."""
    return exp.Identifier(this=name, quoted=name in _RESERVED or not re.fullmatch(r"[a-z_][a-z0-9_]*", name))


def column(name: str) -> exp.Column:
    return exp.Column(this=identifier(name))


def formula(text: str) -> exp.Expr:
    """A fresh syntax tree for a row formula. Raises ValueError for one that is not allowed.

    >>> formula('quantity * "Unit Price"').sql()
    'quantity * "Unit Price"'
    """
    return _parse(text).copy()


def is_partial(text: str) -> bool:
    """Whether a formula is about some rows alone.

    >>> is_partial("CASE WHEN won THEN amount END"), is_partial("CASE WHEN won THEN 1 ELSE 0 END")
    (True, False)
    """
    tree = _parse(text)
    return isinstance(tree, exp.Case) and not tree.args.get("default")


@lru_cache(maxsize=1024)
def _parse(text: str) -> exp.Expr:
    if len(text) > MAX_FORMULA_LENGTH:
        raise ValueError(f"a formula may have at most {MAX_FORMULA_LENGTH} characters")
    if re.fullmatch(r"[a-z_][a-z0-9_]*", text):
        return column(text)
    try:
        tree = sqlglot.parse_one(text, dialect="duckdb")
    except (sqlglot.errors.SqlglotError, RecursionError):
        raise ValueError(f"cannot read the formula {text!r}; put a column name with spaces in double quotes") from None
    for node in tree.walk():
        if not isinstance(node, _ALLOWED):
            raise ValueError(f"{node.sql('duckdb')!r} is not allowed in a formula, which works on one row's columns")
        node.comments = None
    return tree
