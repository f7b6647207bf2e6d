"""How much of a change each slice accounts for, and how much it would have in step with the whole."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from analyst.analysis.changes import is_level
from analyst.analysis.sums import scale_of, sums_of, value_of
from analyst.analysis.why.contrast import Cell
from analyst.semantic.model import SemanticModel


@dataclass(frozen=True)
class Slice:
    members: Mapping[str, str]  # by dimension
    before: float | None  # its own value of the metric
    after: float | None
    effect: float  # on the whole, in the metric's unit: points for a percentage
    share: float | None  # the effect as a percentage of the change; None where slices overlap, or nothing changed
    weight: float  # the fraction of the change that it would have had in step with the whole
    size: float = 0  # on both sides together
    coincides: Mapping[str, str] = field(default_factory=dict)  # members of other dimensions that hold nearly all of it

    @property
    def split(self) -> tuple[str, ...]:
        return tuple(self.members)

    def shown(self, model: SemanticModel) -> dict[str, str]:
        """Its members, less the ids that only tell repeated names apart."""
        return {name: member for name, member in self.members.items() if not model.dimensions[name].hidden}


def size_metric(metric: str, model: SemanticModel) -> str:
    """What tells a big slice from a small one. A big slice may break even, and a small one may get all the discount."""
    definition = model.metrics[metric]
    if definition.ratio:
        return definition.ratio[1]
    scale = ["revenue"] if definition.unit == "money" else ["units"] if definition.good == "down" else []
    parts = [name for name, sign in definition.parts.items() if sign > 0]
    sums = (name for name in (*scale, *parts) if definition.is_additive and is_sum_beside(name, metric, model))
    return next(sums, metric)


def is_sum_beside(name: str, metric: str, model: SemanticModel) -> bool:
    """Whether the model has a sum called `name` in the same table as `metric`."""
    other = model.metrics.get(name)
    return other is not None and other.is_additive and other.fact == model.metrics[metric].fact


def sums_behind(metric: str, model: SemanticModel) -> list[str]:
    """What must be read to make slices of a metric."""
    return list(dict.fromkeys(model.metrics[metric].ratio or (metric, size_metric(metric, model))))


def adds_up(cells: Sequence[Cell], whole: Cell, name: str) -> bool:
    """Whether nothing is counted in two cells. Orders add up across channels, but not across categories."""
    before, after = sum(cell.before[name] for cell in cells), sum(cell.after[name] for cell in cells)
    return is_level(before, whole.before[name]) and is_level(after, whole.after[name])


class Whole:
    """The totals of both sides. A ratio must have a value on each."""

    def __init__(self, metric: str, cell: Cell, model: SemanticModel) -> None:
        self.metric, self.cell, self.model = metric, cell, model
        self.ratio = model.metrics[metric].ratio
        self.sized_by = size_metric(metric, model)
        self.before, self.after = (value_of(metric, side, model) or 0 for side in (cell.before, cell.after))
        self.change = 0 if is_level(self.before, self.after) else self.after - self.before

    def weights(self, rows_are_shared: bool = False) -> Cell:
        """A slice's effect is the sum of its figures times these. Over any split, the effects add up to the change.

        A slice moves a ratio by how far its numerator stands from what the earlier ratio would give it. That counts
        its own rate and its weight in the mix. Where slices share a denominator, only their numerators tell.
        """
        if not self.ratio:
            return Cell({}, {self.metric: -1}, {self.metric: 1})
        top, bottom = self.ratio
        scale, base = scale_of(self.metric, self.model), 0 if rows_are_shared else self.before
        earlier, later = self.cell.before[bottom], self.cell.after[bottom]
        return Cell({}, {top: -scale / earlier, bottom: base / earlier}, {top: scale / later, bottom: -base / later})

    def slices(self, cells: Sequence[Cell]) -> list[Slice]:
        """The cells of one split, the largest in the change's direction first."""
        overlapping = [
            name
            for name in sums_behind(self.metric, self.model)
            if not self.model.metrics[name].sum and not adds_up(cells, self.cell, name)
        ]
        shared = self.sized_by in overlapping
        weights = self.weights(shared)
        has_share = bool(self.change) and sums_of(self.metric, self.model)[0] not in overlapping
        sized_by = self.ratio[0] if self.ratio and shared else self.sized_by
        found = [self._slice(cell, weights, has_share, sized_by) for cell in cells]
        sign = 1 if self.change < 0 else -1
        return sorted(found, key=lambda item: (sign * item.effect, tuple(item.members.values())))

    def _slice(self, cell: Cell, weights: Cell, has_share: bool, sized_by: str) -> Slice:
        effect = sum(weight * cell.before[name] for name, weight in weights.before.items())
        effect += sum(weight * cell.after[name] for name, weight in weights.after.items())
        by_later = (self.ratio and sized_by == self.sized_by) or not self.cell.before[sized_by]
        part, total = (cell.after, self.cell.after) if by_later else (cell.before, self.cell.before)
        return Slice(
            cell.members,
            value_of(self.metric, cell.before, self.model),
            value_of(self.metric, cell.after, self.model),
            effect,
            share=100 * effect / self.change if has_share else None,
            weight=min(max(part[sized_by] / total[sized_by], 0), 1) if total[sized_by] else 0,
            size=abs(cell.before[self.sized_by]) + abs(cell.after[self.sized_by]),
        )
