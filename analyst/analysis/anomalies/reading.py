"""Read a scan's panels. The engine adds up the rows, so only slices by periods come back."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator

import numpy as np
from sqlglot import exp

from analyst.analysis.anomalies.checks import Plan, View
from analyst.analysis.anomalies.item_rates import ItemRates
from analyst.analysis.anomalies.panels import Cells, Panel
from analyst.analysis.anomalies.shortlists import Shortlist
from analyst.analysis.anomalies.timeline import Timeline
from analyst.analysis.rollups import Rollup
from analyst.datasets.dataset import Dataset, per_dataset
from analyst.datasets.reader import Reader
from analyst.engines.base import Row
from analyst.semantic import expressions as sql
from analyst.semantic.compiler import group_by_first, select_from
from analyst.semantic.formulas import column, formula
from analyst.semantic.model import PERIOD
from analyst.semantic.periods import Grain, Period
from analyst.semantic.query import Filter, Query

Filters = tuple[Filter, ...]
Sources = dict[View, View]  # for each view, the one that it is added up from

ITEM_CELLS_A_QUERY = 250_000  # of an item, a peer and a period; each takes about 500 bytes in the engine
ROWS_COUNTED_A_QUERY = 500_000
MAX_QUERIES = 12  # each query of sums passes over the whole history, for the usual rates
_IN_SCOPE = "_in_scope"


class PanelReader:
    def __init__(self, reader: Reader, plan: Plan, query: Query, timeline: Timeline) -> None:
        self.reader, self.dataset = reader, reader.dataset
        self.plan, self.query, self.timeline = plan, query, timeline
        self.rates = ItemRates(plan)
        self.history = timeline.span(slice(0, len(timeline.periods)))
        self.shortlists = {name: Shortlist.of(name, plan, query, self.dataset) for name in _dimensions(plan.views)}

    def read(self) -> dict[View, Panel]:
        plan = self.plan
        sums = [name for name in plan.measures if plan.is_sum(name)]
        counts = [name for name in plan.measures if name not in sums]
        panels: dict[View, Panel] = {}
        for filters, views in self._by_filters(plan.views).items():
            for view, cells in self._sums(views, filters, sums):
                panels[view] = cells.panel(view, len(self.timeline.periods))
        panels = {view: panels[view] for view in plan.views if view in panels and panels[view].members}
        # Distinct counts cost the most, so only the combined views get them.
        for filters, views in self._by_filters(filter(plan.is_combined, panels) if counts else ()).items():
            for view, cells in self._counts(views, filters, counts):
                panels[view].measures.update(
                    cells.panel(view, len(self.timeline.periods), panels[view].members).measures
                )
        return panels

    def _by_filters(self, views: Iterable[View]) -> dict[Filters, list[View]]:
        """A filter must not take away the peers that its slices are judged by."""
        grouped = defaultdict(list)
        for view in views:
            along = self.plan.peers_along(view) if self.plan.is_combined(view) else None
            grouped[tuple(item for item in self.query.filters if item.dimension != along)].append(view)
        return grouped

    def _sums(self, views: list[View], filters: Filters, sums: list[str]) -> Iterator[tuple[View, Cells]]:
        finest = tuple(_dimensions(filter(self.plan.is_combined, views)))
        sources = {view: finest if self.plan.is_combined(view) else view for view in views}
        rollup = self._rollup(sources)
        item_cells = _item_cells(self.dataset, self.plan.fact, self.timeline.grain, tuple(self.rates.dimensions))
        stretches = self._stretches(1 + item_cells // ITEM_CELLS_A_QUERY)
        selects = [self._select_sums(rollup, filters, sums, stretch) for stretch in stretches]
        return self._cells(sources, rollup, selects)

    def _select_sums(self, rollup: Rollup, filters: Filters, sums: list[str], stretch: Period) -> exp.Select:
        plan, rates = self.plan, self.rates
        keys = self._keys(rollup) | rates.keys()
        if in_scope := sql.passes_all(plan.model, plan.fact, filters):
            keys[_IN_SCOPE] = in_scope
        cells = group_by_first(self._rows(keys | {name: plan.total(name) for name in sums}, stretch), len(keys))
        totals = {name: exp.Sum(this=column(name)) for name in sums} | rates.totals()
        select = rollup.select("cells", _named(totals)).with_("cells", cells, copy=False)
        rates.join_to(select, history=None if stretch == self.history else self.history)
        return select.where(column(_IN_SCOPE) if filters else None, copy=False)

    def _stretches(self, queries: int) -> list[Period]:
        """A large table is read a few periods at a time, so that the engine holds only their cells."""
        count = len(self.timeline.periods)
        length = math.ceil(count / min(queries, MAX_QUERIES))
        return [self.timeline.span(slice(start, min(start + length, count))) for start in range(0, count, length)]

    def _counts(self, views: list[View], filters: Filters, counts: list[str]) -> Iterator[tuple[View, Cells]]:
        """An order has one channel, so orders add up across channels, and are only counted by channel."""
        dimensions = _dimensions(views)
        adds_up = {name for name in dimensions if all(_adds_up(self.dataset, count, name) for count in counts)}
        sources = {view: tuple(name for name in dimensions if name in view or name in adds_up) for view in views}
        rollup = self._rollup(sources)
        stretches = self._stretches(1 + _rows_held(self.dataset, self.plan.fact) // ROWS_COUNTED_A_QUERY)
        selects = [self._select_counts(rollup, filters, counts, stretch) for stretch in stretches]
        return self._cells(sources, rollup, selects)

    def _select_counts(self, rollup: Rollup, filters: Filters, counts: list[str], stretch: Period) -> exp.Select:
        counted = {name: formula(self.plan.model.metrics[name].distinct or "") for name in counts}
        rows = self._rows(self._keys(rollup) | counted, stretch, filters).distinct(copy=False)
        select = rollup.select("counted", _named({name: sql.count_distinct(column(name)) for name in counts}))
        return select.with_("counted", rows, copy=False)

    def _rollup(self, sources: Sources) -> Rollup:
        return Rollup(((PERIOD, *source) for source in sources.values()), self.dataset, self.plan.fact)

    def _keys(self, rollup: Rollup) -> dict[str, exp.Expr]:
        period = sql.bucket(self.plan.model, self.plan.fact, self.timeline.grain)
        return {PERIOD: period} | {name: self.shortlists[name].key() for name in rollup.keys[1:]}

    def _rows(self, columns: dict[str, exp.Expr], period: Period, filters: Filters = ()) -> exp.Select:
        return select_from(self.plan.model, self.plan.fact, _named(columns), Query(filters=filters, period=period))

    def _cells(self, sources: Sources, rollup: Rollup, selects: list[exp.Select]) -> Iterator[tuple[View, Cells]]:
        """Each view that has any rows, with the cells that it is added up from."""
        results = [self.reader.select(select) for select in selects]
        by_number = defaultdict(list)
        for result in results:
            for row in result.rows:
                by_number[row[0]].append(row)
        for source in dict.fromkeys(sources.values()):
            if rows := by_number[rollup.number((PERIOD, *source))]:
                cells = self._transposed(source, rows, rollup, results[0].columns)
                yield from ((view, cells) for view in sources if sources[view] == source)

    def _transposed(self, source: View, rows: list[Row], rollup: Rollup, names: tuple[str, ...]) -> Cells:
        columns = list(zip(*rows, strict=True))
        first_measure = 1 + len(rollup.keys)
        keys = dict(zip(rollup.keys, columns[1:first_measure], strict=True))
        places = {period.start: place for place, period in enumerate(self.timeline.periods)}
        values = np.nan_to_num(np.array(columns[first_measure:], dtype=float), posinf=0, neginf=0)
        return Cells(
            members={name: self.shortlists[name].names(keys[name]) for name in source},
            periods=np.array([places[start] for start in keys[PERIOD]]),
            measures=dict(zip(names[first_measure:], values, strict=True)),
        )


def _rows_held(dataset: Dataset, fact: str) -> int:
    """The rows that are worked on in our own memory. A warehouse has its own."""
    return dataset.row_count(fact) if dataset.engine.dialect == "duckdb" else 0


@per_dataset
def _item_cells(dataset: Dataset, fact: str, grain: Grain, dimensions: View) -> int:
    """Roughly, and 0 where they cannot be too many."""
    if _rows_held(dataset, fact) < ITEM_CELLS_A_QUERY:
        return 0
    model = dataset.model
    keys = [sql.bucket(model, fact, grain), *(sql.member(model, fact, name) for name in dimensions)]
    cells = exp.ApproxDistinct(this=exp.Anonymous(this="hash", expressions=keys))
    [(count,)] = dataset.profile(select_from(model, fact, [cells], Query())).rows
    return int(count)


@per_dataset
def _adds_up(dataset: Dataset, metric: str, dimension: str) -> bool:
    """Whether each thing that a distinct count counts lies in only one member."""
    fact = dataset.model.metrics[metric].fact
    member = sql.member(dataset.model, fact, dimension)
    by_member = group_by_first(
        select_from(dataset.model, fact, [member, sql.measure(dataset.model, metric)], Query()), 1
    )
    [(whole,)] = dataset.profile(select_from(dataset.model, fact, [sql.measure(dataset.model, metric)], Query())).rows
    return bool(whole == sum(count for _, count in dataset.profile(by_member).rows))


def _dimensions(views: Iterable[View]) -> list[str]:
    return list(dict.fromkeys(name for view in views for name in view))


def _named(columns: dict[str, exp.Expr]) -> list[exp.Expr]:
    return [sql.named(value, name) for name, value in columns.items()]
