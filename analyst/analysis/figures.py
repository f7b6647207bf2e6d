"""Work out everything that a Query asks for: its rows, how many there are, and their true total."""

from dataclasses import dataclass, field, replace
from typing import Any

from analyst.analysis.changes import percent_change
from analyst.analysis.comparisons import with_periods
from analyst.analysis.coverage import covered_period
from analyst.analysis.series import series
from analyst.datasets.binding import require_covered
from analyst.datasets.dataset import Dataset
from analyst.datasets.reader import Reader
from analyst.engines.base import Result
from analyst.semantic.compiler import compile_count, compile_query, facts_of, metric_of
from analyst.semantic.model import PERIOD
from analyst.semantic.periods import Period
from analyst.semantic.query import WEEKDAY, WEEKDAYS, Query

MAX_ROWS = 50_000
LOSSES_REREAD = 20
PLACES_BESIDE_WINNER = 10


@dataclass(frozen=True)
class Figures:
    query: Query  # with its periods resolved
    result: Result  # for a limit of one, the next places too
    count: int  # of the whole result, which may be more than the rows kept
    total: dict[str, Any] = field(default_factory=dict)  # over all that the filters let through, where it was needed
    is_tied: bool = False  # the first row past the limit equals the last one inside it
    is_empty: bool = False  # no rows of the data matched
    usual_base: float = 0  # the mean member's earlier figure, in a ranking by growth
    other_reading: Result | None = None  # losses that the metric's other reading turns into gains


def figures(query: Query, reader: Reader) -> Figures:
    """`query` must be bound."""
    query = _resolved(query, reader.dataset)
    asked = query
    if query.limit == 1 and not (query.within or query.thresholds):
        query = query.but(limit=PLACES_BESIDE_WINNER)  # a winner means little without the field
    # Ranking many members inside each period is left to SQL, which need not return them all.
    if query.grain and (query.compare or not (query.splits and query.is_selection)):
        result = series(query, query.grain, reader)
        found = Figures(query, result, len(result.rows), is_empty=not query.is_selection and not result.rows)
    else:
        found = _grouped(query, reader) if query.keys else _single(query, reader)
    found = replace(found, query=asked, is_tied=found.is_tied and asked is query)
    found = replace(found, total=_total(found, reader), other_reading=_other_reading(found, reader))
    if query.splits and not query.grain and (query.ranked_by or "").endswith("_change_pct"):
        found = replace(found, usual_base=_usual_base(found, reader))
    return replace(found, result=_with_shares(found, reader)) if query.share else found


def _resolved(query: Query, dataset: Dataset) -> Query:
    if query.about:
        query = query.but(limit=None)  # the member that was assumed to lead must be among the rows
    if query.compare and (not query.grain or isinstance(query.compare, Period)):
        return with_periods(query, dataset)
    if query.period:
        for fact in facts_of(query, dataset.model):
            require_covered(query.period, fact, dataset)
    if query.per_grain:
        covered = covered_period(query, dataset)
        is_finished = query.period and dataset.calendar().is_finished(query.period) and query.per != "day"
        whole = _with_whole_months(covered, query, dataset) if query.per == "month" else covered
        return query if is_finished else query.but(period=whole)
    return query


def _with_whole_months(covered: Period, query: Query, dataset: Dataset) -> Period:
    """A month counts in full where it is the data, and not the question, that stops inside it."""
    first, last = (dataset.calendar().containing(day, "month") for day in (covered.start, covered.end))
    months = Period(first.start, last.end)
    return months.overlap(query.period or months) or months


def _single(query: Query, reader: Reader) -> Figures:
    result = reader.query(query)
    record = result.records()[0]
    is_empty = not any(record.values()) and None in record.values()
    for name in query.metrics:
        if record[name] is None and not reader.model.metrics[name].ratio:
            record[name] = 0
    return Figures(query, Result(result.columns, [tuple(record.values())]), 1, is_empty=is_empty)


