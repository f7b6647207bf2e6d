"""One pass over a table, which gives every figure that has the same keys and days.

Each fact is added up alone, because a join between facts would repeat their rows.
"""

from dataclasses import dataclass, field, replace

from sqlglot import exp

from analyst.errors import BadCall, NotInData
from analyst.language.compiler.rows import Gives, OnDays, OpenOn, Rows, Test, is_in, is_open, last_days, timed
from analyst.language.compiler.scopes import Scope, is_cycle, key_column, most_combinations, period_count
from analyst.language.compiler.timeframes import Timeframe
from analyst.language.compiler.work import VALUE, Read, Work, column_in, join, require_small, select_from
from analyst.language.tree import (
    ALL_TIME,
    And,
    Bands,
    Cohort,
    Contains,
    Dates,
    Dimension,
    In,
    Key,
    Labels,
    Members,
    Name,
    Node,
    Not,
    Or,
    Tally,
    Time,
)
from analyst.semantic import expressions as sql
from analyst.semantic.formatting import capitalised
from analyst.semantic.formulas import column, formula, identifier, is_partial
from analyst.semantic.model import Metric, SemanticModel
from analyst.semantic.periods import Grain, Period

DAY_COLUMN, LAST_DAY, COUNTED = "on_day", "last_day", "counted"


@dataclass(frozen=True)
class Figure:
    """A sum, a distinct count, an attribute or a tally, of the rows that pass some tests."""

    what: Name | Tally
    tests: tuple[Test, ...]


@dataclass(frozen=True)
class Pass:
    """What the figures of one scan have in common."""

    table: str
    is_entity: bool
    scope: Scope
    until: str | None = None  # each row is joined to the periods at whose end it was open
    distinct: str | None = None  # along time, distinct things must be carried to the end, so each count goes alone


