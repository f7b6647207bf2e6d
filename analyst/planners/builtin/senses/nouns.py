"""Decide what a dimension's name does in a question: split, count, name a member, or only describe."""

from itertools import compress

from analyst.planners.builtin.draft import Draft
from analyst.planners.builtin.positions import (
    QUANTIFIERS,
    RANK_KINDS,
    SPLIT_CUES,
    is_group,
    is_joined,
    is_split_position,
    leads_metrics,
    question_word,
)
from analyst.planners.builtin.sentence import Sentence, Span, Tag
from analyst.planners.builtin.tagging.weekdays import WORKING_DAYS
from analyst.planners.builtin.words.lexicon import listed
from analyst.planners.builtin.words.members import member_index
from analyst.semantic.query import WEEKDAY


def attribute(span: Span, draft: Draft) -> None:
    """In "product colour" and "which category of product", the product only says whose."""
    sentence = draft.sentence
    earlier, later = sentence.previous(span), sentence.next(span)
    is_owner = later.is_bare("dimension") and not span.is_plural
    is_kind = earlier.kind == "dimension" and span.before == ("of",)
    is_kind = is_kind and (earlier.follows("which", "what") or not sentence.has("rank", "popular"))
    if span.value in (draft.role("product"), draft.role("customer")) and (is_owner or is_kind):
        sentence.remove(span)


def qualifier(span: Span, draft: Draft) -> None:
    """In "the online channel" and "the state of Victoria", the dimension only says which member is meant."""
    sentence = draft.sentence
    earlier, later = sentence.previous(span), sentence.next(span)
    twin = earlier.twin if sentence.comes_after(span, "dimension") else None
    if twin and any(choice.dimension == span.value for choice in twin.value):  # "the reseller channel"
        earlier.become(twin)
    if is_split_position(span, sentence) and sentence.cues(span)[-1:] != ("the",):
        return
    is_titled = later.kind == "member" and later.before in ((), ("of",), ("stop",)) and not span.is_plural
    for member in compress((earlier, later), (sentence.comes_after(span, "member"), is_titled)):
        exact = tuple(choice for choice in member.value if choice.dimension == span.value)
        is_kin = any(draft.root(choice.dimension) == draft.root(span.value) for choice in member.value)
        if exact or (is_kin and member is earlier and not span.is_plural):
            member.value = exact or member.value
            sentence.remove(span)
            return


def whereabouts(span: Span, draft: Draft) -> None:
    """ "Where are our customers?" counts them by place, and "where do customers buy?" is about their sales."""
    sentence, counter = draft.sentence, draft.counter_of(span.value)
    is_asked = question_word(sentence) == "where" and sentence.of("dimension", "metric") == [span] and span.is_plural
    is_picked = any(not word.says("most", "fewest") for word in sentence.every("rank")) or sentence.has("tool", "lose")
    if span.value != draft.role("customer") or not is_asked or is_picked:
        return
    if sentence.every("verb", "buy", "spend") and "who" not in sentence.links:
        _only_the_buyers(span, sentence)
    elif counter:
        span.become(Tag("metric", counter))


def _only_the_buyers(span: Span, sentence: Sentence) -> None:
    sentence.remove(span)
    for verb in sentence.every("verb", "spend"):  # what they spend is ours to earn, and no purchase of ours
        verb.value = "buy"


def items(span: Span, draft: Draft) -> None:
    """In "items per order" and "over 5 items" they are units, and not products."""
    sentence = draft.sentence
    is_quantity = sentence.next(span).follows("per") or sentence.previous(span, "number").kind == "comparator"
    if span.says("item", "items") and is_quantity and (units := draft.role("units")):
        span.become(Tag("metric", units))


def adjective(span: Span, draft: Draft) -> None:
    """In "reseller orders" the first word must be settled before the second can be."""
    if span.twin and not draft.sentence.next(span).before:
        split_or_not(span, draft)


def split_or_not(span: Span, draft: Draft) -> None:
    """Resellers and customers are splits where they are listed or ranked; elsewhere a channel and a count."""
    sentence = draft.sentence
    start = sentence.phrase_start(span)
    is_picked = _is_picked(span, sentence)
    if span.follows("per") and not start.follows("each"):
        return
    if _is_counted(span, sentence) and (sentence.has(*RANK_KINDS) or not is_picked):
        _count(span, draft)
    elif span.twin:
        _member_or_split(span, span.twin, sentence)
    elif _is_all_together(span, sentence) and span.value != draft.role("customer"):
        _whole(span, draft)
    elif is_picked or (is_split_position(span, sentence) and not start.follows("all")):
        return
    elif span.value == draft.role("customer") and not _takes_place_in_ranking(draft):
        _customers(span, draft)
    elif span.is_plural and not start.follows("all"):
        _general_noun(span, draft)


