"""Decide which metrics a question asks for, and from which table."""

from analyst.errors import NotInData
from analyst.planners.builtin.draft import Draft
from analyst.planners.builtin.lexicon import key_of, lexicon
from analyst.planners.builtin.nouns import RANK_KINDS, is_joined
from analyst.planners.builtin.sentence import NotUnderstood, Span, Tag
from analyst.planners.builtin.vocabulary import vocabulary
from analyst.semantic.compiler import metric_of
from analyst.semantic.query import Threshold


def read_metrics(draft: Draft) -> None:
    sentence = draft.sentence
    draft.fact = _fact(draft)
    _spell_out(draft)
    spans = sentence.take("metric")
    for span in spans:
        span.value = _counterpart(span, draft)
    _require_a_list(spans, draft)
    names = [span.value for span in spans] or _implied(draft)
    _require_table(names, draft)
    _use_hints(names, draft)
    if names and draft.is_follow_up and draft.query.metrics:
        _revise(tuple(names), draft)
    elif names:
        draft.set(metrics=tuple(dict.fromkeys(names)))
    elif not draft.query.metrics and draft.tool != "detect_anomalies":
        draft.set(metrics=(draft.model.default_metric(draft.fact),))


def required(role: str, draft: Draft) -> str:
    if name := draft.role(role):
        return name
    label = lexicon()["metrics"][role].split(",")[0]
    raise NotInData(label, f"To answer that, it would need {lexicon()['needs'].get(role, f'a column for {label}')}.")


def _fact(draft: Draft) -> str:
    sentence, model = draft.sentence, draft.model
    named = [model.metrics[span.value].fact for span in sentence.every("metric")]
    pointed = [
        span.value
        for span in sentence.every("fact")
        if not is_joined(span, sentence) or span.follows("with") or not named
    ]
    if others := [fact for fact in (*named, *pointed) if fact != model.main_fact]:
        return str(others[0])
    used = [[span.value] for span in sentence.every("dimension")]
    used += [[choice.dimension for choice in span.value] for span in sentence.every("member")]
    fitting = [
        fact
        for fact in model.facts
        if all(any(n not in model.dimensions or fact in model.dimensions[n].facts for n in names) for names in used)
    ]
    bought = draft.role("purchase_spend")
    is_ours = any(span.follows("we") or span.value == "spend" for span in sentence.every("verb", "buy", "spend"))
    if bought and is_ours and model.metrics[bought].fact in fitting and set(_named(draft)) <= _general(draft):
        return model.metrics[bought].fact
    kept = [model.metrics[name].fact for name in draft.query.metrics[:1] if not named and not sentence.has("verb")]
    return next((fact for fact in (*kept, *fitting) if fact in fitting), model.main_fact)


def _named(draft: Draft) -> list[str]:
    return [span.value for span in draft.sentence.every("metric")]


def _general(draft: Draft) -> set[str | None]:
    """The metrics whose names serve every table."""
    return {draft.role("units"), draft.role("orders")}


def _counterpart(span: Span, draft: Draft) -> str:
    """ "Units" from a supplier are the units purchased."""
    metrics, name = draft.model.metrics, str(span.value)
    if (
        metrics[name].fact == draft.fact
        or name not in (*_general(draft), draft.role("cost"))
        or "sold" in span.text.lower()
    ):
        return name
    if name == draft.role("cost"):
        spend = draft.model.default_metric(draft.fact)
        return spend if metrics[spend].unit == "money" else name
    word = key_of(metrics[name].label)[0]
    named = [other for other in draft.sentence.every("metric") if metrics[other.value].fact == draft.fact]
    alike = [other.value for other in named if other is not span and not is_joined(other, draft.sentence)]
    alike = [other for other in alike if not is_joined(span, draft.sentence)] + draft.model.metrics_of(draft.fact)
    return next((other for other in alike if word in key_of(metrics[other].label)), name)


