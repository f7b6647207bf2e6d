"""Where a measure stands: the keys of its row, the conditions on it and its days."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from math import prod

from sqlglot import exp

from analyst.errors import BadCall
from analyst.language.compiler.timeframes import Timeframe
from analyst.language.compiler.work import Source
from analyst.language.measures import timed_dimensions
from analyst.language.tree import (
    ALL_TIME,
    And,
    Bands,
    Cohort,
    Condition,
    Dimension,
    Key,
    Labels,
    Node,
    Not,
    Or,
    Scoped,
    Shifted,
    Time,
    conjuncts,
)
from analyst.semantic import expressions as sql
from analyst.semantic.calendar import Calendar
from analyst.semantic.formulas import column
from analyst.semantic.model import SemanticModel
from analyst.semantic.periods import Grain, Period, shortest_first
from analyst.semantic.query import CYCLES, MONTH_OF_YEAR, WEEKDAY


@dataclass(frozen=True)
class Scope:
    fact: str  # the table that `rows` and the dates are of
    keys: tuple[Key, ...] = ()
    conditions: tuple[Condition, ...] = ()
    when: Timeframe = field(default_factory=Timeframe)
    named_only: frozenset[Key] = frozenset()  # the keys whose blank member is left out
    makes_rows: bool = True  # whether a row exists for whatever has data here
    is_shifted: bool = False
    suffix: str = field(default="", compare=False)  # tells its figures apart in the SQL

    @property
    def grains(self) -> tuple[Grain, ...]:
        """Those of its time keys, finest first."""
        return shortest_first(key.grain for key in self.keys if isinstance(key, Time))

    @property
    def grain(self) -> Grain | None:
        return next(iter(self.grains), None)

    @property
    def timing(self) -> "Scope":
        """Only what says which days its figures are for."""
        return Scope(self.fact, tuple(map(Time, self.grains)), when=self.when)

    def narrowed(self, node: Scoped, model: SemanticModel) -> "Scope":
        scope = self._for_all_time(model) if node.period == ALL_TIME else self
        conditions = tuple(dict.fromkeys((*scope.conditions, *conjuncts(node.where))))
        scope = replace(scope, conditions=conditions, suffix=self.suffix + ("_slice" if node.where else "_then"))
        if node.period is None:
            return scope
        if node.period != ALL_TIME and self.is_shifted:
            raise BadCall("A figure with its own period cannot be moved to an earlier one.", "Write both periods out.")
        keys = tuple(key for key in scope.keys if not isinstance(key, Time))
        period = None if node.period == ALL_TIME else node.period
        makes_rows = self.makes_rows and period is not None
        return replace(scope, keys=keys, when=Timeframe(period), makes_rows=makes_rows, is_shifted=False)

    def shifted(self, node: Shifted, calendar: Calendar) -> "Scope":
        if self.is_shifted and isinstance(node.to, Period):
            raise BadCall("A comparison cannot itself be compared with an earlier one.", "Write both periods out.")
        when = self.when.shifted(node, self.grain, calendar)
        return replace(self, when=when, is_shifted=True, suffix=f"{self.suffix}_before")

    def require_same_cycle(self, node: Shifted, model: SemanticModel) -> None:
        """The day before a Tuesday is no Tuesday, so it would get a row of its own."""
        cycles = {key_name(key) for key in self.keys if is_cycle(key, model)}
        moves_month = self.grain and not self.grain.endswith("year") and node.to != "year_earlier"
        moved = {WEEKDAY: self.grain == "day", MONTH_OF_YEAR: moves_month}
        if clashing := [name for name in cycles if moved.get(name)]:
            hint = f"Leave {min(clashing)} out of the keys."
            raise BadCall(f"A series by {self.grain} and {min(clashing)} cannot be set against an earlier one.", hint)

    def only(self, keys: Iterable[Key], calendar: Calendar) -> "Scope":
        """Over all of its other keys."""
        scope = replace(self, keys=tuple(keys), makes_rows=False, suffix=f"{self.suffix}_overall")
        if scope.grain or not self.grain:
            return scope
        return replace(scope, when=Timeframe(self.when.days_read(self.grain, calendar)))

    def _for_all_time(self, model: SemanticModel) -> "Scope":
        """Being new in the period may have picked a row's customer, and does not then pick among their other days."""
        split = {key.name for key in self.keys if isinstance(key, Dimension)}
        timed = [part for part in (*self.keys, *self.conditions) if timed_dimensions(part, model)]
        picking = [part for part in timed if _dimensions_tested(part) <= split]
        if picking != timed and (self.when.period or self.grain):
            raise BadCall("Over all time, new and has need a period of their own.", "Write new(customer, 2024).")
        keys = tuple(key for key in self.keys if key not in picking)
        return replace(self, keys=keys, conditions=tuple(part for part in self.conditions if part not in picking))


