"""The rows that `every` adds: periods and members that have no data."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from sqlglot import exp

from analyst.errors import BadCall
from analyst.language.compiler.lengths import is_about_days
from analyst.language.compiler.rows import Rows
from analyst.language.compiler.scans import periods_step
from analyst.language.compiler.scopes import Scope, extent, key_column, most_combinations, period_count
from analyst.language.compiler.work import Work, join, require_small, select_from
from analyst.language.tree import And, Condition, Contains, Dimension, In, Key, Members, Node, Not, Or, Time
from analyst.semantic import expressions as sql
from analyst.semantic.formulas import column
from analyst.semantic.model import SemanticModel
from analyst.semantic.query import MONTH_OF_YEAR, WEEKDAY

BUYERS = ("customer", "reseller")

# From the step with a query's rows so far, and that with the rows around it, to the keys of all that there should be.
Fill = Callable[[str, str], exp.Select]


@dataclass(frozen=True)
class Filler:
    work: Work
    scope: Scope
    asked: Sequence[Key]  # the query's own keys, as they were written
    outer: Sequence[Key]  # those of the queries around it
    facts: Sequence[str]
    starts_with_data: bool  # a member's series begins with its first rows, before which it did not exist

    @property
    def is_needed(self) -> bool:
        return bool(self.fills())

    @property
    def dimensions(self) -> list[str]:
        """Those whose members it adds."""
        names = [key.name for key in self.asked if isinstance(key, Dimension) and key.every]
        return [name for name in names if name not in map(self.work.model.key_of, names)]

    def fills(self) -> list[Fill]:
        found: list[Fill] = [partial(self._members, name) for name in self.dimensions]
        return [*found, self._periods] if any(isinstance(key, Time) and key.every for key in self.asked) else found

    def outer_fills(self) -> list[Fill]:
        """For the query around this one: with every product comes every category that has one."""
        around = replace(self, scope=replace(self.scope, keys=tuple(self.outer)), outer=())
        return [partial(around._members, name) for name in self.dimensions if around._universe(name)[1]]

    def _periods(self, step: str, around: str) -> exp.Select:
        """Monday's series has no Tuesdays, and a period that the conditions leave out is not a gap."""
        work, scope = self.work, self.scope
        days, cycles = extent(scope, self.facts, work.source), {WEEKDAY, MONTH_OF_YEAR} - work.model.dimensions.keys()
        keys = (*scope.timing.keys, *(key for key in scope.keys if isinstance(key, Dimension) and key.name in cycles))
        tests = tuple(part for part in scope.conditions if is_about_days(part, cycles))
        periods = periods_step(work, Scope(scope.fact, keys, tests), days)
        select = self._crossed(step, around, periods, keys, period_count(days, scope.grains[0]))
        if self.starts_with_data and (len(keys) < len(scope.keys) or scope.when.period is None):
            start = column(key_column(keys[0]))
            work.steps[select.args["from_"].name].select(sql.named(exp.Min(this=start), "first_start"), copy=False)
            select.where(exp.GTE(this=start.copy(), expression=column("first_start")), copy=False)
        return select

    def _universe(self, dimension: str) -> tuple[Rows, list[Dimension], list[Condition]]:
        """The table that lists a dimension's members, and the keys and conditions that describe them."""
        model = self.work.model
        if dimension not in model.dimensions:
            raise BadCall(f"every takes a dimension or a grain, and not {dimension}.")
        kin = describing(dimension, model) | {model.key_of(dimension) or dimension}
        about, entity = [part for part in self.scope.conditions if is_about(part, kin)], model.entity_with(dimension)
        if entity and not all(is_about(part, set(model.entity_dimensions(entity))) for part in about):
            entity = None  # only their rows say which of them are in Canada
        table = entity or model.fact_with([dimension], self.scope.fact)
        rows = Rows(self.work, table, model.dimensions[dimension].label, is_entity=bool(entity))
        keys = [key for key in self.scope.keys if isinstance(key, Dimension) and key.name in kin and rows.has(key.name)]
        return rows, keys, about

    def _members(self, dimension: str, step: str, around: str) -> exp.Select:
        work, (rows, keys, about) = self.work, self._universe(dimension)
        tests = [rows.passes(part) for part in about]
        named = [sql.is_present(rows.member(key.name)) for key in keys if key in self.scope.named_only]
        columns = [sql.named(rows.member(key.name), key.name) for key in keys]
        select = rows.select(columns, [*tests, *named, sql.is_present(rows.member(dimension))]).distinct(copy=False)
        return self._crossed(step, around, work.step("members", select), keys, work.source.member_count(dimension))

    def _crossed(self, step: str, around: str, universe: str, keys: Sequence[Key], size: int) -> exp.Select:
        """Each row of `universe`, for each combination of the other keys that has rows."""
        others = [key for key in self.scope.keys if key not in keys]
        columns = [column(key_column(key)) for key in self.scope.keys]
        if not others and not (self.starts_with_data and self.scope.when.period is None and self.scope.grain):
            return select_from(universe, columns)
        require_small(size * most_combinations(others, self.facts or [self.scope.fact], self.work.source))
        # Each outer row has all of them, with or without data. Keys of the query's own count inside that row alone.
        has_own = not others or any(key not in self.outer for key in others)
        pinned = [key_column(key) for key in keys if key in self.outer and has_own]
        grouped = [*(column(key_column(key)) for key in others), *(sql.named(column(n), f"{n}_outer") for n in pinned)]
        groups = sql.group_by_first(select_from(step if has_own else around, grouped), len(grouped))
        matches = (exp.NullSafeEQ(this=column(name), expression=column(f"{name}_outer")) for name in pinned)
        return join(self.work.over("groups", groups, columns), universe, sql.all_of(matches))


def describing(dimension: str, model: SemanticModel) -> set[str]:
    """The dimensions that say which of its members are meant, and not which of their rows count.

    "Resellers in Canada" are some of the resellers, but any product or salesperson may or may not have sold there.
    """
    entity = model.entity_with(dimension)
    listed = set(model.entity_dimensions(entity) if entity else ())
    goods = {"product", *model.ancestors("product")} if "product" in model.dimensions else set()
    goods |= set(model.entity_dimensions("product") if "product" in model.entities else ())
    if dimension in BUYERS:
        return model.dimensions.keys() - goods
    return listed | (goods if dimension in goods else {dimension, *model.ancestors(dimension)})


def is_about(condition: Node, dimensions: set[str]) -> bool:
    if isinstance(condition, (And, Or, Not)):
        return all(is_about(part, dimensions) for part in condition.children())
    if isinstance(condition, In):
        return isinstance(condition.key, Dimension) and condition.key.name in dimensions
    return isinstance(condition, (Members, Contains)) and condition.dimension in dimensions
