"""Metrics, split, filtered, ranked or shared."""

from analyst.analysis.figures import figures
from analyst.answers.answer import Finding
from analyst.answers.figures.finding import figures_finding
from analyst.datasets.binding import bind
from analyst.semantic.query import Query
from analyst.tools.toolbox import Tool, Workspace


def query_metric(query: Query, workspace: Workspace) -> Finding:
    if query.assumes in ("rise", "fall") and not query.compare:
        query = query.but(compare="previous")
    return figures_finding(figures(bind(query, workspace.dataset), workspace.reader), workspace.dataset)


TOOL = Tool(
    description="Metrics for a period, with splits, filters, rankings, shares, thresholds or a time series.",
    arguments=Query,
    run=query_metric,
    doing="Added up the figures",
)
