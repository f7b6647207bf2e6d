"""A data set: a semantic model and the engine that holds its tables. Immutable, so visitors can share one."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from datetime import date, timedelta
from functools import wraps
from itertools import product
from typing import Any, Concatenate, ParamSpec, TypeVar

from sqlglot import exp

from analyst.datasets.profiles import recall
from analyst.datasets.side.tables import Kind, Matched
from analyst.engines.base import Engine, Result
from analyst.errors import BadData, NotInData
from analyst.language.flat import nested
from analyst.language.shapes import Shape
from analyst.semantic import expressions as sql
from analyst.semantic.calendar import Calendar
from analyst.semantic.formulas import column, formula, identifier
from analyst.semantic.model import SemanticModel
from analyst.semantic.periods import Period
from analyst.semantic.query import CYCLES, WEEKDAYS, Query

P = ParamSpec("P")
T = TypeVar("T")
S = TypeVar("S", bound=exp.Query)

PLANTED_LABEL = "PLANTED, not the real data"  # the note of a copy that has been altered on purpose
PLANNED_AFTER = timedelta(days=92)
_UNKNOWN: Any = object()


def per_dataset(compute: Callable[Concatenate["Dataset", P], T]) -> Callable[Concatenate["Dataset", P], T]:
    """Remember what is worked out about a data set, for as long as that data set lives."""

    @wraps(compute)
    def remembered(dataset: "Dataset", /, *args: P.args, **kwargs: P.kwargs) -> T:
        key = (compute, args, tuple(kwargs.items()))
        # One look-up, because a warehouse may empty the memory from another thread.
        found: T = dataset.memory.get(key, _UNKNOWN)
        if found is _UNKNOWN:
            found = dataset.memory[key] = compute(dataset, *args, **kwargs)
        return found

    return remembered


@dataclass(frozen=True, eq=False)
class Dataset:
    model: SemanticModel
    engine: Engine
    # SELECTs that stand in for tables, by table name: a private, altered view that never touches the stored data.
    overlays: Mapping[str, exp.Select] = field(default_factory=dict)
    side_tables: Mapping[str, Matched] = field(default_factory=dict)
    unattached: "Dataset | None" = None  # as it was before side tables added to it
    set_aside: Mapping[str, str] = field(default_factory=dict)  # by its key, why a side table no longer fits
    notes: tuple[str, ...] = ()  # said with every answer, such as what an import left out
    memory: dict[Any, Any] = field(default_factory=dict, init=False, repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "model", self.model.with_order_dimension())

    @property
    def own_model(self) -> SemanticModel:
        """The one to export or correct."""
        return (self.unattached or self).model

    @property
    def comparable(self) -> list[Kind]:
        """What its figures can be set against."""
        held: dict[Kind, object] = {"competitors": self.side_tables.get("competitors"), "targets": self.model.targets}
        return [kind for kind, found in held.items() if found]

    def to_sql(self, select: exp.Query) -> str:
        """The text to run. It uses up `select`, since copying a tree costs as much as a small query."""
        return self.overlaid(select).sql(self.engine.dialect, copy=False, pretty=True)

    def overlaid(self, select: S) -> S:
        for table in list(select.find_all(exp.Table)) if self.overlays else ():
            if overlay := self._overlay_of(table):
                table.replace(overlay.subquery(identifier(table.alias_or_name)))
        return select

    def _overlay_of(self, table: exp.Table) -> exp.Select | None:
        return self.overlays.get(".".join(part.name for part in table.parts))

    def profile(self, select: exp.Query) -> Result:
        """Run a query about the data set itself. The figures of an answer go through a `Reader`, which logs them."""
        is_overlaid = any(map(self._overlay_of, select.find_all(exp.Table)))
        text = self.to_sql(select)
        return self.engine.run(text) if is_overlaid else recall(self.engine, text)

    @per_dataset
    def span(self, fact: str) -> Period:
        """The days that a fact table covers."""
        end, day = self.model.facts[fact].end, sql.bucket(self.model, fact, "day")
        days = [exp.Min(this=day), exp.Max(this=column(end) if end else day.copy())]
        [(first, last)] = self.profile(exp.select(*days).from_(sql.table(self.model, fact))).rows
        if first is None:
            raise BadData(f"The table {self.model.facts[fact].table} has no dated rows.")
        ends = (self._last_end(fact, metric.until) for metric in self.model.metrics.values() if metric.fact == fact)
        # Ends long after the last start are planned ones, and say nothing of when the data was taken.
        last = max([last, *(day for day in ends if day and day <= min(last + PLANNED_AFTER, date.today()))])
        return Period(first, last if end else Period.containing(last, self.model.facts[fact].resolution).end)

    @per_dataset
    def periods(self, fact: str) -> tuple[Period, ...]:
        """Those that a fact's rows stand for, where it has a column of last days."""
        if not (end := self.model.facts[fact].end):
            return ()
        select = exp.select(sql.bucket(self.model, fact, "day"), column(end)).distinct()
        return tuple(sorted(Period(*days) for days in self.profile(select.from_(sql.table(self.model, fact))).rows))

    def require_whole_rows(self, fact: str, periods: Iterable[Period]) -> None:
        """A fiscal quarter's budget is not a calendar quarter's, and is never shared out."""
        for period, own in product(periods, self.periods(fact)):
            is_to_date = own.start >= period.start and period.end == self.calendar().anchor
            is_week = own.days <= len(WEEKDAYS) <= period.days  # weeks never line up with months
            if own.overlap(period) not in (None, own) and not (is_to_date or is_week):
                rows = self.model.facts[fact].label
                raise NotInData(f"figures for {period.label}", f"One of its {rows} is for {own.label} as a whole.")

    @per_dataset
    def _last_end(self, fact: str, until: str | None) -> date | None:
        select = until and exp.select(exp.Max(this=sql.start_of(column(until), "day"))).from_(
            sql.table(self.model, fact)
        )
        return self.profile(select).rows[0][0] if select else None

    @per_dataset
    def days(self, fact: str) -> tuple[date, ...]:
        """Those on which a fact has rows, in order."""
        select = exp.select(sql.bucket(self.model, fact, "day")).distinct().from_(sql.table(self.model, fact))
        return tuple(sorted(day for (day,) in self.profile(select).rows if day))

    @per_dataset
    def row_count(self, fact: str) -> int:
        [(count,)] = self.profile(exp.select(exp.Count(this=exp.Star())).from_(sql.table(self.model, fact))).rows
        return int(count)

    @per_dataset
    def member_count(self, dimension: str) -> int:
        fact = self.model.fact_with([dimension])
        members = sql.count_distinct(sql.member(self.model, fact, self.model.key_of(dimension) or dimension))
        [(count,)] = self.profile(exp.select(members).from_(sql.table(self.model, fact))).rows
        return int(count) + 1  # and the blank one

    @per_dataset
    def has_times(self) -> bool:
        """Whether the main table's dates have times of day."""
        dates, days = (
            column(self.model.facts[self.model.main_fact].date),
            sql.bucket(self.model, self.model.main_fact, "day"),
        )
        select = exp.select("1").from_(sql.table(self.model, self.model.main_fact)).where(dates.neq(days)).limit(1)
        return bool(self.profile(select).rows)

    def compile(self, query: Query) -> exp.Select:
        """A bound flat query as it stands, with no period brought into line with another."""
        return Shape(nested(query, self.model), self.model).compiled(self).select

    def calendar(self, fact: str | None = None) -> Calendar:
        """Relative words use the main table's calendar. Another fact's says what that fact covers."""
        return Calendar(self.span(fact or self.model.main_fact), self.model.fiscal_year_start)

    @per_dataset
    def members(self, dimension: str) -> tuple[str, ...]:
        """A dimension's members in every table that has it, sorted, without the blank one."""
        if dimension not in self.model.dimensions:
            return CYCLES[dimension]
        found: set[str] = set()
        for fact in self.model.dimensions[dimension].facts:
            select = exp.select(sql.member(self.model, fact, dimension)).distinct().from_(sql.table(self.model, fact))
            found.update(str(name) for (name,) in self.profile(select).rows if name is not None)
        return tuple(sorted(found))

    @per_dataset
    def listed_members(self, dimension: str) -> tuple[str, ...]:
        """Those that an entity's table has, with rows or without."""
        if not (entity := self.model.entity_with(dimension)):
            return ()
        names = formula(self.model.dimensions[dimension].column)
        select = exp.select(names).distinct().from_(sql.named_table(self.model.entities[entity].table))
        return tuple(sorted(str(name) for (name,) in self.profile(select).rows if name is not None))
