"""Settle the words that compare: "over", "more than", "beat the average"."""

from analyst.planners.builtin.draft import Draft
from analyst.planners.builtin.sentence import Span, Tag
from analyst.planners.builtin.words.lexicon import lexicon, phrases
from analyst.semantic.periods import GRAINS


def more_than(span: Span, draft: Draft) -> None:
    """In "fewer units than average" and "a higher margin than 10%", the two words make one comparator."""
    sentence = draft.sentence
    than = sentence.next(span, "metric")
    if not (than.says("than") and sentence.next(than).kind in ("average", "number")) or sentence.has("move"):
        return
    metric = next((other.value for other in sentence.every("metric")), draft.model.default_metric())
    than.become(Tag("comparator", ">" if draft.is_up(span.value, metric) else "<"))
    sentence.remove(span)


def superlative(span: Span, draft: Draft) -> None:
    """With nothing to compare, "the 5 products with more sales" and "in what month do we sell more?" mean the most."""
    sentence = draft.sentence
    if sentence.has("versus", "move", "rank", "earlier", "step") or len(sentence.keys) != 1 or "or" in sentence.links:
        return
    [key] = sentence.keys
    is_counted = sentence.previous(key, "more").kind == "number"
    if is_counted or (
        key.before[-1:] in (("what",), ("the",)) and "what" in sentence.links and not sentence.has("member")
    ):
        span.become(Tag("rank", span.value))


def own_period(span: Span, draft: Draft) -> None:
    """In "the months of 2024 above that year's average", the year is the one that is named."""
    sentence = draft.sentence
    unit, periods = sentence.next(span, "pronoun"), sentence.every("period")
    is_owner = unit.kind == "unit" and unit.word.endswith("'s") and sentence.next(unit, "grain").kind == "average"
    if is_owner and len(periods) == 1 and periods[0].value.period.grain == unit.value:
        for step in sentence.steps(span, unit):
            sentence.remove(step)


def as_long_before(span: Span, draft: Draft) -> None:
    """Beside the last 6 months, "the 6 months before" are the period before."""
    sentence = draft.sentence
    count, periods = sentence.previous(span), sentence.every("period")
    if count.kind != "number" or span.value not in GRAINS or len(periods) != 1 or not count.follows("the"):
        return
    if len(periods[0].value.period.buckets(span.value)) == count.value.value:
        span.value = "previous"
        sentence.remove(count)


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
    is_window = sentence.has("moving") and following.kind == "number" and sentence.next(following).is_bare("unit")
    if span.says("over") and is_window:  # "a moving average over 3 months"
        sentence.remove(span)
        return
    if following.kind in ("number", "average") or following.word.startswith(("average", "avg")):
        return
    if overall_rate(span, draft):
        return
    if span.says("=") and _is_equation(sentence.previous(span), following):
        sentence.remove(sentence.previous(span))
        sentence.remove(span)
    elif span.value == "between" and following.kind == "member":
        span.become(Tag("versus"))
    elif span.value == "between":
        sentence.remove(span, "by")
    elif span.says("under") and following.kind == "member" and _has_rival(following, draft):
        span.become(Tag("unknown"))  # "put Germany under France"
    elif span.says("over", "under") and not (following.kind == "period" and _has_later_period(span, draft)):
        sentence.remove(span, "in")
    elif span.says("over"):  # "2024 over 2023"
        span.become(Tag("versus"))
    elif span.value in (">", "<"):
        span.become(Tag("more", "high" if span.value == ">" else "low"))
        sentence.insert(Span("versus", text="than"), after=span)


def _has_later_period(over: Span, draft: Draft) -> bool:
    """As "2024 over 2023" has, and "growth over 2023" after a question about 2024."""
    earlier = draft.sentence.previous(over)
    return earlier.kind == "period" or (earlier.kind == "move" and draft.comes_before(draft.sentence.next(over)))


def _has_rival(member: Span, draft: Draft) -> bool:
    return any(
        other.kind == "member" and other.dimension == member.dimension for other in draft.sentence.leading(member)
    )


def _is_equation(name: Span, value: Span) -> bool:
    """As "country = France" and "year = 2024" are."""
    if name.kind == "unit" and value.kind == "period":
        return bool(value.value.period.grain == name.value)
    return name.kind == "dimension" and value.kind == "member" and value.dimension == name.value


def overall_rate(comparator: Span, draft: Draft) -> str | None:
    """The ratio in "above the overall reject rate". That is a ratio of sums, and no mean of the rows' own rates."""
    sentence = draft.sentence
    word = sentence.next(comparator)
    named = sentence.next(word)
    is_ours = word.kind == "average" and word.follows("we")  # "the company average"
    if not (is_ours or (word.says("overall") and named.kind in ("metric", "average", "ratio"))):
        return None
    beside = (sentence.next(word, "average"), *sentence.leading(comparator))
    metric = next((span.value for span in beside if span.kind == "metric"), None)
    return metric if metric and draft.model.metrics[metric].ratio else None
