"""Read what a question splits by, what it averages over, and how it smooths a series."""

from analyst.planners.builtin.draft import Draft
from analyst.planners.builtin.lexicon import lexicon, phrases, stem
from analyst.planners.builtin.members import member_index
from analyst.planners.builtin.positions import RANK_KINDS, is_group, is_split_position, question_word
from analyst.planners.builtin.sentence import NotUnderstood, Span
from analyst.semantic.periods import GRAINS

FEW_TO_AVERAGE = 15  # "average sales per region" seldom means the mean of a handful of totals
USUAL_WINDOW = {"day": 7, "week": 4, "quarter": 4}


def read_smoothing(draft: Draft) -> None:
    sentence = draft.sentence
    if sentence.take("running"):
        draft.set(running_total=True)
    for span in sentence.free("moving"):
        is_average = not span.says("rolling", "trailing") or sentence.take("average")
        sizes = [n for n in sentence.free("number") if sentence.next(n).kind == "unit" and not n.value.unit]
        if is_average:
            sentence.use(span, *sizes[:1])
            unit = sentence.next(sizes[0]) if sizes else None
            grains = [other.value for other in sentence.spans if other.kind in ("grain", "unit")]
            if unit and set(grains) != {unit.value}:
                raise NotUnderstood("A moving average must be over the same unit of time as the series.")
            if unit:
                unit.kind = "grain"
            usual = USUAL_WINDOW.get(grains[0] if grains else draft.query.grain or "", 3)
            draft.set(moving_average=int(sizes[0].value.value) if sizes else usual)


def read_average(draft: Draft) -> None:
    """ "Average monthly revenue" and "average orders per customer". An average of anything else is left over."""
    sentence, metrics = draft.sentence, draft.model.metrics
    averages = [
        span for span in sentence.free("average") if sentence.previous(span, "total", "grain").kind != "comparator"
    ]
    keys = [span for span in sentence.of("dimension", "unit", "grain") if not span.is_used]
    if not averages:
        each = [span for span in keys if span.follows("per") and span.value == draft.role("customer")]
        if each and (len(keys) > 1 or sentence.has("trend", "move", "versus")):
            _average_over(each[0], draft)
        elif rates := [span for span in keys if _is_rate_of_time(span, draft)]:
            _average_over(rates[0], draft)
        return
    beside = [sentence.next(averages[0]), sentence.previous(averages[0])]
    over = [span for span in keys if span in beside and span.kind == "grain"]
    over += [span for span in keys if span.follows("per") or (span.kind == "unit" and span.follows("a"))]
    over += [span for span in keys if span is beside[0] and not span.before]
    over += [span for span in keys if span.follows("each") and span.value == draft.role("customer")]
    if all(metrics[name].ratio for name in draft.query.metrics):
        sentence.use(*averages)
    elif over and member_index(draft.dataset).sizes.get(over[0].value, FEW_TO_AVERAGE + 1) > FEW_TO_AVERAGE:
        sentence.use(*averages)
        _average_over(over[0], draft)
    else:
        _average_rate(averages, draft)


def _is_rate_of_time(span: Span, draft: Draft) -> bool:
    """As in "orders a day" and "how many orders per day?". Without "how many", "orders per day" is a series."""
    sentence = draft.sentence
    is_asked = span.before == ("a",) or (span.follows("per") and span.value == "day" and sentence.says("how many"))
    is_plain = not sentence.has("rank", "comparator", "trend", "chart", "level") and draft.is_query
    return span.kind == "unit" and is_asked and is_plain


def _average_over(span: Span, draft: Draft) -> None:
    draft.set(per=span.value)
    draft.sentence.remove(span)


