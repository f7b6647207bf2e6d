"""The rows that `every` adds: periods and members that have no data."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from sqlglot import exp

from analyst.errors import BadCall
from analyst.language.compiler.rows import Rows
from analyst.language.compiler.scans import periods_step
from analyst.language.compiler.scopes import Scope, extent, key_column, most_combinations, period_count
from analyst.language.compiler.work import Work, join, require_small, select_from
from analyst.language.tree import And, Contains, Dimension, In, Key, Members, Node, Not, Or, Time
from analyst.semantic import expressions as sql
from analyst.semantic.formulas import column
from analyst.semantic.model import SemanticModel

BUYERS = ("customer", "reseller")


@dataclass(frozen=True)
class Filler:
    work: Work
    scope: Scope
    asked: Sequence[Key]  # the query's own keys, as they were written
    facts: Sequence[str]
    starts_with_data: bool  # a member's series begins with its first rows, before which it did not exist

    @property
    def is_needed(self) -> bool:
        return bool(self.fills())

    def fills(self) -> list[Callable[[str], exp.Select]]:
        """Each takes the step that holds the rows so far, and gives the keys of all that there should be."""
        every = [key for key in self.asked if isinstance(key, (Dimension, Time)) and key.every]
        names = [key.name for key in every if isinstance(key, Dimension)]
        ids = set(map(self.work.model.key_of, names))
        found: list[Callable[[str], exp.Select]] = [partial(self._members, name) for name in names if name not in ids]
        return [*found, self._periods] if len(every) > len(names) else found

    def _periods(self, step: str) -> exp.Select:
        work, scope = self.work, self.scope
        days, times = extent(scope, self.facts, work.source), [Time(grain) for grain in scope.grains]
        select = self._crossed(step, periods_step(work, scope.grains, days), times, period_count(days, times[0].grain))
        if self.starts_with_data and (len(times) < len(scope.keys) or scope.when.period is None):
            start = column(key_column(times[0]))
            work.steps[select.args["from_"].name].select(sql.named(exp.Min(this=start), "first_start"), copy=False)
            select.where(exp.GTE(this=start.copy(), expression=column("first_start")), copy=False)
        return select

    def _members(self, dimension: str, step: str) -> exp.Select:
        work, model = self.work, self.work.model
        if dimension not in model.dimensions:
            raise BadCall(f"every takes a dimension or a grain, and not {dimension}.")
        kin, entity = (
            describing(dimension, model) | {model.key_of(dimension) or dimension},
            model.entity_with(dimension),
        )
        about = [part for part in self.scope.conditions if _is_about(part, kin)]
        if entity and not all(_is_about(part, set(model.entity_dimensions(entity))) for part in about):
            entity = None  # only their rows say which of them are in Canada
        table = entity or model.fact_with([dimension], self.scope.fact)
        rows = Rows(work, table, model.dimensions[dimension].label, is_entity=bool(entity))
        keys = [key for key in self.scope.keys if isinstance(key, Dimension) and key.name in kin and rows.has(key.name)]
        tests = [rows.passes(part) for part in about]
        named = [sql.is_present(rows.member(key.name)) for key in keys if key in self.scope.named_only]
        columns = [sql.named(rows.member(key.name), key.name) for key in keys]
        select = rows.select(columns, [*tests, *named, sql.is_present(rows.member(dimension))]).distinct(copy=False)
        return self._crossed(step, work.step("members", select), keys, work.source.member_count(dimension))

    def _crossed(self, step: str, universe: str, keys: Sequence[Key], size: int) -> exp.Select:
        """Each row of `universe`, for each combination of the other keys that has rows."""
        others = [key for key in self.scope.keys if key not in keys]
        columns = [column(key_column(key)) for key in self.scope.keys]
        if not others and not (self.starts_with_data and self.scope.when.period is None and self.scope.grain):
            return select_from(universe, columns)
        require_small(size * most_combinations(others, self.facts or [self.scope.fact], self.work.source))
        groups = sql.group_by_first(select_from(step, [column(key_column(key)) for key in others]), len(others))
        return join(self.work.over("groups", groups, columns), universe, None)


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


def _is_about(condition: Node, dimensions: set[str]) -> bool:
    if isinstance(condition, (And, Or, Not)):
        return all(_is_about(part, dimensions) for part in condition.children())
    if isinstance(condition, In):
        return isinstance(condition.key, Dimension) and condition.key.name in dimensions
    return isinstance(condition, (Members, Contains)) and condition.dimension in dimensions
