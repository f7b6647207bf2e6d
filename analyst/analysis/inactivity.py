"""Members with no sales in a period."""

from sqlglot import exp

from analyst.datasets.binding import require_covered
from analyst.datasets.reader import Reader
from analyst.engines.base import Result
from analyst.semantic import expressions as sql
from analyst.semantic.compiler import facts_of, group_by_first, select_from
from analyst.semantic.formulas import column
from analyst.semantic.model import SemanticModel
from analyst.semantic.periods import Period
from analyst.semantic.query import WEEKDAY, Filter, Query

BUYERS = ("customer", "reseller")


def inactive(query: Query, active_in: Period | None, reader: Reader) -> Result:
    """The members of the query's split with no rows in its period: their keys, their figure, and their last day.

    The figure is for `active_in`, or else for all the data. Largest first.
    """
    model, metric = reader.model, query.metrics[0]
    fact = model.metrics[metric].fact
    for period in filter(None, (query.period, active_in)):
        require_covered(period, fact, reader.dataset)
    whose = query.filters if active_in else describing_filters(query, model)
    what = [item for item in query.filters if item not in whose]
    during = sql.during(model, fact, query.period) if query.period else None
    counted = sql.all_of([during, sql.passes_all(model, fact, what)])
    earlier = sql.during(model, fact, active_in) if active_in else None
    figures = {metric: sql.measure(model, metric, earlier), "last_day": exp.Max(this=sql.bucket(model, fact, "day"))}
    select = select_by_member(query.but(filters=tuple(whose), period=None), model, figures)
    select.having(exp.EQ(this=_rows(counted), expression=exp.Literal.number(0)), copy=False)
    if earlier:
        select.having(exp.GT(this=_rows(earlier), expression=exp.Literal.number(0)), copy=False)
    largest = exp.Ordered(this=column(metric), desc=True, nulls_first=False)
    return reader.select(select.order_by(largest, *map(column, query.splits), copy=False))


def describing_filters(query: Query, model: SemanticModel) -> list[Filter]:
    """The filters that say which members are meant, and not which sales count.

    "Resellers in Canada" are some of the resellers, but any product or salesperson may or may not have sold there.
    """
    split = query.splits[0]
    goods = {"product", *model.ancestors("product")} if "product" in model.dimensions else set()
    if split in BUYERS:
        return [item for item in query.filters if item.dimension not in (*goods, WEEKDAY)]
    kin = goods if split in goods else {split, *model.ancestors(split)} if split in model.dimensions else set()
    return [item for item in query.filters if item.dimension in kin]


def select_by_member(query: Query, model: SemanticModel, figures: dict[str, exp.Expr]) -> exp.Select:
    """Some figures for each member of the query's split, but for the blank one."""
    fact = facts_of(query, model)[0]
    keys = [sql.named(sql.member(model, fact, name), name) for name in query.splits]
    select = select_from(model, fact, [*keys, *(sql.named(value, name) for name, value in figures.items())], query)
    return group_by_first(select.where(sql.is_present(sql.member(model, fact, query.splits[0])), copy=False), len(keys))


def _rows(where: exp.Expr | None) -> exp.Expr:
    return sql.only(exp.Count(this=exp.Star()), where)
