"""Carry a series of numbers forward.

The method is fixed, and not picked for each series, so that the back-test does not flatter it.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean, pvariance

from analyst.semantic.periods import Grain

LEVEL_MEMORY = 0.75  # the weight of a month beside the month after it
TREND_DAMPING = 0.9  # what is left of a trend after a month


@dataclass(frozen=True)
class Rhythm:
    cycle: int  # the steps in a season's cycle
    pace: float  # the months for which a step counts, when the past fades


RHYTHMS: dict[Grain, Rhythm] = {"day": Rhythm(7, 0.1), "week": Rhythm(52, 0.25), "month": Rhythm(12, 1)}


def extrapolate(values: Sequence[float], steps: int, rhythm: Rhythm) -> list[float]:
    """The recent level, a trend that fades, and as much of a season as past cycles agree on.

    >>> [round(value) for value in extrapolate([10] * 12, 2, Rhythm(12, 1))]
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
