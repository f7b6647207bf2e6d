"""Read what a ranking is by, and which way it runs."""

from analyst.planners.builtin.draft import Draft
from analyst.planners.builtin.positions import is_possessor
from analyst.planners.builtin.sentence import NotUnderstood, Sentence, Span
from analyst.semantic.query import WEEKDAY, order_by

BEFORE_A_METRIC = ("number", "total", "count", "average", "member", "move", "grain", "share",
                   "sign", "value", "distinct", "period")  # fmt: skip
DIRECTED = ("growth", "shrink", "rise", "fall", "improve", "worsen")


def metric_for(word: Span, draft: Draft) -> str:
    """The metric that the word leads to, or else one after "by", or else the first."""
    sentence, query = draft.sentence, draft.query
    named, following = sentence.every("metric"), sentence.next(word, *BEFORE_A_METRIC)
    if following.kind == "metric" and not following.follows("and", "with", "comma"):
        return str(following.value)
    if basis := next((span for span in named if _is_basis(span, sentence)), None):
        return str(basis.value)
    if _ranks_by_size(word, draft):
        return draft.model.default_metric(draft.fact)
    if not named and query.ranked_by in query.metrics:
        return str(query.ranked_by)
    return str(named[0].value) if named else query.metrics[0]


def _is_basis(metric: Span, sentence: Sentence) -> bool:
    lead = sentence.phrase_start(metric)
    if sentence.comes_after(lead, "count", "average", "pronoun"):
        lead = sentence.previous(lead)
    return lead.follows("by", "basis") or sentence.previous(lead).kind == "sort"


def _ranks_by_size(word: Span, draft: Draft) -> bool:
    """Whether the metrics are only asked about the leaders, as in "the margin of our biggest customer"."""
    sentence = draft.sentence
    named = sentence.every("metric")
    if not named or word.kind != "rank" or word.value not in ("top", "best", "high") or word.says("most"):
        return False
    is_subject = word.follows("did") and sentence.next(word, "number").is_bare("dimension")
    is_owner = word.follows("of", "for", "from") or is_subject
    is_described = is_owner and named[0] in sentence.leading(word)
    is_extra = named[0] in sentence.trailing(word) and (
        named[0].follows("and", "with", "stop") or sentence.previous(named[0]).kind == "pronoun"
    )
    is_tested = all(any(item.column.startswith(span.value) for item in draft.query.thresholds) for span in named)
    return (is_described or is_extra or is_tested or is_possessor(word, sentence)) and not sentence.has("sign")


def order_for(direction: str, metric: str, draft: Draft) -> str:
    """ "The biggest fall" and "the biggest loss" are the lowest values."""
    sentence, query = draft.sentence, draft.query
    is_up, suffix = draft.is_up(direction, metric), "_share" if query.share_of else ""
    moves = sentence.every("move") + [Span("move", "growth") for _ in sentence.every("step")]
    if query.compare and moves:
        if moves[0].value not in DIRECTED:
            raise NotUnderstood(
                f"I could not tell whether “{moves[0].text}” means the largest rise or the largest fall."
            )
        suffix = change_suffix(moves[0], metric, draft, is_pace=direction == "fastest" or sentence.says("slowest"))
        if direction not in ("best", "worst"):
            is_up = draft.is_up(moves[0].value, metric) == (direction not in ("low", "bottom"))
    elif direction == "fastest" or (sentence.says("slowest") and not _may_be_slow(draft)):
        raise NotUnderstood(f"I could not tell what is meant to be {'fastest' if is_up else 'slowest'}.")
    elif sentence.every("sign", "loss", "negative") and metric in (draft.role("margin"), draft.role("margin_pct")):
        is_up = direction == "low"
    elif draft.is_follow_up and query.compare and not sentence.has("metric") and "_change" in (query.ranked_by or ""):
        return order_by(str(query.ranked_by), is_up)
    return order_by(metric + suffix, is_up)


def _may_be_slow(draft: Draft) -> bool:
    """A slow month or product is one with few sales. A slow warehouse is not."""
    query = draft.query
    is_of_sales = draft.sentence.has("verb") or draft.sentence.every(
        "metric", draft.role("revenue"), draft.role("units")
    )
    return bool(query.grain or is_of_sales) or all(draft.is_goods(name) or name == WEEKDAY for name in query.splits)


def change_suffix(move: Span, metric: str, draft: Draft, is_pace: bool = False) -> str:
    """Growth is in percent, and a rise or a fall in the metric's own unit, unless the question says otherwise."""
    sentence = draft.sentence
    is_percent = bool(sentence.every("share", "percent")) or is_pace or move.value in ("growth", "shrink")
    is_absolute = sentence.has("currency", "value") or draft.model.metrics[metric].unit == "percent"
    return "_change_pct" if is_percent and not is_absolute else "_change"
