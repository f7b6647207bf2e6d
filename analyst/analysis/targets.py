"""Actual figures against a plan. A target is never shared out over days: that would be a stand-in."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from itertools import groupby

from sqlglot import exp

from analyst.datasets.reader import Reader
from analyst.engines.base import Row
from analyst.language.compiler.rows import is_open
from analyst.semantic import expressions as sql
from analyst.semantic.formulas import column
from analyst.semantic.model import PERIOD
from analyst.semantic.periods import DAY, Period
from analyst.semantic.query import Filter, Query, as_member

FIGURES = ("actual", "target", "gap", "attainment")


@dataclass(frozen=True, order=True)
class Stretch:
    """A period that has targets, and the members that have one for it."""

    period: Period
    members: tuple[tuple[str, tuple[str, ...]], ...]  # by dimension


class Comparison:
    """One metric against its targets, under a query's filters. Only what has a target is counted."""

    def __init__(self, target: str, query: Query, reader: Reader) -> None:
        self.target, self.query, self.reader, self.model = target, query, reader, reader.model
        self.actual = self.model.metrics[target].target_of or target
        self.plan_fact, self.actual_fact = (self.model.metrics[name].fact for name in (target, self.actual))
        self.is_balance = self.model.metrics[self.actual].is_balance
        # A column beside the actual figures is for every row, so leaves no member out.
        self.is_beside = self.model.facts[self.plan_fact].table == self.model.facts[self.actual_fact].table

    @cached_property
    def dimensions(self) -> list[str]:
        """Those by which the targets are set."""
        own = [] if self.is_beside else self.model.dimensions_of(self.plan_fact)
        listed = (entity.dimensions for name, entity in self.model.entities.items() if name in own)
        implied = {name for names in (*map(self.model.ancestors, own), *listed) for name in names}
        return [name for name in own if name not in implied]

    @cached_property
    def stretches(self) -> list[Stretch]:
        """All that have targets, in order of time."""
        model, fact = self.model, self.model.facts[self.plan_fact]
        days = [sql.bucket(model, self.plan_fact, "day"), *([column(fact.end)] if fact.end else [])]
        keys = [*days, *(sql.member(model, self.plan_fact, name) for name in self.dimensions)]
        cells = self._select(self.plan_fact, [key.copy() for key in keys], None).group_by(*keys)
        # A member with no target may be written as 0, but a ledger's metric is also 0 for the other accounts.
        planned = sql.measure(model, self.target)
        cells = cells.having(
            sql.is_present(planned) if not self.is_beside else exp.NEQ(this=planned, expression=exp.convert(0))
        )
        members: defaultdict[Period, list[Row]] = defaultdict(list)
        for row in self.reader.select(cells).rows:
            if row[0] is not None:
                period = Period(*row[:2]) if fact.end else Period.containing(row[0], fact.resolution)
                members[period].append(row[len(days) :])
        return sorted(Stretch(period, self._by_dimension(rows)) for period, rows in members.items())

    def figures(self, stretches: Sequence[Stretch], as_of: date, by: Sequence[str] = ()) -> list[Row]:
        """Rows of the keys in `by` and then of FIGURES, from one query. Actual figures count up to `as_of`."""
        keys = [column(name) for name in by]
        parts = self._closing(stretches, by) if self.is_balance else [stretches]
        sides = [self._side(name, part, as_of, by) for part in parts for name in (self.actual, self.target)]
        sums = [exp.Sum(this=column(name)) for name in FIGURES[:2]]
        is_rate = bool(self.model.metrics[self.actual].ratio)
        actual, target = sums if is_rate else map(sql.or_zero, sums)
        is_positive = exp.GT(this=target.copy(), expression=exp.convert(0))
        attainment = exp.case().when(is_positive, sql.divide(actual.copy(), target.copy(), 100))
        figures = (actual, target, exp.Sub(this=actual.copy(), expression=target.copy()), attainment)
        select = exp.select(*keys, *map(sql.named, figures, FIGURES)).from_(
            exp.union(*sides, distinct=False).subquery("sides")
        )
        if by:
            has_figures = exp.or_(*(exp.NEQ(this=one.copy(), expression=exp.convert(0)) for one in (actual, target)))
            worst = exp.Ordered(this=column("attainment"), desc=self.model.metrics[self.actual].good == "down")
            order = [key.copy() for key in keys] if PERIOD in by else [worst, *(key.copy() for key in keys)]
            select = select.group_by(*(key.copy() for key in keys)).having(has_figures).order_by(*order)
        return self.reader.select(select).rows

    def uncounted(self, stretches: Sequence[Stretch], as_of: date) -> float:
        """The actual figure, on the same days, of the members that have no target."""
        if not self.dimensions:
            return 0
        model, fact = self.model, self.actual_fact
        stretches = stretches[-1:] if self.is_balance else stretches
        days = exp.or_(*(self._during(fact, one.period) for one in _joined([Stretch(s.period, ()) for s in stretches])))
        is_counted = exp.func(
            "coalesce", exp.or_(*(self._covers(fact, one) for one in _joined(stretches))), exp.false()
        )
        where = sql.all_of([days, exp.not_(is_counted), self._until(as_of)])
        [(figure,)] = self.reader.select(self._select(fact, [sql.measure(model, self.actual)], where)).rows
        return figure or 0

    def _side(self, metric: str, stretches: Sequence[Stretch], as_of: date, by: Sequence[str]) -> exp.Select:
        """Each fact is added up alone, because a join between them would repeat their rows."""
        model, fact = self.model, self.model.metrics[metric].fact
        keys = [self._period_key(fact, stretches) if name == PERIOD else sql.member(model, fact, name) for name in by]
        measure = sql.measure(model, metric)
        figures = (measure, exp.Null()) if metric == self.actual else (exp.Null(), measure)
        covered = exp.or_(*(self._covers(fact, one) for one in _joined(stretches)))
        where = sql.all_of([covered, self._until(as_of) if metric == self.actual else None])
        select = self._select(fact, [*map(sql.named, keys, by), *map(sql.named, figures, FIGURES)], where)
        return select.group_by(*map(exp.convert, range(1, len(by) + 1))) if by else select

    def _closing(self, stretches: Sequence[Stretch], by: Sequence[str]) -> list[Sequence[Stretch]]:
        """A balance and its target are those at the end of each row's period."""
        groups = [list(alike) for _, alike in groupby(stretches, self._code)] if PERIOD in by else [list(stretches)]
        return [group[-1:] for group in groups]

    def _code(self, stretch: Stretch) -> str:
        """The month or other grain that was asked for, or the target's own period where that does not fit in one."""
        own, grain = stretch.period, self.query.grain
        bucket = self.reader.dataset.calendar().containing(own.start, grain) if grain else own
        return (bucket if own.end <= bucket.end else own).code

    def _period_key(self, fact: str, stretches: Sequence[Stretch]) -> exp.Expr:
        cases = [
            exp.If(this=self._covers(fact, stretch), true=exp.Literal.string(name))
            for name, alike in groupby(stretches, self._code)
            for stretch in _joined(list(alike))
        ]
        return exp.Case(ifs=cases)

    def _covers(self, fact: str, stretch: Stretch) -> exp.Expr:
        members = sql.passes_all(self.model, fact, (Filter(name, members) for name, members in stretch.members))
        return exp.and_(self._during(fact, stretch.period), members)

    def _during(self, fact: str, period: Period) -> exp.Expr:
        """The rows that count for a period. Of a balance, those of its last snapshot, or those still running."""
        model, days = self.model, sql.during(self.model, fact, period)
        if not self.is_balance or fact != self.actual_fact:
            return days
        day = sql.bucket(model, fact, "day")
        if until := model.metrics[self.actual].until:
            last = sql.day(min(period.end, self.reader.dataset.span(fact).end))
            return is_open(day, sql.start_of(column(until), "day"), last)
        latest = exp.select(exp.Max(this=day.copy())).from_(sql.table(model, fact)).where(days)
        return exp.EQ(this=day, expression=latest.subquery())

    def _until(self, as_of: date) -> exp.Expr | None:
        dates = column(self.model.facts[self.actual_fact].date)
        return None if as_of == date.max else exp.LT(this=dates, expression=sql.day(as_of + DAY))

    def _select(self, fact: str, columns: Sequence[exp.Expr], where: exp.Expr | None) -> exp.Select:
        condition = sql.all_of([where, sql.passes_all(self.model, fact, self.query.filters)])
        return exp.select(*columns).from_(sql.table(self.model, fact)).where(condition)

    def _by_dimension(self, rows: Sequence[Row]) -> tuple[tuple[str, tuple[str, ...]], ...]:
        members: Mapping[str, set[str]] = {
            name: {as_member(row[n]) for row in rows} for n, name in enumerate(self.dimensions)
        }
        return tuple((name, tuple(sorted(found))) for name, found in members.items())


def spanning(stretches: Sequence[Stretch]) -> Period:
    return Period(min(one.period.start for one in stretches), max(one.period.end for one in stretches))


def _joined(stretches: Sequence[Stretch]) -> list[Stretch]:
    """Twelve months with the same members are one year, which keeps the SQL short enough to read."""
    found: list[Stretch] = []
    for stretch in sorted(stretches, key=lambda one: (one.members, one.period)):
        if found and found[-1].members == stretch.members and stretch.period.start <= found[-1].period.end + DAY:
            found[-1] = Stretch(spanning([found[-1], stretch]), stretch.members)
        else:
            found.append(stretch)
    return found


def are_alike(stretches: Sequence[Stretch]) -> bool:
    """Whether the same members have targets for every day from the first to the last."""
    return len(_joined(stretches)) == 1
