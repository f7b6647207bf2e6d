"""Actual figures against attached targets."""

from analyst.answers.answer import Finding
from analyst.answers.targets import targets_finding
from analyst.datasets.binding import bind
from analyst.semantic.query import Query
from analyst.tools.toolbox import Tool, Workspace


def compare_targets(asked: Query, workspace: Workspace) -> Finding:
    query = bind(asked.bare(splits=asked.splits, grain=asked.grain), workspace.dataset)
    return targets_finding(query if asked.metrics else query.but(metrics=()), workspace.reader)


TOOL = Tool(
    description="Attainment and the gap against attached targets. Uses metrics, splits, grain, filters and period.",
    arguments=Query,
    run=compare_targets,
    doing="Set the figures against their targets",
)
