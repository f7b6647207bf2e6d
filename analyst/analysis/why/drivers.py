"""Search every dimension, and pairs of them, for the few slices that explain a change.

Broad dimensions and their pairs come from one query. Fine ones, such as customers, come from a second that returns only
the largest movers: inside the leading slice, and across the whole too where no broad slice is convincing.
"""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

from analyst.analysis.records import defining_dimensions
from analyst.analysis.rollups import Split
from analyst.analysis.sums import value_of
from analyst.analysis.why.contrast import Cell, Contrast, read_splits
from analyst.analysis.why.dimensions import affordable, broad_among, broad_splits, is_principal, searchable
from analyst.analysis.why.slices import Slice, Whole, size_metric, sums_behind
from analyst.datasets.reader import Reader
from analyst.semantic.model import SemanticModel
from analyst.semantic.query import BLANK

MAX_FINE_DIMENSIONS = 20
MAX_VIEWS = 6

# A slice's lift is its fraction of the change less its weight: 0 for one that moved in step with the whole.
STANDS_OUT = 0.2
CONVINCING = 0.6
WORTH_NAMING = 0.1
NARROWER_BY = 0.2  # the extra lift that a pair or a fine member needs to displace a broader slice
NEARLY_ALL = 0.95


@dataclass(frozen=True)
class Drivers:
    before: float | None
    after: float | None
    change: float = 0
    slices: tuple[Slice, ...] = ()  # of one split, so they do not overlap; empty when none stands out
    offsets: tuple[Slice, ...] = ()  # of the same split, and against the change
    inside: Slice | None = None  # the narrower part that holds most of the first slice's effect
    breakdown: tuple[Slice, ...] = ()  # the split behind `slices` and `offsets`, or else the first
    by_dimension: Mapping[str, tuple[Slice, ...]] = field(default_factory=dict)  # each broad dimension's members
    views: tuple[Slice, ...] = ()  # the largest mover of each other dimension that is worth a mention
    searched: tuple[str, ...] = ()


def find_drivers(
    reader: Reader, contrast: Contrast, dimensions: Sequence[str] = (), known: Collection[tuple[str, str]] = ()
) -> Drivers:
    """`dimensions` narrows the search. A `known` (dimension, member), such as a stopped feed, leads if it matters."""
    model, metric = reader.model, contrast.metric
    searched = searchable(contrast, model, dimensions or affordable(metric, reader.dataset))
    defining = defining_dimensions(reader.dataset, metric)
    searched = [name for name in searched if name not in defining] or searched
    broad = broad_among(searched, reader.dataset)
    cells = read_splits(reader, contrast, sums_behind(metric, model), broad_splits(broad, metric, model))
    [total] = cells.pop(())
    before, after = value_of(metric, total.before, model), value_of(metric, total.after, model)
    if before is None or after is None:
        return Drivers(before, after)
    if contrast.between:
        apart = {name for name in broad if _only_restates(name, cells[name,], metric, model)}
        cells = {split: found for split, found in cells.items() if not apart & {*split}}
        searched = [name for name in searched if name not in apart]
    return _Search(reader, contrast, Whole(metric, total, model), cells, searched).drivers(known)


def _only_restates(dimension: str, cells: Sequence[Cell], metric: str, model: SemanticModel) -> bool:
    """Whether two compared members have so few of a dimension's members in common that it only tells them apart."""
    name = size_metric(metric, model)
    before, after = [abs(cell.before[name]) for cell in cells], [abs(cell.after[name]) for cell in cells]
    all_before, all_after = sum(before) or 1, sum(after) or 1
    in_common = sum(min(one / all_before, other / all_after) for one, other in zip(before, after, strict=True))
    return in_common <= (0 if is_principal(dimension, model) else 0.5)


