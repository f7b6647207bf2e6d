"""Figures over time. SQL returns only the periods that have rows, so what needs every period is worked out here."""

from collections import defaultdict
from collections.abc import Callable
from itertools import accumulate
from operator import itemgetter
from statistics import fmean
from typing import Any

from analyst.analysis.changes import percent_change
from analyst.analysis.coverage import covered_period, is_partial
from analyst.datasets.reader import Reader
from analyst.engines.base import Record, Result
from analyst.errors import BadCall
from analyst.semantic.compiler import compile_query, metric_of
from analyst.semantic.model import PERIOD
from analyst.semantic.periods import MONTHS_IN, Grain, Period, months_between
from analyst.semantic.query import OPERATORS, WEEKDAY, Query

MAX_POINTS = 200_000
MAX_FILLED_SERIES = 12  # with more members than this, zeros would bury the figures


def series(query: Query, grain: Grain, reader: Reader) -> Result:
    whole = query.but(thresholds=(), order=None, limit=None, within=(), compare=None)
    if query.is_selection:
        whole = whole.but(filters=(*query.filters, *query.without_blanks))
    names = compile_query(query.but(grain=None, thresholds=(), limit=None), reader.model).named_selects
    if query.compare:
        records = _compared(query, whole, grain, reader)
    elif query.running_total or query.moving_average:
        records, added = _smoothed(whole, grain, reader)
        names += added
    else:
        records = _fetch(whole, grain, reader, fill=not (query.limit or query.order))
    names += [f"average_{item.column}" for item in query.thresholds if item.value == "average"]
    columns = (PERIOD, *dict.fromkeys(names))
    return Result(columns, [tuple(record.get(name) for name in columns) for record in _selected(records, query)])


def _fetch(query: Query, grain: Grain, reader: Reader, fill: bool = True) -> list[Record]:
    result = reader.query(query, MAX_POINTS)
    if result.truncated:
        raise _too_long()
    records = result.records()
    groups = _grouped(records, query.splits) or ({} if query.splits else {(): []})
    by_weekday = WEEKDAY in query.dimensions
    must_fill = query.running_total or query.moving_average
    if fill and (must_fill or (len(groups) <= MAX_FILLED_SERIES and not (by_weekday and grain == "day"))):
        records = _with_gaps_filled(records, groups, query, grain, reader)
    for record in records:
        _zero_where_covered(record, result.columns, query, grain, reader)
    return records


def _too_long() -> BadCall:
    return BadCall(f"That series has over {MAX_POINTS:,} points.", "Use a longer grain, fewer splits or a filter.")


def _with_gaps_filled(
    records: list[Record], groups: dict[tuple[Any, ...], list[Record]], query: Query, grain: Grain, reader: Reader
) -> list[Record]:
    buckets = reader.dataset.calendar().buckets(covered_period(query, reader.dataset), grain)
    if len(buckets) * len(groups) > MAX_POINTS:
        raise _too_long()
    gaps = []
    for members, found in groups.items():
        present = {record[PERIOD] for record in found}
        # Before a member's first rows it did not exist, unless the question named the period.
        first = min(present) if present and (query.splits or query.period is None) else buckets[0].start
        missing = (bucket.start for bucket in buckets if bucket.start >= first and bucket.start not in present)
        gaps += [{PERIOD: start, **dict(zip(query.splits, members, strict=True))} for start in missing]
    return sorted([*records, *gaps], key=lambda record: record[PERIOD])


def _zero_where_covered(record: Record, columns: tuple[str, ...], query: Query, grain: Grain, reader: Reader) -> None:
    """No rows means zero for a sum or a count, but only on days that its table covers."""
    for name in columns[len(query.keys) :]:
        if record.get(name) is None:
            metric = reader.model.metrics[metric_of(name, reader.model)]
            bucket = reader.dataset.calendar().containing(record[PERIOD], grain)
            is_zero = (
                not metric.ratio and not name.endswith("_share") and bucket.overlap(reader.dataset.span(metric.fact))
            )
            record[name] = 0 if is_zero else None


