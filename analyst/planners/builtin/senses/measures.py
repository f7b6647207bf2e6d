"""Settle the words that may or may not name a metric: "order", "cost", "sales", "sell for", "after discounts"."""

import re

from analyst.planners.builtin.draft import Draft
from analyst.planners.builtin.positions import QUANTIFIERS, RANK_KINDS, is_joined
from analyst.planners.builtin.sentence import Sentence, Span, Tag
from analyst.planners.builtin.words.lexicon import key_of, lexicon, listed, phrases, stem
from analyst.semantic.model import SemanticModel


def verb(span: Span, draft: Draft) -> None:
    """In "what did they order?" and "how much did freight cost?", the last word is no metric."""
    sentence = draft.sentence
    if span.twin is None or span.is_plural or span.follows("the", "a", "per", "by", "each", "of", "and"):
        return
    earlier, later = sentence.previous(span), sentence.next(span)
    has_helper = any(other.follows("did", "who") for other in (span, *sentence.leading(span)))
    has_helper = has_helper or (sentence.comes_after(span, "dimension") and earlier.is_plural)
    has_subject = earlier.kind in ("member", "dimension", "metric", "pronoun") or span.follows("we", "who")
    is_modifier = later.is_bare("count", "metric", "share", "move")
    if (has_helper and has_subject and not is_modifier) or earlier.kind == "tool":
        span.become(span.twin)


def moved_goods(span: Span, draft: Draft) -> None:
    """To move units is to sell them."""
    sentence = draft.sentence
    is_counted = any(other.says("how many") for other in sentence.spans) and not sentence.has("versus", "earlier")
    is_of_goods = sentence.next(span, "rank").is_bare("metric", "member")
    if span.says("move", "moved", "moves") and (is_counted or is_of_goods):
        span.become(Tag("verb", "sell"))


def head_count(span: Span, draft: Draft) -> None:
    """The "quantity of orders" and the "amount of customers" are their number."""
    noun = draft.sentence.next(span)
    is_buyers = noun.is_a("dimension", draft.role("customer"))
    is_orders = noun.is_a("metric", draft.role("orders")) and span.kind == "metric"  # their amount may be money
    if (
        span.says("quantity", "qty", "amount")
        and noun.before == ("of",)
        and noun.is_plural
        and (is_buyers or is_orders)
    ):
        span.become(Tag("count"))
        noun.before = ()


def joiners(span: Span, draft: Draft) -> None:
    """People who bought for the first time are new customers."""
    if span.value == draft.role("customers") and draft.sentence.says(*listed("joining")):
        span.value = draft.required("new_customers")


def gained(span: Span, draft: Draft) -> None:
    """The customers that we gain or add are new ones, and no change in their number."""
    sentence = draft.sentence
    noun = sentence.previous(span)
    is_buyers = noun.is_a("dimension", draft.role("customer")) or noun.is_a("metric", draft.role("new_customers"))
    if is_buyers and span.follows("we") and span.says("gain", "gained", "add", "pick up", "picked up"):
        noun.become(Tag("metric", draft.required("new_customers")))
        sentence.remove(span)


def sort_of(span: Span, draft: Draft) -> None:
    """ "What kind of margin" and "what sort of revenue" ask only how much."""
    metric = draft.sentence.next(span)
    is_asked = span.says("kind", "sort") and span.follows("what") and metric.before == ("of",)
    if is_asked and metric.is_a("metric", *map(draft.role, ("revenue", "margin", "margin_pct", "units"))):
        draft.sentence.remove(span)


def duration(span: Span, draft: Draft) -> None:
    """Beside a metric that is measured in days, "how long" and "how many days" ask for just that."""
    sentence = draft.sentence
    if "days" not in draft.model.metrics[span.value].label.split():
        return
    for word in sentence.of("beyond", "count"):
        unit = sentence.next(word)
        if word.says("how long"):
            sentence.remove(word)
        elif word.kind == "count" and unit.is_bare("unit") and unit.value == "day":
            sentence.remove(word)
            sentence.remove(unit)


def compound(span: Span, draft: Draft) -> None:
    """In "sales margin" the first word only says which side of the business."""
    later = draft.sentence.next(span)
    if span.says("sales") and later.kind == "metric" and not later.before:
        draft.sentence.remove(span)


def on_sales(span: Span, draft: Draft) -> None:
    """In "the tax on sales to France" the sales are no second metric."""
    sentence = draft.sentence
    start = sentence.phrase_start(span)
    earlier = sentence.previous(start, "value")
    is_charge = earlier.kind == "metric" and earlier.value != span.value and not sentence.has("comparator", "share")
    is_narrowed = start.kind == "member" or sentence.next(span).kind in ("member", "period")
    if span.says("sales") and start.before in (("for",), ("from",)) and is_charge and is_narrowed:
        sentence.remove(span)


