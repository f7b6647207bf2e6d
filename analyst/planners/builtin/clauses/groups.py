"""Follow-ups about a group that the last answer found, but that no filter can name."""

from analyst.answers.figures.finding import MAX_LEADERS
from analyst.planners.builtin.draft import Draft
from analyst.planners.builtin.positions import is_group
from analyst.planners.builtin.sentence import NEEDS_SQL, NotUnderstood
from analyst.tools.toolbox import State

LISTS = ("find_inactive", "find_slipping")
SHAPES = ("metric", "share", "grain", "unit", "trend", "dimension")


def follow_group(draft: Draft, state: State) -> None:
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
    for dimension, members in state.leaders.items():
        draft.query = draft.query.narrowed(dimension, *members)
    for span in draft.sentence.every("pronoun", "many"):
        draft.sentence.remove(span)