class _Search:
    def __init__(
        self, reader: Reader, contrast: Contrast, whole: Whole, cells: Mapping[Split, list[Cell]], searched: list[str]
    ) -> None:
        self.reader, self.model = reader, reader.model
        self.contrast, self.whole, self.searched = contrast, whole, searched
        self.splits = {split: whole.slices(found) for split, found in cells.items()}
        self.broad = {split[0]: tuple(found) for split, found in self.splits.items() if len(split) == 1}
        # Where large moves nearly cancel, a slice is measured against the largest of them, not the net change.
        leaders = [found[0].effect / whole.change for found in self.broad.values() if found and whole.change]
        self.net = 1 / max([1, *leaders])

    def drivers(self, known: Collection[tuple[str, str]]) -> Drivers:
        whole, top = self.whole, self._leader(known) if self.whole.change else None
        breakdown = self.splits[top.split] if top else next(iter(self.splits.values()), [])
        against = [item for item in reversed(breakdown) if whole.change and item.effect / whole.change <= -WORTH_NAMING]
        found = Drivers(
            whole.before,
            whole.after,
            whole.change,
            offsets=tuple(item for item in against if self._is_telling(item))[:2],
            breakdown=tuple(breakdown),
            by_dimension=self.broad,
            searched=tuple(self.searched),
        )
        if top is None:
            return replace(found, views=self._views(()) if whole.change else ())
        others = [item for item in breakdown if item != top and self._lift(item) >= WORTH_NAMING and self._counts(item)]
        parts = self._parts_of(top)
        top = replace(top, coincides=self._coinciding(top, parts))
        slices = (top, *others[:2])
        return replace(found, slices=slices, inside=self._inside(top, parts), views=self._views(slices))

    def _leader(self, known: Collection[tuple[str, str]]) -> Slice | None:
        for item in sorted((item for found in self.broad.values() for item in found), key=self._part, reverse=True):
            if next(iter(item.members.items())) in known and self._part(item) >= 0.5:
                return item
        top = self._best()
        if top is None or self._lift(top) < CONVINCING:
            self.splits |= self._read(self.contrast, [name for name in self.searched if name not in self.broad])
            top = self._best()
        return top

    def _views(self, slices: Sequence[Slice]) -> tuple[Slice, ...]:
        above = {ancestor for name in self.model.overview for ancestor in self.model.ancestors(name)}
        above -= {*self.model.overview}
        named, views = [item.members for item in slices], []
        for name, members in self.broad.items():
            item = next((item for item in members if self._is_telling(item)), None)
            if item is None or item.members in named or self._part(item) < WORTH_NAMING:
                continue
            is_notable = is_principal(name, self.model) or self._lift(item) >= STANDS_OUT or self._part(item) >= 0.5
            if is_notable and name not in above:
                views.append(item)
        views.sort(key=lambda item: (not is_principal(item.split[0], self.model), -abs(item.effect)))
        return tuple(views[:MAX_VIEWS])

    def _best(self) -> Slice | None:
        candidates = (item for found in self.splits.values() for item in found if self._stands_out(item))
        return max(candidates, key=self._score, default=None)

    def _part(self, item: Slice) -> float:
        """Its fraction of the change."""
        return min(self.net * item.effect / self.whole.change, 1)

    def _lift(self, item: Slice) -> float:
        return self._part(item) - self.net * item.weight

    def _stands_out(self, item: Slice) -> bool:
        lift = self._lift(item)
        # A slice that is most of the business has little room for lift: it stands out if the rest hardly moved.
        return (lift >= STANDS_OUT or lift >= max((1 - item.weight) / 2, 0.02)) and self._counts(item)

    def _counts(self, item: Slice) -> bool:
        """The blank member explains nothing. Nor does a customer whom only one of two compared members has."""
        one_sided = self.contrast.between and item.split[0] not in self.broad and not (item.before and item.after)
        return BLANK not in item.members.values() and not one_sided and item.size < 0.999 * self._size()

    def _is_telling(self, item: Slice) -> bool:
        """A lesser dimension's commonest member, such as "no promotion", only means "everything else"."""
        name = item.split[0]
        overall = next((other for other in self.broad.get(name, ()) if other.members == item.members), item)
        return self._counts(overall) and (is_principal(name, self.model) or overall.size < self._size() / 5)

    def _size(self) -> float:
        name = self.whole.sized_by
        is_shared = self.whole.ratio and self.model.metrics[name].distinct
        return math.inf if is_shared else abs(self.whole.cell.before[name]) + abs(self.whole.cell.after[name])

    def _score(self, item: Slice) -> float:
        """Lift, less a little for being narrow, for overlapping other slices, or for being off the beaten track."""
        narrow = len(item.split) > 1 or item.split[0] not in self.broad
        minor = not all(is_principal(name, self.model) for name in item.split)
        depth = len(self.model.ancestors(item.split[-1]))
        handicap = NARROWER_BY if narrow or not self._is_telling(item) else 0
        handicap += 0.05 * minor + 0.05 * (item.share is None) + 0.001 * depth
        return round(self._lift(item) - handicap, 6)

    def _read(self, contrast: Contrast, dimensions: Sequence[str]) -> dict[Split, list[Slice]]:
        """The largest movers among the members of some dimensions."""
        whole, model = self.whole, self.model
        if not dimensions or (whole.ratio and not model.metrics[whole.sized_by].sum):
            return {}  # a few members cannot show whether they share a denominator
        keys = ((name, model.dimensions[name].key) for name in dimensions[:MAX_FINE_DIMENSIONS])
        splits: list[Split] = [(name, key) if key else (name,) for name, key in keys]
        cells = read_splits(self.reader, contrast, sums_behind(whole.metric, model), splits, whole.weights())
        return {split: whole.slices(found) for split, found in cells.items()}

    def _parts_of(self, top: Slice) -> list[Slice]:
        inner = self.contrast.within(top.members)
        dimensions = searchable(inner, self.model, self.searched)
        if top.split[0] not in self.broad:
            dimensions += [name for name in self.model.ancestors(top.split[0]) if name in self.broad]
        return [item for found in self._read(inner, dimensions).values() for item in found if self._is_telling(item)]

    def _coinciding(self, top: Slice, parts: Sequence[Slice]) -> dict[str, str]:
        """The members of other dimensions that hold nearly all of a slice."""
        found: dict[str, str] = {}
        for part in parts:
            name = part.split[0]
            if name in self.broad and part.size >= NEARLY_ALL * top.size and part.effect / top.effect >= 0.9:
                found[name] = part.members[name]
        implied = {ancestor for name in found for ancestor in self.model.ancestors(name)}
        return {name: member for name, member in found.items() if name not in implied}

    def _inside(self, top: Slice, parts: Sequence[Slice]) -> Slice | None:
        def lift(part: Slice) -> float:
            in_step = part.weight / top.weight if top.weight else part.size / top.size
            return min(part.effect / top.effect, 1) - in_step

        narrower = [part for part in parts if part.size < NEARLY_ALL * top.size]
        large = [part for part in narrower if part.effect / top.effect > 0.5]
        telling = [part for part in large if lift(part) >= (0.3 if is_principal(part.split[0], self.model) else 0.5)]
        return max(telling, key=lambda part: lift(part) - NARROWER_BY * (part.split[0] not in self.broad), default=None)
