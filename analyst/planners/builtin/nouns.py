"""Settle the words that can mean two things, from their neighbours."""

from analyst.planners.builtin.draft import Draft
from analyst.planners.builtin.lexicon import key_of
from analyst.planners.builtin.sentence import Sentence, Span, Tag
from analyst.semantic.model import SemanticModel

SPLIT_CUES = ("by", "each", "which", "per", "all")
RANK_KINDS = ("rank", "popular", "frequent", "sort")
JOINERS = ("and", "comma", "or")


def settle_words(draft: Draft) -> None:
    sentence = draft.sentence
    for step in (_comparators, _verbs, _compounds):
        step(sentence)
    for span in sentence.every("tool", "explain_change"):
        _cause(span, draft)
    for span in sentence.every("share"):
        if (
            span.text.lower() == "how much of"
            and not sentence.has("metric")
            and sentence.every("verb", "sell", "buy", "make")
        ):
            span.become(Tag("amount"))
    for span in sentence.every("dimension"):
        _attribute(span, draft)
    for span in sentence.every("dimension"):
        _qualifier(span, draft)
    for span in sentence.every("share", "percent"):
        _percentage(span, draft)
    for span in sentence.every("lose"):
        _losing(span, draft)
    for span in sentence.every("dimension", draft.role("product") or ""):
        is_quantity = sentence.next(span).follows("per") or sentence.previous(span, "number").kind == "comparator"
        if span.text.lower().startswith("item") and is_quantity and (units := draft.role("units")):
            span.become(Tag("metric", units))
    for span in list(sentence.spans):
        if span in sentence.spans and span.kind in ("metric", "dimension") and span.follows("per"):
            _ratio(span, draft)
    for span in sentence.every("seller"):
        _seller(span, draft)
    for span in sentence.every("dimension"):
        if span.twin and not sentence.next(span).before:
            _split_or_twin(span, draft)
    for span in sentence.every("metric"):
        _rows_or_count(span, draft)
    for span in sentence.every("dimension"):
        _split_or_twin(span, draft)


def is_split_position(span: Span, sentence: Sentence) -> bool:
    start = sentence.phrase_start(span)
    earlier = sentence.previous(start, "verb", "overview", "move")
    if earlier.kind == "metric" and start.is_attached:  # "most profitable region"
        earlier = sentence.previous(earlier) if sentence.previous(earlier).kind in RANK_KINDS else earlier
    is_ranked = earlier.kind in (*RANK_KINDS, "again") and (start.is_attached or start.follows("of"))
    return start.follows(*SPLIT_CUES) or start.before[-1:] == ("what",) or is_ranked or start.kind == "number"


def is_joined(span: Span, sentence: Sentence) -> bool:
    """Whether it is a further item of a list, or the other side of a "versus"."""
    start = sentence.phrase_start(span)
    return start.follows(*JOINERS, "with") or sentence.previous(start).kind == "versus"


def counter_of(dimension: str, model: SemanticModel) -> str | None:
    """The metric that counts a dimension's members."""
    if dimension not in model.dimensions:
        return None
    column = model.dimensions[model.dimensions[dimension].key or dimension].column
    return next((name for name, metric in model.metrics.items() if metric.distinct == column), None)


def _comparators(sentence: Sentence) -> None:
    """Without a figure, "over" is only a preposition and "higher than" compares two things."""
    for span in sentence.every("comparator"):
        following = sentence.next(span, "total", "currency")
        if following.kind in ("number", "average") or following.text.lower().startswith(("average", "avg")):
            continue
        is_between_periods = sentence.previous(span).kind == following.kind == "period"
        if span.value == "between" or (span.text.lower() in ("over", "under") and not is_between_periods):
            is_comparing = span.value == "between" and following.kind == "member"
            span.become(Tag("versus")) if is_comparing else sentence.remove(
                span, "by" if span.value == "between" else "in"
            )
        elif span.value in (">", "<"):
            span.become(Tag("more", "high" if span.value == ">" else "low"))
            sentence.spans.insert(sentence.spans.index(span) + 1, Span("versus", text="than"))


