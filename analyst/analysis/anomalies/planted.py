"""Which of a scan's alerts a planted fault is behind. That is measured, because an alert nearby may have been there."""

from dataclasses import dataclass

from analyst.analysis.anomalies.alerts import Alert, Figure, Scan
from analyst.datasets.dataset import Dataset
from analyst.datasets.reader import Reader
from analyst.semantic.periods import Period

LEAST_SHARE = 0.5  # of a figure's gap from the expected, for the fault to be its cause


@dataclass(frozen=True)
class Trial:
    """A scan of a copy that has a fault in `period`, and the alerts of the same scan of the real data."""

    real: Dataset
    copy: Dataset
    period: Period
    real_alerts: tuple[Alert, ...]
    scan: Scan

    def raised(self) -> list[int]:
        """The ranks, from 1, of the alerts that the fault accounts for and that the real data does not raise."""
        return [rank for rank, alert in self._caused() if not self._was_there(alert)]

    def enlarged(self) -> list[int]:
        """The ranks of those that it now accounts for, but that the real data raises too."""
        return [rank for rank, alert in self._caused() if self._was_there(alert)]

    def _caused(self) -> list[tuple[int, Alert]]:
        ranked = enumerate(self.scan.alerts, start=1)
        return [(rank, alert) for rank, alert in ranked if any(self._moved(alert, one) for one in alert.figures)]

    def _moved(self, alert: Alert, figure: Figure) -> bool:
        days = figure.period.overlap(self.period)
        if days is None or not figure.gap:
            return False
        query = self.scan.query.bare(metrics=(figure.metric,), period=days)
        for dimension, member in alert.where.items():
            query = query.narrowed(dimension, member)
        was, now = (Reader(dataset).query(query).rows[0][0] for dataset in (self.real, self.copy))
        is_ratio = bool(self.real.model.metrics[figure.metric].ratio)
        if is_ratio and None in (was, now):
            return False
        # An alert may run on past the planted days, and a total's gap is spread over all of its run.
        gap = figure.gap if is_ratio else figure.gap * days.days / figure.period.days
        return bool(((now or 0) - (was or 0)) / gap >= LEAST_SHARE)

    def _was_there(self, alert: Alert) -> bool:
        earlier = (old for old in self.real_alerts if old.where == alert.where and old.period.overlap(self.period))
        return _moves(alert) <= {move for old in earlier for move in _moves(old)}


def _moves(alert: Alert) -> set[tuple[str, bool]]:
    return {(figure.metric, figure.gap > 0) for figure in alert.figures}