def _takes_place_in_ranking(draft: Draft) -> bool:
    """After the top 5 products, "and customers?" asks for the top 5 customers."""
    is_alone = (
        all(span.kind in ("dimension", "again") for span in draft.sentence.spans) and len(draft.sentence.keys) == 1
    )
    return is_alone and draft.query.limit is not None and not draft.sentence.every("again", "add")


def _is_all_together(span: Span, sentence: Sentence) -> bool:
    """As in "total sales across all regions"."""
    earlier = sentence.leading(span)
    is_summed = any(other.kind == "total" for other in earlier) and not sentence.has("share", *RANK_KINDS, "comparator")
    return is_summed and span.before[-1:] == ("all",) and not span.follows("and", "with") and span.is_plural


def _whole(span: Span, draft: Draft) -> None:
    """Every sale has a product and a region, but one total for all salespeople may leave some sales out."""
    if draft.is_goods(span.value) or span.value in (*draft.model.overview, draft.role("country")):
        draft.sentence.remove(span)
    else:
        span.become(Tag("beyond"))


def _is_picked(span: Span, sentence: Sentence) -> bool:
    """Whether the question picks rows, and this is the only thing that they could be."""
    is_picking = sentence.has("comparator", "sign", "bound", "tool", *RANK_KINDS)
    is_analysed = sentence.every("tool", "explain_change", "forecast", "detect_anomalies")
    others = [other for other in sentence.keys if other is not span]
    is_first = all(other in sentence.trailing(span) or sentence.cues(other)[-1:] == ("each",) for other in others)
    return is_picking and not is_analysed and is_first and all(is_group(other, sentence) for other in others)


def _is_counted(span: Span, sentence: Sentence) -> bool:
    start, later = sentence.phrase_start(span), sentence.next(span)
    earlier = sentence.previous(start)
    if (earlier.kind == "count" and not start.follows(*SPLIT_CUES)) or later.is_bare("count"):
        return not is_group(span, sentence)
    if earlier.kind == "comparator" and start.kind == "number":
        return True
    if (start.says("total") and span.is_plural) or _is_distributed(span, sentence):
        return True
    is_measure = earlier.says(*QUANTIFIERS) and start.is_attached
    is_basis = start.follows("by", "basis") and sentence.has(*RANK_KINDS) and not sentence.has("metric")
    return span.is_plural and (is_measure or is_basis) and len(sentence.of("dimension", "unit", "member")) > 1


def _is_distributed(span: Span, sentence: Sentence) -> bool:
    """As in "the distribution of customers by country"."""
    keys = sentence.keys
    is_spread = sentence.says("distribution", "distributed", "spread", "breakdown", "breakdown of", "split of")
    is_first = len(keys) > 1 and span is keys[0] and not is_joined(keys[1], sentence)
    return is_spread and is_first and not sentence.has("metric", "verb", *RANK_KINDS)


def _count(span: Span, draft: Draft) -> None:
    """Only members with activity can be counted, so a question about all that exist is left to free SQL."""
    sentence, counter, units = draft.sentence, draft.counter_of(span.value), draft.role("units")
    is_items = span.says("item", "items")
    may_be_units = span.value == draft.role("product") and not sentence.has("distinct", "comparator")
    is_active = sentence.has("verb", "period", "fact") or any(other.says("active") for other in sentence.spans)
    if units and may_be_units and (is_items or sentence.has("verb", "fact")):
        is_units = is_items or sentence.phrase_start(span).kind == "member" or counter is None
        span.become(Tag("metric", units) if is_units else Tag("either", (units, counter)))
    elif not is_active and span.value != draft.role("customer"):
        span.become(Tag("beyond"))
    elif span.value == draft.role("customer") and sentence.says(*listed("winning"), *listed("joining")):
        span.become(Tag("metric", draft.required("new_customers")))
    elif counter:
        span.become(Tag("metric", counter))


def _member_or_split(span: Span, member: Tag, sentence: Sentence) -> None:
    start, later = sentence.phrase_start(span), sentence.next(span)
    is_adjective = later.is_bare("dimension") and not span.is_plural
    is_swapped_in = sentence.previous(start).kind == "again" and not span.is_plural
    is_named = is_split_position(span, sentence) and not (is_adjective or is_swapped_in or start.follows("all"))
    is_subject = _lead_a_list(span, sentence) or _is_picked(span, sentence)
    is_subject = is_subject and span.is_plural and not start.follows("via", "from")
    has_rival = any(other.dimension == member.value[0].dimension for other in sentence.every("member"))
    if has_rival or not (is_named or is_subject):
        span.become(member)


