"""Settle the words that negate, correct or choose a tool: "not", "rather than", "slipped", "reason"."""

from contextlib import suppress

from analyst.planners.builtin.draft import CUSTOMER_KINDS, Draft
from analyst.planners.builtin.positions import is_group
from analyst.planners.builtin.sentence import Span, Tag
from analyst.planners.builtin.words.lexicon import key_of, listed
from analyst.semantic.period_text import read_period
from analyst.semantic.periods import MONTHS_IN


def negation(span: Span, draft: Draft) -> None:
    """The "not" of "bought in 2023 but not in 2024" asks who was inactive."""
    sentence = draft.sentence
    following = sentence.next(span)
    is_about_sales = following.kind == "verb" and sentence.next(following).kind != "member"
    is_about_period = following.kind == "period" and len(sentence.every("period")) > 1
    if sentence.has("dimension") and (is_about_sales or is_about_period):
        span.become(Tag("tool", "find_inactive"))


def none_of(span: Span, draft: Draft) -> None:
    """ "Products with no online sales" were inactive there, but "revenue without online sales" leaves those out."""
    sentence = draft.sentence
    word, sales = sentence.previous(span), sentence.next(span, "member")
    is_sales = sales.is_bare("metric") and sales.value in (draft.role("revenue"), draft.role("orders"))
    is_of_members = sentence.previous(word, "verb", "pronoun", "period", "member").kind == "dimension"
    is_all_asked = sentence.of("metric", "rank") == [sales]
    if word.says("no", "zero", "without") and span.may_be_member and is_sales and is_of_members and is_all_asked:
        word.become(Tag("tool", "find_inactive"))
        if span.kind == "dimension" and span.twin:  # "no reseller sales"
            span.become(span.twin)
        sentence.remove(sales)


def silence(span: Span, draft: Draft) -> None:
    """No order "in 90 days" or "for over a year" is none in the last 90 days or 12 months."""
    sentence = draft.sentence
    size = [] if span.follows("a") else [sentence.previous(span)]
    lead = sentence.previous([*size, span][0])
    spent = [*([lead] if lead.is_a("comparator", ">", ">=") else []), *size]
    is_length = all(other.kind == "number" for other in size) and [*spent, span][0].follows("in", "for")
    if not (is_length and sentence.every("tool", "find_inactive")) or sentence.has("period"):
        return
    count = size[0].value.value if size else 1
    count, unit = (count * MONTHS_IN[span.value], "month") if span.value in MONTHS_IN else (count, span.value)
    with suppress(ValueError):  # too long a time, which is then left over
        if period := read_period(["last", f"{count:g}", unit], 0, draft.dataset.calendar()):
            span.become(Tag("period", period))
            for other in spent:
                sentence.remove(other)


def replaced(span: Span, draft: Draft) -> None:
    """In "units rather than revenue" and "2023, not 2024", the second only says what is no longer wanted."""
    sentence = draft.sentence
    old = sentence.next(span)
    is_set_off = span.follows("comma") or (draft.is_follow_up and span is sentence.spans[0])
    is_inactivity = old.kind == "period" and sentence.has("dimension") and sentence.has("verb")
    is_correction = span.says("not") and is_set_off and old.kind != "member" and not is_inactivity
    if not (span.says("instead of", "rather than", "in place of") or is_correction):
        return
    if any(other is not old and _are_alike(other, old, draft) for other in sentence.spans):
        sentence.spans.remove(old)
        sentence.spans.remove(span)
    elif span.kind == "again":
        span.become(Tag("unknown"))


def _are_alike(one: Span, other: Span, draft: Draft) -> bool:
    if {one.kind, other.kind} <= {"dimension", "unit", "grain"} or one.kind == other.kind == "metric":
        return True
    if one.kind == other.kind == "member":
        return draft.root(one.dimension) == draft.root(other.dimension)
    return one.kind == other.kind == "period" and one.value.period.grain == other.value.period.grain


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
    if span.says("responsible for") and sentence.has("share") and not sentence.has("move", "swing"):
        span.become(Tag("verb", "earn"))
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
    is_price_paid = sentence.has("average") or not draft.model.raw_tables  # a raw table may hold a list price
    if span.says("last") and sentence.previous(span).kind == "versus" and sentence.next(span).kind == "edge":
        span.become(Tag("earlier", "previous"))
    elif span.says("type", "types", "kind", "kinds") and _is_beside_goods(span, draft):
        span.become(Tag("dimension", draft.role("subcategory")))
    elif span.says("price", "prices") and is_price_paid and (price := draft.role("avg_price")):
        span.become(Tag("metric", price))
    elif sentence.next(span).kind == "edge" and (customers := _other_customers(span, draft)):
        span.become(Tag("metric", customers))


def _other_customers(span: Span, draft: Draft) -> str | None:
    """After an answer about new customers, "and repeat ones?" needs no noun."""
    is_about_them = not {*draft.query.metrics}.isdisjoint((draft.role("customers"), *draft.customer_kinds))
    return draft.role(CUSTOMER_KINDS.get(span.word, "")) if is_about_them else None


def _is_beside_goods(span: Span, draft: Draft) -> bool:
    sentence = draft.sentence
    beside = [] if span.before else [sentence.previous(span)]
    if sentence.next(span).follows("of"):
        beside.append(sentence.next(span))
    categories = [choice.dimension for other in beside if other.kind == "member" for choice in other.value]
    return draft.role("subcategory") is not None and draft.role("category") in categories
