"""Metrics, split, filtered, ranked or shared."""

from dataclasses import replace

from analyst.answers.answer import Call, Finding
from analyst.answers.figures.narration import Premise
from analyst.datasets.binding import bind
from analyst.semantic.query import Query
from analyst.tools.querying import answered, lowered
from analyst.tools.toolbox import Tool, Workspace


def query_metric(asked: Query, workspace: Workspace) -> Finding:
    query = bind(asked, workspace.dataset)
    finding, ran = answered(lowered(query, workspace.dataset), Premise(query.assumes, query.about), workspace.reader)
    limit = None if query.about else query.limit
    resolved = query.but(
        period=ran.period, compare=next(iter(ran.against), None), limit=limit, assumes=None, about=None
    )
    return replace(finding, call=Call("compare_periods" if resolved.compare else "query_metric", resolved.to_json()))


TOOL = Tool(
    description="Metrics for a period, with splits, filters, rankings, shares, thresholds or a time series.",
    arguments=Query,
    run=query_metric,
    doing="Added up the figures",
)
