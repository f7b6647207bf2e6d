"""The table and the metrics that a question points to without naming them."""

from analyst.planners.builtin.clauses.groups import LISTS
from analyst.planners.builtin.draft import Draft
from analyst.planners.builtin.positions import is_group, is_joined, leads_metrics
from analyst.planners.builtin.sentence import NotUnderstood, Span, Tag
from analyst.planners.builtin.words.lexicon import key_of, lexicon
from analyst.planners.builtin.words.vocabulary import vocabulary


def implied_fact(draft: Draft) -> str:
    sentence, model = draft.sentence, draft.model
    named = [span.value for span in sentence.every("metric")]
    pointed = [span.value for span in sentence.every("fact") if not (named and _is_further(span, draft))]
    if others := [fact for fact in (*map(draft.fact_of, named), *pointed) if fact != model.main_fact]:
        return str(others[0])
    nouns = [[span.value] for span in sentence.every("dimension")]
    nouns += [[choice.dimension for choice in span.value] for span in sentence.every("member")]
    nouns += [[item.dimension] for item in draft.query.filters if not sentence.has("member")]
    fitting = [fact for fact in model.facts if all(any(draft.is_in(n, fact) for n in names) for names in nouns)]
    spend = draft.role("purchase_spend")
    if spend and _is_our_buying(named, draft) and draft.fact_of(spend) in fitting:
        return draft.fact_of(spend)
    made, goods = draft.role("units_produced"), ([draft.role("units")], [draft.counter_of(draft.role("product") or "")])
    if made and sentence.every("verb", "make") and named in goods and draft.fact_of(made) in fitting:
        return draft.fact_of(made)
    kept = [] if named or sentence.has("verb") else list(map(draft.fact_of, draft.query.metrics[:1]))
    return next((fact for fact in (*kept, *fitting) if fact in fitting), model.main_fact)


def _is_our_buying(named: list[str], draft: Draft) -> bool:
    """ "Freight on purchases" is, but "what we spent on freight" is the freight on sales."""
    sentence = draft.sentence
    verbs = [span for span in sentence.every("verb", "buy", "spend") if not sentence.comes_after(span, "pronoun")]
    bare = [span for span in verbs if not sentence.comes_after(span, "member")]  # "bike purchases" may be customers'
    is_noun = any(s.says("purchases") or (s.says("purchase") and sentence.next(s).is_bare("metric")) for s in bare)
    is_bought = any(span.follows("we") and span.says("buy", "bought", "purchase", "purchased") for span in verbs)
    if is_noun or is_bought:
        return {draft.role("revenue"), draft.role("customers"), draft.role("margin")}.isdisjoint(named)
    is_ours = any(span.follows("we") or span.value == "spend" or span.says("purchases") for span in verbs)
    return is_ours and {*named} <= {draft.role("units"), draft.role("orders")}


def _is_further(span: Span, draft: Draft) -> bool:
    return is_joined(span, draft.sentence) and not span.follows("with")


def counterpart(span: Span, draft: Draft) -> str:
    """Units from a supplier are the units purchased, and their cost is the spend."""
    sentence, metrics, name = draft.sentence, draft.model.metrics, str(span.value)
    is_of_sales = "sold" in span.word or (name == draft.role("orders") and "sales" in span.word)
    if draft.fact_of(name) == draft.fact or is_of_sales:
        return name
    if name == draft.role("cost") and metrics[spend := draft.model.default_metric(draft.fact)].unit == "money":
        return spend
    if name not in (draft.role("units"), draft.role("orders")):
        return name
    beside = [other.value for other in sentence.every("metric") if not is_joined(other, sentence)]
    candidates = [*(() if is_joined(span, sentence) else beside), *draft.model.metrics_of(draft.fact)]
    alike = (other for other in candidates if key_of(metrics[name].label)[0] in key_of(metrics[other].label))
    return next((other for other in alike if draft.fact_of(other) == draft.fact), name)


