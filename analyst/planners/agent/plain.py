"""The questions that `auto` leaves to the built-in planner even with a key: those that it reads as well as a model."""

from analyst.planners.agent.asked import Asked, stems
from analyst.planners.builtin.sentence import Span

ONCE_EACH = ("metric", "period", "rank", "number")
KINDS = {*ONCE_EACH, "member", "dimension", "unit", "link", "filler", "stop"}
SYMBOLS = set("*=<>()")  # of SQL or a formula, which the built-in planner skips
ARGUMENTS = {"metrics", "splits", "grain", "filters", "period", "order", "limit"}


def is_plain(asked: Asked) -> bool:
    """A first question for one metric, with at most one split, one period and members named in full."""
    finding, calls = asked.by_rule
    if finding.status != "answered" or finding.notes or len(calls) != 1:
        return False
    [call], kinds = calls, [span.kind for span in asked.spans]
    if call.tool == "get_schema":
        return True
    members = [span.value[0] for span in asked.spans if span.kind == "member"]
    return (
        not asked.earlier
        and SYMBOLS.isdisjoint(asked.text)
        and call.tool == "query_metric"
        and {*call.arguments} <= ARGUMENTS
        and {*kinds} <= KINDS
        and all(kinds.count(kind) <= 1 for kind in ONCE_EACH)
        and kinds.count("dimension") + kinds.count("unit") <= 1
        and "metric" in kinds
        and ("dimension" in kinds or not call.arguments.get("splits"))  # not one guessed from "who" or "where"
        and all(_is_its_own_name(span, asked) for span in asked.spans if span.kind in ("metric", "dimension"))
        and not any(member.is_partial for member in members)
        and len({member.dimension for member in members}) == len(members)
    )


def _is_its_own_name(span: Span, asked: Asked) -> bool:
    """As against a guess from everyday English, such as "land" for a territory."""
    model = asked.dataset.model
    part = (model.metrics if span.kind == "metric" else model.dimensions).get(span.value)
    return part is not None and stems(span.text) in map(stems, (span.value, part.label, *part.synonyms))
