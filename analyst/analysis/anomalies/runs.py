"""Find the stretches of consecutive periods in which a slice was off."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from analyst.analysis.anomalies.alerts import Where
from analyst.analysis.anomalies.measuring import LEAST_SPREAD
from analyst.analysis.anomalies.robust import Grid
from analyst.analysis.anomalies.survey import Deviations, Survey

STILL_OFF = 0.55  # of the threshold keeps a run going
OF_THE_PEAK = 0.35  # and so much of its peak's worth
SMALLEST = 0.1  # of what matters: below this nothing is reported, however plain


@dataclass(frozen=True, eq=False)
class Run:
    found: Deviations
    row: int
    periods: slice

    @cached_property
    def where(self) -> Where:
        return self.found.panel.where(self.row)

    @cached_property
    def worth(self) -> float:
        return self.worth_in(self.periods)

    @property
    def intensity(self) -> float:
        """Its worth as a share of the slice's size."""
        return abs(self.worth) / (float(self.found.base[self.row, self.periods].sum()) or np.inf)

    @property
    def fit(self) -> float:
        """Highest at the slice where an event happened: a wider one dilutes it, and a narrower one loses part."""
        return abs(self.worth) * self.intensity

    @cached_property
    def peak(self) -> float:
        """In standard deviations."""
        return float(np.abs(self.found.z[self.row, self.periods]).max())

    def worth_in(self, periods: slice) -> float:
        return float(self.found.worth[self.row, periods].sum())

    def shared_with(self, other: "Run") -> slice:
        start = max(self.periods.start, other.periods.start)
        return slice(start, max(start, min(self.periods.stop, other.periods.stop)))

    def meets(self, other: "Run") -> bool:
        return bool(self.periods.start < other.periods.stop and other.periods.start < self.periods.stop)


def find_runs(survey: Survey, found: Deviations, threshold: Grid | float, join_all: bool = True) -> Iterator[Run]:
    """The runs that touch the periods asked about. Without `join_all`, a far smaller neighbour is a run of its own."""
    strength, size = np.abs(found.z) / threshold, np.abs(found.worth) / (found.material or np.inf)
    # Terms of trade are set by someone, so the plainer a departure from them is, the less it needs to be worth.
    is_set = found.check.lever in LEAST_SPREAD and found.against_peers
    is_off = (strength >= 1) & (size >= (np.maximum(strength**-2, SMALLEST) if is_set else 1))
    asked = np.flatnonzero(survey.timeline.is_asked)
    for row in map(int, np.flatnonzero(is_off.any(axis=1))):
        if not _in_scope(survey, found.panel.where(row)):
            continue
        worth = found.worth[row].copy()
        for peak in sorted(np.flatnonzero(is_off[row]), key=lambda at: -abs(worth[at])):
            if worth[peak]:
                part = worth / worth[peak]
                goes_on = (strength[row] >= STILL_OFF) & (part >= OF_THE_PEAK) | is_off[row] & (part > 0) & join_all
                start, stop = _stretch(goes_on, int(peak))
                worth[start:stop] = 0
                if start <= asked[-1] and stop > asked[0]:
                    yield Run(found, row, slice(start, min(stop, int(asked[-1]) + 1)))


def _stretch(goes_on: Grid, peak: int) -> tuple[int, int]:
    start, stop = peak, peak + 1
    while start > 0 and goes_on[start - 1]:
        start -= 1
    while stop < len(goes_on) and goes_on[stop]:
        stop += 1
    return start, stop


def _in_scope(survey: Survey, where: Where) -> bool:
    """Slices outside the scope were read only as peers."""
    filters = (item for item in survey.query.filters if item.dimension in where)
    return all((where[item.dimension] in item.members) != item.exclude for item in filters)
