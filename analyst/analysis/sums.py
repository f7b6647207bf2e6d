"""Work a metric out from the sums and distinct counts that it is made of."""

from collections.abc import Collection, Mapping

from sqlglot import exp

from analyst.datasets.dataset import Dataset
from analyst.datasets.reader import Reader
from analyst.errors import NotInData, Refused
from analyst.language.compiler.rows import is_open
from analyst.semantic import expressions as sql
from analyst.semantic.compiler import select_from
from analyst.semantic.formulas import column
from analyst.semantic.model import SemanticModel
from analyst.semantic.periods import Period
from analyst.semantic.query import Query

Sums = Mapping[str, float]  # sums and distinct counts, by metric


def sums_of(metric: str, model: SemanticModel) -> tuple[str, ...]:
    """A ratio's numerator and denominator, or else the metric itself."""
    return model.metrics[metric].ratio or (metric,)


def value_of(metric: str, sums: Sums, model: SemanticModel) -> float | None:
    """A ratio over nothing has no value."""
    if not (ratio := model.metrics[metric].ratio):
        return sums[metric]
    top, bottom = ratio
    return scale_of(metric, model) * sums[top] / sums[bottom] if sums[bottom] else None


def scale_of(metric: str, model: SemanticModel) -> int:
    return 100 if model.metrics[metric].ratio and model.metrics[metric].unit == "percent" else 1


def is_balance(metric: str, model: SemanticModel) -> bool:
    """Whether it is taken at a period's end. One that is so only in part has no series to project or to scan."""
    answers = {model.metrics[name].is_balance for name in sums_of(metric, model)}
    if len(answers) > 1:
        raise Refused(f"The metric {metric} sets a balance against a sum over time.", "Ask about each of its parts.")
    return answers.pop()


def counts_in(name: str, period: Period, dataset: Dataset) -> exp.Expr:
    """Which rows make up a sum or a distinct count over a period: for a balance, those of its end alone."""
    model, metric = dataset.model, dataset.model.metrics[name]
    day = sql.bucket(model, metric.fact, "day")
    if metric.until:
        last = min(period.end, dataset.span(metric.fact).end)
        return is_open(day, sql.start_of(column(metric.until), "day"), sql.day(last))
    if not metric.balance:
        return sql.during(model, metric.fact, period)
    if not (taken := [one for one in dataset.days(metric.fact) if one in period]):
        raise NotInData(f"{metric.label} for {period.label}", "It is a balance, and none was taken in that period.")
    return day.eq(sql.day(taken[-1]))


def read_periods(reader: Reader, query: Query, periods: Collection[Period]) -> dict[Period, Sums]:
    """A query's sums in each of some periods, which may overlap."""
    model, ordered = reader.model, sorted(periods)
    fact = model.metrics[query.metrics[0]].fact
    columns = [
        sql.named(sql.measure(model, name, counts_in(name, period, reader.dataset)), f"{name}_{place}")
        for place, period in enumerate(ordered, start=1)
        for name in query.metrics
    ]
    has_spells = any(model.metrics[name].until for name in query.metrics)  # which count long after their dates
    reach = None if has_spells else Period(ordered[0].start, max(period.end for period in ordered))
    [row] = reader.select(select_from(model, fact, columns, query.bare(period=reach))).rows
    cells = iter(row)
    return {period: {name: next(cells) or 0 for name in query.metrics} for period in ordered}
