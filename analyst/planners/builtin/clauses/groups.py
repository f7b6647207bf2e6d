"""Keep a follow-up on the members that the last answer found, or decline where no filter can name them."""

from analyst.answers.figures.finding import MAX_LEADERS
from analyst.errors import Ambiguous
from analyst.planners.builtin.draft import Draft
from analyst.planners.builtin.positions import is_group
from analyst.planners.builtin.sentence import NEEDS_SQL, NotUnderstood, Span
from analyst.semantic.model import PERIOD
from analyst.semantic.period_text import parse_period
from analyst.tools.toolbox import State

LISTS = ("find_inactive", "find_slipping")
OBJECT_LINKS = ("of", "for", "in", "from", "did")
SERIES_KINDS = {"unit", "grain", "trend"}
SHAPES = ("metric", "share", "grain", "unit", "trend", "dimension")


def follow_members(draft: Draft, state: State) -> None:
    for step in (_follow_group, _follow_pronouns, _follow_selection):
        step(draft, state)


def _follow_group(draft: Draft, state: State) -> None:
    """ "How much did they spend?" after the customers who left is about those customers, and not about all."""
    sentence = draft.sentence
    is_of_them = bool(sentence.every("pronoun", "many"))
    is_measured = sentence.has("metric", "amount", "average", "verb") and not sentence.has("count")
    if _narrows_to_a_kind(draft) or (is_of_them and is_measured and _counts_some_customers(draft)):
        raise NotUnderstood("That needs all the orders of those customers to be picked out.", NEEDS_SQL)
    if state.call.tool in LISTS and not sentence.has("tool"):
        is_split = any(is_group(span, sentence) for span in sentence.keys)
        if is_split or (is_of_them and (is_measured or sentence.has(*SHAPES))):
            _narrow_to_list(draft, state)


def _narrows_to_a_kind(draft: Draft) -> bool:
    """As "new customers only" does after revenue."""
    sentence = draft.sentence
    kinds = [span for span in sentence.every("metric") if span.value in draft.customer_kinds]
    is_narrowing = any(sentence.has("only") or span.follows("for", "from") for span in kinds)
    return is_narrowing and not any(draft.model.metrics[name].distinct for name in draft.query.metrics)


def _counts_some_customers(draft: Draft) -> bool:
    query = draft.query
    is_of_goods = draft.role("customers") in query.metrics and any(map(draft.is_goods, query.dimensions))
    is_kind = not draft.customer_kinds.isdisjoint(query.metrics)
    return (is_of_goods or is_kind) and not query.is_selection


def _narrow_to_list(draft: Draft, state: State) -> None:
    if not all(0 < len(members) < MAX_LEADERS for members in state.leaders.values()):
        raise NotUnderstood("I can't ask more about all of that list at once.", f"Name one of them. {NEEDS_SQL}")
    # Its period and filters picked the members, and say nothing about which of their figures are wanted.
    draft.query = draft.query.bare(filters=(), period=None)
    draft.tool, draft.extras = "query_metric", {}
    _narrow_to_leaders(draft, state, None)
    for span in draft.sentence.every("pronoun", "many"):
        draft.sentence.remove(span)


def _follow_pronouns(draft: Draft, state: State) -> None:
    """The leader of the last answer is "it" or "that region", and all that it picked are "those"."""
    sentence, query = draft.sentence, draft.query
    for span in sentence.every("pronoun"):
        if span.value == "unclear":
            raise Ambiguous(f"I can't tell what “{span.text}” refers to.", "Name it.")
        noun = sentence.next(span, "number")
        is_named = noun.is_bare("dimension", "unit") and draft.key_name(noun) in state.leaders
        has_noun = any(other.kind in ("dimension", "member") for other in sentence.leading(span))
        if not state.leaders or (has_noun and not (is_named or span.value == "place" or span.follows(*OBJECT_LINKS))):
            continue
        is_winner = is_named or (query.limit == 1 and not sentence.every("again", "same"))
        is_one = span.value in ("one", "place") or (span.value == "thing" and is_winner)
        if is_one or (span.value == "many" and query.is_selection and not query.within):
            _narrow_to_leaders(draft, state, 1 if is_one else None)
            if is_named and (is_one or sentence.comes_after(noun, "number")):
                sentence.remove(noun if is_one else sentence.previous(noun))
            return


def _follow_selection(draft: Draft, state: State) -> None:
    """After the top five, "by year" and "why?" are about those five, with no pronoun to say so."""
    sentence, query = draft.sentence, draft.query
    if not (query.is_selection and state.leaders and draft.is_query) or query.within:
        return
    kinds = {span.kind for span in sentence.spans} - {"pronoun"}
    is_why = kinds == {"tool"} and bool(sentence.every("tool", "explain_change"))
    is_over_time = bool(kinds & SERIES_KINDS) and kinds <= {*SERIES_KINDS, "again", "period"}
    is_over_time = is_over_time and bool(query.splits and (query.limit or query.thresholds)) and not query.grain
    is_split = sentence.every("again", "split") or sentence.says("split by", "broken down by")
    is_divided = kinds - {"again"} == {"dimension"} and bool(is_split and query.limit)
    is_summed = "total" in kinds and kinds <= {"total", "amount"} and bool(query.thresholds)
    is_of_each = "each" in sentence.links and kinds <= {"count", "amount", "metric"}
    is_shared = "share" in kinds and kinds <= {"share", "total"} and sentence.has("pronoun") and not query.share
    if is_why and query.limit != 1:
        raise Ambiguous("Which one do you mean?", "Name it.")
    if is_why and not (query.compare or query.grain):
        sentence.insert(Span("rank", "high" if query.is_descending else "low", "that"))
    if is_why or is_over_time or is_divided or is_summed or is_of_each or (is_shared and query.limit):
        _narrow_to_leaders(draft, state, 1 if query.limit == 1 else None)


def _narrow_to_leaders(draft: Draft, state: State, count: int | None) -> None:
    query = draft.query
    if query.within or (count is None and any(len(names) >= MAX_LEADERS for names in state.leaders.values())):
        raise NotUnderstood("I can't tell which of the last answer's rows you mean.", "Name them.")
    narrowed = query.bare(
        splits=query.splits if count is None else (),
        compare=query.compare if draft.sentence.has("tool") or not query.order else None,
    )
    for dimension, members in state.leaders.items():
        if dimension == PERIOD and count == 1 and members:
            narrowed = narrowed.but(period=parse_period(members[0]))
        elif dimension == PERIOD:
            raise NotUnderstood("I can't tell which of the last answer's periods you mean.", "Name them.")
        elif members:
            narrowed = narrowed.narrowed(dimension, *members[:count])
    draft.query = narrowed
