"""Project a series, and measure the range by projecting from points in its own past.

The method is fixed, and not picked for each series, so that the back-test does not flatter it.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean, pvariance

COVERAGE = 0.8  # of outcomes that the range is meant to hold
MIN_HISTORY = 8
MIN_TRAINING = 4
MIN_TESTS = 4
MAX_TESTS = 52
LEVEL_MEMORY = 0.75  # the weight of a month beside the month after it
TREND_DAMPING = 0.9  # what is left of a trend after a month

Steps = Mapping[int, float]  # how much of each step ahead counts, the first being 0


@dataclass(frozen=True)
class Rhythm:
    cycle: int  # the steps in a season's cycle
    pace: float  # the months for which a step counts, when the past fades


@dataclass(frozen=True)
class Range:
    estimate: float
    low: float
    high: float
    tests: int = 0  # the past projections behind it


def project(values: Sequence[float], steps: int, rhythm: Rhythm) -> list[float]:
    """The recent level, a trend that fades, and as much of a season as past cycles agree on.

    >>> [round(value) for value in project([10] * 12, 2, Rhythm(12, 1))]
    [10, 10]
    """
    season = seasonal_factors(values, rhythm.cycle)
    level, slope = _level_and_slope([v / season[n % rhythm.cycle] for n, v in enumerate(values)], rhythm)
    floor = 0 if min(values) >= 0 else -math.inf
    projected = []
    for place in range(len(values), len(values) + steps):
        slope *= TREND_DAMPING**rhythm.pace
        level += slope
        projected.append(max(level * season[place % rhythm.cycle], floor))
    return projected


def seasonal_factors(values: Sequence[float], cycle: int) -> list[float]:
    """All 1 without two full cycles, or where the cycles disagree."""
    plain = [1.0] * cycle
    if len(values) < 2 * cycle or min(values) < 0:
        return plain
    ratios: list[list[float]] = [[] for _ in range(cycle)]
    for place, usual in enumerate(_moving_means(values, cycle)):
        if usual > 0:
            ratios[place % cycle].append(values[place] / usual)
    if min(map(len, ratios)) < 2:
        return plain
    means = [fmean(found) for found in ratios]
    noise = fmean(pvariance(found) / (len(found) - 1) for found in ratios)
    spread = pvariance(means)
    # Noise alone gives the means some spread, so only what stands well above it is believed.
    belief = max(0, 1 - 1.5 * noise / spread) if spread > 1e-12 else 0
    return [max(1 + belief * (mean / fmean(means) - 1), 0.05) for mean in means]


def _moving_means(values: Sequence[float], cycle: int) -> list[float]:
    """The mean of the cycle around each value. Near the ends, the nearest whole cycle's, carried along the trend."""
    means = [math.fsum(values[start : start + cycle]) / cycle for start in range(len(values) - cycle + 1)]
    last, found = len(means) - 1, []
    for place in range(len(values)):
        position = place - (cycle - 1) / 2
        nearest = min(max(math.floor(position), 0), last)
        start = min(max(nearest - cycle // 2, 0), last - cycle) if not 0 <= position < last else nearest
        reach = 1 if 0 <= position < last else cycle
        slope = (means[start + reach] - means[start]) / reach
        found.append(means[nearest] + slope * (position - nearest))
    return found


def _level_and_slope(values: Sequence[float], rhythm: Rhythm) -> tuple[float, float]:
    """The slope looks further back than the level does, and shrinks to nothing where it is mostly noise."""
    ages = range(1 - len(values), 1)
    weights = [LEVEL_MEMORY ** (-age * rhythm.pace / 3) for age in ages]
    centre, mean = fmean(ages, weights), fmean(values, weights)
    spread = fmean([(age - centre) ** 2 for age in ages], weights)
    slope = fmean([(age - centre) * (value - mean) for age, value in zip(ages, values, strict=True)], weights) / spread
    noise = fmean([(v - mean - slope * (age - centre)) ** 2 for age, v in zip(ages, values, strict=True)], weights)
    count = sum(weights) ** 2 / sum(weight**2 for weight in weights)
    slope *= slope**2 / (slope**2 + 4 * noise / (spread * (count - 2))) if slope else 0
    recent = [LEVEL_MEMORY ** (-age * rhythm.pace) for age in ages]
    return fmean([value - slope * age for age, value in zip(ages, values, strict=True)], recent), slope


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
        bases = project(self.bases[:origin], steps, self.rhythm) if self.bases else None
        return project(self.values[:origin], steps, self.rhythm), bases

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
