"""Where the data is incomplete: periods that it covers only in part, and feeds that stop before it ends."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date
from itertools import pairwise

from sqlglot import exp

from analyst.datasets.dataset import Dataset, per_dataset
from analyst.semantic import expressions as sql
from analyst.semantic.calendar import FINISHED_COVERAGE
from analyst.semantic.compiler import facts_of, group_by_first, select_from
from analyst.semantic.periods import DAY, Grain, Period
from analyst.semantic.query import Filter, Query, as_member

HISTORY_DAYS = 420  # over a year, so that a seasonal pause is a usual gap
MIN_SHARE = 0.05  # a smaller member that stops is business, not a broken feed
MIN_ACTIVE_DAYS = 6
CARRIED_SHARE = 0.9
# Their members come and go in the course of business, so none is a feed.
COME_AND_GO = ("customer", "campaign", "salesperson", "agent", "stage", "plan", "supplier", "account")


@dataclass(frozen=True)
class Stop:
    """A large member of the main table whose rows end well before the table does."""

    dimension: str
    member: str
    last_day: date
    usual_gap: int  # the most days that used to pass between its rows

    @property
    def filter(self) -> Filter:
        return Filter(self.dimension, (self.member,))


@per_dataset
def stopped_feeds(dataset: Dataset) -> tuple[Stop, ...]:
    """Earliest first. A member whose rows nearly all came through another stopped feed is not a feed of its own."""
    model = dataset.model
    dimensions = [name for name in model.overview if name in {*model.dimensions_of(model.main_fact)} - {*COME_AND_GO}]
    stops = [stop for dimension in dimensions for stop in _stops_in(dimension, dataset)]
    for stop in list(stops):
        shares = (_makeup(dataset, stop, other.dimension).get(other.member, 0) for other in stops if other != stop)
        if max(shares, default=0) >= CARRIED_SHARE:
            stops.remove(stop)
    return tuple(sorted(stops, key=lambda stop: stop.last_day))


def stops_affecting(query: Query, dataset: Dataset) -> tuple[Stop, ...]:
    """The stopped feeds whose rows the query would count, were they still coming."""
    if query.metrics and dataset.model.main_fact not in facts_of(query, dataset.model):
        return ()
    return tuple(
        stop
        for stop in stopped_feeds(dataset)
        if (query.period is None or query.period.end > stop.last_day)
        and all(_lets_through(item, stop, dataset) for item in query.filters)
    )


def latest_finished(dataset: Dataset, grain: Grain) -> Period:
    """With no finished period at all, the one in which the data ends."""
    calendar = dataset.calendar()
    buckets = calendar.buckets(calendar.span, grain)
    past = (bucket for bucket in reversed(buckets) if bucket <= calendar.last(grain))
    return next((bucket for bucket in past if calendar.is_finished(bucket)), buckets[-1])


def last_complete(dataset: Dataset, grain: Grain) -> Period:
    """The latest finished period before any feed stops. With no finished period at all, the latest one."""
    calendar = dataset.calendar()
    cutoff = min((stop.last_day for stop in stopped_feeds(dataset)), default=date.max)
    buckets = calendar.buckets(calendar.span, grain)
    finished = [bucket for bucket in buckets if calendar.is_finished(bucket)]
    return ([bucket for bucket in finished if bucket.end <= cutoff] or finished or buckets)[-1]


def is_complete(period: Period, query: Query, dataset: Dataset) -> bool:
    """Whether the query's figure for `period` can be set beside other periods' figures."""
    return not is_partial(period, query, dataset) and not stops_affecting(query.but(period=period), dataset)


def is_partial(period: Period, query: Query, dataset: Dataset) -> bool:
    facts = facts_of(query, dataset.model) or [dataset.model.main_fact]
    return not all(dataset.calendar(fact).is_finished(period) for fact in facts)


def covered_period(query: Query, dataset: Dataset) -> Period:
    """The part of the query's period that its tables reach."""
    spans = [dataset.span(fact) for fact in facts_of(query, dataset.model)]
    reach = Period(min(span.start for span in spans), max(span.end for span in spans))
    return (query.period and query.period.overlap(reach)) or reach


def partial_buckets(query: Query, dataset: Dataset) -> list[Period]:
    """The buckets of a series that the data, or the query's own period, covers only in part."""
    if not query.grain:
        return []
    covered = covered_period(query, dataset)
    return [
        bucket
        for bucket in dataset.calendar().buckets(covered, query.grain)
        if (bucket.overlap(covered) or bucket).days < FINISHED_COVERAGE * bucket.days
        or is_partial(bucket, query, dataset)
    ]


def _recent(dataset: Dataset) -> Period:
    last_day = dataset.span(dataset.model.main_fact).end
    return Period(last_day - HISTORY_DAYS * DAY, last_day)


def _stops_in(dimension: str, dataset: Dataset) -> list[Stop]:
    model, recent = dataset.model, _recent(dataset)
    sums = [name for name in (model.default_metric(), *model.metrics_of(model.main_fact)) if model.metrics[name].sum]
    if not sums:
        return []
    finest = model.facts[model.main_fact].resolution
    daily = Query(metrics=(sums[0],), splits=(dimension,), grain=finest, period=recent)
    days: dict[str, list[date]] = defaultdict(list)
    sizes: dict[str, float] = defaultdict(float)
    for day, member, *_, value in dataset.profile(dataset.compile(daily)).rows:
        days[member].append(day)
        sizes[member] += abs(value or 0)
    least = MIN_SHARE * sum(sizes.values())
    stops = []
    for member, active in days.items():
        if member is None or len(active) < MIN_ACTIVE_DAYS or sizes[member] < least:
            continue
        usual_gap = max((later - earlier).days for earlier, later in pairwise(active))
        last_day = Period.containing(active[-1], model.facts[model.main_fact].resolution).end
        # Members that take turns, such as one file a month, are a relay: a feed stops while others go on beside it.
        midway = active[len(active) // 2]
        is_outlived = any(other[0] <= midway and other[-1] > active[-1] for other in days.values())
        if is_outlived and (recent.end - last_day).days > max(1.5 * usual_gap, usual_gap + 7):
            stops.append(Stop(dimension, str(member), last_day, usual_gap))
    return stops


@per_dataset
def _makeup(dataset: Dataset, stop: Stop, dimension: str) -> dict[str, float]:
    """The share of a stopped feed's rows that each member of `dimension` has."""
    model, fact = dataset.model, dataset.model.main_fact
    columns = [sql.member(model, fact, dimension), exp.Count(this=exp.Star())]
    select = select_from(model, fact, columns, Query(filters=(stop.filter,), period=_recent(dataset)))
    counts = dataset.profile(group_by_first(select, 1)).rows
    total = sum(count for _, count in counts)
    return {as_member(name): count / total for name, count in counts}


def _lets_through(item: Filter, stop: Stop, dataset: Dataset) -> bool:
    members = _makeup(dataset, stop, item.dimension).keys()
    return bool(members - set(item.members) if item.exclude else members & set(item.members))
