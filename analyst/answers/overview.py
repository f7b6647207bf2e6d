"""A data set at a glance: its headline figures for the last complete month, and the months that led there."""

from dataclasses import dataclass

from analyst.analysis.coverage import is_complete, last_complete, stopped_feeds
from analyst.analysis.figures import run
from analyst.answers.answer import Kpi
from analyst.answers.caveats import stop_note
from analyst.datasets.dataset import Dataset, per_dataset
from analyst.datasets.reader import Ran, Reader
from analyst.language.flat import nested
from analyst.language.shapes import Shape
from analyst.language.tree import with_every_period
from analyst.semantic.periods import Period, day_label
from analyst.semantic.query import Query

TREND_MONTHS = 12
MAX_KPIS = 6


@dataclass(frozen=True)
class Overview:
    period: Period
    before: Period | None  # what the figures are set against, if the data covers it
    trend_period: Period
    kpis: tuple[Kpi, ...]
    trends: tuple[tuple[float, ...], ...]
    notes: tuple[str, ...]
    queries: tuple[Ran, ...]


@per_dataset
def overview(dataset: Dataset) -> Overview:
    model, reader, span = dataset.model, Reader(dataset), dataset.calendar().span
    month = last_complete(dataset, "month")
    query = Query(metrics=(model.kpis or tuple(model.metrics_of(model.main_fact)))[:MAX_KPIS], grain="month")
    earlier = [month.shift(-count) for count in range(TREND_MONTHS - 1, 0, -1)]
    months = [*(one for one in earlier if is_complete(one, query, dataset)), month]
    trend_period = Period(months[0].start, month.end)
    records = run(Shape(with_every_period(nested(query.but(period=trend_period), model)), model), reader).records
    kpis, trends = [], []
    for name in query.metrics:
        metric, values = model.metrics[name], [record[name] for record in records]
        kpis.append(Kpi(metric.label, values[-1], metric.unit, values[-2] if len(values) > 1 else None, metric.good))
        trends.append(tuple(value for value in values if value is not None))
    notes = [stop_note(stopped_feeds(dataset), dataset)]
    if not is_complete(month, query, dataset):
        notes.append(
            f"{month.label} is incomplete: the data runs from {day_label(span.start)} to {day_label(span.end)}."
        )
    before = months[-2] if len(months) > 1 else None
    return Overview(
        month, before, trend_period, tuple(kpis), tuple(trends), tuple(filter(None, notes)), tuple(reader.log)
    )
