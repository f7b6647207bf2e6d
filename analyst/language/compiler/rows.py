"""SQL about one row of a fact or an entity's table: its keys, and whether it passes a condition."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date

from sqlglot import exp

from analyst.errors import BadCall, NotInData
from analyst.language.compiler.scopes import Scope, key_column
from analyst.language.compiler.timeframes import Timeframe
from analyst.language.compiler.work import VALUE, Work, column_in, join, select_from
from analyst.language.measures import timed_dimensions
from analyst.language.tree import (
    ALL_TIME,
    And,
    Bands,
    Cohort,
    Condition,
    Contains,
    Dates,
    Dimension,
    Has,
    In,
    Key,
    Labels,
    Members,
    New,
    Node,
    Not,
    Or,
    Time,
)
from analyst.semantic import expressions as sql
from analyst.semantic.formulas import column, formula
from analyst.semantic.periods import GRAINS, MONTHS_IN, Grain, Period
from analyst.semantic.query import CYCLES, MONTH_OF_YEAR


@dataclass(frozen=True)
class OnDays(Node):
    """The snapshots that a balance is taken from."""

    days: tuple[date, ...]


@dataclass(frozen=True)
class OpenOn(Node):
    """The rows that have started by a day, and have not ended."""

    until: str
    day: date


@dataclass(frozen=True)
class Gives(Node):
    """The rows for which a formula has a value."""

    formula: str


@dataclass(frozen=True)
class Timed(Node):
    """A condition whose meaning depends on the days and the grain of the figure that it filters."""

    condition: Condition
    timing: Scope


Test = Condition | OnDays | OpenOn | Gives | Timed


def timed(condition: Condition, scope: Scope) -> Test:
    """Other conditions are left as they are, so that figures for different days can share them."""
    depends = any(isinstance(node, (Has, New)) and node.period is None for node in condition.walk())
    return Timed(condition, scope.timing) if depends else condition


class Rows:
    """One pass over a table. A key or a condition that looks something up adds its join here."""

    def __init__(self, work: Work, table: str, what: str, is_entity: bool = False) -> None:
        """`table` names a fact or an entity, and `what` is the figure that an error should name."""
        self.work, self.model, self.table, self.what, self.is_entity = work, work.model, table, what, is_entity
        self.periods: str | None = None  # the step that gives its time keys, where its own date does not
        self._lookups: dict[str, str] = {}  # the dimension of each step that is joined

    def select(self, columns: Iterable[exp.Expr], tests: Iterable[exp.Expr | None] = ()) -> exp.Select:
        """Call it last, when every lookup is known."""
        source = sql.named_table(self.model.entities[self.table].table) if self.is_entity else None
        select = exp.Select(expressions=list(columns), from_=exp.From(this=source or sql.table(self.model, self.table)))
        where = sql.all_of(tests)
        for step, dimension in self._lookups.items():
            join(select, step, exp.EQ(this=self.identity(dimension), expression=column(f"{step}_member")), "LEFT")
        select.set("where", exp.Where(this=where) if where else None)
        return select

    def has(self, dimension: str) -> bool:
        if self.is_entity:
            return dimension in self.model.entity_dimensions(self.table)
        return dimension not in self.model.dimensions or self.table in self.model.dimensions[dimension].facts

    def member(self, dimension: str) -> exp.Expr:
        if not self.has(dimension):
            raise self._lacks(self.model.dimensions[dimension].label if dimension not in CYCLES else dimension)
        if self.is_entity:
            return sql.operand(formula(self.model.dimensions[dimension].column))
        if dimension not in self.model.dimensions:
            self.require_grain("month" if dimension == MONTH_OF_YEAR else "day")
        return sql.member(self.model, self.table, dimension)

    def identity(self, dimension: str) -> exp.Expr:
        return sql.identity(self.model, dimension, self.member)

    def date(self) -> exp.Expr:
        if self.is_entity:
            raise self._lacks("time")
        return column(self.model.facts[self.table].date)

    def require_grain(self, grain: Grain) -> None:
        fact = self.model.facts[self.table]
        if GRAINS.index(grain) < GRAINS.index(fact.resolution):
            raise NotInData(f"figures by {grain}", f"Its {fact.label} are recorded by {fact.resolution}.")

    def bucket(self, dates: exp.Expr, grain: Grain) -> exp.Expr:
        return sql.start_of(dates, grain, self.model.fiscal_year_start)

    def moved(self, dates: exp.Expr, scope: Scope, stays_inside: bool = True) -> exp.Expr:
        """An earlier row's date, as the day that it is compared with. Days with no match join the nearest."""
        when = scope.when
        if not when.moves or when.reach:
            return dates
        dates = when.forward_in_sql(dates)
        calendar = self.work.source.calendar(scope.fact)
        read, shown = when.days_read(scope.grain, calendar), when.shown(calendar)
        if read and stays_inside:
            dates = sql.at_most(dates, shown.end) if when.forward(read.end) > shown.end else dates
            dates = sql.at_least(dates, shown.start) if when.forward(read.start) < shown.start else dates
        return dates

    def key(self, key: Key, scope: Scope) -> exp.Expr:
        match key:
            case Dimension(name):
                return self.member(name)
            case Time(grain):
                dates = self.date()
                self.require_grain(grain)
                if self.periods:
                    return column_in(self.periods, key_column(key))
                return self.bucket(self.moved(dates, scope), grain)
            case Bands():
                return self._band(key)
            case Labels(_, conditions, labels):
                return sql.first_of([self.passes(timed(condition, scope)) for condition in conditions], labels)
        assert isinstance(key, Cohort)
        first = self.bucket(self._first_day(key.dimension), key.grain)
        self.require_grain(key.grain)
        return _periods_between(first, self.bucket(self.date(), key.grain), key.grain) if key.is_age else first

    def passes(self, test: Test, timing: Scope | None = None) -> exp.Expr:
        match test:
            case Timed(condition, timing):
                return self.passes(condition, timing)
            case Members(dimension, members):
                return sql.is_among(self.member(dimension), members)
            case Not(Members(dimension, members)):
                return sql.is_among(self.member(dimension), members, exclude=True)
            case Not(part):
                return sql.fails(self.passes(part, timing))
            case And(parts) | Or(parts):
                both = exp.and_ if isinstance(test, And) else exp.or_
                return exp.Paren(this=both(*(self.passes(part, timing) for part in parts), copy=False))
            case Contains(dimension, text):
                return sql.contains(self.member(dimension), text)
            case Gives(text):
                return sql.is_present(sql.operand(formula(text)))
            case In():
                return self._is_in_set(test)
            case Has() | New():
                if test.period or timing is None:
                    timing = Scope(self.table, when=Timeframe(None if test.period == ALL_TIME else test.period))
                return self._has(test, timing) if isinstance(test, Has) else self._is_new(test, timing)
        return self._passes_on_dates(test)

    def _passes_on_dates(self, test: Test) -> exp.Expr:
        match test:
            case Dates(period):
                return sql.is_during(self.date(), period)
            case OnDays(days):
                listed = [sql.day(day) for day in days]
                return exp.In(this=self.bucket(self.date(), "day"), expressions=listed) if days else exp.false()
            case OpenOn(until, day):
                return is_open(self.bucket(self.date(), "day"), self.bucket(column(until), "day"), sql.day(day))
        raise BadCall("where tests rows, and cannot test a total.", "Test a total with keep: keep revenue > 1000.")

    def _is_in_set(self, test: In) -> exp.Expr:
        work = self.work
        step = work.once(test.query, lambda: work.step("chosen", work.alone(work, test.query)))
        if isinstance(test.key, Time):
            return is_in([self.bucket(self.date(), test.key.grain)], select_from(step, [column(key_column(test.key))]))
        theirs = sql.identity(self.model, test.key.name, column)
        return is_in([self.identity(test.key.name)], select_from(step, [theirs]))

    def _has(self, test: Has, timing: Scope) -> exp.Expr:
        """In a series, a member has such a row in some periods and not in others."""
        days = self._days(timing)
        if self.periods or not (timing.grain and timed_dimensions(test, self.model)):
            timing = Scope(timing.fact, when=Timeframe(days))
        if timing.when.reach:
            raise BadCall("In a running, trailing or to-date series, has needs a period of its own.")
        names = ["member", *map(key_column, timing.keys)]

        def make() -> str:
            named = [node.dimension for node in test.walk() if isinstance(node, (Has, Members, Contains, New))]
            rows = Rows(self.work, self.model.fact_with(named, "" if self.is_entity else self.table), self.what)
            tests = [rows.passes(test.where, timing), rows.passes(Dates(days)) if days else None]
            columns = map(sql.named, rows._member_and_period(test.dimension, timing), names)
            return self.work.step(
                "matching", rows.select(columns, [*tests, sql.is_present(rows.member(test.dimension))])
            )

        step = self.work.once((test, timing, self.table), make)
        return is_in(self._member_and_period(test.dimension, timing), select_from(step, map(column, names)))

    def _member_and_period(self, dimension: str, timing: Scope) -> list[exp.Expr]:
        return [self.identity(dimension), *(self.key(key, timing) for key in timing.keys)]

    def _is_new(self, test: New, timing: Scope) -> exp.Expr:
        first, days, reach = self._first_day(test.dimension), self._days(timing), timing.when.reach
        tests = [sql.is_during(first.copy(), days or ALL_TIME)]
        if reach and reach.kind == "trailing":
            raise BadCall("In a trailing series, new needs a period of its own.", "Write new(customer, 2024).")
        if reach and reach.kind == "to_date":
            tests += [self.bucket(first, reach.unit).eq(self.bucket(self.date(), reach.unit))]
        elif timing.grain and not reach:
            moved = self.moved(first, timing)
            tests += [self.bucket(moved.copy(), grain).eq(self.key(Time(grain), timing)) for grain in timing.grains]
        elif not (days or test.period or reach):
            return first.eq(self.bucket(self.date(), "day"))
        return exp.and_(*tests, copy=False)

    def _days(self, timing: Scope) -> Period | None:
        """All that its figures read."""
        fact = timing.fact if timing.fact in self.model.facts else None
        return timing.when.days_read(timing.grain, self.work.source.calendar(fact))

    def needed_for(self, key: Key, scope: Scope) -> list[exp.Expr]:
        """The values without which a row has no member of a key."""
        if isinstance(key, Cohort):
            return [self._first_day(key.dimension), *([self.date()] if key.is_age else [])]
        return [sql.operand(self.key(key, scope))]

    def _first_day(self, dimension: str) -> exp.Expr:
        return self._looked_up(self.firsts(dimension), dimension)

    def firsts(self, dimension: str) -> str:
        """The step with each member's first day, in all the data."""
        fact = self.model.fact_with([dimension], "" if self.is_entity else self.table)

        def make() -> str:
            rows = Rows(self.work, fact, self.what)
            first = exp.Min(this=rows.bucket(rows.date(), "day"))
            select = rows.select([rows.identity(dimension), first], [sql.is_present(rows.member(dimension))])
            return self._lookup("firsts", sql.group_by_first(select, 1))

        return self.work.once(("first day", fact, dimension), make)

    def _band(self, key: Bands) -> exp.Expr:
        work, dimension = self.work, key_column(key.query.by[0])

        def make() -> str:
            reaches = [sql.compared(column(VALUE), ">=", exp.convert(edge), is_exact=False) for edge in key.edges]
            band = sql.first_of([*reversed(reaches), sql.is_present(column(VALUE))], key.labels[::-1])
            member = sql.identity(self.model, dimension, column)
            return self._lookup("bands", work.over("members", work.alone(work, key.query), [member, band]))

        return self._looked_up(work.once(key, make), dimension)

    def _lookup(self, name: str, select: exp.Select) -> str:
        """Its two columns are named after it, so that they clash with none of the table that it is joined to."""
        step = self.work.step(name, select)
        pair = zip(select.expressions, ("member", VALUE), strict=True)
        select.set("expressions", [sql.named(part, f"{step}_{end}") for part, end in pair])
        return step

    def _looked_up(self, step: str, dimension: str) -> exp.Expr:
        self._lookups[step] = dimension
        return column(f"{step}_{VALUE}")

    def _lacks(self, label: str) -> NotInData:
        model = self.model
        own = model.entity_dimensions(self.table) if self.is_entity else model.dimensions_of(self.table)
        others = ", ".join(model.dimensions[name].label for name in own if not model.dimensions[name].hidden)
        return NotInData(f"{self.what} by {label}", f"It can be split by {others}." if others else "")


