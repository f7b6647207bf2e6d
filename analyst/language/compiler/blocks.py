"""A block is a SELECT with some keys and a few figures: a scan of a table, or an inner query aggregated again.

Those with a query's own keys are stacked to make its rows, and the others are joined on.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from sqlglot import exp

from analyst.language.compiler.scopes import Scope, key_column
from analyst.language.compiler.work import Work, column_in, join, select_from
from analyst.language.tree import Key, Time
from analyst.semantic import expressions as sql
from analyst.semantic.formulas import column, identifier


@dataclass
class Block:
    keys: tuple[Key, ...]
    select: exp.Select
    values: dict[str, bool]  # its figures' names, and whether each is a date
    makes_rows: bool


def inlined(select: exp.Select, keys: Mapping[Key, str], measures: Mapping[str, exp.Expr]) -> exp.Select:
    """A lone block, with the measures written in place of the figures that they are made from."""
    found = {part.alias_or_name: part.unalias() for part in select.expressions}
    values = [exp.Alias(this=value, alias=identifier(name)) for name, value in measures.items()]
    for use in [use for value in values for use in value.find_all(exp.Column)]:
        figure = found[use.name].copy()
        is_count = isinstance(figure.this if isinstance(figure, exp.Filter) else figure, exp.Count)
        (use.parent if is_count and isinstance(use.parent, exp.Coalesce) else use).replace(figure)  # never blank
    select.set("expressions", [*(sql.named(found[key_column(key)], name) for key, name in keys.items()), *values])
    return select


def stacked(work: Work, by: Iterable[Key], parts: list[tuple[str, dict[str, bool]]], values: Mapping[str, bool]) -> str:
    """Stacked and grouped, which matches blank members with each other on every engine."""
    keys = [key_column(key) for key in by]
    selects = [
        select_from(step, [*map(column, keys), *(_or_blank(name, own, values[name]) for name in values)])
        for step, own in parts
    ]
    totals = [*map(column, keys), *(sql.named(exp.Max(this=column(name)), name) for name in values)]
    union = exp.union(*selects, distinct=False, copy=False)
    return work.step("together", sql.group_by_first(work.over("stacked", union, totals), len(keys)))


def joined(work: Work, scope: Scope, step: str, blocks: list[Block]) -> str:
    select = select_from(step, [exp.Column(this=exp.Star(), table=column(step).this)])
    for block in blocks:
        other = work.step("wholes", block.select)
        matches = (
            (exp.EQ if isinstance(key, Time) or key in scope.named_only else exp.NullSafeEQ)(
                this=column_in(step, key_column(key)), expression=column_in(other, key_column(key))
            )
            for key in block.keys
        )
        join(select, other, sql.all_of(matches) or exp.true(), "LEFT")
        select.select(*(column_in(other, name) for name in block.values), copy=False)
    return work.step("joined", select)


def _or_blank(name: str, own: Mapping[str, bool], is_date: bool) -> exp.Expr:
    return (
        column(name) if name in own else sql.named(exp.cast(exp.Null(), "date") if is_date else sql.no_number(), name)
    )
