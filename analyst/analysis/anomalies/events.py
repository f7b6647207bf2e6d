"""One event shows in many slices and measures. Keep each once, at the slice where it happened."""

from collections import defaultdict
from dataclasses import dataclass, field
from math import log10

import numpy as np
from sqlglot import exp

from analyst.analysis.anomalies.alerts import Where
from analyst.analysis.anomalies.checks import View
from analyst.analysis.anomalies.deviations import Deviations, Survey, measure
from analyst.analysis.anomalies.robust import Grid
from analyst.analysis.anomalies.runs import STILL_OFF, Run, find_runs
from analyst.datasets.dataset import Dataset, per_dataset
from analyst.semantic import expressions as sql

EXPLAINED = 0.5  # of a run's worth, for it to be an echo of others
# How much better than the others a slice must fit to be chosen, by its number of combined dimensions.
HANDICAPS = {0: 0.9, 1: 1.0, 2: 0.97, 3: 1.3}
SINGLE_HANDICAP = 1.4
LOST_ORDERS = 0.7  # of the threshold


@dataclass(eq=False)
class Event:
    runs: list[Run]  # of one slice, each for another check; the largest first
    echoes: list[Run] = field(default_factory=list)  # the same event, seen in other slices

    @property
    def lead(self) -> Run:
        return self.runs[0]

    @property
    def worth(self) -> float | None:
        amounts = [abs(run.worth) for run in self.runs if run.found.is_money]
        return sum(amounts) if amounts else None

    @property
    def namesakes(self) -> list[Run]:
        """Members of other dimensions that hold much the same event, the best fit first."""
        found = (
            echo
            for echo in self.echoes
            for run in self.runs
            if len(echo.where) == 1 and echo.found.check == run.found.check
            if 0.6 <= echo.worth / run.worth <= 1.25 and echo.intensity >= 0.8 * run.intensity
        )
        return sorted(found, key=lambda echo: -echo.fit)


def find_events(survey: Survey) -> list[Event]:
    measured = [
        found
        for panel in survey.panels.values()
        for check in survey.plan.checks
        for found in measure(survey, panel, check)
    ]
    runs = [run for found in measured for run in find_runs(survey, found, _threshold(survey, found))]
    runs += [wider for run in runs for wider in _rivals(survey, run, measured)]
    events: list[Event] = []
    for run in sorted(runs, key=lambda run: _precedence(survey, run)):
        if cause := _cause(survey, run, events):
            cause.echoes.append(run)
        elif _can_lead(survey, run):
            parts = [event for event in events if _is_part(event.lead, run)]
            events = [event for event in events if event not in parts]
            events.append(Event([run], [own for part in parts for own in (*part.runs, *part.echoes)]))
    return _joined(survey, events, measured)


def may_overlap(survey: Survey, one: Where, other: Where) -> bool:
    """False only where two slices are known to share no rows."""
    if any(other.get(name, member) != member for name, member in one.items()):
        return False
    combined = survey.plan.combined
    if not combined or not one or not other:
        return True
    return bool(_cells(survey, one) & _cells(survey, other))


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


def _is_single(survey: Survey, found: Deviations) -> bool:
    return any(name in survey.plan.single for name in found.panel.view)


def _threshold(survey: Survey, found: Deviations) -> Grid | float:
    """Among many small members, some are always far out."""
    if _is_single(survey, found):
        return survey.threshold * (1.2 + 0.3 * log10(len(found.panel.members)))
    # Lost orders are the costliest thing to miss, and counts have lighter tails than amounts.
    is_lost = (found.z < 0) & (found.check.lever == "orders" and found.against_peers)
    return survey.threshold * np.where(is_lost, LOST_ORDERS, 1)


def _rivals(survey: Survey, run: Run, measured: list[Deviations]) -> list[Run]:
    """The slices around a run that are off too, though less plainly. The event may be theirs."""
    rivals = []
    for found in measured:
        view = found.panel.view
        is_alike = found.check == run.found.check and found.against_peers == run.found.against_peers
        if is_alike and view and {*view} < {*run.where}:
            rival = Run(found, found.panel.members.index(tuple(run.where[name] for name in view)), run.periods)
            is_off = abs(found.z[rival.row, run.periods]).max() >= STILL_OFF * survey.threshold
            if is_off and rival.worth * run.worth > 0 and rival.intensity >= 0.6 * run.intensity:
                rivals.append(rival)
    return rivals


def _precedence(survey: Survey, run: Run) -> tuple[bool, bool, float]:
    """Levers come before the totals that they move, and a slice that left its peers before the wholes that it moves."""
    found = run.found
    handicap = SINGLE_HANDICAP if _is_single(survey, found) else HANDICAPS[len(found.panel.view)]
    return found.check.lever == "level", not found.against_peers, -run.fit / handicap


def _is_part(narrow: Run, wide: Run) -> bool:
    """Whether a slice was only the worst hit in a wider event."""
    is_alike = (narrow.found.check, narrow.found.against_peers) == (wide.found.check, wide.found.against_peers)
    is_inside = wide.where.items() < narrow.where.items() and narrow.meets(wide)
    return is_alike and is_inside and narrow.worth * wide.worth > 0 and wide.intensity >= 0.6 * narrow.intensity


def _can_lead(survey: Survey, run: Run) -> bool:
    """A slice with peers that moved only with them tells of the event, but is not its place."""
    has_peers = survey.plan.peers_along(run.found.panel.view) and len(run.found.panel.members) > 1
    return run.found.against_peers or not has_peers


def _cause(survey: Survey, run: Run, events: list[Event]) -> Event | None:
    """The event that a run is an echo of."""
    is_total = run.found.check.lever == "level"
    explained = {}
    for event in events:
        lead = event.lead
        is_alike = lead.found.check == run.found.check and lead.worth * run.worth > 0
        moves_it = is_total and lead.found.check != run.found.check and lead.found.is_money == run.found.is_money
        if (is_alike or moves_it) and lead.meets(run) and may_overlap(survey, lead.where, run.where):
            explained[event] = abs(lead.worth_in(lead.shared_with(run)))
    return (
        max(explained, key=lambda event: explained[event])
        if sum(explained.values()) >= EXPLAINED * abs(run.worth) > 0
        else None
    )


def _joined(survey: Survey, events: list[Event], measured: list[Deviations]) -> list[Event]:
    """Different measures that went off together in one slice are one event."""
    kept: list[Event] = []
    for event in sorted(events, key=lambda event: -abs(event.lead.worth) / event.lead.found.material):
        for host in kept:
            if run := _seen_at(survey, host, event.lead, measured):
                host.runs.append(run)
                host.echoes += [*event.runs, *event.echoes]
                break
        else:
            kept.append(event)
    return kept


def _seen_at(survey: Survey, host: Event, run: Run, measured: list[Deviations]) -> Run | None:
    """`run` as it shows in the host's slice and periods, if that is much the same thing."""
    lead, check = host.lead, run.found.check
    if any(own.found.check == check for own in host.runs) or not lead.meets(run):
        return None
    if not may_overlap(survey, lead.where, run.where):
        return None
    for found in measured:
        if (found.panel, found.check, found.against_peers) == (lead.found.panel, check, lead.found.against_peers):
            there = Run(found, lead.row, lead.periods)
            if there.worth / run.worth >= EXPLAINED and there.fit >= EXPLAINED * run.fit:
                return there
    return None
