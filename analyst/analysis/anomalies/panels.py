"""Every slice's history, as grids of slices by periods."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from analyst.analysis.anomalies.checks import View
from analyst.analysis.anomalies.robust import Grid, Index


@dataclass(frozen=True, eq=False)
class Panel:
    """The slices of one view. Each measure is a grid of slices by periods, 0 where there are no rows."""

    view: View
    members: list[tuple[str, ...]]
    measures: dict[str, Grid]
    _within: dict[View, dict[tuple[str, ...], list[int]]] = field(default_factory=dict)

    def __getitem__(self, measure: str) -> Grid:
        return self.measures[measure]

    def where(self, row: int) -> dict[str, str]:
        return dict(zip(self.view, self.members[row], strict=True))

    def rows_within(self, view: View) -> dict[tuple[str, ...], list[int]]:
        """Its rows, by the slice of a wider view that each lies in."""
        if view not in self._within:
            rows, positions = self._within.setdefault(view, {}), [self.view.index(name) for name in view]
            for row, member in enumerate(self.members):
                rows.setdefault(tuple(member[at] for at in positions), []).append(row)
        return self._within[view]


@dataclass(frozen=True)
class Cells:
    """The rows that a query gave for one view, column by column. Wider views can be added up from them."""

    members: dict[str, list[str | None]]  # by dimension; None for a member that is not checked
    periods: Index
    measures: dict[str, Grid]

    def panel(self, view: View, period_count: int, members: list[tuple[str, ...]] | None = None) -> Panel:
        """With a row for each of `members`; by default, for each slice that the cells hold."""
        slices: list[tuple[Any, ...]] = list(zip(*(self.members[name] for name in view), strict=True))
        slices = slices or [()] * len(self.periods)
        members = members or sorted(member for member in set(slices) if None not in member)
        rows = {member: row for row, member in enumerate(members)}
        spare_row = len(members)  # takes the cells of no slice
        places = np.array([rows.get(member, spare_row) for member in slices]) * period_count + self.periods
        grids = np.zeros((len(self.measures), spare_row + 1, period_count))
        for grid, values in zip(grids, self.measures.values(), strict=True):
            grid += np.bincount(places, values, grid.size).reshape(grid.shape)
        return Panel(view, members, dict(zip(self.measures, grids[:, :spare_row], strict=True)))
