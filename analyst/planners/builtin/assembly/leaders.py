"""Questions that rank first, and then ask about the members that the ranking found."""

from analyst.planners.builtin.draft import Draft
from analyst.planners.builtin.positions import is_possessor
from analyst.planners.builtin.sentence import Span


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


def _rank_first(subject: Span, draft: Draft) -> None:
    query = draft.query
    compare = query.compare if "_change" in str(query.order) else None
    draft.leaders_first = query.bare(splits=(subject.value,), order=query.order, limit=query.limit, compare=compare)
