"""Read a question about a budget or targets: the plan's own figure, how the actuals stand, or the outlook."""

from dataclasses import replace

from analyst.datasets.side.headers import plan_in, subject_of
from analyst.planners.builtin.positions import RANK_KINDS
from analyst.planners.builtin.sentence import Span, Tag
from analyst.planners.builtin.words.lexicon import lexicon, phrases
from analyst.semantic.model import SemanticModel

TOOL = "compare_targets"
NO_COMPARISON = {"how", "do", "their", "its"}  # implied beside a plan, but no sign that it is compared with anything


def with_plans_read(spans: list[Span], model: SemanticModel) -> list[Span]:
    """A plan's name is a metric, but mostly stands for the tool that sets other figures against it."""
    plans = [span for span in spans if span.kind == "metric" and span.value in model.targets]
    named = [span for span in spans if span.is_a("tool", TOOL)]
    implied = set(phrases(lexicon()["tools"][TOOL]["implied"]))
    ahead = [span for span in spans if span.is_a("tool", "forecast") and span.word not in implied]
    is_compared = named or any(
        span.word in implied - NO_COMPARISON or (span.kind == "metric" and span not in plans) for span in spans
    )
    is_figure = not (is_compared or ahead)
    if not (plans or named) or (
        is_figure and any(span.kind in (*RANK_KINDS, "versus", "move", "share") for span in spans)
    ):
        return spans
    read: list[Span] = []
    for span in (span for span in spans if span not in ahead):
        if span in plans:
            if subject_of(span.word):  # "units budget"
                read.append(replace(span, value=model.metrics[span.value].target_of))
            span.become(Tag("tool", TOOL))
        if span.is_a("tool", TOOL):
            span.asks = "outlook" if ahead else "target" if is_figure else "attainment"
        read.append(span)
    return read


def plan_arguments(spans: list[Span]) -> dict[str, str]:
    plans = ({"plan": plan} for span in spans if (plan := plan_in(span.word)))
    return {"show": spans[0].asks, **next(plans, {})} if spans else {}
