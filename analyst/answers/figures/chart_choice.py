"""Pick the chart that fits a Query's table."""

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
    query = say.query
    x, *rest = [key for key in say.keys if key not in query.within] + [key for key in say.keys if key in query.within]
    if query.grain and not query.limit:
        x, rest = PERIOD, [key for key in say.keys if key != PERIOD]
    series = rest[0] if rest else None
    companions = (f"{column}_before", column, f"{column}_moving_average")
    y = (column,) if series else tuple(name for name in companions if name in table.names)
    y = (f"{column}_running_total",) if f"{column}_running_total" in table.names else y
    title = describe(query.but(metrics=(metric_of(column, say.model),), limit=_places_drawn(say)), say.dataset)
    incomplete = tuple(bucket_code(bucket.start, query.grain) for bucket in say.incomplete) if query.grain else ()
    if x == PERIOD and not query.is_selection and len(set(table.values(PERIOD))) >= MIN_LINE_POINTS and not query.share:
        return Chart("line", table, x, y, title, series, incomplete=incomplete)
    is_parts = query.share and _are_parts(say, table, column) and (series or len(table.rows) <= MAX_PARTS)
    if is_parts and series and query.within == (series,):
        x, series = series, x
    is_parts = is_parts and (not series or query.within == (x,))
    return Chart(
        "parts" if is_parts else "bar", table, x, y, title, series, incomplete=incomplete if x == PERIOD else ()
    )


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
