"""The data at the level at which leaders run the business. The finer splits are a click away, in the app."""

from dataclasses import replace

from analyst.analysis.why.drivers import BROAD_MEMBERS, is_principal
from analyst.datasets.dataset import Dataset, per_dataset

ALWAYS = ("product", "customer", "salesperson")


def driver_splits(dataset: Dataset) -> tuple[str, ...]:
    model = dataset.model
    names = dict.fromkeys((*model.overview, *outline(dataset).model.dimensions_of(model.main_fact)))
    return tuple(name for name in names if name in ALWAYS or is_principal(name, model))


@per_dataset
def outline(dataset: Dataset) -> Dataset:
    """The same tables, with long lists of members and the levels above the overview hidden."""
    model = dataset.model
    above = {ancestor for name in model.overview for ancestor in model.ancestors(name)}
    lesser = [
        name for name, part in model.dimensions.items() if name not in (*model.overview, *ALWAYS) and not part.hidden
    ]
    hidden = [n for n in lesser if model.overview and (n in above or len(dataset.members(n)) > BROAD_MEMBERS)]
    changed = {name: model.dimensions[name].model_copy(update={"hidden": True}) for name in hidden}
    return (
        replace(dataset, model=model.model_copy(update={"dimensions": model.dimensions | changed}))
        if hidden
        else dataset
    )
