"""SQL for a metric's average over the days, months or members that a row of the result holds."""

from collections import Counter

from sqlglot import exp

from analyst.semantic import expressions as sql
from analyst.semantic.calendar import FINISHED_COVERAGE
from analyst.semantic.formulas import formula
from analyst.semantic.model import SemanticModel
from analyst.semantic.periods import Grain, Period
from analyst.semantic.query import WEEKDAY, WEEKDAYS, Query


def average(
    total: exp.Expr, name: str, query: Query, model: SemanticModel, period: Period | None, where: exp.Expr | None
) -> exp.Expr:
    """`total` is the metric `name` over the rows that pass `where`."""
    metric, per, unit = model.metrics[name], query.per or "", query.per_grain
    each = sql.bucket(model, metric.fact, unit) if unit else sql.member(model, metric.fact, model.key_of(per) or per)
    if metric.distinct:  # a customer of two months counts in both
        total = sql.count_pairs(each.copy(), formula(metric.distinct), where)
    # A month holds four or five weekly rows, whatever its days.
    if unit is None or period is None or unit == "week" == model.facts[metric.fact].resolution:
        return sql.divide(total, sql.count_distinct(each, where))
    return sql.divide(total, _units(period, unit, query, model, metric.fact))


def _units(period: Period, unit: Grain, query: Query, model: SemanticModel, fact: str) -> exp.Expr:
    if not query.grain:
        return _units_in(period, unit, query, model, fact)
    counts = _by_key(sql.bucket(model, fact, query.grain))
    for bucket in period.buckets(query.grain, model.fiscal_year_start):
        counts.when(
            sql.day(bucket.start), _units_in(bucket.overlap(period) or bucket, unit, query, model, fact), copy=False
        )
    return counts


def is_by_weekday(query: Query, model: SemanticModel) -> bool:
    """Whether it is an average over some days of the week, such as that of a Tuesday."""
    return query.per == "day" and WEEKDAY in query.dimensions and WEEKDAY not in model.dimensions


def _units_in(period: Period, unit: Grain, query: Query, model: SemanticModel, fact: str) -> exp.Expr:
    if not is_by_weekday(query, model):
        return exp.Literal.number(f"{_length(period, unit):.12g}")
    days = Counter(WEEKDAYS[day.start.weekday()] for day in period.buckets("day"))
    if WEEKDAY not in query.splits:
        tests = [item for item in query.filters if item.dimension == WEEKDAY]
        kept = (name for name in days if all((name in item.members) != item.exclude for item in tests))
        return exp.Literal.number(sum(days[name] for name in kept))
    counts = _by_key(sql.member(model, fact, WEEKDAY))
    for name, count in days.items():
        counts.when(exp.Literal.string(name), exp.Literal.number(count), copy=False)
    return counts


def _length(period: Period, unit: Grain) -> float:
    """
    >>> from analyst.semantic.period_text import parse_period
    >>> _length(parse_period("2023-02"), "week"), _length(parse_period("2023-07..2024-12"), "year")
    (4.0, 1.5)
    """
    if months := Period.containing(period.start, unit).months:
        shares = ((month.overlap(period) or month).days / month.days for month in period.buckets("month"))
        return sum(1 if share >= FINISHED_COVERAGE else share for share in shares) / months
    return period.days / (7 if unit == "week" else 1)


def _by_key(key: exp.Expr) -> exp.Case:
    # Aggregated, because an engine need not see that the expression is the grouping key.
    return exp.Case(this=exp.Min(this=key))