def _average_rate(averages: list[Span], draft: Draft) -> None:
    """ "Average margin" is the margin %, and "average freight" that of an order, as it is charged by the order."""
    sentence, metrics = draft.sentence, draft.model.metrics
    orders = draft.counted_by(draft.role("orders") or "")
    for span in averages:
        metric = sentence.next(span, "member")
        if metric.kind != "metric":
            continue
        rate = metric.value if metrics[metric.value].ratio else f"{metric.value}_pct"
        if {*draft.query.metrics} <= {*map(draft.role, phrases(lexicon()["charged_by_order"]))} and orders:
            draft.set(per=orders)
            sentence.use(span)
        elif rate in metrics and (rate == metric.value or stem(metric.word.split()[-1]) in ("margin", "discount")):
            names = (rate if name == metric.value else name for name in draft.query.metrics)
            draft.set(metrics=tuple(dict.fromkeys(names)))
            metric.value = rate
            sentence.use(span)


def read_splits(draft: Draft) -> None:
    sentence = draft.sentence
    _supply_subject(draft)
    splits = tuple(dict.fromkeys(span.value for span in sentence.take("dimension")))
    times = _times(draft)
    if not draft.is_follow_up:
        draft.set(splits=splits)
    elif splits or times:
        _resplit(splits, times, draft)
    else:
        _drill_or_roll_up(draft)
    draft.set(grain=min((span.value for span in times), key=GRAINS.index, default=draft.query.grain))
    if draft.query.per in draft.query.splits:
        raise NotUnderstood("An average per member cannot be split by those same members.", "Ask for one or the other.")
    if draft.query.keys:
        sentence.use(*sentence.of("pair", "distinct"))
    for span in sentence.free("unit") if sentence.has("period") else ():  # "such a bad quarter"
        is_named = span.follows("the") and not sentence.next(span).follows("for")  # but not "the year to March"
        span.is_used = not span.is_plural and (is_named or sentence.previous(span).kind == "level")


def _times(draft: Draft) -> list[Span]:
    """The words that split by time. Of several units the finest is shown, which names the others too."""
    sentence = draft.sentence
    times = [span for span in sentence.free("unit") if _is_grain(span, draft)] + sentence.free("grain")
    is_picking = sentence.has(*RANK_KINDS, "comparator", "share")
    if len({span.value for span in times}) > 1 and (is_picking or draft.query.running_total):
        raise NotUnderstood("A ranking, a threshold, a share or a running total can be over only one unit of time.")
    sentence.use(*times)
    return times


def _is_grain(span: Span, draft: Draft) -> bool:
    sentence = draft.sentence
    earlier = sentence.previous(span)
    if draft.tool in ("explain_change", "detect_anomalies"):
        return draft.tool == "detect_anomalies" or span.follows("by", "each", "per", "which")
    if earlier.kind == "number":  # "top 3 months", but not "over 3 months"
        return sentence.has(*RANK_KINDS)
    is_listed = span.follows("and", "comma") and earlier.kind in ("dimension", "unit")
    is_subject = sentence.has("comparator", "sign", "tool", *RANK_KINDS) and not span.follows("a")
    is_adjective = sentence.next(span).kind in ("metric", "trend") and not span.before
    return is_split_position(span, sentence) or is_listed or is_subject or is_adjective


def _supply_subject(draft: Draft) -> None:
    """Where a ranking names no dimension, "who", "where", "when", "what" or "which bikes" stands for one."""
    sentence = draft.sentence
    nouns = sentence.of("dimension", "unit")
    has_subject = any(not sentence.phrase_start(span).follows("each", "per") for span in nouns) or draft.query.keys
    is_ranking = sentence.has("rank", "popular")
    is_picking = (
        is_ranking or sentence.has("comparator", "sign") or (sentence.has("move") and "where" in sentence.links)
    )
    is_picking = is_picking or _asks_for_places(draft)
    if has_subject or not draft.is_query or not is_picking or _names_rivals(draft):
        return
    goods = [span for span in sentence.every("member") if _stands_for_products(span, draft)]
    if "when" in sentence.links:
        if not sentence.has("grain"):
            sentence.insert(Span("unit", "month", "when", before=("which",)))
    elif name := next(filter(None, map(draft.role, _roles_asked_for(bool(goods), draft))), None):
        is_many = any(span.is_plural for span in goods) or not is_ranking
        sentence.insert(Span("dimension", name, "ones" if is_many else "one", before=("which",)))


