"""Actual figures, or a forecast, against a budget, a quota or other targets."""

from dataclasses import replace
from typing import Literal

from pydantic import Field

from analyst.analysis.plans import comparisons
from analyst.analysis.targets import Comparison
from analyst.answers.answer import Call, Finding, Suggestion
from analyst.answers.joining import joined
from analyst.answers.targets import targets_finding
from analyst.datasets.binding import bind, metric_name
from analyst.semantic.query import Query
from analyst.tools.catalog.query_metric import query_metric
from analyst.tools.toolbox import Tool, Workspace

MAX_SUGGESTIONS = 3


class AgainstTargets(Query):
    plan: str | None = Field(None, description="budget, quota or target, where there are several.")
    show: Literal["attainment", "outlook", "target"] = Field(
        "attainment", description="outlook sets a forecast against it; target gives it alone."
    )


def compare_targets(asked: AgainstTargets, workspace: Workspace) -> Finding:
    model = workspace.dataset.model
    query = bind(asked.bare(metrics=(), splits=asked.splits, grain=asked.grain), workspace.dataset)
    named = tuple(metric_name(name, model) for name in asked.metrics)
    found = comparisons(query.but(metrics=named), asked.plan, workspace.reader)
    if asked.show == "outlook" and not named:
        del found[1:]
    finding = joined([_shown(comparison, asked.show, workspace) for comparison in found])
    if asked.show == "target":
        return finding
    return replace(finding, suggestions=tuple(_suggestions(found[0], asked.show))[:MAX_SUGGESTIONS])


def _shown(comparison: Comparison, show: str, workspace: Workspace) -> Finding:
    if show == "target":
        return query_metric(comparison.query.but(metrics=(comparison.target,)), workspace)
    if show == "outlook":
        from analyst.answers.outlook import outlook_finding  # a forecast needs numpy, which is slow to import

        return outlook_finding(comparison)
    return targets_finding(comparison)


def _suggestions(comparison: Comparison, show: str) -> list[Suggestion]:
    """The outlook, if any target lies ahead, and then the other targets that fit the same question."""
    model, query, plan = comparison.model, comparison.query, comparison.model.metrics[comparison.target].plan
    found = []
    if (
        show != "outlook"
        and comparison.stretches[-1].period.end > comparison.reader.dataset.span(comparison.actual_fact).end
    ):
        ahead = query.bare(metrics=(comparison.target,), period=None).to_json() | {"show": "outlook"}
        found.append(Suggestion(f"Will we hit the {plan}?", Call("compare_targets", ahead)))
    for name in model.targets:
        metric = model.metrics[name]
        fits = all(
            other in model.dimensions and metric.fact in model.dimensions[other].facts for other in query.dimensions
        )
        if fits and name != comparison.target and not metric.hidden:
            text = f"Compare with the {metric.label}"
            found.append(Suggestion(text, Call("compare_targets", query.but(metrics=(name,)).to_json())))
    return found


TOOL = Tool(
    description="Attainment and the gap against a budget or targets. Uses metrics, splits, grain, filters and period.",
    arguments=AgainstTargets,
    run=compare_targets,
    doing="Set the figures against their targets",
    takes=("metrics", "splits", "grain", "filters", "period", "plan", "show"),
)
