"""Find the model's ratios where a question spells them out: "margin in percent", "revenue per order"."""

from analyst.planners.builtin.draft import CUSTOMER_KINDS, Draft
from analyst.planners.builtin.positions import is_joined
from analyst.planners.builtin.sentence import NotUnderstood, Span, Tag


def percentage(span: Span, draft: Draft) -> None:
    sentence = draft.sentence
    metric = next((other for other in sentence.leading(span) if other.kind == "metric"), None)
    is_suffix = metric is sentence.previous(span) and {*span.before} <= {"as", "a", "in"}
    is_apposed = span.follows("as") or (span.follows("comma") and span is sentence.spans[-1])
    if span.kind == "share" and _of_customers(span, draft):
        return
    if span.kind == "ratio":
        if metric and sentence.comes_after(span, "metric"):
            _after_metric(metric, span, draft)
    elif span.value != "percent":
        is_of_rows = sentence.next(span).follows("of") and not sentence.has("dimension", "unit", "grain", "member")
        if not _of_members(span, draft) and is_of_rows and not draft.is_follow_up:
            _before_metric(span, draft)
    elif all(other is span or other.kind in ("again", "pronoun") for other in sentence.spans):
        _of_last_answer(span, draft)
    elif metric and (is_suffix or (is_apposed and sentence.every("share") == [span])):
        _after_metric(metric, span, draft)
    elif not _of_members(span, draft):
        _before_metric(span, draft)


def _of_customers(span: Span, draft: Draft) -> bool:
    """A percentage of new or repeat customers is of all customers, unless it asks how many of them came from where."""
    sentence = draft.sentence
    if sentence.has("move", "versus", "step", "earlier", "verb") or sentence.next(span).kind == "total":
        return False
    nouns = sentence.every("dimension", draft.role("customer"))
    for word in (other for other in sentence.every("unknown") if nouns and other.follows("is")):
        if name := draft.role(CUSTOMER_KINDS.get(word.word, "")):  # "what share of customers were new?"
            word.become(Tag("metric", name))
    match sentence.every("metric"):
        case [part] if part.value in draft.customer_kinds and not span.says("mix", "split", "distribution"):
            is_placed = any(other.follows("is", "from", "did", "via") for other in sentence.every("member"))
            if is_placed or sentence.previous(span).kind == "member":
                return False
            rate = _rate(part.value, draft, over=draft.role("customers"))
            if not rate:
                raise NotUnderstood(f"There is no metric for {part.word} as a share of all.", "Ask for both counts.")
            return _become(part, rate, [span, *nouns], draft)
    return False


def _of_last_answer(span: Span, draft: Draft) -> None:
    """The follow-up "and in percent?" turns margin into margin %, and revenue into its share."""
    query = draft.query
    if len(query.metrics) == 1 and not query.compare and (rate := _rate(query.metrics[0], draft)):
        span.become(Tag("metric", rate))


def _after_metric(metric: Span, span: Span, draft: Draft) -> None:
    """As in "discount as a percentage of sales". A percentage of the metric's own total is a share."""
    sentence = draft.sentence
    whole = sentence.next(span, "member", "period", "total")
    if whole.kind == "metric" and whole.value == metric.value and not is_joined(whole, sentence):
        return
    is_of_other = sentence.next(span).follows("of") and whole.kind not in ("metric", "verb")
    is_of_total = sentence.next(span).kind == "total" and whole.kind != "metric"
    if is_of_total or (is_of_other and not sentence.comes_after(span, "metric")):
        return
    spent, rate = [span], _rate(metric.value, draft)
    if whole.kind == "metric" and sentence.cues(whole)[:1] == ("of",):
        spent.append(whole)
        rate = rate if whole.value == draft.role("revenue") else _rate(metric.value, draft, over=whole.value)
    _become(metric, rate, spent, draft)