@dataclass
class Scan:
    work: Work
    of: Pass
    figures: dict[Figure, str] = field(default_factory=dict)  # with their columns' names

    def select(self) -> exp.Select:
        scope, rows = self.of.scope, Rows(self.work, self.of.table, self._label(), self.of.is_entity)
        if sizes := self._cohort_sizes(rows):
            return sizes
        if self.of.until:
            rows.periods = self._periods()[0]
        shared = [test for test in next(iter(self.figures)).tests if all(test in one.tests for one in self.figures)]
        own = [sql.all_of(rows.passes(test) for test in one.tests if test not in shared) for one in self.figures]
        tests = [*map(rows.passes, shared), _any_of(own), *self._presence(rows)]
        values = [
            sql.named(self._aggregate(figure.what, rows, where), name)
            for (figure, name), where in zip(self.figures.items(), own, strict=True)
        ]
        if self.of.until:
            return self._open_at_each_end(rows, values, tests, self.of.until)
        if scope.when.reach:
            return self._along_time(rows, values, tests)
        keys = [sql.named(rows.key(key, scope), key_column(key)) for key in scope.keys]
        return sql.group_by_first(rows.select([*keys, *values], tests), len(keys))

    def _label(self) -> str:
        what, model = next(iter(self.figures)).what, self.work.model
        if isinstance(what, Name):
            return model.measure(what.name).label
        return model.dimensions[self.of.table].label_plural if self.of.is_entity else model.facts[self.of.table].label

    def _aggregate(self, what: Name | Tally, rows: Rows, where: exp.Expr | None) -> exp.Expr:
        model = self.work.model
        if isinstance(what, Name) and what.name in model.metrics:
            return sql.measure(model, what.name, where)
        if isinstance(what, Name):
            return sql.only(sql.mean(formula(model.attributes[what.name].column)), where)
        if what.kind == "rows":
            return sql.only(exp.Count(this=exp.Star()), where)
        end = exp.Min if what.kind == "first_date" else exp.Max
        return sql.only(end(this=rows.bucket(rows.date(), "day")), where)

    def _presence(self, rows: Rows) -> list[exp.Expr]:
        scope = self.of.scope
        needed = [key for key in scope.keys if key in scope.named_only or _has_no_blank(key)]
        return [*map(sql.is_present, dict.fromkeys(value for key in needed for value in rows.needed_for(key, scope)))]

    def _cohort_sizes(self, rows: Rows) -> exp.Select | None:
        """The members' first days say how many each cohort has, which spares a cohort table its second pass."""
        model = self.work.model
        match self.of.scope.keys, [*self.figures.items()]:
            case (Cohort(dimension, grain, False) as key,), [(Figure(Name(metric), ()), name)]:
                counted = metric in model.metrics and model.metrics[metric].distinct
                if counted and formula(counted) == rows.identity(dimension):
                    rows.require_grain(grain)
                    first = column(f"{(step := rows.firsts(dimension))}_{VALUE}")
                    cohort, size = rows.bucket(first.copy(), grain), exp.Count(this=exp.Star())
                    select = select_from(step, [sql.named(cohort, key_column(key)), sql.named(size, name)])
                    return sql.group_by_first(select.where(sql.is_present(first), copy=False), 1)
        return None

    def _periods(self) -> tuple[str, Period, Grain]:
        scope = self.of.scope
        shown = scope.when.shown(self.work.source.calendar(self.of.table))
        assert scope.grain
        return periods_step(self.work, scope.timing, shown), shown, scope.grain

    def _open_at_each_end(
        self, rows: Rows, values: list[exp.Expr], tests: list[exp.Expr | None], until: str
    ) -> exp.Select:
        scope, (periods, shown, grain) = self.of.scope, self._periods()
        require_small(self.work.source.row_count(self.of.table) * period_count(shown, grain))
        keys = [sql.named(rows.key(key, scope), key_column(key)) for key in scope.keys]
        start, end = (rows.bucket(rows.moved(day, scope, False), "day") for day in (rows.date(), column(until)))
        select = join(rows.select([*keys, *values], tests), periods, is_open(start, end, column_in(periods, LAST_DAY)))
        return sql.group_by_first(select, len(keys))

    def _along_time(self, rows: Rows, values: list[exp.Expr], tests: list[exp.Expr | None]) -> exp.Select:
        """Days are added up first, and each is then joined to the periods whose stretch holds it."""
        work, scope, (periods, shown, grain) = self.work, self.of.scope, self._periods()
        reach, others = scope.when.reach, [key for key in scope.keys if not isinstance(key, Time)]
        assert reach
        rows.require_grain(grain)
        keys = [sql.named(rows.key(key, scope), key_column(key)) for key in others]
        day = rows.bucket(rows.date(), "day")
        carries_things = self.of.distinct and reach.kind == "trailing"
        cells = most_combinations([*others, Time("day")], [self.of.table], work.source)
        held = work.source.row_count(self.of.table) if carries_things else cells
        last = Period(shown.end, shown.end)
        stretch = shown if reach.kind == "running" else reach.of(last, work.source.calendar())
        require_small(held * period_count(stretch, grain) / (1 if reach.kind == "trailing" else 2))
        if not self.of.distinct:
            daily = sql.group_by_first(rows.select([*keys, sql.named(day, DAY_COLUMN), *values], tests), len(keys) + 1)
        elif carries_things:
            things = sql.named(formula(self.of.distinct), COUNTED)
            daily = rows.select([*keys, sql.named(day, DAY_COLUMN), things], tests).distinct(copy=False)
        else:
            daily = self._firsts_by_day(rows, keys, day, tests)
        days = work.step("daily", daily)
        totals = [
            sql.named(sql.count_distinct(column(COUNTED)) if carries_things else _again(figure.what, name), name)
            for figure, name in self.figures.items()
        ]
        select = select_from(days, [*(column(key_column(key)) for key in scope.keys), *totals])
        return sql.group_by_first(join(select, periods, self._is_in_stretch(rows, shown, grain)), len(scope.keys))

    def _firsts_by_day(
        self, rows: Rows, keys: list[exp.Expr], day: exp.Expr, tests: list[exp.Expr | None]
    ) -> exp.Select:
        """A thing is counted on the day that it first appears, which turns its distinct count into a sum."""
        reach, things = self.of.scope.when.reach, formula(self.of.distinct or "")
        assert reach
        afresh = [sql.named(rows.bucket(day.copy(), reach.unit), "counted_from")] if reach.kind == "to_date" else []
        grouped = [*keys, *afresh, sql.named(things.copy(), COUNTED)]
        select = rows.select([*grouped, sql.named(exp.Min(this=day), DAY_COLUMN)], tests)
        [name] = self.figures.values()
        count = sql.named(exp.Count(this=column(COUNTED)), name)
        columns = [*(column(key.alias_or_name) for key in keys), column(DAY_COLUMN), count]
        return sql.group_by_first(
            self.work.over("firsts", sql.group_by_first(select, len(grouped)), columns), len(keys) + 1
        )

    def _is_in_stretch(self, rows: Rows, shown: Period, grain: Grain) -> exp.Expr:
        """An earlier figure's stretch ends on the earlier day."""
        when, calendar = self.of.scope.when, self.work.source.calendar(self.of.table)
        last: exp.Expr = column(LAST_DAY)
        for move in when.moves:
            last = _months_before(last, move.months) if move.months else sql.later(last, -move.days, "day")
        reach, has_come = when.reach, exp.LTE(this=column(DAY_COLUMN), expression=last.copy())
        assert reach
        if reach.kind == "running":
            return has_come
        if reach.kind == "to_date":
            start = rows.bucket(last, reach.unit)
        else:
            start = sql.start_of(sql.later(sql.later(last, 1, "day"), -reach.count, reach.unit), "day")
            final = calendar.containing(shown.end, grain)
            if final.end > shown.end:  # a month that counts as finished ends a run of whole ones
                first = sql.day(when.days_behind(final.overlap(shown) or final, grain, calendar).start)
                start = exp.Case(ifs=[exp.If(this=column(LAST_DAY).eq(sql.day(shown.end)), true=first)], default=start)
        return exp.and_(has_come, exp.GTE(this=column(DAY_COLUMN), expression=start), copy=False)


