"""Our prices against an attached list of competitors' prices."""

from analyst.answers.answer import Finding
from analyst.answers.competitors import competitors_finding
from analyst.datasets.binding import bind, require_covered
from analyst.semantic.query import Query
from analyst.tools.toolbox import Tool, Workspace


def compare_competitors(asked: Query, workspace: Workspace) -> Finding:
    dataset = workspace.dataset
    if asked.period:
        require_covered(asked.period, dataset.model.main_fact, dataset)
    return competitors_finding(bind(asked.bare(metrics=()), dataset), workspace.reader)


TOOL = Tool(
    description="Our average prices against an attached list of competitors' prices. Uses filters and period.",
    arguments=Query,
    run=compare_competitors,
    doing="Set our prices against competitors'",
    takes=("filters", "period"),
)