def _asks_for_places(draft: Draft) -> bool:
    """As "where do we sell bikes?" and "where do orders come from?" do."""
    sentence = draft.sentence
    has_buyers = bool(sentence.every("metric", draft.role("customers")))
    is_placed = sentence.every("verb", "sell", "buy", "earn") or "from" in sentence.links or has_buyers
    return question_word(sentence) == "where" and draft.fact == draft.model.main_fact and bool(is_placed)


def _stands_for_products(span: Span, draft: Draft) -> bool:
    is_noun = is_split_position(span, draft.sentence) and not draft.sentence.next(span).is_bare("metric")
    return is_noun and draft.is_goods(span.value.dimension) and not span.value.exclude


def _roles_asked_for(names_goods: bool, draft: Draft) -> list[str]:
    sentence = draft.sentence
    if question_word(sentence) == "where":
        return ["territory", "country"]
    if "who" in sentence.links and draft.fact != draft.model.main_fact:
        return ["vendor"]
    if "who" in sentence.links:
        return ["customer" if sentence.every("verb", "buy", "spend") else "salesperson"]
    if "where" in sentence.links:
        return ["territory", "country"]
    is_traded = sentence.every("verb", "sell", "buy") or sentence.has("popular", "fact")
    return ["product"] if names_goods or ("what" in sentence.links and is_traded and not sentence.has("grain")) else []


def _names_rivals(draft: Draft) -> bool:
    named = [span.value.dimension for span in draft.sentence.every("member") if not span.value.exclude]
    return len(named) > len(set(named))


def _drill_or_roll_up(draft: Draft) -> None:
    """The follow-ups "drill into Canada" and "and in total?" change the split without naming one."""
    sentence, query, model = draft.sentence, draft.query, draft.model
    asked = {span.kind for span in sentence.spans} - {"again", "pronoun", "only", "metric"}
    if sentence.every("again", "split") and len(sentence.every("member")) == 1:
        used = {*query.splits, *(span.value.dimension for span in sentence.every("member"))}
        finer = [name for name in model.overview if draft.is_in(name, draft.fact) and name not in used]
        draft.query = query.bare(splits=tuple(finer[:1]), compare=query.compare)
    elif asked == {"total"} and not sentence.every("again", "add") and "with" not in sentence.links:
        draft.query = query.bare(compare=query.compare)


def _resplit(splits: tuple[str, ...], times: list[Span], draft: Draft) -> None:
    """A new split replaces the last, unless the follow-up breaks the last answer down further."""
    sentence, query = draft.sentence, draft.query
    is_broken_down = sentence.every("again", "split") and not sentence.every("again", "same") and not query.is_selection
    named = {item.dimension for item in query.filters if not item.exclude}
    if is_broken_down or sentence.every("again", "add"):
        draft.set(splits=tuple(dict.fromkeys((*query.splits, *splits))))
    elif splits:
        draft.set(splits=splits, grain=query.grain if query.splits and not sentence.has("rank") else None)
    elif not query.grain and (times[0].kind == "unit" or query.is_selection):
        draft.set(splits=tuple(name for name in query.splits if name in named))
    is_by = any(is_group(span, sentence) for span in (*sentence.every("dimension"), *times))
    if is_by or (times and not query.grain) or sentence.has("rank", "comparator"):
        draft.set(limit=None, order=None, thresholds=())
    if not (draft.query.grain or times):
        draft.set(running_total=False, moving_average=None)
    # "By country" after "in France" is about all the countries.
    kept = (item for item in query.filters if item.exclude or len(item.members) > 1 or item.dimension not in splits)
    draft.set(filters=tuple(kept), within=())