def is_in(values: Sequence[exp.Expr], select: exp.Select) -> exp.Expr:
    own = values[0] if len(values) == 1 else exp.Tuple(expressions=list(values))
    return exp.In(this=own, query=exp.Subquery(this=select))


def is_open(start: exp.Expr, end: exp.Expr, day: exp.Expr) -> exp.Expr:
    has_not_ended = exp.or_(exp.Is(this=end.copy(), expression=exp.Null()), exp.GT(this=end, expression=day.copy()))
    return exp.and_(exp.LTE(this=start, expression=day), has_not_ended, copy=False)


def last_days(days: Iterable[date], when: Timeframe, grains: Iterable[Grain], fiscal_start: int) -> tuple[date, ...]:
    """Of each bucket of a series or, with no grains, of them all."""
    grains = tuple(grains)
    latest = {tuple(Period.containing(when.forward(day), g, fiscal_start) for g in grains): day for day in days}
    return tuple(latest.values())


def _periods_between(first: exp.Expr, later: exp.Expr, grain: Grain) -> exp.Expr:
    """Both are the first days of periods."""
    apart: exp.Expr
    if grain in MONTHS_IN:
        apart, length = exp.Sub(this=_month_number(later), expression=_month_number(first)), MONTHS_IN[grain]
    else:
        apart, length = sql.days_between(first, later), 7 if grain == "week" else 1
    return exp.cast(
        apart if length == 1 else exp.Div(this=exp.Paren(this=apart), expression=exp.convert(length)), "int"
    )


def _month_number(day: exp.Expr) -> exp.Expr:
    year, month = (exp.Extract(this=exp.var(unit), expression=day.copy()) for unit in ("YEAR", "MONTH"))
    return exp.Paren(this=exp.Add(this=exp.Mul(this=exp.convert(12), expression=year), expression=month))
