"""Put a range on an extrapolation, by making it from points in the series' own past too."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

from analyst.analysis.forecast.extrapolation import Rhythm, extrapolate, seasonal_factors

COVERAGE = 0.8  # of outcomes that the range is meant to hold
MIN_HISTORY = 8
MIN_TRAINING = 4
MIN_TESTS = 4
MAX_TESTS = 52

Steps = Mapping[int, float]  # how much of each step ahead counts, the first being 0


@dataclass(frozen=True)
class Range:
    estimate: float
    low: float
    high: float
    tests: int = 0  # the past projections behind it


class Projection:
    """A series and its future. With `bases` it is a ratio, and they are its denominators."""

    def __init__(self, values: Sequence[float], bases: Sequence[float] | None, steps: int, rhythm: Rhythm) -> None:
        self.values, self.bases, self.rhythm = values, bases, rhythm
        self.is_seasonal = max(seasonal_factors(values, rhythm.cycle)) > 1.02
        first = max(MIN_TRAINING, len(values) - steps - MAX_TESTS)
        self._ahead = {origin: self._from(origin, steps) for origin in range(first, len(values) + 1)}

    def over(self, steps: Steps) -> Range:
        """The total, or for a ratio the weighted mean, of some steps ahead."""
        now = len(self.values)
        estimate = _combined(*self._ahead[now], steps)
        tested, stretch = self._testable(steps)
        misses = sorted(self._miss(origin, tested) for origin in self._ahead if origin + max(tested) < now)
        # Tests from neighbouring origins share most of their outcomes, so they count for fewer.
        independent = 1 + (len(misses) - 1) / math.sqrt(max(tested) + 1)
        place = min(math.ceil(COVERAGE * (len(misses) + 1)), len(misses))
        margin = misses[place - 1] * (1 + 1 / independent) * stretch * self._scale(now, steps, estimate)
        floor = 0 if min(self.values) >= 0 else -math.inf
        return Range(estimate, max(estimate - margin, floor), estimate + margin, len(misses))

    def base_over(self, steps: Steps) -> float:
        """A ratio's projected denominator."""
        return _combined(self._ahead[len(self.values)][1] or [], None, steps)

    def _from(self, origin: int, steps: int) -> tuple[list[float], list[float] | None]:
        bases = extrapolate(self.bases[:origin], steps, self.rhythm) if self.bases else None
        return extrapolate(self.values[:origin], steps, self.rhythm), bases

    def _testable(self, steps: Steps) -> tuple[Steps, float]:
        """Steps too far ahead to have been tested often are tested nearer, and their misses stretched."""
        furthest = len(self.values) - MIN_TRAINING - MIN_TESTS
        if (excess := max(steps) - furthest) <= 0:
            return steps, 1
        nearer = {step - excess: weight for step, weight in steps.items() if step >= excess}
        return nearer, math.sqrt((max(steps) + 1) / (furthest + 1))

    def _miss(self, origin: int, steps: Steps) -> float:
        actual = _combined(self.values[origin:], self.bases[origin:] if self.bases else None, steps)
        projected = _combined(*self._ahead[origin], steps)
        return abs(actual - projected) / (self._scale(origin, steps, (abs(actual) + abs(projected)) / 2) or 1)

    def _scale(self, origin: int, steps: Steps, total: float) -> float:
        """A sum's misses grow with its size, which is that of the total or of the last cycle. A ratio's do not."""
        if self.bases:
            return 1
        recent = fmean(map(abs, self.values[max(origin - self.rhythm.cycle, 0) : origin]))
        return max(recent * sum(steps.values()), abs(total))


def _combined(values: Sequence[float], bases: Sequence[float] | None, steps: Steps) -> float:
    if bases is None:
        return math.fsum(values[step] * weight for step, weight in steps.items())
    weights = [abs(bases[step]) * weight for step, weight in steps.items()]
    return fmean([values[step] for step in steps], weights if any(weights) else None)