def _verbs(sentence: Sentence) -> None:
    """ "Order" and "cost" are verbs in "what did they order?" and "how much did freight cost?"."""
    for span in sentence.every("metric"):
        if span.twin is None or span.is_plural or span.follows("the", "a", "per", "by", "each", "of", "and"):
            continue
        has_helper = any(other.follows("did", "who") for other in (span, *sentence.leading(span)))
        has_subject = sentence.previous(span).kind in ("member", "dimension", "metric", "pronoun") or span.follows(
            "we", "who"
        )
        is_modifier = (
            sentence.next(span).kind in ("count", "metric", "share", "move") and not sentence.next(span).before
        )
        has_helper = has_helper or (
            sentence.previous(span).is_plural and sentence.previous(span).kind == "dimension" and not span.before
        )
        if (has_helper and has_subject and not is_modifier) or sentence.previous(span).kind == "tool":
            span.become(span.twin)


def _compounds(sentence: Sentence) -> None:
    """In "sales margin" and "sales by sales channel" the first word only says which side of the business."""
    for span in sentence.every("metric"):
        following = sentence.next(span)
        if following.kind == "metric" and not following.before and span.text.lower() == "sales":
            sentence.remove(span)
        elif following.kind == "verb" and not following.before and span.text.lower() in ("item", "items"):
            sentence.remove(following)


def _cause(span: Span, draft: Draft) -> None:
    """ "Which offer drove the most revenue?" and "scrap by reason" do not ask why."""
    sentence, model = draft.sentence, draft.model
    if sentence.next(span).kind == "rank" and sentence.has("dimension") and not sentence.has("move", "swing"):
        span.become(Tag("verb", "earn"))
    elif span.before[-1:] in (("by",), ("per",), ("each",)):
        facts = {model.metrics[other.value].fact for other in sentence.every("metric")}
        named = [
            name
            for name, part in model.dimensions.items()
            if key_of(part.label)[-1:] == key_of(span.text) and facts & {*part.facts}
        ]
        span.become(Tag("dimension", named[0]) if named else Tag("unknown"))


def _attribute(span: Span, draft: Draft) -> None:
    """In "product colour" and "category of product", the product only says whose."""
    sentence = draft.sentence
    if span.value not in (draft.role("product"), draft.role("customer")):
        return
    earlier, later = sentence.previous(span), sentence.next(span)
    is_owner = later.kind == "dimension" and not later.before and not span.is_plural
    is_kind = (
        earlier.kind == "dimension"
        and span.before == ("of",)
        and not sentence.has("rank", "popular")
        or (earlier.kind == "dimension" and span.before == ("of",) and earlier.follows("which", "what"))
    )
    if is_owner or is_kind:
        sentence.remove(span)


def _qualifier(span: Span, draft: Draft) -> None:
    """ "The online channel" and "the state of Victoria" name one member."""
    sentence = draft.sentence
    earlier, later = sentence.previous(span), sentence.next(span)
    if earlier.twin and earlier.twin.kind == "member" and not span.before and earlier.kind == "dimension":
        if any(choice.dimension == span.value for choice in earlier.twin.value):
            earlier.become(earlier.twin)
    if is_split_position(span, sentence) and not sentence.cues(span)[-1:] == ("the",):
        return
    beside = [earlier] * (not span.before) + [later] * (later.before in ((), ("of",), ("stop",)) and not span.is_plural)
    for member in (other for other in beside if other.kind == "member"):
        exact = tuple(choice for choice in member.value if choice.dimension == span.value)
        is_loose = not span.is_plural and member is earlier and _shares_hierarchy(member, span, draft)
        if exact or is_loose:
            member.value = exact or member.value
            sentence.remove(span)
            return


