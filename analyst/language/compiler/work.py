"""What one compilation shares: the data's outline, the steps of its SELECT, and a record of what it reads."""

from collections.abc import Callable, Container, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date
from itertools import count
from typing import Protocol

from sqlglot import exp

from analyst.errors import Refused
from analyst.language.tree import Query
from analyst.semantic.calendar import Calendar
from analyst.semantic.formulas import identifier
from analyst.semantic.model import SemanticModel
from analyst.semantic.periods import Period

MAX_STEPS = 60
MAX_JOINED_ROWS = 50_000_000
VALUE = "value"  # the column of an inner query's one figure


class Source(Protocol):
    """What must be known about the data before its SQL can be written."""

    @property
    def model(self) -> SemanticModel: ...

    def span(self, fact: str) -> Period: ...

    def calendar(self, fact: str | None = None) -> Calendar: ...

    def days(self, fact: str) -> Sequence[date]: ...

    def row_count(self, fact: str) -> int: ...

    def member_count(self, dimension: str) -> int: ...


@dataclass(frozen=True)
class Read:
    """The days of a fact that some figure needs."""

    fact: str
    period: Period | None
    is_series: bool  # its periods that the fact does not cover are left blank


@dataclass
class Work:
    source: Source
    alone: Callable[["Work", Query], exp.Select]  # compiles a set's query, whose sets may have sets
    steps: dict[str, exp.Query] = field(default_factory=dict)
    reads: dict[Read, None] = field(default_factory=dict)
    _made: dict[Hashable, str] = field(default_factory=dict)

    @property
    def model(self) -> SemanticModel:
        return self.source.model

    def step(self, name: str, select: exp.Query) -> str:
        """Add a CTE. Returns the name that it got."""
        if len(self.steps) >= MAX_STEPS:
            raise Refused(f"That query needs over {MAX_STEPS} steps.", "Ask for fewer figures, or nest them less.")
        tables = [fact.table for fact in self.model.facts.values()] + [e.table for e in self.model.entities.values()]
        name = unused(name, {*self.steps, *map(str.lower, tables)})
        self.steps[name] = select
        return name

    def once(self, key: Hashable, make: Callable[[], str]) -> str:
        """The step that `make` adds, unless it has been added under this key."""
        if key not in self._made:
            self._made[key] = make()
        return self._made[key]

    def over(self, name: str, inner: exp.Query, columns: Iterable[exp.Expr]) -> exp.Select:
        return select_from(self.step(name, inner), columns)

    def finished(self, select: exp.Select) -> exp.Select:
        ctes = [exp.CTE(this=step, alias=exp.TableAlias(this=identifier(name))) for name, step in self.steps.items()]
        if ctes:
            select.set("with_", exp.With(expressions=ctes))
        return select


def select_from(step: str, columns: Iterable[exp.Expr]) -> exp.Select:
    return exp.Select(expressions=list(columns), from_=exp.From(this=table(step)))


def table(step: str) -> exp.Table:
    return exp.Table(this=identifier(step))


def column_in(step: str, name: str) -> exp.Column:
    return exp.Column(this=identifier(name), table=identifier(step))


def join(select: exp.Select, step: str, on: exp.Expr | None, side: str | None = None) -> exp.Select:
    select.append(
        "joins", exp.Join(this=table(step), on=on, side=side) if on else exp.Join(this=table(step), kind="CROSS")
    )
    return select


def unused(name: str, taken: Container[str]) -> str:
    return next(found for n in count(1) if (found := name if n == 1 else f"{name}_{n}") not in taken)


def require_small(rows: float) -> None:
    if rows > MAX_JOINED_ROWS:
        raise Refused(
            f"That query would have to join about {rows:,.0f} rows, and the limit is {MAX_JOINED_ROWS:,}.",
            "Use a longer grain, a shorter period or a broader split.",
        )