def _dimensions_tested(node: Node) -> set[str]:
    if isinstance(node, (And, Or, Not, Labels)):
        return {name for part in node.children() for name in _dimensions_tested(part)}
    return {getattr(node, "dimension", "")}


def apart_in_time(scope: Scope, calendar: Calendar) -> tuple[Scope, list[exp.Expr]]:
    """For an inner query with time keys of its own: where to ask it, and the scope's keys from that query's, if other.

    Moving an earlier month's rows forward would run its days together and break up its weeks. So it is asked in its
    own time, and its results are moved.
    """
    when, grain = scope.when, scope.grain
    if when.reach:
        raise BadCall("A running, trailing or to-date series cannot hold another split by time.")
    if not when.moves or grain is None or grain == "day":
        return scope, []
    periods = calendar.buckets(when.shown(calendar), grain)
    earlier = [when.moved_back(period, calendar) for period in periods]
    are_nested = all(period.end in calendar.containing(period.start, one) for period in periods for one in scope.grains)
    if not are_nested or any(calendar.containing(period.start, grain) != period for period in earlier):
        raise BadCall("Those periods do not line up with the earlier ones.", "Ask for each side by itself.")
    start = when.forward_in_sql(column(key_column(Time(grain))))
    keys = [
        sql.named(sql.start_of(start.copy(), key.grain, calendar.fiscal_start), key_column(key))
        if isinstance(key, Time)
        else column(key_column(key))
        for key in scope.keys
    ]
    return replace(scope, when=Timeframe(when.days_read(grain, calendar))), keys


def key_name(key: Key) -> str:
    """What `within` calls it."""
    if isinstance(key, Cohort):
        return "age" if key.is_age else "cohort"
    return key.grain if isinstance(key, Time) else key.name


def key_column(key: Key) -> str:
    return f"{key.grain}_start" if isinstance(key, Time) else key_name(key)


def natural_order(key: Key, model: SemanticModel) -> tuple[str, ...]:
    """The members of a key that are not in the order of their spelling."""
    if isinstance(key, (Bands, Labels)):
        labels = tuple(dict.fromkeys(key.labels))
        return labels[::-1] if key.name == "segment" else labels
    return CYCLES[key.name] if is_cycle(key, model) and isinstance(key, Dimension) else ()


def is_cycle(key: Key, model: SemanticModel) -> bool:
    return isinstance(key, Dimension) and key.name in CYCLES and key.name not in model.dimensions


def extent(scope: Scope, facts: Iterable[str], source: Source) -> Period:
    """The days of a series that any of its facts covers."""
    spans = [source.span(fact) for fact in [*facts] or [scope.fact]]
    reach = Period(min(span.start for span in spans), max(span.end for span in spans))
    return (scope.when.period and (scope.when.period.overlap(reach) or scope.when.period)) or reach


def most_combinations(keys: Iterable[Key], facts: Iterable[str], source: Source) -> int:
    """An upper bound, for refusing a join before it runs."""
    model, rows = source.model, sum(map(source.row_count, set(facts)))
    split = [key for key in keys if not (isinstance(key, Dimension) and key.name in model.key_dimensions)]
    return min(rows, prod(_most_members(key, source) for key in split))


def period_count(period: Period, grain: Grain) -> int:
    return period.days // Period.containing(period.start, grain).days + 1


def _most_members(key: Key, source: Source) -> int:
    if isinstance(key, (Time, Cohort)):
        return period_count(source.calendar().span, key.grain)
    return len(natural_order(key, source.model)) or source.member_count(key_name(key))
