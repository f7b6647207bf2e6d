"""The data at the level at which leaders run the business. The finer splits are a click away, in the app."""

from analyst.analysis.why.dimensions import BROAD_MEMBERS, is_principal
from analyst.datasets.dataset import Dataset, per_dataset

ALWAYS = ("product", "customer", "salesperson")


def driver_splits(dataset: Dataset) -> tuple[str, ...]:
    model, skipped = dataset.model, skipped_dimensions(dataset)
    names = dict.fromkeys((*model.overview, *model.dimensions_of(model.main_fact)))
    return tuple(name for name in names if name not in skipped and (name in ALWAYS or is_principal(name, model)))


@per_dataset
def skipped_dimensions(dataset: Dataset) -> frozenset[str]:
    """Those with long lists of members, and the levels above the overview."""
    model = dataset.model
    if not model.overview:
        return frozenset()
    above = {ancestor for name in model.overview for ancestor in model.ancestors(name)}
    shown = {name for name, dimension in model.dimensions.items() if not dimension.hidden}
    lesser = shown - {*model.overview, *ALWAYS}
    return frozenset(name for name in lesser if name in above or len(dataset.members(name)) > BROAD_MEMBERS)