def planned(what: Name | Tally, scope: Scope, work: Work) -> tuple[Pass, Figure]:
    """The pass over a fact that a figure belongs in, and the figure with its tests."""
    model = work.model
    metric = model.metrics[what.name] if isinstance(what, Name) else None
    fact = metric.fact if metric else what.fact or scope.fact  # type: ignore[union-attr]
    if metric and metric.is_balance:
        if _goes_by_days(scope, model):
            hint = "Name its period with during, or split it by month or another grain."
            raise BadCall(f"{capitalised(metric.label)} is a balance, so cannot be picked or split by days.", hint)
        scope = replace(scope, when=replace(scope.when, reach=None))  # it is the same at the end of any stretch
    if scope.is_shifted and any(isinstance(part, Dates) for part in scope.conditions):
        raise BadCall("date in names its days, so it has no earlier figure.", "Name the period with during.")
    scope = replace(scope, fact=fact)
    days = scope.when.days_read(scope.grain, work.source.calendar(fact))
    work.reads[Read(fact, days, scope.grain is not None)] = None
    tests = (*_dated(metric, fact, days, scope, work), *(timed(part, scope) for part in scope.conditions))
    if metric and metric.sum and is_partial(metric.sum) and any(isinstance(key, Dimension) for key in scope.keys):
        tests = (*tests, Gives(metric.sum))  # or a ledger's sales accounts would have the lowest expenses
    has_own_days = scope.grain or any(isinstance(key, Labels) for key in scope.keys)
    when = scope.when if has_own_days else Timeframe()
    shared = Scope(fact, scope.keys, when=when, named_only=scope.named_only, makes_rows=scope.makes_rows)
    if metric and metric.distinct and scope.when.reach:
        return Pass(fact, False, scope, distinct=metric.distinct), Figure(what, tests)
    return Pass(fact, False, shared, metric.until if metric and scope.grain else None), Figure(what, tests)


