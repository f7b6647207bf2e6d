"""Run a query, and find out what its answer must say besides: how many rows there are, their total, and any tie."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Any

from analyst.analysis.changes import is_level, percent_change
from analyst.analysis.comparisons import with_aligned_periods
from analyst.datasets.binding import require_covered
from analyst.datasets.dataset import Dataset
from analyst.datasets.reader import Reader
from analyst.engines.base import Record, Result
from analyst.language.compiler import Compiled, compile_count
from analyst.language.compiler.work import Read
from analyst.language.functions import FORMS, call
from analyst.language.measures import is_balance, main_fact, metrics_in, ranks_or_picks
from analyst.language.shapes import PLACINGS, Shape, compile_columns
from analyst.language.tree import (
    Dimension,
    Function,
    Keep,
    Measure,
    Members,
    Name,
    Query,
    Time,
    Top,
    all_of,
    with_every_period,
)
from analyst.language.wording import Wording
from analyst.semantic.formatting import capitalised
from analyst.semantic.model import PERIOD
from analyst.semantic.periods import Grain, Period
from analyst.semantic.query import WEEKDAY, as_member

MAX_ROWS = 50_000
MAX_FILLED_SERIES = 12  # with more members than this, zeros would bury the figures
LOSSES_REREAD = 20
PLACES_BESIDE_WINNER = 10
BANDS_WANTED = 8
BANDED_PERCENTILE = 95  # a long tail is left to the last band


@dataclass(frozen=True)
class Figures:
    shape: Shape  # with its periods resolved
    result: Result  # just as its SELECT gave it
    records: list[Record]  # its rows by the shape's names, without any total; for a winner, the next places too
    reads: tuple[Read, ...] = ()
    count: int = 0  # of the whole result, which may be more than the rows kept
    total: Record = field(default_factory=dict)  # over all that the conditions let through, where it was needed
    has_total_row: bool = False
    is_tied: bool = False  # the first row past the limit equals the last one inside it
    is_empty: bool = False  # no rows of the data matched
    usual_base: float = 0  # the mean member's earlier figure, in a ranking by growth
    other_reading: "Figures | None" = None  # losses that the metric's other reading turns into gains
    whole_periods: "Figures | None" = None  # the same comparison, where finished periods were cut to the same days


def figures(query: Query, reader: Reader) -> Figures:
    """`query` must be bound."""
    dataset = reader.dataset
    resolved = _with_band_edges(with_aligned_periods(query, dataset), reader)
    found = _main(Shape(resolved, reader.model), reader)
    found = replace(found, is_empty=_is_empty(found, reader))
    if found.is_empty:
        return found
    return replace(
        found,
        total=found.total or _total(found, reader),
        usual_base=_usual_base(found, reader),
        other_reading=_other_reading(found, reader),
        whole_periods=_whole_periods(query, found, reader),
    )


def run(shape: Shape, reader: Reader) -> Figures:
    """Only its table."""
    dataset = reader.dataset
    if rows := shape.compared_rows:
        compiled = shape.compiled_as_rows(dataset, _row_labels(shape))
        result = _selected(compiled, reader)
        cells = (
            pair for names, row in zip(rows, result.rows, strict=True) for pair in zip(names, row[1:], strict=True)
        )
        return Figures(shape, result, [{name: cell for name, cell in cells if name}], compiled.reads, 1)
    if not (shape.query.has_total and shape.keys and (totals := _totals(shape))):
        result = _selected(compiled := shape.compiled(dataset), reader)
        return Figures(shape, result, result.records(), compiled.reads, len(result.rows))
    label = "Total, with the rows not shown" if ranks_or_picks(shape.query) else "Total"
    result = _selected(compiled := shape.compiled_with_total(dataset, totals, label), reader)
    *records, total = result.records()
    if result.truncated:
        return run(Shape(replace(shape.query, has_total=False), shape.model), reader)
    first, key = next(iter(shape.keys.items()))
    if isinstance(key, Time) or first == "cohort":
        records = [{**record, first: date.fromisoformat(record[first])} for record in records]
    return Figures(shape, result, records, compiled.reads, len(records), {name: total[name] for name in totals}, True)


def _selected(compiled: Compiled, reader: Reader) -> Result:
    """A series leaves a period that the data lacks blank, but one that lies wholly outside it is no answer."""
    for read in compiled.reads:
        if read.period and not read.is_series:
            require_covered(read.period, read.fact, reader.dataset)
    return reader.select(compiled.select, MAX_ROWS)


def _main(shape: Shape, reader: Reader) -> Figures:
    query = shape.query
    if shape.grain:
        _require_series(query, shape.grain, reader.dataset)
    # A test on a series is also one of its empty periods.
    if shape.grain and len(shape.keys) == 1 and query.then and not shape.ranking:
        return _filled(shape, reader)
    ranking = shape.ranking
    if ranking and ranking is query.then[-1] and ranking.limit and ranking.counts == "rows" and not ranking.within:
        return _ranked(shape, ranking, int(ranking.limit), reader)
    found = run(shape, reader)
    if found.result.truncated:
        return replace(found, count=reader.select(compile_count(shape.compiled(reader.dataset).select)).rows[0][0])
    return _filled(shape, reader) if _has_gaps(found, reader) else found


def _require_series(query: Query, grain: Grain, dataset: Dataset) -> None:
    for name in metrics_in(replace(query, where=None), dataset.model):
        fact = dataset.model.metrics[name].fact
        if query.period:
            require_covered(query.period, fact, dataset)
        if dataset.periods(fact):
            dataset.require_whole_rows(fact, dataset.calendar().buckets(dataset.span(fact), grain))


def _filled(shape: Shape, reader: Reader) -> Figures:
    return replace(run(Shape(with_every_period(shape.query), shape.model), reader), shape=shape)


def _has_gaps(found: Figures, reader: Reader) -> bool:
    """Most series have none, and their SQL reads better without the periods that would fill them."""
    shape, query, model = found.shape, found.shape.query, reader.model
    if (
        not (shape.grain and found.records)
        or query.then
        or any(isinstance(key, Time) and key.every for key in query.by)
    ):
        return False
    skips_days = shape.grain == "day" and any(WEEKDAY in vars(node).values() for node in query.walk())
    if skips_days or any(model.metrics[name].balance for name in metrics_in(query, model)):
        return False
    others, series = [name for name, key in shape.keys.items() if not isinstance(key, Time)], dict[Any, list[date]]()
    for record in found.records:
        series.setdefault(tuple(record[name] for name in others), []).append(record[PERIOD])
    spans = [reader.dataset.span(read.fact) for read in found.reads]
    covered = Period(min(span.start for span in spans), max(span.end for span in spans))
    starts = [
        one.start
        for one in reader.dataset.calendar().buckets(covered.overlap(query.period or covered) or covered, shape.grain)
    ]
    from_first = others or query.period is None
    missing = (
        {start for start in starts if start >= min(have) or not from_first} - {*have} for have in series.values()
    )
    return len(series) <= MAX_FILLED_SERIES and any(missing)


def _ranked(shape: Shape, ranking: Top, limit: int, reader: Reader) -> Figures:
    """A winner means little without the field, and a last place may be shared. A longer ranking shows both."""
    is_winner = limit == 1 and len(shape.query.then) == 1
    stages = (*shape.query.then[:-1], replace(ranking, limit=PLACES_BESIDE_WINNER if is_winner else limit + 1))
    longer = Shape(replace(shape.query, then=stages, has_total=False), shape.model)
    if is_winner:
        jobs: list[Callable[[Reader], Figures]] = [lambda own: run(shape, own), lambda own: run(longer, own)]
        found, field = reader.alongside(jobs)
        return replace(found, records=field.records, count=field.count)
    found = run(shape, reader)
    if len(found.records) < limit or isinstance(ranking.by, str) or not _may_be_tied(found, ranking):
        return found
    last, *beyond = (record[shape.lead] for record in run(longer, reader).records[limit - 1 :])
    return replace(found, is_tied=last is not None and last in beyond)


def _may_be_tied(found: Figures, ranking: Top) -> bool:
    """The largest sums of money all but never are, so they are spared the second query."""
    values = [record[found.shape.lead] for record in found.records]
    is_round = not isinstance(values[-1], float) or values[-1].is_integer()
    return is_round or not ranking.is_descending or len(set(values)) < len(values)


def _is_empty(found: Figures, reader: Reader) -> bool:
    query = found.shape.query
    if found.shape.keys:
        return not found.records and not any(isinstance(stage, Keep) for stage in query.then)
    if any(found.records[0].values()):
        return False
    facts = dict.fromkeys(read.fact for read in found.reads)
    if not facts or any(is_balance(name, reader.model) for name in metrics_in(query, reader.model)):
        return not facts
    if any(read.period not in (query.period, *query.against) for read in found.reads):
        return False
    rows = Shape(replace(query, columns=tuple(call("rows", fact) for fact in facts)), reader.model)
    return not any(reader.select(rows.compiled(reader.dataset).select).rows[0])


def _row_labels(shape: Shape) -> list[str]:
    wording, is_one = Wording(shape.model, shape.query), len({subject.shift for subject in shape.subjects}) == 1
    return [
        capitalised(wording.label(subject.measure)) + ("" if is_one else wording.against(subject.shift))
        for subject in shape.subjects
    ]


def _totals(shape: Shape) -> dict[str, Measure]:
    """The columns that have a meaning for all the rows together, as they are then written."""
    found: dict[str, Measure] = {}
    for name, measure in shape.columns.items():
        if isinstance(measure, Function) and measure.name == "share":
            measure = call("share", measure.arguments[0])
        if not any(_is_about_its_row(node, shape) for node in measure.walk()):
            found[name] = measure
    return found if shape.lead in found or shape.ranking else {}


def _is_about_its_row(node: object, shape: Shape) -> bool:
    if not isinstance(node, Function):
        return False
    arguments = dict(zip(FORMS[node.name].kinds, node.arguments, strict=True))
    steps_along = node.name in ("running", "trailing", "ytd", "qtd", "mtd", "fytd", "fqtd", "new")
    is_relative = any(isinstance(arguments.get(kind), str) for kind in ("shift", "since"))
    return node.name in (*PLACINGS, "moving") or bool(
        arguments.get("within") or (shape.grain and (steps_along or is_relative))
    )


def _total(found: Figures, reader: Reader) -> Record:
    shape, query = found.shape, found.shape.query
    has_share = any(isinstance(column, Function) and column.name == "share" for column in query.columns)
    is_wanted = not query.then or has_share or query.has_total or not ranks_or_picks(query)
    is_relative = shape.grain and any(isinstance(subject.shift, str) for subject in shape.subjects)
    if not shape.keys or not is_wanted or is_relative or "age" in shape.keys or not (totals := _totals(shape)):
        return {}
    holds_all = all(isinstance(key, (Dimension, Time)) for key in query.by) and not ranks_or_picks(query)
    growths = {
        name: one.arguments for name, one in totals.items() if isinstance(one, Function) and one.name == "growth"
    }
    if (
        not holds_all
        or found.result.truncated
        or not all(shape.adds_up(totals[n]) for n in totals.keys() - growths.keys())
    ):
        whole = Query((), where=query.where, period=query.period)
        return reader.select(compile_columns(whole, totals, reader.dataset).select).records()[0]
    total = {name: sum(record[name] or 0 for record in found.records) for name in totals if name not in growths}
    for name, (measure, shift) in growths.items():
        total[name] = percent_change(total[shape.names[call("earlier", measure, shift)]], total[shape.names[measure]])
    return {name: total[name] for name in totals}


def _usual_base(found: Figures, reader: Reader) -> float:
    shape, query = found.shape, found.shape.query
    match shape.ranking, query.by:
        case Top(Function("growth", (measure, Period() as earlier)), limit=limit), (Dimension() as key, *_) if (
            not shape.grain
        ):
            if not shape.adds_up(measure):
                return 0
            if len(query.then) == 1 and limit is None:
                before = shape.names[call("earlier", measure, earlier)]
                return float(sum(record[before] or 0 for record in found.records) / max(found.count, 1))
            mean = Query((call("per", measure, key),), where=query.where, period=earlier)
            return float(run(Shape(mean, shape.model), reader).result.rows[0][0] or 0)
    return 0


def _other_reading(found: Figures, reader: Reader) -> Figures | None:
    shape, metrics = found.shape, reader.model.metrics
    named = [name for name, measure in shape.columns.items() if measure == Name(name) and name in metrics]
    name = next((name for name in named if metrics[name].if_negative), "")
    if not name or (other := metrics[name].if_negative or "") in named:
        return None
    losses = [tuple(row[key] for key in shape.keys) for row in found.records if (row[name] or 0) < 0][:LOSSES_REREAD]
    if not losses:
        return None
    listed = {key: [*dict.fromkeys(as_member(keys[n]) for keys in losses)] for n, key in enumerate(shape.keys.values())}
    only = (Members(key.name, tuple(members)) for key, members in listed.items() if isinstance(key, Dimension))
    query = Query((Name(other),), shape.query.by, all_of(shape.query.where, *only), shape.query.period)
    reread = run(Shape(query, shape.model), reader)
    gains = {row[:-1]: dict(zip(reread.result.columns, row, strict=True)) for row in reread.result.rows if row[-1] > 0}
    records = [gains[keys] for keys in losses if keys in gains]
    return replace(reread, records=records) if records else None


def whole_periods(asked: Query, reader: Reader) -> Figures | None:
    """A comparison with none of its days left out, if some were and every period counts as finished."""
    dataset = reader.dataset
    whole = Shape(with_aligned_periods(asked, dataset, is_cut=False), reader.model)
    periods = [one for one in (whole.query.period, *(s.shift for s in whole.subjects)) if isinstance(one, Period)]
    calendar = dataset.calendar(main_fact(whole.expanded(whole.query), reader.model))
    are_finished = len(periods) > 1 and all(calendar.is_finished(calendar.whole(one)) for one in periods)
    return run(whole, reader) if are_finished and whole.query != with_aligned_periods(asked, dataset) else None


def _whole_periods(asked: Query, found: Figures, reader: Reader) -> Figures | None:
    shape, shift = found.shape, found.shape.subjects[0].shift
    if not any(subject.shift for subject in shape.subjects):
        return None
    if not shape.grain or isinstance(shift, Period):
        return whole_periods(replace(asked, by=shape.query.by), reader)
    # Along a series, only the last period can count as finished and yet lack days.
    calendar = reader.dataset.calendar(found.reads[0].fact)
    last = calendar.containing(calendar.span.end, shape.grain)
    is_shown = any(record[PERIOD] == last.start and record[shape.lead] is not None for record in found.records)
    is_cut = last.end > calendar.span.end and calendar.span.end in (shape.query.period or last)
    if asked.then or not (is_shown and is_cut and calendar.is_finished(last)):
        return None
    splits = tuple(key for key in shape.query.by if not isinstance(key, Time))
    return whole_periods(replace(asked, by=splits, period=last), reader)


def _with_band_edges(query: Query, reader: Reader) -> Query:
    """Bands with no edges get round ones, evenly spaced, that hold all but the largest members."""
    keys = list(query.by)
    for place, key in enumerate(keys):
        if isinstance(key, Function) and key.name == "bands" and not key.arguments[-1]:
            measure, dimension, _ = key.arguments
            each = Query((measure,), (Dimension(dimension),))
            ends = Query(
                (call("min", each), call("percentile", BANDED_PERCENTILE, each)), (), query.where, query.period
            )
            shape = Shape(ends, reader.model)
            [(low, high)] = run(shape, reader).result.rows
            keys[place] = call(
                "bands", measure, dimension, round_edges(low or 0, high or 0, shape.unit(measure) == "count")
            )
    return replace(query, by=tuple(keys))


def round_edges(low: float, high: float, is_whole: bool) -> tuple[float, ...]:
    """
    >>> round_edges(2.3, 3578, False), round_edges(1, 3, True)
    ((500, 1000, 1500, 2000, 2500, 3000, 3500, 4000), (2, 3, 4))
    """
    least = max((high - low) / BANDS_WANTED, 1 if is_whole or is_level(low, high) else 0)
    power = 10 ** math.floor(math.log10(least))
    step = next(size * power for size in (1, 2, 5, 10) if size * power >= least)
    return tuple(round(n * step, 10) for n in range(math.floor(low / step) + 1, math.floor(high / step) + 2))