def _spell_out(draft: Draft) -> None:
    """Give the words that imply a metric a span for it."""
    sentence = draft.sentence
    for span in sentence.every("fact"):
        is_listed = (is_joined(span, sentence) and not span.follows("with")) or (
            sentence.next(span).kind == "metric" and is_joined(sentence.next(span), sentence)
        )
        if (
            is_listed
            and sentence.has("metric")
            and not any(draft.model.metrics[n].fact == span.value for n in _named(draft))
        ):
            span.become(Tag("metric", draft.model.default_metric(span.value)))
    for span in sentence.every("sign", "loss", "profit"):
        if not any(name in (draft.role("margin"), draft.role("margin_pct")) for name in _named(draft)):
            _insert(required("margin", draft), span, draft)
    for span in sentence.every("times"):
        if sentence.previous(span).kind not in ("number", "count"):
            span.kind = "unknown"
    for span in sentence.every("verb", "spend"):
        is_listed = is_joined(span, sentence) or (
            sentence.next(span, "total").kind == "metric" and is_joined(sentence.next(span, "total"), sentence)
        )
        if is_listed and sentence.has("metric"):
            span.become(Tag("metric", draft.model.default_metric(draft.fact)))
    for span in (*sentence.every("popular"), *sentence.every("frequent"), *sentence.every("times")):
        if not sentence.has("metric") or span.kind == "times":
            is_goods = any(
                draft.is_goods(other.value) or other.value == draft.role("color")
                for other in sentence.every("dimension")
            )
            _insert(required("units" if span.kind == "popular" and is_goods else "orders", draft), span, draft)
    for span in sentence.every("number"):
        if span.value.unit == "times":
            _insert(required("orders", draft), span, draft)
    for span in sentence.every("times"):
        sentence.remove(span)


def _insert(metric: str, after: Span, draft: Draft) -> None:
    spans = draft.sentence.spans
    spans.insert(spans.index(after) + 1, Span("metric", metric, after.text))


def _require_table(names: list[str], draft: Draft) -> None:
    """A raw table may hold an amount that the table in question has no metric for, so it is not called missing."""
    model = draft.model
    amounts = [total.lower() for table in model.raw_tables.values() for total in table.totals]
    for name in names:
        is_alone = all(model.metrics[other].fact != draft.fact for other in names)
        if is_alone and any(amount.startswith(name) for amount in amounts):
            raise NotUnderstood(
                f"There is no metric for {model.metrics[name].label} on {model.facts[draft.fact].label}."
            )


def _require_a_list(spans: list[Span], draft: Draft) -> None:
    """Two metrics are asked for side by side, or one picks the rows. "Orders with a discount" is neither."""
    sentence = draft.sentence
    has_rows = sentence.has("dimension", "unit", "grain", "trend") or draft.is_follow_up
    is_picking = has_rows and sentence.has(*RANK_KINDS, "comparator", "sign", "bound")
    for position, span in enumerate(spans[1:], start=1):
        if is_picking or span.value in (other.value for other in spans[:position]):
            continue
        between = sentence.spans[sentence.spans.index(spans[position - 1]) + 1 : sentence.spans.index(span) + 1]
        is_listed = any(
            other.follows("and", "comma", "or", "stop") or other.kind in ("versus", "again") for other in between
        )
        is_beside = has_rows and any(other.follows("with") for other in between) and not span.follows("a")
        is_run_on = len(between) == 1 and not span.before and len(spans) > 2
        if not (is_listed or is_beside or is_run_on):
            raise NotUnderstood(f"I could not work out how “{spans[position - 1].text}” and “{span.text}” go together.")


def _implied(draft: Draft) -> list[str]:
    """With no metric named: what the verb and "how many" point to."""
    sentence, model = draft.sentence, draft.model
    is_count = bool(sentence.free("count")) and not sentence.has("comparator", "sign") and not _counts_members(draft)
    is_count = is_count or _counts_goods(draft)
    if is_count and not (sentence.has("member", "verb", "fact") or draft.is_follow_up):
        raise NotUnderstood("I could not tell what to count.")
    if draft.fact != model.main_fact and (is_count or sentence.has("fact", "verb") or not draft.is_follow_up):
        counts = [
            name
            for name in model.metrics_of(draft.fact)
            if model.metrics[name].unit == "count" and model.metrics[name].sum
        ]
        return _behind_split(draft) or (counts[:1] if is_count else [model.default_metric(draft.fact)])
    verbs = [lexicon()["verbs"][span.value] for span in sentence.every("verb")]
    if is_count:
        if not verbs and not sentence.has("period") and not draft.is_follow_up:
            raise NotUnderstood("I could not tell what to count.", "Ask how many were sold, if that is what you mean.")
        role = next((verb["count"] for verb in verbs if "count" in verb), "units")
        return [draft.role(role) or required("units", draft)]
    specific = [verb["amount"] for verb in verbs if verb["amount"] != "revenue"]
    if specific:
        return [required(specific[0], draft)]
    is_asked = sentence.has("currency", "value") and not sentence.has("move")
    if is_asked or (verbs and (sentence.has("amount") or not draft.is_follow_up) and draft.tool != "detect_anomalies"):
        return [draft.role("revenue") or model.default_metric()]
    return []


