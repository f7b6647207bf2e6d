"""Make names exact: those of metrics, dimensions and members, and all those of a tool's flat arguments."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from sqlglot import exp

from analyst.datasets.dataset import Dataset, per_dataset
from analyst.datasets.namesakes import require_told_apart
from analyst.errors import BadCall, NotInData, nearest, no_such
from analyst.language.flat import metric_of
from analyst.semantic.compiler import facts_of, select_from
from analyst.semantic.formulas import formula
from analyst.semantic.model import ORDER, PERIOD, Attribute, Dimension, Metric, SemanticModel
from analyst.semantic.periods import GRAINS, Period, day_label
from analyst.semantic.query import BLANK, CYCLES, HOUR, WEEKDAY, Filter, Query, merged, order_by

Q = TypeVar("Q", bound=Query)

_CYCLE_NAMES = {"day of week": WEEKDAY, "hour of day": HOUR, **{name.replace("_", " "): name for name in CYCLES}}


def bind(query: Q, dataset: Dataset) -> Q:
    model = dataset.model
    query = _with_time_as_grain(query)
    splits = _with_keys([dimension_name(name, model) for name in query.splits], model)
    within = [PERIOD if name in (PERIOD, *GRAINS) else dimension_name(name, model) for name in query.within]
    order = query.ranked_by and _column_name(query.ranked_by, model, (PERIOD, *splits))
    thresholds = tuple(replace(item, column=_column_name(item.column, model)) for item in query.thresholds)
    tested = [metric_of(name, model) for name in (order, *(item.column for item in thresholds)) if name]
    metrics = [*(metric_name(name, model) for name in query.metrics), *(n for n in tested if n in model.metrics)]
    query = query.but(splits=splits, filters=bind_filters(query.filters, dataset))
    metrics = metrics or [usual_metric(model.fact_with(query.dimensions), query.filters, dataset)]
    query = query.but(
        metrics=tuple(dict.fromkeys(metrics)),
        within=_with_keys(within, model),
        share_of=bind_filters(query.share_of, dataset),
        thresholds=thresholds,
        per=query.per if query.per is None or query.per in GRAINS else dimension_name(query.per, model),
    )
    if order or query.limit:
        query = query.but(order=order_by(order or query.metrics[0], query.is_descending))
    _check_tables(query, dataset)
    require_told_apart(query, dataset)
    return query


def usual_metric(fact: str, filters: Sequence[Filter], dataset: Dataset) -> str:
    """The one meant where none is named. If that picks none of the slice's rows, it is the first sum that does."""
    model = dataset.model
    name, own = model.default_metric(fact), [item for item in filters if item.dimension in model.dimensions_of(fact)]
    sums = {other: text for other in (name, *model.metrics_of(fact)) if (text := model.metrics[other].sum)}
    if not (own and name in sums and isinstance(formula(sums[name]), exp.Case)):
        return name
    counts = [exp.Count(this=formula(text)) for text in sums.values()]
    [found] = dataset.profile(select_from(model, fact, counts, Query(filters=tuple(own)))).rows
    held = {other: count for other, count in zip(sums, found, strict=True) if count}
    plain = (other for other in held if not model.metrics[other].parts)
    return next(plain, name) if name not in held else name


def metric_name(name: str, model: SemanticModel) -> str:
    return _find("metric", name, model.metrics, model)


def measure_name(name: str, model: SemanticModel) -> str:
    """A metric's or an attribute's."""
    return _find("metric", name, {**model.metrics, **model.attributes} if model.entities else model.metrics, model)


def dimension_name(name: str, model: SemanticModel) -> str:
    if name not in model.dimensions and (cycle := _CYCLE_NAMES.get(_plain(name))):
        return cycle
    if name not in model.dimensions and name == ORDER and model.order_dimension:
        return model.order_dimension
    return _find("dimension", name, model.dimensions, model)


def bind_filters(filters: Iterable[Filter], dataset: Dataset) -> tuple[Filter, ...]:
    bound = []
    for item in filters:
        dimension = dimension_name(item.dimension, dataset.model)
        members = dict.fromkeys(member_name(name, dimension, dataset) for name in item.members)
        bound.append(Filter(dimension, tuple(members), item.exclude))
    return merged(bound)


def member_name(name: str, dimension: str, dataset: Dataset) -> str:
    known = spellings(dataset, dimension)
    if found := known.get(name) or known.get(name.casefold().strip()):
        return found
    model = dataset.model
    for other in model.dimensions:
        if not model.dimensions[other].hidden and name.casefold().strip() in spellings(dataset, other):
            raise BadCall(f"{name!r} is not a member of {dimension}.", f"It is a member of {other}: filter on that.")
    members = dataset.members(dimension)
    close = members if len(members) <= 12 else nearest(name, members, likeness=60)
    label = model.dimensions[dimension].label_plural if dimension in model.dimensions else "members"
    whose = "Its" if close == members else "The nearest"
    raise NotInData(name, f"{whose} {label} are {'; '.join(close)}." if close else "")