def spell_out_metrics(draft: Draft) -> None:
    """Give a metric's span to each word that stands for one: "revenue and production", "a loss", "3 times"."""
    sentence = draft.sentence
    facts = {draft.fact_of(span.value) for span in sentence.every("metric")}
    for span in (*sentence.every("fact"), *sentence.every("verb", "spend")):
        is_listed = _is_further(span, draft) or leads_metrics(span, sentence)
        if facts and is_listed and span.value not in facts:
            span.become(Tag("metric", draft.model.default_metric(span.value if span.kind == "fact" else draft.fact)))
    for span in sentence.of("sign", "popular", "frequent", "number", "times"):
        if role := _role_behind(span, draft):
            sentence.insert(Span("metric", draft.required(role), span.text), after=span)
        if span.kind == "times" and role:
            sentence.remove(span)


def _role_behind(span: Span, draft: Draft) -> str | None:
    sentence = draft.sentence
    named = {other.value for other in sentence.every("metric")}
    if span.kind == "sign":
        if span.says("lose", "lost") and any("lost" in metric.label for metric in draft.model.metrics.values()):
            raise NotUnderstood(f"I could not tell which figure “{span.text}” asks for.", "Name the metric.")
        is_needed = span.value in ("loss", "profit") and not named & {draft.role("margin"), draft.role("margin_pct")}
        return "margin" if is_needed else None
    if span.kind == "number":
        return "orders" if span.value.unit == "times" else None
    if span.kind == "times":
        is_multiple = sentence.next(span).kind == "more" or sentence.has("versus")  # "how many times bigger"
        return "orders" if sentence.previous(span).kind in ("number", "count") and not is_multiple else None
    nouns = sentence.every("dimension") or sentence.every("member")
    is_goods = any(draft.is_goods(s.dimension) or s.value == draft.role("color") for s in nouns)
    counted = "orders" if draft.role("orders") or not draft.role("rows") else "rows"
    return None if named else "units" if span.kind == "popular" and is_goods else counted


def implied_metrics(draft: Draft) -> list[str]:
    """With no metric named: what the verb and "how many" point to."""
    sentence, model = draft.sentence, draft.model
    is_count = bool(sentence.free("count")) and not sentence.has("comparator", "sign") and not counts_members(draft)
    is_count = is_count or _counts_goods(draft)
    is_said = sentence.has("verb", "fact") or (sentence.has("member") and sentence.has("period"))
    if is_count and not (is_said or draft.is_follow_up):
        raise NotUnderstood("I could not tell what to count.", "Ask how many were sold, if that is what you mean.")
    if is_count and (counted := _counted_again(draft)):
        return counted
    if draft.fact != model.main_fact and (is_count or sentence.has("fact", "verb") or not draft.is_follow_up):
        counts = [name for name in model.metrics_of(draft.fact) if model.metrics[name].unit == "count"]
        sums = [name for name in counts if model.metrics[name].is_additive]
        return _behind_split(draft) or (sums[:1] if is_count else [model.default_metric(draft.fact)])
    spend = vocabulary(draft.dataset).own.get(key_of("spend"))
    is_spent = sentence.every("verb", "spend") or sentence.says("spent")
    if is_spent and not is_count and spend and spend.kind == "metric":
        return [spend.value]
    verbs = [lexicon()["verbs"][span.value] for span in sentence.every("verb")]
    if is_count:
        return [draft.role(next((verb["count"] for verb in verbs if "count" in verb), "")) or draft.required("units")]
    if specific := [verb["amount"] for verb in verbs if verb["amount"] != "revenue"]:
        return [draft.required(specific[0])]
    if sentence.every("verb", "sell") and (made := [n for n in draft.query.metrics if draft.fact_of(n) != draft.fact]):
        return [draft.required("revenue" if model.metrics[made[0]].unit == "money" else "units")]  # "and sold?"
    if both := _likelier_first(draft):
        return both
    is_money = sentence.has("currency", "value") and not sentence.has("move")
    is_asked = verbs and (sentence.has("amount") or not draft.is_follow_up) and draft.tool != "detect_anomalies"
    if is_money and not verbs and (amounts := _in_money(draft)):
        return amounts
    return [draft.role("revenue") or model.default_metric()] if is_money or is_asked else []