def _shares_hierarchy(member: Span, dimension: Span, draft: Draft) -> bool:
    return any(draft.root(choice.dimension) == draft.root(dimension.value) for choice in member.value)


def _percentage(span: Span, draft: Draft) -> None:
    """ "Margin in percent", "discount as a percentage of sales" and "percent of units rejected" are metrics."""
    sentence, metrics = draft.sentence, draft.model.metrics
    rates = {name: metric.ratio for name, metric in metrics.items() if metric.ratio and metric.unit == "percent"}
    earlier, later = sentence.previous(span), sentence.next(span, "member", "period", "total")
    is_aside = span.follows("comma") and len(sentence.every("share")) == 1 and sentence.next(span).kind == "edge"
    if earlier.kind == "metric" and (set(span.before) <= {"as", "a", "in"} or is_aside):
        rate = earlier.value if earlier.value in rates else _rate_of(earlier.value, rates)
        is_of_total = sentence.next(span).kind == "total" and later.kind != "metric"
        is_of_itself = later.kind == "metric" and later.value == earlier.value and not is_joined(later, sentence)
        is_of_other = later.kind == "metric" and sentence.cues(later)[:1] == ("of",)
        if is_of_other and not is_of_itself:
            is_gross = rate and later.value == draft.role("revenue")
            rate = next((n for n, parts in rates.items() if parts == (earlier.value, later.value)), is_gross and rate)
        if rate and not is_of_total and not is_of_itself:
            earlier.value = rate
            for spent in (span, later) if is_of_other else (span,):
                sentence.remove(spent)
        return
    named = [other for other in sentence.trailing(span) if other.kind == "metric"]
    whole = counter_of(later.value, draft.model) if later.kind == "dimension" else None
    if part := next((other for other in named if (other.value, whole) in rates.values()), None):
        part.value = _rate_of(part.value, rates)
        sentence.remove(span)
        sentence.remove(later)
        return
    for other in named:
        is_adjective = other is sentence.next(span) and not other.before
        is_count = metrics[other.value].unit == "count"
        rate = (
            other.value if other.value in rates else _rate_of(other.value, rates) if is_adjective or is_count else None
        )
        if rate and (other.value in rates or is_adjective or metrics[other.value].good == "down"):
            other.value = rate
            whole = [part for part in named if part is not other and metrics[part.value].unit == "count"]
            for spent in (span, *whole[:1]):
                sentence.remove(spent)
            return


def _rate_of(name: str, rates: dict[str, tuple[str, str]]) -> str | None:
    return next((rate for rate, (top, _) in rates.items() if top == name), None)


def _losing(span: Span, draft: Draft) -> None:
    """Losing margin is a fall in margin %, losing revenue is a fall, and losing money is a negative margin."""
    sentence = draft.sentence
    lost = sentence.next(span, "rank", "member")
    if lost.kind == "metric" and not sentence.cues(lost).count("by"):
        span.become(Tag("move", "fall"))
        if lost.value == draft.role("margin") and (rate := draft.role("margin_pct")):
            sentence.spans.insert(
                sentence.spans.index(lost) + 1, Span("metric", lost.value, lost.text, before=("and",))
            )
            lost.value = rate
    elif any(other.value == draft.role("customer") for other in sentence.every("dimension")) and not sentence.has(
        "verb", "rank"
    ):
        span.become(Tag("tool", "find_slipping"))
    else:
        span.become(Tag("sign", "loss"))


