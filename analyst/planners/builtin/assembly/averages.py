"""Read what a question averages over, and how it smooths a series."""

from analyst.planners.builtin.draft import Draft
from analyst.planners.builtin.sentence import NotUnderstood, Span
from analyst.planners.builtin.words.lexicon import listed, stem
from analyst.planners.builtin.words.members import member_index

FEW_TO_AVERAGE = 15  # "average sales per region" seldom means the mean of a handful of totals
USUAL_WINDOW = {"day": 7, "week": 4, "quarter": 4}


def read_smoothing(draft: Draft) -> None:
    sentence = draft.sentence
    if sentence.take("running"):
        draft.set(running_total=True)
    for span in sentence.free("average") if sentence.has("grain") else ():
        size = sentence.previous(sentence.previous(span))
        if sentence.comes_after(span, "unit") and size.kind == "number" and size.follows("with"):
            span.kind = "moving"  # "monthly sales with a six-month average"
    words = sentence.free("moving")
    if words := [span for span in words if not span.says("rolling", "trailing") or sentence.take("average")]:
        sentence.use(*words)
        draft.set(moving_average=_window(draft))


def _window(draft: Draft) -> int:
    sentence = draft.sentence
    sizes = [span for span in sentence.free("number") if sentence.next(span).kind == "unit" and not span.value.unit]
    grains = [span.value for span in sentence.of("grain", "unit")]
    if not sizes:
        return USUAL_WINDOW.get(grains[0] if grains else draft.query.grain or "", 3)
    sentence.use(sizes[0])
    if len({*grains}) > 1:
        raise NotUnderstood("A moving average must be over the same unit of time as the series.")
    sentence.next(sizes[0]).kind = "grain"
    return int(sizes[0].value.value)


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
    over += [span for span in keys if span is beside[0] and not (span.before or span.is_plural)]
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
    is_each = span.before == ("a",) and not sentence.next(span).follows("of")  # not "a quarter of sales"
    is_asked = is_each or (span.follows("per") and span.value == "day" and sentence.says("how many"))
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
        if {*draft.query.metrics} <= {*map(draft.role, listed("charged_by_order"))} and orders:
            draft.set(per=orders)
            sentence.use(span)
        elif rate in metrics and (rate == metric.value or stem(metric.word.split()[-1]) in ("margin", "discount")):
            names = (rate if name == metric.value else name for name in draft.query.metrics)
            draft.set(metrics=tuple(dict.fromkeys(names)))
            metric.value = rate
            sentence.use(span)
