"""Members with no sales in a period."""

from dataclasses import replace

from pydantic import Field

from analyst.analysis.figures import MAX_ROWS
from analyst.answers.answer import Finding
from analyst.answers.member_lists import inactive_finding
from analyst.datasets.binding import bind, require_covered
from analyst.errors import BadCall
from analyst.language import tree
from analyst.language.compiler import compile_count
from analyst.language.flat import condition_of, describing_filters
from analyst.language.shapes import compile_columns
from analyst.language.short_forms import ROWS
from analyst.language.tree import Compare, Constant, Dimension, Keep, Measure, Name, Scoped, Tally, Top, all_of
from analyst.semantic.model import SemanticModel
from analyst.semantic.query import PeriodText, Query
from analyst.tools.toolbox import Tool, Workspace


class Inactive(Query):
    active_in: PeriodText | None = Field(None, description="Only members that did have sales in this period.")


def find_inactive(asked: Inactive, workspace: Workspace) -> Finding:
    dataset, reader = workspace.dataset, workspace.reader
    query = bind(asked.but(limit=None), dataset).but(limit=asked.limit)
    if not query.splits or query.splits[0] not in dataset.model.dimensions:
        raise BadCall("find_inactive needs one dimension to list.", 'Give it as splits, such as ["customer"].')
    if not {*query.splits[1:]} <= {dataset.model.dimensions[query.splits[0]].key}:
        raise BadCall("find_inactive lists one dimension at a time.")
    names_some_sales = len(describing_filters(query, dataset.model)) < len(query.filters)
    is_listed = dataset.model.entity_with(query.splits[0]) is not None
    if query.period is None and (query.active_in or not (names_some_sales or is_listed)):
        raise BadCall("find_inactive needs the period with no sales.", "Members that never sold are not in the sales.")
    name = query.metrics[0]
    for period in filter(None, (query.period, query.active_in)):
        require_covered(period, dataset.model.metrics[name].fact, dataset)
    columns: dict[str, Measure] = {name: Scoped(Name(name), period=query.active_in), "last_day": Tally("last_date")}
    never_sold = query.period is None and not names_some_sales
    nested = _nested(query, columns[name], dataset.model, never_sold)
    result = reader.select(compile_columns(nested, columns, dataset).select, MAX_ROWS)
    count = len(result.rows)
    if result.truncated or count == query.limit:
        whole = compile_columns(replace(nested, then=nested.then[:1]), columns, dataset).select
        [(count,)] = reader.select(compile_count(whole)).rows
    return inactive_finding(query, query.active_in, result, count, dataset)


def _nested(query: Inactive, figure: Measure, model: SemanticModel, never_sold: bool) -> tree.Query:
    """Some filters say which members are meant. The others say which rows they must have none of."""
    whose = query.filters if query.active_in else describing_filters(query, model)
    counted = Scoped(ROWS, condition_of(item for item in query.filters if item not in whose), query.period)
    was_active = Compare(Scoped(ROWS, period=query.active_in), ">", Constant(0)) if query.active_in else None
    test = all_of(Compare(counted, "=", Constant(0)), was_active)
    assert test
    by = (Dimension(query.splits[0], every=never_sold),)
    return tree.Query((), by, condition_of(whose), then=(Keep(test), Top(figure, True, query.limit)))


TOOL = Tool(
    description="The members of one split that had no sales in a period.",
    arguments=Inactive,
    run=find_inactive,
    doing="Looked for members with no sales",
    takes=("metrics", "splits", "filters", "period", "limit", "active_in"),
)
