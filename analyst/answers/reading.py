"""A Query in words, so that a reader can see how the question was read."""

from collections.abc import Iterable, Sequence

from analyst.analysis.coverage import covered_period
from analyst.answers.formatting import CellUnit, Formatter, capitalised, change_unit, listing
from analyst.datasets.dataset import Dataset
from analyst.semantic.compiler import metric_of
from analyst.semantic.model import PERIOD, SemanticModel
from analyst.semantic.periods import Period
from analyst.semantic.query import BLANK, Filter, Query, Threshold

MEMBERS_NAMED = 6
_COMPARISON_WORDS = {">": "over", ">=": "at least", "<": "under", "<=": "at most", "=": "exactly"}
_RELATIVE_WORDS = {"previous": "the one before", "year_earlier": "a year earlier"}


def describe(query: Query, dataset: Dataset) -> str:
    """Such as "Revenue by territory for Bikes, 2024; top 3"."""
    model = dataset.model
    subject = listing(metric_label(name, query, model) for name in query.metrics)
    by = listing(key_label(name, query, model) for name in visible_keys(query, model))
    when = period_text(query.period) if query.period else f"all the data ({covered_period(query, dataset).label})"
    if query.compare:
        against = query.compare
        when += f" against {period_text(against) if isinstance(against, Period) else _RELATIVE_WORDS[against]}"
    head = f"{capitalised(subject)}{f' by {by}' if by else ''}{scope(query.filters, model)}, {when}"
    return "; ".join([head, *_qualifiers(query, model)])


def period_text(period: Period) -> str:
    """A name where the period has one, else its dates."""
    return period.label if period.months else _dates(period)


def when(period: Period | None) -> str:
    """The words that place a sentence in time: " in 2024", " on 3 March 2025", " from ... to ..."."""
    if period is None:
        return " in all the data"
    return f" {'on' if period.days == 1 else 'from' if ' to ' in period.label else 'in'} {period.label}"


def scope(filters: Sequence[Filter], model: SemanticModel) -> str:
    """Such as " for Bikes, Canada excluding Online". Empty with no filters."""
    # Ids that only tell apart the members of another filter add nothing to its words.
    ids = {model.key_of(item.dimension) for item in filters}
    kept = [members_text(item, model) for item in filters if not item.exclude and item.dimension not in ids]
    dropped = [members_text(item, model) for item in filters if item.exclude]
    return (f" for {', '.join(kept)}" if kept else "") + (f" excluding {listing(dropped)}" if dropped else "")


def members_text(item: Filter, model: SemanticModel) -> str:
    label = dimension_label(item.dimension, model)
    if len(item.members) > MEMBERS_NAMED:
        return f"{len(item.members):,} {dimension_label(item.dimension, model, plural=True)}"
    return listing(member_text(member, label) for member in item.members)


def member_text(member: str, label: str) -> str:
    """A member that does not speak for itself, such as "42" or "Yes", gets its dimension's name."""
    if member == BLANK:
        return f"no {label}"
    is_bare = (
        len(member) < 2 or not any(map(str.isalpha, member)) or member.casefold() in ("yes", "no", "true", "false")
    )
    return f"{label} {member}" if is_bare else member


def metric_label(name: str, query: Query, model: SemanticModel) -> str:
    label = model.metrics[name].label
    return f"average {label} per {dimension_label(query.per, model)}" if query.per else label


def dimension_label(name: str, model: SemanticModel, plural: bool = False) -> str:
    """Also names a grain, or the weekday."""
    if dimension := model.dimensions.get(name):
        return dimension.label_plural if plural else dimension.label
    return name.replace("_", " ") + ("s" if plural else "")


def key_label(name: str, query: Query, model: SemanticModel, plural: bool = False) -> str:
    return dimension_label(query.grain if name == PERIOD and query.grain else name, model, plural)


def visible_keys(query: Query, model: SemanticModel) -> list[str]:
    """Its keys, less those that only tell repeated names apart."""
    ids = set(map(model.key_of, query.splits))
    return [name for name in query.keys if name not in ids]


def value_label(column: str, query: Query, model: SemanticModel) -> str:
    """A result's column in words, such as "change in revenue"."""
    name = metric_of(column, model)
    forms = {
        "": "{}",
        "_before": "earlier {}",
        "_change": "change in {}",
        "_change_pct": "growth in {}",
        "_slice": "{}" + scope(query.share_of, model).replace("{", "{{").replace("}", "}}"),
        "_share": "share of {}",
        "_running_total": "running total of {}",
        "_moving_average": f"{query.moving_average}-{key_label(PERIOD, query, model)} average of {{}}",
    }
    return forms[column.removeprefix(name)].format(metric_label(name, query, model))


def value_unit(column: str, model: SemanticModel) -> CellUnit:
    name = metric_of(column, model)
    unit = model.metrics[name].unit
    special: dict[str, CellUnit] = {"_change": change_unit(unit), "_change_pct": "percent", "_share": "percent"}
    return special.get(column.removeprefix(name), unit)


def threshold_text(item: Threshold, query: Query, model: SemanticModel) -> str:
    label = value_label(item.column, query, model)
    if item.value == "average":
        return f"{label} {_COMPARISON_WORDS[item.operator]} the average{_in_each(query, model)}"
    if item.value == 0 and item.operator in ("<", ">"):
        metric = metric_of(item.column, model)
        if item.column.removeprefix(metric).startswith("_change"):
            return f"a {'fall' if item.operator == '<' else 'rise'} in {metric_label(metric, query, model)}"
        return f"{'negative' if item.operator == '<' else 'positive'} {label}"
    limit = Formatter(model.currency).exact(item.value, value_unit(item.column, model))
    return f"{label} {_COMPARISON_WORDS[item.operator]} {limit.replace('.00', '')}"


def _dates(period: Period) -> str:
    return str(period.start) if period.days == 1 else f"{period.start} to {period.end}"


def _in_each(query: Query, model: SemanticModel) -> str:
    groups = listing(key_label(name, query, model) for name in visible_keys(query, model) if name in query.within)
    return f" in each {groups}" if groups else ""


def _qualifiers(query: Query, model: SemanticModel) -> Iterable[str]:
    in_each = _in_each(query, model)
    if query.share_of:
        yield f"the share{scope(query.share_of, model)}"
    if query.thresholds:
        yield "only " + listing(threshold_text(item, query, model) for item in query.thresholds)
    if query.ranked_by and query.ranked_by not in query.keys:
        end, label = "highest" if query.is_descending else "lowest", value_label(query.ranked_by, query, model)
        places = end if query.limit == 1 else f"{query.limit} {end}"
        yield f"the {places} by {label}{in_each}" if query.limit else f"{end} {label} first"
    elif query.limit:
        yield f"the first {query.limit}{in_each}"
    if query.share:
        yield f"as a share of the total{in_each}"
    if query.running_total:
        yield "with a running total"
    if query.moving_average:
        yield f"with a {query.moving_average}-{key_label(PERIOD, query, model)} moving average"
