"""Read what a question splits by, what it averages over, and how it smooths a series."""

from analyst.planners.builtin.draft import Draft
from analyst.planners.builtin.members import member_index
from analyst.planners.builtin.positions import RANK_KINDS, is_split_position
from analyst.planners.builtin.sentence import NotUnderstood, Span
from analyst.semantic.periods import GRAINS

FEW_TO_AVERAGE = 15  # "average sales per region" seldom means the mean of a handful of totals
USUAL_WINDOW = {"day": 7, "week": 4, "quarter": 4}


def read_smoothing(draft: Draft) -> None:
    sentence = draft.sentence
    if sentence.take("running"):
        draft.set(running_total=True)
    for span in sentence.free("moving"):
        is_average = span.word != "rolling" or sentence.take("average")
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
    averages = [span for span in sentence.free("average") if sentence.previous(span, "total").kind != "comparator"]
    keys = [span for span in sentence.of("dimension", "unit", "grain") if not span.is_used]
    if not averages:
        each = [span for span in keys if span.follows("per") and span.value == draft.role("customer")]
        if each and (len(keys) > 1 or sentence.has("trend", "move", "versus")):
            _average_over(each[0], draft)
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


def _average_over(span: Span, draft: Draft) -> None:
    draft.set(per=span.value)
    draft.sentence.remove(span)


def _average_rate(averages: list[Span], draft: Draft) -> None:
    """ "Average margin" is the margin %."""
    sentence = draft.sentence
    for span in averages:
        metric = sentence.next(span, "member")
        if metric.kind == "metric" and (
            draft.model.metrics[metric.value].ratio or f"{metric.value}_pct" in draft.model.metrics
        ):
            rate = metric.value if draft.model.metrics[metric.value].ratio else f"{metric.value}_pct"
            draft.set(
                metrics=tuple(dict.fromkeys(rate if name == metric.value else name for name in draft.query.metrics))
            )
            metric.value = rate
            sentence.use(span)


def read_splits(draft: Draft) -> None:
    sentence = draft.sentence
    _ask_by_pronoun(draft)
    dimensions = sentence.take("dimension")
    times = [span for span in sentence.free("unit") if _is_grain(span, draft)] + sentence.free("grain")
    if (
        len({span.value for span in times}) > 1
        and sentence.has("period")
        and any(span.value == "year" and span.kind == "grain" for span in times)
    ):
        sentence.use(*times)
        times = [span for span in times if span.value != "year"]
    if len({span.value for span in times}) > 1 and (sentence.has(*RANK_KINDS) or draft.query.running_total):
        raise NotUnderstood("A question can be split by only one unit of time.")
    sentence.use(*times)
    splits = tuple(dict.fromkeys(span.value for span in dimensions))
    grain = min((span.value for span in times), key=GRAINS.index, default=None)
    if draft.is_follow_up:
        _resplit(splits, times, draft)
    else:
        draft.set(splits=splits)
    draft.set(grain=grain or draft.query.grain)
    if draft.query.keys:
        sentence.take("pair")
        sentence.take("distinct")
    if sentence.has("period"):
        sentence.use(
            *(
                span
                for span in sentence.free("unit")
                if not span.is_plural and (span.follows("the") or sentence.previous(span).kind == "level")
            )
        )


def _is_grain(span: Span, draft: Draft) -> bool:
    sentence = draft.sentence
    earlier = sentence.previous(span)
    if draft.tool in ("explain_change", "detect_anomalies"):
        return draft.tool == "detect_anomalies" or span.follows("by", "each", "per", "which")
    is_listed = span.follows("and", "comma") and earlier.kind in ("dimension", "unit")
    is_subject = (
        sentence.has("comparator", "sign", "tool", *RANK_KINDS) and not span.follows("a") and earlier.kind != "number"
    )
    is_adjective = sentence.next(span).kind in ("metric", "trend") and not span.before and earlier.kind != "number"
    is_named = is_split_position(span, sentence) and (earlier.kind != "number" or sentence.has(*RANK_KINDS))
    return (
        is_named
        or is_listed
        or is_subject
        or is_adjective
        or (earlier.kind == "count" and sentence.has("comparator", "sign"))
    )


