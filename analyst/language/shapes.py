"""The table that a bound query gives: its keys and columns by name. A column carries its measure, and from that
come its label, its unit and its direction."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from analyst.language.compiler import Compiled, compile_as_rows, compile_query, compile_with_total
from analyst.language.compiler.queries import shown_names
from analyst.language.compiler.work import Source, unused
from analyst.language.expansion import Expansion, with_ids
from analyst.language.functions import FORMS, comparison
from analyst.language.measures import DATE, adds_up, unit_of
from analyst.language.tree import (
    Arithmetic,
    Constant,
    Function,
    Key,
    Measure,
    N,
    Name,
    Node,
    Query,
    Scoped,
    Shift,
    Time,
    Top,
    measures_of,
    plain,
)
from analyst.semantic.formatting import CellUnit
from analyst.semantic.model import SemanticModel
from analyst.semantic.periods import Grain, shortest_first

COMPARED_COLUMNS = ("metric", "before", "after", "change", "change_pct")
PLACINGS = ("rank", "average", "pareto", "score")
MAX_NAME_LENGTH = 50  # PostgreSQL cuts a name at 63 bytes


@dataclass(frozen=True)
class Subject:
    """A figure that was asked for, with the earlier period that it is set against, if any."""

    measure: Measure
    shift: Shift | None = None


@dataclass(frozen=True)
class Shape:
    query: Query
    model: SemanticModel

    @cached_property
    def subjects(self) -> tuple[Subject, ...]:
        found = (subject for measure in self.query.columns for subject in self._subjects_of(measure))
        return tuple(dict.fromkeys(found))

    @cached_property
    def columns(self) -> dict[str, Measure]:
        """What was asked for, what its stages look at, and the figures that those are made from."""
        asked = [part for subject in self.subjects for part in self._shown(subject)]
        tested = [part for measure in measures_of(self.query) for part in self._with_parts(measure)]
        found: dict[str, Measure] = {}
        for measure in dict.fromkeys((*asked, *tested)):
            found[unused(column_name(measure)[:MAX_NAME_LENGTH], {*found, *self.keys})] = measure
        return found

    @cached_property
    def names(self) -> dict[Measure, str]:
        return {measure: name for name, measure in self.columns.items()}

    @cached_property
    def keys(self) -> dict[str, Key]:
        written = with_ids(self.query.by, self.model)
        names = shown_names([plain(self.expanded(key)) for key in written])
        return dict(zip(names.values(), written, strict=False))

    @cached_property
    def grain(self) -> Grain | None:
        return next(iter(shortest_first(key.grain for key in self.query.by if isinstance(key, Time))), None)

    @cached_property
    def ranking(self) -> Top | None:
        return next((stage for stage in reversed(self.query.then) if isinstance(stage, Top)), None)

    @cached_property
    def lead(self) -> str:
        """The column that the words and the chart are about."""
        if self.ranking and isinstance(self.ranking.by, Node):
            return self.names[self.ranking.by]
        first = self.subjects[0].measure
        placed = first.arguments[0] if isinstance(first, Function) and first.name in PLACINGS else first
        return self.names.get(placed) or self.names[first]

    def expanded(self, node: N) -> N:
        found: N = Expansion(self.model, self.query.where, self.query.period).expanded(node)
        return found

    def unit(self, measure: Measure) -> CellUnit:
        return unit_of(self.expanded(measure), self.model)

    def adds_up(self, measure: Measure) -> bool:
        """Whether its figures for these rows add up to its figure for them all."""
        if isinstance(measure, Function) and measure.name in ("earlier", "change"):
            return self.adds_up(measure.arguments[0])
        return adds_up(self.expanded(measure), self.model, over_time=self.grain is not None)

    def check(self) -> None:
        """Raises BadCall if a column has no meaning, such as the share of a rate."""
        for measure in self.columns.values():
            self.unit(measure)

    def compiled(self, source: Source) -> Compiled:
        return compile_query(self._whole, list(self.columns), self.lead, source)

    def compiled_with_total(self, source: Source, totals: Mapping[str, Measure], label: str) -> Compiled:
        expanded = {name: self.expanded(measure) for name, measure in totals.items()}
        return compile_with_total(self._whole, list(self.columns), self.lead, source, expanded, label)

    def compiled_as_rows(self, source: Source, labels: Sequence[str]) -> Compiled:
        rows = dict(zip(labels, self.compared_rows, strict=True))
        return compile_as_rows(self._whole, list(self.columns), source, COMPARED_COLUMNS, rows)

    @cached_property
    def compared_rows(self) -> list[list[str | None]]:
        """A comparison with no keys is shown a figure to a row: these are each row's columns. Otherwise empty."""
        rows = [[self.names.get(part) for part in comparison(one.measure, one.shift)] for one in self.subjects]
        is_all = {name for row in rows for name in row} >= self.columns.keys()
        return rows if is_all and not self.keys and all(subject.shift for subject in self.subjects) else []

    @cached_property
    def _whole(self) -> Query:
        found: Query = Expansion(self.model).expanded(replace(self.query, columns=tuple(self.columns.values())))
        return found

    def _subjects_of(self, measure: Measure) -> Iterator[Subject]:
        if isinstance(measure, Function) and measure.name in ("change", "growth"):
            yield Subject(*measure.arguments)
        elif self.query.against and not is_compared(measure) and self.unit(measure) != DATE:
            yield from (Subject(measure, shift) for shift in self.query.against)
        else:
            yield Subject(measure)

    def _shown(self, subject: Subject) -> Sequence[Measure]:
        if subject.shift is None:
            return self._with_parts(subject.measure)
        parts = comparison(subject.measure, subject.shift)
        return parts[:-1] if self.unit(subject.measure) in ("percent", "points") else parts

    def _with_parts(self, measure: Measure) -> Sequence[Measure]:
        if isinstance(measure, Function) and measure.name in ("change", "growth"):
            return (*self._shown(Subject(*measure.arguments)), measure)
        is_compared_share = self.query.against and measure in self.query.columns and not is_compared(measure)
        if isinstance(measure, Function) and (shown_with := FORMS[measure.name].shown_with) and not is_compared_share:
            return shown_with(*measure.arguments)
        return (measure,)


