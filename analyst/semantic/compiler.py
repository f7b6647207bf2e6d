"""Turn a Query into one SELECT, for any engine.

The result's columns are the query's keys, then for each metric:

    plain          revenue
    a comparison   revenue_before, revenue, revenue_change, revenue_change_pct (not for a percentage)
    a slice        revenue_slice, revenue, revenue_share
"""

from collections.abc import Iterable, Sequence

from sqlglot import exp

from analyst.semantic import expressions as sql
from analyst.semantic.averages import average
from analyst.semantic.formulas import column, identifier
from analyst.semantic.model import PERIOD, SemanticModel
from analyst.semantic.periods import Period
from analyst.semantic.query import BLANK, OPERATORS, WEEKDAY, Filter, Query, Threshold

SPECK = 1e-6
SUFFIXES = ("_before", "_change_pct", "_change", "_slice", "_share", "_running_total", "_moving_average")


def metric_of(name: str, model: SemanticModel) -> str:
    """The metric behind a result's column, such as `revenue` for `revenue_change`."""
    if name in model.metrics:
        return name
    return next((name.removesuffix(suffix) for suffix in SUFFIXES if name.endswith(suffix)), name)


def facts_of(query: Query, model: SemanticModel) -> list[str]:
    return list(dict.fromkeys(model.metrics[name].fact for name in query.metrics))


def compile_query(query: Query, model: SemanticModel) -> exp.Select:
    """`query` must be bound: its names exact, and `compare` a period."""
    per_fact = [_aggregate(query, model, fact) for fact in facts_of(query, model)]
    select = per_fact[0] if len(per_fact) == 1 else _side_by_side(per_fact, query)
    if query.compare or query.share_of:
        select = _over(select, "totals", [*map(column, query.keys), *_derived_columns(query, model)])
    if query.thresholds:
        select = _past_thresholds(select, query, model)
    if query.limit and query.within:
        select = _top_within(select, query)
    elif query.limit:
        select.limit(query.limit, copy=False)
    return select.order_by(*_ordering(query), copy=False) if query.keys else select


def compile_count(query: Query, model: SemanticModel) -> exp.Select:
    """How many rows the query has."""
    select = compile_query(query, model)
    if not query.limit:
        select.set("order", None)
    return _over(select, "result", [sql.named(exp.Count(this=exp.Star()), "count")])


def compile_rows(query: Query, model: SemanticModel, limit: int) -> exp.Select:
    """The rows of the fact table behind a query's figures, latest first."""
    fact = facts_of(query, model)[0]
    shown = [column(name) for name in model.facts[fact].detail]
    latest = exp.Ordered(this=column(model.facts[fact].date), desc=True)
    select = select_from(model, fact, shown or [exp.Star()], query)
    return select.order_by(latest, *(name.copy() for name in shown), copy=False).limit(limit, copy=False)


def select_from(model: SemanticModel, fact: str, columns: Sequence[exp.Expr], query: Query) -> exp.Select:
    """SELECT `columns` from the rows of a fact that the query's filters and periods let through."""
    periods = [
        sql.during(model, fact, period) for period in (query.compare, query.period) if isinstance(period, Period)
    ]
    when: exp.Expr | None = exp.or_(*periods, copy=False) if periods else None
    if not periods and (query.grain or WEEKDAY in query.dimensions):
        when = sql.is_present(column(model.facts[fact].date))  # a row with no date counts only in all-time figures
    select = exp.Select(expressions=list(columns)).from_(sql.table(model, fact), copy=False)
    return select.where(sql.all_of([when, sql.passes_all(model, fact, query.filters)]), copy=False)


def group_by_first(select: exp.Select, count: int) -> exp.Select:
    return select.group_by(*(exp.Literal.number(n + 1) for n in range(count)), copy=False) if count else select


def _aggregate(query: Query, model: SemanticModel, fact: str) -> exp.Select:
    keys = [sql.named(sql.bucket(model, fact, query.grain), PERIOD)] if query.grain else []
    keys += [sql.named(sql.member(model, fact, name), name) for name in query.splits]
    values = [
        sql.named(value if model.metrics[name].fact == fact else exp.cast(exp.Null(), "double"), alias)
        for name in query.metrics
        for alias, value in _measures(query, model, name)
    ]
    select = select_from(model, fact, keys + values, query)
    blanks = [*query.without_blanks] if query.is_selection else []
    if query.per and query.per in model.dimensions:
        blanks.append(Filter(query.per, (BLANK,), exclude=True))
    return group_by_first(select.where(sql.passes_all(model, fact, blanks), copy=False), len(keys))


