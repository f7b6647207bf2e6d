"""One event shows in many slices and measures. Keep each once, at the slice where it happened."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from math import log10

import numpy as np

from analyst.analysis.anomalies.checks import Check, View
from analyst.analysis.anomalies.measuring import measure
from analyst.analysis.anomalies.places import handicap, may_overlap, placed
from analyst.analysis.anomalies.robust import Grid
from analyst.analysis.anomalies.runs import Run, find_runs
from analyst.analysis.anomalies.survey import Deviations, Survey

Measured = dict[tuple[Check, bool], dict[View, Deviations]]  # by check, and whether against peers

_SIGNS = {"price": 1, "quantity": 1, "orders": 1, "discount": -1, "cost": -1, "freight": -1}

EXPLAINED = 0.5  # of a run's worth, for it to be an echo of others
# Volume is noisy, so a real halving or doubling seldom looks plain. It needs only this much of the threshold.
DRASTIC = 0.55
VOLUME = 1.25  # times the threshold otherwise, as its tails are long


@dataclass(eq=False)
class Event:
    runs: list[Run]  # of one slice, each for another check; the largest first
    echoes: list[Run] = field(default_factory=list)  # the same event, seen in other slices

    @property
    def lead(self) -> Run:
        return self.runs[0]

    @property
    def worth(self) -> float | None:
        """Levers add up. A total already holds them."""
        priced = [run for run in self.runs if run.found.is_money]
        levers = sum(run.worth * _SIGNS.get(run.found.check.lever, 0) for run in priced)
        return max(abs(levers), *(abs(run.worth) for run in priced)) if priced else None

    @property
    def namesakes(self) -> list[Run]:
        """Members of other dimensions that hold much the same event, the best fit first."""
        found = (echo for echo in self.echoes if any(_is_namesake(echo, run) for run in self.runs))
        return sorted(found, key=lambda echo: -echo.fit)


def _is_namesake(echo: Run, run: Run) -> bool:
    if len(echo.where) != 1 or echo.found.check != run.found.check:
        return False
    is_as_hard_hit = echo.intensity >= (0.8 if run.where else 1.5) * run.intensity
    return is_as_hard_hit and 0.6 <= echo.worth / run.worth <= 1.25


def find_events(survey: Survey) -> list[Event]:
    measured: Measured = defaultdict(dict)
    for view, panel in survey.panels.items():
        for found in (found for check in survey.plan.checks for found in measure(survey, panel, check)):
            measured[found.check, found.against_peers][view] = found
    runs = (run for alike in measured.values() for run in _runs(survey, alike))
    events: list[Event] = []
    # Each kind of run comes before those that it can explain.
    for run in sorted(runs, key=lambda run: _precedence(survey, run)):
        if cause := _cause(survey, run, events):
            cause.echoes.append(run)
        elif _can_lead(survey, run) and not any(_mirrors(run, event.lead) for event in events):
            events.append(Event([run]))
    return _joined(survey, events, measured)


def _runs(survey: Survey, alike: dict[View, Deviations]) -> Iterator[Run]:
    combined = {view: found for view, found in alike.items() if survey.plan.is_combined(view)}
    for view, found in alike.items():
        threshold = _threshold(survey, found)
        for run in find_runs(survey, found, threshold):
            if view not in combined or not found.against_peers:
                yield run
            elif there := placed(survey, run, combined, float(threshold[run.row, run.periods].min())):
                yield there


def _threshold(survey: Survey, found: Deviations) -> Grid:
    lever = found.check.lever
    threshold = np.full_like(found.z, survey.threshold * (VOLUME if lever in ("orders", "level") else 1))
    if _is_lesser(survey, found):  # among many small members, some are always far out
        return threshold * (1.2 + 0.3 * log10(len(found.panel.members))) * (VOLUME if lever == "quantity" else 1)
    is_drastic = {
        "orders": (found.actual <= 0.58 * found.expected) & (found.expected >= 9),
        "quantity": found.actual >= 1.6 * found.expected,
    }
    can_ease = found.against_peers and survey.timeline.grain == "month"  # weeks are too many to take that chance
    is_eased = is_drastic.get(lever, False) & can_ease & (abs(found.worth) >= 1.4 * found.material)
    return np.where(is_eased, survey.threshold * DRASTIC, threshold)


def _is_lesser(survey: Survey, found: Deviations) -> bool:
    return any(name in survey.plan.single for name in found.panel.view)


def _precedence(survey: Survey, run: Run) -> tuple[bool, bool, bool, float]:
    """Levers come before the totals that they move, and a slice that left its peers before the wholes that it moves."""
    found = run.found
    # What a quantity is worth is only roughly known in a slice that mixes cheap and dear items.
    fit = (run.peak if found.check.lever == "quantity" else run.fit) / handicap(survey, found.panel.view)
    return not _can_lead(survey, run), found.check.lever == "level", not found.against_peers, -fit


def _can_lead(survey: Survey, run: Run) -> bool:
    """A slice that moved only with its peers tells of an event, but is not its place."""
    has_peers = survey.plan.peers_along(run.found.panel.view) and len(run.found.panel.members) > 1
    return run.found.against_peers or not has_peers


def _mirrors(run: Run, lead: Run) -> bool:
    """A slice that is far off makes each of its peers look a little off the other way."""
    is_alike = run.found.check == lead.found.check and run.found.against_peers and lead.found.against_peers
    return is_alike and run.meets(lead) and run.worth * lead.worth < 0 and run.peak < lead.peak


def _cause(survey: Survey, run: Run, events: list[Event]) -> Event | None:
    """The event that a run is an echo of."""
    explained = {}
    for event in events:
        lead = event.lead
        is_alike = lead.found.check == run.found.check and lead.worth * run.worth > 0
        is_lever = lead.found.check.lever != "level" and lead.found.is_money == run.found.is_money
        can_explain = is_alike or (is_lever and run.found.check.lever == "level")
        if can_explain and lead.meets(run) and may_overlap(survey, lead.where, run.where):
            is_plainer = is_alike and run.found.check.lever == "quantity" and lead.peak >= run.peak
            explained[event] = abs(run.worth if is_plainer else lead.worth_in(lead.shared_with(run)))
    if explained and sum(explained.values()) >= EXPLAINED * abs(run.worth):
        return max(explained, key=lambda event: explained[event])
    return None


def _joined(survey: Survey, events: list[Event], measured: Measured) -> list[Event]:
    """Different measures that went off together in one slice are one event."""
    kept: list[Event] = []
    for event in sorted(events, key=lambda event: -abs(event.lead.worth) / event.lead.found.material):
        for host in kept:
            if run := _seen_at(survey, host.lead, event.lead, measured):
                if all(own.found.check != run.found.check for own in host.runs):
                    host.runs.append(run)
                host.echoes += [*event.runs, *event.echoes]
                break
        else:
            kept.append(event)
    return kept


def _seen_at(survey: Survey, lead: Run, run: Run, measured: Measured) -> Run | None:
    """`run` as it shows in the slice and periods of `lead`, if that is much the same thing."""
    found = measured[run.found.check, lead.found.against_peers].get(lead.found.panel.view)
    if not found or not lead.meets(run) or not may_overlap(survey, lead.where, run.where):
        return None
    there = Run(found, lead.row, lead.periods)
    if there.worth / run.worth < EXPLAINED or there.fit < EXPLAINED * run.fit:
        return None
    is_same = lead.where == run.where or not (lead.found.against_peers or run.found.against_peers)
    is_part = lead.where.items() < run.where.items() and there.fit > 1.5 * run.fit
    return there if is_same or is_part else None
