"""What each slice should have been in each period, and how far from that it usually strays.

A slice is judged against its peers in the same period where it has any, since whatever moved them all (a season, a
price list, a promotion) is then no surprise. Such a move is found once, in the slices that have no peers.
"""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from analyst.analysis.anomalies.robust import (
    Grid,
    Index,
    Mask,
    beyond,
    filled,
    median,
    median_at,
    ratio,
    second_largest,
    spread,
    values_at,
)
from analyst.analysis.anomalies.timeline import Timeline

MIN_HISTORY = 3  # periods
MIN_PEERS = 3
ALIKE = 0.6  # of a deviation, for another period to count as a repeat of it
SEASON_SEEN = 12  # periods with a counterpart in another quarter or year
OWN_SPREAD_AFTER = 6  # periods; with fewer, the peers' spread counts for more than a slice's own
REGULAR = 0.75  # of the periods around must have rows, for a gap to mean anything
LEAST_LEVEL_SPREAD = 0.04
# A slice whose own move is under this much of its gap held still while its peers moved: nothing happened there.
HELD_STILL = 0.25
NEWCOMER = 3  # times the least spread, for a slice with no history of its own


@dataclass(frozen=True)
class Baseline:
    """`residual / scale` is a slice's distance from the expected, in standard deviations."""

    residual: Grid
    scale: Grid


@dataclass(frozen=True)
class Level(Baseline):
    expected: Grid
    around: Grid  # the same, before allowing for the season
    is_linear: bool  # the residual is a difference; otherwise it is relative, as `relative_gap` gives

    def at(self, deviations: float) -> Grid:
        """The value that is so many standard deviations from the expected."""
        if self.is_linear:
            return self.expected + deviations * self.scale
        return np.asarray(self.expected * np.maximum(1 + deviations * self.scale / 2, 0) ** 2)


def peer_groups(members: list[tuple[str, ...]], along: int | None) -> list[Index]:
    """The slices that differ only in their member at position `along`; with none, each slice alone."""
    groups = defaultdict(list)
    for row, member in enumerate(members):
        groups[member if along is None else member[:along] + member[along + 1 :]].append(row)
    return [np.array(rows) for rows in groups.values()]


def own_rate(rates: Grid, lines: Grid, least_scale: Grid | float, timeline: Timeline, usual: float) -> Baseline:
    """Rates against each slice's own median. `usual` stands in for that where a slice has too little history."""
    residual = _less_median(rates, timeline, usual)
    left, scale = _out_of_season(residual, _weight(lines), timeline, is_alone=True)
    return Baseline(left, np.maximum(filled(scale, NEWCOMER * least_scale), least_scale))


def peer_rate(
    rates: Grid, lines: Grid, least_scale: Grid | float, timeline: Timeline, groups: list[Index], own: Grid
) -> Baseline:
    """Rates less the peers' in the same period, allowing for how each slice usually differs from them."""
    residual, weight = _less_median(rates, timeline, 0), _weight(lines)
    moved = _less_median(own, timeline, 0)
    left, scale = _out_of_season(residual, weight, timeline, is_alone=False)
    scale = _steadied(scale * weight, residual * weight, groups) / weight
    shared_move = filled(moved - residual, 0)  # never lands evenly
    left = np.where(moved / residual < HELD_STILL, 0, left)
    return Baseline(left, np.hypot(np.maximum(scale, least_scale), 0.15 * shared_move))


def less_peers(residual: Grid, groups: list[Index]) -> Grid:
    """What is left once the move that a slice shares with its peers is taken out."""
    left = residual.copy()
    for rows in groups:
        left[rows] -= filled(median(residual[rows].T, MIN_PEERS), 0)
    return left


def level(
    values: Grid, lines: Grid, usable: Mask, timeline: Timeline, groups: list[Index] | None, linear: bool
) -> Level:
    """Totals against the periods around. With `groups`, as shares of the peers' total."""
    known = np.where(usable & _has_begun(lines, timeline), values, np.nan)
    tide = np.ones_like(known) if groups is None else _tide(values, groups)
    shares = known / tide
    gap = np.subtract if linear else relative_gap
    expected = around = median_at(shares, timeline.around_each, MIN_HISTORY) * tide
    residual = gap(known, expected)
    weight = 1.0 if linear else _weight(median_at(np.where(usable, lines, np.nan), timeline.around_each))
    residual, scale = _out_of_season(residual, weight, timeline, is_alone=groups is None)
    least = LEAST_LEVEL_SPREAD * (np.abs(expected) if linear else 1)
    if linear:
        expected = np.where(np.isnan(residual), expected, known - residual)
    else:
        expected = np.where(residual > -2, known / (1 + np.maximum(residual, -1.999) / 2) ** 2, expected)
    # A step or a trend is off against one side only. An outlier is off against both.
    for side in _sides(shares, timeline, carry_on=groups is None):
        held = filled((known - side * tide) / (known - expected), 1)
        residual = residual * (held >= 0.15 if groups else np.clip(2 * held - 0.4, 0, 1))
    is_regular = _share_active(np.where(np.isnan(known), np.nan, lines), timeline) >= REGULAR
    return Level(np.where(is_regular, residual, np.nan), np.maximum(scale, least), expected, around, linear)


