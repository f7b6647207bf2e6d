"""Metrics in one period against another."""

from analyst.answers.answer import Finding
from analyst.semantic.query import Query
from analyst.tools.catalog.query_metric import query_metric
from analyst.tools.toolbox import Tool, Workspace


def compare_periods(query: Query, workspace: Workspace) -> Finding:
    return query_metric(query.but(compare=query.compare or "previous"), workspace)


TOOL = Tool(
    description=(
        "Metrics in a period against an earlier one, like for like, with the change and growth. "
        "With no period, the latest finished year against the year before."
    ),
    arguments=Query,
    run=compare_periods,
    doing="Compared two periods",
)
