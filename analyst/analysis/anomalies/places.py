"""Where an event happened: the slice that best explains it, and which other slices it can reach."""

from collections import defaultdict

import numpy as np
from sqlglot import exp

from analyst.analysis.anomalies.alerts import Where
from analyst.analysis.anomalies.checks import View
from analyst.analysis.anomalies.deviations import Deviations, Survey
from analyst.analysis.anomalies.runs import Run
from analyst.datasets.dataset import Dataset, per_dataset
from analyst.semantic import expressions as sql

CONFIRMED = 0.8  # of a run's own threshold, that its cells must reach together
UNCONFIRMED = 1.5  # times the usual threshold, where they cannot


def handicap(survey: Survey, view: View) -> float:
    """How much better than the others a view's slice must fit to be chosen.

    Where several slices hold the same rows, the pair of the two leading dimensions names them best.
    """
    combined = survey.plan.combined
    if not {*view} <= {*combined}:
        return 1.4
    return 1.0 if view == combined[:2] else 1.08 if len(view) == 3 else 1.15 + 0.01 * sum(map(combined.index, view))


def placed(survey: Survey, run: Run, alike: dict[View, Deviations], threshold: float) -> Run | None:
    """The run, moved to the slice whose finest cells bear it out best. None if they do not: it was only their mix.

    `alike` holds the same check on each combined view.
    """
    cells = alike[max(alike, key=len)]
    precision = np.nan_to_num(cells.scale[:, run.periods] ** -2.0)
    pull = np.sign(run.worth) * (cells.z[:, run.periods] * np.sqrt(precision)).sum(axis=1)
    if not {*run.where} <= {*cells.panel.view}:
        return run
    inside = cells.panel.rows_within(run.found.panel.view).get(run.found.panel.members[run.row], [])
    if precision[inside].sum() < 0.5 * np.nansum(run.found.scale[run.row, run.periods] ** -2.0):
        return run if run.peak >= UNCONFIRMED * survey.threshold else None  # its cells are too thin to say
    evidence, reach = {}, {}
    for view, found in alike.items():
        is_alike = survey.plan.peers_along(view) == survey.plan.peers_along(run.found.panel.view)
        if not is_alike or not {*view} <= {*cells.panel.view}:
            continue
        positions = [cells.panel.view.index(name) for name in view]
        for member in sorted({tuple(cells.panel.members[row][at] for at in positions) for row in inside}):
            rows = cells.panel.rows_within(view)[member]
            z = pull[rows].sum() / (np.sqrt(precision[rows].sum()) or np.inf)
            there = Run(found, found.panel.rows_within(view)[member][0], run.periods)
            if z >= CONFIRMED * threshold and there.worth * run.worth > 0:
                evidence[there] = z**2 / handicap(survey, view)
                reach[there] = z / np.sqrt(precision[rows].sum()), cells.worth[rows, run.periods].sum()
    ranked = sorted(evidence, key=lambda there: -evidence[there])
    return next((there for there in ranked if not any(_is_core(core, there, reach) for core in ranked)), None)


def _is_core(core: Run, wide: Run, reach: dict[Run, tuple[float, float]]) -> bool:
    """Whether a part was hit hardest and holds nearly all the worth, so that the rest only went along with it."""
    (depth, worth), (wide_depth, wide_worth) = reach[core], reach[wide]
    is_inside = wide.where.items() < core.where.items()
    return bool(is_inside and abs(worth) >= 0.85 * abs(wide_worth) and depth >= 1.3 * wide_depth)


def may_overlap(survey: Survey, one: Where, other: Where) -> bool:
    """False only where two slices are known to share no rows."""
    if any(other.get(name, member) != member for name, member in one.items()):
        return False
    is_plain = not one or not other or {*one, *other} <= {*survey.plan.combined}
    return is_plain or bool(_cells(survey, one) & _cells(survey, other))


def _cells(survey: Survey, where: Where) -> set[tuple[str, ...]]:
    plan = survey.plan
    return set.intersection(*(_footprints(survey.dataset, plan.fact, plan.combined, n)[m] for n, m in where.items()))


@per_dataset
def _footprints(dataset: Dataset, fact: str, combined: View, dimension: str) -> dict[str, set[tuple[str, ...]]]:
    """For each member of `dimension`, the combinations of the combined dimensions that it occurs in."""
    members = [sql.member(dataset.model, fact, name) for name in (dimension, *combined)]
    found = defaultdict(set)
    for member, *cell in dataset.profile(exp.select(*members).distinct().from_(sql.table(dataset.model, fact))).rows:
        found[str(member)].add(tuple(map(str, cell)))
    return found