def _of_members(span: Span, draft: Draft) -> bool:
    """As in "what share of customers are repeat customers?"."""
    sentence = draft.sentence
    noun = sentence.next(span, "member", "period", "total")
    counter = draft.counter_of(noun.value) if noun.kind == "dimension" else None
    parts = [other for other in sentence.trailing(span) if other.kind == "metric"] if counter else []
    return any(_become(part, _rate(part.value, draft, over=counter), [span, noun], draft) for part in parts)


def _before_metric(span: Span, draft: Draft) -> None:
    """As in "% margin" and "percent of units rejected"."""
    sentence, metrics = draft.sentence, draft.model.metrics
    named = [other for other in sentence.trailing(span) if other.kind == "metric"]
    for part in named:
        metric = metrics[part.value]
        is_adjective = part is sentence.next(span) and not part.before
        is_fault = metric.unit == "count" and metric.good == "down"
        wholes = [other for other in named if other is not part and metrics[other.value].unit == "count"]
        is_rate = metric.unit == "percent" or is_adjective or is_fault
        if is_rate and _become(part, _rate(part.value, draft), [span, *wholes[:1]], draft):
            return


def _rate(name: str, draft: Draft, over: str | None = None) -> str | None:
    """The percentage that a metric is, or is the top of."""
    rates = {key: metric.ratio for key, metric in draft.model.metrics.items() if metric.unit == "percent"}
    fitting = (key for key, parts in rates.items() if parts and parts[0] == name and over in (None, parts[1]))
    return name if name in rates and over is None else next(fitting, None)


def _become(metric: Span, rate: str | None, spent: list[Span], draft: Draft) -> bool:
    if rate:
        metric.value = rate
        for span in spent:
            draft.sentence.remove(span)
    return bool(rate)


def counted_part(span: Span, draft: Draft) -> None:
    """ "How many work orders were on time?" counts the top of a rate, and not its bottom."""
    sentence = draft.sentence
    part = sentence.next(span, "pronoun")
    lead = sentence.previous(sentence.phrase_start(span))
    is_counted = lead.kind == "count" or lead.says("most", "fewest")
    if not is_counted or part.kind != "metric" or part.follows("and", "comma", "or", "with", "stop", "by", "per"):
        return
    for name, rate in draft.model.metrics.items():
        top, bottom = rate.ratio or ("", "")
        if rate.unit == "percent" and bottom == span.value and part.value in (name, top):
            _become(span, top, [part], draft)
            return


def per_item(span: Span, draft: Draft) -> None:
    """Profit "per bike" is per unit of bikes."""
    sentence = draft.sentence
    if span.before != ("per",) or sentence.next(span).is_bare("dimension", "metric", "member"):
        return
    if (units := draft.role("units")) and draft.is_goods(span.dimension) and sentence.leading(span):
        sentence.insert(Span("metric", units, span.text, before=span.before), after=sentence.previous(span))
        span.before = ("for",)
    else:
        span.become(Tag("beyond"))


def ratio(span: Span, draft: Draft) -> None:
    """One metric per another is the model's ratio of the two, or else an average over what the second counts."""
    sentence, metrics = draft.sentence, draft.model.metrics
    bottom = span.value if span.kind == "metric" else draft.role("units") if span.says("item") else None
    top = sentence.previous(span, "verb")
    is_per = span.follows("per") or (span.before[-2:] in (("in", "a"), ("for", "a")) and sentence.has("average"))
    if not is_per or bottom is None or (top.kind != "metric" and sentence.previous(span).kind != "verb"):
        return
    wanted = (top.value if top.kind == "metric" else draft.role("revenue"), bottom)
    found = next((name for name, part in metrics.items() if part.ratio == wanted and part.unit != "percent"), None)
    if found and top.kind == "metric":
        _become(top, found, [span], draft)
    elif found:
        span.become(Tag("metric", found))
    elif rows := draft.counted_by(bottom):
        span.become(Tag("dimension", rows))
        span.before = ("per",)
        if not sentence.has("average"):
            sentence.insert(Span("average", text="per"))
