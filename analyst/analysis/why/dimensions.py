"""Which dimensions a search for drivers covers, and which of them are broad enough to be searched in pairs."""

import math
from collections.abc import Sequence
from itertools import combinations

from analyst.analysis.rollups import Split
from analyst.analysis.why.contrast import Contrast
from analyst.analysis.why.slices import sums_behind
from analyst.datasets.dataset import Dataset
from analyst.semantic.model import SemanticModel

BROAD_MEMBERS = 50
MAX_BROAD_DIMENSIONS = 10
MAX_CUBE_CELLS = 2_000_000
MAX_ROWS_TO_COUNT = 2_000_000


def searchable(contrast: Contrast, model: SemanticModel, chosen: Sequence[str] = ()) -> list[str]:
    """The dimensions that can still vary, those by which the business is run first."""
    fixed = [item.dimension for item in contrast.filters if len(item.members) == 1 and not item.exclude]
    fixed = [name for name in (*fixed, contrast.between) if name in model.dimensions and name]
    settled = {*fixed, *(ancestor for name in fixed for ancestor in model.ancestors(name))}
    available = model.dimensions_of(model.metrics[contrast.metric].fact)
    return [
        name
        for name in dict.fromkeys(chosen or (*model.overview, *available))
        if name in available and name not in settled and contrast.between not in model.ancestors(name)
    ]


def is_principal(dimension: str, model: SemanticModel) -> bool:
    """Whether the business is run by it, or by a level above it."""
    return not model.overview or any(name in model.overview for name in (dimension, *model.ancestors(dimension)))


def affordable(metric: str, dataset: Dataset) -> Sequence[str]:
    """Each split of a distinct count is a slow pass, so a large table is searched by its main dimensions only."""
    model = dataset.model
    is_slow = _is_counted(metric, model) and dataset.row_count(model.metrics[metric].fact) > MAX_ROWS_TO_COUNT
    return model.overview if is_slow else ()


def broad_among(dimensions: Sequence[str], dataset: Dataset) -> list[str]:
    """As many dimensions with few members as fit in a small cube."""
    model, chosen = dataset.model, list[str]()
    for name in dimensions:
        if model.dimensions[name].key or len(dataset.members(name)) > BROAD_MEMBERS:
            continue
        implied = {ancestor for other in (*chosen, name) for ancestor in model.ancestors(other)}
        cells = math.prod(len(dataset.members(other)) or 1 for other in (*chosen, name) if other not in implied)
        if cells <= MAX_CUBE_CELLS and len(chosen) < MAX_BROAD_DIMENSIONS:
            chosen.append(name)
    return chosen


def broad_splits(broad: Sequence[str], metric: str, model: SemanticModel) -> list[Split]:
    # A distinct count's pairs are sought only inside the leading slice.
    paired = () if _is_counted(metric, model) else broad
    pairs = [(a, b) for a, b in combinations(paired, 2) if a not in model.ancestors(b) and b not in model.ancestors(a)]
    return [(), *((name,) for name in broad), *pairs]


def _is_counted(metric: str, model: SemanticModel) -> bool:
    return not all(model.metrics[name].sum for name in sums_behind(metric, model))
