"""Work a metric out from the sums and distinct counts that it is made of."""

from collections.abc import Collection, Mapping

from analyst.datasets.reader import Reader
from analyst.semantic import expressions as sql
from analyst.semantic.compiler import select_from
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


def read_periods(reader: Reader, query: Query, periods: Collection[Period]) -> dict[Period, Sums]:
    """A query's sums in each of some periods, which may overlap."""
    model, ordered = reader.model, sorted(periods)
    fact = model.metrics[query.metrics[0]].fact
    columns = [
        sql.named(sql.measure(model, name, sql.during(model, fact, period)), f"{name}_{place}")
        for place, period in enumerate(ordered, start=1)
        for name in query.metrics
    ]
    reach = Period(ordered[0].start, max(period.end for period in ordered))
    [row] = reader.select(select_from(model, fact, columns, query.bare(period=reach))).rows
    cells = iter(row)
    return {period: {name: next(cells) or 0 for name in query.metrics} for period in ordered}