def _counted_again(draft: Draft) -> list[str]:
    """After orders, "how many were online?" counts orders. "How many bought bikes?" counts customers."""
    sentence, metrics = draft.sentence, draft.model.metrics
    nouns = [sentence.next(span, "pronoun") for span in sentence.every("count")]
    if not nouns or sentence.every("verb", "sell", "make") or "did" in sentence.links:
        return []
    if nouns[0].is_bare("member") and draft.is_goods(nouns[0].dimension):
        return []
    is_of_rows = draft.tool in LISTS or (draft.query.splits and sentence.every("pronoun", "many"))
    if kept := [name for name in draft.query.metrics if metrics[name].distinct or is_of_rows]:
        return kept
    return [draft.required("customers")] if nouns[0].is_bare("verb") and nouns[0].says("bought", "buy") else []


def _in_money(draft: Draft) -> list[str]:
    """After margin %, "and in dollars?" asks for margin."""
    metrics = draft.model.metrics
    parts = [
        (metrics[name].ratio or (name,))[0] if metrics[name].unit == "percent" else name for name in draft.query.metrics
    ]
    return [name for name in parts if metrics[name].unit == "money"]


def _likelier_first(draft: Draft) -> list[str]:
    """ "Helmets sold" and "money made on helmets" may each mean revenue too, so that is shown second."""
    role = "margin" if _is_made_on_goods(draft) else "units" if _is_about_quantity(draft) else ""
    names = [name for name in (draft.role(role), draft.role("revenue")) if name]
    return names if len(names) == 2 and draft.is_query else []


def _is_made_on_goods(draft: Draft) -> bool:
    sentence = draft.sentence
    nouns = [span.dimension for span in sentence.of("member", "dimension")]
    return bool(sentence.every("verb", "make")) and sentence.says("on") and any(map(draft.is_goods, nouns))


def _is_about_quantity(draft: Draft) -> bool:
    """As "helmets sold" and "which products are bought the most?" are."""
    sentence = draft.sentence
    if sentence.has("amount", "currency", "value", "comparator"):
        return False
    if sentence.has("rank"):
        is_goods = any(draft.is_goods(span.value) for span in sentence.every("dimension")[:1])
        return is_goods and bool(sentence.every("verb", "buy")) and sentence.says("most") and not sentence.says("spent")
    sold = [sentence.previous(span) for span in sentence.every("verb") if span.says("sold") and not span.before]
    return any(span.kind == "member" and span.is_plural and draft.is_goods(span.dimension) for span in sold)


def counts_members(draft: Draft) -> bool:
    sentence = draft.sentence
    nouns = [sentence.next(span, "member", "distinct") for span in sentence.every("count")]
    return any(noun.kind in ("dimension", "unit") and not is_group(noun, sentence) for noun in nouns)


def _counts_goods(draft: Draft) -> bool:
    """As "who sold the most helmets?" does."""
    sentence = draft.sentence
    nouns = [sentence.next(span) for span in sentence.spans if span.says("most", "fewest", "more", "fewer")]
    goods = [span for span in nouns if span.is_bare("member") and draft.is_goods(span.dimension)]
    is_money = sentence.has("currency", "value", "amount") or not draft.role("units")
    return sentence.has("verb") and not is_money and any(span.is_plural for span in goods)


def _behind_split(draft: Draft) -> list[str]:
    """A split by "scrap reason" is about scrap."""
    own = vocabulary(draft.dataset).own
    tags = [own.get(key_of(span.value)[:1]) for span in draft.sentence.every("dimension")]
    return [tag.value for tag in tags if tag and tag.kind == "metric"]
