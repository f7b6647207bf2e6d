"""Find the split that a question word stands for."""

from analyst.planners.builtin.draft import Draft
from analyst.planners.builtin.positions import is_split_position, question_word
from analyst.planners.builtin.sentence import Sentence, Span


def supply_subject(draft: Draft) -> None:
    """Where a ranking names no dimension, "who", "where", "when", "what" or "which bikes" stands for one."""
    sentence = draft.sentence
    nouns = sentence.keys
    if not nouns and _asks_for_position(sentence):
        sentence.insert(Span("dimension", sentence.every("member")[0].dimension, "ones", before=("which",)))
        return
    has_subject = any(not sentence.is_led_by(span, "each", "per") for span in nouns) or _keeps_rows(draft)
    is_ranking = sentence.has("rank", "popular")
    is_moved_where = sentence.has("move") and "where" in sentence.links
    is_picking = is_ranking or sentence.has("comparator", "sign") or is_moved_where or _asks_for_places(draft)
    is_listing = draft.tool == "find_inactive" or (draft.is_query and (is_picking or _asks_for_goods(sentence)))
    if has_subject or not is_listing or _names_rivals(draft):
        return
    goods = [span for span in sentence.every("member") if _stands_for_products(span, draft)]
    if "when" in sentence.links:
        if not sentence.has("grain"):
            sentence.insert(Span("unit", "month", "when", before=("which",)))
    elif name := next(filter(None, map(draft.role, _roles_asked_for(bool(goods), draft))), None):
        is_many = any(span.is_plural for span in goods) or not is_ranking
        sentence.insert(Span("dimension", name, "ones" if is_many else "one", before=("which",)))


def _asks_for_position(sentence: Sentence) -> bool:
    """As "where does Germany rank?" does, among its own kind."""
    members = sentence.every("member")
    is_one = len(members) == 1 and len(members[0].value.members) == 1 and not members[0].value.exclude
    return is_one and sentence.next(members[0]).says("rank", "ranks") and members[0].follows("did")


def _keeps_rows(draft: Draft) -> bool:
    """A follow-up ranks the last answer's rows, unless they are goods and it asks who or where."""
    asked, splits = question_word(draft.sentence), draft.query.splits
    is_other = asked == "where" or (asked == "who" and draft.sentence.has("verb"))
    if _asks_for_goods(draft.sentence) and not any(map(draft.is_goods, splits)):
        return False
    return bool(draft.query.keys) and not (is_other and splits and all(map(draft.is_goods, splits)))


def _asks_for_goods(sentence: Sentence) -> bool:
    """As "what did they buy?" and "what sells in Germany?" do. "What did we sell last year?" asks how much."""
    is_traded = any(
        span.says("buy", "buys", "buying", "sells") or (span.says("sell") and sentence.comes_after(span, "pronoun"))
        for span in sentence.every("verb")
    )
    is_measured = sentence.has("metric", "value", "count", "total", "share", "average", "amount", "grain")
    return question_word(sentence) == "what" and is_traded and not is_measured


def _asks_for_places(draft: Draft) -> bool:
    """As "where do we sell bikes?" and "where do orders come from?" do."""
    sentence = draft.sentence
    has_buyers = bool(sentence.every("metric", draft.role("customers")))
    is_placed = sentence.every("verb", "sell", "buy", "earn") or "from" in sentence.links or has_buyers
    return question_word(sentence) == "where" and draft.fact == draft.model.main_fact and bool(is_placed)


def _stands_for_products(span: Span, draft: Draft) -> bool:
    is_noun = is_split_position(span, draft.sentence) and not draft.sentence.next(span).is_bare("metric")
    return is_noun and draft.is_goods(span.dimension) and not span.value.exclude


def _roles_asked_for(names_goods: bool, draft: Draft) -> list[str]:
    sentence = draft.sentence
    if question_word(sentence) == "where":
        return ["territory", "country"]
    if "who" in sentence.links and draft.fact != draft.model.main_fact:
        return ["vendor"]
    if "who" in sentence.links:
        return ["customer" if sentence.every("verb", "buy", "spend") else "salesperson"]
    if "where" in sentence.links and not sentence.keys:
        return ["territory", "country"]
    is_traded = sentence.every("verb", "sell", "buy") or sentence.has("popular", "fact")
    return ["product"] if names_goods or ("what" in sentence.links and is_traded and not sentence.has("grain")) else []


def _names_rivals(draft: Draft) -> bool:
    named = [span.dimension for span in draft.sentence.every("member") if not span.value.exclude]
    return len(named) > len(set(named))
