"""Actual figures against attached targets. A target is never shared out over days: that would be a stand-in."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date
from typing import Any

from analyst.datasets.reader import Reader
from analyst.datasets.side.tables import Entry, Matched
from analyst.errors import NotInData
from analyst.semantic.periods import Grain, Period
from analyst.semantic.query import Filter, Query


@dataclass(frozen=True)
class Attainment:
    member: str
    period: Period
    actual: float
    target: float

    @property
    def gap(self) -> float:
        return self.actual - self.target

    @property
    def percent(self) -> float | None:
        return 100 * self.actual / self.target if self.target > 0 else None


def attainments(query: Query, targets: Matched, reader: Reader, as_of: date) -> list[Attainment]:
    """One for each target that touches the query's period and that the data has reached, counting up to `as_of`."""
    entries = _chosen(query, targets, reader)
    periods = [entry.period for entry in entries if entry.period]
    covered = spanning(periods)
    grain: Grain = "month" if all(period.months for period in periods) else "day"
    splits = (targets.dimension,) if targets.dimension else ()
    members = tuple(dict.fromkeys(entry.member for entry in entries))
    wanted = Query(
        metrics=(targets.metric,),
        splits=splits,
        grain=grain,
        period=Period(covered.start, min(covered.end, as_of)),
        filters=tuple(Filter(name, members) for name in splits),
    )
    actuals: defaultdict[str, dict[date, Any]] = defaultdict(dict)
    for start, *member, value in reader.query(wanted).rows:
        actuals[str(member[0]) if member else ""][start] = value or 0
    return [
        Attainment(e.member, period, sum(actuals[e.member].get(b.start, 0) for b in period.buckets(grain)), e.amount)
        for e, period in zip(entries, periods, strict=True)
    ]


def together(found: list[Attainment], member: str = "") -> Attainment:
    actual, target = sum(one.actual for one in found), sum(one.target for one in found)
    return Attainment(member, spanning([one.period for one in found]), actual, target)


def spanning(periods: list[Period]) -> Period:
    return Period(min(period.start for period in periods), max(period.end for period in periods))


def _chosen(query: Query, targets: Matched, reader: Reader) -> list[Entry]:
    model, span = reader.model, reader.dataset.span(reader.model.metrics[targets.metric].fact)
    _require_targeted(query, targets, reader)
    by_name = [item for item in query.filters if item.dimension == targets.dimension]  # targets have no ids
    entries = [entry for entry in targets.entries if all((entry.member in f.members) != f.exclude for f in by_name)]
    window = (query.period or span).overlap(span)
    reached = [entry for entry in entries if window and entry.period and entry.period.overlap(window)]
    if reached:
        return reached
    if not entries:
        raise NotInData(f"a target for that {model.dimensions[targets.dimension or ''].label}")
    covered = spanning([entry.period for entry in entries if entry.period])
    raise NotInData(
        f"both targets and actual figures{f' for {query.period.label}' if query.period else ''}",
        f"The targets cover {covered.label}, and the data {span.label}.",
    )


def _require_targeted(query: Query, targets: Matched, reader: Reader) -> None:
    model = reader.model
    by = f" by {model.dimensions[targets.dimension].label}" if targets.dimension else " as a whole"
    hint = f"The attached targets are for {model.metrics[targets.metric].label}{by}."
    for name in query.metrics:
        if name != targets.metric:
            raise NotInData(f"targets for {model.metrics[name].label}", hint)
    for name in query.dimensions:
        if name not in (targets.dimension, model.key_of(targets.dimension or "")):
            raise NotInData(f"targets by {model.dimensions[name].label if name in model.dimensions else name}", hint)
