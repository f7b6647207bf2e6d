"""Bridges: the steps from one total to another, which add up to the change exactly.

An item is a product in one channel, so that selling more through a cheaper channel is mix, and not a price cut.
"""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain

from analyst.analysis.sums import Sums, scale_of, sums_of, value_of
from analyst.analysis.why.contrast import Cell, Contrast, read_cells
from analyst.analysis.why.slices import adds_up, is_sum_beside
from analyst.datasets.reader import Reader
from analyst.semantic.model import SemanticModel

UNITS, PRODUCT = "units", "product"
VOLUME, MIX, RATE, NEW, LOST, OTHER = "volume", "mix", "rate", "new products", "lost products", "other"

Term = Mapping[str, int]  # a signed sum of metrics


@dataclass(frozen=True)
class Bridge:
    before: float
    after: float
    steps: Mapping[str, float]  # in the order in which they are drawn

    def relabelled(self, labels: Mapping[str, str]) -> "Bridge":
        return Bridge(self.before, self.after, {labels.get(label, label): step for label, step in self.steps.items()})

    def largest(self, count: int) -> dict[str, float]:
        """The biggest steps in the change's direction."""
        sign = 1 if self.after >= self.before else -1
        ranked = sorted(self.steps.items(), key=lambda step: -sign * step[1])
        return {label: amount for label, amount in ranked[:count] if sign * amount > 0}


def build_bridge(reader: Reader, contrast: Contrast, mix_of: str | None = None) -> Bridge | None:
    """None where the model offers nothing to split the change by.

    A ratio that is not made of prices and costs splits into rate and mix between the members of `mix_of`.
    """
    model, metric = reader.model, contrast.metric
    ratio = model.metrics[metric].ratio
    if model.metrics[metric].distinct or (ratio and contrast.before is None):
        return None
    if ratio and not _is_priced(ratio, model):
        return _rate_and_mix(reader, contrast, ratio, mix_of)
    if model.metrics[metric].is_balance:
        return _movements(reader, contrast)
    top = ratio[0] if ratio else metric
    by_unit = top != UNITS and contrast.before is not None and is_sum_beside(UNITS, metric, model)
    terms = terms_of(top, model, by_unit)
    sums = [*sums_of(metric, model), *chain(*terms.values()), *([UNITS] if by_unit else [])]
    available = model.dimensions_of(model.metrics[metric].fact) if contrast.before else []
    item = [name for name in (PRODUCT, "channel") if name in available and name != contrast.between]
    cells = read_cells(reader, contrast, list(dict.fromkeys(sums)), item)
    if ratio:
        return bridge_of_ratio(metric, cells, model, terms)
    bridge = bridge_of_sum(metric, cells, terms, by_unit)
    return bridge if by_unit or len(terms) > 1 or len(bridge.steps) > 1 else None


def terms_of(metric: str, model: SemanticModel, by_unit: bool) -> dict[str, Term]:
    """What a sum is made of, by label. Revenue is its price less its discount."""
    parts = model.metrics[metric].parts
    usable = parts and all(is_sum_beside(name, metric, model) for name in parts)
    terms: dict[str, Term] = {}
    for name, sign in (parts if usable else {metric: 1}).items():
        label = model.metrics[name].label
        if name == "revenue" and is_sum_beside("discount", metric, model) and "discount" not in parts:
            terms["price" if by_unit else f"{label} before discount"] = {name: sign, "discount": sign}
            terms[model.metrics["discount"].label] = {"discount": -sign}
        elif by_unit:
            per_unit = label if usable else f"{label} per unit"
            terms[{"revenue": "price", "cost": "unit cost"}.get(name, per_unit)] = {name: sign}
        else:
            terms[label if usable else VOLUME if name == UNITS else "continuing products"] = {name: sign}
    return terms


def bridge_of_sum(metric: str, cells: Sequence[Cell], terms: Mapping[str, Term], by_unit: bool) -> Bridge:
    """Volume is valued at the earlier average, and each term's change per unit on the later units. The rest is mix."""
    new, lost, continuing = _by_presence(cells)
    before, after = _totals(continuing, metric)
    steps: dict[str, float] = {}
    if by_unit:
        units_before, units_after = _totals(continuing, UNITS)
        steps[VOLUME] = before * (units_after / units_before - 1) if units_before > 0 else 0
        sold = [cell for cell in continuing if _has_units(cell)]
        steps |= {label: sum(_per_unit_change(term, cell) for cell in sold) for label, term in terms.items()}
    else:
        steps = {label: sum(_sum(t, c.after) - _sum(t, c.before) for c in continuing) for label, t in terms.items()}
    steps[MIX if by_unit else OTHER] = after - before - math.fsum(steps.values())
    steps |= {NEW: _totals(new, metric)[1], LOST: -_totals(lost, metric)[0]}
    return _closed(*_totals(cells, metric), steps)


