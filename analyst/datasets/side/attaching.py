"""Attach a side table to a data set. The result is a new data set; the one given stays as it was, and can be shared."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise

from sqlglot import exp

from analyst.datasets.binding import spellings
from analyst.datasets.dataset import Dataset
from analyst.datasets.files.headers import spoken
from analyst.datasets.files.wording import all_cited, cited
from analyst.datasets.side.tables import TITLES, Entry, Kind, Matched, SideTable
from analyst.errors import BadData
from analyst.semantic import expressions as sql
from analyst.semantic.formulas import column, identifier
from analyst.semantic.model import RawTable, SemanticModel

SQL_NAMES: dict[Kind, str] = {"competitors": "competitor_prices", "targets": "targets"}
TOPIC_WORDS: dict[Kind, str] = {"competitors": "competitor", "targets": "target"}
UNMATCHED_NAMED = 5


def with_side_tables(dataset: Dataset, tables: Iterable[SideTable]) -> Dataset:
    """For tables that were attached earlier. One that no longer fits the data is set aside, with the reason."""
    for table in tables:
        try:
            dataset = attached(dataset, table)
        except BadData as error:
            why = f"{cited(table.file)} is attached but not used: {error.message}"
            dataset = replace(dataset, set_aside={**dataset.set_aside, table.key: why}, notes=(*dataset.notes, why))
    return dataset


def attached(dataset: Dataset, table: SideTable) -> Dataset:
    model = dataset.model
    if table.currency and model.currency and table.currency != model.currency:
        raise BadData(f"{table.file} is in {table.currency} and the data is in {model.currency}.", "Convert it first.")
    matched = _matched(table, dataset)
    _refuse_repeats(matched)
    name = SQL_NAMES[table.kind]
    name = f"attached_{name}" if name in map(str.lower, dataset.engine.tables()) else name
    changes = {
        "lacks": {topic: gap for topic, gap in model.lacks.items() if TOPIC_WORDS[table.kind] not in gap.words},
        "raw_tables": {**model.raw_tables, name: RawTable(description=f"{TITLES[table.kind]}, attached by the user.")},
    }
    return replace(
        dataset,
        model=model.model_copy(update=changes),
        unattached=dataset.own_model,
        overlays={**dataset.overlays, name: _as_select(matched)},
        side_tables={**dataset.side_tables, table.kind: matched},
        set_aside={key: why for key, why in dataset.set_aside.items() if key != table.key},
        notes=tuple(note for note in dataset.notes if note != dataset.set_aside.get(table.key)),
    )


def match_note(matched: Matched, model: SemanticModel) -> str:
    table, missed = matched.table, matched.unmatched
    if matched.dimension is None:
        return f"{TITLES[table.kind]} come from {cited(table.file)}, and are for the whole business."
    share = f"{len(matched.members):,} of its {len(matched.members) + len(missed):,}"
    label = model.dimensions[matched.dimension].label_plural
    note = f"{TITLES[table.kind]} come from {cited(table.file)}: {share} names match {label} in the data."
    return f"{note} Left out: {all_cited(missed, UNMATCHED_NAMED)}." if missed else note


def _matched(table: SideTable, dataset: Dataset) -> Matched:
    model, metric = dataset.model, _metric(table, dataset.model)
    names = list(dict.fromkeys(entry.member for entry in table.entries))
    if names == [""]:
        return Matched(table=table, metric=metric)
    found = {}
    for dimension in model.dimensions_of(model.metrics[metric].fact):
        known = spellings(dataset, dimension)
        found[dimension] = {name: known[key] for name in names if (key := " ".join(name.casefold().split())) in known}
    header = table.member_header.casefold()

    def fit(name: str) -> tuple[int, bool]:
        return len(found[name]), header in (name, model.dimensions[name].label, *model.dimensions[name].synonyms)

    best = max(found, key=fit, default=None)
    if best is None or not found[best]:
        raise BadData(f"None of the names in {cited(table.member_header)}, such as {cited(names[0])}, is in the data.")
    unmatched = tuple(name for name in names if name not in found[best])
    return Matched(table=table, metric=metric, dimension=best, members=found[best], unmatched=unmatched)


def _metric(table: SideTable, model: SemanticModel) -> str:
    """Prices are set against ours. Targets are for the metric that their header names, or else the main one."""
    if table.kind == "competitors":
        if "avg_price" not in model.metrics:
            raise BadData("This data has no prices to compare.", "It needs both revenue and units.")
        return "avg_price"
    header = f" {spoken(table.amount_header)} "
    named = [
        (len(word), name)
        for name, metric in model.metrics.items()
        for word in (name.replace("_", " "), metric.label, *metric.synonyms)
        if f" {spoken(word)} " in header and not metric.hidden
    ]
    name = max(named)[1] if named else model.default_metric()
    if not model.metrics[name].is_additive:
        raise BadData(f"Targets can be set for amounts that add up, and {model.metrics[name].label} does not.")
    return name


def _refuse_repeats(matched: Matched) -> None:
    groups: defaultdict[tuple[str, str], list[Entry]] = defaultdict(list)
    for entry in matched.entries:
        groups[entry.member, entry.competitor].append(entry)
    for (member, competitor), entries in groups.items():
        periods = sorted(entry.period for entry in entries if entry.period)
        clash = next(((one, other) for one, other in pairwise(periods) if one.overlap(other)), None)
        if clash:
            both = f"{clash[0].label} and for {clash[1].label}"
            raise BadData(f"{cited(member or 'The business')} has a target for {both}, which would count twice.")
        if competitor and len(entries) > 1:
            raise BadData(f"{cited(competitor)} has {len(entries)} prices for {cited(member)}.", "Keep one.")


def _as_select(matched: Matched) -> exp.Select:
    """The same rows, for free SQL."""
    is_targets = matched.table.kind == "targets"
    member = matched.dimension or "member"
    names = [member, "period_start", "period_end", "target"] if is_targets else [member, "competitor", "price"]
    rows = []
    for entry in matched.entries:
        middle = [sql.day(entry.period.start), sql.day(entry.period.end)] if entry.period else [entry.competitor]
        rows.append((entry.member, *middle, entry.amount))
    values = exp.values(rows)
    values.set("alias", exp.TableAlias(this=identifier("listed"), columns=[identifier(name) for name in names]))
    return exp.select(*map(column, names)).from_(values, copy=False)