def dimensions_holding(member: str, dataset: Dataset) -> list[str]:
    """Those with a member of that name: first the ones that the business is run by."""
    model = dataset.model
    shown = [name for name, dimension in model.dimensions.items() if not dimension.hidden]
    holders = [name for name in shown if member.casefold().strip() in spellings(dataset, name) and member != BLANK]
    if not holders:
        close = nearest(member, {one for name in shown for one in dataset.members(name)}, likeness=70)
        raise NotInData(member, f"The nearest names are {'; '.join(close)}." if close else "")
    main = model.dimensions_of(model.main_fact)
    return sorted(holders, key=lambda name: (name not in model.overview, name not in main))


def named_filter(text: str, dataset: Dataset) -> Filter:
    """From "dimension=member", or from a bare member."""
    name, is_named, member = text.partition("=")
    dimension = dimension_name(name.strip(), dataset.model) if is_named else dimensions_holding(text, dataset)[0]
    return Filter(dimension, (member_name(member.strip() if is_named else text, dimension, dataset),))


def require_covered(period: Period, fact: str, dataset: Dataset) -> None:
    """A period outside the data is missing, not zero. So is part of a month, where a row is a whole one."""
    span, rows, unit = dataset.span(fact), dataset.model.facts[fact].label, dataset.model.facts[fact].resolution
    if not period.overlap(span):
        raise NotInData(period.label, f"Its {rows} run from {day_label(span.start)} to {day_label(span.end)}.")
    if dataset.periods(fact):
        dataset.require_whole_rows(fact, [period])
        return
    first, last = Period.containing(period.start, unit), Period.containing(period.end, unit)
    is_to_date = period.end >= min(span.end, dataset.calendar().anchor)
    cuts_a_row = first.start != period.start or (last.end != period.end and not is_to_date)
    # Weeks never line up with months, so a week counts in the month of its date.
    if period.days < first.days if unit == "week" else cuts_a_row:
        raise NotInData(f"figures for {period.label}", f"Its {rows} are recorded by {unit}.")


@per_dataset
def spellings(dataset: Dataset, dimension: str) -> dict[str, str]:
    members = (*dataset.listed_members(dimension), *dataset.members(dimension))
    synonyms = dataset.model.dimensions[dimension].member_synonyms if dimension in dataset.model.dimensions else {}
    return {
        **{word.casefold(): member for member, words in synonyms.items() for word in words if member in members},
        **{member.casefold().strip(): member for member in members},
        **{member: member for member in (*members, BLANK)},
    }


def _plain(name: str) -> str:
    return name.casefold().replace("_", " ").strip()


def _find(kind: str, name: str, parts: Mapping[str, Metric | Attribute | Dimension], model: SemanticModel) -> str:
    if name in parts:
        return name
    wanted = _plain(name)
    for key, part in parts.items():
        if wanted in map(_plain, (key, part.label, *part.synonyms)):
            return key
    for topic, lacking in model.lacks.items():
        if wanted in map(_plain, (topic, *lacking.words)):
            raise NotInData(topic, f"To answer that, it would need {lacking.needs}.")
    raise no_such(kind, name, (key for key, part in parts.items() if not getattr(part, "hidden", False)))


def _column_name(name: str, model: SemanticModel, keys: tuple[str, ...] = ()) -> str:
    if name in keys or (keys and name in GRAINS):
        return PERIOD if name in GRAINS else name
    metric = metric_of(name, model)
    return metric_name(metric, model) + name.removeprefix(metric)


def _with_time_as_grain(query: Q) -> Q:
    grains = [name for name in query.splits if name in GRAINS]
    if not grains:
        return query
    if len({*grains, query.grain} - {None}) > 1:
        raise BadCall("A query can be split by only one unit of time.", "Keep the finer one, as grain.")
    return query.but(grain=grains[0], splits=tuple(name for name in query.splits if name not in GRAINS))


def _with_keys(names: Iterable[str], model: SemanticModel) -> tuple[str, ...]:
    """A dimension whose names repeat is always split by its key too."""
    return tuple(dict.fromkeys(split for name in names for split in (name, model.key_of(name)) if split))


def _check_tables(query: Query, dataset: Dataset) -> None:
    model = dataset.model
    used = {*query.splits, query.per, *(item.dimension for item in (*query.filters, *query.share_of))}
    for name in query.metrics:
        metric = model.metrics[name]
        for key, dimension in model.dimensions.items():
            if key in used and metric.fact not in dimension.facts:
                others = ", ".join(model.dimensions[other].label for other in model.dimensions_of(metric.fact))
                raise NotInData(
                    f"{metric.label} by {dimension.label}", f"It can be split by {others}." if others else ""
                )
    for fact in facts_of(query, model):
        resolution = model.facts[fact].resolution
        finest = "day" if WEEKDAY in used else query.grain or resolution
        if GRAINS.index(finest) < GRAINS.index(resolution):
            raise NotInData(f"figures by {finest}", f"Its {model.facts[fact].label} are recorded by {resolution}.")
        if query.grain and dataset.periods(fact):
            dataset.require_whole_rows(fact, dataset.calendar().buckets(dataset.span(fact), query.grain))