def bridge_of_ratio(
    metric: str, cells: Sequence[Cell], model: SemanticModel, terms: Mapping[str, Term] | None = None
) -> Bridge | None:
    """Rate is each item's own change, at its later weight; `terms` split it by cause. The rest is mix."""
    top, bottom = sums_of(metric, model)
    earlier, later = ({name: _totals(cells, name)[side] for name in (top, bottom)} for side in (0, 1))
    before, after = value_of(metric, earlier, model), value_of(metric, later, model)
    if before is None or after is None:
        return None
    scale = scale_of(metric, model)
    new, lost, continuing = _by_presence(cells) if terms else ([], [], cells)
    rates: defaultdict[str, float] = defaultdict(float)
    for cell in continuing:
        if cell.before[bottom] > 0 and cell.after[bottom] > 0:
            for label, amount in _rate_changes(cell, top, bottom, terms, model).items():
                rates[label] += scale * amount / later[bottom]
    # New and lost products move the ratio by how far they stand from its earlier value.
    arrived = (scale * _totals(new, top)[1] - before * _totals(new, bottom)[1]) / later[bottom]
    left = (before * _totals(lost, bottom)[0] - scale * _totals(lost, top)[0]) / earlier[bottom]
    mix = after - before - math.fsum([*rates.values(), arrived, left])
    return _closed(before, after, {**rates, MIX: mix, NEW: arrived, LOST: left})


def _rate_changes(
    cell: Cell, top: str, bottom: str, terms: Mapping[str, Term] | None, model: SemanticModel
) -> dict[str, float]:
    """How far an item's numerator stands from what its earlier rate would give."""
    rate = cell.before[top] / cell.before[bottom]
    if not terms or not _has_units(cell):
        return {RATE: cell.after[top] - rate * cell.after[bottom]}
    in_both = {} if bottom == UNITS else terms_of(bottom, model, by_unit=True)
    return {
        f"{RATE} effect of {label}": _per_unit_change(term, cell) * (1 - rate * (label in in_both))
        for label, term in terms.items()
    }


def _is_priced(ratio: tuple[str, str], model: SemanticModel) -> bool:
    """Whether prices, discounts and costs per unit settle a ratio, as they do a margin rate or an average price."""
    top, bottom = ratio
    if top == UNITS or not all(is_sum_beside(name, top, model) for name in (top, bottom, UNITS)):
        return False
    terms = terms_of(top, model, by_unit=True)
    in_bottom = terms_of(bottom, model, by_unit=True)
    return len(terms) > 1 and (bottom == UNITS or all(terms.get(label) == term for label, term in in_bottom.items()))


def _rate_and_mix(reader: Reader, contrast: Contrast, ratio: tuple[str, str], mix_of: str | None) -> Bridge | None:
    model = reader.model
    mix_of = mix_of or next(iter(model.dimensions_of(model.metrics[contrast.metric].fact)), None)
    if mix_of is None:
        return None
    cells = read_cells(reader, contrast, ratio, [mix_of])
    if counted := [name for name in ratio if not model.metrics[name].sum]:
        [whole] = read_cells(reader, contrast, ratio, [])
        if not all(adds_up(cells, whole, name) for name in counted):
            return None
    if (bridge := bridge_of_ratio(contrast.metric, cells, model)) is None:
        return None
    members = model.dimensions[mix_of].label_plural
    return bridge.relabelled({RATE: f"{RATE}s within {members}", MIX: f"{MIX} of {members}"})


def _movements(reader: Reader, contrast: Contrast) -> Bridge | None:
    """A balance moves as its customers or products come, grow, shrink and go."""
    model, metric = reader.model, contrast.metric
    held_by = next((n for n in ("customer", PRODUCT) if n in model.dimensions_of(model.metrics[metric].fact)), None)
    if held_by is None or contrast.between or contrast.before is None:
        return None
    cells = read_cells(reader, contrast, [metric], [model.key_of(held_by) or held_by])
    members = model.dimensions[held_by].label_plural
    new, grown, shrunk, lost = labels = [f"{word} {members}" for word in ("new", "growing", "shrinking", "lost")]
    steps = dict.fromkeys(labels, 0.0)
    for before, after in ((cell.before[metric], cell.after[metric]) for cell in cells):
        steps[new if not before else lost if not after else grown if after > before else shrunk] += after - before
    return _closed(*_totals(cells, metric), steps)


def _by_presence(cells: Sequence[Cell]) -> tuple[list[Cell], list[Cell], Sequence[Cell]]:
    """The cells of new, lost and continuing products."""
    if not cells or PRODUCT not in cells[0].members:
        return [], [], cells
    earlier = {cell.members[PRODUCT] for cell in cells if any(cell.before.values())}
    later = {cell.members[PRODUCT] for cell in cells if any(cell.after.values())}
    new, lost, continuing = (
        [cell for cell in cells if cell.members[PRODUCT] in products]
        for products in (later - earlier, earlier - later, earlier & later)
    )
    return new, lost, continuing


def _has_units(cell: Cell) -> bool:
    return cell.before[UNITS] > 0 and cell.after[UNITS] > 0


def _per_unit_change(term: Term, cell: Cell) -> float:
    return _sum(term, cell.after) - _sum(term, cell.before) * cell.after[UNITS] / cell.before[UNITS]


def _sum(term: Term, figures: Sums) -> float:
    return sum(sign * figures[name] for name, sign in term.items())


def _totals(cells: Sequence[Cell], name: str) -> tuple[float, float]:
    return math.fsum(cell.before[name] for cell in cells), math.fsum(cell.after[name] for cell in cells)


def _closed(before: float, after: float, steps: Mapping[str, float]) -> Bridge:
    """Without the steps that are only the dust of floating point."""
    dust = 1e-12 * max(abs(before), abs(after), *map(abs, steps.values()))
    return Bridge(before, after, {label: amount for label, amount in steps.items() if abs(amount) > dust})