def compile_columns(query: Query, columns: Mapping[str, Measure], source: Source) -> Compiled:
    """A query's keys and just these columns. Unless it ranks, its rows run from the largest of the first."""
    whole = Expansion(source.model).expanded(replace(query, columns=tuple(columns.values())))
    return compile_query(whole, list(columns), next(iter(columns)), source)


def is_compared(measure: Node) -> bool:
    """Whether it is an earlier figure, or is set against one, already."""
    if isinstance(measure, Function):
        return "shift" in FORMS[measure.name].kinds or (measure.name == "overall" and is_compared(measure.arguments[0]))
    return isinstance(measure, (Arithmetic, Scoped)) and any(map(is_compared, measure.children()))


def column_name(node: object) -> str:
    """For programs and for SQL. Nothing reads a meaning back from it.

    >>> from analyst.language.parser import parse_measure
    >>> [column_name(parse_measure(text)) for text in ("growth(revenue)", "freight / orders", "median(units by day)")]
    ['revenue_change_pct', 'freight_per_orders', 'median_units']
    """
    match node:
        case Name(name):
            return name
        case Query(columns):
            return column_name(columns[0]) if columns else ""
        case Scoped(measure, None, period) if period:
            return f"{column_name(measure)}_" + (
                "all_time" if period.start.year == 1 else re.sub(r"\W+", "_", period.code.lower())
            )
        case Scoped(measure):
            return f"{column_name(measure)}_slice"
        case Arithmetic(measure, _, Constant()) | Arithmetic(Constant(), _, measure):
            return f"{column_name(measure).removesuffix('_scaled')}_scaled"
        case Arithmetic(left, operator, right):
            link = {"+": "plus", "-": "less", "*": "times", "/": "per"}[operator]
            return f"{column_name(left)}_{link}_{column_name(right)}"
        case Function(name, arguments):
            return (FORMS[name].column or f"{{0}}_{name}").format(*map(column_name, arguments))
    return "number"
