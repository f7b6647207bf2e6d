"""A query's rows and figures, before any stage.

Every measure comes down to arithmetic on the figures of some blocks, which this plans.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import reduce
from typing import Protocol

from sqlglot import exp

from analyst.errors import BadCall
from analyst.language.compiler import windows
from analyst.language.compiler.blocks import Block, inlined, joined, stacked
from analyst.language.compiler.filling import Filler, is_about
from analyst.language.compiler.lengths import is_about_days, length
from analyst.language.compiler.rows import Rows, timed
from analyst.language.compiler.scans import Figure, Pass, Scan, has_snapshot, planned
from analyst.language.compiler.scopes import Scope, apart_in_time, extent, key_column, key_name
from analyst.language.compiler.timeframes import Timeframe
from analyst.language.compiler.work import VALUE, Work, select_from, unused
from analyst.language.measures import DATE, facts_in, is_exact, unit_of
from analyst.language.tree import (
    Aggregate,
    Along,
    AmongRows,
    Arithmetic,
    Constant,
    Dimension,
    Key,
    Length,
    Measure,
    Name,
    Overall,
    Query,
    Scoped,
    Shifted,
    Tally,
    Time,
)
from analyst.semantic import expressions as sql
from analyst.semantic.calendar import Calendar
from analyst.semantic.formulas import column
from analyst.semantic.periods import Period
from analyst.semantic.query import MONTH_OF_YEAR


class Inner(Protocol):
    """A query that is asked inside each row of a scope."""

    figures: "Figures"

    def select(self, lead: str | None = None, around: str = "") -> exp.Select: ...


@dataclass(frozen=True)
class Need:
    """Days without which a figure is blank."""

    timing: Scope
    is_snapshot: bool = False


class Figures:
    def __init__(
        self, filler: Filler, measures: Mapping[str, Measure], inside: Callable[[Work, Query, Scope], Inner]
    ) -> None:
        self.filler, self.inside = filler, inside
        self.work, self.scope, self.outer, self.facts = filler.work, filler.scope, filler.outer, filler.facts
        self.needs: dict[Need, None] = {}
        self._scans: dict[Pass, Scan] = {}
        self._blocks: list[Block] = []
        self._later: list[Callable[[str], Block]] = []  # each is made from the step that holds this query's rows
        self._fills = filler.fills()
        self._names: dict[object, str] = {}  # of the figures, by what each is
        self._inner_needs: dict[str, list[Need]] = {}  # by the name of an aggregate
        self._windows: dict[str, exp.Expr] = {}
        self._needs_keys = False  # some measure reads its row's keys
        self._rows = ""
        self._values = {name: self.value(measure, self.scope) for name, measure in measures.items()}
        if not any(self._makes_rows(of.scope) for of in self._scans) and not any(b.makes_rows for b in self._blocks):
            self._figure(Tally("rows"), self.scope, is_zero=False)  # with nothing else to go by, those with any data
        self._blocks[:0] = map(self._scanned, self._scans.values())

    def rows(self) -> str:
        """The step with the rows that have data, before any gap is filled."""
        if not self._rows:
            steps = [(self.work.step("figures", one.select), one.values) for one in self._blocks if one.makes_rows]
            self._rows = self._stacked(steps) if len(steps) > 1 else steps[0][0]
        return self._rows

    def select(self, keys: Mapping[Key, str], around: str) -> exp.Select:
        """The keys, under the names given, and then the measures."""
        if self._can_inline():
            return inlined(self._blocks[0].select, keys, self._values)
        step = self.rows()
        for fill in self._fills:
            step = self._stacked([(step, self._row_values()), (self.work.step("gaps", fill(step, around)), {})])
        if others := [
            *(block for block in self._blocks if not block.makes_rows),
            *(make(step) for make in self._later),
        ]:
            step = joined(self.work, self.scope, step, others)
        for name, window in self._windows.items():
            step = self.work.step("placed", select_from(step, [exp.Star(), sql.named(window, name)]))
        named = (sql.named(column(key_column(key)), name) for key, name in keys.items())
        return select_from(step, [*named, *map(sql.named, self._values.values(), self._values)])

    def value(self, measure: Measure, scope: Scope) -> exp.Expr:
        model = self.work.model
        match measure:
            case Constant(value):
                return exp.convert(value) if isinstance(value, (int, float)) else sql.day(value)
            case Arithmetic():
                return self._arithmetic(measure, scope)
            case Scoped(inner):
                return self.value(inner, scope.narrowed(measure, model))
            case Shifted(inner):
                scope.require_same_cycle(measure, model)
                return self.value(inner, scope.shifted(measure, self._calendar(inner, scope)))
            case Along(inner, "running" | "to_date" | "trailing" as kind):
                when = scope.when.along(measure, scope.grain, self._calendar(inner, scope))
                return self.value(inner, replace(scope, when=when, suffix=f"{scope.suffix}_{kind}"))
            case Overall(inner, within):
                return self.value(inner, scope.only(self.groups(within, scope), self._calendar(inner, scope)))
            case Name(name) if name in model.metrics and (ratio := model.metrics[name].ratio):
                top, bottom = (self._figure(Name(part), scope, is_zero=place == 0) for place, part in enumerate(ratio))
                scale = 100 if model.metrics[name].unit == "percent" else 1
                return sql.divide(top, bottom, scale, is_exact(Name(ratio[1]), model))
        return self._leaf(measure, scope)

    def groups(self, within: Iterable[str], scope: Scope) -> list[Key]:
        """The keys that a figure stays inside: those of the queries around this one, and those named."""
        names = {*within, *map(self.work.model.key_of, within)}
        if unknown := set(within) - set(map(key_name, self.scope.keys)):
            raise BadCall(f"within names {min(unknown)}, which is not one of the query's keys.", "Add it after by.")
        return [key for key in scope.keys if key in self.outer or key_name(key) in names]

    def _leaf(self, measure: Measure, scope: Scope) -> exp.Expr:
        match measure:
            case Name(name) if name not in self.work.model.metrics:
                return self._attribute(measure, scope)
            case Name() | Tally():
                return self._figure(measure, scope, is_zero=isinstance(measure, Name) or measure.kind == "rows")
            case AmongRows():
                return self._among_rows(measure, scope)
            case Along():
                return self._moving(measure, scope)
        assert isinstance(measure, Aggregate)
        return self._aggregate(measure, scope)

    def _fact(self, measure: Measure, scope: Scope) -> str:
        """The table whose days it is measured by."""
        return next(iter(facts_in(Query((measure,)), self.work.model, scope.fact)), scope.fact)

    def _calendar(self, measure: Measure, scope: Scope) -> Calendar:
        return self.work.source.calendar(self._fact(measure, scope))

    def _arithmetic(self, node: Arithmetic, scope: Scope) -> exp.Expr:
        left, model = self.value(node.left, scope), self.work.model
        if isinstance(node.right, Length):
            right = length(node.right.unit, replace(scope, fact=self._fact(node.left, scope)), self.work.source)
            self._needs_keys |= isinstance(right, exp.Case)
        else:
            right = self.value(node.right, scope)
        if node.operator == "-" and unit_of(node.left, model) == DATE:
            return sql.days_between(right, left)
        return sql.arithmetic(left, node.operator, right, is_exact(node.right, model))

    def _figure(self, what: Name | Tally, scope: Scope, is_zero: bool) -> exp.Expr:
        """`is_zero` says that it is 0, and not blank, where there are no rows."""
        of, figure = planned(what, scope, self.work)
        found = self._use(of, figure, (what.name if isinstance(what, Name) else what.kind) + scope.suffix)
        metric = self.work.model.metrics[what.name] if isinstance(what, Name) else None
        when = replace(scope.when, reach=None) if metric and metric.is_balance else scope.when
        need = Need(replace(scope.timing, fact=of.table, when=when), bool(metric and metric.balance))
        return self._where_covered(sql.or_zero(found) if is_zero else found, need)

    def _attribute(self, what: Name, scope: Scope) -> exp.Expr:
        """Beside metrics it describes each row's member, whatever picked that member's rows."""
        model = self.work.model
        entity = model.entity_of(what.name)
        rows = Rows(self.work, entity, what.name, is_entity=True)
        keys, conditions = scope.keys, scope.conditions
        if self.facts and Dimension(entity) in keys:
            keys = tuple(key for key in keys if isinstance(key, Dimension) and rows.has(key.name))
            conditions = tuple(part for part in conditions if is_about(part, {*model.entity_dimensions(entity)}))
        tests = tuple(timed(part, Scope(scope.fact, when=Timeframe(scope.when.period))) for part in conditions)
        shared = Scope(scope.fact, keys, named_only=scope.named_only, makes_rows=scope.makes_rows and not self.facts)
        return self._use(Pass(entity, True, shared), Figure(what, tests), what.name + scope.suffix)

    def _use(self, of: Pass, figure: Figure, name: str) -> exp.Expr:
        scan = self._scans.setdefault(of, Scan(self.work, of))
        scan.figures[figure] = self._name((of, figure), name)
        return column(scan.figures[figure])

    def _name(self, what: object, name: str) -> str:
        if what not in self._names:
            self._names[what] = unused(name, {*self._names.values(), *map(key_column, self.scope.keys)})
        return self._names[what]

    def _makes_rows(self, scope: Scope) -> bool:
        return scope.makes_rows and scope.keys == self.scope.keys

    def _aggregate(self, node: Aggregate, scope: Scope) -> exp.Expr:
        name = self._name((node, scope), f"{node.kind}{scope.suffix or '_' + VALUE}")
        if name not in self._inner_needs:
            self._inner_needs[name] = self._add_aggregate(node, scope, name)
        found = sql.or_zero(column(name)) if node.kind in ("sum", "count") else column(name)
        return reduce(self._where_covered, self._inner_needs[name], found)

    def _add_aggregate(self, node: Aggregate, scope: Scope, name: str) -> list[Need]:
        """It has a row wherever its query has any, whatever that query's stages keep and its gaps add."""
        work, names = self.work, [key_column(key) for key in scope.keys]
        has_own_time = any(isinstance(key, Time) and key.grain not in scope.grains for key in node.query.by)
        asked, keys = apart_in_time(scope, self._calendar(node, scope)) if has_own_time else (scope, [])
        inner = self.inside(work, node.query, asked)
        fills = inner.figures.filler.is_needed and bool(names)

        def block(around: str) -> Block:
            rows = work.step("each", inner.select(around=around))
            if keys:
                rows = work.step("moved", select_from(rows, [*keys, *([column(VALUE)] if node.query.columns else [])]))
            values = {name: unit_of(node, work.model) == DATE}
            select = windows.aggregated(node, rows, names, name, work)
            return Block(scope.keys, select, values, self._makes_rows(scope) and not fills)

        if names and (fills or node.query.then) and self._makes_rows(scope):
            present = select_from(inner.figures.rows(), [key.copy() for key in keys] or map(column, names))
            self._blocks.append(Block(scope.keys, present.distinct(copy=False), {}, makes_rows=True))
            self._fills[:0] = inner.figures.filler.outer_fills()
        if fills:
            self._later.append(block)
        else:
            self._blocks.append(block(""))
        return [Need(replace(scope.timing, fact=inner.figures.scope.fact))] if has_own_time else [*inner.figures.needs]

    def _moving(self, node: Along, scope: Scope) -> exp.Expr:
        grain, calendar = scope.grain, self._calendar(node, scope)
        if grain is None or scope.when.reach:
            raise BadCall("A moving average needs a plain series.", "Add a grain, as in: by month.")
        skipping = set() if grain.endswith("year") else {MONTH_OF_YEAR} - self.work.model.dimensions.keys()
        if any(is_about_days(part, skipping) for part in scope.conditions):
            raise BadCall("A moving average cannot leave out some periods of its series.", "Name a period with during.")
        shown = scope.when.shown(calendar)
        first = calendar.containing(shown.start, grain)
        longer = replace(scope.when, period=Period(first.shift(1 - node.count, grain).start, shown.end))
        series = Query((node.measure,), tuple(Time(one, every=True) for one in scope.grains))

        def block(around: str) -> Block:
            rows = self.inside(self.work, series, replace(scope, when=longer)).select(around=around)
            select = windows.moving_average(self.work.step("series", rows), scope, node.count, name)
            return Block(scope.keys, select, {name: False}, makes_rows=False)

        if (node, scope) not in self._names:
            self.value(node.measure, scope)  # its rows are those of the figure itself
            self._later.append(block)
        name = self._name((node, scope), f"moving{scope.suffix or '_' + VALUE}")
        return column(name)

    def _among_rows(self, node: AmongRows, scope: Scope) -> exp.Expr:
        if (node, scope) not in self._names:
            model, groups = self.work.model, [*map(key_column, self.groups(node.within, self.scope))]
            keys = (windows.by_key(key, key_column(key), model) for key in self.scope.keys)
            value = self.value(node.measure, scope)
            window = windows.among_rows(node.kind, value, is_exact(node.measure, model), groups, keys)
            self._windows[self._name((node, scope), f"{node.kind}_{VALUE}")] = window
        return column(self._names[node, scope])

    def _where_covered(self, value: exp.Expr, need: Need) -> exp.Expr:
        """Days that a table does not cover are missing, not zero. So is a balance that was not taken."""
        source, fact, when, grain = self.work.source, need.timing.fact, need.timing.when, need.timing.grain
        calendar = source.calendar(fact)
        self.needs[need] = None
        if grain is None:
            return value if when.period is None or when.period.overlap(calendar.span) else sql.no_number()
        if need.is_snapshot and (was_taken := has_snapshot(need.timing, self.work)):
            value, self._needs_keys = exp.Case(ifs=[exp.If(this=was_taken, true=value)]), True
        if when.is_plain and self.facts == [fact] and when.period == self.scope.when.period:
            return value
        tests = []
        for one in need.timing.grains if when.is_plain else [grain]:  # a year may lie in two fiscal years
            buckets = calendar.buckets(extent(self.scope, self.facts, source), one)
            covered = when.covered(buckets, one, calendar)
            if covered != Period(buckets[0].start, buckets[-1].end):
                tests.append(sql.is_during(column(key_column(Time(one))), covered) if covered else exp.false())
        self._needs_keys |= bool(tests)
        return exp.Case(ifs=[exp.If(this=sql.all_of(tests), true=value)]) if tests else value

    def _scanned(self, scan: Scan) -> Block:
        are_dates = {name: unit_of(one.what, self.work.model) == DATE for one, name in scan.figures.items()}
        return Block(scan.of.scope.keys, scan.select(), are_dates, self._makes_rows(scan.of.scope))

    def _can_inline(self) -> bool:
        """One SELECT reads best, unless it would have to spell a filtered figure out twice."""
        if len(self._blocks) > 1 or not self._scans or self._rows or self._fills or self._later or self._windows:
            return False
        uses = [use.name for value in self._values.values() for use in value.find_all(exp.Column)]
        return not self._needs_keys and (len(uses) == len(set(uses)) or not self._blocks[0].select.find(exp.Filter))

    def _stacked(self, parts: list[tuple[str, dict[str, bool]]]) -> str:
        return stacked(self.work, self.scope.keys, parts, self._row_values())

    def _row_values(self) -> dict[str, bool]:
        return {name: is_date for block in self._blocks if block.makes_rows for name, is_date in block.values.items()}