def _measures(query: Query, model: SemanticModel, name: str) -> list[tuple[str, exp.Expr]]:
    fact = model.metrics[name].fact

    def over(period: Period | None, where: exp.Expr | None) -> exp.Expr:
        value = sql.measure(model, name, where)
        if where is not None and model.metrics[name].is_additive:
            value = sql.or_zero(value)
        return average(value, name, query, model, period, where) if query.per else value

    if isinstance(query.compare, Period) and query.period:
        sides = {f"{name}_before": query.compare, name: query.period}
        return [(alias, over(period, sql.during(model, fact, period))) for alias, period in sides.items()]
    whole = (name, over(query.period, None))
    if query.share_of:
        return [(f"{name}_slice", over(query.period, sql.passes_all(model, fact, query.share_of))), whole]
    return [whole]


def _side_by_side(per_fact: list[exp.Select], query: Query) -> exp.Select:
    """Each fact is added up alone, because a join between facts would repeat their rows."""
    names = per_fact[0].named_selects[len(query.keys) :]
    columns = [*map(column, query.keys), *(sql.named(exp.Max(this=column(name)), name) for name in names)]
    return group_by_first(_over(exp.union(*per_fact, distinct=False, copy=False), "facts", columns), len(query.keys))


def _derived_columns(query: Query, model: SemanticModel) -> Iterable[exp.Expr]:
    for name in query.metrics:
        if query.compare:
            before = f"{name}_before"
            change = exp.Sub(this=column(name), expression=column(before))
            yield from (column(before), column(name), sql.named(change, f"{name}_change"))
            if model.metrics[name].unit != "percent":
                # Over the size of the base, so that a smaller loss is a rise.
                yield sql.named(sql.divide(change.copy(), exp.Abs(this=column(before)), 100), f"{name}_change_pct")
        else:
            part = f"{name}_slice"
            yield from (
                column(part),
                column(name),
                sql.named(sql.divide(column(part), column(name), 100), f"{name}_share"),
            )


def _past_thresholds(select: exp.Select, query: Query, model: SemanticModel) -> exp.Select:
    names = select.named_selects
    averaged = {f"average_{item.column}": item.column for item in query.thresholds if item.value == "average"}
    if averaged:
        groups = [column(name) for name in query.within]
        means = [
            sql.named(exp.Window(this=exp.Avg(this=column(name)), partition_by=[g.copy() for g in groups]), alias)
            for alias, name in averaged.items()
        ]
        select = _over(select, "figures", [exp.Star(), *means])
    tests = [
        _COMPARISONS[item.operator](
            this=column(item.column),
            expression=_limit(item, model),
        )
        for item in query.thresholds
    ]
    return _over(select, "candidates", [column(name) for name in (*names, *averaged)]).where(*tests, copy=False)


def _limit(item: Threshold, model: SemanticModel) -> exp.Expr:
    if item.value == "average":
        return column(f"average_{item.column}")
    is_money = model.metrics[metric_of(item.column, model)].unit == "money"
    # A sale and its refund may add up to a speck either side of zero.
    speck = {"<": -SPECK, ">": SPECK}.get(item.operator) if is_money and item.value == 0 else None
    return exp.Literal.number(speck or item.value)


_COMPARISONS = dict(zip(OPERATORS, (exp.GTE, exp.LTE, exp.GT, exp.LT, exp.EQ), strict=True))


def _top_within(select: exp.Select, query: Query) -> exp.Select:
    names = select.named_selects
    order = exp.Order(expressions=_ordering(query.but(within=())))
    rank = exp.Window(this=exp.RowNumber(), partition_by=[column(name) for name in query.within], order=order)
    ranked = _over(select, "groups", [exp.Star(), sql.named(rank, "place")])
    top = exp.LTE(this=column("place"), expression=exp.Literal.number(query.limit))
    return _over(ranked, "ranked", [column(name) for name in names]).where(top, copy=False)


def _ordering(query: Query) -> list[exp.Ordered]:
    """Time runs forward and members run from the largest, unless the query ranks. Ties break by name."""
    groups = query.within or (query.keys[:1] if query.grain and not query.order else ())
    ranked_by = query.ranked_by or query.metrics[0]
    names = dict.fromkeys((*groups, ranked_by, *query.keys))
    return [
        exp.Ordered(this=column(name), desc=(name == ranked_by and query.is_descending) or None, nulls_first=False)
        for name in names
    ]


def _over(inner: exp.Query, name: str, columns: Sequence[exp.Expr]) -> exp.Select:
    """SELECT `columns` from `inner`, as one more step in a flat list of CTEs."""
    earlier = inner.args.pop("with_", None)
    steps = [
        *(earlier.expressions if earlier else ()),
        exp.CTE(this=inner, alias=exp.TableAlias(this=identifier(name))),
    ]
    select = exp.Select(expressions=list(columns)).from_(exp.Table(this=identifier(name)), copy=False)
    select.set("with_", exp.With(expressions=steps))
    return select