def periods_step(work: Work, scope: Scope, shown: Period) -> str:
    """Every period of a series, with its last day. The scope's keys and conditions must be about dates alone."""

    def make() -> str:
        rows = Rows(work, scope.fact, work.model.facts[scope.fact].label)
        keys = [sql.named(rows.key(key, Scope(scope.fact)), key_column(key)) for key in scope.keys]
        last = sql.named(exp.Max(this=rows.bucket(rows.date(), "day")), LAST_DAY)
        select = rows.select([*keys, last], map(rows.passes, scope.conditions))
        days = exp.GenerateDateArray(start=sql.day(shown.start), end=sql.day(shown.end), step=sql.interval(1, "day"))
        alias = exp.TableAlias(this=identifier("days"), columns=[identifier(work.model.facts[scope.fact].date)])
        select.set("from_", exp.From(this=exp.Unnest(expressions=[days], alias=alias)))
        return work.step("periods", sql.group_by_first(select, len(keys)))

    return work.once((scope.keys, scope.conditions, shown), make)


def has_snapshot(scope: Scope, work: Work) -> exp.Expr | None:
    """Whether a balance was taken in a row's period. None if one was in every period of the series."""
    calendar, when, rows = work.source.calendar(scope.fact), scope.when, Rows(work, scope.fact, "")
    days = when.days_read(scope.grain, calendar) or calendar.span
    every_day = (day.start for day in (days.overlap(calendar.span) or days).buckets("day"))
    periods, taken = (
        len(last_days(some, when, scope.grains, work.model.fiscal_year_start))
        for some in (every_day, (day for day in work.source.days(scope.fact) if day in days))
    )
    if taken == periods:
        return None
    times = scope.timing.keys
    select = rows.select((rows.key(key, scope) for key in times), [rows.passes(Dates(days))])
    return is_in([column(key_column(key)) for key in times], select)


def _months_before(day: exp.Expr, months: int) -> exp.Expr:
    """A month's last day goes back to a month's last day."""
    end = sql.later(sql.later(sql.later(day.copy(), 1, "day"), -months, "month"), -1, "day")
    return exp.Greatest(this=sql.later(day, -months, "month"), expressions=[end], ignore_nulls=False)


def _dated(metric: Metric | None, fact: str, days: Period | None, scope: Scope, work: Work) -> tuple[Test, ...]:
    """A balance is read on a period's last day, and anything else over all of it."""
    span = work.source.span(fact)
    if metric and metric.until:
        return () if scope.grain else (OpenOn(metric.until, min((days or span).end, span.end)),)
    if not (metric and metric.balance) or (scope.grain == "day" and not scope.when.moves):
        # A row with no date counts only in figures that have nothing to do with time.
        return (Dates(days or ALL_TIME),) if days or scope.grain or _goes_by_days(scope, work.model) else ()
    snapshots = [day for day in work.source.days(fact) if day in (days or span)]
    if days and days.overlap(span) and not (snapshots or scope.grain):
        raise NotInData(f"{metric.label} for {days.label}", "It is a balance, and none was taken in that period.")
    return (OnDays(last_days(snapshots, scope.when, scope.grains, work.model.fiscal_year_start)),)


def _goes_by_days(scope: Scope, model: SemanticModel) -> bool:
    """Whether a condition, or a key that is no grain, tests a row's own date."""
    return any(_picks_days(part, model) for part in (*scope.keys, *scope.conditions))


def _picks_days(node: Node, model: SemanticModel) -> bool:
    match node:
        case Dates() | In(Time()):
            return True
        case Dimension(name) | Members(name) | Contains(name) | In(Dimension(name)):
            return is_cycle(Dimension(name), model)
    return isinstance(node, (And, Or, Not, Labels)) and any(_picks_days(part, model) for part in node.children())


def _has_no_blank(key: Key) -> bool:
    return isinstance(key, (Bands, Cohort)) or (isinstance(key, Labels) and len(key.labels) == len(key.conditions))


def _any_of(tests: list[exp.Expr | None]) -> exp.Expr | None:
    """None stands for a test that every row passes."""
    if None in tests:
        return None
    return exp.or_(*dict.fromkeys(test for test in tests if test))


def _again(what: Name | Tally, name: str) -> exp.Expr:
    """A figure for several days, from each day's."""
    kind = what.kind if isinstance(what, Tally) else ""
    return {"first_date": exp.Min, "last_date": exp.Max}.get(kind, exp.Sum)(this=column(name))
