"""Settle the words that compare, negate or ask why: "over", "behind", "not", "slipped", "reason"."""

from analyst.planners.builtin.draft import Draft
from analyst.planners.builtin.positions import is_group
from analyst.planners.builtin.sentence import Span, Tag
from analyst.planners.builtin.words.lexicon import key_of, lexicon, listed, phrases


def negation(span: Span, draft: Draft) -> None:
    """The "not" of "bought in 2023 but not in 2024" asks who was inactive."""
    sentence = draft.sentence
    following = sentence.next(span)
    is_about_sales = following.kind == "verb" and sentence.next(following).kind != "member"
    is_about_period = following.kind == "period" and len(sentence.every("period")) > 1
    if sentence.has("dimension") and (is_about_sales or is_about_period):
        span.become(Tag("tool", "find_inactive"))


def outdoing(span: Span, draft: Draft) -> None:
    """To "beat the average" is to be above it."""
    if draft.sentence.next(span, "total", "dimension").kind == "average":
        for operator, words in lexicon()["outdoing"].items():
            if span.word in phrases(words):
                span.become(Tag("comparator", operator))


def peers(span: Span, draft: Draft) -> None:
    """For countries, "above the average country" and "above the country average" both say "above average"."""
    sentence = draft.sentence
    one = sentence.next(span)
    other = sentence.next(one)
    if {one.kind, other.kind} == {"average", "dimension"} and not other.before:
        peer = one if one.kind == "dimension" else other
        if any(row.is_a("dimension", peer.value) for row in sentence.leading(span)):
            sentence.remove(peer)


def comparator(span: Span, draft: Draft) -> None:
    """Without a figure, "over" is only a preposition and "higher than" compares two things."""
    sentence = draft.sentence
    following = sentence.next(span, "total", "currency", "grain")
    if following.kind in ("number", "average") or following.word.startswith(("average", "avg")):
        return
    if overall_rate(span, draft):
        return
    if span.value == "between" and following.kind == "member":
        span.become(Tag("versus"))
    elif span.value == "between":
        sentence.remove(span, "by")
    elif span.says("over", "under") and not sentence.previous(span).kind == following.kind == "period":
        sentence.remove(span, "in")
    elif span.says("over"):  # "2024 over 2023"
        span.become(Tag("versus"))
    elif span.value in (">", "<"):
        span.become(Tag("more", "high" if span.value == ">" else "low"))
        sentence.insert(Span("versus", text="than"), after=span)


def behind(span: Span, draft: Draft) -> None:
    """One period may be behind another, but what is behind a fall is its cause."""
    sentence = draft.sentence
    if span.says("behind") and any(other.kind in ("move", "swing", "pronoun") for other in sentence.trailing(span)):
        span.become(Tag("tool", "explain_change"))


def but(span: Span, draft: Draft) -> None:
    """As in "every country but France"."""
    earlier = draft.sentence.previous(span)
    if span.before[:1] == ("but",) and {*span.before} <= {"but", "the"} and earlier.kind in ("dimension", "metric"):
        draft.sentence.insert(Span("exclude", text="but"), after=earlier)


def slipped(span: Span, draft: Draft) -> None:
    """Accounts slip away, but a metric that slips only falls."""
    sentence = draft.sentence
    if span.word not in listed("tools", "find_slipping", "falling"):
        return
    accounts = (draft.role("customer"), draft.role("reseller"))
    has_accounts = "who" in sentence.links or any(
        other.value in accounts and not sentence.next(other).is_bare("metric") for other in sentence.every("dimension")
    )
    is_of_metric = sentence.previous(span, "period", "member").kind == "metric" or sentence.next(span).is_bare("metric")
    if is_of_metric and not has_accounts:
        span.become(Tag("move", "fall"))


def losing(span: Span, draft: Draft) -> None:
    """Losing margin is a fall in margin %, losing revenue is a fall, and losing money is a negative margin."""
    sentence = draft.sentence
    lost = sentence.next(span, "rank", "member")
    is_about_accounts = any(other.value == draft.role("customer") for other in sentence.every("dimension"))
    if lost.kind == "metric" and not is_group(lost, sentence):
        span.become(Tag("move", "fall"))
        if lost.value == draft.role("margin") and (rate := draft.role("margin_pct")):
            sentence.insert(Span("metric", lost.value, lost.text, before=("and",)), after=lost)
            lost.value = rate
    elif is_about_accounts and not sentence.has("verb", "rank"):
        span.become(Tag("tool", "find_slipping"))
    else:
        span.become(Tag("sign", "loss"))


def cause(span: Span, draft: Draft) -> None:
    """Neither "which offer drove the most revenue?" nor "the top reason for scrap" asks why something changed."""
    sentence, model = draft.sentence, draft.model
    if span.value != "explain_change":
        return
    is_steady = not sentence.has("move", "swing", "level", "more", "versus", "sign")
    is_steady = is_steady and span.word.startswith(("why", "reason", "cause"))
    is_split = span.before[-1:] in (("by",), ("per",), ("each",))
    usable = [name for other in sentence.every("metric") for name in model.dimensions_of(draft.fact_of(other.value))]
    reasons = [name for name in usable if key_of(model.dimensions[name].label)[-1:] == ("reason",)]
    if sentence.next(span).kind == "rank" and sentence.has("dimension") and not sentence.has("move", "swing"):
        span.become(Tag("verb", "earn"))
    elif reasons and (is_split or is_steady):
        span.become(Tag("dimension", reasons[0]))
    elif is_split:
        span.become(Tag("unknown"))


def amount(span: Span, draft: Draft) -> None:
    """Unlike "how much of our revenue", "how much of it did we sell?" asks for no share."""
    sentence = draft.sentence
    if span.says("how much of") and not sentence.has("metric") and sentence.every("verb", "sell", "buy", "make"):
        span.become(Tag("amount"))


def elliptical(span: Span, draft: Draft) -> None:
    """As in "this month against last", "types of bike" and "on average, what price?"."""
    sentence = draft.sentence
    if span.says("last") and sentence.previous(span).kind == "versus" and sentence.next(span).kind == "edge":
        span.become(Tag("earlier", "previous"))
    elif span.says("type", "types", "kind", "kinds") and _is_beside_goods(span, draft):
        span.become(Tag("dimension", draft.role("subcategory")))
    elif span.says("price", "prices") and sentence.has("average") and (price := draft.role("avg_price")):
        span.become(Tag("metric", price))


def _is_beside_goods(span: Span, draft: Draft) -> bool:
    sentence = draft.sentence
    beside = [sentence.previous(span)] * (not span.before) + [sentence.next(span)] * sentence.next(span).follows("of")
    categories = [choice.dimension for other in beside if other.kind == "member" for choice in other.value]
    return draft.role("subcategory") is not None and draft.role("category") in categories


def overall_rate(comparator: Span, draft: Draft) -> str | None:
    """The ratio in "above the overall reject rate". That is a ratio of sums, and no mean of the rows' own rates."""
    sentence = draft.sentence
    word = sentence.next(comparator)
    named = sentence.next(word)
    if not word.says("overall") or named.kind not in ("metric", "average", "ratio"):
        return None
    beside = (sentence.next(word, "average"), *sentence.leading(comparator))
    metric = next((span.value for span in beside if span.kind == "metric"), None)
    return metric if metric and draft.model.metrics[metric].ratio else None
