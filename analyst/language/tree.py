"""The nodes of a query. All are immutable values, so equal parts of a query are worked out once.

Text is parsed into the written nodes. A `Function` among them expands to the others, which only the compiler sees.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import date
from typing import Any, Literal, TypeAlias, TypeVar

from analyst.semantic.periods import Grain, Period

N = TypeVar("N")

ALL_TIME = Period(date.min, date.max)  # as a part's own period, in place of the query's
Shift: TypeAlias = Period | Literal["previous", "year_earlier"]


@dataclass(frozen=True)
class Node:
    def children(self) -> Iterator["Node"]:
        return _nodes_in(vars(self).values())

    def walk(self) -> Iterator["Node"]:
        yield self
        for child in self.children():
            yield from child.walk()


@dataclass(frozen=True)
class Function(Node):
    """A short form: a measure, a key or a condition, by its entry in `functions.FORMS`."""

    name: str
    arguments: tuple[Any, ...]


@dataclass(frozen=True)
class Name(Node):
    """A metric or an attribute."""

    name: str


@dataclass(frozen=True)
class Constant(Node):
    value: float | date


@dataclass(frozen=True)
class Scoped(Node):
    """A measure under a further condition, or over its own period in place of the query's."""

    measure: "Measure"
    where: "Condition | None" = None
    period: Period | None = None


@dataclass(frozen=True)
class Arithmetic(Node):
    """Besides + - * /, expansions use % (as a percentage of), ^ (power) and ~ (as a percentage of the size of)."""

    left: "Measure"
    operator: str
    right: "Measure"


@dataclass(frozen=True)
class Tally(Node):
    """What any table has. With no fact, it is of the table that the query is about."""

    kind: Literal["rows", "first_date", "last_date"]
    fact: str = ""


@dataclass(frozen=True)
class Length(Node):
    """How many days, months and so on a row's period has."""

    unit: Grain


@dataclass(frozen=True)
class Shifted(Node):
    measure: "Measure"
    to: Shift
    is_whole: bool = False  # all of the earlier period, even where the later one is not over


@dataclass(frozen=True)
class Overall(Node):
    """A measure over all of a query's keys but those named."""

    measure: "Measure"
    within: tuple[str, ...] = ()


@dataclass(frozen=True)
class Along(Node):
    """A measure over a stretch that ends with each row's period. `moving` is the mean of the last few rows instead."""

    measure: "Measure"
    kind: Literal["running", "to_date", "trailing", "moving"]
    count: int = 1
    unit: Grain = "year"


@dataclass(frozen=True)
class AmongRows(Node):
    """How a row's figure stands among those of the other rows."""

    kind: Literal["rank", "average", "total", "pareto", "score"]
    measure: "Measure"
    within: tuple[str, ...] = ()


@dataclass(frozen=True)
class Aggregate(Node):
    """One figure from the rows of a query that is asked inside each row of this one."""

    kind: Literal["sum", "count", "mean", "min", "max", "percentile"]
    query: "Query"
    percentile: float = 50


@dataclass(frozen=True)
class Members(Node):
    dimension: str
    members: tuple[str, ...]


@dataclass(frozen=True)
class Contains(Node):
    dimension: str
    text: str


@dataclass(frozen=True)
class Dates(Node):
    period: Period


@dataclass(frozen=True)
class In(Node):
    """The rows whose key is among a query's rows. That query is asked once, for the period of this one."""

    key: "Dimension | Time"
    query: "Query"


@dataclass(frozen=True)
class Has(Node):
    """The rows of those members that have any row which passes, on the days that the figure is for."""

    dimension: str
    where: "Condition"
    period: Period | None = None


@dataclass(frozen=True)
class New(Node):
    """The rows of those members whose first row is in this period or, with none, in the result row's."""

    dimension: str
    period: Period | None = None


@dataclass(frozen=True)
class Compare(Node):
    left: "Measure"
    operator: str
    right: "Measure"


@dataclass(frozen=True)
class And(Node):
    parts: tuple["Condition", ...]


@dataclass(frozen=True)
class Or(Node):
    parts: tuple["Condition", ...]


@dataclass(frozen=True)
class Not(Node):
    part: "Condition"


@dataclass(frozen=True)
class Dimension(Node):
    name: str
    every: bool = False  # with the members that have no rows