def _customers(span: Span, draft: Draft) -> None:
    """Customers that are neither listed nor picked are counted, or only say whose spending is meant."""
    sentence = draft.sentence
    start, later = sentence.phrase_start(span), sentence.next(span)
    is_narrowed = later.follows("who") or later.kind == "pronoun"
    is_averaged = span.is_plural and start.is_attached and sentence.previous(start, "grain").kind == "average"
    is_measured = sentence.has("metric", "amount") or (sentence.has("average") and not is_averaged)
    is_measured = is_measured or bool(sentence.every("verb", "spend"))
    is_of_goods = start.kind == "member" and draft.is_goods(start.dimension) and span.is_plural
    are_buying = bool(sentence.every("verb", "buy", "spend"))
    if is_measured and (is_of_goods or (is_narrowed and start.follows("from", "of", "for"))):
        span.become(Tag("beyond"))  # revenue from customers who bought bikes is not the revenue from bikes
    elif _are_listed(span, later) or _lead_a_list(span, sentence) or (is_narrowed and not sentence.has("share")):
        return
    elif are_buying and sentence.has("average") and not sentence.has("metric", "comparator"):
        span.before = (*span.before, "per")  # "how much do customers spend on average?"
    elif _buys_goods(span, draft) or (is_measured and not (is_joined(span, sentence) or leads_metrics(span, sentence))):
        _only_the_buyers(span, sentence)
    elif are_buying and sentence.has("more"):
        span.become(Tag("beyond"))  # they may spend more each, or all together
    elif counter := draft.counter_of(span.value):
        span.become(Tag("metric", counter))


def _lead_a_list(span: Span, sentence: Sentence) -> bool:
    """As in "customers with bike orders", which asks for the customers and not for the orders."""
    is_had = any(later.follows("with") and later.may_be_member for later in sentence.trailing(span))
    return span is sentence.spans[0] and is_had


def _are_listed(span: Span, later: Span) -> bool:
    """As in "customer names", "customers in terms of margin" and "customers with their revenue"."""
    is_tabled = later.follows("with", "by") and later.kind in ("metric", "pronoun", "total", "rank")
    return not span.is_plural or span.word.endswith("names") or later.follows("basis") or is_tabled


def _buys_goods(span: Span, draft: Draft) -> bool:
    """As in "how many bikes do customers buy?", which counts no customers."""
    sentence = draft.sentence
    is_subject = span.follows("did") and sentence.next(span).is_bare("verb")
    return is_subject and sentence.previous(span).kind in ("member", "dimension") and sentence.has("count", "rank")


def _general_noun(span: Span, draft: Draft) -> None:
    """Neither "spend with suppliers" nor "revenue from black products" asks for a row each."""
    sentence = draft.sentence
    is_described = sentence.phrase_start(span).kind == "member" and sentence.keys == [span]
    is_paid = sentence.previous(span).kind == "verb" and span.is_attached
    if span.value == draft.role("vendor") and (is_paid or span.before[:1] in (("from",), ("with",), ("for",))):
        span.become(Tag("fact", draft.model.dimensions[span.value].facts[0]))
    elif span.value == draft.role("product") and is_described and sentence.has("metric", "amount", "share"):
        sentence.remove(span)


def seller(span: Span, draft: Draft) -> None:
    """A "best seller" is a product and a "top performer" a person, unless the question says what it ranks."""
    sentence = draft.sentence
    is_person = "who" in sentence.links or not sentence.has(*RANK_KINDS, "level")  # "which seller sold ...?"
    role = "salesperson" if span.value == "product" and is_person else span.value
    if any(not is_group(other, sentence) or other.value == draft.role(role) for other in sentence.every("dimension")):
        sentence.remove(span)
    elif dimension := draft.role(role):
        span.become(Tag("dimension", dimension))


def all_of(span: Span, draft: Draft) -> None:
    """In "the two channels" the number only says how many there are."""
    noun = draft.sentence.next(span)
    is_all = noun.is_bare("dimension") and member_index(draft.dataset).sizes.get(noun.value) == span.value.value
    if is_all and not draft.sentence.has("comparator", *RANK_KINDS):
        draft.sentence.remove(span)


def day_of_week(span: Span, draft: Draft) -> None:
    """In "is Monday our busiest day?" the days are those of the week."""
    sentence = draft.sentence
    is_claimed = any(other.dimension == WEEKDAY and other.follows("is") for other in sentence.every("member"))
    if span.value == "day" and is_claimed and sentence.has("rank"):
        span.become(Tag("dimension", WEEKDAY))


def working_days(span: Span, draft: Draft) -> None:
    """After the weekend, "what about weekdays?" means Monday to Friday."""
    was_weekend = any(item.dimension == WEEKDAY and not item.exclude for item in draft.query.filters)
    if span.says("weekdays") and was_weekend and not is_group(span, draft.sentence):
        span.become(WORKING_DAYS)
