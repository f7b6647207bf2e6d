"""Mark an alert as explained, and leave such alerts out of a scan unless they have grown."""

from collections.abc import Sequence
from dataclasses import replace

from analyst.analysis.anomalies.alerts import Alert, Scan
from analyst.answers.anomalies.words import during, where_text
from analyst.answers.reading import scope
from analyst.datasets.dataset import Dataset
from analyst.datasets.explained import Explained
from analyst.semantic.formatting import capitalised

GROWN = 1.25  # times its size when it was marked
LASTING = ("shift", "growth", "stopped")  # their total rises with each period, though nothing new has happened


def mark_for(alert: Alert, scan: Scan, dataset: Dataset, note: str) -> Explained:
    where = where_text(alert.where, dataset.model) + scope(scan.query.filters, dataset.model)
    return Explained(
        title=f"{capitalised(where)} {during(alert.period)}",
        note=note,
        place=_place(alert, scan),
        period=alert.period,
        gaps=tuple((figure.metric, figure.gap) for figure in alert.figures),
        lasting_gap=_lasting_gap(alert),
    )


def without_explained(scan: Scan, marks: Sequence[Explained]) -> tuple[Scan, str]:
    """Also gives a sentence on what was left out, if anything was."""
    news = [alert for alert in scan.alerts if not any(_covers(mark, alert, scan) for mark in marks)]
    count = len(scan.alerts) - len(news)
    subject = "1 alert is" if count == 1 else f"{count:,} alerts are"
    return replace(scan, alerts=tuple(news)), f"{subject} marked as explained, and left out." if count else ""


def _covers(mark: Explained, alert: Alert, scan: Scan) -> bool:
    gap = dict(mark.gaps).get(alert.metric)
    if gap is None or mark.place != _place(alert, scan) or not mark.period.overlap(alert.period):
        return False
    is_same_change = alert.metric == mark.gaps[0][0] and _has_not_grown(mark.lasting_gap, _lasting_gap(alert))
    return is_same_change or _has_not_grown(gap, alert.figures[0].gap)


def _has_not_grown(then: float | None, now: float | None) -> bool:
    return then is not None and now is not None and then * now >= 0 and abs(now) <= GROWN * abs(then)


def _lasting_gap(alert: Alert) -> float | None:
    return alert.figures[0].gap / abs(alert.expected) if alert.kind in LASTING and alert.expected else None


def _place(alert: Alert, scan: Scan) -> tuple[tuple[str, str], ...]:
    """The same for Bikes in a scan of Europe as for Europe's Bikes in a scan of everything."""
    filters = (item for item in scan.query.filters if item.dimension not in alert.where)
    named = (("not " * item.exclude + item.dimension, member) for item in filters for member in item.members)
    return tuple(sorted((*alert.where.items(), *named)))