def _ask_by_pronoun(draft: Draft) -> None:
    """ "Who", "where", "when" and "what" stand for a dimension where a ranking names none."""
    sentence, model = draft.sentence, draft.model
    has_subject = any(
        span.kind in ("dimension", "unit") and not sentence.phrase_start(span).follows("each", "per")
        for span in sentence.spans
    )
    is_picking = sentence.has("rank", "popular", "comparator", "sign") or (
        sentence.has("move") and "where" in sentence.links
    )
    if (
        has_subject
        or not draft.is_query
        or not is_picking
        or _names_rivals(draft)
        or (draft.is_follow_up and draft.query.keys)
    ):
        return
    is_buying = bool(sentence.every("verb", "buy", "spend"))
    goods = [
        span for span in sentence.every("member") if draft.is_goods(span.value.dimension) and not span.value.exclude
    ]
    is_goods_ranked = any(
        is_split_position(span, sentence) and (sentence.next(span).kind != "metric" or sentence.next(span).before)
        for span in goods
    )
    if "who" in sentence.links:
        name = (draft.role("vendor") if draft.fact != model.main_fact else None) or draft.role(
            "customer" if is_buying else "salesperson"
        )
    elif "where" in sentence.links:
        name = draft.role("territory") or draft.role("country")
    elif is_goods_ranked or (
        "what" in sentence.links
        and (sentence.every("verb", "sell") or sentence.has("popular"))
        and not sentence.has("grain")
    ):
        name = draft.role("product")
    else:
        name = None
    if name:
        is_many = any(span.is_plural for span in goods if is_goods_ranked) or not sentence.has("rank", "popular")
        sentence.insert(Span("dimension", name, "ones" if is_many else "one", before=("which",)))
    elif "when" in sentence.links and not sentence.has("grain"):
        sentence.insert(Span("unit", "month", "when", before=("which",)))


def _names_rivals(draft: Draft) -> bool:
    named = [span.value.dimension for span in draft.sentence.every("member") if not span.value.exclude]
    return len(named) > len(set(named))


def _resplit(splits: tuple[str, ...], times: list[Span], draft: Draft) -> None:
    """A new split replaces the last, unless the follow-up breaks the last answer down further."""
    sentence, query = draft.sentence, draft.query
    if not splits and not times and sentence.every("again", "split") and sentence.has("member"):
        used = {*query.splits, *(span.value.dimension for span in sentence.every("member"))}
        finer = [
            name for name in draft.model.overview if name in draft.model.dimensions_of(draft.fact) and name not in used
        ]
        draft.query = query.bare(splits=tuple(finer[:1]), compare=query.compare)
        return
    if not splits and not times:
        if (
            sentence.has("total")
            and len([span for span in sentence.spans if span.kind not in ("again", "pronoun", "only", "metric")]) == 1
            and not sentence.every("again", "add")
        ):
            draft.query = query.bare(compare=query.compare)
        return
    is_further = bool(sentence.every("again", "add")) or (
        bool(sentence.every("again", "split")) and not sentence.every("again", "same") and not query.is_selection
    )
    is_by = any(
        sentence.phrase_start(span).follows("by", "each", "per") for span in (*sentence.every("dimension"), *times)
    )
    if is_further:
        draft.set(splits=tuple(dict.fromkeys((*query.splits, *splits))))
    elif splits:
        draft.set(splits=splits, grain=query.grain if query.splits and not sentence.has("rank") else None)
    elif not query.grain and (times[0].kind == "unit" or query.is_selection):
        draft.set(
            splits=tuple(
                name for name in query.splits if any(f.dimension == name and not f.exclude for f in query.filters)
            )
        )
    if is_by or (times and not query.grain) or sentence.has("rank"):
        draft.set(limit=None, order=None, thresholds=())
    is_series = draft.query.grain or times
    draft.set(
        within=(),
        running_total=query.running_total and bool(is_series),
        moving_average=query.moving_average if is_series else None,
    )
    # "By country" after "in France" is about all the countries.
    is_same = [item for item in query.filters if item.exclude or len(item.members) > 1 or item.dimension not in splits]
    draft.set(filters=tuple(is_same))
