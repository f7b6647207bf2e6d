"""A scan as an answer."""

from dataclasses import dataclass

from analyst.analysis.anomalies.alerts import Scan
from analyst.answers.anomalies import words
from analyst.answers.anomalies.tables import alert_chart, alert_tables, scope_chart
from analyst.answers.answer import MAX_BULLETS, Finding
from analyst.answers.caveats import caveats
from analyst.datasets.dataset import Dataset

EXPLANATIONS = 3


@dataclass(frozen=True, kw_only=True)
class ScanFinding(Finding):
    scan: Scan  # for a screen that draws every alert


def scan_finding(scan: Scan, dataset: Dataset) -> ScanFinding:
    model, first = dataset.model, next(iter(scan.alerts), None)
    calm = [sentence for sentence in [words.range_sentence(scan, dataset)] if sentence]
    told = scan.alerts[: MAX_BULLETS - len(calm)]
    wholes = [scope_chart(series, scan, model) for series in scan.series]
    own = [alert_chart(first, scan, model)] if first and first.series not in scan.series else []
    alerts, *figures = alert_tables(scan, dataset)
    # The scan says in its own words what it made of partial periods.
    general = caveats(scan.query.bare(metrics=scan.query.metrics or scan.checked.metrics[:1]), dataset)
    return ScanFinding(
        scan=scan,
        headline=words.headline(scan, dataset),
        bullets=(*(words.alert_sentence(alert, dataset) for alert in told), *calm),
        reading=words.scan_reading(scan, dataset),
        notes=(*words.scan_notes(scan, dataset), *general),
        tables=(alerts, *(chart.table for chart in (*wholes, *own)), *figures),
        charts=(*wholes, *own) if scan.query.metrics else (*own, *wholes),
        suggestions=tuple(words.explanation(alert, scan, dataset) for alert in scan.alerts[:EXPLANATIONS]),
        leaders={name: (member,) for name, member in first.where.items()} if first else {},
    )
