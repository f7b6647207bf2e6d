"""A query's rows and figures, before any stage.

Every measure comes down to arithmetic on blocks. A block is a SELECT with some keys and a few figures: a scan of a
table, or an inner query aggregated again. Blocks with the query's own keys make its rows, and the others are joined on.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace

from sqlglot import exp

from analyst.errors import BadCall
from analyst.language.compiler import windows
from analyst.language.compiler.filling import Filler
from analyst.language.compiler.lengths import length
from analyst.language.compiler.rows import Rows, timed
from analyst.language.compiler.scans import Figure, Pass, Scan, planned
from analyst.language.compiler.scopes import Scope, extent, key_column, key_name
from analyst.language.compiler.work import VALUE, Work, column_in, join, select_from, unused
from analyst.language.measures import DATE, unit_of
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
from analyst.semantic.formulas import column
from analyst.semantic.periods import Period

Inner = Callable[[Work, Query, Scope], exp.Select]  # compiles a query inside each row of a scope


@dataclass
class Block:
    keys: tuple[Key, ...]
    select: exp.Select
    values: dict[str, bool]  # its figures' names, and whether each is a date
    makes_rows: bool


@dataclass
class Figures:
    work: Work
    scope: Scope  # that of the query itself
    outer: tuple[Key, ...]  # the keys of the queries around it
    facts: list[str]  # those that its measures read
    inner: Inner
    _scans: dict[Pass, Scan] = field(default_factory=dict)
    _blocks: list[Block] = field(default_factory=list)
    _names: dict[object, str] = field(default_factory=dict)  # of the figures, by what each is
    _windows: dict[str, exp.Expr] = field(default_factory=dict)
    _uses: list[exp.Column] = field(default_factory=list)
    _needs_keys: bool = False  # some measure reads its row's keys
    _keeps_empty_groups: bool = False

    def select(self, keys: Mapping[Key, str], measures: Mapping[str, Measure], filler: Filler) -> exp.Select:
        """The keys and the measures, under the names given."""
        values = [
            exp.Alias(this=self.value(measure, self.scope), alias=column(name).this)
            for name, measure in measures.items()
        ]
        self._settle_rows()
        blocks = [*(self._scanned(scan) for scan in self._scans.values()), *self._blocks]
        if len(blocks) == 1 and self._scans and not filler.is_needed and self._can_inline(blocks[0].select):
            return self._inlined(blocks[0].select, keys, values)
        own = [block for block in blocks if block.makes_rows]
        step = self._side_by_side(own, filler)
        if others := [block for block in blocks if not block.makes_rows]:
            step = self._joined(step, others)
        for name, window in self._windows.items():
            step = self.work.step("placed", select_from(step, [exp.Star(), sql.named(window, name)]))
        named = (sql.named(column(key_column(key)), name) for key, name in keys.items())
        return select_from(step, [*named, *(sql.named(value.this, value.alias) for value in values)])

    def value(self, measure: Measure, scope: Scope) -> exp.Expr:
        model, calendar = self.work.model, self.work.source.calendar(scope.fact)
        match measure:
            case Constant(value):
                return exp.convert(value) if isinstance(value, (int, float)) else sql.day(value)
            case Arithmetic():
                return self._arithmetic(measure, scope)
            case Scoped(inner):
                return self.value(inner, scope.narrowed(measure))
            case Shifted(inner):
                when = scope.when.shifted(measure, scope.grain, calendar)
                return self.value(inner, replace(scope, when=when, is_shifted=True, suffix=f"{scope.suffix}_before"))
            case Along(inner, "running" | "to_date" | "trailing" as kind):
                when = scope.when.along(measure, scope.grain, calendar)
                return self.value(inner, replace(scope, when=when, suffix=f"{scope.suffix}_{kind}"))
            case Overall(inner, within):
                return self.value(inner, scope.only(self.groups(within, scope), self.work.source))
            case Name(name) if name in model.metrics and (ratio := model.metrics[name].ratio):
                top, bottom = (self._figure(Name(part), scope, is_zero=place == 0) for place, part in enumerate(ratio))
                return sql.divide(top, bottom, 100 if model.metrics[name].unit == "percent" else 1)
            case Length(unit):
                found = length(unit, scope, self.work.source)
                self._needs_keys |= isinstance(found, exp.Case)
                return found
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
                return self._made(measure, scope, "moving", lambda name: self._moving(measure, scope, name))
        assert isinstance(measure, Aggregate)
        found = self._made(measure, scope, measure.kind, lambda name: self._aggregated(measure, scope, name))
        self._keeps_empty_groups |= bool(measure.query.then)
        found = sql.or_zero(found) if measure.kind in ("sum", "count") else found
        return self._where_covered(found, scope, scope.fact)

    def _arithmetic(self, node: Arithmetic, scope: Scope) -> exp.Expr:
        left, right = self.value(node.left, scope), self.value(node.right, scope)
        if node.operator == "-" and unit_of(node.left, self.work.model) == DATE:
            return sql.days_between(right, left)
        return sql.arithmetic(left, node.operator, right)

    def _figure(self, what: Name | Tally, scope: Scope, is_zero: bool) -> exp.Expr:
        """`is_zero` says that it is 0, and not blank, where there are no rows."""
        of, figure = planned(what, scope, self.work)
        found = self._use(of, figure, (what.name if isinstance(what, Name) else what.kind) + scope.suffix)
        if isinstance(what, Name) and self.work.model.metrics[what.name].is_balance:
            scope = replace(scope, when=replace(scope.when, reach=None))
        return self._where_covered(sql.or_zero(found) if is_zero else found, scope, of.table)

    def _attribute(self, what: Name, scope: Scope) -> exp.Expr:
        """Beside metrics it describes each row's member, whatever picked that member's rows."""
        entity = self.work.model.entity_of(what.name)
        rows = Rows(self.work, entity, what.name, is_entity=True)
        keys, conditions = scope.keys, scope.conditions
        if self.facts and Dimension(entity) in keys:
            keys = tuple(key for key in keys if isinstance(key, Dimension) and rows.has(key.name))
            conditions = ()
        tests = tuple(timed(part, scope.when.period, None) for part in conditions)
        shared = Scope(scope.fact, keys, named_only=scope.named_only, makes_rows=scope.makes_rows and not self.facts)
        return self._use(Pass(entity, True, shared), Figure(what, tests), what.name + scope.suffix)

    def _use(self, of: Pass, figure: Figure, name: str) -> exp.Expr:
        scan = self._scans.setdefault(of, Scan(self.work, of))
        scan.figures[figure] = self._name((of, figure), name)
        self._uses.append(column(scan.figures[figure]))
        return self._uses[-1]

    def _name(self, what: object, name: str) -> str:
        if what not in self._names:
            self._names[what] = unused(name, {*self._names.values(), *map(key_column, self.scope.keys)})
        return self._names[what]

    def _made(self, node: Measure, scope: Scope, name: str, make: Callable[[str], exp.Select]) -> exp.Expr:
        is_new = (node, scope) not in self._names
        name = self._name((node, scope), f"{name}{scope.suffix or '_' + VALUE}")
        if is_new:
            is_date = unit_of(node, self.work.model) == DATE
            self._blocks.append(Block(scope.keys, make(name), {name: is_date}, self._makes_rows(scope)))
        return column(name)

    def _makes_rows(self, scope: Scope) -> bool:
        return scope.makes_rows and scope.keys == self.scope.keys

    def _aggregated(self, node: Aggregate, scope: Scope, name: str) -> exp.Select:
        if scope.when.reach and any(isinstance(key, Time) for key in node.query.by):
            raise BadCall("A running, trailing or to-date series cannot hold another split by time.")
        rows = self.work.step("each", self.inner(self.work, node.query, scope))
        return windows.aggregated(node, rows, [key_column(key) for key in scope.keys], name, self.work)

    def _moving(self, node: Along, scope: Scope, name: str) -> exp.Select:
        grain, calendar = scope.grain, self.work.source.calendar(scope.fact)
        if grain is None or scope.when.reach:
            raise BadCall("A moving average needs a plain series.", "Add a grain, as in: by month.")
        shown = scope.when.shown(calendar)
        first = calendar.containing(shown.start, grain)
        longer = replace(scope.when, period=Period(first.shift(1 - node.count, grain).start, shown.end))
        series = Query((node.measure,), tuple(Time(one, every=True) for one in scope.grains))
        rows = self.work.step("series", self.inner(self.work, series, replace(scope, when=longer)))
        return windows.moving_average(rows, scope, node.count, first.start, name, self.work)

    def _among_rows(self, node: AmongRows, scope: Scope) -> exp.Expr:
        if (node, scope) not in self._names:
            groups, keys = self.groups(node.within, self.scope), map(key_column, self.scope.keys)
            window = windows.among_rows(node.kind, self.value(node.measure, scope), [*map(key_column, groups)], keys)
            self._windows[self._name((node, scope), f"{node.kind}_{VALUE}")] = window
        return column(self._names[node, scope])

    def _where_covered(self, value: exp.Expr, scope: Scope, fact: str) -> exp.Expr:
        """Days that a table does not cover are missing, not zero."""
        source, when, grain = self.work.source, scope.when, scope.grain
        calendar = source.calendar(fact)
        if grain is None:
            return value if when.period is None or when.period.overlap(calendar.span) else sql.no_number()
        if when.is_plain and self.facts == [fact] and when.period == self.scope.when.period:
            return value
        buckets = calendar.buckets(extent(self.scope, self.facts, source), grain)
        if not (covered := when.covered(buckets, grain, calendar)):
            return exp.Case(ifs=[exp.If(this=exp.false(), true=value)])
        if (covered.start, covered.end) == (buckets[0].start, buckets[-1].end):
            return value
        self._needs_keys = True
        return exp.Case(ifs=[exp.If(this=sql.is_during(column(key_column(Time(grain))), covered), true=value)])

    def _settle_rows(self) -> None:
        """Where no figure says which rows there are, they are those with any data."""
        has_rows = any(self._makes_rows(of.scope) for of in self._scans)
        has_groups = any(block.makes_rows for block in self._blocks)
        if not has_rows and (not has_groups or (self._keeps_empty_groups and self.scope.keys and self.facts)):
            self._figure(Tally("rows"), self.scope, is_zero=False)

    def _scanned(self, scan: Scan) -> Block:
        are_dates = {name: unit_of(one.what, self.work.model) == DATE for one, name in scan.figures.items()}
        return Block(scan.of.scope.keys, scan.select(), are_dates, self._makes_rows(scan.of.scope))

    def _can_inline(self, select: exp.Select) -> bool:
        """One SELECT reads best, unless it would have to spell a filtered figure out twice."""
        is_repeated = len(self._uses) > len(self._names) and select.find(exp.Filter) is not None
        return not (self._windows or self._needs_keys or is_repeated)

    def _inlined(self, select: exp.Select, keys: Mapping[Key, str], values: list[exp.Alias]) -> exp.Select:
        found = {part.alias_or_name: part.unalias() for part in select.expressions}
        for use in self._uses:
            use.replace(found[use.name].copy())
        select.set("expressions", [*(sql.named(found[key_column(key)], name) for key, name in keys.items()), *values])
        return select

    def _side_by_side(self, blocks: list[Block], filler: Filler) -> str:
        """Stacked and grouped, which matches blank members with each other on every engine."""
        keys = [key_column(key) for key in self.scope.keys]
        values = {name: is_date for block in blocks for name, is_date in block.values.items()}
        steps = [(self.work.step("figures", block.select), block.values) for block in blocks]

        def stacked(parts: list[tuple[str, dict[str, bool]]]) -> str:
            selects = [
                select_from(step, [*map(column, keys), *(_or_blank(name, own, values[name]) for name in values)])
                for step, own in parts
            ]
            totals = [*map(column, keys), *(sql.named(exp.Max(this=column(name)), name) for name in values)]
            union = exp.union(*selects, distinct=False, copy=False)
            return self.work.step("together", sql.group_by_first(self.work.over("stacked", union, totals), len(keys)))

        step = stacked(steps) if len(steps) > 1 else steps[0][0]
        for empty_rows in filler.fills():
            step = stacked([(step, values), (self.work.step("gaps", empty_rows(step)), {})])
        return step

    def _joined(self, step: str, blocks: list[Block]) -> str:
        select = select_from(step, [exp.Column(this=exp.Star(), table=column(step).this)])
        for block in blocks:
            other = self.work.step("wholes", block.select)
            matches = (
                (exp.EQ if isinstance(key, Time) or key in self.scope.named_only else exp.NullSafeEQ)(
                    this=column_in(step, key_column(key)), expression=column_in(other, key_column(key))
                )
                for key in block.keys
            )
            join(select, other, sql.all_of(matches) or exp.true(), "LEFT")
            select.select(*(column_in(other, name) for name in block.values), copy=False)
        return self.work.step("joined", select)


def _or_blank(name: str, own: Mapping[str, bool], is_date: bool) -> exp.Expr:
    return (
        column(name) if name in own else sql.named(exp.cast(exp.Null(), "date") if is_date else sql.no_number(), name)
    )
