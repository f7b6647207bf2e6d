"""Members with no sales in a period."""

from pydantic import Field

from analyst.analysis.inactivity import describing_filters, inactive
from analyst.answers.answer import Finding
from analyst.answers.inactivity import inactive_finding
from analyst.datasets.binding import bind
from analyst.errors import BadCall
from analyst.semantic.query import PeriodText, Query
from analyst.tools.toolbox import Tool, Workspace


class Inactive(Query):
    active_in: PeriodText | None = Field(None, description="Only members that did have sales in this period.")


def find_inactive(asked: Inactive, workspace: Workspace) -> Finding:
    dataset = workspace.dataset
    kept = Inactive.model_construct(
        metrics=asked.metrics, splits=asked.splits, filters=asked.filters, period=asked.period
    )
    query = bind(kept, dataset).but(limit=asked.limit, active_in=asked.active_in)
    if not query.splits or query.grain or query.splits[0] not in dataset.model.dimensions:
        raise BadCall("find_inactive needs one dimension to list.", 'Give it as splits, such as ["customer"].')
    if not {*query.splits[1:]} <= {dataset.model.dimensions[query.splits[0]].key}:
        raise BadCall("find_inactive lists one dimension at a time.")
    names_some_sales = len(describing_filters(query, dataset.model)) < len(query.filters)
    if query.period is None and (query.active_in or not names_some_sales):
        raise BadCall("find_inactive needs the period with no sales.", "Members that never sold are not in the sales.")
    return inactive_finding(query, query.active_in, inactive(query, query.active_in, workspace.reader), dataset)


TOOL = Tool(
    description="The members of one split that had no sales in a period.",
    arguments=Inactive,
    run=find_inactive,
    doing="Looked for members with no sales",
)
