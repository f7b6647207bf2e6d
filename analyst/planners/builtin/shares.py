"""Read a share: of each row in the total, or of some members in a whole."""

from analyst.planners.builtin.draft import Draft
from analyst.planners.builtin.filters import merged
from analyst.planners.builtin.sentence import NotUnderstood, Span
from analyst.semantic.model import PERIOD
from analyst.semantic.periods import Period


def read_share(draft: Draft) -> None:
    """Runs before the members become filters, and takes those that are the slice."""
    sentence, query = draft.sentence, draft.query
    words = [span for span in sentence.free("share") if _is_share(span, draft)]
    if not words:
        _move_slice(draft)
        return
    sentence.use(*words)
    if any(draft.model.metrics[name].ratio for name in query.metrics):
        _no_share(words[0], draft)
        return
    members = _slice(words[0], draft)
    is_apart = len(members) > 1 and len({span.value.dimension for span in members}) == 1 and sentence.take("versus")
    if is_apart:  # each member's share is of the whole, not of the two
        sentence.use(*members)
        draft.set(splits=(*query.splits, members[0].value.dimension), share=True, within=query.keys)
    elif members:
        sentence.use(*members)
        if len({span.value.dimension for span in members}) > 1 and any(
            span.follows("and", "or") for span in members[1:]
        ):
            raise NotUnderstood("A share can be taken of members of one kind at a time.")
        draft.set(share_of=merged([span.value for span in members]), share=False)
    elif query.splits or (query.grain and not query.filters):
        draft.set(share=True, within=_groups(draft))
    elif draft.is_follow_up and query.filters:
        draft.set(share_of=query.filters[-1:], filters=query.filters[:-1])
    elif not query.share_of:
        raise NotUnderstood(f"I could not tell what “{words[0].text}” is a share of.")
    return


def _no_share(word: Span, draft: Draft) -> None:
    if word.value != "percent" or not any(draft.model.metrics[name].unit == "percent" for name in draft.query.metrics):
        word.is_used = False


def _is_share(span: Span, draft: Draft) -> bool:
    sentence = draft.sentence
    if not draft.is_query:
        return False
    is_change = sentence.has("move", "step", "earlier", "more") or bool(draft.query.compare)
    is_change = is_change or (sentence.has("versus") and len(sentence.every("member")) < 2)
    is_of = sentence.next(span).follows("of") and sentence.next(span).kind != "move"
    return span.value != "percent" or not is_change or is_of


def _slice(word: Span, draft: Draft) -> list[Span]:
    """In "what share of US sales in Europe came from bikes", only bikes."""
    sentence = draft.sentence
    members = sentence.free("member")
    metric = next((span for span in sentence.trailing(word) if span.kind == "metric"), None)
    described = (
        []
        if metric is None
        else [
            span
            for span in members
            if sentence.phrase_start(metric) in (span, *sentence.leading(span)) and span in sentence.leading(metric)
        ]
    )
    stated = [
        span for span in members if _lead(span, draft).follows("is", "from", "did", "via") and span not in described
    ]
    placed = [span for span in members if _lead(span, draft).follows("in", "for") and span not in stated]
    placed += [
        span
        for span in members
        if span in sentence.leading(word) and _lead(span, draft).before[:1] == ("of",) and len(members) > 1
    ]
    placed += [
        span
        for span in members
        if span.value.exclude and span not in stated and len(members) + len(draft.query.splits) > 1
    ]
    if any(span in sentence.leading(word) and span not in placed for span in members):  # "Germany as a share of Europe"
        placed += [span for span in members if span in sentence.trailing(word) and _lead(span, draft).follows("of")]
    rest = [span for span in members if span not in described and span not in placed]
    if rest and (
        len(draft.query.splits) == 0
        or stated
        or any(span in sentence.leading(word) or span.follows("of") for span in rest)
    ):
        is_of_rows = draft.query.splits and all(
            sentence.next(span).kind in ("dimension", "metric")
            and not sentence.next(span).before
            and sentence.next(span) is not sentence.previous(word)
            for span in rest
        )
        return [] if is_of_rows and not stated else rest
    if draft.query.splits:
        return []
    return described or placed[:1]


def _lead(span: Span, draft: Draft) -> Span:
    """The span that carries the links into a member's phrase or list."""
    sentence = draft.sentence
    while (earlier := sentence.previous(span)).kind in ("member", "exclude") and set(span.before) <= {
        "and",
        "or",
        "the",
    }:
        span = earlier
    if (earlier := sentence.previous(span)).kind == "verb":
        return Span("member", before=(*earlier.before, *span.before, "is"))
    return span


def _groups(draft: Draft) -> tuple[str, ...]:
    """With two splits, the shares add up inside each period, or inside the split that groups the other."""
    sentence, query = draft.sentence, draft.query
    if len(query.keys) < 2:
        return ()
    if query.grain:
        return (PERIOD,)
    spans = sentence.every("dimension")
    broader = {
        name for split in query.splits if split in draft.model.dimensions for name in draft.model.ancestors(split)
    }
    grouping = [span for span in spans if sentence.phrase_start(span).follows("in")]
    grouping = grouping or [span for span in spans if span.value in broader and not span.follows("and")]
    grouping = grouping or [span for span in spans[::-1] if sentence.phrase_start(span).follows("each", "per")]
    grouping = grouping or [span for span in spans[1:] if span.follows("by") and not spans[0].follows("by")]
    return (grouping[0].value,) if grouping else ()


def _move_slice(draft: Draft) -> None:
    """ "And accessories?" after a share of bikes asks for the share of accessories."""
    roots = {draft.root(item.dimension) for item in draft.query.share_of}
    members = [span for span in draft.sentence.free("member") if draft.root(span.value.dimension) in roots]
    if members:
        draft.sentence.use(*members)
        draft.set(share_of=merged([span.value for span in members]))


def shares_over_time(draft: Draft) -> None:
    """A change in a share is shown as a series, as a share cannot be compared in one call."""
    query, calendar = draft.query, draft.dataset.calendar()
    if not (query.share or query.share_of) or not query.compare or draft.sentence.has("rank"):
        return
    later = query.period and calendar.whole(query.period)
    earlier = (
        query.compare
        if isinstance(query.compare, Period)
        else later and later.shift(-1, "year" if query.compare == "year_earlier" else None)
    )
    if grain := query.grain or (later.grain if later else "year"):
        draft.set(compare=None, grain=grain, period=Period(earlier.start, later.end) if earlier and later else None)
        draft.set(within=(PERIOD,) if query.share and query.splits else ())
