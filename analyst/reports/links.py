"""A report, a template or a profile as a URL's query, and back."""

from collections.abc import Sequence

from analyst.answers.answer import Call
from analyst.answers.drill.links import filter_params, linked_filters
from analyst.answers.links import Params, check_version
from analyst.datasets.dataset import Dataset
from analyst.semantic.query import Filter, Query

REPORT, PROFILE, PERIOD = "report", "profile", "period"
NO_FILTERS = {"filters": ["none"]}  # since a link that names none leaves a report its own


def report_params(call: Call | None) -> dict[str, list[str]] | None:
    """None for a call of any other tool.

    >>> report_params(Call("profile", {"dimension": "category", "member": "Bikes", "period": "2024"}))
    {'profile': ['category:Bikes'], 'period': ['2024']}
    """
    if call is None or call.tool not in (REPORT, PROFILE):
        return None
    given = call.arguments
    name = f"{given['dimension']}:{given['member']}" if call.tool == PROFILE else given.get("name", "monthly-review")
    filters = Query.model_validate({"filters": given.get("filters", ())}).filters
    return {call.tool: [name]} | ({PERIOD: [given[PERIOD]]} if given.get(PERIOD) else {}) | filter_params(filters)


def linked_call(params: Params, dataset: Dataset) -> Call | None:
    check_version(params)
    last = {name: values[-1] for name, values in params.items() if values}
    period = {PERIOD: last[PERIOD]} if PERIOD in last else {}
    if PROFILE in last:
        dimension, _, member = last[PROFILE].partition(":")
        return Call(PROFILE, {"dimension": dimension, "member": member, **period})
    filters = Query(filters=linked_filters(params, dataset)).to_json()
    return Call(REPORT, {"name": last[REPORT], **period, **filters}) if REPORT in last else None


def drops_filters(params: Params) -> bool:
    return NO_FILTERS.keys() <= params.keys()


def with_filters(params: Params, filters: Sequence[Filter], own: Sequence[Filter]) -> dict[str, Sequence[str]]:
    """`own` are those that the report has when the link names none."""
    kept = {name: values for name, values in params.items() if name in (REPORT, PERIOD)}
    return kept if set(filters) == set(own) else kept | (filter_params(filters) or NO_FILTERS)