def _ratio(span: Span, draft: Draft) -> None:
    """ "Revenue per order" is the model's ratio of the two, or else an average over the members that it counts."""
    sentence, model = draft.sentence, draft.model
    bottom = span.value if span.kind == "metric" else draft.role("units") if span.text.lower() == "item" else None
    top = sentence.previous(span, "verb")
    if bottom is None or (top.kind != "metric" and sentence.previous(span).kind != "verb"):
        return
    wanted = (top.value if top.kind == "metric" else draft.role("revenue"), bottom)
    ratio = next((name for name, m in model.metrics.items() if m.ratio == wanted and m.unit != "percent"), None)
    if ratio and top.kind == "metric":
        top.value = ratio
        sentence.remove(span)
    elif ratio:
        span.become(Tag("metric", ratio))
    elif rows := _counted_by(bottom, model):
        span.become(Tag("dimension", rows))
        if not sentence.has("average"):
            sentence.spans.insert(0, Span("average", text="per"))


def _counted_by(metric: str, model: SemanticModel) -> str | None:
    return next((name for name in model.dimensions if counter_of(name, model) == metric), None)


def _seller(span: Span, draft: Draft) -> None:
    """A "best seller" is a product and a "top performer" a person, unless the question says what it ranks."""
    sentence = draft.sentence
    is_person = span.text.lower().startswith("performer") or "who" in sentence.links
    role = draft.role(
        "customer" if span.text.lower().startswith("spender") else "salesperson" if is_person else "product"
    )
    if any(not sentence.phrase_start(other).follows("each", "per") for other in sentence.every("dimension")):
        sentence.remove(span)
    elif role:
        span.become(Tag("dimension", role))


def _rows_or_count(span: Span, draft: Draft) -> None:
    """ "Orders" is a count, but "our largest orders" are rows, and in "tax on online orders" it adds nothing."""
    sentence, model = draft.sentence, draft.model
    if not model.metrics[span.value].label.endswith("orders") or not span.text.lower().rstrip("s").endswith(
        ("order", "transaction", "deal", "invoice")
    ):
        return
    start, following = sentence.phrase_start(span), sentence.next(span)
    earlier = sentence.previous(start)
    is_subject = not sentence.has("dimension", "unit", "grain")
    is_sized = earlier.kind == "rank" and start.is_attached and earlier.text.lower() not in ("most", "fewest", "least")
    limit = sentence.next(span, "period", "member", "value", "verb", "metric", "total")
    is_limited = limit.kind == "comparator" and earlier.kind != "number"
    is_listed = start.follows("which") and sentence.has("rank")
    if (
        (rows := _counted_by(span.value, model))
        and is_subject
        and (is_sized or is_limited or is_listed)
        and "who" not in sentence.links
    ):
        span.become(Tag("dimension", rows))
        return
    others = [other for other in sentence.every("metric") if other.value != span.value] + sentence.every("amount")
    is_asked = (
        is_joined(span, sentence)
        or earlier.kind in ("count", *RANK_KINDS, "comparator")
        or start.follows("by", "basis")
    )
    is_described = start is not span or start.follows("for", "from", "of", "all", "in")
    is_narrowed = following.follows("with") or following.kind in ("pronoun", "comparator")
    if others and is_described and not is_asked and not is_narrowed and sentence.leading(span):
        if not any(is_joined(other, sentence) for other in sentence.trailing(span) if other in others):
            sentence.remove(span)


