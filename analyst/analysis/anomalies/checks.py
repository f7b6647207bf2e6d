"""What a scan looks at: which measures, in which slices. All of it comes from the semantic model."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, combinations
from operator import mul

from sqlglot import exp

from analyst.analysis.anomalies.alerts import Lever
from analyst.analysis.batches import main_sum
from analyst.analysis.sums import sums_of
from analyst.datasets.dataset import Dataset
from analyst.semantic import expressions as sql
from analyst.semantic.formulas import formula
from analyst.semantic.model import SemanticModel
from analyst.semantic.query import Query

View = tuple[str, ...]  # the dimensions of a set of slices; none for the whole

# No metric's name starts with an underscore, so these cannot clash.
LINES, GROSS, LOG_UNITS = "_lines", "_gross", "_log_units"
USUAL_METRICS = ("revenue", "cost", "margin", "orders", "units", "margin_pct", "discount_pct")
MAX_COMBINED = 3
MAX_SINGLE = 20
MAX_CELLS = 3_000  # combinations of the combined dimensions
MEMBERS_CHECKED = 50
MEMBERS_CHECKED_IF_NAMED = 300

_SALES = ("revenue", "cost", "margin", "units")
_MARGINS = ("margin", "margin_pct")
_MOVES: dict[Lever, tuple[str, ...]] = {
    "price": ("revenue", "avg_price", "avg_order_value", *_MARGINS),
    "discount": ("discount", "discount_pct", "revenue", "avg_price", *_MARGINS),
    "cost": ("cost", *_MARGINS),
    "freight": ("freight", *_MARGINS),
    "quantity": ("avg_order_value", *_SALES),
    "orders": ("orders", "customers", *_SALES),
}


@dataclass(frozen=True)
class Check:
    """A level (`top` alone), or the rate `top / bottom`. What it finds is told in terms of `metric`."""

    lever: Lever
    metric: str
    top: str
    bottom: str | None = None

    @property
    def measures(self) -> tuple[str, ...]:
        return (self.top, self.bottom) if self.bottom else (self.top,)

    def moves(self, metric: str, model: SemanticModel) -> bool:
        """Whether what it finds would show in `metric`."""
        related = (self.metric, self.top, *_MOVES.get(self.lever, ()))
        return metric in related or self.top in (model.metrics[metric].ratio or ())[:1]


@dataclass(frozen=True)
class Plan:
    """The scan of one fact table."""

    model: SemanticModel
    fact: str
    metrics: tuple[str, ...]  # each is checked as a series for the whole scope
    checks: tuple[Check, ...]  # each is run on every slice
    combined: View  # the dimensions that are checked alone and together
    single: View  # those that are only checked alone
    size: str  # the sum that says how big a slice is

    @cached_property
    def item(self) -> View:
        """Rows that agree on these should agree on price, discount and quantity."""
        return tuple(name for name in ("product", "channel") if name in self.model.dimensions_of(self.fact))

    @cached_property
    def views(self) -> list[View]:
        sets = (view for count in range(MAX_COMBINED + 1) for view in combinations(self.combined, count))
        nested = {(name, broader) for name in self.combined for broader in self.model.ancestors(name)}
        useful = [view for view in sets if not any({*pair} <= {*view} for pair in nested)]
        return [*useful, *((name,) for name in self.single)]

    @cached_property
    def measures(self) -> list[str]:
        """Every sum and distinct count that is read."""
        told = (*self.metrics, *(check.metric for check in self.checks))
        parts = [part for name in told for part in self.parts(name)]
        checked = [name for check in self.checks for name in check.measures]
        return list(dict.fromkeys([LINES, self.size, *parts, *checked]))

    @property
    def finest(self) -> View:
        return max(self.views, key=len)

    @property
    def is_in_money(self) -> bool:
        return self.size != LINES and self.is_money(self.size)

    @cached_property
    def _item_levels(self) -> set[str]:
        return {*self.item, *(broader for name in self.item for broader in self.model.ancestors(name))}

    def is_combined(self, view: Iterable[str]) -> bool:
        return {*view} <= {*self.combined}

    def peers_along(self, view: View) -> str | None:
        """The dimension along which a view's slices sell the same things, if any."""
        return next((name for name in view if name not in self._item_levels), None)

    def parts(self, metric: str) -> tuple[str, ...]:
        return sums_of(metric, self.model)

    def is_money(self, metric: str) -> bool:
        """For a ratio, whether its numerator is."""
        return self.model.metrics[self.parts(metric)[0]].unit == "money"

    def is_sum(self, measure: str) -> bool:
        return measure not in self.model.metrics or self.model.metrics[measure].is_additive

    def total(self, measure: str) -> exp.Expr:
        return exp.Sum(this=exp.cast(self._row_value(measure), "double", copy=False))

    def _row_value(self, measure: str) -> exp.Expr:
        """What one row adds to a sum."""
        if measure == LINES:
            return exp.Literal.number(1)
        if measure == GROSS:
            return exp.Add(this=self._row_value("revenue"), expression=sql.or_zero(self._row_value("discount")))
        if measure == LOG_UNITS:
            units = self._row_value("units")
            return exp.Ln(this=exp.Case().when(units > 0, units).else_("1"))
        value = formula(self.model.metrics[measure].sum or "")
        return exp.Paren(this=value) if isinstance(value, exp.Binary) else value