def relative_gap(values: Grid, expected: Grid) -> Grid:
    """Close to the relative change when that is small, and evens out the noise of counts when it is not."""
    return np.asarray(2 * (np.sqrt(np.maximum(ratio(values, expected), 0)) - 1))


def _has_begun(lines: Grid, timeline: Timeline) -> Mask:
    """A launch is no anomaly, so a slice is judged only after its first two periods, unless the data begins with it."""
    begun = np.maximum.accumulate(lines > 0, axis=1)
    at_first = begun[:, [np.argmax(timeline.is_complete)]]
    return np.asarray(at_first | np.hstack([at_first, at_first, begun[:, :-2]]))


def _share_active(lines: Grid, timeline: Timeline) -> Grid:
    around = values_at(lines, timeline.around_each)
    return ratio((around > 0).sum(axis=-1), (around >= 0).sum(axis=-1))


def _tide(values: Grid, groups: list[Index]) -> Grid:
    """The total of each slice's peers."""
    sizes, others = np.maximum(values, 0), np.empty_like(values)
    for rows in groups:
        others[rows] = sizes[rows].sum(axis=0) - sizes[rows]
    return np.where(others > 1e-9 * sizes, others, np.nan)


def _sides(values: Grid, timeline: Timeline, carry_on: bool) -> list[Grid]:
    """The levels before and after each period. At an end of the data, the other side's trend can be carried on."""
    sides = []
    for this, other in ((timeline.before, timeline.after), (timeline.after, timeline.before)):
        near, far = median_at(values, other[:, :3], 2), median_at(values, other[:, 3:6], 2)
        sides.append(filled(median_at(values, this, 2), near + (near - far) * 2 / 3 if carry_on else np.nan))
    return sides


def _out_of_season(residual: Grid, weight: Grid | float, timeline: Timeline, is_alone: bool) -> tuple[Grid, Grid]:
    """Residuals less what recurs each quarter or year, and their spread. `weight` makes periods equally noisy."""
    left, scale, weights = residual.copy(), np.empty_like(residual), np.broadcast_to(weight, residual.shape)
    for kind, seasons in zip(timeline.kinds, timeline.seasons_by_kind, strict=True):
        own, even = residual[:, kind], weights[:, kind]
        plain = least = spread(own * even, MIN_HISTORY)
        for counterparts in (values_at(residual, season) for season in seasons):
            usual = median(counterparts)
            without = spread((own - usual) * even, SEASON_SEEN)
            least = np.fmin(least, without)
            # A few peaks hardly move the spread. Peers share a peak, so a slice that has them must show it twice.
            is_seasonal = (without < 0.8 * plain)[:, None] | (is_alone and usual / own >= ALIKE)
            twice = second_largest(counterparts / own[..., None])
            recurring = np.where(twice >= ALIKE, twice * own, np.where(is_seasonal, usual, 0))
            left[:, kind] = beyond(left[:, kind], recurring)
        scale[:, kind] = (least * _allowance(np.count_nonzero(~np.isnan(own), axis=1)))[:, None]
    return left, scale / weight


def _steadied(own: Grid, residual: Grid, groups: list[Index]) -> Grid:
    """Each slice's own spread, drawn towards its peers' by as much as it lacks history."""
    count = np.count_nonzero(~np.isnan(residual), axis=1)
    pooled = np.empty(len(own))
    for rows in groups:
        pooled[rows] = spread(residual[rows].ravel()) * _allowance(count[rows].sum())
    trust = (count / (count + OWN_SPREAD_AFTER))[:, None]
    # In a short history, one run is enough to swell the spread that it is judged by.
    own = np.where(trust < 0.75, np.minimum(own, 1.3 * pooled[:, None]), own)
    return np.asarray(np.sqrt(trust * filled(own, pooled[:, None]) ** 2 + (1 - trust) * pooled[:, None] ** 2))


def _less_median(rates: Grid, timeline: Timeline, otherwise: float) -> Grid:
    residual = rates.copy()
    for kind in timeline.kinds:
        residual[:, kind] -= filled(median(rates[:, kind], MIN_HISTORY), otherwise)[:, None]
    return residual


def _weight(lines: Grid) -> Grid:
    """A figure made of more rows strays less."""
    return np.sqrt(np.maximum(lines, 1))


def _allowance(count: Index) -> Grid:
    """A spread taken from few periods is often too small."""
    return np.where(count >= MIN_HISTORY, 1 + 4 / np.maximum(count, 1), np.nan)
