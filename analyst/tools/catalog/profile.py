"""One member's page: its headline figures, peers, trend, mix, alerts and latest rows."""

from dataclasses import replace

from analyst.answers.answer import Call, Finding, Suggestion
from analyst.datasets.binding import dimensions_holding
from analyst.datasets.namesakes import Namesakes
from analyst.tools.reporting import ProfileRequest, draw, report_for, summary
from analyst.tools.toolbox import Tool, Workspace


def profile(asked: ProfileRequest, workspace: Workspace) -> Finding:
    dataset = workspace.dataset
    dimension, *others = [asked.dimension] if asked.dimension else dimensions_holding(asked.member, dataset)
    call = Call("profile", asked.but(dimension=dimension).to_json())
    try:
        finding = summary(
            draw(report_for(call, dataset, workspace.reports), dataset, workspace.reports), call, workspace.reader
        )
    except Namesakes as error:
        keys = {text: next(iter(one["filters"].items())) for text, one in error.readings.items()}
        each = {text: {"dimension": key, "member": ids[0]} for text, (key, ids) in keys.items() if len(ids) == 1}
        raise Namesakes(error.message, each) from None
    offers = (
        Suggestion(
            f"{asked.member}, the {dataset.model.dimensions[name].label}",
            Call("profile", {**call.arguments, "dimension": name}),
        )
        for name in others
    )
    return replace(finding, suggestions=tuple(offers))


TOOL = Tool(
    description="All about one named member, such as a customer, product or salesperson.",
    arguments=ProfileRequest,
    run=profile,
    doing="Drew the profile",
)