def _smoothed(query: Query, grain: Grain, reader: Reader) -> tuple[list[Record], list[str]]:
    calendar, window = reader.dataset.calendar(), query.moving_average or 1
    first = calendar.containing(covered_period(query, reader.dataset).start, grain)
    if query.period and window > 1:
        query = query.but(period=Period(first.shift(1 - window, grain).start, query.period.end))
    records = _fetch(query, grain, reader)
    for group in _grouped(records, query.splits).values():
        shown = [record for record in group if record[PERIOD] >= first.start]
        for name in query.metrics:
            for record, total in zip(shown, accumulate(record[name] or 0 for record in shown), strict=True):
                record[f"{name}_running_total"] = total
            for end in range(window, len(group) + 1):
                values = [record[name] for record in group[end - window : end]]
                group[end - 1][f"{name}_moving_average"] = None if None in values else fmean(values)
    kinds = [kind for kind in ("running_total", "moving_average") if getattr(query, kind)]
    added = [f"{name}_{kind}" for name in query.metrics for kind in kinds]
    return [record for record in records if record[PERIOD] >= first.start], added


def earlier_twin(query: Query, grain: Grain) -> Callable[[Period], Period]:
    """How to get from any stretch of a compared series to the stretch that it is set against."""
    if isinstance(query.compare, Period) and query.period:
        months = months_between(query.period.start, query.compare.start)
        days = (query.compare.start - query.period.start).days
        if grain == "week" or query.period.start.day != query.compare.start.day:
            return lambda period: period.shift_days(7 * round(days / 7) if grain == "week" else days)
        return lambda period: period.shift_months(months)
    if query.compare == "year_earlier":
        return lambda period: period.shift_days(-364) if grain == "week" else period.shift_months(-12)
    return lambda period: period.shift(-1, grain)


def _compared(query: Query, whole: Query, grain: Grain, reader: Reader) -> list[Record]:
    dataset, twin = reader.dataset, earlier_twin(query, grain)
    calendar, covered = dataset.calendar(), covered_period(query, dataset)
    first, last = calendar.containing(covered.start, grain), calendar.containing(covered.end, grain)
    if twin(first) != calendar.containing(twin(first).start, grain) and grain in MONTHS_IN:
        raise BadCall(f"Those two periods do not line up by {grain}.", "Use a shorter grain, or none.")
    # A last bucket that counts as finished is compared whole; a partial one, with the same days.
    ends_whole = not is_partial(last, query, dataset) and covered.end == calendar.span.end
    stretch = Period(covered.start, last.end if ends_whole else covered.end)
    records = _fetch(whole, grain, reader)
    before = _grouped(reader.query(whole.but(period=twin(stretch)), MAX_POINTS).records(), query.keys)
    for record in records:
        bucket = calendar.containing(record[PERIOD], grain)
        base = twin(bucket.overlap(stretch) or bucket)
        if not is_partial(base, query, dataset):
            key = (calendar.containing(base.start, grain).start, *(record[name] for name in query.splits))
            _add_changes(record, before.get(key, [{}])[0], query, reader)
    return records


def _add_changes(record: Record, earlier: Record, query: Query, reader: Reader) -> None:
    for name in query.metrics:
        before = earlier.get(name) if reader.model.metrics[name].ratio else earlier.get(name) or 0
        record[f"{name}_before"] = before
        if before is not None and record[name] is not None:
            record[f"{name}_change"] = record[name] - before
            record[f"{name}_change_pct"] = percent_change(before, record[name])


def _selected(records: list[Record], query: Query) -> list[Record]:
    """The query's thresholds, order and limit, applied once the series is whole."""
    chosen = []
    for group in _grouped(records, query.within).values():
        kept = group
        for item in query.thresholds:
            limit = _noted_average(group, item.column) if item.value == "average" else item.value
            passes = OPERATORS[item.operator]
            kept = [record for record in _having(kept, item.column) if passes(record[item.column], limit)]
        if query.ranked_by:
            kept = sorted(_having(kept, query.ranked_by), key=itemgetter(query.ranked_by), reverse=query.is_descending)
        chosen += kept[: query.limit]
    return chosen


def _noted_average(records: list[Record], column: str) -> float:
    """The column's mean, which each record then shows beside its own figure."""
    average = fmean([record[column] for record in _having(records, column)] or [0])
    for record in records:
        record[f"average_{column}"] = average
    return average


def _having(records: list[Record], column: str) -> list[Record]:
    return [record for record in records if record.get(column) is not None]


def _grouped(records: list[Record], names: tuple[str, ...]) -> dict[tuple[Any, ...], list[Record]]:
    groups = defaultdict(list)
    for record in records:
        groups[tuple(record[name] for name in names)].append(record)
    return groups
