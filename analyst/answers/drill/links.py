"""A drilled view as a URL's query, and back."""

from collections.abc import Sequence
from dataclasses import replace

from analyst.analysis.comparisons import with_periods
from analyst.answers.drill.views import ROWS, Crumb, View, linkable_levels
from analyst.answers.links import Params, check_version, damaged_link
from analyst.datasets.binding import bind_filters, dimension_name, metric_name
from analyst.datasets.dataset import Dataset
from analyst.errors import NotInData
from analyst.semantic.model import SemanticModel
from analyst.semantic.periods import GRAINS, Period
from analyst.semantic.query import Filter, Query

MAX_PATH = 30


def view_params(view: View) -> dict[str, list[str]]:
    """
    >>> view_params(View("revenue", "product", path=(Crumb("category", "Bikes"),)))
    {'metric': ['revenue'], 'path': ['category:Bikes'], 'by': ['product']}
    """
    periods = Query().but(period=view.period, compare=view.compare).to_json()
    params = {
        "metric": [view.metric],
        **{name: [code] for name, code in periods.items()},
        **filter_params(view.filters),
        "path": [crumb_param(crumb) for crumb in view.path],
        "by": [view.by],
        "across": [view.across] if view.across else [],
    }
    return {name: values for name, values in params.items() if values}


def linked_view(params: Params, dataset: Dataset) -> View:
    """Raises an AnalystError for a link that names what the data lacks: no part of it is ever dropped."""
    check_version(params)
    model = dataset.model
    last = {name: values[-1] for name, values in params.items() if values}
    start = View.start(model, metric_name(last["metric"], model) if "metric" in last else None)
    filters = linked_filters(params, dataset)
    try:
        given = {name: last[name] for name in ("period", "compare") if name in last}
        periods = Query.model_validate(given, context={"calendar": dataset.calendar()})
        path, by = linked_crumbs(params, "path", model), last.get("by", start.by)
        view = View(start.metric, by, periods.period, periods.compare, filters, path, last.get("across"))
        view.query()
    except (ValueError, OverflowError):
        raise damaged_link() from None
    if len(path) > MAX_PATH or by not in (*linkable_levels(model, view.metric), ROWS):
        raise damaged_link()
    if view.tidied(model) != view:
        raise NotInData(f"{model.metrics[view.metric].label} split in the way that this link asks")
    return with_a_period_to_compare(view, dataset)


def with_a_period_to_compare(view: View, dataset: Dataset) -> View:
    """Nothing comes before all the data, so a comparison takes the period that "growing" means, and clicks keep it."""
    if isinstance(view.compare, Period) and (view.period is None or view.period < view.compare):
        resolved = with_periods(replace(view, path=()).query(), dataset)
        return replace(view, period=resolved.period, compare=resolved.compare)
    growth = dataset.calendar().growth_periods()
    lacks_period = view.compare and not (view.query().period or view.across or view.by in GRAINS)
    return replace(view, period=growth[1]) if growth and lacks_period else view


def filter_params(filters: Sequence[Filter]) -> dict[str, list[str]]:
    params: dict[str, list[str]] = {}
    for item in filters:
        params.setdefault("not" if item.exclude else "only", []).extend(f"{item.dimension}:{m}" for m in item.members)
    return params


def linked_filters(params: Params, dataset: Dataset) -> tuple[Filter, ...]:
    named = ((name, crumb) for name in ("only", "not") for crumb in linked_crumbs(params, name, dataset.model))
    try:
        return bind_filters([Filter(one.level, (one.member,), exclude=name == "not") for name, one in named], dataset)
    except ValueError:
        raise damaged_link() from None


def crumb_param(crumb: Crumb) -> str:
    return f"{crumb.level}:{crumb.member}"


def linked_crumbs(params: Params, name: str, model: SemanticModel) -> tuple[Crumb, ...]:
    pairs = (text.partition(":") for text in params.get(name, ()))
    return tuple(
        Crumb(level if level in GRAINS else dimension_name(level, model), member) for level, _, member in pairs
    )
