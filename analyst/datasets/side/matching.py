"""Find a side table's columns in a data set: the metric of each amount, and the dimension of each column of names."""

import re
from collections import defaultdict
from itertools import pairwise

from analyst.datasets.binding import spellings
from analyst.datasets.dataset import Dataset
from analyst.datasets.files.headers import plain, says
from analyst.datasets.files.wording import all_cited, cited
from analyst.datasets.side.headers import plan_in, subject_of
from analyst.datasets.side.tables import Entry, Matched, SideTable, Split
from analyst.errors import BadData
from analyst.semantic.model import SemanticModel

UNMATCHED_NAMED = 5
OUTLAYS = (
    r"\b(costs?|expenses?|spend\w*|marketing|advertising|opex|capex|payroll|salar\w+|headcount|hiring|purchas\w+)\b"
)


def matched_with(dataset: Dataset, table: SideTable) -> Matched:
    model = dataset.model
    if table.currency and model.currency and table.currency != model.currency:
        raise BadData(f"{table.file} is in {table.currency} and the data is in {model.currency}.", "Convert it first.")
    metrics, notes = _metrics(table, model)
    splits: list[Split] = []
    unknown: list[BadData] = []
    for place, header in enumerate(table.member_headers):
        names = list(dict.fromkeys(entry.members[place] for entry in table.entries))
        facts = {model.metrics[name].fact for name in metrics.values()}
        free = [
            name
            for name, dimension in model.dimensions.items()
            if facts <= {*dimension.facts} and all(name != split.dimension for split in splits)
        ]
        if split := _split(place, header, names, free, dataset):
            splits.append(split)
        elif names != [""] and (len(names) > 1 or len(table.member_headers) == 1 or _is_dimension(header, model)):
            unknown.append(BadData(f"None of the names in {cited(header)}, such as {cited(names[0])}, is in the data."))
    matched = Matched(table=table, metrics=metrics, splits=tuple(splits), notes=tuple(notes))
    # A column such as "Manager" only describes its rows. One that tells them apart could change their meaning.
    if unknown and (not splits or _repeat_in(matched)):
        raise unknown[0]
    if repeat := _repeat_in(matched):
        raise repeat
    return matched


def match_note(matched: Matched, model: SemanticModel) -> str:
    table = matched.table
    start = f"{table.title} come from {cited(table.file)}"
    if not matched.splits:
        return f"{start}, and are for the whole business."
    shares, missed = [], []
    for split in matched.splits:
        left_out = [name for name in split.unmatched if name not in split.members]
        found = len(split.members) + len(left_out) - len(split.unmatched)
        label = model.dimensions[split.dimension].label_plural
        shares.append(f"{found:,} of its {found + len(split.unmatched):,} names match {label}")
        missed += left_out
    note = f"{start}: {', and '.join(shares)} in the data."
    return f"{note} Left out: {all_cited(missed, UNMATCHED_NAMED)}." if missed else note


def metric_named(subject: str, model: SemanticModel) -> str | None:
    """The metric of actual figures whose longest name is among these words, in the singular or the plural."""
    said = _singular(subject)
    named = [
        (len(word), name)
        for name, metric in model.metrics.items()
        for word in (name.replace("_", " "), metric.label, *metric.synonyms)
        if _singular(plain(word)) in said and not (metric.hidden or metric.target_of)
    ]
    return max(named, key=lambda found: found[0])[1] if named else None


def can_have_targets(name: str, model: SemanticModel) -> bool:
    """Targets are added up over members. An order has one region, but a customer may have many."""
    return model.metrics[name].sum is not None or name == "orders"


def main_amount(model: SemanticModel) -> str:
    """What a target is for where its header does not say."""
    name = model.default_metric()
    adds_up = can_have_targets(name, model) and not model.metrics[name].is_balance
    return "revenue" if "revenue" in model.metrics and not adds_up else name


def _singular(words: str) -> str:
    return f" {' '.join(word.removesuffix('s') for word in words.split())} "


