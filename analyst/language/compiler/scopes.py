"""Where a measure stands: the keys of its row, the conditions on it and its days."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from math import prod

from analyst.errors import BadCall
from analyst.language.compiler.timeframes import Timeframe
from analyst.language.compiler.work import Source
from analyst.language.tree import ALL_TIME, Bands, Cohort, Condition, Dimension, Key, Labels, Scoped, Time, conjuncts
from analyst.semantic.model import SemanticModel
from analyst.semantic.periods import Grain, Period, shortest_first
from analyst.semantic.query import CYCLES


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

    def narrowed(self, node: Scoped) -> "Scope":
        conditions = tuple(dict.fromkeys((*self.conditions, *conjuncts(node.where))))
        scope = replace(self, conditions=conditions, suffix=self.suffix + ("_slice" if node.where else "_then"))
        if node.period is None:
            return scope
        if node.period != ALL_TIME and self.is_shifted:
            raise BadCall("A figure with its own period cannot be moved to an earlier one.", "Write both periods out.")
        keys = tuple(key for key in self.keys if not isinstance(key, Time))
        period = None if node.period == ALL_TIME else node.period
        return replace(scope, keys=keys, when=Timeframe(period), makes_rows=self.makes_rows and period is not None)

    def only(self, keys: Iterable[Key], source: Source) -> "Scope":
        """Over all of its other keys."""
        scope = replace(self, keys=tuple(keys), makes_rows=False, suffix=f"{self.suffix}_overall")
        if scope.grain:
            return scope
        return replace(scope, when=Timeframe(self.when.days_read(self.grain, source.calendar(self.fact))))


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
