"""Questions that rank first, and then ask about the members that the ranking found."""

from analyst.planners.builtin.draft import Draft
from analyst.planners.builtin.positions import is_possessor
from analyst.planners.builtin.sentence import Span
from analyst.semantic.query import Query, order_by


def read_leaders(word: Span, subject: Span, draft: Draft) -> None:
    """As "the second best region", "monthly revenue for the top 5 products" and "the top 10's share" do."""
    sentence, query = draft.sentence, draft.query
    if not query.limit:
        return
    place = sentence.previous(word)
    is_each = any(sentence.is_led_by(span, "each", "per") for span in sentence.keys)
    if place.kind == "ordinal" and query.limit == 1 and len(query.keys) == 1 and not (query.share or query.share_of):
        sentence.use(place)
        draft.place = int(place.value)
        draft.leaders_first = query.but(limit=draft.place)
    elif is_each or subject.kind != "dimension":
        return
    elif _is_share(word, subject, draft):
        _rank_first(subject, draft)
        draft.set(share=False, splits=())
        draft.extras["share_of"] = {}
    elif _is_object(word, draft):
        _rank_first(subject, draft)
    elif bought := _bought_by(subject, draft):
        _rank_buyers_first(subject, bought, draft)
    if draft.leaders_first:
        draft.set(order=None, limit=None, within=())


def _is_share(word: Span, subject: Span, draft: Draft) -> bool:
    sentence, query = draft.sentence, draft.query
    is_asked = any(span.kind == "share" for span in (*sentence.leading(word), sentence.next(subject)))
    return is_asked and query.share and query.limit != 1 and len(query.keys) == 1 and "which" not in sentence.links


def _is_object(word: Span, draft: Draft) -> bool:
    sentence, query = draft.sentence, draft.query
    lead = sentence.previous(word) if sentence.previous(word).kind == "number" else word
    has_measure = any(span.kind in ("metric", "trend") for span in sentence.leading(word))
    is_summed = query.limit != 1 and sentence.has("total") and not query.share
    is_owner = is_possessor(word, sentence) or (lead.follows("of", "for", "from") and has_measure)
    return is_owner and (bool(query.within) or is_summed)


def _bought_by(subject: Span, draft: Draft) -> set[str]:
    """In "how much did the top 10 customers spend on helmets?", helmets do not say who the top 10 are."""
    sentence = draft.sentence
    if sentence.spans[0].kind not in ("amount", "count") or draft.is_goods(subject.value):
        return set()
    bought = (span for span in sentence.every("member") if sentence.next(span) is not subject)  # but "top bike buyers"
    return {span.dimension for span in bought if draft.is_goods(span.dimension)}


def _rank_first(subject: Span, draft: Draft) -> Query:
    query = draft.query
    compare = query.compare if "_change" in str(query.order) else None
    draft.leaders_first = query.bare(splits=(subject.value,), order=query.order, limit=query.limit, compare=compare)
    return draft.leaders_first


def _rank_buyers_first(subject: Span, bought: set[str], draft: Draft) -> None:
    """By all that they bought, and by the main metric unless the question ranks by another."""
    ranking, main = _rank_first(subject, draft), draft.model.default_metric(draft.fact)
    if not any(span.follows("by") for span in draft.sentence.every("metric")):
        ranking = ranking.but(metrics=(main,), order=order_by(main, ranking.is_descending), compare=None)
    draft.leaders_first = ranking.but(filters=tuple(item for item in ranking.filters if item.dimension not in bought))
    draft.set(splits=tuple(name for name in draft.query.splits if name != subject.value))
