"""Where an event happened: the slice that best explains it, and which other slices it can reach."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from analyst.analysis.anomalies.alerts import Where
from analyst.analysis.anomalies.checks import View
from analyst.analysis.anomalies.panels import Panel
from analyst.analysis.anomalies.runs import Run
from analyst.analysis.anomalies.shortlists import Shortlist
from analyst.analysis.anomalies.survey import Deviations, Survey
from analyst.datasets.dataset import Dataset, per_dataset
from analyst.semantic import expressions as sql
from analyst.semantic.compiler import select_from
from analyst.semantic.query import Filter, Query

CONFIRMED = 0.8  # of a run's own threshold, that its cells must reach together
UNCONFIRMED = 1.5  # times the usual threshold, where they cannot


def handicap(survey: Survey, view: View) -> float:
    """How much better than the others a view's slice must fit to be chosen.

    Where several slices hold the same rows, the pair of the two leading dimensions names them best.
    """
    combined = survey.plan.combined
    if not survey.plan.is_combined(view):
        return 1.4
    return 1.0 if view == combined[:2] else 1.08 if len(view) == 3 else 1.15 + 0.01 * sum(map(combined.index, view))


class _Evidence(NamedTuple):
    """What a slice's finest cells say together."""

    z: float
    depth: float  # how far off they were, on average
    worth: float


def placed(survey: Survey, run: Run, alike: dict[View, Deviations], threshold: float) -> Run | None:
    """The run, moved to the slice whose finest cells bear it out best. None if they do not: it was only their mix.

    `alike` holds the same check on each combined view.
    """
    cells = alike[max(alike, key=len)]
    if not {*run.where} <= {*cells.panel.view}:
        return run
    precision = np.nan_to_num(cells.scale[:, run.periods] ** -2.0)
    inside = cells.panel.rows_within(run.found.panel.view).get(run.found.panel.members[run.row], [])
    if precision[inside].sum() < 0.5 * np.nansum(run.found.scale[run.row, run.periods] ** -2.0):
        return run if run.peak >= UNCONFIRMED * survey.threshold else None  # its cells are too thin to say
    pull = np.sign(run.worth) * (cells.z[:, run.periods] * np.sqrt(precision)).sum(axis=1)
    evidence: dict[Run, _Evidence] = {}
    for there, rows in _candidates(survey, run, alike, cells.panel, inside):
        weight = np.sqrt(precision[rows].sum()) or np.inf
        z = pull[rows].sum() / weight
        if z >= CONFIRMED * threshold and there.worth * run.worth > 0:
            evidence[there] = _Evidence(z, z / weight, cells.worth[rows, run.periods].sum())
    ranked = sorted(evidence, key=lambda there: -(evidence[there].z ** 2) / handicap(survey, there.found.panel.view))
    return next((there for there in ranked if not any(_is_core(core, there, evidence) for core in ranked)), None)


def _candidates(
    survey: Survey, run: Run, alike: dict[View, Deviations], cells: Panel, inside: list[int]
) -> Iterator[tuple[Run, list[int]]]:
    """The run in each slice that has the same kind of peers and shares cells with it, with that slice's cells."""
    along = survey.plan.peers_along(run.found.panel.view)
    for view, found in alike.items():
        if survey.plan.peers_along(view) == along and {*view} <= {*cells.view}:
            positions = [cells.view.index(name) for name in view]
            for member in sorted({tuple(cells.members[row][at] for at in positions) for row in inside}):
                [row] = found.panel.rows_within(view)[member]
                yield Run(found, row, run.periods), cells.rows_within(view)[member]


def _is_core(core: Run, wide: Run, evidence: dict[Run, _Evidence]) -> bool:
    """Whether a part was hit hardest and holds nearly all the worth, so that the rest only went along with it."""
    part, whole = evidence[core], evidence[wide]
    is_inside = wide.where.items() < core.where.items()
    return bool(is_inside and abs(part.worth) >= 0.85 * abs(whole.worth) and part.depth >= 1.3 * whole.depth)


def may_overlap(survey: Survey, one: Where, other: Where) -> bool:
    """False only where two slices are known to share no rows."""
    if any(other.get(name, member) != member for name, member in one.items()):
        return False
    is_plain = not one or not other or survey.plan.is_combined({*one, *other})
    return is_plain or bool(_cells(survey, one) & _cells(survey, other))


def _cells(survey: Survey, where: Where) -> set[tuple[str, ...]]:
    plan, found = survey.plan, []
    for name, member in where.items():
        # Read with the others that a scan checks, and never for all of a long list's members.
        largest = Shortlist.of(name, plan, survey.query.but(filters=()), survey.dataset).members
        among = largest if member in largest or not largest else (member,)
        found.append(_footprints(survey.dataset, plan.fact, plan.combined, name, among).get(member, set()))
    return set.intersection(*found)


@per_dataset
def _footprints(
    dataset: Dataset, fact: str, combined: View, dimension: str, among: tuple[str, ...]
) -> dict[str, set[tuple[str, ...]]]:
    """For some members of `dimension`, or all, the combinations of the combined dimensions that each occurs in."""
    members = [sql.member(dataset.model, fact, name) for name in (dimension, *combined)]
    rows = select_from(dataset.model, fact, members, Query(filters=(Filter(dimension, among),) if among else ()))
    found = defaultdict(set)
    for member, *cell in dataset.profile(rows.distinct(copy=False)).rows:
        found[str(member)].add(tuple(map(str, cell)))
    return found