def _split_or_twin(span: Span, draft: Draft) -> None:
    """ "Resellers" and "customers" are splits where they are listed or ranked; elsewhere a channel and a count."""
    sentence = draft.sentence
    counter = counter_of(span.value, draft.model)
    start = sentence.phrase_start(span)
    earlier, following = sentence.previous(start), sentence.next(span)
    others = [other for other in sentence.spans if other.kind in ("dimension", "unit") and other is not span]
    is_picked = sentence.has("comparator", "sign", "bound", "tool", *RANK_KINDS) and not others
    is_picked = is_picked and not sentence.every("tool", "explain_change", "forecast", "detect_anomalies")
    if span.follows("per") and not start.follows("each"):
        return
    if _is_counted(span, sentence, others) and not (is_picked and not sentence.has(*RANK_KINDS)):
        _count(span, counter, draft)
    elif span.twin:
        is_adjective = following.kind in ("dimension", "metric") and not following.before and not span.is_plural
        is_named = is_split_position(span, sentence) and not (is_adjective and following.kind == "dimension")
        is_named = is_named and not (start.follows("all") or earlier.kind == "again" and not span.is_plural)
        is_rival = any(
            other.kind == "member" and other.value[0].dimension == span.twin.value[0].dimension
            for other in sentence.spans
        )
        if is_rival or not (is_named or (is_picked and span.is_plural and not start.follows("via", "from"))):
            span.become(span.twin)
    elif span.value == draft.role("customer") and not (is_split_position(span, sentence) and not start.follows("all")):
        _customers(span, counter, is_picked, draft)
    elif span.value == draft.role("vendor") and span.is_plural and span.before[:1] in (("from",), ("with",), ("for",)):
        if not is_picked and not is_split_position(span, sentence):
            span.become(Tag("fact", draft.model.dimensions[span.value].facts[0]))
    elif span.value == draft.role("product") and span.is_plural and start.kind == "member" and not is_picked:
        if not is_split_position(span, sentence) and sentence.has("metric", "amount", "share") and not others:
            sentence.remove(span)


def _is_counted(span: Span, sentence: Sentence, others: list[Span]) -> bool:
    start = sentence.phrase_start(span)
    earlier, following = sentence.previous(start), sentence.next(span)
    if (earlier.kind == "count" and not start.follows(*SPLIT_CUES)) or (
        following.kind == "count" and not following.before
    ):
        return not start.follows("by", "per", "each")
    if earlier.kind == "comparator" and start.kind == "number":
        return True
    is_measure = earlier.text.lower() in ("most", "fewest", "least", "more", "fewer")
    is_basis = start.follows("by", "basis") and sentence.has(*RANK_KINDS) and not sentence.has("metric")
    return (
        span.is_plural and ((is_measure and start.is_attached) or is_basis) and (bool(others) or sentence.has("member"))
    )


def _count(span: Span, counter: str | None, draft: Draft) -> None:
    """Only members with activity can be counted, so a question about all that exist is left to free SQL."""
    sentence = draft.sentence
    is_goods = span.value == draft.role("product")
    is_items = span.text.lower().startswith("item")
    if (
        is_goods
        and not sentence.has("distinct", "comparator")
        and (is_items or sentence.has("verb", "fact"))
        and (units := draft.role("units"))
    ):
        is_units = is_items or sentence.phrase_start(span).kind == "member"
        if is_units or counter is None:
            span.become(Tag("metric", units))
        else:
            span.kind = "either"
            span.value = (units, counter)
        return
    is_active = (
        span.value == draft.role("customer")
        or sentence.has("verb", "period", "fact")
        or any(other.text.lower() == "active" for other in sentence.every("distinct"))
    )
    if counter and is_active:
        span.become(Tag("metric", counter))
    elif not is_active:
        span.kind = "beyond"


def _customers(span: Span, counter: str | None, is_picked: bool, draft: Draft) -> None:
    sentence = draft.sentence
    following = sentence.next(span)
    is_narrowed = following.follows("who") or following.kind == "pronoun"
    is_measured = sentence.has("metric", "amount", "average")
    if not span.is_plural and following.kind in ("metric", "verb") and not following.before:
        return
    if sentence.phrase_start(span).follows("from", "of", "for") and is_narrowed and is_measured and not is_picked:
        span.kind = "beyond"  # "revenue from customers who bought bikes" is not the revenue from bikes
    elif (
        is_picked
        or (is_narrowed and not sentence.has("share"))
        or (following.follows("with", "by") and following.kind in ("metric", "pronoun", "total"))
    ):
        return
    elif (
        is_measured
        and not is_joined(span, sentence)
        and not (following.kind == "metric" and is_joined(following, sentence))
    ):
        sentence.remove(span)
    elif counter:
        span.become(Tag("metric", counter))