def _metrics(table: SideTable, model: SemanticModel) -> tuple[dict[int, str], list[str]]:
    """Prices are set against ours. Also says which columns of amounts cannot be used, where some can."""
    if table.kind == "competitors":
        if "avg_price" not in model.metrics:
            raise BadData("This data has no prices to compare.", "It needs both revenue and units.")
        return {0: "avg_price"}, []
    found: dict[tuple[str, str], int] = {}
    refusals = []
    for place, header in sorted(enumerate(table.amount_headers), key=lambda column: len(column[1])):
        try:
            key = (plan_in(header) or table.plan, _targeted(header, table, model))
        except BadData as error:
            refusals.append(error)
        else:
            if found.setdefault(key, place) != place:
                refusals.append(BadData(f"{cited(header)} is not used, since another column holds that {key[0]}."))
    if not found:
        raise refusals[0]
    metrics = {place: metric for (_, metric), place in found.items()}
    return dict(sorted(metrics.items())), [error.message for error in refusals]


def _targeted(header: str, table: SideTable, model: SemanticModel) -> str:
    """The metric that a header names, or else the one that the table's name does, or else the main one."""
    words = subject_of(header) or subject_of(table.file.rpartition(".")[0] or table.file)
    name = metric_named(words, model)
    is_one_of_several = subject_of(header) and len(table.amount_headers) > 1 and not says(words, "takings")
    main = model.metrics[main_amount(model)]
    is_unlike = subject_of(header) and (main.is_balance or main.unit != "money")  # a sales target is none for MRR
    if name is None and (re.search(OUTLAYS, words) or is_one_of_several or is_unlike):
        raise BadData(
            f"{cited(header)} of {table.file} is a plan for {cited(words)}, which the data has no figures of."
        )
    if not subject_of(header) and name and not model.metrics[name].sum:
        name = None  # a sheet of "Customer targets" is by customer, and not for the number of them
    name = name or main_amount(model)
    if not can_have_targets(name, model):
        raise BadData(f"Targets can be set for amounts that add up, and {model.metrics[name].label} does not.")
    return name


def _is_dimension(header: str, model: SemanticModel) -> bool:
    return any(_is_called(name, header, model) for name in model.dimensions)


def _is_called(name: str, header: str, model: SemanticModel) -> bool:
    return plain(header) in map(plain, (name, model.dimensions[name].label, *model.dimensions[name].synonyms))


def _split(place: int, header: str, names: list[str], dimensions: list[str], dataset: Dataset) -> Split | None:
    """By the dimension that has the most of the names, in any letter case."""
    model, found = dataset.model, {}
    for dimension in dimensions:
        if (
            not model.dimensions[dimension].hidden
            or _is_called(dimension, header, model)
            or dimension in model.key_dimensions
        ):
            known = spellings(dataset, dimension)
            found[dimension] = {
                name: known[key] for name in names if (key := " ".join(name.casefold().split())) in known
            }

    def fit(name: str) -> tuple[bool, int, bool]:
        # Numbers such as 1, 2 and 3 are in many columns by chance, so there the header counts for more.
        is_called = bool(found[name]) and _is_called(name, header, model)
        return is_called and all(map(str.isdecimal, found[name])), len(found[name]), is_called

    best = max(found, key=fit, default=None)
    if best is None or not found[best]:
        return None
    unmatched = tuple(name for name in names if name not in found[best])
    return Split(place=place, dimension=best, members=found[best], unmatched=unmatched)


def _repeat_in(matched: Matched) -> BadData | None:
    groups: defaultdict[tuple[tuple[str, ...], str, int], list[Entry]] = defaultdict(list)
    for entry in matched.entries:
        for place in (place for place in matched.metrics if entry.amounts[place] is not None):
            groups[entry.members, entry.competitor, place].append(entry)
    for (members, competitor, _), entries in groups.items():
        periods, named = (
            sorted(entry.period for entry in entries if entry.period),
            cited(", ".join(members) or "The business"),
        )
        if clash := next(((one, other) for one, other in pairwise(periods) if one.overlap(other)), None):
            both = f"{clash[0].label} and for {clash[1].label}"
            return BadData(f"{named} has a {matched.table.plan} for {both}, which would count twice.")
        if competitor and len(entries) > 1:
            return BadData(f"{cited(competitor)} has {len(entries)} prices for {named}.", "Keep one.")
    return None
