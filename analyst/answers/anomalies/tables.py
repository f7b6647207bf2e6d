"""A scan as tables and charts."""

from analyst.analysis.anomalies.alerts import Alert, Figure, Scan, Series
from analyst.answers.anomalies.words import driver_text, where_text
from analyst.answers.reading import scope
from analyst.answers.tables import Chart, Column, Table
from analyst.datasets.dataset import Dataset
from analyst.engines.base import Row
from analyst.language.phrases import dimension_label
from analyst.semantic.formatting import CellUnit, capitalised
from analyst.semantic.model import PERIOD, SemanticModel
from analyst.semantic.periods import Grain, Period, bucket_code

PERIODS_OF_CONTEXT = {"month": 12, "week": 26}

_FIGURE_COLUMNS = (
    Column("where", "Where"),
    Column(PERIOD, "From", "period"),
    Column("until", "To", "period"),
    Column("metric", "Metric"),
    Column("actual", "Actual", None),
    Column("expected", "Expected", None),
    Column("difference", "Difference", None, is_change=True),
)


def alert_tables(scan: Scan, dataset: Dataset) -> tuple[Table, ...]:
    """The alerts, one a row; then, if they have more figures than one each, the others."""
    model = dataset.model
    dimensions = list(dict.fromkeys(name for alert in scan.alerts for name in alert.where))
    columns = (
        *_FIGURE_COLUMNS,
        Column("worth", "Worth", "money"),
        Column("driver", "Driver"),
        *(Column(name, capitalised(dimension_label(name, model)), dimension=name) for name in dimensions),
    )
    rows = [
        (
            *_figure_cells(where_text(alert.where, model), alert.figures[0], scan.grain, model),
            alert.worth,
            driver_text(alert, model),
            *(alert.where.get(name, "") for name in dimensions),
        )
        for alert in scan.alerts
    ]
    alerts = Table(columns, rows, "Alerts", row_units=_units([alert.figures[0] for alert in scan.alerts], model))
    whole = f"Total{scope(scan.query.filters, model)}"
    further = [(where_text(alert.where, model), figure) for alert in scan.alerts for figure in alert.figures[1:]]
    further += [(whole, alert.overall) for alert in scan.alerts if alert.overall]
    cells = [_figure_cells(where, figure, scan.grain, model) for where, figure in further]
    others = Table(
        _FIGURE_COLUMNS, cells, "Other figures behind them", row_units=_units([f for _, f in further], model)
    )
    return (alerts, others) if further else (alerts,)


def scope_chart(series: Series, scan: Scan, model: SemanticModel) -> Chart:
    """The whole scope against its band, with the periods in which it left it pointed out."""
    swings = [alert.overall.period for alert in scan.alerts if alert.overall and alert.overall.metric == series.metric]
    return _band_chart(series, scan.period, swings, scope(scan.query.filters, model), scan.grain, model)


def alert_chart(alert: Alert, scan: Scan, model: SemanticModel) -> Chart:
    where = alert.series.where
    subject = f" for {where_text(where, model)}" if where else scope(scan.query.filters, model)
    return _band_chart(alert.series, alert.period, [alert.period], subject, scan.grain, model)


def _band_chart(
    series: Series, focus: Period, flagged: list[Period], subject: str, grain: Grain, model: SemanticModel
) -> Chart:
    metric, context = model.metrics[series.metric], PERIODS_OF_CONTEXT[grain]
    shown = Period(focus.shift(-context, grain).start, focus.shift(context // 2, grain).end)
    points = {bucket_code(point.period.start, grain): point for point in series.points if point.period.overlap(shown)}
    labels = (capitalised(metric.label), "Expected", "Low", "High")
    names = [series.metric, *(f"{series.metric}_{name}" for name in ("expected", "low", "high"))]
    columns = (Column(name, label, metric.unit, series.metric) for name, label in zip(names, labels, strict=True))
    title = f"{capitalised(metric.label)}{subject} by {grain}"
    rows: list[Row] = [(code, p.actual, p.expected, p.low, p.high) for code, p in points.items()]
    return Chart(
        "band",
        Table((Column(PERIOD, capitalised(grain), "period"), *columns), rows, title),
        x=PERIOD,
        y=(names[0], names[1]),
        band=(names[2], names[3]),
        title=title,
        incomplete=tuple(code for code, point in points.items() if not point.is_complete),
        flagged=tuple(code for code, point in points.items() if any(point.period.overlap(one) for one in flagged)),
    )


def _figure_cells(where: str, figure: Figure, grain: Grain, model: SemanticModel) -> Row:
    first, last = (Period.containing(day, grain).start for day in (figure.period.start, figure.period.end))
    label = model.metrics[figure.metric].label
    return where, bucket_code(first, grain), bucket_code(last, grain), label, figure.actual, figure.expected, figure.gap


def _units(figures: list[Figure], model: SemanticModel) -> tuple[CellUnit, ...]:
    return tuple(model.metrics[figure.metric].unit for figure in figures)
