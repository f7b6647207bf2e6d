"""Catch free SQL that adds up an order's amount once for each of its lines.

The joins are not judged by their look. Each row of the order table is numbered, the number is carried along with the
amount, and the query's own FROM and WHERE are run to see whether a number comes through twice.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

from sqlglot import exp
from sqlglot.errors import SqlglotError
from sqlglot.optimizer.qualify import qualify
from sqlglot.optimizer.scope import Scope, traverse_scope

from analyst.engines.base import Result, Tables
from analyst.engines.guard import stored_tables, table_name
from analyst.errors import BadCall

ROW = "_source_row"
MAX_CHECKS = 6

_KEEP_AN_AMOUNT = (exp.Sum, exp.Max, exp.Min, exp.AnyValue, exp.First)
_REPEATS = {
    "sum": ("max(n) > 1 AS inside", "max(groups_in) > 1 AS across"),
    # An average is skewed only when its rows repeat unevenly, and averages never have to add up.
    "avg": ("max(n) > min(n) AS inside", "false AS across"),
}


Steps = list[tuple[Scope, str]]  # each SELECT on the way to an amount, and the alias that it comes through


class FanOut(BadCall):
    """A join repeats an amount that the query adds up."""


@dataclass
class _Trail:
    """The way from an aggregate back to the stored amount that it adds up."""

    aggregate: exp.Expr
    table: str
    amount: str
    steps: Steps  # the last one's source is the table, or a subquery that has already added the amount up


def check_fan_out(
    tree: exp.Expr,
    dialect: str,
    tables: Tables,
    totals: Mapping[str, tuple[str, ...]],
    run: Callable[[exp.Select], Result],
) -> list[str]:
    """Raises FanOut where a figure would be inflated. Returns notes where each is right but they do not add up."""
    if not tree.find(exp.Join) or not any(totals.get(table_name(t, tables) or "") for t in stored_tables(tree)):
        return []
    notes = []
    for position in range(MAX_CHECKS):
        # A probe is made by altering the tree, so each needs a copy.
        trails = list(_trails(_qualified(tree, dialect, tables), tables, totals))
        if position == len(trails):
            break
        notes += _judge(trails[position], tables, run)
    return list(dict.fromkeys(notes))


def _judge(trail: _Trail, tables: Tables, run: Callable[[exp.Select], Result]) -> list[str]:
    is_deliberate = _overlap_is_deliberate(trail, tables)
    try:
        [(in_a_group, across_groups)] = run(_probe(trail)).rows
    except BadCall:
        return []  # such as a correlated subquery, which cannot run alone; the query itself will report a mistake
    if in_a_group or (across_groups and not is_deliberate):
        raise FanOut(
            f"That would inflate {trail.amount}: the join repeats each {trail.table} row once for each row it matches.",
            f"Aggregate {trail.amount} from {trail.table} alone, filtering with EXISTS or IN in place of the join,"
            " or group the other table to one row a key before joining. To split it by line, use a line-level column.",
        )
    note = f"A {trail.table} row can count in several groups, so the groups' {trail.amount} must not be added up."
    return [note] if across_groups else []


def _qualified(tree: exp.Expr, dialect: str, tables: Tables) -> exp.Expr | None:
    """A copy in which every column names its source, and stars and USING are spelled out."""
    copy = tree.copy()
    for clause in list(copy.find_all(exp.From)):
        _unbracket(clause)
    schema: dict[str, object] = {}
    for table in stored_tables(copy):
        schema[table.name] = dict.fromkeys(tables[table_name(table, tables) or ""], "unknown")
    try:
        return qualify(copy, dialect=dialect, schema=schema, validate_qualify_columns=False, quote_identifiers=False)
    except SqlglotError:
        return None


def _unbracket(clause: exp.From) -> None:
    """FROM (a JOIN b) is FROM a JOIN b."""
    bracket, select = clause.this, clause.parent
    if select and isinstance(bracket, exp.Subquery) and isinstance(bracket.this, exp.Table) and not bracket.alias:
        select.set("joins", [*(bracket.this.args.pop("joins", None) or ()), *(select.args.get("joins") or ())])
        bracket.replace(bracket.this)


def _trails(tree: exp.Expr | None, tables: Tables, totals: Mapping[str, tuple[str, ...]]) -> Iterator[_Trail]:
    seen = set()
    for scope in traverse_scope(tree) if tree else ():
        for aggregate in scope.find_all(exp.Sum, exp.Avg):
            for column in _amounts(aggregate.this):
                for table, name, steps in _sources(scope, column, tables):
                    amount = next((total for total in totals.get(table, ()) if total.lower() == name.lower()), None)
                    is_conditional = isinstance(aggregate.parent, exp.Filter) or aggregate.find(exp.Case, exp.If)
                    key = (id(scope), column.table, table, aggregate.key, id(aggregate) if is_conditional else 0)
                    if amount and key not in seen and any(step.expression.args.get("joins") for step, _ in steps):
                        seen.add(key)
                        yield _Trail(aggregate, table, amount, steps)


def _amounts(value: exp.Expr) -> Iterator[exp.Column]:
    """The columns that pass whole into a value. One that is weighted by another is being shared out, which is right."""
    if isinstance(value, exp.Column):
        yield value
    elif isinstance(value, (exp.Mul, exp.Div)):
        if _is_constant_multiple(value):
            yield from _amounts(value.left if value.left.find(exp.Column) else value.right)
    elif not isinstance(value, (exp.Predicate, exp.Query, exp.AggFunc, exp.Window)):
        for part in value.iter_expressions():
            yield from _amounts(part)


def _is_constant_multiple(value: exp.Binary) -> bool:
    return not all(side.find(exp.Column, exp.Window, exp.Query) for side in (value.left, value.right))


def _sources(scope: Scope, column: exp.Column, tables: Tables) -> Iterator[tuple[str, str, Steps]]:
    """Follow a column through CTEs and subqueries to its table and stored name."""
    source, step = scope.sources.get(column.table), (scope, column.table)
    if isinstance(source, exp.Table):
        yield table_name(source, tables) or "", column.name, [step]
    elif isinstance(source, Scope) and isinstance(source.expression, exp.Select):
        for value in (value for value in source.expression.selects if value.alias_or_name == column.name):
            for inner in _amounts(value):
                yield from ((table, name, [step, *steps]) for table, name, steps in _sources(source, inner, tables))
            summed = value.unalias()
            for inner in _amounts(summed.this) if isinstance(summed, _KEEP_AN_AMOUNT) else ():
                yield from ((table, name, [step]) for table, name, _ in _sources(source, inner, tables))


def _overlap_is_deliberate(trail: _Trail, tables: Tables) -> bool:
    """As with "orders by sales reason": the rows were made distinct first, or come through a table of links."""
    if any(
        scope.expression.args.get(part) for scope, _ in trail.steps[1:] for part in ("distinct", "group", "qualify")
    ):
        return True
    origin = trail.steps[-1][0].sources[trail.steps[-1][1]]
    if isinstance(origin, Scope) and not origin.expression.args.get("group"):
        return True  # a grand total, set beside each group
    joined = (table_name(table, tables) for scope, _ in trail.steps for table in scope.tables)
    return any(all(column.lower().endswith("id") for column in tables[name]) for name in joined if name)


def _probe(trail: _Trail) -> exp.Select:
    """One row: whether a source row repeats inside a group, and whether one counts in several groups."""
    _carry_row_numbers(trail)
    scope, alias = trail.steps[0]
    select = scope.expression
    assert isinstance(select, exp.Select)
    keys = [exp.alias_(key.copy(), f"key_{n}") for n, key in enumerate(_group_keys(select, trail.aggregate))]
    rows = exp.select(exp.column(ROW, alias), *keys).where(_is_counted(trail.aggregate))
    rows.set("from_", select.args["from_"].copy())
    rows.set("joins", [join.copy() for join in select.args.get("joins") or ()])
    if where := select.args.get("where"):
        rows = rows.where(where.this.copy())
    groups = [key.alias for key in keys]
    counted = exp.select(*groups, "count(*) AS n", f"count(*) OVER (PARTITION BY {ROW}) AS groups_in")
    counted = counted.from_(rows.subquery("joined")).where(f"{ROW} IS NOT NULL").group_by(ROW, *groups)
    judged = exp.select(*_REPEATS[trail.aggregate.key]).from_(counted.subquery("counted")).group_by(*groups)
    probe = exp.select("bool_or(inside)", "bool_or(across)").from_(judged.subquery("judged"))
    return _with_ctes_of(select, probe)


def _carry_row_numbers(trail: _Trail) -> None:
    scope, alias = trail.steps[-1]
    origin, number = scope.sources[alias], exp.alias_(exp.Window(this=exp.RowNumber()), ROW)
    if isinstance(origin, Scope):
        origin.expression.append("expressions", number)
    else:
        origin.replace(exp.select("*", number).from_(origin.copy()).subquery(origin.args["alias"].this))
    for scope, alias in trail.steps[1:]:
        select = scope.expression
        select.append("expressions", exp.column(ROW, alias))
        if (group := select.args.get("group")) and not group.args.get("all"):
            group.append("expressions", exp.column(ROW, alias))


def _group_keys(select: exp.Select, aggregate: exp.Expr) -> list[exp.Expr]:
    if isinstance(window := aggregate.parent, exp.Window):
        return list(window.args.get("partition_by") or ())
    group = select.args.get("group")
    if group and group.args.get("all"):
        return [value.unalias() for value in select.selects if not value.find(exp.AggFunc, exp.Window)]
    rolled = (exp.Rollup, exp.Cube, exp.GroupingSets, exp.Tuple)
    parts = group.walk(prune=lambda node: not isinstance(node, (exp.Group, *rolled))) if group else ()
    return [part for part in parts if not isinstance(part, (exp.Group, *rolled))]


def _is_counted(aggregate: exp.Expr) -> exp.Expr:
    """False for the rows that a CASE or a FILTER leaves out, as when only an order's first line counts."""
    value = aggregate.this.expressions[0] if isinstance(aggregate.this, exp.Distinct) else aggregate.this
    counted: exp.Expr = exp.paren(value).neq(0)
    if isinstance(aggregate.parent, exp.Filter):
        counted = exp.and_(counted, aggregate.parent.expression.this)
    return counted


def _with_ctes_of(select: exp.Expr, probe: exp.Select) -> exp.Select:
    """Put the probe inside each WITH that the original SELECT could see."""
    inside: exp.Expr | None = select
    while inside:
        if ctes := inside.args.get("with_"):
            probe = exp.select("*").from_(probe.subquery("probe"))
            probe.set("with_", ctes.copy())
        inside = inside.parent
    return probe