@dataclass(frozen=True)
class Time(Node):
    grain: Grain
    every: bool = False  # with the periods that have no rows


@dataclass(frozen=True)
class Bands(Node):
    """Members by where the query's one figure for them falls. An edge belongs to the band above it."""

    name: str
    query: "Query"
    edges: tuple[float, ...]
    labels: tuple[str, ...]


@dataclass(frozen=True)
class Labels(Node):
    """Rows by the first condition that they pass. A last label with no condition takes the rest."""

    name: str
    conditions: tuple["Condition", ...]
    labels: tuple[str, ...]


@dataclass(frozen=True)
class Cohort(Node):
    """Members by the period of their first row or, as `is_age`, rows by the periods since."""

    dimension: str
    grain: Grain
    is_age: bool = False


@dataclass(frozen=True)
class Keep(Node):
    test: "Condition"


@dataclass(frozen=True)
class Top(Node):
    """Ranks the rows by a measure or by a key's name. With no limit it only sorts them."""

    by: "Measure | str | None" = None
    is_descending: bool | None = None  # by default, figures from the highest and keys from the first
    limit: float | None = None
    counts: Literal["rows", "percent_of_rows", "percent_of_total"] = "rows"  # what the limit is a number of
    within: tuple[str, ...] = ()


@dataclass(frozen=True)
class Query(Node):
    columns: tuple["Measure", ...] = ()
    by: tuple["Key", ...] = ()
    where: "Condition | None" = None
    period: Period | None = None
    against: tuple[Shift, ...] = ()
    then: tuple["Stage", ...] = ()
    has_total: bool = False
    whole: Period | None = None  # its period as it was asked, once a comparison has cut that to the days of both sides


Measure: TypeAlias = (
    Function
    | Name
    | Constant
    | Scoped
    | Arithmetic
    | Tally
    | Length
    | Shifted
    | Overall
    | Along
    | AmongRows
    | Aggregate
)
Condition: TypeAlias = Function | Members | Contains | Dates | In | Has | New | Compare | And | Or | Not
Key: TypeAlias = Function | Dimension | Time | Bands | Labels | Cohort
Stage: TypeAlias = Keep | Top


def rebuilt(node: N, change: Callable[[Any], Any]) -> N:
    """A copy in which each child has been through `change`."""
    return type(node)(*(_changed(value, change) for value in vars(node).values()))


def conjuncts(condition: Condition | None) -> tuple[Condition, ...]:
    if isinstance(condition, And):
        return tuple(found for part in condition.parts for found in conjuncts(part))
    return (condition,) if condition else ()


def all_of(*conditions: Condition | None) -> Condition | None:
    parts = tuple(dict.fromkeys(part for condition in conditions for part in conjuncts(condition)))
    return And(parts) if len(parts) > 1 else parts[0] if parts else None


def tested(stage: Stage) -> tuple[Measure, ...]:
    """The measures that a stage looks at."""
    if isinstance(stage, Top):
        return (stage.by,) if isinstance(stage.by, Node) else ()
    return tuple(side for side in _sides(stage.test) if not isinstance(side, Constant))


def measures_of(query: Query) -> tuple[Measure, ...]:
    return tuple(dict.fromkeys((*query.columns, *(measure for stage in query.then for measure in tested(stage)))))


def plain(key: Key) -> Key:
    """Without `every`, which says what rows there are and not what each one is."""
    return replace(key, every=False) if isinstance(key, (Dimension, Time)) and key.every else key


def with_every_period(query: Query) -> Query:
    return replace(query, by=tuple(Time(key.grain, True) if isinstance(key, Time) else key for key in query.by))


def _sides(test: Node) -> Iterator[Measure]:
    if isinstance(test, Compare):
        yield from (test.left, test.right)
    else:
        yield from (side for part in test.children() for side in _sides(part))


def _nodes_in(values: Iterable[object]) -> Iterator[Node]:
    for value in values:
        if isinstance(value, Node):
            yield value
        elif isinstance(value, tuple):
            yield from _nodes_in(value)


def _changed(value: Any, change: Callable[[Any], Any]) -> Any:
    if isinstance(value, tuple):
        return tuple(_changed(item, change) for item in value)
    return change(value) if isinstance(value, Node) else value
