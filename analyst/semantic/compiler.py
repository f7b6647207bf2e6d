"""The rows of a fact that a flat query's filters and periods let through."""

from collections.abc import Sequence

from sqlglot import exp

from analyst.semantic import expressions as sql
from analyst.semantic.expressions import group_by_first as group_by_first
from analyst.semantic.formulas import column
from analyst.semantic.model import SemanticModel
from analyst.semantic.periods import Period
from analyst.semantic.query import WEEKDAY, Query


def facts_of(query: Query, model: SemanticModel) -> list[str]:
    return list(dict.fromkeys(model.metrics[name].fact for name in query.metrics))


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