def selling_price(span: Span, draft: Draft) -> None:
    """What a bike sells for, on average or not, is its average price."""
    sentence, price = draft.sentence, draft.role("avg_price")
    earlier, later = sentence.previous(span), sentence.next(span)
    is_one = earlier.kind == "member" and draft.is_goods(earlier.dimension) and earlier.follows("did")
    last_link = next((link for link in reversed(sentence.links) if link != "stop"), "")
    is_priced = last_link == "for" or (later.kind == "average" and later.follows("for"))
    if price and span.value == "sell" and is_one and is_priced:
        span.become(Tag("metric", price))


def placed(span: Span, draft: Draft) -> None:
    """In "how many customers placed orders", only the customers are counted."""
    sentence = draft.sentence
    start = sentence.phrase_start(span)
    verb = sentence.previous(start)
    buyers = sentence.previous(verb)
    is_counted = buyers.kind == "dimension" and sentence.previous(sentence.phrase_start(buyers)).kind == "count"
    is_any = (start is span or start.kind == "member") and not sentence.has("comparator", "bound", "number")
    if span.value == draft.role("orders") and verb.says("placed", "place", "placing") and is_counted and is_any:
        sentence.remove(span)


def orders(span: Span, draft: Draft) -> None:
    """Orders are a count, but "our largest orders" are rows, and in "tax on online orders" they add nothing."""
    is_noun = stem(span.word.split()[-1]) in ("order", "transaction", "deal", "invoice")
    if not is_noun or not draft.model.metrics[span.value].label.endswith("orders"):
        return
    rows = draft.counted_by(span.value)
    if rows and _is_picked_from(span, draft.sentence):
        span.become(Tag("dimension", rows))
    elif not _only_describes(span, draft.sentence):
        return
    elif draft.fact_of(span.value) == draft.model.main_fact:
        draft.sentence.remove(span)
    else:
        span.become(Tag("fact", draft.fact_of(span.value)))


def _is_picked_from(span: Span, sentence: Sentence) -> bool:
    start = sentence.phrase_start(span)
    earlier = sentence.previous(start)
    is_sized = earlier.kind == "rank" and start.is_attached and not earlier.says(*QUANTIFIERS)
    limit = sentence.next(span, "period", "member", "value", "verb", "metric", "total")
    is_limited = limit.kind == "comparator" and earlier.kind != "number"
    is_listed = start.follows("which") and sentence.has("rank")
    subjects = [key for key in sentence.of("dimension", "unit", "grain") if not sentence.is_led_by(key, "each")]
    has_other_subject = bool(subjects) or "who" in sentence.links
    is_large = is_sized and earlier.says("largest", "biggest", "smallest")
    return is_large or ((is_sized or is_limited or is_listed) and not has_other_subject)


def _only_describes(span: Span, sentence: Sentence) -> bool:
    start, later = sentence.phrase_start(span), sentence.next(span)
    others = [other for other in sentence.of("metric", "amount", "sign") if other.value != span.value]
    is_measure = sentence.previous(start).kind in ("count", *RANK_KINDS, "comparator") or start.follows("by", "basis")
    is_listed = any(
        is_joined(other, sentence) for other in (span, *sentence.trailing(span)) if other in (span, *others)
    )
    is_described = start is not span or start.follows("for", "from", "of", "all", "in")
    is_narrowed = later.follows("with") or later.kind in ("pronoun", "comparator")
    return bool(others and sentence.leading(span)) and is_described and not (is_measure or is_listed or is_narrowed)


def basis(span: Span, draft: Draft) -> None:
    """ "Revenue after discounts" is revenue, where the model describes it so."""
    sentence, model = draft.sentence, draft.model
    word = sentence.next(span)
    while side := next((side for side, words in lexicon()["bases"].items() if word.word in phrases(words)), None):
        stated = _stated(span.value, side, model)
        amounts: list[Span] = []
        for other in sentence.trailing(word):
            is_listed = not amounts or other.follows("and", "or", "comma")
            if not (is_listed and other.kind == "metric" and {*key_of(model.metrics[other.value].label)} <= stated):
                break
            amounts.append(other)
        if not amounts:
            return
        sentence.spans = [other for other in sentence.spans if other is not word and other not in amounts]
        word = sentence.next(span)


def _stated(name: str, side: str, model: SemanticModel) -> set[str]:
    """The words after "before" or "after" in the description of a metric, or of what it is worked out from."""
    metric = model.metrics[name]
    clauses = re.findall(rf"\b{side} ((?:(?!before|after)[^,.;])+)", metric.description)
    sources = [part for part, sign in metric.parts.items() if sign > 0] or list(metric.ratio or ())[:1]
    inherited = {word for source in sources for word in _stated(source, side, model)}
    return {word for clause in clauses for word in key_of(clause)} | (inherited - {*key_of(metric.description)})
