"""Statistics that a few wild values do not move. NaN means that there is no value."""

from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

Grid = NDArray[np.float64]
Mask = NDArray[np.bool_]
Index = NDArray[np.intp]

SPREAD_QUANTILE = 0.8
DEVIATIONS_AT_QUANTILE = 1.2816  # of a normal distribution's absolute values
EVENTS_EXPECTED = 5
TAIL_SLACK = 1.25


def quantile(values: Grid, share: float, least: int = 1) -> Grid:
    """Along the last axis; NaN with fewer than `least` values. Many times faster than `np.nanquantile`.

    >>> quantile(np.array([[1, np.nan, 4], [np.nan, np.nan, np.nan]]), 0.5)
    array([2.5, nan])
    """
    width = values.shape[-1]
    ordered = values.copy().reshape(-1, width)
    ordered.sort()
    is_blank = np.isnan(ordered)  # these sort last
    count = np.where(is_blank[:, -1], is_blank.argmax(axis=1), width)
    place = share * np.maximum(count - 1, 0)
    below = place.astype(np.intp)
    past, at = place - below, np.arange(0, ordered.size, width) + below
    low, high = ordered.take(at), ordered.take(at + (past > 0))
    return np.where(count >= least, low + (high - low) * past, np.nan).reshape(values.shape[:-1])


def median(values: Grid, least: int = 1) -> Grid:
    return quantile(values, 0.5, least)


def second_largest(values: Grid) -> Grid:
    """Along a short last axis, and at least 0.

    >>> second_largest(np.array([[1, 5, 3], [np.nan, 2, -1]]))
    array([3., 0.])
    """
    first = second = np.zeros(values.shape[:-1])
    for layer in np.fmax(np.moveaxis(values, -1, 0), 0):
        first, second = np.maximum(first, layer), np.maximum(second, np.minimum(first, layer))
    return second


def spread(residuals: Grid, least: int = 1) -> Grid:
    """A standard deviation. Business figures have heavy tails, so it looks further out than the median does."""
    return quantile(np.abs(residuals), SPREAD_QUANTILE, least) / DEVIATIONS_AT_QUANTILE


def values_at(values: Grid, periods: Index) -> Grid:
    """For each slice and period, the values in that period's row of `periods`, where -1 stands for none."""
    return np.hstack([values, np.full((len(values), 1), np.nan)])[:, periods]


def median_at(values: Grid, periods: Index, least: int = 1) -> Grid:
    return median(values_at(values, periods), least)


def excess_spread(z: Grid) -> float:
    """How many times further out the tail of some scores lies than a normal one would; at least 1.

    A few real events must not count as a tail, so it looks past the worst few periods, and takes a run as one.
    """
    count = np.count_nonzero(z)
    is_far = np.abs(z) >= 2
    goes_on = is_far & np.hstack([np.zeros((len(z), 1), dtype=bool), is_far[:, :-1] & (z[:, 1:] * z[:, :-1] > 0)])
    passed = max(EVENTS_EXPECTED, z.shape[1] // 15)
    # Where nearly all are still, the few that move are events and not noise.
    if count < 4 * passed or z.shape[1] < 2 * passed or spread(z[z != 0]) < 0.4:
        return 1.0
    furthest = np.partition(np.where(goes_on, 0, np.abs(z)).max(axis=0), -passed)[-passed]
    return max(1.0, float(furthest) / (TAIL_SLACK * NormalDist().inv_cdf(1 - passed / count / 2)))


def ratio(top: Grid, bottom: Grid) -> Grid:
    """NaN unless `bottom` is positive."""
    return top / np.where(bottom > 0, bottom, np.nan)


def filled(values: Grid, fallback: Grid | float) -> Grid:
    return np.where(np.isnan(values), fallback, values)


def beyond(residuals: Grid, explained: Grid) -> Grid:
    """What is left of residuals once something explains part of them. It never makes one larger.

    >>> beyond(np.array([5.0, 5.0, 5.0]), np.array([2.0, 9.0, -2.0]))
    array([3., 0., 5.])
    """
    return residuals - np.clip(filled(explained, 0), np.minimum(residuals, 0), np.maximum(residuals, 0))