def _grouped(query: Query, reader: Reader) -> Figures:
    limit = None if query.within else query.limit
    select = compile_query(query.but(limit=limit + 1) if limit else query, reader.model)
    if limit:
        select.args["limit"].expression.add_comments([" one more, to see a tie for the last place "])
    result = reader.select(select, MAX_ROWS)
    rows = result.rows[:limit]
    ranked_by = result.columns.index(query.ranked_by or query.metrics[0])
    is_tied = len(rows) < len(result.rows) and result.rows[len(rows)][ranked_by] == rows[-1][ranked_by]
    if query.splits == (WEEKDAY,) and not (query.order or query.grain) and WEEKDAY not in reader.model.dimensions:
        rows.sort(key=lambda row: WEEKDAYS.index(row[0]))
    count = reader.select(compile_count(query, reader.model)).rows[0][0] if result.truncated else len(rows)
    is_empty = not rows and not query.thresholds
    return Figures(query, replace(result, rows=rows), count, is_tied=is_tied, is_empty=is_empty)


def _total(found: Figures, reader: Reader) -> dict[str, Any]:
    query = found.query
    if not query.keys or (query.grain and query.compare) or found.is_empty:
        return {}
    if query.is_selection and not (query.share or query.total):
        return {}
    rows_add_up = all(reader.model.metrics[name].is_additive for name in query.metrics) and not (
        query.is_selection or query.per or query.share_of or found.result.truncated
    )
    if not rows_add_up:
        return reader.query(query.bare(compare=query.compare, share_of=query.share_of, per=query.per)).records()[0]
    total = {}
    for name in query.metrics:
        after = total[name] = _sum_of(found.result, name)
        if query.compare:
            before = total[f"{name}_before"] = _sum_of(found.result, f"{name}_before")
            total[f"{name}_change"] = after - before
            total[f"{name}_change_pct"] = percent_change(before, after)
    return total


def _usual_base(found: Figures, reader: Reader) -> float:
    query = found.query
    name = metric_of(query.ranked_by or "", reader.model)
    if reader.model.metrics[name].ratio or query.per:
        return 0
    if not (query.limit or query.thresholds):
        return float(_sum_of(found.result, f"{name}_before") / max(found.count, 1))
    mean = query.bare(metrics=(name,), period=query.compare, per=query.splits[0])
    return (reader.query(mean).rows[0][0] or 0) if query.splits[0] in reader.model.dimensions else 0


def _sum_of(result: Result, name: str) -> Any:
    position = result.columns.index(name)
    return sum(row[position] or 0 for row in result.rows)


def _with_shares(found: Figures, reader: Reader) -> Result:
    """The whole is its own query, because neither distinct counts nor a top few add up to it."""
    query, result = found.query, found.result
    wholes = {(): found.total}
    if query.within:
        groups = query.bare(
            splits=tuple(name for name in query.within if name != PERIOD),
            grain=query.grain if PERIOD in query.within else None,
        )
        wholes = {tuple(whole[name] for name in query.within): whole for whole in reader.query(groups).records()}
    rows = []
    for row, record in zip(result.rows, result.records(), strict=True):
        whole = wholes.get(tuple(record[name] for name in query.within), {})
        shares = (100 * (record[name] or 0) / whole[name] if whole.get(name) else None for name in query.metrics)
        rows.append((*row, *shares))
    return replace(result, columns=(*result.columns, *(f"{name}_share" for name in query.metrics)), rows=rows)


def _other_reading(found: Figures, reader: Reader) -> Result | None:
    query, metrics = found.query, reader.model.metrics
    name = next((name for name in query.metrics if metrics[name].if_negative), query.metrics[0])
    other = metrics[name].if_negative
    if not other or other in query.metrics or query.per or query.share_of:
        return None
    position = found.result.columns.index(name)
    losses = [row[: len(query.keys)] for row in found.result.rows if (row[position] or 0) < 0][:LOSSES_REREAD]
    if not losses:
        return None
    reread = query.bare(metrics=(other,), splits=query.splits, grain=query.grain)
    for offset, dimension in enumerate(query.splits, start=len(query.keys) - len(query.splits)):
        if all(keys[offset] is not None for keys in losses):
            reread = reread.narrowed(dimension, *dict.fromkeys(str(keys[offset]) for keys in losses))
    result = reader.query(reread, MAX_ROWS)
    gains = {row[:-1]: row for row in result.rows if (row[-1] or 0) > 0}
    rows = [gains[keys] for keys in losses if keys in gains]
    return replace(result, rows=rows) if rows else None
