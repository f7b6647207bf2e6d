"""Read every slice's history. The engine adds up the rows, so only slices by periods come back."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import compress
from typing import Any

import numpy as np
from sqlglot import exp

from analyst.analysis.anomalies.checks import LINES, Plan, View, member_limit
from analyst.analysis.anomalies.item_rates import at_peers_rate, at_usual_rate, with_item_rates
from analyst.analysis.anomalies.robust import Grid
from analyst.datasets.dataset import Dataset, per_dataset
from analyst.datasets.reader import Reader
from analyst.engines.base import Result
from analyst.semantic import expressions as sql
from analyst.semantic.compiler import group_by_first, select_from
from analyst.semantic.formulas import column, identifier
from analyst.semantic.model import PERIOD
from analyst.semantic.periods import Grain, Period
from analyst.semantic.query import Filter, Query

_VIEW, _IN_SCOPE, _PEER = "_view", "_in_scope", "_peer"


@dataclass(frozen=True, eq=False)
class Panel:
    """The slices of one view. Each measure is a grid of slices by periods, 0 where there are no rows."""

    view: View
    members: list[tuple[str, ...]]
    measures: dict[str, Grid]
    _within: dict[View, dict[tuple[str, ...], list[int]]] = field(default_factory=dict)

    def __getitem__(self, measure: str) -> Grid:
        return self.measures[measure]

    def where(self, row: int) -> dict[str, str]:
        return dict(zip(self.view, self.members[row], strict=True))

    def rows_within(self, view: View) -> dict[tuple[str, ...], list[int]]:
        """Its rows, by the slice of a wider view that each lies in."""
        if view not in self._within:
            rows, positions = self._within.setdefault(view, {}), [self.view.index(name) for name in view]
            for row, member in enumerate(self.members):
                rows.setdefault(tuple(member[at] for at in positions), []).append(row)
        return self._within[view]


@dataclass(frozen=True)
class PanelReader:
    reader: Reader
    plan: Plan
    query: Query
    grain: Grain
    periods: list[Period]

    def read(self) -> dict[View, Panel]:
        plan = self.plan
        parts = [part for name in plan.metrics for part in plan.parts(name)]
        checked = [name for check in plan.checks for name in (check.top, check.bottom, *plan.parts(check.metric))]
        wanted = list(dict.fromkeys(name for name in (LINES, plan.size, *parts, *checked) if name))
        sums, counts = [n for n in wanted if plan.is_sum(n)], [n for n in wanted if not plan.is_sum(n)]
        # Distinct counts cannot be added up from cells and cost the most, so fewer views get them.
        counted = [view for view in plan.views if {*view} <= {*plan.combined}]
        panels: dict[View, Panel] = {}
        for filters, views in self._by_filters(plan.views).items():
            self._fill(panels, {view: view for view in views}, self.reader.select(self._sums(views, filters, sums)))
        for filters, views in self._by_filters(counted if counts else []).items():
            sources = self._sources(views, counts)
            select = self._counts(list(dict.fromkeys(sources.values())), filters, counts)
            self._fill(panels, sources, self.reader.select(select))
        return {view: panels[view] for view in plan.views if view in panels}

    def _by_filters(self, views: Iterable[View]) -> dict[tuple[Filter, ...], list[View]]:
        """A filter must not take away the peers that its slices are judged by."""
        grouped = defaultdict(list)
        for view in views:
            along = self.plan.peers_along(view) if {*view} <= {*self.plan.combined} else None
            grouped[tuple(item for item in self.query.filters if item.dimension != along)].append(view)
        return grouped

    def _sources(self, views: list[View], counts: list[str]) -> dict[View, View]:
        """The finer view that each is added up from. An order has one channel, so orders add up across channels."""
        dataset, dimensions = self.reader.dataset, _dimensions(views)
        adds_up = {name for name in dimensions if all(_adds_up(dataset, count, name) for count in counts)}
        return {view: tuple(name for name in dimensions if name in view or name in adds_up) for view in views}

    def _sums(self, views: list[View], filters: tuple[Filter, ...], sums: list[str]) -> exp.Select:
        plan = self.plan
        items = {f"_{name}": sql.member(plan.model, plan.fact, name) for name in plan.item}
        along = plan.peers_along(plan.combined)
        peers = {_PEER: sql.member(plan.model, plan.fact, along)} if along else {}
        keys = self._keys(views) | items | peers
        if in_scope := sql.passes_all(plan.model, plan.fact, filters):
            keys[_IN_SCOPE] = in_scope
        totals = {name: exp.Sum(this=exp.cast(plan.row_value(name), "double")) for name in sums}
        cells = group_by_first(self._rows(keys | totals, ()), len(keys))
        matched = [c for c in plan.checks if c.bottom and plan.is_sum(c.top) and plan.is_sum(c.bottom)]
        measures: dict[str, exp.Expr] = {name: exp.Sum(this=column(name)) for name in sums}
        for check in matched:
            for name in (at_peers_rate(check), at_usual_rate(check)):
                at_rate = column(check.bottom or "") * column(name)
                measures[name] = exp.Sum(this=exp.Coalesce(this=at_rate, expressions=[column(check.top)]))
        select = _by_view(views, measures, "cells").with_("cells", cells, copy=False)
        if matched:
            select = with_item_rates(select, matched, [*items], [*peers])
        return select.where(column(_IN_SCOPE) if filters else None, copy=False)

    def _counts(self, views: list[View], filters: tuple[Filter, ...], counts: list[str]) -> exp.Select:
        counted = {name: sql.measure(self.plan.model, name).this.expressions[0] for name in counts}
        select = _by_view(views, {name: sql.count_distinct(column(name)) for name in counts}, "counted")
        return select.with_("counted", self._rows(self._keys(views) | counted, filters).distinct(), copy=False)

    def _rows(self, columns: dict[str, exp.Expr], filters: tuple[Filter, ...]) -> exp.Select:
        history = Query(filters=filters, period=Period(self.periods[0].start, self.periods[-1].end))
        named = [sql.named(value, name) for name, value in columns.items()]
        return select_from(self.plan.model, self.plan.fact, named, history)

    def _keys(self, views: list[View]) -> dict[str, exp.Expr]:
        keys = {PERIOD: sql.bucket(self.plan.model, self.plan.fact, self.grain)}
        return keys | {name: self._member(name) for name in _dimensions(views)}

    def _member(self, dimension: str) -> exp.Expr:
        """Blank for all but the largest members, where there are too many to check."""
        plan, kept = self.plan, self._kept(dimension)
        member = sql.member(plan.model, plan.fact, dimension)
        if not kept:
            return member
        if self._is_numbered(dimension):
            names = exp.Array(expressions=[exp.Literal.string(name) for name in kept])
            return exp.Anonymous(this="list_position", expressions=[names, exp.cast(member, "text", copy=False)])
        return exp.Case().when(sql.passes(plan.model, plan.fact, Filter(dimension, kept)), member, copy=False)

    def _kept(self, dimension: str) -> tuple[str, ...]:
        """Empty where every member is."""
        largest = self._largest(dimension)
        asked = [name for item in self.query.filters if item.dimension == dimension for name in item.members]
        return tuple(dict.fromkeys((*map(str, largest), *asked))) if largest else ()

    def _largest(self, dimension: str) -> tuple[object, ...]:
        plan, dataset, limit = self.plan, self.reader.dataset, member_limit(dimension, self.query)
        is_capped = len(dataset.members(dimension)) > limit
        return _largest(dataset, plan.fact, dimension, plan.size, limit) if is_capped else ()

    def _is_numbered(self, dimension: str) -> bool:
        """Whether kept members come back as their places in the list. DuckDB finds those five times faster."""
        is_text = any(isinstance(name, str) for name in self._largest(dimension))
        return is_text and self.reader.dataset.engine.dialect == "duckdb"

    def _names(self, dimension: str, cells: Iterable[Any]) -> list[str | None]:
        if self._is_numbered(dimension):
            kept = (None, *self._kept(dimension))
            return [kept[place or 0] for place in cells]
        return [None if cell is None else str(cell) for cell in cells]

    def _fill(self, panels: dict[View, Panel], sources: dict[View, View], result: Result) -> None:
        dimensions = _dimensions(sources.values())
        first_measure = len(dimensions) + 2
        positions = {period.start: n for n, period in enumerate(self.periods)}
        by_view = defaultdict(list)
        for row in result.rows:
            by_view[row[0]].append(row)
        for view, source in sources.items():
            rows = by_view[_view_id(source, dimensions)]
            places = {name: dimensions.index(name) + 2 for name in view}
            names = [self._names(name, (row[at] for row in rows)) for name, at in places.items()]
            slices: list[tuple[Any, ...]] = list(zip(*names, strict=True)) or [()] * len(rows)
            is_named = [None not in member for member in slices]
            rows, members = list(compress(rows, is_named)), list(compress(slices, is_named))
            if not rows:
                continue
            panel = panels.setdefault(view, Panel(view, sorted(set(members)), {}))
            numbers = {member: n for n, member in enumerate(panel.members)}
            grids = np.zeros((len(result.columns) - first_measure, len(numbers), len(positions)))
            values = np.array([row[first_measure:] for row in rows], dtype=float)
            cells = np.array([numbers[member] for member in members]), np.array([positions[row[1]] for row in rows])
            for grid, measure in zip(grids, np.nan_to_num(values, posinf=0, neginf=0).T, strict=True):
                np.add.at(grid, cells, measure)
            panel.measures.update(zip(result.columns[first_measure:], grids, strict=True))


@per_dataset
def _largest(dataset: Dataset, fact: str, dimension: str, size: str, limit: int) -> tuple[object, ...]:
    member = sql.member(dataset.model, fact, dimension)
    weight = exp.Count(this=exp.Star()) if size == LINES else exp.Abs(this=sql.measure(dataset.model, size))
    select = select_from(dataset.model, fact, [member, weight], Query()).where(sql.is_present(member.copy()))
    ranked = group_by_first(select, 1).order_by("2 DESC NULLS LAST", "1").limit(limit)
    return tuple(name for name, _ in dataset.profile(ranked).rows)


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


def _view_id(view: View, dimensions: Sequence[str]) -> int:
    """What GROUPING(period, *dimensions) gives: a bit for each dimension that is added up."""
    return sum(1 << n for n, name in enumerate(reversed(dimensions)) if name not in view)


def _by_view(views: list[View], measures: dict[str, exp.Expr], source: str) -> exp.Select:
    keys = [PERIOD, *_dimensions(views)]
    view_id = sql.named(exp.Grouping(expressions=[column(name) for name in keys]), _VIEW)
    values = (sql.named(value, name) for name, value in measures.items())
    sets = [exp.Tuple(expressions=[column(name) for name in (PERIOD, *view)]) for view in views]
    select = exp.Select(expressions=[view_id, *map(column, keys), *values])
    select.set("group", exp.Group(expressions=[exp.GroupingSets(expressions=sets)]))
    return select.from_(exp.Table(this=identifier(source)), copy=False)