def default_metrics(model: SemanticModel) -> tuple[str, ...]:
    """The main table's key figures, and every table's rates that have a good and a bad direction."""
    rates = [
        name
        for name, metric in model.metrics.items()
        if metric.ratio and not metric.hidden and metric.good != "neither" and metric.unit != "money"
    ]
    usual = [name for name in USUAL_METRICS if name in model.metrics]
    totals = [name for name in model.kpis if not model.metrics[name].ratio]
    return tuple(dict.fromkeys((model.default_metric(), *usual, *totals, *rates)))


def member_limit(dimension: str, query: Query) -> int:
    return MEMBERS_CHECKED_IF_NAMED if dimension in query.splits else MEMBERS_CHECKED


def plan_for(fact: str, metrics: tuple[str, ...], query: Query, dataset: Dataset, skipped: Collection[str]) -> Plan:
    model = dataset.model
    available = [name for name in model.dimensions_of(fact) if name not in skipped]
    dimensions = [name for name in query.splits or available if name in available]
    fewest_members = sorted(dimensions, key=lambda name: len(dataset.members(name)))
    varied = [name for name in fewest_members if len(dataset.members(name)) > 1]
    leading = dimensions if query.splits else [name for name in model.overview if name in varied] or varied
    counts = [min(len(dataset.members(name)), member_limit(name, query)) for name in leading[:MAX_COMBINED]]
    combined = tuple(name for name, cells in zip(leading, accumulate(counts, mul), strict=False) if cells <= MAX_CELLS)
    single = tuple(name for name in varied if name not in combined)[:MAX_SINGLE]
    size = main_sum(model, fact) or LINES
    return Plan(model, fact, metrics, _checks(model, fact, metrics, size), combined, single, size)


def _checks(model: SemanticModel, fact: str, metrics: tuple[str, ...], size: str) -> tuple[Check, ...]:
    levers = [check for check in _levers(model, fact) if any(check.moves(name, model) for name in metrics)]
    told = {name for check in levers for name in (check.metric, check.top)}
    if any(check.lever == "price" for check in levers):
        told |= {*_MARGINS}  # the levers say more about a margin than it does itself
    others = []
    for name in (name for name in metrics if name == size or name not in told):
        if parts := model.metrics[name].ratio:
            others.append(Check("rate", name, *parts))
        elif name != "margin" or name == size:
            others.append(Check("level", name, name))
        elif "margin_pct" not in metrics:  # it crosses zero, so it has no share of anything
            others.append(Check("rate", name, name, size))
    return (*levers, *others)


def _levers(model: SemanticModel, fact: str) -> list[Check]:
    own = {name: metric for name, metric in model.metrics.items() if metric.fact == fact}
    sums = {name for name, metric in own.items() if metric.is_additive}
    gross = GROSS if "discount" in sums else "revenue"

    def told_as(ratio: str, amount: str) -> str:
        return ratio if ratio in own and (own[ratio].ratio or ())[:1] == (amount,) else amount

    needs = {
        Check("price", told_as("avg_price", "revenue"), gross, "units"): {"revenue", "units"},
        Check("discount", told_as("discount_pct", "discount"), "discount", gross): {"revenue", "discount"},
        Check("cost", "cost", "cost", "units"): {"cost", "units"},
        Check("freight", "freight", "freight", gross): {"revenue", "freight"},
        Check("quantity", "units", LOG_UNITS, LINES): {"units"},
    }
    orders = [Check("orders", "orders", "orders")] if "orders" in own and not own["orders"].ratio else []
    return [*(check for check, needed in needs.items() if needed <= sums), *orders]
