"""A saved report or a template, for a period."""

from analyst.answers.answer import Call, Finding
from analyst.tools.reporting import ReportRequest, draw, report_for, summary
from analyst.tools.toolbox import Tool, Workspace


def report(asked: ReportRequest, workspace: Workspace) -> Finding:
    call = Call("report", {"name": asked.name, **asked.to_json()})
    dataset, shelf = workspace.dataset, workspace.reports
    return summary(draw(report_for(call, dataset, shelf), dataset, shelf), call, workspace.reader)


TOOL = Tool(
    description="A whole review by name: monthly-review, customer-review, product-review, or a saved report.",
    arguments=ReportRequest,
    run=report,
    doing="Drew the report",
)
