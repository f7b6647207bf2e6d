"""Forecast the largest members of a dimension, one by one."""

from collections.abc import Sequence
from dataclasses import dataclass

from analyst.analysis.forecast.estimates import Estimate, Forecast
from analyst.analysis.forecast.history import complete_steps, read_history
from analyst.analysis.sums import sums_of
from analyst.datasets.reader import Reader
from analyst.errors import Refused
from analyst.semantic.periods import Grain, Period
from analyst.semantic.query import Query, as_member

MAX_MEMBERS = 12
RANKED_OVER = 12  # of the latest steps


@dataclass(frozen=True)
class MemberEstimates:
    by_member: dict[str, list[Estimate]]  # the highest first
    too_short: list[str]  # the members with too little history
    has_more: bool  # smaller members were left out


def estimate_members(query: Query, periods: Sequence[Period], step: Grain, reader: Reader) -> MemberEstimates:
    """`query` has one metric and one split. Members are ranked by their estimate for the first of `periods`."""
    [dimension], sums = query.splits, sums_of(query.metrics[0], reader.model)
    steps = complete_steps(query, step, reader.dataset)
    recent = Period(steps[-RANKED_OVER:][0].start, steps[-1].end)
    ranking = query.bare(metrics=sums[-1:], splits=query.splits, period=recent)
    names = [as_member(member) for member, _ in reader.query(ranking, MAX_MEMBERS + 1).rows]
    largest = query.narrowed(dimension, *names[:MAX_MEMBERS]).but(metrics=sums, grain=step)
    found, too_short = {}, []
    for (member,), history in read_history(reader, largest, steps if names else ()).items():
        name = as_member(member)
        try:
            found[name] = Forecast(query.narrowed(dimension, name).bare(), step, history, reader).estimates(periods)
        except Refused:
            too_short.append(name)
    ranked = sorted(found, key=lambda name: (-(found[name][0].value or 0), name))
    return MemberEstimates({name: found[name] for name in ranked}, sorted(too_short), len(names) > MAX_MEMBERS)
