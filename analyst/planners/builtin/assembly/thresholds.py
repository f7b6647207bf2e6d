"""Read the conditions that rows must meet: "over $4M", "below average", "losing money"."""

from analyst.planners.builtin.draft import Draft
from analyst.planners.builtin.senses.comparisons import overall_rate
from analyst.planners.builtin.sentence import NotUnderstood, Span
from analyst.semantic.query import Threshold

FLIPPED = {">": "<", ">=": "<=", "<": ">", "<=": ">=", "=": "="}


def read_thresholds(draft: Draft) -> None:
    sentence = draft.sentence
    if not draft.is_query or not draft.query.keys:
        return
    found = [item for span in sentence.free("comparator") for item in _comparison(span, draft)]
    for span in sentence.free("bound"):
        if (number := sentence.previous(span, "metric", "currency")).kind == "number":
            sentence.use(span, number)
            found.append(_threshold(span.value, number, draft))
    found += _signs(draft)
    if found:
        kept = [old for old in draft.query.thresholds if all(old.column != new.column for new in found)]
        draft.set(thresholds=(*kept, *found), within=draft.query.within or _groups(found, draft))
    if any(item.value == "average" for item in draft.query.thresholds) and not draft.overall:
        _among_all(draft)


def _among_all(draft: Draft) -> None:
    """Whether Canada is above the average territory depends on the others, so they cannot be filtered out."""
    query = draft.query
    for item in (item for item in query.filters if query.keys == (item.dimension,) and not item.exclude):
        if len(item.members) == 1:
            draft.set(filters=tuple(other for other in query.filters if other is not item), about=item.members[0])
        elif sum(span.dimension == item.dimension for span in draft.sentence.every("member")) > 1:
            raise NotUnderstood("I could not tell whose average that is.", "Ask about one of them, or about all.")


def _against_overall(comparator: Span, metric: str, draft: Draft) -> list[Threshold]:
    query, sentence = draft.query, draft.sentence
    if query.filters or query.compare or len(query.keys) > 1 or draft.overall:
        raise NotUnderstood("I could not tell what “overall” covers there.", "Give the figure to compare with.")
    sentence.use(comparator, *sentence.every("average"))
    draft.overall = Threshold(metric, comparator.value, "average")
    return [draft.overall]


def _comparison(span: Span, draft: Draft) -> list[Threshold]:
    sentence = draft.sentence
    if rate := overall_rate(span, draft):
        return _against_overall(span, rate, draft)
    figure = sentence.next(span, "total", "currency", "grain")
    if figure.kind == "number" and span.value == "between":
        return _between(span, figure, draft)
    if span.value == "between" or figure.kind not in ("number", "average", "metric"):
        return []
    sentence.use(span, figure)
    if figure.kind == "number":
        return [_threshold(span.value, figure, draft)]
    metric = figure.value if figure.kind == "metric" else _metric_near(figure, draft)
    return [Threshold(_suffixed(metric, "", draft), span.value, "average")]


def _between(word: Span, lower: Span, draft: Draft) -> list[Threshold]:
    upper = draft.sentence.next(lower, "currency")
    if upper.kind != "number":
        return []
    draft.sentence.use(word, lower, upper)
    least = lower.value.value
    if upper.text[-1].isalpha() and lower.text[-1].isdigit() and least < 1000:  # "between 2 and 5 million"
        least *= next((scale for scale in (1e6, 1e3) if least * scale <= upper.value.value), 1)
    ceiling = _threshold("<=", upper, draft)
    return [Threshold(ceiling.column, ">=", least), ceiling]


def _threshold(operator: str, figure: Span, draft: Draft) -> Threshold:
    value, unit = figure.value
    metric = _metric_near(figure, draft)
    if unit == "money" and draft.model.metrics[metric].unit != "money":
        metric = draft.required("revenue")
    column = _suffixed(metric, unit, draft)
    moves = [span for span in draft.sentence.every("move") if not draft.is_up(span.value, metric)]
    if moves and "_change" in column and value > 0:  # "fell by more than 10%"
        return Threshold(column, FLIPPED[operator], -value)
    return Threshold(column, operator, value)


def _metric_near(figure: Span, draft: Draft) -> str:
    """The metric after the figure ("2,000 units"), or else the nearest before it."""
    sentence = draft.sentence
    following = sentence.next(figure, "currency", "total", "value", "member", "distinct", "dimension")
    if following.kind == "metric" and not following.follows("and", "but", "comma", "with", "by"):
        return str(following.value)
    beside = sentence.next(figure)
    if beside.kind == "member" and not beside.before and figure.kind == "number" and not figure.value.unit:
        return draft.required("units")  # "more than 100 helmets"
    earlier = next((span for span in sentence.leading(figure) if span.kind in ("metric", "verb")), None)
    if earlier and earlier.kind == "verb" and sentence.previous(earlier).kind == "metric" and not earlier.before:
        earlier = sentence.previous(earlier)
    if earlier and earlier.kind == "metric":
        return str(earlier.value)
    return draft.model.default_metric(draft.fact) if earlier else draft.query.metrics[0]


def _suffixed(metric: str, unit: str, draft: Draft) -> str:
    """The column that a figure in this unit can be about."""
    sentence, metrics = draft.sentence, draft.model.metrics
    is_rate = metrics[metric].unit == "percent"
    if draft.query.compare and sentence.has("move", "step"):
        is_percent = unit != "money" and not is_rate and (unit or not sentence.has("number"))
        return f"{metric}_change_pct" if is_percent else f"{metric}_change"
    if draft.query.share_of and unit != "money":
        return f"{metric}_share"
    if unit != "percent" or is_rate:
        return metric
    if f"{metric}_pct" in metrics and not draft.query.share:
        return f"{metric}_pct"
    raise NotUnderstood(f"I could not tell what the percentage is of, since {metrics[metric].label} is not one.")


def _signs(draft: Draft) -> list[Threshold]:
    sentence, found = draft.sentence, []
    is_asked = "which" in sentence.links or not sentence.has("amount") or sentence.has("rank")
    for span in sentence.free("sign") if is_asked else ():
        sentence.use(span)
        metric = draft.required("margin") if span.value in ("loss", "profit") else _metric_near(span, draft)
        column = _suffixed(metric, "", draft) if span.value in ("negative", "positive") else metric
        found.append(Threshold(column, "<" if span.value in ("loss", "negative") else ">", 0))
    if not sentence.has("rank", "how", "sort", "more"):
        found += [Threshold(span.value, ">", 0) for span in sentence.every("metric") if span.says("profitable")]
    return found


def _groups(found: list[Threshold], draft: Draft) -> tuple[str, ...]:
    """ "Above the average in each category" compares a row with its own group."""
    spans = draft.sentence.every("dimension")
    is_relative = any(item.value == "average" for item in found) and len(draft.query.splits) > 1
    return (spans[-1].value,) if is_relative and spans else ()