def _counts_goods(draft: Draft) -> bool:
    """ "Who sold the most helmets?" is about units."""
    sentence = draft.sentence
    words = [span for span in sentence.spans if span.text.lower() in ("most", "fewest", "more", "fewer")]
    goods = [span for span in map(sentence.next, words) if span.kind == "member" and not span.before and span.is_plural]
    is_money = sentence.has("currency", "value", "amount") or not draft.role("units")
    return sentence.has("verb") and not is_money and any(draft.is_goods(span.value[0].dimension) for span in goods)


def _behind_split(draft: Draft) -> list[str]:
    """A split by "scrap reason" is about scrap."""
    known, model = vocabulary(draft.dataset), draft.model
    labels = [
        model.dimensions[span.value].label
        for span in draft.sentence.every("dimension")
        if span.value in model.dimensions
    ]
    tags = [known.own.get(key_of(label)[:1]) for label in labels]
    return [tag.value for tag in tags if tag and tag.kind == "metric"]


def _counts_members(draft: Draft) -> bool:
    sentence = draft.sentence
    nouns = [sentence.next(span, "member", "distinct") for span in sentence.every("count")]
    return any(
        noun.kind in ("dimension", "unit") and not sentence.phrase_start(noun).follows("by", "each", "per")
        for noun in nouns
    )


def _use_hints(names: list[str], draft: Draft) -> None:
    """Mark the words that agree with the metrics. One that does not stays left over."""
    sentence, model = draft.sentence, draft.model
    revenue = draft.role("revenue")
    is_counted = bool(names) and all(model.metrics[name].unit == "count" for name in names)
    wants_money = [span for span in sentence.spans if span.kind in ("value", "currency", "amount")]
    if (
        revenue
        and is_counted
        and any(
            is_joined(span, sentence) or is_joined(sentence.next(span), sentence)
            for span in wants_money
            if span.kind != "amount" and sentence.next(span).kind in ("metric", "edge")
        )
    ):
        names.append(revenue)
    metrics = [model.metrics[name] for name in names or draft.query.metrics or [model.default_metric(draft.fact)]]
    sentence.take("amount")
    is_money = any(metric.unit in ("money", "percent") for metric in metrics)
    sentence.use(*(span for span in sentence.free("verb") if is_money or span.value not in ("cost", "discount")))
    sentence.use(*(span for span in sentence.free("fact") if any(metric.fact == span.value for metric in metrics)))
    if any(metric.unit == "money" for metric in metrics) or sentence.has("comparator"):
        sentence.take("value")
        sentence.use(*(span for span in sentence.free("currency") if model.currency in (span.value, None)))
    if any(metric.distinct for metric in metrics):
        sentence.take("distinct")
    if any(metric.ratio for metric in metrics):
        sentence.take("ratio")
    if any(metric.unit in ("count", "number") for metric in metrics) and not _counts_members(draft):
        sentence.take("count")


def _revise(names: tuple[str, ...], draft: Draft) -> None:
    """A follow-up adds metrics, or puts them in place of the last ones, in the ranking too."""
    sentence, query = draft.sentence, draft.query
    is_added = (
        sentence.every("again", "add") or sentence.every("metric")[:1] and sentence.every("metric")[0].follows("with")
    )
    if is_added or (sentence.has("comparator", "sign", "sort") and query.keys and not sentence.has("dimension")):
        draft.set(metrics=tuple(dict.fromkeys((*query.metrics, *names))))
        return
    draft.set(metrics=tuple(dict.fromkeys(names)))
    new = draft.model.metrics[names[0]]
    if query.ranked_by and (old := metric_of(query.ranked_by, draft.model)) in draft.model.metrics and old not in names:
        suffix = query.ranked_by.removeprefix(old)
        suffix = "_change" if suffix == "_change_pct" and new.unit == "percent" else suffix
        draft.set(order="-" * query.is_descending + names[0] + suffix)
    if new.ratio:
        draft.set(share=False, per=None, running_total=False, share_of=(), filters=(*query.filters, *query.share_of))
    changes = [item for item in query.thresholds if "_change" in item.column]
    moved = (Threshold(f"{names[0]}_change", item.operator, 0) for item in changes if item.value == 0)
    draft.set(thresholds=(*moved, *(item for item in query.thresholds if item not in changes or item.value != 0)))
