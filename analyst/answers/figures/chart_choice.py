"""Pick the chart that fits a Query's table."""

from dataclasses import replace

from analyst.answers.figures.level_words import main_column
from analyst.answers.figures.narration import Narrator
from analyst.answers.formatting import capitalised
from analyst.answers.reading import describe
from analyst.answers.tables import Chart, Column, Table
from analyst.semantic.compiler import metric_of
from analyst.semantic.model import PERIOD
from analyst.semantic.periods import Period, bucket_code

MAX_CHARTS = 3
MAX_PARTS = 8
MIN_LINE_POINTS = 5  # fewer periods read better as bars


def fitting_charts(say: Narrator, table: Table) -> tuple[Chart, ...]:
    """One chart for each metric, since two units on one axis mislead. None for a single figure."""
    query = say.query
    if not query.keys:
        return _single_row_charts(say)
    if len(table.rows) < 2 or len(say.keys) > 2:
        return ()
    main = main_column(say)
    others = [name for name in query.metrics if name != metric_of(main, say.model) and not query.share_of]
    return tuple(_chart(say, table, column) for column in [main, *others][:MAX_CHARTS])


def _chart(say: Narrator, table: Table, column: str) -> Chart:
    query, (x, series) = say.query, _axes(say)
    title = describe(query.but(metrics=(metric_of(column, say.model),), limit=_places_drawn(say)), say.dataset)
    chart = Chart("bar", table, x, _drawn_columns(table, column, series), title, series)
    if x == PERIOD and not (query.is_selection or query.share) and len(set(table.values(x))) >= MIN_LINE_POINTS:
        chart = replace(chart, kind="line")
    elif query.share and _are_parts(say, table, column):
        chart = _as_parts(chart, query.within)
    if query.grain and chart.x == PERIOD:
        return replace(chart, incomplete=tuple(bucket_code(bucket.start, query.grain) for bucket in say.incomplete))
    return chart


def _axes(say: Narrator) -> tuple[str, str | None]:
    """The key along the axis, and any that makes the series. Time leads, unless it is ranked."""
    if say.query.grain and not say.query.limit:
        x, *rest = say.keys
    else:
        x, *rest = sorted(say.keys, key=lambda key: key in say.query.within)
    return x, rest[0] if rest else None


def _drawn_columns(table: Table, column: str, series: str | None) -> tuple[str, ...]:
    if f"{column}_running_total" in table.names:
        return (f"{column}_running_total",)
    companions = (f"{column}_before", column, f"{column}_moving_average")
    return (column,) if series else tuple(name for name in companions if name in table.names)


def _as_parts(chart: Chart, within: tuple[str, ...]) -> Chart:
    """One whole, or one for each group that the shares are taken within. Anything else stays as bars."""
    if chart.series is None:
        return replace(chart, kind="parts") if len(chart.table.rows) <= MAX_PARTS else chart
    if within == (chart.series,):
        return replace(chart, kind="parts", x=chart.series, series=chart.x)
    return replace(chart, kind="parts") if within == (chart.x,) else chart


def _places_drawn(say: Narrator) -> int | None:
    return len(say.records) if say.query.limit and not say.query.within else say.query.limit


def _are_parts(say: Narrator, table: Table, column: str) -> bool:
    metric = say.model.metrics.get(column)
    is_whole = not say.query.is_selection and not say.figures.result.truncated
    return bool(metric and metric.is_additive and is_whole and all((v or 0) >= 0 for v in table.values(column)))


def _single_row_charts(say: Narrator) -> tuple[Chart, ...]:
    query, record = say.query, say.records[0]
    metric, title = query.metrics[0], describe(query.but(metrics=query.metrics[:1]), say.dataset)
    value = Column(metric, capitalised(say.label(metric)), say.model.metrics[metric].unit, metric)
    if isinstance(query.compare, Period) and query.period:
        sides = [(query.compare, record[f"{metric}_before"]), (query.period, record[metric])]
        table = Table((Column("when", "Period"), value), [(capitalised(period.label), size) for period, size in sides])
        return (Chart("bar", table, "when", (metric,), title),)
    if query.share_of and say.model.metrics[metric].is_additive and 0 < (record[f"{metric}_share"] or 0) < 100:
        part = record[f"{metric}_slice"]
        rows = [(capitalised(say.label(f"{metric}_slice")), part), ("The rest", record[metric] - part)]
        return (Chart("parts", Table((Column("part", "Part"), value), rows), "part", (metric,), title),)
    return ()
